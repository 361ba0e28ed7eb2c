//! A map's tileset table, and what its tiles hand down to objects.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tilevault::TilesetInfo;

use super::describe::Describer;
use super::{document, xml};
use crate::import::limits::{Budget, MAX_TILESETS_PER_FLOOR, check_count, check_name};
use crate::import::model::{FLIP_BITS, Tileset};
use crate::import::{Importer, files};

/// A tileset, apart from where any map numbers it.
pub struct TilesetFile {
    /// The file in which it stands, which may be a map.
    path: PathBuf,
    name: String,
    count: u32,
    columns: u32,
    tile_size: (u32, u32),
    tiles: HashMap<u32, Value>,
    info: Arc<TilesetInfo>,
}

impl TilesetFile {
    fn new(importer: &mut Importer, path: &Path, mut tileset: document::Tileset) -> Result<Self> {
        check_name("tileset name", &tileset.name)?;
        let fit = |pixels: i64, tile: u32| {
            let (margin, spacing) = (i64::from(tileset.margin), i64::from(tileset.spacing));
            let tiles = pixels.saturating_add(spacing - margin).checked_div(i64::from(tile) + spacing);
            tiles.and_then(|tiles| u32::try_from(tiles).ok()).unwrap_or(0)
        };
        let across = fit(tileset.imagewidth, tileset.tilewidth);
        let down = fit(tileset.imageheight, tileset.tileheight);
        let stated_or = |stated: u32, worked_out: u32| if stated > 0 { stated } else { worked_out };
        let tiles = tiles_by_id(tileset.tiles.take(), &tileset.tileproperties, &tileset.tilepropertytypes);
        let (count, columns) = if tileset.image.is_some() || tiles.is_empty() {
            (stated_or(tileset.tilecount, across.saturating_mul(down)), stated_or(tileset.columns, across))
        } else {
            // A collection of images: its ids may have gaps, and its columns only arrange Tiled's view.
            (tiles.keys().map(|id| id.saturating_add(1)).fold(tileset.tilecount, u32::max), 0)
        };
        let tile_size = (tileset.tilewidth, tileset.tileheight);
        let mut describer = Describer { importer, file: path, floor_id: "", budget: &mut Budget::default() };
        let info = Arc::new(describer.tileset(&tileset, columns, &tiles)?);
        Ok(Self { info, path: path.to_owned(), name: tileset.name, count, columns, tile_size, tiles })
    }
}

fn tiles_by_id(tiles: Value, old_properties: &Value, old_types: &Value) -> HashMap<u32, Value> {
    let mut found: HashMap<u32, Value> = match tiles {
        Value::Array(list) => {
            list.into_iter().filter_map(|tile| Some((tile["id"].as_u64()?.try_into().ok()?, tile))).collect()
        }
        Value::Object(table) => {
            table.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile))).collect()
        }
        _ => HashMap::new(),
    };
    for (id, properties) in old_properties.as_object().into_iter().flatten() {
        if let Some(Value::Object(tile)) = id.parse().ok().map(|id| found.entry(id).or_insert(json!({}))) {
            tile.insert("properties".into(), properties.clone());
            tile.insert("propertytypes".into(), old_types[id].clone());
        }
    }
    found
}

/// One map's tilesets, by rising first id.
#[derive(Default)]
pub struct Table {
    entries: Vec<(u32, Rc<TilesetFile>)>,
    first_ids: HashMap<PathBuf, u32>,
}

impl Table {
    pub fn read(importer: &mut Importer, map: &Path, mut tilesets: Vec<document::Tileset>) -> Result<Self> {
        let mut table = Self::default();
        tilesets.sort_by_key(|tileset| tileset.firstgid);
        for tileset in tilesets {
            let first_id = tileset.firstgid;
            match &tileset.source {
                Some(source) => table.add_file(importer, files::resolve(map, source), first_id)?,
                None => table.add(first_id, Rc::new(TilesetFile::new(importer, map, tileset)?))?,
            }
        }
        Ok(table)
    }

