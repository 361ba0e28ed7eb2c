//! A file for SQLite, on a disk that can fail. This program replaces the system calls through which SQLite reaches it.

use crate::place::{Fault, Fuse, Place};
use crate::support::*;
use libc::{c_int, c_long, off64_t, ssize_t};
use rusqlite::Connection;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

enum Change {
    Write(usize, Vec<u8>),
    Resize(usize),
}

impl Change {
    fn apply(&self, file: &mut Vec<u8>) {
        match self {
            Self::Write(at, bytes) => {
                file.resize(file.len().max(at + bytes.len()), 0);
                file[*at..][..bytes.len()].copy_from_slice(bytes);
            }
            Self::Resize(length) => file.resize(*length, 0),
        }
    }
}

#[derive(Default)]
struct Image {
    synced: Vec<u8>,
    unsynced: Vec<Change>,
}

pub struct Watched {
    folder: TempDir,
    fuse: Fuse,
    files: RefCell<BTreeMap<PathBuf, Image>>,
    pub bytes_written: Cell<usize>,
    pub syncs: Cell<usize>,
    pub at_next_sync: Cell<Option<Box<dyn FnOnce()>>>,
}

thread_local! {
    /// A pointer, since threads still make calls after their destructors have run.
    static WATCHED: Cell<*const Watched> = const { Cell::new(null()) };
}

/// It watches the calls of the thread that made it.
pub struct Disk(pub Box<Watched>);

impl Disk {
    pub fn path(&self) -> PathBuf {
        self.0.folder.path().join("world.tvstore")
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.0.folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    pub fn connect(&self) -> Connection {
        Connection::open(self.path()).unwrap()
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        WATCHED.set(null());
    }
}

impl Place for Disk {
    fn new() -> Self {
        let (fuse, files, bytes_written, syncs, at_next_sync) = Default::default();
        let folder = tempfile::tempdir_in(std::env::temp_dir().canonicalize().unwrap()).unwrap();
        let disk = Self(Box::new(Watched { folder, fuse, files, bytes_written, syncs, at_next_sync }));
        WATCHED.set(&*disk.0);
        disk
    }

    fn location(&self) -> String {
        self.path().to_str().unwrap().into()
    }

    fn fuse(&self) -> &Fuse {
        &self.0.fuse
    }

    /// Of the writes that were not synced, none or some have reached the disk.
    fn reboot(&self, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        for (path, image) in &mut *self.0.files.borrow_mut() {
            let survivors = image.unsynced.drain(..).filter(|_| seed % 2 == 1 && random.bool());
            survivors.for_each(|change| change.apply(&mut image.synced));
            fs::write(path, &image.synced).unwrap();
        }
    }

    fn pages(&self) -> Vec<Vec<u8>> {
        let connection = self.connect();
        let mut select = connection.prepare("SELECT id FROM pages").unwrap();
        select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    fn damage(&self, id: &[u8]) {
        let update = "UPDATE pieces SET bytes = x'ff' WHERE number = (SELECT first FROM pages WHERE id = ?1)";
        assert_eq!(self.connect().execute(update, [id]).unwrap(), 1);
    }
}

fn path_of(descriptor: c_int) -> Option<PathBuf> {
    fs::read_link(format!("/proc/self/fd/{descriptor}")).ok()
}

/// `call` is given the disk and the path if the file lies on one that is watched.
fn intercept(
    path: impl FnOnce() -> Option<PathBuf>,
    is_write: bool,
    call: impl FnOnce(Option<(&Watched, &Path)>) -> c_long,
) -> c_long {
    let disk = unsafe { WATCHED.get().as_ref() };
    let Some((disk, path)) =
        disk.and_then(|disk| Some((disk, path().filter(|path| path.starts_with(&disk.folder))?)))
    else {
        return call(None);
    };
    let error = match disk.fuse.next(is_write) {
        None => return call(Some((disk, &path))),
        Some(Fault::FullDisk) => libc::ENOSPC,
        Some(Fault::Failure | Fault::PowerCut) => libc::EIO,
        Some(Fault::LateFailure) => (call(Some((disk, &path))), libc::EIO).1,
    };
    unsafe { *libc::__errno_location() = error };
    -1
}

fn record(watched: Option<(&Watched, &Path)>, change: impl FnOnce() -> Change) {
    if let Some((disk, path)) = watched {
        disk.files.borrow_mut().entry(path.into()).or_default().unsynced.push(change());
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pread64(file: c_int, bytes: *mut u8, length: usize, at: off64_t) -> ssize_t {
    intercept(
        || path_of(file),
        false,
        |_| unsafe { libc::syscall(libc::SYS_pread64, file, bytes, length, at) },
    ) as _
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pwrite64(file: c_int, bytes: *const u8, length: usize, at: off64_t) -> ssize_t {
    let write = |watched: Option<(&Watched, &Path)>| unsafe {
        watched.inspect(|(disk, _)| disk.bytes_written.update(|sum| sum + length));
        record(watched, || Change::Write(at as usize, std::slice::from_raw_parts(bytes, length).into()));
        libc::syscall(libc::SYS_pwrite64, file, bytes, length, at)
    };
    intercept(|| path_of(file), true, write) as _
}

#[unsafe(no_mangle)]
extern "C" fn ftruncate64(file: c_int, length: off64_t) -> c_int {
    let resize = |watched: Option<(&Watched, &Path)>| {
        record(watched, || Change::Resize(length as usize));
        unsafe { libc::syscall(libc::SYS_ftruncate, file, length) }
    };
    intercept(|| path_of(file), false, resize) as _
}

/// Only the image is synced, which keeps the tests quick.
#[unsafe(no_mangle)]
extern "C" fn fsync(file: c_int) -> c_int {
    let sync = |watched: Option<(&Watched, &Path)>| {
        let Some((disk, path)) = watched else { return unsafe { libc::syscall(libc::SYS_fsync, file) } };
        disk.syncs.update(|count| count + 1);
        disk.at_next_sync.take().into_iter().for_each(|work| work());
        if let Some(image) = disk.files.borrow_mut().get_mut(path) {
            image.unsynced.drain(..).for_each(|change| change.apply(&mut image.synced));
        }
        0
    };
    intercept(|| path_of(file), true, sync) as _
}

#[unsafe(no_mangle)]
extern "C" fn fdatasync(file: c_int) -> c_int {
    fsync(file)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn unlink(name: *const c_char) -> c_int {
    let remove = |watched: Option<(&Watched, &Path)>| {
        watched.inspect(|(disk, path)| drop(disk.files.borrow_mut().remove(*path)));
        unsafe { libc::syscall(libc::SYS_unlinkat, libc::AT_FDCWD, name, 0) }
    };
    intercept(|| Some(string(name).into()), false, remove) as _
}
