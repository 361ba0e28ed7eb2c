//! Regions of 64×64 cells, in which a store holds a generated layer.

use super::{Rect, SIDE};

/// A region has 2 to the power of this many squares a side.
const SQUARE_BITS: u32 = 2;
const CELL_BITS: u32 = SQUARE_BITS + SIDE.ilog2();

/// By its column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub x: i32,
    pub y: i32,
}

impl Region {
    /// The bits of a column or a row.
    pub const BITS: u32 = i32::BITS - CELL_BITS;

    #[inline(always)]
    pub fn of_square(x: i32, y: i32) -> Self {
        Self { x: x >> SQUARE_BITS, y: y >> SQUARE_BITS }
    }

    #[inline(always)]
    pub(super) fn key(self) -> u64 {
        u64::from(self.y as u32) << u32::BITS | u64::from(self.x as u32)
    }

    pub(super) fn at(key: u64) -> Self {
        Self { x: key as i32, y: (key >> u32::BITS) as i32 }
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.x << CELL_BITS, self.y << CELL_BITS, 1 << CELL_BITS, 1 << CELL_BITS)
    }

    pub(super) fn touches(self, rect: Rect) -> bool {
        self.rect().intersect(rect).width() > 0
    }

    /// The rectangle, or the whole plane if it is too large for a grid to tell whether it has all of it in memory.
    pub fn checkable(rect: Rect) -> Rect {
        if Self::few_in(rect).is_some() { rect } else { Rect::PLANE }
    }

    /// The regions that a rectangle of the plane touches, unless they are very many.
    pub(super) fn few_in(rect: Rect) -> Option<impl Iterator<Item = Self>> {
        const FEW_SQUARES: u64 = 1 << 14;
        let columns = rect.left >> CELL_BITS..=(rect.right - 1) >> CELL_BITS;
        let rows = rect.top >> CELL_BITS..=(rect.bottom - 1) >> CELL_BITS;
        let regions = rows.flat_map(move |y| columns.clone().map(move |x| Self { x: x as i32, y: y as i32 }));
        (rect.square_count() <= FEW_SQUARES).then_some(regions)
    }
}

impl std::fmt::Display for Region {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let rect = self.rect();
        write!(
            out,
            "the region from ({}, {}) to ({}, {})",
            rect.left,
            rect.top,
            rect.right - 1,
            rect.bottom - 1
        )
    }
}
