//! Entities of which a store holds some clusters that are not in memory.
//!
//! Whoever needs such a cluster gets an [`Errand`], runs it under no lock, and hands over what has arrived.

use super::paged::PagedClusters;
use super::{ClusterPage, ClusterPages, Entities, Id, cluster_key};
use crate::base::error::{Kind, Result};
use crate::base::{Name, NameMap, Totals, Trie};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What a call needs in memory.
#[derive(Clone, Copy, Default)]
pub struct Want<'a> {
    pub ids: &'a [Id],
    pub clusters: &'a [&'a str],
    pub all: bool,
}

impl<'a> Want<'a> {
    pub const NOTHING: Self = Self { ids: &[], clusters: &[], all: false };
    pub const ALL: Self = Self { all: true, ..Self::NOTHING };

    pub fn ids(ids: &'a [Id]) -> Self {
        Self { ids, ..Self::NOTHING }
    }

    pub fn clusters(clusters: &'a [&'a str]) -> Self {
        Self { clusters, ..Self::NOTHING }
    }
}

/// Where a state's entities are. That is no part of the state's hash.
#[derive(Clone, Debug, Default)]
pub struct Paging {
    /// The clusters that are to leave memory as soon as a store has them.
    pub evicted: NameMap<()>,
    pub(super) paged: Option<triomphe::Arc<PagedClusters>>,
}

/// What a call has learnt from one source so far.
#[derive(Clone)]
pub struct Arrivals {
    source: Arc<dyn ClusterPages>,
    /// By the number of a chunk, the key of the cluster whose page has it.
    located: BTreeMap<u64, Option<u64>>,
    /// The keys of all pages, if the call needs all.
    all: Option<Vec<u64>>,
    pub(super) pages: Vec<(u64, Option<ClusterPage>)>,
    damaged: Vec<Asked>,
}

#[derive(Clone)]
pub enum Asked {
    Cluster(Name),
    Entity(Id),
}

impl Arrivals {
    pub fn of(source: &Arc<dyn ClusterPages>, pages: Vec<ClusterPage>) -> Self {
        let pages = pages.into_iter().map(|page| (cluster_key(&page.name), Some(page))).collect();
        Self { source: source.clone(), located: BTreeMap::new(), all: None, pages, damaged: Vec::new() }
    }

    /// What an errand that goes [past damage](Errand::past_damage) could not read.
    pub fn take_damaged(&mut self) -> Vec<Asked> {
        std::mem::take(&mut self.damaged)
    }

    pub fn has_pages(&self) -> bool {
        !self.pages.is_empty()
    }
}

/// Reads the clusters that a call needs.
pub struct Errand {
    known: Arrivals,
    resident: Trie<()>,
    ids: Vec<Id>,
    clusters: Vec<Name>,
    all: bool,
    goes_past_damage: bool,
}

impl Errand {
    pub fn past_damage(self) -> Self {
        Self { goes_past_damage: true, ..self }
    }

    pub fn run(self) -> Result<Arrivals> {
        let Self { known: mut arrived, resident, ids, clusters, all, goes_past_damage } = self;
        let (source, mut keys_read) = (arrived.source.clone(), BTreeSet::new());
        let mut read = |key: u64| -> Result {
            if resident.get(key).is_none() && keys_read.insert(key) {
                arrived.pages.push((key, source.read(key)?));
            }
            Ok(())
        };
        for asked in clusters.into_iter().map(Asked::Cluster).chain(ids.into_iter().map(Asked::Entity)) {
            let outcome = match &asked {
                Asked::Cluster(name) => {
                    read(cluster_key(name)).map_err(|error| error.within(format_args!("cluster {name:?}")))
                }
                Asked::Entity(id) => (source.locate(id.chunk()))
                    .inspect(|key| _ = arrived.located.insert(id.chunk(), *key))
                    .and_then(|key| key.map_or(Ok(()), &mut read))
                    .map_err(|error| error.within(format_args!("the cluster of {id}"))),
            };
            match outcome {
                Err(error) if goes_past_damage && error.kind() == Kind::Damaged => {
                    arrived.damaged.push(asked)
                }
                outcome => outcome?,
            }
        }
        if all {
            let keys =
                arrived.all.insert(source.list().map_err(|error| error.within("the evicted clusters"))?);
            keys.iter().try_for_each(|key| read(*key)).map_err(|error| error.within("an evicted cluster"))?;
        }
        Ok(arrived)
    }
}

