//! The state of a running game.

use super::{Baseline, History, MapInfos, State, Supplied};
use std::sync::Arc;

/// The state that the game plays with, and what it is compared with.
#[derive(Default)]
pub struct LiveState {
    pub state: State,
    pub supplied: Supplied,
    /// Whether the state holds the shown entities in place of the stored ones. See `generated`.
    pub shows_entities: bool,
    pub baseline: Option<Arc<Baseline>>,
    pub history: History,
    /// How many past ticks of entity changes to keep; 0 records none.
    pub tracked_ticks: u32,
}

impl LiveState {
    pub fn map_infos(&self) -> &MapInfos {
        &self.baseline.as_ref().map_or(&self.state, |baseline| &baseline.state).map_infos
    }
}
