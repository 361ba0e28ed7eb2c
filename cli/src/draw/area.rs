//! The rectangle of cells that a picture shows.

use tilevault::{Bounds, LayerView, Shape};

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
