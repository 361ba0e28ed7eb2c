//! `tilevault store list`.

use anyhow::Result;
use serde_json::{Value as Json, json};
use tilevault::Slot;

use super::with_store;
use crate::inspect::describe::{details, word};
use crate::outcome::Outcome;
use crate::output::{Style, counted, release_name, time};
use crate::source::Source;

/// List a store's saves with their details. It reads only the start of each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault store list world.db
  tilevault store list --json world.db | jq -r '.[].name'

A save's bytes include those that it shares with others.")]
pub struct List {
    /// A file or a postgres:// URL
    store: Source,
    #[command(flatten)]
    style: Style,
}

impl List {
    pub fn run(&self) -> Result<Outcome> {
        let slots = with_store(&self.store, |_, store| store.list())?;
        self.style.print(&Vec::from_iter(slots.iter().map(entry)), |_| {
            let width = slots.iter().map(|slot| slot.name.chars().count()).max().unwrap_or(0);
            let rows = slots.iter().map(|slot| format!("{:width$}  {}", slot.name, facts(slot).trim_end()));
            rows.chain([counted(slots.len(), "save")]).collect()
        })?;
        Ok(Outcome::Fine)
    }
}

fn entry(Slot { name, fault, save, .. }: &Slot) -> Json {
    let save = save.as_ref();
    json!({
        "name": name,
        "error": fault.as_ref().map(ToString::to_string),
        "bytes": save.map(|save| save.size),
        "kind": save.map(|save| word(save.kind)),
        "level": save.map(|save| word(save.level)),
        "baseline": save.and_then(|save| save.release).map(release_name),
        "sealed": save.map(|save| save.is_sealed),
        "details": save.and_then(|save| save.details.as_ref()).map(details),
    })
}

fn facts(slot: &Slot) -> String {
    let Some(save) = &slot.save else { return slot.fault.iter().map(ToString::to_string).collect() };
    let details = save.details.as_ref().map(|details| format!("{}  {}", time(details.time), details.title));
    format!("{:>12} bytes  {:8}  {}", save.size, word(save.kind), details.unwrap_or_default())
}
