//! Marks on the things that a load placed, and that the player has not changed since.
//!
//! Comparing a state with its baseline finds most edits. It misses those that the baseline happens to agree
//! with, and it cannot tell which were made in another release. A mark says both, and a change removes it.

use super::{Mask, Release};

/// Where a marked edit comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    /// Of two edits to one thing, that with the higher number was made later.
    pub sequence: u64,
    /// The release in whose terms the edit is.
    pub release: Release,
}

impl Source {
    /// An edit that is as good as one that the player has just made.
    pub const LATEST: Self = Self { sequence: u64::MAX, release: Release::NONE };
}

/// The marks on the cells of one square, or on the entities of one chunk.
#[derive(Clone, Debug, Default)]
pub struct Marks(Vec<(Source, Mask)>);

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Source, Mask)> {
        self.0.iter().copied()
    }

    pub fn overlaps(&self, things: Mask) -> bool {
        self.iter().any(|(_, marked)| !(marked & things).is_empty())
    }

    pub fn add(&mut self, source: Source, things: Mask) {
        self.remove(things);
        match self.0.iter_mut().find(|(known, _)| *known == source) {
            Some((_, marked)) => *marked = *marked | things,
            None if things.is_empty() => {}
            None => self.0.push((source, things)),
        }
    }

    pub fn remove(&mut self, things: Mask) {
        self.0.retain_mut(|(_, marked)| {
            *marked = *marked & !things;
            !marked.is_empty()
        });
    }
}
