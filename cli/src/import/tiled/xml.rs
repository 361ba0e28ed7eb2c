//! Reads TMX, TSX and TX files.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Value, json};

use super::document::{Chunk, Data, Layer, Map, Object, Point, Template, Text, Tileset};
use crate::import::limits::check_nesting;

pub fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub fn is_map(text: &str) -> Result<bool> {
    let document = parse(text)?;
    let root = document.root_element();
    Ok(root.has_tag_name("map") && (root.has_attribute("tilewidth") || root.has_attribute("orientation")))
}

pub fn map(text: &str) -> Result<Map> {
    read_root(text, "map", |root| {
        Ok(Map {
            infinite: flag(root, "infinite").unwrap_or(false),
            nextobjectid: number(root, "nextobjectid")?,
            tilesets: children(root, "tileset").map(tileset).collect::<Result<_>>()?,
            layers: layers(root, 0)?,
            settings: settings(root)?,
        })
    })
}

pub fn tileset_file(text: &str) -> Result<Tileset> {
    read_root(text, "tileset", tileset)
}

pub fn template(text: &str) -> Result<Template> {
    read_root(text, "template", |root| {
        Ok(Template {
            tileset: child(root, "tileset").map(tileset).transpose()?,
            object: object(child(root, "object").context("the template holds no object")?)?,
        })
    })
}

fn parse(text: &str) -> Result<Document<'_>> {
    // Old maps name a DTD, but Tiled writes no entities, and they could expand without bound.
    ensure!(!text.contains("<!ENTITY"), "XML entity declarations are not supported");
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options).context("not valid XML")
}

fn read_root<T>(text: &str, tag: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    let document = parse(text)?;
    let root = document.root_element();
    ensure!(root.has_tag_name(tag), "the file holds a <{}>, not a <{tag}>", root.tag_name().name());
    read(root)
}

fn layers(parent: Node, depth: usize) -> Result<Vec<Layer>> {
    check_nesting("groups", depth)?;
    let mut found = Vec::new();
    for node in parent.children() {
        let mut layer = match node.tag_name().name() {
            "layer" => tile_layer(node)?,
            "imagelayer" => Layer { kind: "imagelayer".into(), ..Layer::default() },
            "objectgroup" => Layer {
                kind: "objectgroup".into(),
                objects: children(node, "object").map(object).collect::<Result<_>>()?,
                ..Layer::default()
            },
            "group" => Layer { layers: layers(node, depth + 1)?, ..Layer::default() },
            _ => continue,
        };
        layer.id = number(node, "id")?;
        layer.name = string(node, "name").unwrap_or_default();
        layer.settings = settings(node)?;
        found.push(layer);
    }
    Ok(found)
}

fn tile_layer(node: Node) -> Result<Layer> {
    let mut layer = Layer {
        kind: "tilelayer".into(),
        width: number(node, "width")?,
        height: number(node, "height")?,
        ..Layer::default()
    };
    let Some(data) = child(node, "data") else { return Ok(layer) };
    layer.encoding = string(data, "encoding").unwrap_or_default();
    layer.compression = string(data, "compression").unwrap_or_default();
    let cells = |node| -> Result<Data> {
        Ok(if layer.encoding.is_empty() {
            Data::Tiles(children(node, "tile").map(|tile| number(tile, "gid")).collect::<Result<_>>()?)
        } else {
            Data::Encoded(inner_text(node))
        })
    };
    for chunk in children(data, "chunk") {
        layer.chunks.push(Chunk {
            x: number(chunk, "x")?,
            y: number(chunk, "y")?,
            width: number(chunk, "width")?,
            height: number(chunk, "height")?,
            data: cells(chunk)?,
        });
    }
    layer.data = Some(cells(data)?);
    Ok(layer)
}

fn object(node: Node) -> Result<Object> {
    Ok(Object {
        id: number(node, "id")?,
        template: string(node, "template"),
        name: string(node, "name"),
        class: string(node, "class"),
        kind: string(node, "type"),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: optional(node, "width")?,
        height: optional(node, "height")?,
        rotation: optional(node, "rotation")?,
        gid: optional(node, "gid")?,
        visible: flag(node, "visible"),
        point: child(node, "point").is_some(),
        ellipse: child(node, "ellipse").is_some(),
        capsule: child(node, "capsule").is_some(),
        polygon: child(node, "polygon").map(points).transpose()?,
        polyline: child(node, "polyline").map(points).transpose()?,
        text: child(node, "text").map(|text| Text { text: inner_text(text) }),
        properties: properties(node, 0)?,
        propertytypes: Value::Null,
    })
}

