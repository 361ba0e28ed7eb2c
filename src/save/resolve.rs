//! From a decoded save and a baseline to the state that the save means there. Touches no world.

use super::carrier::{Carrier, unknown};
use crate::delta::{Delta, Fate, Merge, OnChange, Report, Route, SaveKind, Scope, Update};
use crate::error::{Result, ensure, error};
use crate::format::{Save, Whole, batch_of, carry_batch};
use crate::grid::Name;
use crate::limits::Budget;
use crate::world::{Baseline, Carried, State};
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
            Carrier::new(merge, baseline, updates).run(
                stamp,
                head.has_rules,
                delta,
                carried,
                &mut scope,
                budget,
            )?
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
