//! Reverting to the baseline

use super::entity::cluster_name;
use super::prelude::*;
use crate::api::{Entity, Layer, Rect};

/// Makes a shipped entity what the baseline has: its components, its flags and its cluster. One that was destroyed
/// comes back with its id, unless its slot has gone to another since, which is TV_ERROR_CONFLICT.
///
/// As after each of these calls, the thing is then no edit, so it follows later releases. What the baseline lacks is
/// TV_ERROR_NOT_FOUND. Edits that are set aside stay so.
///
/// A generated entity becomes what was supplied. One that was destroyed or has moved away must be supplied for that.
#[unsafe(no_mangle)]
pub extern "C" fn tv_entity_revert(world: tv_world, entity: tv_entity) -> tv_status {
    guard(|| handles::world(world)?.revert_entity(Entity::from_bits(entity)))
}

/// Like tv_entity_revert, for the entity that the baseline ships under a key. out may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_revert_keyed(
    world: tv_world,
    key: *const c_char,
    out: *mut tv_entity,
) -> tv_status {
    guard(|| {
        let entity = handles::world(world)?.revert_keyed_entity(args::text(key, "key")?)?;
        Out::set_if_wanted(out, || Ok(entity.to_bits()))
    })
}

/// Like tv_entity_revert, for all that are shipped or generated in a cluster. Spawned entities stay. Supply a generated
/// cluster first, or those of its entities that were destroyed or have moved away stay so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_cluster_revert(world: tv_world, cluster: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.revert_cluster(cluster_name(cluster)?))
}

/// Makes a floor what the baseline has, with its layers and its active flag, even if it was destroyed. Its entities
/// are left to tv_cluster_revert.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_floor_revert(world: tv_world, id: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.revert_floor(args::text(id, "id")?))
}

/// Gives the cells of a rectangle the tiles of the baseline's layer at the same z. The rectangle is clipped.
/// A generated layer needs no baseline: it loses the edits and pins that none ships, and shows its terrain again.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_revert(layer: tv_layer, x: i32, y: i32, width: u32, height: u32) -> tv_status {
    guard(|| Layer::open(layer)?.revert(Rect::new(x, y, width, height)))
}

/// Gives a variable the baseline's value, or removes it if the baseline has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_variable_revert(world: tv_world, name: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.revert_variable(args::text(name, "name")?))
}
