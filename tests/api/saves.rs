//! Baselines and levels, and the ways in which a diff save could lose or revive an edit.

use crate::support::*;

fn tower() -> World {
    World::shipped(|world| {
        for (floor, active) in [("a", true), ("b", true), ("locked", false)] {
            world.add_layer(floor, 0, "", (40, 30), 1);
            ok!(tv_layer_write(
                world.add_layer(floor, 1, "items", (3, 2), 0),
                0,
                0,
                3,
                2,
                [1, 2, 3, 4, 5, 6].as_ptr(),
                0
            ));
            ok!(tv_floor_set_active(world.floor(floor), active));
        }
    })
}

/// Plays, and checks at each level that the save gives the same world, in a fresh game and in one played otherwise.
fn survives(play: impl Fn(&World)) -> World {
    let world = tower();
    play(&world);
    for level in LEVELS {
        let (save, played) = (world.save(level), tower());
        for floor in ["a", "b", "locked"] {
            ok!(tv_layer_fill(played.layer(floor, 0), 0, 0, 30, 30, 77));
            played.add_layer(floor, 9, "", (2, 2), 5);
        }
        played.add_layer("later", 0, "", (2, 2), 5);
        for other in [tower(), played] {
            assert_eq!(other.load(&save).notes(), []);
            assert_eq!(other.floors(), world.floors());
            assert_eq!((other.hash(), other.save(level)), (world.hash(), save.clone()));
        }
    }
    world
}

fn dense(width: u32, height: u32, tiles: &[u32]) -> Tiles {
    Tiles::Dense { width, height, tiles: tiles.to_vec() }
}

#[test]
fn edits_to_floors_that_were_clean_or_inactive_in_the_save_go() {
    survives(|_| {});
}

#[test]
fn an_edited_floor_is_kept_when_it_is_deactivated() {
    survives(|world| {
        world.set("a", 0, (1, 1), 9);
        ok!(tv_floor_set_active(world.floor("a"), false));
    });
}

#[test]
fn edits_survive_a_save_of_a_loaded_save() {
    let world = survives(|world| {
        world.set("a", 0, (1, 1), 9);
        world.load(&world.save(TV_LEVEL_HIGH));
        world.set("b", 0, (2, 2), 8);
    });
    assert_eq!(world.tile("a", 0, (1, 1)), 9);
}

#[test]
fn a_background_alone_is_a_change() {
    survives(|world| ok!(tv_floor_set_background(world.floor("locked"), 3)));
}

#[test]
fn resizing_three_by_two_to_five_by_one_keeps_the_top_left() {
    let world = survives(|world| ok!(tv_layer_resize(world.layer("a", 1), 5, 1)));
    assert_eq!(tiles_of(world.layer("a", 1)), dense(5, 1, &[1, 2, 3, 0, 0]));
}

#[test]
fn shrinking_and_growing_back_revives_nothing() {
    let world = survives(|world| {
        ok!(tv_layer_resize(world.layer("a", 1), 1, 1));
        ok!(tv_layer_resize(world.layer("a", 1), 3, 2));
    });
    assert_eq!(tiles_of(world.layer("a", 1)), dense(3, 2, &[1, 0, 0, 0, 0, 0]));
}

#[test]
fn layers_and_floors_come_and_go_after_the_baseline() {
    survives(|world| {
        world.add_layer("a", 5, "fog", (17, 17), 2);
        ok!(tv_layer_destroy(world.layer("b", 0)));
        world.add_layer("secret", 0, "", (3, 3), 4);
        ok!(tv_floor_destroy(world.floor("locked")));
        ok!(tv_floor_destroy(world.floor("a")));
        world.add_layer("a", 0, "", (40, 30), 1);
    });
}

#[test]
fn a_rectangle_clipped_at_the_top_left_lands_where_it_should() {
    let world = survives(|world| {
        ok!(tv_layer_write(world.layer("a", 1), -1, -1, 3, 2, [11, 12, 13, 14, 15, 16].as_ptr(), 0))
    });
    assert_eq!(tiles_of(world.layer("a", 1)), dense(3, 2, &[15, 16, 3, 4, 5, 6]));
}

#[test]
fn an_edit_after_a_snapshot_is_saved_and_leaves_the_snapshot_alone() {
    survives(|world| {
        world.set("a", 0, (0, 0), 5);
        let (snapshot, save) = (world.snapshot(), world.save(TV_LEVEL_LOW));
        world.set("a", 0, (1, 0), 6);
        assert_eq!(list!(u8, tv_snapshot_save(snapshot.0, TV_LEVEL_LOW, null())), save);
    });
}

#[test]
fn a_cell_changed_back_or_written_again_costs_nothing() {
    let (world, untouched) = (tower(), tower().save(TV_LEVEL_LOW));
    world.set("a", 0, (5, 5), 9);
    ok!(tv_layer_write(world.layer("a", 0), 0, 0, 40, 30, [1; 1200].as_ptr(), 0));
    assert_eq!(list!(u8, tv_world_save(world.0, TV_LEVEL_LOW, null())), untouched);
}

