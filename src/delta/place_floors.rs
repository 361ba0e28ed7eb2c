//! Placing saved floors, layers and cells.

use super::merge::Pass;
use super::route::Way;
use super::{Conflict, Fate, FloorDelta, LayerDelta, Merge, NoteCode, OnChange, Report};
use crate::error::Result;
use crate::grid::sorting::sort_by_key;
use crate::grid::{Cells, Grid, Name, Shape};
use crate::world::{Floor, Layer};

impl Merge<'_> {
    pub(super) fn place_floors(&mut self, floors: Vec<FloorDelta>, pass: &mut Pass) -> Result {
        floors.into_iter().try_for_each(|floor| self.place_floor(floor, pass))
    }

    fn place_floor(&mut self, mut delta: FloorDelta, pass: &mut Pass) -> Result {
        let floors = &mut self.state.floors;
        let id = pass.route.floor(&delta.id);
        let mut rank = id.as_ref().and_then(|id| floors.rank_of(id));
        let id = match (id, rank, delta.fate) {
            (Some(id), Some(_), _) | (Some(id), None, Fate::New) => id,
            (_, _, fate) => {
                let leftovers = &mut pass.leftovers;
                if fate == Fate::Removed { &mut leftovers.covered } else { &mut leftovers.aside }
                    .floors
                    .push(delta);
                return Ok(());
            }
        };

        let shipped = if pass.updated { self.base.floors.get(&id) } else { None };
        if shipped.is_some_and(|floor| delta.fate == Fate::New || floor.fingerprint() != delta.fingerprint) {
            let cells = delta.cell_count();
            let message =
                format!("floor {id:?} was updated since the save; the player changed {cells} of its cells");
            self.report.note(NoteCode::FloorChanged, cells, message).floor(&id);
            if self.on_change == OnChange::ResetFloors {
                let message = format!(
                    "floor {id:?} was reset to its updated state, without the player's edits (cells: {cells})"
                );
                self.report.note(NoteCode::FloorReset, cells, message).floor(&id);
                delta = FloorDelta { active: delta.active, ..FloorDelta::blank(&delta.id, Fate::Changed, 0) };
            }
        }

        if delta.fate == Fate::Removed {
            floors.remove(&id);
            return Ok(());
        }
        if delta.moved || rank.is_none() {
            let floor = floors.remove(&id).unwrap_or_else(|| Floor::new(&id).into());
            rank = Some(floors.push(floor)?);
        }
        let floor = rank.and_then(|rank| floors.at_mut(rank)).expect("found or pushed above");
        let mut placing = Placing {
            shipped: shipped.map(|floor| &**floor),
            old: pass.old_release.as_ref().and_then(|floors| floors.get(&id)).map(|floor| &**floor),
            update_wins: self.on_change == OnChange::PreferUpdate,
            report: self.report,
            aside: Vec::new(),
            covered: Vec::new(),
        };
        placing.layers(floor, std::mem::take(&mut delta.layers), &delta.id, pass);
        let Placing { aside, covered, .. } = placing;

        let background = delta.background.and_then(|tile| pass.route.background(&delta.id, tile));
        floor.background = background.unwrap_or(floor.background);
        floor.active = delta.active.unwrap_or(floor.active);
        if let Some(tilesets) = delta.tilesets {
            floor.tilesets = tilesets;
        }

        let blank = || FloorDelta::blank(&delta.id, Fate::Changed, delta.fingerprint);
        let lost_background = delta.background.filter(|_| background.is_none());
        if lost_background.is_some() || !aside.is_empty() {
            pass.leftovers.aside.floors.push(FloorDelta {
                background: lost_background,
                layers: sorted(aside),
                ..blank()
            });
        }
        if pass.updated {
            let covered = FloorDelta {
                background: delta
                    .background
                    .filter(|_| shipped.is_some_and(|floor| Some(floor.background) == background)),
                active: delta.active.filter(|active| shipped.is_some_and(|floor| floor.active == *active)),
                layers: sorted(covered),
                ..blank()
            };
            pass.leftovers.covered.floors.extend(Some(covered).filter(|floor| !floor.is_blank()));
        }
        Ok(())
    }
}

