//! Flattens Tiled's typed and nested properties into dotted names.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::import::files;
use crate::import::limits::{Budget, check_name, check_nesting};
use crate::import::model::{Properties, Property};

pub struct Flattener<'a> {
    pub floor_id: &'a str,
    /// The folder from which the paths in file properties are to start.
    pub folder: &'a Path,
    pub properties: &'a mut Properties,
    pub budget: &'a mut Budget,
}

impl Flattener<'_> {
    /// Adds an object's, template's or tile's properties over those already there. They stand in `file`.
    pub fn add_all(&mut self, file: &Path, properties: &Value, types: &Value) -> Result<()> {
        self.add_members(file, "", properties, types, 0)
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
            self.add(file, &format!("{prefix}{name}"), member["type"].as_str(), &member["value"], depth)?;
        }
        for (name, value) in members.as_object().into_iter().flatten() {
            self.add(file, &format!("{prefix}{name}"), types[name].as_str(), value, depth)?;
        }
        Ok(())
    }

    /// JSON maps give no `kind` for the members of a class.
    fn add(
        &mut self,
        file: &Path,
        name: &str,
        kind: Option<&str>,
        value: &Value,
        depth: usize,
    ) -> Result<()> {
        check_nesting("properties", depth)?;
        check_name("property name", name)?;
        self.budget.spend(name.len() as u64 + 64)?;
        match (kind, value) {
            (Some("class"), _) | (_, Value::Object(_)) => {
                self.remove_members(name);
                self.add_members(file, &format!("{name}."), value, &Value::Null, depth + 1)
            }
            (_, Value::Array(items)) => self.add_list(file, name, items, depth + 1),
            _ if name.is_empty() || value.is_null() => Ok(()),
            _ => {
                let scalar = self.scalar(file, kind, value).with_context(|| {
                    format!(
                        "property {name:?}: {:.40} is not a valid {}",
                        value.to_string(),
                        kind.unwrap_or("value")
                    )
                })?;
                self.set(name, scalar)
            }
        }
    }

    /// A class or a list replaces an inherited one whole.
    fn remove_members(&mut self, name: &str) {
        let inherited = format!("{name}.")..format!("{name}/");
        self.properties.extract_if(inherited, |_, _| true).for_each(drop);
    }

    fn add_list(&mut self, file: &Path, name: &str, items: &[Value], depth: usize) -> Result<()> {
        self.remove_members(name);
        for (index, item) in items.iter().enumerate() {
            let kind = item["type"].as_str();
            self.add(file, &format!("{name}.{index}"), kind, item.get("value").unwrap_or(item), depth)?;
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
