//! `tilevault store`.

mod copy;
mod list;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tilevault::Store;

use crate::inspect::verify::{self, Verdict};
use crate::outcome::Outcome;
use crate::output::{Style, counted};
use crate::progress::with_status;
use crate::source::{Location, Source};

/// Other processes cannot open the store during a step, so each is short.
const PAGES_PER_STEP: usize = 4096;

/// List, verify, copy, convert, delete and reclaim the saves of a store
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  tilevault store list world.db
  tilevault store copy world.db#autosave world.db#backup
  tilevault store list 'postgres://game@db.example/worlds?store=europe'

A STORE is a file or a postgres:// URL, and STORE#NAME is one of its saves.
info, verify, diff, export, render and check take that too.")]
pub enum StoreCommand {
    List(list::List),
    Verify(Verify),
    Copy(copy::CopySave),
    Delete(Delete),
    Reclaim(Reclaim),
}

impl StoreCommand {
    pub fn run(&self) -> Result<Outcome> {
        match self {
            Self::List(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Copy(command) => command.run(),
            Self::Delete(command) => command.run(),
            Self::Reclaim(command) => command.run(),
        }
    }
}

/// Opens a whole store for `work`, and names it in any error.
fn with_store<R>(source: &Source, work: impl FnOnce(Location, Store) -> tilevault::Result<R>) -> Result<R> {
    let run = || -> Result<R> {
        let location = source.store()?;
        let store = location.open()?;
        Ok(work(location, store)?)
    };
    run().with_context(|| source.to_string())
}

/// Opens the store of a save, which must be there.
fn open_having(location: &Location, name: &str) -> Result<Store> {
    let store = location.open()?;
    ensure!(store.list()?.iter().any(|slot| slot.name == name), "the store has no save {name:?}");
    Ok(store)
}

/// Read every page of every save, and say what is damaged. Needs no baseline
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault store verify world.db
  tilevault store verify --json world.db#autosave

Exits with 1 if the store or a save is damaged.")]
pub struct Verify {
    /// A store, or STORE#NAME for one save
    store: Source,
    #[command(flatten)]
    strictness: verify::Strictness,
    #[command(flatten)]
    style: Style,
}

impl Verify {
    fn run(&self) -> Result<Outcome> {
        let saves = match &self.store {
            Source::InStore(..) => Ok(vec![self.store.clone()]),
            whole => with_store(whole, |location, store| {
                let slots = store.list()?.into_iter();
                Ok(slots.map(|slot| Source::InStore(location.clone(), slot.name)).collect())
            }),
        };
        match saves {
            Ok(saves) => {
                verify::report(saves.iter().map(|save| Verdict::of(save, self.strictness.key())), &self.style)
            }
            Err(error) => verify::report([Verdict::new(&self.store, Err(error))], &self.style),
        }
    }
}

/// Delete saves. Their pages stay until they are reclaimed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault store delete world.db#monday world.db#tuesday

If one of the saves is not there, none is deleted.")]
pub struct Delete {
    /// The saves
    #[arg(value_name = "STORE#NAME", required = true)]
    saves: Vec<Source>,
    #[command(flatten)]
    style: Style,
}

impl Delete {
    fn run(&self) -> Result<Outcome> {
        let mut found: Vec<(Location, String, Store)> = Vec::new();
        for save in &self.saves {
            let (location, name) = match save.or_in_missing_store() {
                Source::InStore(location, name) => (location, name),
                Source::Store(location) => return Err(location.needs_name().context(save.to_string())),
                Source::File(_) => bail!("{save}: this is no save in a store; type STORE#NAME"),
            };
            let store = open_having(&location, &name).with_context(|| save.to_string())?;
            if !found
                .iter()
                .any(|(its_location, its_name, _)| *its_name == name && its_location.is_same_as(&location))
            {
                found.push((location, name, store));
            }
        }
        let mut deleted = Vec::new();
        for (location, name, store) in found {
            store.delete(&name).with_context(|| location.to_string())?;
            deleted.push(Source::InStore(location, name).to_string());
        }
        self.style.print(&json!({ "deleted": deleted }), |_| {
            deleted.iter().map(|save| format!("{save}: deleted")).collect()
        })?;
        Ok(Outcome::Fine)
    }
}

/// Delete the pages that no save needs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault store reclaim world.db

Exits with 3 while another process, such as the game, has the store open.")]
pub struct Reclaim {
    /// A file or a postgres:// URL
    store: Source,
    #[command(flatten)]
    style: Style,
}

impl Reclaim {
    fn run(&self) -> Result<Outcome> {
        let pages = AtomicU64::new(0);
        let status = || format!("reclaiming, {} deleted", counted(pages.load(Relaxed), "page"));
        with_store(&self.store, |_, store| {
            with_status(status, || {
                loop {
                    let step = store.reclaim(PAGES_PER_STEP)?;
                    pages.fetch_add(step.pages, Relaxed);
                    if step.is_done {
                        return Ok(());
                    }
                }
            })
        })?;
        let (store, pages) = (self.store.to_string(), pages.into_inner());
        self.style.print(&json!({ "store": store, "pages": pages }), |_| {
            vec![format!("{store}: {} reclaimed", counted(pages, "page"))]
        })?;
        Ok(Outcome::Fine)
    }
}