#[test]
fn an_untouched_world_saves_in_96_bytes_however_large() {
    let world = World::shipped(|world| {
        (0..500).for_each(|floor| _ = world.add_layer(&format!("floor {floor}"), 0, "", (500, 500), floor))
    });
    assert!(world.save(TV_LEVEL_LOW).len() <= 96 && world.save(TV_LEVEL_HIGH).len() <= 96);
    assert!(world.save(TV_LEVEL_NONE).len() <= 96, "inactive floors that are untouched cost nothing");
}

#[test]
fn the_first_baseline_stands() {
    let world = tower();
    let (release, pack) = (world.release(), World::new().save(TV_LEVEL_LOW));
    fails!(TV_ERROR_BASELINE_SET, tv_world_set_baseline(world.0, World::new().snapshot().0));
    fails!(TV_ERROR_BASELINE_SET, tv_world_load_baseline(world.0, pack.as_ptr(), pack.len()));
    assert_eq!((world.release(), world.floors().len()), (release, 3));
    assert_eq!(release, get!(tv_snapshot_get_release(world.snapshot().0)));
}

#[test]
fn a_baseline_from_another_world_can_be_set_after_edits() {
    let (usual, late) = (tower(), World::new());
    late.add_floors(&usual.floors());
    [&usual, &late].iter().for_each(|world| world.set("b", 0, (7, 7), 3));
    let (before, layer) = (late.floors(), late.layer("b", 0));
    ok!(tv_world_set_baseline(late.0, tower().snapshot().0));
    assert_eq!((late.floors(), late.save(TV_LEVEL_HIGH)), (before, usual.save(TV_LEVEL_HIGH)));
    assert_eq!(3, get!(tv_layer_get(layer, 7, 7)));
}

#[test]
fn only_level_none_loads_without_the_baseline() {
    let (world, bare) = (tower(), World::new());
    world.set("a", 0, (1, 1), 9);
    for level in [TV_LEVEL_LOW, TV_LEVEL_HIGH] {
        fails!(TV_ERROR_NO_BASELINE, bare.try_load(&world.save(level), zeroed()), "baseline");
    }
    fails!(TV_ERROR_NO_BASELINE, tv_world_reset(bare.0));
    bare.load(&world.save(TV_LEVEL_NONE));
    assert_eq!(bare.floors(), world.floors()[..2], "the active floors, and not the untouched inactive one");
}

#[test]
fn a_save_that_stands_alone_gives_its_state_on_any_baseline_and_can_become_one() {
    let world = tower();
    ok!(tv_floor_destroy(world.floor("b")));
    world.set("a", 0, (1, 1), 9);
    for level in LEVELS {
        let (pack, other, game) =
            (world.save_with(level, save_flags(TV_SAVE_STANDALONE)), tower(), World::new());
        other.load(&pack);
        assert_eq!((other.floors(), other.save(level)), (world.floors(), world.save(level)));
        ok!(tv_world_load_baseline(game.0, pack.as_ptr(), pack.len()));
        assert_eq!(game.floors(), world.floors());
        assert!(game.save(TV_LEVEL_LOW).len() <= 96);
    }
}

#[test]
fn with_active_floors_only_the_others_load_as_shipped() {
    let (world, expected) = (tower(), tower());
    for floor in ["a", "b", "locked"] {
        world.set(floor, 0, (1, 1), 9);
    }
    world.add_layer("new and inactive", 0, "", (1, 1), 1);
    expected.set("a", 0, (1, 1), 9);
    [&world, &expected].iter().for_each(|world| ok!(tv_floor_set_active(world.floor("b"), false)));
    for level in LEVELS {
        let (save, other) = (world.save_with(level, save_flags(TV_SAVE_ACTIVE_FLOORS_ONLY)), tower());
        other.load(&save);
        assert_eq!((other.floors(), save), (expected.floors(), expected.save(level)));
    }
}

#[test]
fn another_process_loads_the_file() {
    let world = tower();
    if is_child() {
        ok!(tv_world_load_file(world.0, s!("game.tvs"), null(), null_mut()));
        world.set("b", 0, (0, 0), world.tile("a", 0, (3, 4)) + 1);
        return ok!(tv_snapshot_save_file(world.snapshot().0, TV_LEVEL_LOW, null(), s!("game.tvs")));
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.tvs").to_str().unwrap().to_owned();
    world.set("a", 0, (3, 4), 41);
    ok!(tv_world_save_file(world.0, TV_LEVEL_HIGH, null(), s!(path)));
    assert!(child("saves::another_process_loads_the_file").current_dir(&folder).status().unwrap().success());
    ok!(tv_world_load_file(world.0, s!(path), null(), null_mut()));
    assert_eq!(world.tile("b", 0, (0, 0)), 42);

    let game = World::new();
    fails!(TV_ERROR_NO_BASELINE, tv_world_load_baseline_file(game.0, s!(path)), "game.tvs");
    fails!(TV_ERROR_NOT_FOUND, tv_world_load_file(game.0, s!(path + "?"), null(), null_mut()), "game.tvs?");
}
