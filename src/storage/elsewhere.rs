//! The file operations that differ between systems, for those that are neither Unix nor Windows.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

pub fn create_like(path: &Path, _model: &Path) -> io::Result<File> {
    File::create_new(path)
}

pub fn sync_and_close(file: File) -> io::Result<()> {
    file.sync_all()
}

/// Only Unix lets a program open a folder to sync it.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_sharing_error(_: &io::Error) -> bool {
    false
}

/// These systems have no locks between processes.
pub enum LockFile {}

impl LockFile {
    pub fn try_take(_: &Path) -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }
}
