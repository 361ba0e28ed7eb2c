//! The file operations that differ between systems, for Unix.

use nix::errno::Errno;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

const PERMISSION_BITS: u32 = 0o777;

pub fn create_like(path: &Path, model: &Path) -> io::Result<File> {
    let model = match fs::metadata(model) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return File::create_new(path),
        model => model?,
    };
    // With the mode from the start, nobody else can open a private save while it is written.
    let file =
        File::options().write(true).create_new(true).mode(model.mode() & PERMISSION_BITS).open(path)?;
    // Only root may give a file away, and some file systems have no owners or modes. None of that fails a save.
    drop(
        fchown(&file, Some(model.uid()), Some(model.gid()))
            .or_else(|_| fchown(&file, None, Some(model.gid()))),
    );
    // This brings back the bits that the umask took.
    drop(file.set_permissions(model.permissions()));
    Ok(file)
}

/// Dropping a `File` would close it without looking at the result.
pub fn sync_and_close(file: File) -> io::Result<()> {
    sync(&file)?;
    match nix::unistd::close(file) {
        // A signal says nothing against the bytes, which are synced.
        Ok(()) | Err(Errno::EINTR) => Ok(()),
        Err(cause) => Err(cause.into()),
    }
}

pub fn sync_folder(path: &Path) -> io::Result<()> {
    match sync(&File::open(path)?) {
        // Some file systems cannot sync a folder.
        Err(cause) if is_unsupported(&cause) => Ok(()),
        result => result,
    }
}

fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // There `sync_all` is F_FULLFSYNC, which network and some other file systems lack.
        Err(cause) if cfg!(target_vendor = "apple") && is_unsupported(&cause) => {
            Ok(nix::unistd::fsync(file)?)
        }
        result => result,
    }
}

fn is_unsupported(cause: &io::Error) -> bool {
    let codes = [libc::EINVAL, libc::ENOTSUP, libc::ENOTTY];
    cause.kind() == ErrorKind::Unsupported || cause.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// On Unix an open file is in nobody's way.
pub fn is_sharing_error(_: &io::Error) -> bool {
    false
}

/// A locked file, which its holder removes. One that a crash left is not locked, and serves the next writer.
pub struct LockFile {
    file: File,
    path: PathBuf,
}

impl LockFile {
    /// Fails with `WouldBlock` while another has it, and with `Unsupported` where there are no locks.
    pub fn try_take(path: &Path) -> io::Result<Self> {
        let file = open_lock_file(path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(ErrorKind::WouldBlock.into()),
            Err(TryLockError::Error(_)) => {
                drop(fs::remove_file(path));
                return Err(ErrorKind::Unsupported.into());
            }
        }
        // The last holder may have removed the file after it was opened here, and then its lock guards nothing.
        let locked = file.metadata()?;
        if !fs::metadata(path).is_ok_and(|named| (named.dev(), named.ino()) == (locked.dev(), locked.ino())) {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(Self { file, path: path.into() })
    }
}

fn open_lock_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).custom_flags(libc::O_NOFOLLOW);
    // NFS locks only what is open for writing. Another user's lock file may open only for reading.
    match options.clone().write(true).create(true).open(path) {
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => options.open(path),
        file => file,
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.path));
        // Closing would not unlock it while a forked child has a copy of the descriptor.
        drop(self.file.unlock());
    }
}
