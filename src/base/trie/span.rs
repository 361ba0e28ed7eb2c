//! The keys that a branch of a trie stands for.

const BITS: u32 = 5;
pub const FAN: usize = 1 << BITS;

/// All keys that agree above one digit. It is one word, so that a branch takes no more room than a leaf.
///
/// The word is one of those keys, with the digit's level in place of its lowest digit.
#[derive(Clone, Copy, Debug)]
pub struct Span(u64);

impl Span {
    pub fn new(key: u64, shift: u32) -> Self {
        Self(key & !(FAN as u64 - 1) | u64::from(shift / BITS))
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        self.0
    }

    /// Of the digit that tells the keys apart.
    #[inline(always)]
    pub fn shift(self) -> u32 {
        (self.0 % FAN as u64) as u32 * BITS
    }

    #[inline(always)]
    pub fn digit_of(self, key: u64) -> usize {
        digit(key, self.shift())
    }

    #[inline(always)]
    pub fn covers(self, key: u64) -> bool {
        (self.0 ^ key) >> self.shift() < FAN as u64
    }
}

#[inline(always)]
pub fn digit(key: u64, shift: u32) -> usize {
    (key >> shift) as usize % FAN
}

/// The shift of the highest digit in which two keys differ.
pub fn fork(a: u64, b: u64) -> u32 {
    ((a ^ b) | 1).ilog2() / BITS * BITS
}
