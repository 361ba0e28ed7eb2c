//! What a save says of itself.

use std::fmt;

/// What a save holds. Each kind is the `TV_KIND_*` constant of the same name and number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveKind {
    #[default]
    /// All that differs from the baseline.
    World = 0,
    /// Some floors, with the clusters of the same names.
    Floors = 1,
    /// The entities of some clusters.
    Clusters = 2,
    /// The entities of some chunks.
    Chunks = 3,
    /// Some entities, named one by one.
    Entities = 4,
    /// Which ids are taken, without any component.
    Ids = 5,
    /// The events that wait to be read.
    Events = 6,
    /// The game's own sections, or one group of them.
    Sections = 7,
    /// An update record.
    Update = 8,
}

impl SaveKind {
    pub(crate) fn from_number(number: u32) -> Option<Self> {
        use SaveKind::*;
        [World, Floors, Clusters, Chunks, Entities, Ids, Events, Sections, Update]
            .get(number as usize)
            .copied()
    }

    /// Whether a save of this kind is a part that holds entities with their components.
    pub(crate) fn is_part_with_entities(self) -> bool {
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
#[non_exhaustive]
pub struct Details {
    /// The name that the player sees.
    pub title: String,
    /// Seconds since 1970 in UTC.
    pub time: i64,
    /// How long the game has been played, in milliseconds.
    pub play_time_ms: u64,
    /// The version of the game that saved.
    pub game_version: String,
    /// Keys and values of the game's own.
    pub pairs: Vec<(String, String)>,
    /// A picture, in any format that the game can show.
    pub thumbnail: Vec<u8>,
}

impl Details {
    /// The most keys and values that a save holds.
    pub const MAX_PAIRS: usize = 1 << 16;
}
