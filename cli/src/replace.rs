//! Replaces a file in one step, so that a crash leaves its old contents or the new ones.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Links can form a ring, so only this many are followed.
const MAX_LINKS: usize = 40;

/// The file keeps its permissions, and a symbolic link to it stays a link.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The system follows the links first, since it refuses those that a stranger left in a shared folder.
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_file() => Some(old.permissions()),
        Ok(_) => return Err(io::Error::other("it is not a regular file")),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));

    let mut temporary = create_temporary(folder)?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to set, and can still be written to.
        temporary.as_file().set_permissions(permissions).ok();
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target)?;
    // The new file is in place by now, and not every system can sync a folder, so a failure is not reported.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// The file is opened here so that it gets the usual permissions. `tempfile` would let only its owner read it.
fn create_temporary(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".tilevault-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))
}

/// Unlike `fs::canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name("").join(fs::read_link(&path)?);
    }
    Err(io::Error::other("it leads through too many symbolic links"))
}
