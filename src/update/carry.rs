//! Works out the state that a save stands for on a baseline. No world is changed here.

use super::aside::{describe_kept, weight};
use super::claims::Claims;
use super::doubts::{report_bare_keys, report_doubts, report_recognised};
use super::extras::Extras;
use super::marks::{can_mark, mark};
use super::merge::{Merge, OnChange};
use super::names::Names;
use super::origin::extract_shared;
use super::part::Part;
use super::pass::Pass;
use super::record::Update;
use super::records::Records;
use super::report::{NoteCode, Report};
use super::unloading::extract_unloaded;
use super::updates::Updates;
use crate::base::error::{Result, ensure};
use crate::base::{Name, Release, Source};
use crate::delta::Scope;
use crate::entity::IdMap;
use crate::state::{
    Baseline, BatchKind, Delta, EntityMarks, Fate, Holding, Kept, KeptBatch, Likenesses, SaveKind, Stamp,
    State, Versions,
};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Saved {
    pub kind: SaveKind,
    /// The stamp of the baseline that the delta was taken from.
    pub stamp: Option<Stamp>,
    pub has_rules: bool,
    pub scope: Scope,
    pub delta: Delta,
    pub extras: Extras,
}

impl Saved {
    /// What the save, and the world that a part joins, remember of the objects of other releases.
    fn take_likenesses(&mut self, baseline: &Baseline, live: Option<&State>) -> Arc<Likenesses> {
        let mut all = live.map(|live| live.kept.likenesses.clone()).unwrap_or_default();
        for (saved, object) in std::mem::take(&mut self.extras.likenesses) {
            if saved.release != baseline.stamp.release && all.get(&saved) != Some(&object) {
                Arc::make_mut(&mut all).insert(saved, object);
            }
        }
        all
    }

    /// A save of version 1.0 does not name its objects. Finds them out if it can, and tells whether they are known.
    fn complete_stamp(&mut self, records: &Records) -> bool {
        let Some(stamp) = self.stamp.as_mut().filter(|stamp| stamp.release.objects == 0) else { return true };
        let Some(objects) = records.objects_of(*stamp) else { return false };
        let without_objects = stamp.release;
        stamp.release.objects = objects;
        if objects != 0 {
            self.extras.replace_release(without_objects, stamp.release);
        }
        true
    }
}

/// Where a save is loaded.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub baseline: Option<&'a Baseline>,
    pub updates: &'a Updates,
    pub on_change: OnChange,
    /// What the game has registered.
    pub versions: &'a Versions,
    /// The live world, if a part will replace entities in it.
    pub live: Option<&'a State>,
}

pub struct Placed {
    pub state: State,
    /// The part's scope is empty if the save is of a whole world.
    pub part: Part,
    /// The save could not simply be applied.
    pub was_merged: bool,
}

