//! What the paged pieces of a state have in common, be they regions of a layer or clusters of entities.
//!
//! A piece that a store holds is *resident* or *away*. The state has a resident piece in memory, beside a *clean* copy
//! of it as the store has it. Of the pieces that are away it has only their totals.

use super::Trie;
use std::collections::BTreeSet;

/// Sums over some pieces. They wrap, since a store's own may be wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub pages: u64,
    /// Cells or entities.
    pub things: u64,
    /// What the pieces add to the state's digests.
    pub digests: [u64; 2],
}

impl Totals {
    fn join(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self {
            pages: join(self.pages, other.pages),
            things: join(self.things, other.things),
            digests: [0, 1].map(|index| join(self.digests[index], other.digests[index])),
        }
    }

    pub fn add(&mut self, other: Self) {
        *self = self.join(other, u64::wrapping_add);
    }

    pub fn remove(&mut self, other: Self) {
        *self = self.join(other, u64::wrapping_sub);
    }
}

/// The pieces that have left a world and those that have come, since it took a snapshot that was then saved.
#[derive(Default)]
pub struct Moves {
    pub left: Vec<u64>,
    pub came: Vec<u64>,
}

impl Moves {
    /// It leaves out the pieces that the save has `written`. If one of those has left, the world needs its older page,
    /// and cannot go over to the save. Then there is `None`.
    pub fn between(then: &Trie<()>, now: &Trie<()>, written: &BTreeSet<u64>) -> Option<Self> {
        let mut moves = Self::default();
        then.diff(now, |key, was_resident, _| match was_resident {
            Some(()) => moves.left.push(key),
            None => moves.came.extend(Some(key).filter(|key| !written.contains(key))),
        });
        (!moves.left.iter().any(|key| written.contains(key))).then_some(moves)
    }
}
