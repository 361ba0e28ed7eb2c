//! The one transaction through which loads, patches, restores, resets, undo and redo replace a world's state.
//!
//! 1. **Prepare** the new state, under no lock, since migrations are the game's code.
//! 2. **Check**, under the lock, that it still fits what is registered, and otherwise prepare again.
//! 3. **Swap** the state in and change the history, under the same hold of the lock.
//! 4. **Deliver** it to the game's callbacks. If one refuses, the state and the history go back.

use super::arrival::{Coverage, Incoming};
use super::attempts::until_settled;
use super::capture::with_fresh_sections;
use super::contents::{Access, Vault};
use super::delivery::{Delivery, Turn};
use super::migrate::fits_types;
use super::setup::{Serial, Setup};
use super::underway::Stage;
use crate::base::error::Result;
use crate::format::Level;
use crate::state::{Baseline, Direction, History, State, Supplied};
use std::sync::Arc;

/// What a world had registered at one moment.
#[derive(Clone)]
pub(super) struct Registered {
    pub setup: Arc<Setup>,
    pub baseline: Option<Arc<Baseline>>,
}

impl Registered {
    pub fn on(vault: &Vault) -> Self {
        Self { setup: vault.setup.clone(), baseline: vault.live.baseline.clone() }
    }

    /// Whether a state that was migrated to these types fits the world's. Types are only ever added.
    pub fn still_fits(&self, state: &State, vault: &Vault) -> bool {
        self.setup.types.len() == vault.setup.types.len() || fits_types(state, &vault.setup.types)
    }

    pub fn has_baseline_of(&self, other: &Self) -> bool {
        self.baseline.as_ref().map(Arc::as_ptr) == other.baseline.as_ref().map(Arc::as_ptr)
    }
}

/// A way to come by a new state.
pub(super) trait Change {
    /// Does the slow work and runs the migrations, under no lock. It may be called again.
    fn prepare(&mut self, world: &impl Access, registered: &Registered) -> Result<Coverage>;

    /// Gives the new state under the lock, or `None` if what was prepared for `registered` no longer serves.
    fn check(&mut self, vault: &mut Vault, registered: &Registered) -> Result<Option<State>>;

    fn history_change(&self) -> HistoryChange;

    /// Whether the caller may still call [`Transaction::roll_back`] after the sections have accepted the state.
    fn stays_revocable(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub(super) enum HistoryChange {
    None,
    StartOver,
    Step(Direction),
}

/// Keep it while the hooks are told, so that sections which they register still get their bytes.
pub(super) struct Transaction<'a, W: Access> {
    world: &'a W,
    number: u64,
    before: Beside,
}

/// What lies beside the state, and goes back with it.
struct Beside {
    history: History,
    /// Only if the change dropped it.
    supplied: Option<Supplied>,
}

/// What the hold of the lock that swapped a state in leaves to be done.
struct Swapped {
    number: u64,
    before: Beside,
    delivery: Delivery,
    first_turn: Result<Option<Turn>>,
}

impl<'a, W: Access> Transaction<'a, W> {
    /// Puts the new state into the world, all or nothing.
    pub fn commit(world: &'a W, change: &mut impl Change) -> Result<Self> {
        // The old state is freed when this function ends, and so not under the lock.
        let mut replaced = None;
        let swapped = until_settled("the world's types, update records or baseline", || {
            let registered = world.with(|vault| Ok(Registered::on(vault)))?;
            let coverage = change.prepare(world, &registered)?;
            // The sections save first, so that a refusal can give them their state back.
            with_fresh_sections(
                world,
                Level::Low,
                |section| coverage.needs_fresh(section),
                |vault| {
                    let Some(state) = change.check(vault, &registered)? else { return Ok(None) };
                    let history = vault.live.history.backup();
                    let number = swap(vault, state, coverage.clone(), change.history_change())?;
                    // Another game may have another seed.
                    let starts_over = matches!(change.history_change(), HistoryChange::StartOver);
                    let supplied = starts_over.then(|| std::mem::take(&mut vault.live.supplied));
                    let before = Beside { history, supplied };
                    let mut delivery = Delivery::new(number);
                    let first_turn = delivery.next_turn(vault);
                    if matches!(first_turn, Ok(None)) {
                        replaced = accept(vault, number, change);
                    }
                    Ok(Some(Swapped { number, before, delivery, first_turn }))
                },
            )
        })?;

        let Swapped { number, before, mut delivery, first_turn } = swapped;
        let transaction = Self { world, number, before };
        let delivered = first_turn.and_then(|mut next_turn| {
            while let Some(turn) = next_turn {
                delivery.take_turn(world, turn)?;
                next_turn = world.with(|vault| {
                    let turn = delivery.next_turn(vault)?;
                    if turn.is_none() {
                        replaced = accept(vault, number, change);
                    }
                    Ok(turn)
                })?;
            }
            Ok(())
        });
        match delivered {
            Ok(()) => Ok(transaction),
            Err(error) => transaction.go_back(delivery.refuser).and(Err(error)),
        }
    }

