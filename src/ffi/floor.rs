use super::args::{Buffer, Growing};
use super::prelude::*;
use super::worlds::{with_floor, with_world};
use crate::state::{Floor, Tileset};

/// One map of a world. The handle stays good across loads, restores and undos while its floor exists.
pub type tv_floor = u64;

/// Which floors tv_floor_list gives: all.
pub const TV_FLOORS_ALL: u32 = 0;
/// Only the active floors.
pub const TV_FLOORS_ACTIVE: u32 = 1;
/// Only the inactive floors.
pub const TV_FLOORS_INACTIVE: u32 = 2;

/// A row of a floor's tileset table: the tile values from first to first + count - 1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_tileset {
    pub struct_size: usize,
    pub first: u32,
    pub count: u32,
    /// How many tiles lie side by side in its picture; 0 if it is not one picture.
    pub columns: u32,
    /// Must be 0.
    pub reserved: u32,
}

impl Growing for tv_tileset {
    const FIRST_SIZE: usize = args::size_through!(reserved);
}

/// Adds an inactive floor with no layers and the background 0. A duplicate id is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_create(
    world: tv_world,
    id: *const c_char,
    out: *mut tv_floor,
) -> tv_status {
    guard(|| {
        let (id, out) = (args::name(id, "id")?, Out::new(out, "out")?);
        out.set(with_world(world, |resident| {
            resident.vault.live.state.floors.push(Floor::new(&id))?;
            resident.revoke(&id, None);
            resident.handle_of(&id, None)
        })?)
    })
}

unsafe fn find(world: tv_world, id: *const c_char, must_be_active: bool, out: *mut tv_floor) -> Result {
    let (id, out) = (args::text(id, "id")?, Out::new(out, "out")?);
    out.set(with_world(world, |resident| {
        let floor = resident.floors().find(id)?;
        ensure!(floor.active || !must_be_active, NotFound, "floor {id:?} is not active");
        resident.handle_of(&floor.id.clone(), None)
    })?)
}

/// Gives the floor of this id, or TV_ERROR_NOT_FOUND. A floor has one handle, which needs no releasing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_find(world: tv_world, id: *const c_char, out: *mut tv_floor) -> tv_status {
    guard(|| find(world, id, false, out))
}

/// Like tv_floor_find, but an inactive floor is not found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_find_active(
    world: tv_world,
    id: *const c_char,
    out: *mut tv_floor,
) -> tv_status {
    guard(|| find(world, id, true, out))
}

/// Lists floors in creation order. which is one of TV_FLOORS_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_list(
    world: tv_world,
    which: u32,
    floors: *mut tv_floor,
    capacity: usize,
    count: *mut usize,
) -> tv_status {
    guard(|| {
        let active = args::choice(which, &[None, Some(true), Some(false)], "TV_FLOORS_*")?;
        let out = Buffer::counted(floors, capacity, count)?;
        out.fill(&with_world(world, |resident| {
            let floors = resident.floors().clone();
            let wanted = floors.iter().filter(|floor| active.is_none_or(|active| floor.active == active));
            wanted.map(|floor| resident.handle_of(&floor.id, None)).collect::<Result<Vec<_>>>()
        })?)
    })
}

/// Removes a floor and its layers from the world.
#[unsafe(no_mangle)]
pub extern "C" fn tv_floor_destroy(floor: tv_floor) -> tv_status {
    guard(|| {
        if floor == 0 {
            return Ok(());
        }
        with_floor(floor, |resident, place| {
            let id = place.floor(resident).id.clone();
            resident.vault.live.state.floors.remove(&id);
            resident.revoke(&id, None);
            Ok(())
        })
    })
}

fn read<R>(floor: tv_floor, get: impl FnOnce(&Floor) -> Result<R>) -> Result<R> {
    with_floor(floor, |resident, place| get(place.floor(resident)))
}

fn change(floor: tv_floor, set: impl FnOnce(&mut Floor)) -> Result {
    with_floor(floor, |resident, place| {
        set(place.floor_mut(resident));
        Ok(())
    })
}

/// Copies the floor's id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_get_id(
    floor: tv_floor,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| read(floor, |floor| Buffer::new(buffer.cast(), capacity, length)?.fill_text(&*floor.id)))
}

/// Active means that the player can reach the floor. The flag is saved.
#[unsafe(no_mangle)]
pub extern "C" fn tv_floor_set_active(floor: tv_floor, active: bool) -> tv_status {
    guard(|| change(floor, |floor| floor.set_active(active)))
}

/// Gives the flag that tv_floor_set_active sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_get_active(floor: tv_floor, out: *mut bool) -> tv_status {
    guard(|| Out::new(out, "out")?.set(read(floor, |floor| Ok(floor.active))?))
}

/// Sets the tile that the game draws under all layers.
#[unsafe(no_mangle)]
pub extern "C" fn tv_floor_set_background(floor: tv_floor, tile: u32) -> tv_status {
    guard(|| change(floor, |floor| floor.set_background(tile)))
}

/// Gives the tile that tv_floor_set_background sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_get_background(floor: tv_floor, out: *mut u32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(read(floor, |floor| Ok(floor.background))?))
}

/// Appends to the floor's tileset table, as `tilevault pack` does for each of a map's tilesets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_add_tileset(
    floor: tv_floor,
    name: *const c_char,
    tileset: *const tv_tileset,
) -> tv_status {
    guard(|| {
        let (name, tv_tileset { first, count, columns, reserved, .. }) =
            (args::name(name, "name")?, args::read_struct(tileset, "tileset")?);
        ensure!(reserved == 0, InvalidArgument, "the tileset's reserved field is not 0");
        let row = Tileset { name, first, count, columns };
        change(floor, |floor| floor.tilesets = floor.tilesets.iter().cloned().chain([row]).collect())
    })
}

/// Lists the names in the floor's tileset table. Their indexes are those of tv_floor_get_tileset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_list_tilesets(floor: tv_floor, out: *mut tv_names) -> tv_status {
    guard(|| {
        super::names::give(out, || {
            read(floor, |floor| Ok(floor.tilesets.iter().map(|row| row.name.clone()).collect()))
        })
    })
}

/// Gives a row of the floor's tileset table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_get_tileset(
    floor: tv_floor,
    index: usize,
    out: *mut tv_tileset,
) -> tv_status {
    guard(|| {
        let Tileset { first, count, columns, .. } =
            read(floor, |floor| args::item(&floor.tilesets, index).cloned())?;
        args::write_struct(out, tv_tileset { struct_size: 0, first, count, columns, reserved: 0 })
    })
}
