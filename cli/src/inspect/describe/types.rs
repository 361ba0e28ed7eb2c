//! The types of the components and the events that a save holds.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};
use tilevault::internals::delta::Delta;
use tilevault::internals::entity::{EDITS, MOVES, Schema, SchemaRef};
use tilevault::internals::state::objects::{GEOMETRY, PROPERTIES, TEXTS};

use super::word;

/// The library's own, which no export lists.
pub fn built_in() -> impl Iterator<Item = &'static SchemaRef> {
    [&*MOVES, &*EDITS, &*GEOMETRY, &*PROPERTIES].into_iter().chain(TEXTS.iter())
}

/// Each type, with a number if it is not the first of its key and version.
pub struct Types<'a>(BTreeMap<&'a Schema, usize>);

impl<'a> Types<'a> {
    pub fn of(deltas: impl IntoIterator<Item = &'a Delta>) -> Self {
        let mut all = BTreeSet::new();
        for delta in deltas {
            let columns = delta.entities.iter().flat_map(|chunk| &chunk.body.columns);
            all.extend(
                columns.map(|column| &*column.schema).chain(delta.events.iter().map(|queue| &*queue.schema)),
            );
        }
        built_in().for_each(|schema| _ = all.remove(&**schema));
        let mut counts = BTreeMap::from_iter(built_in().map(|schema| ((&*schema.key, schema.version), 1)));
        let numbered = all.into_iter().map(|schema| {
            let count = counts.entry((&schema.key, schema.version)).or_default();
            (schema, std::mem::replace(count, *count + 1))
        });
        Self(numbered.collect())
    }

    pub fn described(&self) -> impl Iterator<Item = &'a Schema> {
        self.0.keys().copied().filter(|schema| schema.is_described())
    }

    pub fn descriptions(&self) -> Vec<Json> {
        self.described().map(|schema| self.describe(schema)).collect()
    }

    /// Those of the types that have no fields.
    pub fn other_descriptions(&self) -> Vec<Json> {
        self.0.keys().filter(|schema| !schema.is_described()).map(|schema| self.describe(schema)).collect()
    }

    fn describe(&self, schema: &Schema) -> Json {
        let mut found = description(schema);
        self.mark_layout(schema, &mut found);
        found
    }

    pub fn layout(&self, schema: &Schema) -> Option<usize> {
        self.0.get(schema).copied().filter(|number| *number > 0)
    }

    pub fn mark_layout(&self, schema: &Schema, found: &mut Json) {
        if let Some(number) = self.layout(schema) {
            found["layout"] = number.into();
        }
    }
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
    let mut found = json!({
        "key": *schema.key,
        "version": schema.version,
        "form": word(schema.form),
        "size": schema.size,
    });
    match schema.is_described() {
        true => found["fields"] = fields.collect(),
        false => found["links"] = json!(schema.links),
    }
    found
}
