//! A part is a delta with a scope. Loading it copies the scope into the live world.

use crate::base::error::Result;
use crate::base::limits::probe;
use crate::base::{Mask, Name};
use crate::entity::{Column, Entities, EntityChunk, Id};
use crate::state::ChunkDelta;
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

    /// Checks for the memory of a copy of its chunks, and of a delta for each.
    pub fn probe_copy(&self, entities: &Entities) -> Result {
        let of_chunk =
            |(number, _): &(u64, Mask)| match entities.spot(Id(*number)).filter(|_| Id(*number).is_keyed()) {
                Some(spot) => {
                    let of_value = |column: &Arc<Column>| {
                        size_of::<Column>() + column.get(spot.index).map_or(0, <[u8]>::len)
                    };
                    2 * size_of::<EntityChunk>() + spot.columns().map(of_value).sum::<usize>()
                }
                None => entities.stored(*number).map_or(0, |chunk| chunk.memory(None)),
            };
        probe(self.slots.iter().map(|slots| (of_chunk(slots) + 2 * size_of::<ChunkDelta>()) as u64).sum())
    }

    pub fn loaded_ids(&self, entities: &Entities) -> Vec<Id> {
        let loaded = |(number, slots, chunk): (u64, Mask, Arc<EntityChunk>)| {
            chunk.list_ids(number, slots & chunk.loaded())
        };
        self.chunks_in(entities).flat_map(loaded).collect()
    }
}
