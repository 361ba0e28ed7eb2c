//! The engines that come with the library, and which of them a location asks for.

use super::StoreEngine;
use crate::base::error::{Result, error};

/// How to open a store.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct StoreOptions {
    /// Which of a PostgreSQL database's stores.
    pub(crate) name: Option<String>,
    pub(crate) must_exist: bool,
}

/// Is the same for all locations of one store that exists, so that a process opens it only once.
pub fn identity(_location: &str, _options: &StoreOptions) -> Option<String> {
    None
}

pub fn open(_location: &str, _options: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    Err(error!(InvalidArgument, "this build of tilevault has no engine for that location"))
}
