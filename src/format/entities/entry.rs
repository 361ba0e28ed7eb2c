//! Reads the directory's entries into the delta of a chunk, or of a shelf that several entries fill.

use super::slots::{FOREIGN, MOVED, Slots};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, reserve};
use crate::base::{Mask, Name};
use crate::delta::{ChunkDelta, Fate};
use crate::entity::{Column, EntityChunk, MAX_REUSES, MOVES, SchemaRef};
use crate::format::bytes::{Input, as_name};
use crate::format::floors::fate_of;
use crate::format::types::WITH_FIELDS;
use crate::state::EditedFields;
use triomphe::Arc;

/// About what a chunk takes in memory beside its own structs, for its entries in the world's indexes.
const CHUNK_INDEX_BYTES: usize = 256;
/// About what a column takes in memory beside its own struct and its values, for its allocations.
const COLUMN_OVERHEAD_BYTES: usize = 64;

pub struct DraftColumn {
    /// Of its type in the directory.
    pub position: usize,
    pub column: Column,
    /// The bytes of its values, once it has them all.
    pub length: usize,
    edited: Option<EditedFields>,
}

/// A delta that is being read, and is not yet checked.
pub struct Draft {
    pub number: u64,
    fate: Fate,
    moved: bool,
    pub body: EntityChunk,
    /// Only a changed chunk has them: its slots, and the shipped, the reborn and the toggled ones.
    edits: [Mask; 4],
    removed: Vec<(Name, Mask)>,
    /// By rising position.
    pub columns: Vec<DraftColumn>,
}

impl Draft {
    pub fn new(number: u64, flags: u8, mut body: EntityChunk) -> Result<Self> {
        body.foreign = flags & FOREIGN != 0;
        let (edits, removed, columns) = Default::default();
        Ok(Self { number, fate: fate_of(flags)?, moved: flags & MOVED != 0, body, edits, removed, columns })
    }

