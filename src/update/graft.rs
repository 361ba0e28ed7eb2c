//! Copies a part into the live state.

use super::copies::Copies;
use super::origin::extract_shared;
use super::part::{Part, Waited};
use super::report::{NoteCode, Report};
use crate::base::error::{Result, error};
use crate::base::{Mask, Name};
use crate::entity::{Entities, EntityChunk, Id};
use crate::state::{Batch, Delta, Kept, KeptBatch, Likenesses, SaveKind, State, Subject};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct GraftOptions<'a> {
    /// The entities under fresh ids, if the part is loaded as new. They must fit the live state.
    pub copies: Option<&'a Copies>,
    /// Overwrite entities that may be other ones.
    pub replace: bool,
}

pub struct Graft<'a> {
    pub kind: SaveKind,
    pub part: &'a Part,
    /// The baseline with the part placed on it.
    pub saved: &'a State,
    /// The sections that the part sets or removes.
    pub sections: &'a [Name],
    pub shipped: Option<&'a Entities>,
    pub options: GraftOptions<'a>,
}

impl Graft<'_> {
    /// Returns the entities that it loaded under their saved ids. After a failure, `live` is half changed and must be thrown away.
    pub fn run(&self, live: &mut State, report: &mut Report) -> Result<Vec<Id>> {
        let scope = &self.part.scope;
        let saved = self.saved;
        for floor in scope.floors.iter().filter_map(|id| saved.floors.get(id)) {
            live.floors.put(floor.clone())?;
        }
        for id in self.sections.iter() {
            live.sections.put(id, saved.sections.get(id).cloned());
        }
        if self.kind == SaveKind::Events {
            live.events = saved.events.clone();
        }
        self.add_kept(&mut live.kept);
        self.add_aliases(live);

        if self.kind == SaveKind::Ids {
            self.reserve_ids(live);
            return Ok(Vec::new());
        }
        if let Some(copies) = self.options.copies {
            copies.add_to(&mut live.entities);
            self.report_lacking(None, report);
            return Ok(Vec::new());
        }
        self.report_differences(live, report);
        if let Some(digest) = self.part.digest.filter(|digest| live.kept.parts_with_copies.contains(digest)) {
            Arc::make_mut(&mut live.kept.parts_with_copies).remove(&digest);
        }
        let loaded = self.copy_entities(live, report)?;
        self.report_lacking(Some(&live.entities), report);
        Ok(loaded)
    }

    fn add_kept(&self, live: &mut Kept) {
        let saved = &self.saved.kept;
        live.take_sequence();
        for Waited { batch, rest } in &self.part.waited {
            let reduce =
                |kept: &Arc<Batch>| if Arc::ptr_eq(kept, batch) { rest.clone() } else { Some(kept.clone()) };
            live.batches.reduce(Subject::floors_and_chunks(&batch.edits), reduce);
        }
        for KeptBatch { sequence, batch } in saved.batches.iter() {
            // The edits of a copy must not come back on the entities that were copied.
            let only_floors = || batch.with_edits(Delta { entities: Vec::new(), ..batch.edits.clone() });
            let Some(batch) =
                (if self.options.copies.is_some() { only_floors() } else { Some(batch.clone()) })
            else {
                continue;
            };
            live.batches
                .reduce(Subject::floors_and_chunks(&batch.edits), |kept| without_edits_of(kept, &batch));
            live.batches.add(KeptBatch { sequence: *sequence, batch });
        }
        // The part was placed with the world's likenesses as well as its own.
        if !saved.likenesses.is_empty() && !Arc::ptr_eq(&saved.likenesses, &live.likenesses) {
            Arc::make_mut(&mut live.likenesses).extend(Likenesses::clone(&saved.likenesses));
        }
        for release in &saved.guessed_releases {
            if !live.guessed_releases.contains(release) {
                live.guessed_releases.push(*release);
            }
        }
        for segment in &saved.unknown {
            if !live.unknown.contains(segment) {
                live.unknown.push(segment.clone());
            }
        }
    }

    /// Adds the part's aliases. A chunk that the world already has keeps its cluster, and so its own alias too.
    fn add_aliases(&self, live: &mut State) {
        for (here, origin) in self.saved.kept.aliases.iter() {
            let keeps_its_cluster =
                self.kind != SaveKind::Ids && !here.id.is_keyed() && live.entities.has_chunk(here.id.0);
            if !keeps_its_cluster {
                Arc::make_mut(&mut live.kept.aliases).insert(*here, *origin);
            }
        }
    }

    fn reserve_ids(&self, live: &mut State) {
        live.entities.retired.add(self.saved.entities.retired.runs());
        for (number, slots, mut chunk) in self.part.scope.chunks_in(&self.saved.entities) {
            // The chunk's other entities are in clusters that the save left out.
            if let Some(ours) = live.entities.chunk(number).filter(|_| slots != Mask::ALL) {
                triomphe::Arc::make_mut(&mut chunk).copy_entities(&ours, !slots);
            }
            live.entities.put(number, Some(chunk));
            live.kept.entities.remove(number, slots);
            live.kept.receipts.remove(number, slots);
        }
        for holding in self.saved.kept.receipts.iter() {
            let filed_under = holding.number_here.unwrap_or(holding.number);
            live.kept
                .receipts
                .remove_where(filed_under, holding.slots, |old| old.number_here == holding.number_here);
            live.kept.receipts.add(holding.clone());
        }
    }

    fn report_differences(&self, live: &State, report: &mut Report) {
        let mut differing: BTreeMap<Name, u64> = BTreeMap::new();
        let is_awaited = self.part.is_awaited(live);
        for (holding, mut slots) in self.part.holdings_in(live) {
            let chunk = holding.number_here.and_then(|number| live.entities.chunk(number));
            // A slot of the right part may have gone to a later entity, which is in another part.
            let saved =
                holding.number_here.filter(|_| is_awaited).and_then(|it| self.saved.entities.chunk(it));
            if let Some((ours, theirs)) = chunk.as_ref().zip(saved) {
                slots = slots
                    .filter(|index| theirs.occupied.has(index) && theirs.reuses(index) == ours.reuses(index));
            }
            let differs =
                holding.receipt.digest.zip(self.part.digest).is_some_and(|(unloaded, part)| unloaded != part);
            for (cluster, slots) in chunk.filter(|_| differs).iter().flat_map(|chunk| chunk.by_cluster(slots))
            {
                *differing.entry(cluster).or_default() += slots.count() as u64;
            }
        }
        for (cluster, count) in differing {
            let message = format!(
                "the part is not the one that cluster {cluster:?} was unloaded into, so it is from an earlier or a later moment than the world (entities: {count})"
            );
            report.note(NoteCode::PartDiffers, count, message).name(&cluster);
        }
    }

    /// Copies the part's entities in under their saved ids, and returns those that are now loaded.
    fn copy_entities(&self, live: &mut State, report: &mut Report) -> Result<Vec<Id>> {
        let mut loaded = Vec::new();
        let mut stale = 0;
        let destroyed = destroyed_in_unknown_releases(live);
        for (number, slots) in self.part.scope.slots.iter().copied() {
            let Some(theirs) = self.saved.entities.chunk(number) else {
                live.kept.receipts.remove(number, slots);
                continue;
            };
            // The world neither has the entity nor waits for it, so it may have destroyed it under a later key.
            let is_absent = !live.entities.has_chunk(number);
            let is_unknown = is_absent && live.kept.receipts.of_chunk(number).next().is_none();
            let ends_as_destroyed =
                theirs.key.as_deref().and_then(key_ending).is_some_and(|end| destroyed.contains(end));
            if is_unknown && ends_as_destroyed || is_absent && live.entities.retired.has(number) {
                stale += (slots & theirs.occupied).count() as u64;
                continue;
            }
            let mut ours =
                live.entities.chunk(number).map_or_else(|| theirs.emptied(), triomphe::Arc::unwrap_or_clone);
            let outlived = slots.filter(|index| ours.reuses(index) > theirs.reuses(index));
            stale += (outlived & theirs.occupied).count() as u64;
            let spawned_since =
                (slots & !theirs.occupied).filter(|index| ours.reuses(index) == theirs.reuses(index));
            let taken = slots & !outlived & !spawned_since;
            if !self.options.replace {
                self.check_takes_no_other(&live.kept, number, &ours, &theirs, taken)?;
            }
            ours.copy_entities(&theirs, taken);
            live.kept.entities.copy(&self.saved.kept.entities, number, taken);
            live.kept.receipts.remove(number, slots & !ours.unloaded);
            loaded.extend(ours.ids(number, taken & ours.loaded()));
            live.entities.put(number, Some(ours.into()));
        }
        for (number, slots) in &self.part.saved_slots {
            live.kept.receipts.remove_where(*number, *slots, |holding| self.part.holds_displaced(holding));
        }
        if stale > 0 {
            let message =
                format!("the part's entities that have been destroyed since stay so (entities: {stale})");
            report.note(NoteCode::StaleEntities, stale, message);
        }
        Ok(loaded)
    }

    /// Refuses to overwrite a different entity. Only a shipped id is sure to mean the same entity in every game.
    fn check_takes_no_other(
        &self,
        kept: &Kept,
        number: u64,
        ours: &EntityChunk,
        theirs: &EntityChunk,
        taken: Mask,
    ) -> Result {
        let is_spawned = |id: &Id| self.shipped.is_none_or(|shipped| shipped.locate(*id).is_err());
        if let Some(id) = ours.ids(number, taken & ours.loaded()).find(is_spawned) {
            return Err(error!(
                Conflict,
                "{id} is loaded in a slot that the part needs; restore the ids first, or load as new, or with TV_LOAD_REPLACE"
            ));
        }
        let is_awaited = kept
            .receipts
            .of_chunk(number)
            .any(|holding| holding.receipt.digest.is_some() && holding.receipt.digest == self.part.digest);
        // A key names one entity whatever its cluster.
        if ours.cluster == theirs.cluster || ours.key.is_some() || is_awaited {
            return Ok(());
        }
        let overwritten = ours.ids(number, taken & ours.occupied);
        let incoming = theirs.ids(number, taken & theirs.occupied);
        let Some(id) = overwritten.chain(incoming).find(is_spawned) else { return Ok(()) };
        Err(error!(
            Conflict,
            "the part has {id} in cluster {:?}, and this world uses that id for cluster {:?}, so the part is of another \
                 game or moment; load it as new, or with TV_LOAD_REPLACE",
            theirs.cluster,
            ours.cluster
        ))
    }

    /// Reports the entities of the part's clusters that were unloaded when it was saved, or that still are.
    fn report_lacking(&self, live: Option<&Entities>, report: &mut Report) {
        let mut lacking = self.part.lacking.clone();
        if let Some(live) = live
            && live.counts().unloaded() > 0
            && matches!(self.kind, SaveKind::Clusters | SaveKind::Floors)
        {
            let clusters =
                self.part.scope.chunks_in(live).flat_map(|(_, slots, chunk)| match slots.is_empty() {
                    true => vec![(chunk.cluster.clone(), slots)],
                    false => chunk.by_cluster(slots),
                });
            for cluster in clusters.map(|(cluster, _)| cluster).collect::<BTreeSet<Name>>() {
                let chunks = live.stored_in(Some(&cluster));
                let unloaded =
                    chunks.iter().map(|(_, slots, chunk)| (*slots & chunk.unloaded).count() as u64).sum();
                let count = lacking.entry(cluster).or_default();
                *count = u64::max(*count, unloaded);
            }
        }
        for (cluster, count) in lacking.iter().filter(|(_, count)| **count > 0) {
            let message = format!(
                "the part lacks some of cluster {cluster:?}, which another part holds (entities: {count})"
            );
            report.note(NoteCode::Unloaded, *count, message).name(cluster);
        }
    }
}

