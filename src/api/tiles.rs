//! Reading and writing a layer's tiles.

use super::arguments::Rows;
use super::geometry::{Bounds, Rect};
use super::layer::Layer;
use super::seats::in_seat_briefly;
use crate::base::error::{Error, Result, error};
use crate::grid::{self, FilledCells, Grid, Terrain, check_tile, not_supplied};

/// What an array of tiles can hold: `u32`, `u16` or `u8`.
pub trait Tile: grid::Tile {}

impl Tile for u32 {}
impl Tile for u16 {}
impl Tile for u8 {}

/// A cell with its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// What the cell holds.
    pub tile: u32,
}

/// The filled cells of a layer as they were, by rising y and then x. Later edits do not affect it.
pub struct Cells(FilledCells);

impl Cells {
    pub(super) fn of(grid: &Grid) -> Self {
        Self(FilledCells::new(grid))
    }
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        self.0.next().map(|(x, y, tile)| Cell { x, y, tile })
    }
}

/// Why a call found no cell, or could not put `tile` there.
#[cold]
fn no_cell(grid: &Grid, x: i32, y: i32, tile: u32) -> Error {
    match grid.shape() {
        grid::Shape::Generated(_) => check_tile(tile).err().unwrap_or_else(|| not_supplied(x, y)),
        shape => error!(OutOfBounds, "({x}, {y}) is outside the layer, which is {shape}"),
    }
}

impl Layer {
    /// `get` gives `None` if it finds no cell. Then, or if the grid is not at hand, it runs in a whole turn. That puts the
    /// grid at hand, reads what a store has of the cell, or tells why there is none.
    #[inline(always)]
    fn read_cell<R>(
        self,
        x: i32,
        y: i32,
        get: impl Fn(&Grid, Option<&Terrain>) -> Option<R> + Copy,
    ) -> Result<R> {
        let found = in_seat_briefly(
            self.0,
            #[inline(always)]
            move |resident| match resident.members.grid_at_hand(self.0) {
                Some((grid, terrain)) => Ok(get(grid, terrain)),
                None => Ok(None),
            },
        )?;
        match found {
            Some(found) => Ok(found),
            None => self.read_cell_slowly(x, y, get),
        }
    }

    #[cold]
    #[inline(never)]
    fn read_cell_slowly<R>(
        self,
        x: i32,
        y: i32,
        get: impl Fn(&Grid, Option<&Terrain>) -> Option<R>,
    ) -> Result<R> {
        self.look_at_tiles(grid::Rect::new(x, y, 1, 1), |grid, terrain| {
            get(grid, terrain).ok_or_else(|| no_cell(grid, x, y, 0))
        })
    }

    /// Like [`Self::read_cell`]. Where `set` gives `None`, it has changed nothing.
    #[inline(always)]
    fn write_cell(
        self,
        x: i32,
        y: i32,
        tile: u32,
        set: impl Fn(&mut Grid, Option<&Terrain>) -> Option<u32> + Copy,
    ) -> Result<u32> {
        let old = in_seat_briefly(
            self.0,
            #[inline(always)]
            move |resident| match resident.members.taken_grid(self.0) {
                Some((grid, terrain)) => Ok(set(grid, terrain)),
                None => Ok(None),
            },
        )?;
        match old {
            Some(old) => Ok(old),
            None => self.write_cell_slowly(x, y, tile, set),
        }
    }

    #[cold]
    #[inline(never)]
    fn write_cell_slowly(
        self,
        x: i32,
        y: i32,
        tile: u32,
        set: impl Fn(&mut Grid, Option<&Terrain>) -> Option<u32>,
    ) -> Result<u32> {
        self.change(grid::Rect::new(x, y, 1, 1), |grid, terrain| {
            set(grid, terrain).ok_or_else(|| no_cell(grid, x, y, tile))
        })
    }

    /// One tile. A cell outside a dense layer is an error, as for every call on one cell.
    #[inline(always)]
    pub fn get(self, x: i32, y: i32) -> Result<u32> {
        self.read_cell(
            x,
            y,
            #[inline(always)]
            move |grid, terrain| grid.get_shown(terrain, x, y),
        )
    }

