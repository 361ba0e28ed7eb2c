//! HIGH's codec for whole layers in bulk: their rows, without the empty squares, through a palette and zstd.

use super::palette::{Reader, Writer};
use super::places::{Place, Walk};
use super::{Decoded, LayerCells, PATCH_BYTES};
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, reserve, with_capacity};
use crate::format::Level;
use crate::format::block::{put_block, put_block_at, take_block};
use crate::format::bytes::{Input, Put};
use crate::grid::{Cells, Patch, SIDE, SQUARE_CELLS, Shape, kernels};
use triomphe::Arc;

/// No masks are stored: a patch's cells are those that do not hold the empty tile.
pub fn can_hold(layer: &LayerCells) -> bool {
    let blank = [layer.shape.empty_tile(); SQUARE_CELLS];
    layer.cells.0.iter().all(|patch| (patch.mask & !kernels::compare(&patch.tiles, &blank)).is_empty())
}

/// The zstd level, lower for more bytes to keep packing to seconds. None of them is a lazy strategy.
fn effort(length: usize) -> i32 {
    match length >> 20 {
        ..2 => 19,
        2..32 => 16,
        _ => 4,
    }
}

/// Row by row through each band of patches, which gives zstd longer matches than patch by patch.
fn tiles_of(layer: &LayerCells) -> impl Iterator<Item = u32> {
    let (area, empty) = (layer.shape.area(), layer.shape.empty_tile());
    let rows = layer.cells.0.chunk_by(|a, b| a.y == b.y).flat_map(move |band| {
        (0..Place::new(area, band[0].x, band[0].y).height)
            .flat_map(move |y| band.iter().zip(std::iter::repeat(y)))
    });
    rows.flat_map(move |(patch, y)| {
        let cells = y * SIDE..y * SIDE + Place::new(area, patch.x, patch.y).width;
        cells.map(move |cell| if patch.mask.has(cell) { patch.tiles[cell] } else { empty })
    })
}

pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells]) -> Result {
    let (mut index, mut symbols) = (Vec::new(), Vec::new());
    let mut palette = Writer::new(&mut index, layers.iter().flat_map(tiles_of));
    for layer in layers {
        let (mut walk, patches) = (Walk::new(layer.shape), &layer.cells.0);
        index.put_count(patches.len());
        patches
            .iter()
            .flat_map(|patch| walk.step_to(patch.x, patch.y))
            .for_each(|step| index.put_varint(step));
        reserve(&mut symbols, patches.len() * size_of::<u32>() * SQUARE_CELLS)?;
        tiles_of(layer).for_each(|tile| palette.put(&mut symbols, tile));
    }
    put_block(out, &index, Level::High)?;
    put_block_at(out, &symbols, Some(effort(symbols.len())))
}

pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    let start = input.0.len();
    let (index, all_symbols) = (take_block(input, budget)?, take_block(input, budget)?);
    let (mut index, mut symbols, stored) = (Input(&index), Input(&all_symbols), start - input.0.len());
    let mut palette = Reader::new(&mut index, budget)?;
    let (mut decoded, mut places) = (with_capacity(layers.len())?, Vec::new());
    for (shape, _) in layers {
        let (count, mut walk, before) = (index.count()?, Walk::new(*shape), symbols.0.len());
        budget.spend(count as u64, PATCH_BYTES + size_of::<Place>())?;
        let mut room = before;
        places.clear();
        reserve(&mut places, count)?;
        for _ in 0..count {
            let place = walk.take_step([index.varint()?, index.varint()?])?;
            ensure!(
                place.width * place.height <= room,
                Damaged,
                "{count} patches are claimed in {before} bytes"
            );
            room -= place.width * place.height;
            places.push(place);
        }
        let mut patches = with_capacity(count)?;
        for band in places.chunk_by(|a, b| a.y == b.y) {
            take_band(&mut symbols, &mut palette, band, shape.empty_tile(), &mut patches)?;
        }
        let share = (before - symbols.0.len()) as u128 * stored as u128 / all_symbols.len().max(1) as u128;
        decoded.push(Decoded { cells: Cells(patches), bytes: share as usize });
    }
    index.finish()?;
    symbols.finish()?;
    Ok(decoded)
}

fn take_band(
    symbols: &mut Input,
    palette: &mut Reader,
    band: &[Place],
    empty: u32,
    patches: &mut Vec<Patch>,
) -> Result {
    let (first, blank) = (patches.len(), [empty; SQUARE_CELLS]);
    patches.extend(band.iter().map(|&Place { x, y, .. }| Patch {
        x,
        y,
        mask: Mask::NONE,
        tiles: Arc::new(blank),
    }));
    for y in 0..band[0].height {
        for (patch, place) in patches[first..].iter_mut().zip(band) {
            palette.take(symbols, &mut Arc::make_mut(&mut patch.tiles)[y * SIDE..][..place.width])?;
        }
    }
    for at in first..patches.len() {
        if let [.., before, patch] = &mut patches[..=at]
            && before.tiles == patch.tiles
        {
            patch.tiles = before.tiles.clone();
        }
        let Patch { x, y, mask, tiles } = &mut patches[at];
        *mask = kernels::compare(tiles, &blank);
        ensure!(!mask.is_empty(), Damaged, "the patch of square ({x}, {y}) is empty");
    }
    Ok(())
}
