//! Supplying, evicting, reading and writing.

use super::*;

#[test]
fn a_generated_layer_is_sparse_and_tells_what_it_keeps() {
    for keep in KEEPS {
        let (world, land) = rocky(keep);
        let (kept, is_sparse): (u32, bool) =
            (get!(tv_layer_get_keep(land.0)), get!(tv_layer_get_sparse(land.0)));
        assert_eq!((kept, is_sparse, land.count()), (keep, true, 0));
        fails!(TV_ERROR_INVALID_ARGUMENT, tv_layer_create_generated(world.floor("land"), 1, 2, &mut 0));
        fails!(TV_ERROR_DUPLICATE, tv_layer_create_generated(world.floor("land"), 0, keep, &mut 0));
        assert_eq!(land.get(0, 0), Some(ROCK));
    }
}

#[test]
fn other_layers_refuse_the_calls() {
    let world = World::new();
    let dense = world.add_layer("town", 0, "", (4, 4), 1);
    for layer in [dense, get!(tv_layer_create_sparse(world.floor("town"), 1, 0))] {
        fails!(TV_ERROR_WRONG_TYPE, tv_layer_get_keep(layer, &mut 0));
        fails!(TV_ERROR_WRONG_TYPE, tv_layer_supply(layer, 0, 0, 1, 1, &1, 0));
        fails!(TV_ERROR_WRONG_TYPE, tv_layer_evict(layer, 0, 0, 1, 1));
        fails!(TV_ERROR_WRONG_TYPE, tv_layer_needs_supply(layer, 0, 0, 1, 1, &mut false));
        fails!(TV_ERROR_WRONG_TYPE, tv_layer_pin(layer, 0, 0, 1, 1));
        fails!(TV_ERROR_WRONG_TYPE, tv_layer_check_terrain(layer, 0, 0, 1, 1, &mut 0));
        fails!(TV_ERROR_WRONG_TYPE, tv_layer_accept_terrain(layer, 0, 0, 1, 1));
    }
}

#[test]
fn any_rectangle_is_supplied_and_evicted_to_the_cell() {
    let world = World::new();
    let (land, area) = (world.add_land("land", TV_KEEP_EDITS), (-21, 7, 40, 19));
    let tile = |x: i32, y: i32| (x * 100 + y).unsigned_abs();
    land.supply_with(area, tile);
    assert!(!land.needs(area) && land.needs((-22, 7, 2, 1)) && land.needs(PLANE));
    assert!(!land.needs((500, 500, 0, 9)));
    land.evict((-3, 10, 5, 9));
    for (x, y) in cells_in((-23, 5, 44, 23)) {
        let is_supplied = (-21..19).contains(&x) && (7..26).contains(&y);
        let is_evicted = (-3..2).contains(&x) && (10..19).contains(&y);
        assert_eq!(land.get(x, y), (is_supplied && !is_evicted).then(|| tile(x, y)), "({x}, {y})");
    }
    land.evict(PLANE);
    assert!(cells_in(area).all(|(x, y)| land.get(x, y).is_none()));
}

#[test]
fn a_failed_call_changes_nothing() {
    for keep in KEEPS {
        let (world, land) = rocky(keep);
        let (hash, mut tiles, reserved) = (world.hash(), [7; 2], [AIR, TV_RESERVED_TILE]);
        fails!(TV_ERROR_UNLOADED, tv_layer_get(land.0, 32, 5, &mut 0), "(32, 5)", "land");
        fails!(TV_ERROR_UNLOADED, tv_layer_set(land.0, 32, 5, AIR));
        fails!(TV_ERROR_UNLOADED, tv_layer_remove(land.0, 32, 5));
        fails!(TV_ERROR_UNLOADED, tv_layer_read(land.0, 31, 5, 2, 1, tiles.as_mut_ptr(), 0), "(32, 5)");
        fails!(TV_ERROR_UNLOADED, tv_layer_write(land.0, 31, 5, 2, 1, tiles.as_ptr(), 0));
        fails!(TV_ERROR_UNLOADED, tv_layer_fill(land.0, 0, 0, u32::MAX, u32::MAX, AIR));
        fails!(TV_ERROR_UNLOADED, tv_layer_pin(land.0, 0, 0, 33, 32));
        fails!(TV_ERROR_INVALID_ARGUMENT, tv_layer_set(land.0, 31, 5, TV_RESERVED_TILE));
        fails!(TV_ERROR_INVALID_ARGUMENT, tv_layer_fill(land.0, 31, 5, 1, 1, TV_RESERVED_TILE));
        fails!(TV_ERROR_INVALID_ARGUMENT, tv_layer_write(land.0, 30, 5, 2, 1, reserved.as_ptr(), 0));
        fails!(TV_ERROR_INVALID_ARGUMENT, tv_layer_supply(land.0, 31, 5, 2, 1, reserved.as_ptr(), 0));
        fails!(TV_ERROR_INVALID_ARGUMENT, tv_layer_supply(land.0, 31, 5, 2, 1, tiles.as_ptr(), 1));
        fails!(TV_ERROR_NULL_POINTER, tv_layer_supply(land.0, 31, 5, 2, 1, null(), 0));
        assert_eq!((world.hash(), tiles, land.get(31, 5), land.get(32, 5)), (hash, [7; 2], Some(ROCK), None));
    }
}

