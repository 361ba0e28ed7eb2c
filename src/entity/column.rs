//! One type's values in one chunk, packed by rising index so that a save copies them whole.

use super::SchemaRef;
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

    /// Where the value at `index` is, or the empty range where it would go.
    #[inline(always)]
    fn range(&self, index: usize) -> Range<usize> {
        let first = if self.present == Mask::ALL { index } else { self.present.rank(index) };
        let start_of = |rank: usize| match self.schema.width() {
            Some(width) => rank * width,
            None => rank.checked_sub(1).map_or(0, |before| self.ends[before] as usize),
        };
        start_of(first)..start_of(first + usize::from(self.present.has(index)))
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&[u8]> {
        self.present.has(index).then(|| &self.data[self.range(index)])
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

    /// The values of `self` in `ours` and of `other` in `theirs`. The two masks must not overlap.
    #[must_use]
    pub fn merge(&self, ours: Mask, other: &Self, theirs: Mask) -> Self {
        let mut merged = Self::new(&self.schema);
        for index in (self.present & ours | other.present & theirs).iter() {
            merged.put(index, if ours.has(index) { self.get(index) } else { other.get(index) });
        }
        merged.disabled = self.disabled & ours | other.disabled & theirs;
        merged
    }

    #[must_use]
    pub fn only(&self, slots: Mask) -> Self {
        self.merge(slots, self, Mask::NONE)
    }

    /// The slots that hold the same value in both, enabled or disabled alike.
    pub fn agreement(&self, other: &Self) -> Mask {
        let both = self.present & other.present & !(self.disabled ^ other.disabled);
        both.filter(|index| self.get(index) == other.get(index))
    }

    pub fn digest(&self, digest: Digest) -> Digest {
        let digest =
            self.schema.digest(digest).bytes(self.present.as_bytes()).bytes(self.disabled.as_bytes());
        digest.bytes(bytemuck::cast_slice(&self.ends)).bytes(&self.data)
    }
}
