//! The tiles that a game's generator has supplied for one layer. They are a cache, and no part of the state.

use super::{Cells, Grid, NO_TILE, Rect, Shape, Square, SquareDelta, StoredSquare};
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{probe, probe_each};

/// A square's place in the lists of an eviction.
const EVICTED_SQUARE_BYTES: u64 = 2 * size_of::<SquareDelta>() as u64;

/// A clone shares the tiles.
#[derive(Clone, Debug)]
pub struct Terrain(pub(super) Grid);

impl Default for Terrain {
    fn default() -> Self {
        Self(Grid::new(Shape::Sparse { empty: NO_TILE }))
    }
}

/// `tiles` holds the rows of `rect`, `stride` apart.
pub(super) fn check_tiles<T: Copy + Into<u32>>(rect: Rect, tiles: &[T], stride: usize) -> Result {
    let width = rect.width() as usize;
    // Looking at every tile, with no early end, lets the compiler use vectors.
    let has_reserved = |row: &[T]| row.iter().fold(false, |found, tile| found | ((*tile).into() == NO_TILE));
    let is_refused = match stride {
        _ if stride == width || tiles.is_empty() => has_reserved(tiles),
        _ => tiles.chunks(stride).any(|row| has_reserved(&row[..width])),
    };
    if is_refused { check_tile(NO_TILE) } else { Ok(()) }
}

pub fn check_tile(tile: u32) -> Result {
    ensure!(
        tile != NO_TILE,
        InvalidArgument,
        "the tile {NO_TILE:#x} is reserved in a generated layer; use another"
    );
    Ok(())
}

impl Terrain {
    pub fn is_empty(&self) -> bool {
        self.0.count() == 0
    }

    pub fn supply(&mut self, rect: Rect, tiles: &[u32], stride: usize) -> Result {
        check_tiles(rect, tiles, stride)?;
        self.0.write(rect, tiles, stride)
    }

    pub fn evict(&mut self, rect: Rect) -> Result {
        let rect = rect.intersect(self.0.shape.area());
        probe(self.0.most_squares_in(rect) * EVICTED_SQUARE_BYTES)?;
        let evicted = |(x, y, _): (i32, i32, &StoredSquare)| SquareDelta {
            x,
            y,
            mask: rect.cells_in_square(x, y),
            tiles: StoredSquare::solid(NO_TILE),
        };
        let evicted = Vec::from_iter(self.0.squares_in(rect).into_iter().map(evicted));
        // A square that is cut may have to be copied.
        probe_each(evicted.iter().filter(|square| square.mask != Mask::ALL).count(), size_of::<Square>())?;
        self.0.apply(Cells(evicted));
        Ok(())
    }

    /// The supplied cells of a square.
    pub(super) fn supplied(&self, x: i32, y: i32) -> Mask {
        match self.0.square(x, y) {
            Some(_) if self.0.all_squares().are_full() => Mask::ALL,
            square => square.map_or(Mask::NONE, |square| self.0.filled_cells(square)),
        }
    }
}
