//! The copies that LDtk writes of a project: its backups, and its export for Tiled.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::import::files;

/// Where one project's copies lie. The paths are absolute.
pub struct Copies {
    /// The folder that is named as the project.
    own_folder: PathBuf,
    moved_backups: Option<PathBuf>,
    may_export: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    #[serde(rename = "defs")]
    _definitions: IgnoredAny,
    #[serde(rename = "levels")]
    _levels: IgnoredAny,
    backup_rel_path: Option<String>,
    export_tiled: Option<bool>,
}

impl Copies {
    /// `None` if the file is no LDtk project.
    pub fn of(path: &Path) -> Option<Self> {
        let bytes = files::has_extension(path, &["ldtk", "json"]).then(|| files::read(path))?.ok()?;
        let text = files::text(&bytes).ok().filter(|text| text.contains("\"defs\""))?;
        let settings: Settings = serde_json::from_str(&text).ok()?;
        let path = files::absolute(path);
        Some(Self {
            own_folder: path.with_extension(""),
            moved_backups: settings.backup_rel_path.map(|folder| files::resolve(&path, &folder)),
            may_export: settings.export_tiled != Some(false),
        })
    }

    pub fn include(&self, path: &Path) -> bool {
        let path = files::absolute(path);
        // The author chose that folder, and may keep other maps in it too.
        let below_moved =
            self.moved_backups.as_ref().and_then(|folder| path.parent()?.strip_prefix(folder).ok());
        path.starts_with(self.own_folder.join("backups"))
            || (self.may_export && path.starts_with(self.own_folder.join("tiled")))
            || below_moved.and_then(|below| below.iter().next()?.to_str()).is_some_and(is_dated)
    }
}

/// Each backup is a folder with the time in its name.
fn is_dated(name: &str) -> bool {
    name.replace(|letter: char| letter.is_ascii_digit(), "0").contains("_0000-00-00_00-00-00")
}
