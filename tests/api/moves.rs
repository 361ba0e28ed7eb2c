//! Entities that move between clusters.

mod dropping;
mod many;

use crate::mine::Records::Forward;
use crate::mine::{game, mine, with_cluster};
use crate::support::*;

impl World {
    pub fn move_to(&self, entity: tv_entity, cluster: &str) {
        ok!(tv_entity_set_cluster(self.0, entity, s!(cluster)));
    }

    pub fn loaded_in(&self, cluster: &str) -> Vec<tv_entity> {
        list!(u64, tv_entity_list(self.0, s!(cluster), TV_ENTITY_LOADED))
    }

    pub fn clusters(&self) -> Vec<String> {
        names(get!(tv_cluster_list(self.0)))
    }
}

/// Two shipped entities in the cluster "up", of which one has a key.
fn tower() -> World {
    game(|world| {
        world.spawn_with_health("up", 1);
        world.set_health(world.keyed("up", "orc"), 2);
    })
}

/// A shipped, a spawned and a keyed entity have moved "down", in the order of a listing. The last id stayed "up".
fn after_the_stairs() -> (World, [tv_entity; 3], tv_entity) {
    let world = tower();
    let moved = [world.loaded_in("up")[0], world.spawn_with_health("up", 3), world.find("orc")];
    let stayed = world.spawn_with_health("up", 4);
    moved.iter().for_each(|id| world.move_to(*id, "down"));
    (world, moved, stayed)
}

#[test]
fn a_moved_entity_keeps_its_id_and_is_listed_in_its_new_cluster_after_any_save() {
    let (world, moved, stayed) = after_the_stairs();
    for level in LEVELS {
        let other = tower();
        assert_eq!(other.load(&world.save(level)).notes(), []);
        assert_eq!((other.loaded_in("down"), other.loaded_in("up")), (moved.to_vec(), vec![stayed]));
        assert_eq!(list!(u64, tv_column_list(other.type_named("health"), s!("down"))), moved);
        assert_eq!(
            moved.map(|id| (other.health(id), other.cluster_of(id))),
            [1, 3, 2].map(|n| (n, "down".into()))
        );
        assert_eq!((other.clusters(), other.hash()), (vec!["down".into(), "up".into()], world.hash()));
    }
}

#[test]
fn a_move_is_undone_and_a_move_back_leaves_no_trace_and_tracking_ignores_both() {
    let world = tower();
    ok!(tv_tracking_set_limit(world.0, 5) | tv_history_checkpoint(world.0));
    let (ids, save) = (world.loaded_in("up"), world.save(TV_LEVEL_LOW));
    ids.iter().for_each(|id| ok!(tv_entity_set_cluster(world.0, *id, null())));
    ok!(tv_history_undo(world.0));
    assert_eq!((world.loaded_in("up"), world.clusters()), (ids.clone(), vec!["up".into()]));
    ok!(tv_history_redo(world.0));
    assert_eq!(world.loaded_in("default"), ids);
    ids.iter().for_each(|id| world.move_to(*id, "up"));
    assert_eq!((world.save(TV_LEVEL_LOW), world.clusters()), (save, vec!["up".into()]));
    world.move_to(ids[0], "down");
    ok!(tv_entity_destroy(world.0, ids[0]));
    let changes =
        [TV_TRACK_ADDED, TV_TRACK_CHANGED].map(|what| list!(u64, tv_tracking_list(world.0, 0, what, 0)));
    assert_eq!((changes, world.clusters()), ([vec![], vec![]], vec!["up".into()]));
}

#[test]
fn a_moved_entity_streams_with_its_new_cluster_in_either_order() {
    for (level, order) in LEVELS.into_iter().zip([[0, 1], [1, 0], [0, 1]]) {
        let (world, moved, stayed) = after_the_stairs();
        let (whole, up) = (world.hash(), world.unload("up"));
        assert_eq!((world.state_of(stayed), world.loaded_in("down")), (TV_ENTITY_UNLOADED, moved.to_vec()));
        let parts = [up, world.unload("down")];
        let other = tower();
        assert_eq!(other.load(&world.save(level)).about(TV_NOTE_UNLOADED), ["down 3", "up 1"]);
        assert_eq!(list!(u64, tv_entity_list(other.0, s!("down"), TV_ENTITY_UNLOADED)), moved);
        for (part, loaded) in order.into_iter().zip([[1, 3][order[0]], 4]) {
            assert_eq!((other.load(&parts[part]).notes(), other.entity_counts().1), (vec![], loaded));
        }
        assert_eq!(other.hash(), whole);
    }
}

