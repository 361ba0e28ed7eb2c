//! Whole worlds that go back to an earlier release, and forward again.

use crate::mine::Records::{BothWays, Forward};
use crate::mine::{DECOR, bare_mine, game, mine};
use crate::support::*;

#[test]
fn a_guess_is_reported_by_every_load_that_makes_it() {
    let latest = mine(3, Forward);
    latest.set("crypt", DECOR, (4, 0), 25);
    let (second, first) = (mine(2, Forward), mine(1, Forward));
    assert_eq!(second.load(&latest.save(TV_LEVEL_LOW)).about(TV_NOTE_NO_RECORD), ["1"]);
    assert_eq!(first.load(&second.save(TV_LEVEL_LOW)).about(TV_NOTE_NO_RECORD), ["1"]);
    assert_eq!(mine(3, Forward).load(&first.save(TV_LEVEL_LOW)).about(TV_NOTE_NO_RECORD), [""; 0]);
}

/// A release whose one sparse layer keeps its names, so that cells of another release show unconverted.
fn field(background: u32) -> World {
    game(|world| {
        let floor = get!(tv_floor_create(world.0, s!("field")));
        get!(tv_layer_create_sparse(floor, 0, 0));
        ok!(tv_floor_set_background(floor, background));
    })
}

/// Release `to`, with a record for each step. A step gives two releases, a shift, and what it adds to each tile.
fn field_with(to: u32, steps: &[(u32, u32, i32, u32)]) -> World {
    let world = field(to);
    for &(from, to, shift, added) in steps {
        world.add_record(&field(from), &field(to), |update| {
            ok!(tv_update_shift(update, null(), null(), shift, 0));
            ok!(tv_update_renumber(update, null(), null(), 1, 999, 1 + added));
        });
    }
    world
}

#[test]
fn edits_return_by_way_of_another_release_with_rules_of_its_own() {
    let second = field_with(2, &[(1, 2, 2, 10)]);
    second.set("field", 0, (2, 0), 15);
    let first = second.moved_to(field(1));
    first.set("field", 0, (0, 1), 6);
    // Release 3 was made from release 1, and knows nothing of release 2. Release 4 knows both.
    let third = field_with(3, &[(1, 3, 5, 100)]);
    assert_eq!(third.load(&first.save(TV_LEVEL_LOW)).about(TV_NOTE_NO_RECORD), ["1"]);
    third.set("field", 0, (5, 2), 107);
    let fourth = third.moved_to(field_with(4, &[(1, 3, 5, 100), (2, 4, 4, 190), (3, 4, 1, 100)]));
    assert_eq!(cells_of(fourth.layer("field", 0)), [(6, 0, 205), (6, 1, 206), (6, 2, 207)]);
}

#[test]
fn writing_over_an_unconverted_cell_erases_only_that_edit() {
    let second = || field_with(2, &[(1, 2, 2, 10)]);
    let world = second();
    world.set("field", 0, (2, 0), 15);
    world.set("field", 0, (3, 0), 16);
    let back = world.moved_to(field(1));
    back.set("field", 0, (2, 0), 7);
    assert_eq!(cells_of(back.moved_to(second()).layer("field", 0)), [(3, 0, 16), (4, 0, 17)]);
}

#[test]
fn the_players_dense_layer_grows_once_however_often_the_update_returns() {
    let release = |number: u32, has_reverse_record: bool| {
        let world = field_with(number, &[(1, 2, 2, 0)][..number as usize - 1]);
        if has_reverse_record {
            world.add_record(&field(2), &field(1), |update| {
                ok!(tv_update_shift(update, null(), null(), -2, 0))
            });
        }
        world
    };
    for has_reverse_record in [false, true] {
        let mut world = release(1, false);
        world.add_layer("field", 1, "fog", (3, 1), 4);
        for _ in 0..3 {
            world = world.moved_to(release(2, false));
            let grown = Tiles::Dense { width: 5, height: 1, tiles: vec![0, 0, 4, 4, 4] };
            assert_eq!(tiles_of(world.layer("field", 1)), grown, "reverse record: {has_reverse_record}");
            world = world.moved_to(release(1, has_reverse_record)).moved_to(release(1, has_reverse_record));
        }
    }
}

#[test]
fn reverse_records_bring_back_the_very_save_that_the_player_began_with() {
    let first = mine(1, BothWays);
    first.add_layer("cellar", 2, "fog", (4, 2), 3);
    first.set("cellar", DECOR, (0, 0), 5);
    first.set_target(first.keyed("cellar", "cellar#pet"), first.find("cellar#chest"));
    let back = first.moved_to(mine(3, BothWays)).moved_to(mine(1, BothWays));
    assert_eq!(back.save(TV_LEVEL_LOW), first.save(TV_LEVEL_LOW));
    assert_ne!(back.hash(), bare_mine(1).hash());
}

#[test]
fn a_record_that_is_shipped_late_does_not_reach_a_save_made_in_its_release() {
    let first = field(1);
    first.set("field", 0, (0, 0), 5);
    let late = first.moved_to(field(2)).moved_to(field_with(2, &[(1, 2, 2, 10)]));
    assert_eq!(cells_of(late.layer("field", 0)), [(0, 0, 5)]);
}
