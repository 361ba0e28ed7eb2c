//! Patches: deltas between any two states, which apply only to the state that they came from.
//!
//! A patch with a [scope](PatchScope) is one between two *views*, which are states with nothing but that scope. To apply
//! it, a world makes its own view, checks it, patches it, and takes the result back into its state.

mod cells;
mod entity_view;
mod events;
mod kept;
mod paging;
mod patching;
mod scope;
mod splices;
mod tracking;
mod values;
mod view;

pub use cells::FewCells;
pub use entity_view::Elsewhere;
pub use events::{QueueEdit, hash_without_cursors};
pub use patching::{Patch, SectionEdit, Start};
pub use scope::{FloorScope, PatchScope};
pub use splices::Splice;
pub use tracking::{TickEdit, TrackingEdit};
pub use values::{ByteEdits, MAX_MASKED_BYTES, ValueEdits};
