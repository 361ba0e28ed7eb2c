//! The components in which an entity holds a map editor's object.

use crate::base::digest::Digest;
use crate::entity::{Entities, EntityChunk, Form, Schema, SchemaRef};
use std::sync::LazyLock;

/// Types with keys that start so are the library's own, and need no registering.
pub const PREFIX: &str = "tilevault.";

/// Five floats and the tile, of 8 bytes each: x, y, width, height, rotation and tile.
pub const GEOMETRY_BYTES: usize = 48;

fn schema(name: &str, form: Form, size: usize) -> SchemaRef {
    Schema { key: format!("{PREFIX}{name}").into(), version: 0, form, size: size as u32, links: Vec::new() }
        .into()
}

pub static GEOMETRY: LazyLock<SchemaRef> = LazyLock::new(|| schema("place", Form::Fixed, GEOMETRY_BYTES));
pub static PROPERTIES: LazyLock<SchemaRef> = LazyLock::new(|| schema("properties", Form::Bytes, 0));
pub static TEXTS: LazyLock<[SchemaRef; 3]> =
    LazyLock::new(|| ["class", "name", "layer"].map(|name| schema(name, Form::Bytes, 0)));

/// An object's components, as the bytes that they are.
pub struct StoredObject<'a> {
    pub key: &'a crate::base::Name,
    pub class: &'a [u8],
    pub name: &'a [u8],
    pub layer: &'a [u8],
    pub geometry: &'a [u8],
    pub properties: &'a [u8],
}

impl<'a> StoredObject<'a> {
    /// The object in a chunk, if the chunk is that of an object.
    pub fn of(chunk: &'a EntityChunk) -> Option<Self> {
        let key = chunk.key.as_ref()?;
        let bytes = |schema| chunk.column(schema)?.get(0);
        let geometry = bytes(&GEOMETRY)?;
        let [class, name, layer] = TEXTS.each_ref().map(|schema| bytes(schema).unwrap_or_default());
        Some(Self { key, class, name, layer, geometry, properties: bytes(&PROPERTIES).unwrap_or_default() })
    }
}

/// The digest of all objects, which leaves out whatever the game added to them. It is 0 only if there are none.
pub fn objects_digest(entities: &Entities) -> u32 {
    let digests = entities.chunks().values().filter_map(|chunk| {
        let StoredObject { key, class, name, layer, geometry, properties } = StoredObject::of(chunk)?;
        let start = Digest::default().text(key).text(&chunk.cluster);
        Some([class, name, layer, geometry, properties].into_iter().fold(start, Digest::bytes).0)
    });
    digests.reduce(u64::wrapping_add).map_or(0, |sum| (sum as u32).max(1))
}
