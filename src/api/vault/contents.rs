//! A world behind its lock.

use super::setup::Setup;
use super::underway::Underway;
use crate::base::SealKey;
use crate::base::error::Result;
use crate::state::LiveState;
use std::sync::Arc;

/// A world with what the game has registered on it.
#[derive(Default)]
pub struct Vault {
    pub live: LiveState,
    /// Shared, so that a load can prepare for one version of it without the lock.
    pub setup: Arc<Setup>,
    pub underway: Underway,
    pub seal_key: Option<SealKey>,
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

/// Runs a call that runs callbacks. If it fails, what they did to the undo history is taken back.
pub(super) fn keeping_history<R>(world: &impl Access, call: impl FnOnce() -> Result<R>) -> Result<R> {
    let before = world.with(|vault| Ok(vault.live.history.backup()))?;
    let result = call();
    if result.is_err() {
        // A world that a callback destroyed has no history left to mend.
        drop(world.with(|vault| {
            vault.live.history.take_back_own_edits(before);
            Ok(())
        }));
    }
    result
}
