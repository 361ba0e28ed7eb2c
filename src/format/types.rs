//! The types of components and events.

use super::bytes::{Input, Put};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::entity::{Field, FieldKind, Fields, Form, Schema, SchemaRef};

/// The version of the entities and events segments in which types have fields. Version 1.0 refuses it.
pub const WITH_FIELDS: u32 = 2;

pub fn put_schema(out: &mut Vec<u8>, schema: &Schema, segment_version: u32) {
    out.put_text(&schema.key);
    for number in [schema.version, schema.form as u32, schema.size] {
        out.put_varint(number);
    }
    out.put_count(schema.links.len());
    for offset in &schema.links {
        out.put_varint(*offset);
    }
    if segment_version >= WITH_FIELDS {
        out.put_count(schema.fields.len());
        for field in schema.fields.iter() {
            out.put_text(&field.name);
            out.put_optional_name(&field.old_name);
            out.put_u8(field.kind as u8);
            out.put_varint(field.offset);
            out.put_varint(field.count);
        }
    }
}

pub fn take_schema(input: &mut Input, segment_version: u32, budget: &mut Budget) -> Result<SchemaRef> {
    let key = input.name()?;
    let version = input.varint()?;
    let form = input.varint()?;
    let size = input.varint()?;
    let form = Form::from_number(form)
        .ok_or_else(|| error!(Damaged, "type {key:?} has the unknown shape {form}"))?;
    let links = input.list(budget, |input, _| input.varint())?;
    let fields = if segment_version >= WITH_FIELDS { input.list(budget, take_field)? } else { Vec::new() };
    ensure!(
        fields.is_sorted_by_key(|field| field.offset),
        Damaged,
        "the fields of type {key:?} are out of order"
    );
    let fields = Fields::new(fields, size).map_err(|error| error!(Damaged, "type {key:?}: {error}"))?;
    Schema { key, version, form, size, links, fields }.checked().map_err(|error| error!(Damaged, "{error}"))
}

fn take_field(input: &mut Input, _: &mut Budget) -> Result<Field> {
    let name = input.name()?;
    let old_name = input.optional_name()?;
    let kind = input.u8()?;
    let kind = FieldKind::from_number(kind.into()).ok_or_else(|| {
        error!(NewerFormat, "the save needs a newer tilevault: field {name:?} is of kind {kind}")
    })?;
    Ok(Field { name, old_name, kind, offset: input.varint()?, count: input.varint()? })
}
