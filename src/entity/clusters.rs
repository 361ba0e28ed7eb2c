//! The index from each cluster to its chunks and shelves.

use super::EntityChunk;
use crate::base::{Name, NameMap, Trie};

#[derive(Clone, Debug, Default)]
struct Cluster {
    /// Those that it is the home of, and those with an entity that has moved to it.
    chunks: Trie<()>,
    /// Those that it is the home of, and that have a vacancy.
    open: Trie<()>,
}

#[derive(Clone, Debug, Default)]
pub struct Clusters(NameMap<Cluster>);

impl Clusters {
    pub fn names(&self) -> Vec<Name> {
        self.0.names()
    }

    /// The numbers of a cluster's chunks and shelves, in rising order.
    pub fn chunks(&self, name: &str) -> impl Iterator<Item = u64> {
        self.0.get(name).into_iter().flat_map(|cluster| cluster.chunks.iter()).map(|(number, ())| number)
    }

    /// Like [`Self::chunks`], for those from `first` on that have a vacancy.
    pub fn open_from(&self, name: &str, first: u64) -> impl Iterator<Item = u64> {
        let open = self.0.get(name).into_iter().flat_map(move |cluster| cluster.open.iter_from(first));
        open.map(|(number, ())| number)
    }

    pub fn add(&mut self, number: u64, chunk: &EntityChunk) {
        let home = self.0.get_or_insert(&chunk.cluster, Cluster::default);
        home.chunks.insert(number, ());
        if chunk.has_vacancy() {
            home.open.insert(number, ());
        }
        for name in chunk.destinations().into_keys() {
            self.join(name, number);
        }
    }

    pub fn remove(&mut self, number: u64, chunk: &EntityChunk) {
        for name in chunk.destinations().into_keys().chain([&*chunk.cluster]) {
            self.leave(name, number);
        }
    }

    pub fn join(&mut self, name: &str, number: u64) {
        self.0.get_or_insert(&name.into(), Cluster::default).chunks.insert(number, ());
    }

    pub fn leave(&mut self, name: &str, number: u64) {
        let Some(cluster) = self.0.get_mut(name) else { return };
        cluster.chunks.remove(number);
        cluster.open.remove(number);
        if cluster.chunks.is_empty() {
            self.0.remove(name);
        }
    }

    pub fn set_open(&mut self, home: &Name, number: u64, is_open: bool) {
        let open = &mut self.0.get_or_insert(home, Cluster::default).open;
        if is_open {
            open.insert(number, ());
        } else {
            open.remove(number);
        }
    }
}
