//! A delta as a run of segments: at the top of a save, and inside the segments that hold another delta.

use super::block::{put_block, take_block};
use super::bytes::Input;
use super::container::{FIRST_VERSION, Incoming, Outgoing, SegmentType};
use super::floors::{Storing, Tiles};
use super::types::WITH_FIELDS;
use super::{Level, entities, events, floors, values};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, probe_each, with_capacity};
use crate::delta::Delta;
use crate::state::Carried;

/// About what an unknown segment takes in a world, beside its contents.
const CARRIED_BYTES: usize = 512;

/// A segment that is one block.
pub fn block_segment<'a>(
    of: SegmentType,
    level: Level,
    put: impl FnOnce(&mut Vec<u8>),
) -> Result<Outgoing<'a>> {
    large_block_segment(of, level, 0, put)
}

/// Like [`block_segment`], for contents whose size the game decides. It first makes room for `bytes` of them.
fn large_block_segment<'a>(
    of: SegmentType,
    level: Level,
    bytes: usize,
    put: impl FnOnce(&mut Vec<u8>),
) -> Result<Outgoing<'a>> {
    let mut contents = with_capacity(bytes)?;
    let mut out = Vec::new();
    put(&mut contents);
    put_block(&mut out, &contents, level)?;
    Ok(Outgoing::new(of, out))
}

pub fn read_block_segment<T>(
    segment: &Incoming,
    budget: &mut Budget,
    take: impl FnOnce(&mut Input, &mut Budget) -> Result<T>,
) -> Result<T> {
    segment.read(|input| {
        let block = take_block(input, budget)?;
        // What is read from it is copied once more.
        budget.spend_bytes(block.len())?;
        let mut input = Input(&block);
        take(&mut input, budget).and_then(|value| input.finish().map(|()| value))
    })
}

pub fn push_delta<'a>(
    segments: &mut Vec<Outgoing<'a>>,
    delta: &'a Delta,
    level: Level,
    storing: Storing,
) -> Result {
    if !delta.floors.is_empty() {
        segments.push(floors::encode(&delta.floors, level, storing)?);
    }
    if !delta.variables.is_empty() {
        segments.push(large_block_segment(
            SegmentType::Variables,
            level,
            values::most_variable_bytes(&delta.variables),
            |out| values::put_variables(out, &delta.variables),
        )?);
    }
    if !delta.sections.is_empty() {
        segments.push(large_block_segment(
            SegmentType::Sections,
            level,
            values::most_section_bytes(&delta.sections),
            |out| values::put_sections(out, &delta.sections),
        )?);
    }
    if !delta.entities.is_empty() || delta.retired.is_some() {
        segments.push(entities::encode(delta, level)?);
    }
    if !delta.events.is_empty() {
        let has_fields = delta.events.iter().any(|queue| queue.schema.is_described());
        let version = if has_fields { WITH_FIELDS } else { FIRST_VERSION };
        let put = |out: &mut Vec<u8>| events::put_queues(out, &delta.events, version);
        segments.push(
            large_block_segment(SegmentType::Events, level, events::most_queue_bytes(&delta.events), put)?
                .in_version(version),
        );
    }
    if !delta.tracking.is_unused() {
        let bytes = events::most_tracking_bytes(&delta.tracking);
        // Each list of ids is also collected and sorted.
        probe_each(4, bytes)?;
        segments.push(large_block_segment(SegmentType::Tracking, level, bytes, |out| {
            events::put_tracking(out, &delta.tracking)
        })?);
    }
    Ok(())
}

/// Collects a delta from segments as they come.
#[derive(Default)]
pub struct Contents {
    pub delta: Delta,
    pub floor_sizes: Vec<usize>,
    pub unknown: Vec<Carried>,
    last: Option<SegmentType>,
}

impl Contents {
    /// Gives the type of a segment that is known but does not belong to a delta, for the caller to read.
    pub fn read(
        &mut self,
        segment: &Incoming,
        tiles: Tiles,
        budget: &mut Budget,
    ) -> Result<Option<SegmentType>> {
        let Some(known) = segment.known_type()? else {
            self.carry(segment, budget)?;
            return Ok(None);
        };
        let in_order =
            known.is_optional() || self.last.replace(known) < Some(known) || known == SegmentType::Aside;
        ensure!(
            in_order,
            Damaged,
            "the {} chunk at byte {} is repeated or out of order",
            segment.name(),
            segment.offset
        );
        let delta = &mut self.delta;
        match known {
            SegmentType::Floors => {
                (delta.floors, self.floor_sizes) =
                    segment.read(|input| floors::decode(input, segment.version, tiles, budget))?
            }
            SegmentType::Variables => {
                delta.variables = read_block_segment(segment, budget, values::take_variables)?
            }
            SegmentType::Sections => {
                delta.sections = read_block_segment(segment, budget, values::take_sections)?
            }
            SegmentType::Entities => {
                segment.read(|input| entities::decode(input, segment.version, delta, budget))?
            }
            SegmentType::Events => {
                delta.events = read_block_segment(segment, budget, |input, budget| {
                    events::take_queues(input, segment.version, budget)
                })?
            }
            SegmentType::Tracking => {
                delta.tracking = read_block_segment(segment, budget, events::take_tracking)?
            }
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    fn carry(&mut self, segment: &Incoming, budget: &mut Budget) -> Result {
        budget.spend_bytes(segment.bytes.len() + CARRIED_BYTES)?;
        self.unknown.push(segment.to_carried());
        Ok(())
    }

    /// Reads the rest of `input` as the segments of a delta, which nest no further.
    pub fn nested(input: &mut Input, budget: &mut Budget) -> Result<Self> {
        let mut contents = Self::default();
        for segment in Incoming::nested(std::mem::replace(input, Input(&[])))? {
            if contents.read(&segment, Tiles::Decoded, budget)?.is_some() {
                return Err(misplaced(&segment));
            }
        }
        Ok(contents)
    }
}

pub fn misplaced(segment: &Incoming) -> crate::base::error::Error {
    error!(Damaged, "the {} chunk at byte {} does not belong there", segment.name(), segment.offset)
}
