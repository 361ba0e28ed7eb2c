//! The format's numbers, names and masks.

use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, MAX_NAME_BYTES, with_capacity};
use crate::base::{Mask, Name};

/// About what the smallest allocation takes, with its header.
pub const SMALL_ALLOCATION_BYTES: usize = 32;

pub fn flag(bit: u8, set: bool) -> u8 {
    if set { bit } else { 0 }
}

pub trait Put {
    fn put(&mut self, bytes: &[u8]);

    #[inline]
    fn put_u8(&mut self, byte: u8) {
        self.put(&[byte]);
    }

    #[inline]
    fn put_varint(&mut self, number: impl Into<u64>) {
        let mut number = number.into();
        while number >= 0x80 {
            self.put_u8(number as u8 | 0x80);
            number >>= 7;
        }
        self.put_u8(number as u8);
    }

    #[inline]
    fn put_count(&mut self, count: usize) {
        self.put_varint(count as u64);
    }

    #[inline]
    fn put_signed(&mut self, number: impl Into<i64>) {
        let number = number.into();
        self.put_varint((number << 1 ^ number >> 63) as u64);
    }

    fn put_blob(&mut self, bytes: &[u8]) {
        self.put_count(bytes.len());
        self.put(bytes);
    }

    fn put_text(&mut self, text: &str) {
        self.put_blob(text.as_bytes());
    }

    /// Names are never empty, so the empty text stands for none.
    fn put_optional_name(&mut self, name: &Option<Name>) {
        self.put_text(name.as_deref().unwrap_or(""));
    }

    /// A name in a list, as what it shares with the one before and the rest.
    fn put_name_after(&mut self, before: &str, name: &str) {
        self.put_bytes_after(before.as_bytes(), name.as_bytes());
    }

    #[inline(always)]
    fn put_bytes_after(&mut self, before: &[u8], name: &[u8]) {
        let shared = match std::ptr::eq(before, name) {
            true => name.len(),
            false => before.iter().zip(name).take_while(|(a, b)| a == b).count(),
        };
        self.put_count(shared);
        // The rest is mostly a byte or two, which a call to copy would only slow down.
        self.put_count(name.len() - shared);
        name[shared..].iter().for_each(|byte| self.put_u8(*byte));
    }

    fn put_mask(&mut self, mask: Mask) {
        match mask.count() {
            256 => self.put_u8(MASK_ALL),
            count @ ..32 => {
                self.put_u8(count as u8);
                for index in mask.iter() {
                    self.put_u8(index as u8);
                }
            }
            _ => {
                self.put_u8(MASK_BITS);
                self.put(mask.as_bytes());
            }
        }
    }
}

const MASK_BITS: u8 = 32;
const MASK_ALL: u8 = 33;

impl Put for Vec<u8> {
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    #[inline]
    fn put_u8(&mut self, byte: u8) {
        self.push(byte);
    }
}

