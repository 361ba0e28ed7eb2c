//! Finding the cells in which two grids differ, and applying them.

use super::square::cell_position;
use super::{Cells, Grid, SquareDelta};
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

/// The filled cells of a grid as it was, by rising `y` and then `x`.
pub struct FilledCells {
    grid: Grid,
    next_key: u64,
    /// What is left of one row of squares, last cell first.
    band: Vec<(i32, i32, u32)>,
}

impl FilledCells {
    pub fn new(grid: &Grid) -> Self {
        Self { grid: grid.clone(), next_key: 0, band: Vec::new() }
    }
}

impl Iterator for FilledCells {
    type Item = (i32, i32, u32);

    fn next(&mut self) -> Option<Self::Item> {
        if self.band.is_empty() {
            let mut row = None;
            for (key, square) in self.grid.by_key().iter_from(self.next_key) {
                let (x, y) = self.grid.shape.position(key);
                if *row.get_or_insert(y) != y {
                    break;
                }
                self.next_key = key + 1;
                self.band.extend(self.grid.filled_cells(square).iter().map(|cell| {
                    let (x, y) = cell_position(x, y, cell);
                    (x, y, square[cell])
                }));
            }
            self.band.sort_by_key(|&(x, y, _)| std::cmp::Reverse((y, x)));
        }
        self.band.pop()
    }
}
