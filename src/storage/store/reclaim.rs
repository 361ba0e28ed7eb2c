//! Deleting the pages that no name and no pin leads to, a bounded step at a time.
//!
//! Each step first follows the names and the pins as they are then, and deletes only once that is done. Pages never
//! change, so what was followed in an earlier step need not be followed again.

use super::pages::{OpenStore, Sweep};
use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;

/// What one step of reclaiming did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reclaimed {
    /// How many pages it deleted.
    pub pages: u64,
    /// All pages have been looked at. The next step starts over.
    pub is_done: bool,
}

impl OpenStore {
    /// Reads or looks at no more than `most` pages.
    pub fn reclaim(&self, most: usize) -> Result<Reclaimed> {
        self.in_turn(|sweep| {
            let mut reclaimed = Reclaimed::default();
            let was_alone =
                self.engine().run_alone(&mut || self.step(sweep, most).map(|step| reclaimed = step));
            if !matches!(was_alone, Ok(true)) || reclaimed.is_done {
                *sweep = Sweep::default();
            }
            ensure!(
                was_alone?,
                Conflict,
                "another process has the store open, and may need pages that no save has"
            );
            Ok(reclaimed)
        })
    }

    fn step(&self, sweep: &mut Sweep, mut most: usize) -> Result<Reclaimed> {
        let named = self.engine().list_roots()?.into_iter().map(|(_, root)| root);
        sweep.unread.extend(named.chain(self.pinned()).filter(|id| sweep.needed.insert(*id)));
        while most > 0
            && let Some(id) = sweep.unread.pop()
        {
            let page = self.checked(&id, &mut Budget::default());
            let page = page.map_err(|error| {
                error.within("what a save needs cannot be told, until that save is deleted")
            })?;
            let new = page.children.iter().filter(|child| sweep.needed.insert(child.id));
            sweep.unread.extend(new.filter(|child| child.has_children).map(|child| child.id));
            most -= 1;
        }
        if most == 0 {
            return Ok(Reclaimed::default());
        }
        let mut ids = self.engine().list_pages(sweep.last_visited.as_ref(), most)?;
        let is_done = ids.is_empty();
        sweep.last_visited = ids.last().copied();
        ids.retain(|id| !sweep.needed.contains(id));
        if !ids.is_empty() {
            self.engine().delete_pages(&ids)?;
            sweep.has_deleted = true;
        }
        if is_done && sweep.has_deleted {
            self.engine().compact()?;
        }
        Ok(Reclaimed { pages: ids.len() as u64, is_done })
    }
}
