//! A copy-on-write map from names.

use super::digest::{Digest, Memo};
use super::trie::Trie;
use triomphe::Arc;

pub type Name = std::sync::Arc<str>;

/// The entries whose names share a hash, sorted by name; nearly always one.
#[derive(Clone, Debug)]
struct Bucket<V> {
    entries: Vec<(Name, V)>,
    /// A value can be large, so it is not read again when only its neighbours change.
    digest: Memo,
}

fn entries_mut<V: Clone>(bucket: &mut Arc<Bucket<V>>) -> &mut Vec<(Name, V)> {
    let bucket = Arc::make_mut(bucket);
    bucket.digest.forget();
    &mut bucket.entries
}

#[derive(Clone, Debug)]
pub struct NameMap<V>(Trie<Arc<Bucket<V>>>);

impl<V> Default for NameMap<V> {
    fn default() -> Self {
        Self(Trie::default())
    }
}

#[inline]
fn hash(name: &str) -> u64 {
    // A whole number of trie digits, so that the root fans out fully.
    twox_hash::XxHash3_64::oneshot(name.as_bytes()) >> 4
}

/// The bits of a [`hash`] that are not in a name's tag.
const BITS_BELOW_TAG: u32 = 36;

/// The 24 bits that stand for a name in a patch. The format fixes them.
pub fn tag_of_name(name: &str) -> u32 {
    (hash(name) >> BITS_BELOW_TAG) as u32
}

fn search<V>(bucket: &[(Name, V)], name: &str) -> Result<usize, usize> {
    bucket.binary_search_by(|(its, _)| (**its).cmp(name))
}

fn find<'a, V>(bucket: Option<&'a Arc<Bucket<V>>>, name: &str) -> Option<&'a V> {
    bucket.and_then(|bucket| Some(&bucket.entries[search(&bucket.entries, name).ok()?].1))
}

impl<V: Clone> NameMap<V> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        find(self.0.get(hash(name)), name)
    }

    /// The entry whose name has this [tag](tag_of_name), if there is just one.
    pub fn only_with_tag(&self, tag: u32) -> Option<&(Name, V)> {
        let buckets = self.0.iter_from(u64::from(tag) << BITS_BELOW_TAG);
        let tagged = buckets.take_while(|(key, _)| key >> BITS_BELOW_TAG == tag.into());
        let mut entries = tagged.flat_map(|(_, bucket)| &bucket.entries);
        entries.next().filter(|_| entries.next().is_none())
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        let bucket = entries_mut(self.0.get_mut(hash(name))?);
        search(bucket, name).ok().map(|index| &mut bucket[index].1)
    }

    pub fn get_or_insert(&mut self, name: &Name, make: impl FnOnce() -> V) -> &mut V {
        let empty = || Arc::new(Bucket { entries: Vec::with_capacity(1), digest: Memo::default() });
        let bucket = entries_mut(self.0.get_or_insert(hash(name), empty));
        let index = search(bucket, name).unwrap_or_else(|index| {
            bucket.insert(index, (name.clone(), make()));
            index
        });
        &mut bucket[index].1
    }

    pub fn insert(&mut self, name: &Name, value: V) {
        let mut value = Some(value);
        let stored = self.get_or_insert(name, || value.take().expect("taken once"));
        if let Some(value) = value {
            *stored = value;
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<V> {
        let key = hash(name);
        let index = search(&self.0.get(key)?.entries, name).ok()?;
        let bucket = entries_mut(self.0.get_mut(key)?);
        let (_, value) = bucket.remove(index);
        if bucket.is_empty() {
            self.0.remove(key);
        }
        Some(value)
    }

    /// Inserts, or removes when given `None`.
    pub fn put(&mut self, name: &Name, value: Option<V>) {
        match value {
            Some(value) => self.insert(name, value),
            None => {
                self.remove(name);
            }
        }
    }

    /// The entries in name order.
    pub fn sorted(&self) -> Vec<&(Name, V)> {
        let mut entries: Vec<_> = self.0.values().flat_map(|bucket| &bucket.entries).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries
    }

    pub fn names(&self) -> Vec<Name> {
        self.sorted().into_iter().map(|(name, _)| name.clone()).collect()
    }

    /// About the memory that [`Self::changes_to`] takes, with the growth and the sorting of its list.
    pub fn bytes_of_changes(&self, other: &Self) -> u64 {
        let mut count = 0;
        self.0.diff(&other.0, |_, _, _| count += 1);
        count * 3 * size_of::<(Name, Option<V>)>() as u64
    }

    /// What to `put` into `self` to get `other`, in name order.
    pub fn changes_to(&self, other: &Self) -> Vec<(Name, Option<V>)>
    where
        V: PartialEq,
    {
        let mut changes = Vec::new();
        self.0.diff(&other.0, |_, before, after| {
            let entries =
                |bucket: Option<&Arc<Bucket<V>>>| bucket.map_or(Vec::new(), |bucket| bucket.entries.clone());
            let gone = entries(before).into_iter().filter(|(name, _)| find(after, name).is_none());
            changes.extend(gone.map(|(name, _)| (name, None)));
            let set = entries(after).into_iter().filter(|(name, value)| find(before, name) != Some(value));
            changes.extend(set.map(|(name, value)| (name, Some(value))));
        });
        changes.sort_by(|a, b| a.0.cmp(&b.0));
        changes
    }

    pub fn digest(&self, of_value: impl Fn(Digest, &V) -> Digest) -> u64 {
        let of_entry = |(name, value): &(Name, V)| of_value(Digest::default().text(name), value).0;
        self.0.digest(&|_, bucket| {
            bucket.digest.get(|| bucket.entries.iter().map(of_entry).fold(0, u64::wrapping_add))
        })
    }
}
