//! The engines that come with the library, and which of them a location asks for.

#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
mod sqlite;

use super::StoreEngine;
use crate::base::error::{Result, ensure, error};

/// How to open a store.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct StoreOptions {
    /// Which of a PostgreSQL database's stores.
    pub(crate) name: Option<String>,
    pub(crate) must_exist: bool,
}

/// What comes before `://`, if the location is a URL. One letter is a drive on Windows.
fn scheme(location: &str) -> Option<&str> {
    let is_scheme = |text: &&str| {
        text.len() > 1 && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "+- ".contains(letter))
    };
    location.split_once("://").map(|(scheme, _)| scheme).filter(is_scheme)
}

/// Is the same for all locations of one store that exists, so that a process opens it only once.
pub fn identity(location: &str, _options: &StoreOptions) -> Option<String> {
    match scheme(location) {
        #[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
        None => sqlite::identity(location.as_ref()),
        _ => None,
    }
}

pub fn open(location: &str, options: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    match scheme(location) {
        Some("postgres" | "postgresql") => open_database(location, options),
        // The rest of it may hold a password, so it must not reach a message as a path.
        Some(other) => {
            Err(error!(InvalidArgument, "a store's URL starts with postgres://, not with {other:?}"))
        }
        None => {
            ensure!(
                options.name.is_none(),
                InvalidArgument,
                "a file holds one store, so the options can have no name"
            );
            open_file(location, options)
        }
    }
}

#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
fn open_file(path: &str, options: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    Ok(Box::new(sqlite::Sqlite::open(path.as_ref(), options.must_exist)?))
}

#[cfg(not(all(feature = "sqlite", not(target_family = "wasm"))))]
fn open_file(_: &str, _: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    Err(error!(
        InvalidArgument,
        "this build of tilevault lacks the feature `sqlite`, which a store in a file needs"
    ))
}

fn open_database(_: &str, _: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    Err(error!(
        InvalidArgument,
        "this build of tilevault lacks the feature `postgres`, which such a URL needs"
    ))
}
