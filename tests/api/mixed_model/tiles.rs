//! What a game does with its generated layers.

use super::plain::{Cell, Layer, square_of};
use super::{Game, HEIGHT, WIDTH};
use crate::generated::{Area, KEEPS, Land, cells_in};
use crate::support::*;

const EVERYWHERE: Area = (i32::MIN, i32::MIN, u32::MAX, u32::MAX);

/// Generators differ in a few cells, but every third in most.
fn generated_tile(generator: u32, x: i32, y: i32) -> u32 {
    let noise = (x.rem_euclid(13) * 5 + y.rem_euclid(11) * 3) as u32;
    1 + generator / 3 % 2 + u32::from(noise % 17 == generator % 17) + u32::from(x & 16 == 0) * (noise % 2)
}

impl Game {
    pub(super) fn floor_id(&self, which: usize) -> String {
        if which == 0 { self.floor.clone() } else { "pit".into() }
    }

    fn land(&self, which: usize) -> Land {
        self.world.land(&self.floor_id(which))
    }

    fn area(&mut self) -> Area {
        let (left, top) = self.corner;
        let most = [0, 2, 5, WIDTH][self.random.usize(..4)];
        if most == 0 {
            return (left, top, WIDTH, HEIGHT);
        }
        let (x, y) = (self.random.u32(..WIDTH), self.random.u32(..HEIGHT));
        let (width, height) = (self.random.u32(1..=most), self.random.u32(1..=most));
        (left + x as i32, top + y as i32, width.min(WIDTH - x), height.min(HEIGHT - y))
    }

    /// One of the two layers, which is made if it is not there.
    pub(super) fn some_layer(&mut self) -> usize {
        let which = usize::from(self.random.u8(..4) == 0);
        if self.state.layers[which].is_none() {
            let keep = KEEPS[self.random.usize(..2)];
            self.world.add_land(&self.floor_id(which), keep);
            self.state.layers[which] = Some(Layer { keep, ..Layer::default() });
            self.supplied.terrains[which].clear();
        }
        which
    }

    pub(super) fn supply_terrain(&mut self) {
        let (which, area) = (self.some_layer(), self.area());
        self.supply_area(which, area);
    }

    pub(super) fn supply_area(&mut self, which: usize, area: Area) {
        let tile = |x, y| generated_tile(self.generator, x, y);
        self.land(which).supply_with(area, tile);
        self.supplied.terrains[which].extend(cells_in(area).map(|(x, y)| ((x, y), tile(x, y))));
    }

    pub(super) fn evict_terrain(&mut self) {
        let (which, area) = (self.some_layer(), self.area());
        self.land(which).evict(area);
        cells_in(area).for_each(|cell| _ = self.supplied.terrains[which].remove(&cell));
    }

    pub(super) fn edit_tiles(&mut self) {
        let (which, mut area, call) = (self.some_layer(), self.area(), self.random.u8(..9));
        if self.random.bool() {
            self.supply_area(which, area);
        }
        if call < 4 {
            (area.2, area.3) = (1, 1);
        }
        let ((x, y, width, height), handle) = (area, self.land(which).0);
        let mut tiles = Vec::from_iter(cells_in(area).map(|_| self.random.u32(1..5)));
        let status = match call {
            0..3 => call!(tv_layer_set(handle, x, y, tiles[0])),
            3 => call!(tv_layer_remove(handle, x, y)),
            4 | 5 => call!(tv_layer_write(handle, x, y, width, height, tiles.as_ptr(), 0)),
            6 => {
                tiles = vec![tiles[0]; tiles.len()];
                call!(tv_layer_fill(handle, x, y, width, height, tiles[0]))
            }
            _ => call!(tv_layer_pin(handle, x, y, width, height)),
        };
        let (layer, terrain) = (self.state.layers[which].as_mut().unwrap(), &self.supplied.terrains[which]);
        let is_there = cells_in(area).all(|cell| layer.shown(terrain, cell).is_some());
        assert_eq!(status, if is_there { TV_OK } else { TV_ERROR_UNLOADED }, "{}", last_error());
        for (cell, tile) in cells_in(area).zip(tiles).filter(|_| is_there) {
            match call {
                3 => layer.revert(terrain, area, &Layer::default()),
                ..7 => layer.set(terrain, cell, tile),
                _ => layer.pin(terrain, cell),
            }
        }
    }

