//! Stores: saves that write only what has changed, and worlds that need not fit in memory.

use super::arguments::check_name;
use super::report::Report;
use super::slots::{SaveInfo, Slot};
use super::snapshot::Snapshot;
use super::transport::add_time;
use super::vault::{self, LoadOptions, SaveOptions, Saved};
use super::world::World;
use crate::base::SealKey;
use crate::base::error::{Error, Result, ensure};
use crate::base::limits::Budget;
use crate::storage::store::{Handle, Reclaimed, StoreEngine, StoreOptions};

/// Any number of named saves, which share what they have in common.
///
/// A save writes only the pages that the store lacks, and then switches its name in one transaction. A world that is saved
/// in a store can leave the regions and the clusters that it evicts there. Such a world, its undo steps and its snapshots
/// keep the store open after this is dropped. Any thread may call.
pub struct Store(Handle);

/// The bytes of the pages that this process has read from a store, and of those that it has handed to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// The bytes read.
    pub read: u64,
    /// The bytes written, also of pages that the store turned out to have.
    pub written: u64,
}

impl StoreOptions {
    /// Creates the store if it is not there.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses one of a PostgreSQL database's stores. Without this it is the one named `default`.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Fails with [`NotFound`](crate::ErrorKind::NotFound) instead of creating the store.
    pub fn must_exist(self) -> Self {
        Self { must_exist: true, ..self }
    }
}

fn of_save(name: &str) -> impl Fn(Error) -> Error {
    move |error| error.within(format_args!("save {name:?}"))
}

impl Store {
    /// Opens the store in a file, which is created if need be, or at a `postgres://` URL.
    pub fn open(location: &str) -> Result<Self> {
        Self::open_with(location, &StoreOptions::new())
    }

    /// Like [`Self::open`], with options.
    pub fn open_with(location: &str, options: &StoreOptions) -> Result<Self> {
        ensure!(!location.is_empty(), InvalidArgument, "location is empty");
        options.name.iter().try_for_each(|name| check_name("name", name))?;
        Handle::open(location, options).map(Self)
    }

    /// A store in the game's own storage. The engine is dropped once nothing needs it, under no lock.
    pub fn with_engine(engine: impl StoreEngine + 'static) -> Self {
        Self(Handle::with_engine(Box::new(engine)))
    }

    /// Like [`World::set_seal_key`], for all that is saved and loaded through this [`Store`]. There it counts in place of a
    /// world's key. [`Self::verify`], [`Self::export`] and [`Self::import`] know no world, and need it for sealed saves.
    pub fn set_seal_key(&self, key: Option<SealKey>) {
        self.0.set_key(key);
    }

    /// Describes the saves, by name. A save's size counts the pages that it shares too.
    pub fn list(&self) -> Result<Vec<Slot>> {
        let slot = |(name, found): (String, Result<_>)| match found {
            Ok((head, size)) => Slot { name, fault: None, save: Some(SaveInfo::new(head, size)) },
            Err(fault) => Slot { name, fault: Some(fault), save: None },
        };
        Ok(self.0.list()?.into_iter().map(slot).collect())
    }

    /// Gives a save a second name, and replaces what had that name. It copies no page, so it suits backups.
    pub fn copy(&self, name: &str, new_name: &str) -> Result {
        self.copy_to(name, self, new_name)
    }

    /// Like [`Self::copy`], into any store. Another store is given all pages of the save, sealed as they are.
    pub fn copy_to(&self, name: &str, other: &Self, new_name: &str) -> Result {
        check_name("name", name).and(check_name("new_name", new_name))?;
        self.0.copy(name, &other.0, new_name).map_err(of_save(name))
    }

    /// Deletes a save. Its pages stay until they are [reclaimed](Self::reclaim).
    pub fn delete(&self, name: &str) -> Result {
        check_name("name", name)?;
        self.0.delete(name).map_err(of_save(name))
    }

    /// Does one step of deleting the pages that nothing needs, in which it looks at no more than `most_pages`.
    ///
    /// It never takes a page that a world, an undo step or a snapshot needs. While another process has the store open,
    /// it fails with [`Conflict`](crate::ErrorKind::Conflict).
    pub fn reclaim(&self, most_pages: usize) -> Result<Reclaimed> {
        ensure!(most_pages > 0, InvalidArgument, "most_pages is 0");
        self.0.reclaim(most_pages)
    }

    /// Reads every page of a save, and gives what is damaged. It needs no baseline, and little memory.
    pub fn verify(&self, name: &str) -> Result<Vec<Error>> {
        check_name("name", name)?;
        self.0.open_save(name, &mut Budget::default()).and_then(|save| save.verify()).map_err(of_save(name))
    }

    /// A save of the store as an ordinary one, which must fit in memory. It needs no baseline, and keeps its seal.
    pub fn export(&self, name: &str) -> Result<Vec<u8>> {
        check_name("name", name)?;
        let budget = &mut Budget::default();
        self.0.open_save(name, budget).and_then(|save| save.export(budget)).map_err(of_save(name))
    }

    /// Adds an ordinary save. Its regions and clusters get pages of their own when a game saves it again.
    pub fn import(&self, name: &str, save: &[u8]) -> Result {
        check_name("name", name)?;
        self.0.import(name, save).map_err(of_save(name))
    }

    /// It grows while a call runs, so another thread can show progress.
    pub fn traffic(&self) -> Traffic {
        let [read, written] = self.0.traffic();
        Traffic { read, written }
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Store").finish_non_exhaustive()
    }
}

fn prepared(name: &str, mut options: SaveOptions) -> Result<SaveOptions> {
    check_name("name", name).and(options.check_texts())?;
    add_time(&mut options);
    Ok(options)
}

impl World {
    /// Like [`Self::save_slot`], to a store. After a crash, a power cut or a full disk, the old or the new save loads.
    ///
    /// If another writer has changed the save since this [`Store`] loaded or saved it, that is a
    /// [`Conflict`](crate::ErrorKind::Conflict). An old save that this game cannot read, or that it found damaged when it
    /// tried to load it, is first kept as `NAME (kept 1)` or the next free number.
    pub fn save_store(&self, store: &Store, name: &str, options: impl Into<SaveOptions>) -> Result {
        vault::save_world_to_store(&self.key, &prepared(name, options.into())?, &store.0, name)
            .map_err(of_save(name))
    }

    /// Like [`Self::load_with`], from a store.
    ///
    /// It reads the regions of generated layers, and the clusters that were evicted, only when they are needed. If the
    /// baseline or a type has changed, it reads all that this affects at once.
    pub fn load_store(&self, store: &Store, name: &str, options: &LoadOptions) -> Result<Report> {
        check_name("name", name).and(options.check())?;
        let load = |save: &_| vault::load(&self.key, Saved::InStore(save), options);
        store
            .0
            .load(name, &mut Budget::new(options.limits), self.seal_key()?, options.preview, load)
            .map(Report)
            .map_err(of_save(name))
    }

    /// Gives up the regions and the clusters whose pages are damaged, and lists them. They are then as if never edited.
    ///
    /// It reads every page of the world. Where it finds damage, it keeps the rest of that layer, or of the entities, in
    /// memory until the next save.
    pub fn discard_damaged(&self) -> Result<Report> {
        vault::discard_damaged(&self.key).map(Report)
    }
}

impl Snapshot {
    /// Like [`World::save_store`]. It holds no world's lock, so it suits a worker.
    pub fn save_store(&self, store: &Store, name: &str, options: impl Into<SaveOptions>) -> Result {
        vault::save_to_store(&self.0, &prepared(name, options.into())?, &store.0, name).map_err(of_save(name))
    }
}
