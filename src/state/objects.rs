//! The components in which an entity holds a map editor's object.

use crate::base::Name;
use crate::base::digest::Digest;
use crate::entity::{Entities, EntityChunk, FIRST_SHELF, Form, Schema, SchemaRef};
use std::sync::LazyLock;

/// Five floats and the tile, of 8 bytes each: x, y, width, height, rotation and tile.
pub const GEOMETRY_BYTES: usize = 48;

pub static GEOMETRY: LazyLock<SchemaRef> =
    LazyLock::new(|| Schema::of_library("place", Form::Fixed, GEOMETRY_BYTES as u32));
pub static PROPERTIES: LazyLock<SchemaRef> =
    LazyLock::new(|| Schema::of_library("properties", Form::Bytes, 0));
pub static TEXTS: LazyLock<[SchemaRef; 3]> =
    LazyLock::new(|| ["class", "name", "layer"].map(|name| Schema::of_library(name, Form::Bytes, 0)));

/// An object's components, as the bytes that they are.
pub struct StoredObject<'a> {
    pub key: &'a str,
    /// The cluster that it was made in.
    pub home: &'a Name,
    pub class: &'a [u8],
    pub name: &'a [u8],
    pub layer: &'a [u8],
    pub geometry: &'a [u8],
    pub properties: &'a [u8],
}

impl<'a> StoredObject<'a> {
    /// Every object, in no particular order.
    pub fn all(entities: &'a Entities) -> impl Iterator<Item = Self> {
        entities.stored_from(FIRST_SHELF).flat_map(|(_, shelf)| {
            shelf.slots_with(&GEOMETRY.key).iter().filter_map(|index| Self::at(shelf, index))
        })
    }

    fn at(shelf: &'a EntityChunk, index: usize) -> Option<Self> {
        let bytes = |schema| shelf.column(schema)?.get(index);
        let (key, geometry) = (shelf.key_at(index)?, bytes(&GEOMETRY)?);
        let [class, name, layer] = TEXTS.each_ref().map(|schema| bytes(schema).unwrap_or_default());
        let properties = bytes(&PROPERTIES).unwrap_or_default();
        Some(Self { key, home: &shelf.cluster, class, name, layer, geometry, properties })
    }
}

/// The digest of all objects, which leaves out whatever the game added to them. It is 0 only if there are none.
pub fn objects_digest(entities: &Entities) -> u32 {
    let digests = StoredObject::all(entities).map(|object| {
        let StoredObject { key, home, class, name, layer, geometry, properties } = object;
        let start = Digest::default().text(key).text(home);
        [class, name, layer, geometry, properties].into_iter().fold(start, Digest::bytes).0
    });
    digests.reduce(u64::wrapping_add).map_or(0, |sum| (sum as u32).max(1))
}
