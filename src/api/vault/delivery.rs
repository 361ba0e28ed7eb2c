//! Handing a state that was swapped in to the game: removed types' values first, then each section in its turn.
//!
//! Each callback is looked up just before it runs. So one that was removed meanwhile does not run, and one that
//! was registered meanwhile does.

use super::arrival::Arrival;
use super::attempts::Rounds;
use super::contents::{Access, Vault};
use super::migrate::{Orphans, take_removed_types};
use super::setup::{SectionSetup, Serial};
use super::underway::Stage;
use crate::base::error::Result;
use crate::format::Level;
use crate::state::Section;
use triomphe::Arc;

pub(super) enum Turn {
    Orphans(Vec<Orphans>),
    Section(SectionTurn),
}

pub(super) struct SectionTurn {
    section: SectionSetup,
    stored: Section,
    runs_executor: bool,
    /// It was registered too late for the state before to have its bytes.
    needs_backup: bool,
}

/// One walk over the callbacks, for the transaction of this number.
pub(super) struct Delivery {
    number: u64,
    rounds: Rounds,
    removed_types_seen: usize,
    /// The section whose load callback failed.
    pub refuser: Option<Serial>,
}

impl Delivery {
    pub fn new(number: u64) -> Self {
        Self { number, rounds: Rounds::default(), removed_types_seen: 0, refuser: None }
    }

    /// The next callback to run, or `None` when all have.
    pub fn next_turn(&mut self, vault: &mut Vault) -> Result<Option<Turn>> {
        let Vault { live: world, setup, underway, .. } = vault;
        let progress = underway.get(self.number);
        let is_delivering = matches!(progress.stage, Stage::Delivering);
        if is_delivering && self.removed_types_seen < setup.removed_types.len() {
            self.removed_types_seen = setup.removed_types.len();
            let orphans = take_removed_types(&mut world.state, setup);
            if !orphans.is_empty() {
                return Ok(Some(Turn::Orphans(orphans)));
            }
        }
        for section in setup.sections_from(progress.next) {
            let arrival = progress.due(section);
            if arrival == Arrival::Untouched {
                continue;
            }
            let is_late = is_delivering && section.serial >= progress.first_late;
            if is_late && section.callbacks.is_some() {
                progress.incoming.admit(section, &mut world.state.sections, world.baseline.as_deref())?;
            } else if is_late {
                // The game may have set a plain section's bytes since it registered it, and those stay.
                progress.incoming.check_version(section)?;
            }
            if section.callbacks.is_none() && section.executor.is_none() {
                continue;
            }
            let Some(stored) = world.state.sections.get(&section.id) else { continue };
            self.rounds.visit(section, setup)?;
            progress.next = section.serial;
            let refused = matches!(progress.stage, Stage::GivingBack { refuser, .. } if refuser == Some(section.serial));
            return Ok(Some(Turn::Section(SectionTurn {
                section: section.clone(),
                stored: stored.clone(),
                runs_executor: arrival == Arrival::Loaded && !refused,
                needs_backup: is_late,
            })));
        }
        Ok(None)
    }

    /// Runs the game's callbacks, so the caller holds no lock.
    pub fn take_turn(&mut self, world: &impl Access, turn: Turn) -> Result {
        match turn {
            Turn::Orphans(orphans) => orphans.iter().try_for_each(|orphans| orphans.hand_over(world)),
            Turn::Section(turn) => self.deliver(world, &turn),
        }
    }

    fn deliver(&mut self, world: &impl Access, turn: &SectionTurn) -> Result {
        let SectionTurn { section, stored, .. } = turn;
        let loaded =
            if turn.needs_backup { load_late_section(world, section, stored) } else { section.load(stored) };
        if loaded.is_err() {
            self.refuser = Some(section.serial);
        }
        let executor = world.with(|vault| {
            vault.underway.get(self.number).next = section.serial + 1;
            Ok(vault.setup.section_by_serial(section.serial).and_then(|section| section.executor.clone()))
        })?;
        loaded?;
        if let Some(executor) = executor.filter(|_| turn.runs_executor) {
            executor();
        }
        Ok(())
    }
}

/// Loads a section that was registered during a transaction. If the state to go back to has no bytes for it,
/// it saves first, so that a refusal can still give it its earlier state.
pub(super) fn load_late_section(world: &impl Access, section: &SectionSetup, stored: &Section) -> Result {
    let is_registered = |vault: &Vault| vault.setup.section_by_serial(section.serial).is_some();
    let needs_backup = world.with(|vault| {
        let lacks_bytes =
            vault.underway.states_before().any(|state| state.sections.get(&section.id).is_none());
        Ok(lacks_bytes && is_registered(vault))
    })?;
    let backup = if needs_backup { section.save(Level::Low)? } else { None };
    let still_registered = world.with(|vault| {
        for state in vault.underway.states_before().filter(|state| state.sections.get(&section.id).is_none())
        {
            Arc::make_mut(state).sections.put(&section.id, backup.clone());
        }
        Ok(is_registered(vault))
    })?;
    if still_registered { section.load(stored) } else { Ok(()) }
}
