//! The segments that stand after a save's delta: batches of earlier edits, receipts and aliases.

use super::bytes::{Input, Put, flag};
use super::container::{Incoming, Outgoing, SegmentType};
use super::contents::{Contents, block_segment, push_delta, read_block_segment};
use super::floors::Storing;
use super::{Level, likenesses};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::base::{Mask, Release};
use crate::delta::unshelve;
use crate::entity::{Bytes, CHUNKS, Id};
use crate::state::{Aliases, Batch, BatchKind, Delta, Holding, IdInRelease, Receipt, Stamp};
use crate::update::{Extras, unloaded_digest};
use std::borrow::Cow;
use std::sync::Arc;

const HAS_DIGEST: u8 = 1;
const SINGLE_ENTITIES: u8 = 2;
/// About what a batch or a holding takes in a world, beside its edits.
const KEPT_BYTES: usize = 512;

pub fn push_extras<'a>(
    segments: &mut Vec<Outgoing<'a>>,
    extras: &'a Extras,
    stamp: Option<Stamp>,
    delta: &Delta,
    level: Level,
) -> Result {
    for batch in &extras.batches {
        segments.push(batch_segment(batch, level)?);
    }
    if !(extras.holdings.is_empty() && extras.parts_with_copies.is_empty()) {
        segments.push(block_segment(SegmentType::Receipts, level, |out| put_receipts(out, extras, delta))?);
    }
    if !extras.aliases.is_empty() {
        segments.push(block_segment(SegmentType::Aliases, level, |out| put_aliases(out, &extras.aliases))?);
    }
    if likenesses::is_needed(stamp, extras) {
        segments.push(block_segment(SegmentType::Objects, level, |out| {
            likenesses::put_objects(out, stamp, extras)
        })?);
    }
    segments.extend(extras.unknown.iter().map(Outgoing::carrying));
    Ok(())
}

/// Edits that are set aside stay for long, so they are encoded once, and well. The others change with the game.
fn batch_segment(batch: &Batch, level: Level) -> Result<Outgoing<'_>> {
    if batch.kind != BatchKind::Unplaced {
        return encode_batch(batch, if level == Level::High { level } else { Level::Low });
    }
    if batch.encoded.get().is_none() {
        let encoded = encode_batch(batch, Level::High)?.into_body();
        batch.encoded.get_or_init(|| encoded.into());
    }
    let mut segment = Outgoing::new(SegmentType::Aside, Vec::new());
    segment.tail.extend(batch.encoded.get().map(|bytes| Cow::from(&**bytes)));
    Ok(segment)
}

fn encode_batch(batch: &Batch, level: Level) -> Result<Outgoing<'static>> {
    let mut header = vec![batch.kind as u8];
    header.put(&batch.release.maps.to_le_bytes());
    header.put(&batch.tried.to_le_bytes());
    let mut nested = Vec::new();
    push_delta(&mut nested, &batch.edits, level, Storing::Usual)?;
    nested.extend(batch.unknown.iter().map(Outgoing::carrying));
    Outgoing::nesting(SegmentType::Aside, header, &nested)
}

pub fn take_batch(segment: &Incoming, budget: &mut Budget) -> Result<Arc<Batch>> {
    budget.spend_bytes(segment.bytes.len() + KEPT_BYTES)?;
    segment.read(|input| {
        let number = input.u8()?;
        let kinds = [BatchKind::Unplaced, BatchKind::Covered, BatchKind::Origin];
        let kind =
            *kinds.get(usize::from(number)).ok_or_else(|| error!(Damaged, "{number} is no kind of batch"))?;
        let release = Release::of_maps(input.u64()?);
        let tried = input.u64()?;
        let Contents { mut delta, unknown, .. } = Contents::nested(input, budget)?;
        unshelve(&mut delta.entities)?;
        let encoded = Bytes::from(segment.bytes).into();
        Ok(Arc::new(Batch { kind, release, tried, edits: delta, unknown, encoded }))
    })
}

