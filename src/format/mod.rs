//! The container and the codecs: a delta to bytes and back. `docs/format.md` is the specification.

pub mod block;
pub mod bytes;
pub mod cells;
pub mod container;
mod contents;
mod entities;
mod events;
mod extras;
mod floor_fields;
mod floors;
pub mod head;
mod key_rules;
mod likenesses;
mod map_info;
mod notes;
pub mod object;
pub mod pages;
pub mod patch;
pub mod replay;
mod rules;
mod save;
pub mod seal;
mod sealed_save;
mod stored_versions;
mod types;
mod values;
mod whole;

pub use crate::state::Details;
pub use container::Encoded;
pub use head::Head;
pub use map_info::Maps;
pub use save::{
    Layout, Save, Whole, check, decode, decode_for_load, decode_update, encode, encode_update, read_head,
};
pub use sealed_save::{encode_decoded, seal_save, unseal_save};
pub use stored_versions::{Versioned, stored_versions};

/// How hard a save is compressed. The level changes size and speed, never what is loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Not compressed.
    None = 0,
    #[default]
    /// Fast, for autosaves.
    Low = 1,
    /// Small, for saves that are kept or sent.
    High = 2,
}

impl Level {
    pub(crate) fn from_number(number: u32) -> Option<Self> {
        [Self::None, Self::Low, Self::High].get(number as usize).copied()
    }
}
