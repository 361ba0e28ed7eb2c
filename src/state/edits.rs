//! What a delta is made of. The types are here, and not in `delta`, because a state keeps edits too.

use super::{Section, Tilesets, Value};
use crate::base::{Mask, Name};
use crate::entity::{EntityChunk, Queue, Retired, SchemaRef, Tracking};
use crate::grid::{Cells, EncodedCells, NotesDelta, Shape};
use triomphe::Arc;

/// How a floor, a layer or an entity chunk stands to the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Changed = 0,
    New = 1,
    Removed = 2,
}

/// Names what it changes by id, name or key, and holds no value of the baseline's, so it can be applied
/// to another release.
#[derive(Clone, Debug, Default)]
pub struct Delta {
    pub floors: Vec<FloorDelta>,
    /// In name order; `None` removes.
    pub variables: Vec<(Name, Option<Value>)>,
    /// In name order; `None` removes.
    pub sections: Vec<(Name, Option<Section>)>,
    /// By rising chunk number.
    pub entities: Vec<ChunkDelta>,
    /// All dropped chunks, if they are not the baseline's.
    pub retired: Option<Retired>,
    /// All unread events, whatever the baseline has.
    pub events: Vec<Arc<Queue>>,
    /// Whole, whatever the baseline has.
    pub tracking: Tracking,
}

impl Delta {
    pub fn has_edits(&self) -> bool {
        !(self.floors.is_empty() && self.variables.is_empty() && self.entities.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct FloorDelta {
    pub id: Name,
    pub fate: Fate,
    /// Of the baseline's floor; 0 for a new one.
    pub fingerprint: u32,
    /// A changed floor that goes to the end of the order, as new ones do.
    pub moved: bool,
    pub background: Option<u32>,
    pub active: Option<bool>,
    pub tilesets: Option<Tilesets>,
    /// By rising z. A layer that was replaced is there as removed and then as new.
    pub layers: Vec<LayerDelta>,
}

#[derive(Clone, Debug)]
pub struct LayerDelta {
    pub z: i32,
    pub fate: Fate,
    /// As in the baseline, unless the layer is new.
    pub name: Option<Name>,
    /// As in the baseline, unless the layer is new.
    pub shape: Shape,
    pub renamed: Option<Option<Name>>,
    pub resized: Option<Shape>,
    /// What differs once the baseline's layer is resized.
    pub cells: Cells,
    /// Stands for `cells` in a delta that a load has just read. See [`Delta::unpack`].
    pub encoded: Option<EncodedCells>,
    /// Only a generated layer that keeps edits has these.
    pub notes: Option<Box<NotesDelta>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChunkDelta {
    pub number: u64,
    pub fate: Fate,
    /// Its cluster or its owner is not the baseline's.
    pub moved: bool,
    /// The slots that differ in any way. Each mask below is a subset of it.
    pub slots: Mask,
    /// The slots that hold an entity in the baseline.
    pub shipped: Mask,
    /// The slots whose entity was created or destroyed. None of the baseline's components apply to them.
    pub reborn: Mask,
    /// The other slots whose entity was enabled or disabled.
    pub toggled: Mask,
    /// The state of `slots`, with only the components that were set.
    pub body: Arc<EntityChunk>,
    /// The components that were removed, by key in name order.
    pub removed: Vec<(Name, Mask)>,
    /// A component of which no field is listed here was set as a whole.
    pub fields: Vec<EditedFields>,
}

/// Which fields the player has edited in the components of one type.
#[derive(Clone, Debug, PartialEq)]
pub struct EditedFields {
    pub schema: SchemaRef,
    /// The slots for each of the type's fields, and then for the components' enabled flag.
    pub slots: Vec<Mask>,
}

impl EditedFields {
    pub fn none(schema: &SchemaRef) -> Self {
        Self { schema: schema.clone(), slots: vec![Mask::NONE; schema.fields.len() + 1] }
    }

    /// The slots with any edited field.
    pub fn any(&self) -> Mask {
        self.slots.iter().fold(Mask::NONE, |all, slots| all | *slots)
    }

    #[must_use]
    pub fn map(&self, change: impl Fn(Mask) -> Mask) -> Self {
        Self { schema: self.schema.clone(), slots: self.slots.iter().copied().map(change).collect() }
    }
}
