//! A world as plain values: what the C API shows of it, and the model that it is held against.

use super::*;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub enum Tiles {
    Dense { width: u32, height: u32, tiles: Vec<u32> },
    Sparse { empty: u32, cells: BTreeMap<(i32, i32), u32> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlainLayer {
    pub name: String,
    pub tiles: Tiles,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlainFloor {
    pub id: String,
    pub background: u32,
    pub active: bool,
    pub layers: BTreeMap<i32, PlainLayer>,
}

pub fn cells_of(layer: tv_layer) -> Vec<(i32, i32, u32)> {
    let (cursor, mut cells, (mut x, mut y, mut tile)) =
        (get!(tv_cursor_create(layer)), Vec::new(), (0, 0, 0));
    while call!(tv_cursor_next(cursor, &mut x, &mut y, &mut tile)) == TV_OK {
        cells.push((x, y, tile));
    }
    fails!(TV_ERROR_END, tv_cursor_next(cursor, &mut x, &mut y, &mut tile));
    ok!(tv_cursor_destroy(cursor));
    cells
}

pub fn tiles_of(layer: tv_layer) -> Tiles {
    if get!(tv_layer_get_sparse(layer)) {
        let cells = cells_of(layer).into_iter().map(|(x, y, tile)| ((x, y), tile)).collect();
        return Tiles::Sparse { empty: get!(tv_layer_get_empty_tile(layer)), cells };
    }
    let mut width = 0;
    let height = get!(tv_layer_get_size(layer, &mut width));
    let mut tiles = vec![0; width as usize * height as usize];
    ok!(tv_layer_read(layer, 0, 0, width, height, tiles.as_mut_ptr(), 0));
    Tiles::Dense { width, height, tiles }
}

impl World {
    pub fn floors(&self) -> Vec<PlainFloor> {
        let layer = |layer| {
            (
                get!(tv_layer_get_z(layer)),
                PlainLayer { name: text!(tv_layer_get_name(layer)), tiles: tiles_of(layer) },
            )
        };
        let floor = |floor| PlainFloor {
            id: text!(tv_floor_get_id(floor)),
            background: get!(tv_floor_get_background(floor)),
            active: get!(tv_floor_get_active(floor)),
            layers: list!(u64, tv_layer_list(floor)).into_iter().map(layer).collect(),
        };
        list!(u64, tv_floor_list(self.0, TV_FLOORS_ALL)).into_iter().map(floor).collect()
    }

    pub fn add_floors(&self, floors: &[PlainFloor]) {
        for plain in floors {
            let floor = get!(tv_floor_create(self.0, s!(plain.id)));
            ok!(tv_floor_set_background(floor, plain.background));
            ok!(tv_floor_set_active(floor, plain.active));
            for (z, PlainLayer { name, tiles }) in &plain.layers {
                let layer = match tiles {
                    Tiles::Dense { width, height, tiles } => {
                        let layer = get!(tv_layer_create(floor, *z, *width, *height));
                        ok!(tv_layer_write(layer, 0, 0, *width, *height, tiles.as_ptr(), 0));
                        layer
                    }
                    Tiles::Sparse { empty, cells } => {
                        let layer = get!(tv_layer_create_sparse(floor, *z, *empty));
                        cells.iter().for_each(|((x, y), tile)| ok!(tv_layer_set(layer, *x, *y, *tile)));
                        layer
                    }
                };
                if !name.is_empty() {
                    ok!(tv_layer_set_name(layer, s!(name)));
                }
            }
        }
    }
}
