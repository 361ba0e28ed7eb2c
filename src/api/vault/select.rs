//! From a snapshot and the caller's options to what a save holds.

use crate::base::error::{Result, ensure};
use crate::base::limits::probe_each;
use crate::base::{Mask, Name};
use crate::delta::{ChunkDelta, Delta, Fate, FloorDelta, Scope};
use crate::entity::{Entities, Id, Want};
use crate::format::{Details, Head, Level, Maps, Save, Whole};
use crate::grid::Rect;
use crate::state::{Floors, SaveKind, Snapshot, State, Versions};
use crate::update::{Extras, check_part_is_not_hollow};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use triomphe::Arc;

/// What a save holds, and how it is written. A [`Level`] alone converts into options that save the whole world.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SaveOptions {
    pub(crate) level: Level,
    pub(crate) kind: SaveKind,
    pub(crate) active_floors_only: bool,
    pub(crate) without_events: bool,
    pub(crate) without_sections: bool,
    pub(crate) standalone: bool,
    pub(crate) with_map_info: bool,
    pub(crate) smallest: bool,
    pub(crate) unload: bool,
    /// For a slot: keep no backup.
    pub(crate) without_backup: bool,
    pub(crate) floors: Vec<Name>,
    pub(crate) clusters: Vec<Name>,
    pub(crate) chunks: Vec<u32>,
    pub(crate) entities: Vec<Id>,
    /// Only the chunks that are foreign, or only those that are not.
    pub(crate) foreign: Option<bool>,
    pub(crate) group: Option<Name>,
    pub(crate) details: Option<Details>,
    /// These two limit a patch, and no save takes them.
    pub(crate) areas: Vec<(Name, Rect)>,
    pub(crate) types: Vec<Name>,
}

impl SaveOptions {
    pub(crate) fn check(&self) -> Result {
        use SaveKind::*;
        let uses = [
            ("floors", !self.floors.is_empty(), &[Floors][..]),
            ("clusters", !self.clusters.is_empty(), &[World, Floors, Clusters, Ids]),
            ("chunks", !self.chunks.is_empty(), &[Chunks]),
            ("entities", !self.entities.is_empty(), &[Entities]),
            ("group", self.group.is_some(), &[Sections]),
            ("with_map_info", self.with_map_info, &[World]),
            ("TV_SAVE_UNLOAD", self.unload, &[Floors, Clusters, Chunks, Entities]),
        ];
        for (option, given, kinds) in uses {
            let fits = !given || kinds.contains(&self.kind);
            ensure!(
                fits,
                InvalidArgument,
                "{option} does not go with the kind {}; set kind to {}",
                self.kind,
                Vec::from_iter(kinds.iter().map(SaveKind::to_string)).join(" or ")
            );
        }
        let is_for_patch = !(self.areas.is_empty() && self.types.is_empty());
        ensure!(!is_for_patch, InvalidArgument, "areas and types limit a patch, and no save takes them");
        ensure!(self.kind != Update, InvalidArgument, "a world is not saved as an update record");
        Ok(())
    }

    pub(crate) fn takes_section(&self, group: &Option<Name>) -> bool {
        match self.kind {
            SaveKind::World => !self.without_sections,
            SaveKind::Sections => self.group.is_none() || self.group == *group,
            _ => false,
        }
    }

    /// Whether the save is of all that the world holds, as a delta from its baseline. Only then can a store give
    /// regions and clusters pages of their own.
    pub(super) fn is_plain_world(&self, snapshot: &Snapshot) -> bool {
        let is_filtered = self.active_floors_only || !self.clusters.is_empty() || self.foreign.is_some();
        let stands_alone = self.standalone && snapshot.baseline.is_some();
        self.kind == SaveKind::World
            && !is_filtered
            && !stands_alone
            && !self.with_map_info
            && self.level != Level::None
    }

