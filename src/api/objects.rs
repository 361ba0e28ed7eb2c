//! The objects of a map editor, which are entities with a key and some components of the library's own.

use super::arguments::{check_name, check_text, name};
use super::entities::Entity;
use super::snapshot::Snapshot;
use super::variables::{FromValue, check_value, read_property};
use super::world::World;
use crate::base::Name;
use crate::base::error::{Result, error};
use crate::entity::{Id, Want};
use crate::format::object::{Object, object_components, read_object};
use crate::state::objects::{StoredObject, objects_digest};

impl World {
    /// Creates an object, as `tilevault pack` does for each of a map's. Its cluster is usually its floor's id.
    pub fn create_object(&self, cluster: &str, key: &str, object: &Object) -> Result<Entity> {
        let (cluster, key) = (name("cluster", cluster)?, name("key", key)?);
        for text in [&object.class, &object.name, &object.layer] {
            check_text("an object's class, name or layer", text)?;
        }
        for (name, value) in &object.properties {
            check_name("a property's name", name)?;
            check_value(value)?;
        }
        let components = object_components(object)?;
        let want = Want { ids: &[Id::of_key(&key)], clusters: &[&cluster], all: false };
        let created = self.create_with(want, |entities, _| {
            let id = entities.create_keyed(&cluster, &key)?;
            for (schema, value) in &components {
                entities.set(id, schema, value, None);
            }
            Ok(vec![id])
        })?;
        Ok(created[0])
    }

    /// The object that an entity is. Any other entity is not found. Objects are read-only, so give one that moves
    /// a component of the game's own.
    pub fn object(&self, entity: Entity) -> Result<Object> {
        self.with_entity(entity, |entities| read_object(entities, entity.id()))
    }

    /// An object's property. An integer can be read as a float too, as editors do not always tell the two apart.
    pub fn property<T: FromValue>(&self, entity: Entity, name: &str) -> Result<T> {
        let id = entity.id();
        let value = self.object(entity)?.properties.remove(name);
        let value = value.ok_or_else(|| error!(NotFound, "{id} has no property {name:?}"))?;
        read_property(&value).map_err(|error| error.within(format_args!("property {name:?} of {id}")))
    }
}

impl Snapshot {
    /// Every object with its key and its cluster, in no particular order.
    pub fn objects(&self) -> impl Iterator<Item = Result<ObjectEntry>> {
        let entities = &self.0.state.entities;
        StoredObject::all(entities).map(|stored| {
            let entry = |object| ObjectEntry { key: stored.key.into(), cluster: stored.home.clone(), object };
            read_object(entities, Id::of_key(stored.key)).map(entry)
        })
    }

    /// Tells apart two releases that have the same [number](Self::release) and other objects. It is 0 if there are no
    /// objects.
    pub fn objects_digest(&self) -> u32 {
        objects_digest(&self.0.state.entities)
    }
}

/// An object, and where a snapshot has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ObjectEntry {
    /// The key of its entity.
    pub key: Name,
    /// Its cluster, which in packed maps is its floor's id.
    pub cluster: Name,
    /// What the editor says of it.
    pub object: Object,
}
