//! `tilevault replay extract`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tilevault::Level;

use crate::outcome::Outcome;
use crate::output::{self, Style, counted};
use crate::replays::{ReplayBaseline, ReplayFile};
use crate::source::Source;

/// Write a step of a replay as a save, or the game's own bytes of that step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault replay extract host.tvr --baseline maps.tv -o last.sav
  tilevault replay extract host.tvr --step 3 --data -o input.bin")]
pub struct Extract {
    /// A replay
    file: Source,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The step's number [default: the last]
    #[arg(long, value_name = "N")]
    step: Option<u64>,
    /// Write the game's own bytes of the step, in place of a save. Needs no baseline
    #[arg(long)]
    data: bool,
    #[command(flatten)]
    baseline: ReplayBaseline,
    #[command(flatten)]
    style: Style,
}

impl Extract {
    pub fn run(&self) -> Result<Outcome> {
        let (replay, maps) = (ReplayFile::read(&self.file)?, self.baseline.files());
        replay.warn_if_cut();
        let step = self.step.unwrap_or(*replay.steps().end());
        let (what, bytes) = match self.data {
            true => ("the data", replay.data(step)?.to_vec()),
            false => ("a save", replay.world_at(step, &maps)?.save(Level::High)?),
        };
        output::write_file(&self.output, &bytes, maps.paths().chain(self.file.file()))?;
        let file = self.output.display().to_string();
        self.style.print(&json!({ "file": file, "step": step, "bytes": bytes.len() }), |_| {
            vec![format!("{file}: {what} of step {step}, {}", counted(bytes.len(), "byte"))]
        })?;
        Ok(Outcome::Fine)
    }
}
