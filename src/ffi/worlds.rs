//! The handles of worlds, and of their floors, layers and types.
//!
//! Each of these handles holds its world's seat, so one lock, the world's own, is all that a call takes.
//! Seats are never freed, which is what makes it safe to look at one through a stale handle.

use super::slab::{HandleKind, Slab};
use super::turns::{Turn, Turns};
use crate::api::vault::{Access, Vault};
use crate::base::Name;
use crate::base::error::{Error, Result, ensure, error};
use crate::entity::SchemaRef;
use crate::grid::Grid;
use crate::state::{Floor, Floors, Layer};
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

const SEAT_BITS: u32 = 16;
const KEY_BITS: u32 = 44;
const SEATS_PER_PAGE: usize = 256;

type Tickets = Slab<(), SEAT_BITS, KEY_BITS>;

static TICKETS: Mutex<Tickets> = Mutex::new(Slab::new());
static PAGES: [OnceLock<Box<[Seat]>>; (1 << SEAT_BITS) / SEATS_PER_PAGE] = [const { OnceLock::new() }; _];

/// Aligned so that two worlds' locks share no cache line.
#[repr(align(128))]
struct Seat(Turns<Resident>);

pub struct Resident {
    /// The world's handle, or 0 while the seat is empty.
    handle: u64,
    panicked: bool,
    /// Rises whenever a floor may have moved or become shared, which voids every [`Shortcut`].
    epoch: u64,
    pub vault: Vault,
    /// Outlives the world, so that its keys stay stale for the next one in this seat.
    parts: Slab<Part, 22, 22>,
    /// The handles given out so far, by floor id and then by z; `None` is the floor's own.
    given: HashMap<Name, BTreeMap<Option<i32>, u64>>,
    types: HashMap<Name, u64>,
}

/// A floor or layer is named by id and z, so its handle outlasts loads. The rest is where it was last seen.
enum Part {
    Place { floor: Name, rank: u64, z: Option<i32>, index: usize, shortcut: Shortcut },
    Type(SchemaRef),
}

/// Lets a run of calls on single cells skip the search for their layer.
#[derive(Clone, Copy, Default)]
struct Shortcut {
    /// The layer's address.
    layer: usize,
    /// The epochs in which the layer is there, and in which no snapshot shares its floor either.
    readable: u64,
    writable: u64,
}

#[inline(always)]
fn seat_of(kind: HandleKind, handle: u64) -> Result<&'static Turns<Resident>> {
    let seat = Tickets::slot_of(kind.untag(handle)?);
    let page = PAGES[seat / SEATS_PER_PAGE].get().ok_or_else(|| kind.stale())?;
    Ok(&page[seat % SEATS_PER_PAGE].0)
}

#[inline(never)]
fn lock(kind: HandleKind, handle: u64) -> Result<Turn<'static, Resident>> {
    let mut resident = seat_of(kind, handle)?.wait();
    resident.epoch += 1;
    Ok(resident)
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

pub fn create() -> Result<u64> {
    let ticket = TICKETS.lock().insert(())?;
    let empty = |_| {
        let (vault, given, types) = Default::default();
        Seat(Turns::new(Resident {
            handle: 0,
            panicked: false,
            epoch: 1,
            vault,
            parts: Slab::new(),
            given,
            types,
        }))
    };
    PAGES[Tickets::slot_of(ticket) / SEATS_PER_PAGE].get_or_init(|| (0..SEATS_PER_PAGE).map(empty).collect());
    let handle = HandleKind::World.tag(ticket);
    lock(HandleKind::World, handle)?.handle = handle;
    Ok(handle)
}

pub fn destroy(world: u64) -> Result {
    let _freed_without_the_lock = with_world(world, |resident| {
        (resident.handle, resident.panicked) = (0, false);
        resident.parts.clear();
        (resident.given, resident.types) = Default::default();
        Ok(std::mem::take(&mut resident.vault))
    })?;
    TICKETS.lock().remove(HandleKind::World.untag(world)?);
    Ok(())
}

pub fn with_world<R>(world: u64, work: impl FnOnce(&mut Resident) -> Result<R>) -> Result<R> {
    let mut resident = lock(HandleKind::World, world)?;
    if resident.handle != world {
        return Err(HandleKind::World.stale());
    }
    watched(&mut resident, work)
}

pub struct WorldHandle(pub u64);

