//! Makes, moves and removes floors, and resets those that the update changed.

use super::merge::{Merge, OnChange};
use super::pass::Pass;
use super::report::NoteCode;
use crate::base::error::Result;
use crate::base::{Name, Release};
use crate::state::{Fate, Floor, FloorDelta};
use std::collections::BTreeMap;

impl Merge<'_> {
    fn is_updated(&self, id: &str, saved: &FloorDelta) -> bool {
        let shipped = self.shipped.floors.get(id);
        shipped.is_some_and(|floor| saved.fate == Fate::New || floor.fingerprint() != saved.fingerprint)
    }

    pub(super) fn report_updated_floors(&mut self, release: Release, floors: &[FloorDelta]) {
        let route = self.records.route(release);
        for saved in floors {
            if let Some(id) = route.floor(&saved.id).filter(|id| self.is_updated(id, saved)) {
                let cells = saved.cell_count();
                self.report.note_changed_floor(&id, cells);
            }
        }
    }

    /// Drops all edits to each floor that the update changed, except to its active flag.
    pub(super) fn reset_updated_floors(&mut self, passes: &mut [Pass]) {
        if self.on_change != OnChange::ResetFloors {
            return;
        }
        // This counts each floor's dropped cells, or is `None` if it is not reset. Its latest edits decide that.
        let mut dropped: BTreeMap<Name, Option<u64>> = BTreeMap::new();
        for pass in passes.iter_mut().rev() {
            for edits in &mut pass.floors {
                let Some(id) = &edits.id else { continue };
                let has_fingerprint = pass.is_delta || edits.saved.fate != Fate::New;
                let is_updated = has_fingerprint && self.is_updated(id, &edits.saved);
                if let Some(cells) = dropped.entry(id.clone()).or_insert(is_updated.then_some(0)) {
                    *cells += edits.layers.drain(..).map(|layer| layer.saved.cells.count()).sum::<u64>();
                    let blank = FloorDelta::blank(&edits.saved.id, Fate::Changed, edits.saved.fingerprint);
                    edits.saved = FloorDelta { active: edits.saved.active, ..blank };
                }
            }
        }
        for (id, cells) in dropped.into_iter().filter_map(|(id, cells)| Some((id, cells?))) {
            let message = format!(
                "floor {id:?} was reset to its updated state, without the player's edits (cells: {cells})"
            );
            self.report.note(NoteCode::FloorReset, cells, message).floor(&id);
        }
    }

    pub(super) fn arrange_floors(&mut self, pass: &mut Pass) -> Result {
        let floors = &mut self.state.floors;
        for edits in &mut pass.floors {
            let saved = &mut edits.saved;
            let shipped = edits.id.as_ref().and_then(|id| self.shipped.floors.get(id));
            let is_covered = match saved.fate {
                Fate::Changed => false,
                Fate::New => shipped.is_some(),
                Fate::Removed => shipped.is_none_or(|floor| floors.get(&floor.id).is_none()),
            };
            if is_covered {
                pass.covered.floors.push(FloorDelta::blank(&saved.id, saved.fate, saved.fingerprint));
            }
            match (&edits.id, saved.fate) {
                (id, Fate::Removed) => {
                    let removed = id.as_ref().and_then(|id| floors.remove(id));
                    if let Some(floor) = removed.filter(|_| pass.route.is_guess && !is_covered) {
                        pass.guessed.floors.push(FloorDelta::blank(&floor.id, Fate::Removed, 0));
                    }
                }
                (Some(id), Fate::New) if floors.get(id).is_none() => {
                    floors.push(Floor::new(id))?;
                }
                (Some(id), _) if floors.get(id).is_some() => {
                    if saved.moved
                        && let Some(floor) = floors.remove(id)
                    {
                        floors.push(floor)?;
                    }
                }
                _ => continue,
            }
            saved.fate = Fate::Changed;
            saved.moved = false;
        }
        Ok(())
    }
}
