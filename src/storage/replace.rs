//! Replacing a file in one step.

use super::files::{Storage, failure, locate, remove_if_there, sync_folder_of, with_suffix};
use crate::base::error::Result;
use std::path::{Path, PathBuf};

/// The temporary file has a fixed name, so that what crashes leave does not pile up.
pub const TEMPORARY: &str = ".tmp";

/// New contents that are safe on the disk, beside the file that they are for. Dropping it removes them.
pub struct Replacement<'a, S: Storage> {
    storage: &'a S,
    file: &'a Path,
    temporary: PathBuf,
    is_committed: bool,
}

impl<'a, S: Storage> Replacement<'a, S> {
    /// `file` is no symbolic link. It will have the permissions of `model`.
    pub fn prepare(storage: &'a S, file: &'a Path, bytes: &[u8], model: &Path) -> Result<Self> {
        let temporary = with_suffix(file, TEMPORARY);
        // A leftover may be a link to another file, so it is never opened.
        remove_if_there(storage, &temporary)?;
        let replacement = Self { storage, file, temporary, is_committed: false };
        storage
            .create(&replacement.temporary, bytes, model)
            .map_err(|cause| failure("write", file, &cause))?;
        Ok(replacement)
    }

    /// Fails only if the file is still the old one.
    pub fn commit(self) -> Result {
        let storage = self.storage;
        let file = self.file;
        self.rename()?;
        // Loads now give the new contents, so an error would tell the game what is not true.
        drop(sync_folder_of(storage, file));
        Ok(())
    }

    /// Succeeds only if no power cut can bring the old file back.
    pub fn commit_for_good(self) -> Result {
        let storage = self.storage;
        let file = self.file;
        self.rename().and_then(|()| sync_folder_of(storage, file))
    }

    fn rename(mut self) -> Result {
        self.storage
            .rename(&self.temporary, self.file)
            .map_err(|cause| failure("write", self.file, &cause))?;
        self.is_committed = true;
        Ok(())
    }
}

impl<S: Storage> Drop for Replacement<'_, S> {
    fn drop(&mut self) {
        if !self.is_committed {
            drop(self.storage.remove(&self.temporary));
        }
    }
}

/// After a crash at any point, `path` holds its old contents or the new ones.
pub fn write_atomically(storage: &impl Storage, path: &Path, bytes: &[u8]) -> Result {
    let file = locate(storage, path)?;
    storage.exclusively(&file, || Replacement::prepare(storage, &file, bytes, &file)?.commit())
}