/// Places a save's edits on the baseline. A save that needs no baseline is applied to `own_base` instead.
pub fn place(
    mut saved: Saved,
    own_base: Option<&State>,
    to: Destination,
    report: &mut Report,
) -> Result<Placed> {
    let nothing;
    let baseline = match to.baseline {
        Some(baseline) => baseline,
        None => {
            nothing = Baseline::new(State::default());
            &nothing
        }
    };
    let live = to.live.filter(|_| saved.kind != SaveKind::World);
    // The edits that wait in the world may come from a release with rules, though the part does not.
    let has_rules = saved.has_rules || live.is_some_and(|live| !live.kept.guessed_releases.is_empty());
    let mut records = Records::new(to.updates, baseline);
    records.save_has_rules = has_rules;
    records.likenesses = saved.take_likenesses(baseline, live);
    let has_bare_keys = !saved.complete_stamp(&records);
    let release = saved.stamp.filter(|_| own_base.is_none()).unwrap_or(baseline.stamp).release;
    let mut carrying =
        Carrying { records: &records, baseline, to, release, first_sequence: 0, step: Kept::SEQUENCE_STEP };
    let mut part = Part::default();
    let is_updated = own_base.is_none() && saved.stamp != Some(baseline.stamp);
    if is_updated || saved.kind != SaveKind::World {
        saved.delta.unpack()?;
    }
    if is_updated {
        carrying.announce(&saved, report)?;
        let route = records.route(release);
        report_recognised(&route, report);
        report_doubts(&route, &saved.delta, baseline, report);
        if has_bare_keys {
            report_bare_keys(&saved.delta, baseline, report);
        }
    }

    let mut names = Names::new(&records, &baseline.state, live, saved.extras.aliases.clone());
    let floors = saved.delta.floors.iter().filter(|floor| floor.fate != Fate::New).map(|floor| &floor.id);
    let floors: BTreeSet<Name> =
        floors.filter(|_| is_updated).chain(&saved.extras.inhabited).cloned().collect();
    if saved.extras.releases().chain([release]).any(|release| names.can_change_links(release)) {
        saved.delta.unpack()?;
        names.add_made(release, &saved.delta.entities, |id| floors.contains(id));
        names.add_links(release, &saved.delta.entities);
        for batch in &saved.extras.batches {
            names.add_links(batch.release, &batch.edits.entities);
            names.add_made(batch.release, &batch.edits.entities, |_| false);
        }
    }

    names.saved_floors = floors;

    let mut waiting = Vec::new();
    if saved.kind != SaveKind::World {
        part = Part::read(saved.kind, release, &saved.scope, &mut saved.delta, &mut names, &records, live);
        if let Some(live) = live {
            check_batches_fit(saved.extras.batches.len())?;
            part.leave_out_respawned(live, &baseline.state);
            part.leave_out_absent_dead(live, &baseline.state, &mut saved.delta, &mut names);
            carrying.first_sequence = part.sequence_in(live);
            carrying.step = 1;
            part.leave_out_copies(live, &mut saved.extras.batches);
            if own_base.is_none() {
                waiting = part.take_waiting(live, &mut names);
            }
        }
    }
    let releases =
        saved.extras.releases().chain([release]).chain(waiting.iter().map(|kept| kept.batch.release));
    let guessed: BTreeSet<Release> = releases.filter(|release| records.route(*release).is_guess).collect();
    let next_sequence = carrying.sequence_of_receipt(saved.extras.batches.len() + 1);
    let unknown = std::mem::take(&mut saved.extras.unknown);
    let brings_aside = saved.extras.sets_entities_aside();
    let parts_with_copies = Arc::new(saved.extras.parts_with_copies.iter().copied().collect());

    let needs_merge = is_updated
        || !waiting.is_empty()
        || !carrying.is_as_tried(&saved.extras)
        || !carrying.has_shipped_fields(&saved);
    let mut state = match own_base {
        None if needs_merge => carrying.merge(saved, waiting, names, report)?,
        base => carrying.apply(saved, base.unwrap_or(&baseline.state), names)?,
    };
    state.kept = Kept {
        unknown,
        parts_with_copies,
        next_sequence,
        likenesses: records.likenesses.clone(),
        guessed_releases: guessed.into_iter().collect(),
        ..state.kept
    };
    if let Some(live) = live.filter(|_| brings_aside && needs_merge) {
        part.widen_to_returned(&state, live, &baseline.state);
    }
    describe_kept(&state, &baseline.state, &records, report);
    Ok(Placed { state, part, was_merged: needs_merge })
}

/// A part gets one step of the world's sequence. Each of its batches takes two numbers, and so does its delta.
const MAX_BATCHES_IN_PART: usize = (Kept::SEQUENCE_STEP / 2 - 1) as usize;

fn check_batches_fit(count: usize) -> Result {
    ensure!(
        count <= MAX_BATCHES_IN_PART,
        TooLarge,
        "the part has {count} batches of earlier edits, and a part can have at most {MAX_BATCHES_IN_PART}"
    );
    Ok(())
}

struct Carrying<'a> {
    records: &'a Records<'a>,
    baseline: &'a Baseline,
    to: Destination<'a>,
    /// The release of the save's delta.
    release: Release,
    /// The first sequence number for the save. Its receipts and batches alternate from here, `step` apart.
    first_sequence: u64,
    step: u64,
}

impl<'a> Carrying<'a> {
    fn sequence_of_receipt(&self, batches_before: usize) -> u64 {
        self.first_sequence + 2 * batches_before as u64 * self.step
    }

    fn sequence_of_batch(&self, index: usize) -> u64 {
        self.sequence_of_receipt(index) + self.step
    }

    fn holdings(&self, saved: Vec<Holding>) -> impl Iterator<Item = Holding> {
        saved.into_iter().map(|mut holding| {
            holding.receipt.sequence = self.sequence_of_receipt(holding.receipt.sequence as usize);
            holding
        })
    }

