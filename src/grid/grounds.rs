//! Keeping a generated layer's [notes](super::Notes) true, and finding where the terrain under its edits has changed.

use super::notes::CHANGED_SQUARE_BYTES;
use super::square::cell_index;
use super::{Cells, Grid, NO_TILE, Notes, NotesDelta, Rect, SquareDelta, StoredSquare, Terrain};
use crate::base::Mask;
use crate::base::digest::Digest;
use crate::base::error::Result;
use crate::base::limits::probe;
use std::collections::BTreeSet;
use triomphe::Arc;

/// A ground is 1 more than a sum modulo this, so it fits in 16 bits and is never 0.
const MODULUS: u64 = u16::MAX as u64;

fn term(cell: usize, under: u32) -> u64 {
    Digest(cell as u64).number(under).0 % MODULUS
}

/// The sum for some cells of a square of terrain, or `None` if one of them is not supplied.
fn sum(under: &StoredSquare, cells: Mask) -> Option<u64> {
    let of_cell = |cell| (under[cell] != NO_TILE).then(|| term(cell, under[cell]));
    Some(cells.iter().map(of_cell).sum::<Option<u64>>()? % MODULUS)
}

impl Grid {
    #[inline]
    pub(super) fn pinned(&self, x: i32, y: i32) -> Mask {
        self.notes.as_ref().map_or(Mask::NONE, |notes| notes.pinned(x, y))
    }

    /// Like [`Self::agreement`], for cells of `live`, whose pins must agree too.
    pub fn agreement_with(&self, live: &Self, cells: &SquareDelta) -> Mask {
        self.agreement(cells) & !(self.pinned(cells.x, cells.y) ^ live.pinned(cells.x, cells.y))
    }

    pub(super) fn notes_mut(&mut self) -> &mut Notes {
        Arc::make_mut(self.notes.get_or_insert_default())
    }

    pub(super) fn ground(&self, x: i32, y: i32) -> u16 {
        self.notes.as_ref().map_or(0, |notes| notes.ground(x, y))
    }

    pub(super) fn loose(&self, x: i32, y: i32) -> Mask {
        let square = self.square(x, y).filter(|_| self.shape.has_notes());
        square.map_or(Mask::NONE, |square| self.filled_cells(square) & !self.pinned(x, y))
    }

    /// Follows a change to a square whose loose cells were `before`. A sum needs only the cells that came or went, so
    /// it does not depend on what else is supplied, nor on the order of edits.
    pub(super) fn move_ground(&mut self, terrain: &Terrain, x: i32, y: i32, before: Mask) {
        let (after, under) = (self.loose(x, y), terrain.0.square_or_blank(x, y));
        if after == before {
            return;
        }
        let of_staying = || match u64::from(self.ground(x, y)) {
            _ if (before & after).is_empty() => Some(0),
            ground => Some(ground.checked_sub(1)? + MODULUS - sum(&under, before & !after)?),
        };
        let total = of_staying().zip(sum(&under, after & !before)).filter(|_| !after.is_empty());
        let ground = total.map_or(0, |(staying, coming)| (staying + coming) % MODULUS + 1);
        self.notes_mut().set_ground(x, y, ground as u16);
    }

    /// A quick [`Self::move_ground`], for the cell at `x` and `y` that was not held before. `under` is its terrain.
    #[inline(never)]
    pub(super) fn add_to_ground(&mut self, terrain: &Terrain, x: i32, y: i32, under: u32) {
        let (cell, x, y) = (cell_index(x, y), x >> 4, y >> 4);
        if self.pinned(x, y).has(cell) {
            return;
        }
        match self.notes_mut().ground_mut(x, y) {
            Some(ground) => *ground = (*ground - 1 + term(cell, under)) % MODULUS + 1,
            None => self.move_ground(terrain, x, y, self.loose(x, y) & !Mask::one(cell)),
        }
    }

    /// After `cells` were reverted. Edits that are all the baseline's again were made on what it says.
    pub(super) fn revert_ground(&mut self, x: i32, y: i32, cells: Mask, shipped: &Self) {
        let loose = self.loose(x, y);
        let is_due = loose.is_within(cells) || self.ground(x, y) == 0;
        if self.shape.has_notes() && is_due && loose == shipped.loose(x, y) {
            self.notes_mut().set_ground(x, y, shipped.ground(x, y));
        }
    }

