//! Registering the types of components and events.

use super::arguments::{check_name, name};
use super::entities::{Entity, ids};
use super::seats::{Need, in_seat_with, stale};
use super::vault::{self, Access, Migrator, TypeSetup, Vault};
use super::world::World;
use super::writer::Writer;
use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::{MAX_COMPONENT_BYTES, check_size};
use crate::entity::Want;
use crate::entity::{Bytes, Entities, Field, Fields, Form, Id, Schema, SchemaRef, reserved_type};
use bytemuck::Pod;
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
    fields: Vec<Field>,
    defaults: Option<Vec<u8>>,
    migrate: Option<Migration>,
}

impl TypeInfo {
    /// `size` is the bytes of a fixed value or of a list's element, and 0 for the other forms.
    pub fn new(key: &str, form: Form, size: u32) -> Self {
        Self {
            key: key.to_owned(),
            form,
            size,
            version: 0,
            links: Vec::new(),
            fields: Vec::new(),
            defaults: None,
            migrate: None,
        }
    }

    /// A type whose values are one `T` each, or a tag if `T` has no bytes.
    pub fn of<T: Pod>(key: &str) -> Self {
        let size = u32::try_from(size_of::<T>()).unwrap_or(u32::MAX);
        Self::new(key, if size == 0 { Form::Tag } else { Form::Fixed }, size)
    }

    /// A type whose values are any number of `T`.
    pub fn list_of<T: Pod>(key: &str) -> Self {
        Self { form: Form::List, ..Self::of::<T>(key) }
    }

    /// Raise it for a change that needs [`Self::migrate`], which without fields is any change of layout. It starts at 0.
    pub fn version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// Says that a value, or each element of a list, holds an [`Entity`] at this offset. Loads repair such links.
    pub fn link(mut self, offset: usize) -> Self {
        self.links.push(u32::try_from(offset).unwrap_or(u32::MAX));
        self
    }

    /// Describes one field. A described type needs no code when its layout changes, as a load matches fields by name.
    /// An update merges its components field by field. Bytes that are in no field are padding, and are stored as 0.
    ///
    /// ```
    /// use std::mem::offset_of;
    /// use tilevault::{Field, FieldKind, Level, TypeInfo, World};
    ///
    /// let old_game = World::new()?;
    /// let hp = Field::new("hp", FieldKind::I16, 0);
    /// let stats = old_game.register_type(TypeInfo::of::<i16>("stats").field(hp))?.typed::<i16>()?;
    /// let wolf = old_game.create_entity("forest")?;
    /// stats.set(wolf, 42)?;
    ///
    /// #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    /// #[repr(C)]
    /// struct Stats {
    ///     speed: f32,
    ///     health: i32,
    /// }
    /// let info = TypeInfo::of::<Stats>("stats")
    ///     .field(Field::new("speed", FieldKind::F32, offset_of!(Stats, speed)))
    ///     .field(Field::new("health", FieldKind::I32, offset_of!(Stats, health)).old_name("hp"))
    ///     .defaults(&Stats { speed: 1.5, health: 100 });
    /// let new_game = World::new()?;
    /// let stats = new_game.register_type(info)?.typed::<Stats>()?;
    /// new_game.load(&old_game.save(Level::Low)?)?;
    /// assert_eq!(stats.get(wolf)?, Stats { speed: 1.5, health: 42 });
    /// # Ok::<(), tilevault::Error>(())
    /// ```
    pub fn field(mut self, field: Field) -> Self {
        self.fields.push(field);
        self
    }

    /// A whole value, from which a load takes the fields that a stored value lacks. Otherwise they are 0.
    pub fn defaults<T: Pod>(self, value: &T) -> Self {
        self.default_bytes(bytemuck::bytes_of(value))
    }

    /// Like [`Self::defaults`], for a type whose size is known only at run time.
    pub fn default_bytes(self, value: &[u8]) -> Self {
        Self { defaults: Some(value.to_vec()), ..self }
    }

    /// Writes a value of an older version as this version has it. Without a migration, such a value fails the load,
    /// unless both versions have fields.
    pub fn migrate(
        self,
        migrate: impl Fn(StoredValue, &mut Writer) -> Result + Send + Sync + 'static,
    ) -> Self {
        Self { migrate: Some(Box::new(migrate)), ..self }
    }

