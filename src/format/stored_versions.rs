//! The versions of the sections and types in a save, read without decoding its tiles or components.

use super::block::take_block;
use super::bytes::Input;
use super::container::{Incoming, SegmentType};
use super::contents::read_block_segment;
use super::types::take_schema;
use super::{events, values};
use crate::base::Name;
use crate::base::error::Result;
use crate::base::limits::{Budget, Limits};
use crate::entity::SchemaRef;

/// What an aside segment has before the segments in it: a kind and two digests.
const ASIDE_HEADER_BYTES: usize = 1 + 2 * size_of::<u64>();

#[derive(PartialEq, Eq)]
pub enum Versioned {
    Section {
        id: Name,
        version: u32,
    },
    /// Of components or of events.
    Type(SchemaRef),
}

#[derive(PartialEq, Eq)]
pub struct StoredVersion {
    pub of: Versioned,
    /// The segment of shipped state, or of edits set aside, unless it is in the save's own delta.
    nested_in: Option<SegmentType>,
}

/// Fails as a load does if a segment needs a newer tilevault.
pub fn stored_versions(segments: &[Incoming]) -> Result<Vec<StoredVersion>> {
    // The game may load with any limits, so a large save is not taken for a bad one.
    let mut budget = Budget::new(Limits { decoded_bytes: u64::MAX, ..Limits::default() });
    let mut found = Vec::new();
    for segment in segments {
        let known = segment.known_type()?;
        let (nested_in, of_delta) = match known {
            Some(SegmentType::Shipped) => (known, nested_after(0, segment)?),
            Some(SegmentType::Aside) => (known, nested_after(ASIDE_HEADER_BYTES, segment)?),
            _ => (None, vec![*segment]),
        };
        for segment in &of_delta {
            found.extend(
                versioned_in(segment, &mut budget)?.into_iter().map(|of| StoredVersion { of, nested_in }),
            );
        }
    }
    Ok(found)
}

fn nested_after<'a>(header_bytes: usize, segment: &Incoming<'a>) -> Result<Vec<Incoming<'a>>> {
    let mut input = Input(segment.bytes);
    input.take(header_bytes)?;
    Incoming::nested(input)
}

fn versioned_in(segment: &Incoming, budget: &mut Budget) -> Result<Vec<Versioned>> {
    Ok(match segment.known_type()? {
        Some(SegmentType::Sections) => read_block_segment(segment, budget, values::take_sections)?
            .into_iter()
            .filter_map(|(id, section)| Some(Versioned::Section { id, version: section?.version }))
            .collect(),
        Some(SegmentType::Events) => read_block_segment(segment, budget, |input, budget| {
            events::take_queues(input, segment.version, budget)
        })?
        .iter()
        .map(|queue| Versioned::Type(queue.schema.clone()))
        .collect(),
        Some(SegmentType::Entities) => component_types(segment, budget)?,
        _ => Vec::new(),
    })
}

/// They stand first in the directory, which is the segment's first block.
fn component_types(entities: &Incoming, budget: &mut Budget) -> Result<Vec<Versioned>> {
    let directory = take_block(&mut Input(entities.bytes), budget)?;
    Input(&directory).list(budget, |input, budget| {
        let schema = take_schema(input, entities.version, budget)?;
        let _data_length: u64 = input.varint()?;
        Ok(Versioned::Type(schema))
    })
}
