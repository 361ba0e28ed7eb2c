//! LOW's codec: each changed square's mask and tiles, as narrow as they fit, with no model.

use super::layer::{Decoded, LayerCells, SQUARE_DELTA_BYTES};
use super::positions::Walk;
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, reserve, with_capacity};
use crate::format::bytes::{Input, Put};
use crate::grid::kernels::{self, Gathered, Run};
use crate::grid::{Cells, SIDE, SQUARE_CELLS, Shape, Square, SquareDelta};
use bytemuck::Pod;
use triomphe::{Arc, UniqueArc};

// A changed square's form: how its tiles are stored, and which words of its mask follow.
const ONE_TILE: u8 = 0;
const BYTES: u8 = 1;
const PAIRS: u8 = 2;
const QUADS: u8 = 3;
const WHOLE: u8 = 4;
const FIRST_WORD: u8 = 8;
/// The bits above, with one for each of the four words of a mask.
const FORM_BITS: u8 = QUADS | WHOLE | (0b1111 * FIRST_WORD);

pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells]) -> Result {
    let mut run = [0; _];
    // Room for typical changed squares, so that the output seldom moves.
    reserve(out, layers.iter().map(|layer| 64 * layer.cells.0.len()).sum::<usize>() + SQUARE_DELTA_BYTES)?;
    for layer in layers {
        let mut walk = Walk::new(layer.shape);
        out.put_count(layer.cells.0.len());
        for changed in &layer.cells.0 {
            reserve(out, SQUARE_DELTA_BYTES)?;
            walk.step_to(changed.x, changed.y).into_iter().for_each(|number| out.put_varint(number));
            put_square(out, changed, &mut run);
        }
    }
    Ok(())
}

#[inline]
fn put_square(out: &mut Vec<u8>, changed: &SquareDelta, run: &mut Run) {
    let Gathered { count, any, all } = kernels::gather(&changed.tiles, &changed.mask, run);
    let form = match any {
        _ if any == all => ONE_TILE,
        ..0x100 => BYTES,
        0x100..0x1_0000 => PAIRS,
        _ => QUADS,
    };
    if count == SQUARE_CELLS {
        out.put_u8(form | WHOLE);
    } else {
        put_mask(out, form, &changed.mask);
    }
    match form {
        ONE_TILE => out.put_varint(any),
        BYTES => put_tiles(out, run, count, |tile| tile as u8),
        PAIRS => put_tiles(out, run, count, |tile| tile as u16),
        _ => put_tiles(out, run, count, |tile| tile),
    }
}

#[inline]
fn put_tiles<T: Pod>(out: &mut Vec<u8>, run: &Run, count: usize, narrow: impl Fn(u32) -> T) {
    let end = out.len() + count * size_of::<T>();
    for tiles in &run.as_chunks::<SIDE>().0[..count.div_ceil(SIDE)] {
        out.put(bytemuck::cast_slice(&tiles.map(&narrow)));
    }
    out.truncate(end);
}

/// Writing a fixed length and taking some of it back needs no branches and no call to memcpy.
#[inline]
fn put_mask(out: &mut Vec<u8>, mut form: u8, mask: &Mask) {
    let start = out.len();
    let mut length = 1;
    out.put(&[0; 1 + size_of::<Mask>()]);
    let room = &mut out[start..][..1 + size_of::<Mask>()];
    for (index, word) in mask.0.into_iter().enumerate() {
        room[length..length + 8].copy_from_slice(&word.to_le_bytes());
        form |= u8::from(word != 0) * (FIRST_WORD << index);
        length += usize::from(word != 0) * 8;
    }
    room[0] = form;
    out.truncate(start + length);
}

#[inline]
fn take_mask(input: &mut Input, form: u8) -> Result<Mask> {
    if form & WHOLE != 0 {
        ensure!(form < FIRST_WORD, Damaged, "a whole patch has a mask");
        return Ok(Mask::ALL);
    }
    let mut mask = Mask::NONE;
    for (index, word) in mask.0.iter_mut().enumerate() {
        if form & FIRST_WORD << index != 0 {
            *word = u64::from_le_bytes(input.array()?);
        }
    }
    Ok(mask)
}

#[inline]
fn take_tiles<const N: usize>(input: &mut Input, run: &mut [u32], widen: impl Fn([u8; N]) -> u32) -> Result {
    let stored = input.take(N * run.len())?.as_chunks().0;
    run.iter_mut().zip(stored).for_each(|(tile, bytes)| *tile = widen(*bytes));
    Ok(())
}

#[inline]
fn take_square(input: &mut Input, form: u8, mask: &Mask, run: &mut Run) -> Result<Arc<Square>> {
    match form {
        ONE_TILE => return Ok(Arc::new([input.varint()?; SQUARE_CELLS])),
        BYTES => take_tiles(input, &mut run[..mask.count()], |[byte]| byte.into())?,
        PAIRS => take_tiles(input, &mut run[..mask.count()], |pair| u16::from_le_bytes(pair).into())?,
        _ => take_tiles(input, &mut run[..mask.count()], u32::from_le_bytes)?,
    }
    let mut tiles = UniqueArc::new([0; SQUARE_CELLS]);
    kernels::scatter(&mut tiles, mask, run);
    Ok(tiles.shareable())
}

pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    let mut decoded = with_capacity(layers.len())?;
    let mut run = [0; _];
    for (shape, _) in layers {
        let start = input.0.len();
        let count = input.count()?;
        let mut walk = Walk::new(*shape);
        budget.spend(count as u64, SQUARE_DELTA_BYTES)?;
        let mut changed_squares = with_capacity(count)?;
        for _ in 0..count {
            let position = walk.take_step([input.varint()?, input.varint()?])?;
            let x = position.x;
            let y = position.y;
            let form = input.flags(FORM_BITS)?;
            let mask = take_mask(input, form)?;
            let fits = !mask.is_empty() && (mask & !Mask::corner(position.width, position.height)).is_empty();
            ensure!(fits, Damaged, "the patch of square ({x}, {y}) is empty or passes its layer's edge");
            let tiles = take_square(input, form % WHOLE, &mask, &mut run)?;
            changed_squares.push(SquareDelta { x, y, mask, tiles });
        }
        decoded.push(Decoded { cells: Cells(changed_squares), bytes: start - input.0.len() });
    }
    Ok(decoded)
}