impl Paging {
    /// Whether no call has to look any further.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.paged.is_none() && self.evicted.is_empty()
    }

    pub fn source(&self) -> Option<&Arc<dyn ClusterPages>> {
        self.paged.as_ref().map(|paged| &paged.source)
    }

    pub fn away(&self) -> Totals {
        self.paged.as_ref().map_or(Totals::default(), |paged| paged.away)
    }

    /// Whether the same clusters are in memory, and the same pages stand for the others.
    pub fn is(&self, other: &Self) -> bool {
        self.paged.as_ref().map(triomphe::Arc::as_ptr) == other.paged.as_ref().map(triomphe::Arc::as_ptr)
    }

    /// `None` if all that is wanted is in memory, or does not exist.
    pub fn errand(&self, entities: &Entities, want: Want, arrived: Option<&Arrivals>) -> Option<Errand> {
        let paged = self.paged.as_ref().filter(|paged| paged.away.pages != 0)?;
        let known = arrived.filter(|arrived| Arc::ptr_eq(&arrived.source, &paged.source));
        let is_lacking = |id: &&Id| match known.and_then(|known| known.located.get(&id.chunk())) {
            Some(key) => key.is_some_and(|key| paged.may_lack(key)),
            None if id.is_keyed() => !entities.has_chunk(id.0),
            None => entities.away.has(id.chunk()),
        };
        let ids = Vec::from_iter(want.ids.iter().filter(is_lacking).copied());
        let clusters = want.clusters.iter().filter(|name| paged.may_lack(cluster_key(name)));
        let clusters = Vec::from_iter(clusters.map(|name| Name::from(*name)));
        let listed = known.and_then(|known| known.all.as_ref());
        let all = want.all && listed.is_none_or(|keys| keys.iter().any(|key| paged.may_lack(*key)));
        (all || !ids.is_empty() || !clusters.is_empty()).then(|| {
            let known = known.cloned().unwrap_or_else(|| Arrivals::of(&paged.source, Vec::new()));
            Errand { known, resident: paged.resident.clone(), ids, clusters, all, goes_past_damage: false }
        })
    }

    /// What arrives counts as evicted still, so it leaves again unless the game asks for its cluster.
    pub fn receive(&mut self, entities: &mut Entities, arrived: &mut Arrivals) {
        let pages = std::mem::take(&mut arrived.pages);
        let Some(paged) = self.paged.as_mut().filter(|paged| Arc::ptr_eq(&arrived.source, &paged.source))
        else {
            return;
        };
        let paged = triomphe::Arc::make_mut(paged);
        for (key, page) in pages {
            if !paged.may_lack(key) {
                continue;
            }
            paged.resident.insert(key, ());
            let Some(page) = page else { continue };
            paged.away.remove(page.totals());
            self.evicted.insert(&page.name, ());
            for (number, chunk) in page.chunks {
                paged.clean.put(number, Some(chunk.clone()));
                entities.away.remove(number);
                if !entities.has_chunk(number) {
                    entities.put(number, Some(chunk));
                }
            }
        }
    }

    /// Reads what is wanted and away. The caller must hold no lock.
    pub fn bring(&mut self, entities: &mut Entities, want: Want) -> Result {
        if let Some(errand) = self.errand(entities, want, None) {
            self.receive(entities, &mut errand.run()?);
        }
        Ok(())
    }

    /// The keys of the clusters that both must have in memory before their entities can be compared.
    pub fn keys_to_compare(&self, other: &Self) -> Result<Vec<u64>> {
        if self.is(other) || self.away().pages == 0 && other.away().pages == 0 {
            return Ok(Vec::new());
        }
        match [self, other].map(|paging| paging.paged.as_ref()) {
            [Some(ours), Some(theirs)] => {
                let has_same_pages = Arc::ptr_eq(&ours.source, &theirs.source);
                let mut keys =
                    if has_same_pages { Vec::new() } else { ours.source.differing(&*theirs.source)? };
                ours.resident.diff(&theirs.resident, |key, _, _| keys.push(key));
                Ok(keys)
            }
            [ours, theirs] => ours.or(theirs).map_or(Ok(Vec::new()), |only| only.source.list()),
        }
    }

    /// Like [`Self::bring`], for clusters by their keys.
    pub fn bring_keys(&mut self, entities: &mut Entities, keys: &[u64]) -> Result {
        let Some(paged) = &self.paged else { return Ok(()) };
        let mut arrived = Arrivals::of(&paged.source, Vec::new());
        for key in keys.iter().copied().filter(|key| paged.may_lack(*key)) {
            arrived
                .pages
                .push((key, paged.source.read(key).map_err(|error| error.within("an evicted cluster"))?));
        }
        if arrived.has_pages() {
            self.receive(entities, &mut arrived);
        }
        Ok(())
    }

    /// For entities that a load has made of a save's head. All pages are away.
    pub fn attached(head: &Entities, source: Arc<dyn ClusterPages>, totals: Totals) -> Self {
        let (resident, clean, head) = (Trie::default(), head.clone(), head.clone());
        let paged = PagedClusters { source, totals, away: totals, resident, clean, head };
        Self { evicted: NameMap::default(), paged: Some(paged.into()) }
    }

    /// Leaves the store for good. What is still away is lost, and its ids stay stale.
    pub fn detach(&mut self, entities: &mut Entities) {
        let lost = std::mem::take(&mut entities.away);
        entities.retired.add(lost.runs());
        self.paged = None;
    }

    /// Frees an evicted cluster if it is as the store has it. `supplied` has the generated entities that are in use.
    pub fn let_go(&mut self, entities: &mut Entities, supplied: &Entities, name: &Name) {
        let Some(paged) = &mut self.paged else { return };
        let (page, key) = (ClusterPage::of(name, entities, &paged.head), cluster_key(name));
        // An entity that has walked here from a supplied cluster would be shown there again.
        let is_in_use = page.chunks.iter().any(|(number, _)| supplied.has_chunk(*number))
            || !supplied.stored_in(Some(name)).is_empty();
        if is_in_use || page != ClusterPage::of(name, &paged.clean, &paged.head) {
            return;
        }
        self.evicted.remove(name);
        if paged.resident.get(key).is_some() {
            let paged = triomphe::Arc::make_mut(paged);
            paged.resident.remove(key);
            paged.away.add(page.totals());
            for (number, _) in page.chunks {
                paged.clean.put(number, None);
                entities.put(number, None);
                entities.away.add((!Id(number).is_keyed()).then(|| number..number + 1));
            }
        }
    }
}
