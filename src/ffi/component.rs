use super::args::Buffer;
use super::entity::{give, ids};
use super::prelude::*;
use super::worlds::with_type;
use crate::entity::{Id, Schema};

/// Adds or replaces an entity's component. size is in bytes: 0 for a tag, and whole elements for a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_component_set(
    of_type: tv_type,
    entity: tv_entity,
    value: *const c_void,
    size: usize,
) -> tv_status {
    guard(|| {
        let value = args::slice(value.cast(), size, "value")?;
        with_type(of_type, |vault, schema| {
            vault.live.set_components(schema, [(Id(entity), value)].into_iter())
        })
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
        with_type(of_type, |vault, schema| {
            Buffer::new(buffer.cast(), capacity, length)?.fill(vault.live.component(Id(entity), schema)?)
        })
    })
}

/// Whether an entity has the component, enabled or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_component_exists(
    of_type: tv_type,
    entity: tv_entity,
    out: *mut bool,
) -> tv_status {
    guard(|| {
        Out::new(out, "out")?.set(with_type(of_type, |vault, schema| {
            Ok(vault.live.state.entities.get(Id(entity), schema)?.is_some())
        })?)
    })
}

/// Removes an entity's component, if it has it.
#[unsafe(no_mangle)]
pub extern "C" fn tv_component_remove(of_type: tv_type, entity: tv_entity) -> tv_status {
    guard(|| with_type(of_type, |vault, schema| vault.live.remove_components(schema, &[Id(entity)])))
}

/// Disables or enables one component. It keeps its value, and the flag is saved.
#[unsafe(no_mangle)]
pub extern "C" fn tv_component_set_enabled(of_type: tv_type, entity: tv_entity, enabled: bool) -> tv_status {
    guard(|| {
        with_type(of_type, |vault, schema| vault.live.set_component_enabled(Id(entity), schema, enabled))
    })
}

/// Gives the flag that tv_component_set_enabled sets. A new component is enabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_component_get_enabled(
    of_type: tv_type,
    entity: tv_entity,
    out: *mut bool,
) -> tv_status {
    guard(|| {
        Out::new(out, "out")?
            .set(with_type(of_type, |vault, schema| vault.live.is_component_enabled(Id(entity), schema))?)
    })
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
        let (cluster, out) =
            (args::optional_text(cluster, "cluster")?, Buffer::counted(entities, capacity, count)?);
        with_type(of_type, |vault, schema| {
            let chunks = vault.live.state.entities.chunks_in(cluster);
            give(
                out,
                chunks.iter().flat_map(|(number, chunk)| chunk.ids(*number, chunk.slots_with(&schema.key))),
            )
        })
    })
}

/// The width of a type's values, and the span and the stride of `count` of them.
fn layout(schema: &Schema, count: usize, stride: usize) -> Result<(usize, usize, usize)> {
    let width = schema.width().ok_or_else(|| {
        error!(WrongType, "the values of type {:?} vary in size; use the _packed call", schema.key)
    })?;
    let (span, stride) = args::span(width, count, stride)?;
    Ok((width, span, if width == 0 { 0 } else { stride }))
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
        with_type(of_type, |vault, schema| {
            let (ids, (width, span, stride)) = (ids(entities, count)?, layout(schema, count, stride)?);
            let values: &[u8] = args::slice(values.cast(), span, "values")?;
            vault.live.set_components(
                schema,
                ids.iter().enumerate().map(|(index, id)| (*id, &values[index * stride..][..width])),
            )
        })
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
        with_type(of_type, |vault, schema| {
            let (width, span, stride) = layout(schema, count, stride)?;
            let room: &mut [u8] = args::slice_mut(values.cast(), span, "values")?;
            let found = vault.live.components(ids(entities, count)?, schema)?;
            found
                .enumerate()
                .for_each(|(index, value)| room[index * stride..][..width].copy_from_slice(value));
            Ok(())
        })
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
        let (ids, sizes) = (ids(entities, count)?, args::slice(sizes, count, "sizes")?);
        let total = sizes.iter().fold(0usize, |total, size| total.saturating_add(*size as usize));
        ensure!(
            total == length,
            InvalidArgument,
            "the sizes add up to {total} bytes, and the values have {length}"
        );
        let values: &[u8] = args::slice(values.cast(), total, "values")?;
        let values = sizes.iter().scan(values, |rest, size| rest.split_off(..*size as usize));
        with_type(of_type, |vault, schema| vault.live.set_components(schema, ids.iter().copied().zip(values)))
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
        let (sizes, out) =
            (args::slice_mut(sizes, count, "sizes")?, Buffer::new(buffer.cast::<u8>(), capacity, length)?);
        with_type(of_type, |vault, schema| {
            let found = vault.live.components(ids(entities, count)?, schema)?;
            let mut room =
                out.claim(found.clone().fold(0, |total, value| value.len().saturating_add(total)), 0)?;
            for (value, size) in found.zip(sizes) {
                room.split_off_mut(..value.len()).expect("the room is their sum").copy_from_slice(value);
                *size = value.len() as u32;
            }
            Ok(())
        })
    })
}

/// Removes the component from those of count entities that have it, all or nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_column_remove(
    of_type: tv_type,
    entities: *const tv_entity,
    count: usize,
) -> tv_status {
    guard(|| with_type(of_type, |vault, schema| vault.live.remove_components(schema, ids(entities, count)?)))
}
