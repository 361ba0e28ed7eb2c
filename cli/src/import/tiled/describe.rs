//! Describes a Tiled map, its layers and its tilesets.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use tilevault::TilesetInfo;

use super::document::{Layer, Object, Tileset};
use super::objects::shape;
use super::properties::Flattener;
use crate::import::info::{Info, Look, WHITE, colour, flag, float, items, text, whole};
use crate::import::limits::{Budget, check_nesting};
use crate::import::model::Properties;
use crate::import::{Importer, files};

pub struct Describer<'a, 'files> {
    pub importer: &'a mut Importer<'files>,
    /// The map or tileset that is being described.
    pub file: &'a Path,
    /// Empty for a tileset, which floors share.
    pub floor_id: &'a str,
    pub budget: &'a mut Budget,
}

/// A layer's description, which still lacks its z or its objects' keys.
pub enum Described {
    Tiles(Info),
    Objects(Info, usize),
    Image(Info),
}

impl Describer<'_, '_> {
    pub fn map(&mut self, map: &Value) -> Result<Info> {
        let mut info = self.owner(map)?;
        info.set("@orientation", text(&map["orientation"]).unwrap_or("orthogonal"));
        for (name, key) in [
            ("@width", "width"),
            ("@height", "height"),
            ("@tile_width", "tilewidth"),
            ("@tile_height", "tileheight"),
        ] {
            info.set(name, whole(&map[key]).unwrap_or(0));
        }
        info.set_some("@background", colour(&map["backgroundcolor"]))
            .set_some("@render_order", text(&map["renderorder"]))
            .set_some("@stagger_axis", text(&map["staggeraxis"]))
            .set_some("@stagger_index", text(&map["staggerindex"]))
            .set_some("@hex_side", whole(&map["hexsidelength"]))
            .set_some("@parallax_origin.x", float(&map["parallaxoriginx"]))
            .set_some("@parallax_origin.y", float(&map["parallaxoriginy"]));
        Ok(info)
    }

    /// From the bottom up, with the groups applied and left out.
    pub fn layers(&mut self, layers: &[Layer]) -> Result<Vec<Described>> {
        self.group(layers, Look::PLAIN, &Properties::new(), 0)
    }

    fn group(
        &mut self,
        layers: &[Layer],
        outer: Look,
        inherited: &Properties,
        depth: usize,
    ) -> Result<Vec<Described>> {
        let mut found = Vec::new();
        for layer in layers {
            check_nesting("groups", depth)?;
            let (settings, look) = (&layer.settings, look(layer).within(outer));
            let properties = self.properties(settings, inherited)?;
            found.extend(self.group(&layer.layers, look, &properties, depth + 1)?);
            let mut info = Info::of(properties);
            info.set_some("@class", class(settings));
            self.budget.spend(1024)?;
            match layer.kind.as_str() {
                "tilelayer" => {
                    info.set_look("tiles", &layer.name, look);
                    found.push(Described::Tiles(info));
                }
                "imagelayer" => {
                    info.set_look("image", &layer.name, look)
                        .set_some("@image", self.path(&settings["image"]))
                        .set_some("@transparent", colour(&settings["transparentcolor"]))
                        .set_pair(
                            "@repeat",
                            ["repeatx", "repeaty"].map(|key| flag(&settings[key]) == Some(true)),
                        );
                    found.push(Described::Image(info));
                }
                kind if kind == "objectgroup" || !layer.objects.is_empty() => {
                    info.set_look("objects", &layer.name, look)
                        .set("@draw_order", text(&settings["draworder"]).unwrap_or("topdown"));
                    found.push(Described::Objects(info, layer.objects.len()));
                }
                _ => {}
            }
        }
        Ok(found)
    }

    pub fn tileset(
        &mut self,
        tileset: &Tileset,
        columns: u32,
        tiles: &HashMap<u32, Value>,
    ) -> Result<TilesetInfo> {
        let settings = &tileset.settings;
        let mut info = self.owner(settings)?;
        info.set("@name", &*tileset.name)
            .set("@tile_width", i64::from(tileset.tilewidth))
            .set("@tile_height", i64::from(tileset.tileheight))
            .set("@margin", i64::from(tileset.margin))
            .set("@spacing", i64::from(tileset.spacing))
            .set("@columns", i64::from(columns))
            .set_some("@image", self.path(&tileset.image.clone().into()))
            .set_some("@transparent", colour(&settings["transparentcolor"]))
            .set_some("@offset.x", whole(&settings["tileoffset"]["x"]))
            .set_some("@offset.y", whole(&settings["tileoffset"]["y"]))
            .set_some("@object_alignment", text(&settings["objectalignment"]))
            .set_some("@render_size", text(&settings["tilerendersize"]))
            .set_some("@fill_mode", text(&settings["fillmode"]));
        let mut described = TilesetInfo::default();
        described.properties = info.0;
        let mut numbers: Vec<_> = tiles.keys().collect();
        // Warnings come in the same order each time.
        numbers.sort();
        for number in numbers {
            let Info(properties) = self.tile(&tiles[number])?;
            described.tiles.extend((!properties.is_empty()).then_some((*number, properties)));
        }
        Ok(described)
    }

