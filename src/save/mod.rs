//! Saving and loading end to end: the game's callbacks, the report, and files.

mod carrier;
mod commit;
mod graft;
mod load;
mod migrate;
mod resolve;
mod select;
mod setup;
pub mod slots;
mod storage;
mod store;

pub use commit::{capture, restore, set_baseline, step};
pub use load::{LoadOptions, load, load_baseline};
pub use migrate::register_type;
pub use resolve::{Resolved, discard_aside, list_aside, resolve};
pub use select::{SaveOptions, select};
pub use setup::{Hook, HookCall, Migrator, Moment, RemovedType, SectionSetup, Setup, TypeSetup};
pub use storage::{Disk, Storage, read_file, write_atomically};
pub use store::{save_snapshot, save_world};

use crate::error::Result;
use crate::world::World;
use std::sync::Arc;

/// A world with what the game has registered on it.
#[derive(Default)]
pub struct Vault {
    pub world: World,
    /// Shared, so that a save or load keeps one version of it while it runs callbacks without the lock.
    pub setup: Arc<Setup>,
}

impl Vault {
    pub fn setup_mut(&mut self) -> &mut Setup {
        Arc::make_mut(&mut self.setup)
    }
}

/// Takes a world's lock for the length of one step. A callback may destroy the world between two steps.
pub trait Access {
    fn with<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R>;

    /// Like `with`, but refuses a world that a panic may have left half changed.
    fn with_sound<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R>;
}
