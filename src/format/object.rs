//! A map editor's object, as the components of a shipped entity.

use super::bytes::Input;
use super::values::{put_variables, take_variables};
use crate::base::Name;
use crate::base::error::{Result, error};
use crate::base::limits::Budget;
use crate::entity::{Entities, Id, SchemaRef};
use crate::state::Value;
use crate::state::objects::{GEOMETRY, GEOMETRY_BYTES, PROPERTIES, TEXTS};
use std::collections::BTreeMap;

/// An object that was placed in a map editor. Its position and size are in pixels.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its class, which older editors call its type.
    pub class: String,
    /// The name that the editor shows.
    pub name: String,
    /// The name of the editor's layer that holds it.
    pub layer: String,
    /// Its position from the left.
    pub x: f64,
    /// Its position from the top.
    pub y: f64,
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
    /// Its rotation, clockwise in degrees.
    pub rotation: f64,
    /// The tile that it shows, or 0.
    pub tile: u32,
    /// Its custom properties.
    pub properties: BTreeMap<Name, Value>,
}

/// Each component of an object that is not empty, with its value.
pub fn object_components(object: &Object) -> Result<Vec<(&'static SchemaRef, Vec<u8>)>> {
    let numbers = [object.x, object.y, object.width, object.height, object.rotation].map(f64::to_le_bytes);
    let geometry = [numbers.as_flattened(), &u64::from(object.tile).to_le_bytes()].concat();
    let mut properties = Vec::new();
    if !object.properties.is_empty() {
        let entries: Vec<_> =
            object.properties.iter().map(|(name, value)| (name.clone(), Some(value.clone()))).collect();
        put_variables(&mut properties, &entries);
    }
    let texts = TEXTS.iter().zip([&object.class, &object.name, &object.layer].map(String::as_bytes));
    let components = texts.chain([(&*GEOMETRY, &geometry[..]), (&*PROPERTIES, &properties[..])]);
    components.clone().try_for_each(|(schema, value)| schema.check_length(value.len()))?;
    let filled = components.filter(|(_, value)| !value.is_empty());
    Ok(filled.map(|(schema, value)| (schema, value.to_vec())).collect())
}

/// The object that an entity is. Any other entity is not found.
pub fn read_object(entities: &Entities, id: Id) -> Result<Object> {
    let geometry = entities
        .get(id, &GEOMETRY)?
        .ok_or_else(|| error!(NotFound, "{id} is not an object from a map editor"))?;
    let words: [u64; GEOMETRY_BYTES / 8] = bytemuck::pod_read_unaligned(geometry);
    let [x, y, width, height, rotation, _] = words.map(f64::from_bits);
    let text =
        |schema| Ok(String::from_utf8_lossy(entities.get(id, schema)?.unwrap_or_default()).into_owned());
    let [class, name, layer]: [Result<String>; 3] = TEXTS.each_ref().map(text);
    let mut properties = BTreeMap::new();
    if let Some(bytes) = entities.get(id, &PROPERTIES)? {
        let entries = take_variables(&mut Input(bytes), &mut Budget::default());
        let entries = entries.map_err(|error| error.within(format_args!("the properties of {id}")))?;
        properties.extend(entries.into_iter().filter_map(|(name, value)| Some((name, value?))));
    }
    Ok(Object {
        class: class?,
        name: name?,
        layer: layer?,
        x,
        y,
        width,
        height,
        rotation,
        tile: words[5] as u32,
        properties,
    })
}
