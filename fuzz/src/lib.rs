//! What each fuzz target does with an input. A panic is a fault.
//!
//! Each C call is sound because its pointers come from references and slices that outlive it.

mod calls;
pub mod framing;
mod game;
mod memory;
mod pages;
mod patches;
mod reader;
mod saves;
mod texts;

pub use calls::calls;
pub use pages::{pages, stored_game, to_store};
pub use patches::{patch, patch_seeds, replay, replay_seed};
pub use reader::reader;
pub use saves::{details, load, rolled_back, update};
pub use texts::{maps, overrides};
