//! A world's update records, with indexes. They are only ever added, and a copy shares them.

use super::key_rules::KeyRules;
use super::record::Update;
use crate::base::Release;
use crate::base::digest::Digest;
use crate::base::error::{Result, ensure};
use crate::state::{Likenesses, Stamp};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A digest to start from, and the releases from which a row of records lead.
type Chain = (u64, Vec<Release>);

/// What a search for the objects of one release started from, beside the records.
#[derive(Debug)]
pub(super) struct SearchTerms {
    pub baseline: Stamp,
    pub is_guess: bool,
    pub likenesses: Weak<Likenesses>,
}

impl PartialEq for SearchTerms {
    fn eq(&self, other: &Self) -> bool {
        (self.baseline, self.is_guess) == (other.baseline, other.is_guess)
            && self.likenesses.ptr_eq(&other.likenesses)
    }
}

/// Each part that is loaded needs these again.
#[derive(Debug, Default)]
struct Remembered {
    digests: HashMap<Chain, u64>,
    /// The last search for the objects of each release.
    recognised: HashMap<Release, (SearchTerms, Arc<KeyRules>)>,
}

#[derive(Clone, Debug, Default)]
struct Indexed {
    by_start: HashMap<Release, Arc<Update>>,
    /// By the maps that they lead from, in the order in which they were added.
    by_maps: HashMap<u64, Vec<Arc<Update>>>,
    reached_maps: HashSet<u64>,
    /// The digest of a recorded release's objects, by the maps and the rest of its stamp.
    objects: HashMap<(u64, u32), u32>,
    have_rules: bool,
    remembered: Arc<Mutex<Remembered>>,
}

#[derive(Clone, Debug, Default)]
pub struct Updates(Arc<Indexed>);

impl Updates {
    pub fn add(&mut self, update: Update) -> Result {
        let from = update.start();
        ensure!(from != update.end(), InvalidArgument, "the update leads from release {from} to itself");
        let is_rival =
            |known: &Update| known.changes_maps() && (known.objects.is_none() || update.objects.is_none());
        let has_rival = update.changes_maps() && self.leading_from(update.from).any(is_rival);
        ensure!(
            self.starting_at(from).is_none() && !has_rival,
            Duplicate,
            "the world already has an update from release {from}"
        );
        let (all, update) = (Arc::make_mut(&mut self.0), Arc::new(update));
        for Stamp { release, rest } in update.stamps().into_iter().flatten() {
            all.objects.entry((release.maps, rest)).or_insert(release.objects);
        }
        all.remembered = Arc::default();
        all.have_rules |= !update.rules.is_empty();
        all.reached_maps.insert(update.to);
        all.by_maps.entry(update.from).or_default().push(update.clone());
        all.by_start.insert(from, update);
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.0.by_start.len()
    }

    pub fn have_rules(&self) -> bool {
        self.0.have_rules
    }

    pub(super) fn starting_at(&self, release: Release) -> Option<&Arc<Update>> {
        self.0.by_start.get(&release)
    }

    pub(super) fn leading_from(&self, maps: u64) -> impl Iterator<Item = &Update> + Clone {
        self.0.by_maps.get(&maps).into_iter().flatten().map(Arc::as_ref)
    }

    pub(super) fn lead_to(&self, maps: u64) -> bool {
        self.0.reached_maps.contains(&maps)
    }

    pub(super) fn objects_of(&self, stamp: Stamp) -> Option<u32> {
        self.0.objects.get(&(stamp.release.maps, stamp.rest)).copied()
    }

    fn remembered(&self) -> MutexGuard<'_, Remembered> {
        self.0.remembered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `search`, unless the last search for the objects of this release had the same terms.
    pub(super) fn recognised(
        &self,
        release: Release,
        terms: SearchTerms,
        search: impl FnOnce() -> KeyRules,
    ) -> Arc<KeyRules> {
        if let Some((_, found)) = self.remembered().recognised.get(&release).filter(|(its, _)| *its == terms)
        {
            return found.clone();
        }
        let found = Arc::new(search());
        self.remembered().recognised.insert(release, (terms, found.clone()));
        found
    }

    /// A digest of the rules of some of these records.
    pub(super) fn digest(&self, start: Digest, steps: &[&Update]) -> u64 {
        if steps.is_empty() {
            return start.0;
        }
        let chain = (start.0, steps.iter().map(|update| update.start()).collect());
        *self
            .remembered()
            .digests
            .entry(chain)
            .or_insert_with(|| steps.iter().fold(start, |digest, update| update.digest(digest)).0)
    }
}
