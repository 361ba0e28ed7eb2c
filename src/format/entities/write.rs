//! Writes the entities segment.

use super::key_order::{Keyed, visit_by_key};
use super::slots::{FOREIGN, KEYED, MOVED, Slots};
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{MAX_COMPONENT_TYPES, reserve};
use crate::delta::{ChunkDelta, Delta, Fate};
use crate::entity::{Column, EntityChunk, FIRST_SHELF, Retired, SchemaRef};
use crate::format::Level;
use crate::format::block::{block_of_pieces, put_block};
use crate::format::bytes::{Put, flag};
use crate::format::container::{FIRST_VERSION, Outgoing, SegmentType};
use crate::format::types::{WITH_FIELDS, put_schema};
use std::borrow::Cow;

/// The values of one type.
struct Run<'a> {
    schema: &'a SchemaRef,
    of_chunks: Vec<&'a [u8]>,
    /// Those of the entities with a key, which come after the others.
    of_keys: Vec<u8>,
}

/// The directory's list of entity chunks, as it is being written.
#[derive(Default)]
struct Directory<'a> {
    out: Vec<u8>,
    /// Sorted by type.
    runs: Vec<Run<'a>>,
    next_number: u64,
    key_before: &'a [u8],
    cluster_before: &'a [u8],
}

pub fn encode(delta: &Delta, level: Level) -> Result<Outgoing<'_>> {
    let (numbered, keyed) =
        delta.entities.split_at(delta.entities.partition_point(|chunk| chunk.number < FIRST_SHELF));
    let mut directory = Directory::default();
    let mut has_unloaded_moves = false;
    for (at, chunk) in delta.entities.iter().enumerate() {
        EntityChunk::prefetch(|steps| delta.entities.get(at + steps).map(|chunk| &*chunk.body));
        directory.add_types(&chunk.body)?;
        has_unloaded_moves |= has_unloaded_move(chunk);
    }
    let keys: usize =
        keyed.iter().map(|chunk| if chunk.body.is_shelf() { chunk.slots.count() } else { 1 }).sum();
    reserve(&mut directory.out, numbered.len() * 128 + keys * 32)?;
    directory.out.put_count(numbered.len() + keys);
    for chunk in numbered {
        directory.put_entry(chunk, Slots::All, None)?;
    }
    visit_by_key(keyed, |Keyed { key, chunk, index }| {
        directory.put_entry(chunk, Slots::One(index), Some(key))
    })?;

    let Directory { out: entries, runs, .. } = directory;
    let has_fields = runs.iter().any(|run| run.schema.is_described());
    let version =
        if has_fields || has_unloaded_moves || delta.retired.is_some() { WITH_FIELDS } else { FIRST_VERSION };
    let mut contents = Vec::new();
    contents.put_count(runs.len());
    for run in &runs {
        put_schema(&mut contents, run.schema, version);
        contents.put_count(run.of_chunks.iter().map(|data| data.len()).sum::<usize>() + run.of_keys.len());
    }
    if version >= WITH_FIELDS {
        put_retired(&mut contents, delta.retired.as_ref());
    }
    reserve(&mut contents, entries.len())?;
    contents.put(&entries);

    let mut out = Vec::new();
    put_block(&mut out, &contents, level)?;
    let values =
        runs.into_iter().flat_map(|run| run.of_chunks.into_iter().map(Cow::from).chain([run.of_keys.into()]));
    let mut segment = Outgoing::new(SegmentType::Entities, out).in_version(version);
    segment.tail = block_of_pieces(values.collect(), level)?;
    Ok(segment)
}

fn has_unloaded_move(chunk: &ChunkDelta) -> bool {
    let unloaded = chunk.body.unloaded;
    let moved = || chunk.body.moves().map(|moves| moves.present).into_iter();
    let moved_home = chunk.removed.iter().map(|(_, slots)| *slots);
    !unloaded.is_empty() && moved().chain(moved_home).any(|slots| !(slots & unloaded).is_empty())
}

fn put_retired(out: &mut Vec<u8>, retired: Option<&Retired>) {
    out.put_u8(retired.is_some().into());
    let Some(retired) = retired else { return };
    out.put_count(retired.runs().count());
    let mut end = 0;
    for run in retired.runs() {
        out.put_varint(run.start - std::mem::replace(&mut end, run.end));
        out.put_varint(run.end - run.start);
    }
}

