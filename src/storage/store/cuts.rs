//! Cuts bytes where their last few say so, so that an insertion moves no later cut.
//!
//! The `fastcdc` crate does this too, but it calls `log2`, and a game that links the archive need not link libm.

pub const LEAST_BYTES: usize = 4 << 10;
const USUAL_BYTES: usize = 16 << 10;
const MOST_BYTES: usize = 64 << 10;

/// A well-mixed number for each byte.
const SCRAMBLED: [u64; 256] = {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let (mut table, mut byte, mut mixed) = ([0; 256], 0, ODD);
    while byte < table.len() {
        mixed = (mixed ^ (mixed >> 29)).wrapping_mul(ODD).wrapping_add(1);
        table[byte] = mixed;
        byte += 1;
    }
    table
};

pub fn pieces_of(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || bytes.split_off(..first_length(bytes)).filter(|piece| !piece.is_empty()))
}

fn first_length(bytes: &[u8]) -> usize {
    let (bytes, mut hash) = (&bytes[..bytes.len().min(MOST_BYTES)], 0u64);
    for (index, byte) in bytes.iter().enumerate().skip(LEAST_BYTES) {
        // Each byte is shifted out of the hash after 64 more.
        hash = (hash << 1).wrapping_add(SCRAMBLED[usize::from(*byte)]);
        // A cut is four times as likely past the usual length, which keeps the pieces near it.
        let one_in = if index < USUAL_BYTES { USUAL_BYTES * 2 } else { USUAL_BYTES / 2 };
        if hash >> (u64::BITS - one_in.ilog2()) == 0 {
            return index + 1;
        }
    }
    bytes.len()
}
