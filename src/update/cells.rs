//! Places the values of floors: cells, backgrounds, active flags and tileset tables.

use super::claims::{Claims, Outcome, Thing};
use super::layers::find_made;
use super::merge::{Merge, OnChange};
use super::pass::{FloorEdits, LayerEdits, Pass};
use super::report::{Conflict, NoteCode, Report};
use super::route::Route;
use super::way::Way;
use crate::base::{Mask, Name, Release, Source};
use crate::grid::{Cells, Grid, NotesDelta, SquareDelta};
use crate::state::{Fate, Floor, FloorDelta, Layer};

impl Merge<'_> {
    pub(super) fn place_floor_values(&mut self, pass: &mut Pass) {
        let has_cells = pass.floors.iter().any(|edits| !edits.layers.is_empty());
        let old_release = has_cells.then(|| pass.old_release(&self.shipped.floors)).flatten();
        for FloorEdits { saved, id, layers } in &mut pass.floors {
            let has_values = !(saved.is_blank() && layers.is_empty());
            let Some(id) = id.as_ref().filter(|id| has_values && self.state.floors.get(id).is_some()) else {
                continue;
            };
            let floor = self.state.floors.get_mut(id).expect("found above");
            let made = self.made_layers.entry(id.clone()).or_default();
            let mut placing = Placing {
                id,
                shipped: self.shipped.floors.get(id).map(|floor| &**floor),
                old: old_release.as_ref().and_then(|floors| floors.get(id)).map(|floor| &**floor),
                terms: pass.terms,
                source: pass.source,
                update_wins: self.on_change == OnChange::PreferUpdate,
                claims: &mut self.claims,
                report: &mut self.report,
            };
            placing.flags(floor, saved, &pass.route);
            for edits in layers.iter_mut().filter(|edits| edits.saved.fate == Fate::Changed) {
                let z = edits.z.or_else(|| find_made(floor, made, edits));
                let Some(index) = z.and_then(|z| floor.index_of(z)) else { continue };
                let layer = &mut floor.layers[index];
                if edits.saved.final_shape().passes_cells_to(layer.grid.shape()) {
                    placing.cells(layer, made.contains_key(&layer.z), edits);
                }
            }
        }
    }
}

/// Places the values of one floor.
struct Placing<'a> {
    id: &'a Name,
    shipped: Option<&'a Floor>,
    /// The floor as the edits' release shipped it, converted to the baseline's places and tiles.
    old: Option<&'a Floor>,
    terms: Release,
    source: Source,
    update_wins: bool,
    claims: &'a mut Claims,
    report: &'a mut Report,
}