    /// Reads what follows an entry's cluster. `take_values` is told how many bytes each of its columns has gained.
    #[inline(always)]
    pub fn take_entry(
        &mut self,
        input: &mut Input,
        slots: Slots,
        types: &[SchemaRef],
        budget: &mut Budget,
        mut take_values: impl FnMut(&mut DraftColumn, usize) -> Result,
    ) -> Result {
        // An entity on a shelf takes less, but a merge gives it a chunk of its own.
        budget.spend_bytes(size_of::<EntityChunk>() + size_of::<ChunkDelta>() + CHUNK_INDEX_BYTES)?;
        if self.fate == Fate::Removed {
            return Ok(());
        }
        self.take_slots(input, slots, budget)?;
        let mut next_position = 0;
        for _ in 0..input.count()? {
            budget.spend_bytes(size_of::<Column>() + COLUMN_OVERHEAD_BYTES)?;
            let position: usize = input.varint()?;
            let is_in_order = (next_position..types.len()).contains(&position);
            ensure!(is_in_order, Damaged, "a column's type is unknown or out of order");
            next_position = position + 1;
            let column = self.column(position, &types[position]);
            let gained = column.take(input, slots, budget)?;
            take_values(column, gained)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_slots(&mut self, input: &mut Input, slots: Slots, budget: &mut Budget) -> Result {
        let body = &mut self.body;
        let mut reused = Mask::NONE;
        for mask in [&mut body.occupied, &mut body.unloaded, &mut body.disabled, &mut reused] {
            slots.take(input, mask)?;
        }
        let most_reuses = if body.is_shelf() { 1 } else { MAX_REUSES };
        let capacity_before = body.reuses.capacity();
        slots.each(&reused, |index| {
            let reuses = input.varint()?;
            let is_in_range = reuses <= most_reuses - u32::from(body.occupied.has(index));
            ensure!(is_in_range, Damaged, "a generation is out of range");
            body.set_reuses(index, reuses);
            Ok(())
        })?;
        budget.spend((body.reuses.capacity() - capacity_before) as u64, size_of::<u32>())?;
        if self.fate != Fate::Changed {
            return Ok(());
        }
        for mask in &mut self.edits {
            slots.take(input, mask)?;
        }
        for _ in 0..input.count()? {
            budget.spend_bytes(2 * size_of::<(Name, Mask)>())?;
            let (key, mut gone) = (input.name()?, Mask::NONE);
            slots.take(input, &mut gone)?;
            self.removed.push((key, gone));
        }
        Ok(())
    }

    #[inline(always)]
    fn column(&mut self, position: usize, schema: &SchemaRef) -> &mut DraftColumn {
        let at =
            self.columns.binary_search_by_key(&position, |column| column.position).unwrap_or_else(|at| {
                let edited = (self.fate == Fate::Changed && schema.merges_by_field())
                    .then(|| EditedFields::none(schema));
                self.columns
                    .insert(at, DraftColumn { position, column: Column::new(schema), length: 0, edited });
                at
            });
        &mut self.columns[at]
    }

    /// Checks the delta, whose columns must have their values by now.
    pub fn finish(self, segment_version: u32) -> Result<ChunkDelta> {
        let Self { number, fate, moved, mut body, edits, mut removed, columns } = self;
        let [slots, shipped, reborn, toggled] = match fate {
            Fate::Changed => edits,
            _ => [body.used(), Mask::NONE, body.used(), Mask::NONE],
        };
        let kept = slots & !reborn;
        let sound = (body.unloaded | body.disabled).is_within(body.occupied)
            && (body.used() | shipped | reborn).is_within(slots)
            && kept.is_within(shipped & body.occupied)
            && removed.iter().all(|(_, gone)| gone.is_within(kept))
            && toggled.is_within(kept);
        ensure!(
            sound,
            Damaged,
            "the slots of an entity chunk of cluster {:?} contradict each other",
            body.cluster
        );
        removed.sort_by(|a, b| a.0.cmp(&b.0));

        let mut fields = Vec::new();
        let mut taken = Mask::NONE;
        body.columns.reserve_exact(columns.len());
        for DraftColumn { mut column, edited, .. } in columns {
            let key = &column.schema.key;
            if body.columns.last().is_none_or(|before| before.schema.key != *key) {
                taken = Mask::NONE;
            }
            let is_move = *key == MOVES.key;
            let holders =
                if is_move && segment_version >= WITH_FIELDS { body.occupied } else { body.loaded() };
            let sound =
                column.present.is_within(holders & !taken) && column.disabled.is_within(column.present);
            ensure!(sound, Damaged, "a column of type {key:?} has values out of place");
            if is_move {
                column.values().try_for_each(|(_, cluster)| as_name(cluster).map(drop))?;
            }
            taken = taken | column.present;
            column.data.shrink_to_fit();
            fields.extend(edited.filter(|edited| !edited.any().is_empty()));
            body.columns.push(Arc::new(column));
        }
        Ok(ChunkDelta {
            number,
            fate,
            moved,
            slots,
            shipped,
            reborn,
            toggled,
            body: Arc::new(body),
            removed,
            fields,
        })
    }
}

impl DraftColumn {
    /// Reads all of an entry's column but the values, and gives their bytes.
    #[inline(always)]
    fn take(&mut self, input: &mut Input, slots: Slots, budget: &mut Budget) -> Result<usize> {
        let Column { schema, present, disabled, ends, .. } = &mut self.column;
        slots.take(input, present)?;
        slots.take(input, disabled)?;
        ensure!(slots.overlap(present), Damaged, "a column of type {:?} has no values", schema.key);
        let length_before = self.length;
        match (schema.width(), slots) {
            (Some(width), Slots::All) => self.length += width * present.count(),
            (Some(width), Slots::One(_)) => self.length += width,
            (None, _) => slots.each(present, |_| {
                let value = input.varint()?;
                schema.check_length(value).map_err(|error| error!(Damaged, "{error}"))?;
                budget.spend_bytes(2 * size_of::<u32>())?;
                self.length += value;
                ends.push(self.length as u32);
                Ok(())
            })?,
        }
        if let Some(EditedFields { slots: edited, .. }) = &mut self.edited {
            budget.spend(edited.len() as u64, size_of::<Mask>())?;
            slots.each(present, |index| take_edited_fields(input, edited, index))?;
        }
        Ok(self.length - length_before)
    }

    #[inline(always)]
    pub fn append(&mut self, values: &[u8]) -> Result {
        reserve(&mut self.column.data, values.len())?;
        self.column.data.extend_from_slice(values);
        Ok(())
    }
}

fn take_edited_fields(input: &mut Input, edited: &mut [Mask], index: usize) -> Result {
    for eight in edited.chunks_mut(8) {
        let bits = input.flags(u8::MAX >> (8 - eight.len()))?;
        for (bit, slots) in eight.iter_mut().enumerate() {
            slots.set(index, bits >> bit & 1 != 0);
        }
    }
    Ok(())
}
