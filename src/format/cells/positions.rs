//! Where a layer's changed squares lie, as steps from each to the next. Every codec stores these.

use crate::base::error::{Result, ensure};
use crate::grid::{Rect, SIDE, Shape};

/// Steps cannot go back, so changed squares that are read this way are in row order.
pub struct Walk {
    area: Rect,
    is_signed: bool,
    last: Option<(i32, i32)>,
}

/// A square's column and row, and how many of its columns and rows are in the layer.
#[derive(Clone, Copy)]
pub struct Position {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
}

impl Position {
    /// The square must touch `area`.
    #[inline]
    pub fn new(area: Rect, x: i32, y: i32) -> Self {
        let within =
            |edge: i64, square: i32| (edge - i64::from(square) * SIDE as i64).min(SIDE as i64) as usize;
        Self { x, y, width: within(area.right, x), height: within(area.bottom, y) }
    }
}

impl Walk {
    #[inline]
    pub fn new(shape: Shape) -> Self {
        Self { area: shape.area(), is_signed: shape.is_sparse(), last: None }
    }

    /// The step down and across to the next changed square.
    #[inline]
    pub fn step_to(&mut self, x: i32, y: i32) -> [u32; 2] {
        let fold = |number: i32| if self.is_signed { number << 1 ^ number >> 31 } else { number };
        let step = match self.last {
            None => [fold(y), fold(x)],
            Some((last_x, last_y)) if last_y == y => [0, x - last_x - 1],
            Some((_, last_y)) => [y - last_y, fold(x)],
        };
        self.last = Some((x, y));
        step.map(i32::cast_unsigned)
    }

    #[inline]
    pub fn take_step(&mut self, step: [u32; 2]) -> Result<Position> {
        let [down, across] = step.map(i64::from);
        let unfold = |number: i64| if self.is_signed { number >> 1 ^ -(number & 1) } else { number };
        let (x, y) = match self.last {
            None => (unfold(across), unfold(down)),
            Some((x, y)) if down == 0 => (i64::from(x) + across + 1, y.into()),
            Some((_, y)) => (unfold(across), i64::from(y) + down),
        };
        let inside = self.area.contains(x * SIDE as i64, y * SIDE as i64);
        ensure!(inside, Damaged, "square ({x}, {y}) is outside its layer");
        self.last = Some((x as i32, y as i32));
        Ok(Position::new(self.area, x as i32, y as i32))
    }
}
