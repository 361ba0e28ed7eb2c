//! Checking for the memory that taking or applying a delta needs, since neither can stop halfway.

use crate::base::Shared;
use crate::base::error::Result;
use crate::base::limits::probe;
use crate::entity::{Entities, EntityChunk, Id};
use crate::grid::SquareDelta;
use crate::state::{ChunkDelta, Delta, Fate, Floor, State};

/// A list may take twice its length while it grows, and half of it more while it is sorted.
const LIST_FACTOR: usize = 3;

impl Delta {
    /// Checks for the memory of the delta between two states.
    pub fn probe_between(base: &State, live: &State) -> Result {
        let mut bytes = base.variables.bytes_of_changes(&live.variables);
        base.floors.by_rank().diff(live.floors.by_rank(), |_, old, new| {
            bytes += new.map_or(0, |new| memory_of_changes(old.map(|old| &**old), new));
        });
        base.entities.diff(&live.entities, |_, old, new| {
            let copied = old.zip(new).map_or(0, |(old, new)| unshared_memory(old, new));
            bytes += (LIST_FACTOR * size_of::<ChunkDelta>() + copied) as u64;
        });
        probe(bytes)
    }

    /// Checks for the memory of the baseline's chunks that applying this copies.
    pub fn probe_applying(&self, base: &Entities) -> Result {
        let changed = self.entities.iter().filter(|chunk| chunk.fate == Fate::Changed);
        let (mut bytes, mut keyed, mut examples) = (0, 0, Vec::<Id>::new());
        for chunk in changed {
            if chunk.body.is_shelf() {
                keyed += chunk.slots.count();
                examples.extend(chunk.body.ids(chunk.number, chunk.slots).next());
            } else {
                bytes += base.stored(chunk.number).map_or(0, |old| old.memory(None)) as u64;
            }
        }
        probe(bytes + base.memory_to_edit(keyed, |at| examples[at % examples.len()], None))
    }
}

fn unshared_memory(old: &EntityChunk, new: &EntityChunk) -> usize {
    let changed =
        new.columns.iter().filter(|column| !old.column(&column.schema).is_some_and(|old| old.is(column)));
    size_of::<EntityChunk>() + changed.map(|column| column.memory()).sum::<usize>()
}

fn memory_of_changes(old: Option<&Floor>, new: &Floor) -> u64 {
    let squares = new.layers.iter().map(|layer| {
        layer.grid.most_changed_squares(old.and_then(|old| old.layer(layer.z)).map(|old| &old.grid))
    });
    squares.sum::<u64>() * 2 * size_of::<SquareDelta>() as u64
}
