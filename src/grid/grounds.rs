//! Keeping a generated layer's [notes](super::Notes) true, and finding where the terrain under its edits has changed.

use super::{Cells, Grid, NO_TILE, Notes, NotesDelta, Rect, SquareDelta, StoredSquare, Terrain};
use crate::base::Mask;
use crate::base::digest::Digest;
use triomphe::Arc;

/// A ground is 1 more than a sum modulo this, so it fits in 16 bits and is never 0.
const MODULUS: u64 = u16::MAX as u64;

/// The sum for some cells of a square of terrain, or `None` if one of them is not supplied.
fn sum(under: &StoredSquare, cells: Mask) -> Option<u64> {
    let of_cell =
        |cell| (under[cell] != NO_TILE).then(|| Digest(cell as u64).number(under[cell]).0 % MODULUS);
    Some(cells.iter().map(of_cell).sum::<Option<u64>>()? % MODULUS)
}

impl Grid {
    #[inline]
    pub(super) fn pinned(&self, x: i32, y: i32) -> Mask {
        self.notes.as_ref().map_or(Mask::NONE, |notes| notes.pinned(x, y))
    }

    pub(super) fn notes_mut(&mut self) -> &mut Notes {
        Arc::make_mut(self.notes.get_or_insert_default())
    }

    fn ground(&self, x: i32, y: i32) -> u16 {
        self.notes.as_ref().map_or(0, |notes| notes.ground(x, y))
    }

    pub(super) fn loose(&self, x: i32, y: i32) -> Mask {
        self.square(x, y).map_or(Mask::NONE, |square| self.filled_cells(square) & !self.pinned(x, y))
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

    /// Each square in a rectangle whose loose cells are all supplied: those cells, and the ground that they now have.
    fn present_grounds(&self, terrain: &Terrain, rect: Rect) -> Vec<(SquareDelta, u16)> {
        let with_ground = |(x, y, tiles): (i32, i32, &StoredSquare)| {
            let mask =
                Some(self.loose(x, y)).filter(|mask| !(*mask & rect.cells_in_square(x, y)).is_empty())?;
            let ground = sum(terrain.0.square(x, y)?, mask)? as u16 + 1;
            Some((SquareDelta { x, y, mask, tiles: tiles.clone() }, ground))
        };
        self.squares_in(rect).into_iter().filter_map(with_ground).collect()
    }

    /// A grid of the edits in a rectangle whose square has other terrain under its edits than they were made on.
    pub fn edits_on_changed_terrain(&self, terrain: &Terrain, rect: Rect) -> Self {
        let mut found = Self::new(self.shape);
        for (edits @ SquareDelta { x, y, mask, .. }, ground) in self.present_grounds(terrain, rect) {
            if ![0, ground].contains(&self.ground(x, y)) {
                found.apply(Cells(vec![SquareDelta { mask: mask & rect.cells_in_square(x, y), ..edits }]));
            }
        }
        found
    }

    /// Lets the edits in a rectangle, and the others of their squares, count as made on this terrain.
    pub fn accept_terrain(&mut self, terrain: &Terrain, rect: Rect) {
        for (SquareDelta { x, y, .. }, ground) in self.present_grounds(terrain, rect) {
            if ground != self.ground(x, y) {
                self.notes_mut().set_ground(x, y, ground);
            }
        }
    }

    /// How the notes of `other` differ, given the cells that do. `None` if the layer has no notes.
    pub fn notes_changes_to(&self, other: &Self, cells: &Cells) -> Option<Box<NotesDelta>> {
        if !self.shape.has_notes() {
            return None;
        }
        let none = Notes::default();
        let [ours, theirs] = [self, other].map(|grid| grid.notes.as_deref().unwrap_or(&none));
        Some(Box::new(ours.changes_to(theirs, cells)))
    }

    pub fn apply_notes(&mut self, delta: &NotesDelta) {
        if self.shape.has_notes() {
            self.notes_mut().apply(delta);
        }
    }
}
