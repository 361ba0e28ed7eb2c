//! What a patch means for all that a state keeps beside the game.
//!
//! What is set aside travels, whole, when it has changed. Marks and receipts are a world's own, and a patch only ends
//! those of the things that it changes.

use crate::base::Mask;
use crate::entity::{Column, EntityChunk};
use crate::state::{Aspect, ChunkDelta, Kept, Marked, State};
use std::sync::Arc;

fn have_same_set_aside(ours: &Kept, theirs: &Kept) -> bool {
    let are_none = ours.likenesses.is_empty() && theirs.likenesses.is_empty();
    ours.batches.is(&theirs.batches)
        && (&ours.unknown, &ours.aliases, &ours.guessed_releases)
            == (&theirs.unknown, &theirs.aliases, &theirs.guessed_releases)
        && (are_none || Arc::ptr_eq(&ours.likenesses, &theirs.likenesses))
}

/// What `to` has set aside, unless `from` has the same.
pub(super) fn changed_set_aside(from: &Kept, to: &Kept) -> Option<Box<Kept>> {
    (!have_same_set_aside(from, to)).then(|| {
        let mut set_aside = Box::default();
        put_set_aside(&mut set_aside, to.clone());
        set_aside
    })
}

pub(super) fn put_set_aside(kept: &mut Kept, set_aside: Kept) {
    let Kept { batches, aliases, likenesses, unknown, next_sequence, guessed_releases, .. } = set_aside;
    (kept.batches, kept.aliases, kept.likenesses) = (batches, aliases, likenesses);
    (kept.unknown, kept.guessed_releases) = (unknown, guessed_releases);
    kept.next_sequence = kept.next_sequence.max(next_sequence);
}

/// Removes the marks and the receipts of the variables and entities that differ from `old`. Floors see to their own.
pub(super) fn forget_changed(state: &mut State, old: &State) {
    let State { kept, variables, entities, .. } = state;
    if !kept.variables.is_empty() {
        for (name, _) in old.variables.changes_to(variables) {
            kept.variables.remove(&name);
        }
    }
    if kept.entities.is_empty() && kept.receipts.is_empty() {
        return;
    }
    for number in old.entities.changed_numbers(entities) {
        let Some((was, now)) = old.entities.chunk(number).zip(entities.chunk(number)) else {
            kept.entities.remove(number, Mask::ALL);
            kept.receipts.remove(number, Mask::ALL);
            continue;
        };
        let delta = ChunkDelta::of_changed(number, &was, &now);
        kept.receipts.remove(number, delta.reborn | was.unloaded & !now.unloaded);
        kept.entities.remove(number, delta.reborn);
        for (aspect, slots) in delta.aspects() {
            for index in slots.iter() {
                let has_ended = |marked: &Marked| has_changed(marked, &aspect, [&was, &now], index);
                kept.entities.remove_where(number, Mask::one(index), has_ended);
            }
        }
    }
}

/// Whether a change to one aspect of an entity is one to the marked thing.
fn has_changed(marked: &Marked, aspect: &Aspect, [was, now]: [&EntityChunk; 2], index: usize) -> bool {
    let (key, name) = match marked {
        Marked::Aspect(its) => return its == aspect,
        Marked::Field { key, name } => (key, name),
    };
    let agrees = |column: &Column| {
        let field = column.schema.fields.iter().find(|field| Some(&field.name) == name.as_ref());
        Some(column.component(index)?.agrees_with(was.column(&column.schema)?.component(index)?, field))
    };
    *aspect == Aspect::Component(key.clone())
        && !now.columns_of(key).any(|column| agrees(column) == Some(true))
}
