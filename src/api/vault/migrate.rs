//! Bringing stored components and events to the registered versions of their types.

use super::contents::Access;
use super::setup::{RemovedType, Setup, TypeSetup};
use crate::base::Name;
use crate::base::error::{Error, Result};
use crate::base::limits::Budget;
use crate::entity::{Column, DroppedFields, EntityChunk, Id, Queue, Schema, SchemaRef, Want};
use crate::state::{Reading, State};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use triomphe::Arc;

pub(super) type Types = BTreeMap<Name, TypeSetup>;

/// A callback may destroy its world, and then none of that world's callbacks may run again.
fn check_world_lives(world: &impl Access) -> Result {
    world.with(|_| Ok(()))
}

/// The schemas of a state's components and events; among them perhaps some that it no longer uses.
pub(super) fn schemas(state: &State) -> impl Iterator<Item = &SchemaRef> {
    state.entities.schemas().chain(state.events.queues().map(|queue| &queue.schema))
}

/// Converts the values of one stored type.
struct Converter<'a> {
    setup: &'a TypeSetup,
    stored: SchemaRef,
    reading: Reading,
}

impl<'a> Converter<'a> {
    fn new(setup: &'a TypeSetup, stored: &SchemaRef) -> Result<Self> {
        Ok(Self { setup, stored: stored.clone(), reading: setup.version().reading(stored)? })
    }

    /// `entity` is 0 for an event.
    fn convert(&self, world: &impl Access, entity: Id, value: &[u8]) -> Result<Vec<u8>> {
        let TypeSetup { schema, migrate, defaults, .. } = self.setup;
        let mut new = Vec::new();
        match (&self.reading, migrate) {
            (Reading::ByName(conversion), _) => conversion.convert(value, defaults, &mut new)?,
            (Reading::ByMigration, Some(migrate)) => {
                check_world_lives(world)?;
                new = migrate(entity, self.stored.version, value)?;
                schema.check_length(new.len())?;
            }
            _ => new.extend_from_slice(value),
        }
        schema.fields.clear_padding(&mut new, schema.size as usize);
        Ok(new)
    }

    fn failure(&self, error: Error, whose: impl std::fmt::Display) -> Error {
        let Schema { key, version, .. } = &*self.stored;
        match self.reading {
            Reading::ByMigration => {
                error.within(format_args!("migrating type {key:?} from version {version}"))
            }
            _ => error.within(format_args!("type {key:?} of {whose}")),
        }
    }

    fn column(&self, world: &impl Access, number: u64, chunk: &EntityChunk, old: &Column) -> Result<Column> {
        let mut new = Column { disabled: old.disabled, ..Column::new(&self.setup.schema) };
        for (index, value) in old.values() {
            let id = chunk.id_at(number, index);
            let whose = || chunk.key_at(index).map_or(id.to_string(), |key| format!("entity {key:?}"));
            new.push(index, &self.convert(world, id, value).map_err(|error| self.failure(error, whose()))?);
        }
        Ok(new)
    }

    fn queue(&self, world: &impl Access, old: &Queue) -> Result<Queue> {
        let events = old.events.iter().map(|event| self.convert(world, Id(0), event).map(Into::into));
        let events = events.collect::<Result<_>>().map_err(|error| self.failure(error, "an event"))?;
        Ok(Queue { schema: self.setup.schema.clone(), events, cursors: old.cursors.clone() })
    }

    fn count_dropped(&self, values: usize, dropped: &mut DroppedFields) {
        if let Reading::ByName(conversion) = &self.reading {
            dropped.count(conversion, values);
        }
    }

    fn new_name(&self, field: &Name) -> Option<Name> {
        let Reading::ByName(conversion) = &self.reading else { return None };
        conversion.matched_fields().find(|(old, _)| old.name == *field).map(|(_, new)| new.name.clone())
    }
}

fn outdated<'a>(state: &State, types: &'a Types) -> BTreeMap<&'a Name, &'a TypeSetup> {
    let differing =
        |stored: &SchemaRef| types.get_key_value(&stored.key).filter(|(_, setup)| setup.schema != *stored);
    if types.is_empty() { BTreeMap::new() } else { schemas(state).filter_map(differing).collect() }
}

/// Whether [`migrate`] would leave the state as it is.
pub(super) fn fits_types(state: &State, types: &Types) -> bool {
    outdated(state, types).is_empty()
}

/// The key of a type that [`migrate`] would change.
pub(super) fn first_outdated<'a>(state: &State, types: &'a Types) -> Option<&'a Name> {
    outdated(state, types).into_keys().next()
}

