//! The data that a save holds beside its delta, so that other releases can place its edits.

use super::marks::MarkedEdits;
use super::records::tried_without_rules;
use super::unloading::unloaded_holdings;
use crate::base::{Mask, Name, Release, Source};
use crate::delta::Scope;
use crate::entity::{EntityChunk, Id};
use crate::state::{
    Aliases, Baseline, Batch, BatchKind, Carried, Delta, Fate, FloorDelta, Holding, IdInRelease, KeptBatch,
    Likenesses, State, Subject,
};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Earliest first.
    pub batches: Vec<Arc<Batch>>,
    /// The holdings, sorted by receipt. Here a receipt's sequence number counts the batches before it. The list is
    /// empty, or covers every shipped entity that the delta lists as unloaded.
    pub holdings: Vec<Holding>,
    pub parts_with_copies: Vec<u64>,
    pub aliases: Aliases,
    pub likenesses: Likenesses,
    /// The shipped floors that are unchanged, but on which the player has left entities.
    pub inhabited: Vec<Name>,
    pub unknown: Vec<Carried>,
}

impl Extras {
    pub fn of_world(state: &State, baseline: Option<&Baseline>, delta: &Delta) -> Self {
        let kept = &state.kept;
        let batches = with_marked(kept.batches.iter().cloned().collect(), state, baseline, None);
        let extras = Self {
            holdings: holdings(state, baseline, delta, &batches, kept.receipts.iter().cloned()),
            parts_with_copies: kept.parts_with_copies.iter().copied().collect(),
            unknown: kept.unknown.clone(),
            ..Self::of_batches(batches)
        };
        extras.with_meanings(state, baseline, delta, &Scope::default())
    }

    /// The extras for a save of ids, in which all entities are unloaded.
    pub fn of_ids(state: &State, baseline: Option<&Baseline>, delta: &Delta, scope: &Scope) -> Self {
        let chosen_slots =
            |number: u64| match scope.slots.binary_search_by_key(&number, |(number, _)| *number) {
                Ok(index) => scope.slots[index].1,
                Err(_) if state.entities.has_chunk(number) => Mask::NONE,
                Err(_) => Mask::ALL,
            };
        let chosen = state.kept.receipts.iter().map(|holding| Holding {
            slots: holding.slots & holding.number_here.map_or(Mask::ALL, chosen_slots),
            ..holding.clone()
        });
        let chosen = chosen.filter(|holding| !holding.slots.is_empty());
        Self { holdings: holdings(state, baseline, delta, &[], chosen), ..Self::default() }
            .with_meanings(state, baseline, delta, scope)
    }

    /// The extras for a part. They include a copy of the set-aside edits to its floors and clusters.
    pub fn of_part(
        state: &State,
        baseline: Option<&Baseline>,
        delta: &Delta,
        scope: &Scope,
        clusters: &[Name],
    ) -> Self {
        let (floors, clusters) = (BTreeSet::from_iter(&scope.floors), BTreeSet::from_iter(clusters));
        let in_part = |KeptBatch { sequence, batch }: &KeptBatch| {
            let floors = batch.edits.floors.iter().filter(|floor| floors.contains(&floor.id));
            let entities = batch.edits.entities.iter().filter(|chunk| match batch.kind {
                BatchKind::Unplaced => chunk.fate == Fate::Changed && clusters.contains(&chunk.body.cluster),
                _ => scope.slots.binary_search_by_key(&chunk.number, |(number, _)| *number).is_ok(),
            });
            let edits = Delta {
                floors: floors.cloned().collect(),
                entities: entities.cloned().collect(),
                ..Delta::default()
            };
            let batch =
                edits.has_edits().then(|| Batch::new(batch.kind, batch.release, batch.tried, edits))?;
            Some(KeptBatch { sequence: *sequence, batch: Arc::new(batch) })
        };
        let floors = scope.floors.iter().map(|id| Subject::Floor(id));
        let chunks = scope.slots.iter().map(|(number, _)| Subject::Chunk(*number));
        let subjects = floors.chain(chunks).chain(clusters.iter().map(|name| Subject::Cluster(name)));
        let batches = with_marked(
            state.kept.batches.about(subjects).into_iter().filter_map(in_part).collect(),
            state,
            baseline,
            Some(scope),
        );
        Self::of_batches(batches).with_meanings(state, baseline, delta, scope)
    }

    fn of_batches(batches: Vec<KeptBatch>) -> Self {
        Self { batches: batches.into_iter().map(|kept| kept.batch).collect(), ..Self::default() }
    }

    /// Adds what a later release needs to tell which entities the save's ids mean: their aliases and likenesses.
    fn with_meanings(
        mut self,
        state: &State,
        baseline: Option<&Baseline>,
        delta: &Delta,
        scope: &Scope,
    ) -> Self {
        let Some(baseline) = baseline else { return self };
        let (kept, present) = (&state.kept, baseline.stamp.release);
        if present.objects == 0 && kept.aliases.is_empty() && kept.likenesses.is_empty() {
            return self;
        }
        for saved in self.ids_in_use(present, delta, scope) {
            let origin = kept.aliases.get(&saved).copied();
            self.aliases.extend(origin.map(|origin| (saved, origin)));
            for meant in [saved].into_iter().chain(origin) {
                let known = match meant.release == present {
                    true => baseline.objects().get(meant.id),
                    false => kept.likenesses.get(&meant),
                };
                self.likenesses.extend(known.map(|known| (meant, known.clone())));
            }
        }
        self
    }

