//! Floors, dense layers, rectangles, snapshots and change lists.

use crate::support::*;

fn ids(world: &World, which: u32) -> Vec<String> {
    list!(u64, tv_floor_list(world.0, which)).into_iter().map(|floor| text!(tv_floor_get_id(floor))).collect()
}

#[test]
fn floors_are_listed_in_creation_order_and_by_their_flag() {
    let world = World::new();
    for (id, active) in [("塔 2", true), ("cellar", false), ("attic", true)] {
        ok!(tv_floor_set_active(get!(tv_floor_create(world.0, s!(id))), active));
    }
    assert_eq!(ids(&world, TV_FLOORS_ALL), ["塔 2", "cellar", "attic"]);
    assert_eq!(ids(&world, TV_FLOORS_ACTIVE), ["塔 2", "attic"]);
    assert_eq!(ids(&world, TV_FLOORS_INACTIVE), ["cellar"]);
    assert_eq!(world.floor("attic"), get!(tv_floor_find_active(world.0, s!("attic"))));
    fails!(TV_ERROR_NOT_FOUND, tv_floor_find_active(world.0, s!("cellar"), &mut 0), "cellar");
    fails!(TV_ERROR_NOT_FOUND, tv_floor_find(world.0, s!("roof"), &mut 0), "roof");
    fails!(TV_ERROR_DUPLICATE, tv_floor_create(world.0, s!("attic"), &mut 0), "attic");
    assert_eq!(ids(&world, TV_FLOORS_ALL).len(), 3);
}

#[test]
fn a_layers_z_and_name_are_unique_in_its_floor() {
    let world = World::new();
    let (roof, ground) =
        (world.add_layer("a", 7, "roof", (3, 2), 0), world.add_layer("a", -1, "", (5, 5), 0));
    let floor = world.floor("a");
    assert_eq!(list!(u64, tv_layer_list(floor)), [ground, roof]);
    assert_eq!(roof, get!(tv_layer_find_named(floor, s!("roof"))));
    fails!(TV_ERROR_DUPLICATE, tv_layer_create(floor, 7, 1, 1, &mut 0), "z 7");
    fails!(TV_ERROR_DUPLICATE, tv_layer_set_name(ground, s!("roof")), "roof");
    ok!(tv_layer_set_name(roof, null()));
    fails!(TV_ERROR_NOT_FOUND, tv_layer_find_named(floor, s!("roof"), &mut 0));
    fails!(TV_ERROR_NOT_FOUND, tv_layer_find(floor, 0, &mut 0));
}

#[test]
fn a_single_cell_outside_is_an_error_that_names_the_place() {
    let world = World::new();
    let layer = world.add_layer("hall", 2, "", (3, 2), 1);
    for (x, y) in [(3, 0), (0, 2), (-1, 0), (i32::MIN, i32::MAX)] {
        fails!(TV_ERROR_OUT_OF_BOUNDS, tv_layer_get(layer, x, y, &mut 0), "hall", "z 2", "3x2");
        fails!(TV_ERROR_OUT_OF_BOUNDS, tv_layer_set(layer, x, y, 5));
    }
}

#[test]
fn rectangles_take_a_stride_and_read_zero_outside() {
    let world = World::new();
    let layer = world.add_layer("a", 0, "", (2, 2), 0);
    ok!(tv_layer_write_u8(layer, 0, 0, 2, 2, [1, 2, 99, 3, 4].as_ptr(), 3));
    ok!(tv_layer_write_u16(layer, 1, 1, 2, 1, [300, 7].as_ptr(), 0));
    let mut tiles = [9u16; 11];
    ok!(tv_layer_read_u16(layer, -1, 0, 3, 3, tiles.as_mut_ptr(), 4));
    assert_eq!(tiles, [0, 1, 2, 9, 0, 3, 300, 9, 0, 0, 0]);
    ok!(tv_layer_read(layer, 0, 0, 0, 5, null_mut(), 0));
}

#[test]
fn a_tile_that_does_not_fit_the_array_is_an_error_and_copies_nothing() {
    let world = World::new();
    let layer = world.add_layer("a", 0, "", (20, 20), 1);
    world.set("a", 0, (18, 19), 256);
    let mut tiles = [9u8; 400];
    fails!(
        TV_ERROR_DOES_NOT_FIT,
        tv_layer_read_u8(layer, 0, 0, 20, 20, tiles.as_mut_ptr(), 0),
        "256",
        "(18, 19)"
    );
    assert_eq!(tiles, [9; 400]);
    ok!(tv_layer_read_u8(layer, 0, 0, 20, 19, tiles.as_mut_ptr(), 0));
}

#[test]
fn handles_last_across_loads_for_as_long_as_their_floor_exists() {
    let world = World::shipped(|world| _ = world.add_layer("a", 0, "", (4, 4), 1));
    let (kept, save) = (world.layer("a", 0), world.save(TV_LEVEL_LOW));
    let (below, gone) = (world.add_layer("a", -5, "", (1, 1), 2), world.add_layer("b", 0, "", (1, 1), 3));
    assert_eq!(1, get!(tv_layer_get(kept, 3, 3)));
    world.load(&save);
    assert_eq!(1, get!(tv_layer_get(kept, 3, 3)));
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_get(below, 0, 0, &mut 0));
    world.add_layer("b", 0, "", (1, 1), 4);
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_get(gone, 0, 0, &mut 0));
}

