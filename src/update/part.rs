//! Relates a part to the world that it is loaded into.

use super::names::Names;
use super::records::Records;
use super::unloading::part_digest;
use crate::base::{Mask, Name, Release};
use crate::delta::Scope;
use crate::entity::Id;
use crate::state::{
    Batch, BatchKind, ChunkDelta, Delta, Fate, Holding, IdInRelease, KeptBatch, SaveKind, State, Subject,
};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Part {
    /// The part's floors and entities, as the baseline names them.
    pub scope: Scope,
    pub(super) release: Release,
    /// The part's entities, as `release` numbers them.
    pub(super) saved_slots: Vec<(u64, Mask)>,
    /// The digest of the part's entities. It is computed only if the world has unloaded something.
    pub(super) digest: Option<u64>,
    /// By cluster, how many of its entities were unloaded when the part was saved.
    pub(super) lacking: BTreeMap<Name, u64>,
    pub(super) waited: Vec<Waited>,
}

/// One of the world's batches, with edits that waited for the part.
pub(super) struct Waited {
    pub batch: Arc<Batch>,
    pub rest: Option<Arc<Batch>>,
}

impl Part {
    /// Reads a part's scope. It also removes from the delta the entries that only say that an entity is unloaded.
    pub(super) fn read(
        kind: SaveKind,
        release: Release,
        saved: &Scope,
        delta: &mut Delta,
        names: &mut Names,
        records: &Records,
        live: Option<&State>,
    ) -> Self {
        let route = records.route(release);
        let has_unloaded =
            |live: &State| !(live.kept.receipts.is_empty() && live.kept.parts_with_copies.is_empty());
        let digest = live.is_some_and(has_unloaded).then(|| part_digest(saved, delta));
        let mut slots: Vec<(u64, Mask)> = saved.slots.clone();
        if names.can_change_links(release) {
            for (number, _) in &mut slots {
                let edited = delta.entities.binary_search_by_key(number, |chunk| chunk.number).ok();
                let by_key = edited.and_then(|index| {
                    names.number(release, *number, delta.entities[index].body.key.as_ref())
                });
                *number = by_key.unwrap_or_else(|| names.id(IdInRelease { release, id: Id(*number) }).0);
            }
            slots.sort_by_key(|(number, _)| *number);
            slots.dedup_by_key(|(number, _)| *number);
        }

        let mut lacking = BTreeMap::new();
        if kind.is_part_with_entities() {
            for chunk in delta.entities.iter_mut().filter(|chunk| !chunk.body.unloaded.is_empty()) {
                for (cluster, slots) in chunk.body.by_cluster(chunk.body.unloaded) {
                    *lacking.entry(route.floor(&cluster).unwrap_or(cluster)).or_default() +=
                        slots.count() as u64;
                }
                *chunk = chunk.only(!chunk.body.unloaded);
            }
            delta.entities.retain(|chunk| !chunk.is_blank());
        }
        let floors = saved.floors.iter().filter_map(|id| route.floor(id)).collect();
        let scope = Scope { floors, slots, group: saved.group.clone() };
        Self { scope, release, saved_slots: saved.slots.clone(), digest, lacking, waited: Vec::new() }
    }

