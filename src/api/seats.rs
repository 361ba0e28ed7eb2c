//! Where worlds live. Each has a seat, and the keys of a world and of its floors, layers and types name that seat.
//!
//! So a key is a plain number, and a call takes no lock but the world's own. A snapshot that C reads gets a seat too,
//! as a world that refuses every change.

use super::members::{MEMBER_BITS, Members};
use super::places::Places;
use super::vault::{Access, Vault};
use crate::base::closing::{Closer, close_waiting};
use crate::base::error::{Error, Result, ensure, error};
use crate::entity::Want;
use crate::state::{LiveState, Snapshot, Versions};
use std::ops::ControlFlow::{Break, Continue};

const SEAT_BITS: u32 = 16;

type Seats = Places<Resident, SEAT_BITS, MEMBER_BITS>;

static SEATS: Seats = Seats::new();

#[derive(Default)]
pub struct Resident {
    /// The world's key, or 0 while the seat is empty.
    world: u64,
    panicked: bool,
    /// For a snapshot's view, what the game had registered when the snapshot was taken.
    pub view: Option<Versions>,
    pub vault: Vault,
    /// Outlives the world, so that its keys stay stale for the next one in this seat.
    pub members: Members,
}

/// What a call needs of its world. Only with the last does the state hold the stored entities, and not the shown ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// It changes nothing, and reads tiles only through the members, which may have their grids at hand.
    Reading,
    /// It changes tiles only through the members, and neither reads nor changes the floors in any other way.
    Editing,
    /// It changes what the generator has supplied of the entities, and nothing else.
    Supplying,
    /// It destroys the world, so it must not fail for want of memory.
    Leaving,
    /// It may do anything, so the grids at hand are put back first.
    Everything,
}

impl Resident {
    #[inline]
    fn admit_member(&mut self, key: u64, what: &str, need: Need) -> Result {
        self.admit(need).map_err(|refusal| if self.members.has(key) { refusal } else { stale(what) })
    }

    #[inline]
    fn admit_world(&mut self, key: u64, need: Need) -> Result {
        if self.world != key || key == 0 { Err(stale("world")) } else { self.admit(need) }
    }

    #[inline]
    fn admit(&mut self, need: Need) -> Result {
        if need != Need::Reading && self.view.is_some() {
            return Err(read_only());
        }
        if need == Need::Leaving {
            return Ok(());
        }
        if self.vault.live.shows_entities == (need == Need::Everything) {
            self.vault.live.probe_other_set()?;
        }
        if need == Need::Everything {
            self.members.put_grids_back(&mut self.vault.live.state.floors);
            self.vault.live.store_entities();
        } else {
            self.vault.live.show_entities(need == Need::Editing);
        }
        Ok(())
    }
}

#[cold]
fn read_only() -> Error {
    error!(
        WrongHandle,
        "the handle is of a snapshot's view, which is read-only; this call needs a live world"
    )
}

#[cold]
pub fn stale(what: &str) -> Error {
    error!(StaleHandle, "the {what} is stale: it has been destroyed, or is not in the world now")
}

/// Marks the world if `work` unwinds, at no cost if it does not.
#[inline(always)]
fn watched<R>(resident: &mut Resident, work: impl FnOnce(&mut Resident) -> R) -> R {
    struct Watch<'a>(&'a mut Resident);
    impl Drop for Watch<'_> {
        fn drop(&mut self) {
            self.0.panicked = true;
        }
    }
    let watch = Watch(resident);
    let result = work(watch.0);
    std::mem::forget(watch);
    result
}

fn take_turn<R>(key: u64, what: &str, work: impl FnOnce(&mut Resident) -> Result<R>) -> Result<R> {
    let result = watched(&mut SEATS.find(key).ok_or_else(|| stale(what))?.wait().value, work);
    close_waiting();
    result
}

