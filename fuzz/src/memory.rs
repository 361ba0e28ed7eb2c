//! A store's storage in memory, for the Rust API and for C.

use crate::game::{get, zeroed};
use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::{Arc, Mutex, MutexGuard};
use tilevault::*;

#[derive(Default)]
pub struct Contents {
    pub pages: BTreeMap<PageId, Vec<u8>>,
    pub roots: BTreeMap<String, PageId>,
}

#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Contents>>);

impl Memory {
    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }

    pub fn open_in_c(self) -> tv_store {
        let engine = tv_store_engine {
            user: Box::into_raw(Box::new(self)).cast(),
            get_page: Some(get_page),
            put_page: Some(put_page),
            list_roots: Some(list_roots),
            swap_root: Some(swap_root),
            list_pages: Some(list_pages),
            delete_pages: Some(delete_pages),
            close: Some(close),
            ..zeroed()
        };
        get(|out| unsafe { tv_store_open_engine(&engine, out) })
    }
}

/// There is only one writer, so a name always has the root that is expected.
impl StoreEngine for Memory {
    fn get_page(&self, id: &PageId) -> Result<Option<Vec<u8>>> {
        Ok(self.contents().pages.get(id).cloned())
    }

    fn put_pages(&self, pages: &[Page]) -> Result {
        self.contents().pages.extend(pages.iter().map(|page| (page.id, page.bytes.clone())));
        Ok(())
    }

    fn list_pages(&self, after: Option<&PageId>, most: usize) -> Result<Vec<PageId>> {
        Ok(self.contents().pages.keys().filter(|id| Some(*id) > after).take(most).copied().collect())
    }

    fn delete_pages(&self, ids: &[PageId]) -> Result {
        self.contents().pages.retain(|id, _| !ids.contains(id));
        Ok(())
    }

    fn get_root(&self, name: &str) -> Result<Option<PageId>> {
        Ok(self.contents().roots.get(name).copied())
    }

    fn list_roots(&self) -> Result<Vec<(String, PageId)>> {
        Ok(self.contents().roots.clone().into_iter().collect())
    }

    fn swap_root(
        &self,
        name: &str,
        _: Option<&PageId>,
        new: Option<&PageId>,
        pages: &[Page],
    ) -> Result<bool> {
        self.contents().roots.remove(name);
        self.contents().roots.extend(new.map(|new| (name.into(), *new)));
        self.put_pages(pages).map(|()| true)
    }
}

fn memory<'a>(user: *mut c_void) -> &'a Memory {
    unsafe { &*user.cast() }
}

unsafe extern "C" fn get_page(user: *mut c_void, id: *const u8, out: tv_writer) -> tv_status {
    let write = |page: &Vec<u8>| unsafe { tv_writer_put_raw(out, page.as_ptr().cast(), page.len()) };
    memory(user).contents().pages.get(unsafe { &*id.cast::<PageId>() }).map_or(TV_ERROR_NOT_FOUND, write)
}

unsafe extern "C" fn put_page(
    user: *mut c_void,
    id: *const u8,
    bytes: *const u8,
    length: usize,
) -> tv_status {
    unsafe {
        memory(user).contents().pages.insert(*id.cast(), std::slice::from_raw_parts(bytes, length).into())
    };
    TV_OK
}

unsafe extern "C" fn list_roots(user: *mut c_void, out: tv_writer) -> tv_status {
    memory(user).contents().roots.iter().fold(TV_OK, |status, (name, id)| unsafe {
        let name = CString::new(name.as_str()).unwrap();
        status
            | tv_writer_put_string(out, name.as_ptr())
            | tv_writer_put_raw(out, id.as_ptr().cast(), id.len())
    })
}

unsafe extern "C" fn swap_root(
    user: *mut c_void,
    name: *const c_char,
    _: *const u8,
    new: *const u8,
) -> tv_status {
    let (name, new) = unsafe { (CStr::from_ptr(name).to_str().unwrap(), new.cast::<PageId>().as_ref()) };
    memory(user).swap_root(name, None, new, &[]).map_or(TV_ERROR_IO, |_| TV_OK)
}

unsafe extern "C" fn list_pages(
    user: *mut c_void,
    after: *const u8,
    most: usize,
    out: tv_writer,
) -> tv_status {
    let ids = memory(user).list_pages(unsafe { after.cast::<PageId>().as_ref() }, most).unwrap();
    unsafe { tv_writer_put_raw(out, ids.as_ptr().cast(), size_of_val(&*ids)) }
}

unsafe extern "C" fn delete_pages(user: *mut c_void, ids: *const u8, count: usize) -> tv_status {
    memory(user)
        .delete_pages(unsafe { std::slice::from_raw_parts(ids.cast(), count) })
        .map_or(TV_ERROR_IO, |()| TV_OK)
}

unsafe extern "C" fn close(user: *mut c_void) {
    drop(unsafe { Box::from_raw(user.cast::<Memory>()) });
}
