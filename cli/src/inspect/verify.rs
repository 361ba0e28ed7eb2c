//! `tilevault verify`.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use tilevault::internals::base::error::Kind;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::decode;
use tilevault::internals::update::{Destination, OnChange};
use tilevault::internals::vault::resolve;

use crate::outcome::Outcome;
use crate::output::{self, Style};
use crate::saves;

/// Check saves for damage, and say where it is. Needs no baseline
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault verify player.sav
  tilevault verify --json saves/*

Exits with 1 if a file is damaged.")]
pub struct Verify {
    /// Saves, packed maps or update records
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct Verdict {
    file: String,
    /// `ok`, `damaged`, or `unreadable` for a file that is missing, too new or over a limit.
    status: &'static str,
    message: Option<String>,
}

impl Verify {
    pub fn run(&self) -> Result<Outcome> {
        let mut outcome = Outcome::Fine;
        let mut verdicts = Vec::new();
        for path in &self.files {
            let file = path.display().to_string();
            let (status, message) = match saves::read_bytes(path).map(|bytes| verify(&bytes)) {
                Ok(Ok(())) => ("ok", None),
                Ok(Err(error)) if error.kind() == Kind::Damaged => {
                    outcome = outcome.max(Outcome::Found);
                    ("damaged", Some(error.to_string()))
                }
                Ok(Err(error)) => ("unreadable", Some(error.to_string())),
                Err(error) => ("unreadable", Some(error.root_cause().to_string())),
            };
            if let Some(message) = &message {
                output::error(&anyhow::anyhow!("{file}: {message}"));
            }
            if status == "unreadable" {
                outcome = Outcome::Failed;
            }
            verdicts.push(Verdict { file, status, message });
        }
        self.style.print(&verdicts, |verdicts| {
            verdicts.iter().map(|Verdict { file, status, .. }| format!("{file}: {status}")).collect()
        })?;
        Ok(outcome)
    }
}

/// Goes as far as a load does without a baseline.
fn verify(bytes: &[u8]) -> tilevault::internals::base::error::Result {
    let (save, _) = decode(bytes, &mut Budget::default())?;
    if save.update.is_none() && (save.head.stamp.is_none() || save.whole.is_some()) {
        resolve(
            save,
            Destination {
                baseline: None,
                updates: &Default::default(),
                on_change: OnChange::default(),
                versions: &Default::default(),
                live: None,
            },
        )?;
    }
    Ok(())
}
