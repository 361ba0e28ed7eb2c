//! The difference between two tracking logs.

use crate::base::Name;
use crate::entity::{Change, Id, IdSet, TickLog, Tracking};
use std::collections::BTreeSet;
use triomphe::Arc;

/// The ids that came into one list of one tick, and those that left it. Both rise.
#[derive(Clone, Debug)]
pub struct TickEdit {
    pub tick: u64,
    pub change: Change,
    pub key: Option<Name>,
    pub added: Vec<Id>,
    pub removed: Vec<Id>,
}

/// The ticks outside the new history go without being listed.
#[derive(Clone, Debug)]
pub struct TrackingEdit {
    pub tick: u64,
    pub oldest: u64,
    pub lists: Vec<TickEdit>,
}

impl TrackingEdit {
    /// It leaves out the ids that came and are not `visible` with their type.
    pub(super) fn between(
        from: &Tracking,
        to: &Tracking,
        visible: impl Fn(Id, Option<&str>) -> bool,
    ) -> Option<Self> {
        let (no_log, no_ids, mut lists) = (TickLog::new(), IdSet::default(), Vec::new());
        from.log.diff(&to.log, |tick, old, new| {
            if !(to.oldest..=to.tick).contains(&tick) {
                return;
            }
            let logs = [old, new].map(|log| log.map_or(&no_log, |log| log));
            for entry @ (change, key) in BTreeSet::from_iter(logs.iter().flat_map(|log| log.keys())) {
                let [old, new] = logs.map(|log| log.get(entry).unwrap_or(&no_ids));
                let [mut added, mut removed] = [new.difference(old), old.difference(new)];
                added.retain(|id| visible(*id, key.as_deref()));
                removed.retain(|id| visible(*id, key.as_deref()));
                if !(added.is_empty() && removed.is_empty()) {
                    lists.push(TickEdit { tick, change: *change, key: key.clone(), added, removed });
                }
            }
        });
        let has_changed = (from.tick, from.oldest) != (to.tick, to.oldest) || !lists.is_empty();
        has_changed.then_some(Self { tick: to.tick, oldest: to.oldest, lists })
    }

    pub(super) fn apply(self, tracking: &mut Tracking) {
        (tracking.tick, tracking.oldest) = (self.tick, self.oldest);
        while let Some(expired) = tracking.log.key_before(self.oldest) {
            tracking.log.remove(expired);
        }
        let undone = tracking.log.iter_from(self.tick).map(|(tick, _)| tick).filter(|tick| *tick > self.tick);
        for tick in Vec::from_iter(undone) {
            tracking.log.remove(tick);
        }
        for TickEdit { tick, change, key, added, removed } in self.lists {
            let log = Arc::make_mut(tracking.log.get_or_insert(tick, Arc::default));
            let mut ids = log.remove(&(change, key.clone())).unwrap_or_default();
            removed.into_iter().for_each(|id| ids.remove(id));
            match ids.is_empty() {
                true => ids = added.into_iter().collect(),
                false => added.into_iter().for_each(|id| ids.insert(id)),
            }
            if !ids.is_empty() {
                log.insert((change, key), ids);
            } else if log.is_empty() {
                tracking.log.remove(tick);
            }
        }
    }
}