    /// The numbers of the save's chunks, and the ids with a key that its links hold.
    fn ids_in_use(&self, present: Release, delta: &Delta, scope: &Scope) -> BTreeSet<IdInRelease> {
        let mut used = BTreeSet::new();
        let batches = self.batches.iter().map(|batch| (batch.release, &batch.edits));
        for (release, edits) in batches.chain([(present, delta)]) {
            for chunk in &edits.entities {
                let numbers = match chunk.body.is_shelf() {
                    true => chunk.body.list_ids(chunk.number, chunk.slots),
                    false => vec![Id(chunk.number)],
                };
                used.extend(numbers.into_iter().map(|id| IdInRelease { release, id }));
            }
            // `relink` serves only to visit the links: it runs on copies, and `None` leaves each link as it is.
            let mut visit = |id: Id| {
                used.extend(id.is_keyed().then_some(IdInRelease { release, id }));
                None
            };
            edits.entities.iter().for_each(|chunk| EntityChunk::clone(&chunk.body).relink(&mut visit));
            edits.events.iter().for_each(|queue| (**queue).clone().relink(&mut visit));
        }
        let held = self.holdings.iter().map(|holding| (holding.receipt.release, holding.number));
        let chosen =
            scope.slots.iter().map(|(number, _)| (present, *number)).filter(|_| present.objects != 0);
        used.extend(held.chain(chosen).map(|(release, number)| IdInRelease { release, id: Id(number) }));
        used
    }

    /// Lets all that refers to the release `old` refer to `new`.
    pub(super) fn replace_release(&mut self, old: Release, new: Release) {
        let replaced = |release| if release == old { new } else { release };
        for batch in self.batches.iter_mut().filter(|batch| batch.release == old) {
            Arc::make_mut(batch).release = new;
        }
        for holding in &mut self.holdings {
            holding.receipt.release = replaced(holding.receipt.release);
        }
        let in_new = |saved: &IdInRelease| IdInRelease { release: replaced(saved.release), id: saved.id };
        self.aliases = self.aliases.iter().map(|(saved, origin)| (in_new(saved), in_new(origin))).collect();
    }

    pub fn sets_entities_aside(&self) -> bool {
        self.batches.iter().any(|batch| batch.kind == BatchKind::Unplaced && !batch.edits.entities.is_empty())
    }

    /// Lists the releases that the batches, receipts and aliases refer to. Some come more than once.
    pub fn releases(&self) -> impl Iterator<Item = Release> {
        let batches = self.batches.iter().map(|batch| batch.release);
        let holdings = self.holdings.iter().map(|holding| holding.receipt.release);
        batches.chain(holdings).chain(self.aliases.values().map(|origin| origin.release))
    }

    /// Makes a blank entry for each shipped floor on which the player has left entities. It tells a later release that
    /// the cluster was a floor.
    pub fn inhabited_floors(shipped: &State, delta: &Delta) -> Vec<FloorDelta> {
        if shipped.floors.by_rank().is_empty() {
            return Vec::new();
        }
        let theirs = delta
            .entities
            .iter()
            .filter(|chunk| chunk.moved || !(chunk.reborn & chunk.body.occupied).is_empty());
        let mut clusters: Vec<&str> = theirs.map(|chunk| &*chunk.body.cluster).collect();
        clusters.dedup();
        let destinations = delta.entities.iter().flat_map(|chunk| chunk.body.destinations().into_keys());
        let mut clusters: BTreeSet<&str> = clusters.into_iter().chain(destinations).collect();
        if !clusters.is_empty() {
            for floor in &delta.floors {
                clusters.remove(&*floor.id);
            }
        }
        let floors = clusters.into_iter().filter_map(|id| shipped.floors.get(id));
        floors.map(|floor| FloorDelta::blank(&floor.id, Fate::Changed, floor.fingerprint())).collect()
    }
}

/// Turns the state's marks into batches and adds them to `batches`, earliest first.
fn with_marked(
    mut batches: Vec<KeptBatch>,
    state: &State,
    baseline: Option<&Baseline>,
    scope: Option<&Scope>,
) -> Vec<KeptBatch> {
    if let Some(baseline) = baseline {
        for ((source, kind), edits) in MarkedEdits::of(state, &baseline.state, scope).0 {
            let release = if source == Source::LATEST { baseline.stamp.release } else { source.release };
            let batch = Batch::new(kind, release, tried_without_rules(baseline.stamp), edits);
            batches.push(KeptBatch { sequence: source.sequence, batch: Arc::new(batch) });
        }
    }
    batches.sort_by_key(|kept| kept.sequence);
    batches
}

/// Lists the holdings to save. A world with no receipts needs none, as its delta says what is unloaded.
fn holdings(
    state: &State,
    baseline: Option<&Baseline>,
    delta: &Delta,
    batches: &[KeptBatch],
    kept: impl Iterator<Item = Holding>,
) -> Vec<Holding> {
    let mut holdings: Vec<Holding> = kept.collect();
    if holdings.is_empty() {
        return holdings;
    }
    let release = baseline.map_or(Release::NONE, |baseline| baseline.stamp.release);
    for mut unheld in unloaded_holdings(delta, u64::MAX, release) {
        for held in state.kept.receipts.of_chunk(unheld.number) {
            unheld.slots = unheld.slots & !held.slots;
        }
        if !unheld.slots.is_empty() {
            holdings.push(unheld);
        }
    }
    for holding in &mut holdings {
        holding.receipt.sequence =
            batches.partition_point(|kept| kept.sequence < holding.receipt.sequence) as u64;
    }
    holdings.sort_by(|a, b| (a.receipt, &a.key, a.number).cmp(&(b.receipt, &b.key, b.number)));
    holdings
}