/// The end of a key, from its last `#` on. Renaming a floor never changes it.
fn key_ending(key: &str) -> Option<&str> {
    key.rfind('#').map(|at| &key[at..])
}

/// Finds the destroyed entities whose keys no record can convert, and returns the endings of those keys.
fn destroyed_in_unknown_releases(live: &State) -> BTreeSet<String> {
    let guessed =
        live.kept.aliases.iter().filter(|(_, origin)| live.kept.guessed_releases.contains(&origin.release));
    let chunks = guessed.filter_map(|(here, _)| live.entities.chunk(here.id.0));
    let destroyed = chunks.filter(|chunk| chunk.occupied.is_empty());
    destroyed.filter_map(|chunk| Some(key_ending(chunk.key.as_deref()?)?.to_owned())).collect()
}

/// Removes from a batch the edits that a later batch repeats, as when a part is loaded twice.
fn without_edits_of(batch: &Arc<Batch>, later: &Batch) -> Option<Arc<Batch>> {
    let (ours, theirs) = (&batch.edits, &later.edits);
    let share_a_floor = || theirs.floors.iter().any(|floor| ours.floors.iter().any(|its| its.id == floor.id));
    let share_a_chunk = || {
        theirs
            .entities
            .iter()
            .any(|chunk| ours.entities.binary_search_by_key(&chunk.number, |its| its.number).is_ok())
    };
    if (batch.kind, batch.release) != (later.kind, later.release) || !(share_a_floor() || share_a_chunk()) {
        return Some(batch.clone());
    }
    let mut rest = ours.clone();
    rest.entities.retain(|chunk| !theirs.entities.contains(chunk));
    extract_shared(&mut rest, theirs);
    batch.with_edits(rest)
}
