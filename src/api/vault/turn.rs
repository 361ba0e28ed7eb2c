//! Runs all steps of a short call in one turn of the lock, if none of the game's code can run between them.

use super::contents::{Access, Vault};
use crate::base::error::Result;
use std::cell::RefCell;

/// A world whose lock is either held already, or taken for each step.
pub enum Steps<'a, W> {
    InOneTurn(RefCell<&'a mut Vault>),
    OneByOne(&'a W),
}

impl<W: Access> Access for Steps<'_, W> {
    fn with<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        match self {
            Self::InOneTurn(vault) => step(&mut vault.borrow_mut()),
            Self::OneByOne(world) => world.with(step),
        }
    }

    fn with_sound<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        match self {
            // The world was sound when the turn began.
            Self::InOneTurn(_) => self.with(step),
            Self::OneByOne(world) => world.with_sound(step),
        }
    }
}

/// Taking the lock for each step would cost an undo more than its work does.
pub fn in_few_turns<W: Access, R>(world: &W, call: impl Fn(&Steps<W>) -> Result<R>) -> Result<R> {
    let done = world.with_sound(|vault| match vault.setup.has_callbacks() {
        true => Ok(None),
        false => call(&Steps::InOneTurn(RefCell::new(vault))).map(Some),
    })?;
    done.map_or_else(|| call(&Steps::OneByOne(world)), Ok)
}
