//! Keeping a save that this game cannot load under another name, before it is replaced.

use super::OpenSave;
use super::pages::{OpenStore, Pages, Pin};
use crate::base::error::{Kind, Result};
use crate::base::limits::{Budget, MAX_NAME_BYTES};
use crate::entity::SchemaRef;
use crate::format::pages::{Directory, PageId};
use crate::state::Versions;
use crate::storage::readable::{Verdict, judge, may_refuse};

pub struct NewSave<'a> {
    pub head: &'a [u8],
    pub directory: &'a Directory,
    /// What the game that made it can read.
    pub versions: &'a Versions,
}

/// Keeps the save under `name` if it is for another build of the game, or for another key. It reads no region and no cluster.
pub fn keep_if_unreadable(pages: &Pages, name: &str, new: &NewSave) -> Result {
    let Some(root) = pages.store.engine().get_root(name)? else { return Ok(()) };
    let budget = &mut Budget::default();
    let old = OpenSave::read(Pin::new(pages, [root]), root, budget);
    let is_unreadable = match old {
        Ok(old) => {
            let is_lost =
                |schema| may_refuse(new.versions, schema) && !layouts(new.directory).contains(schema);
            layouts(&old.directory).iter().any(is_lost)
                || judge(&old.head, new.head, new.versions, None)? == Verdict::Unreadable
        }
        Err(error) if matches!(error.kind(), Kind::NewerFormat | Kind::TooLarge | Kind::BadSeal) => true,
        Err(error) if error.kind() == Kind::Damaged => false,
        Err(error) => return Err(error),
    };
    if is_unreadable { keep_aside(&pages.store, name, &root) } else { Ok(()) }
}

/// Those that the clusters' pages may have.
fn layouts(directory: &Directory) -> &[SchemaRef] {
    directory.clusters.as_ref().map_or(&[], |clusters| &clusters.schemas)
}

/// Gives a root the first free name among those that are made from `name`.
pub fn keep_aside(store: &OpenStore, name: &str, root: &PageId) -> Result {
    for number in 1.. {
        let ending = format!(" (kept {number})");
        let kept = name[..name.floor_char_boundary(MAX_NAME_BYTES - ending.len())].to_owned() + &ending;
        // A long name is cut to make room for the number, which can give that very name again.
        if kept == name {
            continue;
        }
        // A save that failed or was cut off may have kept it already.
        let engine = store.engine();
        if engine.get_root(&kept)?.as_ref() == Some(root) || engine.swap_root(&kept, None, Some(root), &[])? {
            break;
        }
    }
    Ok(())
}
