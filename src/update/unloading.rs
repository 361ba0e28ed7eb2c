//! Unloads entities into a part, and makes sure that nothing overwrites that part.

use crate::base::digest::Digest;
use crate::base::error::{Result, ensure};
use crate::base::{Mask, Release, Shared};
use crate::delta::Scope;
use crate::entity::Entities;
use crate::state::{ChunkDelta, Delta, Fate, Holding, Receipt, SaveKind, Snapshot, State};
use std::sync::Arc;

/// A digest of a part's entities. The part's level and details do not affect it.
pub(super) fn part_digest(scope: &Scope, delta: &Delta) -> u64 {
    let scope = scope
        .slots
        .iter()
        .fold(Digest::default(), |digest, (number, slots)| digest.number(*number).bytes(slots.as_bytes()));
    let chunk = |digest: Digest, chunk: &ChunkDelta| {
        let digest = digest.number(chunk.body.digest(chunk.number)).bytes(chunk.reborn.as_bytes());
        chunk.removed.iter().fold(digest, |digest, (key, slots)| digest.text(key).bytes(slots.as_bytes()))
    };
    delta.entities.iter().fold(scope, chunk).0
}

/// A digest of which entities a delta lists as unloaded. Receipts that were saved with another digest are stale.
pub fn unloaded_digest(delta: &Delta) -> u64 {
    let unloaded = delta.entities.iter().filter(|chunk| !chunk.body.unloaded.is_empty());
    unloaded
        .map(|chunk| Digest(chunk.number).bytes(chunk.body.unloaded.as_bytes()).0)
        .fold(0, u64::wrapping_add)
}

/// The shipped entities that a delta has as unloaded, with a receipt that names no part.
pub(super) fn unloaded_holdings(
    delta: &Delta,
    sequence: u64,
    release: Release,
) -> impl Iterator<Item = Holding> {
    let receipt = Receipt { sequence, release, digest: None, is_of_single_entities: false };
    let holding = move |chunk: &ChunkDelta| Holding {
        receipt,
        number: chunk.number,
        key: chunk.body.key.clone(),
        slots: chunk.body.unloaded & chunk.surviving(),
        number_here: Some(chunk.number),
    };
    delta.entities.iter().map(holding).filter(|holding| !holding.slots.is_empty())
}

/// Takes the unloaded entities out of the edits, since being unloaded is not an edit.
pub(super) fn extract_unloaded(delta: &mut Delta, sequence: u64, release: Release) -> Vec<Holding> {
    let holdings: Vec<Holding> = unloaded_holdings(delta, sequence, release).collect();
    if !holdings.is_empty() {
        for chunk in &mut delta.entities {
            *chunk = chunk.only(!(chunk.body.unloaded & chunk.surviving()));
        }
        delta.entities.retain(|chunk| !chunk.is_blank());
    }
    holdings
}

/// Frees the components of the entities that were saved from `saved` as this part. `has_copies` says that the
/// part holds edits to entities that are set aside.
pub fn unload(
    live: &mut State,
    saved: &Snapshot,
    kind: SaveKind,
    scope: &Scope,
    delta: &Delta,
    has_copies: bool,
) -> Result {
    for (number, _, chunk) in scope.chunks_in(&saved.state.entities) {
        let untouched = live.entities.chunk(number).is_some_and(|ours| ours.is(&chunk) || ours == chunk);
        ensure!(
            untouched,
            Conflict,
            "entities of cluster {:?} changed during the save, so none were unloaded; save again",
            chunk.cluster
        );
    }
    let receipt = Receipt {
        sequence: live.kept.take_sequence(),
        release: saved.baseline.as_ref().map_or(Release::NONE, |baseline| baseline.stamp.release),
        digest: Some(part_digest(scope, delta)),
        is_of_single_entities: kind == SaveKind::Entities,
    };
    if has_copies {
        Arc::make_mut(&mut live.kept.parts_with_copies).extend(receipt.digest);
    }
    for (number, slots, chunk) in scope.chunks_in(&saved.state.entities) {
        let slots = slots & chunk.loaded();
        live.entities.unload(number, slots);
        live.kept.entities.remove(number, slots);
        live.kept.receipts.add(Holding {
            receipt,
            number,
            key: chunk.key.clone(),
            slots,
            number_here: Some(number),
        });
    }
    Ok(())
}

