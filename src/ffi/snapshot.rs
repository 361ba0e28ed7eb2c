//! Snapshots and the baseline

use super::prelude::*;
use crate::api::Snapshot;

/// A world as it was. It never changes, shares its storage with the world, and outlives it.
pub type tv_snapshot = u64;

/// Takes a snapshot, which copies no tiles and no entities. Sections' save callbacks run, told TV_LEVEL_LOW.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_take(world: tv_world, out: *mut tv_snapshot) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::create(handles::world(world)?.snapshot()?)?))
}

/// Frees what only this snapshot holds.
#[unsafe(no_mangle)]
pub extern "C" fn tv_snapshot_destroy(snapshot: tv_snapshot) -> tv_status {
    guard(|| objects::destroy::<Snapshot>(snapshot))
}

/// What tv_world_get_hash gave when the snapshot was taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_get_hash(snapshot: tv_snapshot, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Snapshot>(snapshot)?.hash()))
}

/// The release that the snapshot's maps would be as a baseline. It follows from the floors' ids, backgrounds,
/// tileset tables and layers, and from nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_get_release(snapshot: tv_snapshot, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Snapshot>(snapshot)?.release()))
}

/// Sets the game as shipped, from which saves then hold only the differences. A world takes one baseline,
/// once. The snapshot may come from any world, and may be destroyed afterwards. Live tiles stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_set_baseline(world: tv_world, baseline: tv_snapshot) -> tv_status {
    guard(|| {
        let baseline = objects::get::<Snapshot>(baseline)?;
        handles::world(world)?.set_baseline(&baseline)
    })
}

/// Makes the world what the snapshot holds, all or nothing. Sections get their load callback and executor.
/// The snapshot may come from any world. The baseline and the undo history stay.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_restore(world: tv_world, snapshot: tv_snapshot) -> tv_status {
    guard(|| {
        let snapshot = objects::get::<Snapshot>(snapshot)?;
        handles::world(world)?.restore(&snapshot)
    })
}

impl Lent for Snapshot {
    const KIND: HandleKind = HandleKind::Snapshot;
}
