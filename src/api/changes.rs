//! What a renderer has to redraw.

use super::geometry::Rect;
use super::snapshot::Snapshot;
use super::world::World;
use crate::base::error::Result;
use crate::delta::{Redraw, RedrawKind, redraws};
use crate::state::Floors;
use std::sync::Arc;

/// One difference between the floors of two states. Fields that its kind has no use for are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What differs.
    pub kind: RedrawKind,
    /// The floor's id.
    pub floor: Arc<str>,
    /// The layer.
    pub z: i32,
    /// The cells, or the layer's size.
    pub rect: Rect,
}

fn changes(from: &Snapshot, to: &Floors) -> Vec<Change> {
    let change = |Redraw { kind, floor, z, rect }| {
        let rect = Rect::new(rect.left as i32, rect.top as i32, rect.width() as u32, rect.height() as u32);
        Change { kind, floor, z, rect }
    };
    redraws(&from.0.state.floors, to).into_iter().map(change).collect()
}

impl Snapshot {
    /// What differs from this snapshot's floors to another's, floor by floor. It takes time for what they do not
    /// share. It covers neither variables nor entities.
    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        changes(self, &other.0.state.floors)
    }
}

impl World {
    /// Like [`Snapshot::changes_to`], from a snapshot to the live world. It runs no callback.
    pub fn changes_since(&self, snapshot: &Snapshot) -> Result<Vec<Change>> {
        Ok(changes(snapshot, &self.live(|live| Ok(live.state.floors.clone()))?))
    }
}
