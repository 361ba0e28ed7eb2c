//! A copy-on-write index from the id of each entity with a key to its place on a shelf.

use super::{Id, SLOTS};
use crate::base::Trie;
use crate::grid::kernels::prefetch;
use triomphe::Arc;

/// The most entries that a bucket has on average. An edit copies one bucket.
const BUCKET_ENTRIES: usize = 64;

/// How far from where it is expected an entry mostly lies.
const NEAR: usize = 6;

/// How many ids are looked up at once.
const BATCH: usize = 32;

/// One slot of a chunk or of a shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(u64);

impl Place {
    pub fn new(number: u64, index: usize) -> Self {
        Self(number * SLOTS as u64 + index as u64)
    }

    pub fn number(self) -> u64 {
        self.0 / SLOTS as u64
    }

    pub fn index(self) -> usize {
        self.0 as usize % SLOTS
    }
}

type Entry = (Id, Place);

/// These ids are hashes, so their first bits spread them evenly over the buckets. Each bucket is sorted.
#[derive(Clone, Debug, Default)]
pub struct KeyIndex {
    buckets: Trie<Arc<Vec<Entry>>>,
    bucket_bits: u32,
    count: usize,
}

impl KeyIndex {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn bucket_of(&self, id: Id) -> u64 {
        (id.0 << 1).unbounded_shr(u64::BITS - self.bucket_bits)
    }

    /// The entries among which an id most likely is, going by its next bits. That spares a search most cache misses.
    #[inline(always)]
    fn near<'a>(&self, id: Id, bucket: &'a [Entry]) -> &'a [Entry] {
        let guess = (((id.0 << 1 << self.bucket_bits >> 32) * bucket.len() as u64) >> 32) as usize;
        &bucket[guess.saturating_sub(NEAR)..bucket.len().min(guess + NEAR)]
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<Place> {
        let bucket = self.buckets.get(self.bucket_of(id))?;
        let search =
            |entries: &[Entry]| Some(entries[entries.binary_search_by_key(&id, |(its, _)| *its).ok()?].1);
        search(self.near(id, bucket)).or_else(|| search(bucket))
    }

    /// Fetches the entries of the first ids into the cache all at once, where looking them up would wait for each in
    /// turn. It gives how many ids it has dealt with.
    pub fn prefetch(&self, ids: &[Id]) -> usize {
        let mut buckets = [None; BATCH];
        for (bucket, id) in buckets.iter_mut().zip(ids).filter(|(_, id)| id.is_keyed()) {
            *bucket = self.buckets.get(self.bucket_of(*id)).inspect(|bucket| prefetch(&***bucket));
        }
        for (bucket, id) in buckets.into_iter().zip(ids) {
            bucket.inspect(|bucket| prefetch(self.near(*id, bucket)));
        }
        ids.len().min(BATCH)
    }

    /// The id must be new.
    pub fn insert(&mut self, id: Id, place: Place) {
        if self.count >= BUCKET_ENTRIES << self.bucket_bits {
            return self.rebuild_with(vec![(id, place)]);
        }
        let bucket = Arc::make_mut(self.buckets.get_or_insert(self.bucket_of(id), Arc::default));
        bucket.insert(bucket.partition_point(|(its, _)| *its < id), (id, place));
        self.count += 1;
    }

    pub fn remove(&mut self, id: Id) {
        if let Some(bucket) = self.buckets.get_mut(self.bucket_of(id)).map(Arc::make_mut) {
            self.count -= bucket.extract_if(.., |(its, _)| *its == id).count();
        }
        if self.bucket_bits > 0 && self.count < (BUCKET_ENTRIES << self.bucket_bits) / 16 {
            self.rebuild_with(Vec::new());
        }
    }

    /// About the memory that this many more entries take, with the buckets that are copied or built again.
    pub fn memory_to_extend(&self, more: usize) -> u64 {
        let copied = self.count.min(more.saturating_mul(BUCKET_ENTRIES));
        2 * (copied as u64 + more as u64) * size_of::<Entry>() as u64
    }

    /// Gives an id that is there twice, if there is one. The index must then be thrown away.
    pub fn extend(&mut self, entries: Vec<Entry>) -> Option<Id> {
        if entries.len() * 4 < self.count {
            for (id, place) in entries {
                if self.get(id).is_some() {
                    return Some(id);
                }
                self.insert(id, place);
            }
            return None;
        }
        self.rebuild_with(entries);
        let mut neighbours = self.buckets.values().flat_map(|bucket| bucket.windows(2));
        neighbours.find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].0)
    }

    fn rebuild_with(&mut self, mut entries: Vec<Entry>) {
        entries.extend(self.buckets.values().flat_map(|bucket| bucket.iter()));
        entries.sort_unstable_by_key(|(id, _)| *id);
        let bucket_bits = entries.len().div_ceil(BUCKET_ENTRIES).next_power_of_two().ilog2();
        let mut index = Self { buckets: Trie::default(), bucket_bits, count: entries.len() };
        let mut buckets = Trie::default();
        for bucket in entries.chunk_by(|a, b| index.bucket_of(a.0) == index.bucket_of(b.0)) {
            buckets.insert(index.bucket_of(bucket[0].0), Arc::new(bucket.to_vec()));
        }
        index.buckets = buckets;
        *self = index;
    }
}
