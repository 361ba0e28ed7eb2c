//! Comparing and blending chunks: AVX2 where the CPU has it, and portable code with the same results.
#![allow(unsafe_code)]

use super::{Chunk, Mask, SIDE};

/// The cells in which two chunks differ.
#[inline]
pub fn compare(a: &Chunk, b: &Chunk) -> Mask {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has AVX2.
        return unsafe { avx2::compare(a, b) };
    }
    portable::compare(a, b)
}

/// Overwrites the cells of `chunk` outside `keep` with those of `under`.
#[inline]
pub fn blend(chunk: &mut Chunk, keep: Mask, under: &Chunk) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has AVX2.
        return unsafe { avx2::blend(chunk, keep, under) };
    }
    portable::blend(chunk, keep, under);
}

mod portable {
    use super::{Chunk, Mask, SIDE};

    pub fn compare(a: &Chunk, b: &Chunk) -> Mask {
        Mask::from_rows(std::array::from_fn(|y| {
            (0..SIDE).fold(0, |row, x| row | u16::from(a[y * SIDE + x] != b[y * SIDE + x]) << x)
        }))
    }

    pub fn blend(chunk: &mut Chunk, keep: Mask, under: &Chunk) {
        for (y, row) in keep.rows().into_iter().enumerate() {
            for x in 0..SIDE {
                let cell = y * SIDE + x;
                chunk[cell] = if row >> x & 1 != 0 { chunk[cell] } else { under[cell] };
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Chunk, Mask};
    use bytemuck::cast;
    use std::arch::x86_64::*;

    #[target_feature(enable = "avx2")]
    pub fn compare(a: &Chunk, b: &Chunk) -> Mask {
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
    pub fn blend(chunk: &mut Chunk, keep: Mask, under: &Chunk) {
        let to_sign = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
        let lanes = chunk.as_chunks_mut::<8>().0.iter_mut().zip(under.as_chunks::<8>().0);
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
            let a: Chunk = std::array::from_fn(|_| random.u32(..));
            let changed = Mask::ALL.filter(|_| random.u32(..256) < round % 257);
            let b: Chunk = std::array::from_fn(|i| a[i] ^ u32::from(changed.has(i)) << random.u32(..32));
            assert_eq!(compare(&a, &b), changed);
            assert_eq!(portable::compare(&a, &b), changed);

            let keep = Mask::ALL.filter(|_| random.bool());
            let (mut chosen, mut plain) = (a, a);
            blend(&mut chosen, keep, &b);
            portable::blend(&mut plain, keep, &b);
            assert_eq!(chosen, std::array::from_fn(|i| if keep.has(i) { a[i] } else { b[i] }));
            assert_eq!(chosen, plain);
        }
    }
}
