//! Places saved entities. Those that the player made or destroyed come first, and then the edits to the others.

use super::claims::Thing;
use super::merge::Merge;
use super::pass::{EntityEdits, Pass};
use super::report::NoteCode;
use crate::base::error::{Result, error};
use crate::base::{Mask, Name, Release, Source};
use crate::delta::agreement;
use crate::entity::{CHUNKS, EDITS, EntityChunk, FIRST_SPAWN_CHUNK, Id};
use crate::state::{Aspect, ChunkDelta, Fate, IdInRelease, Marked};
use std::collections::BTreeSet;
use triomphe::Arc;

impl Merge<'_> {
    /// Finds each chunk's number in this release. A chunk that the player made gets a free number if its own is taken.
    pub(super) fn number_chunks(&mut self, passes: &mut [Pass]) -> Result {
        let all = passes.iter().flat_map(|pass| &pass.entities);
        let saved: BTreeSet<u64> = all.map(|edits| edits.saved.number).collect();
        let shipped = &self.shipped.entities;
        let retired = self.state.entities.retired.clone();
        let mut free = (FIRST_SPAWN_CHUNK..CHUNKS)
            .filter(|number| !(saved.contains(number) || shipped.has_chunk(*number) || retired.has(*number)));
        let mut made = BTreeSet::new();
        for pass in passes.iter_mut().rev() {
            for EntityEdits { saved, number } in &mut pass.entities {
                let body = &saved.body;
                *number = self.names.number(pass.release, saved.number, body.key.as_ref());
                if saved.fate != Fate::New || body.key.is_some() {
                    continue;
                }
                if !shipped.has_chunk(saved.number) && made.insert(saved.number) {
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

    /// Converts the links and moves in edits from `release`. The next save will list them under the release `kept_in`.
    pub(super) fn convert_names(&mut self, edits: &mut ChunkDelta, release: Release, kept_in: Release) {
        let chunk = &mut edits.body;
        if self.names.can_change_links(release) || !self.moved_ids.is_empty() {
            Arc::make_mut(chunk).relink(&mut |id| Some(self.link(IdInRelease { release, id }, kept_in)));
        }
        if chunk.moves().is_some() {
            let saved = IdInRelease { release, id: Id(edits.number) };
            Arc::make_mut(chunk).rename_destinations(|cluster| self.names.destination(saved, cluster));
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
                    if number.is_none_or(|number| !self.shipped.entities.has_chunk(number)) {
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
        if let Some(shipped) = self.shipped.entities.chunk(number) {
            let mut body = saved.body.clone();
            let mut bare = EntityChunk { occupied: Mask::one(0), ..body.emptied() };
            let mut removed = Vec::new();
            // The edits to a generated entity are now edits to the shipped one, until a release ships it no more.
            if let Some(list) = body.column(&EDITS).cloned() {
                bare.lay(&list, Mask::ALL);
                if shipped.edits_only().is_empty() {
                    removed.extend(body.removed_by_edits(0).map(|key| (key.into(), Mask::one(0))));
                    Arc::make_mut(&mut body).remove(Mask::ALL, Some(&EDITS.key));
                }
            } else if !shipped.edits_only().is_empty() && !body.loaded().is_empty() {
                removed.push((EDITS.key.clone(), Mask::one(0)));
            }
            pass.covered.entities.push(ChunkDelta::of_new(saved.number, Arc::new(bare)));
            self.state.entities.unload(number, body.unloaded);
            let slots = body.used() & !body.unloaded;
            let reborn = slots & !body.occupied;
            let toggled = slots & body.disabled;
            let blank = ChunkDelta::blank(saved.number, Fate::Changed, body);
            *saved = ChunkDelta { slots, shipped: slots, reborn, toggled, removed, ..blank };
            return false;
        }
        // After a rollback, a part can bring back under its old key an entity that is unloaded under its new one.
        let is_loaded_already =
            self.state.entities.chunk(number).is_some_and(|chunk| chunk.unloaded.is_empty());
        if is_loaded_already && !saved.body.unloaded.is_empty() {
            return true;
        }
        if let Some(naming) = self.names.made(pass.release, saved.number) {
            let body = Arc::make_mut(&mut saved.body);
            body.key = naming.key.clone();
            body.cluster = naming.cluster.clone();
        }
        self.convert_names(saved, pass.release, self.records.present());
        self.state.entities.put(number, Some(saved.body.clone()));
        true
    }

    fn move_chunk(&mut self, pass: &Pass, saved: &mut ChunkDelta, number: u64) {
        let Some(chunk) = self.state.entities.chunk(number).filter(|_| saved.moved) else { return };
        let cluster = pass.route.floor(&saved.body.cluster).unwrap_or_else(|| saved.body.cluster.clone());
        let moved = EntityChunk { cluster, foreign: saved.body.foreign, ..Arc::unwrap_or_clone(chunk) };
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
        if saved.reborn.is_empty() {
            return;
        }
        let Some(chunk) = self.shipped.entities.chunk(number).or_else(|| self.state.entities.chunk(number))
        else {
            return;
        };
        let slots = saved.fitting_slots(&chunk) & saved.reborn;
        if slots.is_empty() || !self.state.entities.has_chunk(number) {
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
        self.convert_names(&mut placed, pass.release, self.records.present());
        let mut chunk = self.state.entities.chunk(number).expect("checked above");
        placed.lay_over(Arc::make_mut(&mut chunk));
        self.state.entities.put(number, Some(chunk));
        if terms != self.records.present() && saved.body.key.is_some() && !verdict.placed.is_empty() {
            pass.guessed.entities.push(placed);
        }
        *saved = saved.only(!slots);
    }

    /// Sets and removes components, and enables and disables entities.
    pub(super) fn place_entity_values(&mut self, pass: &mut Pass) {
        for EntityEdits { saved, number } in &mut pass.entities {
            let chunk = number
                .filter(|_| saved.fate == Fate::Changed)
                .and_then(|number| self.state.entities.chunk(number));
            if let Some((number, chunk)) = number.zip(chunk) {
                self.place_values(saved, number, chunk, pass.release, pass.source);
            }
        }
    }

    /// Takes out of `saved` what it places in `chunk`, and what is outdated.
    fn place_values(
        &mut self,
        saved: &mut ChunkDelta,
        number: u64,
        mut chunk: Arc<EntityChunk>,
        release: Release,
        source: Source,
    ) {
        let shipped = self.shipped.entities.chunk(number);
        let terms = self.terms_of(release, saved);
        let life = self.claims.judge(&Thing::Life { chunk: number }, terms, saved.surviving());
        // Edits to an unloaded entity wait for its part, which would otherwise overwrite them.
        let waiting = chunk.unloaded & !shipped.as_ref().map_or(Mask::NONE, |shipped| shipped.unloaded);
        let open = life.placed & saved.fitting_slots(&chunk) & !waiting;
        *saved = saved.only(saved.reborn | life.placed | life.set_aside);

        let mut latest = Vec::new();
        // The baseline ships these entities unloaded, and the only edit is that the player loaded them.
        let only_loaded = open & !slots_of(&saved.aspects());
        let mut taken = saved.extract_aspects(|aspect, slots| {
            let thing = Thing::Entity { chunk: number, aspect: aspect.clone() };
            let verdict = self.claims.claim(thing, terms, slots & open);
            latest.push((aspect.clone(), verdict.placed));
            open & !verdict.set_aside
        });
        *saved = saved.only(!only_loaded);
        if (taken.slots | only_loaded).is_empty() {
            return;
        }

        // An outdated component can still have fields that no later edit has set.
        let described = taken.body.columns.iter().filter(|column| column.schema.merges_by_field());
        let described: Vec<Name> = described.map(|column| column.schema.key.clone()).collect();
        taken.extract_aspects(|aspect, slots| match aspect {
            Aspect::Component(key) if described.contains(key) => Mask::NONE,
            _ => slots & !slots_for(&latest, aspect),
        });
        let kept_in = if shipped.is_some() { terms } else { self.records.present() };
        self.convert_names(&mut taken, release, kept_in);

        let edited = Arc::make_mut(&mut chunk);
        let mut whole = latest.clone();
        if let Some(shipped) = &shipped {
            for column in &taken.body.columns {
                let fields = taken.fields.iter().find(|fields| fields.schema == column.schema);
                let merged = self.merge_fields(number, edited, shipped, column, fields);
                let aspect = Aspect::Component(column.schema.key.clone());
                leave_out(&mut whole, &aspect, merged.slots);
                leave_out(&mut latest, &aspect, merged.unedited);
            }
        }
        let mut whole = ChunkDelta::of_aspects(number, &taken.body, &whole);
        whole.slots = whole.slots | only_loaded;
        whole.lay_over(edited);

        if let Some(shipped) = &shipped {
            let source = source.in_terms_of(terms);
            for (aspect, slots) in latest {
                let marked = match source.mark_if(false) {
                    Some(_) => slots,
                    None => may_be_covered(edited, shipped, &aspect, slots),
                };
                self.state.kept.entities.add(number, Marked::Aspect(aspect), source, marked);
            }
        }
        self.state.entities.put(number, Some(chunk));
    }
}

fn slots_for(aspects: &[(Aspect, Mask)], wanted: &Aspect) -> Mask {
    aspects.iter().filter(|(its, _)| its == wanted).fold(Mask::NONE, |all, (_, slots)| all | *slots)
}

fn leave_out(aspects: &mut [(Aspect, Mask)], wanted: &Aspect, left_out: Mask) {
    for (_, slots) in aspects.iter_mut().filter(|(its, _)| its == wanted) {
        *slots = *slots & !left_out;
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
