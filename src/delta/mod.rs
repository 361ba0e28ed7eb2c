//! What differs between two states: taking a delta, and applying it to the state that it came from.

mod apply;
mod entities;
mod floors;
mod redraw;
mod scope;

pub use crate::state::{ChunkDelta, Delta, Fate, FloorDelta, LayerDelta};
pub use entities::agreement;
pub use redraw::{Redraw, RedrawKind, redraws};
pub use scope::Scope;

use crate::base::error::Result;
use crate::state::State;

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
}

/// The same state, sharing with `base` all that equals it, so that later deltas skip that.
pub fn rebased(state: &State, base: &State) -> Result<State> {
    let mut rebased = Delta::between(base, state).applied_to(base)?;
    rebased.kept = state.kept.clone();
    // A delta does not hold marks.
    for floor in state.floors.iter().filter(|floor| floor.has_marks()) {
        rebased.floors.put(floor.clone())?;
    }
    Ok(rebased)
}
