//! `tilevault replay`.

mod diff;
mod extract;

use anyhow::Result;

use crate::outcome::Outcome;
use crate::output::Style;
use crate::replays::ReplayFile;
use crate::source::Source;

/// Describe a replay, extract a step as a save, or find where two replays part
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  tilevault replay info host.tvr
  tilevault replay extract host.tvr --step 3 --baseline maps.tv -o step.sav
  tilevault replay diff host.tvr client.tvr --baseline maps.tv

info and verify take a replay too.")]
pub enum ReplayCommand {
    Info(Info),
    Extract(extract::Extract),
    Diff(diff::Diff),
}

impl ReplayCommand {
    pub fn run(&self) -> Result<Outcome> {
        match self {
            Self::Info(command) => command.run(),
            Self::Extract(command) => command.run(),
            Self::Diff(command) => command.run(),
        }
    }
}

/// Give a replay's steps and size, and say where it is cut short. Needs no baseline
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault replay info host.tvr
  tilevault replay info --json host.tvr | jq .last_step")]
pub struct Info {
    /// A replay
    file: Source,
    #[command(flatten)]
    style: Style,
}

impl Info {
    fn run(&self) -> Result<Outcome> {
        ReplayFile::read(&self.file)?.describe(&self.style)?;
        Ok(Outcome::Fine)
    }
}
