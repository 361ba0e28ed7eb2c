//! Described types, and their values field by field.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use tilevault::internals::delta::Delta;
use tilevault::internals::entity::{Field, Number, Schema, text_in};
use tilevault::{FieldKind, Form};

use super::{base64, float, word};

/// Many JSON readers round whole numbers from here on.
const FIRST_INEXACT: u128 = 1 << f64::MANTISSA_DIGITS;

/// The described types of the components and events in these deltas.
pub fn types<'a>(deltas: impl IntoIterator<Item = &'a Delta>) -> BTreeSet<&'a Schema> {
    let mut types = BTreeSet::new();
    for delta in deltas {
        let columns = delta.entities.iter().flat_map(|chunk| &chunk.body.columns);
        let of_events = delta.events.iter().map(|queue| &*queue.schema);
        for schema in columns.map(|column| &*column.schema).chain(of_events) {
            types.extend(schema.is_described().then_some(schema));
        }
    }
    types
}

pub fn description(schema: &Schema) -> Json {
    let fields = schema.fields.iter().map(|field| {
        json!({
            "name": *field.name,
            "old_name": field.old_name.as_deref(),
            "kind": word(field.kind),
            "offset": field.offset,
            "count": field.count,
        })
    });
    json!({
        "key": *schema.key,
        "version": schema.version,
        "form": word(schema.form),
        "size": schema.size,
        "fields": fields.collect::<Json>(),
    })
}

/// An object for a fixed value, and a list of them for a list. The type must be described.
pub fn by_field(schema: &Schema, value: &[u8]) -> Json {
    let element = |bytes: &[u8]| -> Json {
        schema.fields.iter().map(|each| (&*each.name, field(each, &bytes[each.range()]))).collect()
    };
    match schema.form {
        Form::Fixed => element(value),
        _ => value.chunks_exact(schema.size as usize).map(element).collect(),
    }
}

fn field(field: &Field, bytes: &[u8]) -> Json {
    let raw = |bytes| json!({ "base64": base64(bytes) });
    match field.kind {
        FieldKind::Text => str::from_utf8(text_in(bytes)).map_or_else(|_| raw(text_in(bytes)), Json::from),
        FieldKind::Bytes => raw(bytes),
        kind if field.count == 1 => element(kind, bytes),
        kind => bytes.chunks_exact(kind.size()).map(|bytes| element(kind, bytes)).collect(),
    }
}

fn element(kind: FieldKind, bytes: &[u8]) -> Json {
    match (Number::read(kind, bytes), kind) {
        // By way of its digits, so that 0.1 does not show as 0.10000000149011612.
        (Number::Float(number), FieldKind::F32) => {
            float((number as f32).to_string().parse().unwrap_or(number))
        }
        (Number::Float(number), _) => float(number),
        (Number::Whole(number), FieldKind::Bool) => (number != 0).into(),
        (Number::Whole(id), FieldKind::Entity) => format!("{id:#x}").into(),
        (Number::Whole(number), _) if number.unsigned_abs() < FIRST_INEXACT => (number as i64).into(),
        (Number::Whole(number), _) => number.to_string().into(),
    }
}
