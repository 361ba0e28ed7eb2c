//! The log of what happened to entities in the last ticks.

use super::entities::{Entity, entities};
use super::types::Type;
use super::world::World;
use crate::base::error::{Result, ensure};
use crate::entity::Change;
use crate::entity::Want;

impl World {
    /// Records the game's changes to entities, and keeps those of the current tick and of this many before it.
    /// With 0, as in a new world, it records none. The tick and the log are saved with a whole world.
    pub fn set_tracking_limit(&self, ticks: u32) -> Result {
        self.change(|live| live.tracked_ticks = ticks)
    }

    /// Starts the next tick, and forgets those that are too old.
    pub fn advance_tick(&self) -> Result {
        self.beside_floors(|live| {
            live.state.tracking.advance(live.tracked_ticks);
            Ok(())
        })
    }

    /// The current tick. A new world is at 0.
    pub fn tick(&self) -> Result<u64> {
        self.look(|state| state.tracking.tick)
    }

    /// The entities to which `what` happened in the tick `since` or later, by rising id. `of_type` picks one type
    /// of component. A tick that has left the log is an error.
    pub fn tracked(&self, since: u64, what: Change, of_type: Option<Type>) -> Result<Vec<Entity>> {
        let key = of_type
            .map(|of_type| of_type.look(Want::NOTHING, |_, schema| Ok(schema.key.clone())))
            .transpose()?;
        let is_of_entities = matches!(what, Change::Created | Change::Destroyed);
        ensure!(
            key.is_none() || !is_of_entities,
            InvalidArgument,
            "creating and destroying concern no one type; pass none"
        );
        self.look(|state| state.tracking.since(since, what, key.as_deref()))?.map(entities)
    }
}
