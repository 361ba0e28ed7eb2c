//! The extent of a layer, and how its squares are numbered.

use super::square::{PLANE_SQUARES, plane_key};
use super::{Rect, SIDE};
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{MAX_LAYER_CELLS, MAX_LAYER_SIDE};

/// The one value that no tile of a generated layer can have. It stands for a cell that is not held, or not supplied.
pub const NO_TILE: u32 = 0xf71e_7a17;

/// What a save holds of a generated layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// Only the cells that differ from the supplied tiles.
    Edits = 0,
    /// Each square of 16×16 cells with an edit, whole, so that another generator cannot change it.
    Squares = 1,
}

impl Keep {
    pub(crate) fn from_number(number: u32) -> Option<Self> {
        [Self::Edits, Self::Squares].get(number as usize).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Dense {
        width: u32,
        height: u32,
    },
    Sparse {
        empty: u32,
    },
    /// A sparse layer of the cells that lie over the terrain. Its empty tile is [`NO_TILE`].
    Generated(Keep),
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
            Self::Generated(_) => NO_TILE,
        }
    }

    #[inline]
    pub fn is_sparse(self) -> bool {
        !matches!(self, Self::Dense { .. })
    }

    #[inline]
    pub fn is_generated(self) -> bool {
        matches!(self, Self::Generated(_))
    }

    /// Whether it tells its edits from the cells that it keeps whole. See [`super::Notes`].
    #[inline]
    pub fn has_notes(self) -> bool {
        self == Self::Generated(Keep::Edits)
    }

    /// Whether two shapes differ at most in what a generated layer keeps, which an update may change.
    pub fn is_like(self, other: Self) -> bool {
        self == other || self.is_generated() && other.is_generated()
    }

    /// Whether cells that were saved in one shape belong in the other.
    pub fn passes_cells_to(self, other: Self) -> bool {
        self.resizes_to(other) || self.is_like(other)
    }

    /// Whether a layer can get from one shape to the other by resizing.
    pub fn resizes_to(self, other: Self) -> bool {
        self == other || !(self.is_sparse() || other.is_sparse())
    }

    #[inline]
    pub fn area(self) -> Rect {
        match self {
            Self::Dense { width, height } => Rect::new(0, 0, width, height),
            _ => Rect::PLANE,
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
            _ => plane_key(x, y),
        }
    }

    #[inline]
    pub(super) fn position(self, key: u64) -> (i32, i32) {
        match self {
            Self::Dense { width, .. } => {
                let columns = width.div_ceil(SIDE as u32);
                ((key as u32 % columns) as i32, (key as u32 / columns) as i32)
            }
            _ => {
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
            Self::Generated(Keep::Edits) => write!(out, "generated, keeping edits"),
            Self::Generated(Keep::Squares) => write!(out, "generated, keeping squares"),
        }
    }
}
