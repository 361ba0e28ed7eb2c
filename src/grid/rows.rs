//! Copying and comparing the rows that a run of squares shares with a caller's array.
//!
//! Going row by row through several squares visits the array in order. Square by square, its rows would compete for
//! the same few places in the cache.
#![allow(unsafe_code)]

use super::SIDE;
use super::kernels::prefetch_line;
use std::ops::Range;

/// How many squares side by side make a strip.
pub const STRIP_SQUARES: usize = 16;

/// What a caller's array holds.
pub trait Tile: Copy + Into<u32> {
    const MAX: u32;

    fn truncate(tile: u32) -> Self;
}

macro_rules! tiles {
    ($($tile:ty),+) => {$(
        impl Tile for $tile {
            const MAX: u32 = <$tile>::MAX as u32;

            #[inline(always)]
            fn truncate(tile: u32) -> Self {
                tile as Self
            }
        }
    )+};
}
tiles!(u8, u16, u32);

pub type Row = [u32; SIDE];
pub type Rows = [Row; SIDE];

/// The piece of a rectangle that lies in some squares side by side, from column `x` of row `y`.
/// It takes the same cells of each, so only a strip of one square can be narrower than its squares.
pub struct Strip {
    pub x: i32,
    pub y: i32,
    pub squares: usize,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// Where its first cell is in the array.
    pub start: usize,
    pub stride: usize,
}

/// Runs `work` with AVX2 if the CPU has it. The compiler then makes each row two vectors.
#[inline(always)]
fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the CPU has AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Sets the bits in which two rows differ, folded to one vector.
#[inline(always)]
fn add_differences<T: Tile>(bits: &mut [u32; SIDE / 2], old: &Row, new: &[T; SIDE]) {
    let (old, new) = (*old, *new);
    for lane in 0..SIDE / 2 {
        let other = lane + SIDE / 2;
        bits[lane] |= (old[lane] ^ new[lane].into()) | (old[other] ^ new[other].into());
    }
}

impl Strip {
    /// Each row's number in the squares, and its place in the array.
    #[inline(always)]
    fn lines(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (length, stride, start) = (self.squares * self.columns.len(), self.stride, self.start);
        let place = move |index| start + index * stride..start + index * stride + length;
        self.rows.clone().enumerate().map(move |(index, row)| (row % SIDE, place(index)))
    }

    /// Visits a narrow strip's rows in blocks of `N` cells, of which the last may overlap the one before. A fixed
    /// length makes each one vector. It gives the row, the block's first column, and its place in the array.
    #[inline(always)]
    fn for_each_block<const N: usize>(&self, mut visit: impl FnMut(usize, usize, usize)) {
        let last = self.columns.len() - N;
        for (row, line) in self.lines() {
            visit(row, self.columns.start, line.start);
            visit(row, self.columns.start + last, line.start + last);
        }
    }

    /// Whether to go square by square after all. Main memory delivers that best, if the array is asked for ahead.
    #[inline(always)]
    fn is_uncached<T>(&self, array: &[T]) -> bool {
        const CACHE_BYTES: usize = 16 << 20;
        const COMPETING_BYTES: usize = 2 << 10;
        size_of_val(array) > CACHE_BYTES && !(self.stride * size_of::<T>()).is_multiple_of(COMPETING_BYTES)
    }

    /// Visits the rows of one of the strip's squares, with the place of each in the array.
    #[inline(always)]
    fn for_each_row<T>(&self, index: usize, array: *const T, mut visit: impl FnMut(usize, usize)) {
        for (row, line) in self.lines() {
            let at = line.start + index * SIDE;
            prefetch_line(array.wrapping_add(at + 2 * SIDE).cast());
            visit(row, at);
        }
    }

    #[inline(always)]
    fn copy_blocks<const N: usize, T: Tile>(&self, square: &Rows, array: &mut [T]) {
        self.for_each_block::<N>(|row, column, at| {
            let tiles: [u32; N] = square[row][column..][..N].as_chunks().0[0];
            array[at..][..N].copy_from_slice(&tiles.map(T::truncate));
        });
    }

