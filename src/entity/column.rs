//! One type's values in one chunk, packed by rising index so that a save copies them whole.

use super::{Field, SLOTS, SchemaRef};
use crate::base::Mask;
use crate::base::digest::Digest;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub schema: SchemaRef,
    pub present: Mask,
    pub disabled: Mask,
    pub data: Vec<u8>,
    /// Where each value ends in `data`; empty if the schema has one width.
    pub ends: Vec<u32>,
}

/// One entity's value of one type, with its flag.
#[derive(Clone, Copy, PartialEq)]
pub struct Component<'a> {
    pub value: &'a [u8],
    pub is_enabled: bool,
}

impl Component<'_> {
    /// Whether two components of one type agree in a field or, given none, in their flag.
    #[inline]
    pub fn agrees_with(self, other: Component, field: Option<&Field>) -> bool {
        match field {
            Some(field) => self.value[field.range()].iter().eq(&other.value[field.range()]),
            None => self.is_enabled == other.is_enabled,
        }
    }
}

/// Gives `work` the usual widths as constants, so that it copies and compares values without a call.
#[inline(always)]
pub fn with_constant_width<R>(width: usize, work: impl FnOnce(usize) -> R) -> R {
    match width {
        4 => work(4),
        8 => work(8),
        12 => work(12),
        16 => work(16),
        24 => work(24),
        32 => work(32),
        other => work(other),
    }
}

impl Column {
    pub fn new(schema: &SchemaRef) -> Self {
        Self {
            schema: schema.clone(),
            present: Mask::NONE,
            disabled: Mask::NONE,
            data: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// Where the value starts that has `rank` values before it.
    #[inline(always)]
    fn start_of(&self, rank: usize) -> usize {
        match self.schema.width() {
            Some(width) => rank * width,
            None => rank.checked_sub(1).map_or(0, |before| self.ends[before] as usize),
        }
    }

    /// Where the value at `index` is, or the empty range where it would go.
    #[inline(always)]
    fn range(&self, index: usize) -> Range<usize> {
        let rank = if self.present == Mask::ALL { index } else { self.present.rank(index) };
        self.start_of(rank)..self.start_of(rank + usize::from(self.present.has(index)))
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&[u8]> {
        self.present.has(index).then(|| &self.data[self.range(index)])
    }

    #[inline]
    pub fn component(&self, index: usize) -> Option<Component<'_>> {
        Some(Component { value: self.get(index)?, is_enabled: !self.disabled.has(index) })
    }

    /// Each value with its index, in rising order.
    #[inline]
    pub fn values(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let value = |rank| &self.data[self.start_of(rank)..self.start_of(rank + 1)];
        self.present.iter().enumerate().map(move |(rank, index)| (index, value(rank)))
    }

    /// Adds a value at an index above all others.
    #[inline]
    pub fn push(&mut self, index: usize, value: &[u8]) {
        self.data.extend_from_slice(value);
        self.present.set(index, true);
        if self.schema.width().is_none() {
            self.ends.push(self.data.len() as u32);
        }
    }

    /// Sets the value at `index`, or removes it when given `None`.
    pub fn put(&mut self, index: usize, value: Option<&[u8]>) {
        let range = self.range(index);
        let bytes = value.unwrap_or_default();
        if self.schema.width().is_none() {
            let rank = self.present.rank(index);
            let after = rank + usize::from(self.present.has(index));
            for end in self.ends[after..].iter_mut() {
                *end = *end - range.len() as u32 + bytes.len() as u32;
            }
            self.ends.splice(rank..after, value.map(|_| (range.start + bytes.len()) as u32));
        }
        if range.len() == bytes.len() {
            self.data[range].copy_from_slice(bytes);
        } else if range.start == self.data.len() {
            self.data.extend_from_slice(bytes);
        } else {
            self.data.splice(range, bytes.iter().copied());
        }
        self.present.set(index, value.is_some());
        self.disabled = self.disabled & self.present;
    }

    /// Takes over the values of these slots, which both must have. The type must have one width.
    pub fn overwrite(&mut self, other: &Self, slots: Mask) {
        let (ours, theirs) = (self.present.ranks(), other.present.ranks());
        with_constant_width(
            self.schema.size as usize,
            #[inline(always)]
            |width| {
                for index in slots.iter() {
                    let value = &other.data[theirs.of(index) * width..][..width];
                    self.data[ours.of(index) * width..][..width].copy_from_slice(value);
                }
            },
        );
        self.disabled = self.disabled.overlay(other.disabled, slots);
    }

    /// The values of `self` in `ours` and of `other` in `theirs`. The two masks must not overlap.
    #[must_use]
    pub fn merge(&self, ours: Mask, other: &Self, theirs: Mask) -> Self {
        let (ours, theirs) = (self.present & ours, other.present & theirs);
        let mut merged = Self::new(&self.schema);
        merged.data.reserve_exact((ours | theirs).count() * self.schema.width().unwrap_or(0));
        let mut our_values = self.values().filter(|(index, _)| ours.has(*index));
        let mut their_values = other.values().filter(|(index, _)| theirs.has(*index));
        for index in (ours | theirs).iter() {
            let next = if ours.has(index) { our_values.next() } else { their_values.next() };
            merged.push(index, next.expect("each slot of a mask has its value").1);
        }
        merged.disabled = self.disabled & ours | other.disabled & theirs;
        merged
    }

    #[must_use]
    pub fn only(&self, slots: Mask) -> Self {
        self.merge(slots, self, Mask::NONE)
    }

    /// The slots that hold the same value in both.
    pub fn equal_values(&self, other: &Self) -> Mask {
        match self.schema.width().filter(|_| self.present == other.present) {
            Some(_) if self.data == other.data => self.present,
            Some(width) => with_constant_width(
                width,
                #[inline(always)]
                |width| {
                    let mut pairs = self.data.chunks_exact(width).zip(other.data.chunks_exact(width));
                    if self.present != Mask::ALL {
                        return self
                            .present
                            .filter(|_| pairs.next().is_some_and(|(ours, theirs)| ours == theirs));
                    }
                    let mut flags = [0; SLOTS];
                    flags
                        .iter_mut()
                        .zip(pairs)
                        .for_each(|(flag, (ours, theirs))| *flag = u8::from(ours == theirs));
                    Mask::from_flags(&flags)
                },
            ),
            None => (self.present & other.present).filter(|index| self.get(index) == other.get(index)),
        }
    }

    /// The slots that hold the same value in both, enabled or disabled alike.
    pub fn agreement(&self, other: &Self) -> Mask {
        self.equal_values(other) & !(self.disabled ^ other.disabled)
    }

    pub fn digest(&self, digest: Digest) -> Digest {
        self.digest_with(digest, [self.present, self.disabled], &self.ends, &self.data)
    }

    /// What the digest would be if the value at `index` were alone in slot 0.
    pub fn digest_of_single(&self, index: usize, digest: Digest) -> Digest {
        let Some(value) = self.get(index) else { return digest };
        let end = self.schema.width().is_none().then_some(value.len() as u32);
        self.digest_with(digest, [Mask::one(0), self.disabled.single(index)], end.as_slice(), value)
    }

    fn digest_with(
        &self,
        digest: Digest,
        [present, disabled]: [Mask; 2],
        ends: &[u32],
        data: &[u8],
    ) -> Digest {
        let digest = self.schema.digest(digest).mask(present).mask(disabled);
        digest.bytes(bytemuck::cast_slice(ends)).bytes(data)
    }
}
