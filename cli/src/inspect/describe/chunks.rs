//! What a save says of an entity chunk beside its entities. `import` needs it.

use serde_json::{Map, Value as Json, json};
use tilevault::internals::base::Mask;
use tilevault::internals::delta::{ChunkDelta, Fate};
use tilevault::internals::entity::{EDITS, Id, MOVES};

use super::entities::{chunk_name, destroyed_key};
use super::word;

pub fn slots(slots: Mask) -> Json {
    slots.iter().collect()
}

/// The slots whose count of reuses is not the one that an id in the export gives.
fn with_unsaid_reuses(chunk: &ChunkDelta) -> Mask {
    let body = &chunk.body;
    let is_listed = |slot| chunk.shipped.has(slot) || destroyed_key(chunk).is_some();
    let is_keyed = Id(chunk.number).is_keyed();
    chunk.slots.filter(|slot| match (body.occupied.has(slot), body.reuses(slot)) {
        (true, reuses) => is_keyed && reuses != 0,
        (false, reuses) => !is_listed(slot) || reuses == 0 || is_keyed && reuses != 1,
    })
}

pub fn beyond_entities(chunk: &ChunkDelta) -> Option<Json> {
    let body = &chunk.body;
    let removed_of = |wanted: &str| {
        chunk.removed.iter().find(|(key, _)| **key == *wanted).map_or(Mask::NONE, |(_, slots)| *slots)
    };
    let mut more = Map::new();
    let mut say = |name: &str, value: Json| {
        if value != json!([]) && value != json!({}) && value != false {
            more.insert(name.into(), value);
        }
    };
    say("moved", chunk.moved.into());
    say("foreign", (body.foreign && body.occupied.is_empty()).into());
    say("replaced", slots(chunk.shipped & chunk.reborn & body.occupied));
    say("toggled", slots(chunk.toggled));
    // By this `import` tells which entities were enabled or disabled by hand.
    say("disabled", slots(body.disabled & !chunk.reborn));
    say("back_home", slots(removed_of(&MOVES.key)));
    say("reuses", with_unsaid_reuses(chunk).iter().map(|slot| json!([slot, body.reuses(slot)])).collect());
    let is_generated = !body.edits_only().is_empty();
    let unlisted =
        chunk.removed.iter().filter(|(key, _)| *key != MOVES.key && (is_generated || *key == EDITS.key));
    say("removed", unlisted.map(|(key, removed)| (&**key, slots(*removed))).collect());

    let is_fate_said = match chunk.fate {
        Fate::Changed => false,
        Fate::New => !body.occupied.is_empty() || destroyed_key(chunk).is_some(),
        Fate::Removed => true,
    };
    (!is_fate_said || !more.is_empty()).then(|| {
        let (key, cluster) = (body.key.as_deref(), &*body.cluster);
        let mut found = json!({ "chunk": chunk_name(chunk.number), "key": key, "cluster": cluster, "change": word(chunk.fate) });
        more.into_iter().for_each(|(name, value)| found[name] = value);
        found
    })
}
