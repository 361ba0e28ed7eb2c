//! Finding the cells in which two grids differ, and applying them.

use super::{Cells, Grid, SIDE, Shape, SquareDelta};
use crate::base::Mask;

impl Grid {
    /// The cells to apply to `self` to get `other`, which has the same shape. Shared squares are skipped.
    #[inline]
    pub fn changes_to(&self, other: &Self) -> Cells {
        let mut changed_squares = Vec::new();
        if self.waits_like(other) {
            return Cells(changed_squares);
        }
        let blank = self.blank();
        self.by_key().diff(other.by_key(), |key, before, after| {
            let after = after.unwrap_or(&blank);
            let mask = before.unwrap_or(&blank).compare(after);
            if !mask.is_empty() {
                let (x, y) = self.shape.position(key);
                // Many layers have only one square, and small allocations are the quickest.
                if changed_squares.is_empty() {
                    changed_squares.reserve_exact(1);
                }
                changed_squares.push(SquareDelta { x, y, mask, tiles: after.clone() });
            }
        });
        Cells(changed_squares)
    }

    /// A bound on the squares in which this differs from `old`. They are counted only if they may be many.
    pub fn most_changed_squares(&self, old: Option<&Self>) -> u64 {
        const FEW: u64 = 4096;
        if let Shape::Dense { width, height } = self.shape
            && let all @ ..=FEW =
                u64::from(width.div_ceil(SIDE as u32)) * u64::from(height.div_ceil(SIDE as u32))
        {
            return all;
        }
        let (blank, mut count) = (Self::new(self.shape), 0);
        let old = old.filter(|old| old.shape == self.shape).unwrap_or(&blank);
        if !old.waits_like(self) {
            old.by_key().diff(self.by_key(), |_, _, _| count += 1);
        }
        count
    }

    /// The cells of a changed square that lie in the layer, and have the same tile here.
    pub fn agreement(&self, changed: &SquareDelta) -> Mask {
        let inside = changed.mask & self.shape.cells_in_square(changed.x, changed.y);
        if inside.is_empty() {
            return Mask::NONE;
        }
        inside & !self.square(changed.x, changed.y).unwrap_or(&self.blank()).compare(&changed.tiles)
    }

    /// Takes out the cells that have the same tile here.
    pub fn extract_agreeing(&self, cells: &mut Cells) -> Cells {
        cells.extract_masks(|changed| self.agreement(changed))
    }

    /// Every cell must lie in the layer. A delta's square becomes the grid's, without a copy if it can.
    pub fn apply(&mut self, cells: Cells) {
        let shape = self.shape;
        if !self.has_marks() {
            return self.squares_mut().apply(shape, cells.0);
        }
        for changed in cells.0 {
            self.put_square(changed.x, changed.y, self.all_squares().with_changes(shape, changed));
        }
    }
}
