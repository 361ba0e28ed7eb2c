//! A copy-on-write map from `u64`, as a radix tree without one-way branches.
//!
//! A clone shares everything, an edit copies one path, and a comparison skips what is shared.

mod node;
mod span;
mod subtree;

pub use node::{Summary, own};
pub use subtree::Shared;

use subtree::Subtree;
use triomphe::Arc;

impl<T> Shared for Arc<T> {
    #[inline]
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(self, other)
    }
}

impl Shared for u64 {
    fn is(&self, other: &Self) -> bool {
        self == other
    }
}

impl Shared for () {
    fn is(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug)]
pub struct Trie<V>(Subtree<V>);

impl<V> Default for Trie<V> {
    fn default() -> Self {
        Self(Subtree::Empty)
    }
}

impl<V: Shared> Trie<V> {
    pub fn is_empty(&self) -> bool {
        matches!(self.0, Subtree::Empty)
    }

    #[inline(always)]
    pub fn get(&self, wanted: u64) -> Option<&V> {
        self.0.get(wanted)
    }

    /// Copies the shared nodes on the way, even if the key turns out to be absent.
    #[inline(always)]
    pub fn get_mut(&mut self, wanted: u64) -> Option<&mut V> {
        self.0.get_mut(wanted)
    }

    pub fn get_or_insert(&mut self, wanted: u64, make: impl FnOnce() -> V) -> &mut V {
        let subtree = self.0.make_room_for(wanted);
        if let Subtree::Empty = subtree {
            *subtree = Subtree::Leaf { key: wanted, value: make() };
        }
        let Subtree::Leaf { value, .. } = subtree else {
            unreachable!("the room for a key is empty or its leaf")
        };
        value
    }

    pub fn insert(&mut self, key: u64, value: V) {
        *self.0.make_room_for(key) = Subtree::Leaf { key, value };
    }

    pub fn remove(&mut self, key: u64) -> Option<V> {
        self.get(key)?;
        self.0.remove(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &V)> {
        self.iter_from(0)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// The entries from `first` on, in key order.
    pub fn iter_from(&self, first: u64) -> impl Iterator<Item = (u64, &V)> {
        let mut level = std::slice::from_ref(&self.0).iter();
        let mut above = Vec::new();
        std::iter::from_fn(move || {
            loop {
                match level.next() {
                    None => level = above.pop()?,
                    Some(Subtree::Leaf { key, value }) if *key >= first => return Some((*key, value)),
                    Some(Subtree::Empty | Subtree::Leaf { .. }) => {}
                    Some(branch) => {
                        above.push(std::mem::replace(&mut level, branch.children_from(first).iter()))
                    }
                }
            }
        })
    }

    /// The highest key below `bound`.
    pub fn key_before(&self, bound: u64) -> Option<u64> {
        self.0.key_before(bound)
    }

    /// Visits, in key order, each key whose value in `self` is not the very one in `other`.
    pub fn diff<'a>(&'a self, other: &'a Self, mut visit: impl FnMut(u64, Option<&'a V>, Option<&'a V>)) {
        if !self.0.is(&other.0) {
            self.0.diff(&other.0, &mut visit);
        }
    }

    /// The sum of the entries' digests. Nodes remember theirs, so a trie takes only one `of_entry`.
    pub fn digest(&self, of_entry: &impl Fn(u64, &V) -> u64) -> u64 {
        self.summary(Summary::Digest, of_entry, &u64::wrapping_add)
    }

    /// Joins a figure of all entries, where 0 stands for none. Like a digest, it costs only what has changed.
    pub fn summary(
        &self,
        which: Summary,
        of_entry: &impl Fn(u64, &V) -> u64,
        join: &impl Fn(u64, u64) -> u64,
    ) -> u64 {
        self.0.summary(which, of_entry, join)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn behaves_as_a_sorted_map_whose_clones_are_frozen() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut trie, mut model) = (Trie::<Arc<u32>>::default(), BTreeMap::new());
        let mut frozen = (trie.clone(), model.clone());
        for step in 0..20_000 {
            let key = random.u64(..40).rotate_left([0, 3, 17, 35, 59][random.usize(..5)]);
            if random.bool() {
                trie.insert(key, Arc::new(step));
                model.insert(key, step);
            } else {
                assert_eq!(trie.remove(key).map(|value| *value), model.remove(&key));
            }
            assert!(trie.iter_from(key).map(|(k, v)| (k, **v)).eq(model.range(key..).map(|(k, v)| (*k, *v))));
            assert_eq!(trie.key_before(key), model.range(..key).next_back().map(|(k, _)| *k));
            if random.u8(..20) == 0 {
                let mut seen = Vec::new();
                frozen.0.diff(&trie, |key, _, _| seen.push(key));
                let keys: std::collections::BTreeSet<u64> =
                    model.keys().chain(frozen.1.keys()).copied().collect();
                assert!(keys.into_iter().filter(|key| model.get(key) != frozen.1.get(key)).eq(seen));
                assert_eq!(
                    trie.digest(&|_, v| u64::from(**v)),
                    model.values().map(|v| u64::from(*v)).sum::<u64>()
                );
                frozen = (trie.clone(), model.clone());
            }
        }
    }
}
