//! The model of changed cells' tiles: guesses from the changed cells nearby, or else the tile spelt out.

use super::coder::{Coder, Odds};
use super::near::Near;
use crate::base::Mask;
use crate::grid::{SIDE, SQUARE_CELLS, Square, SquareDelta};

const MEMORY_BITS: u32 = 12;
const DIGIT_BITS: u32 = 13;

// A cell's kind tells which of its neighbours changed too.
const WEST: usize = 1;
const NORTH: usize = 2;
const ALONE: usize = 4;

#[inline(always)]
fn hash(a: u32, b: u32) -> u32 {
    const GOLDEN: u32 = 0x9e37_79b1;
    (a.wrapping_mul(GOLDEN) ^ b).wrapping_mul(GOLDEN)
}

#[inline(always)]
fn bucket(key: u32, bits: u32) -> usize {
    (key >> (32 - bits)) as usize
}

/// The tile that came with the context `key`.
#[derive(Clone, Copy)]
struct Memory {
    key: u32,
    tile: u32,
    was_right: bool,
}

/// Where a neighbour did not change, a recent tile stands in for it.
#[derive(Clone, Copy)]
struct Context {
    kind: usize,
    west: u32,
    north: u32,
}

pub struct Guesses {
    memories: Box<[Memory; 1 << MEMORY_BITS]>,
    first: [[Odds; 8]; ALONE + 1],
    later: [[Odds; 64]; ALONE + 1],
    digits: Box<[Odds; 1 << DIGIT_BITS]>,
    last: u32,
    /// The latest tile that differs from `last`.
    other: u32,
    /// What a tile last added to the one above it: in a pasted object, the tileset's width.
    stride: u32,
}

impl Guesses {
    pub fn new() -> Self {
        Self {
            memories: Box::new([Memory { key: 0, tile: 0, was_right: false }; _]),
            first: [[Odds::EVEN; _]; _],
            later: [[Odds::EVEN; _]; _],
            digits: Box::new([Odds::EVEN; _]),
            last: 0,
            other: 0,
            stride: 0,
        }
    }

    /// Codes the cells of `tiles` that are in `mask`, and leaves what was coded in them.
    #[inline(always)]
    pub fn tiles(&mut self, coder: &mut impl Coder, near: Near, mask: Mask, tiles: &mut Square) {
        let changed = |changed: Option<&SquareDelta>, cell| {
            Some(changed.filter(|changed| changed.mask.has(cell))?.tiles[cell])
        };
        let rows = mask.rows();
        for (y, &row) in rows.iter().enumerate() {
            let followed = row >> 1 | rows.get(y + 1).unwrap_or(&0);
            let mut left = row;
            while left != 0 {
                let x = left.trailing_zeros() as usize;
                let cell = y * SIDE + x;
                left &= left - 1;
                // A changed cell to the west is the one coded last, unless it is in another changed square.
                let west = match x {
                    0 => changed(near.left, cell + SIDE - 1),
                    _ => (row >> (x - 1) & 1 != 0).then_some(self.last),
                };
                let north = match y {
                    0 => changed(near.above, cell + SQUARE_CELLS - SIDE),
                    _ => (rows[y - 1] >> x & 1 != 0).then_some(tiles[cell - SIDE]),
                };
                let kind = (usize::from(west.is_some()) * WEST) | (usize::from(north.is_some()) * NORTH);
                let context = Context {
                    kind: if kind == 0 && followed >> x & 1 == 0 { ALONE } else { kind },
                    west: west.unwrap_or(self.last),
                    north: north.unwrap_or(self.other),
                };
                let tile = self.tile(coder, context, tiles[cell]);
                self.other = if tile == self.last { self.other } else { self.last };
                (self.last, tiles[cell]) = (tile, tile);
            }
        }
    }

    #[inline(always)]
    fn tile(&mut self, coder: &mut impl Coder, context: Context, given: u32) -> u32 {
        let Context { kind, west, north } = context;
        let key = hash(hash(west, north), kind as u32 + 1);
        let memory = &mut self.memories[bucket(key, MEMORY_BITS)];
        let guess = memory.tile;
        let is_known = memory.key == key;
        let is_trusted = is_known && memory.was_right;
        let signs =
            usize::from(is_trusted) | usize::from(guess == west) << 1 | usize::from(guess == north) << 2;
        if is_known && coder.flag(&mut self.first[kind][signs], given == guess) {
            memory.was_right = true;
            return guess;
        }
        let tile = self.unexpected_tile(coder, context, is_known.then_some(guess), given);
        self.remember(key, if is_trusted { guess } else { tile });
        tile
    }

    #[inline(always)]
    fn unexpected_tile(
        &mut self,
        coder: &mut impl Coder,
        context: Context,
        wrong: Option<u32>,
        given: u32,
    ) -> u32 {
        let Context { kind, west, north } = context;
        let keys = [hash(west, 8 + (kind & WEST) as u32), hash(north, 10)];
        let [after, below] = keys.map(|key| self.memories[bucket(key, MEMORY_BITS)]);
        let guesses =
            [after.tile, below.tile, west, north, west.wrapping_add(1), north.wrapping_add(self.stride)];
        // Sets of guesses have a bit for each.
        let mut open = 0b11_1100 | usize::from(after.key == keys[0]) | usize::from(below.key == keys[1]) << 1;
        if kind & NORTH == 0 {
            open &= 0b01_1101;
        }
        let agreeing =
            |tile| guesses.iter().rev().fold(0, |set, guess| set << 1 | usize::from(*guess == tile));
        open &= !wrong.map_or(0, agreeing);
        let tile = loop {
            let Some(&guess) = guesses.get(open.trailing_zeros() as usize) else {
                break self.spell(coder, given);
            };
            let voters = open & agreeing(guess);
            if coder.flag(&mut self.later[kind][voters], given == guess) {
                break guess;
            }
            open &= !voters;
        };
        keys.into_iter().for_each(|key| self.remember(key, tile));
        if kind & NORTH != 0 && tile != north {
            self.stride = tile.wrapping_sub(north);
        }
        tile
    }

    #[inline(always)]
    fn remember(&mut self, key: u32, tile: u32) {
        self.memories[bucket(key, MEMORY_BITS)] = Memory { key, tile, was_right: false };
    }

    /// Each binary digit has those before it as its context, so the tiles in use soon become cheap.
    #[inline(always)]
    fn spell(&mut self, coder: &mut impl Coder, given: u32) -> u32 {
        let mut digits = |count: u32, salt: u32, number: u32| {
            (0..count).rev().fold(1, |coded: u32, bit| {
                let odds = &mut self.digits[bucket(hash(coded, salt + bit), DIGIT_BITS)];
                coded << 1 | u32::from(coder.flag(odds, number >> bit & 1 != 0))
            })
        };
        match digits(6, 32, 32 - given.leading_zeros()) - 64 {
            0 => 0,
            length => digits(length.min(32) - 1, 0, given),
        }
    }
}
