//! Squares of tiles, dense and sparse, and the vector kernels that work on them.

mod arrays;
mod cells;
mod changes;
mod filled;
pub mod kernels;
mod marking;
mod marks;
mod rect;
mod revert;
mod rows;
mod shape;
mod square;
mod squares;
mod stored;
mod tiles;
mod waiting;

pub use cells::{Cells, SquareDelta};
pub use filled::FilledCells;
pub use marks::Creation;
pub use rect::Rect;
pub use rows::Tile;
pub use shape::Shape;
pub use square::{SIDE, SQUARE_CELLS, Square};
pub use stored::{MAX_LISTED, StoredSquare};
pub use tiles::Grid;
pub use waiting::EncodedCells;
