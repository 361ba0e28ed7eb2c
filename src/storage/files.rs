//! The few file operations that saves need, behind a trait so that tests can fail each of them.

use crate::base::error::{Error, Result, error};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub trait Storage {
    /// At most `limit` bytes from the start, and the file's length.
    fn read(&self, path: &Path, limit: usize) -> io::Result<(Vec<u8>, u64)>;
    /// Writes, syncs and closes a file, and fails if anything has that name already. The file gets the
    /// permissions of `model`, if that exists.
    fn create(&self, path: &Path, bytes: &[u8], model: &Path) -> io::Result<()>;
    /// Replaces `to` in one step, which can be undone by a power cut until `sync_folder`.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Removes a symbolic link itself, and not what it leads to.
    fn remove(&self, path: &Path) -> io::Result<()>;
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    fn sync_folder(&self, path: &Path) -> io::Result<()>;
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;
    /// Where the file is, or would be created, once all symbolic links are followed. It fails if a folder,
    /// a device or the like is there.
    fn locate(&self, path: &Path) -> io::Result<PathBuf>;
    /// Runs `work` while no other thread, and where possible no other process, writes this file.
    fn exclusively<R>(&self, file: &Path, work: impl FnOnce() -> Result<R>) -> Result<R>;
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

pub(super) fn locate(storage: &impl Storage, path: &Path) -> Result<PathBuf> {
    storage.locate(path).map_err(|cause| failure("write", path, &cause))
}

/// Says whether there was anything to remove.
pub(super) fn remove_if_there(storage: &impl Storage, path: &Path) -> Result<bool> {
    match storage.remove(path) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(false),
        Err(cause) => Err(failure("delete", path, &cause)),
    }
}

pub(super) fn sync_folder_of(storage: &impl Storage, path: &Path) -> Result {
    storage.sync_folder(folder_of(path)).map_err(|cause| failure("sync the folder of", path, &cause))
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
