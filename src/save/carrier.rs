//! Carrying a save's edits, and those that it had set aside, onto a baseline.

use crate::delta::{
    Batch, BatchKind, Delta, FloorDelta, Leftovers, Merge, NoteCode, OnChange, Report, Route, Scope,
    Unsorted, Update,
};
use crate::entity::Id;
use crate::error::{Result, ensure};
use crate::format::{batch_of, carry_batch};
use crate::grid::digest::Digest;
use crate::grid::sorting::sort_by_key;
use crate::limits::Budget;
use crate::world::{Baseline, Carried, Stamp, State};
use std::sync::Arc;

pub struct Carrier<'a> {
    merge: Merge<'a>,
    baseline: &'a Baseline,
    updates: &'a [Arc<Update>],
    kept: Vec<Carried>,
}

impl<'a> Carrier<'a> {
    pub fn new(merge: Merge<'a>, baseline: &'a Baseline, updates: &'a [Arc<Update>]) -> Self {
        Self { merge, baseline, updates, kept: Vec::new() }
    }

    fn route(&self, release: u64) -> Route<'a> {
        Route::new(self.updates, release, self.baseline.stamp.release)
    }

    fn reaches_baseline(&self, release: u64) -> bool {
        Route::exists(self.updates, release, self.baseline.stamp.release)
    }

    fn tried(&self, route: &Route) -> u64 {
        let Stamp { release, rest } = self.baseline.stamp;
        route.0.iter().fold(Digest(release).number(rest), |digest, update| update.digest(digest)).0
    }

    /// `has_rules` says that the game which made the save had update rules.
    pub fn run(
        mut self,
        stamp: Stamp,
        has_rules: bool,
        mut delta: Delta,
        carried: Vec<Carried>,
        scope: &mut Scope,
        budget: &mut Budget,
    ) -> Result<State> {
        let (updated, on_change, route) =
            (stamp != self.baseline.stamp, self.merge.on_change, self.route(stamp.release));
        if updated {
            self.announce(stamp, has_rules, &route)?;
        }

        // Older edits first, so that the player's later ones lie on top. A reset is about the save's own floors.
        if on_change == OnChange::ResetFloors {
            self.merge.on_change = OnChange::Merge;
        }
        let (mut converting, mut unconverted) = (Vec::new(), Vec::new());
        for chunk in carried {
            match batch_of(&chunk, budget)? {
                Some(batch) if batch.kind != BatchKind::Origin => self.retry(batch, chunk)?,
                Some(batch) if self.reaches_baseline(batch.release) => converting.push(batch),
                Some(batch) if updated => unconverted.push(batch),
                Some(_) => self.kept.push(chunk),
                None => self.kept.push(unknown(chunk, self.merge.report)),
            }
        }
        self.merge.on_change = on_change;

        narrow(&mut converting, &mut delta.floors);
        if has_rules && route.0.is_empty() && stamp.release != self.baseline.stamp.release {
            let (edits, unknown) = (Delta { floors: delta.floors.clone(), ..Delta::default() }, Vec::new());
            unconverted.push(Batch {
                kind: BatchKind::Origin,
                release: stamp.release,
                tried: 0,
                edits,
                unknown,
            });
        }
        let leftovers = self.merge.place(delta, &route, updated)?;
        self.keep(stamp.release, &route, leftovers, Vec::new())?;
        converting.into_iter().try_for_each(|batch| self.convert(batch))?;
        self.keep_origins(unconverted)?;

        if updated {
            self.follow(scope, &route);
        }
        Ok(State { carried: self.kept, ..self.merge.state })
    }

    /// Reports that the baseline is not the save's, or refuses the save for that.
    fn announce(&mut self, stamp: Stamp, has_rules: bool, route: &Route) -> Result {
        let (now, end) = (self.baseline.stamp.release, route.end(stamp.release));
        let what = match stamp.release {
            then if then == now => "the maps are the same, but not the flags, variables or entities".into(),
            then => format!("the save is from release {then:#018x}, and the baseline is {now:#018x}"),
        };
        let message = format!("the baseline has changed since the save: {what}");
        ensure!(self.merge.on_change != OnChange::Refuse, BaselineChanged, "{message}");
        let report = &mut *self.merge.report;
        report.note(NoteCode::BaselineChanged, 1, message);
        if !route.0.is_empty() {
            let count = route.0.len() as u64;
            report.note(
                NoteCode::RulesApplied,
                count,
                format!("update records whose rules were applied: {count}"),
            );
        }
        if end != now && (has_rules || !self.updates.is_empty()) {
            let message =
                format!("no update record leads from release {end:#018x} to the baseline, {now:#018x}");
            report.note(NoteCode::NoRecord, 1, message);
        }
        Ok(())
    }

    /// Puts a part's scope in the baseline's terms.
    fn follow(&self, scope: &mut Scope, route: &Route) {
        scope.floors = scope.floors.iter().filter_map(|id| route.floor(id)).collect();
        let ids = &self.merge.report.ids;
        let moved = |number| ids.get(&Id(number)).filter(|id| id.is_keyed()).map_or(number, |id| id.0);
        scope.slots.iter_mut().for_each(|(number, _)| *number = moved(*number));
        sort_by_key(&mut scope.slots, |(number, _)| *number);
        scope.slots.dedup_by_key(|(number, _)| *number);
    }

    /// That a floor changed is said of the save's own release only.
    fn place_quietly(&mut self, place: impl FnOnce(&mut Merge) -> Result<Leftovers>) -> Result<Leftovers> {
        let known = self.merge.report.notes.len();
        let leftovers = place(&mut self.merge)?;
        let notes = &mut self.merge.report.notes;
        let newer = notes.split_off(known);
        notes.extend(newer.into_iter().filter(|note| note.code != NoteCode::FloorChanged));
        Ok(leftovers)
    }

    fn retry(&mut self, batch: Batch, chunk: Carried) -> Result {
        let route = self.route(batch.release);
        if batch.tried == self.tried(&route) {
            batch.describe(&self.baseline.state, &route, self.merge.report);
            self.kept.push(chunk);
            return Ok(());
        }
        let weight = Batch::weight(&batch.edits);
        let leftovers = self.place_quietly(|merge| merge.place(batch.edits, &route, true))?;
        let returned = weight.saturating_sub(Batch::weight(&leftovers.aside));
        if returned > 0 && batch.kind == BatchKind::Unplaced {
            let message = format!("edits that were set aside fit again, and are back: {returned}");
            self.merge.report.note(NoteCode::Returned, returned, message);
        }
        self.keep(batch.release, &route, leftovers, batch.unknown)
    }

    /// Places cells by the records from the release that they came from, instead of those from the save's.
    fn convert(&mut self, batch: Batch) -> Result {
        let route = self.route(batch.release);
        let leftovers = self.place_quietly(|merge| merge.place_only_floors(batch.edits.floors, &route))?;
        self.keep(batch.release, &route, leftovers, batch.unknown)
    }

    fn keep(&mut self, release: u64, route: &Route, leftovers: Leftovers, unknown: Vec<Carried>) -> Result {
        let batches = [
            (BatchKind::Unplaced, leftovers.aside, unknown),
            (BatchKind::Covered, leftovers.covered, Vec::new()),
        ];
        let tried = self.tried(route);
        for (kind, edits, unknown) in batches {
            let batch = Batch { kind, release, tried, edits, unknown };
            batch.describe(&self.baseline.state, route, self.merge.report);
            self.carry(&batch)?;
        }
        Ok(())
    }

    /// Keeps each cell that the load placed unconverted once, under the earliest release that had it.
    fn keep_origins(&mut self, mut batches: Vec<Batch>) -> Result {
        if !batches.is_empty() {
            narrow(
                &mut batches,
                &mut FloorDelta::list(&self.baseline.state.floors, &self.merge.state.floors),
            );
        }
        batches.iter().try_for_each(|batch| self.carry(batch))
    }

    fn carry(&mut self, batch: &Batch) -> Result {
        if batch.edits.has_edits() || !batch.unknown.is_empty() {
            self.kept.push(carry_batch(batch)?);
        }
        Ok(())
    }
}

/// Leaves each batch only the cells that `floors` still has, and takes those out of `floors`.
fn narrow(batches: &mut [Batch], floors: &mut [FloorDelta]) {
    if !batches.is_empty() {
        let mut unsorted = Unsorted::new(floors);
        batches.iter_mut().for_each(|batch| batch.edits.floors = unsorted.take(&batch.edits.floors));
    }
}

pub fn unknown(chunk: Carried, report: &mut Report) -> Carried {
    let (of, version, size) = (chunk.tag >> 1, chunk.version, chunk.bytes.len());
    let message = format!(
        "a chunk of type {of}, version {version}, with {size} bytes is from a newer tilevault, and is kept"
    );
    report.note(NoteCode::NewerData, size as u64, message);
    chunk
}
