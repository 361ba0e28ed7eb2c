//! Registering the types of components and events.

use super::arguments::name;
use super::entities::Entity;
use super::seats::{in_seat, stale};
use super::vault::{self, Access, Migrator, TypeSetup, Vault};
use super::world::World;
use super::writer::Writer;
use crate::base::error::{Error, Result, error};
use crate::entity::{Form, Id, Schema, SchemaRef};
use std::sync::Arc;

/// A type of component or event, as registered on one world. Its values are bytes; see [`crate::Typed`] for structs.
///
/// It is a small key, which is free to copy and good for as long as its world lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) u64);

/// A value that a save holds in an older version, or of a type that the game no longer has.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StoredValue<'a> {
    /// The entity that has it, or none for an event.
    pub entity: Option<Entity>,
    /// The version of its type.
    pub version: u32,
    /// The value. These bytes are not aligned.
    pub bytes: &'a [u8],
}

type Migration = Box<dyn Fn(StoredValue, &mut Writer) -> Result + Send + Sync>;

/// A type, for [`World::register_type`]. Its key is the name by which saves know it for good.
#[must_use]
pub struct TypeInfo {
    key: String,
    form: Form,
    size: u32,
    version: u32,
    links: Vec<u32>,
    migrate: Option<Migration>,
}

impl TypeInfo {
    /// `size` is the bytes of a fixed value or of a list's element, and 0 for the other forms.
    pub fn new(key: &str, form: Form, size: u32) -> Self {
        Self { key: key.to_owned(), form, size, version: 0, links: Vec::new(), migrate: None }
    }

    /// A type whose values are one `T` each, or a tag if `T` has no bytes.
    pub fn of<T: bytemuck::Pod>(key: &str) -> Self {
        let size = u32::try_from(size_of::<T>()).unwrap_or(u32::MAX);
        Self::new(key, if size == 0 { Form::Tag } else { Form::Fixed }, size)
    }

    /// A type whose values are any number of `T`.
    pub fn list_of<T: bytemuck::Pod>(key: &str) -> Self {
        Self { form: Form::List, ..Self::of::<T>(key) }
    }

    /// Raise it whenever the layout changes. It starts at 0.
    pub fn version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// Says that a value, or each element of a list, holds an [`Entity`] at this offset. Loads repair such links.
    pub fn link(mut self, offset: usize) -> Self {
        self.links.push(u32::try_from(offset).unwrap_or(u32::MAX));
        self
    }

    /// Writes a value of an older version as this version has it. Without a migration, such a value fails the load.
    pub fn migrate(
        self,
        migrate: impl Fn(StoredValue, &mut Writer) -> Result + Send + Sync + 'static,
    ) -> Self {
        Self { migrate: Some(Box::new(migrate)), ..self }
    }
}

impl World {
    /// Registers a type. What the world and its baseline already hold of it is migrated at once.
    pub fn register_type(&self, info: TypeInfo) -> Result<Type> {
        let TypeInfo { key, form, size, version, mut links, migrate } = info;
        links.sort_unstable();
        let schema = Schema { key: name("key", &key)?, version, form, size, links }.checked()?;
        let migrate = migrate.map(|migrate| -> Migrator {
            Arc::new(move |id: Id, version, bytes: &[u8]| {
                Writer::collect(|out| migrate(StoredValue { entity: Entity::of(id), version, bytes }, out))
            })
        });
        // Dropping the game's closure runs the game's code, so this copy keeps that from happening under the lock.
        let _migrate = migrate.clone();
        vault::register_type(&self.key, TypeSetup { schema, migrate, receivers: Vec::new() })?;
        self.find_type(&key)
    }

    /// The type that is registered under a key.
    pub fn find_type(&self, key: &str) -> Result<Type> {
        self.key.resident(|resident| {
            let setup = resident.vault.setup.types.get(key);
            let setup = setup.ok_or_else(|| error!(NotFound, "no type {key:?} is registered"))?;
            resident.members.key_of_type(&setup.schema).map(Type)
        })
    }

    /// Registers a migrator for a type that the game has dropped. Later loads and restores hand it each of the
    /// type's values and whether that was enabled, and keep none. The world holds the loaded state by then, so the
    /// migrator may set other components. Its error refuses the load.
    pub fn register_removed_type(
        &self,
        key: &str,
        migrator: impl Fn(&World, StoredValue, bool) -> Result + Send + Sync + 'static,
    ) -> Result {
        let (key, world) = (name("key", key)?, self.key());
        let call = Arc::new(move |id: Id, version, bytes: &[u8], enabled| {
            let value = StoredValue { entity: Entity::of(id), version, bytes };
            migrator(&Self::borrowed(world), value, enabled).map_err(Error::into_refusal)
        });
        self.key.with(|vault| {
            vault.setup.check_type_is_new(&key)?;
            vault.setup_mut().removed_types.insert(key, call.clone());
            Ok(())
        })
    }

    /// Discards all loaded components and all events of a key, registered or not. Tracking does not record it.
    pub fn discard_type(&self, key: &str) -> Result {
        self.change(|live| {
            live.state.entities.take_type(key);
            live.state.events.0.remove(key);
        })
    }
}

impl Type {
    pub(super) fn with<R>(self, work: impl FnOnce(&mut Vault, &SchemaRef) -> Result<R>) -> Result<R> {
        in_seat(self.0, "type", |resident| {
            let schema = resident.members.schema(self.0).ok_or_else(|| stale("type"))?;
            work(&mut resident.vault, schema)
        })
    }
}
