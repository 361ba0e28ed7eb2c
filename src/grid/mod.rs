//! Squares of tiles, dense and sparse, and the vector kernels that work on them.

mod cells;
pub mod kernels;
mod marks;
mod rect;
mod rows;
mod tiles;

pub use cells::{Cells, FilledCells, SquareDelta};
pub use marks::Creation;
pub use rect::Rect;
pub use rows::Tile;
pub use tiles::{Grid, SIDE, SQUARE_CELLS, Shape, Square};
