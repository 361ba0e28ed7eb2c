//! What a save says of itself.

use std::fmt;

/// Each kind is the `TV_KIND_*` constant of the same name and number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SaveKind {
    #[default]
    World = 0,
    Floors = 1,
    Clusters = 2,
    Chunks = 3,
    Entities = 4,
    Ids = 5,
    Events = 6,
    Sections = 7,
    Update = 8,
}

impl SaveKind {
    pub fn from_number(number: u32) -> Option<Self> {
        use SaveKind::*;
        [World, Floors, Clusters, Chunks, Entities, Ids, Events, Sections, Update]
            .get(number as usize)
            .copied()
    }

    /// Whether a save of this kind is a part that holds entities with their components.
    pub fn is_part_with_entities(self) -> bool {
        matches!(self, Self::Floors | Self::Clusters | Self::Chunks | Self::Entities)
    }
}

impl fmt::Display for SaveKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "TV_KIND_{}", format!("{self:?}").to_ascii_uppercase())
    }
}

/// What a load menu shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub title: String,
    /// Seconds since 1970 in UTC.
    pub time: i64,
    pub play_time_ms: u64,
    pub game_version: String,
    pub pairs: Vec<(String, String)>,
    pub thumbnail: Vec<u8>,
}

impl Details {
    pub const MAX_PAIRS: usize = 1 << 16;
}
