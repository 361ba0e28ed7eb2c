//! Turns a state's marks into batches for a save, and turns them back for a load.

use super::records::Records;
use crate::base::{Mask, Name, Source};
use crate::delta::{Scope, agreement};
use crate::entity::Entities;
use crate::grid::{Creation, SquareDelta};
use crate::state::{
    Aspect, Batch, BatchKind, ChunkDelta, Delta, Fate, Floor, FloorDelta, Layer, LayerDelta, Marked, State,
};
use std::collections::BTreeMap;

/// Marked edits by their source, and by whether the baseline agrees with them.
#[derive(Default)]
pub(super) struct MarkedEdits(pub BTreeMap<(Source, BatchKind), Delta>);

impl MarkedEdits {
    /// Collects the marked edits of a whole world, or of a part with this scope.
    pub fn of(state: &State, shipped: &State, scope: Option<&Scope>) -> Self {
        let mut marked = Self::default();
        let mut add_floor =
            |floor: &Floor| marked.add_floor(floor, shipped.floors.get(&floor.id).map(|floor| &**floor));
        match scope {
            Some(scope) => {
                for floor in scope.floors.iter().filter_map(|id| state.floors.get(id)) {
                    add_floor(floor);
                }
            }
            // A floor with marks is never shared with the baseline, so the diff finds it.
            None => shipped.floors.by_rank().diff(state.floors.by_rank(), |_, _, floor| {
                if let Some(floor) = floor
                    && floor.has_marks()
                {
                    add_floor(floor);
                }
            }),
        }
        let chunks: Vec<(u64, Mask)> = match scope {
            Some(scope) => scope.slots.clone(),
            None => state.kept.entities.numbers().map(|number| (number, Mask::ALL)).collect(),
        };
        for (number, slots) in chunks {
            marked.add_chunk(state, shipped, number, slots);
        }
        // A part holds no variables.
        if scope.is_none() {
            marked.add_variables(state, shipped);
        }
        marked
    }

    fn add_variables(&mut self, state: &State, shipped: &State) {
        for (name, source) in state.kept.variables.sorted() {
            let value = state.variables.get(name);
            if value == shipped.variables.get(name) {
                let batch = self.0.entry((*source, BatchKind::Covered)).or_default();
                batch.variables.push((name.clone(), value.cloned()));
            }
        }
    }

    /// Returns the batch for edits from this source. The latest edits need none if the save's delta holds them.
    fn batch(&mut self, source: Source, is_covered: bool) -> Option<&mut Delta> {
        let kind = if is_covered { BatchKind::Covered } else { BatchKind::Origin };
        Some(self.0.entry((source.mark_if(is_covered)?, kind)).or_default())
    }

    fn floor(
        &mut self,
        id: &Name,
        shipped: Option<&Floor>,
        source: Source,
        is_covered: bool,
    ) -> Option<&mut FloorDelta> {
        let floors = &mut self.batch(source, is_covered)?.floors;
        if floors.last().is_none_or(|last| last.id != *id) {
            floors.push(FloorDelta::blank(id, Fate::Changed, shipped.map_or(0, Floor::fingerprint)));
        }
        floors.last_mut()
    }

    fn add_floor(&mut self, floor: &Floor, shipped: Option<&Floor>) {
        let is_covered = shipped.is_some_and(|shipped| shipped.active == floor.active);
        if let Some(edits) =
            floor.active_mark.and_then(|source| self.floor(&floor.id, shipped, source, is_covered))
        {
            edits.active = Some(floor.active);
        }
        let is_covered = shipped.is_some_and(|shipped| shipped.background == floor.background);
        if let Some(edits) =
            floor.background_mark.and_then(|source| self.floor(&floor.id, shipped, source, is_covered))
        {
            edits.background = Some(floor.background);
        }
        for layer in floor.layers.iter().filter(|layer| layer.grid.has_marks()) {
            let shipped_layer = shipped.and_then(|floor| floor.layer(layer.z));
            let shipped_layer =
                shipped_layer.filter(|shipped| shipped.grid.shape().resizes_to(layer.grid.shape()));
            for ((source, is_covered), delta) in marked_cells(layer, shipped_layer) {
                if let Some(edits) = self.floor(&floor.id, shipped, source, is_covered) {
                    edits.layers.push(delta);
                }
            }
        }
    }

    fn add_chunk(&mut self, state: &State, shipped: &State, number: u64, slots: Mask) {
        let Some(marks) = state.kept.entities.chunk(number) else { return };
        let Some((chunk, as_shipped)) = state.entities.chunk(number).zip(shipped.entities.chunk(number))
        else {
            return;
        };
        let mut batches: BTreeMap<(Source, bool), Vec<(Aspect, Mask)>> = BTreeMap::new();
        // A component with a marked field is an edit too. The marks on whole aspects come first, and say more.
        let mut seen: BTreeMap<Aspect, Mask> = BTreeMap::new();
        for (what, marks) in marks {
            let aspect = match what {
                Marked::Aspect(aspect) => aspect.clone(),
                Marked::Field { key, .. } => Aspect::Component(key.clone()),
            };
            let seen = seen.entry(aspect.clone()).or_default();
            for (source, marked) in marks.iter() {
                let marked = marked & slots & chunk.loaded() & !*seen;
                *seen = *seen | marked;
                let covered = agreement(&chunk, &as_shipped, &aspect, marked);
                for (is_covered, slots) in [(true, covered), (false, marked & !covered)] {
                    if !slots.is_empty() {
                        batches.entry((source, is_covered)).or_default().push((aspect.clone(), slots));
                    }
                }
            }
        }
        for ((source, is_covered), aspects) in batches {
            if let Some(batch) = self.batch(source, is_covered) {
                let mut edits = ChunkDelta::of_aspects(number, &chunk, &aspects);
                edits.note_edited_fields(&shipped.entities, &state.kept.entities);
                batch.entities.push(edits);
            }
        }
    }
}

