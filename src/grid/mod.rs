//! Squares of tiles, dense and sparse, and the vector kernels that work on them.

mod arrays;
mod cells;
pub mod kernels;
mod marking;
mod marks;
mod rect;
mod revert;
mod rows;
mod shape;
mod square;
mod tiles;

pub use cells::{Cells, FilledCells, SquareDelta};
pub use marks::Creation;
pub use rect::Rect;
pub use rows::Tile;
pub use shape::Shape;
pub use square::{SIDE, SQUARE_CELLS, Square};
pub use tiles::Grid;
