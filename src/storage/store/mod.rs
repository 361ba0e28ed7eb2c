//! Stores: saves as trees of immutable pages, and a few names that move. `docs/architecture.md` has the design.

mod blob;
mod cuts;
mod engine;
mod engines;
mod handle;
mod index;
mod join;
mod kept;
mod open_save;
mod page_out;
mod pages;
mod reclaim;
mod salvage;
mod sources;
mod writer;

pub use engine::{Page, StoreEngine};
pub use engines::StoreOptions;
pub use handle::Handle;
pub use open_save::OpenSave;
pub use reclaim::Reclaimed;
pub use salvage::{salvage_clusters, salvage_regions};
