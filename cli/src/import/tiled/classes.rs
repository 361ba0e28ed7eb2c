//! The classes of a Tiled project, which give properties their defaults.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::import::files;
use crate::import::info::items;

#[derive(Default)]
pub struct Classes {
    /// The project's file, from which the paths in defaults start.
    pub path: PathBuf,
    members: HashMap<String, Value>,
}

impl Classes {
    /// Those of the nearest project, in the folder or above it, whose folders include this one.
    pub fn for_folder(folder: &Path) -> Result<Self> {
        let folder = files::absolute(folder);
        for path in folder.ancestors().flat_map(projects_in) {
            let project: Value = files::read(&path)
                .and_then(|bytes| Ok(serde_json::from_str(&files::text(&bytes)?)?))
                .with_context(|| path.display().to_string())?;
            let listed = items(&project["folders"]);
            let includes = |listed: &str| folder.starts_with(files::resolve(&path, listed));
            if listed.is_empty() || listed.iter().filter_map(Value::as_str).any(includes) {
                let class =
                    |class: &Value| Some((class["name"].as_str()?.to_owned(), class.get("members")?.clone()));
                return Ok(Self {
                    members: items(&project["propertyTypes"]).iter().filter_map(class).collect(),
                    path,
                });
            }
        }
        Ok(Self::default())
    }

    /// A list of properties, or null for a class that the project lacks.
    pub fn members(&self, class: &str) -> &Value {
        self.members.get(class).unwrap_or(&Value::Null)
    }
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<_> = paths.filter(|path| files::has_extension(path, &["tiled-project"])).collect();
    found.sort();
    found
}
