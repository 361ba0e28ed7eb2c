//! What differs between two saves' edits to a generated entity.

use serde_json::{Value as Json, json};
use tilevault::internals::delta::{ChunkDelta, Fate};

use super::{Absence, Report, paired};
use crate::inspect::describe::entities;

impl Report {
    /// Gives false if the chunks are no such edits.
    pub(super) fn compare_generated(&mut self, chunks: [Option<&ChunkDelta>; 2]) -> bool {
        let Some(key) = chunks.into_iter().flatten().find_map(|chunk| chunk.body.key.as_deref()) else {
            return false;
        };
        let all_are = |test: fn(&ChunkDelta) -> bool| chunks.into_iter().flatten().all(test);
        if all_are(|chunk| entities::destroyed_key(chunk).is_some()) {
            self.compare_values(&["entity", key, "destroyed"], chunks.map(|chunk| chunk.is_some().into()));
        } else if all_are(|chunk| chunk.fate == Fate::New && chunk.body.edits_only().has(0)) {
            self.compare_edits(key, chunks.map(|chunk| Some(entities::by_slot(chunk?).next()?.1)));
        } else {
            return false;
        }
        true
    }

    /// A side is `None` if it leaves the entity as the generator makes it.
    fn compare_edits(&mut self, key: &str, sides: [Option<Json>; 2]) {
        let sides = sides.each_ref().map(Option::as_ref);
        let enabled = sides.map(|side| side.map_or(true.into(), |entity| entity["enabled"].clone()));
        self.compare_values(&["entity", key, "enabled"], enabled);
        let components =
            sides.map(|side| side.and_then(|it| it["components"].as_object()).into_iter().flatten());
        for (name, values) in paired(components) {
            let (path, shown) =
                (["entity", key, "components", name], values.map(|value| value.map(readable)));
            if values.iter().all(|value| value.is_some_and(Json::is_object)) {
                self.compare_values(&path, shown.map(Option::unwrap_or_default));
            } else if shown[0] != shown[1] {
                self.note(&path, shown.map(Option::unwrap_or_default), Absence::Generated);
            }
        }
    }
}

/// A component by its fields if it has any, and otherwise by its bytes.
fn readable(component: &Json) -> Json {
    let Some(mut component) = component.as_object().cloned() else { return json!({ "change": "removed" }) };
    if component.contains_key("fields") {
        component.shift_remove("base64");
    }
    component.into()
}
