//! What names one release of a game's baseline.

/// Two releases can have the same maps and differ only in the objects that the editor placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release {
    /// The digest of the floors, which the API and the manual call the release's number.
    pub maps: u64,
    /// The digest of the editor's objects. It is 0 if there are none, or if a file does not say.
    pub objects: u32,
}

impl Release {
    pub const NONE: Self = Self::of_maps(0);

    /// A release whose objects are not known.
    pub const fn of_maps(maps: u64) -> Self {
        Self { maps, objects: 0 }
    }
}

impl std::fmt::Display for Release {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:#018x}", self.maps)
    }
}
