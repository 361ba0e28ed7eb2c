//! LOW's codec: each patch's mask and tiles, as narrow as they fit, with no model.

use super::places::Walk;
use super::{Decoded, LayerCells, PATCH_BYTES};
use crate::error::{Result, ensure};
use crate::format::bytes::{Input, Put};
use crate::grid::{CHUNK_CELLS, Cells, Chunk, Mask, Patch, SIDE, Shape, kernels};
use crate::limits::{Budget, reserve, with_capacity};
use triomphe::Arc;

// A patch's form: how its tiles are stored, and whether its mask is left out.
const ONE_TILE: u8 = 0;
const BYTES: u8 = 1;
const PAIRS: u8 = 2;
const QUADS: u8 = 3;
const WHOLE: u8 = 4;

pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells]) -> Result {
    let mut buffer = [0; CHUNK_CELLS];
    for layer in layers {
        let mut walk = Walk::new(layer.shape);
        out.put_count(layer.cells.0.len());
        for patch in &layer.cells.0 {
            reserve(out, PATCH_BYTES)?;
            walk.step_to(patch.x, patch.y).into_iter().for_each(|number| out.put_varint(number));
            put_patch(out, patch, &mut buffer);
        }
    }
    Ok(())
}

#[inline]
fn put_patch(out: &mut Vec<u8>, patch: &Patch, buffer: &mut Chunk) {
    let first = patch.mask.iter().next().map_or(0, |cell| patch.tiles[cell]);
    let put_head = |out: &mut Vec<u8>, form: u8| match patch.mask {
        Mask::ALL => out.put_u8(form | WHOLE),
        mask => {
            out.put_u8(form);
            put_rows(out, mask);
        }
    };
    if (kernels::compare(&patch.tiles, &[first; CHUNK_CELLS]) & patch.mask).is_empty() {
        put_head(out, ONE_TILE);
        return out.put_varint(first);
    }
    let count =
        patch.mask.iter().zip(buffer.iter_mut()).map(|(cell, slot)| *slot = patch.tiles[cell]).count();
    let tiles = &buffer[..count];
    match tiles.iter().fold(0, |bits, tile| bits | tile) {
        ..0x100 => {
            put_head(out, BYTES);
            out.extend(tiles.iter().map(|tile| *tile as u8));
        }
        0x100..0x1_0000 => {
            put_head(out, PAIRS);
            out.extend(tiles.iter().flat_map(|tile| (*tile as u16).to_le_bytes()));
        }
        _ => {
            put_head(out, QUADS);
            out.put(bytemuck::cast_slice(tiles));
        }
    }
}

/// Which rows are not empty, and then those.
#[inline]
fn put_rows(out: &mut Vec<u8>, mask: Mask) {
    let (mut words, mut count) = ([0u16; SIDE + 1], 1);
    for (y, row) in mask.rows().into_iter().enumerate() {
        words[count] = row;
        words[0] |= u16::from(row != 0) << y;
        count += usize::from(row != 0);
    }
    // Writing a fixed length and taking some back needs no call to memcpy.
    let end = out.len() + 2 * count;
    out.put(bytemuck::bytes_of(&words));
    out.truncate(end);
}

#[inline]
fn take_rows(input: &mut Input) -> Result<Mask> {
    let (mut used, mut rows) = (u16::from_le_bytes(input.array()?), [0; SIDE]);
    for row in input.take(2 * used.count_ones() as usize)?.as_chunks().0 {
        rows[used.trailing_zeros() as usize % SIDE] = u16::from_le_bytes(*row);
        used &= used - 1;
    }
    Ok(Mask::from_rows(rows))
}

#[inline]
fn take_tiles<const N: usize>(
    input: &mut Input,
    mask: Mask,
    widen: fn([u8; N]) -> u32,
) -> Result<Arc<Chunk>> {
    let stored = input.take(N * mask.count())?.as_chunks().0;
    let mut tiles = [0; CHUNK_CELLS];
    mask.iter().zip(stored).for_each(|(cell, bytes)| tiles[cell] = widen(*bytes));
    Ok(Arc::new(tiles))
}

pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    let mut decoded = with_capacity(layers.len())?;
    for (shape, _) in layers {
        let (start, count, mut walk) = (input.0.len(), input.count()?, Walk::new(*shape));
        budget.spend(count as u64, PATCH_BYTES)?;
        let mut patches = with_capacity(count)?;
        for _ in 0..count {
            let place = walk.take_step([input.varint()?, input.varint()?])?;
            let (x, y, form) = (place.x, place.y, input.flags(QUADS | WHOLE)?);
            let mask = if form & WHOLE != 0 { Mask::ALL } else { take_rows(input)? };
            let fits = !mask.is_empty() && (mask & !shape.cells_in_chunk(x, y)).is_empty();
            ensure!(fits, Damaged, "the patch of chunk ({x}, {y}) is empty or passes its layer's edge");
            let tiles = match form & !WHOLE {
                ONE_TILE => Arc::new([input.varint()?; CHUNK_CELLS]),
                BYTES => take_tiles(input, mask, |[byte]| byte.into())?,
                PAIRS => take_tiles(input, mask, |pair| u16::from_le_bytes(pair).into())?,
                _ => take_tiles(input, mask, u32::from_le_bytes)?,
            };
            patches.push(Patch { x, y, mask, tiles });
        }
        decoded.push(Decoded { cells: Cells(patches), bytes: start - input.0.len() });
    }
    Ok(decoded)
}
