//! Where worlds live. Each has a seat, and the keys of a world and of its floors, layers and types name that seat.
//!
//! So a key is a plain number, and a call takes no lock but the world's own. Seats are reused and never freed,
//! so a stale key finds a seat that tells it so.

use super::lock::Turns;
use super::members::{MEMBER_BITS, Members};
use super::vault::{Access, Vault};
use crate::base::Slab;
use crate::base::error::{Error, Result, ensure, error};
use parking_lot::Mutex;
use std::sync::OnceLock;

const SEAT_BITS: u32 = 16;
const SEATS_PER_ROW: usize = 256;

/// A world's key is its ticket: a seat's number, and how many worlds have had that seat.
type Tickets = Slab<(), SEAT_BITS, MEMBER_BITS>;

static TICKETS: Mutex<Tickets> = Mutex::new(Slab::new());
static ROWS: [OnceLock<Box<[Seat]>>; (1 << SEAT_BITS) / SEATS_PER_ROW] = [const { OnceLock::new() }; _];

/// Aligned so that two worlds' locks share no cache line.
#[derive(Default)]
#[repr(align(128))]
struct Seat(Turns<Resident>);

#[derive(Default)]
pub struct Resident {
    /// The world's key, or 0 while the seat is empty.
    world: u64,
    panicked: bool,
    pub vault: Vault,
    /// Outlives the world, so that its keys stay stale for the next one in this seat.
    pub members: Members,
}

#[cold]
pub fn stale(what: &str) -> Error {
    error!(StaleHandle, "the {what} is stale: it has been destroyed, or is not in the world now")
}

#[inline(always)]
fn seat_of(key: u64) -> Option<&'static Turns<Resident>> {
    let seat = Tickets::index_of(key);
    Some(&ROWS[seat / SEATS_PER_ROW].get()?.get(seat % SEATS_PER_ROW)?.0)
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

/// Runs `work` under the lock of the seat that a key names. `what` is the kind of key.
pub fn in_seat<R>(key: u64, what: &str, work: impl FnOnce(&mut Resident) -> Result<R>) -> Result<R> {
    watched(&mut seat_of(key).ok_or_else(|| stale(what))?.wait().value, |resident| {
        resident.members.put_grids_back(&mut resident.vault.live.state.floors);
        work(resident)
    })
}

/// Like [`in_seat`], for work on a single cell. It must reach grids through the members, which may have them at hand.
#[inline(always)]
pub fn in_seat_briefly<R>(layer: u64, work: impl FnOnce(&mut Resident) -> Result<R>) -> Result<R> {
    watched(&mut seat_of(layer).ok_or_else(|| stale("layer"))?.briefly(), work)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldKey(pub u64);

impl WorldKey {
    pub fn create() -> Result<Self> {
        let key = TICKETS.lock().insert(())?;
        let seat = Tickets::index_of(key);
        ROWS[seat / SEATS_PER_ROW].get_or_init(|| (0..SEATS_PER_ROW).map(|_| Seat::default()).collect());
        in_seat(key, "world", |resident| {
            resident.world = key;
            resident.members.seat = seat as u64;
            Ok(Self(key))
        })
    }

    pub fn destroy(self) -> Result {
        let _freed_without_the_lock = self.resident(|resident| {
            resident.world = 0;
            resident.panicked = false;
            resident.members.clear();
            Ok(std::mem::take(&mut resident.vault))
        })?;
        TICKETS.lock().remove(self.0);
        Ok(())
    }

    pub fn resident<R>(self, work: impl FnOnce(&mut Resident) -> Result<R>) -> Result<R> {
        in_seat(self.0, "world", |resident| {
            if resident.world != self.0 || self.0 == 0 {
                return Err(stale("world"));
            }
            work(resident)
        })
    }
}

impl Access for WorldKey {
    fn with<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        self.resident(|resident| step(&mut resident.vault))
    }

    fn with_sound<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        self.resident(|resident| {
            ensure!(
                !resident.panicked,
                Panic,
                "the world saw a panic and may be half changed; load into a new one"
            );
            step(&mut resident.vault)
        })
    }
}
