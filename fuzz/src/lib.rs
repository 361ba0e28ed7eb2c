//! What each fuzz target does with an input. A panic is a fault.
//!
//! Each C call is sound because its pointers come from references and slices that outlive it.

mod calls;
mod described;
pub mod framing;
mod game;
mod memory;
mod pages;
mod patches;
mod reader;
mod saves;
mod sealed;
mod texts;

pub use calls::calls;
pub use described::described;
pub use pages::{pages, stored_game, to_store};
pub use patches::{patch, patch_seeds, replay, replay_seed};
pub use reader::reader;
pub use saves::{details, load, rolled_back, update};
pub use sealed::{sealed, sealed_seeds};
pub use texts::{import, maps, overrides};
