//! Chunks of entities, and their owners

use super::entity::cluster_name;
use super::prelude::*;
use crate::api::{Entity, Owner};

/// How many entities a chunk holds.
pub const TV_CHUNK_SLOTS: u32 = 256;
/// For tv_chunk_create: any number that is free.
pub const TV_CHUNK_ANY: u32 = 0xffffffff;

/// As a filter: the chunks of any owner.
pub const TV_OWNER_ANY: u32 = 0;
/// This world hands out the chunk's ids.
pub const TV_OWNER_SELF: u32 = 1;
/// Another world does, and here its entities are created with tv_entity_create_at.
pub const TV_OWNER_OTHER: u32 = 2;

/// Creates an empty chunk of entity slots in a cluster. tv_entity_create does so by itself when it must: from 0
/// up in a world with no baseline, and from 2^23 up in one that has. chunk is below 2^24, or TV_CHUNK_ANY.
/// out is given the number, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_chunk_create(
    world: tv_world,
    cluster: *const c_char,
    chunk: u32,
    owner: u32,
    out: *mut u32,
) -> tv_status {
    guard(|| {
        let wanted = Some(chunk).filter(|chunk| *chunk != TV_CHUNK_ANY);
        let number = handles::world(world)?.create_chunk(cluster_name(cluster)?, wanted, owner_of(owner)?)?;
        Out::set_if_wanted(out, || Ok(number))
    })
}

/// Gives the number of the chunk that an id lies in, in any world. An entity with a key lies in none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_get_chunk(entity: tv_entity, out: *mut u32) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Entity::from_bits(entity).chunk()?))
}

/// Lists the numbers of a cluster's chunks, or of all if cluster is NULL, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_chunk_list(
    world: tv_world,
    cluster: *const c_char,
    chunks: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::counted(chunks, capacity, count)?;
        out.fill(&handles::world(world)?.chunks(args::optional_text(cluster, "cluster")?)?)
    })
}

/// Hands a chunk to this world or to another.
#[unsafe(no_mangle)]
pub extern "C" fn tv_chunk_set_owner(world: tv_world, chunk: u32, owner: u32) -> tv_status {
    guard(|| handles::world(world)?.set_chunk_owner(chunk, owner_of(owner)?))
}

/// Gives TV_OWNER_SELF or TV_OWNER_OTHER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_chunk_get_owner(world: tv_world, chunk: u32, out: *mut u32) -> tv_status {
    guard(|| {
        Out::new(out, "out")?.set(match handles::world(world)?.chunk_owner(chunk)? {
            Owner::ThisWorld => TV_OWNER_SELF,
            Owner::OtherWorld => TV_OWNER_OTHER,
        })
    })
}

/// Moves a chunk, with its entities and their ids, to another cluster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_chunk_set_cluster(
    world: tv_world,
    chunk: u32,
    cluster: *const c_char,
) -> tv_status {
    guard(|| handles::world(world)?.set_chunk_cluster(chunk, cluster_name(cluster)?))
}

/// Creates count entities in a chunk that this world owns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_create_in_chunk(
    world: tv_world,
    chunk: u32,
    out: *mut tv_entity,
    count: usize,
) -> tv_status {
    guard(|| {
        let room = args::slice_mut(out.cast(), count, "out")?;
        room.copy_from_slice(&handles::world(world)?.create_entities_in_chunk(chunk, count)?);
        Ok(())
    })
}

/// Creates an entity at an id that another world handed out, in a chunk with TV_OWNER_OTHER.
#[unsafe(no_mangle)]
pub extern "C" fn tv_entity_create_at(world: tv_world, entity: tv_entity) -> tv_status {
    guard(|| handles::world(world)?.create_entity_at(Entity::from_bits(entity)))
}

fn owner_of(owner: u32) -> Result<Owner> {
    match owner {
        TV_OWNER_SELF => Ok(Owner::ThisWorld),
        TV_OWNER_OTHER => Ok(Owner::OtherWorld),
        _ => Err(error!(InvalidArgument, "the owner {owner} is neither TV_OWNER_SELF nor TV_OWNER_OTHER")),
    }
}