    fn add(&mut self, first_id: u32, file: Rc<TilesetFile>) -> Result<()> {
        check_count("tilesets", self.entries.len() + 1, MAX_TILESETS_PER_FLOOR)?;
        ensure!(
            first_id > 0 && first_id.saturating_add(file.count) <= !FLIP_BITS,
            "tileset {:?}: firstgid {first_id} with {} tiles is outside the range of tile ids",
            file.name,
            file.count
        );
        self.entries.push((first_id, file));
        Ok(())
    }

    fn add_file(&mut self, importer: &mut Importer, path: PathBuf, first_id: u32) -> Result<()> {
        if !importer.tilesets.contains_key(&path) {
            let tileset = importer.parse_file("tileset", &path, |text| {
                let tileset =
                    if xml::is_xml(text) { xml::tileset_file(text)? } else { serde_json::from_str(text)? };
                ensure!(tileset.source.is_none(), "a tileset file cannot refer to another");
                Ok(tileset)
            })?;
            let file = TilesetFile::new(importer, &path, tileset)
                .with_context(|| format!("tileset {}", path.display()))?;
            importer.tilesets.insert(path.clone(), Rc::new(file));
        }
        self.add(first_id, importer.tilesets[&path].clone())?;
        self.first_ids.entry(path).or_insert(first_id);
        Ok(())
    }

    /// This map's number for the tile of the template at `path`, which numbers its tileset itself.
    pub fn adopt(
        &mut self,
        importer: &mut Importer,
        path: &Path,
        template: &document::Template,
    ) -> Result<u32> {
        let Some(gid) = template.object.gid.filter(|gid| gid & !FLIP_BITS != 0) else { return Ok(0) };
        let tileset = template.tileset.as_ref().context("it has a tile but no tileset")?;
        let source = files::resolve(path, tileset.source.as_ref().context("its tileset is not a file")?);
        if !self.first_ids.contains_key(&source) {
            let next = self.entries.last().map_or(1, |(first_id, file)| first_id + file.count.max(1));
            self.add_file(importer, source.clone(), next)?;
        }
        let index = (gid & !FLIP_BITS).checked_sub(tileset.firstgid).context("its tile is in no tileset")?;
        Ok((self.first_ids[&source] + index) | (gid & FLIP_BITS))
    }

    fn entry(&self, gid: u32) -> Option<&(u32, Rc<TilesetFile>)> {
        self.entries[..self.entries.partition_point(|(first_id, _)| *first_id <= gid & !FLIP_BITS)].last()
    }

    /// The file in which a tile's tileset stands.
    pub fn path_of(&self, gid: u32) -> &Path {
        self.entry(gid).map_or(Path::new(""), |(_, file)| &file.path)
    }

    /// What the tileset says of a tile (class and properties), and the tile's size in pixels.
    pub fn tile(&self, gid: u32) -> (&Value, (f64, f64)) {
        let id = gid & !FLIP_BITS;
        let Some((first_id, file)) = self.entry(gid) else { return (&Value::Null, (0.0, 0.0)) };
        let tile = file.tiles.get(&(id - first_id)).unwrap_or(&Value::Null);
        let side = |own: &str, image: &str, usual: u32| {
            tile[own].as_f64().or(tile[image].as_f64()).unwrap_or(usual.into())
        };
        let (width, height) = file.tile_size;
        (tile, (side("width", "imagewidth", width), side("height", "imageheight", height)))
    }

    pub fn infos(&self) -> Vec<(u32, Arc<TilesetInfo>)> {
        self.entries.iter().map(|(first_id, file)| (*first_id, file.info.clone())).collect()
    }

    pub fn into_tilesets(self) -> Vec<Tileset> {
        let tileset = |(index, (first_id, file)): (usize, &(u32, Rc<TilesetFile>))| {
            // Ids from the next tileset's first on are that one's, even if this one has since grown.
            let room = self.entries.get(index + 1).map(|(next, _)| next - first_id);
            let count = room.filter(|&room| file.count == 0 || room < file.count).unwrap_or(file.count);
            Tileset { name: file.name.clone(), first_id: *first_id, count, columns: file.columns }
        };
        self.entries.iter().enumerate().map(tileset).collect()
    }
}
