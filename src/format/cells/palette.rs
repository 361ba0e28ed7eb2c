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

/// An empty palette stands for none: each tile is then stored in four bytes.
pub struct Writer {
    indexes: HashMap<u32, usize>,
    short: usize,
    /// The tile before, and its index if that was looked up.
    last: (u32, Option<usize>),
}

impl Writer {
    /// Chooses the palette for `tiles` and appends it.
    pub fn new(out: &mut Vec<u8>, tiles: impl Iterator<Item = u32>) -> Self {
        let mut palette: Vec<_> = count_uses(tiles).into_iter().collect();
        let short = short_count(palette.len());
        palette.sort_by_key(|&(tile, uses)| (std::cmp::Reverse(uses), tile));
        let (common, rare) = palette.split_at_mut(short);
        // Rising tiles are stored in fewer bytes.
        [common, rare].into_iter().for_each(|group| group.sort_by_key(|(tile, _)| *tile));
        out.put_count(palette.len());
        palette.iter().fold(0, |before, &(tile, _)| {
            out.put_signed(tile.wrapping_sub(before).cast_signed());
            tile
        });
        Self { indexes: palette.iter().map(|(tile, _)| *tile).zip(0..).collect(), short, last: (0, None) }
    }

    #[inline]
    pub fn put(&mut self, out: &mut Vec<u8>, tile: u32) {
        if self.indexes.is_empty() {
            return out.put(&tile.to_le_bytes());
        }
        let index = match self.last {
            (last, _) if tile == last.wrapping_add(1) => None,
            (last, Some(index)) if tile == last => Some(index),
            _ => Some(self.indexes[&tile]),
        };
        self.last = (tile, index);
        match index {
            None => out.put_u8(NEXT),
            Some(index) if index < self.short => out.put_u8(index as u8 + 1),
            Some(index) => out.put(&(((self.short + 1) * 256 + index - self.short) as u16).to_be_bytes()),
        }
    }
}

/// How often each tile needs a symbol of its own; nothing if too many do.
fn count_uses(mut tiles: impl Iterator<Item = u32>) -> HashMap<u32, u64> {
    let mut uses = HashMap::new();
    let mut last = 0u32;
    let mut run = 0;
    let mut end_run = |tile, run| {
        if run > 0 {
            *uses.entry(tile).or_default() += run;
        }
        uses.len() <= MAX_TILES
    };
    let fits = tiles.all(|tile| {
        let fits = tile == last || end_run(last, std::mem::take(&mut run));
        run += u64::from(tile != last.wrapping_add(1));
        last = tile;
        fits
    });
    if fits && end_run(last, run) { uses } else { HashMap::new() }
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
