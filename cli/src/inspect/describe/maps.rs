//! A pack's description of its maps.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Map, Value as Json, json};
use tilevault::internals::state::MapInfos;
use tilevault::{Properties, TilesetInfo};

/// Each tileset is listed once, in the order of their first use.
pub fn maps(infos: &MapInfos) -> Json {
    let (mut tilesets, mut indexes, mut floors) = (Vec::new(), HashMap::new(), Map::new());
    for (id, info) in infos.iter() {
        let used = info.tilesets.iter().map(|(first, shared)| {
            let index = indexes.entry(Arc::as_ptr(shared)).or_insert_with(|| {
                tilesets.push(tileset(shared));
                tilesets.len() - 1
            });
            json!({ "first": first, "index": index })
        });
        let floor = json!({
            "properties": properties(&info.properties),
            "layers": info.layers.iter().map(properties).collect::<Json>(),
            "tilesets": used.collect::<Json>(),
        });
        floors.insert(id.to_string(), floor);
    }
    json!({ "tilesets": tilesets, "floors": floors })
}

fn tileset(tileset: &TilesetInfo) -> Json {
    let tiles: Json =
        tileset.tiles.iter().map(|(number, tile)| (number.to_string(), properties(tile))).collect();
    json!({ "properties": properties(&tileset.properties), "tiles": tiles })
}

fn properties(properties: &Properties) -> Json {
    properties.iter().map(|(name, value)| (&**name, super::value(value))).collect()
}
