//! The entities that a store holds in a page for each cluster.
//!
//! Here each entity with a key has a chunk to itself. A chunk stays with the rest of the save, its *head*, if the baseline
//! has it, or if a merge or a part would need it there.

use super::{Entities, EntityChunk};
use crate::base::digest::Digest;
use crate::base::error::Result;
use crate::base::{Name, Totals, Trie};
use std::any::Any;
use std::sync::Arc;

/// By which a store finds a cluster's page.
pub fn cluster_key(name: &str) -> u64 {
    Digest::default().text(name).0
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClusterPage {
    pub name: Name,
    /// By rising number. With none, the cluster has no page.
    pub chunks: Vec<(u64, triomphe::Arc<EntityChunk>)>,
}

impl ClusterPage {
    /// The chunks of a cluster that `head` lacks.
    pub(super) fn of(name: &Name, entities: &Entities, head: &Entities) -> Self {
        let numbers =
            entities.slots_in(Some(name)).into_iter().filter(|(number, _)| !head.has_chunk(*number));
        let chunks = numbers.filter_map(|(number, _)| Some((number, entities.chunk(number)?)));
        Self { name: name.clone(), chunks: chunks.collect() }
    }

    pub(super) fn totals(&self) -> Totals {
        let digest =
            self.chunks.iter().map(|(number, chunk)| chunk.digest(*number)).fold(0, u64::wrapping_add);
        let things = self.chunks.iter().map(|(_, chunk)| chunk.occupied.count() as u64).sum();
        Totals { pages: (!self.chunks.is_empty()).into(), things, digests: [digest, 0] }
    }
}

impl EntityChunk {
    /// The cluster whose page can hold the chunk. There is none if some entities are in a part, or in other clusters.
    pub fn paged_cluster(&self) -> Option<&str> {
        let is_of_one_cluster = self.key.is_some() || self.moves().is_none();
        (is_of_one_cluster && self.unloaded.is_empty()).then(|| self.cluster_at(0))
    }
}

/// The clusters of one save in a store. It keeps them from being reclaimed.
pub trait ClusterPages: Any + Send + Sync + std::fmt::Debug {
    fn read(&self, key: u64) -> Result<Option<ClusterPage>>;

    /// The key of the cluster whose page has a chunk.
    fn locate(&self, number: u64) -> Result<Option<u64>>;

    /// The keys of the clusters that have a page.
    fn list(&self) -> Result<Vec<u64>>;

    /// The keys of the clusters whose pages are not the same in both. It reads no cluster.
    fn differing(&self, other: &dyn ClusterPages) -> Result<Vec<u64>>;
}

#[derive(Clone, Debug)]
pub struct PagedClusters {
    pub source: Arc<dyn ClusterPages>,
    /// Of all pages.
    pub totals: Totals,
    pub away: Totals,
    /// By their keys. A cluster that has no page need not be listed here.
    pub resident: Trie<()>,
    /// The entities that are in memory, as they were saved.
    pub clean: Entities,
    /// Only those of them that have no page.
    pub head: Entities,
}

impl PagedClusters {
    pub fn may_lack(&self, key: u64) -> bool {
        self.away.pages != 0 && self.resident.get(key).is_none()
    }
}
