//! Lists the edits that are set aside, and discards them.

use super::records::Records;
use super::report::{NoteCode, Report};
use super::route::Route;
use super::updates::Updates;
use crate::entity::Id;
use crate::state::{
    Baseline, BatchKind, ChunkDelta, Delta, Fate, Floor, FloorDelta, Kept, KeptBatch, LayerDelta, State,
    Subject,
};

/// Counts the cells and entities that `edits` change. A floor with no changed cell counts as one.
pub(super) fn weight(edits: &Delta) -> u64 {
    let floors = edits.floors.iter().map(|floor| floor.cell_count().max(1));
    floors.chain(edits.entities.iter().map(|chunk| chunk.slots.count() as u64)).sum()
}

pub fn list_aside(state: &State, baseline: Option<&Baseline>, updates: &Updates) -> Report {
    let nothing = Baseline::new(State::default());
    let mut report = Report::default();
    let baseline = baseline.unwrap_or(&nothing);
    let mut records = Records::new(updates, baseline);
    records.likenesses = state.kept.likenesses.clone();
    describe_kept(state, &baseline.state, &records, &mut report);
    report
}

/// Discards all edits that are set aside. Given a floor, it discards only those of that floor and its cluster.
pub fn discard_aside(kept: &mut Kept, floor: Option<&str>) {
    let Some(floor) = floor else {
        kept.batches =
            kept.batches.iter().filter(|kept| kept.batch.kind != BatchKind::Unplaced).cloned().collect();
        return kept.unknown.clear();
    };
    kept.batches.reduce([Subject::Floor(floor), Subject::Cluster(floor)], |batch| {
        if batch.kind != BatchKind::Unplaced {
            return Some(batch.clone());
        }
        let mut edits = batch.edits.clone();
        edits.floors.retain(|edits| *edits.id != *floor);
        edits.entities.retain(|edits| *edits.body.cluster != *floor);
        batch.with_edits(edits)
    });
}

/// Adds a note on each floor, layer and entity chunk that is set aside, and on each segment of a later tilevault.
pub(super) fn describe_kept(state: &State, shipped: &State, records: &Records, report: &mut Report) {
    for KeptBatch { batch, .. } in
        state.kept.batches.iter().filter(|kept| kept.batch.kind == BatchKind::Unplaced)
    {
        let route = records.route(batch.release);
        for floor in &batch.edits.floors {
            describe_floor(floor, shipped, &route, report);
        }
        for chunk in &batch.edits.entities {
            describe_chunk(chunk, state, &route, report);
        }
    }
    for segment in &state.kept.unknown {
        let of = segment.tag >> 1;
        let version = segment.version;
        let size = segment.bytes.len();
        let message = format!(
            "a chunk of type {of}, version {version}, with {size} bytes is from a newer tilevault, and is kept"
        );
        report.note(NoteCode::NewerData, size as u64, message);
    }
}

fn describe_chunk(chunk: &ChunkDelta, state: &State, route: &Route, report: &mut Report) {
    let count = chunk.slots.count() as u64;
    let cluster = &chunk.body.cluster;
    let key = &chunk.body.key;
    let number = key
        .as_ref()
        .map_or(Some(chunk.number), |key| Some(Id::of_key(&route.key(key, &state.floors)?).chunk()));
    let reason = match number.and_then(|number| state.entities.chunk(number)) {
        _ if chunk.fate == Fate::New => "the baseline uses the same ids",
        Some(here) if !(here.unloaded & chunk.slots).is_empty() => "they wait for the part that holds it",
        Some(_) if key.is_some() => "a later edit from another release lies over them",
        _ if key.is_some() && state.entities.has_chunk(chunk.number) => {
            "not in the baseline, where its key names another"
        }
        _ => "not in the baseline",
    };
    let message = match key {
        Some(key) => format!("the edits to entity {key:?} are set aside: {reason}"),
        None => format!("the edits to cluster {cluster:?} (entities: {count}) are set aside: {reason}"),
    };
    report.note(NoteCode::SetAside, count, message).name(key.as_ref().unwrap_or(cluster));
}

fn describe_floor(floor: &FloorDelta, shipped: &State, route: &Route, report: &mut Report) {
    let id = &floor.id;
    let cells = floor.cell_count();
    match route.floor(id).and_then(|id| shipped.floors.get(&id)) {
        Some(shipped) if !floor.layers.is_empty() => {
            for layer in &floor.layers {
                describe_layer(floor, layer, shipped, route, report);
            }
        }
        shipped => {
            let reason =
                if shipped.is_some() { "they no longer fit it" } else { "it is not in the baseline" };
            let message = format!("the edits to floor {id:?} (cells: {cells}) are set aside: {reason}");
            report.note(NoteCode::SetAside, cells, message).floor(id);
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
        Some(_) => {
            "their place or their tile is gone, or a later edit from another release lies there".to_owned()
        }
    };
    let id = &floor.id;
    let z = layer.z;
    let cells = layer.cells.count();
    let name = layer.name.as_ref().map_or(String::new(), |name| format!(" ({name:?})"));
    let message = format!("the edits to floor {id:?}, z {z}{name} (cells: {cells}) are set aside: {reason}");
    report.note(NoteCode::SetAside, cells, message).floor(id).layer(z, &layer.name);
}
