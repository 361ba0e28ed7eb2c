//! All chunks and shelves of a world as they lie in memory, with the counts and indexes that follow from them.

use super::clusters::Clusters;
use super::key_index::{KeyIndex, Place};
use super::stored::Stored;
use super::{Column, Component, EntityChunk, Id, Retired, SchemaRef};
use crate::base::error::{Result, error};
use crate::base::{Mask, Name, NameMap, Trie};
use triomphe::Arc;

/// Whether an entity exists, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// It was destroyed, or never existed.
    Stale = 0,
    /// It is in memory.
    Loaded = 1,
    /// It exists, but only in a part that was saved and unloaded.
    Unloaded = 2,
}

/// How many entities there are in all, and how many of them are loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub all: u64,
    pub loaded: u64,
}

impl Counts {
    fn of(chunk: &EntityChunk) -> Self {
        Self { all: chunk.occupied.count() as u64, loaded: chunk.loaded().count() as u64 }
    }

    fn replace(&mut self, old: Self, new: Self) {
        self.all = self.all - old.all + new.all;
        self.loaded = self.loaded - old.loaded + new.loaded;
    }

    pub fn unloaded(self) -> u64 {
        self.all - self.loaded
    }
}

/// Where one entity lies in memory.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    /// Of its chunk or shelf.
    pub number: u64,
    pub chunk: &'a EntityChunk,
    pub index: usize,
}

