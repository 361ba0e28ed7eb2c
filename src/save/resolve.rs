//! From a decoded save and a baseline to the state that the save means there. Touches no world.

use crate::delta::{Batch, Delta, Fate, Merge, NoteCode, OnChange, Report, Route, SaveKind, Scope, Update};
use crate::entity::Id;
use crate::error::{Result, ensure, error};
use crate::format::{Save, Whole, batch_of, carry_batch};
use crate::grid::Name;
use crate::grid::digest::Digest;
use crate::grid::sorting::sort_by_key;
use crate::limits::Budget;
use crate::world::{Baseline, Carried, Stamp, State};
use std::sync::Arc;

pub struct Resolved {
    pub state: State,
    /// In the baseline's terms.
    pub scope: Scope,
    /// The sections that the save sets or removes.
    pub sections: Vec<Name>,
    pub report: Report,
}

pub fn resolve(
    save: Save,
    baseline: Option<&Baseline>,
    updates: &[Arc<Update>],
    on_change: OnChange,
    budget: &mut Budget,
) -> Result<Resolved> {
    let Save { head, mut scope, whole, delta, carried, .. } = save;
    ensure!(
        head.kind != SaveKind::Update,
        WrongType,
        "this is an update record, not a save; give it to tv_update_load"
    );
    let mut report =
        Report { kind: head.kind, level: head.level as u32, details: head.details, ..Report::default() };
    let sections = delta.sections.iter().map(|(id, _)| id.clone()).collect();
    let state = match (head.stamp, baseline, whole) {
        (Some(stamp), Some(baseline), _) => {
            let mut merge = Merge::new(&baseline.state, on_change, &mut report);
            merge.may_change_ids = head.kind == SaveKind::World;
            Carrier { merge, baseline, updates, kept: Vec::new() }
                .run(stamp, delta, carried, &mut scope, budget)?
        }
        (Some(_), None, None) => {
            return Err(error!(
                NoBaseline,
                "the save holds only changes, and the world has no baseline; set that first"
            ));
        }
        (stamp, _, whole) => {
            let mut state = match whole.filter(|_| stamp.is_some()) {
                Some(whole) => without_baseline(whole, delta)?,
                None => standalone(delta)?,
            };
            state.carried = carried;
            describe_carried(&state.carried, baseline, updates, &mut report, budget)?;
            state
        }
    };
    Ok(Resolved { state, scope, sections, report })
}

fn standalone(delta: Delta) -> Result<State> {
    let all_new = delta
        .floors
        .iter()
        .all(|floor| floor.fate == Fate::New && floor.layers.iter().all(|layer| layer.fate == Fate::New))
        && delta.entities.iter().all(|chunk| chunk.fate == Fate::New);
    ensure!(all_new, Damaged, "the save stands alone, yet it changes what a baseline holds");
    delta.applied_to(&State::default())
}

fn without_baseline(whole: Whole, delta: Delta) -> Result<State> {
    let shipped = State { floors: whole.floors, ..standalone(whole.shipped)? };
    Delta { floors: Vec::new(), ..delta }.applied_to(&shipped)
}

/// Carries a save's edits, and those that it had set aside, onto a baseline.
struct Carrier<'a> {
    merge: Merge<'a>,
    baseline: &'a Baseline,
    updates: &'a [Arc<Update>],
    kept: Vec<Carried>,
}

