//! The codecs for the changed cells of a list of layers.

mod quick;

use super::Level;
use super::bytes::{Input, Put};
use crate::error::{Result, error};
use crate::grid::{Cells, Shape};
use crate::limits::Budget;

const QUICK: u8 = 0;

/// One layer's cells, as the encoder sees them.
#[derive(Clone, Copy)]
pub struct LayerCells<'a> {
    pub shape: Shape,
    /// The layer is not in the baseline, so its cells are all of its filled cells.
    pub is_new: bool,
    pub cells: &'a Cells,
}

/// One layer's cells and about how many bytes of the stream they took.
pub struct Decoded {
    pub cells: Cells,
    pub bytes: usize,
}

pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells], _level: Level) -> Result {
    out.put_u8(QUICK);
    quick::encode(out, layers)
}

/// Gives one entry for each `(shape, is_new)`. Patches are in row order, not empty, and inside their layer.
pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    match input.u8()? {
        QUICK => quick::decode(input, layers, budget),
        codec => Err(error!(Damaged, "the cells have the unknown codec {codec}")),
    }
}
