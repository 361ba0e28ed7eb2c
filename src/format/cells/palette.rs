//! Packed tiles as symbols of one or two bytes, which zstd compresses and expands better than whole tiles.

use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, with_capacity};
use crate::format::bytes::{Input, Put};
use crate::grid::SIDE;
use std::collections::HashMap;

/// The symbol for the tile before plus one, as in a row of an object that was pasted from a tileset.
const NEXT: u8 = 0;
const MAX_TILES: usize = 255 * 256;

/// How many of a palette's tiles have a symbol of one byte. The other first bytes lead 256 tiles each.
fn short_count(count: usize) -> usize {
    count.min(255 - count.saturating_sub(255).div_ceil(255))
}

/// Numbers tiles in the order in which they are first met, from 1.
struct Numbering {
    numbers: HashMap<u32, u16>,
    /// Tiles that were asked for lately, with their numbers, as hashing each would take most of the time.
    recent: Box<[(u32, u16); RECENT_TILES]>,
}

const RECENT_TILES: usize = 1 << 12;

impl Numbering {
    /// `None` if there are too many tiles for a palette.
    #[inline(always)]
    fn number_of(&mut self, tile: u32) -> Option<u16> {
        let recent = &mut self.recent[(tile ^ tile >> 12 ^ tile >> 22) as usize % RECENT_TILES];
        if recent.0 != tile || recent.1 == 0 {
            let next = self.numbers.len() + 1;
            *recent = (tile, *self.numbers.entry(tile).or_insert(next as u16));
            if self.numbers.len() > MAX_TILES {
                return None;
            }
        }
        Some(recent.1)
    }
}

/// Collects tiles as numbers, since their symbols depend on how often each comes. The number 0 stands for [`NEXT`].
pub struct Writer {
    numbering: Numbering,
    numbers: Vec<u16>,
    /// How often each number has come.
    uses: Vec<u32>,
    last: u32,
}

impl Writer {
    pub fn new(tile_count: usize) -> Result<Self> {
        let numbering = Numbering { numbers: HashMap::new(), recent: Box::new([(0, 0); _]) };
        Ok(Self { numbering, numbers: with_capacity(tile_count)?, uses: vec![0; 1 << u16::BITS], last: 0 })
    }

    /// `None` if there are too many tiles for a palette.
    #[inline]
    pub fn put(&mut self, row: &[u32]) -> Option<()> {
        let mut numbers = [0; SIDE];
        if <&[u32; SIDE]>::try_from(row).is_ok_and(|row| *row == [self.last; SIDE]) {
            numbers = [self.numbering.number_of(self.last)?; SIDE];
            self.count(numbers[0], SIDE as u32);
        } else {
            for (number, &tile) in numbers.iter_mut().zip(row) {
                if std::mem::replace(&mut self.last, tile).wrapping_add(1) != tile {
                    *number = self.numbering.number_of(tile)?;
                    self.count(*number, 1);
                }
            }
        }
        self.numbers.extend_from_slice(&numbers[..row.len()]);
        Some(())
    }

    #[inline(always)]
    fn count(&mut self, number: u16, more: u32) {
        let uses = &mut self.uses[usize::from(number)];
        *uses = uses.saturating_add(more);
    }

    /// Appends the palette to `out`, and gives the symbols. An empty palette stands for none, so it gives `None`.
    pub fn finish(self, out: &mut Vec<u8>) -> Result<Option<Vec<u8>>> {
        let mut palette = Vec::from_iter(self.numbering.numbers);
        if palette.is_empty() {
            return Ok(None);
        }
        let short = short_count(palette.len());
        palette.sort_by_key(|&(tile, number)| (std::cmp::Reverse(self.uses[usize::from(number)]), tile));
        let (common, rare) = palette.split_at_mut(short);
        // Rising tiles are stored in fewer bytes.
        [common, rare].into_iter().for_each(|group| group.sort_by_key(|(tile, _)| *tile));
        out.put_count(palette.len());
        // Each number's symbol, and its length.
        let mut symbols = vec![([NEXT, 0], 1u8); palette.len() + 1];
        let (mut before, mut length) = (0, self.numbers.len());
        for (index, (tile, number)) in palette.into_iter().enumerate() {
            out.put_signed(tile.wrapping_sub(std::mem::replace(&mut before, tile)).cast_signed());
            symbols[usize::from(number)] = if index < short {
                ([index as u8 + 1, 0], 1)
            } else {
                length += (self.uses[usize::from(number)] as usize).min(self.numbers.len());
                ((((short + 1) * 256 + index - short) as u16).to_be_bytes(), 2)
            };
        }
        let mut bytes = with_capacity(length + 2 * SIDE)?;
        for numbers in self.numbers.chunks(SIDE) {
            let (mut row, mut used) = ([0; 2 * SIDE], 0);
            for number in numbers {
                let (symbol, length) = symbols[usize::from(*number)];
                row[used..used + 2].copy_from_slice(&symbol);
                used += usize::from(length);
            }
            bytes.put(&row);
            bytes.truncate(bytes.len() - row.len() + used);
        }
        Ok(Some(bytes))
    }
}

pub struct Reader {
    palette: Vec<u32>,
    short: usize,
    /// For each symbol of one byte, what to keep of the tile before and what to add to that.
    steps: [(u32, u32); 256],
    last: u32,
}

impl Reader {
    pub fn new(input: &mut Input, budget: &mut Budget) -> Result<Self> {
        let count = input.count()?;
        ensure!(count <= MAX_TILES, Damaged, "a palette has {count} tiles");
        budget.spend(count as u64, size_of::<u32>())?;
        let mut palette = with_capacity(count)?;
        let mut tile = 0u32;
        for _ in 0..count {
            tile = tile.wrapping_add_signed(input.signed()?);
            palette.push(tile);
        }
        let mut steps = [(u32::MAX, 1); 256];
        steps[1..].iter_mut().zip(&palette).for_each(|(step, tile)| *step = (0, *tile));
        Ok(Self { palette, short: short_count(count), steps, last: 0 })
    }

    #[inline]
    pub fn take(&mut self, symbols: &mut Input, tiles: &mut [u32]) -> Result {
        if self.palette.is_empty() {
            let stored = symbols.take(size_of_val(tiles))?;
            bytemuck::cast_slice_mut(tiles).copy_from_slice(stored);
            return Ok(());
        }
        // Most rows of most layers are one tile throughout.
        if let Some(row) = symbols.0.first_chunk::<SIDE>()
            && *row == [row[0]; SIDE]
            && (1..=self.short).contains(&row[0].into())
            && let Ok(tiles) = <&mut [u32; SIDE]>::try_from(&mut *tiles)
        {
            self.last = self.steps[usize::from(row[0])].1;
            *tiles = [self.last; SIDE];
            symbols.take(SIDE)?;
            return Ok(());
        }
        let damaged = || error!(Damaged, "the packed tiles are cut short, or one is not in their palette");
        let mut bytes = symbols.0.iter().map(|byte| usize::from(*byte));
        let mut last = self.last;
        let mut used = tiles.len();
        for tile in tiles {
            let first = bytes.next().ok_or_else(damaged)?;
            last = if first <= self.short {
                (last & self.steps[first].0).wrapping_add(self.steps[first].1)
            } else {
                used += 1;
                let index = self.short + (first - self.short - 1) * 256 + bytes.next().ok_or_else(damaged)?;
                *self.palette.get(index).ok_or_else(damaged)?
            };
            *tile = last;
        }
        self.last = last;
        symbols.take(used)?;
        Ok(())
    }
}
