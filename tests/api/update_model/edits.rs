//! What the player does within one release, to the world and to the model alike.

use super::releases::{Entity, FLOORS, FOG, RELEASES, Thing, VALUES, Value, things_of};
use super::{Edit, Game, Part};
use crate::parts::cluster_part;
use crate::support::*;

impl Game {
    /// While the world is a guess, the player keeps to floors whose id cannot be taken for another's.
    pub(super) fn choose_floor(&mut self) -> Option<usize> {
        let floor = self.random.usize(0..FLOORS);
        let is_clear = !self.is_guess() || self.history.id_is_unique(floor);
        (self.build.release.floors[floor].is_there && is_clear).then_some(floor)
    }

    pub(super) fn choose_entity(&mut self) -> Option<Entity> {
        let floor = self.choose_floor()?;
        let there = |entity: &Entity| {
            entity.floor() == floor
                && self.build.release.has_entity(*entity)
                && self.build.id(*entity).is_some()
        };
        let entities = Vec::from_iter(self.entities().into_iter().filter(there));
        self.random.choice(entities)
    }

    /// Mostly one that has been edited before, since that is where the faults are.
    pub(super) fn choose_thing(&mut self) -> Option<Thing> {
        let floor = self.choose_floor()?;
        let thing = match self.random.u8(0..10) {
            0..4 if !self.is_guess() => *self.random.choice(self.model.edits.keys().collect::<Vec<_>>())?,
            0..6 => Thing::Cell {
                floor,
                layer: self.random.usize(0..=FOG),
                x: self.random.i32(0..5),
                y: self.random.i32(0..3),
            },
            6 => [Thing::Background(floor), Thing::Active(floor), Thing::Variable(floor % 2)]
                [self.random.usize(0..3)],
            _ => things_of(self.choose_entity()?)[self.random.usize(0..3)],
        };
        let is_there = match thing {
            _ if !self.build.release.has(thing) => false,
            Thing::Cell { floor, layer, .. } => self.build.layer(floor, layer).is_some(),
            _ => thing.entity().is_none_or(|entity| self.build.is_loaded(entity)),
        };
        is_there.then_some(thing)
    }

    /// Whether a cell of a later release may be shown here, unconverted. Writing over it would erase it.
    fn may_show_a_guess(&self, thing: Thing) -> bool {
        let place_in = |release: usize, cell: Thing| {
            let Thing::Cell { floor, x, y, .. } = cell else { return None };
            let (right, down) = self.history.releases[release].floors[floor].offset;
            Some((floor, x + right, y + down))
        };
        let here = place_in(self.index, thing);
        self.guessed_cells
            .iter()
            .any(|cell| (self.index + 1..RELEASES).any(|release| place_in(release, *cell) == here))
    }

    pub(super) fn write(&mut self) -> Option<()> {
        let thing = self.choose_thing()?;
        let value = match thing {
            _ if self.is_guess() && self.may_show_a_guess(thing) => return None,
            Thing::Link(_) if self.random.u8(0..4) > 0 => Value::Target(self.choose_entity()?),
            Thing::Link(_) => Value::Nothing,
            Thing::Active(_) | Thing::Disabled(_) => Value::of(self.random.u64(0..2)),
            Thing::Cell { .. } | Thing::Background(_) | Thing::Health(_) if self.is_guess() => {
                // The step is larger than any renumbering, so no guess shows this number.
                self.fresh_number += 10;
                Value::Number(self.fresh_number)
            }
            _ => Value::of(self.random.u64(0..VALUES)),
        };
        let (present, shipped) = (self.expected(thing), self.build.release.shipped(thing));
        // In a guess the player may not see their edit, and so cannot write it again, or clear it.
        let may_be_hidden =
            self.is_guess() && self.model.edits.contains_key(&thing) && !matches!(thing, Thing::Variable(_));
        if may_be_hidden && (value == shipped || value == present) || !self.build.write(thing, value) {
            return None;
        }
        self.log.push(format!("{thing:?} = {value:?}"));
        if value != present {
            self.model.edits.remove(&thing);
            self.model
                .edits
                .extend((value != shipped).then_some((thing, Edit { value, seen_in: self.index })));
        }
        Some(())
    }

    pub(super) fn make(&mut self) -> Option<()> {
        let floor = self.choose_floor()?;
        let (world, plan) = (&self.build.world, &self.build.release.floors[floor]);
        let entity = match self.random.u8(0..3) {
            0 => {
                self.model.fogged.insert(floor).then_some(())?;
                self.log.push(format!("fog on {floor}"));
                world.add_layer(&plan.id, 9, plan.layer_name(FOG), plan.size(), 0);
                return Some(());
            }
            1 => Entity::Spawned { floor, id: world.spawn(&plan.id, 1)[0] },
            _ => Entity::Pet { floor, number: self.model.made.len() },
        };
        self.build.release.key(entity).into_iter().for_each(|key| _ = world.keyed(&plan.id, &key));
        self.log.push(format!("made {entity:?}"));
        assert!(self.model.made.insert(entity), "an id is given out once");
        Some(())
    }

    pub(super) fn destroy(&mut self) -> Option<()> {
        let entity = self.choose_entity()?;
        self.log.push(format!("destroyed {entity:?}"));
        ok!(tv_entity_destroy(self.build.world.0, self.build.id(entity)?));
        self.model.destroyed.insert(entity);
        Some(())
    }

    pub(super) fn stream(&mut self) -> Option<()> {
        let floor = self.random.usize(0..FLOORS);
        let is_clear = !self.is_guess() || self.history.id_is_unique(floor);
        if let Some(part) = is_clear.then(|| self.model.parts.remove(&floor)).flatten() {
            self.log.push(format!("loaded the part of {floor}"));
            let report = self.build.world.load(&part.bytes);
            assert_eq!(report.about(TV_NOTE_PART_DIFFERS), [""; 0]);
            let is_dead_pet = |entity| matches!(entity, &Entity::Pet { .. }) && !self.is_alive(*entity);
            if part.entities.iter().any(is_dead_pet) {
                assert!(report.notes().iter().any(|note| note.code == TV_NOTE_STALE_ENTITIES));
            }
            return Some(());
        }
        let floor = self.choose_floor().filter(|floor| !self.model.parts.contains_key(floor))?;
        let cluster = &self.build.release.floors[floor].id;
        let unloaded = list!(u64, tv_entity_list(self.build.world.0, s!(cluster), TV_ENTITY_UNLOADED));
        (unloaded.is_empty() || self.model.moved.is_empty()).then_some(())?;
        let ids = list!(u64, tv_entity_list(self.build.world.0, s!(cluster), TV_ENTITY_LOADED));
        let is_in = |entity: &Entity| {
            self.build.release.has_entity(*entity)
                && self.build.id(*entity).is_some_and(|id| ids.contains(&id))
        };
        let entities = Vec::from_iter(self.entities().into_iter().filter(is_in));
        // A guess shows a moved object at home under its old key, though it may be in another floor's part.
        if self.model.parts.values().any(|part| part.entities.iter().any(|entity| entities.contains(entity)))
        {
            return None;
        }
        self.log.push(format!("unloaded {entities:?}"));
        let bytes = cluster_part(
            &self.build.world,
            self.random.u32(0..3),
            &CString::new(&**cluster).unwrap(),
            TV_SAVE_UNLOAD,
        );
        self.model.parts.insert(floor, Part { bytes, entities });
        Some(())
    }
}
