//! Undo and redo.

use super::vault::{self, Access, in_few_turns};
use super::world::World;
use crate::base::error::Result;
use crate::state::Direction;

/// How many steps a world's history has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HistoryCounts {
    /// The steps that can be undone.
    pub undo: usize,
    /// The steps that can be redone.
    pub redo: usize,
}

impl World {
    /// Remembers the whole state, sections too, as the one to undo to. Call it before each move. It drops the steps
    /// to redo, and the oldest step once there are more than the limit.
    ///
    /// ```
    /// let world = tilevault::World::new()?;
    /// world.set_variable("keys", 1)?;
    /// world.checkpoint()?;
    /// world.set_variable("keys", 0)?;
    /// world.undo()?;
    /// assert_eq!(world.variable::<i64>("keys")?, 1);
    /// # Ok::<(), tilevault::Error>(())
    /// ```
    pub fn checkpoint(&self) -> Result {
        in_few_turns(&self.key, |world| {
            let state = vault::capture(world)?.state;
            world.with(|vault| {
                vault.live.history.checkpoint(state);
                Ok(())
            })
        })
    }

    /// Goes back to the last checkpoint, as [`Self::restore`] would. With none left it fails with
    /// [`End`](crate::ErrorKind::End).
    pub fn undo(&self) -> Result {
        self.step(Direction::Undo)
    }

    /// Goes forward to the state that the last undo left. Edits made since with no checkpoint are taken back.
    pub fn redo(&self) -> Result {
        self.step(Direction::Redo)
    }

    fn step(&self, direction: Direction) -> Result {
        // A step that has to be migrated reads from its store, which must not happen within a turn.
        let taken = in_few_turns(&self.key, |world| {
            match world.with(|vault| Ok(vault::step_needs_store(vault, direction)))? {
                true => Ok(false),
                false => vault::step(world, direction).map(|()| true),
            }
        })?;
        if taken { Ok(()) } else { vault::step(&self.key, direction) }
    }

    /// How many steps can be undone, and how many redone.
    pub fn history_counts(&self) -> Result<HistoryCounts> {
        self.live(|live| {
            Ok(HistoryCounts {
                undo: live.history.steps(Direction::Undo),
                redo: live.history.steps(Direction::Redo),
            })
        })
    }

    /// Sets how many checkpoints are kept. A new world keeps 20.
    pub fn set_history_limit(&self, limit: usize) -> Result {
        self.change(|live| live.history.set_limit(limit))
    }

    /// Drops all steps, as loading a whole world and [`Self::reset`] do.
    pub fn clear_history(&self) -> Result {
        self.change(|live| live.history.clear())
    }
}
