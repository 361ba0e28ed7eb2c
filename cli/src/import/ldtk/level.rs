//! Builds one level's floor.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Definitions;
use super::describe::{self, Paths};
use super::document::{self, Entity};
use crate::import::info::Info;
use crate::import::limits::{Budget, MAX_LAYERS_PER_FLOOR, check_count, check_name, check_nesting};
use crate::import::model::{
    Floor, INT_GRID_SUFFIX, Layer, Object, Properties, Property, TileRect, UniqueNames,
};

/// The class of the objects that stand for tiles which fit no cell.
pub const LOOSE_TILE_CLASS: &str = "@tile";

pub struct Builder<'a> {
    pub floor: Floor,
    /// Tiles that lie off the grid or outside their layer.
    pub loose_tiles: usize,
    /// Tiles that are null, or lie beyond their tileset's image.
    pub blank_tiles: usize,
    definitions: &'a Definitions,
    budget: &'a mut Budget,
    layer_names: UniqueNames,
    keys: UniqueNames,
}

impl<'a> Builder<'a> {
    pub fn new(id: String, definitions: &'a Definitions, budget: &'a mut Budget) -> Result<Self> {
        check_name("floor id", &id)?;
        let tilesets = definitions.tilesets.table();
        budget.spend(tilesets.iter().map(|tileset| 64 + tileset.name.len() as u64).sum())?;
        let mut floor = Floor { id, tilesets, ..Floor::default() };
        floor.info.tilesets = definitions.tilesets.infos();
        Ok(Self {
            floor,
            loose_tiles: 0,
            blank_tiles: 0,
            definitions,
            budget,
            layer_names: UniqueNames::default(),
            keys: UniqueNames::default(),
        })
    }

    pub fn level_fields(&mut self, level: &document::Level, paths: &Paths) -> Result<Info> {
        let mut properties = Properties::new();
        for field in &level.field_instances {
            let restated = field.kind.contains("FilePath").then(|| match &field.value {
                Value::Array(items) => items.iter().map(|item| paths.of(item)).collect(),
                single => Value::from(paths.of(single)),
            });
            let value = restated.as_ref().unwrap_or(&field.value);
            self.add_field(&mut properties, &field.name, field.kind.contains("Float"), value, 0)?;
        }
        Ok(Info::of(properties))
    }

    pub fn add_layer(&mut self, layer: &document::Layer) -> Result<()> {
        check_name("layer name", &layer.name)?;
        if layer.kind == "IntGrid" {
            self.add_int_grid(layer)?;
            self.describe("values", layer, Some(self.floor.layers.len() - 1), self.floor.objects.len())?;
        }
        let tileset =
            layer.tileset.or_else(|| self.definitions.layer_tilesets.get(&layer.layer_def_uid?).copied());
        let has_tiles = !(layer.grid_tiles.is_empty() && layer.auto_layer_tiles.is_empty());
        if has_tiles || tileset.is_some() || matches!(layer.kind.as_str(), "Tiles" | "AutoLayer") {
            let (bottom, first_loose) = (self.floor.layers.len(), self.floor.objects.len());
            self.add_tiles(layer, tileset)?;
            let top = self.floor.layers.len() - 1;
            (bottom..top)
                .try_for_each(|z| self.describe("tiles", layer, Some(z), self.floor.objects.len()))?;
            self.describe("tiles", layer, Some(top), first_loose)?;
        }
        if layer.kind == "Entities" || !layer.entity_instances.is_empty() {
            let first = self.floor.objects.len();
            layer.entity_instances.iter().try_for_each(|entity| self.add_entity(entity, layer))?;
            self.describe("objects", layer, None, first)?;
        }
        Ok(())
    }

    /// Describes a layer, which holds the floor's objects from `first_object` on.
    fn describe(
        &mut self,
        kind: &str,
        layer: &document::Layer,
        z: Option<usize>,
        first_object: usize,
    ) -> Result<()> {
        let definition = layer.layer_def_uid.and_then(|uid| self.definitions.layer_settings.get(&uid));
        let mut info = describe::layer(kind, layer, definition.unwrap_or(&Value::Null));
        info.set_some("@z", z.map(|z| z as i64));
        let objects = &self.floor.objects[first_object..];
        if z.is_none() || !objects.is_empty() {
            info.set_list("@objects", objects.iter().map(|object| object.key.as_str()));
        }
        self.budget.spend(info.0.len() as u64 * 128)?;
        self.floor.info.layers.push(info.0);
        Ok(())
    }

    /// Adds a layer of zeros and returns its index.
    fn add_plane(&mut self, name: String, like: &document::Layer) -> Result<usize> {
        check_count("layers", self.floor.layers.len() + 1, MAX_LAYERS_PER_FLOOR)?;
        let (width, height) = (like.width, like.height);
        let tiles = vec![0; self.budget.spend_cells(width, height)?];
        self.floor.layers.push(Layer {
            name: self.layer_names.claim(name),
            size: Some((width, height)),
            rects: vec![TileRect { x: 0, y: 0, width, height, tiles }],
        });
        Ok(self.floor.layers.len() - 1)
    }

    fn cells(&mut self, plane: usize) -> &mut [u32] {
        &mut self.floor.layers[plane].rects[0].tiles
    }

