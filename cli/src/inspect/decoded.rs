//! A save as its file has it, before it meets any baseline.

use anyhow::{Context, Result};
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::{Save, decode};
use tilevault::internals::state::{KeptBatch, State};
use tilevault::internals::update::list_aside;
use tilevault::{Note, SaveKind};

use crate::source::Source;

pub fn read(source: &Source) -> Result<Save> {
    let bytes = source.read()?;
    Ok(decode(&bytes, &mut Budget::default()).with_context(|| source.to_string())?.0)
}

/// Whether the save gives a whole world with no baseline.
pub fn stands_alone(save: &Save) -> bool {
    save.head.kind == SaveKind::World && save.head.stamp.is_none()
}

/// The notes on what a save has set aside, as far as they can be given without its baseline.
pub fn notes_on_aside(save: &Save) -> Vec<Note> {
    let mut state = State::default();
    let batches = save.extras.batches.iter().map(|batch| KeptBatch { sequence: 0, batch: batch.clone() });
    state.kept.batches = batches.collect();
    list_aside(&state, None, &Default::default()).notes
}
