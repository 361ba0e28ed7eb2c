//! What a world knows of the transactions whose callbacks are running. Calls made meanwhile take them into account.

use super::arrival::{Arrival, Incoming};
use super::setup::{SectionSetup, Serial};
use crate::state::State;
use std::ops::Range;
use triomphe::Arc;

pub(super) enum Stage {
    /// The sections are being given the new state.
    Delivering,
    /// They have accepted it, and the hooks are being told.
    Announcing,
    /// The world has gone back, and the sections are being given their old state.
    GivingBack {
        /// The sections that never saw the new state.
        spared: Range<Serial>,
        /// The section that refused, and so never ran its executor.
        refuser: Option<Serial>,
    },
}

pub(super) struct Progress {
    pub number: u64,
    pub stage: Stage,
    pub incoming: Incoming,
    /// The state to go back to, while a refusal is possible. Registering a type migrates it too.
    pub before: Option<Arc<State>>,
    /// The sections before this one have had their turn.
    pub next: Serial,
    /// The sections from this one on were registered after the new state was swapped in.
    pub first_late: Serial,
}

impl Progress {
    /// What a section has yet to get.
    pub fn due(&self, section: &SectionSetup) -> Arrival {
        match &self.stage {
            _ if section.serial < self.next => Arrival::Untouched,
            Stage::Announcing => Arrival::Untouched,
            Stage::GivingBack { spared, .. } if spared.contains(&section.serial) => Arrival::Untouched,
            Stage::Delivering | Stage::GivingBack { .. } => self.incoming.arrival(section),
        }
    }
}

/// More than one transaction is under way only if a callback or another thread starts the second.
#[derive(Default)]
pub struct Underway {
    open: Vec<Progress>,
    last_number: u64,
}

impl Underway {
    pub(super) fn begin(&mut self, incoming: Incoming, before: Arc<State>, first_late: Serial) -> u64 {
        self.last_number += 1;
        let number = self.last_number;
        let stage = Stage::Delivering;
        self.open.push(Progress { number, stage, incoming, before: Some(before), next: 0, first_late });
        number
    }

    pub(super) fn end(&mut self, number: u64) -> Option<Progress> {
        self.open.extract_if(.., |progress| progress.number == number).next()
    }

    pub(super) fn get(&mut self, number: u64) -> &mut Progress {
        let progress = self.open.iter_mut().find(|progress| progress.number == number);
        progress.expect("a transaction stays open until it is dropped")
    }

    /// Whether another transaction has swapped a state in since this one did.
    pub(super) fn was_overtaken(&self, number: u64) -> bool {
        self.last_number != number
    }

    /// Whether a section's stored bytes are newer than the state that its save callback would write.
    pub(super) fn is_due(&self, section: &SectionSetup) -> bool {
        self.open.iter().any(|progress| progress.due(section) != Arrival::Untouched)
    }

    /// Whether a section that is registered now is too late for its turn in a transaction that covers it.
    pub(super) fn has_passed(&self, section: &SectionSetup) -> bool {
        let mut announcing = self.open.iter().filter(|progress| matches!(progress.stage, Stage::Announcing));
        announcing.any(|progress| progress.incoming.coverage.covers(section))
    }

    /// The states that the world may yet go back to.
    pub(super) fn states_before(&mut self) -> impl Iterator<Item = &mut Arc<State>> {
        self.open.iter_mut().filter_map(|progress| progress.before.as_mut())
    }
}
