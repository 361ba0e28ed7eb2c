//! Engines

use super::prelude::*;
use crate::api::{Page, Reader, Store, StoreEngine, Writer};
use crate::format::pages::PageId;
use std::ptr::null;

/// The length of a page's id, which follows from the page's bytes.
pub const TV_PAGE_ID_BYTES: u32 = 20;

/// Writes a page's bytes with tv_writer_put_raw, or returns TV_ERROR_NOT_FOUND.
pub type tv_get_page_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, id: *const u8, bytes: tv_writer) -> tv_status>;

/// Keeps a page. One that is there with other bytes is damaged, and must be replaced. It need not survive a crash before
/// the next swap_root.
pub type tv_put_page_fn = Option<
    unsafe extern "C" fn(user: *mut c_void, id: *const u8, bytes: *const u8, length: usize) -> tv_status,
>;

/// For each save, in any order, writes its name with tv_writer_put_string and its root's id with tv_writer_put_raw.
pub type tv_list_roots_fn = Option<unsafe extern "C" fn(user: *mut c_void, roots: tv_writer) -> tv_status>;

/// Gives a name the id `root` if it still has the id `expected`, or else returns TV_ERROR_CONFLICT. For both, NULL means
/// that there is no such name. First make all pages survive a crash, then change the name atomically, and return once
/// that survives too.
pub type tv_swap_root_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        name: *const c_char,
        expected: *const u8,
        root: *const u8,
    ) -> tv_status,
>;

/// Writes the next ids that memcmp puts after `after`, or the first if that is NULL, with tv_writer_put_raw. They are in
/// rising order, and no more than `most`. Writing none ends the list.
pub type tv_list_pages_fn = Option<
    unsafe extern "C" fn(user: *mut c_void, after: *const u8, most: usize, ids: tv_writer) -> tv_status,
>;

/// Deletes the pages of `count` ids, which lie one after another. One that is not there is no error.
pub type tv_delete_pages_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, ids: *const u8, count: usize) -> tv_status>;

/// With true, keeps other processes from opening the store, or returns TV_ERROR_CONFLICT if one has it open. With false,
/// which follows each success, lets them in again.
pub type tv_exclude_fn = Option<unsafe extern "C" fn(user: *mut c_void, excludes: bool) -> tv_status>;

/// Runs once, when no handle, world, undo step or snapshot needs the store any more. No callback follows it.
pub type tv_close_fn = Option<unsafe extern "C" fn(user: *mut c_void)>;

/// The game's own storage for a store: pages by their ids, and for each save's name the id of its root page.
///
/// The callbacks run on whichever thread needs them, and one at a time, except that get_page may run beside any other and
/// beside itself. They must not use the store, or a world that has pages in it. TV_ERROR_IO, TV_ERROR_DISK_FULL,
/// TV_ERROR_BUSY, TV_ERROR_DAMAGED and TV_ERROR_OUT_OF_MEMORY are passed on, and other failures become TV_ERROR_REFUSED.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_store_engine {
    pub struct_size: usize,
    pub user: *mut c_void,
    pub get_page: tv_get_page_fn,
    pub put_page: tv_put_page_fn,
    pub list_roots: tv_list_roots_fn,
    pub swap_root: tv_swap_root_fn,
    /// This and the next may be NULL if the game never reclaims.
    pub list_pages: tv_list_pages_fn,
    pub delete_pages: tv_delete_pages_fn,
    /// It may be NULL if only one process ever has the store open.
    pub exclude: tv_exclude_fn,
    /// It may be NULL.
    pub close: tv_close_fn,
}

impl Growing for tv_store_engine {
    const FIRST_SIZE: usize = args::size_through!(close);
}

/// Opens a store in the game's own storage. The table is copied. If the call fails, no callback runs. Two stores that are
/// open on the same storage count as two processes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_store_open_engine(
    engine: *const tv_store_engine,
    out: *mut tv_store,
) -> tv_status {
    guard(|| {
        let (out, table) = (Out::new(out, "out")?, args::read_struct(engine, "engine")?);
        given(table.get_page, "get_page")?;
        given(table.put_page, "put_page")?;
        given(table.list_roots, "list_roots")?;
        given(table.swap_root, "swap_root")?;
        out.set(objects::create(Store::with_engine(Callbacks(table)))?)
    })
}

struct Callbacks(tv_store_engine);

// SAFETY: the one pointer is only handed back, to callbacks that the header says any thread may run.
unsafe impl Send for Callbacks {}
// SAFETY: as above.
unsafe impl Sync for Callbacks {}

fn given<F>(callback: Option<F>, name: &str) -> Result<F> {
    callback.ok_or_else(|| error!(NullPointer, "the engine's {name} is NULL"))
}

