//! The golden files with receipts, aliases, inhabited floors and batches in parts.

use crate::golden::golden;
use crate::mine::Records::Forward;
use crate::mine::{bare_mine, game, mine};
use crate::support::*;
use crate::update_rules::farm;

/// Release 1 of the mine with a looted chest and a bat, which are unloaded into the part.
fn unloaded_mine(bat_health: u8) -> (World, tv_entity, Vec<u8>) {
    let world = mine(1, Forward);
    world.set_health(world.find("cellar#chest"), 3);
    let bat = world.spawn_with_health("cellar", bat_health);
    let part = world.unload("cellar");
    (world, bat, part)
}

fn loaded(world: World, name: &str) -> World {
    world.load(&golden(name));
    world
}

#[test]
fn receipts_tell_the_unloaded_part_from_another() {
    let ((expected, bat, _), (_, _, other)) = (unloaded_mine(4), unloaded_mine(5));
    for name in ["receipts-none.sav", "receipts-low.sav", "receipts-high.sav", "receipts-ids-low.sav"] {
        let world = loaded(mine(1, Forward), name);
        assert_eq!(world.hash(), expected.hash(), "{name}");
        assert_eq!(world.load(&golden("receipts-part-low.sav")).notes(), [], "{name}");
        assert_eq!([bat, world.find("cellar#chest")].map(|entity| world.health(entity)), [4, 3]);
        assert_eq!(loaded(mine(1, Forward), name).load(&other).about(TV_NOTE_PART_DIFFERS), ["cellar 3"]);
    }
}

/// Version 1.0.0 loaded `receipts-low.sav` and wrote `receipts-repeated-low.sav`.
#[test]
fn receipts_that_the_first_version_repeated_still_hold() {
    let (world, (_, _, other)) = (loaded(mine(1, Forward), "receipts-repeated-low.sav"), unloaded_mine(5));
    assert_eq!(world.load(&other).about(TV_NOTE_PART_DIFFERS), ["cellar 3"]);
}

/// Version 1.0.0 loaded `receipts-low.sav` and its part, set the chest's health to 2, and wrote this file.
#[test]
fn stale_receipts_unload_nothing_and_are_not_saved_again() {
    let (expected, _, part) = unloaded_mine(4);
    expected.load(&part);
    expected.set_health(expected.find("cellar#chest"), 2);
    for release in [1, 2] {
        let world = loaded(mine(release, Forward), "receipts-stale-low.sav");
        assert_eq!(world.entity_counts(), (3, 3));
        assert_eq!(world.save(TV_LEVEL_LOW), expected.moved_to(mine(release, Forward)).save(TV_LEVEL_LOW));
    }
}

#[test]
fn an_alias_leads_a_link_to_its_target_once_that_is_back() {
    let world = loaded(mine(2, Forward), "aliases-low.sav");
    assert_eq!(world.target(world.find("thief")), world.find("vault#chest"));
}

#[test]
fn a_blank_floor_entry_changes_nothing_and_tells_that_a_cluster_was_a_floor() {
    let (world, expected) = (loaded(mine(1, Forward), "inhabited-low.sav"), mine(1, Forward));
    expected.spawn_with_health("cellar", 4);
    assert_eq!(world.hash(), expected.hash());
    let report = game(|_| {}).load(&golden("inhabited-low.sav"));
    assert_eq!(report.about(TV_NOTE_FLOOR_GONE), ["cellar/cellar 1"]);
    assert_eq!(report.about(TV_NOTE_SET_ASIDE), [""; 0]);
}

#[test]
fn a_part_tells_how_many_of_its_cluster_it_lacks() {
    let world = mine(1, Forward);
    assert_eq!(world.load(&golden("lacking-low.sav")).about(TV_NOTE_UNLOADED), ["cellar 3"]);
    assert_eq!((world.entity_counts(), world.health(world.find("cellar#chest"))), ((3, 3), 10));
}

#[test]
fn the_batches_of_a_part_or_a_world_keep_cells_from_being_converted_twice() {
    for name in ["batches-part-low.sav", "batches-low.sav"] {
        let world = loaded(farm(2), name);
        assert_eq!(cells_of(world.layer("farm", 1)), [(2, 0, 15), (2, 1, 18)], "{name}");
        assert_eq!((world.tile("farm", 0, (5, 0)), world.aside().notes()), (16, vec![]), "{name}");
    }
}

#[test]
fn a_covered_edit_comes_back_in_a_release_that_ships_another_value() {
    let world = loaded(bare_mine(1), "covered-low.sav");
    assert_eq!(world.health(world.find("cellar#chest")), 3);
}
