//! A delta as a run of chunks: at the top of a save, and inside the chunks that hold another delta.

use super::block::{put_block, take_block};
use super::bytes::Input;
use super::container::{Incoming, Outgoing, Type};
use super::{Level, entities, events, floors, values};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::delta::Delta;
use crate::state::{Carried, Floors};

/// A chunk that is one block.
pub fn block_chunk<'a>(of: Type, level: Level, put: impl FnOnce(&mut Vec<u8>)) -> Result<Outgoing<'a>> {
    let (mut contents, mut out) = (Vec::new(), Vec::new());
    put(&mut contents);
    put_block(&mut out, &contents, level)?;
    Ok(Outgoing::new(of, out))
}

pub fn read_block_chunk<T>(
    chunk: &Incoming,
    budget: &mut Budget,
    take: impl FnOnce(&mut Input, &mut Budget) -> Result<T>,
) -> Result<T> {
    chunk.read(|input| {
        let block = take_block(input, budget)?;
        // What is read from it is copied once more.
        budget.spend(1, block.len())?;
        let mut input = Input(&block);
        take(&mut input, budget).and_then(|value| input.finish().map(|()| value))
    })
}

pub fn push_delta<'a>(
    chunks: &mut Vec<Outgoing<'a>>,
    delta: &'a Delta,
    level: Level,
    masks_only: bool,
) -> Result {
    if !delta.floors.is_empty() {
        chunks.push(Outgoing::new(Type::Floors, floors::encode(&delta.floors, level, masks_only)?));
    }
    if !delta.variables.is_empty() {
        chunks.push(block_chunk(Type::Variables, level, |out| values::put_variables(out, &delta.variables))?);
    }
    if !delta.sections.is_empty() {
        chunks.push(block_chunk(Type::Sections, level, |out| values::put_sections(out, &delta.sections))?);
    }
    if !delta.entities.is_empty() {
        chunks.push(entities::encode(&delta.entities, level)?);
    }
    if !delta.events.is_empty() {
        chunks.push(block_chunk(Type::Events, level, |out| events::put_queues(out, &delta.events))?);
    }
    if !delta.tracking.is_unused() {
        chunks.push(block_chunk(Type::Tracking, level, |out| events::put_tracking(out, &delta.tracking))?);
    }
    Ok(())
}

/// Collects a delta from chunks as they come.
#[derive(Default)]
pub struct Contents {
    pub delta: Delta,
    pub floor_sizes: Vec<usize>,
    pub unknown: Vec<Carried>,
    last: Option<Type>,
}

impl Contents {
    /// Gives the type of a chunk that is known but no part of a delta, for the caller to read.
    pub fn read(
        &mut self,
        chunk: &Incoming,
        whole: Option<&Floors>,
        budget: &mut Budget,
    ) -> Result<Option<Type>> {
        let Some(known) = chunk.known_type()? else {
            return self.carry(chunk, budget).map(|()| None);
        };
        let in_order = known.is_optional() || self.last.replace(known) < Some(known) || known == Type::Aside;
        ensure!(
            in_order,
            Damaged,
            "the {} chunk at byte {} is repeated or out of order",
            chunk.name(),
            chunk.offset
        );
        let delta = &mut self.delta;
        match known {
            Type::Floors => {
                (delta.floors, self.floor_sizes) = chunk.read(|input| floors::decode(input, whole, budget))?
            }
            Type::Variables => delta.variables = read_block_chunk(chunk, budget, values::take_variables)?,
            Type::Sections => delta.sections = read_block_chunk(chunk, budget, values::take_sections)?,
            Type::Entities => delta.entities = chunk.read(|input| entities::decode(input, budget))?,
            Type::Events => delta.events = read_block_chunk(chunk, budget, events::take_queues)?,
            Type::Tracking => delta.tracking = read_block_chunk(chunk, budget, events::take_tracking)?,
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    fn carry(&mut self, chunk: &Incoming, budget: &mut Budget) -> Result {
        budget.spend(1, chunk.bytes.len() + 512)?;
        self.unknown.push(chunk.to_carried());
        Ok(())
    }

    /// Reads the rest of `input` as the chunks of a delta, which nest no further.
    pub fn nested(input: &mut Input, budget: &mut Budget) -> Result<Self> {
        let mut contents = Self::default();
        for chunk in Incoming::nested(std::mem::replace(input, Input(&[])))? {
            if contents.read(&chunk, None, budget)?.is_some() {
                return Err(misplaced(&chunk));
            }
        }
        Ok(contents)
    }
}

pub fn misplaced(chunk: &Incoming) -> crate::base::error::Error {
    error!(Damaged, "the {} chunk at byte {} does not belong there", chunk.name(), chunk.offset)
}
