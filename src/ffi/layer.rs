use super::args::Buffer;
use super::prelude::*;
use super::worlds::{with_floor, with_layer};
use crate::grid::{Grid, Shape};
use crate::state::{Floor, Layer};

/// A floor's tiles at one z. The handle stays good across loads, restores and undos while its layer exists.
pub type tv_layer = u64;

unsafe fn create(floor: tv_floor, z: i32, shape: Shape, out: *mut tv_layer) -> Result {
    Out::new(out, "out")?.set(with_floor(floor, |resident, place| {
        place.floor_mut(resident).add_layer(Layer { z, name: None, grid: Grid::new(shape) })?;
        let id = place.floor(resident).id.clone();
        resident.revoke(&id, Some(z));
        resident.handle_of(&id, Some(z))
    })?)
}

/// Adds a dense layer of zeros, which take no memory. z is unique in the floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_create(
    floor: tv_floor,
    z: i32,
    width: u32,
    height: u32,
    out: *mut tv_layer,
) -> tv_status {
    guard(|| create(floor, z, Shape::dense(width, height)?, out))
}

/// Adds a sparse layer, which spans all int32_t coordinates. A cell that holds empty_tile is not there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_create_sparse(
    floor: tv_floor,
    z: i32,
    empty_tile: u32,
    out: *mut tv_layer,
) -> tv_status {
    guard(|| create(floor, z, Shape::Sparse { empty: empty_tile }, out))
}

unsafe fn find(
    floor: tv_floor,
    out: *mut tv_layer,
    index_in: impl FnOnce(&Floor) -> Result<usize>,
) -> Result {
    Out::new(out, "out")?.set(with_floor(floor, |resident, place| {
        let floor = place.floor(resident);
        let (id, z) = (floor.id.clone(), floor.layers[index_in(floor)?].z);
        resident.handle_of(&id, Some(z))
    })?)
}

/// Gives the layer at z, or TV_ERROR_NOT_FOUND. A layer has one handle, which needs no releasing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_find(floor: tv_floor, z: i32, out: *mut tv_layer) -> tv_status {
    guard(|| {
        find(floor, out, |floor| {
            floor.index_of(z).ok_or_else(|| error!(NotFound, "floor {:?} has no layer at z {z}", floor.id))
        })
    })
}

/// Gives the layer of this name. An update may change a layer's z, so prefer names where layers have them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_find_named(
    floor: tv_floor,
    name: *const c_char,
    out: *mut tv_layer,
) -> tv_status {
    guard(|| {
        let name = args::text(name, "name")?;
        find(floor, out, |floor| {
            floor
                .index_of_name(name)
                .ok_or_else(|| error!(NotFound, "floor {:?} has no layer named {name:?}", floor.id))
        })
    })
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
        Buffer::counted(layers, capacity, count)?.fill(&with_floor(floor, |resident, place| {
            let floor = place.floor(resident).clone();
            floor
                .layers
                .iter()
                .map(|layer| resident.handle_of(&floor.id, Some(layer.z)))
                .collect::<Result<Vec<_>>>()
        })?)
    })
}

/// Removes a layer from its floor.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_destroy(layer: tv_layer) -> tv_status {
    guard(|| {
        if layer == 0 {
            return Ok(());
        }
        with_layer(layer, |resident, place| {
            let (id, z) = (place.floor(resident).id.clone(), place.layer(resident).z);
            place.floor_mut(resident).layers.retain(|layer| layer.z != z);
            resident.revoke(&id, Some(z));
            Ok(())
        })
    })
}

pub(super) fn look<R>(layer: tv_layer, get: impl FnOnce(&Layer) -> Result<R>) -> Result<R> {
    with_layer(layer, |resident, place| get(place.layer(resident)))
}

pub(super) fn change<R>(layer: tv_layer, set: impl FnOnce(&mut Grid) -> Result<R>) -> Result<R> {
    with_layer(layer, |resident, place| set(&mut place.layer_mut(resident).grid))
}

/// Names the layer, or takes its name away if name is NULL. A name is unique in its floor. After an update,
/// saves find a layer by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_set_name(layer: tv_layer, name: *const c_char) -> tv_status {
    guard(|| {
        let name = args::optional_name(name, "name")?;
        with_layer(layer, |resident, place| {
            place.floor(resident).check_name_is_free(&name, place.layer(resident).z)?;
            place.layer_mut(resident).name = name;
            Ok(())
        })
    })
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
        look(layer, |layer| {
            Buffer::new(buffer.cast(), capacity, length)?.fill_text(layer.name.as_deref().unwrap_or(""))
        })
    })
}

/// Gives the layer's z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_z(layer: tv_layer, out: *mut i32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(look(layer, |layer| Ok(layer.z))?))
}

/// Tells a sparse layer from a dense one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_sparse(layer: tv_layer, out: *mut bool) -> tv_status {
    guard(|| Out::new(out, "out")?.set(look(layer, |layer| Ok(layer.grid.shape().is_sparse()))?))
}

/// Gives the tile that stands for no tile: a sparse layer's chosen one, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_empty_tile(layer: tv_layer, out: *mut u32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(look(layer, |layer| Ok(layer.grid.shape().empty_tile()))?))
}

fn size_of(grid: &Grid) -> Result<(u32, u32)> {
    match grid.shape() {
        Shape::Dense { width, height } => Ok((width, height)),
        Shape::Sparse { .. } => Err(error!(WrongType, "a sparse layer has no size; see tv_layer_get_bounds")),
    }
}

/// Gives a dense layer's size. A sparse layer has none: TV_ERROR_WRONG_TYPE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_size(layer: tv_layer, width: *mut u32, height: *mut u32) -> tv_status {
    guard(|| {
        let (width, height) = (Out::new(width, "width")?, Out::new(height, "height")?);
        let size = look(layer, |layer| size_of(&layer.grid))?;
        width.set(size.0).and(height.set(size.1))
    })
}

/// Resizes a dense layer. Keeps the top-left part; new cells are 0.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_resize(layer: tv_layer, width: u32, height: u32) -> tv_status {
    guard(|| {
        change(layer, |grid| {
            size_of(grid)?;
            *grid = grid.resized(Shape::dense(width, height)?);
            Ok(())
        })
    })
}
