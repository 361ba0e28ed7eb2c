//! A record holds the old release's tiles, so that a load can find the cells that both player and update changed.

use super::pass::{FloorEdits, Pass};
use super::record::Update;
use super::route::Route;
use super::way::Way;
use crate::base::Name;
use crate::grid::{Cells, Grid, Shape};
use crate::state::{Fate, FloorDelta, Floors, Layer, LayerDelta};
use std::collections::{HashMap, HashSet};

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
        self.before = before.into();
    }
}

/// Returns the grid of `new` with the converted cells of `old` laid over it.
fn moved_over(old: &Layer, way: &Way, new: &Layer) -> Grid {
    let shape = new.grid.shape();
    let covered =
        |x: i32, y: i32| old.grid.shape().area().contains(i64::from(x) - way.x, i64::from(y) - way.y);
    let mut uncovered = Grid::new(shape).changes_to(&new.grid);
    if shape.is_sparse() {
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

/// One layer of a record's old release. Its cells are in the terms of the release that the record leads to, so they
/// take the rest of the route.
struct OldLayer<'a> {
    /// The index of the step after its record.
    next_step: usize,
    floor: &'a Name,
    delta: &'a LayerDelta,
    /// Its floor's id in the baseline.
    floor_here: &'a Name,
    /// Its way there, without what happens to its tiles.
    places: Way,
}

/// The index of a step with rules, and a layer's floor, z and name before that step.
type Waypoint = (usize, Name, (i32, Option<Name>));

impl Pass<'_> {
    /// Gives the baseline's floors, in which each cell that the pass edits is as the pass's release shipped it,
    /// converted to today's tiles. It gives nothing if the records do not hold that release.
    pub(super) fn old_release(&self, shipped: &Floors) -> Option<Floors> {
        if self.route.steps.iter().all(|update| update.before.is_empty()) {
            return None;
        }
        let mut edited: HashMap<&Name, Vec<&FloorEdits>> = HashMap::new();
        for edits in self.floors.iter().filter(|edits| !edits.layers.is_empty()) {
            edits.id.iter().for_each(|id| edited.entry(id).or_default().push(edits));
        }
        let mut floors = shipped.clone();
        // The earliest record that has a cell knows its old tile, so each cell is converted once.
        let mut unsettled: HashMap<(&Name, i32), HashSet<(i32, i32)>> = HashMap::new();
        for old in self.route.old_layers(edited.keys().copied()).into_iter().rev() {
            let Some(floor) = floors.get_mut(old.floor_here) else { continue };
            let Some(index) = old.places.find_in(floor) else { continue };
            let Layer { z, grid, .. } = &mut floor.layers[index];
            let shape = grid.shape();
            if !old.places.admits(shape) {
                continue;
            }
            let cells = unsettled
                .entry((old.floor_here, *z))
                .or_insert_with(|| edited_cells(&edited[old.floor_here], *z, shape));
            let mut way = None;
            for (x, y, tile) in old.delta.cells.iter() {
                let Some((x, y)) = old.places.position(x, y, shape).filter(|cell| cells.contains(cell))
                else {
                    continue;
                };
                let way =
                    way.get_or_insert_with(|| self.route.layer_from(old.next_step, old.floor, old.delta));
                if let Some(tile) = way.tile(tile) {
                    grid.set(x, y, tile);
                    cells.remove(&(x, y));
                }
            }
        }
        Some(floors)
    }
}

/// Where the edits to the layer at `z` land.
fn edited_cells(floors: &[&FloorEdits], z: i32, shape: Shape) -> HashSet<(i32, i32)> {
    let mut cells = HashSet::new();
    for edits in floors.iter().flat_map(|floor| &floor.layers).filter(|edits| edits.z == Some(z)) {
        cells.extend(edits.saved.cells.iter().filter_map(|(x, y, _)| edits.way.position(x, y, shape)));
    }
    cells
}

impl Route<'_> {
    /// What the records hold of these floors of the baseline, the latest record first.
    fn old_layers<'s>(&'s self, floors: impl Iterator<Item = &'s Name>) -> Vec<OldLayer<'s>> {
        // From each id after the present step to the id in the baseline.
        let mut ids: HashMap<&Name, &Name> = floors.map(|id| (id, id)).collect();
        let mut layers: Vec<OldLayer> = Vec::new();
        // Indexes into `layers`, by where their ways start. A way that gets there can stop.
        let mut known: HashMap<Waypoint, usize> = HashMap::new();
        for (step, update) in self.steps.iter().enumerate().rev() {
            let rest = self.rules_from(step + 1);
            for delta in chosen_floors(update, &ids) {
                for layer in &delta.layers {
                    let (mut places, mut floor) = (Way::start(layer), delta.id.clone());
                    for (later, update) in rest {
                        let Some(here) = places.layer.clone() else { break };
                        if let Some(index) = known.get(&(*later, floor.clone(), here)) {
                            places.join_places(&layers[*index].places);
                            break;
                        }
                        places.follow_places(update, &floor);
                        floor = update.rules.new_floor_id(&floor).unwrap_or(floor);
                    }
                    if let Some((next, _)) = rest.first() {
                        known.insert((*next, delta.id.clone(), (layer.z, layer.name.clone())), layers.len());
                    }
                    layers.push(OldLayer {
                        next_step: step + 1,
                        floor: &delta.id,
                        delta: layer,
                        floor_here: ids[&delta.id],
                        places,
                    });
                }
            }
            if update.rules.rename_floors() {
                let earlier = |(id, here)| update.rules.old_floor_ids(id).map(move |old| (old, here));
                ids = ids.into_iter().flat_map(earlier).collect();
            }
        }
        layers
    }
}

/// The floors of a record's old release that have one of these ids, in the record's order.
fn chosen_floors<'a>(update: &'a Update, ids: &HashMap<&Name, &Name>) -> Vec<&'a FloorDelta> {
    let before = &update.before;
    if before.len() <= ids.len() {
        return before.iter().filter(|floor| ids.contains_key(&floor.id)).collect();
    }
    let mut indexes: Vec<usize> = ids.keys().flat_map(|id| before.indexes_of(id)).collect();
    indexes.sort();
    indexes.into_iter().map(|index| &before[index]).collect()
}
