//! Keeps a save from replacing the file that holds unloaded entities.

use super::files::{Storage, read_file};
use crate::base::SealKey;
use crate::base::error::Result;
use crate::base::limits::Budget;
use crate::format::{decode, read_head, unseal_save};
use crate::state::Snapshot;
use crate::update::check_is_not_only_copy;
use std::path::Path;

/// A file that is not a readable part holds nothing that this world could load back.
pub fn check_may_replace(storage: &impl Storage, path: &Path, snapshot: &Snapshot) -> Result {
    let saved = &snapshot.state;
    if saved.entities.counts().unloaded() == 0 && saved.kept.receipts.is_empty() {
        return Ok(());
    }
    let head = read_head(|limit| Ok(storage.read(path, limit).unwrap_or_default()));
    if !head.is_ok_and(|(head, _)| head.kind.is_part_with_entities()) {
        return Ok(());
    }
    let bytes = read_file(storage, path)?;
    // The part may be from before the world had its key.
    let key = snapshot.seal_key.map(SealKey::allow_unsealed);
    let part =
        unseal_save(&bytes, key.as_ref()).and_then(|plain| Ok(decode(&plain, &mut Budget::default())?.0));
    let Ok(part) = part else { return Ok(()) };
    check_is_not_only_copy(saved, part.head.kind, &part.scope, &part.delta)
        .map_err(|error| error.within(format_args!("cannot replace {path:?}")))
}
