//! An object as it compares across releases.

use std::sync::Arc;

use tilevault::{Object, ObjectEntry, Value};

use super::floors::{Floor, Floors};
use crate::import::model::FLIP_BITS;

/// Positions count in these steps of a pixel, so that an offset can be added without rounding.
const STEPS_PER_PIXEL: f64 = 64.0;

pub struct Traits {
    pub key: Arc<str>,
    /// The key that it has in the new release if no rule says otherwise.
    pub usual_key: String,
    pub class: String,
    pub name: String,
    /// Its size, rotation, tile and properties, written out.
    pub looks: String,
    pub position: (i64, i64),
}

impl Traits {
    /// The objects of a floor whose id is `new_id` in the new release, in the order of their keys.
    pub fn list(floor: &Floor, new_id: &str, release: &Floors) -> Vec<Self> {
        let of = |ObjectEntry { key, object, .. }: &ObjectEntry| Self {
            key: key.clone(),
            usual_key: match key.strip_prefix(floor.id).filter(|rest| rest.starts_with('#')) {
                Some(rest) => format!("{new_id}{rest}"),
                None => key.to_string(),
            },
            class: object.class.clone(),
            name: object.name.clone(),
            looks: looks(object, floor, release),
            position: (steps(object.x), steps(object.y)),
        };
        let mut list: Vec<Self> = release.objects_on(floor.id).iter().map(of).collect();
        // The shorter key comes first, so that 9 stands before 10.
        list.sort_by(|a, b| (a.key.len(), &a.key).cmp(&(b.key.len(), &b.key)));
        list
    }
}

fn steps(pixels: f64) -> i64 {
    (pixels * STEPS_PER_PIXEL).round() as i64
}

fn looks(object: &Object, floor: &Floor, release: &Floors) -> String {
    // A tile counts from the start of its tileset, as that start moves whenever an earlier tileset grows.
    let earlier = floor.tilesets.iter().filter(|tileset| tileset.first <= object.tile & !FLIP_BITS);
    let tile = match earlier.max_by_key(|tileset| tileset.first) {
        Some(tileset) => (&*tileset.name, object.tile - tileset.first),
        None => ("", object.tile),
    };
    // A reference holds the key of its target, which may be just what has changed.
    let is_reference = |value: &Value| matches!(value, Value::String(key) if release.has_object(key));
    let properties = object
        .properties
        .iter()
        .map(|(name, value)| (name, Some(value).filter(|value| !is_reference(value))));
    let shape = [object.width, object.height, object.rotation].map(steps);
    // Where an object has neither class nor name, its layer says what it is.
    let layer = (object.class.is_empty() && object.name.is_empty()).then_some(&object.layer);
    format!("{shape:?} {tile:?} {layer:?} {:?}", Vec::from_iter(properties))
}
