//! The live world and its snapshots: floors, layers, variables, sections, entities and history.

mod description;
mod edits;
mod entities;
mod floor;
mod floors;
mod history;
mod kept;
mod receipts;
mod state;
mod value;
mod versions;

pub use description::{Details, SaveKind};
pub use edits::{ChunkDelta, Delta, Fate, FloorDelta, LayerDelta};
pub use floor::{Floor, Layer, Tileset, Tilesets};
pub use floors::Floors;
pub use history::{Direction, History};
pub use kept::{Aliases, Aspect, Batch, BatchKind, Carried, EntityMarks, IdInRelease, Kept, KeptBatch};
pub use receipts::{Holding, Receipt, Receipts};
pub use state::{Baseline, Snapshot, Stamp, State};
pub use value::{Section, Value};
pub use versions::{TypeVersion, Versions};

use std::sync::Arc;

/// The state that the game plays with, and what it is compared with.
#[derive(Default)]
pub struct LiveState {
    pub state: State,
    pub baseline: Option<Arc<Baseline>>,
    pub history: History,
    /// How many past ticks of entity changes to keep; 0 records none.
    pub tracked_ticks: u32,
}