#[test]
fn the_corners_of_the_plane_are_like_any_place() {
    let edges = [i32::MIN, i32::MAX - 4];
    for (keep, level) in KEEPS.into_iter().flat_map(|keep| LEVELS.map(|level| (keep, level))) {
        let (world, land) = rocky(keep);
        let corners = edges.map(|x| edges.map(|y| (x, y))).concat();
        for &(x, y) in &corners {
            land.supply((x, y, 5, 5), ROCK).pin((x, y, 1, 1));
            land.set(x + 4, y + 4, TORCH);
        }
        world.reload(level);
        for &(x, y) in &corners {
            assert_eq!(land.get(x, y), Some(ROCK));
            assert_eq!(land.supply((x, y, 5, 5), AIR).get(x + 4, y + 4), Some(TORCH));
        }
    }
}

#[test]
fn what_lies_beyond_the_plane_is_clipped() {
    let (_world, land) = rocky(TV_KEEP_EDITS);
    let (last, mut tiles) = (i32::MAX, [7u8; 4]);
    ok!(tv_layer_supply(land.0, last, last, 2, 2, [ROCK; 4].as_ptr(), 0));
    assert!(!land.needs((last, last, 9, 9)));
    ok!(tv_layer_fill(land.0, last, last, 9, 9, TORCH));
    ok!(tv_layer_read_u8(land.0, last, last, 2, 2, tiles.as_mut_ptr(), 0));
    assert_eq!((tiles, cells_of(land.0)), ([9, 0, 0, 0], vec![(last, last, TORCH)]));
}

#[test]
fn narrow_arrays_and_strides_touch_only_their_cells() {
    for keep in KEEPS {
        let world = World::new();
        let land = world.add_land("land", keep);
        ok!(tv_layer_supply(land.0, 15, -1, 2, 2, [1, 2, TV_RESERVED_TILE, 3, 70_000].as_ptr(), 3));
        let (mut bytes, mut shorts) = ([7u8; 5], [7u16; 5]);
        ok!(tv_layer_read_u8(land.0, 15, -1, 1, 2, bytes.as_mut_ptr(), 4));
        fails!(TV_ERROR_DOES_NOT_FIT, tv_layer_read_u16(land.0, 15, -1, 2, 2, shorts.as_mut_ptr(), 3));
        assert_eq!((bytes, shorts), ([1, 7, 7, 7, 3], [7; 5]));
        ok!(tv_layer_write_u8(land.0, 16, -1, 1, 2, [2, 99, 200].as_ptr(), 2));
        ok!(tv_layer_write_u16(land.0, 15, -1, 1, 1, &300, 0));
        ok!(tv_layer_read_u16(land.0, 15, -1, 2, 2, shorts.as_mut_ptr(), 3));
        assert_eq!(shorts, [300, 2, 7, 3, 200]);
        assert_eq!(cells_of(land.0), [(15, -1, 300), (16, 0, 200)]);
    }
}

#[test]
fn only_cells_that_differ_from_the_terrain_are_edits() {
    let (world, land) = rocky(TV_KEEP_EDITS);
    let untouched = (world.hash(), world.save(TV_LEVEL_LOW));
    ok!(tv_layer_fill(land.0, 0, 0, 32, 32, ROCK));
    assert_eq!(ROCK, get!(tv_layer_exchange(land.0, 3, 4, AIR)));
    assert_eq!([true, false], [3, 4].map(|x| -> bool { get!(tv_layer_contains(land.0, x, 4)) }));
    land.evict(REGION);
    assert_eq!((land.get(3, 4), cells_of(land.0)), (None, vec![(3, 4, AIR)]));
    assert_eq!(land.supply(REGION, ROCK).get(3, 4), Some(AIR));
    land.set(3, 4, ROCK);
    assert_eq!((world.hash(), world.save(TV_LEVEL_LOW)), untouched);
}

#[test]
fn remove_clear_and_revert_bring_the_terrain_back() {
    for keep in KEEPS {
        let (world, land) = rocky(keep);
        let untouched = (world.hash(), world.save(TV_LEVEL_LOW));
        let ways: [&dyn Fn(); 3] = [
            &|| cells_in(REGION).for_each(|(x, y)| ok!(tv_layer_remove(land.0, x, y))),
            &|| ok!(tv_layer_clear(land.0)),
            &|| land.revert(PLANE),
        ];
        for take_back in ways {
            ok!(tv_layer_fill(land.0, 10, 10, 9, 9, AIR));
            land.pin((0, 0, 12, 12));
            take_back();
            assert_eq!(land.get(11, 11), Some(ROCK));
            assert_eq!((world.hash(), world.save(TV_LEVEL_LOW)), untouched);
        }
    }
}

#[test]
fn a_new_layer_has_none_of_an_earlier_ones_terrain() {
    let world = World::new();
    ok!(tv_history_checkpoint(world.0));
    world.add_land("land", TV_KEEP_EDITS).supply(REGION, ROCK);
    ok!(tv_history_undo(world.0));
    let land = world.add_land("land", TV_KEEP_EDITS);
    assert_eq!(land.get(0, 0), None);
    ok!(tv_layer_destroy(land.supply(REGION, ROCK).0));
    assert!(Land(get!(tv_layer_create_generated(world.floor("land"), 0, TV_KEEP_SQUARES))).needs(REGION));
}
