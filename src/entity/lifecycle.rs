//! Handing out ids and taking them back. The next id follows from the state alone, so it repeats after
//! a restore or a load.

use super::room::CHUNK_BYTES;
use super::{CHUNKS, Entities, EntityChunk, Id, MAX_REUSES, SLOTS};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{probe, with_capacity};
use crate::base::{Mask, Name};
use std::ops::Range;
use triomphe::Arc;

/// A world with a baseline spawns from here up and one without from 0 up, so what a player spawns
/// stays clear of what a later release ships.
pub const FIRST_SPAWN_CHUNK: u64 = CHUNKS / 2;

impl Entities {
    /// A chunk number that is in use neither here nor in the baseline, and never was.
    pub fn unused_chunk(&self, baseline: Option<&Self>) -> Result<u64> {
        let range = if baseline.is_some() { FIRST_SPAWN_CHUNK..CHUNKS } else { 0..FIRST_SPAWN_CHUNK };
        let after_last =
            self.number_after_last(range.end).max(self.away.end_below(range.end)).max(range.start);
        self.unretired(after_last..range.end)
            .chain(self.unretired(range.start..after_last))
            .find(|number| {
                !self.has_chunk(*number) && !self.away.has(*number) && !is_shipped(baseline, *number)
            })
            .ok_or_else(|| error!(TooLarge, "every entity chunk is in use"))
    }

    fn unretired(&self, numbers: Range<u64>) -> impl Iterator<Item = u64> {
        let first = self.retired.skip(numbers.start);
        std::iter::successors(Some(first), |number| Some(self.retired.skip(number + 1)))
            .take_while(move |number| *number < numbers.end)
    }

    pub fn create_chunk(&mut self, number: u64, cluster: &Name, foreign: bool) -> Result {
        ensure!(number < CHUNKS, InvalidArgument, "chunk {number} is not below {CHUNKS}");
        ensure!(!self.has_chunk(number), Duplicate, "chunk {number} exists already");
        ensure!(
            !self.retired.has(number),
            Duplicate,
            "chunk {number} was dropped with its cluster, and its ids are not used again"
        );
        self.put(number, Some(Arc::new(EntityChunk::new(cluster, foreign, None))));
        Ok(())
    }

    pub fn create(&mut self, cluster: &Name, count: usize, baseline: Option<&Self>) -> Result<Vec<Id>> {
        let chunks = count.div_ceil(SLOTS) as u64;
        let in_use = self.counts().all.div_ceil(SLOTS as u64);
        ensure!(
            in_use + chunks <= FIRST_SPAWN_CHUNK,
            TooLarge,
            "{count} more entities do not fit in the ids"
        );
        let mut ids = with_capacity(count)?;
        probe(chunks * CHUNK_BYTES as u64)?;
        let first = if baseline.is_some() { FIRST_SPAWN_CHUNK } else { 0 };
        while ids.len() < count {
            let open = self
                .clusters
                .open_from(cluster, first)
                .take_while(|number| *number < CHUNKS)
                .find(|number| !is_shipped(baseline, *number));
            match open {
                Some(number) => self.occupy(number, count - ids.len(), &mut ids),
                None => self.create_chunk(self.unused_chunk(baseline)?, cluster, false)?,
            }
        }
        Ok(ids)
    }

    pub fn create_in_chunk(&mut self, number: u64, count: usize) -> Result<Vec<Id>> {
        let chunk = self.numbered_chunk(number)?;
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
        self.edit_stored(number, |chunk| {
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
        let chunk = self.numbered_chunk(number)?;
        ensure!(chunk.foreign, Conflict, "this world owns chunk {number} and hands out its ids itself");
        ensure!(!chunk.occupied.has(index), Duplicate, "the slot of {id} is taken");
        ensure!(
            chunk.reuses(index) <= id.reuses(),
            StaleEntity,
            "{id} was destroyed, and its id is not used again"
        );
        self.edit_stored(number, |chunk| {
            chunk.occupied.set(index, true);
            chunk.set_reuses(index, id.reuses());
        });
        Ok(())
    }

    pub fn create_keyed(&mut self, cluster: &Name, key: &Name) -> Result<Id> {
        let id = Id::of_key(key);
        ensure!(
            !self.has_chunk(id.chunk()),
            Duplicate,
            "the key {key:?} is taken; a key names one entity for good, even once that is destroyed"
        );
        self.reserve_on_shelf(cluster, key);
        self.edit_entity(id, |shelf, index| shelf.occupied.set(index, true));
        Ok(id)
    }

    /// The entity must be loaded or unloaded.
    pub fn destroy(&mut self, id: Id) {
        self.edit_entity(id, |chunk, index| {
            chunk.remove(Mask::one(index), None);
            for mask in [&mut chunk.occupied, &mut chunk.unloaded, &mut chunk.disabled] {
                mask.set(index, false);
            }
            chunk.set_reuses(index, id.reuses() + 1);
        });
    }

    /// Frees the chunks of a cluster that has no entity, and gives the numbers of those that it changed. Shipped chunks
    /// and keys stay, since they are what tells that their entities were destroyed.
    pub fn drop_cluster(&mut self, cluster: &str, baseline: Option<&Self>) -> Result<Vec<u64>> {
        let chunks = self.stored_in(Some(cluster));
        let count: usize = chunks.iter().map(|(_, slots, chunk)| (*slots & chunk.occupied).count()).sum();
        ensure!(
            count == 0,
            Conflict,
            "cluster {cluster:?} is not empty; destroy or move its entities first (entities: {count})"
        );
        let numbers = chunks.into_iter().map(|(number, ..)| number);
        let numbers: Vec<u64> =
            numbers.filter(|number| *number < CHUNKS && !is_shipped(baseline, *number)).collect();
        let mut emptied = Vec::new();
        for number in numbers.iter().copied() {
            let rehomed = with_new_home(self.numbered_chunk(number)?);
            if rehomed.is_none() {
                emptied.push(number..number + 1);
            }
            self.put(number, rehomed.map(Arc::new));
        }
        self.retired.add(emptied);
        Ok(numbers)
    }
}

/// A chunk whose entities have all moved away goes to the cluster of the first, as their ids need it.
fn with_new_home(chunk: &EntityChunk) -> Option<EntityChunk> {
    let home = chunk.cluster_at(chunk.occupied.iter().next()?);
    let mut rehomed = EntityChunk { cluster: home.into(), ..chunk.clone() };
    rehomed.move_to(chunk.slots_in(home), home);
    Some(rehomed)
}

fn is_shipped(baseline: Option<&Entities>, chunk: u64) -> bool {
    baseline.is_some_and(|baseline| baseline.has_chunk(chunk))
}
