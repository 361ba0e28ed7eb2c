//! The real file system.

use super::files::{Storage, folder_of};
use super::patience::Patience;
use super::{lock, system};
use crate::base::error::Result;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// As many as Linux follows, before it takes them for a loop.
const MAX_LINKS: usize = 40;
/// On Windows, virus scanners and indexers hold a new file open for a moment.
const SHARING_WAIT: Duration = Duration::from_secs(1);

pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<(Vec<u8>, u64)> {
        let file = despite_sharing(|| File::open(path))?;
        let length = file.metadata()?.len();
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length.min(limit as u64) as usize)?;
        file.take(length.min(limit as u64)).read_to_end(&mut bytes)?;
        Ok((bytes, length))
    }

    fn create(&self, path: &Path, bytes: &[u8], model: &Path) -> io::Result<()> {
        let mut file = despite_sharing(|| system::create_like(path, model))?;
        file.write_all(bytes)?;
        // On a network or under a quota, a failed write may show only here, and only to the descriptor that wrote.
        system::sync_and_close(file)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        despite_sharing(|| fs::rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        despite_sharing(|| fs::remove_file(path))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        system::sync_folder(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        // The system follows the links first, since it refuses those that a stranger left in a shared folder.
        match despite_sharing(|| fs::metadata(path)) {
            Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a regular file")),
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
        let file = follow_links(path)?;
        // One spelling for each file, so that paths can be compared.
        match (fs::canonicalize(folder_of(&file)), file.file_name()) {
            (Ok(folder), Some(name)) => Ok(folder.join(name)),
            _ => Ok(file),
        }
    }

    fn exclusively<R>(&self, file: &Path, work: impl FnOnce() -> Result<R>) -> Result<R> {
        lock::exclusively(file, work)
    }
}

/// Unlike `fs::canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn despite_sharing<R>(operation: impl FnMut() -> io::Result<R>) -> io::Result<R> {
    Patience::new(SHARING_WAIT).retry(operation, system::is_sharing_error)
}
