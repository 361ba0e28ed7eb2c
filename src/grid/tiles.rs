//! One layer's tiles, in copy-on-write squares.

use super::marks::GridMarks;
use super::paged::PagedRegions;
use super::square::{cell_index, plane_key};
use super::squares::Squares;
use super::stored::is_solid;
use super::waiting::{EncodedCells, Waiting};
use super::{Notes, Rect, Shape, Square, StoredSquare};
use crate::base::digest::Digest;
use crate::base::{Mask, Summary, Totals, Trie, own};
use triomphe::Arc;

#[derive(Clone, Debug)]
pub struct Grid {
    pub(super) shape: Shape,
    /// Without the waiting cells. Use [`Self::by_key`] or [`Self::squares_mut`].
    squares: Squares,
    waiting: Option<Arc<Waiting>>,
    pub(super) marks: Option<Arc<GridMarks>>,
    pub(super) notes: Option<Arc<Notes>>,
    pub(super) paging: Option<Arc<PagedRegions<Self>>>,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        Self { shape, squares: Squares::default(), waiting: None, marks: None, notes: None, paging: None }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub(super) fn all_squares(&self) -> &Squares {
        match &self.waiting {
            None => &self.squares,
            Some(waiting) => waiting.laid_over(&self.squares, &self.shape),
        }
    }

    #[inline(always)]
    pub(super) fn by_key(&self) -> &Trie<StoredSquare> {
        &self.all_squares().by_key
    }

    #[inline(always)]
    pub(super) fn squares_mut(&mut self) -> &mut Squares {
        if self.waiting.is_some() {
            self.end_waiting();
        }
        &mut self.squares
    }

    #[cold]
    fn end_waiting(&mut self) {
        self.squares = self.all_squares().clone();
        self.waiting = None;
    }

    /// Like [`Self::apply`], but the work is done when the grid is first touched.
    pub fn apply_later(&mut self, cells: EncodedCells) {
        if self.has_marks() {
            return self.apply(cells.decoded(self.shape));
        }
        self.squares_mut();
        self.waiting = Some(Arc::new(Waiting::new(cells)));
    }

    /// Whether the two are known to hold the same tiles, without decoding any.
    #[inline]
    pub(super) fn waits_like(&self, other: &Self) -> bool {
        self.waiting
            .as_ref()
            .zip(other.waiting.as_ref())
            .is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
    }

    #[inline(always)]
    fn key_of_cell(&self, x: i32, y: i32) -> Option<u64> {
        match self.shape {
            Shape::Dense { width, height } if x as u32 >= width || y as u32 >= height => None,
            shape => Some(shape.key(x >> 4, y >> 4)),
        }
    }

    /// `None` outside the layer.
    #[inline(always)]
    pub fn get(&self, x: i32, y: i32) -> Option<u32> {
        let key = self.key_of_cell(x, y)?;
        Some(self.by_key().get(key).map_or(self.shape.empty_tile(), |square| square[cell_index(x, y)]))
    }

    /// Gives the old tile, or `None` outside the layer.
    #[inline(always)]
    pub fn set(&mut self, x: i32, y: i32, tile: u32) -> Option<u32> {
        let (key, cell, empty) = (self.key_of_cell(x, y)?, cell_index(x, y), self.shape.empty_tile());
        let is_sparse = self.shape.is_sparse();
        let squares = self.squares_mut();
        let Some(StoredSquare::Whole(square)) = squares.by_key.get_mut(key) else {
            return Some(self.set_in_listed_square(x, y, tile));
        };
        if square[cell] == tile {
            return Some(tile);
        }
        let old = std::mem::replace(&mut own(square)[cell], tile);
        if tile == empty && is_solid(square, empty) {
            squares.by_key.remove(key);
            squares.count -= u64::from(is_sparse);
        }
        if is_sparse {
            squares.filled = squares.filled + u64::from(old == empty) - u64::from(tile == empty);
        }
        if self.has_marks() {
            self.unmark_cell(x, y);
        }
        Some(old)
    }

