//! Follows keys along a route: through renamed floors, through key rules, and at last by likeness.

use super::key_rules::KeyRules;
use super::recognise::Search;
use super::record::Update;
use super::route::Route;
use crate::base::Name;
use crate::entity::Id;
use crate::state::{Baseline, Floors, KnownObject};
use std::collections::HashSet;
use std::slice;

impl Route<'_> {
    pub fn changes_keys(&self) -> bool {
        self.renames_floors() || self.has_key_rules() || !self.recognised.is_empty()
    }

    fn has_key_rules(&self) -> bool {
        self.steps_with_keys().any(|(update, keys_apply)| keys_apply && !update.keys.is_empty())
    }

    /// Each step, and whether its key rules are about the objects that the route brings to it.
    fn steps_with_keys(&self) -> impl DoubleEndedIterator<Item = (&&Update, bool)> {
        self.steps
            .iter()
            .enumerate()
            .map(|(index, update)| (update, self.steps_for_other_objects.binary_search(&index).is_err()))
    }

    /// The key at the end of the route. `None` if the entity is gone, or if another one has taken its key.
    pub fn key(&self, key: &Name, shipped: &Floors) -> Option<Name> {
        self.recognised.new_key(key, || self.key_by_records(key, shipped))
    }

    fn key_by_records(&self, key: &Name, shipped: &Floors) -> Option<Name> {
        if !self.has_key_rules() {
            return key_on_new_floor(&self.steps, key, shipped);
        }
        self.steps_with_keys().try_fold(key.clone(), |key, (update, keys_apply)| {
            let usual = || key_on_new_floor(slice::from_ref(update), &key, shipped);
            if keys_apply { update.keys.new_key(&key, usual) } else { usual() }
        })
    }

    /// The key that this one had at the start of the route, if it was a different one.
    pub fn former_key(&self, key: &Name, shipped: &Floors) -> Option<Name> {
        let step_back = |key: Name, (update, keys_apply): (&&Update, bool)| {
            let by_rule = update.keys.old_key(&key).filter(|_| keys_apply);
            by_rule.or_else(|| key_on_old_floor(slice::from_ref(update), &key, shipped)).unwrap_or(key)
        };
        let by_records = || match self.has_key_rules() {
            true => Some(self.steps_with_keys().rev().fold(key.clone(), step_back)),
            false => key_on_old_floor(&self.steps, key, shipped),
        };
        let former = self.recognised.old_key(key).or_else(by_records)?;
        (former != *key && self.key(&former, shipped).as_ref() == Some(key)).then_some(former)
    }

    /// Looks for the saved objects in the baseline, and gives those that the records would not lead to.
    pub(super) fn recognise<'k>(
        &self,
        saved: impl Iterator<Item = &'k KnownObject>,
        baseline: &Baseline,
    ) -> KeyRules {
        let (shipped, floors) = (baseline.objects(), &baseline.state.floors);
        let mut searched = Vec::new();
        for saved in saved.filter(|saved| !self.has_stated_rule(&saved.key, floors)) {
            let usual = self.key_by_records(&saved.key, floors);
            let namesake = usual.as_ref().and_then(|key| shipped.get(Id::of_key(key)));
            let found = Search { shipped, saved, cluster: self.floor(&saved.cluster), namesake }.run();
            searched.push((saved, usual, found));
        }
        // Where two lead to one object, the surer has it.
        searched.sort_by_key(|(_, _, found)| found.map(|(evidence, _)| evidence));
        let (mut claimed, mut recognised) = (HashSet::new(), KeyRules::default());
        for (saved, usual, found) in searched {
            let key = found.map(|(_, object)| object.key.clone()).filter(|key| claimed.insert(key.clone()));
            if key.is_none() || key != usual {
                recognised.add(saved.key.clone(), key).expect("each key comes once, and is claimed once");
            }
        }
        recognised
    }

    /// Whether a record that the game wrote without digests of its objects has a rule for this key.
    fn has_stated_rule(&self, key: &Name, shipped: &Floors) -> bool {
        let mut key = key.clone();
        for update in &self.steps {
            if update.objects.is_none() && update.keys.names(&key) {
                return true;
            }
            let next = update.keys.new_key(&key, || key_on_new_floor(slice::from_ref(update), &key, shipped));
            let Some(next) = next else { return false };
            key = next;
        }
        false
    }
}

/// A key that starts with `FLOOR#` follows that floor. `None` if another floor took its id, and so perhaps
/// another entity the key.
fn key_on_new_floor(steps: &[&Update], key: &Name, shipped: &Floors) -> Option<Name> {
    if steps.iter().any(|update| update.rules.rename_floors()) {
        for (floor, rest) in floors_in_key(key) {
            let new = steps.iter().try_fold(floor.clone(), |id, update| update.rules.new_floor_id(&id))?;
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

/// The other key from which the renaming of floors leads to this one, if there is one.
fn key_on_old_floor(steps: &[&Update], key: &Name, shipped: &Floors) -> Option<Name> {
    for (floor, rest) in floors_in_key(key) {
        let old_floor = steps.iter().rev().fold(floor.clone(), |id, update| update.rules.old_floor_id(&id));
        let former = Name::from(format!("{old_floor}{rest}"));
        if former != *key && key_on_new_floor(steps, &former, shipped).as_ref() == Some(key) {
            return Some(former);
        }
        if shipped.get(&floor).is_some() {
            break;
        }
    }
    None
}

/// Each way to read a key as a floor's id and the rest from `#` on, the longest id first. Both may hold a `#`.
pub(super) fn floors_in_key(key: &str) -> impl Iterator<Item = (Name, &str)> {
    key.rmatch_indices('#').map(|(at, _)| (key[..at].into(), &key[at..]))
}