    /// Tells `work` which entities a part needs in memory.
    pub(super) fn with_want<R>(&self, work: impl FnOnce(Want) -> R) -> R {
        let chunks = self.chunks.iter().map(|number| Id::at((*number).into(), 0, 0));
        let ids = Vec::from_iter(chunks.chain(self.entities.iter().copied()));
        let clusters = Vec::from_iter(self.clusters.iter().map(|name| &**name));
        work(Want { ids: &ids, clusters: &clusters, all: self.kind == SaveKind::Ids })
    }

    /// The state with all that the save needs of a store.
    fn brought<'a>(&self, snapshot: &'a Snapshot) -> Result<Cow<'a, State>> {
        let (mut state, none) = (Cow::Borrowed(&snapshot.state), Floors::default());
        let shipped = snapshot.baseline.as_ref().map_or(&none, |baseline| &baseline.state.floors);
        if self.kind != SaveKind::World {
            self.floors.iter().try_for_each(|id| state.to_mut().bring_floor(id))?;
            self.with_want(|want| state.to_mut().bring_entities(want))?;
        } else if state.paging.source().is_some() || !state.paged_floors(shipped).is_empty() {
            state.to_mut().bring_all(shipped)?;
        }
        Ok(state)
    }

    /// The slots that the options choose, loaded or not, by rising number of their chunk.
    fn chosen_slots(&self, entities: &Entities) -> Result<Vec<(u64, Mask)>> {
        let mut slots: BTreeMap<u64, Mask> = BTreeMap::new();
        let mut choose = |(number, more): (u64, Mask)| {
            let chosen = slots.entry(number).or_default();
            *chosen = *chosen | more;
        };
        let is_all = matches!(self.kind, SaveKind::World | SaveKind::Ids) && self.clusters.is_empty();
        let clusters = || self.clusters.iter().map(|cluster| Some(&**cluster)).chain(is_all.then_some(None));
        let count: usize = clusters().map(|cluster| entities.count_chunks_in(cluster)).sum();
        // Each entry lies in a growing list, in the map and in the result.
        probe_each(count + self.entities.len(), 6 * size_of::<(u64, Mask)>())?;
        clusters().flat_map(|cluster| entities.slots_in(cluster)).for_each(&mut choose);
        for number in self.chunks.iter().map(|number| u64::from(*number)) {
            entities.numbered_chunk(number)?;
            choose((number, Mask::ALL));
        }
        for id in &self.entities {
            entities.locate_loaded(*id)?;
            choose((id.chunk(), Mask::one(id.index())));
        }
        let is_foreign = |number| entities.numbered_chunk(number).is_ok_and(|chunk| chunk.foreign);
        slots.retain(|number, _| self.foreign.is_none_or(|foreign| is_foreign(*number) == foreign));
        Ok(slots.into_iter().collect())
    }

    /// What the save stands for, with only the slots that are not unloaded.
    pub(crate) fn scope(&self, entities: &Entities) -> Result<Scope> {
        let mut slots = self.chosen_slots(entities)?;
        for (number, slots) in slots.iter_mut().filter(|_| self.kind != SaveKind::Ids) {
            *slots = *slots & entities.used_in(*number) & !entities.unloaded_in(*number);
        }
        let floors = BTreeSet::from_iter(self.floors.iter().cloned()).into_iter().collect();
        Ok(Scope { floors, slots, group: self.group.clone() })
    }
}

