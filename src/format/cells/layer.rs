//! What every codec takes and gives for one layer.

use crate::format::bytes::SMALL_ALLOCATION_BYTES;
use crate::grid::{Cells, Shape, Square, SquareDelta};

/// What a decoded square takes in memory, with its allocation's header. Stored quickly, it takes less.
pub const SQUARE_DELTA_BYTES: usize = size_of::<SquareDelta>() + size_of::<Square>() + SMALL_ALLOCATION_BYTES;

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
