//! Variables, properties and sections.

use std::collections::BTreeSet;

use anyhow::Result;
use tilevault::internals::base::Name;
use tilevault::internals::state::{Section, Value};

use super::node::Node;

/// A number is an integer if it can be, unless the value is known to be a float.
pub fn value(node: Node, is_float: bool) -> Result<Value> {
    if let Some(number) = node.float().ok().filter(|_| is_float) {
        return Ok(Value::Float(number));
    }
    if node.is_text() {
        return Ok(Value::String(node.text()?.into()));
    }
    if node.is_object() {
        return Ok(Value::Bytes(bytes(node)?.into()));
    }
    if node.whole_number().is_some() {
        return node.whole().map(Value::Int);
    }
    let other = node.flag().map(Value::Bool).or_else(|_| node.float().map(Value::Float));
    other.map_err(|_| node.should_be("a number, a text, true, false or an object with base64"))
}

pub fn bytes(node: Node) -> Result<Vec<u8>> {
    node.object(|members| members.required("base64")?.base64())
}

/// By name, with `None` for null.
pub fn table<T>(
    node: Node,
    mut read: impl FnMut(&Name, Node) -> Result<T>,
) -> Result<Vec<(Name, Option<T>)>> {
    let entry = |(name, node): (String, Node)| {
        let name = node.as_name(&name)?;
        let value = node.present().map(|node| read(&name, node)).transpose()?;
        Ok((name, value))
    };
    node.table()?.into_iter().map(entry).collect()
}

pub fn values(node: Node, floats: &BTreeSet<Name>) -> Result<Vec<(Name, Option<Value>)>> {
    table(node, |name, node| value(node, floats.contains(name)))
}

pub fn section(node: Node) -> Result<Section> {
    node.object(|members| {
        // It is the length, which follows from the rest.
        members.optional("bytes");
        Ok(Section {
            version: members.required("version")?.whole()?,
            group: members.maybe("group", Node::name)?,
            bytes: members.required("base64")?.base64()?.into(),
        })
    })
}