    /// Takes back a change that [stays revocable](Change::stays_revocable).
    pub fn roll_back(self) -> Result {
        self.go_back(None)
    }

    fn go_back(self, refuser: Option<Serial>) -> Result {
        let _freed_without_the_lock = self.world.with(|vault| {
            let was_overtaken = vault.underway.was_overtaken(self.number);
            let progress = vault.underway.get(self.number);
            let before = progress.before.take().expect("the old state is kept while a refusal is possible");
            let mut spared = progress.next..progress.first_late;
            if was_overtaken {
                // The other transaction may have changed any section.
                spared = 0..0;
                progress.incoming =
                    Incoming { coverage: Coverage::Snapshot, sections: before.sections.clone() };
            }
            progress.stage = Stage::GivingBack { spared, refuser };
            progress.next = 0;
            vault.live.history = self.before.history.clone();
            if let Some(supplied) = &self.before.supplied {
                vault.live.supplied = supplied.clone();
            }
            vault.live.note_new_state(&before);
            Ok(std::mem::replace(&mut vault.live.state, State::clone(&before)))
        })?;
        let mut delivery = Delivery::new(self.number);
        while let Ok(Some(turn)) = self.world.with(|vault| delivery.next_turn(vault)) {
            // The call fails for its first reason, and the other sections still need their old state.
            drop(delivery.take_turn(self.world, turn));
        }
        Ok(())
    }
}

impl<W: Access> Drop for Transaction<'_, W> {
    fn drop(&mut self) {
        // This fails only if a callback destroyed the world, and the record with it.
        drop(self.world.with(|vault| Ok(vault.underway.end(self.number))));
    }
}

/// Changes nothing if it fails. It gives the transaction's number.
fn swap(vault: &mut Vault, mut state: State, coverage: Coverage, history: HistoryChange) -> Result<u64> {
    let incoming = Incoming { coverage, sections: state.sections.clone() };
    for section in vault.setup.sections_from(0) {
        incoming.admit(section, &mut state.sections, vault.live.baseline.as_deref())?;
    }
    vault.live.note_new_state(&state);
    let before = triomphe::Arc::new(std::mem::replace(&mut vault.live.state, state));
    match history {
        HistoryChange::None => {}
        HistoryChange::StartOver => vault.live.history.start_over(),
        HistoryChange::Step(direction) => vault.live.history.step(direction, before.clone()),
    }
    Ok(vault.underway.begin(incoming, before, vault.setup.next_serial()))
}

/// Ends the delivery under the hold of the lock that found no callback left. It gives the state to free.
fn accept(vault: &mut Vault, number: u64, change: &impl Change) -> Option<triomphe::Arc<State>> {
    if let HistoryChange::StartOver = change.history_change() {
        // A checkpoint that a callback made holds a game that was only half handed over.
        vault.live.history.start_over();
    }
    let progress = vault.underway.get(number);
    progress.stage = Stage::Announcing;
    progress.next = Serial::MAX;
    progress.before.take_if(|_| !change.stays_revocable())
}