    /// Sets one tile, and gives the one that was there. Setting the empty tile removes the cell.
    #[inline(always)]
    pub fn set(self, x: i32, y: i32, tile: u32) -> Result<u32> {
        self.write_cell(
            x,
            y,
            tile,
            #[inline(always)]
            move |grid, terrain| grid.set_shown(terrain, x, y, tile),
        )
    }

    /// Sets one cell to the empty tile, and gives the tile that was there. In a generated layer it takes back the
    /// cell's edit and its pin.
    #[inline(always)]
    pub fn remove(self, x: i32, y: i32) -> Result<u32> {
        self.write_cell(
            x,
            y,
            0,
            #[inline(always)]
            move |grid, terrain| grid.remove_shown(terrain, x, y),
        )
    }

    /// Whether a cell is filled: whether it holds anything but the empty tile. The filled cells of a generated layer
    /// are those that are edited or kept whole.
    #[inline(always)]
    pub fn contains(self, x: i32, y: i32) -> Result<bool> {
        self.read_cell(
            x,
            y,
            #[inline(always)]
            move |grid, _| {
                Some(grid.get(x, y).filter(|_| !grid.may_lack(x, y))? != grid.shape().empty_tile())
            },
        )
    }

    /// How many cells are filled.
    pub fn count(self) -> Result<u64> {
        self.look(|_, grid| Ok(grid.count()))
    }

    /// The bounds of the filled cells. If there are none, they are not found.
    pub fn bounds(self) -> Result<Bounds> {
        self.look_at_tiles(grid::Rect::PLANE, |grid, _| {
            Bounds::of(grid).ok_or_else(|| error!(NotFound, "no cell is filled"))
        })
    }

    /// The filled cells as they are now.
    pub fn cells(self) -> Result<Cells> {
        self.look_at_tiles(grid::Rect::PLANE, |grid, _| Ok(Cells::of(grid)))
    }

    /// Sets every cell to the empty tile.
    pub fn clear(self) -> Result {
        self.change(grid::Rect::new(0, 0, 0, 0), |grid, _| {
            grid.clear();
            Ok(())
        })
    }

    /// Sets a rectangle to one tile. What lies outside the layer is clipped.
    pub fn fill(self, rect: Rect, tile: u32) -> Result {
        self.change(rect.inner(), |grid, terrain| grid.fill_shown(terrain, rect.inner(), tile))
    }

    /// Copies a rectangle out, row by row. Outside a dense layer it gives 0. If a tile does not fit in `T`,
    /// nothing is copied.
    pub fn read<T: Tile>(self, rect: Rect, tiles: &mut [T]) -> Result {
        self.read_strided(rect, tiles, 0)
    }

    /// Like [`Self::read`], into rows that start `stride` tiles apart.
    pub fn read_strided<T: Tile>(self, rect: Rect, tiles: &mut [T], stride: usize) -> Result {
        self.look_at_tiles(rect.inner(), |grid, terrain| read_rect(grid, terrain, rect, tiles, stride))
    }

    /// Copies a rectangle in, row by row. What lies outside the layer is clipped. Only the cells that differ become
    /// changes, so a game may write its own arrays whole before each save.
    pub fn write<T: Tile>(self, rect: Rect, tiles: &[T]) -> Result {
        self.write_strided(rect, tiles, 0)
    }

    /// Like [`Self::write`], from rows that start `stride` tiles apart.
    pub fn write_strided<T: Tile>(self, rect: Rect, tiles: &[T], stride: usize) -> Result {
        let rows = rect.rows(stride)?;
        rows.check_fit(tiles.len())?;
        self.change(rect.inner(), |grid, terrain| {
            grid.write_shown(terrain, rect.inner(), &tiles[..rows.span], rows.stride)
        })
    }
}

pub(super) fn read_rect<T: Tile>(
    grid: &Grid,
    terrain: Option<&Terrain>,
    rect: Rect,
    tiles: &mut [T],
    stride: usize,
) -> Result {
    let rows = rect.rows(stride)?;
    rows.check_fit(tiles.len())?;
    grid.read_shown(terrain, rect.inner(), &mut tiles[..rows.span], rows.stride)
}

impl Rect {
    pub(crate) fn rows(self, stride: usize) -> Result<Rows> {
        Rows::new(self.width as usize, self.height as usize, stride)
    }
}
