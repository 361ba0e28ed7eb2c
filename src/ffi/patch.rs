//! Patches

use super::options::{load_options, patch_options};
use super::prelude::*;
use super::save::callback;

/// Like tv_snapshot_save, for what differs between any two snapshots. Swap them for the reverse patch.
/// A patch has no details, so those of the options must be NULL.
///
/// The options can limit it. With TV_KIND_WORLD it holds everything, and floors, areas, clusters and types each narrow it
/// if they are given. With TV_KIND_FLOORS or TV_KIND_CLUSTERS it holds only the floors, areas and clusters that are
/// given, and no variables, sections, events or tracking. An entity that leaves the clusters becomes unloaded.
///
/// With TV_SAVE_CATCH_UP, from is not used and may be 0. The patch then makes its scope what it is in `to`, whatever
/// state a world is in: for a client that joins, has lost a packet, or comes to see a new area. That world needs the
/// same baseline, unless TV_SAVE_STANDALONE is set too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_patch_save(
    from: tv_snapshot,
    to: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| Buffer::counted(buffer, capacity, length)?.fill(&patch(from, to, level, options)?))
}

/// Like tv_patch_save, but hands the patch to a callback, so that it is made once whatever its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_patch_save_to(
    from: tv_snapshot,
    to: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
    write: tv_write_fn,
    user: *mut c_void,
) -> tv_status {
    guard(|| callback(write, user)?(&patch(from, to, level, options)?))
}

/// Takes a world in the state `from` to the state `to`, within the patch's scope. In any other state it fails with
/// TV_ERROR_OUT_OF_SYNC, and changes nothing. Which events the world's receivers have read does not matter.
/// The sections that it changes get their load callback and executor. The hooks before a snapshot and after a restore run,
/// and the undo history stays. Of the options, which may be NULL, it takes the limits and TV_LOAD_PREVIEW.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_apply_patch(
    world: tv_world,
    bytes: *const u8,
    length: usize,
    options: *const tv_load_options,
) -> tv_status {
    guard(|| {
        handles::world(world)?.apply_patch_with(args::slice(bytes, length, "bytes")?, &load_options(options)?)
    })
}

unsafe fn patch(
    from: tv_snapshot,
    to: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
) -> Result<Vec<u8>> {
    let (to, (options, is_catch_up)) = (snapshot::open(to)?, patch_options(level, options)?);
    if is_catch_up { to.catch_up_patch(options) } else { snapshot::open(from)?.patch_to(&to, options) }
}
