//! What the player does, to the world and to the model alike.

use super::Game;
use super::plain::Entity;
use super::releases::{CELLS, CLUSTERS, FLAG, FLOORS, Looks, Stats, VALUES, random_value};
use crate::support::*;

impl Game {
    pub(super) fn edit(&mut self) -> Option<()> {
        match self.random.u8(0..40) {
            0..10 => self.write(),
            10..13 => self.write_column(),
            13..16 => self.change_flag_or_remove(),
            16..23 => self.choose(Entity::is_loaded).map(|entity| self.move_entity(entity)),
            23..26 => self.make(),
            26..28 => self.choose(Entity::is_alive).map(|entity| self.destroy(&[entity])),
            28..31 => self.revert_entity(),
            31 => self.revert_cluster(),
            32..34 => self.drop_cluster(),
            _ => self.edit_map(),
        }
    }

    /// In a crowd it is mostly one of the first or the last, so that edits meet.
    fn choose(&mut self, is_fit: impl Fn(&Entity) -> bool) -> Option<usize> {
        let mut fit = self.those(is_fit);
        if fit.len() > 16 && self.random.u8(0..4) > 0 {
            fit.drain(10..fit.len() - 6);
        }
        self.random.choice(fit)
    }

    fn other_stats(&mut self, entity: usize) -> Stats {
        let (mut stats, field) =
            (self.model.entities[entity].looks.stats.unwrap_or_default(), self.random.usize(..FLAG));
        stats[field] = random_value(field, &mut self.random);
        self.release().narrowed(stats)
    }

    fn write(&mut self) -> Option<()> {
        let entity = self.choose(Entity::is_loaded)?;
        let stats = self.other_stats(entity);
        self.log.push(format!("{entity} = {stats:?}"));
        put(self.stats.handle, self.id(entity), &self.encode(stats));
        self.model.entities[entity].set_stats(Some(stats));
        Some(())
    }

    /// Some of the entities, in order or shuffled and with a few twice, and a stride for their values.
    pub(super) fn choose_rows(&mut self, is_fit: impl Fn(&Entity) -> bool) -> (Vec<usize>, usize) {
        let (mut rows, share) = (self.those(is_fit), self.random.u8(1..6));
        rows.retain(|_| self.random.u8(0..4) < share);
        if self.random.bool() {
            rows.sort_by_key(|entity| self.id(*entity));
        } else {
            rows.extend_from_within(..rows.len().min(self.random.usize(0..3)));
            self.random.shuffle(&mut rows);
        }
        (rows, self.stats.layout.info.size as usize + self.random.usize(0..2) * 3)
    }

    fn write_column(&mut self) -> Option<()> {
        let (rows, stride) = self.choose_rows(Entity::is_loaded);
        let rows = Vec::from_iter(rows.into_iter().map(|entity| (entity, self.other_stats(entity))));
        self.log.push(format!("column {:?}", &rows[..rows.len().min(30)]));
        let (ids, mut values) = (Vec::from_iter(rows.iter().map(|(entity, _)| self.id(*entity))), Vec::new());
        for (row, (_, stats)) in rows.iter().enumerate() {
            values.extend(self.encode(*stats));
            values.resize((row + 1) * stride, 0xee);
        }
        ok!(tv_column_write(self.stats.handle, ids.as_ptr(), ids.len(), values.as_ptr().cast(), stride));
        // Only the last value of an entity counts.
        for (entity, stats) in std::collections::BTreeMap::from_iter(rows) {
            self.model.entities[entity].set_stats(Some(stats));
        }
        Some(())
    }

    fn change_flag_or_remove(&mut self) -> Option<()> {
        let number = self.choose(Entity::is_loaded)?;
        let (id, entity) = (self.id(number), &mut self.model.entities[number]);
        match self.random.u8(0..3) {
            0 => {
                ok!(tv_entity_set_enabled(self.world.0, id, entity.looks.is_disabled));
                entity.toggle();
            }
            1 => {
                let mut stats = entity.looks.stats?;
                stats[FLAG] ^= 1;
                ok!(tv_component_set_enabled(self.stats.handle, id, stats[FLAG] == 0));
                entity.set_stats(Some(stats));
            }
            _ => {
                ok!(tv_component_remove(self.stats.handle, id));
                entity.set_stats(None);
            }
        }
        self.log.push(format!("{number} is now {:?}", entity.looks));
        Some(())
    }

    fn move_entity(&mut self, entity: usize) {
        let cluster = self.random.usize(0..CLUSTERS);
        self.log.push(format!("moved {entity} to {cluster}"));
        self.world.move_to(self.id(entity), &self.release().clusters[cluster]);
        self.model.entities[entity].move_to(cluster);
    }

    fn make(&mut self) -> Option<()> {
        let (cluster, number) = (self.random.usize(0..CLUSTERS), self.model.entities.len());
        let name = &self.history.releases[self.index].clusters[cluster];
        let ids = match self.random.u8(0..3) {
            0 => vec![self.world.keyed(name, &format!("pet {number}"))],
            count => self.world.spawn(name, count.into()),
        };
        ids.into_iter().for_each(|id| self.add(id, Looks { cluster, is_disabled: false, stats: None }));
        Some(())
    }

