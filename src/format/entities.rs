//! The entities segment: a directory of slots and columns, then the components' bytes, type by type.

use super::Level;
use super::block::{put_block, put_stored_header, take_block};
use super::bytes::{Input, Put, flag};
use super::container::{Outgoing, SegmentType};
use super::floors::{FATE, fate_of};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, MAX_COMPONENT_TYPES, with_capacity};
use crate::base::{Mask, Name};
use crate::delta::{ChunkDelta, Fate};
use crate::entity::{CHUNKS, Column, EntityChunk, Form, Id, MAX_REUSES, Schema, SchemaRef};
use triomphe::Arc;

const MOVED: u8 = 4;
const FOREIGN: u8 = 8;
const KEYED: u8 = 16;
const CHUNK_FLAGS: u8 = FATE | MOVED | FOREIGN | KEYED;

/// About what a chunk takes in memory beside its own struct, for its entries in the world's indexes.
const CHUNK_INDEX_BYTES: usize = 256;
/// About what a column takes in memory beside its own struct and its values, for its allocations.
const COLUMN_OVERHEAD_BYTES: usize = 64;

pub fn put_schema(out: &mut Vec<u8>, schema: &Schema) {
    out.put_text(&schema.key);
    for number in [schema.version, schema.form as u32, schema.size] {
        out.put_varint(number);
    }
    out.put_count(schema.links.len());
    for offset in &schema.links {
        out.put_varint(*offset);
    }
}

pub fn take_schema(input: &mut Input, budget: &mut Budget) -> Result<SchemaRef> {
    let key = input.name()?;
    let version = input.varint()?;
    let form = input.varint()?;
    let size = input.varint()?;
    let form = Form::from_number(form)
        .ok_or_else(|| error!(Damaged, "type {key:?} has the unknown shape {form}"))?;
    let links = input.list(budget, |input, _| input.varint())?;
    Schema { key, version, form, size, links }.checked().map_err(|error| error!(Damaged, "{error}"))
}

pub fn encode(chunks: &[ChunkDelta], level: Level) -> Result<Outgoing<'_>> {
    // Keyed chunks go in name order, not by their hashed numbers, so that each key can share its start with the last.
    let mut chunks: Vec<&ChunkDelta> = chunks.iter().collect();
    chunks.sort_by_key(|&chunk| (&chunk.body.key, chunk.number));

    let in_order = || {
        let prefetch =
            |at: usize| EntityChunk::prefetch(|steps| chunks.get(at + steps).map(|chunk| &*chunk.body));
        (0..chunks.len()).inspect(move |at| prefetch(*at)).map(|at| chunks[at])
    };

    let mut types: Vec<(&SchemaRef, Vec<&[u8]>)> = Vec::new();
    for column in in_order().flat_map(|chunk| &chunk.body.columns) {
        let index = index_of(&types, &column.schema).unwrap_or_else(|index| {
            types.insert(index, (&column.schema, Vec::new()));
            index
        });
        types[index].1.push(&column.data);
    }
    ensure!(
        types.len() <= 2 * MAX_COMPONENT_TYPES,
        TooLarge,
        "{} component types are over the limit",
        types.len()
    );

    let mut directory = Vec::with_capacity(chunks.len() * 128);
    directory.put_count(types.len());
    for (schema, columns) in &types {
        put_schema(&mut directory, schema);
        directory.put_count(columns.iter().map(|data| data.len()).sum());
    }
    directory.put_count(chunks.len());
    let mut next_number = 0;
    let mut key_before = "";
    let mut cluster_before = "";
    for chunk in in_order() {
        let body = &chunk.body;
        directory.put_u8(
            chunk.fate as u8
                | flag(MOVED, chunk.moved)
                | flag(FOREIGN, body.foreign)
                | flag(KEYED, body.key.is_some()),
        );
        match &body.key {
            Some(key) => directory.put_name_after(std::mem::replace(&mut key_before, key), key),
            None => {
                directory.put_varint(chunk.number - next_number);
                next_number = chunk.number + 1;
            }
        }
        directory.put_name_after(std::mem::replace(&mut cluster_before, &body.cluster), &body.cluster);
        if chunk.fate != Fate::Removed {
            put_slots(&mut directory, chunk);
            put_columns(&mut directory, body, &types);
        }
    }

    let data: Vec<&[u8]> = types.into_iter().flat_map(|(_, columns)| columns).collect();
    let length = data.iter().map(|data| data.len()).sum();
    let mut out = Vec::new();
    put_block(&mut out, &directory, level)?;
    if level == Level::None {
        put_stored_header(&mut out, length);
        let mut segment = Outgoing::new(SegmentType::Entities, out);
        segment.tail = data;
        return Ok(segment);
    }
    let mut joined: Vec<u8> = with_capacity(length)?;
    for data in data.iter() {
        joined.put(data);
    }
    put_block(&mut out, &joined, level)?;
    Ok(Outgoing::new(SegmentType::Entities, out))
}

