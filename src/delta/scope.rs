//! A part is a delta with a scope. Loading it copies the scope into the live world.

use crate::base::{Mask, Name};
use crate::entity::{Entities, EntityChunk, Id};
use triomphe::Arc;

/// What a part stands for, be it changed or as shipped.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub floors: Vec<Name>,
    /// Entity chunks by rising number, each with its slots.
    pub slots: Vec<(u64, Mask)>,
    /// The one group of a part with sections, or all.
    pub group: Option<Name>,
}

impl Scope {
    /// Each chunk that `entities` has, with its slots.
    pub fn chunks_in<'a>(
        &'a self,
        entities: &'a Entities,
    ) -> impl Iterator<Item = (u64, Mask, Arc<EntityChunk>)> {
        self.slots.iter().filter_map(|(number, slots)| Some((*number, *slots, entities.chunk(*number)?)))
    }

    pub fn loaded_ids(&self, entities: &Entities) -> Vec<Id> {
        let loaded = |(number, slots, chunk): (u64, Mask, Arc<EntityChunk>)| {
            chunk.list_ids(number, slots & chunk.loaded())
        };
        self.chunks_in(entities).flat_map(loaded).collect()
    }
}
