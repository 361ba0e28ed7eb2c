//! Loaded cells that are decoded only when their layer is first touched.
//!
//! A game looks at few of its floors right after a load, and building squares is most of what a load would cost.

use super::squares::Squares;
use super::{Cells, Shape};
use std::sync::OnceLock;
use triomphe::Arc;

/// One layer's changed cells as a save holds them. They have been checked, so decoding them cannot fail.
#[derive(Clone, Debug)]
pub struct EncodedCells {
    /// The cells of all of the save's layers.
    pub stream: Arc<[u8]>,
    pub start: usize,
    pub decode: fn(&[u8], Shape) -> Cells,
}

impl EncodedCells {
    pub fn decoded(&self, shape: Shape) -> Cells {
        (self.decode)(&self.stream[self.start..], shape)
    }
}

/// The clones of a grid share this, so the cells are decoded once.
#[derive(Debug)]
pub(super) struct Waiting {
    cells: EncodedCells,
    applied: OnceLock<Squares>,
}

impl Waiting {
    pub fn new(cells: EncodedCells) -> Self {
        Self { cells, applied: OnceLock::new() }
    }

    /// `under` must be the same each time.
    #[inline(always)]
    pub fn laid_over(&self, under: &Squares, shape: &Shape) -> &Squares {
        self.applied.get().unwrap_or_else(|| self.decode_over(under, shape))
    }

    #[cold]
    fn decode_over(&self, under: &Squares, shape: &Shape) -> &Squares {
        self.applied.get_or_init(|| {
            let mut squares = under.clone();
            squares.apply(*shape, self.cells.decoded(*shape).0);
            squares
        })
    }
}
