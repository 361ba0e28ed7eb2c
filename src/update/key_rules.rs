//! The keys that changed from one release to another.

use crate::base::Name;
use crate::base::error::{Result, ensure};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Debug, Default)]
pub struct KeyRules {
    /// `None` says that the entity is gone, whatever has its key now.
    new_keys: BTreeMap<Name, Option<Name>>,
    old_keys: HashMap<Name, Name>,
}

impl KeyRules {
    pub fn is_empty(&self) -> bool {
        self.new_keys.is_empty()
    }

    /// By rising old key.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &Option<Name>)> {
        self.new_keys.iter()
    }

    pub fn add(&mut self, old: Name, new: Option<Name>) -> Result {
        ensure!(!self.names(&old), Duplicate, "the key {old:?} has a rule already");
        if let Some(new) = &new {
            ensure!(
                !self.old_keys.contains_key(new),
                Duplicate,
                "another rule leads to the key {new:?} already"
            );
            self.old_keys.insert(new.clone(), old.clone());
        }
        self.new_keys.insert(old, new);
        Ok(())
    }

    /// How many rules lead to a key.
    pub(super) fn count_renames(&self) -> usize {
        self.old_keys.len()
    }

    pub(super) fn names(&self, old: &Name) -> bool {
        self.new_keys.contains_key(old)
    }

    /// What a key becomes. Without a rule it becomes the `usual` one, unless a rule gives that to another entity.
    pub(super) fn new_key(&self, old: &Name, usual: impl FnOnce() -> Option<Name>) -> Option<Name> {
        match self.new_keys.get(old) {
            Some(new) => new.clone(),
            None => usual().filter(|new| !self.old_keys.contains_key(new)),
        }
    }

    pub(super) fn old_key(&self, new: &Name) -> Option<Name> {
        self.old_keys.get(new).cloned()
    }
}
