//! The cells of one layer at every step, in blocks that the page can unpack one by one.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use tilevault::internals::grid::Cells;

use crate::page::Blobs;

/// A block has 256 by 256 cells.
const BLOCK_BITS: u32 = 8;

/// For each step that changes a block: the step, a count of runs, the place of each run, and the tile of each.
/// A place has the cells since the run before in its high 16 bits, and the run's length less one in its low ones.
#[derive(Default)]
pub struct CellHistory {
    /// By row and column, each with the last step that changed it.
    blocks: BTreeMap<(i32, i32), (Vec<u32>, u32)>,
    /// The left, top, right and bottom cell that was ever set.
    bounds: Option<[i32; 4]>,
}

#[derive(Serialize)]
pub struct PackedCells {
    /// Each is a column, a row, a blob, and the last step that changed it.
    blocks: Vec<(i32, i32, usize, u32)>,
    bounds: Option<[i32; 4]>,
}

impl CellHistory {
    /// `note_tile` is told each tile at least once.
    pub fn add(&mut self, step: u32, cells: Cells, mut note_tile: impl FnMut(u32)) {
        let mut squares: BTreeMap<_, Cells> = BTreeMap::new();
        for square in cells.0 {
            squares
                .entry((square.y >> (BLOCK_BITS - 4), square.x >> (BLOCK_BITS - 4)))
                .or_default()
                .0
                .push(square);
        }
        for (block, cells) in squares {
            let mut listed = Vec::new();
            for (x, y, tile) in cells.iter() {
                let [left, top, right, bottom] = self.bounds.unwrap_or([x, y, x, y]);
                self.bounds = Some([left.min(x), top.min(y), right.max(x), bottom.max(y)]);
                listed.push((u32::from(y as u8) << BLOCK_BITS | u32::from(x as u8), tile));
            }
            listed.sort_unstable();
            let (mut places, mut tiles, mut end) = (Vec::new(), Vec::new(), 0);
            for run in listed.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
                let ((start, tile), length) = (run[0], run.len() as u32);
                places.push((start - std::mem::replace(&mut end, start + length)) << 16 | (length - 1));
                tiles.push(tile);
                note_tile(tile);
            }
            let (words, last_step) = self.blocks.entry(block).or_default();
            words.extend([step, places.len() as u32].into_iter().chain(places).chain(tiles));
            *last_step = step;
        }
    }

    pub fn pack(self, blobs: &mut Blobs) -> Result<PackedCells> {
        let pack = |((row, column), (words, last_step)): (_, (Vec<u32>, _))| {
            Ok((
                column,
                row,
                blobs.add(&Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes)))?,
                last_step,
            ))
        };
        Ok(PackedCells {
            blocks: self.blocks.into_iter().map(pack).collect::<Result<_>>()?,
            bounds: self.bounds,
        })
    }
}
