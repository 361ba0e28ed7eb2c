//! Lists of variables and of sections.

use super::bytes::{Input, Put};
use crate::base::Name;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::state::{Section, Value};

/// Entries in name order, in which `None` removes.
type Entries<T> = Vec<(Name, Option<T>)>;

/// What an entry costs in a world's map.
const ENTRY_BYTES: usize = 256;

pub(super) fn put_entries<T>(
    out: &mut Vec<u8>,
    entries: &[(Name, Option<T>)],
    put: impl Fn(&mut Vec<u8>, &T),
) {
    out.put_count(entries.len());
    let mut before = "";
    for (name, value) in entries {
        out.put_name_after(std::mem::replace(&mut before, name), name);
        match value {
            Some(value) => put(out, value),
            None => out.put_u8(0),
        }
    }
}

/// The most that `put_entries` writes, if `length` gives the bytes of a value's texts and blobs.
fn most_bytes<T>(entries: &[(Name, Option<T>)], length: impl Fn(&T) -> usize) -> usize {
    const NUMBER_BYTES: usize = 24;
    let of_entry =
        |(name, value): &(Name, Option<T>)| NUMBER_BYTES + name.len() + value.as_ref().map_or(0, &length);
    entries.iter().map(of_entry).fold(NUMBER_BYTES, usize::saturating_add)
}

pub fn most_variable_bytes(variables: &[(Name, Option<Value>)]) -> usize {
    most_bytes(variables, |value| match value {
        Value::String(text) => text.len(),
        Value::Bytes(bytes) => bytes.len(),
        _ => 0,
    })
}

pub fn most_section_bytes(sections: &[(Name, Option<Section>)]) -> usize {
    most_bytes(sections, |section| section.group.as_deref().map_or(0, str::len) + section.bytes.len())
}

pub(super) fn take_entries<T>(
    input: &mut Input,
    budget: &mut Budget,
    take: impl Fn(u8, &mut Input, &mut Budget) -> Result<T>,
) -> Result<Entries<T>> {
    let mut name = Vec::new();
    let entries = input.list(budget, |input, budget| {
        budget.spend_bytes(ENTRY_BYTES)?;
        let name = input.name_after(&mut name, budget)?;
        let tag = input.u8()?;
        Ok((name, (tag != 0).then(|| take(tag, input, budget)).transpose()?))
    })?;
    ensure!(entries.is_sorted_by(|a, b| a.0 < b.0), Damaged, "the names are out of order");
    Ok(entries)
}

pub fn put_variables(out: &mut Vec<u8>, variables: &[(Name, Option<Value>)]) {
    put_entries(out, variables, |out, value| {
        out.put_u8(value.type_number());
        match value {
            Value::Int(number) => out.put_signed(*number),
            Value::Float(number) => out.put(&number.to_le_bytes()),
            Value::Bool(flag) => out.put_u8((*flag).into()),
            Value::String(text) => out.put_text(text),
            Value::Bytes(bytes) => out.put_blob(bytes),
        }
    });
}

pub fn take_variables(input: &mut Input, budget: &mut Budget) -> Result<Entries<Value>> {
    take_entries(input, budget, |tag, input, _| match tag {
        1 => Ok(Value::Int(input.signed()?)),
        2 => Ok(Value::Float(f64::from_le_bytes(input.array()?))),
        3 => input.boolean().map(Value::Bool),
        4 => Ok(Value::String(input.text()?.into())),
        5 => Ok(Value::Bytes(input.blob()?.into())),
        _ => Err(error!(Damaged, "a value has the unknown type {tag}")),
    })
}

pub fn put_sections(out: &mut Vec<u8>, sections: &[(Name, Option<Section>)]) {
    put_entries(out, sections, |out, section| {
        out.put_u8(1);
        out.put_varint(section.version);
        out.put_optional_name(&section.group);
        out.put_blob(&section.bytes);
    });
}

pub fn take_sections(input: &mut Input, budget: &mut Budget) -> Result<Entries<Section>> {
    take_entries(input, budget, |tag, input, _| {
        ensure!(tag == 1, Damaged, "a section has the unknown mark {tag}");
        Ok(Section { version: input.varint()?, group: input.optional_name()?, bytes: input.blob()?.into() })
    })
}
