//! HIGH's codec for whole layers in bulk: their rows, without the empty squares, through a palette and zstd.

use super::layer::{Decoded, LayerCells, SQUARE_DELTA_BYTES};
use super::palette::{Reader, Writer};
use super::positions::{Position, Walk};
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, reserve, with_capacity};
use crate::format::Level;
use crate::format::block::{put_block, put_block_at, take_block};
use crate::format::bytes::{Input, Put};
use crate::grid::{Cells, SIDE, SQUARE_CELLS, Shape, SquareDelta, kernels};
use triomphe::Arc;

/// No masks are stored: a changed square's cells are those that do not hold the empty tile.
pub fn can_hold(layer: &LayerCells) -> bool {
    let blank = [layer.shape.empty_tile(); SQUARE_CELLS];
    layer.cells.0.iter().all(|changed| (changed.mask & !kernels::compare(&changed.tiles, &blank)).is_empty())
}

/// The zstd level, lower for more bytes to keep packing to seconds. None of them is a lazy strategy.
fn effort(length: usize) -> i32 {
    match length >> 20 {
        ..2 => 19,
        2..32 => 16,
        _ => 4,
    }
}

/// Row by row through each band of changed squares, which gives zstd longer matches than square by square.
fn tiles_of(layer: &LayerCells) -> impl Iterator<Item = u32> {
    let area = layer.shape.area();
    let empty = layer.shape.empty_tile();
    let rows = layer.cells.0.chunk_by(|a, b| a.y == b.y).flat_map(move |band| {
        (0..Position::new(area, band[0].x, band[0].y).height)
            .flat_map(move |y| band.iter().zip(std::iter::repeat(y)))
    });
    rows.flat_map(move |(changed, y)| {
        let cells = y * SIDE..y * SIDE + Position::new(area, changed.x, changed.y).width;
        cells.map(move |cell| if changed.mask.has(cell) { changed.tiles[cell] } else { empty })
    })
}

pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells]) -> Result {
    let mut index = Vec::new();
    let mut symbols = Vec::new();
    let mut palette = Writer::new(&mut index, layers.iter().flat_map(tiles_of));
    for layer in layers {
        let mut walk = Walk::new(layer.shape);
        let changed_squares = &layer.cells.0;
        index.put_count(changed_squares.len());
        changed_squares
            .iter()
            .flat_map(|changed| walk.step_to(changed.x, changed.y))
            .for_each(|step| index.put_varint(step));
        reserve(&mut symbols, changed_squares.len() * size_of::<u32>() * SQUARE_CELLS)?;
        tiles_of(layer).for_each(|tile| palette.put(&mut symbols, tile));
    }
    put_block(out, &index, Level::High)?;
    put_block_at(out, &symbols, Some(effort(symbols.len())))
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
    let first = changed_squares.len();
    let blank = [empty; SQUARE_CELLS];
    changed_squares.extend(band.iter().map(|&Position { x, y, .. }| SquareDelta {
        x,
        y,
        mask: Mask::NONE,
        tiles: Arc::new(blank),
    }));
    for y in 0..band[0].height {
        for (changed, position) in changed_squares[first..].iter_mut().zip(band) {
            palette.take(symbols, &mut Arc::make_mut(&mut changed.tiles)[y * SIDE..][..position.width])?;
        }
    }
    for at in first..changed_squares.len() {
        if let [.., before, changed] = &mut changed_squares[..=at]
            && before.tiles == changed.tiles
        {
            changed.tiles = before.tiles.clone();
        }
        let SquareDelta { x, y, mask, tiles } = &mut changed_squares[at];
        *mask = kernels::compare(tiles, &blank);
        ensure!(!mask.is_empty(), Damaged, "the patch of square ({x}, {y}) is empty");
    }
    Ok(())
}
