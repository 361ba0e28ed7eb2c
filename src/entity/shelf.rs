//! Shelves, on which the entities with a key share their storage.
//!
//! To ids, digests, files and merges, each such entity is alone in a chunk whose number is its id. That would take a
//! kilobyte, so in memory 256 of them lie on a shelf: a chunk with a column of their keys. Which shelf and slot an
//! entity has depends on the order of edits, so it must never show.

use super::{Column, EntityChunk, Form, Schema, SchemaRef};
use crate::base::digest::Digest;
use crate::base::{Mask, Name, Shared, own};
use std::sync::LazyLock;
use triomphe::Arc;

static KEYS: LazyLock<SchemaRef> = LazyLock::new(|| Schema::of_library("key", Form::Bytes, 0));

impl EntityChunk {
    pub fn new_shelf(cluster: &Name) -> Self {
        Self { keys: Some(Arc::new(Column::new(&KEYS))), ..Self::new(cluster, false, None) }
    }

    pub fn is_shelf(&self) -> bool {
        self.keys.is_some()
    }

    /// The slots of a shelf that have a key, also of an entity that was destroyed.
    pub fn keyed_slots(&self) -> Mask {
        self.keys.as_ref().map_or(Mask::NONE, |keys| keys.present)
    }

    /// The key in a slot of a shelf, or that of a chunk's only entity.
    pub fn key_at(&self, index: usize) -> Option<&str> {
        let on_shelf = || str::from_utf8(self.keys.as_ref()?.get(index)?).ok();
        self.key.as_deref().or_else(on_shelf)
    }

    /// Gives a slot of a shelf its key, or frees the slot when given `None`.
    pub fn set_key(&mut self, index: usize, key: Option<&[u8]>) {
        Arc::make_mut(self.keys.as_mut().expect("only a shelf has keys")).put(index, key);
        if key.is_none() {
            self.copy_entities(&self.emptied(), Mask::one(index));
        }
    }

    /// Like [`Self::set_key`], for a slot above all that have a key.
    #[inline]
    pub fn push_key(&mut self, index: usize, key: &[u8]) {
        own(self.keys.as_mut().expect("only a shelf has keys")).push(index, key);
    }

    /// The entity in a slot of a shelf, in a chunk of its own.
    #[must_use]
    pub fn single(&self, index: usize) -> Self {
        let mut single = Self::new(&self.cluster, false, self.key_at(index).map(Name::from));
        single.copy_entity(0, self, index);
        single
    }

    /// The slots that have the same key on both shelves.
    pub fn same_keys(&self, other: &Self) -> Mask {
        match self.keys.as_ref().zip(other.keys.as_ref()).filter(|_| self.cluster == other.cluster) {
            Some((ours, theirs)) if ours.is(theirs) => ours.present,
            Some((ours, theirs)) => ours.equal_values(theirs),
            None => Mask::NONE,
        }
    }

    /// The slots in which both shelves have the same entity in the same state.
    pub(super) fn same_entities(&self, other: &Self) -> Mask {
        let flags =
            [self, other].map(|shelf| [shelf.occupied, shelf.unloaded, shelf.disabled, shelf.reused()]);
        let mut same =
            flags[0].into_iter().zip(flags[1]).fold(self.same_keys(other), |same, (a, b)| same & !(a ^ b));
        for column in &self.columns {
            same = same
                & match other.column(&column.schema) {
                    Some(theirs) if theirs.is(column) => Mask::ALL,
                    Some(theirs) => column.agreement(theirs) | !(column.present | theirs.present),
                    None => !column.present,
                };
        }
        let added = other.columns.iter().filter(|column| self.column(&column.schema).is_none());
        added.fold(same, |same, column| same & !column.present)
    }

    /// The sum of the digests that the entities in these slots of a shelf have in chunks of their own.
    pub(super) fn digest_of_keyed(&self, slots: Mask) -> u64 {
        let of_entity = |index: usize| {
            let mut digest = Digest(self.id_at(0, index).0).text(&self.cluster).number(false);
            for mask in [self.occupied, self.unloaded, self.disabled] {
                digest = digest.mask(mask.single(index));
            }
            let reuses = Some(self.reuses(index)).filter(|reuses| *reuses != 0);
            digest = digest.bytes(bytemuck::cast_slice(reuses.as_slice()));
            self.columns.iter().fold(digest, |digest, column| column.digest_of_single(index, digest)).0
        };
        (slots & self.keyed_slots()).iter().map(of_entity).fold(0, u64::wrapping_add)
    }
}
