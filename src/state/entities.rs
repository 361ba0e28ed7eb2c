//! The game's edits to entities: each is checked whole before anything changes, and then tracked.

use super::{Aspect, LiveState, State};
use crate::base::error::Result;
use crate::base::{Mask, Name};
use crate::entity::{Change, Entities, Id, SchemaRef};

impl LiveState {
    fn track(&mut self, change: Change, key: Option<&Name>, id: Id) {
        if let Some(key) = key {
            self.state.kept.entities.unmark_component(id, key);
        }
        if self.tracked_ticks > 0 {
            self.state.tracking.record(change, key, id);
        }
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

    pub fn destroy_entities(&mut self, ids: &[Id]) -> Result {
        ids.iter().try_for_each(|id| self.state.entities.chunk_of(*id).map(drop))?;
        for id in ids {
            // An id that is listed twice is stale the second time.
            let Ok(chunk) = self.state.entities.chunk_of(*id) else { continue };
            if self.tracked_ticks > 0 {
                for column in chunk.columns.iter().filter(|column| column.present.has(id.index())) {
                    self.state.tracking.record(Change::Removed, Some(&column.schema.key), *id);
                }
            }
            self.state.entities.destroy(*id);
            self.state.kept.entities.remove(id.chunk(), None, Mask::one(id.index()));
            self.state.kept.receipts.remove(id.chunk(), Mask::one(id.index()));
            self.track(Change::Destroyed, None, *id);
        }
        Ok(())
    }

    pub fn set_entity_enabled(&mut self, id: Id, enabled: bool) -> Result {
        if self.state.entities.loaded_chunk_of(id)?.disabled.has(id.index()) == enabled {
            self.state.entities.edit(id.chunk(), |chunk| chunk.disabled.set(id.index(), !enabled));
            self.state.kept.entities.remove(id.chunk(), Some(&Aspect::Enabled), Mask::one(id.index()));
        }
        Ok(())
    }

    /// A value that stays the same is no change, and stays shared with snapshots.
    pub fn set_components<'a>(
        &mut self,
        schema: &SchemaRef,
        values: impl Iterator<Item = (Id, &'a [u8])> + Clone,
    ) -> Result {
        let mut finder = self.state.entities.finder(schema);
        for (id, value) in values.clone() {
            schema.check_length(value.len())?;
            finder.check(id)?;
        }
        let State { entities, tracking, kept, .. } = &mut self.state;
        let mut track = |existed: bool, id| {
            kept.entities.unmark_component(id, &schema.key);
            if self.tracked_ticks > 0 {
                tracking.record(if existed { Change::Changed } else { Change::Added }, Some(&schema.key), id);
            }
        };
        // A run of entities in one chunk finds its column once, and copies it only at the first change.
        let mut values = values.peekable();
        while let Some(number) = values.peek().map(|(id, _)| id.chunk()) {
            let mut run = std::iter::from_fn(|| values.next_if(|(id, _)| id.chunk() == number));
            let shared = entities.chunk(number).and_then(|chunk| chunk.column(schema));
            let old = |id: Id| shared.and_then(|column| column.get(id.index()));
            let Some((id, value)) = run.find(|(id, value)| old(*id) != Some(value)) else { continue };
            track(old(id).is_some(), id);
            let column = entities.set(id, schema, value);
            for (id, value) in run {
                let old = column.get(id.index());
                if old != Some(value) {
                    track(old.is_some(), id);
                    column.put(id.index(), Some(value));
                }
            }
        }
        Ok(())
    }

    /// Passes over entities that lack the component.
    pub fn remove_components(&mut self, schema: &SchemaRef, ids: &[Id]) -> Result {
        ids.iter().try_for_each(|id| self.state.entities.loaded_chunk_of(*id).map(drop))?;
        for id in ids {
            if self.state.entities.get(*id, schema)?.is_some() {
                self.state
                    .entities
                    .edit(id.chunk(), |chunk| chunk.remove(Mask::one(id.index()), Some(&schema.key)));
                self.track(Change::Removed, Some(&schema.key), *id);
            }
        }
        Ok(())
    }

    pub fn component(&self, id: Id, schema: &SchemaRef) -> Result<&[u8]> {
        self.state.entities.finder(schema).value(id)
    }

    /// The values of entities that all have the component.
    pub fn components<'a>(
        &'a self,
        ids: &[Id],
        schema: &SchemaRef,
    ) -> Result<impl Iterator<Item = &'a [u8]> + Clone> {
        let mut finder = self.state.entities.finder(schema);
        ids.iter().try_for_each(|id| finder.check_has(*id).map(drop))?;
        Ok(ids.iter().map(move |id| finder.value(*id).expect("checked above")))
    }

    pub fn is_component_enabled(&self, id: Id, schema: &SchemaRef) -> Result<bool> {
        self.component(id, schema)?;
        Ok(self
            .state
            .entities
            .chunk_of(id)?
            .column(schema)
            .is_some_and(|column| !column.disabled.has(id.index())))
    }

    pub fn set_component_enabled(&mut self, id: Id, schema: &SchemaRef, enabled: bool) -> Result {
        if self.is_component_enabled(id, schema)? != enabled {
            let value = self.component(id, schema)?.to_vec();
            self.state.entities.set(id, schema, &value).disabled.set(id.index(), !enabled);
            self.track(Change::Changed, Some(&schema.key), id);
        }
        Ok(())
    }
}
