//! A store in a PostgreSQL database. `docs/store-engines.md` specifies its tables.
//!
//! One connection, the session, holds the shared lock that keeps others from reclaiming, and does all the writing. So a
//! write that succeeds proves that the lock has been held since the session began.

mod failure;
mod server;
mod tables;

use crate::base::error::{Result, ensure, error};
use crate::format::pages::{PageId, page_id};
use crate::storage::store::{Page, StoreEngine};
use failure::Fault;
use parking_lot::Mutex;
use postgres::Client;
use server::Server;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use tables::Tables;

const DEFAULT_NAME: &str = "default";

/// It covers the whole URL, so that nobody gets a store's connection without its password and its TLS settings.
pub fn identity(url: &str, name: Option<&str>) -> String {
    format!("database {:?} {:?}", page_id(url.as_bytes()), name.unwrap_or(DEFAULT_NAME))
}

pub struct Postgres {
    server: Server,
    name: String,
    tables: Tables,
    session: Mutex<Option<Client>>,
    /// Pages are read through a connection of their own, which never waits for a save. It is made when it is needed.
    reader: Mutex<Option<Client>>,
    lapses: AtomicU64,
    process: u32,
}

impl Postgres {
    pub fn open(url: &str, name: Option<&str>, must_exist: bool) -> Result<Self> {
        let (server, name) = (Server::at(url)?, name.unwrap_or(DEFAULT_NAME));
        let mut client = server.connect()?;
        let mut tables = Tables::find(&mut client, name)?;
        if tables.is_none() && !must_exist {
            Tables::create(&mut client, name)?;
            tables = Tables::find(&mut client, name)?;
        }
        let tables = tables.ok_or_else(|| error!(NotFound, "the database has no store {name:?}"))?;
        tables.share(&mut client)?;
        let (session, reader, lapses) = (Mutex::new(Some(client)), Mutex::new(None), AtomicU64::new(0));
        Ok(Self { server, name: name.into(), tables, session, reader, lapses, process: std::process::id() })
    }

    fn reconnect(&self) -> Result<Client> {
        let mut client = self.server.connect()?;
        let is_there = Tables::find(&mut client, &self.name)? == Some(self.tables);
        ensure!(is_there, Io, "the store {:?} was removed or replaced while it was open", self.name);
        Ok(client)
    }

    /// For what a call starts with. Only here is a lost session made anew.
    fn begin<R>(&self, work: impl FnOnce(&mut Client) -> Result<R, Fault>) -> Result<R> {
        let mut session = self.session.lock();
        if session.is_none() {
            let mut client = self.reconnect()?;
            self.tables.share(&mut client)?;
            *session = Some(client);
        }
        drop(session);
        self.go_on(work)
    }

    fn go_on<R>(&self, work: impl FnOnce(&mut Client) -> Result<R, Fault>) -> Result<R> {
        let mut session = self.session.lock();
        let client = session.as_mut().ok_or_else(|| error!(Io, "the connection to PostgreSQL was lost"))?;
        work(client).map_err(|fault| {
            if fault.is_lost {
                *session = None;
                self.lapses.fetch_add(1, SeqCst);
            }
            fault.error
        })
    }
}

impl StoreEngine for Postgres {
    fn get_page(&self, id: &PageId) -> Result<Option<Vec<u8>>> {
        let mut reader = self.reader.lock();
        // This connection holds no lock, and pages are checked. So one that is found dead is simply replaced.
        if let Some(client) = reader.as_mut() {
            match self.tables.get_page(client, id) {
                Err(fault) if fault.is_lost => *reader = None,
                page => return Ok(page?),
            }
        }
        Ok(self.tables.get_page(reader.insert(self.reconnect()?), id)?)
    }

    fn put_pages(&self, pages: &[Page]) -> Result {
        self.go_on(|client| {
            let mut all = client.transaction()?;
            self.tables.put_pages(&mut all, pages)?;
            Ok(all.commit()?)
        })
    }

    fn list_pages(&self, after: Option<&PageId>, most: usize) -> Result<Vec<PageId>> {
        self.go_on(|client| self.tables.list_pages(client, after, most))
    }

    fn delete_pages(&self, ids: &[PageId]) -> Result {
        self.go_on(|client| self.tables.delete_pages(client, ids))
    }

    fn get_root(&self, name: &str) -> Result<Option<PageId>> {
        self.begin(|client| self.tables.get_root(client, name))
    }

    fn list_roots(&self) -> Result<Vec<(String, PageId)>> {
        self.begin(|client| self.tables.list_roots(client))
    }

    fn swap_root(
        &self,
        name: &str,
        expected: Option<&PageId>,
        new: Option<&PageId>,
        pages: &[Page],
    ) -> Result<bool> {
        self.go_on(|client| {
            let mut all = client.transaction()?;
            self.tables.put_pages(&mut all, pages)?;
            let is_swapped = self.tables.swap_root(&mut all, name, expected, new)?;
            if is_swapped { all.commit() } else { all.rollback() }?;
            Ok(is_swapped)
        })
    }

    fn run_alone(&self, work: &mut dyn FnMut() -> Result) -> Result<bool> {
        if !self.begin(|client| self.tables.try_lock(client))? {
            return Ok(false);
        }
        let outcome = work();
        // Ending the session is the other way to let go of the lock.
        let unlocked =
            self.go_on(|client| self.tables.unlock(client).map_err(|fault| Fault { is_lost: true, ..fault }));
        outcome.and(unlocked).map(|()| true)
    }

    fn lapses(&self) -> u64 {
        self.lapses.load(SeqCst)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            // A forked child would end its parent's connections.
            return std::mem::forget((self.session.get_mut().take(), self.reader.get_mut().take()));
        }
        // The server ends a session a little later, and meanwhile another process could not reclaim.
        drop(self.go_on(|client| self.tables.unshare(client)));
    }
}
