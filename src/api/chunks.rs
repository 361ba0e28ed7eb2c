//! Chunks of entities, and sharing ids between worlds.

use super::arguments::name;
use super::entities::Entity;
use super::seats::Need;
use super::world::World;
use crate::base::error::{Result, ensure};
use crate::entity::{EntityChunk, Id, Want};
use crate::state::Kept;

/// Which world hands out a chunk's ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// This one.
    ThisWorld,
    /// Another one. Here its entities are created with [`World::create_entity_at`].
    OtherWorld,
}

impl Entity {
    /// The number of the chunk that the id lies in, in any world. An entity with a key lies in none.
    pub fn chunk(self) -> Result<u32> {
        let id = self.id();
        ensure!(!id.is_keyed() && self != Self::NONE, NotFound, "{id} lies in no chunk");
        Ok(id.chunk() as u32)
    }
}

/// Any id of a chunk stands for all of it where a call says what it wants in memory.
fn id_in(chunk: u32) -> Id {
    Id::at(chunk.into(), 0, 0)
}

impl World {
    /// Creates an empty chunk of 256 entity slots in a cluster, and gives its number. That is below 2²⁴, and with
    /// `None` any that is free. [`Self::create_entity`] creates chunks by itself when it must.
    pub fn create_chunk(&self, cluster: &str, number: Option<u32>, owner: Owner) -> Result<u32> {
        let cluster = name("cluster", cluster)?;
        let id = number.map(id_in);
        self.key.live_with(
            Need::Everything,
            Want { ids: id.as_slice(), clusters: &[&cluster], all: false },
            |live| {
                let shipped = live.baseline.as_ref().map(|baseline| &baseline.state.entities);
                let number = number
                    .map_or_else(|| live.state.entities.unused_chunk(shipped), |number| Ok(number.into()))?;
                live.state.entities.create_chunk(number, &cluster, owner == Owner::OtherWorld)?;
                Ok(number as u32)
            },
        )
    }

    /// Creates `count` entities in a chunk that this world owns.
    pub fn create_entities_in_chunk(&self, chunk: u32, count: usize) -> Result<Vec<Entity>> {
        self.create_with(Want::ids(&[id_in(chunk)]), |entities, _| {
            entities.create_in_chunk(chunk.into(), count)
        })
    }

    /// Creates an entity at an id that another world handed out, in a chunk that the other world owns.
    pub fn create_entity_at(&self, entity: Entity) -> Result {
        self.create_with(Want::ids(&[entity.id()]), |entities, _| {
            entities.create_at(entity.id()).map(|()| vec![entity.id()])
        })?;
        Ok(())
    }

    /// The numbers of a cluster's chunks, or of all, in rising order.
    pub fn chunks(&self, cluster: Option<&str>) -> Result<Vec<u32>> {
        self.with_entities(Want::clusters(cluster.as_slice()), |entities| {
            let numbers = entities.stored_in(cluster).into_iter().filter(|(_, _, chunk)| {
                !chunk.is_shelf() && cluster.is_none_or(|cluster| *chunk.cluster == *cluster)
            });
            Ok(numbers.map(|(number, ..)| number as u32).collect())
        })
    }

    /// Which world hands out the chunk's ids.
    pub fn chunk_owner(&self, chunk: u32) -> Result<Owner> {
        let is_foreign = self.with_entities(Want::ids(&[id_in(chunk)]), |entities| {
            Ok(entities.numbered_chunk(chunk.into())?.foreign)
        })?;
        Ok(if is_foreign { Owner::OtherWorld } else { Owner::ThisWorld })
    }

    /// Hands a chunk to this world or to another.
    pub fn set_chunk_owner(&self, chunk: u32, owner: Owner) -> Result {
        self.change_chunk(chunk, &[], |chunk, _| chunk.foreign = owner == Owner::OtherWorld)
    }

    /// Moves a chunk, with its entities and their ids, to another cluster. Entities that were moved singly stay where they are.
    pub fn set_chunk_cluster(&self, number: u32, cluster: &str) -> Result {
        let cluster = name("cluster", cluster)?;
        self.change_chunk(number, &[&cluster], |chunk, kept| {
            if chunk.cluster != cluster {
                chunk.cluster = cluster.clone();
                kept.forget_origin_of_chunk(number.into());
            }
        })
    }

    fn change_chunk(
        &self,
        number: u32,
        clusters: &[&str],
        change: impl FnOnce(&mut EntityChunk, &mut Kept),
    ) -> Result {
        self.key.live_with(Need::Everything, Want { ids: &[id_in(number)], clusters, all: false }, |live| {
            let mut chunk = EntityChunk::clone(live.state.entities.numbered_chunk(number.into())?);
            change(&mut chunk, &mut live.state.kept);
            live.state.entities.put(number.into(), Some(chunk.into()));
            Ok(())
        })
    }
}
