//! Finds the edits in a save's delta that were made earlier. An origin batch holds a copy of them.

use crate::base::{Mask, Name};
use crate::delta::agreement;
use crate::state::{ChunkDelta, Delta, Fate, FloorDelta, LayerDelta};
use std::collections::HashMap;

/// Takes out of `edits` those that `copy` has too. The rest of `copy` is stale, because an older tilevault saves the
/// copy again whatever the player does.
pub(super) fn extract_shared(edits: &mut Delta, copy: &Delta) -> Delta {
    let mut shared = Delta::default();
    let mut floors: HashMap<Name, &mut FloorDelta> =
        edits.floors.iter_mut().map(|floor| (floor.id.clone(), floor)).collect();
    for theirs in &copy.floors {
        let ours = floors.get_mut(&theirs.id);
        shared
            .floors
            .extend(ours.map(|ours| extract_from_floor(ours, theirs)).filter(|floor| !floor.is_blank()));
    }
    for theirs in &copy.entities {
        if let Ok(index) = edits.entities.binary_search_by_key(&theirs.number, |ours| ours.number) {
            shared.entities.extend(extract_from_chunk(&mut edits.entities[index], theirs));
        }
    }
    edits.floors.retain(|floor| !floor.is_blank());
    edits.entities.retain(|chunk| !chunk.is_blank());
    shared
}

fn extract_from_floor(ours: &mut FloorDelta, theirs: &FloorDelta) -> FloorDelta {
    let mut shared = FloorDelta::blank(&ours.id, Fate::Changed, ours.fingerprint);
    if (ours.fate, theirs.fate) == (Fate::Removed, Fate::Removed) {
        std::mem::swap(&mut ours.fate, &mut shared.fate);
    }
    shared.background = ours.background.take_if(|tile| theirs.background == Some(*tile));
    shared.active = ours.active.take_if(|active| theirs.active == Some(*active));
    shared.tilesets = ours.tilesets.take_if(|tilesets| theirs.tilesets.as_ref() == Some(tilesets));
    for their_layer in &theirs.layers {
        let Some(index) = ours.layers.iter().position(|layer| is_same_layer(layer, their_layer)) else {
            continue;
        };
        let layer = &mut ours.layers[index];
        let mut taken = layer.extract_shared(&their_layer.cells);
        if layer.fate == their_layer.fate
            && layer.fate != Fate::Changed
            && layer.shape.resizes_to(their_layer.shape)
        {
            taken.fate = layer.fate;
            taken.shape = their_layer.shape;
        }
        // A new layer with later cells is in both, so that it has room for them wherever they go.
        if layer.is_blank() || taken.fate != Fate::Changed && layer.cells.is_empty() && !layer.changes_pins()
        {
            ours.layers.remove(index);
        }
        shared
            .layers
            .extend(Some(taken).filter(|taken| taken.fate != Fate::Changed || !taken.cells.is_empty()));
    }
    shared
}

fn is_same_layer(ours: &LayerDelta, theirs: &LayerDelta) -> bool {
    let has_same_name = match (ours.final_name(), theirs.final_name()) {
        (Some(our_name), Some(their_name)) => {
            our_name == their_name || (ours.z, &ours.name) == (theirs.z, &theirs.name)
        }
        _ => ours.z == theirs.z,
    };
    has_same_name && (ours.fate == Fate::Removed) == (theirs.fate == Fate::Removed)
}

fn extract_from_chunk(ours: &mut ChunkDelta, theirs: &ChunkDelta) -> Option<ChunkDelta> {
    if (ours.fate, theirs.fate) != (Fate::Changed, Fate::Changed) {
        return None;
    }
    let destroyed = |delta: &ChunkDelta| delta.reborn & !delta.body.occupied;
    let both_destroyed = destroyed(ours) & destroyed(theirs);
    if ours.body.key.is_some() && !both_destroyed.is_empty() {
        let shared = ChunkDelta { moved: false, ..ours.only(both_destroyed) };
        *ours = ours.only(!both_destroyed);
        return Some(shared);
    }
    let body = ours.body.clone();
    let their_aspects = theirs.aspects();
    let shared = ours.extract_aspects(|aspect, slots| {
        let of_aspect = their_aspects.iter().filter(|(its, _)| its == aspect);
        agreement(
            &body,
            &theirs.body,
            aspect,
            slots & of_aspect.fold(Mask::NONE, |all, (_, slots)| all | *slots),
        )
    });
    Some(shared).filter(|shared| !shared.is_blank())
}
