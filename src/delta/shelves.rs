//! Deltas of whole shelves, with which a save and a load handle entities with a key 256 at a time.
//!
//! Such a delta has only new entities or only changed ones, and its `slots` say which. None of them is unloaded. It
//! must be [unshelved](unshelve) before anything looks for an entity in it by number.

use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::entity::{Entities, EntityChunk, FIRST_SHELF, Id};
use crate::state::{ChunkDelta, EditedFields, Fate};
use triomphe::Arc;

impl ChunkDelta {
    /// What differs between two sets of entities, by rising number.
    pub fn list(base: &Entities, live: &Entities) -> Vec<Self> {
        let mut chunks = Self::list_shelved(base, live);
        unshelve(&mut chunks).expect("a world has each id once");
        chunks
    }

    /// Like [`Self::list`], with most entities that have a key in deltas of their shelves.
    pub fn list_shelved(base: &Entities, live: &Entities) -> Vec<Self> {
        let mut chunks = Vec::new();
        base.diff(live, |number, old, new| {
            if number < FIRST_SHELF {
                return chunks.extend(Self::between(number, old, new));
            }
            let mut same = Mask::NONE;
            if let Some((old, new)) = old.zip(new) {
                same = old.same_keys(new);
                chunks.push(Self::of_changed(number, old, new).only(same));
            }
            // The other entities have come or gone, or lie on different shelves in the two.
            let alone = |id: Id| Self::between(id.0, base.chunk(id.0).as_ref(), live.chunk(id.0).as_ref());
            if let Some(old) = old {
                let gone = old.ids(number, old.keyed_slots() & !same).filter(|id| !live.has_chunk(id.0));
                chunks.extend(gone.filter_map(alone));
            }
            if let Some(new) = new {
                let others = new.keyed_slots() & !same;
                let is_new = |index| !(base.has_keys() && base.has_chunk(new.id_at(number, index).0));
                let added = (others & new.used()).filter(is_new);
                chunks.extend(new.ids(number, others & !added).filter_map(alone));
                chunks.push(Self::of_new(number, new.clone()).only(added));
            }
        });
        tidy_shelves(&mut chunks);
        chunks
    }

    /// The edits to one slot of a shelf, as those of a chunk of its own.
    #[must_use]
    pub fn single(&self, index: usize) -> Self {
        let removed = self.removed.iter().filter(|(_, slots)| slots.has(index));
        let fields = self.fields.iter().map(|fields: &EditedFields| fields.map(|slots| slots.single(index)));
        Self {
            number: self.body.id_at(self.number, index).0,
            slots: self.slots.single(index),
            shipped: self.shipped.single(index),
            reborn: self.reborn.single(index),
            toggled: self.toggled.single(index),
            body: Arc::new(self.body.single(index)),
            removed: removed.map(|(key, _)| (key.clone(), Mask::one(0))).collect(),
            fields: fields.filter(|fields| !fields.any().is_empty()).collect(),
            ..*self
        }
    }
}

/// Takes the unloaded entities off the shelves, drops the shelves that say nothing, and sorts by number.
pub fn tidy_shelves(chunks: &mut Vec<ChunkDelta>) {
    let mut unloaded = Vec::new();
    for shelf in chunks.iter_mut().filter(|chunk| chunk.body.is_shelf()) {
        unloaded.extend((shelf.slots & shelf.body.unloaded).iter().map(|index| shelf.single(index)));
        *shelf = shelf.only(!shelf.body.unloaded);
    }
    chunks.retain(|chunk| !(chunk.body.is_shelf() && chunk.slots.is_empty()));
    chunks.append(&mut unloaded);
    chunks.sort_by_key(|chunk| chunk.number);
}

/// Gives each entity with a key a delta of its own. It fails if two keys of a file have the same id.
pub fn unshelve(chunks: &mut Vec<ChunkDelta>) -> Result {
    let shelves: Vec<ChunkDelta> = chunks.extract_if(.., |chunk| chunk.body.is_shelf()).collect();
    if !shelves.is_empty() {
        chunks.extend(shelves.iter().flat_map(|shelf| shelf.slots.iter().map(|index| shelf.single(index))));
        chunks.sort_by_cached_key(|chunk| chunk.number);
    }
    ensure!(chunks.is_sorted_by(|a, b| a.number < b.number), Damaged, "two keys have the same id");
    Ok(())
}

/// The shelf of a delta of new entities, with no keys but theirs.
pub(super) fn new_shelf(delta: ChunkDelta) -> Arc<EntityChunk> {
    debug_assert_eq!(delta.fate, Fate::New);
    let mut shelf = delta.body;
    if shelf.keyed_slots() != delta.slots {
        let keys = &mut Arc::make_mut(&mut shelf).keys;
        *keys = keys.as_ref().map(|keys| Arc::new(keys.only(delta.slots)));
    }
    shelf
}