pub fn select(snapshot: &Snapshot, options: &SaveOptions) -> Result<Save> {
    options.check()?;
    let live = &*options.brought(snapshot)?;
    for id in options.entities.iter().filter(|id| !live.entities.has_chunk(id.chunk())) {
        ensure!(
            snapshot.shown_entities().locate(*id).is_err(),
            InvalidArgument,
            "{id} is generated and has no edit, so a part has nothing of it to hold"
        );
    }
    let nothing = State::default();
    let baseline = snapshot.baseline.as_ref().filter(|_| !options.standalone);
    let base = baseline.map_or(&nothing, |baseline| &baseline.state);
    let head = Head {
        kind: options.kind,
        level: options.level,
        stamp: baseline.map(|baseline| baseline.stamp),
        has_rules: baseline.is_some() && snapshot.has_rules,
        details: options.details.clone(),
        is_sealed: false,
    };
    let mut save = Save { head, is_smallest: options.smallest, ..Save::default() };
    // Also a save that stands alone keeps the edits that the baseline agrees with.
    let shipped = snapshot.baseline.as_deref();
    if options.kind == SaveKind::World {
        let state = filtered(live, options)?;
        Delta::probe_between(base, &state)?;
        save.delta = world_delta(base, &state, &snapshot.versions, options);
        save.extras = Extras::of_world(&state, shipped, &save.delta);
    } else {
        save.scope = options.scope(&live.entities)?;
        let chosen = options.chosen_slots(&live.entities)?;
        save.delta = part_delta(base, live, &chosen, &save.scope, options)?;
        if options.kind == SaveKind::Ids {
            save.extras = Extras::of_ids(live, shipped, &save.delta, &save.scope);
        } else {
            check_part_is_not_hollow(live, &chosen, &save.scope, &save.delta)?;
            save.extras = Extras::of_part(live, shipped, &save.delta, &save.scope, &options.clusters);
        }
    }
    for chunk in &mut save.delta.entities {
        chunk.note_edited_fields(&base.entities, &live.kept.entities);
    }
    if options.with_map_info {
        let is_complete = baseline.is_none() && !options.active_floors_only;
        ensure!(
            is_complete,
            InvalidArgument,
            "with_map_info needs a save that stands alone, with all its floors"
        );
        let maps = Maps { release: live.floors.release(), infos: live.map_infos.clone() };
        save.maps = Some(maps).filter(|maps| !maps.infos.is_empty());
    }
    if options.level == Level::None {
        save.whole = Some(whole(base, live, &save)?);
    }
    let keeps_a_guess = save.extras.releases().any(|release| live.kept.guessed_releases.contains(&release));
    save.head.has_rules |= baseline.is_some() && keeps_a_guess;
    save.delta.floors.extend(Extras::inhabited_floors(base, &save.delta));
    Ok(save)
}

/// The state without the entities that the options leave out, and without marks on the floors that they do.
fn filtered<'a>(live: &'a State, options: &SaveOptions) -> Result<Cow<'a, State>> {
    let mut state = Cow::Borrowed(live);
    if !options.clusters.is_empty() || options.foreign.is_some() {
        // The entities that are filtered out keep their ids, as if they had been unloaded.
        let chosen: BTreeMap<u64, Mask> = options.chosen_slots(&live.entities)?.into_iter().collect();
        for (number, _) in live.entities.slots_in(None) {
            let left_out = !chosen.get(&number).copied().unwrap_or_default();
            if !left_out.is_empty() {
                state.to_mut().entities.unload(number, left_out);
            }
        }
    }
    if options.active_floors_only {
        for floor in live.floors.iter().filter(|floor| !floor.active && floor.has_marks()) {
            let unmarked = state.to_mut().floors.get_mut(&floor.id).expect("it is a copy of the live floors");
            unmarked.remove_marks();
            unmarked.active_mark = floor.active_mark;
        }
    }
    Ok(state)
}

fn world_delta(base: &State, live: &State, versions: &Versions, options: &SaveOptions) -> Delta {
    let mut delta = Delta::shelved_between(base, live);
    if options.active_floors_only {
        delta.floors.retain_mut(|floor| {
            if live.floors.get(&floor.id).is_none_or(|floor| floor.active) {
                return true;
            }
            let was_new = floor.fate == Fate::New;
            let blank = FloorDelta::blank(&floor.id, Fate::Changed, floor.fingerprint);
            *floor = FloorDelta { active: floor.active, moved: floor.moved, ..blank };
            !(was_new || floor.is_blank())
        });
    }
    if options.without_events {
        delta.events.clear();
    }
    if options.without_sections {
        delta.sections.clear();
    } else {
        let ids = versions.sections.names().into_iter();
        let registered = ids.filter_map(|id| Some((id.clone(), Some(live.sections.get(&id)?.clone()))));
        delta.sections.extend(registered);
        delta.sections.sort_by(|a, b| a.0.cmp(&b.0));
        delta.sections.dedup_by(|a, b| a.0 == b.0);
    }
    delta
}

