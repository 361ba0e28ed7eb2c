//! Entities and their clusters.

use super::arguments::{check_name, name};
use super::seats::Need;
use super::world::World;
use crate::base::error::{Result, ensure};
use crate::entity::{Entities, EntityChunk, Id, Presence, Spot, Want};
use crate::state::LiveState;
use std::sync::Arc;

/// An entity's id, which survives saves and loads, and can be stored in components and sections.
///
/// It means something only in its world. The id of a destroyed entity is never given out again, but a load, restore
/// or undo turns the ids back with the world.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Entity(u64);

impl Entity {
    /// The id that no entity has, for a link that leads nowhere.
    pub const NONE: Self = Self(0);

    /// The id that [`Self::to_bits`] or the C API gave as this number.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id as a number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    pub(super) fn id(self) -> Id {
        Id(self.0)
    }

    pub(super) fn of(id: Id) -> Option<Self> {
        Some(Self(id.0)).filter(|entity| *entity != Self::NONE)
    }
}

pub(super) fn ids(entities: &[Entity]) -> &[Id] {
    bytemuck::cast_slice(entities)
}

pub(super) fn entities(ids: Vec<Id>) -> Vec<Entity> {
    bytemuck::cast_vec(ids)
}

pub(super) fn find_entity(entities: &Entities, key: &str) -> Result<Entity> {
    let id = Id::of_key(key);
    let has_key = |spot: Spot| spot.chunk.key_at(spot.index) == Some(key);
    ensure!(entities.locate(id).is_ok_and(has_key), NotFound, "there is no entity with the key {key:?}");
    Ok(Entity(id.0))
}

/// How many entities a world has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntityCounts {
    /// The loaded and the unloaded ones.
    pub all: u64,
    /// Those whose components are in memory.
    pub loaded: u64,
}

impl World {
    /// Runs one of the store's ways to create entities, which gets the baseline's entities too.
    pub(super) fn create_with(
        &self,
        want: Want,
        create: impl FnOnce(&mut Entities, Option<&Entities>) -> Result<Vec<Id>>,
    ) -> Result<Vec<Entity>> {
        self.edit_entities(want, |live| live.create_entities(create)).map(entities)
    }

    fn edit_entities<R>(&self, want: Want, edit: impl FnOnce(&mut LiveState) -> Result<R>) -> Result<R> {
        self.key.live_with(Need::Editing, want, edit)
    }

    pub(super) fn with_entities<R>(
        &self,
        want: Want,
        look: impl FnOnce(&Entities) -> Result<R>,
    ) -> Result<R> {
        self.key.live_with(Need::Reading, want, |live| look(&live.state.entities))
    }

    pub(super) fn with_entity<R>(
        &self,
        entity: Entity,
        look: impl FnOnce(&Entities) -> Result<R>,
    ) -> Result<R> {
        self.with_entities(Want::ids(&[entity.id()]), look)
    }

    /// Creates an entity in a cluster: a group that can be saved and unloaded together, such as a floor's.
    /// The id follows from the state, so it repeats after a restore or a load.
    pub fn create_entity(&self, cluster: &str) -> Result<Entity> {
        Ok(self.create_entities(cluster, 1)?[0])
    }

    /// Like [`Self::create_entity`], `count` times.
    pub fn create_entities(&self, cluster: &str, count: usize) -> Result<Vec<Entity>> {
        let cluster = name("cluster", cluster)?;
        self.edit_entities(Want::clusters(&[&cluster]), |live| live.create_in_cluster(&cluster, count))
            .map(entities)
    }

    /// Creates an entity under a stable key, by which saves find it in later releases. Its id follows from the key
    /// alone. A key is not used again once its entity is destroyed.
    pub fn create_keyed_entity(&self, cluster: &str, key: &str) -> Result<Entity> {
        let (cluster, key) = (name("cluster", cluster)?, name("key", key)?);
        let want = Want { ids: &[Id::of_key(&key)], clusters: &[&cluster], all: false };
        Ok(self.create_with(want, |entities, _| Ok(vec![entities.create_keyed(&cluster, &key)?]))?[0])
    }

