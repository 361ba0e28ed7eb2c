//! LOW's codec: each patch's mask and tiles, with no model.

use super::{Decoded, LayerCells};
use crate::error::{Result, ensure};
use crate::format::bytes::{Input, Put};
use crate::grid::{CHUNK_CELLS, Cells, Chunk, Patch, Shape};
use crate::limits::{Budget, with_capacity};
use triomphe::Arc;

pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells]) -> Result {
    for layer in layers {
        out.put_count(layer.cells.0.len());
        for patch in &layer.cells.0 {
            out.put_signed(patch.x);
            out.put_signed(patch.y);
            out.put_mask(patch.mask);
            patch.mask.iter().for_each(|cell| out.put(&patch.tiles[cell].to_le_bytes()));
        }
    }
    Ok(())
}

pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    let mut decoded = with_capacity(layers.len())?;
    for (shape, _) in layers {
        let (start, count) = (input.0.len(), input.count()?);
        budget.spend(count as u64, size_of::<Chunk>())?;
        let mut patches: Vec<Patch> = with_capacity(count)?;
        for _ in 0..count {
            let (x, y, mask) = (input.signed()?, input.signed()?, input.mask()?);
            let in_order = patches.last().is_none_or(|last| (last.y, last.x) < (y, x));
            let inside = !mask.is_empty() && (mask & !shape.cells_in_chunk(x, y)).is_empty();
            ensure!(in_order && inside, Damaged, "chunk ({x}, {y}) is out of place");
            let mut tiles = [0; CHUNK_CELLS];
            for cell in mask.iter() {
                tiles[cell] = u32::from_le_bytes(input.array()?);
            }
            patches.push(Patch { x, y, mask, tiles: Arc::new(tiles) });
        }
        decoded.push(Decoded { cells: Cells(patches), bytes: start - input.0.len() });
    }
    Ok(decoded)
}
