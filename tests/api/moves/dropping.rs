//! Clusters that are emptied and dropped.

use super::{after_the_stairs, tower};
use crate::support::*;

impl World {
    fn clear_and_drop(&self, cluster: &str, ids: &[tv_entity]) {
        ok!(tv_entity_destroy_many(self.0, ids.as_ptr(), ids.len()));
        ok!(tv_cluster_drop(self.0, s!(cluster)));
    }
}

#[test]
fn only_an_empty_cluster_is_dropped() {
    let (world, ..) = after_the_stairs();
    world.unload("up");
    let hash = world.hash();
    fails!(TV_ERROR_CONFLICT, tv_cluster_drop(world.0, s!("up")), "up");
    fails!(TV_ERROR_CONFLICT, tv_cluster_drop(world.0, s!("down")), "down", "3");
    fails!(TV_ERROR_INVALID_UTF8, tv_cluster_drop(world.0, c"\xff".as_ptr()));
    ok!(tv_cluster_drop(world.0, s!("nowhere")) | tv_cluster_drop(world.0, null()));
    assert_eq!(world.hash(), hash);
}

#[test]
fn thousands_of_dropped_clusters_cost_a_few_bytes_and_their_ids_stay_stale() {
    let (world, mut old_ids) = (tower(), std::collections::BTreeSet::new());
    let untouched = LEVELS.map(|level| world.save(level).len());
    for number in 0..3000 {
        let cluster = format!("dungeon {number}");
        let ids = world.spawn(&cluster, 3);
        world.set_health(ids[0], 1);
        world.clear_and_drop(&cluster, &ids);
        assert!(ids.into_iter().all(|id| old_ids.insert(id)));
    }
    for (level, untouched) in LEVELS.into_iter().zip(untouched) {
        let (save, other) = (world.save(level), tower());
        assert!(save.len() < untouched + 64, "{} bytes, from {untouched}", save.len());
        other.load(&save);
        assert_eq!((other.hash(), other.clusters()), (world.hash(), vec!["up".into()]));
        other.spawn("dungeon 0", 600);
        assert!(old_ids.iter().all(|id| other.state_of(*id) == TV_ENTITY_STALE));
    }
}

#[test]
fn a_dropped_chunk_is_not_used_again_after_an_update_or_a_save_of_ids() {
    let world = tower();
    let ids = world.spawn("cave", 1);
    let chunk = get!(tv_entity_get_chunk(ids[0]));
    world.clear_and_drop("cave", &ids);
    let (updated, from_ids) = (world.moved_to(World::shipped(|new| _ = new.keyed("up", "elf"))), tower());
    from_ids.load(&world.save_ids());
    for world in [world, updated, from_ids] {
        assert_ne!(call!(tv_chunk_create(world.0, s!("cave"), chunk, TV_OWNER_SELF, null_mut())), TV_OK);
        assert_ne!(world.spawn("cave", 1), ids);
    }
}

#[test]
fn an_old_part_brings_nothing_back_to_a_dropped_cluster() {
    let world = tower();
    let (ids, part) = (world.spawn("cave", 2), world.unload("cave"));
    world.clear_and_drop("cave", &ids);
    for world in [world.moved_to(tower()), world] {
        let hash = world.hash();
        assert_eq!(world.load(&part).about(TV_NOTE_STALE_ENTITIES), ["2"]);
        assert_eq!((world.hash(), world.clusters()), (hash, vec!["up".into()]));
    }
}

#[test]
fn those_that_moved_away_outlive_their_old_cluster_loaded_or_not() {
    let world = tower();
    let ids = [1, 2, 3].map(|health| world.spawn_with_health("cave", health));
    world.move_to(ids[1], "inn");
    world.move_to(ids[2], "road");
    let parts = ["inn", "road"].map(|cluster| world.unload(cluster));
    world.clear_and_drop("cave", &ids[..1]);
    let other = world.moved_to(tower());
    parts.iter().for_each(|part| assert_eq!(other.load(part).notes(), []));
    assert_eq!(other.clusters(), ["inn", "road", "up"]);
    assert_eq!((other.loaded_in("inn"), other.loaded_in("road")), (vec![ids[1]], vec![ids[2]]));
    assert_eq!((other.health(ids[1]), other.health(ids[2]), other.state_of(ids[0])), (2, 3, TV_ENTITY_STALE));
}

#[test]
fn a_shipped_cluster_stays_and_a_drop_is_undone() {
    let world = tower();
    let (shipped, spawned) = (world.loaded_in("up"), world.spawn("cave", 1));
    let hash = world.hash();
    ok!(tv_history_checkpoint(world.0));
    world.clear_and_drop("up", &shipped);
    world.clear_and_drop("cave", &spawned);
    let other = world.moved_to(tower());
    assert_eq!((other.clusters(), other.entity_counts()), (vec!["up".into()], (0, 0)));
    ok!(tv_cluster_revert(other.0, s!("up")) | tv_history_undo(world.0));
    assert_eq!((other.loaded_in("up"), world.hash()), (shipped, hash));
}