impl Access for WorldHandle {
    fn with<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        with_world(self.0, |resident| step(&mut resident.vault))
    }

    fn with_sound<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        with_world(self.0, |resident| {
            ensure!(
                !resident.panicked,
                Panic,
                "the world saw a panic and may be half changed; load into a new one"
            );
            step(&mut resident.vault)
        })
    }
}

/// Where a handle's floor and layer are now.
#[derive(Clone, Copy)]
pub struct Place {
    rank: u64,
    index: usize,
}

impl Place {
    #[cold]
    fn explain(self, resident: &Resident, error: Error) -> Error {
        error.within(format_args!("floor {:?}, z {}", self.floor(resident).id, self.layer(resident).z))
    }

    #[inline]
    pub fn floor(self, resident: &Resident) -> &Floor {
        resident.floors().by_rank().get(self.rank).expect("a place is used under the lock that found it")
    }

    #[inline]
    pub fn floor_mut(self, resident: &mut Resident) -> &mut Floor {
        resident
            .vault
            .live
            .state
            .floors
            .at_mut(self.rank)
            .expect("a place is used under the lock that found it")
    }

    #[inline]
    pub fn layer(self, resident: &Resident) -> &Layer {
        &self.floor(resident).layers[self.index]
    }

    #[inline]
    pub fn layer_mut(self, resident: &mut Resident) -> &mut Layer {
        &mut self.floor_mut(resident).layers[self.index]
    }
}

fn with_place<R>(
    kind: HandleKind,
    handle: u64,
    work: impl FnOnce(&mut Resident, Place) -> Result<R>,
) -> Result<R> {
    watched(&mut *lock(kind, handle)?, |resident| {
        let place = resident.locate(kind, handle).ok_or_else(|| kind.stale())?;
        work(resident, place)
    })
}

pub fn with_floor<R>(floor: u64, work: impl FnOnce(&mut Resident, Place) -> Result<R>) -> Result<R> {
    with_place(HandleKind::Floor, floor, work)
}

/// An error of `work` is told which layer it was in.
pub fn with_layer<R>(layer: u64, work: impl FnOnce(&mut Resident, Place) -> Result<R>) -> Result<R> {
    with_place(HandleKind::Layer, layer, |resident, place| {
        work(resident, place).map_err(|error| place.explain(resident, error))
    })
}

/// Runs `work` on the layer's address. `None` from it means that the cell is outside the layer.
#[inline(always)]
fn with_cell<R>(
    layer: u64,
    (x, y): (i32, i32),
    to_write: bool,
    work: impl FnOnce(&mut Resident, usize) -> Option<R>,
) -> Result<R> {
    let seat = seat_of(HandleKind::Layer, layer)?;
    let resident = &mut *seat.try_briefly().unwrap_or_else(|| seat.wait());
    let address = resident.address_of(layer, to_write)?;
    work(resident, address).ok_or_else(|| resident.outside(layer, x, y))
}

#[inline(always)]
pub fn read_cell<R>(layer: u64, cell: (i32, i32), get: impl FnOnce(&Grid) -> Option<R>) -> Result<R> {
    with_cell(layer, cell, false, |_, address| {
        // SAFETY: the layer was there in this epoch, and the lock keeps the epoch from ending.
        get(unsafe { &(*std::ptr::with_exposed_provenance::<Layer>(address)).grid })
    })
}

#[inline(always)]
pub fn write_cell<R>(layer: u64, cell: (i32, i32), set: impl FnOnce(&mut Grid) -> Option<R>) -> Result<R> {
    with_cell(layer, cell, true, |resident, address| {
        // SAFETY: as in `read_cell`; and in this epoch the floor was made the world's own, with no digest remembered.
        let grid = unsafe { &mut (*std::ptr::with_exposed_provenance_mut::<Layer>(address)).grid };
        watched(resident, |_| set(grid))
    })
}

pub fn with_type<R>(handle: u64, work: impl FnOnce(&mut Vault, &SchemaRef) -> Result<R>) -> Result<R> {
    watched(&mut *lock(HandleKind::Type, handle)?, |resident| match resident.parts.get(key_of(handle)) {
        Some(Part::Type(schema)) => work(&mut resident.vault, schema),
        _ => Err(HandleKind::Type.stale()),
    })
}

#[inline(always)]
fn key_of(handle: u64) -> u64 {
    handle & ((1 << KEY_BITS) - 1)
}

impl Resident {
    #[inline]
    pub fn floors(&self) -> &Floors {
        &self.vault.live.state.floors
    }