/// The bytes not yet read. Whatever is cut short or out of range is damage.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let left = self.0.len();
        self.0
            .split_off(..count)
            .ok_or_else(|| error!(Damaged, "{count} bytes are needed where {left} are left"))
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// A byte in which only the bits of `known` may be set.
    #[inline]
    pub fn flags(&mut self, known: u8) -> Result<u8> {
        let flags = self.u8()?;
        ensure!(flags & !known == 0, Damaged, "the flags {flags:#x} have unknown bits");
        Ok(flags)
    }

    /// A byte that is 0 or 1.
    pub fn boolean(&mut self) -> Result<bool> {
        Ok(self.flags(0b1)? != 0)
    }

    #[inline]
    pub fn varint<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let first = self.u8()?;
        let number = if first < 0x80 { first.into() } else { self.long_varint(first)? };
        T::try_from(number).map_err(|_| error!(Damaged, "the number {number} is out of range"))
    }

    fn long_varint(&mut self, first: u8) -> Result<u64> {
        let mut number = u64::from(first & 0x7f);
        for shift in (7..64).step_by(7) {
            let byte = self.u8()?;
            ensure!(byte != 0 && (shift < 63 || byte == 1), Damaged, "a number is padded or too long");
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Ok(number)
    }

    #[inline]
    pub fn signed<T: TryFrom<i64>>(&mut self) -> Result<T> {
        let folded: u64 = self.varint()?;
        let number = (folded >> 1) as i64 ^ -((folded & 1) as i64);
        T::try_from(number).map_err(|_| error!(Damaged, "the number {number} is out of range"))
    }

    /// The length of a list whose items each take a byte or more.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        ensure!(count <= self.0.len(), Damaged, "{count} items are claimed in {} bytes", self.0.len());
        Ok(count)
    }

    /// A count and that many items. Each is charged as itself and one small allocation.
    #[inline]
    pub fn list<T>(
        &mut self,
        budget: &mut Budget,
        mut item: impl FnMut(&mut Self, &mut Budget) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.count()?;
        budget.spend(count as u64, size_of::<T>() + SMALL_ALLOCATION_BYTES)?;
        let mut items = with_capacity(count)?;
        for _ in 0..count {
            items.push(item(self, budget)?);
        }
        Ok(items)
    }

    #[inline]
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let length = self.varint()?;
        self.take(length)
    }

    pub fn text(&mut self) -> Result<&'a str> {
        as_text(self.blob()?)
    }

    pub fn optional_name(&mut self) -> Result<Option<Name>> {
        let bytes = self.blob()?;
        if bytes.is_empty() { Ok(None) } else { as_name(bytes).map(Some) }
    }

    pub fn name(&mut self) -> Result<Name> {
        as_name(self.blob()?)
    }

    /// `before` holds the list's previous name, and is left holding this one.
    pub fn name_after(&mut self, before: &mut Vec<u8>, budget: &mut Budget) -> Result<Name> {
        self.bytes_after(before, budget)?;
        as_name(before)
    }

    /// Like [`Self::name_after`], but it leaves the name unchecked. It gives whether it sorts after the one before.
    #[inline(always)]
    pub fn bytes_after(&mut self, before: &mut Vec<u8>, budget: &mut Budget) -> Result<bool> {
        let shared: usize = self.varint()?;
        ensure!(shared <= before.len(), Damaged, "a name shares more than the one before it has");
        budget.spend_bytes(shared)?;
        let rest = self.blob()?;
        let rises = rest.iter().gt(&before[shared..]);
        before.truncate(shared);
        rest.iter().for_each(|byte| before.push(*byte));
        Ok(rises)
    }

    pub fn mask(&mut self) -> Result<Mask> {
        match self.u8()? {
            MASK_ALL => Ok(Mask::ALL),
            MASK_BITS => Ok(Mask(bytemuck::cast(self.array::<32>()?))),
            count @ ..MASK_BITS => Ok(self
                .take(count.into())?
                .iter()
                .fold(Mask::NONE, |mask, index| mask | Mask::one((*index).into()))),
            form => Err(error!(Damaged, "a mask has the unknown form {form}")),
        }
    }

    pub fn finish(self) -> Result {
        ensure!(self.0.is_empty(), Damaged, "{} bytes are left over", self.0.len());
        Ok(())
    }
}

fn as_text(bytes: &[u8]) -> Result<&str> {
    let text = str::from_utf8(bytes).ok().filter(|_| !bytes.contains(&0));
    text.ok_or_else(|| error!(Damaged, "a text is not UTF-8, or has a zero byte"))
}

#[inline]
pub fn check_name(bytes: &[u8]) -> Result<&str> {
    ensure!((1..=MAX_NAME_BYTES).contains(&bytes.len()), Damaged, "a name has {} bytes", bytes.len());
    as_text(bytes)
}

pub fn as_name(bytes: &[u8]) -> Result<Name> {
    check_name(bytes).map(Name::from)
}
