//! Changing a save without the game. A world that has nothing registered carries all that it does not know.

pub mod revert;
pub mod set;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tilevault::internals::entity::Id;
use tilevault::internals::format::Save;
use tilevault::internals::state_of;
use tilevault::{Entity, Layer, Optional, SaveKind, SaveOptions, World};

use super::decoded;
use super::describe::word;
use crate::outcome::Outcome;
use crate::output::{self, Style};
use crate::saves::{ReleaseFiles, SaveFile};
use crate::seal;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Files {
    /// A save of a whole world, or STORE#NAME
    #[arg(value_name = "SAVE")]
    file: Source,
    /// The save to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    release: ReleaseFiles,
    #[command(flatten)]
    style: Style,
}

/// A save that is loaded to be changed.
pub struct Repair<'a> {
    files: &'a Files,
    pub world: World,
    /// As its file has it.
    original: Save,
    /// A line for each change.
    pub done: Vec<String>,
}

impl Files {
    pub fn open(&self) -> Result<Repair<'_>> {
        let (file, name) = (SaveFile::read(&self.file)?, &self.file);
        let kind = file.info.kind;
        ensure!(
            kind == SaveKind::World,
            "{name}: this is of the kind {}, and no whole world; change it with export and import",
            word(kind)
        );
        let has_baseline = file.info.release.is_none() || self.release.baseline.is_some();
        ensure!(has_baseline, "{name}: give the maps that it was saved on with --baseline");
        let world = self.release.create_world()?;
        file.load_into(&world)?;
        let original = decoded::with_layout(&file.bytes, seal::key(), |save, _| save)?;
        Ok(Repair { files: self, world, original, done: Vec::new() })
    }
}

impl Repair<'_> {
    /// By its name, or else by its z.
    pub fn layer(&self, floor: &str, layer: &str) -> Result<Layer> {
        let floor = self.world.floor(floor)?;
        Ok(match (floor.layer_named(layer), layer.parse()) {
            (Err(_), Ok(z)) => floor.layer(z)?,
            (named, _) => named?,
        })
    }

    /// The entity with this key or with this id, if it is in the save or in the baseline. One that the game generates is
    /// supplied with no components, so that its edits show.
    pub fn entity(&self, name: &str) -> Result<Entity> {
        let snapshot = self.world.snapshot()?;
        let chunk = state_of(&snapshot).entities.chunk(Id::of_key(name).0);
        match chunk.filter(|chunk| chunk.occupied.is_empty() || !chunk.edits_only().is_empty()) {
            Some(chunk) => self.world.supply_entity(&chunk.cluster, name).map_err(Into::into),
            None => {
                let id = name.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
                let keyed = self.world.find_entity(name).optional()?;
                Ok(keyed.unwrap_or(Entity::from_bits(id.unwrap_or(Id::of_key(name).0))))
            }
        }
    }

    /// Writes the world as the save was written. `finish` may change what no call of the world can.
    pub fn write(self, finish: impl FnOnce(&mut Save)) -> Result<Outcome> {
        let Self { files, world, original: Save { head, delta, maps, .. }, done } = self;
        let is_pack = maps.is_some();
        let mut options = SaveOptions::new(head.level);
        options = head.details.into_iter().fold(options, SaveOptions::details);
        if head.stamp.is_none() {
            options = if is_pack { options.standalone().with_map_info() } else { options.standalone() };
        }
        let mut save = decoded::with_layout(&world.save(options)?, seal::key(), |save, _| save)?;
        // The game may have update records that the command was not given.
        save.head.has_rules |= head.has_rules;
        (save.head.is_sealed, save.is_smallest) = (head.is_sealed, is_pack);
        // A game also saves those that equal the baseline's, so that they outlast a release with others.
        save.delta.sections = delta.sections;
        finish(&mut save);
        let bytes = decoded::to_bytes(save).with_context(|| files.file.to_string())?;
        output::write_file(&files.output, &bytes, files.release.paths().chain(files.file.file()))?;
        files.style.print_written(&files.output, &bytes, done)?;
        Ok(Outcome::Fine)
    }
}
