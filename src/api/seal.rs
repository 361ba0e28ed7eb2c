//! Giving a world the key with which it seals.

use super::vault::Access;
use super::world::World;
use crate::base::SealKey;
use crate::base::error::Result;

impl World {
    /// Seals all that the world saves from now on, and the saves, patches and replays of the snapshots that it takes from
    /// now on. A load then refuses what has another seal or none, with [`BadSeal`](crate::ErrorKind::BadSeal).
    ///
    /// Packed maps and update records are the game's own files, and need no seal. `None` removes the key.
    pub fn set_seal_key(&self, key: Option<SealKey>) -> Result {
        self.key.with(|vault| {
            vault.seal_key = key;
            Ok(())
        })
    }

    pub(super) fn seal_key(&self) -> Result<Option<SealKey>> {
        self.key.with(|vault| Ok(vault.seal_key))
    }
}
