//! Matches saved layers with the baseline's, and makes, removes, renames and resizes them.

use super::merge::{MadeLayers, Maker, Merge};
use super::pass::{FloorEdits, LayerEdits, Pass};
use super::report::{NoteCode, Report};
use crate::base::{Name, Source};
use crate::grid::{Creation, Grid, Shape};
use crate::state::{Fate, Floor, FloorDelta, Layer, LayerDelta};

impl Merge<'_> {
    pub(super) fn arrange_layers(&mut self, pass: &mut Pass) {
        for FloorEdits { saved, id, layers } in
            pass.floors.iter_mut().filter(|edits| !edits.layers.is_empty())
        {
            let Some(floor) = id.as_ref().and_then(|id| self.state.floors.get_mut(id)) else { continue };
            let mut arranging = Arranging {
                shipped: self.shipped.floors.get(&floor.id).map(|floor| &**floor),
                made: self.made_layers.entry(floor.id.clone()).or_default(),
                floor,
                maker: Maker { sequence: pass.sequence, terms: pass.terms },
                source: pass.source,
                report: &mut self.report,
                covered: Vec::new(),
                removed: Vec::new(),
            };
            arranging.run(layers);
            let Arranging { covered, removed, floor, .. } = arranging;
            let of_floor = |id: &Name, layers| FloorDelta {
                layers,
                ..FloorDelta::blank(id, Fate::Changed, saved.fingerprint)
            };
            if !covered.is_empty() {
                pass.covered.floors.push(of_floor(&saved.id, covered));
            }
            if pass.route.is_guess && !removed.is_empty() {
                pass.guessed.floors.push(of_floor(&floor.id, removed));
            }
        }
    }
}

/// Arranges the layers of one floor.
struct Arranging<'a> {
    floor: &'a mut Floor,
    shipped: Option<&'a Floor>,
    made: &'a mut MadeLayers,
    maker: Maker,
    source: Source,
    report: &'a mut Report,
    covered: Vec<LayerDelta>,
    /// The shipped layers that were removed.
    removed: Vec<LayerDelta>,
}

impl<'a> Arranging<'a> {
    fn run(&mut self, layers: &mut Vec<LayerEdits>) {
        let matches = self.match_shipped(layers);
        for (edits, shipped) in layers.iter_mut().zip(matches) {
            match (edits.saved.fate, shipped) {
                (Fate::Removed, _) => self.remove(edits, shipped),
                (Fate::Changed, Some(shipped)) => self.resize(edits, shipped),
                _ => {}
            }
        }
        layers.retain(|edits| edits.saved.fate != Fate::Removed);
        self.rename(layers);
        for edits in layers.iter_mut().filter(|edits| edits.saved.fate == Fate::New) {
            self.make(edits);
        }
    }

