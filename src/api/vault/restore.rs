//! Going to a state that is in memory: a snapshot, the baseline, or a step of the history.

use super::arrival::Coverage;
use super::capture::announce_snapshot;
use super::commit::{Change, HistoryChange, Registered, Transaction};
use super::contents::{Access, Vault, keeping_history};
use super::hooks::tell;
use super::migrate::{fits_types, migrate};
use super::setup::{HookCall, Moment};
use crate::base::error::{Result, error};
use crate::state::{Direction, SaveKind, State};
use triomphe::Arc;

pub fn restore(world: &impl Access, state: State) -> Result {
    keeping_history(world, || go_to(world, Restore(state)))
}

/// Starts a new game from the baseline.
pub fn reset(world: &impl Access) -> Result {
    keeping_history(world, || go_to(world, Reset))
}

/// Undoes or redoes one step.
pub fn step(world: &impl Access, direction: Direction) -> Result {
    keeping_history(world, || {
        world.with(|vault| next_step(vault, direction).map(drop))?;
        announce_snapshot(world)?;
        go_to(world, Step { direction, migrated: None })
    })
}

pub fn step_needs_store(vault: &mut Vault, direction: Direction) -> bool {
    let next = vault.live.history.next(direction);
    next.is_some_and(|state| state.paging.away().pages > 0 && !fits_types(state, &vault.setup.types))
}

pub(super) fn go_to(world: &impl Access, mut change: impl Change) -> Result {
    let _open_while_hooks_run = Transaction::commit(world, &mut change)?;
    announce_restore(world);
    Ok(())
}

pub(super) fn announce_restore(world: &impl Access) {
    tell(world, &HookCall::new(Moment::AfterRestore, SaveKind::World));
}

struct Restore(State);

impl Change for Restore {
    fn prepare(&mut self, world: &impl Access, registered: &Registered) -> Result<Coverage> {
        migrate(world, &mut self.0, &registered.setup.types)?;
        Ok(Coverage::Snapshot)
    }

    fn check(&mut self, vault: &mut Vault, registered: &Registered) -> Result<Option<State>> {
        Ok(registered.still_fits(&self.0, vault).then(|| std::mem::take(&mut self.0)))
    }

    fn history_change(&self) -> HistoryChange {
        HistoryChange::None
    }
}

/// It has nothing to migrate, since registering a type migrates the baseline.
struct Reset;

impl Change for Reset {
    fn prepare(&mut self, _: &impl Access, registered: &Registered) -> Result<Coverage> {
        registered.baseline.as_ref().ok_or_else(|| error!(NoBaseline, "the world has no baseline"))?;
        Ok(Coverage::Snapshot)
    }

    fn check(&mut self, vault: &mut Vault, _: &Registered) -> Result<Option<State>> {
        Ok(vault.live.baseline.as_ref().map(|baseline| baseline.state.clone()))
    }

    fn history_change(&self) -> HistoryChange {
        HistoryChange::StartOver
    }
}

/// The history keeps its states as they were taken, and each is migrated when its step is.
struct Step {
    direction: Direction,
    migrated: Option<MigratedStep>,
}

struct MigratedStep {
    original: Arc<State>,
    state: State,
}

fn next_step(vault: &mut Vault, direction: Direction) -> Result<&Arc<State>> {
    vault.live.history.next(direction).ok_or_else(|| match direction {
        Direction::Undo => error!(End, "there is nothing to undo"),
        Direction::Redo => error!(End, "there is nothing to redo"),
    })
}

impl Change for Step {
    fn prepare(&mut self, world: &impl Access, registered: &Registered) -> Result<Coverage> {
        let original = world.with(|vault| next_step(vault, self.direction).cloned())?;
        let mut state = State::clone(&original);
        migrate(world, &mut state, &registered.setup.types)?;
        self.migrated = Some(MigratedStep { original, state });
        Ok(Coverage::Snapshot)
    }

    fn check(&mut self, vault: &mut Vault, registered: &Registered) -> Result<Option<State>> {
        let next = next_step(vault, self.direction)?.clone();
        Ok(match self.migrated.take().filter(|migrated| Arc::ptr_eq(&migrated.original, &next)) {
            Some(MigratedStep { state, .. }) => registered.still_fits(&state, vault).then_some(state),
            // The history has moved on, and its new step needs no second attempt unless it is outdated.
            None => fits_types(&next, &vault.setup.types).then(|| State::clone(&next)),
        })
    }

    fn history_change(&self) -> HistoryChange {
        HistoryChange::Step(self.direction)
    }
}
