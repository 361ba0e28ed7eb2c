use super::args::{Growing, c_string};
use super::details::LentDetails;
use super::options::save_options;
use super::prelude::*;
use super::save::{Source, reporting};
use crate::api::vault::load;
use crate::format::Head;
use crate::storage::Disk;
use crate::storage::slots::{self, Listed, NewSave};
use std::time::{SystemTime, UNIX_EPOCH};

/// The descriptions of some saves, for a load menu.
pub type tv_catalog = u64;

/// One save of a catalog. Its strings are valid until the catalog is destroyed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_save_info {
    pub struct_size: usize,
    /// The slot's name.
    pub name: *const c_char,
    /// Why status is not TV_OK, or "".
    pub message: *const c_char,
    /// TV_OK, or why the slot's own file cannot be loaded, such as TV_ERROR_DAMAGED.
    pub status: tv_status,
    /// Not 0 if the file cannot be loaded but its backup can. The fields below and the details are then the backup's.
    pub from_backup: u32,
    /// One of TV_KIND_*.
    pub kind: u32,
    /// One of TV_LEVEL_*.
    pub level: u32,
    /// The release that it was made on, or 0 if it stands alone.
    pub release: u64,
    /// In bytes.
    pub size: u64,
}

impl Growing for tv_save_info {
    const FIRST_SIZE: usize = args::size_through!(size);
}

struct Entry {
    listed: Listed,
    /// The name and the fault.
    texts: [CString; 2],
    details: LentDetails,
}

struct Catalog(Vec<Entry>);

impl Object for Catalog {
    const KIND: HandleKind = HandleKind::Catalog;
}

fn create(saves: Vec<Listed>) -> Result<tv_catalog> {
    let entry = |mut listed: Listed| {
        let fault = listed.fault.as_ref().map_or(String::new(), ToString::to_string);
        let details = LentDetails::new(listed.save.as_mut().and_then(|(head, _)| head.details.take()));
        Entry { texts: [c_string(&listed.name), c_string(&fault)], details, listed }
    };
    objects::create(Catalog(saves.into_iter().map(entry).collect()))
}

unsafe fn save(
    source: Source,
    level: u32,
    options: *const tv_save_options,
    folder: *const c_char,
    name: *const c_char,
) -> Result {
    let (mut options, folder, name) =
        (save_options(level, options)?, args::path(folder, "folder")?, args::text(name, "name")?);
    let details = options.details.get_or_insert_default();
    // Bare WebAssembly has no clock, and no files either, which the write will say.
    if details.time == 0 && !cfg!(target_os = "unknown") {
        details.time = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64);
    }
    source.save(&options, |save, snapshot| {
        crate::storage::check_may_replace(&Disk, &slots::path_of(folder, name)?, &snapshot.state)?;
        let versions = &snapshot.versions;
        let save = NewSave { bytes: &save.to_vec()?, versions, without_backup: options.without_backup };
        slots::write(&Disk, folder, name, &save)
    })
}

/// Like tv_world_save, to a named slot in a folder, which is created if need be. Any text serves as a name;
/// the file is "<name>.tvs", with unsafe characters escaped. The slot's last intact save becomes its backup.
/// After a crash, a power cut or a full disk, the old or the new save loads.
/// An old save or backup that this game cannot read, for its format or the version of a registered section or
/// type, becomes a slot of its own: "<name> (kept 1)", or the next free number. Links, modes and other writers
/// are treated as by tv_world_save_file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_save_slot(
    world: tv_world,
    level: u32,
    options: *const tv_save_options,
    folder: *const c_char,
    name: *const c_char,
) -> tv_status {
    guard(|| save(Source::World(world), level, options, folder, name))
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
    guard(|| save(Source::Snapshot(snapshot), level, options, folder, name))
}

/// Like tv_world_load, from a slot. A damaged slot falls back to its backup, with TV_NOTE_BACKUP_USED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_load_slot(
    world: tv_world,
    folder: *const c_char,
    name: *const c_char,
    options: *const tv_load_options,
    report: *mut tv_report,
) -> tv_status {
    guard(|| {
        let (folder, name) = (args::path(folder, "folder")?, args::text(name, "name")?);
        reporting(options, report, |options| {
            slots::load(&Disk, folder, name, |bytes| load(&WorldHandle(world), bytes, options))
        })
    })
}

/// Deletes a slot and its backup. One that is not there is TV_ERROR_NOT_FOUND. The saves that were kept aside
/// from it stay, and so does a file that it is a symbolic link to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_slot_delete(folder: *const c_char, name: *const c_char) -> tv_status {
    guard(|| slots::delete(&Disk, args::path(folder, "folder")?, args::text(name, "name")?))
}

/// Describes a folder's slots, by name. It needs no world, and reads only the start of each file: it checks
/// the length and the first 256 KiB, and leaves damage further in for the load to find. A folder that is not
/// there has no slots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_slot_list(folder: *const c_char, out: *mut tv_catalog) -> tv_status {
    guard(|| Out::new(out, "out")?.set(create(slots::list(&Disk, args::path(folder, "folder")?)?)?))
}

/// Checks the checksums of a save in memory, and describes it in a catalog of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_save_describe(
    bytes: *const u8,
    length: usize,
    out: *mut tv_catalog,
) -> tv_status {
    guard(|| {
        let (out, (head, _)) =
            (Out::new(out, "out")?, crate::format::check(args::slice(bytes, length, "bytes")?)?);
        out.set(create(vec![Listed { name: String::new(), fault: None, save: Some((head, length as u64)) }])?)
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
        let Entry { listed: Listed { fault, save, .. }, texts, .. } = args::item(&catalog.0, index)?;
        let of_head = |field: fn(&Head) -> u64| save.as_ref().map_or(0, |(head, _)| field(head));
        let info = tv_save_info {
            struct_size: 0,
            name: texts[0].as_ptr(),
            message: texts[1].as_ptr(),
            status: fault.as_ref().map_or(TV_OK, |fault| fault.kind() as tv_status),
            from_backup: (fault.is_some() && save.is_some()).into(),
            kind: of_head(|head| head.kind as u64) as u32,
            level: of_head(|head| head.level as u64) as u32,
            release: of_head(|head| head.stamp.map_or(0, |stamp| stamp.release)),
            size: save.as_ref().map_or(0, |(_, size)| *size),
        };
        args::write_struct(out, info)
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
