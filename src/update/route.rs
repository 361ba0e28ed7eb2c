//! The update records that lead from a saved release to the baseline, and what they do to floors and layers.

use super::key_rules::KeyRules;
use super::record::Update;
use super::way::Way;
use crate::base::{Name, Release};
use crate::grid::Shape;
use crate::state::{Fate, LayerDelta};
use std::sync::Arc;

/// The records that apply to edits of one release, oldest first. `keys` has what they do to keys.
#[derive(Default)]
pub struct Route<'a> {
    pub steps: Vec<&'a Update>,
    /// The steps that have rules for floors and layers, each with its index.
    pub(super) steps_with_rules: Vec<(usize, &'a Update)>,
    /// The indexes of the steps that start from the right maps with other objects. Their key rules do not apply.
    pub steps_for_other_objects: Vec<usize>,
    /// The objects whose likeness leads elsewhere than the records do.
    pub recognised: Arc<KeyRules>,
    /// The edits come from a release with rules that the game does not know, as after a rollback. They are
    /// shown unconverted, and stay in the terms of their release.
    pub is_guess: bool,
}

impl<'a> Route<'a> {
    pub fn through(steps: Vec<&'a Update>) -> Self {
        let mut route = Self::default();
        steps.into_iter().for_each(|update| route.push(update));
        route
    }

    pub(super) fn push(&mut self, update: &'a Update) {
        if !update.rules.is_empty() {
            self.steps_with_rules.push((self.steps.len(), update));
        }
        self.steps.push(update);
    }

    /// The release that a save from `from` is in after the last record.
    pub fn end(&self, from: Release) -> Release {
        self.steps.last().map_or(from, |update| update.end())
    }

    pub fn renames_floors(&self) -> bool {
        self.steps_with_rules.iter().any(|(_, update)| update.rules.rename_floors())
    }

    /// The floor's id at the end of the route, or `None` if another floor took its id.
    pub fn floor(&self, id: &Name) -> Option<Name> {
        self.steps_with_rules.iter().try_fold(id.clone(), |id, (_, update)| update.rules.new_floor_id(&id))
    }

    pub fn layer(&self, floor: &Name, layer: &LayerDelta) -> Way {
        self.layer_from(0, floor, layer)
    }

    /// The steps with rules whose index is `first` or higher.
    pub(super) fn rules_from(&self, first: usize) -> &[(usize, &'a Update)] {
        &self.steps_with_rules[self.steps_with_rules.partition_point(|(index, _)| *index < first)..]
    }

    /// The way of a layer that joins the route at the step `first`.
    pub(super) fn layer_from(&self, first: usize, floor: &Name, layer: &LayerDelta) -> Way {
        let mut way = Way::start(layer);
        let mut floor = floor.clone();
        for (_, update) in self.rules_from(first) {
            way.follow(update, &floor);
            floor = update.rules.new_floor_id(&floor).unwrap_or(floor);
        }
        way
    }

    /// The way of a layer that is known only by its name, or of one that only its floor's rules concern.
    pub fn layer_named(&self, floor: &Name, name: Option<Name>) -> Way {
        self.layer(floor, &LayerDelta::blank(0, Fate::Changed, name, Shape::Sparse { empty: 0 }))
    }

    /// A floor's background, renumbered. `None` if the tile is gone.
    pub fn background(&self, floor: &Name, tile: u32) -> Option<u32> {
        self.layer_named(floor, None).tile(tile)
    }
}