/// Says which types [`migrate`] would refuse, without running a callback. It gives those that need none.
pub(super) fn check_types(state: &State, types: &Types) -> Result<Types> {
    let mut without_callback = Types::new();
    for (key, setup) in outdated(state, types) {
        let columns = state.entities.columns_of(key).map(|(_, column)| &column.schema);
        let stored: BTreeSet<_> =
            columns.chain(state.events.by_key.get(key).map(|queue| &queue.schema)).collect();
        let readings = stored.into_iter().map(|stored| setup.version().reading(stored));
        if !readings
            .collect::<Result<Vec<_>>>()?
            .iter()
            .any(|reading| matches!(reading, Reading::ByMigration))
        {
            without_callback.insert(key.clone(), setup.clone());
        }
    }
    Ok(without_callback)
}

/// Runs the game's callbacks, so the caller holds no lock.
pub(super) fn migrate(world: &impl Access, state: &mut State, types: &Types) -> Result<DroppedFields> {
    let mut dropped = DroppedFields::default();
    for (key, setup) in outdated(state, types) {
        if !state.entities.schemas_of(key).is_empty() {
            state.bring_entities(Want::ALL)?;
        }
        migrate_components(world, state, setup, &mut dropped)?;
        if let Some(queue) = state.events.by_key.get_mut(key) {
            let converter = Converter::new(setup, &queue.schema)?;
            converter.count_dropped(queue.events.len(), &mut dropped);
            *queue = Arc::new(converter.queue(world, queue)?);
        }
    }
    Ok(dropped)
}

fn migrate_components(
    world: &impl Access,
    state: &mut State,
    setup: &TypeSetup,
    dropped: &mut DroppedFields,
) -> Result {
    let key = &setup.schema.key;
    let mut converters: BTreeMap<SchemaRef, Converter> = BTreeMap::new();
    let mut had_new_layout = false;
    let mut meter = Budget::unlimited();
    for (number, mut column) in state.entities.take_type(key) {
        had_new_layout |= column.schema == setup.schema;
        if column.schema != setup.schema {
            let converter = match converters.entry(column.schema.clone()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(room) => room.insert(Converter::new(setup, &column.schema)?),
            };
            converter.count_dropped(column.present.count(), dropped);
            let chunk = state.entities.stored(number).expect("a column was just taken from it");
            column = Arc::new(converter.column(world, number, chunk, &column)?);
            meter.spend_bytes(size_of::<Column>() + column.data.capacity())?;
        }
        state.entities.lay(number, &column);
    }
    // Marks name the fields of the baseline's layout. That is an old one only if the type is registered after them.
    if let Some(converter) = converters.values().next_back().filter(|_| !had_new_layout) {
        state.kept.entities.rename_fields(key, |field| converter.new_name(field));
    }
    Ok(())
}

/// The values of a removed type, taken out of a state for its migrator.
pub(super) struct Orphans {
    key: Name,
    migrator: RemovedType,
    columns: Vec<(Vec<Id>, Arc<Column>)>,
    queue: Option<Arc<Queue>>,
}

pub(super) fn take_removed_types(state: &mut State, setup: &Setup) -> Vec<Orphans> {
    let take = |(key, migrator): (&Name, &RemovedType)| {
        let columns = state.entities.take_type(key).into_iter().filter_map(|(number, column)| {
            Some((state.entities.stored(number)?.list_ids(number, column.present), column))
        });
        Orphans {
            key: key.clone(),
            migrator: migrator.clone(),
            columns: columns.collect(),
            queue: state.events.by_key.remove(key),
        }
    };
    let has_values = |orphans: &Orphans| !orphans.columns.is_empty() || orphans.queue.is_some();
    setup.removed_types.iter().map(take).filter(has_values).collect()
}

impl Orphans {
    pub fn hand_over(&self, world: &impl Access) -> Result {
        let ids = self.columns.iter().flat_map(|(ids, _)| ids).copied().filter(|id| id.is_keyed());
        let generated = world.with(|vault| vault.live.supply_bare(ids))?;
        let result = self.run_migrator(world);
        result.and(world.with(|vault| vault.live.evict_bare(&generated)))
    }

    fn run_migrator(&self, world: &impl Access) -> Result {
        let components = self.columns.iter().flat_map(|(ids, column)| {
            let values = ids.iter().zip(column.values());
            values.map(|(id, (index, value))| (*id, &column.schema, value, !column.disabled.has(index)))
        });
        let events = self
            .queue
            .iter()
            .flat_map(|queue| queue.events.iter().map(|event| (Id(0), &queue.schema, &**event, true)));
        let result = components.chain(events).try_for_each(|(id, schema, value, enabled)| {
            check_world_lives(world)?;
            (self.migrator)(id, schema.version, value, enabled)
        });
        result.map_err(|error| error.within(format_args!("migrating the removed type {:?}", self.key)))
    }
}
