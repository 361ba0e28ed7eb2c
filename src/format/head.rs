//! The first segment, which describes a save, and the scope of a part.

use super::Level;
use super::bytes::{Input, Put, flag};
use crate::base::Release;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::delta::Scope;
use crate::state::{Details, SaveKind, Stamp};

#[derive(Clone, Debug, Default)]
pub struct Head {
    pub kind: SaveKind,
    pub level: Level,
    /// Of the baseline; none for a save that stands alone.
    pub stamp: Option<Stamp>,
    /// The game had update records with rules, so its tiles and positions may mean others in another release.
    pub has_rules: bool,
    pub details: Option<Details>,
    /// It is not stored here, but follows from what comes after the head.
    pub is_sealed: bool,
}

const HAS_STAMP: u8 = 1;
const HAS_DETAILS: u8 = 2;
const HAS_RULES: u8 = 4;

pub fn encode(head: &Head, following: usize) -> Vec<u8> {
    let mut out = Vec::with_capacity(32);
    let flags = flag(HAS_STAMP, head.stamp.is_some())
        | flag(HAS_DETAILS, head.details.is_some())
        | flag(HAS_RULES, head.has_rules);
    out.put(&[head.kind as u8, head.level as u8, flags]);
    out.put_count(following);
    if let Some(stamp) = head.stamp {
        out.put(&stamp.release.maps.to_le_bytes());
        out.put(&stamp.rest.to_le_bytes());
    }
    if let Some(details) = &head.details {
        out.put_text(&details.title);
        out.put_signed(details.time);
        out.put_varint(details.play_time_ms);
        out.put_text(&details.game_version);
        out.put_count(details.pairs.len());
        for (key, value) in &details.pairs {
            out.put_text(key);
            out.put_text(value);
        }
        out.put_blob(&details.thumbnail);
    }
    out
}

/// Also gives the number of bytes that follow the segment.
pub fn decode(input: &mut Input) -> Result<(Head, u64)> {
    let [kind, level] = input.array()?.map(u32::from);
    let (kind, level) = SaveKind::from_number(kind).zip(Level::from_number(level)).ok_or_else(|| {
        error!(NewerFormat, "the save needs a newer tilevault: it is of kind {kind} and level {level}")
    })?;
    let flags = input.flags(HAS_STAMP | HAS_DETAILS | HAS_RULES)?;
    let following = input.varint()?;
    let mut head = Head { kind, level, has_rules: flags & HAS_RULES != 0, ..Head::default() };
    if flags & HAS_STAMP != 0 {
        head.stamp =
            Some(Stamp { release: Release::of_maps(input.u64()?), rest: u32::from_le_bytes(input.array()?) });
    }
    if flags & HAS_DETAILS != 0 {
        let title = input.text()?.into();
        let time = input.signed()?;
        let play_time_ms = input.varint()?;
        let game_version = input.text()?.into();
        let count = input.count()?;
        ensure!(count <= Details::MAX_PAIRS, TooLarge, "the details have {count} key-values");
        let pairs =
            (0..count).map(|_| Ok((input.text()?.into(), input.text()?.into()))).collect::<Result<_>>()?;
        head.details =
            Some(Details { title, time, play_time_ms, game_version, pairs, thumbnail: input.blob()?.into() });
    }
    Ok((head, following))
}

pub fn put_scope(out: &mut Vec<u8>, scope: &Scope) {
    out.put_optional_name(&scope.group);
    out.put_count(scope.floors.len());
    for id in &scope.floors {
        out.put_text(id);
    }
    out.put_count(scope.slots.len());
    let mut next = 0;
    for (number, slots) in &scope.slots {
        out.put_varint(number - next);
        out.put_mask(*slots);
        next = number.wrapping_add(1);
    }
}

pub fn take_scope(input: &mut Input, budget: &mut Budget) -> Result<Scope> {
    let group = input.optional_name()?;
    let floors = input.list(budget, |input, _| input.name())?;
    let mut next = Some(0u64);
    let slots = input.list(budget, |input, _| {
        let gap = input.varint()?;
        let number = next.and_then(|next| next.checked_add(gap));
        let number = number.ok_or_else(|| error!(Damaged, "an entity chunk's number is out of range"))?;
        next = number.checked_add(1);
        Ok((number, input.mask()?))
    })?;
    Ok(Scope { floors, slots, group })
}
