//! What a game does with its generated entities.

use super::Game;
use super::plain::{Looks, Touched, home_of};
use crate::support::*;
use std::sync::LazyLock;

const ENTITIES: usize = 5;

fn key_of(entity: usize) -> String {
    format!("thing {entity}")
}

/// A key has the same id in every world.
pub fn id_of_key(key: &str) -> tv_entity {
    World::new().keyed("any", key)
}

pub fn id_of(entity: usize) -> tv_entity {
    static IDS: LazyLock<[tv_entity; ENTITIES]> =
        LazyLock::new(|| std::array::from_fn(|entity| id_of_key(&key_of(entity))));
    IDS[entity]
}

impl Game {
    pub(super) fn supply_entities(&mut self) {
        let first = self.random.usize(..2);
        (first..ENTITIES).step_by(2).for_each(|entity| self.supply_entity(entity));
    }

    pub(super) fn supply_entity(&mut self, entity: usize) {
        assert_eq!(self.world.supply(home_of(entity), &key_of(entity), &[]), id_of(entity));
        self.supplied.entities.entry(entity).or_default();
        for of_type in 0..2 {
            let value = ((self.generator as usize * (of_type + 1) + entity) % 3) as u8;
            if value != 0 {
                self.supplied.entities.get_mut(&entity).unwrap()[of_type] = Some(value);
                let bytes = self.bytes_of(of_type, value);
                ok!(tv_component_supply(
                    self.type_at(of_type),
                    id_of(entity),
                    bytes.as_ptr().cast(),
                    bytes.len()
                ));
            }
        }
    }

    pub(super) fn evict_entities(&mut self) {
        let cluster = home_of(self.random.usize(..2));
        self.world.evict(cluster);
        self.supplied.entities.retain(|entity, _| home_of(*entity) != cluster);
    }

    pub(super) fn edit_entity(&mut self) {
        let entity = self.random.usize(..ENTITIES);
        if self.random.bool() {
            self.supply_entity(entity);
        }
        (0..self.random.u8(1..4)).for_each(|_| self.edit_this_entity(entity));
    }

    pub(super) fn edit_this_entity(&mut self, entity: usize) {
        let (world, id, of_type) = (self.world.0, id_of(entity), self.random.usize(..2));
        let (presence, looks) = self.state.entity(&self.supplied, entity);
        if presence != TV_ENTITY_STALE && self.random.u8(..30) == 0 {
            ok!(tv_entity_destroy(world, id));
            self.state.entities.insert(entity, Touched::Destroyed);
            return;
        }
        let Some(old) = looks else { return };
        let (mut new, handle, value) = (old.clone(), self.type_at(of_type), self.random.u8(1..3));
        match self.random.u8(..16) {
            0 | 15 => {
                new.cluster = self.some_cluster().into();
                ok!(tv_entity_set_cluster(world, id, s!(new.cluster)));
            }
            1..3 => {
                new.is_disabled ^= true;
                ok!(tv_entity_set_enabled(world, id, !new.is_disabled));
            }
            3..7 => {
                new.components[of_type] = None;
                ok!(tv_column_remove(handle, &id, 1));
            }
            call => {
                new.components[of_type] = Some(value);
                let bytes = self.bytes_of(of_type, value);
                if call < 11 {
                    ok!(tv_column_write(handle, &id, 1, bytes.as_ptr().cast(), 0))
                } else {
                    put(handle, id, &bytes)
                }
            }
        }
        self.state.change_entity(&self.supplied, entity, &old, new);
        self.fidget();
    }

    pub(super) fn revert_entity(&mut self) {
        let entity = self.random.usize(..ENTITIES);
        self.supply_entity(entity);
        let shipped = self.shipped.as_ref().and_then(|(_, state)| state.entities.get(&entity));
        if shipped != Some(&Touched::Destroyed) && !self.state.is_in_a_part(id_of(entity)) {
            ok!(tv_entity_revert(self.world.0, id_of(entity)));
            self.state.entities.remove(&entity);
            self.state.entities.extend(shipped.map(|shipped| (entity, shipped.clone())));
        }
    }

    pub(super) fn looks_of(&self, id: tv_entity) -> (u32, Option<Looks>) {
        let presence = self.world.state_of(id);
        let looks = (presence == TV_ENTITY_LOADED).then(|| {
            let is_enabled: bool = get!(tv_entity_get_enabled(self.world.0, id));
            let cluster = text!(tv_entity_get_cluster(self.world.0, id));
            Looks { cluster, components: [0, 1].map(|it| self.number_of(it, id)), is_disabled: !is_enabled }
        });
        (presence, looks)
    }

    pub(super) fn check_entities(&self) {
        let with_those_away = self.world.entity_counts().0;
        let mut presences = [self.check_spawned(), self.check_guards().into()].concat();
        for entity in 0..ENTITIES {
            let (presence, looks) = self.looks_of(id_of(entity));
            assert_eq!((presence, looks), self.state.entity(&self.supplied, entity), "entity {entity}");
            presences.push(presence);
        }
        let count = |state| presences.iter().filter(|presence| **presence == state).count() as u64;
        let all = count(TV_ENTITY_LOADED) + count(TV_ENTITY_UNLOADED);
        assert_eq!(self.world.entity_counts(), (all, count(TV_ENTITY_LOADED)));
        assert_eq!(with_those_away, all);
    }
}
