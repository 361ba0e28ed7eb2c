//! What a generated layer that keeps edits knows about its cells, beside their tiles.
//!
//! A cell that it holds is *pinned*, and then stands without the terrain, or else *loose*. A square's *ground* is a
//! checksum of the terrain on which its loose cells were edited.

use super::square::plane_key;
use super::{Cells, NO_TILE, Shape, SquareDelta, StoredSquare};
use crate::base::digest::Digest;
use crate::base::{Mask, Trie};
use std::collections::BTreeMap;
use triomphe::Arc;

/// The most that a change to a square takes: its tiles, its notes, and its share of the tries and of a list.
pub(super) const CHANGED_SQUARE_BYTES: u64 = size_of::<super::Square>() as u64 + 512;

#[derive(Clone, Debug, Default)]
pub struct Notes {
    pins: Trie<Arc<Mask>>,
    /// A square whose ground is not known has none.
    grounds: Trie<u64>,
}

/// The notes that go with some changed cells. They stand alone, so that the cells can go to another release.
#[derive(Clone, Debug, Default)]
pub struct NotesDelta {
    /// The tile 1 pins a changed cell, and the other changed cells are loose. The tile 0 is on those that were pinned,
    /// and on the unchanged loose cells of their squares, which the ground covers too.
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

    /// Squares must be added in row order.
    pub(super) fn add(&mut self, (x, y): (i32, i32), pinned: Mask, unpinned: Mask, ground: u16) {
        let tiles = match unpinned.is_empty() {
            true => StoredSquare::solid(1),
            false => StoredSquare::of_cells(0, pinned, |_| 1),
        };
        let mask = pinned | unpinned;
        self.pins.0.extend((!mask.is_empty()).then_some(SquareDelta { x, y, mask, tiles }));
        self.grounds.insert((y, x), ground);
    }

    pub(super) fn pinned(&self, x: i32, y: i32) -> Mask {
        self.pins
            .square(x, y)
            .map_or(Mask::NONE, |pins| pins.mask & pins.tiles.compare(&StoredSquare::solid(0)))
    }

    /// The cells that a square's ground covers. `cells` are those that the notes came with.
    pub(super) fn loose(&self, cells: &Cells, x: i32, y: i32) -> Mask {
        let listed = self.pins.square(x, y).map_or(Mask::NONE, |pins| pins.mask);
        let held = cells.square(x, y).map_or(listed, |changed| {
            listed.overlay(changed.tiles.compare(&StoredSquare::solid(NO_TILE)), changed.mask)
        });
        held & !self.pinned(x, y)
    }

    /// The notes for `some` of `all` the cells that these came with.
    #[must_use]
    pub fn narrowed(&self, all: &Cells, some: &Cells) -> Self {
        let mut narrowed = Self::default();
        for &SquareDelta { x, y, mask, .. } in &some.0 {
            let ground = self.grounds.get(&(y, x)).copied().unwrap_or(0);
            narrowed.add((x, y), self.pinned(x, y) & mask, self.loose(all, x, y) & !mask, ground);
        }
        narrowed
    }

    /// The cells that are pinned, each with the tile 1.
    pub fn pinned_cells(&self) -> Cells {
        self.pins.clone().extract(|_, _, pin| pin == 1)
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

    #[inline]
    pub(super) fn ground_mut(&mut self, x: i32, y: i32) -> Option<&mut u64> {
        self.grounds.get_mut(plane_key(x, y))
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

    /// The row and column of each square whose pins or ground may differ.
    pub(super) fn differing_squares(&self, other: &Self) -> Vec<(i32, i32)> {
        let mut keys = Vec::new();
        self.pins.diff(&other.pins, |key, _, _| keys.push(key));
        self.grounds.diff(&other.grounds, |key, _, _| keys.push(key));
        keys.into_iter().map(|key| NotesDelta::SHAPE.position(key)).map(|(x, y)| (y, x)).collect()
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
