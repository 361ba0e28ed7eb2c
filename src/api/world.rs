//! Creating a world, and the calls on all of it.

use super::seats::{Need, WorldKey};
use super::vault::{self, Access};
use crate::base::NameMap;
use crate::base::error::Result;
use crate::entity::Tracking;
use crate::state::{Baseline, LiveState, Section, State, Value};
use std::mem::ManuallyDrop;
use std::sync::Arc;

/// The live state of a game: floors, variables, sections and entities.
///
/// Every method takes `&self`, and any thread may call. Calls on one world take turns. Callbacks run under no lock,
/// so they may call back in. A call that fails changes nothing.
///
/// ```
/// use tilevault::{Level, World};
///
/// let world = World::new()?;
/// let rock = world.create_floor("cave")?.create_layer(0, 100, 100)?;
/// world.set_baseline(&world.snapshot()?)?;
///
/// rock.set(20, 30, 7)?;
/// let save = world.save(Level::High)?;
/// world.reset()?;
/// assert_eq!(rock.get(20, 30)?, 0);
/// world.load(&save)?;
/// assert_eq!(rock.get(20, 30)?, 7);
/// # Ok::<(), tilevault::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    pub(super) key: WorldKey,
}

/// A world that someone else will destroy.
pub(crate) type BorrowedWorld = ManuallyDrop<World>;

/// What can be read of a state while some of its grids are at hand.
pub(super) struct BesideFloors<'a> {
    pub variables: &'a NameMap<Value>,
    pub sections: &'a NameMap<Section>,
    pub tracking: &'a Tracking,
}

impl World {
    /// Creates an empty world with no baseline. It fails only if 65,536 worlds exist already.
    pub fn new() -> Result<Self> {
        WorldKey::create().map(|key| Self { key })
    }

    pub(crate) fn borrowed(key: u64) -> BorrowedWorld {
        ManuallyDrop::new(Self { key: WorldKey(key) })
    }

    pub(crate) fn key(&self) -> u64 {
        self.key.0
    }

    /// Does what dropping does, and tells whether the world was still there.
    pub(crate) fn destroy(world: BorrowedWorld) -> Result {
        world.key.destroy()
    }

    /// Starts a new game: restores the baseline, which copies no tiles, and clears the undo history.
    pub fn reset(&self) -> Result {
        vault::reset(&self.key)
    }

    /// Hashes the whole state, for desync checks. Equal states give equal hashes on every platform, however they
    /// came about. It leaves out the tracking log and what is set aside.
    pub fn hash(&self) -> Result<u64> {
        Ok(vault::capture(&self.key)?.state.hash())
    }

    /// The number that names the baseline's release of the maps, in saves and in update records.
    pub fn release(&self) -> Result<u64> {
        Ok(self.baseline()?.stamp.release.maps)
    }

    pub(super) fn baseline(&self) -> Result<Arc<Baseline>> {
        self.live(|live| live.existing_baseline())
    }

    /// Runs `work` under the world's lock.
    pub(crate) fn live<R>(&self, work: impl FnOnce(&mut LiveState) -> Result<R>) -> Result<R> {
        self.key.with(|vault| work(&mut vault.live))
    }

    /// Like [`Self::live`], for work that neither reads nor changes the floors. It leaves the grids at hand.
    pub(super) fn beside_floors<R>(&self, work: impl FnOnce(&mut LiveState) -> Result<R>) -> Result<R> {
        self.key.resident(Need::Editing, |resident| work(&mut resident.vault.live))
    }

    /// Like [`Self::beside_floors`], for work that only looks. A snapshot's view allows it.
    pub(super) fn look<R>(&self, look: impl FnOnce(BesideFloors) -> R) -> Result<R> {
        self.key.resident(Need::Reading, |resident| {
            let State { variables, sections, tracking, .. } = &resident.vault.live.state;
            Ok(look(BesideFloors { variables, sections, tracking }))
        })
    }

    /// Like [`Self::live`], for a change that cannot fail.
    pub(super) fn change(&self, change: impl FnOnce(&mut LiveState)) -> Result {
        self.live(|live| {
            change(live);
            Ok(())
        })
    }
}

impl Drop for World {
    /// Its floors, layers and types become stale. Its snapshots stay good.
    fn drop(&mut self) {
        // It fails only if C code has destroyed the world, and then there is nothing left to free.
        self.key.destroy().ok();
    }
}
