//! Paths and files as the editors write them, on whichever system.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::limits::MAX_FILE_BYTES;

/// Files that are maps or else broken.
pub const MAP_EXTENSIONS: &[&str] = &["tmx", "tmj", "ldtk"];
/// Files that may be maps.
pub const GENERAL_EXTENSIONS: &[&str] = &["json", "xml"];

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!malformed, "the text is not valid {}; save the file as UTF-8", encoding.name());
    Ok(text)
}

/// The path that `reference` means when it stands in the file `from`. Like Tiled, this takes `..`
/// to cancel the folder before it.
pub fn resolve(from: &Path, reference: &str) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in from.with_file_name("").join(reference.replace('\\', "/")).components() {
        let after_folder = matches!(resolved.components().next_back(), Some(Component::Normal(_)));
        match part {
            Component::CurDir => {}
            Component::ParentDir if after_folder => _ = resolved.pop(),
            _ => resolved.push(part),
        }
    }
    resolved
}

/// The path from the root of the system, with no `.` or `..` in it. Links are not followed.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(openable(path)).unwrap_or_else(|_| path.to_owned());
    resolve(&path.join("_"), ".")
}

/// The way from `folder` to `path`, with `/`. It starts with `..` if the path lies outside the folder.
pub fn relative(path: &Path, folder: &Path) -> String {
    let (path, folder) = (absolute(path), absolute(folder));
    let shared = path.iter().zip(&folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| Cow::from(".."));
    up.chain(path.iter().skip(shared).map(OsStr::to_string_lossy)).collect::<Vec<_>>().join("/")
}

/// A reference that stands in the file `from`, as seen from `folder`. An empty or absolute one, or a URL, stays.
pub fn restate(reference: &str, from: &Path, folder: &Path) -> String {
    let reference = reference.replace('\\', "/");
    let stays = reference.is_empty() || reference.starts_with('/') || reference.contains(":/");
    if stays || from.parent() == Some(folder) {
        reference
    } else {
        relative(&resolve(from, &reference), folder)
    }
}

/// Like [`restate`], but spelt as on the disk, since the game may run where the letter case matters.
pub fn image_path(reference: &str, from: &Path, folder: &Path) -> String {
    let from = locate(from);
    let path = restate(reference, &from, folder);
    let found = locate(&folder.join(&path));
    found
        .strip_prefix(folder)
        .map_or(path, |below| below.to_string_lossy().replace('\\', "/"))
        .nfc()
        .collect()
}

/// The folder's path in a form that the system can open: the current one is `.`.
pub fn openable(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Finds the file as Windows and macOS would, where many maps are made: whatever its letter case,
/// and however its accents are composed.
pub fn locate(path: &Path) -> PathBuf {
    let fold = |name: &OsStr| name.to_string_lossy().to_lowercase().nfc().collect::<String>();
    let mut found = PathBuf::new();
    for part in path {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let entries = fs::read_dir(openable(&found)).into_iter().flatten().flatten();
        let alike: Vec<_> = entries.filter(|entry| fold(&entry.file_name()) == fold(part)).collect();
        let [only] = &alike[..] else { return path.to_owned() };
        found.push(only.file_name());
    }
    found
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let path = locate(path);
    let metadata = fs::metadata(&path)?;
    ensure!(metadata.is_file(), "this is not a regular file");
    ensure!(
        metadata.len() <= MAX_FILE_BYTES,
        "the file has {} bytes; the limit is {MAX_FILE_BYTES}",
        metadata.len()
    );
    Ok(fs::read(path)?)
}