    pub(super) fn add(&mut self, id: tv_entity, looks: Looks) {
        let number = self.model.entities.len();
        self.log.push(format!("made {number} as {id:#x} in {}", looks.cluster));
        assert!((0..number).all(|other| self.id(other) != id), "an id is given out once");
        self.model.entities.push(Entity::made(id, looks, self.index));
    }

    fn destroy(&mut self, entities: &[usize]) {
        self.log.push(format!("destroyed {entities:?}"));
        let ids = Vec::from_iter(entities.iter().map(|entity| self.id(*entity)));
        ok!(tv_entity_destroy_many(self.world.0, ids.as_ptr(), ids.len()));
        self.model.parts.iter_mut().for_each(|(_, held)| held.retain(|entity| !entities.contains(entity)));
        for entity in entities {
            let entity = &mut self.model.entities[*entity];
            (entity.is_destroyed, entity.is_unloaded) = (true, false);
        }
    }

    /// A part can hold older edits to what respawns, and they return if it is loaded where the entity is missing.
    fn is_safe_to_revert(&self, entity: usize) -> bool {
        let is_always_shipped = self.history.releases.iter().all(|release| release.shipped(entity).is_some());
        is_always_shipped || self.model.parts.is_empty() || !self.model.entities[entity].is_destroyed
    }

    fn expect_revert(&mut self, entities: &[usize], status: tv_status) {
        self.log.push(format!("reverted {entities:?}: {status}"));
        if entities.iter().any(|entity| self.model.entities[*entity].is_unloaded) {
            return fails!(TV_ERROR_UNLOADED, status);
        }
        ok!(status);
        for entity in entities {
            self.model.has_respawned |= self.model.entities[*entity].is_destroyed;
            self.model.entities[*entity] =
                Entity::shipped(self.release().shipped(*entity).unwrap(), self.index);
        }
    }

    fn revert_entity(&mut self) -> Option<()> {
        let wants_dead = self.random.u8(0..3) == 0;
        let entity = self.choose(|entity| entity.shipped.is_some() && entity.is_destroyed == wants_dead)?;
        self.is_safe_to_revert(entity).then_some(())?;
        let status = match self.release().key(entity).filter(|_| self.random.bool()) {
            Some(key) => call!(tv_entity_revert_keyed(self.world.0, s!(key), null_mut())),
            None => tv_entity_revert(self.world.0, self.id(entity)),
        };
        self.expect_revert(&[entity], status);
        Some(())
    }

    fn revert_cluster(&mut self) -> Option<()> {
        let cluster = self.random.usize(0..FLOORS);
        let entities = self.those(|entity| entity.shipped.is_some_and(|shipped| shipped.cluster == cluster));
        entities.iter().all(|entity| self.is_safe_to_revert(*entity)).then_some(())?;
        self.expect_revert(
            &entities,
            call!(tv_cluster_revert(self.world.0, s!(self.release().clusters[cluster]))),
        );
        Some(())
    }

    fn drop_cluster(&mut self) -> Option<()> {
        let cluster = self.random.usize(FLOORS - 1..CLUSTERS);
        let (name, inside) = (self.release().clusters[cluster].clone(), self.living_in(cluster));
        if !inside.is_empty() {
            fails!(TV_ERROR_CONFLICT, tv_cluster_drop(self.world.0, s!(name)));
        }
        for entity in inside {
            if self.model.entities[entity].is_loaded() && self.random.bool() {
                self.move_entity(entity);
            }
        }
        self.destroy(&self.living_in(cluster));
        self.log.push(format!("dropped {cluster}"));
        ok!(tv_cluster_drop(self.world.0, s!(name)));
        let chunks = list!(u32, tv_chunk_list(self.world.0, s!(name)));
        assert!(chunks.iter().all(|chunk| *chunk < 1 << 23), "only shipped chunks stay");
        Some(())
    }

    fn edit_map(&mut self) -> Option<()> {
        let (index, value) = (self.random.usize(0..=FLOORS * CELLS), self.random.u64(0..VALUES));
        let (release, action, world) =
            (&self.history.releases[self.index], self.random.u8(0..8), self.world.0);
        let (floor, x, edits) = (&release.clusters[index / CELLS], index % CELLS, &mut self.model.numbers);
        self.log.push(format!("map action {action} on {index} with {value}"));
        match (index == FLOORS * CELLS, action) {
            (true, 0..3) => ok!(tv_variable_revert(world, s!("day"))),
            (true, _) => ok!(tv_variable_set_int(world, s!("day"), value as i64)),
            (false, 0) => {
                ok!(tv_floor_destroy(if self.random.bool() { self.world.floor(floor) } else { 0 }));
                ok!(tv_floor_revert(world, s!(floor)));
                edits[index - x..][..CELLS].fill(None);
            }
            (false, 1 | 2) => ok!(tv_layer_revert(self.world.layer(floor, 0), x as i32, -1, 1, 3)),
            (false, _) => self.world.set(floor, 0, (x as i32, 0), value as u32),
        }
        if action < 3 || value != edits[index].unwrap_or(release.numbers[index]) {
            edits[index] = Some(value).filter(|value| action >= 3 && *value != release.numbers[index]);
        }
        Some(())
    }
}
