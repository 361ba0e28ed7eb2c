//! What the writer and the reader of the directory share.

use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::format::bytes::{Input, Put};
use crate::format::floors::FATE;

pub const MOVED: u8 = 4;
pub const FOREIGN: u8 = 8;
pub const KEYED: u8 = 16;
pub const CHUNK_FLAGS: u8 = FATE | MOVED | FOREIGN | KEYED;

/// Which slots in memory one entry of the directory stands for.
#[derive(Clone, Copy)]
pub enum Slots {
    /// Those of a chunk.
    All,
    /// That of an entity with a key. In the file it is slot 0 of a chunk of its own.
    One(usize),
}

impl Slots {
    /// Visits the entry's members of a mask.
    #[inline(always)]
    pub fn each(self, mask: &Mask, mut visit: impl FnMut(usize) -> Result) -> Result {
        match self {
            Self::All => mask.iter().try_for_each(visit),
            Self::One(index) if mask.has(index) => visit(index),
            Self::One(_) => Ok(()),
        }
    }

    #[inline(always)]
    pub fn overlap(self, mask: &Mask) -> bool {
        match self {
            Self::All => !mask.is_empty(),
            Self::One(index) => mask.has(index),
        }
    }

    #[inline(always)]
    pub fn put(self, out: &mut Vec<u8>, mask: &Mask) {
        match self {
            Self::All => out.put_mask(*mask),
            Self::One(index) if mask.has(index) => out.put(&[1, 0]),
            Self::One(_) => out.put_u8(0),
        }
    }

    /// Reads the entry's part of a mask.
    #[inline(always)]
    pub fn take(self, input: &mut Input, into: &mut Mask) -> Result {
        match (self, input.0) {
            (Self::All, _) => *into = input.mask()?,
            (Self::One(_), [0, rest @ ..]) => input.0 = rest,
            (Self::One(index), [1, 0, rest @ ..]) => {
                input.0 = rest;
                into.set(index, true);
            }
            (Self::One(index), _) => {
                let mask = input.mask()?;
                ensure!(
                    mask.is_within(Mask::one(0)),
                    Damaged,
                    "an entity with a key is not alone in its chunk"
                );
                into.set(index, mask.has(0));
            }
        }
        Ok(())
    }
}
