//! Turns the files of Tiled and LDtk into plain floors.

pub mod agreement;
pub mod files;
mod info;
mod ldtk;
pub mod limits;
pub mod model;
pub mod sources;
mod tiled;
pub mod world;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;

use model::Floor;

/// Gives the bytes of a file that a map refers to.
pub type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>>;

/// Imports the maps of one world, whose objects' keys must differ.
pub struct Importer<'a> {
    read_file: ReadFile<'a>,
    /// The folder from which the paths in descriptions start.
    root: PathBuf,
    classes: Rc<tiled::Classes>,
    classes_by_folder: HashMap<PathBuf, Rc<tiled::Classes>>,
    tilesets: HashMap<PathBuf, Rc<tiled::TilesetFile>>,
    templates: HashMap<PathBuf, Rc<tiled::Template>>,
    iids: HashSet<String>,
    /// What the author should know about the files imported so far.
    pub warnings: Vec<String>,
}

enum Format {
    Tmx,
    TiledJson,
    Ldtk,
}

impl<'a> Importer<'a> {
    pub fn new(read_file: ReadFile<'a>) -> Self {
        Self {
            read_file,
            root: PathBuf::new(),
            classes: Rc::default(),
            classes_by_folder: HashMap::new(),
            tilesets: HashMap::new(),
            templates: HashMap::new(),
            iids: HashSet::new(),
            warnings: Vec::new(),
        }
    }

    /// Prepares for a file in a folder that is being packed, by finding its Tiled project on the disk.
    pub fn enter(&mut self, path: &Path, root: &Path) {
        let classes = self.classes_by_folder.entry(path.with_file_name("")).or_insert_with_key(|folder| {
            Rc::new(tiled::Classes::for_folder(folder).unwrap_or_else(|error| {
                self.warnings.push(format!("passed over a Tiled project: {error:#}"));
                tiled::Classes::default()
            }))
        });
        // A tileset's description depends on both.
        if self.root != root || self.classes.path != classes.path {
            self.tilesets.clear();
        }
        (self.root, self.classes) = (root.to_owned(), classes.clone());
    }

    /// The floors in the file at `path`, or `None` if it is some other kind of JSON or XML file.
    /// `id` is a Tiled map's floor id, and the prefix of an LDtk project's.
    pub fn import(&mut self, path: &Path, id: &str, bytes: &[u8]) -> Result<Option<Vec<Floor>>> {
        self.import_unnamed(path, id, bytes).with_context(|| path.display().to_string())
    }

    fn import_unnamed(&mut self, path: &Path, id: &str, bytes: &[u8]) -> Result<Option<Vec<Floor>>> {
        let must_be_map = files::has_extension(path, files::MAP_EXTENSIONS);
        let recognised = files::text(bytes).and_then(|text| Ok((recognise(&text)?, text)));
        let floors = match recognised {
            Ok((Some(Format::Tmx), text)) => self.tiled_floors(path, id, tiled::xml::map(&text)?)?,
            Ok((Some(Format::TiledJson), text)) => {
                self.tiled_floors(path, id, serde_json::from_str(&text)?)?
            }
            Ok((Some(Format::Ldtk), text)) => self.ldtk_floors(path, id, serde_json::from_str(&text)?)?,
            Ok((None, _)) if must_be_map => bail!("this is neither a Tiled map nor an LDtk project"),
            Ok((None, _)) => return Ok(None),
            Err(error) if must_be_map || resembles_map(bytes) => return Err(error),
            Err(error) => {
                self.warn(path, format_args!("passed over: {error:#}"));
                return Ok(None);
            }
        };
        floors.iter().try_for_each(limits::check_floor)?;
        Ok(Some(floors))
    }

    fn warn(&mut self, path: &Path, message: std::fmt::Arguments) {
        self.warnings.push(format!("{}: {message}", path.display()));
    }

    /// Reads and parses a file that a map refers to; `what` says what it should be.
    fn parse_file<T>(&self, what: &str, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        (self.read_file)(path)
            .and_then(|bytes| parse(&files::text(&bytes)?))
            .with_context(|| format!("{what} {}", path.display()))
    }
}

/// Goes by content, because `.json` and `.xml` say nothing. Fails on text that is not well formed.
fn recognise(text: &str) -> Result<Option<Format>> {
    #[derive(Deserialize)]
    struct Keys {
        layers: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
        defs: Option<IgnoredAny>,
        levels: Option<IgnoredAny>,
    }
    if tiled::xml::is_xml(text) {
        return Ok(tiled::xml::is_map(text)?.then_some(Format::Tmx));
    }
    if !text.trim_start().starts_with('{') {
        serde_json::from_str::<IgnoredAny>(text).context("not valid XML or JSON")?;
        return Ok(None);
    }
    Ok(match serde_json::from_str(text).context("not valid JSON")? {
        Keys { layers: Some(_), tilewidth: Some(_), .. } => Some(Format::TiledJson),
        Keys { defs: Some(_), levels: Some(_), .. } => Some(Format::Ldtk),
        _ => None,
    })
}

/// A map that was cut short, or holds a merge conflict, must not be passed over as some other file.
fn resembles_map(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    ["\"infinite\"", "\"tilelayer\"", "\"objectgroup\"", "\"LDtk Project JSON\"", "<map version="]
        .iter()
        .any(|mark| text.contains(mark))
}