    #[inline(always)]
    fn blocks_differ<const N: usize, T: Tile>(&self, square: &Rows, array: &[T]) -> bool {
        let mut differences = [0; N];
        self.for_each_block::<N>(|row, column, at| {
            let (old, new) = (&square[row][column..][..N], &array[at..][..N]);
            for lane in 0..N {
                differences[lane] |= old[lane] ^ new[lane].into();
            }
        });
        differences != [0; N]
    }

    pub fn copy_out<T: Tile>(&self, squares: &[&Rows], array: &mut [T]) {
        vectorised(
            #[inline(always)]
            || match self.columns.len() {
                SIDE if self.is_uncached(array) => {
                    for (index, square) in squares[..self.squares].iter().enumerate() {
                        self.for_each_row(index, array.as_ptr(), |row, at| {
                            array[at..][..SIDE].copy_from_slice(&square[row].map(T::truncate));
                        });
                    }
                }
                SIDE => {
                    for (row, line) in self.lines() {
                        for (out, square) in array[line].as_chunks_mut::<SIDE>().0.iter_mut().zip(squares) {
                            let tiles = square[row];
                            for lane in 0..SIDE {
                                out[lane] = T::truncate(tiles[lane]);
                            }
                        }
                    }
                }
                8.. => self.copy_blocks::<8, T>(squares[0], array),
                4.. => self.copy_blocks::<4, T>(squares[0], array),
                2.. => self.copy_blocks::<2, T>(squares[0], array),
                _ => self.copy_blocks::<1, T>(squares[0], array),
            },
        )
    }

    /// For each square, whether the array has another tile for one of its cells.
    pub fn differing<T: Tile>(&self, squares: &[&Rows], array: &[T]) -> [bool; STRIP_SQUARES] {
        let mut differs = [false; STRIP_SQUARES];
        vectorised(
            #[inline(always)]
            || match self.columns.len() {
                SIDE if self.is_uncached(array) => {
                    for (index, square) in squares[..self.squares].iter().enumerate() {
                        let mut bits = [0; SIDE / 2];
                        self.for_each_row(index, array.as_ptr(), |row, at| {
                            add_differences(&mut bits, &square[row], &array[at..].as_chunks().0[0]);
                        });
                        differs[index] = bits != [0; SIDE / 2];
                    }
                }
                SIDE => {
                    let mut differences = [[0; SIDE / 2]; STRIP_SQUARES];
                    for (row, line) in self.lines() {
                        let pairs = array[line].as_chunks::<SIDE>().0.iter().zip(squares);
                        for ((new, square), bits) in pairs.zip(&mut differences) {
                            add_differences(bits, &square[row], new);
                        }
                    }
                    for (differs, bits) in differs.iter_mut().zip(&differences[..self.squares]) {
                        *differs = *bits != [0; SIDE / 2];
                    }
                }
                8.. => differs[0] = self.blocks_differ::<8, T>(squares[0], array),
                4.. => differs[0] = self.blocks_differ::<4, T>(squares[0], array),
                2.. => differs[0] = self.blocks_differ::<2, T>(squares[0], array),
                _ => differs[0] = self.blocks_differ::<1, T>(squares[0], array),
            },
        );
        differs
    }

    /// Copies the array's tiles for the strip's square number `index` into that square.
    #[inline]
    pub fn copy_in<T: Tile>(&self, index: usize, square: &mut Rows, array: &[T]) {
        for (row, line) in self.lines() {
            let given = &array[line][index * SIDE..];
            match given.first_chunk::<SIDE>() {
                Some(given) => square[row] = given.map(Into::into),
                None => {
                    let cells = square[row][self.columns.clone()].iter_mut();
                    cells.zip(given).for_each(|(cell, new)| *cell = (*new).into());
                }
            }
        }
    }
}
