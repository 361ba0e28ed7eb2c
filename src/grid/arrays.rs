//! Moving a rectangle of tiles between a grid and a caller's array.

use super::rows::{CACHED_TILES, Piece};
use super::square::cell_position;
use super::{Grid, Rect, SIDE, SQUARE_CELLS, Shape, Square, Tile, kernels};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{MAX_LAYER_CELLS, probe};
use triomphe::Arc;

impl Rect {
    /// The piece of `self` in each square of a layer, for an array that holds `self` with `stride`.
    #[inline]
    fn for_each_piece(self, shape: Shape, stride: usize, mut visit: impl FnMut(Piece)) {
        let inside = self.intersect(shape.area());
        for y in inside.top >> 4..=(inside.bottom - 1) >> 4 {
            let (top, mut left) = (inside.top.max(y << 4), inside.left);
            while left < inside.right {
                let right = inside.right.min((left | 15) + 1);
                visit(Piece {
                    x: (left >> 4) as i32,
                    y: y as i32,
                    in_square: (top & 15) as usize * SIDE + (left & 15) as usize,
                    in_array: (top - self.top) as usize * stride + (left - self.left) as usize,
                    stride,
                    width: (right - left) as usize,
                    height: (inside.bottom.min((y + 1) << 4) - top) as usize,
                });
                left = right;
            }
        }
    }
}

impl Grid {
    /// Cells outside the layer read as the empty tile. Writes nothing if a tile does not fit in `T`.
    pub fn read<T: Tile>(&self, rect: Rect, tiles: &mut [T], stride: usize) -> Result {
        let blank = self.blank();
        if T::MAX < u32::MAX {
            self.check_fit(rect, T::MAX)?;
        }
        if rect.intersect(self.shape.area()) != rect && !tiles.is_empty() {
            let rows = tiles.chunks_mut(stride);
            rows.for_each(|row| row[..rect.width() as usize].fill(T::truncate(blank[0])));
        }
        rect.for_each_piece(self.shape, stride, |piece| {
            let square = self.square(piece.x, piece.y).map_or(&blank, |square| square);
            self.prefetch_after(&piece, tiles.len());
            T::copy_out(&piece, square, tiles);
        });
        Ok(())
    }

    /// Squares lie apart in memory, so the CPU cannot guess which comes next.
    #[inline]
    fn prefetch_after(&self, piece: &Piece, tile_count: usize) {
        if tile_count > CACHED_TILES
            && let Some(ahead) = self.squares.get(self.shape.key(piece.x, piece.y) + 2)
        {
            kernels::prefetch(&**ahead);
        }
    }

    fn check_fit(&self, rect: Rect, max: u32) -> Result {
        let (blank, mut misfit) = (self.blank(), None);
        rect.for_each_piece(self.shape, 0, |piece| {
            let square = self.square(piece.x, piece.y).map_or(&blank, |square| square);
            piece.for_each_row(|mut cells, _| {
                if misfit.is_none() && square[cells.clone()].iter().fold(0, |bits, tile| bits | tile) > max {
                    misfit = cells
                        .find(|cell| square[*cell] > max)
                        .map(|cell| (piece.x, piece.y, cell, square[cell]));
                }
            });
        });
        misfit.map_or(Ok(()), |(x, y, cell, tile)| {
            let (x, y) = cell_position(x, y, cell);
            Err(error!(DoesNotFit, "tile {tile} at ({x}, {y}) is above {max}; read into a wider array"))
        })
    }

    /// Clips to the layer. Squares whose tiles stay the same stay shared.
    pub fn write<T: Tile>(&mut self, rect: Rect, tiles: &[T], stride: usize) -> Result {
        self.check_room(rect)?;
        let blank = self.blank();
        rect.for_each_piece(self.shape, stride, |piece| {
            let old = self.square(piece.x, piece.y).map_or(&blank, |square| square);
            self.prefetch_after(&piece, tiles.len());
            if T::differs(&piece, old, tiles) {
                let mut square = *old;
                piece.for_each_row(|cells, given| {
                    square[cells].iter_mut().zip(&tiles[given]).for_each(|(cell, new)| *cell = (*new).into());
                });
                self.put_square(piece.x, piece.y, Arc::new(square));
            }
        });
        Ok(())
    }

    /// Clips to the layer. The squares that it covers whole become one shared square.
    pub fn fill(&mut self, rect: Rect, tile: u32) -> Result {
        self.check_room(rect)?;
        let (blank, solid) = (self.blank(), Arc::new([tile; SQUARE_CELLS]));
        rect.for_each_piece(self.shape, 0, |piece| {
            let old: &Square = self.square(piece.x, piece.y).map_or(&blank, |square| square);
            let mut square = *old;
            piece.for_each_row(|cells, _| square[cells].fill(tile));
            if square != *old {
                self.put_square(
                    piece.x,
                    piece.y,
                    if square == *solid { solid.clone() } else { Arc::new(square) },
                );
            }
        });
        Ok(())
    }

    fn check_room(&self, rect: Rect) -> Result {
        let inside = rect.intersect(self.shape.area());
        let squares = inside.width().div_ceil(SIDE as u64) * inside.height().div_ceil(SIDE as u64);
        ensure!(
            squares <= 2 * MAX_LAYER_CELLS / SQUARE_CELLS as u64,
            TooLarge,
            "a rectangle of {}x{} is over the limit of {MAX_LAYER_CELLS} cells",
            inside.width(),
            inside.height()
        );
        probe(squares * size_of::<Square>() as u64)
    }
}
