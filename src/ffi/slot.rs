//! Slots, and the catalog for a load menu

use super::details::LentDetails;
use super::options::{load_options, save_options};
use super::prelude::*;
use crate::api::{SaveInfo, Slot, delete_slot, list_slots};

/// The descriptions of some saves, for a load menu.
pub type tv_catalog = u64;

/// One save of a catalog. Its strings are valid until the catalog is destroyed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_save_info {
    pub struct_size: usize,
    /// The name of the slot, or of the save in a store.
    pub name: *const c_char,
    /// Why status is not TV_OK, or "".
    pub message: *const c_char,
    /// TV_OK, or why the save itself cannot be loaded, such as TV_ERROR_DAMAGED.
    pub status: tv_status,
    /// Not 0 if a slot's file cannot be loaded but its backup can. The fields below and the details are then the backup's.
    pub from_backup: u32,
    /// One of TV_KIND_*.
    pub kind: u32,
    /// One of TV_LEVEL_*.
    pub level: u32,
    /// The release that it was made on, or 0 if it stands alone.
    pub release: u64,
    /// In bytes. In a store, that includes the pages that it shares.
    pub size: u64,
}

/// The struct as C has it since version 1.1. Set `base.struct_size` to the size of this one, and cast its pointer.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_save_info_v1_1 {
    pub base: tv_save_info,
    /// Not 0 if loading it takes a key. Only a load checks that the other fields and the details are those that were sealed.
    pub is_sealed: u32,
    /// Always 0.
    pub reserved: u32,
}

impl Growing for tv_save_info_v1_1 {
    const FIRST_SIZE: usize = size_of::<tv_save_info>();
}

/// Like tv_world_save, to a named slot in a folder, which is created if need be. Any text serves as a name;
/// the file is "<name>.tvs", with unsafe characters escaped. The slot's last intact save becomes its backup.
/// After a crash, a power cut or a full disk, the old or the new save loads.
/// An old save or backup that this game cannot read, for its format, its seal, or the version or the fields of a
/// registered section or type, becomes a slot of its own: "<name> (kept 1)", or the next free number. Links, modes
/// and other writers are treated as by tv_world_save_file.
/// It gives TV_ERROR_UNLOADED instead of replacing a part that holds entities which are unloaded now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_save_slot(
    world: tv_world,
    level: u32,
    options: *const tv_save_options,
    folder: *const c_char,
    name: *const c_char,
) -> tv_status {
    guard(|| {
        let (folder, name) = (args::text(folder, "folder")?, args::text(name, "name")?);
        handles::world(world)?.save_slot(folder, name, save_options(level, options)?)
    })
}

/// Like tv_world_save_slot, for a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_save_slot(
    snapshot: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
    folder: *const c_char,
    name: *const c_char,
) -> tv_status {
    guard(|| {
        let (folder, name) = (args::text(folder, "folder")?, args::text(name, "name")?);
        snapshot::open(snapshot)?.save_slot(folder, name, save_options(level, options)?)
    })
}

/// Like tv_world_load, from a slot. A damaged slot falls back to its backup, with TV_NOTE_BACKUP_USED.
/// One whose seal does not hold is TV_ERROR_BAD_SEAL, and does not fall back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_load_slot(
    world: tv_world,
    folder: *const c_char,
    name: *const c_char,
    options: *const tv_load_options,
    report: *mut tv_report,
) -> tv_status {
    guard(|| {
        let (folder, name) = (args::text(folder, "folder")?, args::text(name, "name")?);
        let outcome = handles::world(world)?.load_slot(folder, name, &load_options(options)?)?;
        Out::set_if_wanted(report, || super::report::lend(outcome))
    })
}

/// Deletes a slot and its backup. One that is not there is TV_ERROR_NOT_FOUND. The saves that were kept aside
/// from it stay, and so does a file that it is a symbolic link to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_slot_delete(folder: *const c_char, name: *const c_char) -> tv_status {
    guard(|| delete_slot(args::text(folder, "folder")?, args::text(name, "name")?))
}

/// Describes a folder's slots, by name. It needs no world, and reads only the start of each file: it checks
/// the length and the first 256 KiB, and leaves damage further in for the load to find. A folder that is not
/// there has no slots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_slot_list(folder: *const c_char, out: *mut tv_catalog) -> tv_status {
    guard(|| Out::new(out, "out")?.set(lend(list_slots(args::text(folder, "folder")?)?)?))
}

/// Checks the checksums of a save in memory, and describes it in a catalog of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_save_describe(
    bytes: *const u8,
    length: usize,
    out: *mut tv_catalog,
) -> tv_status {
    guard(|| {
        let out = Out::new(out, "out")?;
        let save = SaveInfo::of(args::slice(bytes, length, "bytes")?)?;
        out.set(lend(vec![Slot { name: String::new(), fault: None, save: Some(save) }])?)
    })
}

/// Gives the number of saves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_catalog_count(catalog: tv_catalog, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Catalog>(catalog)?.0.len()))
}

/// Describes one save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_catalog_get(
    catalog: tv_catalog,
    index: usize,
    out: *mut tv_save_info,
) -> tv_status {
    guard(|| {
        let catalog = objects::get::<Catalog>(catalog)?;
        let Entry { slot: Slot { fault, save, .. }, name, message, .. } = args::item(&catalog.0, index)?;
        let base = tv_save_info {
            struct_size: 0,
            name: name.as_ptr(),
            message: message.as_ptr(),
            status: fault.as_ref().map_or(TV_OK, |fault| fault.kind() as tv_status),
            from_backup: (fault.is_some() && save.is_some()).into(),
            kind: save.as_ref().map_or(0, |save| save.kind as u32),
            level: save.as_ref().map_or(0, |save| save.level as u32),
            release: save.as_ref().and_then(|save| save.release).unwrap_or(0),
            size: save.as_ref().map_or(0, |save| save.size),
        };
        let is_sealed = save.as_ref().is_some_and(|save| save.is_sealed).into();
        args::write_struct(out.cast(), tv_save_info_v1_1 { base, is_sealed, reserved: 0 })
    })
}

/// Gives one save's details, which are empty if it has none. They are valid until the catalog is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_catalog_get_details(
    catalog: tv_catalog,
    index: usize,
    out: *mut tv_details,
) -> tv_status {
    guard(|| args::write_struct(out, args::item(&objects::get::<Catalog>(catalog)?.0, index)?.details.view()))
}

/// Frees the catalog and its strings.
#[unsafe(no_mangle)]
pub extern "C" fn tv_catalog_destroy(catalog: tv_catalog) -> tv_status {
    guard(|| objects::destroy::<Catalog>(catalog))
}

/// A slot with its texts as C strings.
struct Entry {
    slot: Slot,
    name: CString,
    message: CString,
    details: LentDetails,
}

struct Catalog(Vec<Entry>);

impl Lent for Catalog {
    const KIND: HandleKind = HandleKind::Catalog;
}

pub(super) fn lend(slots: Vec<Slot>) -> Result<tv_catalog> {
    let entry = |mut slot: Slot| Entry {
        name: args::c_string(&slot.name),
        message: args::c_string(&slot.fault.as_ref().map_or(String::new(), ToString::to_string)),
        details: LentDetails::new(slot.save.as_mut().and_then(|save| save.details.take())),
        slot,
    };
    objects::create(Catalog(slots.into_iter().map(entry).collect()))
}
