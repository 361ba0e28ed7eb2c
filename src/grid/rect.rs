//! Rectangles of cells.

use super::SIDE;
use crate::base::Mask;

/// `right` and `bottom` are outside it. In `i64`, so that no sum of a position and a size overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    /// All `i32` coordinates.
    pub const PLANE: Self = Self { left: -1 << 31, top: -1 << 31, right: 1 << 31, bottom: 1 << 31 };

    #[inline]
    pub fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        let (left, top) = (i64::from(x), i64::from(y));
        Self { left, top, right: left + i64::from(width), bottom: top + i64::from(height) }
    }

    #[inline]
    pub fn of_square(x: i32, y: i32) -> Self {
        let (left, top) = (i64::from(x) * SIDE as i64, i64::from(y) * SIDE as i64);
        Self { left, top, right: left + SIDE as i64, bottom: top + SIDE as i64 }
    }

    /// The smallest rectangle around some cells, at least one, of a square.
    pub fn around(x: i32, y: i32, cells: Mask) -> Self {
        let rows = cells.rows();
        let columns = rows.iter().fold(0, |all, row| all | row);
        let used_rows = rows.iter().rev().fold(0u16, |all, row| all << 1 | u16::from(*row != 0));
        let square = Self::of_square(x, y);
        Self {
            left: square.left + i64::from(columns.trailing_zeros()),
            top: square.top + i64::from(used_rows.trailing_zeros()),
            right: square.right - i64::from(columns.leading_zeros()),
            bottom: square.bottom - i64::from(used_rows.leading_zeros()),
        }
    }

    #[inline]
    pub fn width(self) -> u64 {
        (self.right - self.left) as u64
    }

    #[inline]
    pub fn height(self) -> u64 {
        (self.bottom - self.top) as u64
    }

    /// At least as many squares as it touches.
    pub fn square_count(self) -> u64 {
        (self.width() / SIDE as u64 + 2) * (self.height() / SIDE as u64 + 2)
    }

    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Those cells of the square at column `x` and row `y` that lie in this rectangle.
    pub fn cells_in_square(self, x: i32, y: i32) -> Mask {
        let square = Self::of_square(x, y);
        let within = |edge: i64, start: i64| (edge - start).clamp(0, SIDE as i64) as usize;
        let (left, right) = (within(self.left, square.left), within(self.right, square.left));
        let (top, bottom) = (within(self.top, square.top), within(self.bottom, square.top));
        Mask::corner(right, bottom) & !Mask::corner(left, SIDE) & !Mask::corner(SIDE, top)
    }

    /// Has no width and no height where the two do not meet.
    #[inline]
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        if left < right && top < bottom { Self { left, top, right, bottom } } else { Self::new(0, 0, 0, 0) }
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