    /// Each square in a rectangle whose loose cells are all supplied: those cells, and the ground that they now have.
    fn present_grounds(&self, terrain: &Terrain, rect: Rect) -> Result<Vec<(SquareDelta, u16)>> {
        probe(self.most_squares_in(rect) * CHANGED_SQUARE_BYTES)?;
        let with_ground = |(x, y, tiles): (i32, i32, &StoredSquare)| {
            let mask =
                Some(self.loose(x, y)).filter(|mask| !(*mask & rect.cells_in_square(x, y)).is_empty())?;
            let ground = sum(terrain.0.square(x, y)?, mask)? as u16 + 1;
            Some((SquareDelta { x, y, mask, tiles: tiles.clone() }, ground))
        };
        Ok(self.squares_in(rect).into_iter().filter_map(with_ground).collect())
    }

    /// A grid of the edits in a rectangle whose square has other terrain under its edits than they were made on.
    pub fn edits_on_changed_terrain(&self, terrain: &Terrain, rect: Rect) -> Result<Self> {
        let mut found = Self::new(self.shape);
        for (edits @ SquareDelta { x, y, mask, .. }, ground) in self.present_grounds(terrain, rect)? {
            if ![0, ground].contains(&self.ground(x, y)) {
                found.apply(Cells(vec![SquareDelta { mask: mask & rect.cells_in_square(x, y), ..edits }]));
            }
        }
        Ok(found)
    }

    /// Lets the edits in a rectangle, and the others of their squares, count as made on this terrain.
    pub fn accept_terrain(&mut self, terrain: &Terrain, rect: Rect) -> Result {
        for (SquareDelta { x, y, .. }, ground) in self.present_grounds(terrain, rect)? {
            if ground != self.ground(x, y) {
                self.notes_mut().set_ground(x, y, ground);
            }
        }
        Ok(())
    }

    /// The notes of `other` for the cells that differ, to which it adds those whose pin does. `None` if the layer has
    /// no notes.
    pub fn notes_changes_to(&self, other: &Self, cells: &mut Cells) -> Option<Box<NotesDelta>> {
        if !self.shape.has_notes() {
            return None;
        }
        let none = Notes::default();
        let [ours, theirs] = [self, other].map(|grid| grid.notes.as_deref().unwrap_or(&none));
        let mut squares = BTreeSet::from_iter(ours.differing_squares(theirs));
        squares.extend(cells.0.iter().map(|changed| (changed.y, changed.x)));
        let (mut notes, mut changed) = (NotesDelta::default(), Vec::new());
        for (y, x) in squares {
            let (was_pinned, pinned, ground) = (self.pinned(x, y), other.pinned(x, y), other.ground(x, y));
            let mask = cells.square(x, y).map_or(Mask::NONE, |changed| changed.mask) | was_pinned ^ pinned;
            if !mask.is_empty() {
                changed.push(SquareDelta { x, y, mask, tiles: other.square_or_blank(x, y) });
            }
            if !mask.is_empty() || ground != self.ground(x, y) {
                notes.add((x, y), pinned & mask, was_pinned & !pinned | other.loose(x, y) & !mask, ground);
            }
        }
        cells.0 = changed;
        Some(Box::new(notes))
    }

    /// The notes that go with some of this grid's cells. `None` if the layer has no notes.
    pub fn notes_of(&self, cells: &Cells) -> Option<Box<NotesDelta>> {
        let mut notes = self.shape.has_notes().then(Box::<NotesDelta>::default)?;
        for &SquareDelta { x, y, mask, .. } in &cells.0 {
            notes.add((x, y), self.pinned(x, y) & mask, self.loose(x, y) & !mask, self.ground(x, y));
        }
        Some(notes)
    }

    /// Pins those of some cells from another release that are in `pinned`, and makes the others loose. The grounds of
    /// their squares are then not known.
    pub fn place_pins(&mut self, cells: &Cells, pinned: &Cells) {
        for &SquareDelta { x, y, mask, .. } in &cells.0 {
            let held = self.square(x, y).map_or(Mask::NONE, |square| self.filled_cells(square));
            let placed = pinned.square(x, y).map_or(Mask::NONE, |pinned| pinned.mask & held);
            let all = self.pinned(x, y).overlay(placed, mask);
            self.notes_mut().set_pinned(x, y, all);
            self.notes_mut().set_ground(x, y, 0);
        }
    }

    /// Takes over the grounds from another release that cover just the cells which are loose here. The notes came
    /// with `saved`.
    pub fn place_grounds(&mut self, notes: &NotesDelta, saved: &Cells) {
        for (&(y, x), &ground) in &notes.grounds {
            // A later edit's ground goes before an earlier one's.
            let is_free = self.ground(x, y) == 0 || saved.square(x, y).is_none();
            if is_free && self.loose(x, y) == notes.loose(saved, x, y) {
                self.notes_mut().set_ground(x, y, ground);
            }
        }
    }

    pub fn apply_notes(&mut self, delta: &NotesDelta) {
        if self.shape.has_notes() {
            self.notes_mut().apply(delta);
        }
    }
}
