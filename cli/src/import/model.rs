//! What the importers produce.

use std::collections::{BTreeMap, HashMap};

use tilevault::MapInfo;

/// Tiled's bits for flipped and rotated tiles, which LDtk's tiles are given too.
pub const FLIP_BITS: u32 = 0xF000_0000;
pub const FLIP_X: u32 = 0x8000_0000;
pub const FLIP_Y: u32 = 0x4000_0000;

/// Ends the name of a layer whose cells are plain numbers, which no tileset renumbers.
pub const INT_GRID_SUFFIX: &str = ".intgrid";

#[derive(Debug, Default, PartialEq)]
pub struct Floor {
    pub id: String,
    pub tilesets: Vec<Tileset>,
    /// In drawing order; a layer's z is its index.
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
    pub info: MapInfo,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    pub name: String,
    pub first_id: u32,
    /// 0 if the file does not tell.
    pub count: u32,
    /// 0 if the tiles are separate images, or the file does not tell.
    pub columns: u32,
}

#[derive(Debug, PartialEq)]
pub struct Layer {
    pub name: String,
    /// Width and height; a sparse layer has none.
    pub size: Option<(u32, u32)>,
    /// Cells outside every rectangle are 0.
    pub rects: Vec<TileRect>,
}

/// A rectangle of tiles, row by row.
#[derive(Debug, PartialEq)]
pub struct TileRect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub tiles: Vec<u32>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Object {
    pub key: String,
    pub class: String,
    pub name: String,
    pub layer: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
    pub tile: u32,
    pub properties: Properties,
}

pub type Properties = BTreeMap<String, Property>;

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Int(i64),
    Float(f64),
    Bool(bool),
    String(String),
    /// Another object's key.
    Reference(String),
}

/// Tells repeated names apart: the second `a` is `a~2`.
#[derive(Default)]
pub struct UniqueNames(HashMap<String, u32>);

impl UniqueNames {
    pub fn claim(&mut self, wanted: String) -> String {
        let mut name = wanted.clone();
        while self.0.contains_key(&name) {
            let uses = self.0.entry(wanted.clone()).or_default();
            *uses += 1;
            name = format!("{wanted}~{uses}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}
