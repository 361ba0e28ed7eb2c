//! A store in one SQLite file. `docs/store-engines.md` specifies its tables.
//!
//! The file is in WAL mode, where each connection holds a shared lock on it for as long as it is open. So whoever gets the
//! exclusive lock is the only one that has the store open.

mod failure;
mod file;
mod tables;

pub use file::identity;

use crate::base::error::{Kind, Result, ensure};
use crate::format::pages::PageId;
use crate::storage::store::{Page, StoreEngine};
use failure::{failure, is_busy};
use parking_lot::Mutex;
use rusqlite::{Connection, TransactionBehavior};
use std::path::{Path, PathBuf};
use tables::Leaf;

pub struct Sqlite {
    /// Pages are read through a connection of their own, which never waits for a save. It is opened when it is needed.
    reader: Mutex<Reader>,
    writer: Mutex<(Connection, Leaf)>,
    path: PathBuf,
    identity: Option<String>,
    /// The writer has had the exclusive lock from the start.
    is_private: bool,
}

enum Reader {
    Closed,
    Open(Connection),
    /// The writer needs the only lock on the file, and serves reads meanwhile.
    Barred,
}

impl Sqlite {
    pub fn open(path: &Path, must_exist: bool) -> Result<Self> {
        // SQLite takes an absolute path for neither a URI nor a database in memory.
        let path = std::path::absolute(path)?;
        let (connection, is_private) = match file::open(&path, must_exist, false) {
            // Sharing takes a small file, and a full disk must not keep a player from loading.
            Err(error) if error.kind() == Kind::DiskFull => {
                (file::open(&path, true, true).or(Err(error))?, true)
            }
            connection => (connection?, false),
        };
        let reader = Mutex::new(if is_private { Reader::Barred } else { Reader::Closed });
        let writer = Mutex::new((connection, Leaf::default()));
        Ok(Self { reader, writer, identity: identity(&path), path, is_private })
    }

    fn is_in_place(&self) -> bool {
        identity(&self.path) == self.identity
    }

    fn with_writer<R>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<R>) -> Result<R> {
        work(&mut self.writer.lock().0).map_err(|cause| failure(&self.path, cause))
    }

    /// Runs `work` in one transaction, which is synced.
    fn write<R>(&self, work: impl FnOnce(&Connection, &mut Leaf) -> rusqlite::Result<R>) -> Result<R> {
        // SQLite would go on writing to a file that no longer has a name, and the save would be lost.
        ensure!(self.is_in_place(), Io, "{:?} was deleted, moved or replaced while it was open", self.path);
        let (connection, leaf) = &mut *self.writer.lock();
        let written = connection.transaction_with_behavior(TransactionBehavior::Immediate).and_then(|all| {
            let result = work(&all, leaf)?;
            all.commit().map(|()| result)
        });
        written.map_err(|cause| failure(&self.path, cause))
    }

    /// A transaction moves the file's last blocks into its gaps, but only in the log.
    fn shorten_file(&self) -> Result {
        self.with_writer(|writer| writer.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(())))
    }

    fn try_lock(connection: &mut Connection) -> rusqlite::Result<bool> {
        file::set_waiting(connection, false)?;
        let locked = connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT");
        file::set_waiting(connection, true)?;
        match locked {
            Err(cause) if is_busy(&cause) => Ok(false),
            locked => locked.map(|()| true),
        }
    }

    /// The lock goes at the end of the next read.
    fn unlock(connection: &mut Connection) -> rusqlite::Result<()> {
        connection.execute_batch("PRAGMA locking_mode = NORMAL")?;
        connection.query_row("PRAGMA user_version", [], |_| Ok(()))
    }
}

impl StoreEngine for Sqlite {
    fn get_page(&self, id: &PageId) -> Result<Option<Vec<u8>>> {
        let mut reader = self.reader.lock();
        if matches!(*reader, Reader::Closed) && self.is_in_place() {
            *reader = file::open_reader(&self.path).map_or(Reader::Closed, Reader::Open);
        }
        match &*reader {
            Reader::Open(reader) => tables::get_page(reader, id).map_err(|cause| failure(&self.path, cause)),
            _ => self.with_writer(|writer| tables::get_page(writer, id)),
        }
    }

    fn put_pages(&self, pages: &[Page]) -> Result {
        self.write(|writer, leaf| tables::put_pages(writer, leaf, pages))
    }

    fn list_pages(&self, after: Option<&PageId>, most: usize) -> Result<Vec<PageId>> {
        self.with_writer(|writer| tables::list_pages(writer, after, most))
    }

    fn delete_pages(&self, ids: &[PageId]) -> Result {
        self.write(|writer, _| ids.iter().try_for_each(|id| tables::delete_page(writer, id)))?;
        self.shorten_file()
    }

    fn compact(&self) -> Result {
        self.with_writer(|writer| tables::repack_if_small(writer))?;
        self.shorten_file()
    }

    fn get_root(&self, name: &str) -> Result<Option<PageId>> {
        self.with_writer(|writer| tables::get_root(writer, name))
    }

    fn list_roots(&self) -> Result<Vec<(String, PageId)>> {
        self.with_writer(|writer| tables::list_roots(writer))
    }

    fn swap_root(
        &self,
        name: &str,
        expected: Option<&PageId>,
        new: Option<&PageId>,
        pages: &[Page],
    ) -> Result<bool> {
        self.write(|writer, leaf| {
            let is_as_expected = tables::get_root(writer, name)?.as_ref() == expected;
            if is_as_expected {
                tables::put_pages(writer, leaf, pages)?;
                tables::set_root(writer, name, new)?;
            }
            Ok(is_as_expected)
        })
    }

    fn tidy(&self) {
        // The saves are safe in the log if this fails. A thread that is saving is not waited for.
        if let Some(writer) = self.writer.try_lock().filter(|_| self.is_in_place()) {
            drop(writer.0.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(())));
        }
    }

    fn run_alone(&self, work: &mut dyn FnMut() -> Result) -> Result<bool> {
        if self.is_private {
            return work().map(|()| true);
        }
        *self.reader.lock() = Reader::Barred;
        let outcome = match self.with_writer(Self::try_lock) {
            Ok(true) => work().map(|()| true),
            not_alone => not_alone,
        };
        let unlocked = self.with_writer(Self::unlock);
        *self.reader.lock() = Reader::Closed;
        outcome.and_then(|was_alone| unlocked.map(|()| was_alone))
    }
}