    fn tile(&mut self, tile: &Value) -> Result<Info> {
        let mut info = self.owner(tile)?;
        if let Some(image) = self.path(&tile["image"]) {
            let side = |own: &str, of_image: &str| whole(&tile[own]).or(whole(&tile[of_image])).unwrap_or(0);
            info.set("@image", image)
                .set("@x", whole(&tile["x"]).unwrap_or(0))
                .set("@y", whole(&tile["y"]).unwrap_or(0))
                .set("@width", side("width", "imagewidth"))
                .set("@height", side("height", "imageheight"));
        }
        for (index, frame) in (0..).zip(items(&tile["animation"])) {
            info.set(&format!("@frames.{index}.tile"), whole(&frame["tileid"]).unwrap_or(0))
                .set(&format!("@frames.{index}.duration"), whole(&frame["duration"]).unwrap_or(0))
                .set("@frames.count", index + 1);
        }
        for (index, object) in (0..).zip(items(&tile["objectgroup"]["objects"])) {
            let members = self.collision_shape(object)?.0.into_iter();
            info.0.extend(members.map(|(name, value)| (format!("@shapes.{index}.{name}").into(), value)));
            info.set("@shapes.count", index + 1);
        }
        Ok(info)
    }

    fn collision_shape(&mut self, object: &Value) -> Result<Info> {
        let own = self.properties(object, &Properties::new())?.into_iter();
        let mut info = Info::of(own.map(|(name, value)| (format!("properties.{name}"), value)).collect());
        for name in ["x", "y", "width", "height", "rotation"] {
            info.set(name, float(&object[name]).unwrap_or(0.0));
        }
        info.set_some("name", text(&object["name"]))
            .set_some("class", class(object))
            .set("shape", "rectangle");
        for (name, text) in Object::deserialize(object).ok().as_ref().and_then(shape).into_iter().flatten() {
            info.set(name.trim_start_matches('@'), text);
        }
        Ok(info)
    }

    /// The class and the properties of something that inherits from no group.
    fn owner(&mut self, owner: &Value) -> Result<Info> {
        let mut info = Info::of(self.properties(owner, &Properties::new())?);
        info.set_some("@class", class(owner));
        Ok(info)
    }

    fn properties(&mut self, owner: &Value, inherited: &Properties) -> Result<Properties> {
        let (mut properties, mut faults) = (Properties::new(), Vec::new());
        let mut flattener = Flattener {
            floor_id: self.floor_id,
            folder: &self.importer.root,
            classes: &self.importer.classes,
            properties: &mut properties,
            budget: self.budget,
            faults: Some(&mut faults),
        };
        inherited.iter().try_for_each(|(name, value)| flattener.set(name, value.clone()))?;
        flattener.add_defaults(class(owner).unwrap_or_default())?;
        flattener.add_all(self.file, &owner["properties"], &owner["propertytypes"])?;
        for fault in faults {
            self.importer.warn(self.file, format_args!("left out {fault}"));
        }
        Ok(properties)
    }

    fn path(&self, reference: &Value) -> Option<String> {
        text(reference).map(|reference| files::image_path(reference, self.file, &self.importer.root))
    }
}

/// A tile or an object may call it its type. The type of a map or a tileset says only which of the two it is.
fn class(owner: &Value) -> Option<&str> {
    text(&owner["class"]).or(text(&owner["type"]).filter(|_| owner.get("id").is_some()))
}

fn look(layer: &Layer) -> Look {
    let settings = &layer.settings;
    // Before Tiled 0.15 an image layer had a position in place of an offset.
    let position = |key| float(&settings[key]).filter(|_| layer.kind == "imagelayer");
    let offset = |(key, old_key)| float(&settings[key]).or(position(old_key)).unwrap_or(0.0);
    Look {
        visible: flag(&settings["visible"]).unwrap_or(true),
        opacity: float(&settings["opacity"]).unwrap_or(1.0),
        tint: colour(&settings["tintcolor"]).unwrap_or(WHITE),
        offset: [("offsetx", "x"), ("offsety", "y")].map(offset),
        parallax: ["parallaxx", "parallaxy"].map(|key| float(&settings[key]).unwrap_or(1.0)),
    }
}
