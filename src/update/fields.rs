//! Merges the described components of shipped entities field by field.

use super::merge::Merge;
use crate::base::{Mask, Source};
use crate::entity::{Column, Component, Conversion, EntityChunk, SchemaRef, convert_field};
use crate::state::{EditedFields, Marked, Reading, TypeVersion};
use std::rc::Rc;

/// What became of one saved column.
#[derive(Default)]
pub(super) struct Merged {
    /// The slots that were merged. The others take the whole component, or nothing.
    pub slots: Mask,
    /// Those of them in which the game has none of the edited fields any more.
    pub unedited: Mask,
}

/// One component, with the fields of the player's edit in it.
struct Outcome {
    value: Vec<u8>,
    is_enabled: bool,
    /// The positions among the new type's fields and flag.
    edited: Vec<usize>,
}

impl Merge<'_> {
    /// There is none where the game's migration has the say, or where a load must refuse the type.
    fn conversion(&mut self, from: &SchemaRef, to: &SchemaRef) -> Option<Rc<Conversion>> {
        if !(from.merges_by_field() && to.merges_by_field()) {
            return None;
        }
        let migrates = self.versions.types.get(&to.key).is_some_and(|registered| registered.migrates);
        let by_name = || match (TypeVersion { schema: to.clone(), migrates }).reading(from) {
            Ok(Reading::ByName(conversion)) => Some(Rc::new(conversion)),
            _ => None,
        };
        self.conversions.entry((from.clone(), to.clone())).or_insert_with(by_name).clone()
    }

    /// Puts the edited fields of a saved column into `chunk`, but for those that a later edit has set.
    pub(super) fn merge_fields(
        &mut self,
        number: u64,
        chunk: &mut EntityChunk,
        shipped: &EntityChunk,
        saved: &Column,
        edited: Option<&EditedFields>,
    ) -> Merged {
        let mut merged = Merged::default();
        let Some(shipped) = shipped.columns_of(&saved.schema.key).next() else { return merged };
        let schema = &shipped.schema;
        let Some(conversion) = self.conversion(&saved.schema, schema) else { return merged };
        let listed = edited.map_or(Mask::NONE, EditedFields::any);
        let fields: Vec<_> = schema.fields_and_flag().collect();
        for index in (saved.present & shipped.present).iter() {
            let now = chunk.column(schema).and_then(|column| column.component(index));
            let (Some(now), Some(theirs), Some(ours)) =
                (now, shipped.component(index), saved.component(index))
            else {
                continue;
            };
            let marks = &mut self.state.kept.entities;
            // A component with no edited field listed is the player's as a whole.
            let is_edited =
                |old: usize| edited.is_none_or(|edited| edited.slots[old].has(index) || !listed.has(index));
            let is_free = |new: usize| {
                now.agrees_with(theirs, fields[new])
                    && !marks.has(number, &Marked::field(schema, fields[new]), index)
            };
            // A value that does not fit is placed as it was saved, and the load then refuses it by name.
            let Some(outcome) = combine(&conversion, ours, now, |old, new| is_edited(old) && is_free(new))
            else {
                continue;
            };
            let result = Component { value: &outcome.value, is_enabled: outcome.is_enabled };
            for field in outcome.edited.iter().map(|new| fields[*new]) {
                if result.agrees_with(theirs, field) {
                    marks.add(number, Marked::field(schema, field), Source::LATEST, Mask::one(index));
                }
            }
            chunk.set(index, schema, result.value).disabled.set(index, !result.is_enabled);
            merged.slots.set(index, true);
            merged.unedited.set(index, outcome.edited.is_empty());
        }
        self.report.dropped_fields.count(&conversion, merged.slots.count());
        merged
    }
}

/// Lays the chosen fields of `saved` over `base`. `is_chosen` is given a field's old position and its new one.
fn combine(
    conversion: &Conversion,
    saved: Component,
    base: Component,
    is_chosen: impl Fn(usize, usize) -> bool,
) -> Option<Outcome> {
    let (old_fields, new_fields) = (&conversion.from.fields, &conversion.to.fields);
    let mut outcome = Outcome { value: base.value.to_vec(), is_enabled: base.is_enabled, edited: Vec::new() };
    for (old, new) in conversion.matches().filter(|(old, new)| is_chosen(*old, *new)) {
        convert_field(&old_fields[old], saved.value, &new_fields[new], &mut outcome.value).ok()?;
        outcome.edited.push(new);
    }
    if is_chosen(old_fields.len(), new_fields.len()) {
        outcome.is_enabled = saved.is_enabled;
        outcome.edited.push(new_fields.len());
    }
    Some(outcome)
}
