//! Taking back the edits to a rectangle.

use super::{Cells, Grid, Rect, SIDE, SquareDelta};

/// A rectangle with more squares than this is better served by finding what the whole layer has changed.
const FEW_SQUARES: u64 = 1024;

impl Grid {
    /// Makes the cells of a rectangle what they are in `shipped`, whose shape must resize to this one, and no edits.
    pub fn revert(&mut self, rect: Rect, shipped: &Self) {
        let rect = rect.intersect(self.shape.area());
        for (x, y) in self.squares_to_revert(rect, shipped) {
            let cells = rect.cells_in_square(x, y);
            let is_shipped = !shipped.shape.cells_in_square(x, y).is_empty();
            let tiles = is_shipped.then(|| shipped.square(x, y)).flatten().cloned();
            let wanted = SquareDelta { x, y, mask: cells, tiles: tiles.unwrap_or_else(|| self.blank()) };
            if self.agreement(&wanted) != cells {
                self.apply(Cells(vec![wanted]));
            }
            self.unmark(x, y, cells);
        }
    }

    /// They include those in the rectangle that differ from `shipped` or have a mark.
    pub(super) fn squares_to_revert(&self, rect: Rect, shipped: &Self) -> Vec<(i32, i32)> {
        if rect.width().div_ceil(SIDE as u64) * rect.height().div_ceil(SIDE as u64) <= FEW_SQUARES {
            return rect.squares().collect();
        }
        let changed = self.changes_to(&shipped.resized(self.shape)).0.into_iter();
        let edited =
            changed.chain(self.marked_cells().map(|(_, marked)| marked)).map(|square| (square.x, square.y));
        edited.filter(|(x, y)| !rect.cells_in_square(*x, *y).is_empty()).collect()
    }
}
