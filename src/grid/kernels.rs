//! Work on whole squares: AVX2 where the CPU has it, and portable code with the same results.
#![allow(unsafe_code)]

use super::{SIDE, SQUARE_CELLS, Square};
use crate::base::Mask;

/// The tiles of some of a square's cells, end to end, and after them room for a vector to spill into.
pub type Run = [u32; SQUARE_CELLS + SIDE];

/// How many tiles were gathered, the bits set in any of them, and the bits set in all.
#[derive(Debug, PartialEq)]
pub struct Gathered {
    pub count: usize,
    pub any: u32,
    pub all: u32,
}

/// The cells in which two squares differ.
#[inline]
pub fn compare(a: &Square, b: &Square) -> Mask {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has AVX2.
        return unsafe { avx2::compare(a, b) };
    }
    portable::compare(a, b)
}

/// Overwrites the cells of `square` outside `keep` with those of `under`.
#[inline]
pub fn blend(square: &mut Square, keep: Mask, under: &Square) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has AVX2.
        return unsafe { avx2::blend(square, keep, under) };
    }
    portable::blend(square, keep, under);
}

/// Copies the tiles of `cells` to the start of `run`. What follows them there means nothing.
#[inline]
pub fn gather(square: &Square, cells: &Mask, run: &mut Run) -> Gathered {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has AVX2.
        return unsafe { avx2::gather(square, cells, run) };
    }
    portable::gather(square, cells, run)
}

/// The reverse of [`gather`]. What the other cells hold afterwards means nothing.
#[inline]
pub fn scatter(square: &mut Square, cells: &Mask, run: &Run) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has AVX2.
        return unsafe { avx2::scatter(square, cells, run) };
    }
    portable::scatter(square, cells, run);
}

/// Asks for a value to be fetched from memory, for a loop that will reach it soon.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    for line in 0..size_of_val(value).div_ceil(64).min(16) {
        prefetch_line(std::ptr::from_ref(value).cast::<u8>().wrapping_add(line * 64));
    }
}

/// The address need not be valid.
#[inline(always)]
pub fn prefetch_line(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch is only a hint.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast())
    };
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

mod portable {
    use super::{Gathered, Mask, Run, SIDE, Square};

    pub fn gather(square: &Square, cells: &Mask, run: &mut Run) -> Gathered {
        cells.iter().fold(
            Gathered { count: 0, any: 0, all: u32::MAX },
            |Gathered { count, any, all }, cell| {
                run[count] = square[cell];
                Gathered { count: count + 1, any: any | square[cell], all: all & square[cell] }
            },
        )
    }

    pub fn scatter(square: &mut Square, cells: &Mask, run: &Run) {
        cells.iter().zip(run).for_each(|(cell, tile)| square[cell] = *tile);
    }

    pub fn compare(a: &Square, b: &Square) -> Mask {
        Mask::from_rows(std::array::from_fn(|y| {
            (0..SIDE).fold(0, |row, x| row | u16::from(a[y * SIDE + x] != b[y * SIDE + x]) << x)
        }))
    }

    pub fn blend(square: &mut Square, keep: Mask, under: &Square) {
        for (y, row) in keep.rows().into_iter().enumerate() {
            for x in 0..SIDE {
                let cell = y * SIDE + x;
                square[cell] = if row >> x & 1 != 0 { square[cell] } else { under[cell] };
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Gathered, Mask, Run, SIDE, Square};
    use bytemuck::cast;
    use std::arch::x86_64::*;

    /// For each set of eight lanes, the permutations that pack and unpack it, and its size.
    struct Lanes {
        pack: [[u8; 8]; 256],
        unpack: [[u8; 8]; 256],
        count: [u8; 256],
    }

    static LANES: Lanes = {
        let (mut lanes, mut at) = (Lanes { pack: [[0; _]; _], unpack: [[0; _]; _], count: [0; _] }, 0);
        while at < 256 * 8 {
            let (set, lane) = (at / 8, at % 8);
            if set >> lane & 1 != 0 {
                lanes.pack[set][lanes.count[set] as usize] = lane as u8;
                lanes.unpack[set][lane] = lanes.count[set];
                lanes.count[set] += 1;
            }
            at += 1;
        }
        lanes
    };

    #[target_feature(enable = "avx2")]
    #[inline]
    fn permute(tiles: [u32; 8], order: [u8; 8]) -> [u32; 8] {
        cast(_mm256_permutevar8x32_epi32(cast(tiles), _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(cast(order)))))
    }

    /// Visits the halves of each row that has one of `cells`: the half's number, its set of lanes, and how
    /// many cells come before it. Gives the count of cells.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn for_each_half(cells: &Mask, mut visit: impl FnMut(usize, usize, usize)) -> usize {
        let empty = _mm256_movemask_epi8(_mm256_cmpeq_epi16(cast(cells.0), _mm256_setzero_si256()));
        let (mut rows, mut count) = (!empty as u32 & 0x5555_5555, 0);
        while rows != 0 {
            let first = rows.trailing_zeros() as usize & 30;
            for half in [first, first + 1] {
                let set = usize::from(cells.as_bytes()[half]);
                visit(half, set, count % 256);
                count += usize::from(LANES.count[set]);
            }
            rows &= rows - 1;
        }
        count
    }