fn part_delta(
    base: &State,
    live: &State,
    chosen: &[(u64, Mask)],
    scope: &Scope,
    options: &SaveOptions,
) -> Result<Delta> {
    scope.probe_copy(&live.entities)?;
    let mut delta = Delta::default();
    for id in &scope.floors {
        let floor = FloorDelta::between(base.floors.get(id).map(|floor| &**floor), live.floors.find(id)?);
        delta.floors.extend(Some(floor).filter(|floor| !floor.is_blank()));
    }
    for ((number, slots, mut chunk), (_, chosen)) in scope.chunks_in(&live.entities).zip(chosen) {
        if options.kind == SaveKind::Ids {
            Arc::make_mut(&mut chunk).unload(Mask::ALL);
        }
        // Outside the scope, these tell a load that the part lacks some of its cluster.
        let slots = slots | *chosen & chunk.unloaded;
        let changes = ChunkDelta::between(number, base.entities.chunk(number).as_ref(), Some(&chunk));
        delta
            .entities
            .extend(changes.map(|changes| changes.only(slots)).filter(|changes| !changes.is_blank()));
    }
    if options.kind == SaveKind::Ids && live.entities.retired != base.entities.retired {
        delta.retired = Some(live.entities.retired.clone());
    }
    if options.kind == SaveKind::Events {
        delta.events = live.events.queues().cloned().collect();
    }
    let sections =
        live.sections.sorted().into_iter().filter(|(_, section)| options.takes_section(&section.group));
    delta.sections = sections.map(|(id, section)| (id.clone(), Some(section.clone()))).collect();
    Ok(delta)
}

fn whole(base: &State, live: &State, save: &Save) -> Result<Whole> {
    let mut floors = Floors::default();
    let mut shipped = State::default();
    if save.head.kind == SaveKind::World {
        let changed: BTreeMap<&Name, &FloorDelta> =
            save.delta.floors.iter().map(|floor| (&floor.id, floor)).collect();
        for floor in live.floors.iter() {
            match (changed.get(&floor.id), base.floors.get(&floor.id)) {
                // Its edits may have been left out, and then it must not bring them in this way.
                (Some(delta), Some(as_shipped)) if !floor.active && delta.has_only_flags() => {
                    let rank = floors.push(as_shipped.clone())?;
                    if let Some(floor) = floors.at_mut(rank) {
                        floor.active = false;
                    }
                }
                (delta, _) if delta.is_some() || floor.active => {
                    floors.push(floor.clone())?;
                }
                _ => {}
            }
        }
        shipped.variables = base.variables.clone();
        shipped.sections = base.sections.clone();
        shipped.entities = base.entities.clone();
    } else {
        save.scope.floors.iter().try_for_each(|id| floors.put(live.floors.find(id)?.clone()))?;
        save.scope.probe_copy(&base.entities)?;
        for (number, slots, chunk) in save.scope.chunks_in(&base.entities) {
            let mut part = chunk.emptied();
            part.copy_entities(&chunk, slots);
            if save.head.kind == SaveKind::Ids {
                part.remove_values(Mask::ALL);
            }
            shipped.entities.put(number, Some(Arc::new(part)));
        }
    }
    Delta::probe_between(&State::default(), &shipped)?;
    Ok(Whole { floors, shipped: Delta::shelved_between(&State::default(), &shipped) })
}
