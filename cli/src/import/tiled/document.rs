//! Tiled's files in the shape of its JSON format, into which the XML format is read too.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub infinite: bool,
    pub nextobjectid: u32,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

/// A tile layer, object layer, image layer or group.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u32,
    pub name: String,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub enum Data {
    Tiles(Vec<u32>),
    Encoded(String),
}

/// What an object leaves out comes from its template.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    /// Tiled 1.9 writes `class`, and every other version `type`.
    pub class: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<Text>,
    /// A list of `{name, type, value}`; before Tiled 1.2 a table, with the types in `propertytypes`.
    pub properties: Value,
    pub propertytypes: Value,
}

#[derive(Deserialize, Serialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Text {
    pub text: String,
}

/// A tileset, or a map's reference to one in another file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub tilecount: u32,
    pub columns: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub image: Option<String>,
    pub imagewidth: i64,
    pub imageheight: i64,
    /// A list of tiles with an `id`; before Tiled 1.2 a table by id, with the properties apart.
    pub tiles: Value,
    pub tileproperties: Value,
    pub tilepropertytypes: Value,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

// An untagged enum would hold every tile as a 32-byte value first, and lose the place of an error.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct DataVisitor;

        impl<'de> Visitor<'de> for DataVisitor {
            type Value = Data;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a list of tiles or base64 text")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Encoded(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut tiles: A) -> Result<Data, A::Error> {
                std::iter::from_fn(|| tiles.next_element().transpose())
                    .collect::<Result<_, _>>()
                    .map(Data::Tiles)
            }
        }

        deserializer.deserialize_any(DataVisitor)
    }
}
