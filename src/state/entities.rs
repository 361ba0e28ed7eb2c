//! The game's edits to entities: each is checked whole before anything changes, and then tracked.

use super::{Aspect, LiveState, Marked};
use crate::base::error::Result;
use crate::base::limits::{probe, with_capacity};
use crate::base::{Mask, Name};
use crate::entity::{CHUNKS, Change, Entities, Id, MOVES, SLOTS, SchemaRef, Values, Write};

/// An id in the tracking log, whose buckets double while they grow.
const TRACKED_BYTES: u64 = 2 * size_of::<Id>() as u64;

impl LiveState {
    /// The memory that the log takes for this many changes.
    fn memory_to_track(&self, changes: usize) -> u64 {
        if self.tracked_ticks > 0 { (changes as u64).saturating_mul(TRACKED_BYTES) } else { 0 }
    }

    /// Checks for the memory to edit one type, or all, of these entities, and for `more`.
    fn probe_edit(&self, ids: &[Id], key: Option<&str>, more: u64) -> Result {
        let copies = self.state.entities.memory_to_edit(ids.len(), |at| ids[at], key);
        probe(copies.saturating_add(self.memory_to_track(ids.len())).saturating_add(more))
    }

    pub(super) fn track(&mut self, change: Change, key: Option<&Name>, id: Id) {
        // A move is no component of the game's.
        if self.tracked_ticks > 0 && key != Some(&MOVES.key) {
            self.state.tracking.entry(change, key).insert(id);
        }
    }

    /// Removes the marks that a change to a component has ended: its own, and those of the fields that changed.
    fn unmark(&mut self, id: Id, schema: &SchemaRef) {
        let Some(baseline) = self.baseline.as_ref().filter(|_| !self.state.kept.entities.is_empty()) else {
            return;
        };
        let entities = &self.state.entities;
        let is_as_shipped = |name: &Option<Name>| {
            let [ours, shipped] =
                [entities, &baseline.state.entities].map(|all| all.spot(id)?.component(schema));
            let field = schema.fields.iter().find(|field| Some(&field.name) == name.as_ref());
            ours.zip(shipped).is_some_and(|(ours, shipped)| ours.agrees_with(shipped, field))
        };
        self.state.kept.entities.remove_where(id.chunk(), Mask::one(id.index()), |marked| match marked {
            Marked::Aspect(Aspect::Component(key)) => *key == schema.key,
            Marked::Aspect(Aspect::Enabled) => false,
            Marked::Field { key, name } => *key == schema.key && !is_as_shipped(name),
        });
    }

    fn note_change(&mut self, change: Change, schema: &SchemaRef, id: Id) {
        self.unmark(id, schema);
        self.track(change, Some(&schema.key), id);
        self.settle_changes(&[id], schema);
    }

    /// Runs one of the store's ways to create entities, which gets the baseline's entities too.
    pub fn create_entities(
        &mut self,
        create: impl FnOnce(&mut Entities, Option<&Entities>) -> Result<Vec<Id>>,
    ) -> Result<Vec<Id>> {
        let ids = create(
            &mut self.state.entities,
            self.baseline.as_ref().map(|baseline| &baseline.state.entities),
        )?;
        ids.iter().for_each(|id| self.track(Change::Created, None, *id));
        Ok(ids)
    }

    pub fn create_in_cluster(&mut self, cluster: &Name, count: usize) -> Result<Vec<Id>> {
        // Beside the log, this covers the list of ids and the chunks. A count that is too large is refused later.
        let fits = count as u64 <= CHUNKS * SLOTS as u64 / 2;
        probe(if fits { 2 * self.memory_to_track(count) } else { 0 })?;
        self.create_entities(|entities, baseline| entities.create(cluster, count, baseline))
    }

    pub fn destroy_entities(&mut self, ids: &[Id]) -> Result {
        ids.iter().try_for_each(|id| self.state.entities.locate(*id).map(drop))?;
        let components =
            ids.first().and_then(|id| self.state.entities.spot(*id)).map_or(0, |spot| spot.columns().count());
        // Each slot also counts how often it was freed.
        let counters = 2 * size_of::<u32>() as u64 * ids.len() as u64;
        self.probe_edit(ids, None, counters + self.memory_to_track(ids.len().saturating_mul(components)))?;
        for id in ids.iter().copied() {
            // An id that is listed twice is stale the second time.
            let Ok(spot) = self.state.entities.locate(id) else { continue };
            if self.tracked_ticks > 0 {
                for key in spot.columns().map(|column| column.schema.key.clone()).collect::<Vec<_>>() {
                    self.track(Change::Removed, Some(&key), id);
                }
            }
            self.state.entities.destroy(id);
            self.state.kept.entities.remove(id.chunk(), Mask::one(id.index()));
            self.state.kept.receipts.remove(id.chunk(), Mask::one(id.index()));
            self.track(Change::Destroyed, None, id);
        }
        Ok(())
    }

    pub fn set_entity_enabled(&mut self, id: Id, enabled: bool) -> Result {
        let spot = self.state.entities.locate_loaded(id)?;
        if spot.chunk.disabled.has(spot.index) == enabled {
            self.state.entities.edit_entity(id, |chunk, index| chunk.disabled.set(index, !enabled));
            let is_flag = |marked: &Marked| *marked == Marked::Aspect(Aspect::Enabled);
            self.state.kept.entities.remove_where(id.chunk(), Mask::one(id.index()), is_flag);
        }
        Ok(())
    }

