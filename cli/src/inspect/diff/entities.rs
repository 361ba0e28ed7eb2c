//! What differs between entities and between events, by field where their types are described.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value as Json, json};
use tilevault::internals::delta::ChunkDelta;
use tilevault::internals::entity::{MOVES, Queue, Schema};

use super::{Absence, Change, Report, paired};
use crate::inspect::describe::{base64, entities, fields};

/// What tells people which of an editor's objects is meant.
#[derive(Clone, Serialize)]
pub struct Label {
    class: String,
    name: String,
    x: Json,
    y: Json,
}

impl Label {
    fn of(object: &Json) -> Self {
        let [class, name] = ["class", "name"].map(|text| object[text].as_str().unwrap_or("").to_owned());
        Self { class, name, x: object["x"].clone(), y: object["y"].clone() }
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}", if self.class.is_empty() { "object" } else { &self.class })?;
        if !self.name.is_empty() {
            write!(out, " {}", json!(self.name))?;
        }
        let [x, y] = [&self.x, &self.y].map(|at| at.as_f64().map_or(at.to_string(), |at| at.to_string()));
        write!(out, " at {x},{y}")
    }
}

/// An entity on one side.
#[derive(Clone, Copy)]
struct Spot<'a> {
    chunk: &'a ChunkDelta,
    slot: usize,
}

impl<'a> Spot<'a> {
    fn components(self) -> impl Iterator<Item = (&'a Schema, &'a [u8])> {
        self.chunk
            .body
            .columns
            .iter()
            .filter_map(move |column| Some((&*column.schema, column.get(self.slot)?)))
    }

    /// Whether the delta sets the entity's cluster, apart from its chunk's.
    fn moves(self) -> bool {
        self.components().any(|(schema, _)| schema.key == MOVES.key)
            || self.chunk.removed.iter().any(|(key, slots)| *key == MOVES.key && slots.has(self.slot))
    }

    /// Leaves out of a shipped entity's description what the save does not record as edited.
    fn keep_only_edits(self, entity: &mut Json) {
        let Self { chunk, slot } = self;
        if let Some(entity) = entity.as_object_mut().filter(|_| !chunk.reborn.has(slot)) {
            entity.retain(|setting, _| match setting.as_str() {
                "cluster" => chunk.moved || self.moves(),
                "foreign" => chunk.moved,
                "enabled" => chunk.toggled.has(slot),
                "loaded" => chunk.body.unloaded.has(slot),
                _ => true,
            });
        }
    }
}

fn take(object: &mut Json, key: &str) -> Option<Json> {
    object.as_object_mut()?.shift_remove(key)
}

/// The described type by which to read each side. An undescribed one takes the other's if it fits, as in a load.
fn layouts(schemas: [Option<&Schema>; 2]) -> [Option<&Schema>; 2] {
    let shape = |schema: &Schema| (schema.version, schema.form, schema.size);
    schemas.map(|own| {
        let own = own?;
        let mut candidates = [own].into_iter().chain(schemas.into_iter().flatten());
        candidates.find(|schema| schema.is_described() && shape(schema) == shape(own))
    })
}

impl Report {
    pub(super) fn compare_chunks(&mut self, chunks: [Option<&ChunkDelta>; 2]) {
        if let [Some(a), Some(b)] = chunks
            && (&a.body, &a.removed, a.fate, &a.fields) == (&b.body, &b.removed, b.fate, &b.fields)
        {
            return;
        }
        if self.compare_generated(chunks) {
            return;
        }
        let sides = chunks.map(|chunk| {
            let described = chunk.into_iter().flat_map(|chunk| {
                entities::by_slot(chunk)
                    .map(move |(slot, entity)| (slot.map(|slot| Spot { chunk, slot }), entity))
            });
            described.map(|(spot, entity)| {
                let name = ["key", "id"].into_iter().find_map(|field| entity[field].as_str());
                (name.map_or_else(|| format!("chunk {}", entity["chunk"]), str::to_owned), (spot, entity))
            })
        });
        for (name, sides) in paired(sides) {
            let spots = sides.each_ref().map(|side| side.as_ref()?.0);
            let entities =
                sides.map(|side| self.settings(side.map(|(_, entity)| entity), &["id", "key", "home"]));
            let label = entities.iter().find_map(|entity| entity.get("object")).map(Label::of);
            let first = self.changes.len();
            self.compare_entities(&name, spots, entities);
            self.changes[first..].iter_mut().for_each(|change| change.object = label.clone());
        }
    }

    fn compare_entities(&mut self, name: &str, spots: [Option<Spot>; 2], mut entities: [Json; 2]) {
        let all = spots.into_iter().flatten().flat_map(Spot::components);
        let described: BTreeSet<&str> =
            all.filter(|(schema, _)| schema.is_described()).map(|(schema, _)| &*schema.key).collect();
        if entities.iter().any(Json::is_null) {
            let lists =
                entities.iter_mut().filter_map(|entity| entity.get_mut("components")?.as_object_mut());
            for component in lists.flat_map(|list| list.values_mut()).filter(|it| it.get("fields").is_some())
            {
                take(component, "base64");
            }
            return self.compare_values(&["entity", name], entities);
        }
        let components =
            Vec::from_iter(described.into_iter().map(|key| {
                (key, entities.each_mut().map(|entity| take(entity.get_mut("components")?, key)))
            }));
        if self.edits_only && (!components.is_empty() || spots.into_iter().flatten().any(Spot::moves)) {
            for (spot, entity) in spots.into_iter().zip(&mut entities) {
                if let Some(spot) = spot {
                    spot.keep_only_edits(entity);
                }
                if entity.get("components").is_none() {
                    entity["components"] = json!({});
                }
            }
        }
        self.compare_values(&["entity", name], entities);
        for (key, sides) in components {
            let values = spots.map(|spot| spot?.components().find(|(schema, _)| *schema.key == *key));
            self.compare_components(&["entity", name, "components", key], values, sides);
        }
    }