fn index_of<T>(types: &[(&SchemaRef, T)], schema: &SchemaRef) -> std::result::Result<usize, usize> {
    // Most columns share one of a few schemas, and an address is quicker to compare than a schema.
    let very_same = types.iter().take(16).position(|(known, _)| SchemaRef::ptr_eq(known, schema));
    very_same.map_or_else(|| types.binary_search_by_key(&schema, |(known, _)| known), Ok)
}

fn put_slots(out: &mut Vec<u8>, chunk: &ChunkDelta) {
    let body = &chunk.body;
    let reused = chunk.body.reused();
    for mask in [body.occupied, body.unloaded, body.disabled, reused] {
        out.put_mask(mask);
    }
    for index in reused.iter() {
        out.put_varint(body.reuses(index));
    }
    if chunk.fate == Fate::Changed {
        for mask in [chunk.slots, chunk.shipped, chunk.reborn, chunk.toggled] {
            out.put_mask(mask);
        }
        out.put_count(chunk.removed.len());
        for (key, slots) in &chunk.removed {
            out.put_text(key);
            out.put_mask(*slots);
        }
    }
}

fn put_columns<T>(out: &mut Vec<u8>, body: &EntityChunk, types: &[(&SchemaRef, T)]) {
    out.put_count(body.columns.len());
    for column in &body.columns {
        out.put_count(index_of(types, &column.schema).expect("every schema is in the table"));
        out.put_mask(column.present);
        out.put_mask(column.disabled);
        let mut start = 0;
        for &end in &column.ends {
            out.put_varint(end - start);
            start = end;
        }
    }
}

fn within(inner: Mask, outer: Mask) -> bool {
    (inner & !outer).is_empty()
}

pub fn decode(input: &mut Input, budget: &mut Budget) -> Result<Vec<ChunkDelta>> {
    let directory = take_block(input, budget)?;
    let data = take_block(input, budget)?;
    let mut directory = Input(&directory);
    let mut data = Input(&data);
    budget.spend_bytes(data.0.len())?;
    let count = Input::count(&mut directory.clone())?;
    ensure!(count <= 2 * MAX_COMPONENT_TYPES, TooLarge, "{count} component types are over the limit");
    let mut types = directory.list(budget, |input, budget| {
        Ok((take_schema(input, budget)?, Input(data.take(input.varint()?)?)))
    })?;
    ensure!(types.is_sorted_by(|a, b| a.0 < b.0), Damaged, "the types are out of order");

    let mut next_number = 0;
    let mut key = Vec::new();
    let mut cluster = Vec::new();
    let mut entities = 0;
    let mut cluster_before: Option<Name> = None;
    let mut chunks = directory.list(budget, |input, budget| {
        budget.spend_bytes(size_of::<EntityChunk>() + CHUNK_INDEX_BYTES)?;
        let flags = input.flags(CHUNK_FLAGS)?;
        let key = (flags & KEYED != 0).then(|| input.name_after(&mut key, budget)).transpose()?;
        let number = match &key {
            Some(key) => Id::of_key(key).chunk(),
            None => {
                next_number += u64::from(input.varint::<u32>()?) + 1;
                ensure!(next_number <= CHUNKS, Damaged, "an entity chunk's number is out of range");
                next_number - 1
            }
        };
        let cluster = input.name_after(&mut cluster, budget)?;
        let cluster = cluster_before.take().filter(|before| *before == cluster).unwrap_or(cluster);
        let body = EntityChunk::new(cluster_before.insert(cluster), flags & FOREIGN != 0, key);
        let mut chunk = ChunkDelta {
            moved: flags & MOVED != 0,
            ..ChunkDelta::blank(number, fate_of(flags)?, Arc::new(body))
        };
        if chunk.fate != Fate::Removed {
            take_slots(input, &mut chunk, budget)?;
            take_columns(input, Arc::make_mut(&mut chunk.body), &mut types, budget)?;
        }
        entities += chunk.body.occupied.count() as u64;
        ensure!(
            entities <= budget.limits.entities,
            TooLarge,
            "the save has over {} entities",
            budget.limits.entities
        );
        Ok(chunk)
    })?;
    directory.finish()?;
    data.finish()?;
    for (_, data_of_type) in types {
        data_of_type.finish()?;
    }
    chunks.sort_by_key(|chunk| chunk.number);
    ensure!(chunks.is_sorted_by(|a, b| a.number < b.number), Damaged, "an entity's key is there twice");
    Ok(chunks)
}

