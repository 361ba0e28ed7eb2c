//! The live world and its snapshots: floors, layers, variables, sections, entities and history.

mod entities;
mod floor;
mod floors;
mod history;
mod state;
mod value;
mod versions;

pub use floor::{Floor, Layer, Tileset, Tilesets};
pub use floors::Floors;
pub use history::{Direction, History};
pub use state::{Baseline, Carried, Section, Snapshot, Stamp, State};
pub use value::Value;
pub use versions::{TypeVersion, Versions};

use std::sync::Arc;

#[derive(Default)]
pub struct World {
    pub state: State,
    pub baseline: Option<Arc<Baseline>>,
    pub history: History,
    /// How many past ticks of entity changes to keep; 0 records none.
    pub tracked_ticks: u32,
}
