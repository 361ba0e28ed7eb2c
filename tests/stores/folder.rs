//! A game's own engine, behind the C table: a file for each page, and one for the names.

use crate::place::{Fault, Fuse, Place};
use crate::support::*;
use parking_lot::Mutex;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// What the test's place shares with the engines that its thread opens.
#[derive(Clone, Default)]
struct Shared {
    fuse: Fuse,
    unsynced: Arc<Mutex<Vec<PathBuf>>>,
}

thread_local! {
    static SHARED: RefCell<Shared> = RefCell::default();
}

pub struct Folder(TempDir, Shared);

impl Place for Folder {
    fn new() -> Self {
        SHARED.take();
        Self(tempfile::tempdir().unwrap(), SHARED.with_borrow(Clone::clone))
    }

    fn location(&self) -> String {
        format!("callbacks:{}", self.0.path().display())
    }

    fn fuse(&self) -> &Fuse {
        &self.1.fuse
    }

    fn reboot(&self, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        for page in self.1.unsynced.lock().drain(..) {
            drop(if random.bool() { fs::remove_file(page) } else { fs::write(page, "torn") });
        }
    }

    fn pages(&self) -> Vec<Vec<u8>> {
        ids_in(self.0.path())
    }

    fn damage(&self, id: &[u8]) {
        let mut bytes = fs::read(page(self.0.path(), id)).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(page(self.0.path(), id), bytes).unwrap();
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn unhex(text: &str) -> Vec<u8> {
    (0..text.len()).step_by(2).map(|at| u8::from_str_radix(&text[at..at + 2], 16).unwrap()).collect()
}

fn page(folder: &Path, id: &[u8]) -> PathBuf {
    folder.join("pages").join(hex(id))
}

fn ids_in(folder: &Path) -> Vec<Vec<u8>> {
    let files = folder.join("pages").read_dir().unwrap();
    let mut ids = Vec::from_iter(files.map(|file| unhex(file.unwrap().file_name().to_str().unwrap())));
    ids.sort();
    ids
}

/// The bytes of the lock file that stand for having the store open, and for changing a name.
const OPEN: i64 = 0;
const NAMES: i64 = 1;

struct Engine {
    folder: PathBuf,
    locks: File,
    shared: Shared,
}

impl Engine {
    fn lock(&self, byte: i64, kind: i32, command: i32) -> bool {
        let lock = libc::flock { l_type: kind as _, l_start: byte, l_len: 1, ..zeroed() };
        call!(libc::fcntl(self.locks.as_raw_fd(), command, &lock)) == 0
    }

    fn replace(&self, path: &Path, bytes: &[u8]) {
        let new = self.folder.join(format!("new {} {}", std::process::id(), self.locks.as_raw_fd()));
        fs::write(&new, bytes).and_then(|()| fs::rename(new, path)).unwrap();
    }

    fn roots(&self) -> BTreeMap<Vec<u8>, Vec<u8>> {
        let text = fs::read_to_string(self.folder.join("roots")).unwrap_or_default();
        text.lines()
            .filter_map(|line| line.split_once(' '))
            .map(|(name, id)| (unhex(name), unhex(id)))
            .collect()
    }
}

fn operation(user: *mut c_void, is_write: bool, work: impl FnOnce(&Engine) -> tv_status) -> tv_status {
    let engine: &Engine = from_user(user);
    match engine.shared.fuse.next(is_write) {
        None => work(engine),
        Some(Fault::FullDisk) => TV_ERROR_DISK_FULL,
        Some(Fault::Failure | Fault::PowerCut) => TV_ERROR_IO,
        Some(Fault::LateFailure) => (work(engine), TV_ERROR_IO).1,
    }
}

fn id<'a>(id: *const u8) -> Option<&'a [u8]> {
    (!id.is_null()).then(|| unsafe { std::slice::from_raw_parts(id, TV_PAGE_ID_BYTES as usize) })
}

fn write(writer: tv_writer, bytes: &[u8]) -> tv_status {
    call!(tv_writer_put_raw(writer, bytes.as_ptr().cast(), bytes.len()))
}

unsafe extern "C" fn get_page(user: *mut c_void, wanted: *const u8, out: tv_writer) -> tv_status {
    operation(user, false, |engine| {
        fs::read(page(&engine.folder, id(wanted).unwrap()))
            .map_or(TV_ERROR_NOT_FOUND, |bytes| write(out, &bytes))
    })
}

unsafe extern "C" fn put_page(
    user: *mut c_void,
    its: *const u8,
    bytes: *const u8,
    length: usize,
) -> tv_status {
    operation(user, true, |engine| {
        let (path, bytes) =
            (page(&engine.folder, id(its).unwrap()), unsafe { std::slice::from_raw_parts(bytes, length) });
        if !fs::read(&path).is_ok_and(|old| old == bytes) {
            engine.replace(&path, bytes);
            engine.shared.unsynced.lock().push(path);
        }
        TV_OK
    })
}

unsafe extern "C" fn list_roots(user: *mut c_void, out: tv_writer) -> tv_status {
    operation(user, false, |engine| {
        for (name, root) in engine.roots().into_iter().rev() {
            ok!(tv_writer_put_string(out, CString::new(name).unwrap().as_ptr()));
            ok!(write(out, &root));
        }
        TV_OK
    })
}

unsafe extern "C" fn swap_root(
    user: *mut c_void,
    name: *const c_char,
    expected: *const u8,
    root: *const u8,
) -> tv_status {
    operation(user, true, |engine| {
        engine.shared.unsynced.lock().clear();
        engine.lock(NAMES, libc::F_WRLCK, libc::F_OFD_SETLKW);
        let (mut roots, name) = (engine.roots(), string(name).into_bytes());
        let is_as_expected = roots.remove(&name).as_deref() == id(expected);
        if is_as_expected {
            roots.extend(id(root).map(|root| (name, root.to_vec())));
            let lines =
                String::from_iter(roots.iter().map(|(name, id)| format!("{} {}\n", hex(name), hex(id))));
            engine.replace(&engine.folder.join("roots"), lines.as_bytes());
        }
        engine.lock(NAMES, libc::F_UNLCK, libc::F_OFD_SETLK);
        if is_as_expected { TV_OK } else { TV_ERROR_CONFLICT }
    })
}

unsafe extern "C" fn list_pages(
    user: *mut c_void,
    after: *const u8,
    most: usize,
    out: tv_writer,
) -> tv_status {
    operation(user, false, |engine| {
        let later = ids_in(&engine.folder).into_iter().filter(|its| Some(&its[..]) > id(after));
        write(out, &Vec::from_iter(later.take(most).flatten()))
    })
}

unsafe extern "C" fn delete_pages(user: *mut c_void, ids: *const u8, count: usize) -> tv_status {
    operation(user, false, |engine| {
        for index in 0..count {
            let its = id(ids.wrapping_add(index * TV_PAGE_ID_BYTES as usize));
            drop(fs::remove_file(page(&engine.folder, its.unwrap())));
        }
        TV_OK
    })
}

unsafe extern "C" fn exclude(user: *mut c_void, excludes: bool) -> tv_status {
    let kind = if excludes { libc::F_WRLCK } else { libc::F_RDLCK };
    if from_user::<Engine>(user).lock(OPEN, kind, libc::F_OFD_SETLK) { TV_OK } else { TV_ERROR_CONFLICT }
}

unsafe extern "C" fn close(user: *mut c_void) {
    let engine = unsafe { Box::from_raw(user.cast::<Engine>()) };
    // A child that another test is starting may have a copy of the descriptor.
    engine.lock(OPEN, libc::F_UNLCK, libc::F_OFD_SETLK);
}

pub fn engine(folder: &Path) -> tv_store_engine {
    fs::create_dir_all(folder.join("pages")).unwrap();
    let locks = File::options().read(true).append(true).create(true).open(folder.join("locks")).unwrap();
    let engine = Engine { folder: folder.into(), locks, shared: SHARED.with_borrow(Clone::clone) };
    assert!(engine.lock(OPEN, libc::F_RDLCK, libc::F_OFD_SETLKW));
    tv_store_engine {
        struct_size: size_of::<tv_store_engine>(),
        user: Box::into_raw(Box::new(engine)).cast(),
        get_page: Some(get_page),
        put_page: Some(put_page),
        list_roots: Some(list_roots),
        swap_root: Some(swap_root),
        list_pages: Some(list_pages),
        delete_pages: Some(delete_pages),
        exclude: Some(exclude),
        close: Some(close),
    }
}
