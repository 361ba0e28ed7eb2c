//! A map editor's object, as the components of a shipped entity.

use super::bytes::Input;
use super::values::{put_variables, take_variables};
use crate::base::Name;
use crate::base::error::{Result, error};
use crate::base::limits::Budget;
use crate::entity::{Entities, Form, Id, Schema, SchemaRef};
use crate::state::Value;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Types with keys that start so are the library's own, and need no registering.
pub const PREFIX: &str = "tilevault.";

const PLACE_BYTES: usize = 48;

fn schema(name: &str, form: Form, size: usize) -> SchemaRef {
    Schema { key: format!("{PREFIX}{name}").into(), version: 0, form, size: size as u32, links: Vec::new() }
        .into()
}

static PLACE: LazyLock<SchemaRef> = LazyLock::new(|| schema("place", Form::Fixed, PLACE_BYTES));
static PROPERTIES: LazyLock<SchemaRef> = LazyLock::new(|| schema("properties", Form::Bytes, 0));
static TEXTS: LazyLock<[SchemaRef; 3]> =
    LazyLock::new(|| ["class", "name", "layer"].map(|name| schema(name, Form::Bytes, 0)));

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    pub class: String,
    pub name: String,
    /// The name of the editor's layer that holds it.
    pub layer: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
    pub tile: u32,
    pub properties: BTreeMap<Name, Value>,
}

impl Object {
    pub fn create(&self, entities: &mut Entities, cluster: &Name, key: &Name) -> Result<Id> {
        let numbers = [self.x, self.y, self.width, self.height, self.rotation].map(f64::to_le_bytes);
        let place = [numbers.as_flattened(), &u64::from(self.tile).to_le_bytes()].concat();
        let mut properties = Vec::new();
        if !self.properties.is_empty() {
            let entries: Vec<_> =
                self.properties.iter().map(|(name, value)| (name.clone(), Some(value.clone()))).collect();
            put_variables(&mut properties, &entries);
        }
        let texts = TEXTS.iter().zip([&self.class, &self.name, &self.layer].map(String::as_bytes));
        let components = texts.chain([(&*PLACE, &place[..]), (&*PROPERTIES, &properties[..])]);
        components.clone().try_for_each(|(schema, value)| schema.check_length(value.len()))?;
        let id = entities.create_keyed(cluster, key)?;
        for (schema, value) in components.filter(|(_, value)| !value.is_empty()) {
            entities.set(id, schema, value);
        }
        Ok(id)
    }

    pub fn of(entities: &Entities, id: Id) -> Result<Self> {
        let place = entities
            .get(id, &PLACE)?
            .ok_or_else(|| error!(NotFound, "{id} is not an object from a map editor"))?;
        let words: [u64; PLACE_BYTES / 8] = bytemuck::pod_read_unaligned(place);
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
        Ok(Self {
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
}
