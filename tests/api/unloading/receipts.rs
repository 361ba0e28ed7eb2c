//! A world remembers which part it unloaded, and so notices another. `golden_kept` has the stale receipts.

use crate::mine::game;
use crate::support::*;

fn new_game() -> World {
    game(|world| world.set_health(world.keyed("cave", "cave#chest"), 10))
}

/// A world whose cave is unloaded with a bat of this health, the bat, and the part.
fn unloaded(health: u8) -> (World, tv_entity, Vec<u8>) {
    let world = new_game();
    let bat = world.spawn_with_health("cave", health);
    let part = world.unload("cave");
    (world, bat, part)
}

/// Each kind of save that reserves the ids of unloaded entities.
fn reserving_saves(world: &World) -> Vec<Vec<u8>> {
    LEVELS.map(|level| world.save(level)).into_iter().chain([world.save_ids()]).collect()
}

fn restarted(save: &[u8]) -> World {
    let world = new_game();
    world.load(save);
    world
}

#[test]
fn the_part_that_was_unloaded_loads_without_a_note() {
    let (world, bat, part) = unloaded(1);
    for later in reserving_saves(&world).iter().map(|save| restarted(save)).chain([world]) {
        assert_eq!((later.load(&part).notes(), later.health(bat)), (vec![], 1));
    }
}

#[test]
fn a_part_written_just_before_a_crash_loads_with_a_note() {
    let (world, bat, part) = unloaded(1);
    let saves = reserving_saves(&world);
    world.load(&part);
    world.set_health(bat, 2);
    let newer = world.unload("cave");
    for later in saves.iter().map(|save| restarted(save)) {
        assert_eq!(later.load(&newer).about(TV_NOTE_PART_DIFFERS), ["cave 2"]);
        assert_eq!(later.health(bat), 2);
    }
}

#[test]
fn a_part_from_another_slot_loads_with_a_note() {
    let ((ours, bat, _), (_, _, theirs)) = (unloaded(1), unloaded(7));
    for later in reserving_saves(&ours).iter().map(|save| restarted(save)).chain([ours]) {
        assert_eq!(later.load(&theirs).about(TV_NOTE_PART_DIFFERS), ["cave 2"]);
        assert_eq!(later.health(bat), 7);
    }
}

#[test]
fn a_part_never_takes_over_the_ids_of_another_cluster() {
    let before_crash = new_game();
    let save = before_crash.save(TV_LEVEL_LOW);
    let bat = before_crash.spawn_with_health("lair", 1);
    let lair = before_crash.unload("lair");

    let world = restarted(&save);
    let smith = world.spawn_with_health("town", 99);
    assert_eq!(smith, bat, "the ids are given out again");
    let (town, hash) = (world.unload("town"), world.hash());
    fails!(TV_ERROR_CONFLICT, world.try_load(&lair, zeroed()), "lair", "town");
    assert_eq!((world.hash(), world.load(&town).notes()), (hash, vec![]));
    assert_eq!((world.cluster_of(smith), world.health(smith)), ("town".into(), 99));
}

#[test]
fn a_part_that_the_world_does_not_await_replaces_shipped_entities_but_no_spawned_ones() {
    let (world, chest) = (new_game(), new_game().find("cave#chest"));
    world.set_health(chest, 3);
    let (older, only_shipped) = (new_game(), world.unload("cave"));
    assert_eq!((older.load(&only_shipped).notes(), older.health(chest)), (vec![], 3));

    let (_, bat, with_bat) = unloaded(2);
    let older = new_game();
    assert_eq!((older.load(&with_bat).notes(), older.health(bat)), (vec![], 2));
    older.set_health(bat, 1);
    fails!(TV_ERROR_CONFLICT, older.try_load(&with_bat, zeroed()), "TV_LOAD_REPLACE");
    assert_eq!(older.health(bat), 1);
}

#[test]
fn receipts_are_saved_but_are_outside_the_hash() {
    let ((one, ..), (other, ..)) = (unloaded(1), unloaded(2));
    assert_eq!(one.hash(), other.hash());
    assert_ne!(one.save(TV_LEVEL_LOW), other.save(TV_LEVEL_LOW));
}

#[test]
fn loading_the_part_leaves_no_trace_of_its_receipt() {
    let ((world, _, part), never_unloaded) = (unloaded(1), new_game());
    never_unloaded.spawn_with_health("cave", 1);
    world.load(&part);
    assert_eq!(world.save(TV_LEVEL_LOW), never_unloaded.save(TV_LEVEL_LOW));
}

#[test]
fn undo_brings_back_the_receipt_of_that_moment() {
    let (world, bat, older) = unloaded(1);
    ok!(tv_history_checkpoint(world.0));
    world.load(&older);
    world.set_health(bat, 2);
    let newer = world.unload("cave");
    ok!(tv_history_undo(world.0));
    assert_eq!(world.load(&newer).about(TV_NOTE_PART_DIFFERS), ["cave 2"]);
}
