//! Working out what a save to a store has to write of the entities, and going over to what it wrote.

use super::paged::PagedClusters;
use super::{
    Arrivals, ClusterPage, ClusterPages, Entities, EntityChunk, FIRST_SHELF, Id, Paging, Retired, cluster_key,
};
use crate::base::error::{Kind, Result};
use crate::base::{Moves, Name, Totals, Trie};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Split {
    /// The entities that have no page.
    pub head: Entities,
    /// Of all pages, once the changed ones are written.
    pub totals: Totals,
    pub changed: Vec<ClusterPage>,
    /// Each chunk that has another page than before, with its cluster's key.
    pub relocated: Vec<(u64, Option<u64>)>,
    saved: Entities,
    paging: Paging,
    /// The clusters that were away although something in them had changed, as when an entity dies far from its home.
    brought: Option<Arrivals>,
}

impl Split {
    /// `is_tied` tells the ids whose meaning depends on the release. The caller must hold no lock.
    pub fn of(
        entities: &Entities,
        paging: &Paging,
        shipped: &Entities,
        is_tied: Option<&dyn Fn(Id) -> bool>,
    ) -> Result<Self> {
        let (mut saved, mut paging) = (entities.clone(), paging.clone());
        let (clean, old_head) =
            paging.paged.as_ref().map_or((shipped, shipped), |paged| (&paged.clean, &paged.head));
        let (mut head, old_head) = (old_head.clone(), old_head.clone());
        let (mut names, mut relocated) = (BTreeSet::<Name>::new(), Vec::new());
        let mut homes = paging.paged.as_deref().map(|paged| Homes { paged, read: BTreeMap::new() });
        for number in clean.changed_numbers(&saved) {
            let (old, new) = (clean.chunk(number), saved.chunk(number));
            if old == new {
                continue;
            }
            let was_in =
                old.as_ref().filter(|_| !old_head.has_chunk(number)).and_then(|old| old.paged_cluster());
            let may_be_paged = |new: &&triomphe::Arc<EntityChunk>| {
                !shipped.has_chunk(number) && is_tied.is_none_or(|is_tied| !has_ties(number, new, is_tied))
            };
            let mut is_in = new.as_ref().filter(may_be_paged).and_then(|new| new.paged_cluster());
            if let (Some(homes), Some(name)) = (&mut homes, is_in)
                && was_in != is_in
                && !homes.can_take(name, number)?
            {
                is_in = None;
            }
            names.extend(was_in.into_iter().chain(is_in).map(Name::from));
            if was_in != is_in {
                relocated.push((number, is_in.map(cluster_key)));
            }
            head.put(number, new.clone().filter(|_| is_in.is_none()));
        }
        head.retired = saved.retired.clone();
        head.away = Retired::default();

        let brought = homes.map(|homes| homes.into_arrivals(&names));
        brought.iter().for_each(|brought| paging.receive(&mut saved, &mut brought.clone()));
        let mut totals = paging.paged.as_ref().map_or(Totals::default(), |paged| paged.totals);
        let changed = Vec::from_iter(names.iter().map(|name| ClusterPage::of(name, &saved, &head)));
        for page in &changed {
            paging.paged.iter().for_each(|paged| {
                totals.remove(ClusterPage::of(&page.name, &paged.clean, &old_head).totals())
            });
            totals.add(page.totals());
        }
        Ok(Self { head, totals, changed, relocated, saved, paging, brought })
    }

    fn written(&self) -> BTreeSet<u64> {
        self.changed.iter().map(|page| cluster_key(&page.name)).collect()
    }

    /// The numbers of all chunks in pages, without those of entities with a key.
    pub fn paged_chunks(&self) -> Retired {
        let mut numbers = self.saved.away.clone();
        let in_memory =
            self.saved.all_stored().map(|(number, _)| number).take_while(|number| *number < FIRST_SHELF);
        numbers
            .add(in_memory.filter(|number| !self.head.has_chunk(*number)).map(|number| number..number + 1));
        numbers
    }

