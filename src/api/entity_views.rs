//! Reading entities and their components without a lock: a snapshot's, or those of a world whose lock is held.

use super::arguments::Rows;
use super::entities::{Entity, entities, find_entity, ids};
use super::snapshot::Snapshot;
use super::types::not_registered;
use super::vault;
use crate::base::error::{Error, Kind, Result, ensure, error};
use crate::entity::{Component, Entities, EntityChunk, Id, Presence, Schema, SchemaRef, Want};
use bytemuck::Pod;

/// The components of one type, as a snapshot has them.
///
/// Reading an entity whose cluster has left memory for a [`Store`](crate::Store) fails with
/// [`Unloaded`](crate::ErrorKind::Unloaded); [`Snapshot::read_all`] brings those.
#[derive(Clone, Copy)]
pub struct TypeView<'a> {
    pub(super) entities: &'a Entities,
    pub(super) schema: &'a SchemaRef,
    /// A world has brought what its call needs, and so gives none.
    pub(super) snapshot: Option<&'a Snapshot>,
}

impl Snapshot {
    /// Gives `look` the entities, with those that it wants read from their store if they are away.
    fn with_entities<R>(&self, want: Want, look: impl FnOnce(&Entities) -> Result<R>) -> Result<R> {
        match self.may_lack(want) {
            false => look(self.0.shown_entities()),
            true => look(vault::with_entities(self.0.clone(), want)?.shown_entities()),
        }
    }

    fn may_lack(&self, want: Want) -> bool {
        self.0.state.paging.errand(self.0.shown_entities(), want, None).is_some()
    }

    /// The components of a type that was registered when the snapshot was taken.
    pub fn find_type(&self, key: &str) -> Result<TypeView<'_>> {
        let registered = self.0.versions.types.get(key).ok_or_else(|| not_registered(key))?;
        Ok(TypeView { entities: self.0.shown_entities(), schema: &registered.schema, snapshot: Some(self) })
    }

    /// The entity with this key, loaded or not.
    pub fn find_entity(&self, key: &str) -> Result<Entity> {
        self.with_entities(Want::ids(&[Id::of_key(key)]), |entities| find_entity(entities, key))
    }

    /// Whether any id is of a loaded entity, of an unloaded one, or of none. If it takes a store to tell and that cannot
    /// be read, the entity counts as unloaded.
    pub fn presence(&self, entity: Entity) -> Presence {
        self.with_entities(Want::ids(&[entity.id()]), |entities| Ok(entities.presence(entity.id())))
            .unwrap_or(Presence::Unloaded)
    }

    /// Like [`World::is_entity_enabled`](crate::World::is_entity_enabled).
    pub fn is_entity_enabled(&self, entity: Entity) -> Result<bool> {
        self.with_entities(Want::ids(&[entity.id()]), |entities| {
            entities.locate_loaded(entity.id()).map(|spot| !spot.chunk.disabled.has(spot.index))
        })
    }

    /// Like [`World::loaded_entities`](crate::World::loaded_entities).
    pub fn loaded_entities(&self, cluster: Option<&str>) -> Result<Vec<Entity>> {
        self.with_entities(Want::clusters(cluster.as_slice()), |all| all.list(cluster, EntityChunk::loaded))
            .map(entities)
    }
}

/// How `count` values of a type lie in the game's array.
pub(super) fn rows(schema: &Schema, count: usize, stride: usize) -> Result<Rows> {
    let varies =
        || error!(WrongType, "the values of type {:?} vary in size; use the _packed call", schema.key);
    Rows::new(schema.width().ok_or_else(varies)?, count, stride)
}

pub(super) fn check_counts<T>(entities: &[Entity], values: &[T]) -> Result {
    ensure!(
        entities.len() == values.len(),
        InvalidArgument,
        "there are {} entities and {} values",
        entities.len(),
        values.len()
    );
    Ok(())
}

impl<'a> TypeView<'a> {
    /// An entity that is away must not pass for a destroyed one.
    #[cold]
    fn unless_away(self, entities: &[Entity], error: Error) -> Error {
        let snapshot = self.snapshot.filter(|_| error.kind() == Kind::StaleEntity);
        let is_away = |entity: &&Entity| {
            self.entities.presence(entity.id()) == Presence::Stale
                && snapshot.is_some_and(|snapshot| snapshot.presence(**entity) != Presence::Stale)
        };
        entities.iter().find(is_away).map_or(error, |entity| {
            error!(Unloaded, "{} has left memory for a store; read the snapshot whole first", entity.id())
        })
    }

    #[inline]
    fn component(self, entity: Entity) -> Result<Component<'a>> {
        self.entities.component(entity.id(), self.schema).map_err(|error| self.unless_away(&[entity], error))
    }

    /// An entity's component, which it must have. These bytes are not aligned.
    #[inline]
    pub fn get_bytes(self, entity: Entity) -> Result<&'a [u8]> {
        Ok(self.component(entity)?.value)
    }

    /// An entity's component, which it must have. The type must be a fixed one or a tag of the size of `T`.
    #[inline]
    pub fn get<T: Pod>(self, entity: Entity) -> Result<T> {
        self.check_width(size_of::<T>())?;
        self.get_bytes(entity).map(bytemuck::pod_read_unaligned)
    }

    /// Whether an entity has the component, enabled or not.
    pub fn exists(self, entity: Entity) -> Result<bool> {
        let value = self.entities.get(entity.id(), self.schema);
        Ok(value.map_err(|error| self.unless_away(&[entity], error))?.is_some())
    }

    /// Whether an entity's component is enabled.
    pub fn is_enabled(self, entity: Entity) -> Result<bool> {
        Ok(self.component(entity)?.is_enabled)
    }

    /// The entities of a cluster, or of all, that have the component.
    pub fn entities(self, cluster: Option<&str>) -> Result<Vec<Entity>> {
        let list =
            |all: &Entities| all.list(cluster, |chunk| chunk.slots_with(&self.schema.key)).map(entities);
        match self.snapshot {
            Some(snapshot) => snapshot.with_entities(Want::clusters(cluster.as_slice()), list),
            None => list(self.entities),
        }
    }

    /// Like [`Self::get`], for each entity into the value at the same index.
    pub fn read<T: Pod>(self, entities: &[Entity], values: &mut [T]) -> Result {
        self.check_width(size_of::<T>())?;
        check_counts(entities, values)?;
        self.read_rows(entities, 0, |_| Ok(bytemuck::try_cast_slice_mut(values).unwrap_or_default()))
    }

    /// `room` is told how many bytes it must give.
    pub(super) fn read_rows<'b>(
        self,
        entities: &[Entity],
        stride: usize,
        room: impl FnOnce(Rows) -> Result<&'b mut [u8]>,
    ) -> Result {
        let rows = rows(self.schema, entities.len(), stride)?;
        let room = room(rows)?;
        let found = self.entities.find_values(ids(entities), self.schema);
        found.map_err(|error| self.unless_away(entities, error))?.copy_to(room, rows.width, rows.stride);
        Ok(())
    }

    #[inline]
    fn check_width(self, width: usize) -> Result {
        let Schema { key, form, size, .. } = &**self.schema;
        ensure!(
            self.schema.width() == Some(width),
            WrongType,
            "type {key:?} is {}, not one of size {width}",
            form.describe(*size)
        );
        Ok(())
    }
}