    #[target_feature(enable = "avx2")]
    pub fn gather(square: &Square, cells: &Mask, run: &mut Run) -> Gathered {
        let (mut any, mut all) = (_mm256_setzero_si256(), _mm256_set1_epi32(-1));
        let bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        let count = for_each_half(cells, |half, set, before| {
            let tiles = square.as_chunks::<{ SIDE / 2 }>().0[half];
            run[before..before + 8].copy_from_slice(&permute(tiles, LANES.pack[set]));
            let set = _mm256_and_si256(_mm256_set1_epi8(set as i8), bits);
            let outside = _mm256_cmpeq_epi32(set, _mm256_setzero_si256());
            any = _mm256_or_si256(any, _mm256_andnot_si256(outside, cast(tiles)));
            all = _mm256_and_si256(all, _mm256_or_si256(outside, cast(tiles)));
        });
        let [any, all]: [[u32; 8]; 2] = [cast(any), cast(all)];
        Gathered {
            count,
            any: any.iter().fold(0, |a, b| a | b),
            all: all.iter().fold(u32::MAX, |a, b| a & b),
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn scatter(square: &mut Square, cells: &Mask, run: &Run) {
        for_each_half(cells, |half, set, before| {
            square.as_chunks_mut().0[half] =
                permute(run[before..before + 8].as_chunks().0[0], LANES.unpack[set]);
        });
    }

    #[target_feature(enable = "avx2")]
    pub fn compare(a: &Square, b: &Square) -> Mask {
        let (a, b) = (a.as_chunks::<8>().0, b.as_chunks::<8>().0);
        let equal = |index: usize| _mm256_cmpeq_epi32(cast(a[index]), cast(b[index]));
        let mut words = [0u32; 8];
        for (index, word) in words.iter_mut().enumerate() {
            let low = _mm256_packs_epi32(equal(index * 4), equal(index * 4 + 1));
            let high = _mm256_packs_epi32(equal(index * 4 + 2), equal(index * 4 + 3));
            // Packing works inside each half of a register, which the permutation undoes.
            let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            *word = !_mm256_movemask_epi8(_mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high), order))
                as u32;
        }
        Mask(cast(words))
    }

    #[target_feature(enable = "avx2")]
    pub fn blend(square: &mut Square, keep: Mask, under: &Square) {
        let to_sign = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
        let lanes = square.as_chunks_mut::<8>().0.iter_mut().zip(under.as_chunks::<8>().0);
        for ((tiles, under), bits) in lanes.zip(keep.as_bytes()) {
            let kept = _mm256_sllv_epi32(_mm256_set1_epi32(i32::from(*bits)), to_sign);
            *tiles = cast(_mm256_blendv_ps(cast(*under), cast(*tiles), cast(kept)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_and_the_portable_kernels_agree_with_plain_loops() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..2000 {
            let a: Square = std::array::from_fn(|_| random.u32(..));
            let changed = Mask::ALL.filter(|_| random.u32(..256) < round % 257);
            let b: Square = std::array::from_fn(|i| a[i] ^ u32::from(changed.has(i)) << random.u32(..32));
            assert_eq!(compare(&a, &b), changed);
            assert_eq!(portable::compare(&a, &b), changed);

            let keep = Mask::ALL.filter(|_| random.bool());
            let (mut chosen, mut plain) = (a, a);
            blend(&mut chosen, keep, &b);
            portable::blend(&mut plain, keep, &b);
            assert_eq!(chosen, std::array::from_fn(|i| if keep.has(i) { a[i] } else { b[i] }));
            assert_eq!(chosen, plain);

            let (mut run, mut plain_run) = ([0; _], [0; _]);
            let cells = if round % 2 == 0 { changed } else { changed.filter(|cell| a[cell] % 8 == 5) };
            assert_eq!(gather(&a, &cells, &mut run), portable::gather(&a, &cells, &mut plain_run));
            scatter(&mut chosen, &cells, &run);
            portable::scatter(&mut plain, &cells, &plain_run);
            for (at, cell) in cells.iter().enumerate() {
                assert_eq!([run[at], plain_run[at], chosen[cell], plain[cell]], [a[cell]; 4]);
            }
        }
    }
}
