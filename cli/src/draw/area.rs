//! The rectangle of cells that a picture shows.

use anyhow::{Result, bail};
use tilevault::{Bounds, LayerView, Rect, Shape};

/// One past the last coordinate that a cell can have.
const END_OF_LAYERS: i64 = i32::MAX as i64 + 1;

/// `right` and `bottom` lie outside it. Cells can be further apart than a `tilevault::Rect` is wide, hence `i64`.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    /// What lies past the last coordinate is cut off.
    pub fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        let end = |start: i32, length: u32| (i64::from(start) + i64::from(length)).min(END_OF_LAYERS);
        Self { left: x.into(), top: y.into(), right: end(x, width), bottom: end(y, height) }
    }

    /// Reads `X,Y,WIDTH,HEIGHT`.
    pub fn parse(text: &str) -> Result<Self> {
        let numbers = text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<i32>, _>>()?;
        let [x, y, width @ 1..=i32::MAX, height @ 1..=i32::MAX] = numbers[..] else {
            bail!("give four numbers, the last two above 0")
        };
        Ok(Self::new(x, y, width.unsigned_abs(), height.unsigned_abs()))
    }

    /// The x and y of each cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x as i32, y as i32)))
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.left as i32, self.top as i32, self.width() as u32, self.height() as u32)
    }

    /// All of a dense layer, or the filled cells of a sparse one.
    pub fn of_layer(layer: LayerView) -> Option<Self> {
        if let Shape::Dense { width, height } = layer.shape() {
            return Some(Self::new(0, 0, width, height));
        }
        let Bounds { min_x, min_y, max_x, max_y } = layer.bounds()?;
        Some(Self::new(min_x, min_y, 1, 1).union(Self::new(max_x, max_y, 1, 1)))
    }

    pub fn width(self) -> u64 {
        self.right.abs_diff(self.left)
    }

    pub fn height(self) -> u64 {
        self.bottom.abs_diff(self.top)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
