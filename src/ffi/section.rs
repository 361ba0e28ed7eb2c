//! Sections: the game's own state

use super::prelude::*;
use crate::api::SectionInfo;

/// Writes a section's state. level is one of TV_LEVEL_*. A failed write fails the save, even if unchecked.
pub type tv_section_save_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, writer: tv_writer, level: u32) -> tv_status>;

/// Replaces a section's state with what was written in the given version. The world holds the rest of the loaded
/// state already. Anything but TV_OK refuses the load: the world goes back, and this section and those before it
/// are given their earlier state again.
pub type tv_section_load_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, reader: tv_reader, version: u32) -> tv_status>;

/// Runs right after its section has loaded, before the next one does.
pub type tv_executor_fn = Option<unsafe extern "C" fn(user: *mut c_void, world: tv_world, id: *const c_char)>;

/// A part of the game's own state. The callbacks run for saves, loads, snapshots, restores and undo.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_section_info {
    pub struct_size: usize,
    pub id: *const c_char,
    /// By which TV_KIND_SECTIONS can pick it, or NULL.
    pub group: *const c_char,
    /// Both or neither. With neither, the game uses tv_section_set and tv_section_get.
    pub save: tv_section_save_fn,
    pub load: tv_section_load_fn,
    pub user: *mut c_void,
    /// The version that the game writes. A save with a higher one is refused.
    pub version: u32,
    /// Must be 0.
    pub reserved: u32,
}

impl Growing for tv_section_info {
    const FIRST_SIZE: usize = args::size_through!(reserved);
}

/// Registers a section. Sections save and load in this order. A duplicate id is refused, and the first stays.
/// One that a save lacks goes back to its state in the baseline, so register before taking that.
/// One that is registered during a load or restore gets its bytes in its turn. From a hook that runs after the
/// work, it gets them before this call returns, and is not registered if it cannot read them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_section_register(world: tv_world, info: *const tv_section_info) -> tv_status {
    guard(|| handles::world(world)?.register_section(section_info(args::read_struct(info, "info")?)?))
}

/// Takes a registration back, as when a mod is unloaded. The bytes that the section last saved or loaded stay.
/// Its callbacks and its executor are not started again; see Callbacks at the top for one that is running on
/// another thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_section_unregister(world: tv_world, id: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.unregister_section(args::text(id, "id")?))
}

/// Binds a registered section's one executor, in place of any other. NULL unbinds it. The one that it
/// replaces is not started again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_section_set_executor(
    world: tv_world,
    id: *const c_char,
    executor: tv_executor_fn,
    user: *mut c_void,
) -> tv_status {
    guard(|| {
        let (id, user) = (args::text(id, "id")?, User::new(user));
        let Some(executor) = executor else { return handles::world(world)?.remove_executor(id) };
        let c_id = args::c_string(id);
        handles::world(world)?.set_executor(id, move |_| executor(user.pointer(), world, c_id.as_ptr()))
    })
}

/// Sets the bytes of a section that has no callbacks. It need not be registered, but then each load reports it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_section_set(
    world: tv_world,
    id: *const c_char,
    version: u32,
    bytes: *const c_void,
    length: usize,
) -> tv_status {
    guard(|| handles::world(world)?.set_section(args::text(id, "id")?, version, args::value(bytes, length)?))
}

/// Copies a section's bytes and gives their version. For one with callbacks they are those that it last saved
/// or loaded. version may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_section_get(
    world: tv_world,
    id: *const c_char,
    version: *mut u32,
    buffer: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::new(buffer.cast::<u8>(), capacity, length)?;
        let section = handles::world(world)?.section(args::text(id, "id")?)?;
        out.fill(&section.bytes)?;
        Out::set_if_wanted(version, || Ok(section.version))
    })
}

/// Looks a section up: gives the version that it is registered in, or else stored in, and which of the two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_section_find(
    world: tv_world,
    id: *const c_char,
    version: *mut u32,
    registered: *mut bool,
) -> tv_status {
    guard(|| {
        let (version, registered) = (Out::new(version, "version")?, Out::new(registered, "registered")?);
        let status = handles::world(world)?.section_status(args::text(id, "id")?)?;
        version.set(status.version).and(registered.set(status.is_registered))
    })
}

/// Discards a section's bytes, if it has any, such as those of a mod that is gone for good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_section_remove(world: tv_world, id: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.remove_section(args::text(id, "id")?))
}

/// Lists the registered sections in their order, and then those that are only stored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_section_list(world: tv_world, out: *mut tv_names) -> tv_status {
    guard(|| Out::new(out, "out")?.set(super::names::lend(handles::world(world)?.section_ids()?)?))
}

unsafe fn section_info(info: tv_section_info) -> Result<SectionInfo> {
    args::check_reserved(info.reserved, "the section's")?;
    ensure!(
        info.save.is_some() == info.load.is_some(),
        InvalidArgument,
        "a section has both callbacks or neither"
    );
    let mut section = SectionInfo::new(args::text(info.id, "id")?).version(info.version);
    if let Some(group) = args::optional_text(info.group, "group")? {
        section = section.group(group);
    }
    let Some((save, load)) = info.save.zip(info.load) else { return Ok(section) };
    let user = User::new(info.user);
    Ok(section.callbacks(
        move |_, writer, level| {
            objects::lend(writer, |writer| accepted(save(user.pointer(), writer, level as u32)))
        },
        move |_, reader, version| {
            objects::lend(reader, |reader| accepted(load(user.pointer(), reader, version)))
        },
    ))
}
