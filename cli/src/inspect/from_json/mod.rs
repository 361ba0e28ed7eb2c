//! `tilevault import`, the inverse of `export`.

mod document;
mod entities;
mod events;
mod floors;
pub mod node;
mod records;
pub mod types;
pub mod values;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tilevault::internals::format::encode_update;
use tilevault::internals::update::Update;

use super::{decoded, verify};
use crate::outcome::Outcome;
use crate::output::{self, Style};
use crate::{import, saves, seal};

/// More than the export of the largest layer takes.
const MAX_BYTES: u64 = 4 << 30;

/// Write the JSON that `export` printed as a save again, also after it was edited
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault export player.sav | jq '.variables.gold = 100' > fixed.json
  tilevault import fixed.json -o fixed.sav")]
pub struct Import {
    /// What `export` printed
    #[arg(value_name = "JSON")]
    file: PathBuf,
    /// The save to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    style: Style,
}

impl Import {
    pub fn run(&self) -> Result<Outcome> {
        let name = || self.file.display().to_string();
        let size = fs::metadata(&self.file).with_context(name)?.len();
        ensure!(size <= MAX_BYTES, "{}: it has {size} bytes, and the limit is {MAX_BYTES}", name());
        let bytes = to_save(&saves::read_bytes(&self.file)?).with_context(name)?;
        output::write_file(&self.output, &bytes, [self.file.as_path()])?;
        self.style.print_written(&self.output, &bytes, Vec::new())?;
        Ok(Outcome::Fine)
    }
}

pub fn to_save(json: &[u8]) -> Result<Vec<u8>> {
    let mut save = document::read(&import::files::text(json)?)?;
    save.is_smallest = save.maps.is_some();
    let bytes = match save.update.take() {
        Some(update) => encode_update(&Update { before: save.delta.floors.into(), ..update })?,
        None => decoded::to_bytes(save)?,
    };
    verify::verify_save(&bytes, seal::key()).context("its parts do not fit together")?;
    Ok(bytes)
}
