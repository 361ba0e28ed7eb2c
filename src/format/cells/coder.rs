//! An adaptive binary range coder. A model is written once, against [`Coder`], and runs both ways.

use crate::base::error::Result;
use crate::base::limits::reserve;

/// What one context has learnt: the chance of a yes, of 65536, and from how many decisions.
#[derive(Clone, Copy)]
pub struct Odds {
    yes: u16,
    seen: u8,
}

const MAX_SEEN: u8 = 62;

/// The share, of 65536, by which a chance moves after so many decisions.
const STEPS: [u16; 256] = {
    let mut steps = [0; 256];
    let mut seen = 0;
    while seen < steps.len() {
        steps[seen] = (65536 / (seen + 2)) as u16;
        seen += 1;
    }
    steps
};

impl Odds {
    pub const EVEN: Self = Self { yes: 1 << 15, seen: 0 };

    /// A step rounds down, so the chance reaches neither 0 nor 65536.
    #[inline(always)]
    fn learn(&mut self, yes: bool) {
        let chance = u32::from(self.yes);
        let step = u32::from(STEPS[usize::from(self.seen)]);
        let up = chance + (((65536 - chance) * step) >> 16);
        let down = chance - ((chance * step) >> 16);
        self.yes = std::hint::select_unpredictable(yes, up, down) as u16;
        self.seen += u8::from(self.seen < MAX_SEEN);
    }
}

/// The contexts of one kind of number.
#[derive(Clone, Copy)]
pub struct Numbers {
    longer: [Odds; 33],
    digits: [[Odds; 4]; 33],
}

impl Numbers {
    pub const NEW: Self = Self { longer: [Odds::EVEN; 33], digits: [[Odds::EVEN; 4]; 33] };
}

/// Each method takes what an encoder is to write, which a decoder ignores, and gives what was coded.
pub trait Coder {
    fn code(&mut self, chance: u16, yes: bool) -> bool;

    #[inline(always)]
    fn flag(&mut self, odds: &mut Odds, yes: bool) -> bool {
        let yes = self.code(odds.yes, yes);
        odds.learn(yes);
        yes
    }

    /// The count of binary digits in unary, then the digits below the first.
    #[inline(always)]
    fn number(&mut self, contexts: &mut Numbers, number: u32) -> u32 {
        let mut length = 0;
        while length < 32 && self.flag(&mut contexts.longer[length], number >> length != 0) {
            length += 1;
        }
        let mut coded = u32::from(length > 0);
        for bit in (0..length.saturating_sub(1)).rev() {
            let odds = &mut contexts.digits[length][if coded < 4 { coded as usize } else { 0 }];
            coded = coded << 1 | u32::from(self.flag(odds, number >> bit & 1 != 0));
        }
        coded
    }
}

/// The codes from `low` to `high` are still possible.
struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const ALL: Self = Self { low: 0, high: u32::MAX };

    /// The last code that means yes.
    #[inline(always)]
    fn split(&self, chance: u16) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32
    }

    /// Keeps one side of `split`, and hands over each leading byte that is now settled.
    #[inline(always)]
    fn narrow(&mut self, split: u32, yes: bool, mut settled: impl FnMut(u8)) {
        self.high = std::hint::select_unpredictable(yes, split, self.high);
        self.low = std::hint::select_unpredictable(yes, self.low, split.wrapping_add(1));
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.low >> 24) as u8);
            self.low <<= 8;
            self.high = self.high << 8 | 0xff;
        }
    }
}

pub struct Encoder<'a> {
    range: Range,
    out: &'a mut Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { range: Range::ALL, out }
    }

    pub fn reserve(&mut self, bytes: usize) -> Result {
        reserve(self.out, bytes)
    }

    pub fn finish(self) {
        self.out.push((self.range.high >> 24) as u8);
    }
}

impl Coder for Encoder<'_> {
    #[inline(always)]
    fn code(&mut self, chance: u16, yes: bool) -> bool {
        self.range.narrow(self.range.split(chance), yes, |byte| self.out.push(byte));
        yes
    }
}

pub struct Decoder<'a> {
    range: Range,
    code: u32,
    bytes: &'a [u8],
    used: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let code = u32::from_be_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
        Self { range: Range::ALL, code, bytes, used: 1 }
    }

    /// The length of a stream that ended here. It passes the input's if that is cut short.
    pub fn used(&self) -> usize {
        self.used
    }
}

impl Coder for Decoder<'_> {
    #[inline(always)]
    fn code(&mut self, chance: u16, _: bool) -> bool {
        let split = self.range.split(chance);
        let yes = self.code <= split;
        self.range.narrow(split, yes, |_| {
            self.code = self.code << 8 | u32::from(self.bytes.get(self.used + 3).copied().unwrap_or(0));
            self.used += 1;
        });
        yes
    }
}