#[test]
fn a_floor_keeps_its_tileset_table() {
    let world = World::new();
    let row = tv_tileset { first: 65, count: 80, columns: 8, ..zeroed() };
    ok!(tv_floor_add_tileset(get!(tv_floor_create(world.0, s!("a"))), s!("walls"), &row));
    for level in LEVELS {
        let other = World::new();
        other.load(&world.save(level));
        assert_eq!(names(get!(tv_floor_list_tilesets(other.floor("a")))), ["walls"]);
        let row: tv_tileset = get!(tv_floor_get_tileset(other.floor("a"), 0));
        assert_eq!((row.first, row.count, row.columns), (65, 80, 8));
    }
}

fn listed(changes: tv_changes) -> Vec<(u32, String, i32, [i32; 4])> {
    let change = |index| {
        let tv_change { kind, floor, z, x, y, width, height, .. } = get!(tv_changes_get(changes, index));
        (kind, string(floor), z, [x, y, width as i32, height as i32])
    };
    let list = (0..get!(tv_changes_count(changes))).map(change).collect();
    ok!(tv_changes_destroy(changes));
    list
}

#[test]
fn a_change_list_says_what_to_redraw() {
    let world = World::new();
    for (floor, z) in [("a", 0), ("a", 1), ("a", 2), ("b", 0), ("untouched", 0)] {
        world.add_layer(floor, z, "", (40, 40), 1);
    }
    let before = world.snapshot();
    ok!(tv_layer_fill(world.layer("a", 0), 18, 3, 4, 2, 9));
    ok!(tv_layer_resize(world.layer("a", 1), 10, 50));
    ok!(tv_layer_destroy(world.layer("a", 2)));
    ok!(tv_floor_set_background(world.floor("a"), 4));
    ok!(tv_floor_destroy(world.floor("b")));
    world.add_layer("c", 3, "", (2, 1), 6);
    let expected = [
        (TV_CHANGE_BACKGROUND, "a", 0, [0; 4]),
        (TV_CHANGE_CELLS, "a", 0, [18, 3, 4, 2]),
        (TV_CHANGE_LAYER_RESIZED, "a", 1, [0, 0, 10, 50]),
        (TV_CHANGE_LAYER_REMOVED, "a", 2, [0, 0, 40, 40]),
        (TV_CHANGE_FLOOR_REMOVED, "b", 0, [0; 4]),
        (TV_CHANGE_FLOOR_ADDED, "c", 0, [0; 4]),
        (TV_CHANGE_LAYER_ADDED, "c", 3, [0, 0, 2, 1]),
        (TV_CHANGE_CELLS, "c", 3, [0, 0, 2, 1]),
    ]
    .map(|(kind, floor, z, rect)| (kind, floor.to_owned(), z, rect));
    assert_eq!(listed(get!(tv_changes_create_since(before.0, world.0))), expected);
    assert_eq!(listed(get!(tv_changes_create(before.0, world.snapshot().0))), expected);
    ok!(tv_world_restore(world.0, before.0));
    assert_eq!(listed(get!(tv_changes_create_since(before.0, world.0))), []);
}

#[test]
fn the_library_reports_its_version() {
    let [major, minor, patch] = [TV_VERSION / 10000, TV_VERSION / 100 % 100, TV_VERSION % 100];
    assert_eq!(string(tv_version()), format!("{major}.{minor}.{patch}"));
    assert_eq!(tv_version_number(), TV_VERSION);
}

#[test]
fn every_call_sees_the_cells_that_were_just_set() {
    let world = World::new();
    let (layer, other) = (world.add_layer("a", 0, "", (40, 40), 0), world.add_layer("a", 1, "", (9, 9), 0));
    let (tag, entity) = (world.register("tag", TV_SHAPE_TAG, 0, &[]), world.spawn("a", 1)[0]);
    for tile in 1..4 {
        assert_eq!(get!(tv_layer_get(layer, 30, 2)), tile - 1);
        ok!(tv_layer_fill(layer, 30, 2, 1, 1, 9));
        assert_eq!(get!(tv_layer_get(layer, 30, 2)), 9);
        ok!(tv_layer_set(layer, 30, 2, tile) | tv_layer_set(other, 1, 1, tile));
        put(tag, entity, &[]);
        assert_eq!((get!(tv_layer_count(layer)), cells_of(layer)), (1, vec![(30, 2, tile)]));
        // A layer that comes before them moves both.
        world.add_layer("a", -(tile as i32), "", (1, 1), 0);
        ok!(tv_layer_set(other, 2, 2, tile));
        let copy = World::new();
        copy.load(&world.save(TV_LEVEL_NONE));
        assert_eq!(cells_of(copy.layer("a", 0)), [(30, 2, tile)]);
        assert_eq!(cells_of(copy.layer("a", 1)), [(1, 1, tile), (2, 2, tile)]);
    }
}

#[test]
fn the_hash_follows_flags_and_order_however_often_it_is_asked_for() {
    let (world, mut random) = (World::new(), fastrand::Rng::with_seed(1));
    let ids = ["a", "b", "c"];
    ids.iter().for_each(|id| _ = world.add_layer(id, 0, "", (1, 1), 1));
    let mut earlier = world.snapshot();
    for _ in 0..1000 {
        let id = ids[random.usize(..3)];
        match random.u8(..10) {
            0 => {
                ok!(tv_floor_destroy(world.floor(id)));
                world.add_layer(id, 0, "", (1, 1), 1);
            }
            1 => earlier = world.snapshot(),
            2 => ok!(tv_world_restore(world.0, earlier.0)),
            3..=5 => world.set(id, 0, (0, 0), random.u32(1..3)),
            _ => ok!(tv_floor_set_active(world.floor(id), random.bool())),
        }
        if random.bool() {
            let fresh = World::new();
            fresh.load(&world.save(TV_LEVEL_LOW));
            assert_eq!(world.hash(), fresh.hash());
        }
    }
}
