//! Chunked tiles, dense and sparse, and the shared storage under every part of a world.

mod cells;
pub mod digest;
pub mod kernels;
mod marks;
mod mask;
mod name_map;
mod rect;
mod rows;
pub mod sorting;
mod tiles;
mod trie;

pub use cells::{Cells, FilledCells, Patch};
pub use marks::{Creation, Marks, Source};
pub use mask::Mask;
pub use name_map::{Name, NameMap};
pub use rect::Rect;
pub use rows::Tile;
pub use tiles::{CHUNK_CELLS, Chunk, Grid, SIDE, Shape};
pub use trie::{Shared, Trie};