/// Runs `work` in a turn in which the entities that it wants are in memory. Between turns it reads them from their store.
/// `admit` checks the key, and admits the call.
#[inline]
fn take_turn_with<R>(
    key: u64,
    what: &str,
    want: Want,
    admit: impl Fn(&mut Resident) -> Result,
    work: impl FnOnce(&mut Resident) -> Result<R>,
) -> Result<R> {
    let (mut work, mut arrived) = (Some(work), None);
    loop {
        let turn = take_turn(key, what, |resident| {
            admit(resident)?;
            if !resident.vault.live.state.paging.is_idle() {
                if let Some(errand) = resident.vault.live.errand_for(want, &mut arrived) {
                    return Ok(Continue(errand));
                }
                // Taking in what has arrived may have put the other set of entities into the state.
                admit(resident)?;
            }
            work.take().expect("it runs only once")(resident).map(Break)
        })?;
        match turn {
            Break(result) => return Ok(result),
            Continue(errand) => arrived = Some(errand.run()?),
        }
    }
}

/// Runs `work` under the lock of the seat that the key of a floor, layer or type names. `what` is the kind of key.
pub fn in_seat<R>(
    key: u64,
    what: &str,
    need: Need,
    work: impl FnOnce(&mut Resident) -> Result<R>,
) -> Result<R> {
    take_turn(key, what, |resident| resident.admit_member(key, what, need).and_then(|()| work(resident)))
}

/// Like [`in_seat`], for a type's work on entities.
#[inline]
pub fn in_seat_with<R>(
    key: u64,
    need: Need,
    want: Want,
    work: impl FnOnce(&mut Resident) -> Result<R>,
) -> Result<R> {
    take_turn_with(key, "type", want, |resident| resident.admit_member(key, "type", need), work)
}

/// Like [`in_seat`], for work on a single cell. It must reach grids through the members, which give none of a view's
/// to be changed.
#[inline(always)]
pub fn in_seat_briefly<R>(layer: u64, work: impl FnOnce(&mut Resident) -> Result<R>) -> Result<R> {
    watched(&mut SEATS.find(layer).ok_or_else(|| stale("layer"))?.briefly(), work)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldKey(pub u64);

impl WorldKey {
    pub fn create() -> Result<Self> {
        Self::seat(Vault::default(), None)
    }

    pub fn create_view(snapshot: &Snapshot) -> Result<Self> {
        let mut vault = Vault::default();
        vault.live.state = snapshot.state.clone();
        vault.live.supplied = snapshot.supplied.clone();
        vault.live.baseline = snapshot.baseline.clone();
        Self::seat(vault, Some(snapshot.versions.clone()))
    }

    fn seat(vault: Vault, view: Option<Versions>) -> Result<Self> {
        let (key, seat) = SEATS.claim()?;
        let resident = &mut *seat.wait().value;
        resident.members.seat = Seats::index_of(key) as u64;
        resident.members.is_read_only = view.is_some();
        (resident.world, resident.vault, resident.view) = (key, vault, view);
        Ok(Self(key))
    }

    pub fn destroy(self) -> Result {
        self.vacate(Need::Leaving)
    }

    pub fn destroy_view(self) -> Result {
        self.vacate(Need::Reading)
    }

    fn vacate(self, need: Need) -> Result {
        let _closer = Closer;
        let _freed_without_the_lock = self.resident(need, |resident| {
            resident.members.put_grids_back(&mut resident.vault.live.state.floors);
            resident.members.clear();
            resident.world = 0;
            resident.panicked = false;
            Ok((std::mem::take(&mut resident.vault), resident.view.take()))
        })?;
        SEATS.release(self.0);
        Ok(())
    }

    pub fn resident<R>(self, need: Need, work: impl FnOnce(&mut Resident) -> Result<R>) -> Result<R> {
        take_turn(self.0, "world", |resident| {
            resident.admit_world(self.0, need).and_then(|()| work(resident))
        })
    }

    /// Like [`Self::resident`], for work on entities.
    #[inline]
    pub fn live_with<R>(
        self,
        need: Need,
        want: Want,
        work: impl FnOnce(&mut LiveState) -> Result<R>,
    ) -> Result<R> {
        let admit = |resident: &mut Resident| resident.admit_world(self.0, need);
        take_turn_with(self.0, "world", want, admit, |resident| work(&mut resident.vault.live))
    }
}

impl Access for WorldKey {
    fn with<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        self.resident(Need::Everything, |resident| step(&mut resident.vault))
    }

    fn with_sound<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        self.resident(Need::Everything, |resident| {
            ensure!(
                !resident.panicked,
                Panic,
                "the world saw a panic and may be half changed; load into a new one"
            );
            step(&mut resident.vault)
        })
    }
}