    /// A side is `None` if it does not speak of the component, and null if it removes it.
    fn compare_components(
        &mut self,
        path: &[&str],
        values: [Option<(&Schema, &[u8])>; 2],
        sides: [Option<Json>; 2],
    ) {
        let is_removed = sides.contains(&Some(Json::Null));
        let mut sides = sides.map(|side| match side {
            Some(Json::Null) => json!({ "change": "removed" }),
            side => side.unwrap_or_default(),
        });
        let layouts = layouts(values.map(|value| Some(value?.0)));
        let mut is_whole = values.iter().all(Option::is_some);
        for ((side, value), layout) in sides.iter_mut().zip(values).zip(layouts) {
            let Some(((_, value), layout)) = value.zip(layout) else { continue };
            take(side, "base64");
            side["fields"] = fields::by_field(layout, value);
            let Some(edited) = take(side, "edited").filter(|_| self.edits_only) else { continue };
            is_whole = false;
            if let (Json::Object(fields), Json::Array(names)) = (&mut side["fields"], &edited["fields"]) {
                fields.retain(|field, _| names.iter().any(|name| name == field));
            }
            if edited["enabled"] == false {
                take(side, "enabled");
            }
        }
        if sides.iter().any(Json::is_null) && self.edits_only && !is_removed {
            // The version is no edit of the player's.
            sides.iter_mut().for_each(|side| _ = take(side, "version"));
            sides = sides.map(|side| if side.is_null() { json!({}) } else { side });
        } else if values.iter().any(Option::is_none) {
            return self.note(path, sides, Absence::Unsaid);
        }
        let fields = sides.each_mut().map(|side| take(side, "fields").unwrap_or_default());
        self.compare_values(path, sides);
        let first = self.changes.len();
        self.compare_fields(&[path, &["fields"]].concat(), fields.each_ref(), is_whole);
        // Bytes can differ where fields read alike, as two NaNs do.
        if let [Some((ours, before)), Some((theirs, after))] = values
            && is_whole
            && ours == theirs
            && self.changes.len() == first
        {
            let bytes = [before, after].map(|value| base64(value).into());
            self.compare_values(&[path, &["base64"]].concat(), bytes);
        }
    }

    pub(super) fn compare_queues(&mut self, key: &str, queues: [Option<&Queue>; 2]) {
        let mut sides = queues.map(|queue| json!(queue.map(entities::queue)));
        if !queues.into_iter().flatten().all(|queue| queue.schema.is_described()) {
            return self.compare_values(&["events", key], sides);
        }
        let fields = sides.each_mut().map(|side| take(side, "fields").unwrap_or(json!([])));
        let bytes = sides.each_mut().map(|side| take(side, "base64").unwrap_or_default());
        let first = self.changes.len();
        self.compare_fields(&["events", key, "fields"], fields.each_ref(), true);
        if let [Some(before), Some(after)] = queues {
            if before.schema == after.schema && self.changes.len() == first {
                self.compare_values(&["events", key, "base64"], bytes);
            }
            self.compare_values(&["events", key], sides);
        }
    }

    /// Goes down to single fields, and to the elements of arrays that both sides have.
    fn compare_fields(&mut self, path: &[&str], sides: [&Json; 2], is_whole: bool) {
        let have = |test: fn(&Json) -> bool| sides.iter().all(|side| side.is_null() || test(side));
        let is_list = |side: &Json| side.get(0).is_some_and(Json::is_object);
        if have(Json::is_object) {
            let names = sides.into_iter().filter_map(Json::as_object).flat_map(|fields| fields.keys());
            let mut seen = BTreeSet::new();
            for name in names.filter(|name| seen.insert(*name)) {
                self.compare_fields(&[path, &[name]].concat(), sides.map(|side| &side[name]), is_whole);
            }
        } else if sides.iter().all(|side| side.is_array()) || have(is_list) {
            let lengths = sides.map(|side| side.as_array().map_or(0, Vec::len));
            for index in 0..lengths[0].max(lengths[1]) {
                let name = index.to_string();
                self.compare_fields(&[path, &[&name]].concat(), sides.map(|side| &side[index]), is_whole);
            }
        } else if sides[0] != sides[1]
            || sides[0].as_f64().map(f64::to_bits) != sides[1].as_f64().map(f64::to_bits)
        {
            self.note(
                path,
                sides.map(Json::clone),
                if is_whole { Absence::Lacking } else { Absence::Unsaid },
            );
        }
    }

    pub(super) fn note(&mut self, path: &[&str], [before, after]: [Json; 2], absence: Absence) {
        let path = path.iter().map(|part| (*part).to_owned()).collect();
        self.changes.push(Change { path, before, after, object: None, absence });
    }
}
