//! Resolves an object against its template and its tile.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::document::{self, Point, Template};
use super::properties::Flattener;
use super::tilesets::Table;
use super::xml;
use crate::import::limits::Budget;
use crate::import::model::{Object, Property};
use crate::import::{Importer, files};

pub struct Resolver<'a, 'files> {
    pub importer: &'a mut Importer<'files>,
    pub map_path: &'a Path,
    pub floor_id: &'a str,
    pub table: &'a mut Table,
    pub budget: &'a mut Budget,
}

impl Resolver<'_, '_> {
    pub fn object(&mut self, own: &document::Object, key: String, layer: &str) -> Result<Object> {
        let mut tile = own.gid.unwrap_or(0);
        let mut template = None;
        let mut template_path = PathBuf::new();
        if let Some(reference) = &own.template {
            let path = files::resolve(self.map_path, reference);
            let found = template.insert(self.template(&path)?);
            if own.gid.is_none() {
                let adopted = self.table.adopt(self.importer, &path, found);
                tile = adopted.with_context(|| format!("template {}", path.display()))?;
            }
            template_path = path;
        }
        let blank = document::Object::default();
        let base = template.as_ref().map_or(&blank, |template| &template.object);
        let (of_tile, tile_size) = self.table.tile(tile);
        let classes = [&own.class, &own.kind, &base.class, &base.kind].map(Option::as_deref);
        let classes = classes.into_iter().chain([of_tile["class"].as_str(), of_tile["type"].as_str()]);
        let side = |stated: Option<f64>, of_tile: f64| stated.filter(|&side| side != 0.0).unwrap_or(of_tile);
        let mut object = Object {
            key,
            class: classes.flatten().find(|class| !class.is_empty()).unwrap_or_default().to_owned(),
            name: own.name.as_ref().or(base.name.as_ref()).cloned().unwrap_or_default(),
            layer: layer.to_owned(),
            x: own.x,
            y: own.y,
            width: side(own.width.or(base.width), tile_size.0),
            height: side(own.height.or(base.height), tile_size.1),
            rotation: own.rotation.or(base.rotation).unwrap_or(0.0),
            tile,
            ..Object::default()
        };
        let numbers = [object.x, object.y, object.width, object.height, object.rotation];
        ensure!(numbers.iter().all(|number| number.is_finite()), "its position or size is not a number");
        self.budget.spend_object(&object)?;

        let folder = self.map_path.parent().unwrap_or(self.map_path);
        let mut flattener = Flattener {
            floor_id: self.floor_id,
            folder,
            classes: &self.importer.classes,
            faults: None,
            properties: &mut object.properties,
            budget: self.budget,
        };
        for (name, text) in shape(own).or_else(|| shape(base)).into_iter().flatten() {
            flattener.set(name, Property::String(text))?;
        }
        if own.visible.or(base.visible) == Some(false) {
            flattener.set("@visible", Property::Bool(false))?;
        }
        flattener.add_defaults(&object.class)?;
        flattener.add_all(self.table.path_of(tile), &of_tile["properties"], &of_tile["propertytypes"])?;
        flattener.add_all(&template_path, &base.properties, &base.propertytypes)?;
        flattener.add_all(self.map_path, &own.properties, &own.propertytypes)?;
        Ok(object)
    }

    fn template(&mut self, path: &Path) -> Result<Rc<Template>> {
        if !self.importer.templates.contains_key(path) {
            let template = self.importer.parse_file("template", path, |text| {
                let template =
                    if xml::is_xml(text) { xml::template(text)? } else { serde_json::from_str(text)? };
                ensure!(template.object.template.is_none(), "a template cannot refer to another");
                Ok(template)
            })?;
            self.importer.templates.insert(path.to_owned(), Rc::new(template));
        }
        Ok(self.importer.templates[path].clone())
    }
}

/// The properties that describe a shape other than a rectangle.
pub fn shape(object: &document::Object) -> Option<Vec<(&'static str, String)>> {
    let named = |shape: &str| ("@shape", shape.to_owned());
    let listed = |points: &[Point]| {
        let pairs: Vec<_> = points.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
        ("@points", pairs.join(" "))
    };
    Some(match object {
        document::Object { polygon: Some(points), .. } => vec![named("polygon"), listed(points)],
        document::Object { polyline: Some(points), .. } => vec![named("polyline"), listed(points)],
        document::Object { text: Some(text), .. } => vec![named("text"), ("@text", text.text.clone())],
        document::Object { point: true, .. } => vec![named("point")],
        document::Object { ellipse: true, .. } => vec![named("ellipse")],
        document::Object { capsule: true, .. } => vec![named("capsule")],
        _ => return None,
    })
}
