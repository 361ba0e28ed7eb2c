use super::prelude::*;
use crate::state::Snapshot;

/// A world as it was. It never changes, shares its storage with the world, and outlives it.
pub type tv_snapshot = u64;

impl Object for Snapshot {
    const KIND: HandleKind = HandleKind::Snapshot;
}

/// Takes a snapshot, which copies no tiles and no entities. Sections' save callbacks run, told TV_LEVEL_LOW.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_take(world: tv_world, out: *mut tv_snapshot) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::create(crate::api::vault::capture(&WorldHandle(world))?)?))
}

/// Frees what only this snapshot holds.
#[unsafe(no_mangle)]
pub extern "C" fn tv_snapshot_destroy(snapshot: tv_snapshot) -> tv_status {
    guard(|| objects::destroy::<Snapshot>(snapshot))
}

/// What tv_world_get_hash gave when the snapshot was taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_get_hash(snapshot: tv_snapshot, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Snapshot>(snapshot)?.state.hash()))
}

/// The release that the snapshot's maps would be as a baseline. It follows from the floors' ids, backgrounds,
/// tileset tables and layers, and from nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_get_release(snapshot: tv_snapshot, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Snapshot>(snapshot)?.state.floors.release()))
}
