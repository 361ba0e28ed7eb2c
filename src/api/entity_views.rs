//! Reading entities and their components without a lock: a snapshot's, or those of a world whose lock is held.

use super::arguments::Rows;
use super::entities::{Entity, entities, find_entity, ids};
use super::snapshot::Snapshot;
use super::types::not_registered;
use crate::base::error::{Result, ensure, error};
use crate::entity::{Entities, EntityChunk, Presence, Schema, SchemaRef};
use bytemuck::Pod;

/// The components of one type, as a snapshot has them.
#[derive(Clone, Copy)]
pub struct TypeView<'a> {
    pub(super) entities: &'a Entities,
    pub(super) schema: &'a SchemaRef,
}

impl Snapshot {
    /// The components of a type that was registered when the snapshot was taken.
    pub fn find_type(&self, key: &str) -> Result<TypeView<'_>> {
        let registered = self.0.versions.types.get(key).ok_or_else(|| not_registered(key))?;
        Ok(TypeView { entities: self.0.shown_entities(), schema: &registered.schema })
    }

    /// The entity with this key, loaded or not.
    pub fn find_entity(&self, key: &str) -> Result<Entity> {
        find_entity(self.0.shown_entities(), key)
    }

    /// Whether any id is of a loaded entity, of an unloaded one, or of none.
    pub fn presence(&self, entity: Entity) -> Presence {
        self.0.shown_entities().presence(entity.id())
    }

    /// Like [`World::is_entity_enabled`](crate::World::is_entity_enabled).
    pub fn is_entity_enabled(&self, entity: Entity) -> Result<bool> {
        self.0.shown_entities().locate_loaded(entity.id()).map(|spot| !spot.chunk.disabled.has(spot.index))
    }

    /// Like [`World::loaded_entities`](crate::World::loaded_entities).
    pub fn loaded_entities(&self, cluster: Option<&str>) -> Result<Vec<Entity>> {
        self.0.shown_entities().list(cluster, EntityChunk::loaded).map(entities)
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
    /// An entity's component, which it must have. These bytes are not aligned.
    #[inline]
    pub fn get_bytes(self, entity: Entity) -> Result<&'a [u8]> {
        Ok(self.entities.component(entity.id(), self.schema)?.value)
    }

    /// An entity's component, which it must have. The type must be a fixed one or a tag of the size of `T`.
    #[inline]
    pub fn get<T: Pod>(self, entity: Entity) -> Result<T> {
        self.check_width(size_of::<T>())?;
        self.get_bytes(entity).map(bytemuck::pod_read_unaligned)
    }

    /// Whether an entity has the component, enabled or not.
    pub fn exists(self, entity: Entity) -> Result<bool> {
        Ok(self.entities.get(entity.id(), self.schema)?.is_some())
    }

    /// Whether an entity's component is enabled.
    pub fn is_enabled(self, entity: Entity) -> Result<bool> {
        Ok(self.entities.component(entity.id(), self.schema)?.is_enabled)
    }

    /// The entities of a cluster, or of all, that have the component.
    pub fn entities(self, cluster: Option<&str>) -> Result<Vec<Entity>> {
        self.entities.list(cluster, |chunk| chunk.slots_with(&self.schema.key)).map(entities)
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
        self.entities.find_values(ids(entities), self.schema)?.copy_to(room, rows.width, rows.stride);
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
