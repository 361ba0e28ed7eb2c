//! HIGH's codec for whole layers in bulk: their rows, without the empty squares, through a palette and zstd.

use super::layer::{Decoded, LayerCells, SQUARE_DELTA_BYTES};
use super::palette::{Reader, Writer};
use super::positions::{Position, Walk};
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, reserve, with_capacity};
use crate::format::Level;
use crate::format::block::{put_block, put_block_at, take_block};
use crate::format::bytes::{Input, Put};
use crate::grid::{Cells, MAX_LISTED, SIDE, SQUARE_CELLS, Shape, SquareDelta, StoredSquare, kernels};
use triomphe::UniqueArc;

/// No masks are stored: a changed square's cells are those that do not hold the empty tile.
pub fn can_hold(layer: &LayerCells) -> bool {
    let blank = StoredSquare::solid(layer.shape.empty_tile());
    layer.cells.0.iter().all(|changed| changed.mask.is_within(changed.tiles.compare(&blank)))
}

/// The zstd level. None of them is a lazy strategy.
fn effort(length: usize, is_smallest: bool) -> i32 {
    match length >> 20 {
        _ if !is_smallest => 3,
        // Lower for more bytes, to keep packing to seconds.
        ..2 => 19,
        2..32 => 16,
        _ => 4,
    }
}

/// Row by row through each band of changed squares, which gives zstd longer matches than square by square.
/// It stops where `visit` gives `None`.
fn for_each_row(layers: &[LayerCells], mut visit: impl FnMut(&[u32]) -> Option<()>) -> Option<()> {
    for layer in layers {
        let (area, empty) = (layer.shape.area(), layer.shape.empty_tile());
        for band in layer.cells.0.chunk_by(|a, b| a.y == b.y) {
            for y in 0..Position::new(area, band[0].x, band[0].y).height {
                for changed in band {
                    let (cells, tiles) = (changed.mask.rows()[y], changed.tiles.row(y));
                    let row: [u32; SIDE] =
                        std::array::from_fn(|x| if cells & 1 << x != 0 { tiles[x] } else { empty });
                    visit(&row[..Position::new(area, changed.x, changed.y).width])?;
                }
            }
        }
    }
    Some(())
}

/// Appends the palette to `index`. With none, each tile is stored in four bytes.
fn symbols(index: &mut Vec<u8>, layers: &[LayerCells]) -> Result<Vec<u8>> {
    let most_tiles =
        layers.iter().map(|layer| layer.cells.0.len()).sum::<usize>().saturating_mul(SQUARE_CELLS);
    let mut palette = Writer::new(most_tiles)?;
    if for_each_row(layers, |row| palette.put(row)).is_some()
        && let Some(symbols) = palette.finish(index)?
    {
        return Ok(symbols);
    }
    index.put_count(0);
    let mut tiles = with_capacity(most_tiles.saturating_mul(size_of::<u32>()))?;
    for_each_row(layers, |row| {
        tiles.put(bytemuck::cast_slice(row));
        Some(())
    });
    Ok(tiles)
}

pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells], is_smallest: bool) -> Result {
    let mut index = Vec::new();
    let symbols = symbols(&mut index, layers)?;
    for layer in layers {
        let mut walk = Walk::new(layer.shape);
        let changed_squares = &layer.cells.0;
        index.put_count(changed_squares.len());
        changed_squares
            .iter()
            .flat_map(|changed| walk.step_to(changed.x, changed.y))
            .for_each(|step| index.put_varint(step));
    }
    if is_smallest {
        put_block(out, &index, Level::High)?;
    } else {
        put_block_at(out, &index, Some(3))?;
    }
    put_block_at(out, &symbols, Some(effort(symbols.len(), is_smallest)))
}

pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    let start = input.0.len();
    let index = take_block(input, budget)?;
    let all_symbols = take_block(input, budget)?;
    let mut index = Input(&index);
    let mut symbols = Input(&all_symbols);
    let stored = start - input.0.len();
    let mut palette = Reader::new(&mut index, budget)?;
    let mut decoded = with_capacity(layers.len())?;
    let mut positions = Vec::new();
    for (shape, _) in layers {
        let count = index.count()?;
        let mut walk = Walk::new(*shape);
        let before = symbols.0.len();
        budget.spend(count as u64, SQUARE_DELTA_BYTES + size_of::<Position>())?;
        let mut room = before;
        positions.clear();
        reserve(&mut positions, count)?;
        for _ in 0..count {
            let position = walk.take_step([index.varint()?, index.varint()?])?;
            ensure!(
                position.width * position.height <= room,
                Damaged,
                "{count} patches are claimed in {before} bytes"
            );
            room -= position.width * position.height;
            positions.push(position);
        }
        let mut changed_squares = with_capacity(count)?;
        for band in positions.chunk_by(|a, b| a.y == b.y) {
            take_band(&mut symbols, &mut palette, band, shape.empty_tile(), &mut changed_squares)?;
        }
        let share = (before - symbols.0.len()) as u128 * stored as u128 / all_symbols.len().max(1) as u128;
        decoded.push(Decoded { cells: Cells(changed_squares), bytes: share as usize });
    }
    index.finish()?;
    symbols.finish()?;
    Ok(decoded)
}

fn take_band(
    symbols: &mut Input,
    palette: &mut Reader,
    band: &[Position],
    empty: u32,
    changed_squares: &mut Vec<SquareDelta>,
) -> Result {
    let blank = [empty; SQUARE_CELLS];
    let mut squares = with_capacity(band.len())?;
    squares.extend(band.iter().map(|_| UniqueArc::new(blank)));
    for y in 0..band[0].height {
        for (square, position) in squares.iter_mut().zip(band) {
            palette.take(symbols, &mut square[y * SIDE..][..position.width])?;
        }
    }
    for (square, &Position { x, y, .. }) in squares.into_iter().zip(band) {
        let mask = kernels::compare(&square, &blank);
        ensure!(!mask.is_empty(), Damaged, "the patch of square ({x}, {y}) is empty");
        let tiles = match changed_squares.last().map(|before| &before.tiles) {
            Some(same @ StoredSquare::Whole(tiles)) if **tiles == *square => same.clone(),
            _ if mask.count() <= MAX_LISTED => StoredSquare::of_cells(empty, mask, |cell| square[cell]),
            _ => StoredSquare::Whole(square.shareable()),
        };
        changed_squares.push(SquareDelta { x, y, mask, tiles });
    }
    Ok(())
}