fn checked(status: tv_status, name: &str) -> Result {
    let failed = format_args!("the engine's {name} returned {status}");
    match status {
        TV_ERROR_IO => Err(error!(Io, "{failed}")),
        TV_ERROR_DISK_FULL => Err(error!(DiskFull, "{failed}")),
        TV_ERROR_BUSY => Err(error!(Busy, "{failed}")),
        TV_ERROR_DAMAGED => Err(error!(Damaged, "{failed}")),
        TV_ERROR_OUT_OF_MEMORY => Err(error!(OutOfMemory, "{failed}")),
        _ => accepted(status).map_err(|error| error.within(format_args!("the engine's {name}"))),
    }
}

/// Gives false for the one status that is an answer, not a failure.
fn unless(answer: tv_status, status: tv_status, name: &str) -> Result<bool> {
    if status == answer { Ok(false) } else { checked(status, name).map(|()| true) }
}

fn written(callback: impl FnOnce(tv_writer) -> Result) -> Result<Vec<u8>> {
    let mut writer = Writer::new();
    objects::lend(&mut writer, callback)?;
    writer.into_bytes()
}

fn pointer(id: Option<&PageId>) -> *const u8 {
    id.map_or(null(), |id| id.as_ptr())
}

fn read_roots(bytes: &[u8]) -> Result<Vec<(String, PageId)>> {
    let (mut reader, mut roots) = (Reader::new(bytes)?, Vec::new());
    while reader.remaining() > 0 {
        roots.push((reader.get_str()?, reader.get()?));
    }
    Ok(roots)
}

// SAFETY, for each call below: the game promised these functions, and each pointer is to what its comment says.
impl StoreEngine for Callbacks {
    fn get_page(&self, id: &PageId) -> Result<Option<Vec<u8>>> {
        let (get, mut is_there) = (given(self.0.get_page, "get_page")?, false);
        let bytes = written(|bytes| {
            is_there =
                unless(TV_ERROR_NOT_FOUND, unsafe { get(self.0.user, id.as_ptr(), bytes) }, "get_page")?;
            Ok(())
        })?;
        Ok(is_there.then_some(bytes))
    }

    fn put_pages(&self, pages: &[Page]) -> Result {
        let put = given(self.0.put_page, "put_page")?;
        pages.iter().try_for_each(|Page { id, bytes }| {
            checked(unsafe { put(self.0.user, id.as_ptr(), bytes.as_ptr(), bytes.len()) }, "put_page")
        })
    }

    fn list_pages(&self, after: Option<&PageId>, most: usize) -> Result<Vec<PageId>> {
        let list = given(self.0.list_pages, "list_pages")?;
        let bytes =
            written(|ids| checked(unsafe { list(self.0.user, pointer(after), most, ids) }, "list_pages"))?;
        let (ids, rest) = bytes.as_chunks();
        // With ids out of order, reclaiming might never end.
        ensure!(
            rest.is_empty() && ids.len() <= most && after.into_iter().chain(ids).is_sorted_by(|a, b| a < b),
            Refused,
            "the engine's list_pages must write at most {most} whole ids, in rising order"
        );
        Ok(ids.to_vec())
    }

    fn delete_pages(&self, ids: &[PageId]) -> Result {
        let delete = given(self.0.delete_pages, "delete_pages")?;
        checked(unsafe { delete(self.0.user, ids.as_ptr().cast(), ids.len()) }, "delete_pages")
    }

    fn get_root(&self, name: &str) -> Result<Option<PageId>> {
        Ok(self.list_roots()?.into_iter().find(|(its, _)| its == name).map(|(_, root)| root))
    }

    fn list_roots(&self) -> Result<Vec<(String, PageId)>> {
        let list = given(self.0.list_roots, "list_roots")?;
        let bytes = written(|roots| checked(unsafe { list(self.0.user, roots) }, "list_roots"))?;
        read_roots(&bytes).map_err(|error| error.within("what the engine's list_roots wrote").into_refusal())
    }

    fn swap_root(
        &self,
        name: &str,
        expected: Option<&PageId>,
        new: Option<&PageId>,
        pages: &[Page],
    ) -> Result<bool> {
        let (swap, name) = (given(self.0.swap_root, "swap_root")?, args::c_string(name));
        self.put_pages(pages)?;
        let status = unsafe { swap(self.0.user, name.as_ptr(), pointer(expected), pointer(new)) };
        unless(TV_ERROR_CONFLICT, status, "swap_root")
    }

    fn run_alone(&self, work: &mut dyn FnMut() -> Result) -> Result<bool> {
        let exclude =
            |excludes| self.0.exclude.map_or(TV_OK, |exclude| unsafe { exclude(self.0.user, excludes) });
        if !unless(TV_ERROR_CONFLICT, exclude(true), "exclude")? {
            return Ok(false);
        }
        work().and(checked(exclude(false), "exclude")).map(|()| true)
    }
}

impl Drop for Callbacks {
    fn drop(&mut self) {
        if let Some(close) = self.0.close {
            // SAFETY: the game promised this function.
            unsafe { close(self.0.user) };
        }
    }
}
