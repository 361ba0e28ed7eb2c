//! Ids, clusters, component columns, events and change tracking.

mod chunk;
mod column;
mod events;
mod finder;
mod id;
mod lifecycle;
mod schema;
mod store;
mod tracking;

pub use chunk::EntityChunk;
pub use column::Column;
pub use events::{Events, Queue};
pub use finder::Finder;
pub use id::{CHUNKS, Id, IdMap, MAX_REUSES, SLOTS};
pub use lifecycle::FIRST_SPAWN_CHUNK;
pub use schema::{Form, Schema, SchemaRef};
pub use store::{Entities, Presence};
pub use tracking::{Change, TickLog, Tracking};

pub type Bytes = std::sync::Arc<[u8]>;
