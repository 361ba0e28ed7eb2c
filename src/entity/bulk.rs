//! Reading and writing one type's values for many entities, in any order. Each chunk is looked up only once.

use super::column::with_constant_width;
use super::room::CHUNK_BYTES;
use super::{Column, Entities, EntityChunk, Id, Place, SLOTS, Schema, SchemaRef, Spot};
use crate::base::Mask;
use crate::base::error::{Error, Result, ensure};
use crate::base::limits::{Budget, reserve, with_capacity};
use triomphe::Arc;

/// A chunk or a shelf that a call has met.
struct Group<'a> {
    number: u64,
    reuses: &'a [u32],
    /// The slots that the call may name.
    allowed: Mask,
    column: Option<&'a Column>,
}

/// The groups in the order in which they were met, and a hash table of their positions.
struct Groups<'a> {
    entities: &'a Entities,
    schema: &'a SchemaRef,
    needs_values: bool,
    list: Vec<Group<'a>>,
    /// Each entry is a group's position plus 1, or else 0. Collisions go to the next entry.
    table: Vec<u32>,
}

impl<'a> Groups<'a> {
    fn new(entities: &'a Entities, schema: &'a SchemaRef, needs_values: bool) -> Self {
        Self { entities, schema, needs_values, list: Vec::new(), table: vec![0; 16] }
    }

    /// The entry of the table that has this number, or that is to have it.
    #[inline(always)]
    fn entry_of(&self, number: u64) -> usize {
        let last = self.table.len() - 1;
        // Fibonacci hashing, which spreads a run of numbers with hardly a collision.
        let mut at = (number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (last as u64).leading_zeros()) as usize;
        while self.table[at] != 0 && self.list[self.table[at] as usize - 1].number != number {
            at = (at + 1) & last;
        }
        at
    }

    #[inline(always)]
    fn position_of(&mut self, number: u64) -> Option<usize> {
        (self.table[self.entry_of(number)] as usize).checked_sub(1).or_else(|| self.add(number))
    }

    #[inline(never)]
    fn add(&mut self, number: u64) -> Option<usize> {
        let chunk = self.entities.stored(number)?;
        let column = chunk.column(self.schema).map(|column| &**column);
        let allowed = match self.needs_values {
            true => column.map_or(Mask::NONE, |column| column.present),
            false => chunk.loaded(),
        };
        self.list.push(Group { number, reuses: &chunk.reuses, allowed, column });
        let mut first_new = self.list.len() - 1;
        if self.list.len() * 4 > self.table.len() {
            self.table = vec![0; self.table.len() * 4];
            first_new = 0;
        }
        for position in first_new..self.list.len() {
            let entry = self.entry_of(self.list[position].number);
            self.table[entry] = position as u32 + 1;
        }
        Some(self.list.len() - 1)
    }

    /// Checks each id, and tells `visit` its position in `ids`, that of its group, and its index there.
    #[inline(always)]
    fn locate(&mut self, ids: &[Id], mut visit: impl FnMut(usize, usize, usize) -> Result) -> Result {
        let (mut at, mut prefetched) = (0, 0);
        while let Some(&first) = ids.get(at) {
            if first.is_keyed() {
                if at >= prefetched {
                    prefetched = at + self.entities.keyed.prefetch(&ids[at..]);
                }
                let place = self.entities.keyed.get(first);
                let found = place.and_then(|place| Some((self.position_of(place.number())?, place.index())));
                let found = found.filter(|(group, index)| self.list[*group].allowed.has(*index));
                let (group, index) = found.ok_or_else(|| self.refusal(first))?;
                visit(at, group, index)?;
                at += 1;
                continue;
            }
            let group = self.position_of(first.chunk()).ok_or_else(|| self.refusal(first))?;
            let Group { reuses, allowed, .. } = &self.list[group];
            for &id in ids[at..].iter().take_while(|id| id.shares_chunk_with(first)) {
                let index = id.index();
                if !allowed.has(index) || reuses.get(index).copied().unwrap_or(0) != id.reuses() {
                    return Err(self.refusal(id));
                }
                visit(at, group, index)?;
                at += 1;
            }
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, id: Id) -> Error {
        self.entities.component(id, self.schema).err().expect("an id with a value is allowed")
    }
}

/// The values of many entities, which have all been found.
pub struct Found<'a> {
    columns: Vec<&'a Column>,
    /// For each entity, the position of its column times [`SLOTS`], plus its index.
    places: Vec<u32>,
}

