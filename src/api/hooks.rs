//! Hooks: the game's code, run at the moments around a save, a load or a restore.

use super::entities::Entity;
use super::vault::{self, Access, HookCall, HookIdentity, Moment};
use super::world::World;
use crate::base::error::{Error, Result};
use crate::state::SaveKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What a hook is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HookInfo<'a> {
    /// Why the hook runs.
    pub moment: Moment,
    /// The kind of the save.
    pub kind: SaveKind,
    /// Whether a load gives its entities fresh ids.
    pub as_new: bool,
    /// At the two moments of an entity, that entity.
    pub entity: Option<Entity>,
    /// After a save or a load that failed, why it did.
    pub failure: Option<&'a Error>,
}

/// Names a hook for [`World::remove_hook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hook(HookIdentity);

impl World {
    /// Adds a hook for some moments. Hooks run in the order in which they were added. At a moment before the work,
    /// a hook's error cancels that work.
    pub fn add_hook(
        &self,
        moments: &[Moment],
        hook: impl Fn(&World, &HookInfo) -> Result + Send + Sync + 'static,
    ) -> Result<Hook> {
        static ADDED: AtomicUsize = AtomicUsize::new(0);
        // No C function lies at this address, so no hook from C has the same identity.
        let identity = HookIdentity { function: usize::MAX, user: ADDED.fetch_add(1, Relaxed) };
        self.add_hook_as(identity, moments, hook).map(|()| Hook(identity))
    }

    pub(crate) fn add_hook_as(
        &self,
        identity: HookIdentity,
        moments: &[Moment],
        hook: impl Fn(&World, &HookInfo) -> Result + Send + Sync + 'static,
    ) -> Result {
        let key = self.key();
        let call = Arc::new(move |&HookCall { moment, kind, as_new, entity, failure }: &HookCall| {
            let info = HookInfo { moment, kind, as_new, entity: Entity::of(entity), failure };
            hook(&Self::borrowed(key), &info)
                .map_err(|error| error.into_refusal().within(format_args!("the hook {moment:?}")))
        });
        let moments = moments.iter().fold(0, |all, moment| all | *moment as u32);
        self.key.with(|vault| {
            vault.setup_mut().add_hook(vault::Hook { identity, moments, call });
            Ok(())
        })
    }

    /// Removes a hook. It is not started again, though it may still be running on another thread.
    pub fn remove_hook(&self, hook: Hook) -> Result {
        self.remove_hooks_as(hook.0)
    }

    pub(crate) fn remove_hooks_as(&self, identity: HookIdentity) -> Result {
        // Dropping the game's closures runs the game's code, so that waits until the lock is free.
        let _removed = self.key.with(|vault| vault.setup_mut().remove_hooks(identity))?;
        Ok(())
    }
}
