//! Sparse layers.

use crate::support::*;

const NOTHING: u32 = u32::MAX;

fn plane() -> (World, tv_layer) {
    let world = World::shipped(|world| {
        let floor = get!(tv_floor_create(world.0, s!("space")));
        ok!(tv_layer_create_sparse(floor, 0, NOTHING, &mut 0));
    });
    let layer = world.layer("space", 0);
    (world, layer)
}

fn bounds(layer: tv_layer) -> [i32; 4] {
    let [mut left, mut top, mut right] = [0; 3];
    let bottom = get!(tv_layer_get_bounds(layer, &mut left, &mut top, &mut right));
    [left, top, right, bottom]
}

#[test]
fn a_cell_is_there_unless_it_holds_the_empty_tile() {
    let (world, layer) = plane();
    let untouched = world.hash();
    assert_eq!(NOTHING, get!(tv_layer_exchange(layer, -17, 40, 0)));
    assert_eq!(0, get!(tv_layer_exchange(layer, -17, 40, 8)));
    ok!(tv_layer_fill(layer, -1, -1, 2, 2, 3));
    assert_eq!((5, [-17, -1, 0, 40]), (get!(tv_layer_count(layer)), bounds(layer)));
    assert_eq!(
        [true, false],
        [get!(tv_layer_contains(layer, -17, 40)), get!(tv_layer_contains(layer, -17, 41))]
    );
    let mut row = [0; 3];
    ok!(tv_layer_read(layer, -2, 0, 3, 1, row.as_mut_ptr(), 0));
    assert_eq!(row, [NOTHING, 3, 3]);

    ok!(tv_layer_remove(layer, -17, 40));
    ok!(tv_layer_fill(layer, -1, -1, 2, 2, NOTHING));
    assert_eq!((0, untouched), (get!(tv_layer_count(layer)), world.hash()));
    fails!(TV_ERROR_NOT_FOUND, tv_layer_get_bounds(layer, &mut 0, &mut 0, &mut 0, &mut 0));
    fails!(TV_ERROR_WRONG_TYPE, tv_layer_resize(layer, 1, 1), "sparse");
    fails!(TV_ERROR_TOO_LARGE, tv_layer_fill(layer, i32::MIN, i32::MIN, u32::MAX, u32::MAX, 1));
}

#[test]
fn a_walk_goes_row_by_row_and_edits_cannot_break_it() {
    let (_world, layer) = plane();
    let cells = [(5, -100, 1), (-40, 0, 2), (3, 0, 3), (90, 0, 4), (-40, 1, 5)];
    cells.iter().rev().for_each(|(x, y, tile)| ok!(tv_layer_set(layer, *x, *y, *tile)));
    assert_eq!(cells_of(layer), cells);
    let (cursor, mut x, mut y) = (get!(tv_cursor_create(layer)), 0, 0);
    for cell in cells {
        let tile = get!(tv_cursor_next(cursor, &mut x, &mut y));
        assert_eq!((x, y, tile), cell);
        ok!(tv_layer_clear(layer));
        ok!(tv_layer_set(layer, x + 1, y, 9));
    }
    ok!(tv_cursor_destroy(cursor));
}

#[test]
fn seven_cells_at_the_far_corners_save_in_under_300_bytes() {
    let ((world, layer), (low, high)) = (plane(), (i32::MIN, i32::MAX));
    for (index, (x, y)) in [(low, low), (high, low), (low, high), (high, high), (0, low), (high, 0), (0, 0)]
        .into_iter()
        .enumerate()
    {
        ok!(tv_layer_set(layer, x, y, 0x8000_0000 + 977 * index as u32));
    }
    ok!(tv_layer_write(layer, high, high, 2, 2, [6; 4].as_ptr(), 0));
    assert_eq!((7, [low, low, high, high]), (get!(tv_layer_count(layer)), bounds(layer)));
    for level in LEVELS {
        let (save, (other, its_layer)) = (world.save(level), plane());
        assert!(level == TV_LEVEL_NONE || save.len() < 300);
        other.load(&save);
        assert_eq!((cells_of(layer), 7), (cells_of(its_layer), get!(tv_layer_count(its_layer))));
    }
}