impl<'a> Directory<'a> {
    #[inline]
    fn position_of(&self, schema: &SchemaRef) -> Result<usize, usize> {
        // Most columns share one of a few schemas, and an address is quicker to compare than a schema.
        let very_same = self.runs.iter().take(16).position(|run| SchemaRef::ptr_eq(run.schema, schema));
        very_same.map_or_else(|| self.runs.binary_search_by_key(&schema, |run| run.schema), Ok)
    }

    fn add_types(&mut self, chunk: &'a EntityChunk) -> Result {
        for column in &chunk.columns {
            if let Err(at) = self.position_of(&column.schema) {
                self.runs
                    .insert(at, Run { schema: &column.schema, of_chunks: Vec::new(), of_keys: Vec::new() });
                let count = self.runs.len();
                ensure!(
                    count <= 2 * MAX_COMPONENT_TYPES,
                    TooLarge,
                    "{count} component types are over the limit"
                );
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn put_entry(&mut self, chunk: &'a ChunkDelta, slots: Slots, key: Option<&'a [u8]>) -> Result {
        let (out, body) = (&mut self.out, &chunk.body);
        out.put_u8(
            chunk.fate as u8
                | flag(MOVED, chunk.moved)
                | flag(FOREIGN, body.foreign)
                | flag(KEYED, key.is_some()),
        );
        match key {
            Some(key) => out.put_bytes_after(std::mem::replace(&mut self.key_before, key), key),
            None => out.put_varint(chunk.number - std::mem::replace(&mut self.next_number, chunk.number + 1)),
        }
        let cluster = body.cluster.as_bytes();
        out.put_bytes_after(std::mem::replace(&mut self.cluster_before, cluster), cluster);
        if chunk.fate == Fate::Removed {
            return Ok(());
        }
        put_slots(out, chunk, slots);
        let columns = || body.columns.iter().filter(|column| slots.overlap(&column.present));
        out.put_count(columns().count());
        for column in columns() {
            self.put_column(column, slots)?;
            if chunk.fate == Fate::Changed && column.schema.merges_by_field() {
                put_edited_fields(&mut self.out, chunk, column, slots)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn put_column(&mut self, column: &'a Column, slots: Slots) -> Result {
        let position = self.position_of(&column.schema).expect("every schema is in the table");
        let (out, run) = (&mut self.out, &mut self.runs[position]);
        out.put_count(position);
        slots.put(out, &column.present);
        slots.put(out, &column.disabled);
        let value = |index| column.get(index).unwrap_or_default();
        if column.schema.width().is_none() {
            slots.each(&column.present, |index| {
                out.put_count(value(index).len());
                Ok(())
            })?;
        }
        match slots {
            Slots::All => run.of_chunks.push(&column.data),
            Slots::One(index) => {
                let value = value(index);
                reserve(&mut run.of_keys, value.len())?;
                run.of_keys.put(value);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn put_slots(out: &mut Vec<u8>, chunk: &ChunkDelta, slots: Slots) {
    let body = &chunk.body;
    for mask in [&body.occupied, &body.unloaded, &body.disabled] {
        slots.put(out, mask);
    }
    let reused = match slots {
        Slots::All => body.reused(),
        Slots::One(index) if body.reuses(index) != 0 => Mask::one(index),
        Slots::One(_) => Mask::NONE,
    };
    slots.put(out, &reused);
    if slots.overlap(&reused) {
        reused.iter().for_each(|index| out.put_varint(body.reuses(index)));
    }
    if chunk.fate == Fate::Changed {
        for mask in [&chunk.slots, &chunk.shipped, &chunk.reborn, &chunk.toggled] {
            slots.put(out, mask);
        }
        let removed = || chunk.removed.iter().filter(|(_, gone)| slots.overlap(gone));
        out.put_count(removed().count());
        for (key, gone) in removed() {
            out.put_text(key);
            slots.put(out, gone);
        }
    }
}

fn put_edited_fields(out: &mut Vec<u8>, chunk: &ChunkDelta, column: &Column, slots: Slots) -> Result {
    let edited = chunk.fields.iter().find(|fields| fields.schema == column.schema);
    let edited = edited.map_or(&[][..], |fields| &fields.slots);
    let bytes_each = column.schema.fields_and_flag().count().div_ceil(8);
    slots.each(&column.present, |index| {
        let start = out.len();
        out.resize(start + bytes_each, 0);
        for (field, its_slots) in edited.iter().enumerate() {
            out[start + field / 8] |= u8::from(its_slots.has(index)) << (field % 8);
        }
        Ok(())
    })
}
