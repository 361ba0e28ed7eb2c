//! The values of described types, field by field.

use serde_json::{Value as Json, json};
use tilevault::internals::entity::{Field, Number, Schema, text_in};
use tilevault::{FieldKind, Form};

use super::{base64, float};

/// Many JSON readers round whole numbers from here on.
const FIRST_INEXACT: u128 = 1 << f64::MANTISSA_DIGITS;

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

pub fn field(field: &Field, bytes: &[u8]) -> Json {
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
