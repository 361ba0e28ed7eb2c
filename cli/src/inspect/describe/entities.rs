//! Entities, events and tracked changes as JSON.

use serde_json::{Value as Json, json};
use tilevault::internals::delta::{ChunkDelta, Fate};
use tilevault::internals::entity::{
    Column, Entities, Id, LIBRARY_PREFIX, Queue, Retired, SchemaRef, Tracking, reserved_type,
};
use tilevault::internals::format::object::{Object, object_components, read_object};

use super::fields::by_field;
use super::types::Types;
use super::{base64, float, floats, value, word};

pub fn id_name(id: Id) -> String {
    format!("{:#x}", id.0)
}

/// The number of a keyed entity's chunk is its id, which is too large for a JSON number.
pub fn chunk_name(number: u64) -> Json {
    if Id(number).is_keyed() { id_name(Id(number)).into() } else { number.into() }
}

/// Each entity that the delta speaks of. A chunk that was removed whole has one entry, with no id.
pub fn of_chunk<'a>(chunk: &'a ChunkDelta, types: &'a Types) -> impl Iterator<Item = Json> {
    let ambiguous =
        Vec::from_iter(chunk.body.columns.iter().filter(|column| types.layout(&column.schema).is_some()));
    by_slot(chunk).map(move |(slot, mut entity)| {
        for column in ambiguous.iter().filter(|column| slot.is_some_and(|slot| column.present.has(slot))) {
            types.mark_layout(&column.schema, &mut entity["components"][&*column.schema.key]);
        }
        entity
    })
}

/// The same, each with its slot, and with no word of layouts.
pub fn by_slot(chunk: &ChunkDelta) -> impl Iterator<Item = (Option<usize>, Json)> {
    let removed = (chunk.fate == Fate::Removed).then(|| {
        let (key, cluster) = (chunk.body.key.as_deref(), &*chunk.body.cluster);
        json!({ "chunk": chunk_name(chunk.number), "key": key, "cluster": cluster, "change": "removed" })
    });
    // A slot that was filled and freed again since the baseline holds nothing to show.
    let slots = chunk.slots & (chunk.body.occupied | chunk.shipped);
    removed
        .map(|whole| (None, whole))
        .into_iter()
        .chain(slots.iter().map(|slot| (Some(slot), entity(chunk, slot))))
}

/// The key of an entity that was destroyed and that the baseline lacks. No generator makes it again.
pub fn destroyed_key(chunk: &ChunkDelta) -> Option<&str> {
    chunk.body.key.as_deref().filter(|_| chunk.fate == Fate::New && chunk.body.occupied.is_empty())
}

fn entity(chunk: &ChunkDelta, slot: usize) -> Json {
    let body = &chunk.body;
    let exists = body.occupied.has(slot);
    // Freeing a slot counts as a reuse, which the id of the entity that was in it does not have.
    let id = Id::at(chunk.number, slot, body.reuses(slot).saturating_sub(u32::from(!exists)));
    let fate = match (exists, chunk.reborn.has(slot)) {
        (false, _) => Fate::Removed,
        (true, true) => Fate::New,
        (true, false) => Fate::Changed,
    };
    let mut found = json!({ "id": id_name(id), "key": body.key.as_deref(), "cluster": *body.cluster, "change": word(fate) });
    if !exists {
        return found;
    }
    if body.moves().is_some_and(|moves| moves.present.has(slot)) {
        found["cluster"] = body.cluster_at(slot).into();
        found["home"] = (*body.cluster).into();
    }
    found["enabled"] = (!body.disabled.has(slot)).into();
    found["loaded"] = (!body.unloaded.has(slot)).into();
    found["foreign"] = body.foreign.into();
    let object = (fate == Fate::New).then(|| object(chunk, id)).flatten();
    // What the object does not say exactly, such as a later tilevault's component, is shown as it is.
    let said = object.as_ref().and_then(|object| object_components(object).ok()).unwrap_or_default();
    let is_said = |column: &Column| {
        let is_same = |(schema, value): &(&SchemaRef, Vec<u8>)| {
            **schema == column.schema && column.get(slot) == Some(value)
        };
        !column.disabled.has(slot) && said.iter().any(is_same)
    };
    let columns = body.columns.iter().filter(|column| !is_said(column));
    let set = columns.filter_map(|column| Some((&*column.schema.key, component(chunk, column, slot)?)));
    let removed =
        chunk.removed.iter().filter(|(_, slots)| slots.has(slot)).map(|(key, _)| (&**key, Json::Null));
    let removed = removed.chain(body.removed_by_edits(slot).map(|key| (key, Json::Null)));
    found["components"] = set.chain(removed).filter(|(key, _)| reserved_type(key).is_none()).collect();
    if body.edits_only().has(slot) {
        found["generated"] = true.into();
    }
    if let Some(object) = object {
        found["object"] = describe_object(&object);
        if let floats @ [_, ..] = &floats(&object.properties)[..] {
            found["float_properties"] = floats.into();
        }
    }
    found
}

fn component(chunk: &ChunkDelta, column: &Column, slot: usize) -> Option<Json> {
    let (schema, value) = (&column.schema, column.get(slot)?);
    let mut found =
        json!({ "version": schema.version, "enabled": !column.disabled.has(slot), "base64": base64(value) });
    if schema.is_described() {
        found["fields"] = by_field(schema, value);
    }
    if let Some(edited) =
        chunk.fields.iter().find(|edited| edited.schema == *schema && edited.any().has(slot))
    {
        let fields = schema.fields.iter().zip(&edited.slots).filter(|(_, slots)| slots.has(slot));
        found["edited"] = json!({
            "fields": fields.map(|(field, _)| &*field.name).collect::<Json>(),
            "enabled": edited.slots[schema.fields.len()].has(slot),
        });
    }
    Some(found)
}

pub fn dropped(retired: &Retired) -> Json {
    retired.runs().map(|run| json!({ "first": run.start, "count": run.end - run.start })).collect()
}

fn object(chunk: &ChunkDelta, id: Id) -> Option<Object> {
    chunk.body.columns.iter().find(|column| column.schema.key.starts_with(LIBRARY_PREFIX))?;
    let mut entities = Entities::default();
    entities.put(chunk.number, Some(chunk.body.clone()));
    read_object(&entities, id).ok()
}

fn describe_object(object: &Object) -> Json {
    json!({
        "class": object.class,
        "name": object.name,
        "layer": object.layer,
        "x": float(object.x),
        "y": float(object.y),
        "width": float(object.width),
        "height": float(object.height),
        "rotation": float(object.rotation),
        "tile": object.tile,
        "properties": object.properties.iter().map(|(name, property)| (&**name, value(property))).collect::<Json>(),
    })
}

pub fn queue(queue: &Queue) -> Json {
    let mut found = json!({
        "version": queue.schema.version,
        "base64": queue.events.iter().map(|event| base64(event)).collect::<Json>(),
        "read": queue.cursors.iter().map(|(receiver, count)| (&**receiver, *count)).collect::<Json>(),
    });
    if queue.schema.is_described() {
        found["fields"] = queue.events.iter().map(|event| by_field(&queue.schema, event)).collect();
    }
    found
}

pub fn tracked(tracking: &Tracking) -> Json {
    let entries = tracking.log.iter().flat_map(|(tick, log)| {
        log.iter().map(move |((change, key), ids)| {
            let ids: Json = ids.sorted().into_iter().map(id_name).collect();
            json!({ "tick": tick, "change": word(change), "component": key.as_deref(), "entities": ids })
        })
    });
    entries.collect()
}
