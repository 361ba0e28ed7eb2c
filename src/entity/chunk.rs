//! The 256 slots of a chunk, and their components.

use super::{Column, Id, MAX_REUSES, MOVES, SLOTS, SchemaRef};
use crate::base::digest::Digest;
use crate::base::{Mask, Name, own};
use crate::grid::kernels::prefetch;
use triomphe::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct EntityChunk {
    pub cluster: Name,
    /// Another world hands out this chunk's ids.
    pub foreign: bool,
    /// The stable key of the chunk's only entity.
    pub key: Option<Name>,
    /// If this is a shelf, the key in each slot.
    pub keys: Option<Arc<Column>>,
    pub occupied: Mask,
    pub unloaded: Mask,
    pub disabled: Mask,
    /// How often each slot has been freed, without trailing zeros.
    pub reuses: Vec<u32>,
    /// Sorted by schema, none empty. Until a migration, a key can have several, which share no slot.
    pub columns: Vec<Arc<Column>>,
}

impl EntityChunk {
    pub fn new(cluster: &Name, foreign: bool, key: Option<Name>) -> Self {
        Self {
            cluster: cluster.clone(),
            foreign,
            key,
            keys: None,
            occupied: Mask::NONE,
            unloaded: Mask::NONE,
            disabled: Mask::NONE,
            reuses: Vec::new(),
            columns: Vec::new(),
        }
    }

    /// The same cluster, owner and keys, and no slot ever used.
    #[must_use]
    pub fn emptied(&self) -> Self {
        Self { keys: self.keys.clone(), ..Self::new(&self.cluster, self.foreign, self.key.clone()) }
    }

