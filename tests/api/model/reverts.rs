//! Random reverts to a baseline that is any earlier or later state of the game.

use super::Game;
use crate::support::*;

impl Game {
    pub(super) fn revert(&mut self) -> Option<()> {
        let (name, world) = (self.name(), self.world.0);
        let (_, shipped) = self.baseline.as_ref()?;
        match self.random.u8(0..3) {
            0 => {
                ok!(tv_variable_revert(world, s!(name)));
                self.model.variables.remove(&name);
                self.model.variables.extend(shipped.variables.get(&name).map(|value| (name, *value)));
            }
            1 => {
                let floor = shipped.floors.iter().find(|floor| floor.id == name)?;
                ok!(tv_floor_revert(world, s!(name)));
                self.model.floors.retain(|other| other.id != name);
                let position = self.world.floors().iter().position(|floor| floor.id == name).unwrap();
                self.model.floors.insert(position, floor.clone());
            }
            _ => {
                let few = shipped.entities.iter().take(6).chain(shipped.entities.iter().rev().take(6));
                let (id, entity) = self.random.choice(Vec::from_iter(few))?;
                let status = tv_entity_revert(world, *id);
                if status != TV_OK && !self.model.entities.contains_key(id) {
                    fails!(TV_ERROR_CONFLICT, status, "slot");
                    return None;
                }
                ok!(status);
                self.model.entities.insert(*id, entity.clone());
            }
        }
        Some(())
    }
}
