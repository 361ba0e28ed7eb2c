//! Entities

use super::prelude::*;
use crate::api::{Entity, World};

/// An entity's id, which survives saves and loads. It is no handle: it means something only in its world, and
/// can be stored in components and sections. 0 is none. The id of a destroyed entity is never given out again.
/// A load, restore or undo turns the ids back with the world, so drop those that you got after that point.
pub type tv_entity = u64;

/// The state of an id: its entity has been destroyed, or never was.
pub const TV_ENTITY_STALE: u32 = 0;
/// The entity is there, with its components.
pub const TV_ENTITY_LOADED: u32 = 1;
/// The id is reserved, but the components are not here: they are in a part, wait for the generator, or lie outside the
/// scope of the patches that this world gets.
pub const TV_ENTITY_UNLOADED: u32 = 2;

/// Creates an entity in a cluster: a group that can be saved and unloaded together, such as a floor's.
/// NULL is the cluster "default". The id follows from the state, so it repeats after a restore or a load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_create(
    world: tv_world,
    cluster: *const c_char,
    out: *mut tv_entity,
) -> tv_status {
    tv_entity_create_many(world, cluster, out, 1)
}

/// Like tv_entity_create, count times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_create_many(
    world: tv_world,
    cluster: *const c_char,
    out: *mut tv_entity,
    count: usize,
) -> tv_status {
    guard(|| {
        let room = args::slice_mut(out.cast(), count, "out")?;
        room.copy_from_slice(&handles::world(world)?.create_entities(cluster_name(cluster)?, count)?);
        Ok(())
    })
}

/// Creates a shipped entity under a stable key, by which saves find it in later releases. Its id follows from
/// the key alone, so links to it hold across releases. A key is not used again once its entity is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_create_keyed(
    world: tv_world,
    cluster: *const c_char,
    key: *const c_char,
    out: *mut tv_entity,
) -> tv_status {
    guard(|| {
        let (out, key) = (Out::new(out, "out")?, args::text(key, "key")?);
        out.set(handles::world(world)?.create_keyed_entity(cluster_name(cluster)?, key)?.to_bits())
    })
}

/// Destroys an entity, loaded or not. Destroying 0 succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn tv_entity_destroy(world: tv_world, entity: tv_entity) -> tv_status {
    guard(|| handles::world(world)?.destroy_entity(Entity::from_bits(entity)))
}

/// Destroys all of these entities or, if one is stale, none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_destroy_many(
    world: tv_world,
    entities: *const tv_entity,
    count: usize,
) -> tv_status {
    guard(|| handles::world(world)?.destroy_entities(args::entities(entities, count)?))
}

/// Gives the entity with this key, loaded or not, or TV_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_find(
    world: tv_world,
    key: *const c_char,
    out: *mut tv_entity,
) -> tv_status {
    guard(|| {
        Out::new(out, "out")?.set(handles::world(world)?.find_entity(args::text(key, "key")?)?.to_bits())
    })
}

/// Gives one of TV_ENTITY_*, for any id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_get_state(world: tv_world, entity: tv_entity, out: *mut u32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.presence(Entity::from_bits(entity))? as u32))
}

/// Copies the entity's key, which is "" if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_get_key(
    world: tv_world,
    entity: tv_entity,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::new(buffer.cast(), capacity, length)?;
        out.fill_text(handles::world(world)?.entity_key(Entity::from_bits(entity))?.as_deref().unwrap_or(""))
    })
}

/// Copies the name of the entity's cluster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_get_cluster(
    world: tv_world,
    entity: tv_entity,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::new(buffer.cast(), capacity, length)?;
        out.fill_text(&*handles::world(world)?.entity_cluster(Entity::from_bits(entity))?)
    })
}

/// Moves a loaded entity to another cluster. Its id stays, and it is saved and unloaded with that cluster from
/// now on. NULL is the cluster "default".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_set_cluster(
    world: tv_world,
    entity: tv_entity,
    cluster: *const c_char,
) -> tv_status {
    guard(|| handles::world(world)?.set_entity_cluster(Entity::from_bits(entity), cluster_name(cluster)?))
}

/// Disables or enables an entity. The flag is saved; what it means is up to the game.
#[unsafe(no_mangle)]
pub extern "C" fn tv_entity_set_enabled(world: tv_world, entity: tv_entity, enabled: bool) -> tv_status {
    guard(|| handles::world(world)?.set_entity_enabled(Entity::from_bits(entity), enabled))
}

/// Gives the flag that tv_entity_set_enabled sets. A new entity is enabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_get_enabled(
    world: tv_world,
    entity: tv_entity,
    out: *mut bool,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.is_entity_enabled(Entity::from_bits(entity))?))
}

/// Gives how many entities there are, and how many of them are loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_count(world: tv_world, all: *mut u64, loaded: *mut u64) -> tv_status {
    guard(|| {
        let (all, loaded) = (Out::new(all, "all")?, Out::new(loaded, "loaded")?);
        let counts = handles::world(world)?.entity_counts()?;
        all.set(counts.all).and(loaded.set(counts.loaded))
    })
}

/// Lists a cluster's entities, or those of all if cluster is NULL, by chunk and slot, and then those with a key
/// by id. state is TV_ENTITY_LOADED or TV_ENTITY_UNLOADED. A cluster that is not there has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_list(
    world: tv_world,
    cluster: *const c_char,
    state: u32,
    entities: *mut tv_entity,
    capacity: usize,
    count: *mut usize,
) -> tv_status {
    guard(|| {
        let list = match state {
            TV_ENTITY_LOADED => World::loaded_entities,
            TV_ENTITY_UNLOADED => World::unloaded_entities,
            _ => return Err(error!(InvalidArgument, "entities in state {state} cannot be listed")),
        };
        let out = Buffer::counted(entities.cast(), capacity, count)?;
        out.fill(&list(&*handles::world(world)?, args::optional_text(cluster, "cluster")?)?)
    })
}

/// Lists the clusters that have a chunk or an entity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_cluster_list(world: tv_world, out: *mut tv_names) -> tv_status {
    guard(|| Out::new(out, "out")?.set(super::names::lend(handles::world(world)?.clusters()?)?))
}

/// Frees a cluster that has no entity left, or gives TV_ERROR_CONFLICT. The ids that it had stay stale. Its keys and
/// its shipped entities are still remembered as destroyed, and then its name stays in the list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_cluster_drop(world: tv_world, cluster: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.drop_cluster(cluster_name(cluster)?))
}

pub(super) unsafe fn cluster_name<'a>(cluster: *const c_char) -> Result<&'a str> {
    Ok(args::optional_text(cluster, "cluster")?.unwrap_or("default"))
}
