//! A set of the 256 cells of a square, or the 256 slots of a chunk.

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct Mask(pub [u64; 4]);

impl Mask {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub fn one(index: usize) -> Self {
        let mut mask = Self::NONE;
        mask.set(index, true);
        mask
    }

    /// The members are those whose flag is 1. All others must be 0.
    #[inline]
    pub fn from_flags(flags: &[u8; 256]) -> Self {
        // The product has the lowest bit of each of eight bytes in its top byte.
        let byte =
            |eight: [u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        Self(bytemuck::cast(bytemuck::cast::<_, [[u8; 8]; 32]>(*flags).map(byte)))
    }

    /// The member at `index` alone, moved to 0.
    #[inline(always)]
    pub fn single(&self, index: usize) -> Self {
        Self([self.has(index).into(), 0, 0, 0])
    }

    /// The top-left `width` by `height` cells of a square.
    #[inline(always)]
    pub fn corner(width: usize, height: usize) -> Self {
        let (row, height) = (((1u32 << width) - 1) as u16, height as i16);
        Self::from_rows(std::array::from_fn(|y| if (y as i16) < height { row } else { 0 }))
    }

    #[inline(always)]
    pub fn from_rows(rows: [u16; 16]) -> Self {
        Self(bytemuck::cast(rows))
    }

    #[inline(always)]
    pub fn rows(self) -> [u16; 16] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, member: bool) {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(member) << (index % 64);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub fn is_within(self, outer: Self) -> bool {
        (self & !outer).is_empty()
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many members are below `index`.
    #[inline(always)]
    pub fn rank(&self, index: usize) -> usize {
        let whole: u32 = self.0[..index / 64].iter().map(|word| word.count_ones()).sum();
        (whole + (self.0[index / 64] & ((1 << (index % 64)) - 1)).count_ones()) as usize
    }

    /// For many calls of [`Self::rank`] on one mask.
    pub fn ranks(self) -> Ranks {
        let before = std::array::from_fn(|word| self.rank(word * 64) as u8);
        Ranks { mask: self, before, is_full: self == Self::ALL }
    }

    /// The members in rising order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some((word * 64 + bit) & 255)
        })
    }

    /// Asks `keep` about each member, in rising order.
    #[must_use]
    #[inline(always)]
    pub fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::NONE;
        for (word, (mut left, kept)) in self.0.into_iter().zip(&mut kept.0).enumerate() {
            while left != 0 {
                let bit = left.trailing_zeros();
                *kept |= u64::from(keep(word * 64 + bit as usize)) << bit;
                left &= left - 1;
            }
        }
        kept
    }

    /// `other` inside `area`, and `self` outside it.
    #[must_use]
    pub fn overlay(self, other: Self, area: Self) -> Self {
        self & !area | other & area
    }

    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(&self.0)
    }
}

pub struct Ranks {
    mask: Mask,
    /// How many members are below each word.
    before: [u8; 4],
    is_full: bool,
}

impl Ranks {
    #[inline(always)]
    pub fn of(&self, index: usize) -> usize {
        if self.is_full {
            return index;
        }
        let below = self.mask.0[index / 64] & ((1 << (index % 64)) - 1);
        usize::from(self.before[index / 64]) + below.count_ones() as usize
    }
}

macro_rules! wordwise {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Mask {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )+};
}
wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Mask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