/// The unloaded entities of a chunk that may be in a part of their whole cluster or chunk.
fn unloaded_with_cluster(state: &State, number: u64) -> Mask {
    let singles =
        state.kept.receipts.of_chunk(number).filter(|holding| holding.receipt.is_of_single_entities);
    let unloaded = state.entities.unloaded_in(number);
    singles.fold(unloaded, |unloaded, holding| unloaded & !holding.slots)
}

/// Refuses a part that holds nothing of a cluster that is unloaded. The game would likely store it over the good one.
/// `chosen` has the part's slots, and the unloaded ones that it would have had.
pub fn check_part_is_not_hollow(
    state: &State,
    chosen: &[(u64, Mask)],
    scope: &Scope,
    delta: &Delta,
) -> Result {
    let count = |slots_of: &dyn Fn(u64) -> Mask| {
        chosen.iter().map(|(number, slots)| (slots_of(*number) & *slots).count()).sum::<usize>()
    };
    let unloaded = count(&|number| state.entities.unloaded_in(number));
    if unloaded == 0 {
        return Ok(());
    }
    let has_loaded =
        scope.chunks_in(&state.entities).any(|(_, slots, chunk)| !(slots & chunk.loaded()).is_empty());
    ensure!(
        has_loaded,
        Unloaded,
        "all {unloaded} chosen entities are unloaded; load them before saving them again"
    );
    let is_edited = |chunk: &ChunkDelta| chunk.moved || !(chunk.slots & !chunk.body.unloaded).is_empty();
    let holds_something = !scope.floors.is_empty() || delta.entities.iter().any(is_edited);
    ensure!(
        holds_something || count(&|number| unloaded_with_cluster(state, number)) == 0,
        Unloaded,
        "{unloaded} chosen entities are unloaded, and the others are as shipped; load them before saving them again"
    );
    Ok(())
}

/// Refuses to write over a part, given as its kind, scope and delta, that holds entities which are unloaded now.
pub fn check_is_not_only_copy(state: &State, kind: SaveKind, scope: &Scope, delta: &Delta) -> Result {
    let digest = Some(part_digest(scope, delta));
    let slots_in_part = |number: u64| {
        let index = scope.slots.binary_search_by_key(&number, |(number, _)| *number);
        index.map_or(Mask::NONE, |index| scope.slots[index].1)
    };
    // After a crash the part can be newer than its receipt, and is still the only copy.
    let may_hold = |holding: &Holding| {
        let is_alike = holding.receipt.digest.is_none()
            || !holding.receipt.is_of_single_entities && kind != SaveKind::Entities;
        is_alike && !(slots_in_part(holding.number) & holding.slots).is_empty()
    };
    let by_receipt =
        state.kept.receipts.iter().filter(|holding| holding.receipt.digest == digest || may_hold(holding));
    let by_receipt = by_receipt.filter(|holding| {
        holding.receipt.digest == digest || !is_strangers(&state.entities, delta, holding.number)
    });
    let without_receipt = scope.chunks_in(&state.entities).map(|(number, slots, chunk)| {
        state
            .kept
            .receipts
            .of_chunk(number)
            .fold(slots & chunk.unloaded, |slots, holding| slots & !holding.slots)
    });
    let held = by_receipt.map(|holding| holding.slots).chain(without_receipt);
    let count: usize = held.map(|slots| slots.count()).sum();
    ensure!(
        count == 0,
        Unloaded,
        "it holds the only copy of entities that are unloaded (entities: {count}); load it first, or save to another place"
    );
    Ok(())
}

/// Whether the part uses this chunk number for another cluster, which shows that it is from another game.
fn is_strangers(live: &Entities, part: &Delta, number: u64) -> bool {
    let theirs = part
        .entities
        .binary_search_by_key(&number, |chunk| chunk.number)
        .ok()
        .map(|index| &part.entities[index]);
    theirs
        .zip(live.chunk(number))
        .is_some_and(|(theirs, ours)| theirs.fate == Fate::New && theirs.body.cluster != ours.cluster)
}
