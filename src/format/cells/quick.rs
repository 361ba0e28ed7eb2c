//! LOW's codec: each changed square's mask and tiles, as narrow as they fit, with no model.

use super::layer::{Decoded, LayerCells, SQUARE_DELTA_BYTES};
use super::positions::{Position, Walk};
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, reserve, with_capacity};
use crate::format::bytes::{Input, Put};
use crate::grid::kernels::{self, Gathered, Run};
use crate::grid::{Cells, EncodedCells, MAX_LISTED, SIDE, SQUARE_CELLS, Shape, SquareDelta, StoredSquare};
use crate::state::LayerDelta;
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
    let Gathered { count, any, all } = kernels::gather(changed.tiles.expand(&mut None), &changed.mask, run);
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

/// One square's changes, checked but not yet decoded.
struct Patch<'a> {
    x: i32,
    y: i32,
    mask: Mask,
    tiles: PatchTiles<'a>,
}

enum PatchTiles<'a> {
    One(u32),
    Bytes(&'a [u8]),
    Pairs(&'a [u8]),
    Quads(&'a [u8]),
}

impl<'a> Patch<'a> {
    #[inline(always)]
    fn take(input: &mut Input<'a>, walk: &mut Walk) -> Result<Self> {
        let Position { x, y, width, height } = walk.take_step([input.varint()?, input.varint()?])?;
        let form = input.flags(FORM_BITS)?;
        let mask = take_mask(input, form)?;
        let fits = (width, height) == (SIDE, SIDE) || mask.is_within(Mask::corner(width, height));
        ensure!(
            fits && !mask.is_empty(),
            Damaged,
            "the patch of square ({x}, {y}) is empty or passes its layer's edge"
        );
        let tiles = match form % WHOLE {
            ONE_TILE => PatchTiles::One(input.varint()?),
            BYTES => PatchTiles::Bytes(input.take(mask.count())?),
            PAIRS => PatchTiles::Pairs(input.take(2 * mask.count())?),
            _ => PatchTiles::Quads(input.take(4 * mask.count())?),
        };
        Ok(Self { x, y, mask, tiles })
    }

    #[inline]
    fn decode(self, shape: Shape, run: &mut Run) -> SquareDelta {
        let Self { x, y, mask, tiles } = self;
        let count = match tiles {
            PatchTiles::One(tile) => return SquareDelta { x, y, mask, tiles: StoredSquare::solid(tile) },
            PatchTiles::Bytes(stored) => widen(stored, run, |[byte]| byte.into()),
            PatchTiles::Pairs(stored) => widen(stored, run, |pair| u16::from_le_bytes(pair).into()),
            PatchTiles::Quads(stored) => widen(stored, run, u32::from_le_bytes),
        };
        // A dense layer stores its squares whole, and can take this one over.
        if shape.is_sparse() && count <= MAX_LISTED {
            let mut tiles = run.iter().copied();
            let tiles =
                StoredSquare::of_cells(shape.empty_tile(), mask, |_| tiles.next().unwrap_or_default());
            return SquareDelta { x, y, mask, tiles };
        }
        let mut tiles = UniqueArc::new([0; SQUARE_CELLS]);
        kernels::scatter(&mut tiles, &mask, run);
        SquareDelta { x, y, mask, tiles: StoredSquare::Whole(tiles.shareable()) }
    }
}

/// Gives the count of tiles.
#[inline]
fn widen<const N: usize>(stored: &[u8], run: &mut Run, tile_of: impl Fn([u8; N]) -> u32) -> usize {
    run.iter_mut().zip(stored.as_chunks().0).for_each(|(tile, bytes)| *tile = tile_of(*bytes));
    stored.len() / N
}

fn take_layer(input: &mut Input, shape: Shape) -> Result<Cells> {
    let count = input.count()?;
    let (mut walk, mut run) = (Walk::new(shape), [0; _]);
    let mut changed_squares = with_capacity(count)?;
    for _ in 0..count {
        changed_squares.push(Patch::take(input, &mut walk)?.decode(shape, &mut run));
    }
    Ok(Cells(changed_squares))
}

/// Gives how many changed squares the next layer has, and does not move on.
#[inline]
fn charge_layer(mut input: Input, budget: &mut Budget) -> Result<usize> {
    let count = input.count()?;
    budget.spend(count as u64, SQUARE_DELTA_BYTES).map(|()| count)
}

pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    let mut decoded = with_capacity(layers.len())?;
    for (shape, _) in layers {
        let start = input.0.len();
        charge_layer(*input, budget)?;
        decoded.push(Decoded { cells: take_layer(input, *shape)?, bytes: start - input.0.len() });
    }
    Ok(decoded)
}

/// A layer with more changed squares is decoded by the load, which can fail for lack of memory. So no later call
/// takes more than about a megabyte and half a millisecond for it.
const MAX_WAITING_SQUARES: usize = 1024;

/// A larger stream is not copied for its layers to wait in.
const MAX_WAITING_BYTES: usize = 8 << 20;

/// Checks the cells of all layers, and leaves them encoded where it can.
pub fn check<'a>(
    input: &mut Input,
    layers: impl Iterator<Item = &'a mut LayerDelta>,
    budget: &mut Budget,
) -> Result {
    let stream: Option<Arc<[u8]>> = (input.0.len() <= MAX_WAITING_BYTES).then(|| input.0.into());
    for layer in layers {
        let shape = layer.final_shape();
        let count = charge_layer(*input, budget)?;
        // The notes of a layer are read by its squares.
        let can_wait = (1..=MAX_WAITING_SQUARES).contains(&count) && !shape.has_notes();
        let Some(stream) = stream.as_ref().filter(|_| can_wait) else {
            layer.cells = take_layer(input, shape)?;
            continue;
        };
        let (start, mut walk) = (stream.len() - input.0.len(), Walk::new(shape));
        for _ in 0..input.count()? {
            Patch::take(input, &mut walk)?;
        }
        let decode =
            |bytes: &[u8], shape| take_layer(&mut Input(bytes), shape).expect("the load checked these");
        layer.encoded = Some(EncodedCells { stream: stream.clone(), start, decode });
    }
    Ok(())
}
