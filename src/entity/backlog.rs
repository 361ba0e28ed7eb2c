//! The events of one queue. A copy shares them, so a checkpoint costs the same however many wait.

use super::Bytes;
use crate::base::Trie;
use crate::base::digest::Digest;
use std::collections::VecDeque;
use triomphe::Arc;

/// An edit copies one block.
const BLOCK_EVENTS: u64 = 32;

#[derive(Clone, Debug, Default)]
pub struct Backlog {
    /// The events are numbered as they come, and an event's number gives its block.
    blocks: Trie<Arc<VecDeque<Bytes>>>,
    /// The number of the oldest event.
    first: u64,
    len: usize,
    /// Of the events' digests.
    sum: u64,
}

fn digest_of(event: &[u8]) -> u64 {
    Digest::default().bytes(event).0
}

impl Backlog {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn get(&self, index: usize) -> Option<&Bytes> {
        let number = self.first + index as u64;
        // The first block lacks the events that were dropped.
        let in_block = index.min((number % BLOCK_EVENTS) as usize);
        self.blocks.get(number / BLOCK_EVENTS)?.get(in_block)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Bytes> {
        self.blocks.values().flat_map(|block| block.iter())
    }

    /// Stands for the events, whatever their number. Of their order it covers only which is the newest.
    pub fn summary(&self) -> Digest {
        let newest = self.len.checked_sub(1).and_then(|last| self.get(last));
        Digest(self.sum).number(self.len as u64).bytes(newest.map_or(&[], |event| event))
    }

    pub fn push(&mut self, event: Bytes) {
        self.sum = self.sum.wrapping_add(digest_of(&event));
        let block = (self.first + self.len as u64) / BLOCK_EVENTS;
        Arc::make_mut(self.blocks.get_or_insert(block, Arc::default)).push_back(event);
        self.len += 1;
    }

    pub fn drop_oldest(&mut self) {
        let number = self.first / BLOCK_EVENTS;
        let Some(block) = self.blocks.get_mut(number).map(Arc::make_mut) else { return };
        self.sum = self.sum.wrapping_sub(block.pop_front().map_or(0, |event| digest_of(&event)));
        if block.is_empty() {
            self.blocks.remove(number);
        }
        self.first += 1;
        self.len -= 1;
    }
}

impl PartialEq for Backlog {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other.iter())
    }
}

impl FromIterator<Bytes> for Backlog {
    fn from_iter<I: IntoIterator<Item = Bytes>>(events: I) -> Self {
        let mut backlog = Self::default();
        events.into_iter().for_each(|event| backlog.push(event));
        backlog
    }
}
