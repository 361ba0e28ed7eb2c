//! Tiled's maps: one floor each.

mod classes;
mod describe;
mod document;
mod objects;
mod properties;
mod tiles;
mod tilesets;
pub mod xml;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use tilevault::MapInfo;

pub use classes::Classes;
use describe::{Described, Describer};
pub use document::Template;
pub use tilesets::TilesetFile;

use super::Importer;
use super::info::Info;
use super::limits::{Budget, MAX_LAYERS_PER_FLOOR, check_count, check_nesting};
use super::model::{Floor, Layer, Object, UniqueNames};

impl Importer<'_> {
    /// The map's floor, or none for a map of automapping rules.
    pub(super) fn tiled_floors(&mut self, path: &Path, id: &str, map: document::Map) -> Result<Vec<Floor>> {
        // Tiled has one tileset built in, whose tiles mean something only in a rule.
        let is_built_in = |source: &String| source.trim_start_matches("qrc").starts_with(":/");
        if map.tilesets.iter().filter_map(|tileset| tileset.source.as_ref()).any(is_built_in) {
            self.warn(path, format_args!("passed over: it holds automapping rules"));
            return Ok(Vec::new());
        }
        Ok(vec![self.tiled_floor(path, id, map)?])
    }

    fn tiled_floor(&mut self, path: &Path, id: &str, map: document::Map) -> Result<Floor> {
        let mut budget = Budget::default();
        let mut table = tilesets::Table::read(self, path, map.tilesets)?;
        let mut describer = Describer { importer: self, file: path, floor_id: id, budget: &mut budget };
        let (of_map, of_layers) = (describer.map(&map.settings)?, describer.layers(&map.layers)?);
        let mut flat = Vec::new();
        flatten(map.layers, 0, &mut flat)?;
        let (tile_layers, others): (Vec<_>, Vec<_>) =
            flat.into_iter().partition(|layer| layer.kind == "tilelayer");
        let layers = read_layers(tile_layers, map.infinite, &mut budget)?;
        let resolver = objects::Resolver {
            importer: self,
            map_path: path,
            floor_id: id,
            table: &mut table,
            budget: &mut budget,
        };
        let objects = read_objects(resolver, &others, map.nextobjectid)?;
        let mut info = map_info(of_map, of_layers, &objects);
        info.tilesets = table.infos();
        Ok(Floor { info, id: id.to_owned(), tilesets: table.into_tilesets(), layers, objects })
    }
}

/// Ties the described layers to the floor's layers and objects, which are in the same order.
fn map_info(map: Info, layers: Vec<Described>, objects: &[Object]) -> MapInfo {
    let mut keys = objects.iter().map(|object| object.key.as_str());
    let mut next_z = 0..;
    let tied = layers.into_iter().map(|layer| match layer {
        Described::Tiles(mut info) => {
            for name in ["@tile_width", "@tile_height"] {
                info.set_some(name, map.0.get(name).cloned());
            }
            info.set_some("@z", next_z.next());
            info.0
        }
        Described::Objects(mut info, count) => {
            info.set_list("@objects", keys.by_ref().take(count));
            info.0
        }
        Described::Image(info) => info.0,
    });
    let mut info = MapInfo::default();
    info.layers = tied.collect();
    info.properties = map.0;
    info
}

fn flatten(layers: Vec<document::Layer>, depth: usize, flat: &mut Vec<document::Layer>) -> Result<()> {
    for mut layer in layers {
        check_nesting("groups", depth)?;
        flatten(std::mem::take(&mut layer.layers), depth + 1, flat)?;
        flat.push(layer);
    }
    Ok(())
}

fn read_layers(layers: Vec<document::Layer>, infinite: bool, budget: &mut Budget) -> Result<Vec<Layer>> {
    check_count("tile layers", layers.len(), MAX_LAYERS_PER_FLOOR)?;
    let names = layer_names(&layers);
    let read = |(layer, name): (document::Layer, String)| {
        let size = (!infinite).then_some((layer.width, layer.height));
        let rects = tiles::rects(layer, infinite, budget).with_context(|| format!("layer {name:?}"))?;
        Ok(Layer { name, size, rects })
    };
    layers.into_iter().zip(names).map(read).collect()
}

/// Of layers that share a name the oldest keeps it and the others add their id, so that names
/// stay put when layers are reordered.
fn layer_names(layers: &[document::Layer]) -> Vec<String> {
    let mut oldest_first: Vec<_> = layers.iter().enumerate().collect();
    oldest_first.sort_by_key(|(_, layer)| layer.id);
    let mut seen = HashSet::from([""]);
    let (keepers, others): (Vec<_>, Vec<_>) =
        oldest_first.into_iter().partition(|(_, layer)| seen.insert(&layer.name));
    let mut unique = UniqueNames::default();
    let mut names = vec![String::new(); layers.len()];
    for (index, layer) in keepers {
        names[index] = unique.claim(layer.name.clone());
    }
    for (index, layer) in others {
        // Layers have had ids since Tiled 1.2.
        let id = if layer.id == 0 { index + 1 } else { layer.id as usize };
        names[index] = unique.claim(format!("{}#{id}", layer.name));
    }
    names
}

fn read_objects(
    mut resolver: objects::Resolver,
    layers: &[document::Layer],
    next_id: u32,
) -> Result<Vec<Object>> {
    let all = || layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)));
    // Objects from before Tiled 0.11 have no id; they are numbered on from the map's next one.
    let mut next_id = all().map(|(_, object)| u64::from(object.id) + 1).fold(next_id.into(), u64::max);
    let mut keys = UniqueNames::default();
    let mut repeated = BTreeSet::new();
    let mut objects = Vec::new();
    for (layer, object) in all() {
        let id = if object.id == 0 { next_id } else { object.id.into() };
        next_id += u64::from(object.id == 0);
        let wanted = format!("{}#{id}", resolver.floor_id);
        let key = keys.claim(wanted.clone());
        if key != wanted {
            repeated.insert(id);
        }
        objects.push(resolver.object(object, key, &layer.name).with_context(|| format!("object {id}"))?);
    }
    if !repeated.is_empty() {
        let message = format_args!(
            "objects share the ids {repeated:?}; the later ones' keys end in ~2, ~3 and depend on their order"
        );
        resolver.importer.warn(resolver.map_path, message);
    }
    Ok(objects)
}
