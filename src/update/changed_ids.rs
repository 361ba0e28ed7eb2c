//! The ids that a load changed. Listing those of renamed keys costs the whole world, so it waits until the game asks.

use super::records::Records;
use super::rekeying::KnownKeys;
use super::updates::Updates;
use crate::base::{Name, Release};
use crate::entity::{Id, IdMap};
use crate::state::{Baseline, Kept, Likenesses, State};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// From each saved id that changed to the id that it has now.
#[derive(Clone, Debug, Default)]
pub struct ChangedIds {
    /// Those that the load had to work out anyway. They come before the others.
    listed: IdMap,
    deferred: Option<Arc<Deferred>>,
}

/// What the load knew. It shares its storage with the world.
#[derive(Debug)]
struct Deferred {
    release: Release,
    updates: Updates,
    baseline: Baseline,
    likenesses: Arc<Likenesses>,
    save_has_rules: bool,
    live: Option<State>,
    made: BTreeMap<Id, Name>,
    all: OnceLock<IdMap>,
}

impl ChangedIds {
    /// `listed`, and the ids of `release` whose keys have changed.
    pub(super) fn with_rekeyed(listed: IdMap, release: Release, known: &KnownKeys) -> Self {
        let with_keys_only = |live: &State| State {
            entities: live.entities.clone(),
            kept: Kept { receipts: live.kept.receipts.clone(), ..Kept::default() },
            ..State::default()
        };
        let deferred = Deferred {
            release,
            updates: known.records.updates.clone(),
            baseline: known.records.baseline.clone(),
            likenesses: known.records.likenesses.clone(),
            save_has_rules: known.records.save_has_rules,
            live: known.live.map(with_keys_only),
            made: known.made.clone(),
            all: OnceLock::new(),
        };
        Self { listed, deferred: Some(Arc::new(deferred)) }
    }

    pub fn all(&self) -> &IdMap {
        let Some(deferred) = &self.deferred else { return &self.listed };
        deferred.all.get_or_init(|| {
            let mut ids = deferred.rekeyed();
            ids.extend(&self.listed);
            ids
        })
    }
}

impl Deferred {
    fn rekeyed(&self) -> IdMap {
        let mut records = Records::new(&self.updates, &self.baseline);
        records.likenesses = self.likenesses.clone();
        records.save_has_rules = self.save_has_rules;
        KnownKeys { records: &records, live: self.live.as_ref(), made: &self.made }
            .rekeying(self.release)
            .new_ids
    }
}

impl From<IdMap> for ChangedIds {
    fn from(listed: IdMap) -> Self {
        Self { listed, deferred: None }
    }
}
