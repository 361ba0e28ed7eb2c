//! The entities that a scope of clusters and types shows.
//!
//! An entity that is loaded and in one of the clusters is *shown*, with the scope's types. A chunk whose home is one of
//! the clusters also has its free slots in the view, and its other entities as unloaded ones. Of any other chunk the view
//! has only the shown entities, which are *visitors*. An entity with a key is in the view while it is shown, and once it
//! is destroyed if its home is in the scope.

use super::PatchScope;
use crate::base::error::Result;
use crate::base::limits::probe;
use crate::base::{Mask, Name};
use crate::entity::{Entities, EntityChunk, Id, Presence};
use std::collections::BTreeMap;
use triomphe::Arc;

/// The entities that live on outside a view, and which its world may still hold as loaded.
#[derive(Clone, Debug, Default)]
pub struct Elsewhere {
    /// The visitors that have left, by rising id.
    pub visitors: Vec<Id>,
    /// The home and the key of each that has a key and is at home in the scope. A generator would show it there again.
    pub keyed: Vec<(Name, Name)>,
    /// Whether the visitors that are gone and not listed may live on too, as a catch-up patch cannot know them.
    pub is_open: bool,
}

impl PatchScope {
    /// The chunks and shelves that have the scope's clusters, each with its slots in those.
    fn stored_in<'a>(&self, all: &'a Entities) -> BTreeMap<u64, (Mask, &'a Arc<EntityChunk>)> {
        let clusters = self.clusters.iter().flatten().map(|name| Some(&**name));
        let mut chunks = BTreeMap::new();
        for cluster in clusters.chain(self.clusters.is_none().then_some(None)) {
            for (number, slots, chunk) in all.stored_in(cluster) {
                let (inside, _) = chunks.entry(number).or_insert((Mask::NONE, chunk));
                *inside = *inside | slots;
            }
        }
        chunks
    }

    fn shown_in(&self, chunk: &EntityChunk) -> Mask {
        chunk.loaded().filter(|index| self.has_cluster(chunk.cluster_at(index)))
    }

    pub(super) fn entities_in(&self, all: &Entities) -> Result<Entities> {
        let chunks = self.stored_in(all);
        probe(chunks.values().map(|(_, chunk)| chunk.memory(None) as u64).sum())?;
        let (mut view, mut shelves) = (Entities::default(), Vec::new());
        for (number, (inside, chunk)) in chunks {
            let shown = inside & chunk.loaded();
            let listed = match (self.has_cluster(&chunk.cluster), chunk.is_shelf()) {
                (true, false) => Mask::ALL,
                (true, true) => shown | chunk.used() & !chunk.occupied,
                (false, _) => shown,
            };
            if listed.is_empty() {
                continue;
            }
            let mut seen = chunk.emptied();
            seen.copy_slots(chunk, listed);
            (seen.unloaded, seen.disabled) = (seen.occupied & !shown, seen.disabled & shown);
            for column in chunk.columns.iter().filter(|column| self.has_type(&column.schema.key)) {
                seen.lay(column, shown);
            }
            match seen.keys.take() {
                None => view.put(number, Some(Arc::new(seen))),
                Some(keys) => {
                    seen.keys = Some(if keys.present == listed { keys } else { Arc::new(keys.only(listed)) });
                    shelves.push(Arc::new(seen));
                }
            }
        }
        view.add_shelves(shelves).map(|()| view)
    }

    /// By id, the entities with a key that are at home in the scope, and alive, but not shown.
    fn keyed_elsewhere<'a>(&self, all: &'a Entities) -> BTreeMap<Id, (&'a Name, &'a str)> {
        let mut found = BTreeMap::new();
        for (inside, shelf) in self.stored_in(all).into_values() {
            if shelf.is_shelf() && self.has_cluster(&shelf.cluster) {
                let keys = (shelf.occupied & !(inside & shelf.loaded()))
                    .iter()
                    .filter_map(|index| shelf.key_at(index));
                found.extend(keys.map(|key| (Id::of_key(key), (&shelf.cluster, key))));
            }
        }
        found
    }

    /// `from` and `to` are whole, and `views` are theirs. A catch-up patch has no `from`.
    pub(super) fn elsewhere(
        &self,
        from: Option<&Entities>,
        to: &Entities,
        views: [&Entities; 2],
    ) -> Elsewhere {
        let known = from.map(|from| self.keyed_elsewhere(from)).unwrap_or_default();
        let keyed = self.keyed_elsewhere(to).into_iter().filter(|(id, _)| !known.contains_key(id));
        let keyed = keyed.map(|(_, (home, key))| (home.clone(), key.into())).collect();
        let [old, new] = views;
        let mut visitors = Vec::new();
        for number in old.changed_numbers(new) {
            let Some(chunk) = old.chunk(number) else { continue };
            let has_left =
                |id: &Id| new.presence(*id) == Presence::Stale && to.presence(*id) != Presence::Stale;
            visitors.extend(chunk.ids(number, chunk.occupied).filter(has_left));
        }
        visitors.sort();
        Elsewhere { visitors, keyed, is_open: from.is_none() }
    }

    /// Changes entities whose view is `old` so that it is `new`.
    pub(super) fn merge_entities(
        &self,
        all: &mut Entities,
        old: &Entities,
        new: &Entities,
        elsewhere: &Elsewhere,
    ) {
        for number in old.changed_numbers(new) {
            let (was, now) = (old.chunk(number), new.chunk(number));
            if let Some(now) = &now {
                let chunk = self.merged_chunk(all.chunk(number), now);
                all.put(number, Some(Arc::new(chunk)));
            }
            let Some(was) = was else { continue };
            let is_listed = |id: Id| elsewhere.visitors.binary_search(&id).is_ok();
            if now.is_none() && self.has_cluster(&was.cluster) && !is_listed(Id(number)) {
                all.put(number, None);
                continue;
            }
            let is_gone = |id: &Id| new.presence(*id) == Presence::Stale;
            for id in was.ids(number, was.occupied).filter(is_gone) {
                match all.presence(id) {
                    Presence::Stale => {}
                    _ if elsewhere.is_open || is_listed(id) => all.unload(number, Mask::one(id.index())),
                    _ => all.destroy(id),
                }
            }
        }
        for (home, key) in &elsewhere.keyed {
            let id = Id::of_key(key);
            if all.presence(id) == Presence::Stale {
                let mut unloaded = EntityChunk::new(home, false, Some(key.clone()));
                (unloaded.occupied, unloaded.unloaded) = (Mask::one(0), Mask::one(0));
                all.put(id.0, Some(Arc::new(unloaded)));
            }
        }
    }

    /// A world's chunk with what its view has now. Components of other types stay on the entities that do.
    fn merged_chunk(&self, ours: Option<Arc<EntityChunk>>, now: &EntityChunk) -> EntityChunk {
        let Some(ours) = ours else { return now.clone() };
        let mut chunk = EntityChunk { cluster: now.cluster.clone(), foreign: now.foreign, ..(*ours).clone() };
        let listed = if self.has_cluster(&now.cluster) { Mask::ALL } else { now.used() };
        let same = (chunk.occupied & now.occupied).filter(|index| chunk.reuses(index) == now.reuses(index));
        chunk.copy_entities(now, listed & !same);
        // One that is loaded outside the scope may have come by another patch.
        chunk.unload(same & now.unloaded & self.shown_in(&chunk));

        let shown = same & now.loaded();
        for column in ours.columns.iter().filter(|column| self.has_type(&column.schema.key)) {
            chunk.remove(shown, Some(&column.schema.key));
        }
        chunk.copy_slots(now, shown);
        for column in &now.columns {
            chunk.lay(column, shown);
        }
        chunk
    }
}
