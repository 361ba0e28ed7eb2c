//! Named slots in a folder: one file each, and one backup.

use super::storage::{Storage, TEMPORARY, exclusively, failure, folder_of, read_file, replace, with_suffix};
use crate::delta::{NoteCode, Report};
use crate::error::{Error, Kind, Result, ensure, error};
use crate::format::{Head, check, read_head};
use crate::grid::sorting::sorted_without_repeats;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const EXTENSION: &str = ".tvs";
const BACKUP: &str = ".bak";
/// Leaves room for the suffixes within the 255 bytes that file systems allow.
const MAX_FILE_NAME: usize = 240;

/// Writes as `%XX` whatever could leave the folder, hide the file, or is not allowed on Windows.
fn file_name(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or("").trim_end().to_ascii_uppercase();
    let numbered = stem.chars().count() == 4 && (stem.starts_with("COM") || stem.starts_with("LPT"));
    let is_device = numbered || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem);
    let mut file = String::new();
    for (index, letter) in name.char_indices() {
        if letter.is_ascii_control()
            || "/\\:*?\"<>|%".contains(letter)
            || index == 0 && (is_device || letter == '.')
        {
            file += &format!("%{:02X}", letter as u8);
        } else {
            file.push(letter);
        }
    }
    file + EXTENSION
}

/// The slot whose file or backup this is.
fn slot_name(file: &str) -> Option<String> {
    let file = file.strip_suffix(BACKUP).unwrap_or(file);
    let mut pieces = file.strip_suffix(EXTENSION)?.split('%');
    let mut name = pieces.next()?.to_owned();
    for piece in pieces {
        name.push(u8::from_str_radix(piece.get(..2)?, 16).ok()?.into());
        name += &piece[2..];
    }
    Some(name).filter(|name| !name.is_empty() && !name.contains('\0') && file_name(name) == file)
}

fn path_of(folder: &Path, name: &str) -> Result<PathBuf> {
    let file = file_name(name);
    ensure!(!name.is_empty(), InvalidArgument, "a slot's name is empty");
    ensure!(
        file.len() <= MAX_FILE_NAME,
        TooLarge,
        "the file name of slot {name:?} is over {MAX_FILE_NAME} bytes"
    );
    Ok(folder.join(file))
}

fn create_folders(storage: &impl Storage, folder: &Path) -> std::io::Result<()> {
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

/// The old save becomes the backup only once the new one is safe, and only if it is whole.
pub fn write(storage: &impl Storage, folder: &Path, name: &str, bytes: &[u8]) -> Result {
    let path = path_of(folder, name)?;
    create_folders(storage, folder).map_err(|cause| failure("create the folder", folder, &cause))?;
    exclusively(storage, &path, || {
        let is_whole = |old: &Vec<u8>| !check(old).is_err_and(|error| error.kind() == Kind::Damaged);
        let old = read_file(storage, &path).ok().filter(is_whole);
        replace(storage, &path, bytes)?;
        if let Some(old) = old {
            // The save is made. If this fails, an older backup stays, which is no reason to tell the player otherwise.
            drop(replace(storage, &with_suffix(&path, BACKUP), &old));
        }
        Ok(())
    })
}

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
    attempt(&path).or_else(|cause: Error| {
        let outcome = attempt(&with_suffix(&path, BACKUP)).map_err(|_| cause.clone())?;
        Ok(outcome.map(|mut report| {
            report
                .note(NoteCode::BackupUsed, 1, format!("slot {name:?} was loaded from its backup: {cause}"))
                .name(&name.into());
            report
        }))
    })?
}

pub fn delete(storage: &impl Storage, folder: &Path, name: &str) -> Result {
    let path = path_of(folder, name)?;
    exclusively(storage, &path, || {
        let mut found = false;
        // The backup goes first, so that a crash in between cannot bring back an older save.
        for suffix in [TEMPORARY, &[BACKUP, TEMPORARY].concat(), BACKUP, ""] {
            match storage.remove(&with_suffix(&path, suffix)).and_then(|()| storage.sync_folder(folder)) {
                Ok(()) => found |= !suffix.ends_with(TEMPORARY),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                Err(cause) => return Err(failure("delete", &path, &cause)),
            }
        }
        if found { Ok(()) } else { Err(error!(NotFound, "there is no slot {name:?} in {folder:?}")) }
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
    let names = sorted_without_repeats(files.iter().filter_map(|file| slot_name(file.to_str()?)));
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
