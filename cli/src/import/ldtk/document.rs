//! The parts of LDtk's files that are read, lenient enough for every version since 0.5.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Deserialize)]
pub struct Project {
    pub defs: Definitions,
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub tilesets: Vec<TilesetDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    #[serde(rename = "__cWid")]
    pub columns: Option<u32>,
    #[serde(rename = "__cHei")]
    pub rows: Option<u32>,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EntityDefinition {
    pub uid: i64,
    pub width: f64,
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    /// Topmost first. Absent when the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub width: u32,
    #[serde(rename = "__cHei")]
    pub height: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    /// In pixels. The positions of the layer's tiles and entities leave it out.
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    pub layer_def_uid: Option<i64>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// The form before 0.8, whose values start at 0.
    pub int_grid: Option<Vec<OldIntCell>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
    /// The fields that only describe it.
    #[serde(flatten)]
    pub settings: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldIntCell {
    pub coord_id: usize,
    pub v: i32,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    /// The tile's index, which is null if a rule gave no tile. Old files lack it, and `src` says where it is.
    #[serde(default, deserialize_with = "present")]
    pub t: Option<Option<u32>>,
    #[serde(default)]
    pub src: [i64; 2],
    /// Bit 0 flips left and right, bit 1 top and bottom.
    #[serde(default)]
    pub f: u8,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    pub iid: Option<String>,
    pub def_uid: Option<i64>,
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    #[serde(rename = "__tile", default)]
    pub tile: Value,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}

/// Tells a field that is null from one that is absent.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u32>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}
