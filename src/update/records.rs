//! Finds the route from each saved release to the baseline.

use super::record::Update;
use super::route::Route;
use super::updates::{SearchTerms, Updates};
use crate::base::Release;
use crate::base::digest::Digest;
use crate::entity::Id;
use crate::state::{Baseline, IdInRelease, Likenesses, Stamp};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

/// A world's update records, as seen from its baseline.
pub struct Records<'a> {
    pub(super) updates: &'a Updates,
    pub(super) baseline: &'a Baseline,
    /// What the save and the world remember of the objects of other releases.
    pub likenesses: Arc<Likenesses>,
    /// The game that made the save had update rules.
    pub save_has_rules: bool,
    routes: RefCell<HashMap<Release, Rc<Route<'a>>>>,
}

impl<'a> Records<'a> {
    pub fn new(updates: &'a Updates, baseline: &'a Baseline) -> Self {
        Self {
            updates,
            baseline,
            likenesses: Arc::default(),
            save_has_rules: false,
            routes: RefCell::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.updates.count() == 0
    }

    /// The baseline's release.
    pub fn present(&self) -> Release {
        self.baseline.stamp.release
    }

    /// The objects of a stamp that lacks their digest, if it is the stamp of the baseline or of a recorded release.
    pub fn objects_of(&self, stamp: Stamp) -> Option<u32> {
        let present = self.baseline.stamp;
        let is_present = (present.release.maps, present.rest) == (stamp.release.maps, stamp.rest);
        if is_present { Some(present.release.objects) } else { self.updates.objects_of(stamp) }
    }

    pub fn route(&self, release: Release) -> Rc<Route<'a>> {
        self.routes.borrow_mut().entry(release).or_insert_with(|| Rc::new(self.find_route(release))).clone()
    }

    /// The release in whose terms edits of `release` are, once they are placed.
    pub fn terms(&self, release: Release) -> Release {
        if self.route(release).is_guess { release } else { self.present() }
    }

    pub fn lead_to_baseline(&self, release: Release) -> bool {
        self.route(release).end(release).maps == self.present().maps
    }

    /// A digest of the baseline and of the rules that place the edits of `release`.
    pub fn tried(&self, release: Release) -> u64 {
        let start = Digest(tried_without_rules(self.baseline.stamp));
        self.updates.digest(start, &self.route(release).steps)
    }

    fn find_route(&self, release: Release) -> Route<'a> {
        let mut route = self.route_of_maps(release);
        let has_rules_for_all_objects = route.end(release) == self.present()
            && route.steps_for_other_objects.is_empty()
            && route.steps.iter().all(|update| update.objects.is_some());
        let of_release = IdInRelease { release, id: Id(0) }..=IdInRelease { release, id: Id(u64::MAX) };
        let mut saved = self.likenesses.range(of_release).map(|(_, object)| object).peekable();
        if !has_rules_for_all_objects && saved.peek().is_some() {
            let likenesses = Arc::downgrade(&self.likenesses);
            let terms = SearchTerms { baseline: self.baseline.stamp, is_guess: route.is_guess, likenesses };
            route.recognised =
                self.updates.recognised(release, terms, || route.recognise(saved, self.baseline));
        }
        route
    }

    fn route_of_maps(&self, release: Release) -> Route<'a> {
        let route = self.chain(release, self.present());
        let end = route.end(release).maps;
        if end == self.present().maps {
            return route;
        }
        let is_later_release = self.chain(self.present(), release).end(self.present()).maps == release.maps;
        // A chain that ends at a release which the game knows only lacks a record. Such edits follow the rest.
        let is_known = self.updates.lead_to(end);
        if is_later_release || self.save_has_rules && !is_known {
            return Route { is_guess: true, ..Route::default() };
        }
        route
    }

    /// Follows the records from the release `from` until `to` is reached or none leads on.
    fn chain(&self, from: Release, to: Release) -> Route<'a> {
        let (mut steps, mut steps_for_other_objects) = (Vec::<&Update>::new(), Vec::new());
        let mut seen = HashSet::new();
        let mut here = from;
        while let Some(update) = self.record_from(here).filter(|_| here != to) {
            seen.extend([here, update.start()]);
            let leaves_the_right_maps = here.maps == to.maps && update.changes_maps();
            if leaves_the_right_maps || seen.contains(&update.end()) {
                break;
            }
            if update.objects.is_some() && here.objects != 0 && here != update.start() {
                steps_for_other_objects.push(steps.len());
            }
            steps.push(update);
            here = update.end();
        }
        // Records that change only objects are of no help if they do not arrive.
        while here != to && steps.last().is_some_and(|update| !update.changes_maps()) {
            steps.pop();
        }
        Route { steps_for_other_objects, ..Route::through(steps) }
    }

    fn record_from(&self, release: Release) -> Option<&'a Update> {
        let from_its_maps = self.updates.leading_from(release.maps);
        let exact = self.updates.starting_at(release).map(Arc::as_ref);
        // A save that does not name its objects is older than any that does, so it takes the earliest record.
        let is_earliest =
            |update: &&Update| !from_its_maps.clone().any(|other| other.end() == update.start());
        let earliest = || from_its_maps.clone().find(is_earliest).filter(|_| release.objects == 0);
        exact.or_else(earliest).or_else(|| from_its_maps.clone().find(|update| update.changes_maps()))
    }
}

/// What [`Records::tried`] gives for edits that need no rule.
pub(super) fn tried_without_rules(baseline: Stamp) -> u64 {
    Digest(baseline.release.maps).number(baseline.rest).0
}
