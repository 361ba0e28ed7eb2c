//! Named slots in a folder: one file each, and one backup.

mod names;
mod write;

pub use names::path_of;
pub use write::{NewSave, write};

use super::files::{Storage, failure, read_file, remove_if_there, sync_folder_of, with_suffix};
use super::replace::TEMPORARY;
use crate::base::error::{Error, Kind, Result, ensure};
use crate::format::{Head, read_head};
use crate::update::{NoteCode, Report};
use names::{BACKUP, file_name, slot_name};
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

/// Gives `load` the slot's bytes or, if they are damaged, lost or unreadable, the backup's.
pub fn load(
    storage: &impl Storage,
    folder: &Path,
    name: &str,
    load: impl Fn(&[u8]) -> Result<Report>,
) -> Result<Report> {
    let path = path_of(folder, name)?;
    let attempt = |path: &Path| match read_file(storage, path).map(|bytes| load(&bytes)) {
        Ok(Err(error)) if error.kind() == Kind::Damaged => Err(error.within(format_args!("{path:?}"))),
        outcome => outcome,
    };
    attempt(&path).or_else(|cause: Error| -> Result<_> {
        let outcome = attempt(&with_suffix(&path, BACKUP)).map_err(|_| cause.clone())?;
        Ok(outcome.map(|mut report| {
            report
                .note(NoteCode::BackupUsed, 1, format!("slot {name:?} was loaded from its backup: {cause}"))
                .name(&name.into());
            report
        }))
    })?
}

/// Of a symbolic link, only the link goes.
pub fn delete(storage: &impl Storage, folder: &Path, name: &str) -> Result {
    let path = path_of(folder, name)?;
    let backup = with_suffix(&path, BACKUP);
    // A link that leads to no file can be deleted too.
    let file = storage.locate(&path).unwrap_or_else(|_| path.clone());
    storage.exclusively(&file, || {
        for replaced in [&path, &file, &backup] {
            remove_if_there(storage, &with_suffix(replaced, TEMPORARY))?;
        }
        // The backup goes first, so that a crash in between cannot bring back an older save.
        let had_backup = remove_if_there(storage, &backup)?;
        if had_backup {
            sync_folder_of(storage, &backup)?;
        }
        let had_file = remove_if_there(storage, &path)?;
        ensure!(had_file || had_backup, NotFound, "there is no slot {name:?} in {folder:?}");
        // The slot is gone, so an error would tell the game what is not true.
        drop(sync_folder_of(storage, &path));
        Ok(())
    })
}

pub struct Listed {
    pub name: String,
    /// Why the slot's own file cannot be used.
    pub fault: Option<Error>,
    /// The description and size of the file that a load would take.
    pub save: Option<(Head, u64)>,
}

/// By name. A folder that is not there has no slots.
pub fn list(storage: &impl Storage, folder: &Path) -> Result<Vec<Listed>> {
    let files = match storage.list(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
        files => files.map_err(|cause| failure("list", folder, &cause))?,
    };
    let names: BTreeSet<String> = files.iter().filter_map(|file| slot_name(file.to_str()?)).collect();
    let listed = names.into_iter().map(|name| {
        let path = folder.join(file_name(&name));
        match describe(storage, &path) {
            Ok(save) => Listed { name, fault: None, save: Some(save) },
            Err(fault) if fault.kind() == Kind::NewerFormat => {
                Listed { name, fault: Some(fault), save: None }
            }
            Err(fault) => {
                Listed { name, fault: Some(fault), save: describe(storage, &with_suffix(&path, BACKUP)).ok() }
            }
        }
    });
    Ok(listed.collect())
}

fn describe(storage: &impl Storage, path: &Path) -> Result<(Head, u64)> {
    read_head(|limit| storage.read(path, limit).map_err(|cause| failure("read", path, &cause)))
}

#[cfg(test)]
mod tests;
