//! Copying and comparing the [regions](Region) of a generated layer.

use super::{Grid, Region};
use crate::base::{Mask, Totals};
use std::collections::BTreeSet;

impl Grid {
    /// A grid with only what this one holds in a region.
    pub fn region(&self, region: Region) -> Self {
        let mut part = Self::new(self.shape);
        part.copy_region(self, region);
        part
    }

    /// Makes a region what it is in `other`. That is no edit, so the marks stay.
    pub(super) fn copy_region(&mut self, other: &Self, region: Region) {
        let shape = self.shape;
        for (x, y) in region.rect().squares() {
            if self.square(x, y).or(other.square(x, y)).is_some() {
                self.squares_mut().put(shape, shape.key(x, y), other.square_or_blank(x, y));
            }
            if self.note(x, y) != other.note(x, y) {
                let (pinned, ground) = other.note(x, y);
                self.notes_mut().set_pinned(x, y, pinned);
                self.notes_mut().set_ground(x, y, ground);
            }
        }
    }

    pub(super) fn clear_region(&mut self, region: Region) {
        self.copy_region(&Self::new(self.shape), region);
    }

    fn note(&self, x: i32, y: i32) -> (Mask, u16) {
        (self.pinned(x, y), self.ground(x, y))
    }

    pub(super) fn has_same_region(&self, other: &Self, region: Region) -> bool {
        region.rect().squares().all(|(x, y)| {
            self.note(x, y) == other.note(x, y)
                && self.square_or_blank(x, y).compare(&other.square_or_blank(x, y)).is_empty()
        })
    }

    /// The keys of the regions in which two grids differ.
    pub(super) fn changed_regions(&self, other: &Self) -> BTreeSet<u64> {
        let mut keys = BTreeSet::new();
        let mut add = |(x, y)| _ = keys.insert(Region::of_square(x, y).key());
        self.by_key().diff(other.by_key(), |key, _, _| add(self.shape.position(key)));
        let [ours, theirs] = [self, other].map(|grid| grid.notes.clone().unwrap_or_default());
        ours.differing_squares(&theirs).into_iter().for_each(|(y, x)| add((x, y)));
        keys.retain(|key| !self.has_same_region(other, Region::at(*key)));
        keys
    }

    /// Of a grid that holds one region. It has no page if it holds nothing.
    pub fn totals(&self) -> Totals {
        let digests = self.digests_in_memory();
        Totals { pages: (digests != [0; 2]).into(), things: self.all_squares().filled, digests }
    }
}
