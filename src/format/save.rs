//! A whole save or update record, to bytes and back.

use super::bytes::Input;
use super::container::{Encoded, Incoming, MAGIC, Outgoing, Reader, SegmentType};
use super::contents::{Contents, block_segment, misplaced, push_delta, read_block_segment};
use super::extras::{push_extras, take_aliases, take_batch, take_receipts};
use super::floors::{Storing, Tiles};
use super::likenesses::{SavedObjects, take_objects};
use super::map_info::{Maps, put_maps, take_maps};
use super::{Head, Level, floors, head, key_rules, rules, whole};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::delta::{Delta, Scope, unshelve};
use crate::state::{Floors, SaveKind};
use crate::update::{Extras, Update};

/// What level NONE adds, so that it loads without a baseline.
#[derive(Clone, Debug, Default)]
pub struct Whole {
    /// The active and the changed floors, as they are.
    pub floors: Floors,
    /// The baseline's variables, sections and entities, as a delta from nothing.
    pub shipped: Delta,
}

#[derive(Clone, Debug, Default)]
pub struct Save {
    pub head: Head,
    /// Empty unless the save is a part.
    pub scope: Scope,
    pub whole: Option<Whole>,
    pub delta: Delta,
    pub extras: Extras,
    /// Only a pack has them.
    pub maps: Option<Maps>,
    /// The rules of an update record, whose `before` is `delta.floors`.
    pub update: Option<Update>,
    /// Whether encoding may take seconds. It is not stored.
    pub is_smallest: bool,
    /// Whether to compress nothing whatever the level, as a store does that piece by piece. It is not stored.
    pub is_raw: bool,
}

/// Where a save's bytes go.
#[derive(Default)]
pub struct Layout<'a> {
    pub length: usize,
    pub segments: Vec<Incoming<'a>>,
    /// About how many bytes the cells of each of `delta.floors` take.
    pub floor_sizes: Vec<usize>,
}

pub fn encode(save: &Save) -> Result<Encoded<'_>> {
    let level = if save.is_raw { Level::None } else { save.head.level };
    let mut segments = Vec::new();
    if save.head.kind != SaveKind::World {
        segments.push(block_segment(SegmentType::Scope, level, |out| head::put_scope(out, &save.scope))?);
    }
    if let Some(Whole { floors, shipped }) = &save.whole {
        segments.push(whole::encode(floors)?);
        let mut nested = Vec::new();
        push_delta(&mut nested, shipped, level, Storing::Usual)?;
        if !nested.is_empty() {
            segments.push(Outgoing::nesting(SegmentType::Shipped, Vec::new(), &nested)?);
        }
    }
    let storing = match save.whole {
        Some(_) => Storing::MasksOnly,
        None if save.is_smallest => Storing::Smallest,
        None => Storing::Usual,
    };
    push_delta(&mut segments, &save.delta, level, storing)?;
    push_extras(&mut segments, &save.extras, save.head.stamp, &save.delta, level)?;
    if let Some(maps) = &save.maps {
        segments.push(block_segment(SegmentType::Maps, level, |out| put_maps(out, maps))?);
    }
    Ok(Encoded::new(|following| head::encode(&save.head, following), segments))
}

pub fn encode_update(update: &Update) -> Result<Vec<u8>> {
    let mut segments = Vec::new();
    if !update.before.is_empty() {
        segments.push(floors::encode(&update.before, Level::High, Storing::Smallest)?);
    }
    segments.push(block_segment(SegmentType::Rules, Level::High, |out| rules::put_rules(out, update))?);
    if key_rules::is_needed(update) {
        segments.push(block_segment(SegmentType::Keys, Level::High, |out| {
            key_rules::put_key_rules(out, update)
        })?);
    }
    let head = Head { kind: SaveKind::Update, level: Level::High, ..Head::default() };
    Encoded::new(|following| head::encode(&head, following), segments).to_vec()
}

fn open(start: &[u8], length: u64) -> Result<(Reader<'_>, Incoming<'_>, Head)> {
    let (reader, first) = Reader::open(start)?;
    if first.known_type()? != Some(SegmentType::Head) {
        return Err(misplaced(&first));
    }
    let (head, following) = first.read(head::decode)?;
    let claimed = following.saturating_add(reader.offset as u64);
    let fault = if length < claimed { "is cut short" } else { "has bytes after its end" };
    ensure!(length == claimed, Damaged, "the save {fault}: it has {length} bytes and should have {claimed}");
    let head = Head { is_sealed: reader.is_at_sealed(), ..head };
    Ok((reader, first, head))
}

/// Also gives where the second segment starts.
pub(super) fn read_head_of(bytes: &[u8]) -> Result<(Head, usize)> {
    open(bytes, bytes.len() as u64).map(|(reader, _, head)| (head, reader.offset))
}

/// Describes a save from its start, and checks its length and each segment that ends there. `read(count)`
/// gives at most the first `count` bytes, and the length of all. The length is returned too.
pub fn read_head(mut read: impl FnMut(usize) -> Result<(Vec<u8>, u64)>) -> Result<(Head, u64)> {
    const USUAL: usize = 256 << 10;
    let (mut start, mut length) = read(USUAL)?;
    // The tag and the version of the second segment say whether the save is sealed.
    let needed = Reader::end_of_segment(&start, MAGIC.len() + 1)
        .filter(|end| *end as u64 <= length)
        .map(|end| end.saturating_add(2))
        .filter(|needed| *needed > start.len() && (start.len() as u64) < length);
    if let Some(needed) = needed.filter(|_| start.starts_with(MAGIC)) {
        (start, length) = read(needed)?;
    }
    let (mut reader, _, head) = open(&start, length)?;
    let is_all = start.len() as u64 == length;
    while reader.offset < start.len()
        && (is_all || Reader::end_of_segment(&start, reader.offset).is_some_and(|end| end <= start.len()))
    {
        reader.next_segment()?;
    }
    Ok((head, length))
}

