//! Loads saves, packed maps and update records, as a game does.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tilevault::{LoadOptions, Note, NoteCode, Report, SaveInfo, SaveKind, Snapshot, Update, World};

use crate::source::Source;
use crate::{output, seal};

pub const NOT_A_SAVE: &str = "this is an update record, not a save";

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| path.display().to_string())
}

/// A file whose checksums are right.
pub struct SaveFile<'a> {
    source: &'a Source,
    pub bytes: Vec<u8>,
    pub info: SaveInfo,
}

impl<'a> SaveFile<'a> {
    pub fn read(source: &'a Source) -> Result<Self> {
        Self::of_bytes(source, source.read()?)
    }

    pub fn of_bytes(source: &'a Source, bytes: Vec<u8>) -> Result<Self> {
        let info = SaveInfo::of(&bytes).with_context(|| source.to_string())?;
        Ok(Self { source, bytes, info })
    }

    /// Passes on the load's notes as warnings.
    pub fn load_into(&self, world: &World) -> Result<Report> {
        ensure!(self.info.kind != SaveKind::Update, "{}: {NOT_A_SAVE}", self.source);
        let report =
            world.load_with(&self.bytes, &load_options()).with_context(|| self.source.to_string())?;
        warn_of(self.source, report.notes());
        Ok(report)
    }
}

/// A part is loaded without the world that it was saved from, so the entities that it overwrites are no loss.
pub fn load_options() -> LoadOptions {
    LoadOptions::new().replace()
}

pub fn warn_of(source: &Source, notes: &[Note]) {
    // These are about what a game has registered or holds in memory, and the command is no game.
    let is_for_the_game = |note: &Note| {
        matches!(note.code, NoteCode::SectionUnknown | NoteCode::TypeUnknown | NoteCode::Unloaded)
    };
    for note in notes.iter().filter(|note| !is_for_the_game(note)) {
        output::warn(format_args!("{source}: {}", note.message));
    }
}

/// Only a whole world that stands alone can serve as packed maps.
pub fn ensure_packed(path: &Path, stands_alone: bool) -> Result<()> {
    ensure!(
        stands_alone,
        "{}: these are not packed maps; give a file from `tilevault pack`, or a world saved with no baseline",
        path.display()
    );
    Ok(())
}

pub fn read_packed(path: &Path) -> Result<Snapshot> {
    let source = Source::File(path.into());
    let file = SaveFile::read(&source)?;
    ensure_packed(path, file.info.kind == SaveKind::World && file.info.release.is_none())?;
    let world = seal::new_world()?;
    file.load_into(&world)?;
    Ok(world.snapshot()?)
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

    /// A new game on this release.
    pub fn create_world(&self) -> Result<World> {
        let world = seal::new_world()?;
        if let Some(path) = &self.baseline {
            world.set_baseline(&read_packed(path)?)?;
            world.reset()?;
        }
        for path in &self.updates {
            Update::load(&read_bytes(path)?)
                .and_then(|update| world.add_update(&update))
                .with_context(|| path.display().to_string())?;
        }
        Ok(world)
    }
}