fn points(node: Node) -> Result<Vec<Point>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let pairs = node.attribute("points").unwrap_or_default().split_whitespace();
    pairs.map(|pair| point(pair).ok_or_else(|| invalid(node, "points", pair))).collect()
}

fn tileset(node: Node) -> Result<Tileset> {
    let tile = |tile| -> Result<Value> {
        let mut found = json!({
            "id": number::<u32>(tile, "id")?,
            "type": string(tile, "class").or(string(tile, "type")),
            "properties": properties(tile, 0)?,
        });
        if let Some(animation) = child(tile, "animation") {
            found["animation"] = children(animation, "frame").map(attributes).collect();
        }
        if let Some(group) = child(tile, "objectgroup") {
            let shapes: Vec<_> = children(group, "object").filter_map(|shape| object(shape).ok()).collect();
            found["objectgroup"] = json!({ "objects": shapes });
        }
        if let Some(image) = child(tile, "image") {
            found["image"] = json!(image.attribute("source"));
            found["x"] = json!(tile.attribute("x"));
            found["y"] = json!(tile.attribute("y"));
            for (side, image_side) in [("width", "imagewidth"), ("height", "imageheight")] {
                found[side] = json!(optional::<i64>(tile, side)?);
                found[image_side] = json!(optional::<i64>(image, side)?);
            }
        }
        Ok(found)
    };
    let image = child(node, "image");
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: string(node, "source"),
        name: string(node, "name").unwrap_or_default(),
        tilecount: number(node, "tilecount")?,
        columns: number(node, "columns")?,
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        margin: number(node, "margin")?,
        spacing: number(node, "spacing")?,
        image: image.map(|image| string(image, "source").unwrap_or_default()),
        imagewidth: image.map_or(Ok(0), |image| number(image, "width"))?,
        imageheight: image.map_or(Ok(0), |image| number(image, "height"))?,
        tiles: children(node, "tile").map(tile).collect::<Result<_>>()?,
        settings: settings(node)?,
        ..Tileset::default()
    })
}

/// What describes a map, a layer or a tileset, under the names that JSON has for it.
fn settings(node: Node) -> Result<Value> {
    let mut settings = attributes(node);
    settings["properties"] = properties(node, 0)?;
    if let Some(image) = child(node, "image") {
        settings["image"] = json!(image.attribute("source"));
        settings["transparentcolor"] = json!(image.attribute("trans"));
    }
    if let Some(offset) = child(node, "tileoffset") {
        settings["tileoffset"] = attributes(offset);
    }
    Ok(settings)
}

fn attributes(node: Node) -> Value {
    node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect()
}

fn properties(owner: Node, depth: usize) -> Result<Value> {
    let lists = children(owner, "properties");
    lists.flat_map(|list| children(list, "property")).map(|node| property(node, depth)).collect()
}

/// A `<property>` or a list's `<item>`.
fn property(node: Node, depth: usize) -> Result<Value> {
    check_nesting("properties", depth)?;
    let kind = node.attribute("type").unwrap_or("string");
    let value = match kind {
        "class" => properties(node, depth + 1)?,
        "list" => children(node, "item").map(|item| property(item, depth + 1)).collect::<Result<_>>()?,
        _ => string(node, "value").unwrap_or_else(|| inner_text(node)).into(),
    };
    Ok(
        json!({ "name": node.attribute("name"), "type": kind, "propertytype": node.attribute("propertytype"), "value": value }),
    )
}

fn children<'a, 'text>(node: Node<'a, 'text>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'text>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn child<'a, 'text>(node: Node<'a, 'text>, tag: &'static str) -> Option<Node<'a, 'text>> {
    children(node, tag).next()
}

fn inner_text(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

fn string(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(str::to_owned)
}

fn flag(node: Node, name: &str) -> Option<bool> {
    node.attribute(name).map(|value| !matches!(value, "0" | "false"))
}

fn optional<T: FromStr>(node: Node, name: &str) -> Result<Option<T>> {
    let value = node.attribute(name).map(str::trim).filter(|value| !value.is_empty());
    value.map(|value| value.parse().map_err(|_| invalid(node, name, value))).transpose()
}

fn number<T: FromStr + Default>(node: Node, name: &str) -> Result<T> {
    Ok(optional(node, name)?.unwrap_or_default())
}

fn invalid(node: Node, name: &str, value: &str) -> anyhow::Error {
    let line = node.document().text_pos_at(node.range().start).row;
    anyhow!("line {line}: \"{value:.40}\" is not a valid {name} for <{}>", node.tag_name().name())
}
