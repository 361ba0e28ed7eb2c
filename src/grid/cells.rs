//! The cells in which two grids differ.

use super::square::{cell_index, cell_position};
use super::{Grid, SQUARE_CELLS, Square, kernels};
use crate::base::Mask;
use std::collections::BTreeMap;
use triomphe::Arc;

/// The changed cells, at least one, of the square at column `x` and row `y`.
#[derive(Clone, Debug)]
pub struct SquareDelta {
    pub x: i32,
    pub y: i32,
    pub mask: Mask,
    /// Only the cells in `mask` mean anything. The others may be the baseline's, which no codec may read.
    pub tiles: Arc<Square>,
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
            let found = other.0.binary_search_by_key(&(y >> 4, x >> 4), |changed| (changed.y, changed.x));
            let cell = cell_index(x, y);
            found.is_ok_and(|index| other.0[index].mask.has(cell) && other.0[index].tiles[cell] == tile)
        })
    }
}

impl FromIterator<(i32, i32, u32)> for Cells {
    fn from_iter<I: IntoIterator<Item = (i32, i32, u32)>>(cells: I) -> Self {
        let mut changed_squares = BTreeMap::new();
        for (x, y, tile) in cells {
            let blank =
                || SquareDelta { x: x >> 4, y: y >> 4, mask: Mask::NONE, tiles: Arc::new([0; SQUARE_CELLS]) };
            let changed = changed_squares.entry((y >> 4, x >> 4)).or_insert_with(blank);
            changed.mask.set(cell_index(x, y), true);
            Arc::make_mut(&mut changed.tiles)[cell_index(x, y)] = tile;
        }
        Self(changed_squares.into_values().collect())
    }
}

static ZEROS: Square = [0; SQUARE_CELLS];

impl Grid {
    /// Lends the square that stands for an absent one, without filling one where zeros serve.
    #[inline]
    fn with_blank<R>(&self, run: impl FnOnce(&Square) -> R) -> R {
        if self.shape.empty_tile() == 0 { run(&ZEROS) } else { run(&self.blank()) }
    }

    /// The cells to apply to `self` to get `other`, which has the same shape. Shared squares are skipped.
    pub fn changes_to(&self, other: &Self) -> Cells {
        let mut changed_squares = Vec::new();
        self.squares.diff(&other.squares, |key, before, after| {
            let mask = match (before, after) {
                (Some(before), Some(after)) => kernels::compare(before, after),
                (Some(only), _) | (_, Some(only)) => self.with_blank(|blank| kernels::compare(only, blank)),
                (None, None) => Mask::NONE,
            };
            if !mask.is_empty() {
                let (x, y) = self.shape.position(key);
                changed_squares.push(SquareDelta {
                    x,
                    y,
                    mask,
                    tiles: after.cloned().unwrap_or_else(|| Arc::new(self.blank())),
                });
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
        let differing = match self.square(changed.x, changed.y) {
            Some(square) => kernels::compare(square, &changed.tiles),
            None => self.with_blank(|blank| kernels::compare(blank, &changed.tiles)),
        };
        inside & !differing
    }

    /// Takes out the cells that have the same tile here.
    pub fn extract_agreeing(&self, cells: &mut Cells) -> Cells {
        cells.extract_masks(|changed| self.agreement(changed))
    }

    /// Every cell must lie in the layer. A delta's square becomes the grid's, without a copy if it can.
    pub fn apply(&mut self, cells: Cells) {
        let mut changed_squares = cells.0.into_iter();
        while let Some(SquareDelta { x, y, mask, mut tiles }) = changed_squares.next() {
            if let Some(next) = changed_squares.as_slice().first()
                && let Some(under) = self.square(next.x, next.y)
            {
                kernels::prefetch(&**under);
            }
            let mut lay_over = |under: &Square| {
                if tiles.is_unique() || !(kernels::compare(&tiles, under) & !mask).is_empty() {
                    kernels::blend(Arc::make_mut(&mut tiles), mask, under);
                }
            };
            match self.square(x, y) {
                _ if mask == Mask::ALL => {}
                Some(under) => lay_over(under),
                None => self.with_blank(lay_over),
            }
            self.put_square(x, y, tiles);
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
            for (key, square) in self.grid.squares.iter_from(self.next_key) {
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
