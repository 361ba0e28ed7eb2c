//! What all else is built from: the copy-on-write trie, names, masks, digests, errors and limits.

pub mod closing;
pub mod digest;
pub mod error;
pub mod limits;
mod marks;
mod mask;
mod name_map;
mod release;
mod residence;
mod seal_key;
mod slab;
mod trie;

pub use marks::{Marks, Source};
pub use mask::Mask;
pub use name_map::{Name, NameMap, tag_of_name};
pub use release::Release;
pub use residence::{Moves, Totals};
pub use seal_key::SealKey;
pub use slab::Slab;
pub(crate) use trie::own;
pub use trie::{Shared, Summary, Trie};
