//! `tilevault verify`.

use anyhow::Result;
use serde::Serialize;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::container::{PATCH_MAGIC, REPLAY_MAGIC};
use tilevault::internals::format::patch;
use tilevault::internals::state::Baseline;
use tilevault::internals::update::{Destination, OnChange};
use tilevault::internals::vault::resolve;
use tilevault::{Error, ErrorKind, SealKey};

use super::release::Release;
use super::{decoded, verify_replay};
use crate::outcome::Outcome;
use crate::output::{self, Style};
use crate::progress::with_traffic;
use crate::replays::ReplayBaseline;
use crate::seal;
use crate::source::Source;

/// Check saves, patches and replays for damage, and say where it is. Needs no baseline
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault verify player.sav
  tilevault verify --json saves/*
  tilevault verify host.tvr --baseline maps.tv

It plays every step of a replay, unless that takes a baseline and none is given.
Exits with 1 if a file is damaged, or with a key if its seal is wrong or missing.")]
pub struct Verify {
    /// Saves, packed maps, update records, patches, replays, or STORE#NAME
    #[arg(value_name = "FILE", required = true)]
    files: Vec<Source>,
    #[command(flatten)]
    baseline: ReplayBaseline,
    #[command(flatten)]
    strictness: Strictness,
    #[command(flatten)]
    style: Style,
}

#[derive(clap::Args)]
pub struct Strictness {
    /// With a key, also pass what is not sealed
    #[arg(long)]
    allow_unsealed: bool,
}

impl Strictness {
    pub fn key(&self) -> Option<SealKey> {
        if self.allow_unsealed { seal::key() } else { seal::strict_key() }
    }
}

#[derive(Serialize)]
pub struct Verdict {
    file: String,
    /// `ok`, `damaged`, `bad_seal`, or `unreadable` for a file that is missing, too new, over a limit or lacks its key.
    status: &'static str,
    message: Option<String>,
    /// Each damaged page of a save in a store, or each damaged place in a replay. `message` is the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    damage: Vec<String>,
}

impl Verdict {
    pub fn of(source: &Source, key: Option<SealKey>) -> Self {
        Self::new(source, damage_in(source, key, None))
    }

    pub fn new(source: &Source, damage: Result<Vec<String>>) -> Self {
        let (status, message, damage) = match damage {
            Ok(places) if places.is_empty() => ("ok", None, places),
            Ok(places) => ("damaged", places.first().cloned(), places),
            Err(error) => {
                let status = match error.downcast_ref().map(Error::kind) {
                    Some(ErrorKind::Damaged) => "damaged",
                    Some(ErrorKind::BadSeal) if seal::key().is_some() => "bad_seal",
                    _ => "unreadable",
                };
                (status, Some(error.root_cause().to_string()), Vec::new())
            }
        };
        Self { file: source.to_string(), status, message, damage }
    }
}

impl Verify {
    pub fn run(&self) -> Result<Outcome> {
        let baseline = Release::read(&self.baseline.files())?.baseline;
        let verdict =
            |source| Verdict::new(source, damage_in(source, self.strictness.key(), baseline.as_ref()));
        report(self.files.iter().map(verdict), &self.style)
    }
}

pub fn report(found: impl IntoIterator<Item = Verdict>, style: &Style) -> Result<Outcome> {
    let mut outcome = Outcome::Fine;
    let mut verdicts = Vec::new();
    for verdict in found {
        for message in verdict.message.iter().chain(verdict.damage.iter().skip(1)) {
            output::error(&anyhow::anyhow!("{}: {message}", verdict.file));
        }
        outcome = outcome.max(match verdict.status {
            "unreadable" => Outcome::Failed,
            status => Outcome::found_if(status != "ok"),
        });
        verdicts.push(verdict);
    }
    style.print(&verdicts, |verdicts| {
        verdicts.iter().map(|Verdict { file, status, .. }| format!("{file}: {status}")).collect()
    })?;
    Ok(outcome)
}

/// Damage that keeps the whole save from loading is an error.
fn damage_in(source: &Source, key: Option<SealKey>, baseline: Option<&Baseline>) -> Result<Vec<String>> {
    let Source::InStore(location, name) = source else {
        let bytes = source.read()?;
        match bytes.first_chunk() {
            Some(PATCH_MAGIC) => drop(patch::decode(&bytes, key.as_ref(), &mut Budget::default())?),
            Some(REPLAY_MAGIC) => return Ok(verify_replay::damage(source, bytes, key, baseline)?),
            _ => verify_save(&bytes, key)?,
        }
        return Ok(Vec::new());
    };
    let store = location.open()?;
    store.set_seal_key(key);
    Ok(with_traffic("verifying", &store, || store.verify(name))?.iter().map(Error::to_string).collect())
}

/// Goes as far as a load does without a baseline.
pub fn verify_save(bytes: &[u8], key: Option<SealKey>) -> tilevault::Result {
    let save = decoded::with_layout(bytes, key, |save, _| save)?;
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
