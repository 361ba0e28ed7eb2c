//! Reads the entities segment. Entities with a key come out on shelves, as `delta::shelves` describes.

use super::entry::Draft;
use super::slots::{CHUNK_FLAGS, FOREIGN, KEYED, Slots};
use crate::base::Name;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, MAX_COMPONENT_TYPES, MAX_NAME_BYTES, reserve};
use crate::delta::{ChunkDelta, Delta, Fate, tidy_shelves};
use crate::entity::{CHUNKS, EntityChunk, FIRST_SHELF, Retired, SLOTS, SchemaRef};
use crate::format::block::{BlockReader, take_block};
use crate::format::bytes::{Input, as_name, check_name};
use crate::format::types::{WITH_FIELDS, take_schema};
use std::borrow::Cow;
use std::collections::HashMap;

/// About what a run of dropped chunks can take in a world, if it is far from the others.
const RUN_BYTES: usize = 512;

struct Directory<'a> {
    input: Input<'a>,
    types: Vec<SchemaRef>,
    entries_left: usize,
    /// That of the last entry.
    cluster: Name,
    cluster_bytes: Vec<u8>,
}

pub fn decode(input: &mut Input, version: u32, delta: &mut Delta, budget: &mut Budget) -> Result {
    let directory = take_block(input, budget)?;
    let values = BlockReader::open(input, budget)?;
    let mut input = Input(&directory);
    let count = Input::count(&mut input.clone())?;
    ensure!(count <= 2 * MAX_COMPONENT_TYPES, TooLarge, "{count} component types are over the limit");
    let runs = input
        .list(budget, |input, budget| Ok((take_schema(input, version, budget)?, input.varint::<usize>()?)))?;
    let (types, run_lengths): (Vec<SchemaRef>, Vec<usize>) = runs.into_iter().unzip();
    ensure!(types.is_sorted_by(|a, b| a < b), Damaged, "the types are out of order");
    if version >= WITH_FIELDS && input.boolean()? {
        delta.retired = Some(take_retired(&mut input, budget)?);
    }

    let entries_left = input.count()?;
    let mut directory =
        Directory { input, types, entries_left, cluster: "".into(), cluster_bytes: Vec::new() };
    let mut drafts = directory.take_numbered(budget)?;
    let values_of_keys = fill_columns(&mut drafts, values, &run_lengths)?;
    drafts.extend(directory.take_keyed(&values_of_keys, budget)?);
    directory.input.finish()?;

    let entities: u64 = drafts.iter().map(|draft| draft.body.occupied.count() as u64).sum();
    ensure!(
        entities <= budget.limits.entities,
        TooLarge,
        "the save has over {} entities",
        budget.limits.entities
    );
    reserve(&mut delta.entities, drafts.len())?;
    for draft in drafts {
        let chunk = draft.finish(version)?;
        delta.entities.extend(without_shelf(&chunk));
        delta.entities.extend(Some(chunk).filter(|chunk| !(chunk.body.is_shelf() && chunk.moved)));
    }
    tidy_shelves(&mut delta.entities);
    Ok(())
}

/// The entries on a shelf that are more than new entities or edits to them.
fn without_shelf(shelf: &ChunkDelta) -> impl Iterator<Item = ChunkDelta> {
    let all = shelf.body.keyed_slots();
    let alone = if shelf.moved || shelf.fate == Fate::Removed { all } else { all & !shelf.slots };
    alone.iter().map(|index| shelf.single(index))
}

fn take_retired(input: &mut Input, budget: &mut Budget) -> Result<Retired> {
    let mut end = 0;
    let runs = input.list(budget, |input, budget| {
        budget.spend_bytes(RUN_BYTES)?;
        let (gap, length): (u32, u32) = (input.varint()?, input.varint()?);
        let (is_apart, start) = (gap > 0 || end == 0, end + u64::from(gap));
        end = start + u64::from(length);
        ensure!(is_apart && length > 0 && end <= CHUNKS, Damaged, "a run of dropped chunks is out of place");
        Ok(start..end)
    })?;
    let mut retired = Retired::default();
    retired.add(runs);
    Ok(retired)
}