    /// Finds the shipped layer for each saved one. A match by name wins over a match by z.
    fn match_shipped(&self, layers: &[LayerEdits]) -> Vec<Option<&'a Layer>> {
        let Some(shipped) = self.shipped else { return vec![None; layers.len()] };
        let find = |edits: &LayerEdits| {
            edits
                .way
                .find_in(shipped)
                .filter(|_| edits.saved.fate != Fate::New)
                .map(|index| &shipped.layers[index])
        };
        let named = layers.iter().filter(|edits| edits.saved.name.is_some()).filter_map(find);
        let claimed: Vec<i32> = named.filter(|layer| layer.name.is_some()).map(|layer| layer.z).collect();
        let matched = |edits: &LayerEdits| {
            find(edits).filter(|layer| edits.saved.name.is_some() || !claimed.contains(&layer.z))
        };
        layers.iter().map(matched).collect()
    }

    fn remove(&mut self, edits: &LayerEdits, shipped: Option<&Layer>) {
        let z = match shipped.filter(|shipped| self.floor.index_of(shipped.z).is_some()) {
            Some(shipped) => {
                self.removed.push(LayerDelta::naming(shipped, Fate::Removed));
                Some(shipped.z)
            }
            None => {
                self.covered.push(edits.saved.clone());
                find_made(self.floor, self.made, edits)
            }
        };
        self.floor.layers.retain(|layer| Some(layer.z) != z);
        self.made.retain(|made, _| Some(*made) != z);
    }

    /// Finds the layer for the cells, and resizes it if the player did. The player's size fits only if the update
    /// neither resized nor shifted the layer.
    fn resize(&mut self, edits: &mut LayerEdits, shipped: &Layer) {
        let saved = &mut edits.saved;
        let shape = shipped.grid.shape();
        let fits = edits.way.admits(shape)
            && (saved.resized.is_none() || shape == saved.shape && !edits.way.shifts());
        let index = self.floor.index_of(shipped.z).filter(|_| fits && !self.made.contains_key(&shipped.z));
        let Some(index) = index else { return };
        if let Some(shape) = saved.resized.take() {
            self.floor.layers[index].grid = shipped.grid.resized(shape);
            saved.shape = shape;
        }
        edits.z = Some(shipped.z);
    }

    /// Renames layers. Two may have swapped names, so all old names are removed first.
    fn rename(&mut self, layers: &mut [LayerEdits]) {
        let mut renamed = Vec::new();
        for edits in layers.iter_mut().filter(|edits| edits.saved.renamed.is_some()) {
            if let Some(index) = edits.z.and_then(|z| self.floor.index_of(z)) {
                renamed.push((edits, index, self.floor.layers[index].name.take()));
            }
        }
        for (edits, index, old_name) in renamed {
            let is_free = |name: &Option<Name>| {
                name.as_ref().is_none_or(|name| self.floor.index_of_name(name).is_none())
            };
            let name = edits.saved.renamed.take_if(|name| is_free(name)).or(Some(old_name).filter(is_free));
            self.floor.layers[index].name = name.flatten();
        }
    }

    /// Makes a layer that the player added. The update may have added the same layer, or taken its z.
    fn make(&mut self, edits: &mut LayerEdits) {
        let shape = edits.way.shifted_shape(edits.saved.shape);
        let found = edits.way.find_in(self.floor).map(|index| &self.floor.layers[index]);
        edits.z = match found.map(|layer| (layer, self.made.get(&layer.z))) {
            Some((layer, None)) if layer.grid.shape().is_like(shape) => {
                self.covered.push(creation_of(&edits.saved));
                Some(layer.z)
            }
            Some((_, None)) => None,
            Some((layer, Some(maker))) if maker.sequence != self.maker.sequence => {
                // A guess can put the layers of two floors in one place, so the save must remember both.
                let may_be_another = maker.terms != self.maker.terms && !edits.is_made_earlier;
                let z = self.make_room(layer.z, edits);
                if may_be_another && z.is_some() {
                    self.covered.push(creation_of(&edits.saved));
                }
                z
            }
            _ => self.add(edits, shape),
        };
        if edits.z.is_some() {
            edits.saved.fate = Fate::Changed;
        }
    }

    /// Grows a layer that an earlier pass made, just enough to hold the cells of this pass.
    fn make_room(&mut self, z: i32, edits: &LayerEdits) -> Option<i32> {
        let index = self.floor.index_of(z)?;
        let grid = &mut self.floor.layers[index].grid;
        if let Shape::Dense { mut width, mut height } = grid.shape() {
            for (x, y, _) in edits.saved.cells.iter() {
                let reach = |at: i32, shift: i64| u32::try_from(i64::from(at) + shift + 1).unwrap_or(0);
                (width, height) = (width.max(reach(x, edits.way.x)), height.max(reach(y, edits.way.y)));
            }
            let creation = grid.creation_mark();
            *grid = grid.resized(Shape::dense(width, height).unwrap_or(grid.shape()));
            if let Some(creation) = creation {
                grid.mark_creation(creation);
            }
        }
        edits.saved.shape.passes_cells_to(grid.shape()).then_some(z)
    }

    fn add(&mut self, edits: &LayerEdits, shape: Shape) -> Option<i32> {
        let (wanted, name) = edits.way.layer.clone().unwrap_or((edits.saved.z, edits.saved.name.clone()));
        let z = (wanted..=i32::MAX).find(|z| self.floor.index_of(*z).is_none())?;
        let mut grid = Grid::new(shape);
        if let Some(source) = self.source.mark_if(false) {
            grid.mark_creation(Creation { source, shape });
        }
        self.floor.add_layer(Layer { z, name: name.clone(), grid }).ok()?;
        self.made.insert(z, self.maker);
        if z != wanted {
            let id = &self.floor.id;
            let message = format!(
                "the player's layer at z {wanted} of floor {id:?} is at z {z}, as the update took its place"
            );
            self.report.note(NoteCode::LayerMoved, 1, message).floor(id).layer(z, &name);
        }
        Some(z)
    }
}

/// The edit that adds this layer, without its cells.
fn creation_of(layer: &LayerDelta) -> LayerDelta {
    LayerDelta::blank(layer.z, Fate::New, layer.name.clone(), layer.shape)
}

/// Finds the z of the player's own layer that the edits are for. Its size does not have to match.
pub(super) fn find_made(floor: &Floor, made: &MadeLayers, edits: &LayerEdits) -> Option<i32> {
    let layer = &floor.layers[edits.way.find_in(floor)?];
    (made.contains_key(&layer.z) && edits.saved.shape.passes_cells_to(layer.grid.shape())).then_some(layer.z)
}
