//! Edits that an update happens to ship too, so that comparing with the baseline no longer finds them.

use crate::mine::game;
use crate::support::*;

/// A release that ships this one value for a cell, a background, a variable and a component.
fn shipping(shipped: u8) -> World {
    game(|world| {
        world.add_layer("cave", 0, "", (4, 4), 0);
        world.keyed("cave", "door");
        write_all(world, shipped);
    })
}

fn write_all(world: &World, value: u8) {
    world.set("cave", 0, (0, 0), value.into());
    ok!(tv_floor_set_background(world.floor("cave"), value.into()));
    ok!(tv_variable_set_int(world.0, s!("gold"), value.into()));
    world.set_health(world.find("door"), value);
}

fn read_all(world: &World) -> [i64; 4] {
    [
        world.tile("cave", 0, (0, 0)).into(),
        i64::from(get!(tv_floor_get_background(world.floor("cave")))),
        get!(tv_variable_get_int(world.0, s!("gold"))),
        world.health(world.find("door")).into(),
    ]
}

/// The player wrote 7 everywhere, and is now in a release that ships 7.
fn covered() -> World {
    let first = shipping(1);
    write_all(&first, 7);
    first.moved_to(shipping(7))
}

#[test]
fn writing_the_present_value_keeps_a_covered_edit() {
    let world = covered();
    write_all(&world, 7);
    assert_eq!(read_all(&world.moved_to(shipping(3))), [7; 4]);
}

#[test]
fn writing_the_shipped_value_over_another_clears_a_covered_edit() {
    for restarts_between in [false, true] {
        let mut world = covered();
        write_all(&world, 9);
        if restarts_between {
            world = world.moved_to(shipping(7));
        }
        write_all(&world, 7);
        assert_eq!(world.save(TV_LEVEL_LOW), shipping(7).save(TV_LEVEL_LOW));
        assert_eq!(read_all(&world.moved_to(shipping(3))), [3; 4]);
    }
}

#[test]
fn undoing_a_write_brings_the_covered_edit_back() {
    let world = covered();
    ok!(tv_history_checkpoint(world.0));
    write_all(&world, 9);
    ok!(tv_history_undo(world.0));
    assert_eq!(read_all(&world.moved_to(shipping(3))), [7; 4]);
}

#[test]
fn discarding_what_is_set_aside_keeps_covered_edits() {
    let world = covered();
    ok!(tv_world_discard_aside(world.0, null()));
    assert_eq!(read_all(&world.moved_to(shipping(3))), [7; 4]);
}

#[test]
fn resetting_a_floor_drops_its_covered_edits_for_good() {
    let (world, reset) = (covered(), shipping(3));
    world.set("cave", 0, (1, 1), 8);
    let options = tv_load_options { on_update: TV_ON_UPDATE_RESET_FLOORS, ..zeroed() };
    let report = reset.load_with(&world.save(TV_LEVEL_LOW), options);
    assert_eq!(report.about(TV_NOTE_FLOOR_RESET), ["cave 2"]);
    assert_eq!((read_all(&reset), reset.tile("cave", 0, (1, 1))), ([3, 3, 7, 7], 0));
    assert_eq!(read_all(&reset.moved_to(shipping(1))), [1, 1, 7, 7]);
}

#[test]
fn a_covered_component_outlasts_a_raised_type_version() {
    extern "C" fn unchanged(
        _: *mut c_void,
        _: tv_entity,
        _: u32,
        value: *const c_void,
        size: usize,
        out: tv_writer,
    ) -> tv_status {
        call!(tv_writer_put_raw(out, value, size))
    }
    let release = |version: u32, shipped: u8| {
        World::shipped(|world| {
            let key = c"health".as_ptr();
            let info = tv_type_info { key, version, size: 1, migrate: Some(unchanged), ..zeroed() };
            get!(tv_type_register(world.0, &info));
            world.set_health(world.keyed("cave", "door"), shipped);
        })
    };
    for version in [0, 1] {
        let first = release(0, 1);
        first.set_health(first.find("door"), 2);
        let last = first.moved_to(release(version, 2)).moved_to(release(version, 0));
        assert_eq!(last.health(last.find("door")), 2, "version {version}");
    }
}

#[test]
fn a_covered_edit_does_not_win_over_a_later_one_after_a_rollback() {
    let release = |floor: &str, tile: u32| game(|world| _ = world.add_layer(floor, 0, "", (4, 4), tile));
    let first = || release("cellar", 1);
    let second = || {
        let world = release("vault", 7);
        world.add_record(&first(), &world, |update| {
            ok!(tv_update_rename_floor(update, s!("cellar"), s!("vault")))
        });
        world
    };
    let world = first();
    world.set("cellar", 0, (0, 0), 7);
    let world = world.moved_to(second());
    world.set("vault", 0, (0, 0), 9);
    let back = world.moved_to(first());
    assert_eq!(back.moved_to(second()).tile("vault", 0, (0, 0)), 9);

    back.set("cellar", 0, (0, 0), 5);
    let again = back.moved_to(second());
    assert_eq!((again.tile("vault", 0, (0, 0)), again.aside().notes()), (5, vec![]));
}
