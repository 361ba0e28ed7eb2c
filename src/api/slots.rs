//! Describing saves without a world, for a load menu.

use super::transport;
use crate::base::error::{Error, Result};
use crate::format::{self, Head, Level};
use crate::state::{Details, SaveKind};
use std::path::Path;

/// The bytes that every save, part, pack and update record starts with.
pub const MAGIC: &[u8; 4] = format::container::MAGIC;

/// What a save says of itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SaveInfo {
    /// What it holds.
    pub kind: SaveKind,
    /// How it is encoded.
    pub level: Level,
    /// The release that it was made on, unless it stands alone.
    pub release: Option<u64>,
    /// In bytes.
    pub size: u64,
    /// What a load menu shows.
    pub details: Option<Details>,
    /// Whether loading it takes a key. Only a load checks that the other fields are those that were sealed.
    pub is_sealed: bool,
}

impl SaveInfo {
    /// Checks the checksums of a save in memory, and describes it.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(format::check(bytes)?.0, bytes.len() as u64))
    }

    pub(super) fn new(head: Head, size: u64) -> Self {
        let release = head.stamp.map(|stamp| stamp.release.maps);
        Self {
            kind: head.kind,
            level: head.level,
            release,
            size,
            details: head.details,
            is_sealed: head.is_sealed,
        }
    }
}

/// One slot of a folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// The name that it was saved under.
    pub name: String,
    /// Why the slot's own file cannot be loaded.
    pub fault: Option<Error>,
    /// The save that a load would take. If there is a fault, that is the backup.
    pub save: Option<SaveInfo>,
}

/// Describes a folder's slots, by name. A folder that is not there has none.
///
/// It reads only the start of each file: it checks the length and the first 256 KiB, and leaves damage further in
/// for the load to find.
pub fn list_slots(folder: impl AsRef<Path>) -> Result<Vec<Slot>> {
    let slots = transport::list_slots(folder.as_ref())?.into_iter().map(|listed| Slot {
        name: listed.name,
        fault: listed.fault,
        save: listed.save.map(|(head, size)| SaveInfo::new(head, size)),
    });
    Ok(slots.collect())
}

/// Deletes a slot and its backup. One that is not there is an error.
pub fn delete_slot(folder: impl AsRef<Path>, name: &str) -> Result {
    transport::delete_slot(folder.as_ref(), name)
}
