//! Describes an LDtk level, its layers and its project's tilesets.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;
use tilevault::TilesetInfo;

use super::document::{Layer, TilesetDefinition};
use crate::import::files;
use crate::import::info::{Info, Look, colour, flag, float, items, text, whole};

/// Turns a project's references into paths from the packed folder.
pub struct Paths<'a> {
    pub project: &'a Path,
    pub root: &'a Path,
}

impl Paths<'_> {
    pub fn of(&self, reference: &Value) -> Option<String> {
        text(reference).map(|reference| files::image_path(reference, self.project, self.root))
    }
}

/// Where the levels of one world lie.
pub struct Layout {
    world: String,
    /// The axis along which the levels follow each other, if LDtk gives them no places.
    row: Option<usize>,
    next: i64,
}

impl Layout {
    pub fn new(world: &str, settings: &Value) -> Self {
        let row =
            ["LinearHorizontal", "LinearVertical"].iter().position(|name| settings["worldLayout"] == *name);
        Self { world: world.to_owned(), row, next: 0 }
    }

    /// Adds a level's settings to its fields. The levels must come in their order.
    pub fn describe(&mut self, info: &mut Info, level: &Value, grid_size: i64) {
        let pair = |keys: [&str; 2]| keys.map(|key| whole(&level[key]).unwrap_or(0));
        let (size, mut place) = (pair(["pxWid", "pxHei"]), pair(["worldX", "worldY"]));
        if let Some(axis) = self.row {
            place = [0; 2];
            place[axis] = self.next;
            self.next = self.next.saturating_add(size[axis]);
        }
        let [width, height] = size.map(|pixels| (pixels as f64 / grid_size as f64).ceil() as i64);
        info.set("@orientation", "orthogonal")
            .set("@width", width)
            .set("@height", height)
            .set("@tile_width", grid_size)
            .set("@tile_height", grid_size)
            .set("@world", &*self.world)
            .set_pair("@world", place)
            .set_some("@world.depth", whole(&level["worldDepth"]))
            .set_some("@background", colour(&level["__bgColor"]))
            .set_some("@iid", text(&level["iid"]));
    }
}

/// A level's background, as an image layer.
pub fn background(level: &Value, paths: &Paths) -> Option<Info> {
    let (mut info, place) = (Info::default(), &level["__bgPos"]);
    let pair = |key: &str, usual: f64| [0, 1].map(|axis| float(&place[key][axis]).unwrap_or(usual));
    info.set("@image", paths.of(&level["bgRelPath"])?)
        .set_look("image", "", Look { offset: pair("topLeftPx", 0.0), ..Look::PLAIN })
        .set_pair("@repeat", [false; 2])
        .set_pair("@scale", pair("scale", 1.0));
    for (index, name) in ["@x", "@y", "@width", "@height"].into_iter().enumerate() {
        info.set_some(name, float(&place["cropRect"][index]));
    }
    Some(info)
}

pub fn layer(kind: &str, layer: &Layer, definition: &Value) -> Info {
    let mut info = Info::default();
    // LDtk says how much a layer lags behind the camera, and Tiled how much it follows.
    let parallax =
        ["parallaxFactorX", "parallaxFactorY"].map(|key| 1.0 - float(&definition[key]).unwrap_or(0.0));
    let look = Look {
        visible: flag(&layer.settings["visible"]).unwrap_or(true),
        opacity: float(&layer.settings["__opacity"]).unwrap_or(1.0),
        parallax,
        ..Look::PLAIN
    };
    if kind == "objects" {
        info.set_look(kind, &layer.name, look).set("@draw_order", "index");
        return info;
    }
    info.set_look(kind, &layer.name, Look { offset: [layer.offset_x, layer.offset_y], ..look })
        .set("@tile_width", i64::from(layer.grid_size))
        .set("@tile_height", i64::from(layer.grid_size));
    for (position, value) in (1..).zip(items(&definition["intGridValues"])).filter(|_| kind == "values") {
        let number = whole(&value["value"]).unwrap_or(position);
        info.set_some(&format!("@value_names.{number}"), text(&value["identifier"]));
    }
    info
}

pub fn tileset(definition: &TilesetDefinition, columns: u32, paths: &Paths) -> TilesetInfo {
    let (mut info, settings) = (Info::default(), &definition.settings);
    info.set("@name", &*definition.identifier)
        .set("@tile_width", i64::from(definition.tile_grid_size))
        .set("@tile_height", i64::from(definition.tile_grid_size))
        .set("@margin", i64::from(definition.padding))
        .set("@spacing", i64::from(definition.spacing))
        .set("@columns", i64::from(columns))
        .set_some("@image", paths.of(&settings["relPath"]));
    let number = |id: &Value| u32::try_from(id.as_u64()?).ok();
    let mut tags = BTreeMap::<u32, Vec<&str>>::new();
    for tag in items(&settings["enumTags"]) {
        for tile in items(&tag["tileIds"]).iter().filter_map(number) {
            tags.entry(tile).or_default().extend(text(&tag["enumValueId"]));
        }
    }
    let mut tiles = BTreeMap::<u32, Info>::new();
    for (tile, tags) in tags {
        tiles.entry(tile).or_default().set_list("@tags", tags);
    }
    let custom = items(&settings["customData"]).iter();
    for (tile, data) in custom.filter_map(|entry| number(&entry["tileId"]).zip(text(&entry["data"]))) {
        tiles.entry(tile).or_default().set("@data", data);
    }
    let mut described = TilesetInfo::default();
    described.properties = info.0;
    described.tiles = tiles.into_iter().map(|(tile, info)| (tile, info.0)).collect();
    described
}
