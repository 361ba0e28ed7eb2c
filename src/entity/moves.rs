//! Which cluster an entity is in. It is in that of its chunk, its *home*, unless it has moved.
//!
//! A move is a component of the library's own that holds the cluster's name. So it is saved, undone and carried
//! across updates like any other edit. Unlike the others, it stays while its entity is unloaded.

use super::{Column, EntityChunk, MOVES};
use crate::base::{Mask, Name};
use std::collections::{BTreeMap, BTreeSet};
use triomphe::Arc;

impl EntityChunk {
    pub fn moves(&self) -> Option<&Arc<Column>> {
        // Most keys differ from this one in their length, which is quicker to see than their order.
        self.columns.iter().find(|column| *column.schema.key == *MOVES.key)
    }

    fn moved(&self) -> impl Iterator<Item = (usize, &str)> {
        let values = self.moves().into_iter().flat_map(|moves| moves.values());
        values.filter_map(|(index, name)| Some((index, str::from_utf8(name).ok()?)))
    }

    pub fn cluster_at(&self, index: usize) -> &str {
        let moved_to = self.moves().and_then(|moves| str::from_utf8(moves.get(index)?).ok());
        moved_to.unwrap_or(&self.cluster)
    }

    /// The clusters that entities have moved to, each with their slots.
    pub fn destinations(&self) -> BTreeMap<&str, Mask> {
        let mut destinations: BTreeMap<&str, Mask> = BTreeMap::new();
        for (index, cluster) in self.moved() {
            destinations.entry(cluster).or_default().set(index, true);
        }
        destinations
    }

    /// The clusters that the entities in these slots have moved to.
    #[inline]
    pub(super) fn destinations_of(&self, slots: Mask) -> BTreeSet<Name> {
        let mut names = BTreeSet::new();
        for index in self.moves().map_or(Mask::NONE, |moves| moves.present & slots).iter() {
            if !names.contains(self.cluster_at(index)) {
                names.insert(self.cluster_at(index).into());
            }
        }
        names
    }

    /// Whether a cluster is the chunk's home, or has one of its entities.
    pub(super) fn is_in(&self, cluster: &str) -> bool {
        *self.cluster == *cluster || self.moved().any(|(_, its)| its == cluster)
    }

    /// The slots of a cluster. A free slot is in the home.
    pub fn slots_in(&self, cluster: &str) -> Mask {
        let mut slots = if *self.cluster == *cluster { Mask::ALL } else { Mask::NONE };
        for (index, its) in self.moved() {
            slots.set(index, its == cluster);
        }
        slots
    }

    /// Divides slots by their cluster.
    pub fn by_cluster(&self, slots: Mask) -> Vec<(Name, Mask)> {
        let mut clusters = self.destinations();
        clusters.insert(&self.cluster, self.slots_in(&self.cluster));
        let with_slots = clusters.into_iter().filter(|(_, its)| !(*its & slots).is_empty());
        with_slots.map(|(name, its)| (name.into(), its & slots)).collect()
    }

    pub fn move_to(&mut self, slots: Mask, cluster: &str) {
        if *self.cluster == *cluster {
            return self.remove(slots, Some(&MOVES.key));
        }
        for index in slots.iter() {
            self.set(index, &MOVES, cluster.as_bytes());
        }
    }

    /// Renames the clusters that entities have moved to.
    pub fn rename_destinations(&mut self, mut rename: impl FnMut(&str) -> Name) {
        let renamed: Vec<_> =
            self.destinations().into_iter().map(|(old, slots)| (rename(old), slots)).collect();
        for (cluster, slots) in renamed {
            for index in slots.iter() {
                self.set(index, &MOVES, cluster.as_bytes());
            }
        }
    }
}
