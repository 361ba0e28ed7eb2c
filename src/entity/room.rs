//! Estimates of the memory that edits to entities take. A call checks for it first, since it cannot stop halfway.

use super::{Column, Entities, EntityChunk, Id};

/// What a chunk costs beside itself: its share of the trie and of the indexes, and its bucket in the tracking log.
const CHUNK_OVERHEAD_BYTES: usize = 256;
/// A copy of a chunk that shares its columns.
pub(super) const CHUNK_BYTES: usize = size_of::<EntityChunk>() + CHUNK_OVERHEAD_BYTES;
/// The most entities that an estimate looks at, and how many it passes over for each.
const SAMPLES: usize = 32;
const LEAST_STEP: usize = 8;

impl Column {
    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.data.len() + size_of_val(&*self.ends)
    }
}

impl EntityChunk {
    /// The memory of a copy that has the columns of one type, or of all, to itself.
    pub fn memory(&self, key: Option<&str>) -> usize {
        let columns = self.columns.iter().filter(|column| key.is_none_or(|key| *column.schema.key == *key));
        let own = CHUNK_BYTES + size_of_val(&*self.reuses);
        own + columns.map(|column| column.memory()).sum::<usize>()
    }
}

impl Entities {
    /// About the memory for copies of the chunks that hold `count` entities, judged by a few of them.
    pub fn memory_to_edit(&self, count: usize, id_at: impl Fn(usize) -> Id, key: Option<&str>) -> u64 {
        let step = (count / SAMPLES).max(LEAST_STEP);
        let (mut samples, mut of_chunks, mut of_entities) = (0, 0, 0);
        for spot in (step - 1..count).step_by(step).filter_map(|at| self.spot(id_at(at))) {
            let bytes = spot.chunk.memory(key) as u64;
            samples += 1;
            of_chunks += bytes;
            of_entities += bytes.div_ceil(spot.chunk.occupied.count().max(1) as u64);
        }
        // Each may lie in another chunk, but no more than all chunks are copied.
        let most = of_chunks.saturating_mul(count as u64).min(of_entities.saturating_mul(self.counts().all));
        most.checked_div(samples).unwrap_or(0)
    }
}
