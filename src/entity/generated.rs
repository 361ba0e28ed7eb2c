//! The entities that a game's generator supplies.
//!
//! A world with such entities has two sets. The *stored* set is the state's: it has nothing of an untouched generated
//! entity, and only the [edits](super::edits) to a touched one. The *shown* set is what the game plays with. One of the
//! two lies in the state at a time, so no other code has to know of this. When they change places, what has changed
//! in one is carried to the other.
//!
//! A generated entity that is destroyed, or moves to another cluster, becomes an ordinary one with a key. So it is
//! never supplied again, and one that has walked away needs no supplying of the cluster that it came from.

use super::{Entities, EntityChunk, FIRST_SHELF, Id, SchemaRef, Spot};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::probe;
use crate::base::{Mask, Name};
use triomphe::Arc;

/// A clone shares the storage.
#[derive(Clone, Debug, Default)]
pub struct Generated {
    /// As the generator made them.
    supplied: Entities,
    /// The set that is not in the state now.
    other: Entities,
    /// The set that is in the state, as it was when the two last agreed. `None` if it cannot have changed since.
    agreed: Option<Entities>,
}

impl Generated {
    /// For a state that holds the stored set.
    pub fn new(stored: &Entities) -> Self {
        let mut shown = stored.clone();
        let supplied = Entities::default();
        for id in stored.picked(None, EntityChunk::edits_only) {
            shown.put(id.0, shown_chunk(id.0, stored, &supplied));
        }
        Self { supplied, other: shown, agreed: Some(stored.clone()) }
    }

    pub fn supplied(&self) -> &Entities {
        &self.supplied
    }

    /// The set that is not in the state.
    pub fn other(&self) -> &Entities {
        &self.other
    }

    /// Call this before the set in the state may change.
    #[inline]
    pub fn watch(&mut self, in_state: &Entities) {
        self.agreed.get_or_insert_with(|| in_state.clone());
    }

    /// Checks for the memory to carry over what has changed in the set that is in the state.
    pub fn probe_update(&self, in_state: &Entities) -> Result {
        let mut bytes = 0;
        if let Some(agreed) = &self.agreed {
            agreed
                .diff(in_state, |_, old, new| bytes += new.or(old).map_or(0, |chunk| memory_to_carry(chunk)));
        }
        probe(bytes)
    }

    /// Checks for the memory that [`Self::new`] takes.
    pub fn probe_new(stored: &Entities) -> Result {
        probe(stored.stored_from(FIRST_SHELF).map(|(_, shelf)| memory_to_carry(shelf)).sum())
    }

    /// Whether the player has edited a component, and the generator now agrees. It needs the shown set in the state.
    pub fn agrees_with_edit(&self, id: Id, schema: &SchemaRef) -> bool {
        let edits = self.other.spot(id).filter(|edits| edits.chunk.edits_only().has(edits.index));
        let Some((edits, supplied)) = edits.and_then(|edits| Some((edits, self.supplied.spot(id)?))) else {
            return false;
        };
        match (edits.component(schema), supplied.component(schema)) {
            (None, None) => edits.chunk.removed_by_edits(edits.index).any(|key| *key == *schema.key),
            (edited, supplied) => edited == supplied,
        }
    }

    /// Swaps the two sets, which must agree.
    pub fn change_places(&mut self, in_state: &mut Entities) {
        std::mem::swap(in_state, &mut self.other);
    }

    /// Carries what has changed in the stored set to the shown one, which is not in the state.
    pub fn update_shown(&mut self, stored: &Entities) {
        let Some(agreed) = self.agreed.take() else { return };
        for number in agreed.changed_numbers(stored) {
            self.other.put(number, shown_chunk(number, stored, &self.supplied));
        }
        self.other.retired = stored.retired.clone();
        self.other.away = stored.away.clone();
    }

    /// Carries what the game has changed in the shown set to the stored one, which is not in the state.
    pub fn update_stored(&mut self, shown: &Entities) {
        let Some(agreed) = self.agreed.take() else { return };
        let stored = &mut self.other;
        for number in agreed.changed_numbers(shown) {
            let (chunk, earlier) = (shown.chunk(number), stored.chunk(number));
            let supplied = self.supplied.chunk(number).filter(|_| earlier.as_deref().is_none_or(is_edits));
            let chunk = match chunk.as_ref().zip(supplied) {
                Some((edited, supplied)) if edited.occupied.has(0) && edited.moves().is_none() => {
                    supplied.edits_to(edited, earlier.as_deref()).map(Arc::new)
                }
                _ => chunk,
            };
            stored.put(number, chunk);
        }
        stored.retired = shown.retired.clone();
    }