    /// Reports that the baseline is not the save's, or refuses the save for that.
    fn announce(&self, saved: &Saved, report: &mut Report) -> Result {
        let now = self.records.present();
        let route = self.records.route(self.release);
        let what = match self.release {
            then if then.maps == now.maps => {
                "the maps are the same, but not the flags, variables or entities".into()
            }
            then => format!("the save is from release {then}, and the baseline is {now}"),
        };
        let message = format!("the baseline has changed since the save: {what}");
        ensure!(self.to.on_change != OnChange::Refuse, BaselineChanged, "{message}");
        report.note(NoteCode::BaselineChanged, 1, message);
        let shared = |step: &&Update| self.to.updates.starting_at(step.start()).cloned();
        report.followed = route.steps.iter().filter_map(shared).collect();
        if !route.steps.is_empty() {
            let count = route.steps.len() as u64;
            report.note(
                NoteCode::RulesApplied,
                count,
                format!("update records whose rules were applied: {count}"),
            );
        }
        let end = route.end(self.release);
        let dead_end =
            Some(end).filter(|end| end.maps != now.maps && (saved.has_rules || !self.records.is_empty()));
        let guessed = saved.extras.releases().find(|release| self.records.route(*release).is_guess);
        if let Some(end) = dead_end.or(guessed) {
            let message = format!("no update record leads from release {end} to the baseline, {now}");
            report.note(NoteCode::NoRecord, 1, message);
        }
        Ok(())
    }

    /// Whether trying the batches again would change nothing.
    fn is_as_tried(&self, extras: &Extras) -> bool {
        extras.batches.iter().all(|batch| {
            batch.tried == self.records.tried(batch.release)
                && (batch.kind == BatchKind::Unplaced || can_mark(batch, &self.baseline.state, self.records))
        })
    }

    /// Whether the edited fields are those of the baseline's types. A rename alone does not change its stamp.
    fn has_shipped_fields(&self, saved: &Saved) -> bool {
        let placed = saved.extras.batches.iter().filter(|batch| batch.kind != BatchKind::Unplaced);
        let chunks = placed.map(|batch| &batch.edits).chain([&saved.delta]).flat_map(|edits| &edits.entities);
        chunks
            .flat_map(|chunk| &chunk.fields)
            .all(|fields| self.baseline.state.entities.has_schema(&fields.schema))
    }

    /// Restores the saved state exactly, with no merge.
    fn apply(&self, saved: Saved, base: &State, names: Names) -> Result<State> {
        let shipped = &self.baseline.state.entities;
        let mut marks = EntityMarks::default();
        saved.delta.entities.iter().for_each(|chunk| chunk.mark_edited_fields(shipped, &mut marks));
        let mut state = saved.delta.applied_to(base)?;
        state.kept.entities = marks;
        let mut batches = Vec::new();
        for (index, batch) in saved.extras.batches.into_iter().enumerate() {
            let source = Source { sequence: self.sequence_of_batch(index), release: batch.release };
            let becomes_marks = batch.kind != BatchKind::Unplaced
                && self.to.baseline.is_some()
                && can_mark(&batch, &self.baseline.state, self.records);
            let left = if becomes_marks {
                batch.with_edits(mark(&mut state, shipped, &batch, source))
            } else {
                Some(batch)
            };
            batches.extend(left.map(|batch| KeptBatch { sequence: source.sequence, batch }));
        }
        state.kept.batches = batches.into_iter().collect();
        for holding in self.holdings(saved.extras.holdings) {
            let number_here = names.number(holding.receipt.release, holding.number, holding.key.as_ref());
            state.kept.receipts.add(Holding { number_here, ..holding });
        }
        state.kept.aliases = Arc::new(names.aliases);
        Ok(state)
    }

