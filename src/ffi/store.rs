//! Stores

use super::options::{load_options, save_options};
use super::prelude::*;
use super::save::callback;
use crate::api::{Store, StoreOptions};

/// Any number of named saves, which share what they have in common. A save writes only the pages that the store lacks,
/// and a world can leave the regions and the clusters that it evicts there. Any thread may call.
pub type tv_store = u64;

/// A flag of tv_store_options: fail with TV_ERROR_NOT_FOUND instead of creating the store.
pub const TV_STORE_MUST_EXIST: u32 = 1;

/// How to open a store. All zeros is like a NULL pointer to it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_store_options {
    pub struct_size: usize,
    /// Which of a PostgreSQL database's stores, or NULL for the one named "default".
    pub name: *const c_char,
    /// TV_STORE_* flags.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
}

impl Growing for tv_store_options {
    const FIRST_SIZE: usize = args::size_through!(reserved);
}

impl Lent for Store {
    const KIND: HandleKind = HandleKind::Store;
}

unsafe fn store_options(options: *const tv_store_options) -> Result<StoreOptions> {
    let Some(given) = args::optional_struct(options, "options")? else { return Ok(StoreOptions::new()) };
    args::check_reserved(given.reserved, "the options'")?;
    let has = args::flags(given.flags, &[TV_STORE_MUST_EXIST], "TV_STORE_*")?;
    Ok(StoreOptions {
        name: args::optional_text(given.name, "name")?.map(Into::into),
        must_exist: has(TV_STORE_MUST_EXIST),
    })
}

/// Opens a store. location is the path of a file, which is created if need be, or a postgres:// URL. options may be NULL.
/// The file's folder must exist. While the store is open, and after a crash, the latest saves may be in the file
/// "<path>-wal" beside it. So copy or sync the file only after tv_store_close.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_open(
    location: *const c_char,
    options: *const tv_store_options,
    out: *mut tv_store,
) -> tv_status {
    guard(|| {
        let (out, location) = (Out::new(out, "out")?, args::text(location, "location")?);
        out.set(objects::create(Store::open_with(location, &store_options(options)?)?)?)
    })
}

/// Makes the handle stale, and leaves all saves in the store's one file.
/// The store itself stays open while a world, an undo step or a snapshot has pages in it.
#[unsafe(no_mangle)]
pub extern "C" fn tv_store_close(store: tv_store) -> tv_status {
    guard(|| objects::destroy::<Store>(store))
}

/// Like tv_world_save_slot, to a store. After a crash, a power cut or a full disk, the old or the new save loads. The
/// regions and the clusters that are evicted then leave memory. There is no backup but those that tv_store_copy makes.
///
/// If another writer has changed the save since this handle loaded or saved it, that is TV_ERROR_CONFLICT. A handle
/// that has done neither, such as a new one, replaces what the name holds. An old save
/// that this game cannot read, or that this handle found damaged when it tried to load it, is first kept as
/// "<name> (kept 1)" or the next free number.
/// TV_SAVE_UNLOAD is refused. A save that is filtered, that ignores the baseline or that is at TV_LEVEL_NONE needs the
/// whole world in memory, and frees nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_save_store(
    world: tv_world,
    level: u32,
    options: *const tv_save_options,
    store: tv_store,
    name: *const c_char,
) -> tv_status {
    guard(|| {
        handles::world(world)?.save_store(
            &*objects::get(store)?,
            args::text(name, "name")?,
            save_options(level, options)?,
        )
    })
}

/// Like tv_world_save_store, for a snapshot on a worker. Its world frees what is evicted at its next snapshot or eviction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_save_store(
    snapshot: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
    store: tv_store,
    name: *const c_char,
) -> tv_status {
    guard(|| {
        snapshot::open(snapshot)?.save_store(
            &*objects::get(store)?,
            args::text(name, "name")?,
            save_options(level, options)?,
        )
    })
}

/// Like tv_world_load, from a store. If the baseline or a type has changed, it reads all that this affects at once.
/// Otherwise it leaves the regions of generated layers, and the clusters that were evicted, until a call needs them.
/// Such a call waits for the store, under no lock. It fails with TV_ERROR_DAMAGED if a page is, and the rest goes on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_load_store(
    world: tv_world,
    store: tv_store,
    name: *const c_char,
    options: *const tv_load_options,
    report: *mut tv_report,
) -> tv_status {
    guard(|| {
        let outcome = handles::world(world)?.load_store(
            &*objects::get(store)?,
            args::text(name, "name")?,
            &load_options(options)?,
        )?;
        Out::set_if_wanted(report, || super::report::lend(outcome))
    })
}

/// Gives up the regions and the clusters whose pages are damaged, which saves otherwise go on referring to. Each gets a
/// TV_NOTE_PAGE_DAMAGED, and is then as if never edited. It reads every page of the world. Where it finds damage, it keeps
/// the rest of that layer, or of the entities, in memory until the next save. report may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_discard_damaged(world: tv_world, report: *mut tv_report) -> tv_status {
    guard(|| {
        let outcome = handles::world(world)?.discard_damaged()?;
        Out::set_if_wanted(report, || super::report::lend(outcome))
    })
}

/// Describes a store's saves, by name. A save's size counts the pages that it shares too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_list(store: tv_store, out: *mut tv_catalog) -> tv_status {
    guard(|| Out::new(out, "out")?.set(super::slot::lend(objects::get::<Store>(store)?.list()?)?))
}

/// Gives a save a second name, and replaces what had that name. It copies no page, so it suits backups.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_copy(
    store: tv_store,
    name: *const c_char,
    new_name: *const c_char,
) -> tv_status {
    guard(|| objects::get::<Store>(store)?.copy(args::text(name, "name")?, args::text(new_name, "new_name")?))
}

/// Hands a save to a callback as an ordinary one, which must fit in memory. It needs no baseline, and keeps its seal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_export_to(
    store: tv_store,
    name: *const c_char,
    write: tv_write_fn,
    user: *mut c_void,
) -> tv_status {
    guard(|| callback(write, user)?(&objects::get::<Store>(store)?.export(args::text(name, "name")?)?))
}

/// Adds an ordinary save under a name. Its regions and clusters get pages of their own when a game saves it again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_import(
    store: tv_store,
    name: *const c_char,
    bytes: *const u8,
    length: usize,
) -> tv_status {
    guard(|| {
        objects::get::<Store>(store)?.import(args::text(name, "name")?, args::slice(bytes, length, "bytes")?)
    })
}

/// Reads every page of a save, and fails with TV_ERROR_DAMAGED if any is. It needs no baseline, and little memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_verify(store: tv_store, name: *const c_char) -> tv_status {
    guard(|| objects::get::<Store>(store)?.verify(args::text(name, "name")?)?.into_iter().try_for_each(Err))
}

/// Deletes a save. One that is not there is TV_ERROR_NOT_FOUND. Its pages stay until they are reclaimed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_delete(store: tv_store, name: *const c_char) -> tv_status {
    guard(|| objects::get::<Store>(store)?.delete(args::text(name, "name")?))
}

/// Does one step of deleting the pages that nothing needs, in which it looks at no more than most_pages. Call it until
/// *is_done, whenever the game has time. It never takes a page that a world, an undo step or a snapshot needs. While
/// another process has the store open, it is TV_ERROR_CONFLICT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_reclaim(
    store: tv_store,
    most_pages: usize,
    is_done: *mut bool,
) -> tv_status {
    guard(|| Out::new(is_done, "is_done")?.set(objects::get::<Store>(store)?.reclaim(most_pages)?.is_done))
}
