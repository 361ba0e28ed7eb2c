//! What a save holds, in the JSON form that `export` prints and that `info` and `diff` build on.

pub mod chunks;
pub mod entities;
pub mod fields;
pub mod floors;
pub mod maps;
pub mod records;
pub mod types;

use std::cell::Cell;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};
use tilevault::internals::base::Name;
use tilevault::internals::delta::Delta;
use tilevault::internals::entity::Queue;
use tilevault::internals::format::container::FORMAT_VERSION;
use tilevault::internals::format::{Details, Head};
use tilevault::internals::state::{Section, Value};
use tilevault::internals::update::{Action, Rule, Update};

use self::types::Types;
use crate::output::release_name;

/// Writes an iterator as a list, once, without collecting it.
pub struct Stream<I>(Cell<Option<I>>);

pub fn stream<I: Iterator<Item: Serialize>>(items: I) -> Stream<I> {
    Stream(Cell::new(Some(items)))
}

impl<I: Iterator<Item: Serialize>> Serialize for Stream<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// An enum's variant in lower case.
pub fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

pub fn base64(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}

/// JSON has no number for NaN and the infinities.
fn float(number: f64) -> Json {
    if number.is_finite() { number.into() } else { number.to_string().into() }
}

/// A variant that the library gained after this was written is still shown.
fn unknown(variant: impl std::fmt::Debug) -> Json {
    format!("{variant:?}").into()
}

pub fn value(value: &Value) -> Json {
    match value {
        Value::Int(number) => (*number).into(),
        Value::Float(number) => float(*number),
        Value::Bool(flag) => (*flag).into(),
        Value::String(text) => (**text).into(),
        Value::Bytes(bytes) => json!({ "base64": base64(bytes) }),
        other => unknown(other),
    }
}

/// The names of the floats among some values, since JSON does not tell `1.0` from `1`.
fn floats<'a>(values: impl IntoIterator<Item = (&'a Name, &'a Value)>) -> Vec<Json> {
    let floats = values.into_iter().filter(|(_, value)| matches!(value, Value::Float(_)));
    floats.map(|(name, _)| (**name).into()).collect()
}

pub fn section(Section { version, group, bytes }: &Section) -> Json {
    json!({ "version": version, "group": group.as_deref(), "bytes": bytes.len(), "base64": base64(bytes) })
}

/// A table by name, with null for what is removed.
fn table<T>(entries: &[(Name, Option<T>)], describe: fn(&T) -> Json) -> Json {
    entries.iter().map(|(name, entry)| (&**name, entry.as_ref().map_or(Json::Null, describe))).collect()
}

pub fn details(details: &Details) -> Json {
    let values: Json = details.pairs.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect();
    json!({
        "title": details.title,
        "time": details.time,
        "play_time_ms": details.play_time_ms,
        "game_version": details.game_version,
        "values": values,
        "thumbnail_bytes": details.thumbnail.len(),
    })
}

pub fn head(head: &Head) -> Json {
    json!({
        "format_version": FORMAT_VERSION,
        "kind": word(head.kind),
        "level": word(head.level),
        "sealed": head.is_sealed,
        "baseline": head.stamp.map(|stamp| release_name(stamp.release.maps)),
        "details": head.details.as_ref().map(details),
    })
}

pub fn update(update: &Update) -> Json {
    let rule = |Rule { floor, layer, action, .. }: &Rule| {
        let (name, how) = match action {
            Action::RenameFloor(to) => ("rename_floor", json!(**to)),
            Action::RenameLayer(to) => ("rename_layer", json!(**to)),
            Action::MoveLayer { from, to } => ("move_layer", json!({ "from": from, "to": to })),
            Action::Shift { x, y, size } => ("offset", json!({ "x": x, "y": y, "size": size })),
            Action::Renumber { first, count, to } => {
                ("renumber", json!({ "first": first, "count": count, "to": to }))
            }
            other => ("unknown", unknown(other)),
        };
        json!({ "floor": floor.as_deref(), "layer": layer.as_deref(), name: how })
    };
    let mut described = json!({
        "from": release_name(update.from),
        "to": release_name(update.to),
        "flip_mask": update.flip_mask,
        "rules": update.rules.iter().map(rule).collect::<Json>(),
    });
    if !update.keys.is_empty() {
        described["keys"] = update.keys.iter().map(|(old, new)| (&**old, new.as_deref())).collect();
    }
    if !update.doubts.is_empty() {
        described["doubts"] = update.doubts.iter().map(|doubt| doubt.text.as_str()).collect();
    }
    described
}

#[derive(Serialize)]
struct Contents<Floors, Entities> {
    floors: Floors,
    variables: Json,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    float_variables: Vec<Json>,
    sections: Json,
    entities: Entities,
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped_chunks: Option<Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    destroyed_keys: Vec<Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entity_chunks: Vec<Json>,
    events: Json,
    tick: u64,
    oldest_tick: u64,
    tracked: Json,
}

pub fn delta<'a>(delta: &'a Delta, types: &'a Types) -> impl Serialize {
    let destroyed = delta.entities.iter().filter_map(|chunk| {
        Some(json!({ "key": entities::destroyed_key(chunk)?, "cluster": *chunk.body.cluster }))
    });
    let of_queue = |queue: &Queue| {
        let mut found = entities::queue(queue);
        types.mark_layout(&queue.schema, &mut found);
        found
    };
    Contents {
        floors: stream(delta.floors.iter().map(floors::with_cells)),
        variables: table(&delta.variables, value),
        float_variables: floats(
            delta.variables.iter().filter_map(|(name, value)| Some((name, value.as_ref()?))),
        ),
        sections: table(&delta.sections, section),
        entities: stream(delta.entities.iter().flat_map(|chunk| entities::of_chunk(chunk, types))),
        dropped_chunks: delta.retired.as_ref().map(entities::dropped),
        destroyed_keys: destroyed.collect(),
        entity_chunks: delta.entities.iter().filter_map(chunks::beyond_entities).collect(),
        events: delta.events.iter().map(|queue| (&*queue.schema.key, of_queue(queue))).collect(),
        tick: delta.tracking.tick,
        oldest_tick: delta.tracking.oldest,
        tracked: entities::tracked(&delta.tracking),
    }
}
