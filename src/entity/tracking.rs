//! What happened to entities in each of the last ticks.

use super::{Id, IdSet};
use crate::base::error::{Result, ensure};
use crate::base::{Name, Trie};
use std::collections::BTreeMap;
use triomphe::Arc;

/// What can have happened to an entity since tracking began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Change {
    /// The entity is new.
    Created = 0,
    /// The entity is gone.
    Destroyed = 1,
    /// It gained the component.
    Added = 2,
    /// The component has another value.
    Changed = 3,
    /// It lost the component.
    Removed = 4,
}

impl Change {
    pub(crate) fn from_number(number: u32) -> Option<Self> {
        [Self::Created, Self::Destroyed, Self::Added, Self::Changed, Self::Removed]
            .get(number as usize)
            .copied()
    }
}

/// The entities of one tick, by what happened and to which type of component.
pub type TickLog = BTreeMap<(Change, Option<Name>), IdSet>;

/// How long the history is kept is the world's setting, not state, so a load never shortens it.
#[derive(Clone, Debug, Default)]
pub struct Tracking {
    pub tick: u64,
    /// The first tick that the log still covers.
    pub oldest: u64,
    pub log: Trie<Arc<TickLog>>,
}

impl Tracking {
    pub fn is_unused(&self) -> bool {
        self.tick == 0 && self.log.is_empty()
    }

    /// The entities to which this has happened in the current tick. The caller must add at least one.
    pub fn entry(&mut self, change: Change, key: Option<&Name>) -> &mut IdSet {
        let log = Arc::make_mut(self.log.get_or_insert(self.tick, Arc::default));
        log.entry((change, key.cloned())).or_default()
    }

    /// Starts the next tick, and keeps the `history` ticks before it.
    pub fn advance(&mut self, history: u32) {
        self.tick = self.tick.saturating_add(1);
        self.oldest = self.oldest.max(self.tick.saturating_sub(history.into()));
        while let Some(expired) = self.log.key_before(self.oldest) {
            self.log.remove(expired);
        }
    }

    /// The entities that had a change in tick `first` or later, to one type or to any, by rising id.
    pub fn since(&self, first: u64, change: Change, key: Option<&str>) -> Result<Vec<Id>> {
        ensure!(
            first >= self.oldest,
            OutOfBounds,
            "tick {first} has left the history, which starts at tick {}; keep more ticks",
            self.oldest
        );
        let entries = self.log.iter_from(first).flat_map(|(_, log)| log.iter());
        let wanted =
            entries.filter(|((what, its), _)| *what == change && (key.is_none() || its.as_deref() == key));
        let mut ids: Vec<Id> = wanted.flat_map(|(_, ids)| ids.iter()).collect();
        ids.sort();
        ids.dedup();
        Ok(ids)
    }
}
