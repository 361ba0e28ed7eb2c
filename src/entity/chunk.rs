//! The 256 slots of a chunk, and their components.

use super::{Column, Id, MAX_REUSES, SchemaRef};
use crate::base::digest::Digest;
use crate::base::{Mask, Name};
use crate::grid::kernels::prefetch;
use triomphe::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct EntityChunk {
    pub cluster: Name,
    /// Another world hands out this chunk's ids.
    pub foreign: bool,
    /// The stable key of the chunk's only entity.
    pub key: Option<Name>,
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
            occupied: Mask::NONE,
            unloaded: Mask::NONE,
            disabled: Mask::NONE,
            reuses: Vec::new(),
            columns: Vec::new(),
        }
    }

    /// The same cluster, owner and key, and no slot ever used.
    #[must_use]
    pub fn emptied(&self) -> Self {
        Self::new(&self.cluster, self.foreign, self.key.clone())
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

    /// The id must be of this chunk.
    #[inline]
    pub fn holds(&self, id: Id) -> bool {
        self.occupied.has(id.index()) && self.reuses(id.index()) == id.reuses()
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

    /// The free slots from which this world may hand out ids.
    pub fn vacancies(&self) -> impl Iterator<Item = usize> {
        let free = if self.foreign || self.key.is_some() { Mask::NONE } else { !self.occupied };
        free.iter().filter(|index| self.reuses(*index) < MAX_REUSES)
    }

    pub fn has_vacancy(&self) -> bool {
        self.vacancies().next().is_some()
    }

    pub fn ids(&self, number: u64, slots: Mask) -> impl Iterator<Item = Id> + Clone {
        slots.iter().map(move |index| Id::at(number, index, self.reuses(index)))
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
        self.columns.binary_search_by(|column| column.schema.cmp(schema))
    }

    #[inline]
    pub fn column(&self, schema: &SchemaRef) -> Option<&Arc<Column>> {
        self.search(schema).ok().map(|at| &self.columns[at])
    }

    /// The slot must hold no value of this key under another schema.
    pub fn set(&mut self, index: usize, schema: &SchemaRef, value: &[u8]) -> &mut Column {
        let at = self.search(schema).unwrap_or_else(|at| {
            self.columns.insert(at, Arc::new(Column::new(schema)));
            at
        });
        let column = Arc::make_mut(&mut self.columns[at]);
        column.put(index, Some(value));
        column
    }

    /// Removes the components of one key, or of all, from these slots.
    pub fn remove(&mut self, slots: Mask, key: Option<&str>) {
        for at in key.map_or(0..self.columns.len(), |key| self.key_range(key)).rev() {
            let column = &mut self.columns[at];
            if (column.present & !slots).is_empty() {
                self.columns.remove(at);
            } else {
                for index in (column.present & slots).iter() {
                    Arc::make_mut(column).put(index, None);
                }
            }
        }
    }

    /// Sets the values that `column` has in `slots`.
    pub fn lay(&mut self, column: &Arc<Column>, slots: Mask) {
        let slots = slots & column.present;
        if slots.is_empty() {
            return;
        }
        self.remove(slots, Some(&column.schema.key));
        match self.search(&column.schema) {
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

    pub fn unload(&mut self, slots: Mask) {
        self.unloaded = self.unloaded | slots & self.occupied;
        self.remove(slots, None);
    }

    pub fn relink(&mut self, map: &mut impl FnMut(Id) -> Option<Id>) {
        for column in self.columns.iter_mut().filter(|column| !column.schema.links.is_empty()) {
            let Column { schema, data, .. } = Arc::make_mut(column);
            schema.relink(data, map);
        }
    }

    pub fn digest(&self, number: u64) -> u64 {
        let mut digest = Digest(number).text(&self.cluster).number(self.foreign);
        for mask in [self.occupied, self.unloaded, self.disabled] {
            digest = digest.bytes(mask.as_bytes());
        }
        digest = digest.bytes(bytemuck::cast_slice(&self.reuses));
        self.columns.iter().fold(digest, |digest, column| column.digest(digest)).0
    }
}
