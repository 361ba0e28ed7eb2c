//! Layers

use super::prelude::*;
use crate::api::{Floor, Layer};

/// A floor's tiles at one z. The handle stays good across loads, restores and undos while its layer exists.
pub type tv_layer = u64;

/// Adds a dense layer of zeros, which take no memory. z is unique in the floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_create(
    floor: tv_floor,
    z: i32,
    width: u32,
    height: u32,
    out: *mut tv_layer,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Floor::open(floor)?.create_layer(z, width, height)?.handle()))
}

/// Adds a sparse layer, which spans all int32_t coordinates. A cell that holds empty_tile is not there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_create_sparse(
    floor: tv_floor,
    z: i32,
    empty_tile: u32,
    out: *mut tv_layer,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Floor::open(floor)?.create_sparse_layer(z, empty_tile)?.handle()))
}

/// Gives the layer at z, or TV_ERROR_NOT_FOUND. A layer has one handle, which needs no releasing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_find(floor: tv_floor, z: i32, out: *mut tv_layer) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Floor::open(floor)?.layer(z)?.handle()))
}

/// Gives the layer of this name. An update may change a layer's z, so prefer names where layers have them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_find_named(
    floor: tv_floor,
    name: *const c_char,
    out: *mut tv_layer,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Floor::open(floor)?.layer_named(args::text(name, "name")?)?.handle()))
}

/// Lists a floor's layers by rising z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_list(
    floor: tv_floor,
    layers: *mut tv_layer,
    capacity: usize,
    count: *mut usize,
) -> tv_status {
    guard(|| {
        Buffer::counted(layers, capacity, count)?
            .fill_from(Floor::open(floor)?.layers()?.into_iter().map(Layer::handle))
    })
}

/// Removes a layer from its floor.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_destroy(layer: tv_layer) -> tv_status {
    guard(|| if layer == 0 { Ok(()) } else { Layer::open(layer)?.destroy() })
}

/// Names the layer, or takes its name away if name is NULL. A name is unique in its floor. After an update,
/// saves find a layer by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_set_name(layer: tv_layer, name: *const c_char) -> tv_status {
    guard(|| Layer::open(layer)?.set_name(args::optional_text(name, "name")?))
}

/// Copies the layer's name, which is "" if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_name(
    layer: tv_layer,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        Buffer::new(buffer.cast(), capacity, length)?
            .fill_text(Layer::open(layer)?.name()?.unwrap_or_default())
    })
}

/// Gives the layer's z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_z(layer: tv_layer, out: *mut i32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Layer::open(layer)?.z()?))
}

/// Tells a sparse layer from a dense one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_sparse(layer: tv_layer, out: *mut bool) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Layer::open(layer)?.shape()?.is_sparse()))
}

/// Gives the tile that stands for no tile: a sparse layer's chosen one, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_empty_tile(layer: tv_layer, out: *mut u32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Layer::open(layer)?.shape()?.empty_tile()))
}

/// Gives a dense layer's size. A sparse layer has none: TV_ERROR_WRONG_TYPE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_size(layer: tv_layer, width: *mut u32, height: *mut u32) -> tv_status {
    guard(|| {
        let outs = (Out::new(width, "width")?, Out::new(height, "height")?);
        let size = Layer::open(layer)?.size()?;
        outs.0.set(size.0).and(outs.1.set(size.1))
    })
}

/// Resizes a dense layer. Keeps the top-left part; new cells are 0.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_resize(layer: tv_layer, width: u32, height: u32) -> tv_status {
    guard(|| Layer::open(layer)?.resize(width, height))
}
