//! The names of slots and of their files.

use crate::base::error::{Result, ensure};
use std::path::{Path, PathBuf};

const EXTENSION: &str = ".tvs";
pub const BACKUP: &str = ".bak";
/// Leaves room for the suffixes within the 255 bytes that file systems allow.
const MAX_FILE_NAME: usize = 240;

/// Writes as `%XX` whatever could leave the folder, hide the file, or is not allowed on Windows.
pub fn file_name(name: &str) -> String {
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
pub fn slot_name(file: &str) -> Option<String> {
    let file = file.strip_suffix(BACKUP).unwrap_or(file);
    let mut pieces = file.strip_suffix(EXTENSION)?.split('%');
    let mut name = pieces.next()?.to_owned();
    for piece in pieces {
        name.push(u8::from_str_radix(piece.get(..2)?, 16).ok()?.into());
        name += &piece[2..];
    }
    Some(name).filter(|name| !name.is_empty() && !name.contains('\0') && file_name(name) == file)
}

pub fn path_of(folder: &Path, name: &str) -> Result<PathBuf> {
    let file = file_name(name);
    ensure!(!name.is_empty(), InvalidArgument, "a slot's name is empty");
    ensure!(
        file.len() <= MAX_FILE_NAME,
        TooLarge,
        "the file name of slot {name:?} is over {MAX_FILE_NAME} bytes"
    );
    Ok(folder.join(file))
}

/// The name for a save that is kept aside from a slot. A name too long to take the ending is cut.
pub fn kept_name(slot: &str, number: u64) -> String {
    let mut start = slot.to_owned();
    loop {
        let name = format!("{start} (kept {number})");
        if file_name(&name).len() <= MAX_FILE_NAME {
            return name;
        }
        start.pop();
    }
}
