//! A copy-on-write set of ids, to which a chunk's ids can be added at once.

use super::Id;
use crate::base::Trie;
use triomphe::Arc;

/// Small buckets, each sorted by [`order`].
#[derive(Clone, Debug, Default)]
pub struct IdSet(Trie<Arc<Vec<Id>>>);

/// A chunk's ids share a bucket, unless a slot is reused so often that it would fill one alone.
fn bucket(id: Id) -> u64 {
    const KEYED_BITS: u32 = 12;
    const REUSES_PER_BUCKET: u32 = 256;
    match id.is_keyed() {
        true => 1 << 60 | id.0 >> (63 - KEYED_BITS),
        false => u64::from(id.reuses() / REUSES_PER_BUCKET) << 24 | id.chunk(),
    }
}

/// By index first, as a chunk lists its entities.
fn order(id: &Id) -> u64 {
    id.0.rotate_right(8)
}

impl IdSet {
    pub fn insert(&mut self, id: Id) {
        let ids = Arc::make_mut(self.0.get_or_insert(bucket(id), Arc::default));
        if let Err(at) = ids.binary_search_by_key(&order(&id), order) {
            ids.insert(at, id);
        }
    }

    /// Adds ids of one chunk or shelf, which must rise by their index there.
    pub fn insert_of_chunk(&mut self, ids: Vec<Id>) {
        let Some(first) = ids.first().copied() else { return };
        // Ids with a key, and those of slots that were reused very often, lie in several buckets.
        if ids.iter().fold(0, |all, id| all | id.0) >> 40 != 0 {
            return ids.into_iter().for_each(|id| self.insert(id));
        }
        let all = match self.0.get(bucket(first)) {
            None => ids,
            Some(known) if **known == ids => return,
            Some(known) => {
                let mut all = [known.as_slice(), &ids].concat();
                all.sort_by_key(order);
                all.dedup();
                all
            }
        };
        self.0.insert(bucket(first), Arc::new(all));
    }

    pub fn remove(&mut self, id: Id) {
        let Some(ids) = self.0.get_mut(bucket(id)).map(Arc::make_mut) else { return };
        if let Ok(at) = ids.binary_search_by_key(&order(&id), order) {
            ids.remove(at);
        }
        if ids.is_empty() {
            self.0.remove(bucket(id));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The ids that `other` lacks, in rising order. It takes time for what the two do not share.
    pub fn difference(&self, other: &Self) -> Vec<Id> {
        let mut ids = Vec::new();
        self.0.diff(&other.0, |_, ours, theirs| {
            let theirs = theirs.map_or(&[][..], |theirs| theirs);
            let is_lacking = |id: &&Id| theirs.binary_search_by_key(&order(id), order).is_err();
            ids.extend(ours.into_iter().flat_map(|ours| ours.iter()).filter(is_lacking));
        });
        ids.sort();
        ids
    }

    /// The ids in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = Id> {
        self.0.values().flat_map(|ids| ids.iter().copied())
    }

    pub fn sorted(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self.iter().collect();
        ids.sort();
        ids
    }
}

impl FromIterator<Id> for IdSet {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        let mut ids: Vec<Id> = ids.into_iter().collect();
        ids.sort_by_key(|id| (bucket(*id), order(id)));
        ids.dedup();
        let mut set = Self::default();
        for ids in ids.chunk_by(|a, b| bucket(*a) == bucket(*b)) {
            set.0.insert(bucket(ids[0]), Arc::new(ids.to_vec()));
        }
        set
    }
}
