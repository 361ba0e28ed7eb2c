//! Ids, clusters, types and their fields, component columns, events and change tracking.

mod backlog;
mod bulk;
mod chunk;
mod clusters;
mod column;
mod conversion;
mod edits;
mod events;
mod field;
mod generated;
mod id;
mod id_set;
mod key_index;
mod lifecycle;
mod moves;
mod number;
mod numbered;
mod retired;
mod room;
mod schema;
mod shelf;
mod store;
mod tracking;

pub use bulk::{Values, Write};
pub use chunk::EntityChunk;
pub use column::{Column, Component};
pub use conversion::{Conversion, DroppedFields, convert_field};
pub use events::{Events, Queue};
pub use field::{Field, FieldKind, Fields, text_in};
pub use generated::Generated;
pub use id::{CHUNKS, FIRST_SHELF, Id, IdMap, MAX_REUSES, SLOTS};
pub use id_set::IdSet;
pub use key_index::Place;
pub use lifecycle::FIRST_SPAWN_CHUNK;
pub use number::Number;
pub use retired::Retired;
pub use schema::{EDITS, Form, LIBRARY_PREFIX, MOVES, Schema, SchemaRef, reserved_type};
pub use store::{Entities, Presence, Spot};
pub use tracking::{Change, TickLog, Tracking};

pub type Bytes = std::sync::Arc<[u8]>;
