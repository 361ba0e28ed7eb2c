//! The cells in which two grids differ.

use super::square::{cell_index, cell_position};
use super::{SQUARE_CELLS, StoredSquare};
use crate::base::Mask;

/// The changed cells, at least one, of the square at column `x` and row `y`.
#[derive(Clone, Debug)]
pub struct SquareDelta {
    pub x: i32,
    pub y: i32,
    pub mask: Mask,
    /// Only the cells in `mask` mean anything. The others may be the baseline's, which no codec may read.
    pub tiles: StoredSquare,
}

/// Changed squares in row order: by `y`, then by `x`.
#[derive(Clone, Debug, Default)]
pub struct Cells(pub Vec<SquareDelta>);

impl Cells {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|changed| changed.mask.count() as u64).sum()
    }

    /// The changed cells of the square at column `x` and row `y`.
    pub fn square(&self, x: i32, y: i32) -> Option<&SquareDelta> {
        let found = self.0.binary_search_by_key(&(y, x), |changed| (changed.y, changed.x));
        found.ok().map(|index| &self.0[index])
    }

    /// Each cell as `(x, y, tile)`, square by square.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32, u32)> {
        self.0.iter().flat_map(|changed| {
            changed.mask.iter().map(|cell| {
                let (x, y) = cell_position(changed.x, changed.y, cell);
                (x, y, changed.tiles[cell])
            })
        })
    }

    /// Takes out the cells for which `pick(x, y, tile)` holds.
    pub fn extract(&mut self, mut pick: impl FnMut(i32, i32, u32) -> bool) -> Self {
        self.extract_masks(|changed| {
            changed.mask.filter(|cell| {
                let (x, y) = cell_position(changed.x, changed.y, cell);
                pick(x, y, changed.tiles[cell])
            })
        })
    }

    /// Takes out the cells in the mask that `pick` gives for each changed square.
    pub fn extract_masks(&mut self, mut pick: impl FnMut(&SquareDelta) -> Mask) -> Self {
        let mut picked = Vec::new();
        self.0.retain_mut(|changed| {
            let mask = pick(changed) & changed.mask;
            if !mask.is_empty() {
                picked.push(SquareDelta { mask, ..changed.clone() });
            }
            changed.mask = changed.mask & !mask;
            !changed.mask.is_empty()
        });
        Self(picked)
    }

    /// Takes out the cells that `other` has too, with the same tile.
    pub fn extract_shared(&mut self, other: &Self) -> Self {
        self.extract(|x, y, tile| {
            let cell = cell_index(x, y);
            other
                .square(x >> 4, y >> 4)
                .is_some_and(|theirs| theirs.mask.has(cell) && theirs.tiles[cell] == tile)
        })
    }
}

impl FromIterator<(i32, i32, u32)> for Cells {
    fn from_iter<I: IntoIterator<Item = (i32, i32, u32)>>(cells: I) -> Self {
        let square_of = |(x, y, _): &(i32, i32, u32)| (y >> 4, x >> 4);
        let mut cells = Vec::from_iter(cells);
        // The sort is stable, so the last tile for a cell wins.
        cells.sort_by_key(square_of);
        let mut tiles = [0; SQUARE_CELLS];
        let changed_squares = cells.chunk_by(|a, b| square_of(a) == square_of(b)).map(|cells| {
            let ((y, x), mut mask) = (square_of(&cells[0]), Mask::NONE);
            for &(x, y, tile) in cells {
                mask.set(cell_index(x, y), true);
                tiles[cell_index(x, y)] = tile;
            }
            SquareDelta { x, y, mask, tiles: StoredSquare::of_masked(&tiles, mask) }
        });
        Self(changed_squares.collect())
    }
}
