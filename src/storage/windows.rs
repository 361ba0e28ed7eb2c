//! The file operations that differ between systems, for Windows.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;
const ERROR_DELETE_PENDING: i32 = 303;
const SHARE_WITH_NOBODY: u32 = 0;
const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x0020_0000;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

/// A new file takes its permissions from its folder.
pub fn create_like(path: &Path, _model: &Path) -> io::Result<File> {
    File::create_new(path)
}

/// Once the buffers are flushed, closing a handle has no write left to fail.
pub fn sync_and_close(file: File) -> io::Result<()> {
    file.sync_all()
}

/// Only Unix lets a program open a folder to sync it.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Access is also denied to a rename over an open file, and to opening one that is being deleted.
pub fn is_sharing_error(cause: &io::Error) -> bool {
    matches!(
        cause.raw_os_error(),
        Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION | ERROR_DELETE_PENDING)
    )
}

/// A file that nobody else can open. Windows removes it when it is closed, also by a crash, and no child
/// process inherits it.
pub struct LockFile {
    _file: File,
}

impl LockFile {
    /// Fails with `WouldBlock` while another has it.
    pub fn try_take(path: &Path) -> io::Result<Self> {
        let mut options = File::options();
        options.write(true).create(true).share_mode(SHARE_WITH_NOBODY);
        // If the name is a link, the file that it leads to must not be deleted.
        options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
        match options.open(path) {
            Ok(file) => Ok(Self { _file: file }),
            Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                Err(ErrorKind::WouldBlock.into())
            }
            Err(cause) => Err(cause),
        }
    }
}
