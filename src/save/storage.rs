//! The few file operations that saves need, behind a trait so that tests can fail each of them.

use crate::error::{Error, Result, error};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

pub trait Storage {
    /// At most `limit` bytes from the start, and the file's length.
    fn read(&self, path: &Path, limit: usize) -> io::Result<(Vec<u8>, u64)>;
    /// Creates or truncates. The bytes can be lost until `sync_file`.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn sync_file(&self, path: &Path) -> io::Result<()>;
    /// Replaces `to` in one step, which can be undone by a power cut until `sync_folder`.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    fn sync_folder(&self, path: &Path) -> io::Result<()>;
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;
    /// Makes other processes that write to the folder wait, where the system can, until the result is dropped.
    fn lock_folder(&self, path: &Path) -> Option<File>;
}

pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<(Vec<u8>, u64)> {
        let file = File::open(path)?;
        let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
        bytes.try_reserve_exact(length.min(limit as u64) as usize)?;
        file.take(length.min(limit as u64)).read_to_end(&mut bytes)?;
        Ok((bytes, length))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        File::create(path)?.write_all(bytes)
    }

    fn sync_file(&self, path: &Path) -> io::Result<()> {
        File::options().write(true).open(path)?.sync_all()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    #[cfg(unix)]
    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        match File::open(path)?.sync_all() {
            // Some file systems cannot sync a folder.
            Err(error) if matches!(error.raw_os_error(), Some(libc::EINVAL | libc::ENOTSUP)) => Ok(()),
            result => result,
        }
    }

    /// Only Unix lets a program open a folder to sync it.
    #[cfg(not(unix))]
    fn sync_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn lock_folder(&self, path: &Path) -> Option<File> {
        File::open(path).ok().filter(|folder| folder.lock().is_ok())
    }
}

pub(super) fn failure(doing: &str, path: &Path, cause: &io::Error) -> Error {
    let message = format_args!("cannot {doing} {path:?}: {cause}");
    match cause.kind() {
        ErrorKind::NotFound => error!(NotFound, "{message}"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => error!(DiskFull, "{message}"),
        ErrorKind::OutOfMemory => error!(OutOfMemory, "{message}"),
        _ => error!(Io, "{message}"),
    }
}

pub fn read_file(storage: &impl Storage, path: &Path) -> Result<Vec<u8>> {
    storage.read(path, usize::MAX).map(|(bytes, _)| bytes).map_err(|cause| failure("read", path, &cause))
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Runs `work` while no other thread, and where possible no other process, writes this file.
pub(super) fn exclusively<R>(storage: &impl Storage, path: &Path, work: impl FnOnce() -> R) -> R {
    static STRIPES: [parking_lot::Mutex<()>; 64] = [const { parking_lot::Mutex::new(()) }; 64];
    let name = path.file_name().unwrap_or_default().to_ascii_lowercase();
    let _threads = STRIPES[crc32fast::hash(name.as_encoded_bytes()) as usize % STRIPES.len()].lock();
    let _processes = storage.lock_folder(folder_of(path));
    work()
}

/// After a crash at any point, `path` holds its old contents or the new ones.
pub fn write_atomically(storage: &impl Storage, path: &Path, bytes: &[u8]) -> Result {
    exclusively(storage, path, || replace(storage, path, bytes))
}

pub(super) const TEMPORARY: &str = ".tmp";

/// The temporary file has a fixed name, so that what a crash left is overwritten and does not pile up.
pub(super) fn replace(storage: &impl Storage, path: &Path, bytes: &[u8]) -> Result {
    let temporary = with_suffix(path, TEMPORARY);
    let written = storage.write(&temporary, bytes).and_then(|()| storage.sync_file(&temporary));
    if let Err(cause) = written.and_then(|()| storage.rename(&temporary, path)) {
        drop(storage.remove(&temporary));
        return Err(failure("write", path, &cause));
    }
    storage.sync_folder(folder_of(path)).map_err(|cause| failure("sync the folder of", path, &cause))
}