#[test]
fn the_part_of_the_old_cluster_does_not_touch_an_entity_that_has_left() {
    let (world, moved, _) = after_the_stairs();
    let part = world.unload("up");
    for id in moved {
        world.set_health(id, 9);
        world.move_to(id, "deeper");
    }
    assert_eq!(world.load(&part).notes(), []);
    assert_eq!((moved.map(|id| world.health(id)), world.loaded_in("deeper")), ([9; 3], moved.to_vec()));
}

#[test]
fn filters_and_saves_of_ids_follow_the_new_cluster() {
    let (world, moved, stayed) = after_the_stairs();
    let loaded = |kind| {
        let other = tower();
        other.load(&with_cluster("down", 0, |part| world.save_with(1, tv_save_options { kind, ..part })));
        assert_eq!(moved.map(|id| other.cluster_of(id)), ["down"; 3]);
        (moved.map(|id| other.state_of(id)), other.state_of(stayed))
    };
    assert_eq!(loaded(TV_KIND_WORLD), ([TV_ENTITY_LOADED; 3], TV_ENTITY_UNLOADED));
    assert_eq!(loaded(TV_KIND_CLUSTERS), ([TV_ENTITY_LOADED; 3], TV_ENTITY_STALE));
    assert_eq!(loaded(TV_KIND_IDS), ([TV_ENTITY_UNLOADED; 3], TV_ENTITY_STALE));
}

#[test]
fn a_part_of_a_chunk_holds_all_its_entities_and_copies_go_to_their_own_clusters() {
    let (world, moved, stayed) = after_the_stairs();
    let chunk = get!(tv_entity_get_chunk(stayed));
    let options = tv_save_options { kind: TV_KIND_CHUNKS, chunks: &chunk, chunk_count: 1, ..zeroed() };
    let part = world.save_with(TV_LEVEL_LOW, options);
    for (cluster, expected) in [(null(), ["down", "up"]), (c"copy".as_ptr(), ["copy"; 2])] {
        let report = world.load_with(&part, tv_load_options { cluster, ..load_flags(TV_LOAD_AS_NEW) });
        let copies: [u64; 2] = [moved[1], stayed].map(|id| get!(tv_report_map_id(report.0, id)));
        assert_eq!(copies.map(|id| world.cluster_of(id)), expected);
        assert_eq!(copies.map(|id| world.health(id)), [3, 4]);
    }
}

#[test]
fn moving_a_chunk_leaves_the_entities_that_moved_singly() {
    let (world, moved, stayed) = after_the_stairs();
    let chunk = get!(tv_entity_get_chunk(stayed));
    for cluster in ["attic", "down"] {
        ok!(tv_chunk_set_cluster(world.0, chunk, s!(cluster)));
        let other = world.moved_to(tower());
        assert_eq!([moved[1], stayed].map(|id| other.cluster_of(id)), ["down", cluster]);
        assert_eq!(other.hash(), world.hash());
    }
}

#[test]
fn the_next_entity_in_a_moved_entitys_slot_is_at_home() {
    let (world, moved, _) = after_the_stairs();
    ok!(tv_entity_destroy(world.0, moved[1]));
    let next = world.spawn("up", 1)[0];
    assert_eq!((next as u32, world.cluster_of(next)), (moved[1] as u32, "up".into()));
}

#[test]
fn a_move_follows_the_renames_of_its_floor_even_while_it_is_unloaded() {
    let old = mine(1, Forward);
    let [bat, rat] = [0; 2].map(|_| old.spawn_with_health("wild", 5));
    old.move_to(bat, "cellar");
    old.move_to(old.find("cellar#chest"), "wild");
    let (new, part) = (old.moved_to(mine(3, Forward)), old.unload("cellar"));
    let streamed = old.moved_to(mine(3, Forward));
    assert_eq!((streamed.state_of(bat), streamed.cluster_of(bat)), (TV_ENTITY_UNLOADED, "crypt".into()));
    streamed.load(&part);
    for world in [new, streamed] {
        assert_eq!(
            [bat, rat, world.find("crypt#chest")].map(|id| world.cluster_of(id)),
            ["crypt", "wild", "wild"]
        );
        assert_eq!(world.clusters(), ["crypt", "wild"]);
    }
}

