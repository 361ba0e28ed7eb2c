//! What differs between two states: taking a delta, and applying it to the state that it came from.

mod apply;
mod entities;
mod fields;
mod floors;
pub mod patch;
mod redraw;
mod room;
mod scope;
mod shelves;

pub use crate::state::{ChunkDelta, Delta, Fate, FloorDelta, LayerDelta};
pub use entities::agreement;
pub use redraw::{Redraw, RedrawKind, redraws};
pub use scope::Scope;
pub use shelves::{tidy_shelves, unshelve};

use crate::base::error::Result;
use crate::state::State;

impl Delta {
    /// Takes time in proportion to what the two states do not share.
    pub fn between(base: &State, live: &State) -> Self {
        Self::with_entities(base, live, ChunkDelta::list(&base.entities, &live.entities))
    }

    /// Like [`Self::between`] and quicker, for a delta that is only encoded or applied. See `shelves`.
    pub fn shelved_between(base: &State, live: &State) -> Self {
        Self::with_entities(base, live, ChunkDelta::list_shelved(&base.entities, &live.entities))
    }

    /// A load leaves cells encoded and keyed entities on shelves, which is all that applying a delta needs.
    /// Any other use of it calls this first.
    pub fn unpack(&mut self) -> Result {
        for layer in self.floors.iter_mut().flat_map(|floor| &mut floor.layers) {
            if let Some(encoded) = layer.encoded.take() {
                layer.cells = encoded.decoded(layer.final_shape());
            }
        }
        unshelve(&mut self.entities)
    }

    fn with_entities(base: &State, live: &State, entities: Vec<ChunkDelta>) -> Self {
        let retired = &live.entities.retired;
        Self {
            floors: FloorDelta::list(&base.floors, &live.floors),
            variables: base.variables.changes_to(&live.variables),
            sections: base.sections.changes_to(&live.sections),
            entities,
            retired: (*retired != base.entities.retired).then(|| retired.clone()),
            events: live.events.queues().cloned().collect(),
            tracking: live.tracking.clone(),
        }
    }
}

/// The same state, sharing with `base` all that equals it, so that later deltas skip that.
pub fn rebased(state: &State, base: &State) -> Result<State> {
    Delta::probe_between(base, state)?;
    let mut rebased = Delta::shelved_between(base, state).applied_to(base)?;
    rebased.kept = state.kept.clone();
    (rebased.paging, rebased.entities.away) = (state.paging.clone(), state.entities.away.clone());
    // A delta holds neither marks nor what is away.
    if state.paging.away().pages > 0 {
        state.entities.schemas().for_each(|schema| rebased.entities.note_schema(schema));
    }
    for floor in state.floors.iter().filter(|floor| floor.has_marks() || floor.is_paged()) {
        rebased.floors.put(floor.clone())?;
    }
    Ok(rebased)
}
