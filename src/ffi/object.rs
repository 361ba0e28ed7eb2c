//! Objects from a map editor

use super::prelude::*;
use crate::api::{Entity, FromValue, Object, Value};

/// Where an object from a map editor lies, in the editor's pixels and degrees.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_object {
    pub struct_size: usize,
    /// The tile that it shows, flip bits included, or 0.
    pub tile: u32,
    pub reserved: u32,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
}

impl Growing for tv_object {
    const FIRST_SIZE: usize = args::size_through!(rotation);
}

/// Gives the place of an object that `tilevault pack` made of a Tiled object or an LDtk entity. Objects are
/// entities with a key, in the cluster that is named as their floor. Any other entity is TV_ERROR_NOT_FOUND.
/// Objects are read-only: give one that moves a component of the game's own. Tiled places an object that
/// shows a tile by its bottom left corner, and any other by its top left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_object_get(world: tv_world, entity: tv_entity, out: *mut tv_object) -> tv_status {
    guard(|| {
        let Object { tile, x, y, width, height, rotation, .. } = object(world, entity)?;
        args::write_struct(
            out,
            tv_object { struct_size: 0, tile, reserved: 0, x, y, width, height, rotation },
        )
    })
}

/// Copies an object's class, which is "" if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_object_get_class(
    world: tv_world,
    entity: tv_entity,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| Buffer::new(buffer.cast(), capacity, length)?.fill_text(object(world, entity)?.class))
}

/// Copies an object's name, which is "" if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_object_get_name(
    world: tv_world,
    entity: tv_entity,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| Buffer::new(buffer.cast(), capacity, length)?.fill_text(object(world, entity)?.name))
}

/// Copies the name of the editor's layer that holds an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_object_get_layer(
    world: tv_world,
    entity: tv_entity,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| Buffer::new(buffer.cast(), capacity, length)?.fill_text(object(world, entity)?.layer))
}

/// Lists the names of an object's properties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_property_list(
    world: tv_world,
    entity: tv_entity,
    out: *mut tv_names,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(super::names::lend(object(world, entity)?.properties.into_keys())?))
}

/// Gives a property's TV_VALUE_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_property_get_type(
    world: tv_world,
    entity: tv_entity,
    name: *const c_char,
    out: *mut u32,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(property::<Value>(world, entity, name)?.type_number().into()))
}

/// Gives an object's property, with the errors of tv_variable_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_property_get_int(
    world: tv_world,
    entity: tv_entity,
    name: *const c_char,
    out: *mut i64,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(property(world, entity, name)?))
}

/// Like tv_property_get_int. It reads an integer too, as editors do not always tell the two apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_property_get_float(
    world: tv_world,
    entity: tv_entity,
    name: *const c_char,
    out: *mut f64,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(property(world, entity, name)?))
}

/// Like tv_property_get_int.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_property_get_bool(
    world: tv_world,
    entity: tv_entity,
    name: *const c_char,
    out: *mut bool,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(property(world, entity, name)?))
}

/// Like tv_property_get_int. A reference to another object is that object's key, for tv_entity_find.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_property_get_string(
    world: tv_world,
    entity: tv_entity,
    name: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        Buffer::new(buffer.cast(), capacity, length)?.fill_text(property::<String>(world, entity, name)?)
    })
}

fn object(world: tv_world, entity: tv_entity) -> Result<Object> {
    handles::world(world)?.object(Entity::from_bits(entity))
}

unsafe fn property<T: FromValue>(world: tv_world, entity: tv_entity, name: *const c_char) -> Result<T> {
    handles::world(world)?.property(Entity::from_bits(entity), args::text(name, "name")?)
}
