//! Telling apart the cells that came from another release with no record to convert them. After an update is
//! rolled back and comes again, they are in its terms already, and its rules must pass them over.

use super::{Fate, FloorDelta, LayerDelta};
use crate::grid::sorting::gathered;
use crate::grid::{Cells, Name};
use std::collections::BTreeMap;

fn same_layer(a: &LayerDelta, b: &LayerDelta) -> bool {
    let matches = match (a.final_name(), b.final_name()) {
        (Some(a), Some(b)) => a == b,
        _ => a.z == b.z,
    };
    matches && b.fate != Fate::Removed
}

/// The edits whose origin is not known yet.
pub struct Unsorted<'a>(BTreeMap<Name, &'a mut FloorDelta>);

impl<'a> Unsorted<'a> {
    pub fn new(floors: &'a mut [FloorDelta]) -> Self {
        Self(gathered(floors.iter_mut().map(|floor| (floor.id.clone(), floor))))
    }

    /// Takes out the cells and backgrounds that `origin` has too, and gives them as edits in its terms, to
    /// be placed once the others have made, renamed and resized the floors and layers.
    pub fn take(&mut self, origin: &[FloorDelta]) -> Vec<FloorDelta> {
        let mut taken = Vec::new();
        for theirs in origin {
            let Some(ours) = self.0.get_mut(&theirs.id) else { continue };
            let mut floor = FloorDelta::blank(&theirs.id, Fate::Changed, theirs.fingerprint);
            floor.background = ours.background.take_if(|tile| theirs.background == Some(*tile));
            for layer in &theirs.layers {
                let ours = ours.layers.iter_mut().find(|ours| same_layer(layer, ours));
                let cells = ours.map_or_else(Cells::default, |ours| ours.cells.extract_shared(&layer.cells));
                if !cells.is_empty() {
                    let name = layer.final_name().clone();
                    let blank = LayerDelta::blank(layer.z, layer.fate, name, layer.final_shape());
                    floor.layers.push(LayerDelta { cells, ..blank });
                }
            }
            taken.extend(Some(floor).filter(|floor| !floor.is_blank()));
        }
        taken
    }
}
