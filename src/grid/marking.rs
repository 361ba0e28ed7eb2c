//! Marking a grid's cells, and removing the marks of those that change.

use super::marks::{Creation, GridMarks};
use super::square::cell_index;
use super::{Cells, Grid, Shape, SquareDelta, StoredSquare};
use crate::base::{Mask, Source};
use triomphe::Arc;

/// Marks are numbered as in a sparse layer, so that their keys do not depend on the layer's width.
const PLANE: Shape = Shape::Sparse { empty: 0 };

impl Grid {
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    pub fn remove_marks(&mut self) {
        self.marks = None;
    }

    pub fn creation_mark(&self) -> Option<Creation> {
        self.marks.as_ref()?.creation
    }

    pub fn mark_creation(&mut self, creation: Creation) {
        Arc::make_mut(self.marks.get_or_insert_default()).creation = Some(creation);
    }

    pub fn mark(&mut self, source: Source, cells: &Cells) {
        for changed in &cells.0 {
            let squares = &mut Arc::make_mut(self.marks.get_or_insert_default()).squares;
            let marks = squares.get_or_insert(PLANE.key(changed.x, changed.y), Arc::default);
            Arc::make_mut(marks).add(source, changed.mask);
        }
    }

    /// The marked cells with the tiles that they hold, square by square in row order.
    pub fn marked_cells(&self) -> impl Iterator<Item = (Source, SquareDelta)> {
        let squares = self.marks.iter().flat_map(|marks| marks.squares.iter());
        squares.flat_map(|(key, marks)| {
            let (x, y) = PLANE.position(key);
            let tiles = self.square_or_blank(x, y);
            marks.iter().map(move |(source, mask)| (source, SquareDelta { x, y, mask, tiles: tiles.clone() }))
        })
    }

    #[inline(never)]
    pub(super) fn unmark_cell(&mut self, x: i32, y: i32) {
        self.unmark(x >> 4, y >> 4, Mask::one(cell_index(x, y)));
    }

    /// Removes the marks of the cells that `new` is about to change in the square at column `x` and row `y`.
    #[inline(never)]
    pub(super) fn unmark_changed(&mut self, x: i32, y: i32, new: &StoredSquare) {
        self.unmark(x, y, self.square_or_blank(x, y).compare(new));
    }

    /// Takes over the marks of those cells that lie in this grid too, and hold the same tile here.
    pub(super) fn inherit_marks(&mut self, old: &Self) {
        for (source, changed) in old.marked_cells() {
            let same = self.extract_agreeing(&mut Cells(vec![changed]));
            self.mark(source, &same);
        }
        if let Some(creation) = old.creation_mark().filter(|_| old.shape == self.shape) {
            self.mark_creation(creation);
        }
    }

    pub(super) fn unmark(&mut self, x: i32, y: i32, cells: Mask) {
        let key = PLANE.key(x, y);
        let is_marked = |all: &GridMarks| all.squares.get(key).is_some_and(|marks| marks.overlaps(cells));
        let Some(all) = self.marks.as_mut().filter(|all| is_marked(all)).map(Arc::make_mut) else { return };
        let marks = Arc::make_mut(all.squares.get_or_insert(key, Arc::default));
        marks.remove(cells);
        if marks.is_empty() {
            all.squares.remove(key);
        }
        if all.squares.is_empty() && all.creation.is_none() {
            self.marks = None;
        }
    }
}