    /// For a loop over many chunks, whose columns lie all over memory. `ahead(n)` is the chunk `n` steps on.
    #[inline]
    pub fn prefetch<'a>(ahead: impl Fn(usize) -> Option<&'a Self>) {
        // Each stage reads what the one before it fetched three steps ago.
        if let Some(chunk) = ahead(9) {
            prefetch(chunk);
        }
        if let Some(chunk) = ahead(6) {
            prefetch(&*chunk.columns);
        }
        if let Some(chunk) = ahead(3) {
            for column in &chunk.columns {
                prefetch(&**column);
            }
        }
    }

    pub fn loaded(&self) -> Mask {
        self.occupied & !self.unloaded
    }

    #[inline]
    pub fn reuses(&self, index: usize) -> u32 {
        self.reuses.get(index).copied().unwrap_or(0)
    }

    /// Whether the slot that an id names has that very entity.
    #[inline]
    pub fn holds(&self, index: usize, id: Id) -> bool {
        self.occupied.has(index) && self.reuses(index) == id.reuses()
    }

    pub fn set_reuses(&mut self, index: usize, reuses: u32) {
        if reuses != self.reuses(index) {
            self.reuses.resize(self.reuses.len().max(index + 1), 0);
            self.reuses[index] = reuses;
            while self.reuses.last() == Some(&0) {
                self.reuses.pop();
            }
        }
    }

    /// The slots that have been freed at least once.
    pub fn reused(&self) -> Mask {
        let mut reused = Mask::NONE;
        for (index, count) in self.reuses.iter().enumerate() {
            reused.set(index, *count != 0);
        }
        reused
    }

    /// The slots that hold an entity or once did.
    pub fn used(&self) -> Mask {
        self.occupied | self.reused()
    }

    /// The free slots from which this world may hand out ids, or those of a shelf that can take a key.
    pub fn vacancies(&self) -> impl Iterator<Item = usize> {
        let is_closed = self.foreign || self.key.is_some();
        let free = if is_closed { Mask::NONE } else { !(self.occupied | self.keyed_slots()) };
        free.iter().filter(|index| self.reuses(*index) < MAX_REUSES)
    }

    pub fn has_vacancy(&self) -> bool {
        self.vacancies().next().is_some()
    }

    /// `number` is the chunk's. On a shelf, the slot must have a key.
    #[inline]
    pub fn id_at(&self, number: u64, index: usize) -> Id {
        match &self.keys {
            Some(keys) => Id::of_key_bytes(keys.get(index).unwrap_or_default()),
            None => Id::at(number, index, self.reuses(index)),
        }
    }

    pub fn ids(&self, number: u64, slots: Mask) -> impl Iterator<Item = Id> + Clone {
        slots.iter().map(move |index| self.id_at(number, index))
    }

    /// Like [`Self::ids`], and quicker for many.
    pub fn list_ids(&self, number: u64, slots: Mask) -> Vec<Id> {
        if let Some(keys) = &self.keys {
            let listed = keys.values().filter(|(index, _)| slots.has(*index));
            return listed.map(|(_, key)| Id::of_key_bytes(key)).collect();
        }
        if slots.count() < SLOTS / 8 {
            return self.ids(number, slots).collect();
        }
        // Making all ids and dropping some has no branch to mispredict.
        let first = Id::at(number, 0, 0);
        let mut ids: Vec<Id> = (first.0..first.0 + SLOTS as u64).map(Id).collect();
        ids.iter_mut().zip(&self.reuses).for_each(|(id, reuses)| id.0 += u64::from(*reuses) << 32);
        if slots != Mask::ALL {
            let mut kept = 0;
            for index in 0..SLOTS {
                ids[kept] = ids[index];
                kept += usize::from(slots.has(index));
            }
            ids.truncate(kept);
        }
        ids
    }

    /// The slots that have a component of this key.
    pub fn slots_with(&self, key: &str) -> Mask {
        self.columns_of(key).fold(Mask::NONE, |slots, column| slots | column.present)
    }

    pub fn columns_of<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Arc<Column>> {
        self.columns[self.key_range(key)].iter()
    }

    fn key_range(&self, key: &str) -> std::ops::Range<usize> {
        let first = self.columns.partition_point(|column| *column.schema.key < *key);
        first..first + self.columns[first..].iter().take_while(|column| *column.schema.key == *key).count()
    }

    fn search(&self, schema: &SchemaRef) -> Result<usize, usize> {
        // Most chunks have a few columns, and an address is quicker to compare than a schema.
        let very_same =
            self.columns.iter().take(8).position(|column| SchemaRef::ptr_eq(&column.schema, schema));
        very_same.map_or_else(|| self.columns.binary_search_by(|column| column.schema.cmp(schema)), Ok)
    }

    #[inline]
    pub fn column(&self, schema: &SchemaRef) -> Option<&Arc<Column>> {
        self.search(schema).ok().map(|at| &self.columns[at])
    }

    /// The slot must hold no value of this key under another schema.
    pub fn set(&mut self, index: usize, schema: &SchemaRef, value: &[u8]) -> &mut Column {
        let column = self.column_mut(schema);
        column.put(index, Some(value));
        column
    }

    /// The column in which to put a slot's value, and whether the slot is new in it. Any value of that key under another
    /// schema is removed.
    #[inline]
    pub fn column_for(&mut self, index: usize, schema: &SchemaRef) -> (&mut Column, bool) {
        if let Some(at) = self.search(schema).ok().filter(|at| self.columns[*at].present.has(index)) {
            return (own(&mut self.columns[at]), false);
        }
        self.remove(Mask::one(index), Some(&schema.key));
        (self.column_mut(schema), true)
    }

    /// The caller must put a value in it.
    fn column_mut(&mut self, schema: &SchemaRef) -> &mut Column {
        let at = self.search(schema).unwrap_or_else(|at| {
            self.columns.insert(at, Arc::new(Column::new(schema)));
            at
        });
        own(&mut self.columns[at])
    }

    /// Removes the components of one key, or of all, from these slots.
    pub fn remove(&mut self, slots: Mask, key: Option<&str>) {
        for at in key.map_or(0..self.columns.len(), |key| self.key_range(key)).rev() {
            self.remove_from_column(at, slots);
        }
    }

    fn remove_from_column(&mut self, at: usize, slots: Mask) {
        let column = &mut self.columns[at];
        let gone = column.present & slots;
        if gone == column.present {
            self.columns.remove(at);
        } else if gone.count() > 1 {
            *column = Arc::new(column.only(!gone));
        } else if let Some(index) = gone.iter().next() {
            Arc::make_mut(column).put(index, None);
        }
    }

    /// Removes from these slots all components but a move.
    pub fn remove_values(&mut self, slots: Mask) {
        for at in (0..self.columns.len()).rev() {
            if self.columns[at].schema.key != MOVES.key {
                self.remove_from_column(at, slots);
            }
        }
    }

    /// Sets the values that `column` has in `slots`.
    pub fn lay(&mut self, column: &Arc<Column>, slots: Mask) {
        let slots = slots & column.present;
        if slots.is_empty() {
            return;
        }
        for at in self.key_range(&column.schema.key).rev() {
            let old = &self.columns[at];
            if old.schema != column.schema || old.present.is_within(slots) {
                self.remove_from_column(at, slots);
            }
        }
        match self.search(&column.schema) {
            Ok(at) if column.schema.width().is_some() && slots.is_within(self.columns[at].present) => {
                own(&mut self.columns[at]).overwrite(column, slots)
            }
            Ok(at) => self.columns[at] = Arc::new(self.columns[at].merge(!slots, column, slots)),
            Err(at) if slots == column.present => self.columns.insert(at, column.clone()),
            Err(at) => self.columns.insert(at, Arc::new(column.only(slots))),
        }
    }

    /// Makes these slots what they are in `other`, components aside.
    pub fn copy_slots(&mut self, other: &Self, slots: Mask) {
        self.occupied = self.occupied.overlay(other.occupied, slots);
        self.unloaded = self.unloaded.overlay(other.unloaded, slots);
        self.disabled = self.disabled.overlay(other.disabled, slots);
        for index in (slots & (self.reused() | other.reused())).iter() {
            self.set_reuses(index, other.reuses(index));
        }
    }

    /// Makes these slots what they are in `other`.
    pub fn copy_entities(&mut self, other: &Self, slots: Mask) {
        self.remove(slots, None);
        self.copy_slots(other, slots);
        for column in &other.columns {
            self.lay(column, slots);
        }
    }

    /// Makes one slot what the slot `from` is in `other`. Columns that would not change stay shared.
    pub fn copy_entity(&mut self, index: usize, other: &Self, from: usize) {
        self.occupied.set(index, other.occupied.has(from));
        self.unloaded.set(index, other.unloaded.has(from));
        self.disabled.set(index, other.disabled.has(from));
        self.set_reuses(index, other.reuses(from));
        for at in (0..self.columns.len()).rev() {
            if other.column(&self.columns[at].schema).is_none_or(|theirs| !theirs.present.has(from)) {
                self.remove_from_column(at, Mask::one(index));
            }
        }
        for theirs in &other.columns {
            let Some(value) = theirs.get(from) else { continue };
            let is_disabled = theirs.disabled.has(from);
            let ours = self.column(&theirs.schema);
            if ours
                .is_none_or(|ours| ours.get(index) != Some(value) || ours.disabled.has(index) != is_disabled)
            {
                self.set(index, &theirs.schema, value).disabled.set(index, is_disabled);
            }
        }
    }

    pub fn unload(&mut self, slots: Mask) {
        self.unloaded = self.unloaded | slots & self.occupied;
        self.remove_values(slots);
    }

    pub fn relink(&mut self, map: &mut impl FnMut(Id) -> Option<Id>) {
        for column in self.columns.iter_mut().filter(|column| !column.schema.links.is_empty()) {
            let Column { schema, data, .. } = Arc::make_mut(column);
            schema.relink(data, map);
        }
    }

    pub fn digest(&self, number: u64) -> u64 {
        if self.is_shelf() {
            return self.digest_of_keyed(Mask::ALL);
        }
        self.columns.iter().for_each(|column| prefetch(&*column.data));
        let mut digest = Digest(number).text(&self.cluster).number(self.foreign);
        for mask in [self.occupied, self.unloaded, self.disabled] {
            digest = digest.mask(mask);
        }
        digest = digest.bytes(bytemuck::cast_slice(&self.reuses));
        self.columns.iter().fold(digest, |digest, column| column.digest(digest)).0
    }
}
