//! Squares of tiles, dense, sparse and generated, and the vector kernels that work on them.

mod arrays;
mod cells;
mod changes;
mod filled;
mod generated;
mod grounds;
pub mod kernels;
mod marking;
mod marks;
mod notes;
mod rect;
mod revert;
mod rows;
mod shape;
mod square;
mod squares;
mod stored;
mod surface;
mod terrain;
mod tiles;
mod waiting;

pub use cells::{Cells, SquareDelta};
pub use filled::FilledCells;
pub use generated::not_supplied;
pub use marks::Creation;
pub use notes::{Notes, NotesDelta};
pub use rect::Rect;
pub use rows::Tile;
pub use shape::{Keep, NO_TILE, Shape};
pub use square::{SIDE, SQUARE_CELLS, Square};
pub use stored::{MAX_LISTED, StoredSquare};
pub use terrain::{Terrain, check_tile};
pub use tiles::Grid;
pub use waiting::EncodedCells;
