//! Tracking

use super::prelude::*;
use crate::api::{Tracked, Type};

/// What tracking records: an entity was created.
pub const TV_TRACK_CREATED: u32 = 0;
/// An entity was destroyed.
pub const TV_TRACK_DESTROYED: u32 = 1;
/// A component was added.
pub const TV_TRACK_ADDED: u32 = 2;
/// A component got another value, or was enabled or disabled.
pub const TV_TRACK_CHANGED: u32 = 3;
/// A component was removed, or its entity destroyed.
pub const TV_TRACK_REMOVED: u32 = 4;

/// Records the game's changes to entities, and keeps those of the current tick and of this many before it.
/// 0, as in a new world, records none. The tick and this log are saved with a whole world, and a load
/// brings all of the log, whatever this setting; a part changes neither.
#[unsafe(no_mangle)]
pub extern "C" fn tv_tracking_set_limit(world: tv_world, ticks: u32) -> tv_status {
    guard(|| handles::world(world)?.set_tracking_limit(ticks))
}

/// Starts the next tick, and forgets those that are too old.
#[unsafe(no_mangle)]
pub extern "C" fn tv_tracking_advance(world: tv_world) -> tv_status {
    guard(|| handles::world(world)?.advance_tick())
}

/// Gives the current tick. A new world is at 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_tracking_get_tick(world: tv_world, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.tick()?))
}

/// Lists, by rising id, the entities to which what (one of TV_TRACK_*) happened in the tick since or later.
/// of_type picks one type of component, or is 0 for any. A tick that is too old is TV_ERROR_OUT_OF_BOUNDS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_tracking_list(
    world: tv_world,
    since: u64,
    what: u32,
    of_type: tv_type,
    entities: *mut tv_entity,
    capacity: usize,
    count: *mut usize,
) -> tv_status {
    guard(|| {
        let what = args::known(Tracked::from_number(what), what, "TV_TRACK_*")?;
        let of_type = (of_type != 0).then(|| Type::open(of_type)).transpose()?;
        Buffer::counted(entities.cast(), capacity, count)?
            .fill(&handles::world(world)?.tracked(since, what, of_type)?)
    })
}
