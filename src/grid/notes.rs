//! What a generated layer that keeps edits knows about its cells, beside their tiles.
//!
//! A cell that it holds is *pinned*, and then stands without the terrain, or else *loose*. A square's *ground* is a
//! checksum of the terrain on which its loose cells were edited.

use super::square::plane_key;
use super::{Cells, Shape, SquareDelta, StoredSquare};
use crate::base::digest::Digest;
use crate::base::{Mask, Trie};
use std::collections::BTreeMap;
use triomphe::Arc;

#[derive(Clone, Debug, Default)]
pub struct Notes {
    pins: Trie<Arc<Mask>>,
    /// A square whose ground is not known has none.
    grounds: Trie<u64>,
}

/// How the notes of one grid differ from those of another.
#[derive(Clone, Debug, Default)]
pub struct NotesDelta {
    /// The tile 1 pins a cell, and 0 makes it loose.
    pub pins: Cells,
    /// By row and column, for each square with a changed cell or pin. 0 stands for a ground that is not known.
    pub grounds: BTreeMap<(i32, i32), u16>,
}

impl NotesDelta {
    /// The shape in which the pins lie.
    pub const SHAPE: Shape = Shape::Sparse { empty: 0 };

    /// The row and column of each square that has a ground, in order.
    pub fn squares(cells: &Cells, pins: &Cells) -> Vec<(i32, i32)> {
        let mut squares = Vec::from_iter(cells.0.iter().chain(&pins.0).map(|changed| (changed.y, changed.x)));
        squares.sort();
        squares.dedup();
        squares
    }
}

impl Notes {
    #[inline]
    pub(super) fn pinned(&self, x: i32, y: i32) -> Mask {
        self.pins.get(plane_key(x, y)).map_or(Mask::NONE, |pinned| **pinned)
    }

    pub(super) fn set_pinned(&mut self, x: i32, y: i32, cells: Mask) {
        if cells.is_empty() {
            self.pins.remove(plane_key(x, y));
        } else if cells != self.pinned(x, y) {
            self.pins.insert(plane_key(x, y), Arc::new(cells));
        }
    }

    /// 0 if it is not known.
    pub(super) fn ground(&self, x: i32, y: i32) -> u16 {
        self.grounds.get(plane_key(x, y)).map_or(0, |ground| *ground as u16)
    }

    pub(super) fn set_ground(&mut self, x: i32, y: i32, ground: u16) {
        if ground == 0 {
            self.grounds.remove(plane_key(x, y));
        } else {
            self.grounds.insert(plane_key(x, y), ground.into());
        }
    }

    /// The grounds are left out, as the game cannot play with them.
    pub(super) fn pins_digest(&self) -> u64 {
        self.pins.digest(&|key, pinned| Digest(key).bytes(pinned.as_bytes()).0)
    }

    /// `cells` are those in which the two grids differ.
    pub(super) fn changes_to(&self, other: &Self, cells: &Cells) -> NotesDelta {
        let mut pins = Cells::default();
        self.pins.diff(&other.pins, |key, before, after| {
            let [before, after] = [before, after].map(|pinned| pinned.map_or(Mask::NONE, |pinned| **pinned));
            if before != after {
                let ((x, y), mask) = (NotesDelta::SHAPE.position(key), before ^ after);
                let tiles = match mask.is_within(after) {
                    true => StoredSquare::solid(1),
                    false => StoredSquare::of_cells(0, after, |_| 1),
                };
                pins.0.push(SquareDelta { x, y, mask, tiles });
            }
        });
        let grounds =
            NotesDelta::squares(cells, &pins).into_iter().map(|(y, x)| ((y, x), other.ground(x, y)));
        NotesDelta { grounds: grounds.collect(), pins }
    }

    pub(super) fn apply(&mut self, delta: &NotesDelta) {
        for SquareDelta { x, y, mask, tiles } in &delta.pins.0 {
            let pinned = self.pinned(*x, *y).overlay(tiles.compare(&StoredSquare::solid(0)), *mask);
            self.set_pinned(*x, *y, pinned);
        }
        for (&(y, x), ground) in &delta.grounds {
            self.set_ground(x, y, *ground);
        }
    }
}