    fn merge(
        &self,
        mut saved: Saved,
        waiting: Vec<KeptBatch>,
        names: Names<'a>,
        report: &mut Report,
    ) -> Result<State> {
        saved.delta.unpack()?;
        let mut merge = Merge {
            state: self.baseline.state.clone(),
            shipped: &self.baseline.state,
            records: self.records,
            names,
            on_change: self.to.on_change,
            versions: self.to.versions,
            conversions: BTreeMap::new(),
            may_change_ids: saved.kind == SaveKind::World,
            moved_ids: IdMap::new(),
            made_layers: BTreeMap::new(),
            claims: Claims::default(),
            report: std::mem::take(report),
        };
        saved.delta.apply_to_all_releases(&mut merge.state);
        let is_updated = saved.stamp != Some(self.baseline.stamp);
        if is_updated {
            merge.report_updated_floors(self.release, &saved.delta.floors);
        }
        let chunks = saved.delta.entities.clone();
        let (mut passes, unloaded) = self.passes(saved, waiting);
        if is_updated {
            merge.reset_updated_floors(&mut passes);
        }
        merge.run(passes, unloaded)?;
        merge.move_unloaded(self.release, &chunks);
        merge.relink_events(self.release);
        merge.report_stranded(self.release, &chunks);
        merge.report.ids = merge.names.changed_ids(self.release, merge.moved_ids);
        merge.state.kept.aliases = Arc::new(merge.names.aliases);
        *report = merge.report;
        Ok(merge.state)
    }

    /// Turns all edits into passes, earliest first. Also returns which entities are unloaded.
    fn passes(&self, saved: Saved, waiting: Vec<KeptBatch>) -> (Vec<Pass<'a>>, Vec<Holding>) {
        let Saved { mut delta, extras: Extras { batches, holdings, .. }, .. } = saved;
        let delta_sequence = self.sequence_of_batch(batches.len());
        let mut unloaded = extract_unloaded(&mut delta, delta_sequence, self.release);
        if !holdings.is_empty() {
            unloaded = self.holdings(holdings).collect();
        }

        let own = batches.into_iter().enumerate();
        let own = own.map(|(index, batch)| KeptBatch { sequence: self.sequence_of_batch(index), batch });
        let mut passes: Vec<Pass> = Vec::new();
        let mut made_earlier = BTreeSet::new();
        for KeptBatch { sequence, batch } in waiting.into_iter().chain(own).rev() {
            let mut edits = match batch.kind {
                BatchKind::Origin => extract_shared(&mut delta, &batch.edits),
                _ => batch.edits.clone(),
            };
            for floor in edits.floors.iter().filter(|_| batch.kind == BatchKind::Origin) {
                let made = floor.layers.iter().filter(|layer| layer.fate == Fate::New);
                made_earlier.extend(made.map(|layer| (floor.id.clone(), layer.z)));
            }
            // Version 1.0 can still list an entity as unloaded in a batch after its part was loaded.
            let was_loaded = |holding: &Holding| {
                let later = passes.iter().filter(|later| later.release == batch.release);
                later.flat_map(|later| &later.entities).any(|edits| edits.saved.number == holding.number)
            };
            unloaded.extend(
                extract_unloaded(&mut edits, sequence, batch.release)
                    .into_iter()
                    .filter(|holding| !was_loaded(holding)),
            );
            let weight_aside = if batch.kind == BatchKind::Unplaced { weight(&edits) } else { 0 };
            let pass = Pass::new(self.records, sequence, batch.release, edits);
            passes.push(Pass { weight_aside, unknown: batch.unknown.clone(), ..pass });
        }
        passes.reverse();
        let mut latest =
            Pass { is_delta: true, ..Pass::new(self.records, delta_sequence, self.release, delta) };
        for floor in &mut latest.floors {
            for layer in &mut floor.layers {
                layer.is_made_earlier = made_earlier.contains(&(floor.saved.id.clone(), layer.saved.z));
            }
        }
        passes.push(latest);
        passes.sort_by_key(|pass| pass.sequence);
        (passes, unloaded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Batch;

    #[test]
    fn a_part_with_more_batches_than_its_step_has_room_for_is_refused() {
        let batch = Arc::new(Batch::new(BatchKind::Unplaced, Release::NONE, 0, Delta::default()));
        let saved = Saved {
            kind: SaveKind::Floors,
            stamp: None,
            has_rules: false,
            scope: Scope::default(),
            delta: Delta::default(),
            extras: Extras { batches: vec![batch; MAX_BATCHES_IN_PART + 1], ..Extras::default() },
        };
        let live = State::default();
        let versions = &Versions::default();
        let to = Destination {
            baseline: None,
            updates: &Updates::default(),
            on_change: OnChange::Merge,
            versions,
            live: Some(&live),
        };
        let error = place(saved, None, to, &mut Report::default()).err().expect("the part is refused");
        assert!(error.to_string().contains("524288 batches"), "{error}");
    }
}
