//! Whether the game that is saving could load the save that it replaces.

use crate::base::SealKey;
use crate::base::error::{Kind, Result};
use crate::base::limits::Budget;
use crate::entity::{Conversion, SchemaRef};
use crate::format::{Versioned, check, decode_for_load, stored_versions, unseal_save};
use crate::state::{Reading, Versions};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Readable,
    /// Intact, but for another version of the game or of tilevault, or for another key.
    Unreadable,
    Damaged,
}

/// Decodes no tiles and no components, so that an autosave stays cheap, unless a field has become narrower.
pub fn judge(old_save: &[u8], new_save: &[u8], game: &Versions, key: Option<&SealKey>) -> Result<Verdict> {
    let old_save = &*match unseal_save(old_save, key) {
        Ok(plain) => plain,
        Err(error) if error.kind() == Kind::Damaged => return Ok(Verdict::Damaged),
        Err(error) if error.kind() == Kind::OutOfMemory => return Err(error),
        Err(_) => return Ok(Verdict::Unreadable),
    };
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
    if refused.iter().any(|stored| narrowing(game, &stored.of)) && !values_fit(old_save, game)? {
        return Ok(Verdict::Unreadable);
    }
    refused.retain(|stored| refuses(game, &stored.of));
    if !refused.is_empty() {
        // A game can carry what it cannot read, in edits that are set aside. That is no reason to keep each
        // of its own saves.
        let carried = stored_versions(&check(&unseal_save(new_save, key)?)?.1)?;
        refused.retain(|stored| !carried.contains(stored));
    }
    Ok(if refused.is_empty() { Verdict::Readable } else { Verdict::Unreadable })
}

/// Whether a load may refuse components of this layout, where their values are not at hand.
pub fn may_refuse(game: &Versions, schema: &SchemaRef) -> bool {
    let stored = Versioned::Type(schema.clone());
    refuses(game, &stored) || narrowing(game, &stored)
}

/// What is not registered is never refused: a load keeps it for later saves.
fn refuses(game: &Versions, stored: &Versioned) -> bool {
    match stored {
        Versioned::Section { id, version } => game.sections.get(id).is_some_and(|latest| version > latest),
        Versioned::Type(schema) => {
            game.types.get(&schema.key).is_some_and(|ours| ours.reading(schema).is_err())
        }
    }
}

fn conversion(game: &Versions, stored: &SchemaRef) -> Option<Conversion> {
    match game.types.get(&stored.key)?.reading(stored) {
        Ok(Reading::ByName(conversion)) => Some(conversion),
        _ => None,
    }
}

fn narrowing(game: &Versions, stored: &Versioned) -> bool {
    matches!(stored, Versioned::Type(schema) if conversion(game, schema).is_some_and(|by_name| by_name.narrows()))
}

fn values_fit(save: &[u8], game: &Versions) -> Result<bool> {
    let delta = match decode_for_load(save, &mut Budget::default()) {
        Ok(save) => save.delta,
        Err(error) if error.kind() == Kind::OutOfMemory => return Err(error),
        Err(_) => return Ok(false),
    };
    let fit = |schema, values: Vec<&[u8]>| {
        let Some(conversion) = conversion(game, schema) else { return true };
        let blank = vec![0; conversion.to.size as usize];
        values.into_iter().all(|value| conversion.convert(value, &blank, &mut Vec::new()).is_ok())
    };
    let mut columns = delta.entities.iter().flat_map(|chunk| &chunk.body.columns);
    Ok(columns.all(|column| fit(&column.schema, column.values().map(|(_, value)| value).collect()))
        && delta
            .events
            .iter()
            .all(|queue| fit(&queue.schema, queue.events.iter().map(|event| &**event).collect())))
}