    /// This and the next two need the shown set in the state, and the two to agree.
    pub fn supply_entity(&mut self, shown: &mut Entities, cluster: &Name, key: &Name) -> Result<Id> {
        let id = Id::of_key(key);
        if let Some(Spot { chunk, .. }) = self.supplied.spot(id) {
            let its = &chunk.cluster;
            ensure!(its == cluster, Duplicate, "the key {key:?} is supplied already, in the cluster {its:?}");
            return Ok(id);
        }
        self.supplied.create_keyed(cluster, key)?;
        match self.other.has_chunk(id.0) {
            true => self.show_again(shown, id),
            false => _ = shown.create_keyed(cluster, key)?,
        }
        Ok(id)
    }

    pub fn supply_component(
        &mut self,
        shown: &mut Entities,
        id: Id,
        schema: &SchemaRef,
        value: &[u8],
    ) -> Result {
        let missing = || error!(NotFound, "{id} is not supplied; supply it before its components");
        let place = self.supplied.spot(id).ok_or_else(missing)?.place();
        self.supplied.set_at(place, schema, value, None);
        match self.other.has_chunk(id.0) {
            true => self.show_again(shown, id),
            false => shown.set(id, schema, value, None),
        }
        Ok(())
    }

    pub fn evict(&mut self, shown: &mut Entities, cluster: &str) -> Result {
        let shelves = self.supplied.stored_in(Some(cluster));
        probe(shelves.into_iter().map(|(.., shelf)| memory_to_carry(shelf)).sum())?;
        for id in self.supplied.picked(Some(cluster), EntityChunk::loaded) {
            self.evict_one(shown, id);
        }
        Ok(())
    }

    pub fn evict_one(&mut self, shown: &mut Entities, id: Id) {
        self.supplied.put(id.0, None);
        self.show_again(shown, id);
    }

    fn show_again(&self, shown: &mut Entities, id: Id) {
        shown.put(id.0, shown_chunk(id.0, &self.other, &self.supplied));
    }

    /// Removes a type from the supplied entities and from the shown set, which is not in the state.
    pub fn discard_type(&mut self, key: &str) {
        self.supplied.take_type(key);
        self.other.take_type(key);
    }
}

/// About what it takes to put all entities of a chunk into another set.
fn memory_to_carry(chunk: &EntityChunk) -> u64 {
    const KEY_AND_INDEX_BYTES: usize = 256;
    // Any other chunk is shared whole.
    let copies = if chunk.is_shelf() { 3 * chunk.memory(None) } else { KEY_AND_INDEX_BYTES };
    (copies + chunk.keyed_slots().count() * KEY_AND_INDEX_BYTES) as u64
}

fn is_edits(chunk: &EntityChunk) -> bool {
    !chunk.edits_only().is_empty()
}

/// What the game sees under a chunk's number. Edits that wait for their entity show as an unloaded one.
fn shown_chunk(number: u64, stored: &Entities, supplied: &Entities) -> Option<Arc<EntityChunk>> {
    match (stored.chunk(number), supplied.chunk(number)) {
        (Some(edits), Some(supplied)) if is_edits(&edits) => Some(Arc::new(supplied.with_edits(&edits))),
        (Some(mut edits), None) if is_edits(&edits) => {
            Arc::make_mut(&mut edits).unload(Mask::ALL);
            Some(edits)
        }
        (stored, supplied) => stored.or(supplied),
    }
}

impl Entities {
    /// Like [`Self::list`], in no particular order.
    pub fn picked(&self, cluster: Option<&str>, pick: impl Fn(&EntityChunk) -> Mask) -> Vec<Id> {
        let chunks = self.stored_in(cluster).into_iter();
        chunks.flat_map(|(number, slots, chunk)| chunk.ids(number, slots & pick(chunk))).collect()
    }

    /// The numbers of the chunks that may differ between two sets, where each entity with a key has a chunk to itself.
    pub fn changed_numbers(&self, other: &Self) -> Vec<u64> {
        let mut numbers = Vec::new();
        self.diff(other, |number, old, new| {
            if number < FIRST_SHELF {
                return numbers.push(number);
            }
            let same = old.zip(new).map_or(Mask::NONE, |(old, new)| old.same_entities(new));
            for shelf in old.into_iter().chain(new) {
                numbers.extend(shelf.ids(number, shelf.keyed_slots() & !same).map(|id| id.0));
            }
        });
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}
