use super::args::Buffer;
use super::prelude::*;
use crate::base::Name;
use crate::entity::{Entities, Id};

/// An entity's id, which survives saves and loads. It is no handle: it means something only in its world, and
/// can be stored in components and sections. 0 is none. The id of a destroyed entity is never given out again.
/// A load, restore or undo turns the ids back with the world, so drop those that you got after that point.
pub type tv_entity = u64;

/// The state of an id: its entity has been destroyed, or never was.
pub const TV_ENTITY_STALE: u32 = 0;
/// The entity is there, with its components.
pub const TV_ENTITY_LOADED: u32 = 1;
/// The id is reserved, and the components are in a part.
pub const TV_ENTITY_UNLOADED: u32 = 2;

pub(super) unsafe fn cluster_name(cluster: *const c_char) -> Result<Name> {
    Ok(args::optional_name(cluster, "cluster")?.unwrap_or_else(|| "default".into()))
}

pub(super) unsafe fn ids<'a>(entities: *const tv_entity, count: usize) -> Result<&'a [Id]> {
    args::slice(entities.cast(), count, "entities")
}

pub(super) fn give(out: Buffer<tv_entity>, ids: impl Iterator<Item = Id> + Clone) -> Result {
    out.claim(ids.clone().count(), 0)
        .map(|room| room.iter_mut().zip(ids).for_each(|(place, id)| *place = id.0))
}

pub(super) fn with_entities<R>(world: tv_world, get: impl FnOnce(&Entities) -> Result<R>) -> Result<R> {
    WorldHandle(world).with(|vault| get(&vault.live.state.entities))
}

unsafe fn create(
    world: tv_world,
    out: *mut tv_entity,
    count: usize,
    make: impl FnOnce(&mut Entities, Option<&Entities>) -> Result<Vec<Id>>,
) -> Result {
    let room = args::slice_mut(out.cast(), count, "out")?;
    WorldHandle(world).with(|vault| vault.live.create_entities(make)).map(|ids| room.copy_from_slice(&ids))
}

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
        create(world, out, count, |entities, baseline| {
            entities.create(&cluster_name(cluster)?, count, baseline)
        })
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
        create(world, out, 1, |entities, _| {
            Ok(vec![entities.create_keyed(&cluster_name(cluster)?, &args::name(key, "key")?)?])
        })
    })
}

/// Creates count entities in a chunk that this world owns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_create_in_chunk(
    world: tv_world,
    chunk: u32,
    out: *mut tv_entity,
    count: usize,
) -> tv_status {
    guard(|| create(world, out, count, |entities, _| entities.create_in_chunk(chunk.into(), count)))
}

/// Creates an entity at an id that another world handed out, in a chunk with TV_OWNER_OTHER.
#[unsafe(no_mangle)]
pub extern "C" fn tv_entity_create_at(world: tv_world, entity: tv_entity) -> tv_status {
    guard(|| {
        let create = |entities: &mut Entities, _: Option<&Entities>| {
            entities.create_at(Id(entity)).map(|()| vec![Id(entity)])
        };
        WorldHandle(world).with(|vault| vault.live.create_entities(create)).map(drop)
    })
}

/// Destroys an entity, loaded or not. Destroying 0 succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn tv_entity_destroy(world: tv_world, entity: tv_entity) -> tv_status {
    guard(|| {
        WorldHandle(world)
            .with(|vault| if entity == 0 { Ok(()) } else { vault.live.destroy_entities(&[Id(entity)]) })
    })
}

/// Destroys all of these entities or, if one is stale, none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_destroy_many(
    world: tv_world,
    entities: *const tv_entity,
    count: usize,
) -> tv_status {
    guard(|| WorldHandle(world).with(|vault| vault.live.destroy_entities(ids(entities, count)?)))
}

/// Gives the entity with this key, loaded or not, or TV_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_find(
    world: tv_world,
    key: *const c_char,
    out: *mut tv_entity,
) -> tv_status {
    guard(|| {
        let (key, out) = (args::text(key, "key")?, Out::new(out, "out")?);
        let id = Id::of_key(key);
        let exists = with_entities(world, |entities| {
            Ok(entities.chunk_of(id).is_ok_and(|chunk| chunk.key.as_deref() == Some(key)))
        })?;
        ensure!(exists, NotFound, "there is no entity with the key {key:?}");
        out.set(id.0)
    })
}

/// Gives one of TV_ENTITY_*, for any id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_get_state(world: tv_world, entity: tv_entity, out: *mut u32) -> tv_status {
    guard(|| {
        Out::new(out, "out")?.set(with_entities(world, |entities| Ok(entities.presence(Id(entity))))? as u32)
    })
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
        with_entities(world, |entities| {
            out.fill_text(entities.chunk_of(Id(entity))?.key.as_deref().unwrap_or(""))
        })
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
        with_entities(world, |entities| {
            Buffer::new(buffer.cast(), capacity, length)?.fill_text(&*entities.chunk_of(Id(entity))?.cluster)
        })
    })
}

/// Disables or enables an entity. The flag is saved; what it means is up to the game.
#[unsafe(no_mangle)]
pub extern "C" fn tv_entity_set_enabled(world: tv_world, entity: tv_entity, enabled: bool) -> tv_status {
    guard(|| WorldHandle(world).with(|vault| vault.live.set_entity_enabled(Id(entity), enabled)))
}

/// Gives the flag that tv_entity_set_enabled sets. A new entity is enabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_get_enabled(
    world: tv_world,
    entity: tv_entity,
    out: *mut bool,
) -> tv_status {
    let id = Id(entity);
    guard(|| {
        Out::new(out, "out")?.set(with_entities(world, |entities| {
            Ok(!entities.loaded_chunk_of(id)?.disabled.has(id.index()))
        })?)
    })
}

/// Gives how many entities there are, and how many of them are loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_count(world: tv_world, all: *mut u64, loaded: *mut u64) -> tv_status {
    guard(|| {
        let (all, loaded) = (Out::new(all, "all")?, Out::new(loaded, "loaded")?);
        let counts = with_entities(world, |entities| Ok(entities.counts()))?;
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
        ensure!(
            matches!(state, TV_ENTITY_LOADED | TV_ENTITY_UNLOADED),
            InvalidArgument,
            "entities in state {state} cannot be listed"
        );
        let (cluster, out) =
            (args::optional_text(cluster, "cluster")?, Buffer::counted(entities, capacity, count)?);
        with_entities(world, |entities| {
            let chunks = entities.chunks_in(cluster);
            let slots = |chunk: &crate::entity::EntityChunk| {
                if state == TV_ENTITY_LOADED { chunk.loaded() } else { chunk.unloaded }
            };
            give(out, chunks.iter().flat_map(|(number, chunk)| chunk.ids(*number, slots(chunk))))
        })
    })
}

/// Lists the clusters that have a chunk or an entity with a key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_cluster_list(world: tv_world, out: *mut tv_names) -> tv_status {
    guard(|| super::names::give(out, || with_entities(world, |entities| Ok(entities.cluster_names()))))
}
