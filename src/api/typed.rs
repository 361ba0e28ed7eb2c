//! Components and events as the game's own structs.

use super::entities::Entity;
use super::entity_views::check_counts;
use super::types::{Type, TypeInfo};
use super::world::World;
use crate::base::error::{Result, ensure};
use crate::entity::{Form, Want};
use bytemuck::Pod;
use std::marker::PhantomData;

/// A [`Type`] whose values are a `T` each, or with `Typed<[T]>` a list of them. It has all methods of a `Type` too.
///
/// ```
/// use tilevault::{Entity, Level, TypeInfo, World};
///
/// #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
/// #[repr(C)]
/// struct Hunts {
///     prey: Entity,
///     speed: f64,
/// }
///
/// let world = World::new()?;
/// let info = TypeInfo::of::<Hunts>("hunts").link(std::mem::offset_of!(Hunts, prey));
/// let hunts = world.register_type(info)?.typed::<Hunts>()?;
/// let (wolf, deer) = (world.create_entity("forest")?, world.create_entity("forest")?);
/// hunts.set(wolf, Hunts { prey: deer, speed: 1.5 })?;
///
/// world.load(&world.save(Level::Low)?)?;
/// assert_eq!(hunts.get(wolf)?.prey, deer);
/// # Ok::<(), tilevault::Error>(())
/// ```
pub struct Typed<T: ?Sized>(Type, PhantomData<fn(&T)>);

impl World {
    /// Registers [`TypeInfo::of`] a struct that has no links and needs no migration.
    pub fn register<T: Pod>(&self, key: &str) -> Result<Typed<T>> {
        self.register_type(TypeInfo::of::<T>(key))?.typed()
    }
}

impl Type {
    /// The same type, for values of a `T` each. It fails unless the type is a fixed one or a tag of that size.
    pub fn typed<T: Pod>(self) -> Result<Typed<T>> {
        self.check_layout(if size_of::<T>() == 0 { Form::Tag } else { Form::Fixed }, size_of::<T>())?;
        Ok(Typed(self, PhantomData))
    }

    /// The same type, for lists of `T`. It fails unless the type is a list with elements of that size.
    pub fn typed_list<T: Pod>(self) -> Result<Typed<[T]>> {
        self.check_layout(Form::List, size_of::<T>())?;
        Ok(Typed(self, PhantomData))
    }

    fn check_layout(self, form: Form, size: usize) -> Result {
        self.look(Want::NOTHING, |_, schema| {
            let (key, wanted) = (&schema.key, form.describe(size as u32));
            let fits = schema.form == form && schema.size as usize == size;
            ensure!(fits, WrongType, "type {key:?} is {}, not {wanted}", schema.form.describe(schema.size));
            Ok(())
        })
    }
}

/// Unlike a cast of the slice, this also takes a `T` with no bytes.
fn bytes_of<T: Pod>(values: &[T]) -> &[u8] {
    bytemuck::try_cast_slice(values).unwrap_or_default()
}

impl<T: Pod> Typed<T> {
    /// Adds or replaces an entity's component.
    pub fn set(self, entity: Entity, value: T) -> Result {
        self.set_bytes(entity, bytemuck::bytes_of(&value))
    }

    /// Like [`Type::supply_bytes`].
    pub fn supply(self, entity: Entity, value: T) -> Result {
        self.supply_bytes(entity, bytemuck::bytes_of(&value))
    }

    /// An entity's component, which it must have.
    pub fn get(self, entity: Entity) -> Result<T> {
        self.read_bytes(entity, |bytes| Ok(bytemuck::pod_read_unaligned(bytes)))
    }

    /// Sets the component of each entity to the value at the same index, all or nothing.
    pub fn write(self, entities: &[Entity], values: &[T]) -> Result {
        check_counts(entities, values)?;
        self.write_strided(entities, bytes_of(values), 0)
    }

    /// Copies the component of each entity to the value at the same index. All must have it.
    pub fn read(self, entities: &[Entity], values: &mut [T]) -> Result {
        check_counts(entities, values)?;
        self.read_strided(entities, bytemuck::try_cast_slice_mut(values).unwrap_or_default(), 0)
    }

    /// Like [`Type::send_bytes`].
    pub fn send(self, event: T) -> Result {
        self.send_bytes(bytemuck::bytes_of(&event))
    }

    /// Like [`Type::receive_bytes`].
    pub fn receive(self, receiver: &str) -> Result<Option<T>> {
        Ok(self.receive_bytes(receiver)?.map(|bytes| bytemuck::pod_read_unaligned(&bytes)))
    }
}

impl<T: Pod> Typed<[T]> {
    /// Adds or replaces an entity's list.
    pub fn set(self, entity: Entity, list: &[T]) -> Result {
        self.set_bytes(entity, bytes_of(list))
    }

    /// Like [`Type::supply_bytes`].
    pub fn supply(self, entity: Entity, list: &[T]) -> Result {
        self.supply_bytes(entity, bytes_of(list))
    }

    /// An entity's list, which it must have.
    pub fn get(self, entity: Entity) -> Result<Vec<T>> {
        self.read_bytes(entity, |bytes| Ok(bytemuck::pod_collect_to_vec(bytes)))
    }
}

impl<T: ?Sized> std::ops::Deref for Typed<T> {
    type Target = Type;

    fn deref(&self) -> &Type {
        &self.0
    }
}

// Deriving these would ask the same of `T`.
impl<T: ?Sized> Copy for Typed<T> {}

impl<T: ?Sized> Clone for Typed<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> std::fmt::Debug for Typed<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(out)
    }
}
