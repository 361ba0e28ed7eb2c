//! Writing a slot, and what becomes of the saves that it held.

use super::names::{BACKUP, kept_name, path_of};
use crate::base::SealKey;
use crate::base::error::{Kind, Result};
use crate::state::Versions;
use crate::storage::files::{
    Storage, failure, folder_of, locate, read_file, remove_if_there, sync_folder_of, with_suffix,
};
use crate::storage::readable::{Verdict, judge};
use crate::storage::replace::{Replacement, TEMPORARY};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub struct NewSave<'a> {
    pub bytes: &'a [u8],
    /// What the game that made it can read.
    pub versions: &'a Versions,
    pub seal_key: Option<&'a SealKey>,
    pub without_backup: bool,
}

/// What a slot's file or its backup holds.
enum OldSave {
    MissingOrDamaged,
    Readable(Vec<u8>),
    Unreadable(Vec<u8>),
}

pub fn write(storage: &impl Storage, folder: &Path, name: &str, save: &NewSave) -> Result {
    let path = path_of(folder, name)?;
    create_folders(storage, folder).map_err(|cause| failure("create the folder", folder, &cause))?;
    let slot =
        Slot { storage, folder, name, file: locate(storage, &path)?, backup: with_suffix(&path, BACKUP) };
    storage.exclusively(&slot.file, || slot.write(save))
}

fn create_folders(storage: &impl Storage, folder: &Path) -> io::Result<()> {
    let created = match storage.create_folder(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound && folder_of(folder) != folder => {
            create_folders(storage, folder_of(folder)).and_then(|()| storage.create_folder(folder))
        }
        result => result,
    };
    match created {
        Ok(()) => storage.sync_folder(folder_of(folder)),
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists || storage.list(folder).is_ok() => Ok(()),
        Err(cause) => Err(cause),
    }
}

struct Slot<'a, S> {
    storage: &'a S,
    folder: &'a Path,
    name: &'a str,
    /// With symbolic links followed, so it may lie outside `folder`.
    file: PathBuf,
    backup: PathBuf,
}

impl<S: Storage> Slot<'_, S> {
    /// An old save that cannot be read is safe elsewhere before the slot changes. One that can becomes the
    /// backup only afterwards.
    fn write(&self, save: &NewSave) -> Result {
        let old = self.examine(&self.file, save)?;
        let backup = locate(self.storage, &self.backup).and_then(|file| self.examine(&file, save));
        let backup = match backup {
            Ok(backup) => Some(backup),
            Err(error) if save.without_backup => return Err(error),
            // Nobody knows what it holds, so it stays as it is.
            Err(_) => None,
        };
        let replacement = Replacement::prepare(self.storage, &self.file, save.bytes, &self.file)?;
        for held in backup.iter().chain([&old]) {
            if let OldSave::Unreadable(bytes) = held {
                self.keep_aside(bytes)?;
            }
        }
        replacement.commit()?;

        // The save is made. If the rest fails, an older backup stays, which is no reason to tell the player otherwise.
        drop(match (old, backup) {
            _ if save.without_backup => self.remove_backup(),
            (OldSave::Readable(bytes), Some(_)) => self.replace_backup(&bytes),
            (_, Some(OldSave::Unreadable(_))) => self.remove_backup(),
            _ => Ok(()),
        });
        Ok(())
    }

    fn examine(&self, file: &Path, save: &NewSave) -> Result<OldSave> {
        let Some(bytes) = self.read_if_there(file)? else { return Ok(OldSave::MissingOrDamaged) };
        Ok(match judge(&bytes, save.bytes, save.versions, save.seal_key)? {
            Verdict::Readable => OldSave::Readable(bytes),
            Verdict::Unreadable => OldSave::Unreadable(bytes),
            Verdict::Damaged => OldSave::MissingOrDamaged,
        })
    }

    fn read_if_there(&self, file: &Path) -> Result<Option<Vec<u8>>> {
        match read_file(self.storage, file) {
            Err(error) if error.kind() == Kind::NotFound => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    /// Copies a save to the first free slot among those that are named after this one.
    fn keep_aside(&self, bytes: &[u8]) -> Result {
        let mut number = 1;
        while !self.keep_as(&kept_name(self.name, number), bytes)? {
            number += 1;
        }
        Ok(())
    }

    /// Gives false if the name is taken.
    fn keep_as(&self, name: &str, bytes: &[u8]) -> Result<bool> {
        // A long name is cut to make room for the number, which can give that very name again.
        if name.eq_ignore_ascii_case(self.name) {
            return Ok(false);
        }
        let path = path_of(self.folder, name)?;
        let file = locate(self.storage, &path)?;
        self.storage.exclusively(&file, || match self.read_if_there(&file)? {
            // A write that failed or was cut off has copied it already.
            Some(kept) if kept == bytes => sync_folder_of(self.storage, &file).map(|()| true),
            Some(_) => Ok(false),
            None if self.read_if_there(&with_suffix(&path, BACKUP))?.is_some() => Ok(false),
            None => {
                Replacement::prepare(self.storage, &file, bytes, &self.file)?.commit_for_good()?;
                Ok(true)
            }
        })
    }

    fn replace_backup(&self, bytes: &[u8]) -> Result {
        let file = locate(self.storage, &self.backup)?;
        // A link from the backup to the slot's own file must not undo the save, so that link is replaced.
        let file = if file == self.file { &self.backup } else { &file };
        Replacement::prepare(self.storage, file, bytes, &self.file)?.commit()
    }

    fn remove_backup(&self) -> Result {
        let had_backup = remove_if_there(self.storage, &self.backup)?;
        let had_leftover = remove_if_there(self.storage, &with_suffix(&self.backup, TEMPORARY))?;
        if had_backup || had_leftover { sync_folder_of(self.storage, &self.backup) } else { Ok(()) }
    }
}
