//! Handing out ids and taking them back. The next id follows from the state alone, so it repeats after
//! a restore or a load.

use super::{CHUNKS, Entities, EntityChunk, Id, MAX_REUSES, SLOTS};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{probe, with_capacity};
use crate::base::{Mask, Name};
use triomphe::Arc;

/// A world with a baseline spawns from here up and one without from 0 up, so what a player spawns
/// stays clear of what a later release ships.
pub const FIRST_SPAWN_CHUNK: u64 = CHUNKS / 2;

impl Entities {
    /// A chunk number that is in use neither here nor in the baseline.
    pub fn unused_chunk(&self, baseline: Option<&Self>) -> Result<u64> {
        let range = if baseline.is_some() { FIRST_SPAWN_CHUNK..CHUNKS } else { 0..FIRST_SPAWN_CHUNK };
        let after_last = self.chunks().key_before(range.end).map_or(0, |last| last + 1).max(range.start);
        (after_last..range.end)
            .chain(range.start..after_last)
            .find(|number| self.chunk(*number).is_none() && !is_shipped(baseline, *number))
            .ok_or_else(|| error!(TooLarge, "every entity chunk is in use"))
    }

    pub fn create_chunk(&mut self, number: u64, cluster: &Name, foreign: bool) -> Result {
        ensure!(number < CHUNKS, InvalidArgument, "chunk {number} is not below {CHUNKS}");
        ensure!(self.chunk(number).is_none(), Duplicate, "chunk {number} exists already");
        self.put(number, Some(Arc::new(EntityChunk::new(cluster, foreign, None))));
        Ok(())
    }

    pub fn existing_chunk(&self, number: u64) -> Result<&Arc<EntityChunk>> {
        self.chunk(number)
            .ok_or_else(|| error!(NotFound, "there is no entity chunk {number}; create it first"))
    }

    pub fn create(&mut self, cluster: &Name, count: usize, baseline: Option<&Self>) -> Result<Vec<Id>> {
        let chunks = count.div_ceil(SLOTS) as u64;
        let in_use = self.counts().all.div_ceil(SLOTS as u64);
        ensure!(
            in_use + chunks <= FIRST_SPAWN_CHUNK,
            TooLarge,
            "{count} more entities do not fit in the ids"
        );
        probe(chunks * size_of::<EntityChunk>() as u64)?;
        let mut ids = with_capacity(count)?;
        let first = if baseline.is_some() { FIRST_SPAWN_CHUNK } else { 0 };
        while ids.len() < count {
            let open = self.clusters.get(cluster).and_then(|cluster| {
                cluster
                    .open
                    .iter_from(first)
                    .map(|(number, ())| number)
                    .find(|number| !is_shipped(baseline, *number))
            });
            match open {
                Some(number) => self.occupy(number, count - ids.len(), &mut ids),
                None => self.create_chunk(self.unused_chunk(baseline)?, cluster, false)?,
            }
        }
        Ok(ids)
    }

    pub fn create_in_chunk(&mut self, number: u64, count: usize) -> Result<Vec<Id>> {
        let chunk = self.existing_chunk(number)?;
        ensure!(
            !chunk.foreign,
            Conflict,
            "another world owns chunk {number}; create entities there at a given id"
        );
        let free = chunk.vacancies().count();
        ensure!(count <= free, TooLarge, "chunk {number} has {free} free slots, not {count}");
        let mut ids = Vec::new();
        self.occupy(number, count, &mut ids);
        Ok(ids)
    }

    fn occupy(&mut self, number: u64, most: usize, ids: &mut Vec<Id>) {
        self.edit(number, |chunk| {
            let slots =
                chunk.vacancies().take(most).fold(Mask::NONE, |slots, index| slots | Mask::one(index));
            chunk.occupied = chunk.occupied | slots;
            ids.extend(chunk.ids(number, slots));
        });
    }

    pub fn create_at(&mut self, id: Id) -> Result {
        ensure!(
            !id.is_keyed() && id.reuses() < MAX_REUSES,
            InvalidArgument,
            "{id} is not the id of a chunk's slot"
        );
        let number = id.chunk();
        let index = id.index();
        let chunk = self.existing_chunk(number)?;
        ensure!(chunk.foreign, Conflict, "this world owns chunk {number} and hands out its ids itself");
        ensure!(!chunk.occupied.has(index), Duplicate, "the slot of {id} is taken");
        ensure!(
            chunk.reuses(index) <= id.reuses(),
            StaleEntity,
            "{id} was destroyed, and its id is not used again"
        );
        self.edit(number, |chunk| {
            chunk.occupied.set(index, true);
            chunk.set_reuses(index, id.reuses());
        });
        Ok(())
    }

    pub fn create_keyed(&mut self, cluster: &Name, key: &Name) -> Result<Id> {
        let id = Id::of_key(key);
        ensure!(
            self.chunk(id.chunk()).is_none(),
            Duplicate,
            "the key {key:?} is taken; a key names one entity for good, even once that is destroyed"
        );
        let chunk =
            EntityChunk { occupied: Mask::one(0), ..EntityChunk::new(cluster, false, Some(key.clone())) };
        self.put(id.chunk(), Some(Arc::new(chunk)));
        Ok(id)
    }

    /// The entity must be loaded or unloaded.
    pub fn destroy(&mut self, id: Id) {
        self.edit(id.chunk(), |chunk| {
            chunk.copy_entities(&chunk.emptied(), Mask::one(id.index()));
            chunk.set_reuses(id.index(), id.reuses() + 1);
        });
    }
}

fn is_shipped(baseline: Option<&Entities>, chunk: u64) -> bool {
    baseline.is_some_and(|baseline| baseline.chunk(chunk).is_some())
}
