//! Whether the game that is saving could load the save that it replaces.

use crate::base::error::{Kind, Result};
use crate::entity::Schema;
use crate::format::{Versioned, check, stored_versions};
use crate::state::{TypeVersion, Versions};
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Readable,
    /// Intact, but for another version of the game or of tilevault.
    Unreadable,
    Damaged,
}

/// Decodes no tiles and no components, so that an autosave stays cheap.
pub fn judge(old_save: &[u8], new_save: &[u8], game: &Versions) -> Result<Verdict> {
    let stored = match check(old_save) {
        Err(error) if error.kind() == Kind::Damaged => return Ok(Verdict::Damaged),
        checked => checked.and_then(|(_, segments)| stored_versions(&segments)),
    };
    let mut refused = match stored {
        Ok(stored) => stored,
        Err(error) if error.kind() == Kind::OutOfMemory => return Err(error),
        // The checksums hold, so some version wrote it this way.
        Err(_) => return Ok(Verdict::Unreadable),
    };
    refused.retain(|stored| refuses(game, &stored.of));
    if !refused.is_empty() {
        // A game can carry what it cannot read, in edits that are set aside. That is no reason to keep each
        // of its own saves.
        let carried = stored_versions(&check(new_save)?.1)?;
        refused.retain(|stored| !carried.contains(stored));
    }
    Ok(if refused.is_empty() { Verdict::Readable } else { Verdict::Unreadable })
}

/// What is not registered is never refused: a load keeps it for later saves.
fn refuses(game: &Versions, stored: &Versioned) -> bool {
    match stored {
        Versioned::Section { id, version } => game.sections.get(id).is_some_and(|latest| version > latest),
        Versioned::Type(schema) => game.types.get(&schema.key).is_some_and(|ours| !can_read(ours, schema)),
    }
}

fn can_read(ours: &TypeVersion, stored: &Schema) -> bool {
    match stored.version.cmp(&ours.schema.version) {
        Ordering::Less => ours.migrates,
        Ordering::Equal => (stored.form, stored.size) == (ours.schema.form, ours.schema.size),
        Ordering::Greater => false,
    }
}
