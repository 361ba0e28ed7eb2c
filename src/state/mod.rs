//! The live world and its snapshots: floors, layers, variables, sections, entities and history.

mod arrangement;
mod batches;
mod description;
mod edits;
mod entities;
mod entity_marks;
mod floor;
mod floors;
mod history;
mod kept;
mod likeness;
mod live;
mod map_info;
pub mod objects;
mod receipts;
mod reverts;
mod snapshot;
mod value;
mod versions;

pub use batches::{Batch, BatchKind, Batches, Carried, KeptBatch, Subject};
pub use description::{Details, SaveKind};
pub use edits::{ChunkDelta, Delta, EditedFields, Fate, FloorDelta, LayerDelta};
pub use entity_marks::{Aspect, EntityMarks, Marked};
pub use floor::{FLIP_BITS, Floor, Layer, Tileset, Tilesets};
pub use floors::Floors;
pub use history::{Direction, History};
pub use kept::{Aliases, IdInRelease, Kept, Likenesses};
pub use likeness::{Kin, KnownObject, Likeness, ShippedObjects};
pub use live::LiveState;
pub use map_info::{MapInfo, MapInfos, Properties, TilesetInfo};
pub use receipts::{Holding, Receipt, Receipts};
pub use snapshot::{Baseline, Snapshot, Stamp, State};
pub use value::{Section, Value};
pub use versions::{Reading, TypeVersion, Versions};
