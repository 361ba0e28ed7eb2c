//! The extent of a layer, and how its squares are numbered.

use super::{Rect, SIDE};
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{MAX_LAYER_CELLS, MAX_LAYER_SIDE};

/// Squares across the whole `i32` plane.
const PLANE_SQUARES: i64 = 1 << 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Dense { width: u32, height: u32 },
    Sparse { empty: u32 },
}

impl Shape {
    pub fn dense(width: u32, height: u32) -> Result<Self> {
        ensure!(
            width.max(height) <= MAX_LAYER_SIDE && u64::from(width) * u64::from(height) <= MAX_LAYER_CELLS,
            TooLarge,
            "a layer of {width}x{height} is over the limit of {MAX_LAYER_SIDE} a side and {MAX_LAYER_CELLS} cells; \
             use a sparse layer"
        );
        Ok(Self::Dense { width, height })
    }

    #[inline]
    pub fn empty_tile(self) -> u32 {
        match self {
            Self::Dense { .. } => 0,
            Self::Sparse { empty } => empty,
        }
    }

    #[inline]
    pub fn is_sparse(self) -> bool {
        matches!(self, Self::Sparse { .. })
    }

    /// Whether a layer can get from one shape to the other by resizing.
    pub fn resizes_to(self, other: Self) -> bool {
        self == other || !(self.is_sparse() || other.is_sparse())
    }

    #[inline]
    pub fn area(self) -> Rect {
        match self {
            Self::Dense { width, height } => Rect::new(0, 0, width, height),
            Self::Sparse { .. } => Rect { left: -1 << 31, top: -1 << 31, right: 1 << 31, bottom: 1 << 31 },
        }
    }

    /// The cells of the square at column `x` and row `y` that lie in the layer.
    #[inline]
    pub fn cells_in_square(self, x: i32, y: i32) -> Mask {
        let inside = self.area().intersect(Rect::of_square(x, y));
        match (inside.width() as usize, inside.height() as usize) {
            (SIDE, SIDE) => Mask::ALL,
            (width, height) => Mask::corner(width, height),
        }
    }

    /// Numbers squares row by row.
    #[inline(always)]
    pub(super) fn key(self, x: i32, y: i32) -> u64 {
        match self {
            Self::Dense { width, .. } => y as u64 * u64::from(width.div_ceil(SIDE as u32)) + x as u64,
            Self::Sparse { .. } => {
                ((i64::from(y) + PLANE_SQUARES / 2) * PLANE_SQUARES + i64::from(x) + PLANE_SQUARES / 2) as u64
            }
        }
    }

    #[inline]
    pub(super) fn position(self, key: u64) -> (i32, i32) {
        match self {
            Self::Dense { width, .. } => {
                let columns = width.div_ceil(SIDE as u32);
                ((key as u32 % columns) as i32, (key as u32 / columns) as i32)
            }
            Self::Sparse { .. } => {
                let centred = |index: i64| (index - PLANE_SQUARES / 2) as i32;
                (centred(key as i64 % PLANE_SQUARES), centred(key as i64 / PLANE_SQUARES))
            }
        }
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Dense { width, height } => write!(out, "{width}x{height}"),
            Self::Sparse { empty } => write!(out, "sparse with empty tile {empty}"),
        }
    }
}
