//! A record holds the old release's tiles, so that a load can find the cells that both player and update changed.

use super::record::Update;
use super::route::Route;
use super::way::Way;
use crate::grid::{Cells, Grid, Shape};
use crate::state::{Fate, FloorDelta, Floors, Layer, LayerDelta};

impl Update {
    /// Fills in `before`, once the rules are complete.
    pub fn record_old_release(&mut self, old: &Floors, new: &Floors) {
        let route = Route::through(vec![self]);
        let mut before = Vec::new();
        for old_floor in old.iter() {
            let Some(floor) = route.floor(&old_floor.id).and_then(|id| new.get(&id)) else { continue };
            let mut layers: Vec<LayerDelta> = Vec::new();
            for old_layer in &old_floor.layers {
                let way = route.layer(&old_floor.id, &LayerDelta::naming(old_layer, Fate::Changed));
                let Some(layer) = way.find_in(floor).map(|index| &floor.layers[index]) else { continue };
                if way.admits(layer.grid.shape()) {
                    let cells = layer.grid.changes_to(&moved_over(old_layer, &way, layer));
                    layers.extend(
                        (!cells.is_empty())
                            .then(|| LayerDelta { cells, ..LayerDelta::naming(layer, Fate::Changed) }),
                    );
                }
            }
            layers.sort_by_key(|layer| layer.z);
            layers.dedup_by_key(|layer| layer.z);
            if !layers.is_empty() {
                before.push(FloorDelta {
                    layers,
                    ..FloorDelta::blank(&floor.id, Fate::Changed, floor.fingerprint())
                });
            }
        }
        self.before = before;
    }
}

/// Returns the grid of `new` with the converted cells of `old` laid over it.
fn moved_over(old: &Layer, way: &Way, new: &Layer) -> Grid {
    let shape = new.grid.shape();
    let covered =
        |x: i32, y: i32| old.grid.shape().area().contains(i64::from(x) - way.x, i64::from(y) - way.y);
    let mut uncovered = Grid::new(shape).changes_to(&new.grid);
    if let Shape::Sparse { .. } = shape {
        uncovered = Cells::default();
    }
    uncovered.extract(|x, y, _| covered(x, y));
    let mut grid = Grid::new(shape);
    grid.apply(uncovered);
    for (x, y, tile) in Grid::new(old.grid.shape()).changes_to(&old.grid).iter() {
        if let Some((x, y)) = way.position(x, y, shape) {
            grid.set(x, y, way.tile(tile).unwrap_or(tile));
        }
    }
    grid
}

impl Route<'_> {
    /// Rebuilds the old release's floors with today's names, places and tiles, if the records hold them.
    pub(super) fn old_release(&self, shipped: &Floors) -> Option<Floors> {
        if self.steps.iter().all(|update| update.before.is_empty()) {
            return None;
        }
        let mut floors = shipped.clone();
        for (index, update) in self.steps.iter().enumerate().rev() {
            // A record's cells are in the terms of the release that it leads to, so they take the rest of the route.
            let rest = Route::through(self.steps[index + 1..].to_vec());
            for delta in &update.before {
                let Some(floor) = rest.floor(&delta.id).and_then(|id| floors.get_mut(&id)) else { continue };
                for layer in &delta.layers {
                    let way = rest.layer(&delta.id, layer);
                    let Some(index) = way.find_in(floor) else { continue };
                    let grid = &mut floor.layers[index].grid;
                    if way.admits(grid.shape()) {
                        grid.apply(way.landed(&layer.cells, grid.shape()));
                    }
                }
            }
        }
        Some(floors)
    }
}
