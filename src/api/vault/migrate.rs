//! Bringing stored components and events to the registered versions of their types.

use super::contents::Access;
use super::setup::{RemovedType, Setup, TypeSetup};
use crate::base::Name;
use crate::base::error::{Result, ensure};
use crate::entity::{Column, Id, Queue, Schema, SchemaRef};
use crate::state::State;
use std::collections::BTreeMap;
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

impl TypeSetup {
    fn check(&self, stored: &Schema) -> Result {
        let (Schema { key, version, form, size, .. }, old) = (&*self.schema, stored.version);
        ensure!(
            old <= *version,
            Version,
            "type {key:?} is stored in version {old}, and this game reads up to {version}"
        );
        if old == *version {
            ensure!(
                (stored.form, stored.size) == (*form, *size),
                Version,
                "type {key:?} is stored as {} and registered as {}, both in version {version}; raise its \
                 version and give it a migration",
                stored.form.describe(stored.size),
                form.describe(*size)
            );
        } else {
            ensure!(
                self.migrate.is_some(),
                Version,
                "type {key:?} is stored in version {old}; give it a migration to {version}"
            );
        }
        Ok(())
    }

    fn convert(&self, world: &impl Access, stored: &Schema, entity: Id, value: &[u8]) -> Result<Vec<u8>> {
        self.check(stored)?;
        let Some(migrate) = self.migrate.as_ref().filter(|_| stored.version != self.schema.version) else {
            return Ok(value.to_vec());
        };
        check_world_lives(world)?;
        let new = migrate(entity, stored.version, value)
            .and_then(|new| self.schema.check_length(new.len()).map(|()| new));
        new.map_err(|error| {
            error.within(format_args!("migrating type {:?} from version {}", stored.key, stored.version))
        })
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

/// Says what [`migrate`] would refuse, without running a callback.
pub(super) fn check_types(state: &State, types: &Types) -> Result {
    for (key, setup) in outdated(state, types) {
        let columns = state.entities.columns_of(key).map(|(_, column)| &column.schema);
        columns
            .chain(state.events.0.get(key).map(|queue| &queue.schema))
            .try_for_each(|stored| setup.check(stored))?;
    }
    Ok(())
}

/// Runs the game's callbacks, so the caller holds no lock.
pub(super) fn migrate(world: &impl Access, state: &mut State, types: &Types) -> Result {
    for (key, setup) in outdated(state, types) {
        for (number, mut column) in state.entities.take_type(key) {
            if column.schema != setup.schema {
                let mut new = Column::new(&setup.schema);
                for id in state.entities.existing_chunk(number)?.ids(number, column.present) {
                    let old = column.get(id.index()).unwrap_or_default();
                    new.put(id.index(), Some(&setup.convert(world, &column.schema, id, old)?));
                }
                column = Arc::new(Column { disabled: column.disabled, ..new });
            }
            state.entities.lay(number, &column);
        }
        if let Some(queue) = state.events.0.get_mut(key) {
            let events = queue
                .events
                .iter()
                .map(|event| setup.convert(world, &queue.schema, Id(0), event).map(Into::into));
            let events = events.collect::<Result<_>>()?;
            *queue = Arc::new(Queue { schema: setup.schema.clone(), events, cursors: queue.cursors.clone() });
        }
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
            Some((state.entities.chunk(number)?.ids(number, column.present).collect(), column))
        });
        Orphans {
            key: key.clone(),
            migrator: migrator.clone(),
            columns: columns.collect(),
            queue: state.events.0.remove(key),
        }
    };
    let has_values = |orphans: &Orphans| !orphans.columns.is_empty() || orphans.queue.is_some();
    setup.removed_types.iter().map(take).filter(has_values).collect()
}

impl Orphans {
    pub fn hand_over(&self, world: &impl Access) -> Result {
        let components = self.columns.iter().flat_map(|(ids, column)| {
            let value = |id: &Id| {
                (
                    *id,
                    &column.schema,
                    column.get(id.index()).unwrap_or_default(),
                    !column.disabled.has(id.index()),
                )
            };
            ids.iter().map(value)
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