    /// The keys of the clusters that the game has not evicted.
    pub fn in_use(&self) -> Vec<u64> {
        let mut keys = self.written();
        keys.extend(self.paging.paged.iter().flat_map(|paged| paged.resident.iter().map(|(key, ())| key)));
        for name in self.paging.evicted.names() {
            keys.remove(&cluster_key(&name));
        }
        keys.into_iter().collect()
    }
}

fn has_ties(number: u64, chunk: &EntityChunk, is_tied: &dyn Fn(Id) -> bool) -> bool {
    let mut has_ties = is_tied(Id(number));
    // `relink` serves only to visit the links: it runs on a copy, and `None` leaves each link as it is.
    chunk.clone().relink(&mut |id| {
        has_ties |= id.is_keyed() && is_tied(id);
        None
    });
    has_ties
}

/// The pages that chunks are to join.
struct Homes<'a> {
    paged: &'a PagedClusters,
    /// The clusters that were away. `None` stands for a damaged one.
    read: BTreeMap<Name, Option<Option<ClusterPage>>>,
}

impl Homes<'_> {
    /// Damage must not fail the save, so a chunk that meets some stays in the head.
    fn can_take(&mut self, name: &str, number: u64) -> Result<bool> {
        let (source, key) = (&self.paged.source, cluster_key(name));
        if self.paged.may_lack(key) && !self.read.contains_key(name) {
            self.read.insert(name.into(), unless_damaged(source.read(key), name)?);
        }
        Ok(self.read.get(name).is_none_or(Option::is_some)
            && unless_damaged(source.locate(number), name)?.is_some())
    }

    fn into_arrivals(self, written: &BTreeSet<Name>) -> Arrivals {
        let pages = self.read.into_values().flatten().flatten().filter(|page| written.contains(&page.name));
        Arrivals::of(&self.paged.source, pages.collect())
    }
}

fn unless_damaged<T>(read: Result<T>, cluster: &str) -> Result<Option<T>> {
    match read {
        Err(error) if error.kind() == Kind::Damaged => Ok(None),
        read => read.map(Some).map_err(|error| error.within(format_args!("cluster {cluster:?}"))),
    }
}

impl Paging {
    /// Goes over to the pages that were written for a snapshot of these entities, if they have not gone another way since.
    pub fn adopt(&mut self, entities: &mut Entities, split: &Split, source: &Arc<dyn ClusterPages>) {
        split.brought.iter().for_each(|brought| self.receive(entities, &mut brought.clone()));
        let (written, mut clean) = (split.written(), split.saved.clone());
        let mut resident = match (&split.paging.paged, &self.paged) {
            (Some(then), Some(now)) if Arc::ptr_eq(&then.source, &now.source) => {
                let Some(moves) = Moves::between(&then.resident, &now.resident, &written) else { return };
                follow_moves(&mut clean, then, now, &moves);
                now.resident.clone()
            }
            (None, None) => Trie::default(),
            _ => return,
        };
        written.into_iter().for_each(|key| resident.insert(key, ()));
        let (source, totals, head) = (source.clone(), split.totals, split.head.clone());
        self.paged = Some(PagedClusters { source, totals, away: self.away(), resident, clean, head }.into());
    }
}

/// Between two saves, a clean copy changes only by the clusters that leave and come.
fn follow_moves(clean: &mut Entities, then: &PagedClusters, now: &PagedClusters, moves: &Moves) {
    let moved = BTreeSet::from_iter(moves.left.iter().chain(&moves.came));
    for number in then.clean.changed_numbers(&now.clean) {
        let (old, new) = (then.clean.chunk(number), now.clean.chunk(number));
        let cluster = old.as_ref().or(new.as_ref()).and_then(|chunk| chunk.paged_cluster().map(cluster_key));
        if cluster.is_some_and(|key| moved.contains(&key)) && !now.head.has_chunk(number) {
            clean.put(number, new);
        }
    }
}
