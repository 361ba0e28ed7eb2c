//! Saving over a save that another build of the game wrote, without trying to load it first.

use super::disk::Store;
use super::saving::listed_names;
use crate::support::*;

fn with_quests(version: u32) -> World {
    let world = World::new();
    ok!(tv_section_register(world.0, &tv_section_info { id: c"quests".as_ptr(), version, ..zeroed() }));
    ok!(tv_section_set(world.0, s!("quests"), version, b"done".as_ptr().cast(), 4));
    world
}

/// Its one component is in the page of a cluster.
fn with_pet(version: u32) -> World {
    let world = World::new();
    let info = tv_type_info { key: c"health".as_ptr(), size: 1, version, ..zeroed() };
    put(get!(tv_type_register(world.0, &info)), world.spawn("home", 1)[0], &[9]);
    world
}

#[test]
fn a_later_builds_save_outlives_the_autosaves_of_a_new_game() {
    for build in [with_quests, with_pet] {
        let (store, later) = (Store::new(), build(2));
        later.save_in(&store, "auto");
        for _ in 0..3 {
            build(1).save_in(&store.1.open(), "auto");
        }
        assert_eq!(listed_names(&store), ["auto", "auto (kept 1)"]);
        let again = build(2);
        again.load_from(&store, "auto (kept 1)");
        assert_eq!(again.hash(), later.hash());
    }
}

#[test]
fn a_save_that_would_load_is_just_replaced() {
    let store = Store::new();
    with_quests(1).save_in(&store, "auto");
    with_quests(2).save_in(&store.1.open(), "auto");
    assert_eq!(listed_names(&store), ["auto"]);
}

#[test]
fn a_name_of_the_greatest_length_is_cut_to_take_the_ending() {
    let (store, name) = (Store::new(), "é".repeat(512));
    with_quests(2).save_in(&store, &name);
    with_quests(1).save_in(&store.1.open(), &name);
    with_quests(2).load_from(&store, &("é".repeat(507) + " (kept 1)"));
}