#[test]
fn a_move_to_a_floor_whose_id_another_took_is_displaced() {
    let release = |floors: &[&str]| {
        game(|world| floors.iter().for_each(|id| _ = world.add_layer(id, 0, "", (1, 1), 1)))
    };
    let (old, new) = (release(&["hall", "pit"]), release(&["pit"]));
    new.add_record(&old, &new, |update| ok!(tv_update_rename_floor(update, s!("hall"), s!("pit"))));
    let [bat, rat] = old.spawn("wild", 2)[..] else { panic!() };
    old.move_to(bat, "pit");
    old.move_to(rat, "hall");
    assert_eq!(new.load(&old.save(TV_LEVEL_LOW)).about(TV_NOTE_FLOOR_GONE), ["pit/pit~displaced 1"]);
    assert_eq!([bat, rat].map(|id| new.cluster_of(id)), ["pit~displaced", "pit"]);
}

#[test]
fn bad_moves_are_refused_and_games_cannot_touch_the_librarys_component() {
    let (world, moved, stayed) = after_the_stairs();
    ok!(tv_entity_destroy(world.0, moved[0]));
    world.unload("up");
    let hash = world.hash();
    fails!(TV_ERROR_UNLOADED, tv_entity_set_cluster(world.0, stayed, s!("down")), "up");
    fails!(TV_ERROR_STALE_ENTITY, tv_entity_set_cluster(world.0, moved[0], s!("up")));
    fails!(TV_ERROR_STALE_ENTITY, tv_entity_set_cluster(world.0, 0, s!("up")));
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_entity_set_cluster(world.0, moved[1], s!("")));
    fails!(TV_ERROR_INVALID_UTF8, tv_entity_set_cluster(world.0, moved[1], c"\xff".as_ptr()));
    let info = tv_type_info { key: c"tilevault.cluster".as_ptr(), shape: TV_SHAPE_BYTES, ..zeroed() };
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_type_register(world.0, &info, &mut 0));
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_type_discard(world.0, info.key));
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_shipped_entity_is_reported_on_a_removed_floor_only_if_the_update_still_ships_it() {
    let old = game(|world| {
        world.add_layer("pit", 0, "", (1, 1), 1);
        ["elf", "orc"].iter().for_each(|key| _ = world.keyed("wild", key));
    });
    old.loaded_in("wild").iter().for_each(|id| old.move_to(*id, "pit"));
    let new = game(|world| _ = world.keyed("wild", "elf"));
    assert_eq!(new.load(&old.save(TV_LEVEL_LOW)).about(TV_NOTE_FLOOR_GONE), ["pit/pit 1"]);
}

#[test]
fn a_move_from_before_or_after_a_rollback_with_no_record_follows_later_renames() {
    let second = mine(2, Forward);
    let [bat, rat] = second.spawn("wild", 2)[..] else { panic!() };
    second.move_to(bat, "vault");
    let first = second.moved_to(mine(1, Forward));
    first.move_to(rat, "cellar");
    let third = first.moved_to(mine(3, Forward));
    assert_eq!([bat, rat].map(|id| third.cluster_of(id)), ["crypt"; 2]);
}

#[test]
fn the_right_part_does_not_differ_because_a_slot_of_it_has_gone_to_another_part() {
    let world = tower();
    let (ids, part) = (world.spawn("cave", 2), world.unload("cave"));
    ok!(tv_entity_destroy(world.0, ids[1]));
    let next = world.spawn("cave", 1)[0];
    world.move_to(next, "inn");
    world.unload("inn");
    let report = world.load(&part);
    assert_eq!((next as u32, report.about(TV_NOTE_STALE_ENTITIES)), (ids[1] as u32, vec!["1".into()]));
    assert_eq!(report.about(TV_NOTE_PART_DIFFERS), [""; 0]);
}
