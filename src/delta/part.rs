//! Partial saves. A part is a delta with a scope; loading it copies the scope into the live world.

use super::{NoteCode, Report};
use crate::entity::{Entities, EntityChunk, Id, IdMap};
use crate::error::{Result, error};
use crate::grid::{Mask, Name};
use std::fmt;
use triomphe::Arc;

/// Each kind is the `TV_KIND_*` constant of the same name and number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SaveKind {
    #[default]
    World = 0,
    Floors = 1,
    Clusters = 2,
    Chunks = 3,
    Entities = 4,
    Ids = 5,
    Events = 6,
    Sections = 7,
    Update = 8,
}

impl SaveKind {
    pub fn from_number(number: u32) -> Option<Self> {
        use SaveKind::*;
        [World, Floors, Clusters, Chunks, Entities, Ids, Events, Sections, Update]
            .get(number as usize)
            .copied()
    }
}

impl fmt::Display for SaveKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "TV_KIND_{}", format!("{self:?}").to_ascii_uppercase())
    }
}

/// What a part stands for, be it changed or as shipped.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub floors: Vec<Name>,
    /// Entity chunks by rising number, each with its slots.
    pub slots: Vec<(u64, Mask)>,
    /// The one group of a part with sections, or all.
    pub group: Option<Name>,
}

impl Scope {
    /// Each chunk that `entities` has, with its slots.
    pub fn chunks_in<'a>(
        &'a self,
        entities: &'a Entities,
    ) -> impl Iterator<Item = (u64, Mask, &'a Arc<EntityChunk>)> {
        self.slots.iter().filter_map(|(number, slots)| Some((*number, *slots, entities.chunk(*number)?)))
    }

    pub fn loaded_ids(&self, entities: &Entities) -> Vec<Id> {
        self.chunks_in(entities)
            .flat_map(|(number, slots, chunk)| chunk.ids(number, slots & chunk.loaded()))
            .collect()
    }
}

/// Copies the scope's entities from `saved` to their own slots, and gives those that are now loaded.
pub fn graft_entities(
    live: &mut Entities,
    saved: &Entities,
    scope: &Scope,
    shipped: &Entities,
    replace: bool,
    report: &mut Report,
) -> Result<Vec<Id>> {
    let (mut loaded, mut stale) = (Vec::new(), 0);
    for (number, slots, theirs) in scope.chunks_in(saved) {
        let mut ours = live.chunk(number).map_or_else(|| theirs.emptied(), |chunk| EntityChunk::clone(chunk));
        let outlived = slots.filter(|slot| ours.reuses(slot) > theirs.reuses(slot));
        stale += (outlived & theirs.occupied).count() as u64;
        let spawned_since =
            (slots & !theirs.occupied).filter(|slot| ours.reuses(slot) == theirs.reuses(slot));
        let taken = slots & !outlived & !spawned_since;

        // A shipped id names the same entity everywhere. Any other that is loaded may be a stranger's.
        let in_the_way =
            ours.ids(number, taken & ours.loaded()).find(|id| !replace && shipped.chunk_of(*id).is_err());
        if let Some(id) = in_the_way {
            return Err(error!(
                Conflict,
                "{id} is loaded in a slot that the part needs; restore the ids first, or load as new, or with TV_LOAD_REPLACE"
            ));
        }
        ours.copy_entities(theirs, taken);
        loaded.extend(ours.ids(number, taken & ours.loaded()));
        live.put(number, Some(Arc::new(ours)));
    }
    if stale > 0 {
        let message =
            format!("the part's entities that have been destroyed since stay so (entities: {stale})");
        report.note(NoteCode::StaleEntities, stale, message);
    }
    Ok(loaded)
}

/// Copies the scope's entities from `saved` under fresh ids, with the links among them repaired.
pub fn graft_as_new(
    live: &mut Entities,
    saved: &Entities,
    scope: &Scope,
    baseline: Option<&Entities>,
    cluster: Option<&Name>,
) -> Result<IdMap> {
    let mut ids = IdMap::new();
    for (number, slots, chunk) in scope.chunks_in(saved) {
        let slots = slots & chunk.loaded();
        ids.extend(chunk.ids(number, slots).zip(live.create(
            cluster.unwrap_or(&chunk.cluster),
            slots.count(),
            baseline,
        )?));
    }
    for (number, slots, chunk) in scope.chunks_in(saved) {
        let mut chunk = EntityChunk::clone(chunk);
        chunk.relink(&|id| ids.get(&id).copied());
        for old in chunk.ids(number, slots & chunk.loaded()) {
            let (slot, new) = (old.slot(), ids[&old]);
            live.edit(new.chunk(), |ours| ours.disabled.set(new.slot(), chunk.disabled.has(slot)));
            for (column, value) in chunk.columns.iter().filter_map(|column| Some((column, column.get(slot)?)))
            {
                live.set(new, &column.schema, value).disabled.set(new.slot(), column.disabled.has(slot));
            }
        }
    }
    Ok(ids)
}
