//! What each thing in a game is at each step. Step 0 is the game as shipped.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;
use serde_json::{Value as Json, json};
use tilevault::Snapshot;
use tilevault::internals::base::{Mask, Name};
use tilevault::internals::delta::{ChunkDelta, Delta};
use tilevault::internals::entity::Id;
use tilevault::internals::format::object::read_object;
use tilevault::internals::grid::{Grid, Shape};
use tilevault::internals::state::{Floor, MapInfos, State, Tilesets};
use tilevault::internals::state_of;

use super::cells::CellHistory;
use crate::draw::looks::Looks;
use crate::inspect::describe::{self, entities};

/// Longer texts and bytes are cut short, since `export` has them whole.
const SHOWN_CHARACTERS: usize = 2000;

/// The steps at which something changed, each with what it became. Null means that it is gone.
#[derive(Default, Serialize)]
pub struct Changes(Vec<(u32, Json)>);

impl Changes {
    pub fn first(&self) -> &Json {
        self.0.first().map_or(&Json::Null, |(_, value)| value)
    }

    fn add(&mut self, step: u32, value: Json) {
        if *self.0.last().map_or(&Json::Null, |(_, last)| last) != value {
            self.0.push((step, value));
        }
    }
}

#[derive(Default)]
pub struct FloorHistory {
    /// Of all but its cells.
    pub changes: Changes,
    /// Every tile that it or its objects show at any step.
    pub tiles: BTreeSet<u32>,
    pub tilesets: Tilesets,
    /// By z, the index of the layer's cells.
    cells: HashMap<i32, usize>,
}

#[derive(Default)]
pub struct History {
    last: State,
    steps: u32,
    pub maps: MapInfos,
    pub floors: BTreeMap<Name, FloorHistory>,
    /// A layer that is replaced or resized starts a new one.
    pub cells: Vec<CellHistory>,
    pub variables: BTreeMap<Name, Changes>,
    pub sections: BTreeMap<Name, Changes>,
    pub entities: BTreeMap<Id, Changes>,
}

impl History {
    pub fn add_step(&mut self, snapshot: &Snapshot) {
        let (state, step) = (state_of(snapshot), self.steps);
        if step == 0 {
            self.maps = state.map_infos.clone();
        }
        let delta = Delta::between(&self.last, state);
        for floor in &delta.floors {
            self.add_floor(&floor.id, state.floors.get(&floor.id).map(|floor| &**floor));
        }
        for (name, value) in delta.variables {
            self.variables
                .entry(name)
                .or_default()
                .add(step, shown(value.as_ref().map(describe::value).into()));
        }
        for (id, section) in delta.sections {
            self.sections
                .entry(id)
                .or_default()
                .add(step, shown(section.as_ref().map(describe::section).into()));
        }
        delta.entities.iter().for_each(|chunk| self.add_entities(chunk, state));
        (self.last, self.steps) = (state.clone(), step + 1);
    }

    fn add_floor(&mut self, id: &Name, floor: Option<&Floor>) {
        let (history, step) = (self.floors.entry(id.clone()).or_default(), self.steps);
        let Some(floor) = floor else { return history.changes.add(step, Json::Null) };
        let (looks, mut layers) = (Looks(self.maps.get(id).map(|info| &**info)), Vec::new());
        for layer in &floor.layers {
            let (z, shape) = (layer.z, layer.grid.shape());
            let before = self.last.floors.get(id).and_then(|floor| floor.layer(z)).map(|layer| &layer.grid);
            let before = before.filter(|grid| grid.shape() == shape).cloned().unwrap_or_else(|| {
                history.cells.insert(z, self.cells.len());
                self.cells.push(CellHistory::default());
                Grid::new(shape)
            });
            let cells = history.cells[&z];
            self.cells[cells]
                .add(step, before.changes_to(&layer.grid), |tile| _ = history.tiles.insert(tile));
            layers.push(json!({
                "z": z,
                "name": layer.name.as_deref(),
                "size": if let Shape::Dense { width, height } = shape { Some([width, height]) } else { None },
                "empty": shape.empty_tile(),
                "is_generated": shape.is_generated(),
                "cells": cells,
                "looks": looks.layer(z),
            }));
        }
        history.tiles.insert(floor.background);
        history.tilesets = floor.tilesets.clone();
        history.changes.add(step, json!({ "background": floor.background, "layers": layers }));
    }

    fn add_entities(&mut self, changed: &ChunkDelta, state: &State) {
        let number = changed.number;
        let slots = if changed.moved || changed.slots.is_empty() { Mask::ALL } else { changed.slots };
        let before = self.last.entities.chunk(number);
        let ids = before.iter().flat_map(|chunk| chunk.ids(number, slots & chunk.occupied));
        let mut found = BTreeMap::from_iter(ids.map(|id| (id, Json::Null)));
        if let Some(body) = state.entities.chunk(number) {
            let whole = ChunkDelta { slots, ..ChunkDelta::of_new(number, body.clone()) };
            for (slot, entity) in entities::by_slot(&whole) {
                let id = body.id_at(number, slot.unwrap_or(0));
                found.insert(id, self.placed(entity, id, state));
            }
            // No baseline has a generated entity, so its end would not show otherwise.
            if let Some(key) = entities::destroyed_key(&whole)
                .filter(|_| found.is_empty() && !self.entities.contains_key(&Id(number)))
            {
                found.insert(Id(number), json!({ "key": key, "cluster": *body.cluster, "destroyed": true }));
            }
        }
        for (id, entity) in found {
            self.entities.entry(id).or_default().add(self.steps, shown(entity));
        }
    }

    /// Gives an editor's object its frame on its floor.
    fn placed(&mut self, mut entity: Json, id: Id, state: &State) -> Json {
        if let Some(members) = entity.as_object_mut() {
            members.retain(|name, _| !matches!(&**name, "change" | "float_properties"));
        }
        let floor = entity["cluster"].as_str().unwrap_or_default();
        let object = entity.get("object").and_then(|_| read_object(&state.entities, id).ok());
        if let Some((object, history)) = object.zip(self.floors.get_mut(floor)) {
            history.tiles.insert(object.tile);
            entity["frame"] = json!(Looks(self.maps.get(floor).map(|info| &**info)).frame_of(&object));
        }
        entity
    }
}

/// Leaves out the bytes that fields say again, and spells out the numbers that a browser would round.
pub fn shown(value: Json) -> Json {
    match value {
        Json::Number(number)
            if number.as_i64().is_some_and(|whole| whole.unsigned_abs() >> f64::MANTISSA_DIGITS != 0) =>
        {
            number.to_string().into()
        }
        Json::String(text) if text.chars().nth(SHOWN_CHARACTERS).is_some() => {
            format!("{text:.SHOWN_CHARACTERS$}...").into()
        }
        Json::Array(items) => items.into_iter().map(shown).collect(),
        Json::Object(members) => {
            let has_fields = members.contains_key("fields") && members.contains_key("version");
            let members = members.into_iter().filter(|(name, _)| !(has_fields && name == "base64"));
            members.map(|(name, member)| (name, shown(member))).collect()
        }
        other => other,
    }
}