impl Placing<'_> {
    /// Returns the edit if it is to be placed. It stays in `edit` only if it is set aside.
    fn claim<T>(&mut self, thing: Thing, edit: &mut Option<T>) -> Option<T> {
        edit.as_ref()?;
        let outcome = self.claims.claim_one(thing, self.terms);
        edit.take_if(|_| outcome != Outcome::SetAside).filter(|_| outcome == Outcome::Placed)
    }

    fn flags(&mut self, floor: &mut Floor, saved: &mut FloorDelta, route: &Route) {
        if let Some(active) = self.claim(Thing::Active { floor: self.id.clone() }, &mut saved.active) {
            floor.active = active;
            floor.active_mark =
                self.source.mark_if(self.shipped.is_some_and(|shipped| shipped.active == active));
        }
        if let Some(tilesets) = self.claim(Thing::Tilesets { floor: self.id.clone() }, &mut saved.tilesets) {
            floor.tilesets = tilesets;
        }
        let Some(saved_tile) =
            self.claim(Thing::Background { floor: self.id.clone() }, &mut saved.background)
        else {
            return;
        };
        match route.background(&saved.id, saved_tile) {
            Some(tile) => {
                floor.background = tile;
                floor.background_mark =
                    self.source.mark_if(self.shipped.is_some_and(|shipped| shipped.background == tile));
            }
            None => saved.background = Some(saved_tile),
        }
    }

    fn cells(&mut self, layer: &mut Layer, is_made: bool, edits: &mut LayerEdits) {
        let way = &edits.way;
        let shape = layer.grid.shape();
        let mut cells = std::mem::take(&mut edits.saved.cells);
        let generated =
            shape.is_generated().then(|| (cells.clone(), edits.saved.notes.take().unwrap_or_default()));
        let mut outside = Cells::default();
        if way.shifts() || shape != edits.saved.shape {
            outside = cells.extract(|x, y, _| way.position(x, y, shape).is_none());
            cells = shifted(cells, way.x, way.y);
        }
        let hidden = self.claim_cells(layer.z, &mut cells);
        let tile_is_gone = renumber(&mut cells, way);
        let unplaced = [shifted(hidden, -way.x, -way.y), shifted(tile_is_gone, -way.x, -way.y), outside];
        edits.saved.cells = unplaced.iter().flat_map(Cells::iter).collect();

        let shipped = self.shipped.and_then(|floor| floor.layer(layer.z)).filter(|_| !is_made);
        if let Some(shipped) = shipped {
            self.settle_conflicts(shipped, &mut cells);
        }
        let mut marked = cells.clone();
        match generated {
            None => layer.grid.apply(cells),
            Some((saved, notes)) => place_with_notes(&mut layer.grid, cells, &saved, &notes, edits),
        }
        if self.source == Source::LATEST {
            marked = marked.extract_masks(|cells| {
                shipped.map_or(Mask::NONE, |shipped| shipped.grid.agreement_with(&layer.grid, cells))
            });
        }
        layer.grid.mark(self.source, &marked);
    }

    /// Keeps in `cells` those that are to be placed, and returns those that are set aside.
    fn claim_cells(&mut self, z: i32, cells: &mut Cells) -> Cells {
        let mut set_aside = Cells::default();
        cells.extract_masks(|changed| {
            let square = Thing::Square { floor: self.id.clone(), z, x: changed.x, y: changed.y };
            let verdict = self.claims.claim(square, self.terms, changed.mask);
            if !verdict.set_aside.is_empty() {
                set_aside.0.push(SquareDelta { mask: verdict.set_aside, ..changed.clone() });
            }
            !verdict.placed
        });
        set_aside
    }

    fn settle_conflicts(&mut self, shipped: &Layer, cells: &mut Cells) {
        let floor = self.id;
        let z = shipped.z;
        let known = self.report.conflicts.len();
        let Some(old_layer) = self.old.and_then(|old| old.layer(z)) else { return };
        cells.extract(|x, y, player| match old_layer.grid.get(x, y).zip(shipped.grid.get(x, y)) {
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
            self.report.note(NoteCode::Conflict, count as u64, message).floor(floor).layer(z, &shipped.name);
        }
    }
}

/// Places some of the `saved` cells of a generated layer. A cell's pin goes where the cell does, or is set aside with it.
fn place_with_notes(
    grid: &mut Grid,
    placed: Cells,
    saved: &Cells,
    notes: &NotesDelta,
    edits: &mut LayerEdits,
) {
    let (way, had_notes) = (&edits.way, edits.saved.shape.has_notes());
    edits.saved.notes = had_notes.then(|| Box::new(notes.narrowed(saved, &edits.saved.cells)));
    grid.apply(placed.clone());
    if !grid.shape().has_notes() {
        return;
    }
    if !had_notes {
        // The layer used to keep whole squares.
        return grid.place_pins(&placed, &placed);
    }
    let mut pinned = notes.pinned_cells();
    pinned.extract(|x, y, _| way.position(x, y, grid.shape()).is_none());
    grid.place_pins(&placed, &shifted(pinned, way.x, way.y));
    // Otherwise the grounds are of other places or tiles.
    if !way.shifts() && !way.renumbers() {
        grid.place_grounds(notes, saved);
    }
}

/// Moves the cells. The caller makes sure that their coordinates stay in range.
fn shifted(cells: Cells, right: i64, down: i64) -> Cells {
    if (right, down) == (0, 0) {
        return cells;
    }
    cells
        .iter()
        .map(|(x, y, tile)| ((i64::from(x) + right) as i32, (i64::from(y) + down) as i32, tile))
        .collect()
}

/// Takes out the cells whose tile is gone, and gives the others their new tiles.
fn renumber(cells: &mut Cells, way: &Way) -> Cells {
    if !way.renumbers() {
        return Cells::default();
    }
    let gone = cells.extract(|_, _, tile| way.tile(tile).is_none());
    for changed in &mut cells.0 {
        let tiles = changed.tiles.to_mut();
        for cell in changed.mask.iter() {
            tiles[cell] = way.tile(tiles[cell]).unwrap_or(tiles[cell]);
        }
    }
    gone
}