    /// The world's holdings of the part's entities, each with the slots that they have in common.
    pub(super) fn holdings_in<'a>(&'a self, live: &'a State) -> impl Iterator<Item = (&'a Holding, Mask)> {
        let receipts = &live.kept.receipts;
        let here = self
            .scope
            .slots
            .iter()
            .flat_map(|(number, slots)| receipts.of_chunk(*number).map(|holding| (holding, *slots)));
        let displaced = self.saved_slots.iter().flat_map(|(number, slots)| {
            receipts
                .filed_under(*number)
                .filter(|holding| self.holds_displaced(holding))
                .map(|holding| (holding, *slots))
        });
        here.chain(displaced)
            .map(|(holding, slots)| (holding, holding.slots & slots))
            .filter(|(_, slots)| !slots.is_empty())
    }

    fn is_named_by(&self, holding: &Holding) -> bool {
        self.digest.is_some() && holding.receipt.digest == self.digest
    }

    /// Whether the world has entities that were unloaded into this very part.
    pub(super) fn is_awaited(&self, live: &State) -> bool {
        self.holdings_in(live).any(|(holding, _)| self.is_named_by(holding))
    }

    /// An entity whose key another has taken is known only by the name that it has in the part.
    pub(super) fn holds_displaced(&self, holding: &Holding) -> bool {
        holding.number_here.is_none() && holding.receipt.release == self.release
    }

    /// The sequence number that puts the part's edits in order among the world's.
    pub(super) fn sequence_in(&self, live: &State) -> u64 {
        self.holdings_in(live)
            .map(|(holding, _)| holding.receipt.sequence)
            .min()
            .unwrap_or(live.kept.next_sequence)
    }

    /// Drops the part's copies of set-aside edits if this world unloaded it. The world's own may be newer.
    pub(super) fn leave_out_copies(&self, live: &State, batches: &mut Vec<Arc<Batch>>) {
        if self.digest.is_some_and(|digest| live.kept.parts_with_copies.contains(&digest)) {
            let without_copies = |batch: Arc<Batch>| match batch.kind {
                BatchKind::Unplaced => {
                    batch.with_edits(Delta { entities: Vec::new(), ..batch.edits.clone() })
                }
                _ => Some(batch),
            };
            *batches = batches.drain(..).filter_map(without_copies).collect();
        }
    }

    /// Takes the edits that the world has set aside because their entity is in this part.
    pub(super) fn take_waiting(&mut self, live: &State, names: &mut Names) -> Vec<KeptBatch> {
        let mut waiting = Vec::new();
        if self
            .scope
            .slots
            .iter()
            .all(|(number, slots)| (*slots & live.entities.unloaded_in(*number)).is_empty())
        {
            return waiting;
        }
        let aside = live
            .kept
            .batches
            .about([Subject::AnyEntity])
            .into_iter()
            .filter(|kept| kept.batch.kind == BatchKind::Unplaced);
        for KeptBatch { sequence, batch } in aside {
            let slots_of = |chunk: &ChunkDelta| {
                let number = names.number(batch.release, chunk.number, chunk.body.key.as_ref())?;
                let index = self.scope.slots.binary_search_by_key(&number, |(number, _)| *number).ok()?;
                let slots = chunk.surviving() & self.scope.slots[index].1 & live.entities.unloaded_in(number);
                Some(slots).filter(|slots| chunk.fate == Fate::Changed && !slots.is_empty())
            };
            if !batch.edits.entities.iter().any(|chunk| slots_of(chunk).is_some()) {
                continue;
            }
            let mut taken = Delta::default();
            let mut rest = batch.edits.clone();
            for chunk in &mut rest.entities {
                let Some(slots) = slots_of(chunk) else { continue };
                taken.entities.push(ChunkDelta { moved: false, ..chunk.only(slots) });
                *chunk = chunk.only(!slots);
            }
            rest.entities.retain(|chunk| !chunk.is_blank());
            self.waited.push(Waited { batch: batch.clone(), rest: batch.with_edits(rest) });
            let taken = Batch::new(batch.kind, batch.release, batch.tried, taken);
            waiting.push(KeptBatch { sequence: *sequence, batch: Arc::new(taken) });
        }
        if !waiting.is_empty() {
            names.add_aliases(&live.kept.aliases);
        }
        waiting
    }

    /// Adds to the scope the entities whose set-aside edits fit again, unless the world has edited them itself.
    pub(super) fn widen_to_returned(&mut self, placed: &State, live: &State, shipped: &State) {
        let mut slots: BTreeMap<u64, Mask> = self.scope.slots.iter().copied().collect();
        for returned in ChunkDelta::list(&shipped.entities, &placed.entities) {
            let number = returned.number;
            let as_shipped = shipped.entities.chunk(returned.number);
            let own = ChunkDelta::between(number, as_shipped.as_ref(), live.entities.chunk(number).as_ref());
            let has_marks = live.kept.entities.chunk(number).is_some();
            if !has_marks && returned.fate == Fate::Changed && live.entities.has_chunk(number) {
                let all = slots.entry(number).or_default();
                *all = *all | returned.slots & !own.map_or(Mask::NONE, |own| own.slots);
            }
        }
        self.scope.slots = slots.into_iter().collect();
    }

    /// Takes out of the scope the shipped entities that have been reverted to life since the part was unloaded. That
    /// shows only while the world still waits for this very part, as any other is meant to replace what it holds.
    pub(super) fn leave_out_respawned(&mut self, live: &State, shipped: &State) {
        if !self.is_awaited(live) {
            return;
        }
        let respawned = |number: u64| {
            let Some((now, then)) = live.entities.chunk(number).zip(shipped.entities.chunk(number)) else {
                return Mask::NONE;
            };
            let held = |is_meant: &dyn Fn(&Holding) -> bool| {
                let holdings = live.kept.receipts.of_chunk(number).filter(|holding| is_meant(holding));
                holdings.fold(Mask::NONE, |slots, holding| slots | holding.slots)
            };
            let in_other_parts = held(&|holding| holding.receipt.digest.is_some())
                & !held(&|holding| self.is_named_by(holding));
            (now.loaded() | in_other_parts) & then.occupied
        };
        let without = |(number, slots): &(u64, Mask)| (*number, *slots & !respawned(*number));
        self.scope.slots = self.scope.slots.iter().map(without).collect();
    }

    /// The same for the entities that this release lacks. If they are still destroyed, the world itself remembers that.
    pub(super) fn leave_out_absent_dead(
        &self,
        live: &State,
        shipped: &State,
        delta: &mut Delta,
        names: &mut Names,
    ) {
        if self.is_awaited(live) {
            delta.entities.retain(|chunk| {
                let key = chunk.body.key.as_ref();
                let is_dead = chunk.fate == Fate::Changed && key.is_some() && chunk.body.occupied.is_empty();
                let is_shipped = || {
                    names
                        .number(self.release, chunk.number, key)
                        .is_some_and(|here| shipped.entities.chunk(here).is_some())
                };
                !is_dead || is_shipped()
            });
        }
    }
}
