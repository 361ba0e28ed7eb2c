//! Copying and comparing the rows that a square shares with a caller's array: AVX2 for `u32`, or portable code.
#![allow(unsafe_code)]

use super::{SIDE, Square};
use std::ops::Range;

/// An array of more tiles is likely not in the cache, so prefetching pays.
pub const CACHED_TILES: usize = 1 << 16;

/// The piece of a rectangle that lies in the square at column `x` and row `y`.
pub struct Piece {
    pub x: i32,
    pub y: i32,
    pub in_square: usize,
    pub in_array: usize,
    pub stride: usize,
    pub width: usize,
    pub height: usize,
}

impl Piece {
    /// Gives each row's position in the square and in the array.
    #[inline(always)]
    pub fn for_each_row(&self, mut visit: impl FnMut(Range<usize>, Range<usize>)) {
        let starts =
            (0..self.height).map(|row| (self.in_square + row * SIDE, self.in_array + row * self.stride));
        // A constant width lets full rows compile to a few vector moves.
        if self.width == SIDE {
            starts.for_each(|(square, array)| visit(square..square + SIDE, array..array + SIDE));
        } else {
            starts.for_each(|(square, array)| visit(square..square + self.width, array..array + self.width));
        }
    }

    fn copy_out<T: Tile>(&self, square: &Square, array: &mut [T]) {
        self.for_each_row(|from, to| {
            array[to].iter_mut().zip(&square[from]).for_each(|(out, tile)| *out = T::truncate(*tile));
        });
    }

    fn differs<T: Tile>(&self, square: &Square, array: &[T]) -> bool {
        let mut differences = [0; SIDE];
        self.for_each_row(|cells, given| {
            let lanes = differences.iter_mut().zip(square[cells].iter().zip(&array[given]));
            lanes.for_each(|(bits, (old, new))| *bits |= old ^ (*new).into());
        });
        differences != [0; SIDE]
    }
}

/// What a caller's array holds.
pub trait Tile: Copy + Into<u32> {
    const MAX: u32;

    fn truncate(tile: u32) -> Self;

    fn copy_out(piece: &Piece, square: &Square, array: &mut [Self]) {
        piece.copy_out(square, array);
    }

    fn differs(piece: &Piece, square: &Square, array: &[Self]) -> bool {
        piece.differs(square, array)
    }
}

impl Tile for u8 {
    const MAX: u32 = u8::MAX as u32;

    fn truncate(tile: u32) -> Self {
        tile as Self
    }
}

impl Tile for u16 {
    const MAX: u32 = u16::MAX as u32;

    fn truncate(tile: u32) -> Self {
        tile as Self
    }
}

impl Tile for u32 {
    const MAX: u32 = u32::MAX;

    fn truncate(tile: u32) -> Self {
        tile
    }

    #[inline]
    fn copy_out(piece: &Piece, square: &Square, array: &mut [Self]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the CPU has AVX2.
            return unsafe { avx2::copy_out(piece, square, array) };
        }
        piece.copy_out(square, array);
    }

    #[inline]
    fn differs(piece: &Piece, square: &Square, array: &[Self]) -> bool {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the CPU has AVX2.
            return unsafe { avx2::differs(piece, square, array) };
        }
        piece.differs(square, array)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{CACHED_TILES, Piece, SIDE, Square};
    use std::arch::x86_64::*;

    /// Visits the halves of each row: where they start in the square and in the array, and their lanes unless all
    /// are used. Each used lane lies in a square and in an array of this length.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn for_each_half(
        piece: &Piece,
        (array, length): (*const u32, usize),
        mut visit: impl FnMut(usize, usize, Option<__m256i>),
    ) {
        let &Piece { in_square, in_array, stride, width, height, .. } = piece;
        let Some(last) = height.checked_sub(1) else { return };
        assert!(in_square + last * SIDE + width <= SIDE * SIDE && in_array + last * stride + width <= length);
        // Plain loops, since an iterator's methods lack AVX2 and could not inline `visit`.
        if width == SIDE {
            for row in 0..height {
                let (ours, theirs) = (in_square + row * SIDE, in_array + row * stride);
                if length > CACHED_TILES {
                    _mm_prefetch::<_MM_HINT_T1>(array.wrapping_add(theirs + 4 * SIDE).cast());
                }
                visit(ours, theirs, None);
                visit(ours + 8, theirs + 8, None);
            }
            return;
        }
        for half in 0..width.div_ceil(8) {
            let used = _mm256_set1_epi32((width - half * 8) as i32);
            let lanes = _mm256_cmpgt_epi32(used, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
            for row in 0..height {
                visit(in_square + row * SIDE + half * 8, in_array + row * stride + half * 8, Some(lanes));
            }
        }
    }

    /// The eight tiles at `from`, or those of `lanes`, must be readable.
    #[target_feature(enable = "avx2")]
    #[inline]
    unsafe fn load(from: *const u32, lanes: Option<__m256i>) -> __m256i {
        // SAFETY: the caller's promise. A masked load touches no other lane.
        unsafe {
            match lanes {
                None => _mm256_loadu_si256(from.cast()),
                Some(lanes) => _mm256_maskload_epi32(from.cast(), lanes),
            }
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn copy_out(piece: &Piece, square: &Square, array: &mut [u32]) {
        let start = array.as_mut_ptr();
        // SAFETY: `for_each_half` gives only lanes that lie in both.
        for_each_half(piece, (start, array.len()), |from, to, lanes| unsafe {
            let tiles = load(square.as_ptr().add(from), lanes);
            match lanes {
                None => _mm256_storeu_si256(start.add(to).cast(), tiles),
                Some(lanes) => _mm256_maskstore_epi32(start.add(to).cast(), lanes, tiles),
            }
        });
    }

    #[target_feature(enable = "avx2")]
    pub fn differs(piece: &Piece, square: &Square, array: &[u32]) -> bool {
        let mut bits = _mm256_setzero_si256();
        // SAFETY: `for_each_half` gives only lanes that lie in both.
        for_each_half(piece, (array.as_ptr(), array.len()), |ours, theirs, lanes| unsafe {
            let (ours, theirs) =
                (load(square.as_ptr().add(ours), lanes), load(array.as_ptr().add(theirs), lanes));
            bits = _mm256_or_si256(bits, _mm256_xor_si256(ours, theirs));
        });
        _mm256_testz_si256(bits, bits) == 0
    }
}

#[test]
fn the_chosen_and_the_portable_code_agree() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..3000 {
        let (width, height, in_array) = (random.usize(1..=SIDE), random.usize(1..=SIDE), random.usize(..9));
        let in_square = random.usize(..=SIDE - height) * SIDE + random.usize(..=SIDE - width);
        let piece =
            Piece { x: 0, y: 0, in_square, in_array, stride: width + random.usize(..9), width, height };
        let square: Square = std::array::from_fn(|_| random.u32(1..));
        let mut chosen = vec![0; in_array + (height - 1) * piece.stride + width];
        let mut plain = chosen.clone();
        u32::copy_out(&piece, &square, &mut chosen);
        piece.copy_out(&square, &mut plain);
        assert_eq!(chosen, plain);

        let changed = random.usize(..chosen.len());
        chosen[changed] ^= 1 << random.u32(..32);
        let is_inside = plain[changed] != 0;
        assert_eq!([u32::differs(&piece, &square, &chosen), piece.differs(&square, &chosen)], [is_inside; 2]);
    }
}
