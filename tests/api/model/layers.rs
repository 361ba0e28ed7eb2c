//! Random edits to a floor's layers, made to the world and to the model alike.

use crate::support::*;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

pub fn edit_layer(floor: tv_floor, layers: &mut BTreeMap<i32, PlainLayer>, random: &mut Rng) {
    let (z, tile, (width, height)) =
        (random.i32(-1..2), random.u32(0..3), (random.u32(0..40), random.u32(0..40)));
    let taken = BTreeSet::from_iter(layers.values().map(|layer| layer.name.clone()));
    let Some(plain) = layers.get_mut(&z) else {
        let sparse = random.u8(0..3) == 0;
        ok!(if sparse {
            tv_layer_create_sparse(floor, z, tile, &mut 0)
        } else {
            tv_layer_create(floor, z, width, height, &mut 0)
        });
        let dense = Tiles::Dense { width, height, tiles: vec![0; (width * height) as usize] };
        let tiles = if sparse { Tiles::Sparse { empty: tile, cells: BTreeMap::new() } } else { dense };
        return drop(layers.insert(z, PlainLayer { name: String::new(), tiles }));
    };
    let (layer, x, y) = (get!(tv_layer_find(floor, z)), random.i32(-20..40), random.i32(-20..40));
    let rect = (0..height as i32).flat_map(|row| (0..width as i32).map(move |column| (x + column, y + row)));
    match (random.u8(0..16), &plain.tiles) {
        (0, _) => ok!(tv_layer_destroy((layer, layers.remove(&z)).0)),
        (1 | 2, _) => {
            let name = random.char('p'..='r').to_string();
            if taken.contains(&name) {
                ok!(tv_layer_set_name(layer, null()));
                plain.name.clear();
            } else {
                ok!(tv_layer_set_name(layer, s!(name)));
                plain.name = name;
            }
        }
        (3, Tiles::Dense { .. }) => {
            ok!(tv_layer_resize(layer, width, height));
            let tiles = rect.map(|(cell_x, cell_y)| get(&plain.tiles, (cell_x - x, cell_y - y))).collect();
            plain.tiles = Tiles::Dense { width, height, tiles };
        }
        (4 | 5, _) => {
            ok!(tv_layer_fill(layer, x, y, width, height, tile));
            rect.for_each(|cell| _ = set(&mut plain.tiles, cell, tile));
        }
        (6 | 7, _) => {
            let tiles = Vec::from_iter(rect.clone().map(|_| random.u32(0..3) << (tile * 15)));
            ok!(tv_layer_write(layer, x, y, width, height, tiles.as_ptr(), 0));
            rect.zip(tiles).for_each(|(cell, tile)| _ = set(&mut plain.tiles, cell, tile));
        }
        (8, tiles) => {
            let mut read = vec![77; (width * height) as usize];
            ok!(tv_layer_read(layer, x, y, width, height, read.as_mut_ptr(), 0));
            assert!(rect.map(|cell| get(tiles, cell)).eq(read));
            assert_eq!(cells_of(layer).len() as u64, get!(tv_layer_count(layer)));
        }
        _ => assert_eq!(
            tv_layer_set(layer, x, y, tile) == TV_OK,
            set(&mut plain.tiles, (x, y), tile).is_some()
        ),
    }
}

fn index(width: u32, height: u32, (x, y): (i32, i32)) -> Option<usize> {
    ((x as u32) < width && (y as u32) < height).then(|| (y * width as i32 + x) as usize)
}

fn get(tiles: &Tiles, cell: (i32, i32)) -> u32 {
    match tiles {
        Tiles::Dense { width, height, tiles } => index(*width, *height, cell).map_or(0, |index| tiles[index]),
        Tiles::Sparse { empty, cells } => *cells.get(&cell).unwrap_or(empty),
    }
}

fn set(tiles: &mut Tiles, cell: (i32, i32), tile: u32) -> Option<()> {
    match tiles {
        Tiles::Dense { width, height, tiles } => tiles[index(*width, *height, cell)?] = tile,
        Tiles::Sparse { empty, cells } if tile == *empty => drop(cells.remove(&cell)),
        Tiles::Sparse { cells, .. } => drop(cells.insert(cell, tile)),
    }
    Some(())
}
