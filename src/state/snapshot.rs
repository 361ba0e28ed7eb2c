//! All that a save holds, as one value whose clones share their storage.

use super::objects::objects_digest;
use super::{Floors, Kept, MapInfos, Section, ShippedObjects, Supplied, Value, Versions};
use crate::base::closing::Closer;
use crate::base::digest::Digest;
use crate::base::{Name, NameMap, Release, SealKey};
use crate::entity::{Entities, Events, Id, IdMap, Paging, Tracking};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[derive(Clone, Debug, Default)]
pub struct State {
    pub floors: Floors,
    pub variables: NameMap<Value>,
    pub sections: NameMap<Section>,
    pub entities: Entities,
    pub paging: Paging,
    pub events: Events,
    pub tracking: Tracking,
    pub kept: Kept,
    /// In a world with a baseline, the baseline's count instead.
    pub map_infos: MapInfos,
}

impl State {
    /// Sets a variable as the game does, or removes it when given `None`.
    pub fn set_variable(&mut self, name: &Name, value: Option<Value>) {
        if self.variables.get(name) != value.as_ref() {
            self.variables.put(name, value);
            self.kept.variables.remove(name);
        }
    }

    /// Leaves only what the game can see.
    pub fn remove_kept(&mut self) {
        self.kept = Kept::default();
        let marked: Vec<Name> =
            self.floors.iter().filter(|floor| floor.has_marks()).map(|floor| floor.id.clone()).collect();
        for id in &marked {
            if let Some(floor) = self.floors.get_mut(id) {
                floor.remove_marks();
            }
        }
    }

    fn digest_beside_maps(&self) -> Digest {
        let variables = self.variables.digest(|digest, value| value.digest(digest));
        let entities = self.entities.digest().wrapping_add(self.paging.away().digests[0]);
        Digest(self.floors.arrangement()).number(variables).number(entities)
    }

    /// What saves would name this state by, if it were their baseline.
    pub fn stamp(&self) -> Stamp {
        let release = Release { maps: self.floors.release(), objects: objects_digest(&self.entities) };
        Stamp { release, rest: self.digest_beside_maps().0 as u32 }
    }

    /// Covers what the game can play with: not the tracking log, nor what is only carried along.
    pub fn hash(&self) -> u64 {
        self.hash_with_events(self.events.digest())
    }

    /// Like [`Self::hash`], with this number in the place of the events.
    pub fn hash_with_events(&self, events: u64) -> u64 {
        let sections =
            self.sections.digest(|digest, section| digest.number(section.version).bytes(&section.bytes));
        let digest = self.digest_beside_maps().number(self.floors.release()).number(sections);
        digest.number(events).number(self.tracking.tick).0
    }
}

/// How a save names the baseline that it was made on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Of the maps and objects alone, so that update rules still apply if the game adds variables to its baseline.
    pub release: Release,
    /// Of the floors' order and flags, the variables and the entities.
    pub rest: u32,
}

/// A copy shares the indexes.
#[derive(Clone, Debug)]
pub struct Baseline {
    pub state: State,
    pub stamp: Stamp,
    indexes: Arc<Indexes>,
}

#[derive(Debug, Default)]
struct Indexes {
    objects: OnceLock<ShippedObjects>,
    /// By a digest of some rules, the ids that they lead from and the shipped ids that they lead to.
    renamed_ids: Mutex<BTreeMap<u64, IdMap>>,
}

impl Baseline {
    pub fn new(mut state: State) -> Self {
        state.remove_kept();
        Self { stamp: state.stamp(), state, indexes: Arc::default() }
    }

    /// They are indexed when a save or a load first needs them.
    pub fn objects(&self) -> &ShippedObjects {
        self.indexes.objects.get_or_init(|| ShippedObjects::of(&self.state.entities, &self.state.floors))
    }

    /// The shipped id to which the rules with this digest lead from `old`. The first call for them runs `list_all`.
    pub fn renamed_id(&self, rules: u64, old: Id, list_all: impl FnOnce() -> IdMap) -> Option<Id> {
        let mut renamed = self.indexes.renamed_ids.lock().unwrap_or_else(PoisonError::into_inner);
        renamed.entry(rules).or_insert_with(list_all).get(&old).copied()
    }
}

/// A state with what it takes to save it, far from its world.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub state: State,
    /// Only for reading. A restore leaves the world's own alone.
    pub supplied: Supplied,
    pub baseline: Option<Arc<Baseline>>,
    /// What the game had registered. A save holds those sections even where they equal the baseline's.
    pub versions: Versions,
    /// Whether the world had an update record with rules.
    pub has_rules: bool,
    pub seal_key: Option<SealKey>,
    pub closer: Closer,
}
