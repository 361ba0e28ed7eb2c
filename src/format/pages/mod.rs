//! The pages in which a store holds a save. `docs/format-store.md` specifies them.

mod cluster;
mod directory;
mod node;
mod page;
mod region;

pub use cluster::{decode_cluster, encode_cluster};
pub use directory::{ClustersEntry, Directory, LayerEntry};
pub use node::{DIGIT_BITS, Node, Value};
pub use page::{CheckedPage, PageId, PageRef, encode_page, page_id};
pub use region::{decode_region, encode_region, region_at, region_key};