    pub(super) fn revert_tiles(&mut self) {
        let (which, area, blank) = (self.some_layer(), self.area(), Layer::default());
        self.land(which).revert(area);
        let shipped = self.shipped.as_ref().and_then(|(_, state)| state.layers[which].as_ref());
        let layer = self.state.layers[which].as_mut().unwrap();
        layer.revert(&self.supplied.terrains[which], area, shipped.unwrap_or(&blank));
    }

    pub(super) fn accept_terrain(&mut self) {
        let which = self.some_layer();
        for area in whole_plane() {
            self.land(which).accept(area);
        }
        self.state.layers[which].as_mut().unwrap().accept(&self.supplied.terrains[which]);
    }

    /// Each cell that differs from a snapshot is listed once.
    pub(super) fn check_changes(&mut self) {
        let Some((snapshot, then)) = self.random.choice(&self.snapshots) else { return };
        let changes = self.world.changed_since(snapshot);
        for which in 0..2 {
            let Some((old, new)) = then.layers[which].as_ref().zip(self.state.layers[which].as_ref()) else {
                continue;
            };
            let tile = |layer: &Layer, cell| layer.held.get(cell).map(|held| held.tile);
            let cells = old.held.keys().chain(new.held.keys()).filter(|_| old.keep == new.keep);
            for cell @ (x, y) in cells.filter(|cell| tile(old, cell) != tile(new, cell)) {
                let is_within = |at: i32, first: i32, length: u32| at >= first && at.abs_diff(first) < length;
                let has_it = |(floor, area): &&(String, Area)| {
                    *floor == self.floor_id(which)
                        && is_within(*x, area.0, area.2)
                        && is_within(*y, area.1, area.3)
                };
                assert_eq!(changes.iter().filter(has_it).count(), 1, "{cell:?} in {changes:?}");
            }
        }
    }

    pub(super) fn check_tiles(&mut self) {
        for which in 0..2 {
            let area @ (x, y, width, height) = self.area();
            let Some(layer) = &self.state.layers[which] else {
                fails!(TV_ERROR_NOT_FOUND, tv_floor_find(self.world.0, s!(self.floor_id(which)), &mut 0));
                continue;
            };
            let (land, terrain) = (self.land(which), &self.supplied.terrains[which]);
            assert_eq!(get!(tv_layer_count(land.0)), layer.held.len() as u64);
            for (x, y) in cells_in(area).chain(layer.held.keys().copied()).step_by(self.random.usize(1..12)) {
                assert_eq!(land.get(x, y), layer.shown(terrain, (x, y)), "({x}, {y})");
            }
            let expected =
                Option::<Vec<u32>>::from_iter(cells_in(area).map(|cell| layer.shown(terrain, cell)));
            let mut tiles = vec![0; (width * height) as usize];
            let status = call!(tv_layer_read(land.0, x, y, width, height, tiles.as_mut_ptr(), 0));
            assert_eq!(land.needs(area), expected.is_none());
            assert_eq!((status == TV_OK).then_some(tiles), expected);

            let mut held = cells_of(land.0);
            held.sort_unstable();
            assert_eq!(held, Vec::from_iter(layer.held.iter().map(|(&(x, y), held)| (x, y, held.tile))));

            let found = Vec::from_iter(whole_plane().flat_map(|area| land.doubtful(area)));
            let found_in =
                |square: Cell| found.iter().filter(|(x, y, _)| square_of((*x, *y)) == square).count();
            let squares = layer.checkable_squares(terrain);
            assert_eq!(found.len(), squares.keys().copied().map(found_in).sum::<usize>());
            for (square, cells) in squares.into_iter().filter(|(square, _)| !layer.unsure.contains(square)) {
                let has_changed = cells.iter().any(|cell| layer.made_on[cell] != terrain[cell]);
                let count = found_in(square);
                assert!(count == 0 || has_changed && count == cells.len(), "a false alarm in {square:?}");
                self.outcome.changed_squares += usize::from(has_changed);
                self.outcome.unnoticed_squares += usize::from(has_changed && count == 0);
            }
        }
    }
}

/// No one rectangle reaches the last row and column.
fn whole_plane() -> impl Iterator<Item = Area> {
    let (first, last, most) = (i32::MIN, i32::MAX, u32::MAX);
    [EVERYWHERE, (last, first, 1, most), (first, last, most, 1), (last, last, 1, 1)].into_iter()
}