    fn schema(&self) -> Result<SchemaRef> {
        check_is_the_games(&self.key)?;
        let key = name("key", &self.key)?;
        check_size("a component type's value", self.size as usize, MAX_COMPONENT_BYTES)?;
        let mut names = self.fields.iter().flat_map(|field| [&field.name].into_iter().chain(&field.old_name));
        let fields = names
            .try_for_each(|name| check_name("a field's name", name))
            .and_then(|()| Fields::new(self.fields.clone(), self.size))
            .map_err(|error| error.within(format_args!("type {key:?}")))?;
        let mut links = self.links.clone();
        links.sort_unstable();
        if links.is_empty() {
            links.extend(fields.links());
        }
        Schema { key, version: self.version, form: self.form, size: self.size, links, fields }.checked()
    }

    fn default_value(&self) -> Result<Bytes> {
        let (key, size) = (&self.key, if self.fields.is_empty() { 0 } else { self.size as usize });
        let Some(value) = &self.defaults else { return Ok(vec![0; size].into()) };
        ensure!(!self.fields.is_empty(), InvalidArgument, "type {key:?} has defaults, and no fields");
        ensure!(
            value.len() == size,
            InvalidArgument,
            "the defaults of type {key:?} have {} bytes, not {size}",
            value.len()
        );
        Ok(value.as_slice().into())
    }
}

pub(super) fn not_registered(key: &str) -> Error {
    error!(NotFound, "no type {key:?} is registered")
}

fn check_is_the_games(key: &str) -> Result {
    ensure!(reserved_type(key).is_none(), InvalidArgument, "the key {key:?} is the library's own");
    Ok(())
}

impl World {
    /// Registers a type. What the world and its baseline already hold of it is migrated at once.
    pub fn register_type(&self, info: TypeInfo) -> Result<Type> {
        let schema = info.schema()?;
        let defaults = info.default_value()?;
        let TypeInfo { key, migrate, .. } = info;
        let migrate = migrate.map(|migrate| -> Migrator {
            Arc::new(move |id: Id, version, bytes: &[u8]| {
                Writer::collect(|out| migrate(StoredValue { entity: Entity::of(id), version, bytes }, out))
            })
        });
        // Dropping the game's closure runs the game's code, so this copy keeps that from happening under the lock.
        let _migrate = migrate.clone();
        vault::register_type(
            &self.key,
            TypeSetup { schema, migrate, defaults, receivers: Default::default() },
        )?;
        self.find_type(&key)
    }

    /// The type that is registered under a key.
    pub fn find_type(&self, key: &str) -> Result<Type> {
        self.key.resident(Need::Reading, |resident| {
            let schema = match &resident.view {
                Some(registered) => registered.types.get(key).map(|known| &known.schema),
                None => resident.vault.setup.types.get(key).map(|setup| &setup.schema),
            };
            resident.members.key_of_type(schema.ok_or_else(|| not_registered(key))?).map(Type)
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
        check_is_the_games(key)?;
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
        check_is_the_games(key)?;
        self.key.live_with(Need::Everything, Want::ALL, |live| {
            live.discard_type(key);
            Ok(())
        })
    }
}

impl Type {
    pub(super) fn turn<R>(
        self,
        need: Need,
        want: Want,
        work: impl FnOnce(&mut Vault, &SchemaRef) -> Result<R>,
    ) -> Result<R> {
        in_seat_with(self.0, need, want, |resident| {
            let schema = resident.members.schema(self.0).ok_or_else(|| stale("type"))?;
            work(&mut resident.vault, schema)
        })
    }

    /// `work` must leave the floors alone, since their grids may be at hand.
    pub(super) fn with<R>(self, work: impl FnOnce(&mut Vault, &SchemaRef) -> Result<R>) -> Result<R> {
        self.turn(Need::Editing, Want::NOTHING, work)
    }

    /// Like [`Self::with`], for a change to these entities.
    pub(super) fn edit(
        self,
        entities: &[Entity],
        edit: impl FnOnce(&mut Vault, &SchemaRef) -> Result,
    ) -> Result {
        self.turn(Need::Editing, Want::ids(ids(entities)), edit)
    }

    pub(super) fn look<R>(
        self,
        want: Want,
        look: impl FnOnce(&Entities, &SchemaRef) -> Result<R>,
    ) -> Result<R> {
        self.turn(Need::Reading, want, |vault, schema| look(&vault.live.state.entities, schema))
    }
}
