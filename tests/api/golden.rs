//! What version 1.0 stored still opens, and means the same. The files are never written again.

use crate::golden_game::{PARTS, grown, part_of, played, registered, release};
use crate::golden_rare;
use crate::support::*;
use crate::update_rules::{farm, on_farm, played_farm};

const LEVEL_NAMES: [&str; 3] = ["none", "low", "high"];

pub fn golden(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/golden/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn on(maps: &str) -> World {
    let (world, maps) = (registered(), golden(maps));
    ok!(tv_world_load_baseline(world.0, maps.as_ptr(), maps.len()));
    world
}

#[track_caller]
pub fn assert_same(world: &World, expected: &World) {
    assert_eq!(world.floors(), expected.floors());
    assert_eq!(world.hash(), expected.hash());
}

#[test]
fn the_state_hash_and_the_release_are_pinned() {
    assert_eq!((played().hash(), played().release()), (0xe1ab_c03c_ce3b_4a11, 0x8ad7_6a57_7c1b_9243));
}

#[test]
fn worlds_load_as_they_were_saved() {
    assert_same(&on("maps-1.tv"), &release(1));
    assert_same(&on("maps-2.tv"), &release(2));
    let worlds = [
        ("world-none.sav", played()),
        ("world-low.sav", played()),
        ("world-high.sav", played()),
        ("slot.tvs", played()),
        ("grown-low.sav", grown()),
        ("grown-high.sav", grown()),
    ];
    for (name, expected) in worlds {
        let world = on("maps-1.tv");
        assert_eq!(world.load(&golden(name)).about(TV_NOTE_BASELINE_CHANGED), [""; 0], "{name}");
        assert_same(&world, &expected);
    }
    let alone = registered();
    alone.load(&golden("alone-low.sav"));
    assert_same(&alone, &played());
}

#[test]
fn rare_states_load_as_they_were_saved() {
    assert_same(&on("rare-maps.tv"), &golden_rare::shipped().0);
    for level in LEVEL_NAMES {
        let world = on("rare-maps.tv");
        assert_eq!(
            world.load(&golden(&format!("rare-{level}.sav"))).about(TV_NOTE_BASELINE_CHANGED),
            [""; 0]
        );
        assert_same(&world, &golden_rare::played());
    }
}

#[test]
fn parts_load_like_those_that_are_saved_today() {
    let source = played();
    for (name, kind) in PARTS {
        for (level, level_name) in LEVELS.into_iter().zip(LEVEL_NAMES) {
            let (old, new) = (on("maps-1.tv"), release(1));
            let before = old.hash();
            old.load(&golden(&format!("{name}-{level_name}.sav")));
            new.load(&part_of(&source, kind, level));
            assert_same(&old, &new);
            assert_ne!(old.hash(), before, "{name}");
        }
    }
}

#[test]
fn the_update_record_carries_a_save() {
    let (world, record) = (on("maps-2.tv"), golden("update.tvu"));
    let update = get!(tv_update_load(record.as_ptr(), record.len()));
    ok!(tv_world_add_update(world.0, update) | tv_update_destroy(update));
    let report = world.load(&golden("world-high.sav"));
    assert_eq!(world.tile("village", 0, (15, 13)), 40);
    assert_eq!(report.about(TV_NOTE_CONFLICT), ["village/ground 1"]);
    fails!(TV_ERROR_NOT_FOUND, tv_entity_find(world.0, s!("village#1"), &mut 0));
}

#[test]
fn edits_that_were_set_aside_return() {
    let (world, expected) = (on("maps-1.tv"), played());
    world.load(&golden("aside-low.sav"));
    assert_eq!(world.aside().notes(), []);
    for id in ["town", "cave/žluť"] {
        let floor = |world: &World| world.floors().into_iter().find(|floor| floor.id == id);
        assert_eq!(floor(&world), floor(&expected));
    }
    assert_eq!(get!(tv_variable_get_int(world.0, s!("gold"))), 1000);
}

#[test]
fn cells_that_went_through_a_rollback_are_not_converted_again() {
    for name in ["rules-low.sav", "origin-low.sav"] {
        let (world, expected) = (farm(2), on_farm(&played_farm(), 2).0);
        world.load(&golden(name));
        assert_same(&world, &expected);
    }
    assert_eq!(farm(1).load(&golden("rules-low.sav")).about(TV_NOTE_NO_RECORD), ["1"]);
}

#[test]
fn a_later_versions_optional_chunks_are_reported_and_kept() {
    let world = on("maps-1.tv");
    let report = world.load(&golden("later-optional.sav"));
    assert_eq!(report.about(TV_NOTE_NEWER_DATA), ["11", "3"]);
    assert_same(&world, &played());
    for level in LEVELS {
        let (save, other) = (world.save(level), on("maps-1.tv"));
        assert!(save.windows(11).any(|bytes| bytes == b"from later!"));
        assert_eq!(other.load(&save).about(TV_NOTE_NEWER_DATA), ["11", "3"]);
    }
    ok!(tv_world_discard_aside(world.0, null()));
    let plain = on("maps-1.tv");
    plain.load(&golden("world-low.sav"));
    assert_eq!(world.save(TV_LEVEL_LOW), plain.save(TV_LEVEL_LOW));
}

#[test]
fn what_needs_a_later_version_says_so_and_changes_nothing() {
    for name in ["later-required.sav", "later-chunk-version.sav", "later-format.sav"] {
        let (world, save) = (on("maps-1.tv"), golden(name));
        fails!(TV_ERROR_NEWER_FORMAT, world.try_load(&save, zeroed()), "newer tilevault");
        assert_same(&world, &release(1));
    }
}