    pub fn move_entity(&mut self, id: Id, cluster: &str) -> Result {
        let spot = self.state.entities.locate_loaded(id)?;
        if spot.chunk.cluster_at(spot.index) != cluster {
            self.state.entities.edit_entity(id, |chunk, index| chunk.move_to(Mask::one(index), cluster));
            self.unmark(id, &MOVES);
            self.settle_move(id);
        }
        Ok(())
    }

    pub fn drop_cluster(&mut self, cluster: &str) -> Result {
        let shipped = self.baseline.as_ref().map(|baseline| &baseline.state.entities);
        for number in self.state.entities.drop_cluster(cluster, shipped)? {
            self.state.kept.forget_origin_of_chunk(number);
        }
        // The game need not evict it to have it forgotten.
        if self.state.paging.source().is_some() && self.state.entities.stored_in(Some(cluster)).is_empty() {
            self.state.paging.evicted.insert(&cluster.into(), ());
        }
        Ok(())
    }

    /// A value that stays the same is no change, and stays shared with snapshots.
    pub fn set_component(&mut self, id: Id, schema: &SchemaRef, value: &[u8]) -> Result {
        schema.check_length(value.len())?;
        let value = schema.without_padding(value);
        let spot = self.state.entities.locate_loaded(id)?;
        let old = spot.value(schema);
        if old != Some(&value) {
            let change = if old.is_some() { Change::Changed } else { Change::Added };
            self.state.entities.set_at(spot.place(), schema, &value, None);
            self.note_change(change, schema, id);
        }
        Ok(())
    }

    /// Like [`Self::set_component`] for many. The values must be of lengths that the schema allows.
    pub fn set_components(&mut self, ids: &[Id], schema: &SchemaRef, values: Values) -> Result {
        // One by one, a value that a later one replaces would be tracked, and would clear marks.
        let leaves_traces = self.tracked_ticks > 0 || !self.state.kept.entities.is_empty();
        if self.state.entities.are_scattered(ids) && !(leaves_traces && has_repeats(ids)?) {
            ids.iter().try_for_each(|id| self.state.entities.locate_loaded(*id).map(drop))?;
            self.probe_edit(ids, Some(&schema.key), 2 * values.length(ids.len(), schema))?;
            return ids
                .iter()
                .enumerate()
                .try_for_each(|(at, id)| self.set_component(*id, schema, values.at(at, schema)));
        }
        let writes = self.state.entities.plan_writes(ids, schema, values)?;
        let copies: u64 = writes.iter().map(|write| write.memory as u64).sum();
        probe(copies + self.memory_to_track(ids.len()))?;
        for write in writes {
            let marked = self.track_write(&write, schema);
            self.state.entities.write(write);
            marked.into_iter().for_each(|id| self.unmark(id, schema));
        }
        self.settle_changes(ids, schema);
        Ok(())
    }

    /// Tracks a write that is about to be made. It gives the entities that it changes, if any of them may have marks.
    fn track_write(&mut self, write: &Write, schema: &SchemaRef) -> Vec<Id> {
        let chunk =
            self.state.entities.stored(write.number).expect("the write was planned on these entities");
        let marks = &self.state.kept.entities;
        let may_have_marks =
            if chunk.is_shelf() { !marks.is_empty() } else { marks.chunk(write.number).is_some() };
        if self.tracked_ticks == 0 && !may_have_marks {
            return Vec::new();
        }
        let changed = write.changed(chunk);
        for (change, slots) in [(Change::Added, write.added), (Change::Changed, changed)] {
            if self.tracked_ticks > 0 && !slots.is_empty() {
                let ids = chunk.list_ids(write.number, slots);
                self.state.tracking.entry(change, Some(&schema.key)).insert_of_chunk(ids);
            }
        }
        chunk.list_ids(write.number, if may_have_marks { changed | write.added } else { Mask::NONE })
    }

    /// Passes over entities that lack the component.
    pub fn remove_components(&mut self, schema: &SchemaRef, ids: &[Id]) -> Result {
        ids.iter().try_for_each(|id| self.state.entities.locate_loaded(*id).map(drop))?;
        self.probe_edit(ids, Some(&schema.key), 0)?;
        for id in ids.iter().copied() {
            if self.state.entities.get(id, schema)?.is_some() {
                self.state
                    .entities
                    .edit_entity(id, |chunk, index| chunk.remove(Mask::one(index), Some(&schema.key)));
                self.note_change(Change::Removed, schema, id);
            }
        }
        Ok(())
    }

    pub fn set_component_enabled(&mut self, id: Id, schema: &SchemaRef, enabled: bool) -> Result {
        let old = self.state.entities.component(id, schema)?;
        if old.is_enabled != enabled {
            let value = old.value.to_vec();
            self.state.entities.set(id, schema, &value, Some(enabled));
            self.note_change(Change::Changed, schema, id);
        }
        Ok(())
    }
}

fn has_repeats(ids: &[Id]) -> Result<bool> {
    let mut sorted = with_capacity(ids.len())?;
    sorted.extend_from_slice(ids);
    sorted.sort_unstable();
    Ok(sorted.windows(2).any(|pair| pair[0] == pair[1]))
}
