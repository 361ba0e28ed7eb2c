//! Snapshots, and the baseline that is made of one.

use super::seats::WorldKey;
use super::vault;
use super::world::World;
use crate::base::error::Result;
use crate::state;

/// A world as it was. It never changes, shares its storage with the world, and outlives it.
///
/// Saving one holds no lock, so that is how to save in the background:
///
/// ```
/// use tilevault::{Level, World};
///
/// let world = World::new()?;
/// world.set_variable("gold", 10)?;
/// let snapshot = world.snapshot()?;
/// let worker = std::thread::spawn(move || snapshot.save(Level::High));
/// world.set_variable("gold", 0)?;
///
/// world.load(&worker.join().unwrap()?)?;
/// assert_eq!(world.variable::<i64>("gold")?, 10);
/// # Ok::<(), tilevault::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot(pub(crate) state::Snapshot);

impl World {
    /// Takes a snapshot, which copies no tiles and no entities. The sections' save callbacks run.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let snapshot = vault::in_few_turns(&self.key, |world| vault::capture(world))?;
        vault::checked_against_store(&self.key, snapshot).map(Snapshot)
    }

    /// Makes the world what the snapshot holds, all or nothing. Sections get their load callback and executor.
    /// The snapshot may come from any world. The baseline and the undo history stay.
    pub fn restore(&self, snapshot: &Snapshot) -> Result {
        vault::restore(&self.key, snapshot.0.state.clone())
    }

    /// Sets the game as shipped, from which saves then hold only the differences. A world takes one baseline, once.
    /// The snapshot may come from any world. The live state stays as it is.
    pub fn set_baseline(&self, snapshot: &Snapshot) -> Result {
        vault::set_baseline(&self.key, snapshot.0.state.clone())
    }
}

impl Snapshot {
    /// What [`World::hash`] gave when the snapshot was taken.
    pub fn hash(&self) -> u64 {
        self.0.state.hash()
    }

    /// The same snapshot with all that it has left in a [`Store`](crate::Store) in memory. A snapshot's views show what
    /// is supplied or in use without that, but not the regions and the clusters that are evicted.
    pub fn read_all(&self) -> Result<Self> {
        vault::with_all_in_memory(self.0.clone()).map(Self)
    }

    /// The release that the snapshot's maps would be as a baseline. It follows from the floors' ids, backgrounds,
    /// tileset tables and layers, and from nothing else.
    pub fn release(&self) -> u64 {
        self.0.state.floors.release()
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Snapshot").finish_non_exhaustive()
    }
}

/// A snapshot in a seat of its own, so that C can read it with the calls of a world. Rust borrows views instead.
pub(crate) struct ReadOnlyWorld(WorldKey);

impl ReadOnlyWorld {
    pub fn of(snapshot: &Snapshot) -> Result<Self> {
        WorldKey::create_view(&snapshot.0).map(Self)
    }

    pub fn key(&self) -> u64 {
        self.0.0
    }
}

impl Drop for ReadOnlyWorld {
    fn drop(&mut self) {
        // It cannot fail, since nothing else destroys a view.
        self.0.destroy_view().ok();
    }
}
