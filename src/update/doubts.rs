//! Tells the game which edits were placed on less than certainty.

use super::record::Doubt;
use super::report::{NoteCode, Report};
use super::route::Route;
use crate::entity::Id;
use crate::state::{Baseline, ChunkDelta, Delta, Fate};
use std::collections::{HashMap, HashSet};

/// Reports each doubt of the route's records that concerns something which the save has edited.
pub(super) fn report_doubts(route: &Route, delta: &Delta, baseline: &Baseline, report: &mut Report) {
    if route.steps.iter().all(|update| update.doubts.is_empty()) {
        return;
    }
    // A doubt names things as the release before its record does.
    let mut before =
        Route { steps_for_other_objects: route.steps_for_other_objects.clone(), ..Route::default() };
    // Each is worked out when a doubt needs it, and holds until a record renames what is in it.
    let (mut floors, mut clusters, mut keys) = (None, None, None);
    let has_cells = delta.floors.iter().any(|floor| floor.cell_count() > 0);
    for update in &route.steps {
        let edited_floors = || -> HashMap<_, _> {
            delta.floors.iter().filter_map(|floor| Some((before.floor(&floor.id)?, floor))).collect()
        };
        let edited_clusters = || -> HashSet<_> {
            delta.entities.iter().filter_map(|chunk| before.floor(&chunk.body.cluster)).collect()
        };
        let key_of = |chunk: &ChunkDelta| before.key(chunk.body.key.as_ref()?, &baseline.state.floors);
        let edited_keys = || -> HashSet<_> { delta.entities.iter().filter_map(key_of).collect() };

        let mut is_touched = |doubt: &Doubt| match (&doubt.key, &doubt.floor, &doubt.layer) {
            (Some(key), ..) => keys.get_or_insert_with(edited_keys).contains(key),
            (None, Some(id), Some(name)) => {
                floors.get_or_insert_with(edited_floors).get(id).is_some_and(|floor| {
                    let mut ways = floor.layers.iter().map(|layer| before.layer(&floor.id, layer));
                    ways.any(|way| way.layer.is_some_and(|(_, its)| its.as_ref() == Some(name)))
                })
            }
            (None, Some(id), None) => {
                floors.get_or_insert_with(edited_floors).contains_key(id)
                    || clusters.get_or_insert_with(edited_clusters).contains(id)
            }
            (None, None, _) => has_cells,
        };
        for doubt in update.doubts.iter().filter(|doubt| is_touched(doubt)) {
            let message = format!("the save has edits where the update record is unsure: {:?}", doubt.text);
            let note = report.note(NoteCode::Unsure, 1, message);
            note.floor = doubt.floor.clone();
            note.name = doubt.key.clone().or(doubt.layer.clone());
        }
        if update.rules.rename_floors() {
            (floors, clusters, keys) = (None, None, None);
        } else if !update.keys.is_empty() {
            keys = None;
        }
        before.push(update);
    }
}

/// For a save that neither names its objects nor remembers their likeness, so that only their keys are left.
pub(super) fn report_bare_keys(delta: &Delta, baseline: &Baseline, report: &mut Report) {
    if baseline.stamp.release.objects == 0 {
        return;
    }
    let edited = delta.entities.iter().filter(|chunk| chunk.fate != Fate::New);
    let count = edited.filter(|chunk| baseline.objects().get(Id(chunk.number)).is_some()).count();
    if count > 0 {
        let message = format!(
            "the save does not say which objects it was made on, so their keys alone placed its edits (objects: {count})"
        );
        report.note(NoteCode::Unsure, count as u64, message);
    }
}

pub(super) fn report_recognised(route: &Route, report: &mut Report) {
    let count = route.recognised.count_renames();
    if count > 0 {
        let message = format!("objects that have other keys now, and were found by their likeness: {count}");
        report.note(NoteCode::ObjectsFound, count as u64, message);
    }
}
