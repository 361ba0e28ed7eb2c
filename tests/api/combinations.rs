//! The pairs of features that `docs/combining.md` lists as refused. Each refusal says why, and changes nothing.

use crate::generated::{ROCK, TORCH};
use crate::mine::with_cluster;
use crate::stores::disk::Store;
use crate::support::*;

/// It has an edited generated chest in the cluster "village", and a spawned rat in "pit".
fn game() -> (World, tv_entity) {
    let world = World::shipped(|world| _ = world.add_land("land", TV_KEEP_EDITS));
    let gold = world.byte_type("gold");
    put(gold, world.supply("village", "chest", &[(gold, 5)]), &[0]);
    world.land("land").supply((0, 0, 4, 4), ROCK).set(1, 1, TORCH);
    let rat = world.spawn("pit", 1)[0];
    put(gold, rat, &[1]);
    (world, rat)
}

#[track_caller]
fn refuses(world: &World, status: tv_status, words: &str, call: impl FnOnce() -> tv_status) {
    let (before, call) = (world.hash(), call());
    fails!(status, call, words);
    assert_eq!(world.hash(), before);
}

fn patch_status(world: &World, options: tv_save_options) -> tv_status {
    let now = world.snapshot();
    call!(tv_patch_save(now.0, now.0, TV_LEVEL_LOW, &options, [0; 999].as_mut_ptr(), 999, &mut 0))
}

#[test]
fn a_store_does_not_unload_into_a_part() {
    let ((world, _), store) = (game(), Store::new());
    let save = |options| call!(tv_world_save_store(world.0, TV_LEVEL_LOW, &options, store.0, s!("part")));
    refuses(&world, TV_ERROR_INVALID_ARGUMENT, "evict", || with_cluster("pit", TV_SAVE_UNLOAD, save));
}

#[test]
fn a_part_neither_copies_a_generated_entity_nor_holds_an_untouched_one() {
    let (world, _) = game();
    let part = with_cluster("village", 0, |options| world.save_with(TV_LEVEL_LOW, options));
    refuses(&world, TV_ERROR_INVALID_ARGUMENT, "generated", || {
        world.try_load(&part, load_flags(TV_LOAD_AS_NEW))
    });
    let tree = world.supply("village", "tree", &[]);
    let options = tv_save_options { kind: TV_KIND_ENTITIES, entities: &tree, entity_count: 1, ..zeroed() };
    let save = || call!(tv_world_save(world.0, TV_LEVEL_LOW, &options, null_mut(), 0, &mut 0));
    refuses(&world, TV_ERROR_INVALID_ARGUMENT, "no edit", save);
}

#[test]
fn an_entity_in_a_part_neither_moves_nor_reverts() {
    let world = World::shipped(|world| _ = world.keyed("pit", "rat"));
    let rat = world.find("rat");
    world.unload("pit");
    refuses(&world, TV_ERROR_UNLOADED, "unloaded", || {
        call!(tv_entity_set_cluster(world.0, rat, s!("village")))
    });
    refuses(&world, TV_ERROR_UNLOADED, "unloaded", || tv_entity_revert(world.0, rat));
}

#[test]
fn a_patch_is_no_part_and_does_not_unload() {
    let (world, rat) = game();
    let of_one = tv_save_options { kind: TV_KIND_ENTITIES, entities: &rat, entity_count: 1, ..zeroed() };
    refuses(&world, TV_ERROR_INVALID_ARGUMENT, "patch", || patch_status(&world, of_one));
    let unloading = || with_cluster("pit", TV_SAVE_UNLOAD, |options| patch_status(&world, options));
    refuses(&world, TV_ERROR_INVALID_ARGUMENT, "patch", unloading);
}

#[test]
fn a_patch_does_not_convert_fields() {
    let [host, client] = [World::new(), World::new()];
    layout("hp:u16").register(&client, "stats");
    layout("hp:u8").register(&host, "stats").set(host.spawn("pit", 1)[0], "5");
    let patch = host.snapshot().catch_up(zeroed());
    refuses(&client, TV_ERROR_VERSION, "stats", || client.try_apply(&patch));
}

#[test]
fn a_replay_converts_fields_as_a_restore_does() {
    let ([host, viewer], recorder) = ([World::new(), World::new()], Recorder::in_memory(1, 0));
    let (stats, rat) = (layout("hp:u16").register(&viewer, "stats"), host.spawn("pit", 1)[0]);
    layout("hp:u8").register(&host, "stats").set(rat, "5");
    recorder.add(&host.snapshot(), &[]);
    Replay::open(&recorder.save()).seek(&viewer, 0);
    assert_eq!(stats.get(rat), "5");
}

#[test]
fn patches_and_replays_do_not_follow_an_update() {
    let ((world, _), updated) = (game(), World::shipped(|world| _ = world.add_land("moon", TV_KEEP_EDITS)));
    let (patch, recorder) = (world.snapshot().catch_up(zeroed()), Recorder::in_memory(1, 0));
    refuses(&updated, TV_ERROR_BASELINE_CHANGED, "baseline", || updated.try_apply(&patch));
    recorder.add(&world.snapshot(), &[]);
    let replay = Replay::open(&recorder.save());
    refuses(&updated, TV_ERROR_BASELINE_CHANGED, "baseline", || tv_world_seek_replay(updated.0, replay.0, 0));
}

#[test]
fn a_replay_has_no_scope_and_one_key() {
    let ((world, _), recorder) = (game(), Recorder::in_memory(2, 0));
    let scoped = |options| call!(tv_recorder_create(TV_LEVEL_LOW, &options, 1, &mut 0));
    refuses(&world, TV_ERROR_INVALID_ARGUMENT, "replay", || with_cluster("pit", 0, scoped));
    recorder.add(&world.snapshot(), &[]);
    world.seal(1, 0);
    let add = || call!(tv_recorder_add(recorder.0, world.snapshot().0, null(), 0));
    refuses(&world, TV_ERROR_INVALID_ARGUMENT, "seal key", add);
}
