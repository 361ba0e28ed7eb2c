//! Chunks by the numbers that ids and files give them, where an entity with a key is alone in one.
//!
//! Such a chunk is made from a shelf whenever it is asked for. So this view is for merges and parts, and whatever
//! runs over all entities reads the shelves.

use super::key_index::Place;
use super::{CHUNKS, Entities, EntityChunk, FIRST_SHELF, Id};
use crate::base::error::{Result, error};
use crate::base::limits::{probe, with_capacity};
use crate::base::{Mask, Name};
use triomphe::Arc;

impl Entities {
    pub fn has_chunk(&self, number: u64) -> bool {
        match Id(number).is_keyed() {
            true => self.keyed.get(Id(number)).is_some(),
            false => number < CHUNKS && self.stored(number).is_some(),
        }
    }

    pub fn has_keys(&self) -> bool {
        !self.keyed.is_empty()
    }

    pub fn chunk(&self, number: u64) -> Option<Arc<EntityChunk>> {
        match Id(number).is_keyed() {
            true => self.spot(Id(number)).map(|spot| Arc::new(spot.chunk.single(spot.index))),
            false => self.stored(number).filter(|_| number < CHUNKS).cloned(),
        }
    }

    /// A chunk of entities without a key, which must exist.
    pub fn numbered_chunk(&self, number: u64) -> Result<&EntityChunk> {
        let chunk = self.stored(number).filter(|_| number < CHUNKS).map(|chunk| &**chunk);
        chunk.ok_or_else(|| error!(NotFound, "there is no entity chunk {number}; create it first"))
    }

    /// The slots of a chunk whose entities are unloaded.
    pub fn unloaded_in(&self, number: u64) -> Mask {
        self.mask_of(number, |chunk| chunk.unloaded)
    }

    /// The slots of a chunk that hold an entity or once did.
    pub fn used_in(&self, number: u64) -> Mask {
        self.mask_of(number, EntityChunk::used)
    }

    fn mask_of(&self, number: u64, mask: impl Fn(&EntityChunk) -> Mask) -> Mask {
        match Id(number).is_keyed() {
            true => self.spot(Id(number)).map_or(Mask::NONE, |spot| mask(spot.chunk).single(spot.index)),
            false => self.chunk(number).map_or(Mask::NONE, |chunk| mask(&chunk)),
        }
    }

    /// The most entries that [`Self::slots_in`] gives.
    pub fn count_chunks_in(&self, cluster: Option<&str>) -> usize {
        self.stored_in(cluster).iter().map(|(.., chunk)| chunk.keyed_slots().count().max(1)).sum()
    }

    /// The chunks of one cluster, or of all, by rising number. Each comes with its slots in that cluster.
    pub fn slots_in(&self, cluster: Option<&str>) -> Vec<(u64, Mask)> {
        let mut all = Vec::new();
        for (number, slots, chunk) in self.stored_in(cluster) {
            match chunk.is_shelf() {
                true => {
                    all.extend(chunk.ids(number, slots & chunk.keyed_slots()).map(|id| (id.0, Mask::ALL)))
                }
                false => all.push((number, slots)),
            }
        }
        all.sort_by_key(|(number, _)| *number);
        all
    }

    /// The entities that `pick` chooses in one cluster or in all: by chunk and index, and then those with a key by id.
    pub fn list(&self, cluster: Option<&str>, pick: impl Fn(&EntityChunk) -> Mask) -> Result<Vec<Id>> {
        let chunks = self.stored_in(cluster);
        let mut ids =
            with_capacity(chunks.iter().map(|(_, slots, chunk)| (*slots & pick(chunk)).count()).sum())?;
        for (number, slots, chunk) in chunks {
            ids.extend(chunk.ids(number, slots & pick(chunk)));
        }
        let first_keyed = ids.partition_point(|id| !id.is_keyed());
        ids[first_keyed..].sort_unstable();
        Ok(ids)
    }

    /// The keys of all entities, also of those that were destroyed, in no particular order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let shelves = self.stored_from(FIRST_SHELF);
        shelves.flat_map(|(_, shelf)| shelf.keyed_slots().iter().filter_map(|index| shelf.key_at(index)))
    }

    /// Inserts or replaces a chunk, or removes it when given `None`.
    pub fn put(&mut self, number: u64, chunk: Option<Arc<EntityChunk>>) {
        let id = Id(number);
        if !id.is_keyed() {
            return self.put_stored(number, chunk);
        }
        let stays = |old: &EntityChunk, index| {
            chunk.as_ref().is_some_and(|new| old.cluster == new.cluster && old.key_at(index) == new.key_at(0))
        };
        if self.spot(id).is_some_and(|old| !stays(old.chunk, old.index)) {
            self.take_off_shelf(id);
        }
        let Some(chunk) = chunk else { return };
        if !self.has_chunk(number) {
            self.reserve_on_shelf(&chunk.cluster, chunk.key_at(0).expect("a chunk of this number has a key"));
        }
        chunk.columns.iter().for_each(|column| self.note_schema(&column.schema));
        self.edit_entity(id, |shelf, index| shelf.copy_entity(index, &chunk, 0));
    }

    /// Unloads the entities in these slots of a chunk that exists.
    pub fn unload(&mut self, number: u64, slots: Mask) {
        if !Id(number).is_keyed() {
            self.edit_stored(number, |chunk| chunk.unload(slots));
        } else if slots.has(0) {
            self.edit_entity(Id(number), |shelf, index| shelf.unload(Mask::one(index)));
        }
    }

    /// Gives a new key an empty slot.
    pub(super) fn reserve_on_shelf(&mut self, cluster: &Name, key: &str) {
        let open = self.clusters.open_from(cluster, FIRST_SHELF).next();
        let number = open.unwrap_or_else(|| self.add_shelf(Arc::new(EntityChunk::new_shelf(cluster))));
        let index = self.edit_stored(number, |shelf| {
            let index = shelf.vacancies().next().expect("an open shelf has a vacancy");
            shelf.set_key(index, Some(key.as_bytes()));
            index
        });
        self.keyed.insert(Id::of_key(key), Place::new(number, index));
    }

    fn take_off_shelf(&mut self, id: Id) {
        let place = self.keyed.get(id).expect("callers find the entity first");
        self.keyed.remove(id);
        let keys_left = self.edit_stored(place.number(), |shelf| {
            shelf.set_key(place.index(), None);
            shelf.keyed_slots()
        });
        if keys_left.is_empty() {
            self.put_stored(place.number(), None);
        }
    }

    fn add_shelf(&mut self, shelf: Arc<EntityChunk>) -> u64 {
        let number = self.number_after_last(u64::MAX).max(FIRST_SHELF);
        self.put_stored(number, Some(shelf));
        number
    }

    /// Adds whole shelves of new entities. After a failure, the entities are half changed and must be thrown away.
    pub fn add_shelves(&mut self, shelves: Vec<Arc<EntityChunk>>) -> Result {
        if shelves.is_empty() {
            return Ok(());
        }
        let mut entries = with_capacity(shelves.iter().map(|shelf| shelf.keyed_slots().count()).sum())?;
        for shelf in shelves {
            let number = self.add_shelf(shelf.clone());
            let keys = shelf.keys.iter().flat_map(|keys| keys.values());
            entries.extend(keys.map(|(index, key)| (Id::of_key_bytes(key), Place::new(number, index))));
        }
        probe(self.keyed.memory_to_extend(entries.len()))?;
        self.keyed.extend(entries).map_or(Ok(()), |id| Err(error!(Duplicate, "{id} is there already")))
    }
}