fn take_slots(input: &mut Input, chunk: &mut ChunkDelta, budget: &mut Budget) -> Result {
    let body = Arc::make_mut(&mut chunk.body);
    body.occupied = input.mask()?;
    body.unloaded = input.mask()?;
    body.disabled = input.mask()?;
    let most_reuses = if body.key.is_some() { 1 } else { MAX_REUSES };
    for index in input.mask()?.iter() {
        let reuses = input.varint()?;
        ensure!(
            reuses <= most_reuses - u32::from(body.occupied.has(index)),
            Damaged,
            "a generation is out of range"
        );
        body.set_reuses(index, reuses);
    }
    budget.spend(body.reuses.capacity() as u64, size_of::<u32>())?;
    chunk.slots = body.used();
    chunk.reborn = body.used();
    if chunk.fate == Fate::Changed {
        chunk.slots = input.mask()?;
        chunk.shipped = input.mask()?;
        chunk.reborn = input.mask()?;
        chunk.toggled = input.mask()?;
        chunk.removed = input.list(budget, |input, _| Ok((input.name()?, input.mask()?)))?;
    }
    let kept = chunk.slots & !chunk.reborn;
    let sound = within(body.unloaded | body.disabled, body.occupied)
        && within(body.used() | chunk.shipped | chunk.reborn, chunk.slots)
        && within(kept, chunk.shipped & body.occupied)
        && chunk.removed.iter().all(|(_, slots)| within(*slots, kept))
        && within(chunk.toggled, kept)
        && (body.key.is_none() || within(chunk.slots, Mask::one(0)));
    ensure!(sound, Damaged, "the slots of entity chunk {:#x} contradict each other", chunk.number);
    Ok(())
}

fn take_columns(
    input: &mut Input,
    body: &mut EntityChunk,
    types: &mut [(SchemaRef, Input)],
    budget: &mut Budget,
) -> Result {
    let loaded = body.loaded();
    let mut next_index = 0;
    let mut taken = Mask::NONE;
    body.columns = input.list(budget, |input, budget| {
        let index: usize = input.varint()?;
        let present = input.mask()?;
        let disabled = input.mask()?;
        ensure!(
            (next_index..types.len()).contains(&index),
            Damaged,
            "a column's type is unknown or out of order"
        );
        if next_index == 0 || types[next_index - 1].0.key != types[index].0.key {
            taken = Mask::NONE;
        }
        let (schema, data) = &mut types[index];
        let sound = !present.is_empty() && within(present, loaded & !taken) && within(disabled, present);
        ensure!(sound, Damaged, "a column of type {:?} has values out of place", schema.key);
        next_index = index + 1;
        taken = taken | present;

        let mut ends = Vec::new();
        let mut length = schema.width().unwrap_or(0) * present.count();
        if schema.width().is_none() {
            for _ in 0..present.count() {
                let value = input.varint()?;
                schema.check_length(value).map_err(|error| error!(Damaged, "{error}"))?;
                length += value;
                ends.push(length as u32);
            }
        }
        budget
            .spend_bytes(size_of::<Column>() + COLUMN_OVERHEAD_BYTES + ends.capacity() * size_of::<u32>())?;
        Ok(Arc::new(Column {
            schema: schema.clone(),
            present,
            disabled,
            data: data.take(length)?.to_vec(),
            ends,
        }))
    })?;
    Ok(())
}
