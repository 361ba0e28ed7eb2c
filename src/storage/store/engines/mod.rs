//! The engines that come with the library, and which of them a location asks for.

#[cfg(feature = "postgres")]
mod postgresql;
#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
mod sqlite;

use super::StoreEngine;
use crate::base::error::{Result, ensure};

/// How to open a store.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct StoreOptions {
    /// Which of a PostgreSQL database's stores.
    pub(crate) name: Option<String>,
    pub(crate) must_exist: bool,
}

/// A location that was meant as a URL may hold a password, so even a misspelt one must not reach a message as a path.
fn is_url(location: &str) -> bool {
    // One letter is a drive on Windows.
    let is_scheme = |text: &str| text.len() > 1 && !text.contains(['/', '\\']);
    let is_ours = |text: &str| ["postgres", "postgresql"].contains(&&*text.trim().to_ascii_lowercase());
    location.split_once("://").is_some_and(|(start, _)| is_scheme(start))
        || location.split_once(':').is_some_and(|(start, _)| is_ours(start))
}

/// Is the same for all paths of one file that exists, and for equal URLs, so that a process opens a store only once.
#[cfg_attr(not(feature = "postgres"), allow(unused_variables))]
pub fn identity(location: &str, options: &StoreOptions) -> Option<String> {
    match is_url(location) {
        #[cfg(feature = "postgres")]
        true => Some(postgresql::identity(location, options.name.as_deref())),
        #[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
        false if options.name.is_none() => sqlite::identity(location.as_ref()),
        _ => None,
    }
}

pub fn open(location: &str, options: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    if is_url(location) {
        let is_known = ["postgres://", "postgresql://"].iter().any(|start| location.starts_with(start));
        ensure!(is_known, InvalidArgument, "a store's URL must start with postgres:// or postgresql://");
        return open_database(location, options);
    }
    ensure!(
        options.name.is_none(),
        InvalidArgument,
        "a file holds one store, so the options can have no name"
    );
    open_file(location, options)
}

#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
fn open_file(path: &str, options: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    Ok(Box::new(sqlite::Sqlite::open(path.as_ref(), options.must_exist)?))
}

#[cfg(not(all(feature = "sqlite", not(target_family = "wasm"))))]
fn open_file(_: &str, _: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    use crate::base::error::error;
    Err(error!(
        InvalidArgument,
        "this build of tilevault lacks the feature `sqlite`, which a store in a file needs"
    ))
}

#[cfg(feature = "postgres")]
fn open_database(url: &str, options: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    Ok(Box::new(postgresql::Postgres::open(url, options.name.as_deref(), options.must_exist)?))
}

#[cfg(not(feature = "postgres"))]
fn open_database(_: &str, _: &StoreOptions) -> Result<Box<dyn StoreEngine>> {
    use crate::base::error::error;
    Err(error!(
        InvalidArgument,
        "this build of tilevault lacks the feature `postgres`, which such a URL needs"
    ))
}