/// Reads the values straight into the chunks' columns. It gives what is left of each type's, for the keyed entities.
fn fill_columns<'a>(
    drafts: &mut [Draft],
    mut values: BlockReader<'a>,
    lengths: &[usize],
) -> Result<Vec<Cow<'a, [u8]>>> {
    let mut columns: Vec<_> = drafts.iter_mut().flat_map(|draft| &mut draft.columns).collect();
    columns.sort_by_key(|column| column.position);
    let mut columns = columns.into_iter().peekable();
    let mut rests = Vec::new();
    for (position, mut left) in lengths.iter().copied().enumerate() {
        while let Some(draft) = columns.next_if(|column| column.position == position) {
            left =
                left.checked_sub(draft.length).ok_or_else(|| error!(Damaged, "a type has too few values"))?;
            draft.column.data = values.take_owned(draft.length)?;
        }
        rests.push(values.take(left)?);
    }
    values.finish().map(|()| rests)
}

impl Directory<'_> {
    /// Gives whether it is that of the entry before.
    #[inline]
    fn take_cluster(&mut self, budget: &mut Budget) -> Result<bool> {
        let length_before = self.cluster_bytes.len();
        // A name that sorts no later than the one before it, and shares all of that, is the same.
        let shares_all = self.input.clone().varint::<usize>()? == length_before && length_before > 0;
        let is_same = !self.input.bytes_after(&mut self.cluster_bytes, budget)? && shares_all;
        if !is_same {
            self.cluster = as_name(&self.cluster_bytes)?;
        }
        Ok(is_same)
    }

    /// The chunks without a key, which stand first. Their columns have no values yet.
    fn take_numbered(&mut self, budget: &mut Budget) -> Result<Vec<Draft>> {
        let mut drafts = Vec::new();
        let mut next_number = 0;
        while self.entries_left > 0 && self.input.0.first().is_none_or(|flags| flags & KEYED == 0) {
            self.entries_left -= 1;
            let flags = self.input.flags(CHUNK_FLAGS)?;
            next_number += u64::from(self.input.varint::<u32>()?) + 1;
            ensure!(next_number <= CHUNKS, Damaged, "an entity chunk's number is out of range");
            self.take_cluster(budget)?;
            let mut draft = Draft::new(next_number - 1, flags, EntityChunk::new(&self.cluster, false, None))?;
            draft.take_entry(&mut self.input, Slots::All, &self.types, budget, |_, _| Ok(()))?;
            reserve(&mut drafts, 1)?;
            drafts.push(draft);
        }
        Ok(drafts)
    }

    /// Fills a shelf for each cluster and each kind of entry.
    fn take_keyed(&mut self, values: &[Cow<[u8]>], budget: &mut Budget) -> Result<Vec<Draft>> {
        let mut values: Vec<Input> = values.iter().map(|values| Input(values)).collect();
        let mut shelves: Vec<Draft> = Vec::new();
        let mut filled: Vec<usize> = Vec::new();
        let mut latest: HashMap<(Name, u8), usize> = HashMap::new();
        // No entry has these flags. Valgrind would report the optimised test of an `Option` here.
        let mut last_entry = (!KEYED, 0);
        let mut key = Vec::new();
        for _ in 0..self.entries_left {
            let flags = self.input.flags(CHUNK_FLAGS & !FOREIGN)?;
            let rises = self.input.bytes_after(&mut key, budget)?;
            ensure!(flags & KEYED != 0 && rises, Damaged, "the entity chunks are out of order");
            let is_plain = key.len() <= MAX_NAME_BYTES && key.iter().all(|byte| (1..0x80).contains(byte));
            if !is_plain {
                check_name(&key)?;
            }
            let has_same_cluster = self.take_cluster(budget)?;
            let known = match last_entry {
                (its_flags, at) if has_same_cluster && its_flags == flags => Some(at),
                _ => latest.get(&(self.cluster.clone(), flags)).copied(),
            };
            let at = known.filter(|at| filled[*at] < SLOTS).unwrap_or(shelves.len());
            if at == shelves.len() {
                shelves.push(Draft::new(
                    FIRST_SHELF + at as u64,
                    flags,
                    EntityChunk::new_shelf(&self.cluster),
                )?);
                filled.push(0);
                latest.insert((self.cluster.clone(), flags), at);
            }
            last_entry = (flags, at);
            shelves[at].body.push_key(filled[at], &key);
            shelves[at].take_entry(
                &mut self.input,
                Slots::One(filled[at]),
                &self.types,
                budget,
                |column, length| column.append(values[column.position].take(length)?),
            )?;
            filled[at] += 1;
        }
        values.into_iter().try_for_each(Input::finish).map(|()| shelves)
    }
}
