//! Maps as their editor describes them

use super::prelude::*;
use crate::api::{Floor, FromValue, Picture, Subject, Value};

/// Whose properties to read: the map's own. The index is 0.
pub const TV_SUBJECT_MAP: u32 = 0;
/// Those of one of the editor's layers. The index is below tv_map_count_layers, and is not the layer's z.
pub const TV_SUBJECT_LAYER: u32 = 1;
/// Those of a tileset. The index is that of tv_floor_get_tileset, as shipped.
pub const TV_SUBJECT_TILESET: u32 = 2;
/// Those of a tile. The index is its value in a cell or an object, with or without flips.
pub const TV_SUBJECT_TILE: u32 = 3;

/// How to draw a picture: swap x and y, before the other flips. On a hexagonal map: turn it by 60 degrees.
pub const TV_FLIP_DIAGONAL: u32 = 1;
/// Swap left and right.
pub const TV_FLIP_X: u32 = 2;
/// Swap top and bottom.
pub const TV_FLIP_Y: u32 = 4;
/// On a hexagonal map: turn it by 120 degrees. Both turns are clockwise.
pub const TV_FLIP_TURN_120: u32 = 8;

/// A rectangle of an image that shows a tile, in pixels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_picture {
    pub struct_size: usize,
    /// The index of the tile's tileset.
    pub tileset: u32,
    /// Any of TV_FLIP_*.
    pub flips: u32,
    pub x: u32,
    pub y: u32,
    /// Both are 0 if it takes a whole image whose size the editor did not record.
    pub width: u32,
    pub height: u32,
    /// How far to the right of its place, and below it, to draw it.
    pub offset_x: i32,
    pub offset_y: i32,
}

impl Growing for tv_picture {
    const FIRST_SIZE: usize = args::size_through!(offset_y);
}

/// Gives the number of the editor's layers of tiles, objects and images, whose indexes go from the bottom up.
/// Each of these calls reads what `tilevault pack` put into the baseline, which no load or undo changes. For a
/// floor that no editor made they give TV_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_map_count_layers(floor: tv_floor, out: *mut u32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Floor::open(floor)?.map_info()?.layers.len() as u32))
}

/// Gives what shows a tile value, time_ms after the animations began, and copies its image's path from the
/// packed folder. The empty tile is TV_ERROR_NOT_FOUND, and so is one without an image.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_map_get_picture(
    floor: tv_floor,
    tile: u32,
    time_ms: u64,
    out: *mut tv_picture,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        args::struct_size(out, "out")?;
        let info = Floor::open(floor)?.map_info()?;
        let picture = info.picture(tile, time_ms)?;
        Buffer::new(buffer.cast(), capacity, length)?.fill_text(picture.image)?;
        let Picture { x, y, width, height, offset_x, offset_y, .. } = picture;
        let (tileset, flips) = (picture.tileset as u32, flips(&picture));
        args::write_struct(
            out,
            tv_picture { struct_size: 0, tileset, flips, x, y, width, height, offset_x, offset_y },
        )
    })
}

/// Lists the names of the properties of a map, layer, tileset or tile. subject is one of TV_SUBJECT_*. The names
/// that start with "@" are the editor's own settings, such as "@opacity"; docs/maps.md lists them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_map_list_properties(
    floor: tv_floor,
    subject: u32,
    index: u32,
    out: *mut tv_names,
) -> tv_status {
    guard(|| {
        let (out, info) = (Out::new(out, "out")?, Floor::open(floor)?.map_info()?);
        out.set(super::names::lend(info.properties_of(chosen(subject, index)?)?.keys().cloned())?)
    })
}

/// Gives a property's TV_VALUE_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_map_get_type(
    floor: tv_floor,
    subject: u32,
    index: u32,
    name: *const c_char,
    out: *mut u32,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(property::<Value>(floor, subject, index, name)?.type_number().into()))
}

/// Gives a property of a map, layer, tileset or tile, with the errors of tv_variable_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_map_get_int(
    floor: tv_floor,
    subject: u32,
    index: u32,
    name: *const c_char,
    out: *mut i64,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(property(floor, subject, index, name)?))
}

/// Like tv_map_get_int. It reads an integer too, as editors do not always tell the two apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_map_get_float(
    floor: tv_floor,
    subject: u32,
    index: u32,
    name: *const c_char,
    out: *mut f64,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(property(floor, subject, index, name)?))
}

/// Like tv_map_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_map_get_bool(
    floor: tv_floor,
    subject: u32,
    index: u32,
    name: *const c_char,
    out: *mut bool,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(property(floor, subject, index, name)?))
}

/// Like tv_map_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_map_get_string(
    floor: tv_floor,
    subject: u32,
    index: u32,
    name: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        Buffer::new(buffer.cast(), capacity, length)?
            .fill_text(property::<String>(floor, subject, index, name)?)
    })
}

fn flips(picture: &Picture) -> u32 {
    u32::from(picture.flip_diagonal) * TV_FLIP_DIAGONAL
        + u32::from(picture.flip_x) * TV_FLIP_X
        + u32::from(picture.flip_y) * TV_FLIP_Y
        + u32::from(picture.turn_120) * TV_FLIP_TURN_120
}

fn chosen(subject: u32, index: u32) -> Result<Subject> {
    ensure!(
        subject != TV_SUBJECT_MAP || index == 0,
        InvalidArgument,
        "the index of TV_SUBJECT_MAP must be 0"
    );
    let subjects = [
        Subject::Map,
        Subject::Layer(index as usize),
        Subject::Tileset(index as usize),
        Subject::Tile(index),
    ];
    args::choice(subject, &subjects, "TV_SUBJECT_*")
}

unsafe fn property<T: FromValue>(
    floor: tv_floor,
    subject: u32,
    index: u32,
    name: *const c_char,
) -> Result<T> {
    Floor::open(floor)?.map_info()?.property(chosen(subject, index)?, args::text(name, "name")?)
}
