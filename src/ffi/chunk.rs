use super::args::Buffer;
use super::entity::{cluster_name, with_entities};
use super::prelude::*;
use crate::entity::{EntityChunk, Id};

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

fn is_foreign(owner: u32) -> Result<bool> {
    ensure!(
        matches!(owner, TV_OWNER_SELF | TV_OWNER_OTHER),
        InvalidArgument,
        "the owner {owner} is neither TV_OWNER_SELF nor TV_OWNER_OTHER"
    );
    Ok(owner == TV_OWNER_OTHER)
}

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
        let (cluster, foreign) = (cluster_name(cluster)?, is_foreign(owner)?);
        let number = WorldHandle(world).with(|vault| {
            let (entities, baseline) = (&mut vault.live.state.entities, vault.live.baseline.as_ref());
            let any = || entities.unused_chunk(baseline.map(|baseline| &baseline.state.entities));
            let number = if chunk == TV_CHUNK_ANY { any()? } else { chunk.into() };
            entities.create_chunk(number, &cluster, foreign).map(|()| number as u32)
        })?;
        Out::optional(out).map_or(Ok(()), |out| out.set(number))
    })
}

/// Gives the number of the chunk that an id lies in, in any world. An entity with a key lies in none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_get_chunk(entity: tv_entity, out: *mut u32) -> tv_status {
    guard(|| {
        let (id, out) = (Id(entity), Out::new(out, "out")?);
        ensure!(!id.is_keyed() && entity != 0, NotFound, "{id} lies in no chunk");
        out.set(id.chunk() as u32)
    })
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
        let (cluster, out) =
            (args::optional_text(cluster, "cluster")?, Buffer::counted(chunks, capacity, count)?);
        with_entities(world, |entities| {
            let numbered = entities.chunks_in(cluster).into_iter().filter(|(_, chunk)| chunk.key.is_none());
            out.fill(&Vec::from_iter(numbered.map(|(number, _)| number as u32)))
        })
    })
}

fn change(world: tv_world, number: u32, edit: impl FnOnce(&mut EntityChunk)) -> Result {
    WorldHandle(world).with(|vault| {
        let entities = &mut vault.live.state.entities;
        let mut chunk = EntityChunk::clone(entities.existing_chunk(number.into())?);
        let cluster = chunk.cluster.clone();
        edit(&mut chunk);
        if chunk.cluster != cluster {
            vault.live.state.kept.forget_origin_of_chunk(number.into());
        }
        entities.put(number.into(), Some(chunk.into()));
        Ok(())
    })
}

/// Hands a chunk to this world or to another.
#[unsafe(no_mangle)]
pub extern "C" fn tv_chunk_set_owner(world: tv_world, chunk: u32, owner: u32) -> tv_status {
    guard(|| is_foreign(owner).and_then(|foreign| change(world, chunk, |chunk| chunk.foreign = foreign)))
}

/// Gives TV_OWNER_SELF or TV_OWNER_OTHER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_chunk_get_owner(world: tv_world, chunk: u32, out: *mut u32) -> tv_status {
    guard(|| {
        let foreign = with_entities(world, |entities| Ok(entities.existing_chunk(chunk.into())?.foreign))?;
        Out::new(out, "out")?.set(if foreign { TV_OWNER_OTHER } else { TV_OWNER_SELF })
    })
}

/// Moves a chunk, with its entities and their ids, to another cluster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_chunk_set_cluster(
    world: tv_world,
    chunk: u32,
    cluster: *const c_char,
) -> tv_status {
    guard(|| cluster_name(cluster).and_then(|cluster| change(world, chunk, |chunk| chunk.cluster = cluster)))
}
