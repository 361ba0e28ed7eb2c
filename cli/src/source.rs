//! Where a save is: in a file of its own, or in a store, which is spelt `STORE#NAME`.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{MapValueParser, PathBufValueParser, TypedValueParser, ValueParserFactory};
use tilevault::{Store, StoreOptions};

use crate::progress::with_traffic;
use crate::seal;
use crate::url::Url;

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// Where a store is.
#[derive(Clone, PartialEq)]
pub enum Location {
    File(PathBuf),
    Server(Url),
}

impl Location {
    /// Never creates the store.
    pub fn open(&self) -> Result<Store> {
        self.open_with(StoreOptions::new().must_exist())
    }

    pub fn open_with(&self, options: StoreOptions) -> Result<Store> {
        let store = match self {
            Self::File(path) => {
                Store::open_with(path.to_str().context("the path of a store must be UTF-8")?, &options)?
            }
            Self::Server(url) => {
                url.check()?;
                let (url, name) = url.split_off_store();
                Store::open_with(&url, &name.into_iter().fold(options, StoreOptions::name))?
            }
        };
        store.set_seal_key(seal::key());
        Ok(store)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let real = |location: &Self| fs::canonicalize(location.file()?).ok();
        self == other || real(self).is_some_and(|file| Some(file) == real(other))
    }

    fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Server(_) => None,
        }
    }

    /// What to say where a store was given in place of one of its saves.
    pub fn needs_name(&self) -> anyhow::Error {
        let store = match self {
            Self::File(path) => path.display().to_string(),
            // As it is shown, a URL lacks its user and its password.
            Self::Server(url) => match url.check() {
                Ok(()) => "URL".into(),
                Err(unclear) => return unclear,
            },
        };
        anyhow!(
            "this is a store; type {store}#NAME for one of its saves, or `tilevault store list {store}` to see them"
        )
    }
}

impl Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(out),
            Self::Server(url) => url.fmt(out),
        }
    }
}

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    InStore(Location, String),
    /// A whole store, with no save named.
    Store(Location),
}

impl Source {
    /// A path that exists is never split, so a file may have a `#` in its name.
    ///
    /// Call this before any store is opened, since closing a file drops the locks that SQLite holds on it.
    pub fn of(path: PathBuf) -> Self {
        if is_store(&path) {
            return Self::Store(Location::File(path));
        }
        let Some(text) = path.to_str().filter(|_| path.symlink_metadata().is_err()) else {
            return Self::File(path);
        };
        if let Some((url, name)) = Url::parse(text) {
            return Self::in_store(Location::Server(url), name);
        }
        let mut splits = text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
        match splits.find(|(store, _)| is_store(store)) {
            Some((store, name)) => Self::in_store(Location::File(store.into()), name),
            None => Self::File(path),
        }
    }

    fn in_store(location: Location, name: &str) -> Self {
        if name.is_empty() { Self::Store(location) } else { Self::InStore(location, name.into()) }
    }

    /// Takes a file that is not there, and has a `#` in its name, for a save in a store, although that store is not there.
    pub fn or_in_missing_store(&self) -> Self {
        let Self::File(path) = self else { return self.clone() };
        let name =
            path.file_name().and_then(|name| name.to_str()).filter(|_| path.symlink_metadata().is_err());
        match name.and_then(|name| name.split_once('#')) {
            Some((store, name)) => Self::in_store(Location::File(path.with_file_name(store)), name),
            None => self.clone(),
        }
    }

    /// For a subcommand that takes a whole store.
    pub fn store(&self) -> Result<Location> {
        match self {
            Self::File(path) => Ok(Location::File(path.clone())),
            Self::Store(location) => Ok(location.clone()),
            Self::InStore(location, _) => bail!("this is one save; type {location} for the whole store"),
        }
    }

    /// The file that an output must not replace.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::InStore(location, _) | Self::Store(location) => location.file(),
        }
    }

    /// A save in a store is given as the plain save of the same state.
    pub fn read(&self) -> Result<Vec<u8>> {
        let read = || match self {
            Self::File(path) => Ok(fs::read(path)?),
            Self::Store(location) => Err(location.needs_name()),
            Self::InStore(location, name) => {
                let store = location.open()?;
                Ok(with_traffic("reading", &store, || store.export(name))?)
            }
        };
        read().with_context(|| self.to_string())
    }
}

impl Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(out),
            Self::InStore(location, name) => write!(out, "{location}#{name}"),
            Self::Store(location) => location.fmt(out),
        }
    }
}

impl ValueParserFactory for Source {
    type Parser = MapValueParser<PathBufValueParser, fn(PathBuf) -> Self>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().map(Self::of)
    }
}

/// A pipe is not looked into, since it can be read only once.
fn is_store(path: &Path) -> bool {
    let mut start = [0; SQLITE_MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SQLITE_MAGIC
}
