//! The entities segment: a directory of slots and columns, then the components' bytes, type by type.

mod entry;
mod key_order;
mod read;
mod slots;
mod write;

pub use read::decode;
pub use write::encode;
