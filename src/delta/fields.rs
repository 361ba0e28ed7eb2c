//! Which fields of a shipped entity's components the player has edited. An update brings the others.

use crate::base::{Mask, Source};
use crate::entity::{Column, Component, Entities, Id};
use crate::state::{ChunkDelta, EditedFields, EntityMarks, Fate, Marked};

impl ChunkDelta {
    /// Each edited entity's component in a column, beside the one that it was shipped with.
    fn beside_shipped<'a>(
        &'a self,
        column: &'a Column,
        shipped: &'a Entities,
    ) -> impl Iterator<Item = (usize, Id, [Component<'a>; 2])> {
        // Entities with a key can lie on any shelves, and all others of a delta lie in one chunk.
        let is_one_chunk = self.body.key.is_none() && !self.body.is_shelf();
        let one_column = shipped.stored(self.number).and_then(|chunk| chunk.column(&column.schema));
        (column.present & self.surviving()).iter().filter_map(move |index| {
            let id = self.body.id_at(self.number, index);
            let theirs = match is_one_chunk {
                true => one_column?.component(index),
                false => shipped.spot(id)?.component(&column.schema),
            };
            Some((index, id, [column.component(index)?, theirs?]))
        })
    }

    /// Lists the fields that differ from the baseline's, or that are marked as edited.
    pub fn note_edited_fields(&mut self, shipped: &Entities, marks: &EntityMarks) {
        if self.fate != Fate::Changed {
            return;
        }
        let mut all = Vec::new();
        for column in self.body.columns.iter().filter(|column| column.schema.merges_by_field()) {
            let mut edited = EditedFields::none(&column.schema);
            for (index, id, [ours, theirs]) in self.beside_shipped(column, shipped) {
                let has_marks = marks.chunk(id.chunk()).is_some();
                for (field, slots) in column.schema.fields_and_flag().zip(&mut edited.slots) {
                    let is_marked =
                        || marks.has(id.chunk(), &Marked::field(&column.schema, field), id.index());
                    slots.set(index, !ours.agrees_with(theirs, field) || has_marks && is_marked());
                }
            }
            all.extend(Some(edited).filter(|edited| !edited.any().is_empty()));
        }
        self.fields = all;
    }

    /// Marks the edited fields that the baseline agrees with, as no later comparison would find them.
    pub fn mark_edited_fields(&self, shipped: &Entities, marks: &mut EntityMarks) {
        for edited in &self.fields {
            let Some(column) = self.body.column(&edited.schema) else { continue };
            for (index, id, [ours, theirs]) in self.beside_shipped(column, shipped) {
                for (field, slots) in column.schema.fields_and_flag().zip(&edited.slots) {
                    if slots.has(index) && ours.agrees_with(theirs, field) {
                        let marked = Marked::field(&column.schema, field);
                        marks.add(id.chunk(), marked, Source::LATEST, Mask::one(id.index()));
                    }
                }
            }
        }
    }
}
