//! Places saved entities. Those that the player made or destroyed come first, and then the edits to the others.

use super::claims::Thing;
use super::merge::Merge;
use super::pass::{EntityEdits, Pass};
use super::report::NoteCode;
use crate::base::error::{Result, error};
use crate::base::{Mask, Release};
use crate::delta::agreement;
use crate::entity::{CHUNKS, EntityChunk, FIRST_SPAWN_CHUNK, Id};
use crate::state::{Aspect, ChunkDelta, Fate, IdInRelease};
use std::collections::BTreeSet;
use triomphe::Arc;

impl Merge<'_> {
    /// Finds each chunk's number in this release. A chunk that the player made gets a free number if its own is taken.
    pub(super) fn number_chunks(&mut self, passes: &mut [Pass]) -> Result {
        let all = passes.iter().flat_map(|pass| &pass.entities);
        let saved: BTreeSet<u64> = all.map(|edits| edits.saved.number).collect();
        let shipped = &self.shipped.entities;
        let mut free = (FIRST_SPAWN_CHUNK..CHUNKS)
            .filter(|number| !saved.contains(number) && shipped.chunk(*number).is_none());
        let mut made = BTreeSet::new();
        for pass in passes.iter_mut().rev() {
            for EntityEdits { saved, number } in &mut pass.entities {
                let body = &saved.body;
                *number = self.names.number(pass.release, saved.number, body.key.as_ref());
                if saved.fate != Fate::New || body.key.is_some() {
                    continue;
                }
                if shipped.chunk(saved.number).is_none() && made.insert(saved.number) {
                    continue;
                }
                *number = None;
                if self.may_change_ids && !body.foreign {
                    let new = free.next().ok_or_else(|| error!(TooLarge, "every entity chunk is in use"))?;
                    *number = Some(new);
                    self.moved_ids
                        .extend(body.ids(saved.number, body.occupied).zip(body.ids(new, body.occupied)));
                    self.state.kept.receipts.remove(saved.number, Mask::ALL);
                    let count = body.occupied.count();
                    let cluster = &body.cluster;
                    let message = format!(
                        "cluster {cluster:?} has new ids (entities: {count}), as the update uses the old ones"
                    );
                    self.report.note(NoteCode::IdsChanged, count as u64, message).name(cluster);
                }
            }
        }
        Ok(())
    }

    /// Converts the links in a chunk from `release`. The next save will list them under the release `kept_in`.
    fn relink(&mut self, chunk: &mut Arc<EntityChunk>, release: Release, kept_in: Release) {
        if self.names.can_change_links(release) || !self.moved_ids.is_empty() {
            Arc::make_mut(chunk).relink(&mut |id| Some(self.link(IdInRelease { release, id }, kept_in)));
        }
    }

    pub(super) fn link(&mut self, saved: IdInRelease, kept_in: Release) -> Id {
        self.moved_ids.get(&saved.id).copied().unwrap_or_else(|| self.names.link(saved, kept_in))
    }

    /// Makes and destroys entities, and moves chunks.
    pub(super) fn arrange_entities(&mut self, pass: &mut Pass) {
        for mut edits in std::mem::take(&mut pass.entities) {
            let is_done = match (edits.saved.fate, edits.number) {
                (Fate::New, Some(number)) => self.make_chunk(pass, &mut edits.saved, number),
                (Fate::Removed, number) => {
                    if number.is_none_or(|number| self.shipped.entities.chunk(number).is_none()) {
                        pass.covered.entities.push(edits.saved.clone());
                    }
                    if let Some(number) = number {
                        self.state.entities.put(number, None);
                    }
                    true
                }
                _ => false,
            };
            if let (Fate::Changed, Some(number)) = (edits.saved.fate, edits.number) {
                self.move_chunk(pass, &mut edits.saved, number);
                self.replace_entities(pass, &mut edits.saved, number);
            }
            if !is_done {
                pass.entities.push(edits);
            }
        }
    }

    /// Adds a chunk that the player made. If the baseline has its key, this turns `saved` into edits and returns false.
    fn make_chunk(&mut self, pass: &mut Pass, saved: &mut ChunkDelta, number: u64) -> bool {
        if self.shipped.entities.chunk(number).is_some() {
            let body = saved.body.clone();
            let bare = EntityChunk { occupied: Mask::one(0), ..body.emptied() };
            pass.covered.entities.push(ChunkDelta::of_new(saved.number, Arc::new(bare)));
            self.state.entities.edit(number, |chunk| chunk.unload(body.unloaded));
            let slots = body.used() & !body.unloaded;
            let reborn = slots & !body.occupied;
            let toggled = slots & body.disabled;
            let blank = ChunkDelta::blank(saved.number, Fate::Changed, body);
            *saved = ChunkDelta { slots, shipped: slots, reborn, toggled, ..blank };
            return false;
        }
        // After a rollback, a part can bring back under its old key an entity that is unloaded under its new one.
        let is_loaded_already =
            self.state.entities.chunk(number).is_some_and(|chunk| chunk.unloaded.is_empty());
        if is_loaded_already && !saved.body.unloaded.is_empty() {
            return true;
        }
        let mut body = saved.body.clone();
        if let Some(naming) = self.names.made(pass.release, saved.number) {
            let body = Arc::make_mut(&mut body);
            body.key = naming.key.clone();
            body.cluster = naming.cluster.clone();
        }
        self.relink(&mut body, pass.release, self.records.present());
        self.state.entities.put(number, Some(body));
        true
    }

    fn move_chunk(&mut self, pass: &Pass, saved: &mut ChunkDelta, number: u64) {
        let Some(chunk) = self.state.entities.chunk(number).filter(|_| saved.moved) else { return };
        let cluster = pass.route.floor(&saved.body.cluster).unwrap_or_else(|| saved.body.cluster.clone());
        let moved = EntityChunk { cluster, foreign: saved.body.foreign, ..EntityChunk::clone(chunk) };
        self.state.entities.put(number, Some(Arc::new(moved)));
        saved.moved = false;
    }

    /// The release in whose terms an edit is once it is placed. To find an object by its likeness is no guess.
    fn terms_of(&self, release: Release, saved: &ChunkDelta) -> Release {
        match self.records.likenesses.contains_key(&IdInRelease { release, id: Id(saved.number) }) {
            true => self.records.present(),
            false => self.records.terms(release),
        }
    }

    /// Destroys the shipped entities that the player destroyed, and creates those that took their slots.
    fn replace_entities(&mut self, pass: &mut Pass, saved: &mut ChunkDelta, number: u64) {
        let Some(chunk) = self.shipped.entities.chunk(number).or(self.state.entities.chunk(number)) else {
            return;
        };
        let slots = saved.fitting_slots(chunk) & saved.reborn;
        if slots.is_empty() || self.state.entities.chunk(number).is_none() {
            return;
        }
        let terms = self.terms_of(pass.release, saved);
        let verdict = self.claims.claim(Thing::Life { chunk: number }, terms, slots);
        // An edit from another release has destroyed these already, though it may have meant other entities.
        let covered = verdict.set_aside & !saved.body.occupied;
        let covered_edits = saved.only(covered);
        if !covered_edits.is_blank() {
            pass.covered.entities.push(covered_edits);
        }
        let mut placed = saved.only(slots & !covered);
        self.relink(&mut placed.body, pass.release, self.records.present());
        self.lay(number, &placed);
        if terms != self.records.present() && saved.body.key.is_some() && !verdict.placed.is_empty() {
            pass.guessed.entities.push(placed);
        }
        *saved = saved.only(!slots);
    }

    fn lay(&mut self, number: u64, edits: &ChunkDelta) {
        let mut chunk =
            EntityChunk::clone(self.state.entities.chunk(number).expect("callers find the chunk first"));
        edits.lay_over(&mut chunk);
        self.state.entities.put(number, Some(Arc::new(chunk)));
    }

    /// Sets and removes components, and enables and disables entities.
    pub(super) fn place_entity_values(&mut self, pass: &mut Pass) {
        for EntityEdits { saved, number } in
            pass.entities.iter_mut().filter(|edits| edits.saved.fate == Fate::Changed)
        {
            let Some((number, chunk)) =
                number.and_then(|number| Some((number, self.state.entities.chunk(number)?)))
            else {
                continue;
            };
            let shipped = self.shipped.entities.chunk(number);
            let terms = self.terms_of(pass.release, saved);
            let life = self.claims.judge(&Thing::Life { chunk: number }, terms, saved.surviving());
            // Edits to an unloaded entity wait for its part, which would otherwise overwrite them.
            let waiting = chunk.unloaded & !shipped.map_or(Mask::NONE, |shipped| shipped.unloaded);
            let open = life.placed & saved.fitting_slots(chunk) & !waiting;
            *saved = saved.only(saved.reborn | life.placed | life.set_aside);

            let mut aspects = Vec::new();
            let had_no_aspect = open & !slots_of(&saved.aspects());
            let source = pass.source.in_terms_of(terms);
            let taken = saved.extract_aspects(|aspect, slots| {
                let thing = Thing::Entity { chunk: number, aspect: aspect.clone() };
                let verdict = self.claims.claim(thing, terms, slots & open);
                aspects.push((aspect.clone(), verdict.placed));
                open & !verdict.set_aside
            });
            *saved = saved.only(!had_no_aspect);

            let mut placed = ChunkDelta::of_aspects(number, &taken.body, &aspects);
            // The baseline ships these entities unloaded, and the only edit is that the player loaded them.
            placed.slots = placed.slots | had_no_aspect;
            if placed.slots.is_empty() {
                continue;
            }
            let kept_in = if shipped.is_some() { terms } else { self.records.present() };
            self.relink(&mut placed.body, pass.release, kept_in);
            self.lay(number, &placed);
            let Some(shipped) = shipped else { continue };
            for (aspect, slots) in aspects {
                let marked = match source.mark_if(false) {
                    Some(_) => slots,
                    None => may_be_covered(&placed.body, shipped, &aspect, slots),
                };
                self.state.kept.entities.add(number, aspect, source, marked);
            }
        }
    }
}

fn slots_of(aspects: &[(Aspect, Mask)]) -> Mask {
    aspects.iter().fold(Mask::NONE, |all, (_, slots)| all | *slots)
}

/// Finds the edits that equal the baseline, or that may equal it once their values are migrated.
fn may_be_covered(edited: &EntityChunk, shipped: &EntityChunk, aspect: &Aspect, slots: Mask) -> Mask {
    let mut covered = agreement(edited, shipped, aspect, slots);
    if let Aspect::Component(key) = aspect {
        for column in edited.columns_of(key).filter(|column| shipped.column(&column.schema).is_none()) {
            covered = covered | slots & column.present & shipped.slots_with(key);
        }
    }
    covered
}