impl<'a> Found<'a> {
    fn places(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.places.iter().map(|place| (*place as usize / SLOTS, *place as usize % SLOTS))
    }

    pub fn values(&self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.places().map(|(column, index)| self.columns[column].get(index).unwrap_or_default())
    }

    /// Copies values of one width into rows that lie `stride` bytes apart.
    pub fn copy_to(&self, rows: &mut [u8], width: usize, stride: usize) {
        if width == 0 {
            return;
        }
        let columns: Vec<_> =
            self.columns.iter().map(|column| (&column.data[..], column.present.ranks())).collect();
        with_constant_width(
            width,
            #[inline(always)]
            |width| {
                for ((column, index), row) in self.places().zip(rows.chunks_mut(stride)) {
                    let (data, ranks) = &columns[column];
                    row[..width].copy_from_slice(&data[ranks.of(index) * width..][..width]);
                }
            },
        );
    }
}

/// The values that a game hands over, one for each entity.
#[derive(Clone, Copy)]
pub enum Values<'a> {
    /// Of the type's one width, and `stride` bytes apart.
    Rows { bytes: &'a [u8], stride: usize },
    /// End to end. `starts` has one more entry, for the end of the last.
    Packed { bytes: &'a [u8], starts: &'a [usize] },
}

impl<'a> Values<'a> {
    /// The bytes of all `count` values.
    pub fn length(self, count: usize, schema: &Schema) -> u64 {
        match self {
            Self::Rows { .. } => count as u64 * u64::from(schema.size),
            Self::Packed { bytes, .. } => bytes.len() as u64,
        }
    }

    #[inline]
    pub fn at(self, position: usize, schema: &Schema) -> &'a [u8] {
        match self {
            Self::Rows { bytes, stride } => &bytes[position * stride..][..schema.size as usize],
            Self::Packed { bytes, starts } => &bytes[starts[position]..starts[position + 1]],
        }
    }
}

/// New values for one chunk or shelf, of which at least one is a change.
pub struct Write {
    pub number: u64,
    column: Column,
    /// The slots that had no value.
    pub added: Mask,
    /// About the memory that making it takes.
    pub memory: usize,
}

impl Write {
    /// The slots that had another value in the chunk, which this write must not have reached yet.
    pub fn changed(&self, chunk: &EntityChunk) -> Mask {
        let old = chunk.column(&self.column.schema);
        old.map_or(Mask::NONE, |old| old.present & self.column.present & !old.equal_values(&self.column))
    }
}

/// For each slot of a chunk, the position of its new value plus 1, or 0 if it gets none.
type Sources = [u32; SLOTS];

impl Entities {
    /// The place of each entity that is loaded.
    pub fn places_of(&self, ids: &[Id]) -> Vec<Option<Place>> {
        let mut places = Vec::with_capacity(ids.len());
        while places.len() < ids.len() {
            let rest = &ids[places.len()..];
            let batch = &rest[..self.keyed.prefetch(rest)];
            places.extend(batch.iter().map(|id| self.locate_loaded(*id).ok().map(Spot::place)));
        }
        places
    }

    /// Finds the values of entities that all have the component.
    pub fn find_values<'a>(&'a self, ids: &[Id], schema: &'a SchemaRef) -> Result<Found<'a>> {
        let mut groups = Groups::new(self, schema, true);
        let mut places = with_capacity(ids.len())?;
        places.resize(ids.len(), 0);
        groups.locate(ids, |at, group, index| {
            places[at] = (group * SLOTS + index) as u32;
            Ok(())
        })?;
        Ok(Found { columns: groups.list.iter().filter_map(|group| group.column).collect(), places })
    }

