//! Types of components and events

use super::prelude::*;
use crate::api::{Form, StoredValue, TypeInfo};

/// A type of component or event, as registered on one world.
pub type tv_type = u64;

/// The shape of a type's values: size bytes each.
pub const TV_SHAPE_FIXED: u32 = 0;
/// No bytes: an entity has it or has not.
pub const TV_SHAPE_TAG: u32 = 1;
/// Any number of elements of size bytes each.
pub const TV_SHAPE_LIST: u32 = 2;
/// Any bytes.
pub const TV_SHAPE_BYTES: u32 = 3;

/// Writes a value that is stored in an older version as the registered version has it, say with
/// tv_writer_put_raw. entity is 0 for an event. The world does not hold the loaded state yet. It may be
/// given a value again if something is registered meanwhile.
pub type tv_migrate_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        entity: tv_entity,
        version: u32,
        value: *const c_void,
        size: usize,
        out: tv_writer,
    ) -> tv_status,
>;

/// Is given a stored value of a type that the game no longer has. The world holds the loaded state, so it may
/// set other components. entity is 0 for an event. Anything but TV_OK refuses the load.
pub type tv_removed_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        entity: tv_entity,
        version: u32,
        value: *const c_void,
        size: usize,
        enabled: bool,
    ) -> tv_status,
>;

/// A type. Unless it has fields, values are stored as the bytes that they are, so zero a struct's padding.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_type_info {
    pub struct_size: usize,
    /// A name or a GUID's text, by which saves know the type for good.
    pub key: *const c_char,
    /// The offsets at which a value, or each element of a list, holds a tv_entity. Loads repair these links.
    pub links: *const u32,
    pub link_count: usize,
    /// Without it, a value of an older version is TV_ERROR_VERSION, unless both versions have fields.
    pub migrate: tv_migrate_fn,
    pub user: *mut c_void,
    /// One of TV_SHAPE_*.
    pub shape: u32,
    /// Of a fixed value or of a list's element, in bytes; 0 for tags and bytes.
    pub size: u32,
    /// Raise it for a change that needs migrate. Without fields, that is any change of layout.
    pub version: u32,
    /// Must be 0.
    pub reserved: u32,
}

impl Growing for tv_type_info {
    const FIRST_SIZE: usize = args::size_through!(reserved);
}

/// Registers a type. What the world and its baseline already hold of it is migrated at once. During a load or
/// restore, so is the state to which a refusal would go back. Undo steps are migrated when they are taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_type_register(
    world: tv_world,
    info: *const tv_type_info,
    out: *mut tv_type,
) -> tv_status {
    guard(|| {
        let (info, out) = (args::read_struct(info, "info")?, Out::new(out, "out")?);
        out.set(handles::world(world)?.register_type(type_info(info)?)?.handle())
    })
}

/// Gives the type that is registered under a key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_type_find(world: tv_world, key: *const c_char, out: *mut tv_type) -> tv_status {
    guard(|| Out::new(out, "out")?.set(handles::world(world)?.find_type(args::text(key, "key")?)?.handle()))
}

/// Registers a migrator for a type that the game has dropped. Later loads and restores hand it each of the
/// type's components, tags and events, and keep none. Without one, they are reported and kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_type_register_removed(
    world: tv_world,
    key: *const c_char,
    migrator: tv_removed_fn,
    user: *mut c_void,
) -> tv_status {
    guard(|| {
        let (key, user) = (args::text(key, "key")?, User::new(user));
        let migrator = migrator
            .ok_or_else(|| error!(NullPointer, "migrator is NULL; tv_type_discard drops a type's values"))?;
        handles::world(world)?.register_removed_type(
            key,
            move |_, StoredValue { entity, version, bytes }, enabled| {
                let entity = entity.unwrap_or_default().to_bits();
                args::aligned(bytes, |value| {
                    accepted(migrator(user.pointer(), entity, version, value, bytes.len(), enabled))
                })
            },
        )
    })
}

/// Discards all loaded components and all events of a key, registered or not. Tracking does not record it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_type_discard(world: tv_world, key: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.discard_type(args::text(key, "key")?))
}

pub(super) unsafe fn type_info(info: tv_type_info) -> Result<TypeInfo> {
    args::check_reserved(info.reserved, "the type's")?;
    let form = args::known(Form::from_number(info.shape), info.shape, "TV_SHAPE_*")?;
    let mut described = TypeInfo::new(args::text(info.key, "key")?, form, info.size).version(info.version);
    for offset in args::slice(info.links, info.link_count, "links")? {
        described = described.link(*offset as usize);
    }
    let Some(migrate) = info.migrate else { return Ok(described) };
    let user = User::new(info.user);
    Ok(described.migrate(move |StoredValue { entity, version, bytes }, out| {
        let entity = entity.unwrap_or_default().to_bits();
        args::aligned(bytes, |value| {
            objects::lend(out, |out| {
                accepted(migrate(user.pointer(), entity, version, value, bytes.len(), out))
            })
        })
    }))
}
