use super::prelude::*;
use crate::api::vault as save;
use crate::state::{Baseline, Snapshot};
use std::sync::Arc;

/// The live state of a game: floors, variables, sections and entities.
pub type tv_world = u64;

/// Creates an empty world with no baseline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_create(out: *mut tv_world) -> tv_status {
    guard(|| {
        super::guard::silence_own_panics();
        Out::new(out, "out")?.set(worlds::create()?)
    })
}

/// Destroys a world with its floor, layer and type handles. Its snapshots stay good.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_destroy(world: tv_world) -> tv_status {
    guard(|| if world == 0 { Ok(()) } else { worlds::destroy(world) })
}

/// Sets the game as shipped, from which saves then hold only the differences. A world takes one baseline,
/// once. The snapshot may come from any world, and may be destroyed afterwards. Live tiles stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_set_baseline(world: tv_world, baseline: tv_snapshot) -> tv_status {
    guard(|| save::set_baseline(&WorldHandle(world), objects::get::<Snapshot>(baseline)?.state.clone()))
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
    guard(|| save::load_baseline(&WorldHandle(world), args::slice(bytes, length, "bytes")?))
}

/// Like tv_world_load_baseline, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_load_baseline_file(world: tv_world, path: *const c_char) -> tv_status {
    guard(|| super::save::from_file(path, |bytes| save::load_baseline(&WorldHandle(world), bytes)))
}

fn baseline_of(world: tv_world) -> Result<Arc<Baseline>> {
    WorldHandle(world).with(|vault| {
        vault.live.baseline.clone().ok_or_else(|| error!(NoBaseline, "the world has no baseline"))
    })
}

/// Starts a new game: restores the baseline, which copies no tiles, and clears the undo history.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_reset(world: tv_world) -> tv_status {
    guard(|| save::reset(&WorldHandle(world)))
}

/// Makes the world what the snapshot holds, all or nothing. Sections get their load callback and executor.
/// The snapshot may come from any world. The baseline and the undo history stay.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_restore(world: tv_world, snapshot: tv_snapshot) -> tv_status {
    guard(|| save::restore(&WorldHandle(world), objects::get::<Snapshot>(snapshot)?.state.clone()))
}

/// Hashes the whole state, for desync checks: equal states give equal hashes on every platform, however
/// they came about. It leaves out the tracking log and what is set aside. Unchanged tiles are hashed only once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_get_hash(world: tv_world, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(save::capture(&WorldHandle(world))?.state.hash()))
}

/// The number that names the baseline's release of the maps, in saves and in update rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_get_release(world: tv_world, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(baseline_of(world)?.stamp.release))
}

/// Reports the edits that loads have set aside, and the chunks of newer versions, which saves carry along.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_list_aside(world: tv_world, out: *mut tv_report) -> tv_status {
    guard(|| {
        let out = Out::new(out, "out")?;
        let (state, baseline, setup) = WorldHandle(world)
            .with(|vault| Ok((vault.live.state.clone(), vault.live.baseline.clone(), vault.setup.clone())))?;
        out.set(super::report::create(crate::update::list_aside(
            &state,
            baseline.as_deref(),
            &setup.updates,
        ))?)
    })
}

/// Discards for good what is set aside: all of it if floor is NULL, or else the edits to that floor, by its
/// saved id, and to the entities of the cluster of that name. Edits that are in place stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_discard_aside(world: tv_world, floor: *const c_char) -> tv_status {
    guard(|| {
        let floor = args::optional_text(floor, "floor")?;
        WorldHandle(world).with(|vault| {
            crate::update::discard_aside(&mut vault.live.state.kept, floor);
            Ok(())
        })
    })
}
