//! Finds the map files among the files, folders and `.world` files that the user gave.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fancy_regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use super::files::{self, GENERAL_EXTENSIONS, MAP_EXTENSIONS, has_extension};
use super::info::whole;
use super::ldtk::Copies;

pub struct Source {
    pub path: PathBuf,
    /// The path below the given folder, with `/` and without the extension.
    pub id: String,
    /// The user or a `.world` file named it, so it has to be a map.
    pub named: bool,
    /// The folder that its id starts from.
    pub root: PathBuf,
    pub place: Option<Place>,
}

/// Where a `.world` file puts a map, in pixels.
pub struct Place {
    world: String,
    position: [i64; 2],
}

impl Place {
    pub fn describe(&self, map: &mut tilevault::Properties) {
        let [x, y] = self.position;
        let settings =
            [("@world", self.world.as_str().into()), ("@world.x", x.into()), ("@world.y", y.into())];
        map.extend(settings.map(|(name, value)| (name.into(), value)));
    }
}

/// Every file that may be a map, once, in the order of their ids.
pub fn find(arguments: &[PathBuf], warnings: &mut Vec<String>) -> Result<Vec<Source>> {
    let mut finder = Finder { sources: Vec::new(), seen: HashMap::new(), worlds: Vec::new(), warnings };
    for path in arguments {
        if fs::metadata(path).with_context(|| path.display().to_string())?.is_dir() {
            finder.add_folder(path)?;
        } else {
            finder.add_file(path, &path.with_file_name(""), true)?;
        }
    }
    // Last, so that a map has the same id whether or not a world names it.
    for (world, root) in std::mem::take(&mut finder.worlds) {
        finder.add_world(&world, &root).with_context(|| world.display().to_string())?;
    }
    let copies: Vec<_> = finder.sources.iter().filter_map(|source| Copies::of(&source.path)).collect();
    finder.sources.retain(|source| source.named || !copies.iter().any(|copies| copies.include(&source.path)));
    finder.sources.sort_by(|a, b| (&a.id, &a.path).cmp(&(&b.id, &b.path)));
    Ok(finder.sources)
}

struct Finder<'a> {
    sources: Vec<Source>,
    /// Each file's index in `sources`.
    seen: HashMap<PathBuf, usize>,
    /// Each with the folder that its maps' ids start from.
    worlds: Vec<(PathBuf, PathBuf)>,
    warnings: &'a mut Vec<String>,
}

impl Finder<'_> {
    fn add_folder(&mut self, root: &Path) -> Result<()> {
        let walk = WalkDir::new(root).follow_links(true).min_depth(1).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_hidden_or_backup(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && may_hold_maps(entry.path()) => {
                    self.add_file(entry.path(), root, false)?;
                }
                Ok(_) => {}
                // A link back up, or a dangling one to some other file, hides no map.
                Err(error) if error.path().is_some_and(|path| path.is_symlink() && !may_hold_maps(path)) => {
                    self.warnings.push(format!("passed over a link: {error}"));
                }
                Err(error) => bail!("{error}"),
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, root: &Path, named: bool) -> Result<()> {
        if has_extension(path, &["world"]) {
            self.worlds.push((path.to_owned(), root.to_owned()));
            return Ok(());
        }
        self.add_map(path, root, named).map(drop)
    }

    fn add_map(&mut self, path: &Path, root: &Path, named: bool) -> Result<&mut Source> {
        let folder = fs::canonicalize(files::openable(&path.with_file_name("")))?;
        let index =
            *self.seen.entry(folder.join(path.file_name().unwrap_or_default())).or_insert(self.sources.len());
        if index == self.sources.len() {
            let id = floor_id(path, root).with_context(|| path.display().to_string())?;
            self.sources.push(Source {
                path: path.to_owned(),
                id,
                named,
                root: root.to_owned(),
                place: None,
            });
        }
        Ok(&mut self.sources[index])
    }

    fn add_world(&mut self, path: &Path, root: &Path) -> Result<()> {
        let world = match files::read(path).and_then(|bytes| World::parse(&bytes)) {
            Ok(world) => world,
            // Other programs use the extension too.
            Err(error) => {
                self.warnings.push(format!("{}: passed over: not a Tiled world: {error}", path.display()));
                return Ok(());
            }
        };
        let place = |position| Place { world: files::relative(&path.with_extension(""), root), position };
        for map in &world.maps {
            let map_path = files::locate(&files::resolve(path, &map.file_name));
            if map_path.is_file() {
                let position = ["x", "y"].map(|key| whole(&map.settings[key]).unwrap_or(0));
                self.add_map(&map_path, root, true)?.place.get_or_insert(place(position));
            } else {
                self.warnings.push(format!("{}: the map {:?} is missing", path.display(), map.file_name));
            }
        }
        for Pattern { regexp, settings } in &world.patterns {
            let pattern = Regex::new(regexp).with_context(|| format!("the pattern {regexp:?}"))?;
            for entry in fs::read_dir(files::openable(&path.with_file_name("")))? {
                let name = entry?.file_name();
                let map_path = path.with_file_name(&name);
                let name = name.to_string_lossy();
                let found = pattern.captures(&*name).with_context(|| format!("the pattern {regexp:?}"))?;
                let Some(found) = found.filter(|_| map_path.is_file() && may_be_map(&map_path)) else {
                    continue;
                };
                // The pattern's two groups count steps across and down.
                let position = [(1, "multiplierX", "offsetX"), (2, "multiplierY", "offsetY")].map(
                    |(group, step, start)| {
                        let steps: i64 =
                            found.get(group).and_then(|group| group.as_str().parse().ok()).unwrap_or(0);
                        let distance = steps.saturating_mul(whole(&settings[step]).unwrap_or(1));
                        distance.saturating_add(whole(&settings[start]).unwrap_or(0))
                    },
                );
                self.add_map(&map_path, root, false)?.place.get_or_insert(place(position));
            }
        }
        Ok(())
    }
}

/// A Tiled `.world` file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct World {
    maps: Vec<WorldMap>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
struct WorldMap {
    #[serde(rename = "fileName")]
    file_name: String,
    #[serde(flatten)]
    settings: Value,
}

#[derive(Deserialize)]
struct Pattern {
    regexp: String,
    #[serde(flatten)]
    settings: Value,
}

impl World {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Ok(serde_json::from_str(&files::text(bytes)?)?)
    }
}

fn may_be_map(path: &Path) -> bool {
    has_extension(path, MAP_EXTENSIONS) || has_extension(path, GENERAL_EXTENSIONS)
}

fn may_hold_maps(path: &Path) -> bool {
    may_be_map(path) || has_extension(path, &["world"])
}

/// LDtk keeps the backups of `NAME.ldtk` in `NAME/backups`.
fn is_hidden_or_backup(entry: &DirEntry) -> bool {
    let beside_project = |folder: &Path| folder.with_added_extension("ldtk").is_file();
    entry.file_name().as_encoded_bytes().starts_with(b".")
        || (entry.file_name() == "backups" && entry.path().parent().is_some_and(beside_project))
}

fn floor_id(path: &Path, root: &Path) -> Result<String> {
    let id = files::relative(&path.with_extension(""), root);
    let was_replaced = id.contains(char::REPLACEMENT_CHARACTER) && path.to_str().is_none();
    ensure!(!was_replaced, "the name is not UTF-8, as a floor's id must be; rename it");
    Ok(id.nfc().collect())
}
