//! The registrations that run callbacks, because the world may already hold something of what is registered.

use super::attempts::until_settled;
use super::commit::Registered;
use super::contents::{Access, Vault, keeping_history};
use super::delivery::load_late_section;
use super::migrate::{Types, migrate};
use super::setup::{SectionSetup, TypeSetup};
use crate::base::error::Result;
use crate::delta::rebased;
use crate::entity::SchemaRef;
use crate::state::{Baseline, State};
use triomphe::Arc;

/// Registers a section. If a load or restore has already passed its turn, it gets its bytes here.
pub fn register_section(world: &impl Access, section: SectionSetup) -> Result {
    let overdue = world.with(|vault| {
        let section = vault.setup_mut().register_section(section)?.clone();
        let is_overdue = section.callbacks.is_some() && vault.underway.has_passed(&section);
        let stored = vault.live.state.sections.get(&section.id).filter(|_| is_overdue).cloned();
        Ok(stored.map(|stored| (section, stored)))
    })?;
    let Some((section, stored)) = overdue else { return Ok(()) };
    let result = keeping_history(world, || load_late_section(world, &section, &stored));
    if result.is_err() {
        // Left registered, it would write over the bytes that it could not read.
        world.with(|vault| match vault.setup.section_by_serial(section.serial) {
            Some(_) => vault.setup_mut().unregister_section(&section.id),
            None => Ok(()),
        })?;
    }
    result
}

/// Registers a type, and migrates what the world holds of it.
pub fn register_type(world: &impl Access, setup: TypeSetup) -> Result {
    let only = Types::from([(setup.schema.key.clone(), setup.clone())]);
    let attempt = || {
        let outdated = world.with(|vault| {
            vault.setup.check_room_for_type(&setup.schema.key)?;
            let held = Held::by(vault);
            if held.states().all(|state| fits_type(state, &setup.schema)) {
                // Otherwise the copy's share of the registrations would have to be copied to add to them.
                drop(held);
                return vault.setup_mut().register_type(setup.clone()).map(|()| None);
            }
            Ok(Some(held))
        })?;
        let Some(original) = outdated else { return Ok(Some(())) };
        let migrated = original.migrated(world, &only)?;
        world.with(|vault| {
            if !original.is_same_as(&Held::by(vault)) {
                return Ok(None);
            }
            vault.setup_mut().register_type(setup.clone())?;
            migrated.put_into(vault);
            Ok(Some(()))
        })
    };
    keeping_history(world, || until_settled("the world's entities, events or types", attempt))
}

/// Whether all that a state holds of a type has this schema.
fn fits_type(state: &State, schema: &SchemaRef) -> bool {
    let of_events = state.events.by_key.get(&schema.key).map(|queue| &queue.schema);
    state.entities.schemas_of(&schema.key).iter().chain(of_events).all(|stored| stored == schema)
}

/// Every state that must always fit the registered types.
#[derive(Clone)]
struct Held {
    live: State,
    registered: Registered,
    /// What the transactions under way go back to if they are refused.
    before: Vec<Arc<State>>,
}

impl Held {
    fn by(vault: &mut Vault) -> Self {
        let before = vault.underway.states_before().map(|state| state.clone()).collect();
        Self { live: vault.live.state.clone(), registered: Registered::on(vault), before }
    }

    fn states(&self) -> impl Iterator<Item = &State> {
        let shipped = self.registered.baseline.iter().map(|baseline| &baseline.state);
        shipped.chain([&self.live]).chain(self.before.iter().map(Arc::as_ref))
    }

    fn migrated(&self, world: &impl Access, types: &Types) -> Result<Self> {
        let mut new = self.clone();
        migrate(world, &mut new.live, types)?;
        if let Some(baseline) = &mut new.registered.baseline {
            let mut shipped = baseline.state.clone();
            migrate(world, &mut shipped, types)?;
            new.live = rebased(&new.live, &shipped)?;
            *baseline = Baseline::new(shipped).into();
        }
        for state in &mut new.before {
            migrate(world, Arc::make_mut(state), types)?;
        }
        Ok(new)
    }

    /// Compares only what [`Self::put_into`] replaces.
    fn is_same_as(&self, other: &Self) -> bool {
        let digests = |state: &State| (state.entities.digest(), state.paging.away(), state.events.digest());
        self.registered.setup.types.len() == other.registered.setup.types.len()
            && self.registered.has_baseline_of(&other.registered)
            && self.before.iter().map(Arc::as_ptr).eq(other.before.iter().map(Arc::as_ptr))
            && digests(&self.live) == digests(&other.live)
    }

    fn put_into(self, vault: &mut Vault) {
        vault.live.state.entities = self.live.entities;
        vault.live.state.paging = self.live.paging;
        vault.live.state.events = self.live.events;
        vault.live.baseline = self.registered.baseline;
        for (state, migrated) in vault.underway.states_before().zip(self.before) {
            *state = migrated;
        }
    }
}
