//! The edits to a generated entity, as a state holds them.
//!
//! They are an entity with the same key, which has only the components that the player has set. A component of the
//! library's own tells it from a whole entity, and lists the keys of the removed components with a zero byte after each.
//! So saves, undo, parts and migrations need no code for it. Each chunk here has one entity with a key.

use super::{Component, EDITS, EntityChunk, SchemaRef};
use crate::base::Mask;
use std::collections::BTreeSet;

impl EntityChunk {
    /// The slots that hold only the edits to a generated entity.
    pub fn edits_only(&self) -> Mask {
        if self.key.is_some() || self.is_shelf() { self.slots_with(&EDITS.key) } else { Mask::NONE }
    }

    /// The keys of the components that the edits in a slot remove.
    pub fn removed_by_edits(&self, index: usize) -> impl Iterator<Item = &str> {
        let list = self.column(&EDITS).and_then(|column| str::from_utf8(column.get(index)?).ok());
        list.unwrap_or_default().split_terminator('\0')
    }

    fn component_of(&self, key: &str) -> Option<(&SchemaRef, Component<'_>)> {
        self.columns_of(key).find_map(|column| Some((&column.schema, column.component(0)?)))
    }

    fn component_keys(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| &*column.schema.key).filter(|key| **key != *EDITS.key)
    }

    /// This supplied entity as it is with some edits.
    pub(super) fn with_edits(&self, edits: &Self) -> Self {
        let mut edited = Self { disabled: edits.disabled, ..self.clone() };
        for key in edits.removed_by_edits(0) {
            edited.remove(Mask::ALL, Some(key));
        }
        for column in edits.columns.iter().filter(|column| column.schema.key != EDITS.key) {
            edited.lay(column, Mask::ALL);
        }
        edited
    }

    /// The edits that make this supplied entity `edited`, if there are any. An earlier edit stays one until the game
    /// changes that component, even where today's generator agrees with it.
    pub(super) fn edits_to(&self, edited: &Self, earlier: Option<&Self>) -> Option<Self> {
        let before = earlier.map(|earlier| self.with_edits(earlier));
        let earlier_keys =
            earlier.into_iter().flat_map(|edits| edits.component_keys().chain(edits.removed_by_edits(0)));
        let is_untouched = |key: &&str| {
            before.as_ref().is_some_and(|before| before.component_of(key) == edited.component_of(key))
        };
        let differs = |key: &&str| self.component_of(key) != edited.component_of(key);
        let keys: BTreeSet<&str> = earlier_keys
            .filter(is_untouched)
            .chain(self.component_keys().chain(edited.component_keys()).filter(differs))
            .collect();
        if keys.is_empty() && edited.disabled.is_empty() {
            return None;
        }
        let mut edits = edited.clone();
        edits.columns.retain(|column| keys.contains(&*column.schema.key));
        let removed = keys.into_iter().filter(|key| edited.component_of(key).is_none());
        edits.set(0, &EDITS, String::from_iter(removed.flat_map(|key| [key, "\0"])).as_bytes());
        Some(edits)
    }
}