fn put_receipts(out: &mut Vec<u8>, extras: &Extras, delta: &Delta) {
    out.put(&unloaded_digest(delta).to_le_bytes());
    out.put_count(extras.parts_with_copies.len());
    for digest in &extras.parts_with_copies {
        out.put(&digest.to_le_bytes());
    }
    let by_receipt = || extras.holdings.chunk_by(|a, b| a.receipt == b.receipt);
    out.put_count(by_receipt().count());
    let mut key_before = "";
    for holdings in by_receipt() {
        let Receipt { sequence, release, digest, is_of_single_entities } = holdings[0].receipt;
        out.put_u8(flag(HAS_DIGEST, digest.is_some()) | flag(SINGLE_ENTITIES, is_of_single_entities));
        out.put_varint(sequence);
        out.put(&release.maps.to_le_bytes());
        if let Some(digest) = digest {
            out.put(&digest.to_le_bytes());
        }
        let (numbered, keyed) = holdings.split_at(holdings.partition_point(|holding| holding.key.is_none()));
        out.put_count(numbered.len());
        for holding in numbered {
            out.put_varint(holding.number);
            out.put_mask(holding.slots);
        }
        out.put_count(keyed.len());
        for key in keyed.iter().filter_map(|holding| holding.key.as_deref()) {
            out.put_name_after(std::mem::replace(&mut key_before, key), key);
        }
    }
}

/// Passes over stale receipts: version 1.0 repeats the segment, whatever it loads or unloads.
pub fn take_receipts(
    segment: &Incoming,
    delta: &Delta,
    objects: &[u32],
    extras: &mut Extras,
    budget: &mut Budget,
) -> Result {
    read_block_segment(segment, budget, |input, budget| {
        let is_current = input.u64()? == unloaded_digest(delta);
        let parts_with_copies = input.list(budget, |input, _| input.u64())?;
        let mut holdings = Vec::new();
        let mut key_before = Vec::new();
        for index in 0..input.count()? {
            let flags = input.flags(HAS_DIGEST | SINGLE_ENTITIES)?;
            let receipt = Receipt {
                sequence: input.varint::<u64>()?.min(extras.batches.len() as u64),
                release: Release { maps: input.u64()?, objects: objects.get(index).copied().unwrap_or(0) },
                digest: (flags & HAS_DIGEST != 0).then(|| input.u64()).transpose()?,
                is_of_single_entities: flags & SINGLE_ENTITIES != 0,
            };
            holdings.extend(input.list(budget, |input, budget| {
                budget.spend_bytes(KEPT_BYTES)?;
                let number = input.varint()?;
                let slots = input.mask()?;
                ensure!(number < CHUNKS, Damaged, "an entity chunk's number is out of range");
                Ok(Holding { receipt, number, key: None, slots, number_here: None })
            })?);
            holdings.extend(input.list(budget, |input, budget| {
                budget.spend_bytes(KEPT_BYTES)?;
                let key = input.name_after(&mut key_before, budget)?;
                Ok(Holding {
                    receipt,
                    number: Id::of_key(&key).chunk(),
                    key: Some(key),
                    slots: Mask::one(0),
                    number_here: None,
                })
            })?);
        }
        if is_current {
            extras.holdings = holdings;
            extras.parts_with_copies = parts_with_copies;
        }
        Ok(())
    })
}

fn put_aliases(out: &mut Vec<u8>, aliases: &Aliases) {
    out.put_count(aliases.len());
    for IdInRelease { release, id } in aliases.iter().flat_map(|(saved, origin)| [saved, origin]) {
        out.put(&release.maps.to_le_bytes());
        out.put(&id.0.to_le_bytes());
    }
}

pub fn take_aliases(
    input: &mut Input,
    objects: &[u32],
    budget: &mut Budget,
) -> Result<Vec<(IdInRelease, IdInRelease)>> {
    let mut objects = objects.iter().copied();
    let mut take = |input: &mut Input| -> Result<_> {
        let release = Release { maps: input.u64()?, objects: objects.next().unwrap_or(0) };
        Ok(IdInRelease { release, id: Id(input.u64()?) })
    };
    input.list(budget, |input, _| Ok((take(input)?, take(input)?)))
}