    /// Whether a write to these entities would bring so few to each chunk that they are quicker set one by one.
    pub fn are_scattered(&self, ids: &[Id]) -> bool {
        const FEW_PER_CHUNK: usize = 8;
        let chunks = ids.len() / FEW_PER_CHUNK + 1;
        let has_that_many = self.counts().all.div_ceil(SLOTS as u64) >= chunks as u64;
        has_that_many && ids.chunk_by(|a, b| a.chunk() == b.chunk()).nth(chunks - 1).is_some()
    }

    /// Checks a write to loaded entities, and builds its columns. Of two values for one entity, the later counts.
    pub fn plan_writes(&self, ids: &[Id], schema: &SchemaRef, values: Values) -> Result<Vec<Write>> {
        ensure!(ids.len() < u32::MAX as usize, TooLarge, "{} entities are too many for one call", ids.len());
        let mut groups = Groups::new(self, schema, false);
        let mut sources: Vec<Sources> = with_capacity(ids.len().div_ceil(SLOTS) * 5 / 4)?;
        groups.locate(ids, |at, group, index| {
            if group == sources.len() {
                reserve(&mut sources, 1)?;
                sources.push([0; SLOTS]);
            }
            sources[group][index] = at as u32 + 1;
            Ok(())
        })?;

        let mut writes = with_capacity(sources.len())?;
        let mut meter = Budget::unlimited();
        for (group, sources) in groups.list.iter().zip(&sources) {
            let mut column = gather(schema, sources, values)?;
            meter.spend_bytes(column.memory())?;
            let mut memory = CHUNK_BYTES + size_of::<Column>();
            let Some(old) = group.column else {
                writes.push(Write { number: group.number, added: column.present, column, memory });
                continue;
            };
            let is_same = match old.present == column.present {
                true => old.data == column.data && old.ends == column.ends,
                false => old.equal_values(&column) == column.present,
            };
            if !is_same {
                column.disabled = old.disabled & column.present;
                // Old values that stay are copied.
                if !old.present.is_within(column.present) {
                    memory += old.memory();
                }
                writes.push(Write {
                    number: group.number,
                    added: column.present & !old.present,
                    column,
                    memory,
                });
            }
        }
        Ok(writes)
    }

    /// The write must have been planned on these entities.
    pub fn write(&mut self, Write { number, column, added, .. }: Write) {
        if added == column.present {
            self.note_schema(&column.schema);
        }
        self.values_mut(number, column.present).lay(&Arc::new(column), Mask::ALL);
    }
}

fn gather(schema: &SchemaRef, sources: &Sources, values: Values) -> Result<Column> {
    let mut column = Column::new(schema);
    let present = Mask::from_flags(&sources.map(|source| u8::from(source != 0)));
    match values {
        Values::Rows { bytes, stride } => {
            let width = schema.size as usize;
            column.present = present;
            reserve(&mut column.data, present.count() * width)?;
            column.data.resize(present.count() * width, 0);
            if width > 0 {
                copy_rows(&mut column.data, sources, bytes, width, stride);
            }
        }
        Values::Packed { .. } => {
            let value = |index: usize| values.at(sources[index] as usize - 1, schema);
            reserve(&mut column.data, present.iter().map(|index| value(index).len()).sum())?;
            present.iter().for_each(|index| column.push(index, value(index)));
        }
    }
    schema.fields.clear_padding(&mut column.data, schema.size as usize);
    Ok(column)
}

fn copy_rows(data: &mut [u8], sources: &Sources, rows: &[u8], width: usize, stride: usize) {
    with_constant_width(
        width,
        #[inline(always)]
        |width| {
            let positions = sources.iter().filter_map(|source| source.checked_sub(1));
            for (value, position) in data.chunks_exact_mut(width).zip(positions) {
                value.copy_from_slice(&rows[position as usize * stride..][..width]);
            }
        },
    );
}
