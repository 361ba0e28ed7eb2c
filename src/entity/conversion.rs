//! Converts values from one described layout to another, field by field.

use super::field::text_in;
use super::{Field, FieldKind, Number, SchemaRef};
use crate::base::Name;
use crate::base::error::{Result, ensure, error};
use std::collections::BTreeMap;

/// How many values have lost each field, by the type's key and the field's name.
#[derive(Clone, Debug, Default)]
pub struct DroppedFields(pub BTreeMap<(Name, Name), u64>);

impl DroppedFields {
    pub fn add(&mut self, more: Self) {
        for (field, values) in more.0 {
            *self.0.entry(field).or_default() += values;
        }
    }

    pub fn count(&mut self, conversion: &Conversion, values: usize) {
        for field in conversion.dropped.iter().filter(|_| values > 0) {
            *self.0.entry((conversion.from.key.clone(), field.clone())).or_default() += values as u64;
        }
    }
}

pub struct Conversion {
    pub from: SchemaRef,
    pub to: SchemaRef,
    /// For each field of `to`, the index of the field of `from` that it continues.
    sources: Vec<Option<usize>>,
    /// The fields of `from` that `to` lacks.
    dropped: Vec<Name>,
}

impl Conversion {
    /// Both types must be described. It fails if a field has become something that no value of it can be.
    pub fn between(from: &SchemaRef, to: &SchemaRef) -> Result<Self> {
        let advice = "raise its version and give it a migration";
        ensure!(
            from.form == to.form,
            Version,
            "type {:?} is stored as {} and registered as {}; {advice}",
            to.key,
            from.form.describe(from.size),
            to.form.describe(to.size)
        );
        let sources = sources(&from.fields, &to.fields);
        let dropped = from.fields.iter().enumerate().filter(|(index, _)| !sources.contains(&Some(*index)));
        let dropped = dropped.map(|(_, field)| field.name.clone()).collect();
        let conversion = Self { from: from.clone(), to: to.clone(), sources, dropped };
        for (old, new) in conversion.matched_fields() {
            let are_numbers = old.kind.whole_numbers().is_some() && new.kind.whole_numbers().is_some();
            ensure!(
                are_numbers || has_same_bytes(old.kind, new.kind),
                Version,
                "field {:?} of type {:?} is stored as {:?} and registered as {:?}; {advice}",
                new.name,
                to.key,
                old.kind,
                new.kind
            );
        }
        Ok(conversion)
    }

    /// The index in `from` and the index in `to` of each field that both have.
    pub fn matches(&self) -> impl Iterator<Item = (usize, usize)> {
        self.sources.iter().enumerate().filter_map(|(new, old)| Some(((*old)?, new)))
    }

    pub fn matched_fields(&self) -> impl Iterator<Item = (&Field, &Field)> {
        self.matches().map(|(old, new)| (&self.from.fields[old], &self.to.fields[new]))
    }

    /// Whether there are values that do not fit.
    pub fn narrows(&self) -> bool {
        self.matched_fields().any(|(old, new)| new.count < old.count || !widens(old.kind, new.kind))
    }

    /// Appends a value, or each element of a list, in the new layout. What is new there is as in `defaults`.
    pub fn convert(&self, value: &[u8], defaults: &[u8], out: &mut Vec<u8>) -> Result {
        let elements = value.chunks_exact(self.from.size as usize);
        self.to.check_length(elements.len().saturating_mul(defaults.len()))?;
        for element in elements {
            let start = out.len();
            out.extend_from_slice(defaults);
            for (old, new) in self.matched_fields() {
                convert_field(old, element, new, &mut out[start..])?;
            }
        }
        Ok(())
    }
}

/// Whether a stored field, the first, goes on as a registered one.
type Rule<'a> = &'a dyn Fn(&Field, &Field) -> bool;

/// Matches fields by name. A save has its fields' old names too, so a rename also holds after a rollback.
fn sources(stored: &[Field], registered: &[Field]) -> Vec<Option<usize>> {
    let is_registered = |field: &Field| registered.iter().any(|its| its.name == field.name);
    let rules: [Rule; 4] = [
        &|old, new| old.name == new.name && old.old_name.is_some() && old.old_name == new.old_name,
        &|old, new| new.old_name.as_ref() == Some(&old.name),
        &|old, new| old.old_name.as_ref() == Some(&new.name) && !is_registered(old),
        &|old, new| old.name == new.name,
    ];
    let mut sources = vec![None; registered.len()];
    let mut is_taken = vec![false; stored.len()];
    for rule in rules {
        for (new, source) in registered.iter().zip(&mut sources).filter(|(_, source)| source.is_none()) {
            *source = (0..stored.len()).find(|index| !is_taken[*index] && rule(&stored[*index], new));
            if let Some(index) = *source {
                is_taken[index] = true;
            }
        }
    }
    sources
}

fn has_same_bytes(old: FieldKind, new: FieldKind) -> bool {
    use FieldKind::{Bytes, Entity, U8, U64};
    old == new || matches!((old, new), (U64, Entity) | (Entity, U64) | (U8, Bytes) | (Bytes, U8))
}

fn widens(old: FieldKind, new: FieldKind) -> bool {
    let holds_all = old
        .whole_numbers()
        .zip(new.whole_numbers())
        .is_some_and(|(old, new)| new.contains(old.start()) && new.contains(old.end()));
    has_same_bytes(old, new) || holds_all && (new.is_float() || !old.is_float())
}

/// Copies one field of `stored` into `value`. The elements that an array has gained stay as they are.
pub fn convert_field(old: &Field, stored: &[u8], new: &Field, value: &mut [u8]) -> Result {
    let (stored, room) = (&stored[old.range()], &mut value[new.range()]);
    let name = &new.name;
    if new.kind == FieldKind::Text {
        let text = text_in(stored);
        ensure!(
            // A text that is cut shorter must keep room for the zero byte that ends it.
            new.count >= old.count || text.len() < room.len(),
            DoesNotFit,
            "field {name:?} holds a text of {} bytes, and now has room for {}",
            text.len(),
            room.len() - 1
        );
        room.fill(0);
        room[..text.len()].copy_from_slice(text);
        return Ok(());
    }
    let (kept, cut) = stored.split_at(old.count.min(new.count) as usize * old.kind.size());
    ensure!(
        cut.iter().all(|byte| *byte == 0),
        DoesNotFit,
        "field {name:?} now has {} elements, and holds more that are not zero",
        new.count
    );
    if has_same_bytes(old.kind, new.kind) {
        room[..kept.len()].copy_from_slice(kept);
        return Ok(());
    }
    for (element, room) in kept.chunks_exact(old.kind.size()).zip(room.chunks_exact_mut(new.kind.size())) {
        let number = Number::read(old.kind, element);
        let misfit =
            || error!(DoesNotFit, "field {name:?} holds {number}, which does not fit {:?}", new.kind);
        number.write(new.kind, room).ok_or_else(misfit)?;
    }
    Ok(())
}
