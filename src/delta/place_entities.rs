//! Placing saved entities.

use super::merge::{Leftovers, Pass};
use super::{ChunkDelta, Fate, Merge, NoteCode, Route};
use crate::entity::{CHUNKS, EntityChunk, Id, IdMap};
use crate::error::{Result, error};
use crate::grid::Mask;
use crate::grid::sorting::gathered;
use triomphe::Arc;

impl Merge<'_> {
    /// Gives the ids that had to change.
    pub(super) fn place_entities(&mut self, mut chunks: Vec<ChunkDelta>, pass: &mut Pass) -> Result<IdMap> {
        let mut ids = pass.route.rekeyed(&self.base.entities);
        if pass.updated && self.may_change_ids {
            self.make_way(&mut chunks, &mut ids)?;
        }
        if ids.is_empty() && pass.route.0.is_empty() {
            let mut chunks = chunks.into_iter();
            while let Some(delta) = chunks.next() {
                EntityChunk::prefetch(|steps| chunks.as_slice().get(steps).map(|delta| &*delta.body));
                self.place_chunk(delta, pass.updated, &mut pass.leftovers);
            }
            return Ok(ids);
        }

        let saved_ids: IdMap =
            gathered(ids.iter().filter(|(old, _)| old.is_keyed()).map(|(old, new)| (*new, *old)));
        for saved in chunks {
            let Some(delta) = self.translated(&saved, &ids, pass.route) else {
                pass.leftovers.aside.entities.push(saved);
                continue;
            };
            let mut leftovers = Leftovers::default();
            self.place_chunk(delta, true, &mut leftovers);
            let as_saved = |mut left: ChunkDelta| {
                let body = Arc::make_mut(&mut left.body);
                (left.number, body.key, body.cluster) =
                    (saved.number, saved.body.key.clone(), saved.body.cluster.clone());
                body.relink(&|id| saved_ids.get(&id).copied());
                left
            };
            pass.leftovers.aside.entities.extend(leftovers.aside.entities.into_iter().map(as_saved));
            pass.leftovers.covered.entities.extend(leftovers.covered.entities.into_iter().map(as_saved));
        }
        Ok(ids)
    }

    /// A renamed floor takes along the cluster of its name and the keys that start with it. Gives `None` for
    /// a shipped entity that did not make the move, whose key may now be another's.
    fn translated(&self, saved: &ChunkDelta, ids: &IdMap, route: &Route) -> Option<ChunkDelta> {
        let mut delta = saved.clone();
        let body = Arc::make_mut(&mut delta.body);
        body.cluster = route.floor(&body.cluster).unwrap_or_else(|| body.cluster.clone());
        body.relink(&|id| ids.get(&id).copied());
        match (&body.key, ids.get(&Id(saved.number))) {
            (Some(_), Some(new)) => {
                delta.number = new.chunk();
                body.key = self.base.entities.chunk(delta.number)?.key.clone();
            }
            (Some(key), None) if saved.fate != Fate::New && route.moves_key(key) => return None,
            _ => {}
        }
        Some(delta)
    }

    /// Moves each of the player's chunks whose number is taken to a free one.
    fn make_way(&mut self, chunks: &mut [ChunkDelta], ids: &mut IdMap) -> Result {
        let saved = Vec::from_iter(chunks.iter().map(|delta| delta.number));
        let entities = &self.state.entities;
        let mut free = (CHUNKS / 2..CHUNKS)
            .filter(|number| saved.binary_search(number).is_err() && entities.chunk(*number).is_none());
        for delta in chunks {
            let body = &delta.body;
            if delta.fate == Fate::New
                && body.key.is_none()
                && !body.foreign
                && entities.chunk(delta.number).is_some()
            {
                let number = free.next().ok_or_else(|| error!(TooLarge, "every entity chunk is in use"))?;
                ids.extend(body.ids(delta.number, body.occupied).zip(body.ids(number, body.occupied)));
                let (count, cluster) = (body.occupied.count(), &body.cluster);
                let message = format!(
                    "cluster {cluster:?} has new ids (entities: {count}), as the update uses the old ones"
                );
                self.report.note(NoteCode::IdsChanged, count as u64, message).name(cluster);
                delta.number = number;
            }
        }
        Ok(())
    }

    fn place_chunk(&mut self, delta: ChunkDelta, updated: bool, leftovers: &mut Leftovers) {
        let entities = &mut self.state.entities;
        let mut chunk = match (delta.fate, entities.chunk(delta.number)) {
            (Fate::Removed, Some(_)) => return entities.put(delta.number, None),
            (Fate::Removed, None) => return leftovers.covered.entities.push(delta),
            (Fate::New, Some(_)) if delta.body.key.is_none() => return leftovers.aside.entities.push(delta),
            (Fate::New, _) => return entities.put(delta.number, Some(delta.body)),
            (Fate::Changed, None) => return leftovers.aside.entities.push(delta),
            (Fate::Changed, Some(chunk)) => EntityChunk::clone(chunk),
        };
        let body = &delta.body;
        let same_entity = |slot| delta.reborn.has(slot) || chunk.reuses(slot) == body.reuses(slot);
        let fitting = (delta.slots & !(delta.shipped ^ chunk.occupied)).filter(same_entity);
        if fitting != delta.slots {
            leftovers.aside.entities.push(ChunkDelta { moved: false, ..delta.only(!fitting) });
        }
        let kept = fitting & !delta.reborn;
        if let Some(shipped) = self.base.entities.chunk(delta.number).filter(|_| updated) {
            leftovers.covered.entities.extend(covered(&delta, kept, shipped));
        }

        if delta.moved {
            (chunk.cluster, chunk.foreign) = (body.cluster.clone(), body.foreign);
        }
        chunk.copy_entities(body, fitting & delta.reborn);
        chunk.disabled = chunk.disabled.overlay(body.disabled, kept & delta.toggled);
        chunk.unloaded = chunk.unloaded & !kept;
        chunk.unload(kept & body.unloaded);
        delta.removed.iter().for_each(|(key, slots)| chunk.remove(*slots & kept, Some(key)));
        body.columns.iter().for_each(|column| chunk.lay(column, kept));
        entities.put(delta.number, Some(Arc::new(chunk)));
    }
}

/// The edits to the entities in `kept` that `shipped` already agrees with.
fn covered(delta: &ChunkDelta, kept: Mask, shipped: &EntityChunk) -> Option<ChunkDelta> {
    let toggled = kept & delta.toggled & !(delta.body.disabled ^ shipped.disabled) & delta.body.loaded();
    let (mut body, mut slots) = (delta.body.emptied(), toggled);
    for column in &delta.body.columns {
        let same =
            shipped.column(&column.schema).map_or(Mask::NONE, |theirs| theirs.agreement(column)) & kept;
        body.lay(column, same);
        slots = slots | same;
    }
    let absent =
        delta.removed.iter().map(|(key, gone)| (key.clone(), *gone & kept & !shipped.slots_with(key)));
    let removed: Vec<_> = absent.filter(|(_, gone)| !gone.is_empty()).collect();
    slots = removed.iter().fold(slots, |slots, (_, gone)| slots | *gone);
    body.copy_slots(&delta.body, slots);
    let blank = ChunkDelta::blank(delta.number, Fate::Changed, Arc::new(body));
    (!slots.is_empty()).then_some(ChunkDelta { slots, shipped: slots, toggled, removed, ..blank })
}
