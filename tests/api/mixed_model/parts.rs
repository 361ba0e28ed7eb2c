//! What a game does with parts. It keeps each with the key that sealed it.

use super::Game;
use super::entities::id_of;
use super::plain::{ClusterPart, Layer, Touched, home_of};
use crate::support::*;
use std::collections::BTreeSet;

pub struct FloorPart {
    bytes: Vec<u8>,
    key: Key,
    which: usize,
    layer: Layer,
}

impl Game {
    fn load_part(&mut self, bytes: &[u8], key: Key) {
        self.world.use_key(key);
        let mut notes = self.world.load(bytes).notes();
        self.world.use_key(self.key);
        notes.sort_by_key(|note| note.message.clone());
        self.outcome.notes.extend(notes);
    }

    /// Of the generated entities, a part takes only those that were edited.
    fn members_of(&self, cluster: &str) -> BTreeSet<tv_entity> {
        let is_there = |entity: usize, touched: &Touched| match touched {
            Touched::Edited { .. } => home_of(entity) == cluster,
            Touched::Whole(looks) => looks.cluster == cluster,
            Touched::Destroyed => false,
        };
        let generated = self.state.entities.iter().filter(|(entity, touched)| is_there(**entity, touched));
        let spawned = self
            .state
            .spawned
            .iter()
            .filter(|(_, looks)| looks.as_ref().is_some_and(|it| it.cluster == cluster));
        let guards = self.guards().filter(|guard| guard.cluster == cluster).map(|guard| guard.id);
        generated.map(|(entity, _)| id_of(*entity)).chain(spawned.map(|(id, _)| *id)).chain(guards).collect()
    }

    pub(super) fn unload_cluster(&mut self) {
        let cluster = self.some_cluster();
        let members = self.members_of(cluster);
        if !members.is_empty() && !self.state.parts.contains_key(cluster) {
            let bytes = self.world.unload(cluster);
            self.outcome.saves.push(bytes.clone());
            self.state.parts.insert(cluster, ClusterPart { bytes, key: self.key, members });
        }
    }

    pub(super) fn load_cluster(&mut self) {
        if let Some(&cluster) = self.random.choice(self.state.parts.keys()) {
            let part = self.state.parts.remove(cluster).unwrap();
            // The world no longer waits for a part whose entities are all destroyed, so that would replace all it holds.
            if !part.members.iter().all(|id| self.state.is_destroyed(*id)) {
                self.load_part(&part.bytes, part.key);
            }
        }
    }

    pub(super) fn save_floor(&mut self) {
        let which = self.some_layer();
        let (bytes, layer) = (self.world.floor_part(&self.floor_id(which)), self.state.layers[which].clone());
        self.outcome.saves.push(bytes.clone());
        self.floor_parts.push(FloorPart { bytes, key: self.key, which, layer: layer.unwrap() });
    }

    pub(super) fn load_floor(&mut self) {
        if let Some(FloorPart { bytes, key, which, layer }) = self.floor_parts.pop() {
            self.load_part(&bytes, key);
            self.state.layers[which] = Some(layer);
        }
    }
}
