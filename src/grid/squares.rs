//! The squares of one layer, each stored in the form that suits it.

use super::stored::MAX_LISTED;
use super::{SQUARE_CELLS, Shape, SquareDelta, StoredSquare};
use crate::base::Trie;

/// A square of nothing but the empty tile is never stored.
#[derive(Clone, Debug, Default)]
pub(super) struct Squares {
    pub by_key: Trie<StoredSquare>,
    /// How many cells are not empty. Kept for sparse layers only, where games ask for it often.
    pub filled: u64,
    /// How many squares are stored. It too is kept for sparse layers only.
    pub count: u64,
}

impl Squares {
    /// A dense layer lists no cells, so that each is read equally fast.
    pub fn put(&mut self, shape: Shape, key: u64, mut square: StoredSquare) {
        let empty = shape.empty_tile();
        if shape.is_sparse() {
            let blank = StoredSquare::solid(empty);
            let filled = square.compare(&blank);
            let before = self.by_key.get(key).map_or(0, |old| old.compare(&blank).count());
            self.count = self.count + u64::from(!filled.is_empty()) - u64::from(before != 0);
            self.filled = self.filled + filled.count() as u64 - before as u64;
            if filled.count() <= MAX_LISTED && matches!(square, StoredSquare::Whole(_)) {
                square = StoredSquare::of_cells(empty, filled, |cell| square[cell]);
            }
        }
        match square.only_tile() {
            Some(tile) if tile == empty => drop(self.by_key.remove(key)),
            Some(tile) => self.by_key.insert(key, StoredSquare::solid(tile)),
            None => {
                if !shape.is_sparse() && !matches!(square, StoredSquare::Whole(_)) {
                    square.to_mut();
                }
                self.by_key.insert(key, square);
            }
        }
    }

    /// Whether every stored square of a sparse layer is filled throughout.
    #[inline]
    pub fn are_full(&self) -> bool {
        self.filled == self.count * SQUARE_CELLS as u64
    }

    /// The square as it is with these changes. Every cell must lie in the layer.
    pub fn with_changes(&self, shape: Shape, changed: SquareDelta) -> StoredSquare {
        let blank = StoredSquare::solid(shape.empty_tile());
        let under = self.by_key.get(shape.key(changed.x, changed.y)).unwrap_or(&blank);
        changed.tiles.laid_over(changed.mask, under)
    }

    pub fn apply(&mut self, shape: Shape, changed_squares: Vec<SquareDelta>) {
        let mut changed_squares = changed_squares.into_iter();
        while let Some(changed) = changed_squares.next() {
            if let Some(next) = changed_squares.as_slice().first()
                && let Some(under) = self.by_key.get(shape.key(next.x, next.y))
            {
                under.prefetch();
            }
            self.put(shape, shape.key(changed.x, changed.y), self.with_changes(shape, changed));
        }
    }
}