    /// Destroys an entity, loaded or not. Destroying [`Entity::NONE`] succeeds.
    pub fn destroy_entity(&self, entity: Entity) -> Result {
        self.destroy_entities(if entity == Entity::NONE { &[] } else { std::slice::from_ref(&entity) })
    }

    /// Destroys all of these entities or, if one is stale, none.
    pub fn destroy_entities(&self, entities: &[Entity]) -> Result {
        self.edit_entities(Want::ids(ids(entities)), |live| live.destroy_entities(ids(entities)))
    }

    /// The entity with this key, loaded or not.
    pub fn find_entity(&self, key: &str) -> Result<Entity> {
        self.with_entities(Want::ids(&[Id::of_key(key)]), |entities| find_entity(entities, key))
    }

    /// Whether any id is of a loaded entity, of an unloaded one, or of none.
    pub fn presence(&self, entity: Entity) -> Result<Presence> {
        self.with_entity(entity, |entities| Ok(entities.presence(entity.id())))
    }

    /// The entity's key, if it has one.
    pub fn entity_key(&self, entity: Entity) -> Result<Option<Arc<str>>> {
        self.with_entity(entity, |entities| {
            entities.locate(entity.id()).map(|spot| spot.chunk.key_at(spot.index).map(Arc::from))
        })
    }

    /// The name of the entity's cluster.
    pub fn entity_cluster(&self, entity: Entity) -> Result<Arc<str>> {
        self.with_entity(entity, |entities| {
            entities.locate(entity.id()).map(|spot| spot.chunk.cluster_at(spot.index).into())
        })
    }

    /// Moves a loaded entity to another cluster. It keeps its id, and is saved and unloaded with that cluster.
    pub fn set_entity_cluster(&self, entity: Entity, cluster: &str) -> Result {
        check_name("cluster", cluster)?;
        let want = Want { ids: &[entity.id()], clusters: &[cluster], all: false };
        self.edit_entities(want, |live| live.move_entity(entity.id(), cluster))
    }

    /// Frees a cluster that has no entity left, loaded or not. The ids that it had stay stale.
    ///
    /// Its keys and its shipped entities are still remembered as destroyed, and then its name stays in the list.
    pub fn drop_cluster(&self, cluster: &str) -> Result {
        self.edit_entities(Want::clusters(&[cluster]), |live| live.drop_cluster(cluster))
    }

    /// Disables or enables an entity. The flag is saved, and what it means is up to the game.
    pub fn set_entity_enabled(&self, entity: Entity, enabled: bool) -> Result {
        self.edit_entities(Want::ids(&[entity.id()]), |live| live.set_entity_enabled(entity.id(), enabled))
    }

    /// The flag that [`Self::set_entity_enabled`] sets. A new entity is enabled.
    pub fn is_entity_enabled(&self, entity: Entity) -> Result<bool> {
        self.with_entity(entity, |entities| {
            entities.locate_loaded(entity.id()).map(|spot| !spot.chunk.disabled.has(spot.index))
        })
    }

    /// How many entities there are, and how many of them are loaded.
    pub fn entity_counts(&self) -> Result<EntityCounts> {
        self.key.live_with(Need::Reading, Want::NOTHING, |live| {
            let (counts, away) = (live.state.entities.counts(), live.state.paging.away());
            Ok(EntityCounts { all: counts.all.wrapping_add(away.things), loaded: counts.loaded })
        })
    }

    /// The loaded entities of a cluster, or of all: by chunk and index, and then those with a key by id.
    pub fn loaded_entities(&self, cluster: Option<&str>) -> Result<Vec<Entity>> {
        self.with_entities(Want::clusters(cluster.as_slice()), |stored| {
            stored.list(cluster, EntityChunk::loaded)
        })
        .map(entities)
    }

    /// Like [`Self::loaded_entities`], for those whose components are in a part.
    pub fn unloaded_entities(&self, cluster: Option<&str>) -> Result<Vec<Entity>> {
        self.with_entities(Want::clusters(cluster.as_slice()), |stored| {
            stored.list(cluster, |chunk| chunk.unloaded)
        })
        .map(entities)
    }

    /// The names of the clusters that have a chunk or an entity.
    pub fn clusters(&self) -> Result<Vec<Arc<str>>> {
        self.with_entities(Want::NOTHING, |entities| Ok(entities.cluster_names()))
    }
}