    #[inline(always)]
    fn address_of(&mut self, layer: u64, to_write: bool) -> Result<usize> {
        match self.parts.get(key_of(layer)) {
            Some(Part::Place { shortcut, .. })
                if self.epoch == if to_write { shortcut.writable } else { shortcut.readable } =>
            {
                Ok(shortcut.layer)
            }
            _ => self.find_shortcut(layer, to_write),
        }
    }

    #[inline(never)]
    fn find_shortcut(&mut self, layer: u64, to_write: bool) -> Result<usize> {
        let place = self.locate(HandleKind::Layer, layer).ok_or_else(|| HandleKind::Layer.stale())?;
        let mut layers = place.floor(self).layers.as_ptr();
        if to_write {
            let own = place.floor_mut(self).layers.as_mut_ptr().cast_const();
            // A floor that was shared has just been copied, and its other layers' shortcuts lead to the old one.
            self.epoch += u64::from(own != layers);
            layers = own;
        }
        let address = layers.wrapping_add(place.index).expose_provenance();
        if let Some(Part::Place { shortcut, .. }) = self.parts.get(key_of(layer)) {
            *shortcut = Shortcut {
                layer: address,
                readable: self.epoch,
                writable: if to_write { self.epoch } else { 0 },
            };
        }
        Ok(address)
    }

    #[cold]
    #[inline(never)]
    fn outside(&mut self, layer: u64, x: i32, y: i32) -> Error {
        let place = self.locate(HandleKind::Layer, layer).expect("found under this hold of the lock");
        let shape = place.layer(self).grid.shape();
        place.explain(self, error!(OutOfBounds, "({x}, {y}) is outside the layer, which is {shape}"))
    }

    #[inline(never)]
    fn locate(&mut self, kind: HandleKind, handle: u64) -> Option<Place> {
        let Part::Place { floor: id, rank, z, index, .. } = self.parts.get(key_of(handle))? else {
            return None;
        };
        if z.is_some() != (kind == HandleKind::Layer) {
            return None;
        }
        let floors = &self.vault.live.state.floors;
        let is_there = |floor: &Floor| {
            Name::ptr_eq(&floor.id, id)
                && z.is_none_or(|z| floor.layers.get(*index).is_some_and(|layer| layer.z == z))
        };
        if !floors.by_rank().get(*rank).is_some_and(|floor| is_there(floor)) {
            (*id, *rank, *index) = search(floors, id, *z)?;
        }
        Some(Place { rank: *rank, index: *index })
    }

    fn issue(&mut self, kind: HandleKind, part: Part) -> Result<u64> {
        let seat = Tickets::slot_of(self.handle) as u64;
        self.parts.insert(part).map(|key| kind.tag(seat << KEY_BITS | key))
    }

    /// The handle of a floor, or of its layer at `z`; the same one each time.
    pub fn handle_of(&mut self, floor: &Name, z: Option<i32>) -> Result<u64> {
        if let Some(handle) = self.given.get(floor).and_then(|given| given.get(&z)) {
            return Ok(*handle);
        }
        let kind = if z.is_some() { HandleKind::Layer } else { HandleKind::Floor };
        let handle = self.issue(
            kind,
            Part::Place { floor: floor.clone(), rank: 0, z, index: 0, shortcut: Shortcut::default() },
        )?;
        self.given.entry(floor.clone()).or_default().insert(z, handle);
        Ok(handle)
    }

    /// Makes the handles of a floor and all its layers, or of one layer, stale for good.
    pub fn revoke(&mut self, floor: &Name, z: Option<i32>) {
        let handles = match z {
            None => self.given.remove(floor).unwrap_or_default().into_values().collect(),
            Some(_) => Vec::from_iter(self.given.get_mut(floor).and_then(|given| given.remove(&z))),
        };
        handles.into_iter().for_each(|handle| drop(self.parts.remove(key_of(handle))));
    }

    pub fn type_handle(&mut self, schema: SchemaRef) -> Result<u64> {
        if let Some(handle) = self.types.get(&schema.key) {
            return Ok(*handle);
        }
        let handle = self.issue(HandleKind::Type, Part::Type(schema.clone()))?;
        self.types.insert(schema.key.clone(), handle);
        Ok(handle)
    }
}

#[cold]
fn search(floors: &Floors, id: &str, z: Option<i32>) -> Option<(Name, u64, usize)> {
    let floor = floors.get(id)?;
    Some((floor.id.clone(), floors.rank_of(id)?, z.map_or(Some(0), |z| floor.index_of(z))?))
}