    /// Like [`Self::get`], for a sparse layer.
    #[inline(always)]
    pub(super) fn get_in_plane(&self, x: i32, y: i32) -> u32 {
        let square = self.by_key().get(plane_key(x >> 4, y >> 4));
        square.map_or(self.shape.empty_tile(), |square| square[cell_index(x, y)])
    }

    /// A quick [`Self::set`] in a sparse layer, of a filled cell to a tile that fills it. `None` if it did nothing.
    #[inline(always)]
    pub(super) fn replace_filled(&mut self, x: i32, y: i32, tile: u32) -> Option<u32> {
        let (cell, empty, has_marks) = (cell_index(x, y), self.shape.empty_tile(), self.has_marks());
        match self.squares_mut().by_key.get_mut(plane_key(x >> 4, y >> 4))? {
            StoredSquare::Whole(square) if square[cell] != empty && !has_marks => {
                Some(if square[cell] == tile {
                    tile
                } else {
                    std::mem::replace(&mut own(square)[cell], tile)
                })
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn set_in_listed_square(&mut self, x: i32, y: i32, tile: u32) -> u32 {
        let (under, cell) = (self.square_or_blank(x >> 4, y >> 4), cell_index(x, y));
        if under[cell] != tile {
            self.put_square(x >> 4, y >> 4, StoredSquare::solid(tile).laid_over(Mask::one(cell), &under));
        }
        under[cell]
    }

    /// Sets every cell to the empty tile.
    pub fn clear(&mut self) {
        let old = std::mem::replace(self, Self::new(self.shape));
        self.inherit_marks(&old);
    }

    #[inline]
    pub(super) fn blank(&self) -> StoredSquare {
        StoredSquare::solid(self.shape.empty_tile())
    }

    pub(super) fn filled_cells(&self, square: &StoredSquare) -> Mask {
        square.compare(&self.blank())
    }

    /// The square at column `x` and row `y`, which must touch the layer.
    #[inline]
    pub fn square(&self, x: i32, y: i32) -> Option<&StoredSquare> {
        self.by_key().get(self.shape.key(x, y))
    }

    pub fn square_or_blank(&self, x: i32, y: i32) -> StoredSquare {
        self.square(x, y).cloned().unwrap_or_else(|| self.blank())
    }

    /// The stored squares with their column and row, row by row.
    pub fn squares(&self) -> impl Iterator<Item = (i32, i32, &StoredSquare)> {
        self.by_key().iter().map(|(key, square)| {
            let (x, y) = self.shape.position(key);
            (x, y, square)
        })
    }

    /// A bound on how many [`Self::squares_in`] gives.
    pub(super) fn most_squares_in(&self, rect: Rect) -> u64 {
        rect.square_count().min(self.all_squares().count)
    }

    /// The stored squares that touch a rectangle, row by row.
    pub(super) fn squares_in(&self, rect: Rect) -> Vec<(i32, i32, &StoredSquare)> {
        // For a large rectangle it is quicker to look at all that is stored.
        if rect.square_count() > self.all_squares().count {
            return self.squares().filter(|(x, y, _)| !rect.cells_in_square(*x, *y).is_empty()).collect();
        }
        rect.squares().filter_map(|(x, y)| Some((x, y, self.square(x, y)?))).collect()
    }

    pub(super) fn put_square(&mut self, x: i32, y: i32, square: StoredSquare) {
        if self.has_marks() {
            self.unmark_changed(x, y, &square);
        }
        let shape = self.shape;
        self.squares_mut().put(shape, shape.key(x, y), square);
    }

    /// Changes a square where it lies, if nothing shares it and nothing needs its old tiles.
    #[inline]
    pub(super) fn change_square(&mut self, x: i32, y: i32, change: impl FnOnce(&mut Square)) {
        let (shape, key) = (self.shape, self.shape.key(x, y));
        if !shape.is_sparse()
            && !self.has_marks()
            && let Some(StoredSquare::Whole(square)) = self.squares_mut().by_key.get_mut(key)
        {
            change(own(square));
            if is_solid(square, square[0]) {
                let solid = StoredSquare::solid(square[0]);
                self.squares.put(shape, key, solid);
            }
            return;
        }
        let mut square = self.square_or_blank(x, y);
        change(square.to_mut());
        self.put_square(x, y, square);
    }

    /// Keeps the top-left corner. The shapes must satisfy [`Shape::resizes_to`].
    #[must_use]
    pub fn resized(&self, shape: Shape) -> Self {
        if shape == self.shape {
            return self.clone();
        }
        let mut resized = Self::new(shape);
        for (x, y, square) in self.squares() {
            let inside = shape.cells_in_square(x, y);
            if !inside.is_empty() {
                resized.put_square(x, y, square.clone().laid_over(inside, &self.blank()));
            }
        }
        resized.inherit_marks(self);
        resized
    }

    /// How many cells are not empty.
    pub fn count(&self) -> u64 {
        match self.shape {
            Shape::Sparse { .. } | Shape::Generated(_) => {
                self.all_squares().filled.wrapping_add(self.away().things)
            }
            Shape::Dense { .. } => {
                self.by_key().values().map(|square| self.filled_cells(square).count() as u64).sum()
            }
        }
    }

    /// The smallest rectangle around the cells that are not empty. It costs only what has changed.
    pub fn bounds(&self) -> Option<Rect> {
        if self.by_key().is_empty() {
            return None;
        }
        let (left, right) = self.extent(Summary::Columns, |rect| (rect.left, rect.right));
        let (top, bottom) = self.extent(Summary::Rows, |rect| (rect.top, rect.bottom));
        Some(Rect { left, top, right, bottom })
    }

    /// The start and the end of the filled cells along one axis.
    fn extent(&self, which: Summary, along: impl Fn(Rect) -> (i64, i64)) -> (i64, i64) {
        const LOWEST: i64 = i32::MIN as i64;
        // Each half of a summary says how far the cells reach towards one end, so the larger half wins.
        let of_square = |key, square: &StoredSquare| {
            let (x, y) = self.shape.position(key);
            let (start, end) = along(Rect::around(x, y, self.filled_cells(square)));
            bytemuck::cast([!(start - LOWEST) as u32, (end - 1 - LOWEST) as u32])
        };
        let join = |a: u64, b: u64| {
            let [a, b]: [[u32; 2]; 2] = bytemuck::cast([a, b]);
            bytemuck::cast([a[0].max(b[0]), a[1].max(b[1])])
        };
        let [back, forth]: [u32; 2] = bytemuck::cast(self.by_key().summary(which, &of_square, &join));
        (i64::from(!back) + LOWEST, i64::from(forth) + LOWEST + 1)
    }

    /// Of the squares and of the pins.
    pub(super) fn digests_in_memory(&self) -> [u64; 2] {
        let of_square =
            |key, square: &StoredSquare| Digest(key).bytes(bytemuck::bytes_of(square.expand(&mut None))).0;
        [self.by_key().digest(&of_square), self.notes.as_ref().map_or(0, |notes| notes.pins_digest())]
    }

    pub fn digest(&self, digest: Digest) -> Digest {
        let mut all = self.away();
        all.add(Totals { digests: self.digests_in_memory(), ..Totals::default() });
        let [squares, pins] = all.digests;
        let digest = match self.shape {
            Shape::Dense { width, height } => digest.number(0u8).number(width).number(height),
            Shape::Sparse { empty } => digest.number(1u8).number(empty),
            Shape::Generated(keep) => digest.number(2u8).number(keep as u8).number(pins),
        };
        digest.number(squares)
    }
}