    fn add_int_grid(&mut self, layer: &document::Layer) -> Result<()> {
        let plane = self.add_plane(format!("{}{INT_GRID_SUFFIX}", layer.name), layer)?;
        let cells = self.cells(plane);
        let (width, height, count) = (layer.width, layer.height, cells.len());
        if let Some(values) = &layer.int_grid_csv {
            ensure!(
                values.len() == count,
                "it has {} values, but {width}x{height} needs {count}",
                values.len()
            );
            cells.copy_from_slice(values);
            return Ok(());
        }
        for old in layer.int_grid.iter().flatten() {
            let cell = cells.get_mut(old.coord_id);
            *cell.with_context(|| format!("cell {} is outside its {width}x{height}", old.coord_id))? =
                old.v.saturating_add(1).max(0).unsigned_abs();
        }
        Ok(())
    }

    /// A cell's second tile goes to the layer `NAME#2`, its third to `NAME#3`, and so on.
    fn add_tiles(&mut self, layer: &document::Layer, tileset: Option<i64>) -> Result<()> {
        let bottom = self.add_plane(layer.name.clone(), layer)?;
        let mut heights = HashMap::<usize, usize>::new();
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let Some(value) = self.definitions.tilesets.get(tileset)?.value(tile) else {
                self.blank_tiles += 1;
                continue;
            };
            let Some(cell) = cell_at(layer, tile.px) else {
                self.add_loose_tile(layer, tile.px, value)?;
                continue;
            };
            let height = heights.entry(cell).or_default();
            let plane = bottom + *height;
            *height += 1;
            if plane == self.floor.layers.len() {
                self.add_plane(format!("{}#{height}", layer.name), layer)?;
            }
            self.cells(plane)[cell] = value;
        }
        Ok(())
    }

    fn add_loose_tile(&mut self, layer: &document::Layer, [x, y]: [i32; 2], tile: u32) -> Result<()> {
        self.loose_tiles += 1;
        self.add_object(Object {
            key: format!("{}#{}@{x},{y}", self.floor.id, layer.name),
            class: LOOSE_TILE_CLASS.into(),
            layer: layer.name.clone(),
            x: f64::from(x) + layer.offset_x,
            y: f64::from(y) + layer.offset_y,
            width: layer.grid_size.into(),
            height: layer.grid_size.into(),
            tile,
            ..Object::default()
        })
    }

    fn add_entity(&mut self, entity: &Entity, layer: &document::Layer) -> Result<()> {
        let [x, y] = entity.px;
        let size = entity.def_uid.and_then(|uid| self.definitions.entity_sizes.get(&uid));
        let (width, height) = size.copied().unwrap_or_default();
        let mut properties = Properties::new();
        for (name, pivot) in ["@pivot.x", "@pivot.y"].into_iter().zip(entity.pivot.into_iter().flatten()) {
            self.budget.set(&mut properties, name, Property::Float(pivot))?;
        }
        for field in &entity.field_instances {
            self.add_field(&mut properties, &field.name, field.kind.contains("Float"), &field.value, 0)?;
        }
        // Before LDtk 1.0 there is no iid. Class and place outlast the removal of other entities.
        let stand_in = || format!("{}#{}@{x},{y}", self.floor.id, entity.class);
        self.add_object(Object {
            key: entity.iid.clone().filter(|iid| !iid.is_empty()).unwrap_or_else(stand_in),
            class: entity.class.clone(),
            layer: layer.name.clone(),
            x: x + layer.offset_x,
            y: y + layer.offset_y,
            width: entity.width.unwrap_or(width),
            height: entity.height.unwrap_or(height),
            tile: self.definitions.tilesets.picture(&entity.tile),
            properties,
            ..Object::default()
        })
    }

    fn add_field(
        &mut self,
        into: &mut Properties,
        name: &str,
        float: bool,
        value: &Value,
        depth: usize,
    ) -> Result<()> {
        check_nesting("fields", depth)?;
        check_name("field name", name)?;
        let property = match value {
            Value::Null => return Ok(()),
            Value::Bool(flag) => Property::Bool(*flag),
            Value::String(text) => Property::String(text.clone()),
            Value::Number(number) => match number.as_i64() {
                Some(whole) if !float => Property::Int(whole),
                _ => Property::Float(number.as_f64().unwrap_or_default()),
            },
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.add_field(into, &format!("{name}.{index}"), float, item, depth + 1)?;
                }
                return self.budget.set(into, &format!("{name}.count"), Property::Int(items.len() as i64));
            }
            Value::Object(members) => match value["entityIid"].as_str() {
                Some(iid) => Property::Reference(iid.to_owned()),
                None => {
                    return members.iter().try_for_each(|(member, value)| {
                        self.add_field(into, &format!("{name}.{member}"), float, value, depth + 1)
                    });
                }
            },
        };
        self.budget.set(into, name, property)
    }

    fn add_object(&mut self, mut object: Object) -> Result<()> {
        self.budget.spend_object(&object)?;
        object.key = self.keys.claim(object.key);
        self.floor.objects.push(object);
        Ok(())
    }
}

/// The index of the cell whose corner is exactly at `pixel`.
fn cell_at(layer: &document::Layer, pixel: [i32; 2]) -> Option<usize> {
    let along = |pixel: i32, side: u32| {
        let pixel = u32::try_from(pixel).ok()?;
        let cell = pixel.checked_div(layer.grid_size)?;
        (pixel % layer.grid_size == 0 && cell < side).then_some(cell as usize)
    };
    Some(along(pixel[1], layer.height)? * layer.width as usize + along(pixel[0], layer.width)?)
}
