//! Holds the world against the model.

use super::Game;
use super::releases::{FOG, Thing, Value, map_things, things_of};
use crate::support::*;

impl Game {
    pub(super) fn check(&self) {
        let (build, mut things) = (&self.build, Vec::from_iter(map_things()));
        for entity in self.entities() {
            let is_out = self.model.parts.values().any(|part| part.entities.contains(&entity));
            let state = build.id(entity).map(|id| build.world.state_of(id));
            assert_eq!(
                state,
                self.is_alive(entity).then_some(if is_out { TV_ENTITY_UNLOADED } else { TV_ENTITY_LOADED }),
                "{entity:?}"
            );
            if let Some(id) = build.id(entity) {
                let (cluster, floor) = (build.world.cluster_of(id), self.floor_of(entity));
                let is_hidden = floor != entity.floor() && self.may_hide_its_move(entity);
                assert!(
                    is_hidden || cluster == build.release.floors[floor].id,
                    "{entity:?} is in {cluster:?}"
                );
                things.extend(things_of(entity).into_iter().filter(|_| !is_out));
            }
        }
        assert_eq!(
            build.world.entity_counts().0,
            self.entities().into_iter().filter(|entity| self.is_alive(*entity)).count() as u64
        );
        for (floor, plan) in build.release.floors.iter().enumerate().filter(|(_, plan)| plan.is_there) {
            let size = build.layer(floor, FOG).map(|fog| {
                let (mut width, mut height) = (0, 0);
                ok!(tv_layer_get_size(fog, &mut width, &mut height));
                (width, height)
            });
            assert_eq!(
                size,
                self.model.fogged.contains(&floor).then(|| plan.size()),
                "the fog of floor {floor}"
            );
        }
        let is_there = |thing: &Thing| {
            build.release.has(*thing)
                && (!thing.is_fog() || self.model.fogged.contains(&thing.reset_with().unwrap()))
        };
        for thing in things.into_iter().filter(is_there) {
            match self.expected(thing) {
                Value::Target(target) if !self.is_alive(target) => {
                    let id = build.read(thing);
                    assert!(
                        id != 0 && build.world.state_of(id) == TV_ENTITY_STALE,
                        "{thing:?} leads to another"
                    );
                }
                value => assert_eq!(build.read(thing), build.stored(thing, value), "{thing:?}, {value:?}"),
            }
        }
    }
}
