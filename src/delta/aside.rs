//! Edits that a load could not turn into differences from its baseline, kept for one that can.

use super::{Delta, Fate, FloorDelta, LayerDelta, NoteCode, Report, Route};
use crate::world::{Carried, Floor, State};

/// The numbers are the format's. Only the first kind is reported, as the player misses nothing of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchKind {
    /// The baseline has no place for the edits.
    Unplaced = 0,
    /// The baseline agreed with the edits.
    Covered = 1,
    /// A copy of edits that were placed with no record to convert them, which tells their release.
    Origin = 2,
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub kind: BatchKind,
    /// The release in whose terms the edits are.
    pub release: u64,
    /// Names the baseline and the rules with which they were last tried. They wait until those change.
    pub tried: u64,
    pub edits: Delta,
    /// What a later version put beside the edits.
    pub unknown: Vec<Carried>,
}

impl Batch {
    /// How many cells and entities `edits` change. A floor with no changed cell counts as one.
    pub fn weight(edits: &Delta) -> u64 {
        let floors = edits.floors.iter().map(|floor| floor.cell_count().max(1));
        floors.chain(edits.entities.iter().map(|chunk| chunk.slots.count() as u64)).sum()
    }

    /// Adds a note on each floor, layer and entity chunk, with the reason why `base` has no place for it.
    pub fn describe(&self, base: &State, route: &Route, report: &mut Report) {
        if self.kind != BatchKind::Unplaced {
            return;
        }
        for floor in &self.edits.floors {
            let id = &floor.id;
            match route.floor(id).and_then(|id| base.floors.get(&id)) {
                Some(shipped) if !floor.layers.is_empty() => {
                    floor
                        .layers
                        .iter()
                        .for_each(|layer| describe_layer(floor, layer, shipped, route, report));
                }
                shipped => {
                    let reason =
                        if shipped.is_some() { "they no longer fit it" } else { "it is not in the baseline" };
                    let cells = floor.cell_count();
                    let message =
                        format!("the edits to floor {id:?} (cells: {cells}) are set aside: {reason}");
                    report.note(NoteCode::SetAside, cells, message).floor(id);
                }
            }
        }
        for chunk in &self.edits.entities {
            let (count, cluster) = (chunk.slots.count() as u64, &chunk.body.cluster);
            let reason = if chunk.fate == Fate::New {
                "the baseline uses the same ids"
            } else {
                "not in the baseline"
            };
            let message = match &chunk.body.key {
                Some(key) => format!("the edits to entity {key:?} are set aside: {reason}"),
                None => {
                    format!("the edits to cluster {cluster:?} (entities: {count}) are set aside: {reason}")
                }
            };
            report.note(NoteCode::SetAside, count, message).name(chunk.body.key.as_ref().unwrap_or(cluster));
        }
    }
}

fn describe_layer(
    floor: &FloorDelta,
    layer: &LayerDelta,
    shipped: &Floor,
    route: &Route,
    report: &mut Report,
) {
    let way = route.layer(&floor.id, layer);
    let reason = match way.find_in(shipped).map(|index| shipped.layers[index].grid.shape()) {
        None => "the layer is not in the baseline".to_owned(),
        Some(shape) if !way.admits(shape) => format!("the layer was {} and is now {shape}", layer.shape),
        Some(_) => "their place or their tile is gone".to_owned(),
    };
    let (id, z, cells) = (&floor.id, layer.z, layer.cells.count());
    let name = layer.name.as_ref().map_or(String::new(), |name| format!(" ({name:?})"));
    let message = format!("the edits to floor {id:?}, z {z}{name} (cells: {cells}) are set aside: {reason}");
    report.note(NoteCode::SetAside, cells, message).floor(id).layer(z, &layer.name);
}