/// A layer's marked cells, by their source and by whether the baseline agrees with them.
fn marked_cells(layer: &Layer, shipped: Option<&Layer>) -> BTreeMap<(Source, bool), LayerDelta> {
    let shape = layer.grid.shape();
    let mut blank = LayerDelta::naming(shipped.unwrap_or(layer), Fate::Changed);
    blank.resized = Some(shape).filter(|shape| *shape != blank.shape);
    let mut deltas = BTreeMap::new();
    if let Some(Creation { source, shape }) = layer.grid.creation_mark().filter(|_| shipped.is_none()) {
        deltas.insert((source, false), LayerDelta { shape, ..LayerDelta::naming(layer, Fate::New) });
    }
    for (source, changed) in layer.grid.marked_cells() {
        let covered =
            shipped.map_or(Mask::NONE, |shipped| shipped.grid.agreement_with(&layer.grid, &changed));
        for (is_covered, mask) in [(true, covered), (false, changed.mask & !covered)] {
            let shape = deltas.get(&(source, is_covered)).map_or(shape, LayerDelta::final_shape);
            let mask = mask & shape.cells_in_square(changed.x, changed.y);
            if !mask.is_empty() {
                let delta = deltas.entry((source, is_covered)).or_insert_with(|| blank.clone());
                delta.cells.0.push(SquareDelta { mask, ..changed.clone() });
            }
        }
    }
    for delta in deltas.values_mut() {
        delta.notes = layer.grid.notes_of(&delta.cells);
    }
    deltas
}

/// Marks the edits that the batch and the state share. The batch must need no rule. Returns the edits that cannot be
/// marked: removals, and things that both the player and the baseline made.
pub(super) fn mark(state: &mut State, shipped: &Entities, batch: &Batch, source: Source) -> Delta {
    let mut unmarked = Delta::default();
    for saved in &batch.edits.floors {
        let has_no_mark = |layer: &&LayerDelta| {
            layer.fate == Fate::Removed || layer.fate == Fate::New && batch.kind == BatchKind::Covered
        };
        let layers = saved.layers.iter().filter(has_no_mark).cloned().collect();
        let rest = FloorDelta { layers, ..FloorDelta::blank(&saved.id, saved.fate, saved.fingerprint) };
        if !rest.is_blank() {
            unmarked.floors.push(rest);
        }
        if let Some(floor) = state.floors.get_mut(&saved.id) {
            mark_floor(floor, saved, batch.kind, source);
        }
    }
    for (name, value) in &batch.edits.variables {
        if state.variables.get(name) == value.as_ref() {
            state.kept.variables.insert(name, source);
        }
    }
    for saved in &batch.edits.entities {
        let aspects = if saved.fate == Fate::Changed { saved.aspects() } else { Vec::new() };
        if aspects.is_empty() {
            unmarked.entities.push(saved.clone());
        }
        let Some(chunk) = state.entities.chunk(saved.number) else { continue };
        for (aspect, slots) in aspects {
            let same =
                agreement(&chunk, &saved.body, &aspect, slots & saved.fitting_slots(&chunk) & chunk.loaded());
            state.kept.entities.add(saved.number, Marked::Aspect(aspect), source, same);
        }
        saved.mark_edited_fields(shipped, &mut state.kept.entities);
    }
    unmarked
}

fn mark_floor(floor: &mut Floor, saved: &FloorDelta, kind: BatchKind, source: Source) {
    if saved.active == Some(floor.active) {
        floor.active_mark = Some(source);
    }
    if saved.background == Some(floor.background) {
        floor.background_mark = Some(source);
    }
    for delta in &saved.layers {
        let Some(index) = floor.index_of(delta.z) else { continue };
        let grid = &mut floor.layers[index].grid;
        let same = grid.extract_agreeing(&mut delta.cells.clone());
        grid.mark(source, &same);
        if delta.fate == Fate::New && kind == BatchKind::Origin && delta.shape.resizes_to(grid.shape()) {
            grid.mark_creation(Creation { source, shape: delta.shape });
        }
    }
}

/// Whether [`mark`] finds the things of a batch in the state, which it takes by their saved names and z.
pub(super) fn can_mark(batch: &Batch, shipped: &State, records: &Records) -> bool {
    let has_values =
        |floor: &FloorDelta| floor.active.is_some() || floor.background.is_some() || floor.cell_count() > 0;
    let edits = &batch.edits;
    if !edits.floors.iter().any(has_values) && edits.entities.iter().all(|chunk| chunk.aspects().is_empty()) {
        return true;
    }
    // Version 1.0 leaves covered edits as they were saved, also where a layer has another z.
    let has_its_saved_z = |saved: &FloorDelta, layer: &LayerDelta| {
        let by_name = layer.name.as_ref().and_then(|name| {
            let floor = shipped.floors.get(&saved.id)?;
            Some(floor.layers[floor.index_of_name(name)?].z)
        });
        by_name.is_none_or(|z| z == layer.z)
    };
    let route = records.route(batch.release);
    route.steps.is_empty()
        && !route.changes_keys()
        && edits.floors.iter().all(|floor| floor.layers.iter().all(|layer| has_its_saved_z(floor, layer)))
}
