//! LDtk's projects: one floor a level.

mod copies;
mod describe;
mod document;
mod level;
mod tilesets;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::info::whole;
use super::limits::Budget;
use super::model::{Floor, Property};
use super::{Importer, files};
pub use copies::Copies;
use describe::{Layout, Paths};
use level::{Builder, LOOSE_TILE_CLASS};

/// What a project's levels look up, by uid.
struct Definitions {
    tilesets: tilesets::Tilesets,
    entity_sizes: HashMap<i64, (f64, f64)>,
    layer_tilesets: HashMap<i64, i64>,
    layer_settings: HashMap<i64, Value>,
}

impl Definitions {
    fn new(defs: document::Definitions, paths: &Paths) -> Result<Self> {
        let tileset_of = |layer: &document::LayerDefinition| {
            Some((layer.uid, layer.tileset_def_uid.or(layer.auto_tileset_def_uid)?))
        };
        Ok(Self {
            tilesets: tilesets::Tilesets::new(defs.tilesets, paths)?,
            entity_sizes: defs
                .entities
                .iter()
                .map(|entity| (entity.uid, (entity.width, entity.height)))
                .collect(),
            layer_tilesets: defs.layers.iter().filter_map(tileset_of).collect(),
            layer_settings: defs.layers.into_iter().map(|layer| (layer.uid, layer.settings)).collect(),
        })
    }
}

impl Importer<'_> {
    pub(super) fn ldtk_floors(
        &mut self,
        path: &Path,
        id: &str,
        project: document::Project,
    ) -> Result<Vec<Floor>> {
        let paths = Paths { project: path, root: &self.root };
        let definitions = Definitions::new(project.defs, &paths)?;
        let grid_size = whole(&project.settings["defaultGridSize"]).filter(|size| *size > 0).unwrap_or(16);
        let worlds = project
            .worlds
            .into_iter()
            .map(|world| (format!("{id}/{}", world.identifier), world.levels, world.settings));
        let mut budget = Budget::default();
        let mut floors = Vec::new();
        let (mut loose, mut blank) = (0, 0);
        for (prefix, levels, settings) in worlds.chain([(id.to_owned(), project.levels, project.settings)]) {
            let mut layout = Layout::new(&prefix, &settings);
            for level in levels {
                let place = format!("level {:?}", level.identifier);
                let mut builder =
                    Builder::new(format!("{prefix}/{}", level.identifier), &definitions, &mut budget)?;
                let level = self.with_layers(path, level).context(place.clone())?;
                let mut info = builder.level_fields(&level, &paths).context(place.clone())?;
                layout.describe(&mut info, &level.settings, grid_size);
                builder.floor.info.properties = info.0;
                builder
                    .floor
                    .info
                    .layers
                    .extend(describe::background(&level.settings, &paths).map(|info| info.0));
                for layer in level.layer_instances.iter().flatten().rev() {
                    builder.add_layer(layer).with_context(|| format!("{place}: layer {:?}", layer.name))?;
                }
                loose += builder.loose_tiles;
                blank += builder.blank_tiles;
                floors.push(builder.floor);
            }
        }
        if loose > 0 {
            let message = format_args!(
                "{loose} tiles lie off the grid or outside their layer; they are packed as objects of class \
                 {LOOSE_TILE_CLASS:?}"
            );
            self.warn(path, message);
        }
        if blank > 0 {
            self.warn(
                path,
                format_args!("{blank} tiles lie beyond their tileset's image or are null, and are left out"),
            );
        }
        self.rekey_copies(path, &mut floors);
        Ok(floors)
    }

    /// The level itself, or what its own file holds.
    fn with_layers(&self, project: &Path, level: document::Level) -> Result<document::Level> {
        if level.layer_instances.is_some() {
            return Ok(level);
        }
        let reference = level.external_rel_path.context("it has neither layers nor a file of its own")?;
        self.parse_file("file", &files::resolve(project, &reference), |text| {
            let level: document::Level = serde_json::from_str(text)?;
            ensure!(level.layer_instances.is_some(), "it holds no layers");
            Ok(level)
        })
    }

    /// A project that began as a copy of another repeats its iids.
    fn rekey_copies(&mut self, path: &Path, floors: &mut [Floor]) {
        let mut new_keys = HashMap::new();
        for floor in floors.iter_mut() {
            for object in &mut floor.objects {
                if !self.iids.insert(object.key.clone()) {
                    let key = format!("{}#{}", floor.id, object.key);
                    new_keys.insert(std::mem::replace(&mut object.key, key.clone()), key);
                }
            }
        }
        if new_keys.is_empty() {
            return;
        }
        let objects = floors.iter_mut().flat_map(|floor| &mut floor.objects);
        for property in objects.flat_map(|object| object.properties.values_mut()) {
            if let Property::Reference(key) = property
                && let Some(new_key) = new_keys.get(key)
            {
                key.clone_from(new_key);
            }
        }
        let layers = floors.iter_mut().flat_map(|floor| &mut floor.info.layers);
        layers.for_each(|layer| rekey(layer, &new_keys));
        floors.iter_mut().for_each(|floor| rekey(&mut floor.info.properties, &new_keys));
        let count = new_keys.len();
        self.warn(
            path,
            format_args!("{count} entities repeat an iid from elsewhere; their keys are FLOOR#IID"),
        );
    }
}

/// A description holds keys as plain text, but no other text equals an iid.
fn rekey(properties: &mut tilevault::Properties, new_keys: &HashMap<String, String>) {
    for value in properties.values_mut() {
        if let tilevault::Value::String(key) = value
            && let Some(new_key) = new_keys.get(&**key)
        {
            *key = new_key.as_str().into();
        }
    }
}
