//! A node of an index, which maps 64-bit keys to pages or to numbers.

use super::PageRef;
use crate::base::error::{Result, ensure, error};
use crate::format::bytes::{Input, Put};

/// A branch tells its children apart by this many bits of their keys.
pub const DIGIT_BITS: u32 = 5;

const PAGES: u8 = 0;
const NUMBERS: u8 = 1;
const BRANCH: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Page(PageRef),
    Number(u64),
}

impl Value {
    pub fn page(self) -> Result<PageRef> {
        let Self::Page(page) = self else {
            return Err(error!(Damaged, "an index has a number in place of a page"));
        };
        Ok(page)
    }

    pub fn number(self) -> Result<u64> {
        let Self::Number(number) = self else {
            return Err(error!(Damaged, "an index has a page in place of a number"));
        };
        Ok(number)
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    /// A branch has one. Each of its entries is then a node with all keys that agree with its own above this many bits.
    pub shift: Option<u32>,
    /// At least one, by rising key. The values are all of one kind.
    pub entries: Vec<(u64, Value)>,
}

impl Node {
    /// Gives the page's children and its payload.
    pub fn encode(&self) -> (Vec<PageRef>, Vec<u8>) {
        let mut out = match (self.shift, self.entries[0].1) {
            (Some(shift), _) => vec![BRANCH, shift as u8],
            (None, Value::Page(_)) => vec![PAGES],
            (None, Value::Number(_)) => vec![NUMBERS],
        };
        let (mut children, mut before) = (Vec::new(), 0);
        out.put_count(self.entries.len());
        for (key, value) in &self.entries {
            let key = key >> self.shift.unwrap_or(0);
            out.put_varint(key - std::mem::replace(&mut before, key));
            match value {
                Value::Page(page) => children.push(*page),
                Value::Number(number) => out.put(&number.to_le_bytes()),
            }
        }
        (children, out)
    }

    pub fn decode(children: &[PageRef], payload: &[u8]) -> Result<Self> {
        let (mut input, mut children) = (Input(payload), children.iter());
        let kind = input.u8()?;
        let shift = (kind == BRANCH).then(|| input.u8().map(u32::from)).transpose()?;
        let is_digit = |shift| shift < u64::BITS && shift % DIGIT_BITS == 0;
        ensure!(
            kind <= BRANCH && shift.is_none_or(is_digit),
            Damaged,
            "an index has an unknown kind of node"
        );
        let (mut entries, mut prefix) = (Vec::new(), 0u64);
        for index in 0..input.count()? {
            let (gap, shift): (u64, _) = (input.varint()?, shift.unwrap_or(0));
            let next =
                prefix.checked_add(gap).filter(|next| (gap > 0 || index == 0) && *next <= u64::MAX >> shift);
            prefix = next.ok_or_else(|| error!(Damaged, "the keys of an index do not rise"))?;
            let value = match kind {
                NUMBERS => Value::Number(input.u64()?),
                _ => Value::Page(
                    *children.next().ok_or_else(|| error!(Damaged, "an index has a key with no page"))?,
                ),
            };
            entries.push((prefix << shift, value));
        }
        ensure!(
            !entries.is_empty() && children.next().is_none(),
            Damaged,
            "an index is empty, or has a page with no key"
        );
        input.finish().map(|()| Self { shift, entries })
    }
}
