//! Moving a rectangle of tiles between a grid and a caller's array.

use super::rows::{Rows, STRIP_SQUARES, Strip};
use super::square::cell_position;
use super::{Grid, Rect, SIDE, SQUARE_CELLS, Shape, Square, SquareDelta, StoredSquare, Tile};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{MAX_LAYER_CELLS, probe};
use bytemuck::{cast_mut, cast_ref};

static ZEROS: Square = [0; SQUARE_CELLS];

impl Rect {
    /// The strips of `self` in a layer, for an array that holds `self` with `stride`.
    #[inline]
    fn for_each_strip(self, shape: Shape, stride: usize, mut visit: impl FnMut(Strip)) {
        let inside = self.intersect(shape.area());
        for y in inside.top >> 4..=(inside.bottom - 1) >> 4 {
            let (top, bottom) = (inside.top.max(y << 4), inside.bottom.min((y + 1) << 4));
            let mut left = inside.left;
            while left < inside.right {
                let (first, length) = ((left & 15) as usize, (inside.right - left) as u64);
                let width = length.min((SIDE - first) as u64) as usize;
                let squares =
                    if width == SIDE { (length / SIDE as u64).min(STRIP_SQUARES as u64) } else { 1 };
                visit(Strip {
                    x: (left >> 4) as i32,
                    y: y as i32,
                    squares: squares as usize,
                    columns: first..first + width,
                    rows: (top - (y << 4)) as usize..(bottom - (y << 4)) as usize,
                    start: (top - self.top) as usize * stride + (left - self.left) as usize,
                    stride,
                });
                left += (squares * width as u64) as i64;
            }
        }
    }

    /// The columns and rows of the squares that it touches, row by row.
    pub(super) fn squares(self) -> impl Iterator<Item = (i32, i32)> {
        let columns = self.left >> 4..=(self.right - 1) >> 4;
        (self.top >> 4..=(self.bottom - 1) >> 4)
            .flat_map(move |y| columns.clone().map(move |x| (x as i32, y as i32)))
    }
}

/// Where the squares of a strip that are not stored whole are laid out.
type Room = [Option<Square>; STRIP_SQUARES];

impl Grid {
    #[inline(always)]
    fn squares_of<'a>(&'a self, strip: &Strip, room: &'a mut Room) -> [&'a Rows; STRIP_SQUARES] {
        let mut squares = [cast_ref(&ZEROS); STRIP_SQUARES];
        let (by_key, first) = (self.by_key(), self.shape.key(strip.x, strip.y));
        for ((key, square), room) in (first..).zip(&mut squares[..strip.squares]).zip(room) {
            match (by_key.get(key), self.shape.empty_tile()) {
                (Some(stored), _) => *square = cast_ref(stored.expand(room)),
                (None, 0) => {}
                (None, empty) => *square = cast_ref(&*room.insert([empty; SQUARE_CELLS])),
            }
        }
        squares
    }

    /// Cells outside the layer read as the empty tile. Writes nothing if a tile does not fit in `T`.
    pub fn read<T: Tile>(&self, rect: Rect, tiles: &mut [T], stride: usize) -> Result {
        self.read_with_outside(self.shape.empty_tile(), rect, tiles, stride)
    }

    #[inline]
    pub(super) fn read_with_outside<T: Tile>(
        &self,
        outside: u32,
        rect: Rect,
        tiles: &mut [T],
        stride: usize,
    ) -> Result {
        if T::MAX < u32::MAX {
            self.check_fit(rect, T::MAX)?;
        }
        if rect.intersect(self.shape.area()) != rect && !tiles.is_empty() {
            let rows = tiles.chunks_mut(stride);
            rows.for_each(|row| row[..rect.width() as usize].fill(T::truncate(outside)));
        }
        let mut room: Room = [const { None }; _];
        rect.for_each_strip(self.shape, stride, |strip| {
            strip.copy_out(&self.squares_of(&strip, &mut room), tiles);
        });
        Ok(())
    }

    fn check_fit(&self, rect: Rect, max: u32) -> Result {
        let (blank, mut room) = (self.blank(), None);
        for (x, y) in rect.intersect(self.shape.area()).squares() {
            let square = self.square(x, y).unwrap_or(&blank).expand(&mut room);
            if square.iter().fold(0, |bits, tile| bits | tile) > max
                && let Some(cell) = rect.cells_in_square(x, y).iter().find(|cell| square[*cell] > max)
            {
                let ((x, y), tile) = (cell_position(x, y, cell), square[cell]);
                return Err(error!(
                    DoesNotFit,
                    "tile {tile} at ({x}, {y}) is above {max}; read into a wider array"
                ));
            }
        }
        Ok(())
    }

    /// Clips to the layer. Squares whose tiles stay the same stay shared.
    pub fn write<T: Tile>(&mut self, rect: Rect, tiles: &[T], stride: usize) -> Result {
        self.check_room(rect)?;
        let mut room: Room = [const { None }; _];
        rect.for_each_strip(self.shape, stride, |strip| {
            let differs = strip.differing(&self.squares_of(&strip, &mut room), tiles);
            for index in (0..strip.squares).filter(|index| differs[*index]) {
                let change = |square: &mut Square| strip.copy_in(index, cast_mut(square), tiles);
                self.change_square(strip.x + index as i32, strip.y, change);
            }
        });
        Ok(())
    }

    /// Clips to the layer.
    pub fn fill(&mut self, rect: Rect, tile: u32) -> Result {
        self.check_room(rect)?;
        let inside = rect.intersect(self.shape.area());
        for (x, y) in inside.squares() {
            let filled =
                SquareDelta { x, y, mask: inside.cells_in_square(x, y), tiles: StoredSquare::solid(tile) };
            if self.agreement(&filled) != filled.mask {
                self.put_square(x, y, self.all_squares().with_changes(self.shape, filled));
            }
        }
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
