//! A square is stored in several forms, and a load leaves cells encoded. Neither may ever show.

use crate::support::*;
use std::collections::BTreeMap;

const EMPTY: u32 = 7;
const SIDE: u32 = 300;

/// A dense layer at z 0 and a sparse one at z 1.
fn blank() -> World {
    World::shipped(|world| {
        world.add_layer("floor", 0, "", (SIDE, 40), EMPTY);
        ok!(tv_layer_create_sparse(world.floor("floor"), 1, EMPTY, &mut 0));
    })
}

#[test]
fn squares_hold_their_cells_at_every_count_as_they_fill_and_empty() {
    let mut random = fastrand::Rng::with_seed(1);
    let (world, mut plain) = (blank(), BTreeMap::new());
    let layer = world.layer("floor", 1);
    let mut cells: Vec<(i32, i32)> = (0..256).map(|cell| (cell % 16 - 16, cell / 16 + 32)).collect();
    for is_filling in [true, false] {
        random.shuffle(&mut cells);
        for &(x, y) in &cells {
            let tile = if is_filling { random.u32(8..11) } else { EMPTY };
            ok!(tv_layer_set(layer, x, y, tile));
            plain.insert((y, x), tile);
            plain.retain(|_, tile| *tile != EMPTY);
            let expected = Vec::from_iter(plain.iter().map(|((y, x), tile)| (*x, *y, *tile)));
            assert_eq!((cells_of(layer), get!(tv_layer_count(layer))), (expected, plain.len() as u64));
            let other = blank();
            other.load(&world.save(LEVELS[plain.len() % 3]));
            assert_eq!(other.hash(), world.hash());
        }
    }
    assert_eq!(world.hash(), blank().hash());
}

#[test]
fn bounds_follow_each_edit_and_each_undo() {
    let mut random = fastrand::Rng::with_seed(2);
    let (world, mut cells) = (blank(), vec![(0, 0)]);
    let layer = world.layer("floor", 1);
    ok!(tv_layer_set(layer, 0, 0, 1));
    for step in 0..600 {
        let reach = 1 << (step / 20 + 1);
        let (x, y) = (random.i32(-reach..reach), random.i32(-reach..reach));
        ok!(tv_history_checkpoint(world.0));
        ok!(tv_layer_set(layer, x, y, 1));
        if random.bool() {
            ok!(tv_layer_get_bounds(layer, &mut 0, &mut 0, &mut 0, &mut 0));
            ok!(tv_history_undo(world.0));
        } else {
            cells.push((x, y));
        }
        let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
        let [mut left, mut top, mut right] = [0; 3];
        let bottom = get!(tv_layer_get_bounds(layer, &mut left, &mut top, &mut right));
        assert_eq!(
            [left, top, right, bottom].map(Some),
            [xs.clone().min(), ys.clone().min(), xs.max(), ys.max()]
        );
    }
}

#[test]
fn rectangles_of_every_width_and_offset_are_copied_exactly() {
    let mut random = fastrand::Rng::with_seed(3);
    for z in [0, 1] {
        let (world, mut plain) = (blank(), vec![EMPTY as u16; SIDE as usize * 40]);
        let layer = world.layer("floor", z);
        for width in (1..=40).chain([255, 256, 257, 283]) {
            for left in 0..17 {
                let (top, height) = (random.usize(..20), random.usize(1..20));
                let (start, stride) = (top * SIDE as usize + left, SIDE as usize);
                plain[start + random.usize(..height) * stride + random.usize(..width)] = random.u16(..);
                let [x, y] = [left as i32, top as i32];
                ok!(tv_layer_write_u16(layer, x, y, width as u32, height as u32, &plain[start], stride));
                let mut read = vec![0; width * height];
                ok!(tv_layer_read(layer, x, y, width as u32, height as u32, read.as_mut_ptr(), 0));
                let expected = plain[start..].chunks(stride).take(height).flat_map(|row| &row[..width]);
                assert!(read.into_iter().eq(expected.map(|tile| u32::from(*tile))), "{width} from {left}");
            }
        }
    }
}

#[test]
fn an_array_that_is_larger_than_the_cache_is_copied_exactly() {
    let (world, (width, height)) = (World::new(), (2300, 1900));
    let layer = world.add_layer("floor", 0, "", (width, height), 1);
    let (mut tiles, mut read) = (vec![1; (width * height) as usize], vec![0; (width * height) as usize]);
    tiles.iter_mut().zip(2..).step_by(1013).for_each(|(tile, new)| *tile = new);
    ok!(tv_layer_write(layer, 0, 0, width, height, tiles.as_ptr(), 0));
    ok!(tv_layer_read(layer, 0, 0, width, height, read.as_mut_ptr(), 0));
    assert!(read == tiles);
    assert_eq!(world.tile("floor", 0, (1013, 0)), 1015);
}

#[test]
fn any_call_may_be_the_first_to_touch_a_loaded_layer() {
    let played = blank();
    for z in [0, 1] {
        (0..30).for_each(|x| played.set("floor", z, (x * 9, x), 100 + x as u32));
    }
    let save = played.save(TV_LEVEL_LOW);
    let calls: [fn(&World, tv_layer); 8] = [
        |_, layer| ok!(tv_layer_set(layer, 9, 1, 5)),
        |_, layer| ok!(tv_layer_fill(layer, 0, 0, 20, 20, 5)),
        |_, layer| ok!(tv_layer_write(layer, 8, 1, 2, 1, [1, 2].as_ptr(), 0)),
        |_, layer| ok!(tv_layer_clear(layer)),
        |_, layer| ok!(tv_layer_revert(layer, 0, 0, 100, 100)),
        |world, _| ok!(tv_layer_resize(world.layer("floor", 0), 50, 50)),
        |world, _| drop(world.load(&world.save(TV_LEVEL_HIGH))),
        |world, _| ok!(tv_world_restore(world.0, world.snapshot().0)),
    ];
    for (call, z) in calls.into_iter().flat_map(|call| [(call, 0), (call, 1)]) {
        let [touched, untouched] = [true, false].map(|is_touched| {
            let (world, mut bytes) = (blank(), save.clone());
            world.load(&bytes);
            // The caller's buffer is not needed after the load.
            bytes.fill(0);
            if is_touched {
                assert_eq!(world.hash(), played.hash());
            }
            call(&world, world.layer("floor", z));
            (world.save(TV_LEVEL_LOW), world.hash())
        });
        assert_eq!(touched, untouched);
    }
}

#[test]
fn the_smallest_save_of_maps_is_smaller_and_loads_the_same() {
    let (world, mut random) = (World::new(), fastrand::Rng::with_seed(4));
    let layer = world.add_layer("floor", 0, "", (SIDE, SIDE), 1);
    for _ in 0..3000 {
        let (x, y, kind) = (random.i32(0..300), random.i32(0..300), random.u32(2..30));
        ok!(tv_layer_fill(layer, x, y, 1 + kind % 7, 1 + kind % 5, kind));
    }
    let (usual, smallest) =
        (world.save(TV_LEVEL_HIGH), world.save_with(TV_LEVEL_HIGH, save_flags(TV_SAVE_SMALLEST)));
    assert!(smallest.len() < usual.len(), "{} and {}", smallest.len(), usual.len());
    for save in [usual, smallest] {
        let other = World::new();
        other.load(&save);
        assert_eq!(other.hash(), world.hash());
    }
}
