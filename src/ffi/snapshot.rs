//! Snapshots and the baseline

use super::prelude::*;
use crate::api::{ReadOnlyWorld, Snapshot};

/// A world as it was. It never changes, shares its storage with the world, and outlives it.
pub type tv_snapshot = u64;

/// Takes a snapshot, which copies no tiles and no entities. Sections' save callbacks run, told TV_LEVEL_LOW.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_take(world: tv_world, out: *mut tv_snapshot) -> tv_status {
    guard(|| {
        let (out, snapshot) = (Out::new(out, "out")?, handles::world(world)?.snapshot()?);
        out.set(objects::create(LentSnapshot { snapshot, view: Mutex::new(None) })?)
    })
}

/// Frees what only this snapshot holds. Its view becomes stale.
#[unsafe(no_mangle)]
pub extern "C" fn tv_snapshot_destroy(snapshot: tv_snapshot) -> tv_status {
    guard(|| {
        if snapshot == 0 {
            return Ok(());
        }
        let lent = open(snapshot)?;
        objects::destroy::<LentSnapshot>(snapshot)?;
        // A save on another thread may keep the snapshot for a while yet.
        *lent.view.lock() = None;
        Ok(())
    })
}

/// Gives a read-only world that holds the snapshot, for a renderer on its own thread. Every call that finds, lists
/// or reads floors, layers, tiles, variables, entities, components, objects or a map's description works on it, and
/// never waits for the live world. Find floors, layers and types in the view; its types are those that were
/// registered when the snapshot was taken. A call that would change, hash, save or destroy it, or that concerns
/// sections, events or undo, is TV_ERROR_WRONG_HANDLE. A snapshot has one view, on which calls take turns. The view
/// and its handles need no destroying, and are stale once the snapshot is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_get_view(snapshot: tv_snapshot, out: *mut tv_world) -> tv_status {
    guard(|| {
        let (out, lent) = (Out::new(out, "out")?, open(snapshot)?);
        let key = match &mut *lent.view.lock() {
            Some(view) => view.key(),
            none => none.insert(ReadOnlyWorld::of(&lent)?).key(),
        };
        out.set(HandleKind::World.handle(key))
    })
}

/// What tv_world_get_hash gave when the snapshot was taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_get_hash(snapshot: tv_snapshot, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(open(snapshot)?.hash()))
}

/// The release that the snapshot's maps would be as a baseline. It follows from the floors' ids, backgrounds,
/// tileset tables and layers, and from nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_get_release(snapshot: tv_snapshot, out: *mut u64) -> tv_status {
    guard(|| Out::new(out, "out")?.set(open(snapshot)?.release()))
}

/// Sets the game as shipped, from which saves then hold only the differences. A world takes one baseline,
/// once. The snapshot may come from any world, and may be destroyed afterwards. Live tiles stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_set_baseline(world: tv_world, baseline: tv_snapshot) -> tv_status {
    guard(|| {
        let baseline = open(baseline)?;
        handles::world(world)?.set_baseline(&baseline)
    })
}

/// Makes the world what the snapshot holds, all or nothing. Sections get their load callback and executor.
/// The snapshot may come from any world. The baseline and the undo history stay.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_restore(world: tv_world, snapshot: tv_snapshot) -> tv_status {
    guard(|| {
        let snapshot = open(snapshot)?;
        handles::world(world)?.restore(&snapshot)
    })
}

pub(super) struct LentSnapshot {
    snapshot: Snapshot,
    /// It is made when C first asks for it.
    view: Mutex<Option<ReadOnlyWorld>>,
}

impl Lent for LentSnapshot {
    const KIND: HandleKind = HandleKind::Snapshot;
}

impl std::ops::Deref for LentSnapshot {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

pub(super) fn open(snapshot: tv_snapshot) -> Result<Arc<LentSnapshot>> {
    objects::get(snapshot)
}
