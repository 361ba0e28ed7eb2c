//! Types, and the values of components and events.

use std::collections::BTreeMap;

use anyhow::Result;
use tilevault::internals::base::Name;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::entity::{Fields, Number, Schema, SchemaRef};
use tilevault::{Field, FieldKind, Form};

use super::node::{Members, Node, says_the_same};
use super::values::bytes;
use crate::inspect::describe::{self, word};

/// By key, version and layout.
pub struct Types {
    listed: BTreeMap<(Name, u32, usize), SchemaRef>,
    /// A few fields can stand for a large value.
    budget: Budget,
}

/// A value, and the indexes of the fields that say something else than its bytes did.
pub struct Edited {
    pub bytes: Vec<u8>,
    pub fields: Vec<usize>,
}

impl Types {
    pub fn read(members: &mut Members) -> Result<Self> {
        let built_in = describe::types::built_in()
            .map(|schema| ((schema.key.clone(), schema.version, 0), schema.clone()));
        let mut listed = BTreeMap::from_iter(built_in);
        for list in ["types", "other_types"] {
            for node in members.or_default(list, Node::items)? {
                let (layout, schema) = node.object(|members| {
                    Ok((members.or_default("layout", Node::whole)?, schema(node, members)?))
                })?;
                let earlier = listed.insert((schema.key.clone(), schema.version, layout), schema);
                node.ensure(earlier.is_none(), "this type is given twice")?;
            }
        }
        Ok(Self { listed, budget: Budget::default() })
    }

    /// The type of a component or of a queue of events.
    pub fn find(&self, key: &Name, node: Node, members: &mut Members) -> Result<SchemaRef> {
        let (version, layout) =
            (members.or_default("version", Node::whole)?, members.or_default("layout", Node::whole)?);
        let found = self.listed.get(&(key.clone(), version, layout)).cloned();
        found.ok_or_else(|| {
            node.error(format_args!("neither \"types\" nor \"other_types\" has {key:?} in version {version}"))
        })
    }

    /// Where the two disagree, the fields count. `node` holds both.
    pub fn value(
        &mut self,
        schema: &Schema,
        node: Node,
        base64: Option<Node>,
        fields: Option<Node>,
    ) -> Result<Edited> {
        let mut value =
            Edited { bytes: base64.map(Node::base64).transpose()?.unwrap_or_default(), fields: Vec::new() };
        if let Some(fields) = fields {
            fields.ensure(schema.is_described(), "this type has no fields")?;
            let elements = if schema.form == Form::Fixed { vec![fields] } else { fields.items()? };
            fields.place(self.budget.spend(elements.len() as u64, schema.size as usize))?;
            value.bytes.resize(elements.len() * schema.size as usize, 0);
            for (element, bytes) in elements.into_iter().zip(value.bytes.chunks_mut(schema.size as usize)) {
                element.object(|members| {
                    for (index, field) in schema.fields.iter().enumerate() {
                        let (given, bytes) = (members.required(&field.name)?, &mut bytes[field.range()]);
                        // The bytes stay if they say the same, since they are more exact.
                        if !says_the_same(&given.json()?, &describe::fields::field(field, bytes)) {
                            write_field(field, given, bytes)?;
                            value.fields.push(index);
                        }
                    }
                    Ok(())
                })?;
            }
        }
        base64.unwrap_or(node).place(schema.check_length(value.bytes.len())).map(|()| value)
    }
}

fn schema(node: Node, members: &mut Members) -> Result<SchemaRef> {
    let (key, version) = (members.required("key")?.name()?, members.or_default("version", Node::whole)?);
    let form = members.required("form")?.one_of(&[Form::Fixed, Form::Tag, Form::List, Form::Bytes])?;
    let size = members.or_default("size", Node::whole)?;
    let fields = node.place(Fields::new(members.list("fields", |field| field.object(description))?, size))?;
    let links =
        if fields.is_empty() { members.list("links", Node::whole)? } else { fields.links().collect() };
    node.place(Schema { key, version, form, size, links, fields }.checked())
}

fn description(members: &mut Members) -> Result<Field> {
    use FieldKind::*;
    let kind = members
        .required("kind")?
        .one_of(&[I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, Bool, Entity, Text, Bytes])?;
    let mut field = Field::new(
        &members.required("name")?.name()?,
        kind,
        members.required("offset")?.whole::<u32>()? as usize,
    );
    field.count = members.maybe("count", Node::whole)?.unwrap_or(1);
    field.old_name = members.maybe("old_name", Node::name)?;
    Ok(field)
}

/// `out` is the field's own bytes.
pub fn write_field(field: &Field, given: Node, out: &mut [u8]) -> Result<()> {
    if matches!(field.kind, FieldKind::Text | FieldKind::Bytes) {
        let new = if field.kind == FieldKind::Text && !given.is_object() {
            given.text()?.into_bytes()
        } else {
            bytes(given)?
        };
        let fits =
            if field.kind == FieldKind::Text { new.len() <= out.len() } else { new.len() == out.len() };
        given.ensure(fits, format_args!("it has {} bytes, and the field {}", new.len(), out.len()))?;
        out.fill(0);
        out[..new.len()].copy_from_slice(&new);
        return Ok(());
    }
    let elements = if field.count == 1 { vec![given] } else { given.items()? };
    if elements.len() != field.count as usize {
        return Err(given.should_be(format_args!("a list of {}", field.count)));
    }
    elements
        .into_iter()
        .zip(out.chunks_mut(field.kind.size()))
        .try_for_each(|(given, out)| write_element(field.kind, given, out))
}

fn write_element(kind: FieldKind, given: Node, out: &mut [u8]) -> Result<()> {
    let (number, kind_of_bytes) = match kind {
        FieldKind::Bool => (Some(Number::Whole(given.flag()?.into())), kind),
        FieldKind::Entity => (Some(Number::Whole(given.hex()?.into())), FieldKind::U64),
        FieldKind::F32 | FieldKind::F64 => (Some(Number::Float(given.float()?)), kind),
        _ => (given.whole_number().or_else(|| given.text().ok()?.parse().ok()).map(Number::Whole), kind),
    };
    let written = number.and_then(|number| number.write(kind_of_bytes, out));
    written.ok_or_else(|| given.should_be(format_args!("a number that fits the kind {}", word(kind))))
}
