//! Worlds

use super::prelude::*;
use crate::api::World;

/// The live state of a game: floors, variables, sections and entities.
pub type tv_world = u64;

/// Creates an empty world with no baseline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_create(out: *mut tv_world) -> tv_status {
    guard(|| {
        super::guard::silence_own_panics();
        Out::new(out, "out")?.set(handles::of_world(World::new()?))
    })
}

/// Destroys a world with its floor, layer and type handles. Its snapshots stay good.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_destroy(world: tv_world) -> tv_status {
    guard(|| if world == 0 { Ok(()) } else { World::destroy(handles::world(world)?) })
}

/// Loads a save that stands alone, such as the maps from `tilevault pack`, and makes it the baseline.
/// It replaces what the world holds, but for the sections with callbacks: register those first, so that the baseline
/// has their starting state. To ship more, load, add it, take a snapshot, and call tv_world_set_baseline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_load_baseline(
    world: tv_world,
    bytes: *const u8,
    length: usize,
) -> tv_status {
    guard(|| handles::world(world)?.load_baseline(args::slice(bytes, length, "bytes")?))
}

/// Like tv_world_load_baseline, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_load_baseline_file(world: tv_world, path: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.load_baseline_file(args::text(path, "path")?))
}

/// Starts a new game: restores the baseline, which copies no tiles, and clears the undo history.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_reset(world: tv_world) -> tv_status {
    guard(|| handles::world(world)?.reset())
}

/// Hashes the whole state, for desync checks: equal states give equal hashes on every platform, however
/// they came about. It leaves out the tracking log and what is set aside. Unchanged tiles are hashed only once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_get_hash(world: tv_world, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.hash()?))
}

/// The number that names the baseline's release of the maps, in saves and in update rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_get_release(world: tv_world, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.release()?))
}
