//! One layer's tiles, in copy-on-write squares. A square of nothing but the empty tile is never stored.

use super::marks::GridMarks;
use super::square::cell_index;
use super::{Rect, SIDE, SQUARE_CELLS, Shape, Square, kernels};
use crate::base::digest::Digest;

use crate::base::own;
use crate::base::{Mask, Trie};
use triomphe::Arc;

#[derive(Clone, Debug)]
pub struct Grid {
    pub(super) shape: Shape,
    pub(super) squares: Trie<Arc<Square>>,
    /// How many cells are not empty. Kept for sparse layers only, where games ask for it often.
    filled: u64,
    pub(super) marks: Option<Arc<GridMarks>>,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        Self { shape, squares: Trie::default(), filled: 0, marks: None }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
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
        let square = self.squares.get(self.key_of_cell(x, y)?);
        Some(square.map_or(self.shape.empty_tile(), |square| square[cell_index(x, y)]))
    }

    /// Gives the old tile, or `None` outside the layer.
    #[inline(always)]
    pub fn set(&mut self, x: i32, y: i32, tile: u32) -> Option<u32> {
        let (key, cell, empty) = (self.key_of_cell(x, y)?, cell_index(x, y), self.shape.empty_tile());
        let old = match self.squares.get_mut(key) {
            Some(square) if square[cell] == tile => return Some(tile),
            Some(square) => {
                let old = std::mem::replace(&mut own(square)[cell], tile);
                if tile == empty && is_blank(square, empty) {
                    self.squares.remove(key);
                }
                old
            }
            None if tile == empty => return Some(tile),
            None => self.start_square(key, cell, tile),
        };
        if self.shape.is_sparse() {
            self.filled = self.filled + u64::from(old == empty) - u64::from(tile == empty);
        }
        if self.has_marks() {
            self.unmark_cell(x, y);
        }
        Some(old)
    }

    /// Sets every cell to the empty tile.
    pub fn clear(&mut self) {
        let old = std::mem::replace(self, Self::new(self.shape));
        self.inherit_marks(&old);
    }

    #[inline(never)]
    fn start_square(&mut self, key: u64, cell: usize, tile: u32) -> u32 {
        let mut square = self.blank();
        let empty = std::mem::replace(&mut square[cell], tile);
        self.squares.insert(key, Arc::new(square));
        empty
    }

    #[inline]
    pub(super) fn blank(&self) -> Square {
        [self.shape.empty_tile(); SQUARE_CELLS]
    }

    pub(super) fn filled_cells(&self, square: &Square) -> Mask {
        kernels::compare(square, &self.blank())
    }

    /// The square at column `x` and row `y`, which must touch the layer.
    #[inline]
    pub fn square(&self, x: i32, y: i32) -> Option<&Arc<Square>> {
        self.squares.get(self.shape.key(x, y))
    }

    /// The stored squares with their column and row, row by row.
    pub fn squares(&self) -> impl Iterator<Item = (i32, i32, &Arc<Square>)> {
        self.squares.iter().map(|(key, square)| {
            let (x, y) = self.shape.position(key);
            (x, y, square)
        })
    }

    pub(super) fn put_square(&mut self, x: i32, y: i32, square: Arc<Square>) {
        let key = self.shape.key(x, y);
        if self.has_marks() {
            self.unmark_changed(x, y, &square);
        }
        if self.shape.is_sparse() {
            let before = self.squares.get(key).map_or(0, |old| self.filled_cells(old).count());
            self.filled = self.filled + self.filled_cells(&square).count() as u64 - before as u64;
        }
        if is_blank(&square, self.shape.empty_tile()) {
            self.squares.remove(key);
        } else {
            self.squares.insert(key, square);
        }
    }

    /// Keeps the top-left corner. The shapes must satisfy [`Shape::resizes_to`].
    #[must_use]
    pub fn resized(&self, shape: Shape) -> Self {
        if shape == self.shape {
            return self.clone();
        }
        let mut resized = Self::new(shape);
        for (x, y, square) in self.squares() {
            let (inside, mut square) = (shape.cells_in_square(x, y), square.clone());
            if inside.is_empty() {
                continue;
            }
            if inside != Mask::ALL && !(self.filled_cells(&square) & !inside).is_empty() {
                kernels::blend(Arc::make_mut(&mut square), inside, &self.blank());
            }
            resized.put_square(x, y, square);
        }
        resized.inherit_marks(self);
        resized
    }

    /// How many cells are not empty.
    pub fn count(&self) -> u64 {
        match self.shape {
            Shape::Sparse { .. } => self.filled,
            Shape::Dense { .. } => {
                self.squares.values().map(|square| self.filled_cells(square).count() as u64).sum()
            }
        }
    }

    /// The smallest rectangle around the cells that are not empty.
    pub fn bounds(&self) -> Option<Rect> {
        self.squares().map(|(x, y, square)| Rect::around(x, y, self.filled_cells(square))).reduce(Rect::union)
    }

    pub fn digest(&self, digest: Digest) -> Digest {
        let digest = match self.shape {
            Shape::Dense { width, height } => digest.number(0u8).number(width).number(height),
            Shape::Sparse { empty } => digest.number(1u8).number(empty),
        };
        digest.number(self.squares.digest(&|key, square| Digest(key).bytes(bytemuck::bytes_of(&**square)).0))
    }
}

#[inline]
fn is_blank(square: &Square, empty: u32) -> bool {
    // Whole rows at a time vectorise, and most squares fail in the first.
    square.as_chunks::<SIDE>().0.iter().all(|row| row.iter().fold(0, |bits, tile| bits | (tile ^ empty)) == 0)
}
