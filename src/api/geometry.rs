//! Rectangles and the shapes of layers, as the game states them.

use crate::grid;

/// A rectangle of cells, by its top left cell and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// How many columns it has.
    pub width: u32,
    /// How many rows it has.
    pub height: u32,
}

impl Rect {
    /// The rectangle of this size whose top left cell is (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    pub(super) fn inner(self) -> grid::Rect {
        grid::Rect::new(self.x, self.y, self.width, self.height)
    }
}

/// The lowest and the highest coordinates of some cells. They can lie further apart than a [`Rect`] is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The leftmost column.
    pub min_x: i32,
    /// The top row.
    pub min_y: i32,
    /// The rightmost column.
    pub max_x: i32,
    /// The bottom row.
    pub max_y: i32,
}

impl Bounds {
    pub(super) fn of(grid: &grid::Grid) -> Option<Self> {
        let grid::Rect { left, top, right, bottom } = grid.bounds()?;
        Some(Self {
            min_x: left as i32,
            min_y: top as i32,
            max_x: (right - 1) as i32,
            max_y: (bottom - 1) as i32,
        })
    }
}

/// Which cells a layer has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// The cells from (0, 0) up to a size. Its empty tile is 0.
    Dense {
        /// How many columns it has.
        width: u32,
        /// How many rows it has.
        height: u32,
    },
    /// All `i32` coordinates.
    Sparse {
        /// The tile of the cells that are not there.
        empty_tile: u32,
    },
    /// All `i32` coordinates, with terrain that the game supplies. Its empty tile is [`RESERVED_TILE`](crate::RESERVED_TILE).
    Generated {
        /// What a save holds of it.
        keep: grid::Keep,
    },
}

impl Shape {
    pub(super) fn of(grid: &grid::Grid) -> Self {
        match grid.shape() {
            grid::Shape::Dense { width, height } => Self::Dense { width, height },
            grid::Shape::Sparse { empty } => Self::Sparse { empty_tile: empty },
            grid::Shape::Generated(keep) => Self::Generated { keep },
        }
    }

    /// Whether it spans all coordinates.
    pub fn is_sparse(self) -> bool {
        !matches!(self, Self::Dense { .. })
    }

    /// The tile that stands for no tile.
    pub fn empty_tile(self) -> u32 {
        match self {
            Self::Dense { .. } => 0,
            Self::Sparse { empty_tile } => empty_tile,
            Self::Generated { .. } => grid::NO_TILE,
        }
    }
}