/// Checks the framing and every checksum, and decodes only the first segment.
pub fn check(bytes: &[u8]) -> Result<(Head, Vec<Incoming<'_>>)> {
    let (mut reader, first, head) = open(bytes, bytes.len() as u64)?;
    let mut segments = vec![first];
    while reader.offset < bytes.len() {
        crate::base::limits::reserve(&mut segments, 1)?;
        segments.push(reader.next_segment()?);
    }
    Ok((head, segments))
}

/// Needs no baseline.
pub fn decode<'a>(bytes: &'a [u8], budget: &mut Budget) -> Result<(Save, Layout<'a>)> {
    let (mut save, layout) = decode_with(bytes, Tiles::Decoded, budget)?;
    unshelve(&mut save.delta.entities)?;
    save.whole.iter_mut().try_for_each(|whole| unshelve(&mut whole.shipped.entities))?;
    Ok((save, layout))
}

/// Like [`decode`] and quicker, for a load. See [`Delta::unpack`].
pub fn decode_for_load(bytes: &[u8], budget: &mut Budget) -> Result<Save> {
    Ok(decode_with(bytes, Tiles::LeftEncoded, budget)?.0)
}

fn decode_with<'a>(bytes: &'a [u8], tiles: Tiles, budget: &mut Budget) -> Result<(Save, Layout<'a>)> {
    let (head, segments) = check(bytes)?;
    // A save that needs a newer tilevault says so before anything in it is taken for damage.
    for segment in &segments {
        segment.known_type()?;
    }
    let mut save = Save { head, ..Save::default() };
    let mut contents = Contents::default();
    let mut optional = Vec::new();
    for segment in &segments[1..] {
        let tiles = save.whole.as_ref().map_or(tiles, |whole| Tiles::InWhole(&whole.floors));
        match (contents.read(segment, tiles, budget)?, &mut save.whole) {
            (None, _) => {}
            (Some(SegmentType::Scope), _) => {
                save.scope = read_block_segment(segment, budget, head::take_scope)?
            }
            (Some(SegmentType::Whole), whole) => {
                *whole = Some(Whole {
                    floors: segment.read(|input| whole::decode(input, segment.version, budget))?,
                    ..Whole::default()
                });
            }
            (Some(SegmentType::Shipped), Some(whole)) => {
                let nested = segment.read(|input| Contents::nested(input, budget))?;
                whole.shipped = nested.delta;
                contents.unknown.extend(nested.unknown);
            }
            (Some(SegmentType::Rules), _) => {
                save.update = Some(read_block_segment(segment, budget, rules::take_rules)?)
            }
            (Some(SegmentType::Aside), _) => save.extras.batches.push(take_batch(segment, budget)?),
            (Some(known), _) if known.is_optional() => optional.push((known, segment)),
            _ => return Err(misplaced(segment)),
        }
    }
    ensure!(
        save.update.is_some() == (save.head.kind == SaveKind::Update),
        Damaged,
        "the save's kind does not fit its chunks"
    );
    save.delta = contents.delta;
    save.extras.unknown = contents.unknown;
    let inhabited = save.delta.floors.extract_if(.., |floor| floor.is_blank());
    save.extras.inhabited = inhabited.map(|floor| floor.id).collect();
    read_optional(&mut save, &optional, budget)?;
    Ok((save, Layout { length: bytes.len(), segments, floor_sizes: contents.floor_sizes }))
}

/// These come last, as they may stand anywhere and refer to the other segments.
fn read_optional(save: &mut Save, segments: &[(SegmentType, &Incoming)], budget: &mut Budget) -> Result {
    let of_type =
        |wanted| segments.iter().filter(move |(its, _)| *its == wanted).map(|(_, segment)| *segment);
    let mut objects = SavedObjects::default();
    for segment in of_type(SegmentType::Objects) {
        objects = read_block_segment(segment, budget, take_objects)?;
    }
    objects.complete(&mut save.head.stamp, &mut save.extras.batches);
    for segment in of_type(SegmentType::Receipts) {
        take_receipts(segment, &save.delta, &objects.of_receipts, &mut save.extras, budget)?;
    }
    for segment in of_type(SegmentType::Aliases) {
        let take = |input: &mut Input, budget: &mut Budget| take_aliases(input, &objects.of_aliases, budget);
        save.extras.aliases.extend(read_block_segment(segment, budget, take)?);
    }
    for segment in of_type(SegmentType::Keys) {
        let update = save.update.as_mut().ok_or_else(|| misplaced(segment))?;
        read_block_segment(segment, budget, |input, budget| {
            key_rules::take_key_rules(input, update, budget)
        })?;
    }
    // Version 1.0 repeats the pack's segment in a player's save, where it means nothing.
    if save.head.stamp.is_none() {
        for segment in of_type(SegmentType::Maps) {
            save.maps = Some(read_block_segment(segment, budget, take_maps)?);
        }
    }
    save.extras.likenesses = objects.likenesses;
    Ok(())
}

pub fn decode_update(bytes: &[u8], budget: &mut Budget) -> Result<Update> {
    let (save, _) = decode(bytes, budget)?;
    let update = save.update.ok_or_else(|| error!(WrongType, "this is a save, not an update record"))?;
    Ok(Update { before: save.delta.floors.into(), ..update })
}
