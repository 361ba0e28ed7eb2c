//! Floors

use super::prelude::*;
use crate::api::{Floor, Tileset};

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
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.create_floor(args::text(id, "id")?)?.handle()))
}

/// Gives the floor of this id, or TV_ERROR_NOT_FOUND. A floor has one handle, which needs no releasing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_find(world: tv_world, id: *const c_char, out: *mut tv_floor) -> tv_status {
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.floor(args::text(id, "id")?)?.handle()))
}

/// Like tv_floor_find, but an inactive floor is not found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_find_active(
    world: tv_world,
    id: *const c_char,
    out: *mut tv_floor,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.active_floor(args::text(id, "id")?)?.handle()))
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
        out.fill_from(handles::world(world)?.list_floors(active)?.into_iter().map(Floor::handle))
    })
}

/// Removes a floor and its layers from the world.
#[unsafe(no_mangle)]
pub extern "C" fn tv_floor_destroy(floor: tv_floor) -> tv_status {
    guard(|| if floor == 0 { Ok(()) } else { Floor::open(floor)?.destroy() })
}

/// Copies the floor's id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_get_id(
    floor: tv_floor,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| Buffer::new(buffer.cast(), capacity, length)?.fill_text(Floor::open(floor)?.id()?))
}

/// Active means that the player can reach the floor. The flag is saved.
#[unsafe(no_mangle)]
pub extern "C" fn tv_floor_set_active(floor: tv_floor, active: bool) -> tv_status {
    guard(|| Floor::open(floor)?.set_active(active))
}

/// Gives the flag that tv_floor_set_active sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_get_active(floor: tv_floor, out: *mut bool) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Floor::open(floor)?.is_active()?))
}

/// Sets the tile that the game draws under all layers.
#[unsafe(no_mangle)]
pub extern "C" fn tv_floor_set_background(floor: tv_floor, tile: u32) -> tv_status {
    guard(|| Floor::open(floor)?.set_background(tile))
}

/// Gives the tile that tv_floor_set_background sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_get_background(floor: tv_floor, out: *mut u32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Floor::open(floor)?.background()?))
}

/// Appends to the floor's tileset table, as `tilevault pack` does for each of a map's tilesets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_add_tileset(
    floor: tv_floor,
    name: *const c_char,
    tileset: *const tv_tileset,
) -> tv_status {
    guard(|| {
        let tv_tileset { first, count, columns, reserved, .. } = args::read_struct(tileset, "tileset")?;
        args::check_reserved(reserved, "the tileset's")?;
        Floor::open(floor)?.add_tileset(Tileset::new(args::text(name, "name")?, first, count, columns))
    })
}

/// Lists the names in the floor's tileset table. Their indexes are those of tv_floor_get_tileset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_list_tilesets(floor: tv_floor, out: *mut tv_names) -> tv_status {
    guard(|| {
        Out::new(out, "out")?
            .set(super::names::lend(Floor::open(floor)?.tilesets()?.into_iter().map(|row| row.name))?)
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
        let tilesets = Floor::open(floor)?.tilesets()?;
        let &Tileset { first, count, columns, .. } = args::item(&tilesets, index)?;
        args::write_struct(out, tv_tileset { struct_size: 0, first, count, columns, reserved: 0 })
    })
}
