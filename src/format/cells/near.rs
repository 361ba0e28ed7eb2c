//! The neighbours from which HIGH's codec predicts a square.

use super::positions::Position;
use crate::grid::SquareDelta;

/// The changes in the squares next to the one being coded.
#[derive(Clone, Copy)]
pub struct Near<'a> {
    pub left: Option<&'a SquareDelta>,
    pub above: Option<&'a SquareDelta>,
}

impl<'a> Near<'a> {
    /// `above` is an index into `before` that only moves on, which keeps a layer's searches linear.
    pub fn find(before: &'a [SquareDelta], above: &mut usize, Position { x, y, .. }: Position) -> Self {
        *above += before[*above..].iter().take_while(|changed| (changed.y, changed.x) < (y - 1, x)).count();
        Self {
            left: before.last().filter(|changed| (changed.x, changed.y) == (x - 1, y)),
            above: before.get(*above).filter(|changed| (changed.x, changed.y) == (x, y - 1)),
        }
    }
}
