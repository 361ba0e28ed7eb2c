//! Flattens Tiled's typed and nested properties into dotted names.

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::Value;

use super::classes::Classes;
use crate::import::files;
use crate::import::info::items;
use crate::import::limits::{Budget, check_name, check_nesting};
use crate::import::model::{Properties, Property};

pub struct Flattener<'a> {
    pub floor_id: &'a str,
    /// The folder from which the paths in file properties are to start.
    pub folder: &'a Path,
    pub properties: &'a mut Properties,
    pub budget: &'a mut Budget,
    pub classes: &'a Classes,
    /// Collects the values that do not fit their types. Without it, such a value is an error.
    pub faults: Option<&'a mut Vec<String>>,
}

/// A property's type, and for a class the name of that class.
#[derive(Clone, Copy)]
struct Type<'a> {
    kind: Option<&'a str>,
    class: &'a str,
}

impl<'a> Type<'a> {
    fn of(property: &'a Value) -> Self {
        // A map spells it one way, and a project the other.
        let class = property["propertytype"].as_str().or(property["propertyType"].as_str());
        Self { kind: property["type"].as_str(), class: class.unwrap_or_default() }
    }

    /// JSON gives the members of a class no types. The project's are taken where they say more than the value.
    fn of_member(declared: &'a Value, name: &str, value: &Value) -> Self {
        let member = items(declared).iter().find(|member| member["name"] == name);
        let found = Self::of(member.unwrap_or(&Value::Null));
        let fits = |kind: &&str| match *kind {
            "object" => value.is_u64(),
            "float" => value.is_number(),
            "file" => value.is_string(),
            _ => false,
        };
        Self { kind: declared[name].as_str().or(found.kind.filter(fits)), ..found }
    }
}

impl Flattener<'_> {
    /// Adds an object's, template's or tile's properties over those already there. They stand in `file`.
    pub fn add_all(&mut self, file: &Path, properties: &Value, types: &Value) -> Result<()> {
        self.add_members(file, "", properties, types, 0)
    }

    /// Adds the members that the project gives a class.
    pub fn add_defaults(&mut self, class: &str) -> Result<()> {
        self.add_all(&self.classes.path, self.classes.members(class), &Value::Null)
    }

    pub fn set(&mut self, name: &str, value: Property) -> Result<()> {
        self.budget.set(self.properties, name, value)
    }

    fn add_members(
        &mut self,
        file: &Path,
        prefix: &str,
        members: &Value,
        types: &Value,
        depth: usize,
    ) -> Result<()> {
        for member in members.as_array().into_iter().flatten() {
            let name = member["name"].as_str().unwrap_or_default();
            self.add(file, &format!("{prefix}{name}"), Type::of(member), &member["value"], depth)?;
        }
        for (name, value) in members.as_object().into_iter().flatten() {
            self.add(file, &format!("{prefix}{name}"), Type::of_member(types, name, value), value, depth)?;
        }
        Ok(())
    }

    fn add(&mut self, file: &Path, name: &str, of: Type, value: &Value, depth: usize) -> Result<()> {
        check_nesting("properties", depth)?;
        check_name("property name", name)?;
        self.budget.spend(name.len() as u64 + 64)?;
        match (of.kind, value) {
            (Some("class"), _) | (_, Value::Object(_)) => self.add_class(file, name, of.class, value, depth),
            (_, Value::Array(items)) => self.add_list(file, name, items, depth + 1),
            _ if name.is_empty() || value.is_null() => Ok(()),
            _ => match self.scalar(file, of.kind, value) {
                Some(scalar) => self.set(name, scalar),
                None => {
                    let (value, kind) = (value.to_string(), of.kind.unwrap_or("value"));
                    let fault = format!("property {name:?}: {value:.40} is not a valid {kind}");
                    let Some(faults) = &mut self.faults else { bail!(fault) };
                    faults.push(fault);
                    Ok(())
                }
            },
        }
    }

    fn add_class(
        &mut self,
        file: &Path,
        name: &str,
        class: &str,
        members: &Value,
        depth: usize,
    ) -> Result<()> {
        if depth == 0 {
            self.remove_members(name);
        }
        let (prefix, declared) = (format!("{name}."), self.classes.members(class));
        // A class within a class may have its defaults from the outer one already.
        if self.properties.range(prefix.clone()..format!("{name}/")).next().is_none() {
            self.add_members(&self.classes.path, &prefix, declared, &Value::Null, depth + 1)?;
        }
        self.add_members(file, &prefix, members, declared, depth + 1)
    }

    /// A class or a list replaces an inherited one whole.
    fn remove_members(&mut self, name: &str) {
        let inherited = format!("{name}.")..format!("{name}/");
        self.properties.extract_if(inherited, |_, _| true).for_each(drop);
    }

    fn add_list(&mut self, file: &Path, name: &str, items: &[Value], depth: usize) -> Result<()> {
        self.remove_members(name);
        for (index, item) in items.iter().enumerate() {
            self.add(
                file,
                &format!("{name}.{index}"),
                Type::of(item),
                item.get("value").unwrap_or(item),
                depth,
            )?;
        }
        self.set(&format!("{name}.count"), Property::Int(items.len() as i64))
    }

    fn scalar(&self, file: &Path, kind: Option<&str>, value: &Value) -> Option<Property> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Some(match (kind, value) {
            (Some("int"), _) => Property::Int(text.trim().parse().ok()?),
            (Some("float"), _) => Property::Float(text.trim().parse().ok()?),
            (Some("bool"), _) | (None, Value::Bool(_)) => match text.trim().to_lowercase().as_str() {
                "true" | "1" => Property::Bool(true),
                "false" | "0" | "" => Property::Bool(false),
                _ => return None,
            },
            (Some("object"), _) => match text.trim().parse::<u32>().ok()? {
                0 => Property::String(String::new()),
                id => Property::Reference(format!("{}#{id}", self.floor_id)),
            },
            (Some("file"), _) => Property::String(files::restate(&text, file, self.folder)),
            (None, Value::Number(number)) => {
                number.as_i64().map(Property::Int).or(number.as_f64().map(Property::Float))?
            }
            _ => Property::String(text),
        })
    }
}
