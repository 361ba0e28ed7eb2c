//! A store in memory, through the table of callbacks, which tells what is read and written.

use crate::support::*;
use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::{Arc, Mutex, MutexGuard};

pub type PageId = [u8; TV_PAGE_ID_BYTES as usize];
type Watcher = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Default)]
pub struct Contents {
    pub pages: BTreeMap<PageId, Vec<u8>>,
    pub roots: BTreeMap<String, PageId>,
    pub read: Vec<PageId>,
    pub bytes_written: usize,
    pub times_closed: usize,
    pub fails_to_read: bool,
    /// It is told the name of each callback before that runs.
    pub watcher: Option<Watcher>,
}

#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<Contents>>);

fn enter<'a>(user: *mut c_void, callback: &str) -> MutexGuard<'a, Contents> {
    let disk = from_user::<Disk>(user);
    let watcher = disk.contents().watcher.clone();
    watcher.into_iter().for_each(|watcher| watcher(callback));
    disk.contents()
}

fn id_at(id: *const u8) -> Option<PageId> {
    unsafe { id.cast::<PageId>().as_ref() }.copied()
}

fn write(out: tv_writer, bytes: &[u8]) -> tv_status {
    call!(tv_writer_put_raw(out, bytes.as_ptr().cast(), bytes.len()))
}

extern "C" fn get_page(user: *mut c_void, id: *const u8, out: tv_writer) -> tv_status {
    let (mut contents, id) = (enter(user, "get_page"), id_at(id).unwrap());
    contents.read.push(id);
    let page = contents.pages.get(&id).filter(|_| !contents.fails_to_read);
    page.map_or(if contents.fails_to_read { TV_ERROR_IO } else { TV_ERROR_NOT_FOUND }, |page| {
        write(out, page)
    })
}

extern "C" fn put_page(user: *mut c_void, id: *const u8, bytes: *const u8, length: usize) -> tv_status {
    let mut contents = enter(user, "put_page");
    contents.bytes_written += length;
    contents.pages.insert(id_at(id).unwrap(), unsafe { std::slice::from_raw_parts(bytes, length) }.to_vec());
    TV_OK
}

extern "C" fn list_roots(user: *mut c_void, out: tv_writer) -> tv_status {
    let put = |status, (name, id): (&String, &PageId)| {
        status | call!(tv_writer_put_string(out, s!(name))) | write(out, id)
    };
    enter(user, "list_roots").roots.iter().fold(TV_OK, put)
}

extern "C" fn swap_root(user: *mut c_void, name: *const c_char, old: *const u8, new: *const u8) -> tv_status {
    let (mut contents, name) = (enter(user, "swap_root"), string(name));
    if contents.roots.get(&name).copied() != id_at(old) {
        return TV_ERROR_CONFLICT;
    }
    contents.roots.remove(&name);
    contents.roots.extend(id_at(new).map(|id| (name, id)));
    TV_OK
}

extern "C" fn list_pages(user: *mut c_void, after: *const u8, most: usize, out: tv_writer) -> tv_status {
    let contents = enter(user, "list_pages");
    let later = contents.pages.range((id_at(after).map_or(Unbounded, Excluded), Unbounded));
    later.take(most).fold(TV_OK, |status, (id, _)| status | write(out, id))
}

extern "C" fn delete_pages(user: *mut c_void, ids: *const u8, count: usize) -> tv_status {
    let mut contents = enter(user, "delete_pages");
    for id in unsafe { std::slice::from_raw_parts(ids.cast::<PageId>(), count) } {
        contents.pages.remove(id);
    }
    TV_OK
}

extern "C" fn close(user: *mut c_void) {
    enter(user, "close").times_closed += 1;
    drop(unsafe { Box::from_raw(user.cast::<Disk>()) });
}

impl Disk {
    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }

    /// Each opening starts with nothing cached, as after a restart.
    pub fn open(&self) -> Store {
        let engine = tv_store_engine {
            user: Box::into_raw(Box::new(self.clone())).cast(),
            get_page: Some(get_page),
            put_page: Some(put_page),
            list_roots: Some(list_roots),
            swap_root: Some(swap_root),
            list_pages: Some(list_pages),
            delete_pages: Some(delete_pages),
            close: Some(close),
            ..zeroed()
        };
        Store(get!(tv_store_open_engine(&engine)), self.clone())
    }

    pub fn read_by<R>(&self, work: impl FnOnce() -> R) -> Vec<PageId> {
        self.contents().read.clear();
        work();
        std::mem::take(&mut self.contents().read)
    }

    /// In bytes.
    pub fn written_by(&self, work: impl FnOnce()) -> usize {
        let before = self.contents().bytes_written;
        work();
        self.contents().bytes_written - before
    }

    pub fn size(&self) -> usize {
        self.contents().pages.values().map(Vec::len).sum()
    }

    /// Doing it again mends the page.
    pub fn damage(&self, page: &PageId) {
        *self.contents().pages.get_mut(page).unwrap().last_mut().unwrap() ^= 1;
    }
}

pub struct Store(pub tv_store, pub Disk);

impl Drop for Store {
    fn drop(&mut self) {
        tv_store_close(self.0);
    }
}

impl Store {
    pub fn new() -> Self {
        Disk::default().open()
    }

    pub fn reclaim(&self) {
        while !get!(tv_store_reclaim(self.0, 7)) {}
    }
}

impl Snapshot {
    pub fn save_in(&self, store: &Store, name: &str) {
        ok!(tv_snapshot_save_store(self.0, TV_LEVEL_LOW, null(), store.0, s!(name)));
    }
}

impl World {
    pub fn save_in(&self, store: &Store, name: &str) {
        ok!(tv_world_save_store(self.0, TV_LEVEL_LOW, null(), store.0, s!(name)));
    }

    pub fn load_from(&self, store: &Store, name: &str) -> Report {
        Report(get!(tv_world_load_store(self.0, store.0, s!(name), null())))
    }

    /// Sends all entities that a store can take there.
    pub fn put_away(&self, store: &Store, level: u32) {
        names(get!(tv_cluster_list(self.0))).iter().for_each(|cluster| self.evict(cluster));
        ok!(tv_world_save_store(self.0, level, null(), store.0, s!("away")));
    }

    /// Loads another world's save, through a store if there is one.
    pub fn take_over(
        &self,
        from: &Self,
        store: Option<&Store>,
        level: u32,
        options: tv_load_options,
    ) -> Report {
        let Some(store) = store else { return self.load_with(&from.save(level), options) };
        from.put_away(store, level);
        Report(get!(tv_world_load_store(self.0, store.0, s!("away"), &options)))
    }
}