impl<'a> Carrier<'a> {
    fn route(&self, release: u64) -> Route<'a> {
        Route::new(self.updates, release, self.baseline.stamp.release)
    }

    fn tried(&self, route: &Route) -> u64 {
        let Stamp { release, rest } = self.baseline.stamp;
        route.0.iter().fold(Digest(release).number(rest), |digest, update| update.digest(digest)).0
    }

    fn run(
        mut self,
        stamp: Stamp,
        delta: Delta,
        carried: Vec<Carried>,
        scope: &mut Scope,
        budget: &mut Budget,
    ) -> Result<State> {
        let (updated, on_change, route) =
            (stamp != self.baseline.stamp, self.merge.on_change, self.route(stamp.release));
        if updated {
            let releases = format!(
                "the save is from release {:#018x}, and the baseline is {:#018x}",
                stamp.release, self.baseline.stamp.release
            );
            let what = if stamp.release == self.baseline.stamp.release {
                "the maps are the same, but not the flags, variables or entities"
            } else {
                &releases
            };
            ensure!(
                on_change != OnChange::Refuse,
                BaselineChanged,
                "the baseline has changed since the save: {what}"
            );
            self.merge.report.note(
                NoteCode::BaselineChanged,
                1,
                format!("the baseline has changed since the save: {what}"),
            );
        }
        if !route.0.is_empty() {
            let count = route.0.len() as u64;
            self.merge.report.note(
                NoteCode::RulesApplied,
                count,
                format!("update records whose rules were applied: {count}"),
            );
        }

        // Older edits first, so that the player's later ones lie on top. A reset is about the save's own floors.
        if on_change == OnChange::ResetFloors {
            self.merge.on_change = OnChange::Merge;
        }
        for chunk in carried {
            match batch_of(&chunk, budget)? {
                Some(batch) => self.retry(batch, chunk)?,
                None => self.kept.push(unknown(chunk, self.merge.report)),
            }
        }
        self.merge.on_change = on_change;
        let leftovers = self.merge.place(delta, &route, updated)?;
        self.keep(stamp.release, &route, leftovers.aside, leftovers.covered, Vec::new())?;

        if updated {
            scope.floors = scope.floors.iter().filter_map(|id| route.floor(id)).collect();
            let moved = |number| {
                self.merge.report.ids.get(&Id(number)).filter(|id| id.is_keyed()).map_or(number, |id| id.0)
            };
            scope.slots.iter_mut().for_each(|(number, _)| *number = moved(*number));
            sort_by_key(&mut scope.slots, |(number, _)| *number);
            scope.slots.dedup_by_key(|(number, _)| *number);
        }
        Ok(State { carried: self.kept, ..self.merge.state })
    }

    fn retry(&mut self, batch: Batch, chunk: Carried) -> Result {
        let route = self.route(batch.release);
        if batch.tried == self.tried(&route) {
            batch.describe(&self.baseline.state, &route, self.merge.report);
            self.kept.push(chunk);
            return Ok(());
        }
        let (weight, notes) = (Batch::weight(&batch.edits), self.merge.report.notes.len());
        let leftovers = self.merge.place(batch.edits, &route, true)?;
        let report = &mut *self.merge.report;
        let newer = report.notes.split_off(notes);
        report.notes.extend(newer.into_iter().filter(|note| note.code != NoteCode::FloorChanged));
        let returned = weight.saturating_sub(Batch::weight(&leftovers.aside));
        if returned > 0 && !batch.covered {
            report.note(
                NoteCode::Returned,
                returned,
                format!("{returned} edits that were set aside fit again, and are back"),
            );
        }
        self.keep(batch.release, &route, leftovers.aside, leftovers.covered, batch.unknown)
    }

    fn keep(
        &mut self,
        release: u64,
        route: &Route,
        aside: Delta,
        covered: Delta,
        unknown: Vec<Carried>,
    ) -> Result {
        for (covered, edits, unknown) in [(false, aside, unknown), (true, covered, Vec::new())] {
            if edits.has_edits() || !unknown.is_empty() {
                let batch = Batch { release, tried: self.tried(route), covered, edits, unknown };
                batch.describe(&self.baseline.state, route, self.merge.report);
                self.kept.push(carry_batch(&batch)?);
            }
        }
        Ok(())
    }
}

fn unknown(chunk: Carried, report: &mut Report) -> Carried {
    let (of, version, size) = (chunk.tag >> 1, chunk.version, chunk.bytes.len());
    let message = format!(
        "a chunk of type {of}, version {version}, with {size} bytes is from a newer tilevault, and is kept"
    );
    report.note(NoteCode::NewerData, size as u64, message);
    chunk
}

fn describe_carried(
    carried: &[Carried],
    baseline: Option<&Baseline>,
    updates: &[Arc<Update>],
    report: &mut Report,
    budget: &mut Budget,
) -> Result {
    let nothing = Baseline::new(State::default());
    let baseline = baseline.unwrap_or(&nothing);
    for chunk in carried {
        match batch_of(chunk, budget)? {
            Some(batch) => batch.describe(
                &baseline.state,
                &Route::new(updates, batch.release, baseline.stamp.release),
                report,
            ),
            None => drop(unknown(chunk.clone(), report)),
        }
    }
    Ok(())
}

/// What was within the limits of its load need not meet them again.
fn unlimited() -> Budget {
    Budget::new(crate::limits::Limits { decoded_bytes: u64::MAX, ..Default::default() })
}

pub fn list_aside(
    carried: &[Carried],
    baseline: Option<&Baseline>,
    updates: &[Arc<Update>],
) -> Result<Report> {
    let mut report = Report::default();
    describe_carried(carried, baseline, updates, &mut report, &mut unlimited())?;
    Ok(report)
}

/// What is left without the edits to one floor and to the entities of the cluster of that name.
pub fn discard_aside(carried: &[Carried], floor: &str) -> Result<Vec<Carried>> {
    let mut left = Vec::new();
    for chunk in carried {
        let Some(mut batch) = batch_of(chunk, &mut unlimited())? else {
            left.push(chunk.clone());
            continue;
        };
        batch.edits.floors.retain(|edits| *edits.id != *floor);
        batch.edits.entities.retain(|edits| *edits.body.cluster != *floor);
        if batch.edits.has_edits() || !batch.unknown.is_empty() {
            left.push(carry_batch(&batch)?);
        }
    }
    Ok(left)
}
