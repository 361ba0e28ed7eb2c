//! Hooks

use super::prelude::*;
use crate::api::{HookIdentity, HookInfo, Moment};

/// A moment at which a hook runs: before a world's save of any kind. The place to hand over the game's own
/// arrays. Here and at the other moments before the work, anything but TV_OK cancels it.
pub const TV_HOOK_BEFORE_SAVE: u32 = 1;
/// After each TV_HOOK_BEFORE_SAVE, also if the save failed.
pub const TV_HOOK_AFTER_SAVE: u32 = 2;
/// Before a load of any kind changes anything, once the save has been checked.
pub const TV_HOOK_BEFORE_LOAD: u32 = 4;
/// After each TV_HOOK_BEFORE_LOAD, also if the load failed.
pub const TV_HOOK_AFTER_LOAD: u32 = 8;
/// For each entity that is about to be saved. Components that it sets, such as custom data, are in the save.
pub const TV_HOOK_ENTITY_SAVE: u32 = 16;
/// For each entity that has been loaded, once all are. Like the hook above, it passes over what stays in a store.
pub const TV_HOOK_ENTITY_LOADED: u32 = 32;
/// Before a snapshot, a checkpoint, an undo, a redo or a hash looks at the state.
pub const TV_HOOK_BEFORE_SNAPSHOT: u32 = 64;
/// After a restore, a reset, an undo or a redo.
pub const TV_HOOK_AFTER_RESTORE: u32 = 128;

/// What a hook is told.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_hook_info {
    pub struct_size: usize,
    /// One of TV_HOOK_*.
    pub moment: u32,
    /// The save's TV_KIND_*.
    pub kind: u32,
    /// After a save or a load: how it ended.
    pub status: tv_status,
    /// Not 0 in a load with TV_LOAD_AS_NEW.
    pub as_new: u32,
    pub world: tv_world,
    /// At the two moments of an entity, that entity.
    pub entity: tv_entity,
}

impl Growing for tv_hook_info {
    const FIRST_SIZE: usize = args::size_through!(entity);
}

/// Runs at the moments that it was added for.
pub type tv_hook_fn = Option<unsafe extern "C" fn(user: *mut c_void, info: *const tv_hook_info) -> tv_status>;

/// Adds a hook for some TV_HOOK_* moments, joined with |. Hooks run in the order in which they were added.
/// One that is added while a moment's hooks run first runs at the next moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_hook_add(
    world: tv_world,
    moments: u32,
    hook: tv_hook_fn,
    user: *mut c_void,
) -> tv_status {
    guard(|| {
        let bits: Vec<u32> = Moment::ALL.iter().map(|moment| *moment as u32).collect();
        let has = args::flags(moments, &bits, "TV_HOOK_*")?;
        let moments: Vec<Moment> = Moment::ALL.iter().copied().filter(|moment| has(*moment as u32)).collect();
        let identity = identity(hook, user);
        let (hook, user) = (hook.ok_or_else(|| error!(NullPointer, "hook is NULL"))?, User::new(user));
        handles::world(world)?.add_hook_as(identity, &moments, move |_, info| {
            accepted(hook(user.pointer(), &told(world, info)))
        })
    })
}

/// Removes the hooks that were added with this function and this user pointer. None is TV_ERROR_NOT_FOUND, as
/// a hook that stays by mistake would outlive its user data. They are not started again; see Callbacks at the
/// top for one that is running on another thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_hook_remove(world: tv_world, hook: tv_hook_fn, user: *mut c_void) -> tv_status {
    guard(|| handles::world(world)?.remove_hooks_as(identity(hook, user)))
}

fn identity(hook: tv_hook_fn, user: *mut c_void) -> HookIdentity {
    HookIdentity { function: hook.map_or(0, |hook| hook as usize), user: user.addr() }
}

fn told(world: tv_world, info: &HookInfo) -> tv_hook_info {
    tv_hook_info {
        struct_size: size_of::<tv_hook_info>(),
        moment: info.moment as u32,
        kind: info.kind as u32,
        status: info.failure.map_or(TV_OK, |error| error.kind() as tv_status),
        as_new: info.as_new.into(),
        world,
        entity: info.entity.unwrap_or_default().to_bits(),
    }
}
