//! Reads saves, packed maps and update records from files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::{Save, decode, decode_update};
use tilevault::internals::state::{Baseline, KeptBatch, SaveKind, State};
use tilevault::internals::update::{Destination, Note, OnChange, list_aside};
use tilevault::internals::vault::{Resolved, Setup, resolve};

use crate::output;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| path.display().to_string())
}

pub fn read(path: &Path) -> Result<Save> {
    let bytes = read_bytes(path)?;
    Ok(decode(&bytes, &mut Budget::default()).with_context(|| path.display().to_string())?.0)
}

/// Whether the save gives a whole world with no baseline.
pub fn stands_alone(save: &Save) -> bool {
    save.head.kind == SaveKind::World && save.head.stamp.is_none()
}

pub fn read_packed(path: &Path) -> Result<State> {
    let save = read(path)?;
    ensure!(
        stands_alone(&save),
        "{}: these are not packed maps; give a file from `tilevault pack`, or a world saved with no baseline",
        path.display()
    );
    Ok(Release::default().load_file(path, save)?.state)
}

/// The maps and update records with which to load a save.
#[derive(clap::Args)]
pub struct ReleaseFiles {
    /// The packed maps to load the save on
    #[arg(short, long, value_name = "PACK")]
    pub baseline: Option<PathBuf>,
    /// Update records that lead to the baseline; may be repeated
    #[arg(short, long = "update", value_name = "RECORD", requires = "baseline")]
    pub updates: Vec<PathBuf>,
}

impl ReleaseFiles {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.baseline.iter().chain(&self.updates).map(PathBuf::as_path)
    }

    pub fn read(&self) -> Result<Release> {
        let baseline = self.baseline.as_deref().map(read_packed).transpose()?.map(Baseline::new);
        let mut setup = Setup::default();
        for path in &self.updates {
            decode_update(&read_bytes(path)?, &mut Budget::default())
                .and_then(|update| setup.add_update(update))
                .with_context(|| path.display().to_string())?;
        }
        Ok(Release { baseline, setup })
    }
}

#[derive(Default)]
pub struct Release {
    pub baseline: Option<Baseline>,
    pub setup: Setup,
}

impl Release {
    /// What a game with this release would hold after loading the save.
    pub fn load(&self, save: Save) -> Result<Resolved> {
        ensure!(save.head.kind != SaveKind::Update, "this is an update record, not a save");
        let (baseline, updates) = (self.baseline.as_ref(), &self.setup.updates);
        Ok(resolve(save, Destination { baseline, updates, on_change: OnChange::default(), live: None })?)
    }

    /// Also passes on the load's notes as warnings.
    pub fn load_file(&self, path: &Path, save: Save) -> Result<Resolved> {
        let resolved = self.load(save).with_context(|| path.display().to_string())?;
        for note in &resolved.report.notes {
            output::warn(format_args!("{}: {}", path.display(), note.message));
        }
        Ok(resolved)
    }
}

/// The notes on what a save has set aside, as far as they can be given without its baseline.
pub fn notes_on_aside(save: &Save) -> Vec<Note> {
    let mut state = State::default();
    let batches = save.extras.batches.iter().map(|batch| KeptBatch { sequence: 0, batch: batch.clone() });
    state.kept.batches = Arc::new(batches.collect());
    list_aside(&state, None, &[]).notes
}
