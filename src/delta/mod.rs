//! What differs between two states: taking a delta, applying one, and carrying one across releases.

mod aside;
mod entities;
mod floors;
mod merge;
mod origin;
mod part;
mod place_entities;
mod place_floors;
mod redraw;
mod report;
mod route;
mod update;

pub use aside::{Batch, BatchKind};
pub use entities::ChunkDelta;
pub use floors::{FloorDelta, LayerDelta};
pub use merge::{Leftovers, Merge, OnChange};
pub use origin::Unsorted;
pub use part::{SaveKind, Scope, graft_as_new, graft_entities};
pub use redraw::{Redraw, RedrawKind, redraws};
pub use report::{Conflict, Details, Note, NoteCode, Report};
pub use route::Route;
pub use update::{Action, Rule, Update};

use crate::entity::{Queue, Tracking};
use crate::error::Result;
use crate::grid::Name;
use crate::world::{Section, State, Value};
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
    /// All unread events, whatever the baseline has.
    pub events: Vec<Arc<Queue>>,
    /// Whole, whatever the baseline has.
    pub tracking: Tracking,
}

impl Delta {
    /// Takes time in proportion to what the two states do not share.
    pub fn between(base: &State, live: &State) -> Self {
        Self {
            floors: FloorDelta::list(&base.floors, &live.floors),
            variables: base.variables.changes_to(&live.variables),
            sections: base.sections.changes_to(&live.sections),
            entities: ChunkDelta::list(&base.entities, &live.entities),
            events: live.events.queues().cloned().collect(),
            tracking: live.tracking.clone(),
        }
    }

    /// Applies the delta to the very state that it was taken from.
    pub fn applied_to(self, base: &State) -> Result<State> {
        let mut report = Report::default();
        let mut merge = Merge::new(base, OnChange::default(), &mut report);
        merge.place(self, &Route::default(), false)?;
        Ok(merge.state)
    }

    pub fn has_edits(&self) -> bool {
        !(self.floors.is_empty() && self.variables.is_empty() && self.entities.is_empty())
    }
}

/// The same state, sharing with `base` all that equals it, so that later deltas skip that.
pub fn rebased(state: &State, base: &State) -> Result<State> {
    Ok(State { carried: state.carried.clone(), ..Delta::between(base, state).applied_to(base)? })
}
