//! Finds the records that lead from a saved release to the baseline, and follows names through them.

use super::record::Update;
use super::way::Way;
use crate::base::Name;
use crate::base::digest::Digest;
use crate::grid::Shape;
use crate::state::{Fate, Floors, LayerDelta, Stamp};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

/// The records that apply to edits of one release, oldest first.
#[derive(Default)]
pub struct Route<'a> {
    pub steps: Vec<&'a Update>,
    /// The edits come from a release with rules that the game does not know, as after a rollback. They are
    /// shown unconverted, and stay in the terms of their release.
    pub is_guess: bool,
}

/// A world's update records, as seen from its baseline.
pub struct Records<'a> {
    by_start: HashMap<u64, &'a Update>,
    baseline: Stamp,
    /// The game that made the save had update rules.
    save_has_rules: bool,
    routes: RefCell<HashMap<u64, Rc<Route<'a>>>>,
}

impl<'a> Records<'a> {
    pub fn new(updates: &'a [Arc<Update>], baseline: Stamp, save_has_rules: bool) -> Self {
        let by_start = updates.iter().map(|update| (update.from, &**update)).collect();
        Self { by_start, baseline, save_has_rules, routes: RefCell::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.by_start.is_empty()
    }

    /// The baseline's release.
    pub fn present(&self) -> u64 {
        self.baseline.release
    }

    pub fn route(&self, release: u64) -> Rc<Route<'a>> {
        self.routes.borrow_mut().entry(release).or_insert_with(|| Rc::new(self.find_route(release))).clone()
    }

    /// The release in whose terms edits of `release` are, once they are placed.
    pub fn terms(&self, release: u64) -> u64 {
        if self.route(release).is_guess { release } else { self.present() }
    }

    pub fn lead_to_baseline(&self, release: u64) -> bool {
        self.route(release).end(release) == self.present()
    }

    /// A digest of the baseline and of the rules that place the edits of `release`.
    pub fn tried(&self, release: u64) -> u64 {
        let start = Digest(tried_without_rules(self.baseline));
        self.route(release).steps.iter().fold(start, |digest, update| update.digest(digest)).0
    }

    fn find_route(&self, release: u64) -> Route<'a> {
        let route = self.chain(release, self.present());
        let end = route.end(release);
        if end == self.present() {
            return route;
        }
        let is_later_release = self.chain(self.present(), release).end(self.present()) == release;
        // If the chain ends at a known release, only a record is missing. The edits follow the records that exist.
        let is_known = self.by_start.values().any(|update| update.to == end);
        if is_later_release || self.save_has_rules && !is_known {
            return Route { steps: Vec::new(), is_guess: true };
        }
        route
    }

    /// Follows the records from release `from` until `to` is reached or none leads on.
    fn chain(&self, mut from: u64, to: u64) -> Route<'a> {
        let mut steps = Vec::new();
        let mut seen = HashSet::new();
        while let Some(update) = self.by_start.get(&from).filter(|_| from != to) {
            seen.insert(from);
            if seen.contains(&update.to) {
                break;
            }
            steps.push(*update);
            from = update.to;
        }
        Route::through(steps)
    }
}

/// What [`Records::tried`] gives for edits that need no rule.
pub(super) fn tried_without_rules(baseline: Stamp) -> u64 {
    Digest(baseline.release).number(baseline.rest).0
}

impl<'a> Route<'a> {
    pub fn through(steps: Vec<&'a Update>) -> Self {
        Self { steps, is_guess: false }
    }

    /// The release that a save from `from` is in after the last record.
    pub fn end(&self, from: u64) -> u64 {
        self.steps.last().map_or(from, |update| update.to)
    }

    pub fn renames_floors(&self) -> bool {
        self.steps.iter().any(|update| update.rules.rename_floors())
    }

    /// The floor's id at the end of the route, or `None` if another floor took its id.
    pub fn floor(&self, id: &Name) -> Option<Name> {
        self.steps.iter().try_fold(id.clone(), |id, update| update.rules.new_floor_id(&id))
    }

    pub fn layer(&self, floor: &Name, layer: &LayerDelta) -> Way {
        let mut way = Way::start(layer);
        let mut floor = floor.clone();
        for update in &self.steps {
            way.follow(update, &floor);
            floor = update.rules.new_floor_id(&floor).unwrap_or(floor);
        }
        way
    }

    /// A floor's background, renumbered. `None` if the tile is gone.
    pub fn background(&self, floor: &Name, tile: u32) -> Option<u32> {
        self.layer(floor, &LayerDelta::blank(0, Fate::Changed, None, Shape::Sparse { empty: 0 })).tile(tile)
    }

    /// A key that starts with `FLOOR#` follows that floor. `None` if another floor took its id, and so perhaps
    /// another entity the key.
    pub fn key(&self, key: &Name, shipped: &Floors) -> Option<Name> {
        if self.renames_floors() {
            for (floor, rest) in floors_in_key(key) {
                let new = self.floor(&floor)?;
                if new != floor {
                    return Some(format!("{new}{rest}").into());
                }
                if shipped.get(&floor).is_some() {
                    break;
                }
            }
        }
        Some(key.clone())
    }

    /// The key that this one had at the start of the route, if it was a different one.
    pub fn former_key(&self, key: &Name, shipped: &Floors) -> Option<Name> {
        let former_floor =
            |id: Name| self.steps.iter().rev().fold(id, |id, update| update.rules.old_floor_id(&id));
        for (floor, rest) in floors_in_key(key) {
            let former = Name::from(format!("{}{rest}", former_floor(floor.clone())));
            if former != *key && self.key(&former, shipped).as_ref() == Some(key) {
                return Some(former);
            }
            if shipped.get(&floor).is_some() {
                break;
            }
        }
        None
    }
}

/// Each way to read a key as a floor's id and the rest from `#` on, the longest id first. Both may hold a `#`.
pub(super) fn floors_in_key(key: &str) -> impl Iterator<Item = (Name, &str)> {
    key.rmatch_indices('#').map(|(at, _)| (key[..at].into(), &key[at..]))
}
