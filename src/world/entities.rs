//! The game's edits to entities: each is checked whole before anything changes, and then tracked.

use super::World;
use crate::entity::{Change, Entities, Id, SchemaRef};
use crate::error::{Result, error};
use crate::grid::{Mask, Name};

impl World {
    fn track(&mut self, change: Change, key: Option<&Name>, id: Id) {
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
                for column in chunk.columns.iter().filter(|column| column.present.has(id.slot())) {
                    self.state.tracking.record(Change::Removed, Some(&column.schema.key), *id);
                }
            }
            self.state.entities.destroy(*id);
            self.track(Change::Destroyed, None, *id);
        }
        Ok(())
    }

    pub fn set_entity_enabled(&mut self, id: Id, enabled: bool) -> Result {
        self.state.entities.loaded_chunk_of(id)?;
        self.state.entities.edit(id.chunk(), |chunk| chunk.disabled.set(id.slot(), !enabled));
        Ok(())
    }

    /// A value that stays the same is no change, and stays shared with snapshots.
    pub fn set_components<'a>(
        &mut self,
        schema: &SchemaRef,
        values: impl Iterator<Item = (Id, &'a [u8])> + Clone,
    ) -> Result {
        for (id, value) in values.clone() {
            schema.check_length(value.len())?;
            self.state.entities.loaded_chunk_of(id)?;
        }
        for (id, value) in values {
            let change = match self.state.entities.get(id, schema)? {
                Some(old) if old == value => continue,
                Some(_) => Change::Changed,
                None => Change::Added,
            };
            self.state.entities.set(id, schema, value);
            self.track(change, Some(&schema.key), id);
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
                    .edit(id.chunk(), |chunk| chunk.remove(Mask::one(id.slot()), Some(&schema.key)));
                self.track(Change::Removed, Some(&schema.key), *id);
            }
        }
        Ok(())
    }

    pub fn component(&self, id: Id, schema: &SchemaRef) -> Result<&[u8]> {
        let value = self.state.entities.get(id, schema)?;
        value.ok_or_else(|| error!(NotFound, "{id} has no component {:?}", schema.key))
    }

    pub fn components(&self, ids: &[Id], schema: &SchemaRef) -> Result<Vec<&[u8]>> {
        let mut values = crate::limits::with_capacity(ids.len())?;
        for id in ids {
            values.push(self.component(*id, schema)?);
        }
        Ok(values)
    }

    pub fn is_component_enabled(&self, id: Id, schema: &SchemaRef) -> Result<bool> {
        self.component(id, schema)?;
        Ok(self
            .state
            .entities
            .chunk_of(id)?
            .column(schema)
            .is_some_and(|column| !column.disabled.has(id.slot())))
    }

    pub fn set_component_enabled(&mut self, id: Id, schema: &SchemaRef, enabled: bool) -> Result {
        if self.is_component_enabled(id, schema)? != enabled {
            let value = self.component(id, schema)?.to_vec();
            self.state.entities.set(id, schema, &value).disabled.set(id.slot(), !enabled);
            self.track(Change::Changed, Some(&schema.key), id);
        }
        Ok(())
    }
}