impl<'a> Spot<'a> {
    #[inline]
    pub fn value(self, schema: &SchemaRef) -> Option<&'a [u8]> {
        self.chunk.column(schema)?.get(self.index)
    }

    #[inline]
    pub fn component(self, schema: &SchemaRef) -> Option<Component<'a>> {
        self.chunk.column(schema)?.component(self.index)
    }

    /// The columns in which the entity has a value.
    pub fn columns(self) -> impl Iterator<Item = &'a Arc<Column>> {
        self.chunk.columns.iter().filter(move |column| column.present.has(self.index))
    }

    pub fn place(self) -> Place {
        Place::new(self.number, self.index)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Entities {
    /// The chunks by their numbers, and after them the shelves.
    stored: Trie<Stored>,
    pub(super) keyed: KeyIndex,
    pub(super) clusters: Clusters,
    /// By key, every schema that a column may have. It lets a load see at once that nothing needs migrating.
    schemas: NameMap<Vec<SchemaRef>>,
    counts: Counts,
    pub retired: Retired,
    /// The numbers of the chunks that are in a store's pages, and not in memory. See `paging`.
    pub away: Retired,
}

impl Entities {
    pub fn counts(&self) -> Counts {
        self.counts
    }

    pub fn cluster_names(&self) -> Vec<Name> {
        self.clusters.names()
    }

    /// A chunk or a shelf.
    #[inline]
    pub fn stored(&self, number: u64) -> Option<&Arc<EntityChunk>> {
        self.stored.get(number).map(Stored::chunk)
    }

    /// All chunks by rising number, and then all shelves.
    pub fn all_stored(&self) -> impl Iterator<Item = (u64, &Arc<EntityChunk>)> {
        self.stored_from(0)
    }

    pub fn stored_from(&self, first: u64) -> impl Iterator<Item = (u64, &Arc<EntityChunk>)> {
        self.stored.iter_from(first).map(|(number, stored)| (number, stored.chunk()))
    }

    /// Like [`Self::all_stored`], for those of one cluster or of all. Each comes with its slots in that cluster.
    pub fn stored_in(&self, cluster: Option<&str>) -> Vec<(u64, Mask, &Arc<EntityChunk>)> {
        let Some(name) = cluster else {
            return self.all_stored().map(|(number, chunk)| (number, Mask::ALL, chunk)).collect();
        };
        let chunks = self.clusters.chunks(name).filter_map(|number| Some((number, self.stored(number)?)));
        chunks.map(|(number, chunk)| (number, chunk.slots_in(name), chunk)).collect()
    }

    /// The lowest number above those of all chunks and shelves below `bound`.
    pub(super) fn number_after_last(&self, bound: u64) -> u64 {
        self.stored.key_before(bound).map_or(0, |last| last + 1)
    }

    /// Visits each chunk and shelf that is not the very same in both, in the order of [`Self::all_stored`].
    pub fn diff<'a>(
        &'a self,
        other: &'a Self,
        mut visit: impl FnMut(u64, Option<&'a Arc<EntityChunk>>, Option<&'a Arc<EntityChunk>>),
    ) {
        let chunk = |stored: Option<&'a Stored>| stored.map(Stored::chunk);
        self.stored.diff(&other.stored, |number, ours, theirs| visit(number, chunk(ours), chunk(theirs)));
    }

    pub fn schemas(&self) -> impl Iterator<Item = &SchemaRef> {
        self.schemas.sorted().into_iter().flat_map(|(_, schemas)| schemas)
    }

    pub fn schemas_of(&self, key: &str) -> &[SchemaRef] {
        self.schemas.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn has_schema(&self, schema: &SchemaRef) -> bool {
        self.schemas_of(&schema.key).contains(schema)
    }

    pub fn note_schema(&mut self, schema: &SchemaRef) {
        if !self.has_schema(schema) {
            self.schemas.get_or_insert(&schema.key, Vec::new).push(schema.clone());
        }
    }

    /// Inserts or replaces a chunk or a shelf, or removes it when given `None`. The caller indexes a shelf's keys.
    pub(super) fn put_stored(&mut self, number: u64, chunk: Option<Arc<EntityChunk>>) {
        if let Some(old) = self.stored.remove(number) {
            self.counts.replace(Counts::of(old.chunk()), Counts::default());
            self.clusters.remove(number, old.chunk());
        }
        let Some(chunk) = chunk else { return };
        self.counts.replace(Counts::default(), Counts::of(&chunk));
        self.clusters.add(number, &chunk);
        for column in &chunk.columns {
            self.note_schema(&column.schema);
        }
        self.stored.insert(number, Stored::new(chunk));
    }

    /// For a change to the values in some slots of a chunk or shelf that exists. It must be no move, and bring no new schema.
    pub(super) fn values_mut(&mut self, number: u64, slots: Mask) -> &mut EntityChunk {
        chunk_mut(&mut self.stored, number, slots)
    }

    /// Changes a chunk or a shelf that exists. `change` must keep its home, and bring no new schema of the game's.
    pub fn edit_stored<R>(&mut self, number: u64, change: impl FnOnce(&mut EntityChunk) -> R) -> R {
        self.edit_slots(number, Mask::ALL, change)
    }

    /// Like [`Self::edit_stored`], for a change to no slots but these.
    fn edit_slots<R>(&mut self, number: u64, slots: Mask, change: impl FnOnce(&mut EntityChunk) -> R) -> R {
        let chunk = chunk_mut(&mut self.stored, number, slots);
        let (counts, was_open, before) =
            (Counts::of(chunk), chunk.has_vacancy(), chunk.destinations_of(slots));
        let result = change(chunk);
        self.counts.replace(counts, Counts::of(chunk));
        if was_open != chunk.has_vacancy() {
            self.clusters.set_open(&chunk.cluster, number, !was_open);
        }
        let after = chunk.destinations_of(slots);
        for left in before.difference(&after).filter(|name| !chunk.is_in(name)) {
            self.clusters.leave(left, number);
        }
        after.difference(&before).for_each(|joined| self.clusters.join(joined, number));
        result
    }

    /// The slot that an id names, whatever is in it now.
    #[inline]
    pub fn spot(&self, id: Id) -> Option<Spot<'_>> {
        let place = if id.is_keyed() { self.keyed.get(id)? } else { Place::new(id.chunk(), id.index()) };
        Some(Spot { number: place.number(), chunk: self.stored(place.number())?, index: place.index() })
    }

    #[inline]
    fn find(&self, id: Id) -> Option<Spot<'_>> {
        self.spot(id).filter(|spot| spot.chunk.holds(spot.index, id))
    }

    /// Where an entity is, loaded or unloaded.
    #[inline]
    pub fn locate(&self, id: Id) -> Result<Spot<'_>> {
        self.find(id).ok_or_else(|| error!(StaleEntity, "{id} was destroyed, or never was in this world"))
    }

    #[inline]
    pub fn locate_loaded(&self, id: Id) -> Result<Spot<'_>> {
        let spot = self.locate(id)?;
        if spot.chunk.unloaded.has(spot.index) {
            let cluster = spot.chunk.cluster_at(spot.index);
            return Err(error!(
                Unloaded,
                "{id} is unloaded; load the part of cluster {cluster:?} that holds it, or supply it if it is generated"
            ));
        }
        Ok(spot)
    }

    pub fn presence(&self, id: Id) -> Presence {
        match self.find(id) {
            None => Presence::Stale,
            Some(spot) if spot.chunk.unloaded.has(spot.index) => Presence::Unloaded,
            Some(_) => Presence::Loaded,
        }
    }

    /// A loaded entity's value of a type, if it has one.
    #[inline]
    pub fn get(&self, id: Id, schema: &SchemaRef) -> Result<Option<&[u8]>> {
        Ok(self.locate_loaded(id)?.value(schema))
    }

    /// A loaded entity's component, which must be there.
    #[inline]
    pub fn component(&self, id: Id, schema: &SchemaRef) -> Result<Component<'_>> {
        let component = self.locate_loaded(id)?.component(schema);
        component.ok_or_else(|| error!(NotFound, "{id} has no component {:?}", schema.key))
    }

    /// Sets the value of a loaded entity, which must be of a length that the schema allows. It replaces any other of
    /// its key, and stays enabled or disabled unless `enabled` says which.
    pub fn set(&mut self, id: Id, schema: &SchemaRef, value: &[u8], enabled: Option<bool>) {
        let spot = self.spot(id).expect("callers check that the entity is loaded");
        self.set_at(spot.place(), schema, value, enabled);
    }

    /// Like [`Self::set`], for an entity that has been found already.
    pub fn set_at(&mut self, place: Place, schema: &SchemaRef, value: &[u8], enabled: Option<bool>) {
        let index = place.index();
        let chunk = self.values_mut(place.number(), Mask::one(index));
        let (column, is_added) = chunk.column_for(index, schema);
        column.put(index, Some(value));
        if let Some(enabled) = enabled {
            column.disabled.set(index, !enabled);
        }
        if is_added && column.present == Mask::one(index) {
            self.note_schema(schema);
        }
    }

    /// Changes the slot that an id names, as [`Self::edit_stored`] does. `change` is given its index.
    pub fn edit_entity<R>(&mut self, id: Id, change: impl FnOnce(&mut EntityChunk, usize) -> R) -> R {
        let Spot { number, index, .. } = self.spot(id).expect("callers find the entity first");
        self.edit_slots(number, Mask::one(index), |chunk| change(chunk, index))
    }

    /// Removes every component of a key, and gives the columns with the chunks and shelves that they were in.
    pub fn take_type(&mut self, key: &str) -> Vec<(u64, Arc<Column>)> {
        if self.schemas.remove(key).is_none() {
            return Vec::new();
        }
        let taken: Vec<_> = self.columns_of(key).map(|(number, column)| (number, column.clone())).collect();
        for (number, _) in &taken {
            self.edit_stored(*number, |chunk| chunk.remove(Mask::ALL, Some(key)));
        }
        taken
    }

    pub fn columns_of(&self, key: &str) -> impl Iterator<Item = (u64, &Arc<Column>)> {
        self.all_stored()
            .flat_map(move |(number, chunk)| chunk.columns_of(key).map(move |column| (number, column)))
    }

    /// Sets a column's values on loaded entities of a chunk or shelf that exists.
    pub fn lay(&mut self, number: u64, column: &Arc<Column>) {
        self.note_schema(&column.schema);
        self.edit_slots(number, column.present, |chunk| chunk.lay(column, Mask::ALL));
    }

    pub fn digest(&self) -> u64 {
        let of_stored = |number, stored: &Stored| stored.digest(number);
        self.stored.digest(&of_stored).wrapping_add(self.retired.digest())
    }
}

fn chunk_mut(all: &mut Trie<Stored>, number: u64, slots: Mask) -> &mut EntityChunk {
    all.get_mut(number).expect("callers find the chunk first").chunk_mut(slots)
}