fn sorted(mut layers: Vec<LayerDelta>) -> Vec<LayerDelta> {
    sort_by_key(&mut layers, |layer| (layer.z, layer.fate == Fate::New));
    layers
}

/// Places the layers of one floor.
struct Placing<'a> {
    /// The floor in the baseline, if the delta was taken from another.
    shipped: Option<&'a Floor>,
    /// The floor in the delta's own release, in the baseline's terms.
    old: Option<&'a Floor>,
    update_wins: bool,
    report: &'a mut Report,
    aside: Vec<LayerDelta>,
    covered: Vec<LayerDelta>,
}

impl Placing<'_> {
    fn layers(&mut self, floor: &mut Floor, deltas: Vec<LayerDelta>, saved_id: &Name, pass: &Pass) {
        // After an update a layer that matches by name has first claim, before one that matches only by z.
        let mut claimed = Vec::new();
        if pass.updated {
            let named = deltas.iter().filter(|delta| delta.fate != Fate::New && delta.name.is_some());
            let found = named.filter_map(|delta| pass.route.layer(saved_id, delta).find_in(floor));
            claimed.extend(found.filter(|index| floor.layers[*index].name.is_some()));
        }

        // Names and indexes must hold still until every saved layer is matched.
        let (mut removed, mut renamed, mut new) = (Vec::new(), Vec::new(), Vec::new());
        for delta in deltas {
            let way = pass.route.layer(saved_id, &delta);
            let index = way.find_in(floor).filter(|index| delta.name.is_some() || !claimed.contains(index));
            match (delta.fate, index) {
                (Fate::New, _) => new.push((delta, way)),
                (Fate::Removed, Some(index)) => removed.push(floor.layers[index].z),
                (Fate::Removed, None) => self.covered.push(delta),
                (Fate::Changed, Some(index)) if fits(&delta, &way, floor.layers[index].grid.shape()) => {
                    if delta.renamed.is_some() {
                        let rename = LayerDelta { resized: None, cells: Cells::default(), ..delta.clone() };
                        renamed.push((index, rename));
                    }
                    self.cells(&floor.id, &mut floor.layers[index], delta, &way);
                }
                (Fate::Changed, _) => self.aside.push(delta),
            }
        }

        if !(removed.is_empty() && renamed.is_empty()) {
            self.rename_and_remove(floor, renamed, &removed);
        }
        for (delta, way) in new {
            self.new_layer(floor, delta, &way);
        }
    }

    fn rename_and_remove(&mut self, floor: &mut Floor, renamed: Vec<(usize, LayerDelta)>, removed: &[i32]) {
        let mut take_name =
            |(index, delta): (usize, _)| (floor.layers[index].z, floor.layers[index].name.take(), delta);
        let renamed: Vec<_> = renamed.into_iter().map(&mut take_name).collect();
        floor.layers.retain(|layer| !removed.contains(&layer.z));
        for (z, old_name, delta) in renamed {
            let mut name = delta.renamed.clone().flatten();
            if floor.check_name_is_free(&name, z).is_err() {
                name = old_name.filter(|name| floor.index_of_name(name).is_none());
                self.aside.push(delta);
            }
            if let Some(index) = floor.index_of(z) {
                floor.layers[index].name = name;
            }
        }
    }

    /// A layer that the player added. The update may have added its match, or taken its z.
    fn new_layer(&mut self, floor: &mut Floor, delta: LayerDelta, way: &Way) {
        let shape = match delta.shape {
            Shape::Dense { width, height } => {
                let grown =
                    |side: u32, by: i64| u32::try_from(i64::from(side) + by.max(0)).unwrap_or(u32::MAX);
                Shape::dense(grown(width, way.x), grown(height, way.y)).unwrap_or(delta.shape)
            }
            sparse => sparse,
        };
        if let Some(index) = way.find_in(floor) {
            let found = &floor.layers[index];
            let is_players = self.shipped.is_none_or(|shipped| shipped.layer(found.z).is_none());
            return match found.grid.shape() == shape || is_players && holds(found.grid.shape(), shape) {
                true => self.cells(&floor.id, &mut floor.layers[index], delta, way),
                false => self.aside.push(delta),
            };
        }
        let (wanted, name) = way.place.clone().unwrap_or((delta.z, delta.name.clone()));
        let z = (wanted..=i32::MAX).find(|z| floor.index_of(*z).is_none()).unwrap_or(wanted);
        let added = floor.add_layer(Layer { z, name: name.clone(), grid: Grid::new(shape) });
        let Some(index) = floor.index_of(z).filter(|_| added.is_ok()) else { return self.aside.push(delta) };
        if z != wanted {
            let message = format!(
                "the player's layer at z {wanted} of floor {:?} is at z {z}, as the update took its place",
                floor.id
            );
            self.report.note(NoteCode::LayerMoved, 1, message).floor(&floor.id).layer(z, &name);
        }
        self.cells(&floor.id, &mut floor.layers[index], delta, way);
    }

    fn cells(&mut self, floor: &Name, layer: &mut Layer, mut delta: LayerDelta, way: &Way) {
        let saved_shape = delta.final_shape();
        if let Some(shape) = delta.resized {
            layer.grid = layer.grid.resized(shape);
        }
        let (mut cells, shape) = (std::mem::take(&mut delta.cells), layer.grid.shape());
        let straight = way.is_straight() && shape == saved_shape;
        let land =
            |x, y, tile| way.position(x, y, shape).zip(way.tile(tile)).map(|((x, y), tile)| (x, y, tile));
        let leftover = |cells| LayerDelta {
            cells,
            ..LayerDelta::blank(delta.z, Fate::Changed, delta.name.clone(), saved_shape)
        };

        if !straight {
            let lost = cells.extract(|x, y, tile| land(x, y, tile).is_none());
            self.aside.extend((!lost.is_empty()).then(|| leftover(lost)));
        }
        if let Some(shipped) = self.shipped.and_then(|floor| floor.layer(layer.z)) {
            let covered = cells.clone().extract(|x, y, tile| {
                land(x, y, tile).is_some_and(|(x, y, tile)| shipped.grid.get(x, y) == Some(tile))
            });
            self.covered.extend((!covered.is_empty()).then(|| leftover(covered)));
        }
        if !straight {
            cells = cells.iter().filter_map(|(x, y, tile)| land(x, y, tile)).collect();
        }
        if self.old.is_some() {
            self.settle_conflicts(floor, layer, &mut cells);
        }
        layer.grid.apply(cells);
    }

    fn settle_conflicts(&mut self, floor: &Name, layer: &Layer, cells: &mut Cells) {
        let z = layer.z;
        let Some((old, new)) =
            self.old.and_then(|old| old.layer(z)).zip(self.shipped.and_then(|new| new.layer(z)))
        else {
            return;
        };
        let known = self.report.conflicts.len();
        cells.extract(|x, y, player| match old.grid.get(x, y).zip(new.grid.get(x, y)) {
            Some((old, update)) if update != old && update != player => {
                self.report.conflicts.push(Conflict { floor: floor.clone(), z, x, y, old, update, player });
                self.update_wins
            }
            _ => false,
        });
        let count = self.report.conflicts.len() - known;
        if count > 0 {
            let winner = if self.update_wins { "update" } else { "player" };
            let message = format!(
                "the player and the update both changed floor {floor:?}, z {z} (cells: {count}); the {winner} wins"
            );
            self.report.note(NoteCode::Conflict, count as u64, message).floor(floor).layer(z, &layer.name);
        }
    }
}

/// A layer that the player resized fits only one that the update neither resized nor shifted.
fn fits(delta: &LayerDelta, way: &Way, shape: Shape) -> bool {
    way.admits(shape) && (delta.resized.is_none() || shape == delta.shape && (way.x, way.y) == (0, 0))
}

/// Whether a dense layer has room for all of another.
fn holds(outer: Shape, inner: Shape) -> bool {
    matches!((outer, inner), (Shape::Dense { width, height }, Shape::Dense { width: w, height: h }) if w <= width && h <= height)
}
