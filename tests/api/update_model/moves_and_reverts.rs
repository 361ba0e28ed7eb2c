//! Games in which entities also take the stairs and things are reverted, though never while the world is a guess.

use super::Game;
use super::releases::{Entity, Thing};
use crate::support::*;

impl Game {
    pub(super) fn floor_of(&self, entity: Entity) -> usize {
        self.model.moved.get(&entity).copied().unwrap_or(entity.floor())
    }

    /// After a guess or a release that lacked it, only an unloaded object's part knows where it moved.
    pub(super) fn may_hide_its_move(&self, entity: Entity) -> bool {
        !self.model.made.contains(&entity) && !self.build.is_loaded(entity)
    }

    /// How many entities a load into a release that lacks the floor may report as left on it.
    pub(super) fn left_on(&self, floor: usize, to: usize) -> std::ops::RangeInclusive<usize> {
        let mut left = self.entities();
        left.retain(|it| {
            self.floor_of(*it) == floor
                && self.history.releases[to].has_entity(*it)
                && !self.model.destroyed.contains(it)
        });
        left.iter().filter(|entity| !self.may_hide_its_move(**entity)).count()..=left.len()
    }

    fn move_entity(&mut self) -> Option<()> {
        let (entity, floor) =
            (self.choose_entity().filter(|it| self.build.is_loaded(*it))?, self.choose_floor()?);
        // A guess cannot tell in which release a move named its floor, and the model cannot find a pet in one.
        let is_clear = [floor, entity.floor()].iter().all(|floor| self.history.id_is_unique(*floor))
            && !matches!(entity, Entity::Pet { .. });
        (is_clear || self.history.has_reverse_records).then_some(())?;
        self.log.push(format!("moved {entity:?} to {floor}"));
        self.build.world.move_to(self.build.id(entity)?, &self.build.release.floors[floor].id);
        self.model.moved.remove(&entity);
        self.model.moved.extend((floor != entity.floor()).then_some((entity, floor)));
        Some(())
    }

    fn revert_object(&mut self) -> Option<()> {
        let object = Entity::Object {
            floor: self.choose_floor()?,
            number: self.random.usize(0..super::releases::OBJECTS),
        };
        let is_unloaded = self.build.id(object).is_some() && !self.build.is_loaded(object);
        if is_unloaded || !self.build.release.has_entity(object) {
            return None;
        }
        // A part can hold older edits to what respawns, and they return if it is loaded where the object is missing.
        if self.model.destroyed.contains(&object) && !self.model.parts.is_empty() {
            return None;
        }
        self.log.push(format!("reverted {object:?}"));
        ok!(tv_entity_revert_keyed(self.build.world.0, s!(self.build.release.key(object)?), null_mut()));
        self.model.edits.retain(|thing, _| thing.entity() != Some(object));
        self.model.destroyed.remove(&object);
        self.model.moved.remove(&object);
        Some(())
    }

    fn revert_map(&mut self) -> Option<()> {
        let (thing, world) = (self.choose_thing()?, self.build.world.0);
        match thing {
            Thing::Cell { floor, layer, x, y } if !thing.is_fog() => {
                let (x, y) = self.build.place(floor, x, y);
                ok!(tv_layer_revert(self.build.layer(floor, layer)?, x, y, 1, 1));
            }
            Thing::Variable(number) => ok!(tv_variable_revert(world, s!(number.to_string()))),
            Thing::Background(floor) | Thing::Active(floor) if !self.model.fogged.contains(&floor) => {
                let release = &self.build.release;
                ok!(tv_floor_revert(world, s!(release.floors[floor].id)));
                self.model.edits.retain(|thing, _| thing.reset_with() != Some(floor) || !release.has(*thing));
                self.model.edits.remove(&Thing::Active(floor));
            }
            _ => return None,
        }
        self.log.push(format!("reverted {thing:?}"));
        self.model.edits.remove(&thing);
        Some(())
    }

    pub(super) fn play_with_moves_and_reverts(&mut self) {
        for _ in 0..120 {
            self.step();
            match self.random.u8(0..16) {
                _ if self.is_guess() => None,
                0 | 1 => self.move_entity(),
                2 => self.revert_object(),
                3 | 4 => self.revert_map(),
                _ => None,
            };
        }
    }
}
