//! A small game in several releases, for the tests of updates and parts.
//!
//! Each release renames the one floor, adds two columns on its left, and raises every tile's number by ten.

use crate::support::*;

/// The floor's id in releases 1, 2 and 3.
const FLOORS: [&str; 3] = ["cellar", "vault", "crypt"];
pub const GROUND: i32 = 0;
pub const DECOR: i32 = 1;

/// Which update records a build has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Records {
    /// Those that lead to it from earlier releases.
    Forward,
    /// Also those that lead back to it from later ones.
    BothWays,
}

pub fn floor_in(release: usize) -> &'static str {
    FLOORS[release - 1]
}

/// A release with no records. Its chest has 10 health, and its lever 1.
pub fn bare_mine(release: usize) -> World {
    game(|world| {
        let (floor, number) = (floor_in(release), release as u32);
        world.add_layer(floor, GROUND, "ground", (2 + 2 * number, 2), 10 * number);
        get!(tv_layer_create_sparse(world.floor(floor), DECOR, 0));
        for (object, health) in [("chest", 10), ("lever", 1)] {
            world.set_health(world.keyed(floor, &format!("{floor}#{object}")), health);
        }
    })
}

pub fn mine(release: usize, records: Records) -> World {
    let world = bare_mine(release);
    let add = |from: usize, to: usize, shift: i32, (first, new_first): (u32, u32)| {
        world.add_record(&bare_mine(from), &bare_mine(to), |update| {
            ok!(tv_update_rename_floor(update, s!(floor_in(from)), s!(floor_in(to))));
            ok!(tv_update_shift(update, s!(floor_in(from)), null(), shift, 0));
            ok!(tv_update_renumber(update, null(), null(), first, 99, new_first));
        });
    };
    (1..release).for_each(|from| add(from, from + 1, 2, (1, 11)));
    if records == Records::BothWays {
        (release..FLOORS.len()).for_each(|to| add(to + 1, to, -2, (11, 1)));
    }
    world
}

/// A world with the types `health` and `target`, whose baseline `build` makes.
pub fn game(build: impl FnOnce(&World)) -> World {
    World::shipped(|world| {
        world.register("health", TV_SHAPE_FIXED, 1, &[]);
        world.register("target", TV_SHAPE_FIXED, 8, &[0]);
        build(world);
    })
}

/// Runs `save` with the options for a part of one cluster.
pub fn with_cluster<R>(cluster: &str, flags: u32, save: impl FnOnce(tv_save_options) -> R) -> R {
    let name = CString::new(cluster).unwrap();
    let clusters = &name.as_ptr();
    save(tv_save_options { kind: TV_KIND_CLUSTERS, clusters, cluster_count: 1, ..save_flags(flags) })
}

impl World {
    pub fn add_record(&self, from: &World, to: &World, rules: impl FnOnce(tv_update)) {
        let update = get!(tv_update_create(from.release(), to.release()));
        rules(update);
        ok!(tv_world_add_update(self.0, update) | tv_update_destroy(update));
    }

    /// Saves this world, and loads the save into `next`.
    pub fn moved_to(&self, next: World) -> World {
        next.load(&self.save(TV_LEVEL_LOW));
        next
    }

    pub fn unload(&self, cluster: &str) -> Vec<u8> {
        with_cluster(cluster, TV_SAVE_UNLOAD, |options| self.save_with(TV_LEVEL_LOW, options))
    }

    pub fn floor_part(&self, floor: &str) -> Vec<u8> {
        let id = CString::new(floor).unwrap();
        let options =
            tv_save_options { kind: TV_KIND_FLOORS, floors: &id.as_ptr(), floor_count: 1, ..zeroed() };
        self.save_with(TV_LEVEL_LOW, options)
    }

    pub fn save_ids(&self) -> Vec<u8> {
        self.save_with(TV_LEVEL_LOW, tv_save_options { kind: TV_KIND_IDS, ..zeroed() })
    }

    pub fn find(&self, key: &str) -> tv_entity {
        get!(tv_entity_find(self.0, s!(key)))
    }

    pub fn has_key(&self, key: &str) -> bool {
        call!(tv_entity_find(self.0, s!(key), &mut 0)) == TV_OK
    }

    pub fn cluster_of(&self, entity: tv_entity) -> String {
        text!(tv_entity_get_cluster(self.0, entity))
    }

    pub fn type_named(&self, key: &str) -> tv_type {
        get!(tv_type_find(self.0, s!(key)))
    }

    pub fn set_health(&self, entity: tv_entity, health: u8) {
        put(self.type_named("health"), entity, &[health]);
    }

    pub fn health(&self, entity: tv_entity) -> u8 {
        value(self.type_named("health"), entity).expect("the entity has no health")[0]
    }

    pub fn spawn_with_health(&self, cluster: &str, health: u8) -> tv_entity {
        let entity = self.spawn(cluster, 1)[0];
        self.set_health(entity, health);
        entity
    }

    pub fn set_target(&self, entity: tv_entity, target: tv_entity) {
        put(self.type_named("target"), entity, &target.to_le_bytes());
    }

    pub fn target(&self, entity: tv_entity) -> tv_entity {
        link(self.type_named("target"), entity)
    }
}
