//! Tiles

use super::prelude::*;
use crate::api::{Cells, Layer, Rect, Tile};

/// A walk over the filled cells of a layer.
pub type tv_cursor = u64;

/// Gives one tile. Outside a dense layer that is TV_ERROR_OUT_OF_BOUNDS, as for every call on one cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get(layer: tv_layer, x: i32, y: i32, out: *mut u32) -> tv_status {
    guard_hot(|| Out::new(out, "out")?.set(Layer::open(layer)?.get(x, y)?))
}

/// Sets one tile. Setting the empty tile removes the cell, but in a generated layer that takes tv_layer_remove.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_set(layer: tv_layer, x: i32, y: i32, tile: u32) -> tv_status {
    guard_hot(|| Layer::open(layer)?.set(x, y, tile).map(drop))
}

/// Sets one tile and gives the one that was there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_exchange(
    layer: tv_layer,
    x: i32,
    y: i32,
    tile: u32,
    old: *mut u32,
) -> tv_status {
    guard_hot(|| Out::new(old, "old")?.set(Layer::open(layer)?.set(x, y, tile)?))
}

/// Sets one cell to the empty tile.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_remove(layer: tv_layer, x: i32, y: i32) -> tv_status {
    guard_hot(|| Layer::open(layer)?.remove(x, y).map(drop))
}

/// Whether a cell is filled: whether it holds anything but the empty tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_contains(layer: tv_layer, x: i32, y: i32, out: *mut bool) -> tv_status {
    guard_hot(|| Out::new(out, "out")?.set(Layer::open(layer)?.contains(x, y)?))
}

/// Counts the filled cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_count(layer: tv_layer, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Layer::open(layer)?.count()?))
}

/// Gives the lowest and the highest coordinates of the filled cells, or TV_ERROR_NOT_FOUND if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_bounds(
    layer: tv_layer,
    min_x: *mut i32,
    min_y: *mut i32,
    max_x: *mut i32,
    max_y: *mut i32,
) -> tv_status {
    guard(|| {
        let outs = [
            Out::new(min_x, "min_x")?,
            Out::new(min_y, "min_y")?,
            Out::new(max_x, "max_x")?,
            Out::new(max_y, "max_y")?,
        ];
        let bounds = Layer::open(layer)?.bounds()?;
        let edges = [bounds.min_x, bounds.min_y, bounds.max_x, bounds.max_y];
        outs.into_iter().zip(edges).try_for_each(|(out, edge)| out.set(edge))
    })
}

/// Sets every cell to the empty tile.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_clear(layer: tv_layer) -> tv_status {
    guard(|| Layer::open(layer)?.clear())
}

/// Sets a rectangle to one tile. The part outside the layer is clipped.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_fill(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    tile: u32,
) -> tv_status {
    guard(|| Layer::open(layer)?.fill(Rect::new(x, y, width, height), tile))
}

/// Copies a rectangle out, row by row. stride counts tiles, and 0 means width. Outside a dense layer it gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_read(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    tiles: *mut u32,
    stride: usize,
) -> tv_status {
    guard(|| read_rect(layer, Rect::new(x, y, width, height), tiles, stride))
}

/// Like tv_layer_read. A tile above 65535 is TV_ERROR_DOES_NOT_FIT, and nothing is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_read_u16(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    tiles: *mut u16,
    stride: usize,
) -> tv_status {
    guard(|| read_rect(layer, Rect::new(x, y, width, height), tiles, stride))
}

/// Like tv_layer_read. A tile above 255 is TV_ERROR_DOES_NOT_FIT, and nothing is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_read_u8(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    tiles: *mut u8,
    stride: usize,
) -> tv_status {
    guard(|| read_rect(layer, Rect::new(x, y, width, height), tiles, stride))
}

/// Copies a rectangle in, row by row. stride counts tiles, and 0 means width. The part outside the layer is
/// clipped. Only the cells that differ become changes, so a game may write its own arrays whole before each save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_write(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    tiles: *const u32,
    stride: usize,
) -> tv_status {
    guard(|| write_rect(layer, Rect::new(x, y, width, height), tiles, stride))
}

/// Like tv_layer_write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_write_u16(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    tiles: *const u16,
    stride: usize,
) -> tv_status {
    guard(|| write_rect(layer, Rect::new(x, y, width, height), tiles, stride))
}

/// Like tv_layer_write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_write_u8(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    tiles: *const u8,
    stride: usize,
) -> tv_status {
    guard(|| write_rect(layer, Rect::new(x, y, width, height), tiles, stride))
}

/// Starts a walk over the filled cells as they are now, by rising y and then x. Later edits do not affect it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_cursor_create(layer: tv_layer, out: *mut tv_cursor) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Layer::open(layer)?.cells()?.into_handle()?))
}

/// Gives the next cell, or TV_ERROR_END.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_cursor_next(
    cursor: tv_cursor,
    x: *mut i32,
    y: *mut i32,
    tile: *mut u32,
) -> tv_status {
    guard_hot(|| {
        let (x, y, tile) = (Out::new(x, "x")?, Out::new(y, "y")?, Out::new(tile, "tile")?);
        let cell = Cells::briefly(cursor, |cells| Ok(cells.next()))?;
        let cell = cell.ok_or_else(|| error!(End, "there are no more cells"))?;
        x.set(cell.x).and(y.set(cell.y)).and(tile.set(cell.tile))
    })
}

/// Ends a walk.
#[unsafe(no_mangle)]
pub extern "C" fn tv_cursor_destroy(cursor: tv_cursor) -> tv_status {
    guard(|| Cells::destroy(cursor))
}

objects::stream!(Cells, Cursor);

unsafe fn read_rect<T: Tile>(layer: tv_layer, rect: Rect, tiles: *mut T, stride: usize) -> Result {
    let tiles = args::slice_mut(tiles, rect.rows(stride)?.span, "tiles")?;
    Layer::open(layer)?.read_strided(rect, tiles, stride)
}

unsafe fn write_rect<T: Tile>(layer: tv_layer, rect: Rect, tiles: *const T, stride: usize) -> Result {
    let tiles = args::slice(tiles, rect.rows(stride)?.span, "tiles")?;
    Layer::open(layer)?.write_strided(rect, tiles, stride)
}
