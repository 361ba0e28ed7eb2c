//! Components and columns

use super::prelude::*;
use crate::api::{Entity, Rows, Type};

/// Adds or replaces an entity's component. size is in bytes: 0 for a tag, and whole elements for a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_component_set(
    of_type: tv_type,
    entity: tv_entity,
    value: *const c_void,
    size: usize,
) -> tv_status {
    guard(|| {
        Type::open(of_type)?.set_bytes(Entity::from_bits(entity), args::slice(value.cast(), size, "value")?)
    })
}

/// Copies an entity's component, or gives TV_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_component_get(
    of_type: tv_type,
    entity: tv_entity,
    buffer: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::new(buffer.cast(), capacity, length)?;
        Type::open(of_type)?.read_bytes(Entity::from_bits(entity), |value| out.fill(value))
    })
}

/// Whether an entity has the component, enabled or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_component_exists(
    of_type: tv_type,
    entity: tv_entity,
    out: *mut bool,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Type::open(of_type)?.exists(Entity::from_bits(entity))?))
}

/// Removes an entity's component, if it has it.
#[unsafe(no_mangle)]
pub extern "C" fn tv_component_remove(of_type: tv_type, entity: tv_entity) -> tv_status {
    guard(|| Type::open(of_type)?.remove(Entity::from_bits(entity)))
}

/// Disables or enables one component. It keeps its value, and the flag is saved.
#[unsafe(no_mangle)]
pub extern "C" fn tv_component_set_enabled(of_type: tv_type, entity: tv_entity, enabled: bool) -> tv_status {
    guard(|| Type::open(of_type)?.set_enabled(Entity::from_bits(entity), enabled))
}

/// Gives the flag that tv_component_set_enabled sets. A new component is enabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_component_get_enabled(
    of_type: tv_type,
    entity: tv_entity,
    out: *mut bool,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Type::open(of_type)?.is_enabled(Entity::from_bits(entity))?))
}

/// Like tv_entity_list, for the entities that have the component.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_column_list(
    of_type: tv_type,
    cluster: *const c_char,
    entities: *mut tv_entity,
    capacity: usize,
    count: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::counted(entities.cast(), capacity, count)?;
        out.fill(&Type::open(of_type)?.entities(args::optional_text(cluster, "cluster")?)?)
    })
}

/// Sets a fixed component or a tag on count entities, all or nothing. stride is the bytes from one value to the
/// next, and 0 means the type's size. Values that stay the same are no change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_column_write(
    of_type: tv_type,
    entities: *const tv_entity,
    count: usize,
    values: *const c_void,
    stride: usize,
) -> tv_status {
    guard(|| {
        let values = |rows: Rows| args::slice(values.cast(), rows.span, "values");
        Type::open(of_type)?.write_rows(args::entities(entities, count)?, stride, values)
    })
}

/// Copies a fixed component of count entities out, with a stride as in tv_column_write. All must have it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_column_read(
    of_type: tv_type,
    entities: *const tv_entity,
    count: usize,
    values: *mut c_void,
    stride: usize,
) -> tv_status {
    guard(|| {
        let room = |rows: Rows| args::slice_mut(values.cast(), rows.span, "values");
        Type::open(of_type)?.read_rows(args::entities(entities, count)?, stride, room)
    })
}

/// Like tv_column_write, for any shape: the values lie end to end in length bytes, and sizes
/// gives the bytes of each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_column_write_packed(
    of_type: tv_type,
    entities: *const tv_entity,
    count: usize,
    sizes: *const u32,
    values: *const c_void,
    length: usize,
) -> tv_status {
    guard(|| {
        let (entities, sizes) = (args::entities(entities, count)?, args::slice(sizes, count, "sizes")?);
        Type::open(of_type)?.write_packed(entities, sizes, args::slice(values.cast(), length, "values")?)
    })
}

/// Like tv_column_read, for any shape: copies the values end to end, and the bytes of each into sizes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_column_read_packed(
    of_type: tv_type,
    entities: *const tv_entity,
    count: usize,
    sizes: *mut u32,
    buffer: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let (entities, sizes) = (args::entities(entities, count)?, args::slice_mut(sizes, count, "sizes")?);
        let out = Buffer::new(buffer.cast::<u8>(), capacity, length)?;
        Type::open(of_type)?.read_packed_into(entities, sizes, |length| out.claim(length, 0))
    })
}

/// Removes the component from those of count entities that have it, all or nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_column_remove(
    of_type: tv_type,
    entities: *const tv_entity,
    count: usize,
) -> tv_status {
    guard(|| Type::open(of_type)?.remove_column(args::entities(entities, count)?))
}
