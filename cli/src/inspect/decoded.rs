//! A save as its file has it, before it meets any baseline.

use std::borrow::Cow;

use anyhow::{Context, Result};
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::{Layout, Save, decode, encode_decoded, unseal_save};
use tilevault::internals::state::{KeptBatch, State};
use tilevault::internals::update::list_aside;
use tilevault::{Note, SaveKind, SealKey};

use crate::seal;
use crate::source::Source;

pub fn read(source: &Source) -> Result<Save> {
    let bytes = source.read()?;
    with_layout(&bytes, seal::key(), |save, _| save).with_context(|| source.to_string())
}

/// Decodes a save. The layout is that of its bytes without their seal.
pub fn with_layout<R>(
    bytes: &[u8],
    key: Option<SealKey>,
    look: impl FnOnce(Save, Layout) -> R,
) -> tilevault::Result<R> {
    let plain = unseal_save(bytes, key.as_ref())?;
    let (mut save, layout) = decode(&plain, &mut Budget::default())?;
    save.head.is_sealed = matches!(plain, Cow::Owned(_));
    Ok(look(save, layout))
}

/// The reverse of [`read`].
pub fn to_bytes(save: Save) -> Result<Vec<u8>> {
    let key = seal::key_if(save.head.is_sealed)?;
    Ok(encode_decoded(save, key.as_ref())?)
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
