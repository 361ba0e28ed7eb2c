//! `tilevault store copy`.

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tilevault::{Error, ErrorKind, SaveKind, Store, StoreOptions};

use super::open_having;
use crate::outcome::Outcome;
use crate::output::{self, Style};
use crate::progress::with_traffic;
use crate::saves::{NOT_A_SAVE, SaveFile};
use crate::seal;
use crate::source::{Location, Source};

/// Copy a save within a store or to another, or convert it to or from a plain save
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault store copy world.db#autosave world.db#backup
  tilevault store copy world.db#autosave other.db#autosave --create
  tilevault store copy world.db#autosave player.sav
  tilevault store copy player.sav world.db#imported

It replaces what TO held.")]
pub struct CopySave {
    /// STORE#NAME, or a plain save
    from: Source,
    /// STORE#NAME, or the plain save to write
    to: Source,
    /// Create the store of TO if it is not there
    #[arg(long)]
    create: bool,
    #[command(flatten)]
    style: Style,
}

impl CopySave {
    pub fn run(&self) -> Result<Outcome> {
        match (self.from.or_in_missing_store(), self.to.or_in_missing_store()) {
            (Source::Store(location), _) | (_, Source::Store(location)) => {
                return Err(location.needs_name().context(location.to_string()));
            }
            (_, Source::File(_)) if self.create => {
                bail!("{0}: --create makes a store, so type {0}#NAME", self.to)
            }
            (Source::File(_), Source::File(_)) => {
                bail!("neither save is in a store; type STORE#NAME for one that is")
            }
            (from, Source::File(path)) => output::write_file(&path, &from.read()?, from.file())?,
            (Source::File(_), Source::InStore(location, name)) => self.import(&location, &name)?,
            (Source::InStore(from, name), Source::InStore(to, new_name)) => {
                ensure!(
                    name != new_name || !from.is_same_as(&to),
                    "{} is also the input; give another name",
                    self.to
                );
                let source = open_having(&from, &name).with_context(|| self.from.to_string())?;
                let target = self.open_target(&to)?;
                with_traffic("copying", &source, || source.copy_to(&name, &target, &new_name))
                    .with_context(|| format!("cannot copy {} to {}", self.from, self.to))?;
            }
        }
        let (from, to) = (self.from.to_string(), self.to.to_string());
        self.style
            .print(&json!({ "from": from, "to": to }), |_| vec![format!("{to}: copied from {from}")])?;
        Ok(Outcome::Fine)
    }

    fn import(&self, location: &Location, name: &str) -> Result<()> {
        let file = SaveFile::read(&self.from)?;
        ensure!(file.info.kind != SaveKind::Update, "{}: {NOT_A_SAVE}", self.from);
        let key = seal::key_if(file.info.is_sealed)?;
        let store = self.open_target(location)?;
        store.set_seal_key(key);
        with_traffic("copying", &store, || store.import(name, &file.bytes))
            .with_context(|| self.to.to_string())
    }

    /// Call this once the input is known to be there, so that a wrong one leaves no empty store behind.
    fn open_target(&self, location: &Location) -> Result<Store> {
        if self.create {
            return location.open_with(StoreOptions::new()).with_context(|| location.to_string());
        }
        location.open().map_err(|error| match error.downcast_ref().map(Error::kind) {
            Some(ErrorKind::NotFound) => {
                anyhow::anyhow!("{location}: {error}; add --create to make the store")
            }
            _ => error.context(location.to_string()),
        })
    }
}
