//! `tilevault view`. `cli/viewer/src/data.js` describes what the page is given.

mod cells;
mod history;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tilevault::internals::state::{Batch, BatchKind};
use tilevault::internals::state_of;
use tilevault::{Conflict, Note, NoteCode, Replay, Snapshot, World};

use self::history::{History, shown};
use super::describe::types::Types;
use super::{describe, info};
use crate::draw::art::{Art, Images};
use crate::draw::looks::Looks;
use crate::outcome::Outcome;
use crate::output::{self, Style, release_name};
use crate::page::atlas::Atlas;
use crate::page::{self, Blobs};
use crate::progress;
use crate::replays::ReplayFile;
use crate::saves::{ReleaseFiles, SaveFile};
use crate::source::Source;

/// The page shows no more of a step's own bytes.
const SHOWN_DATA_BYTES: usize = 64;

/// Write a page that shows a save or a replay in a browser, with the player's changes marked
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault view player.sav --baseline maps.tv --images maps -o player.html
  tilevault view game.replay --baseline maps.tv -o game.html

The page is one file, and needs no server and no network.")]
pub struct View {
    /// A save, packed maps, a replay, or STORE#NAME
    file: Source,
    /// The HTML file to write
    #[arg(short, long, value_name = "PAGE")]
    output: PathBuf,
    #[command(flatten)]
    release: ReleaseFiles,
    #[command(flatten)]
    images: Images,
    #[command(flatten)]
    style: Style,
}

impl View {
    pub fn run(&self) -> Result<Outcome> {
        let (art, bytes, world) = (self.images.art()?, self.file.read()?, self.release.create_world()?);
        let mut history = History::default();
        if self.release.baseline.is_some() {
            history.add_step(&world.snapshot()?);
        }
        let mut index = match bytes.starts_with(Replay::MAGIC) {
            true => self.play(&ReplayFile::of_bytes(&self.file, &bytes)?, &world, &mut history)?,
            false => self.load(&SaveFile::of_bytes(&self.file, bytes)?, &world, &mut history)?,
        };
        index["file"] = self.file.to_string().into();
        index["has_baseline"] = self.release.baseline.is_some().into();
        index["batches"] = batches(&world.snapshot()?)?;
        let mut blobs = Blobs::default();
        add_history(&mut index, history, art, &mut blobs)?;
        let html = page::html(&index, blobs)?;
        output::write_file(&self.output, html.as_bytes(), self.release.paths().chain(self.file.file()))?;
        self.style.print_written(&self.output, html.as_bytes(), Vec::new())?;
        Ok(Outcome::Fine)
    }

    fn load(&self, file: &SaveFile, world: &World, history: &mut History) -> Result<Json> {
        let report = file.load_into(world)?;
        history.add_step(&world.snapshot()?);
        let conflict = |Conflict { floor, z, x, y, old, update, player, .. }: &Conflict| json!({ "floor": **floor, "z": z, "x": x, "y": y, "old": old, "update": update, "player": player });
        Ok(json!({
            "info": info::report_of(self.file.to_string(), &file.bytes)?,
            "set_aside": set_aside(world)?,
            "conflicts": report.conflicts().iter().map(conflict).collect::<Json>(),
        }))
    }

    fn play(&self, file: &ReplayFile, world: &World, history: &mut History) -> Result<Json> {
        file.warn_if_cut();
        file.ensure_plays_on(&self.release)?;
        let (steps, mut data) = (file.steps(), Vec::new());
        let bar = progress::bar(steps.clone().count(), "playing");
        for step in bar.wrap_iter(steps.clone()) {
            world.seek_replay(&file.replay, step).with_context(|| self.file.to_string())?;
            history.add_step(&world.snapshot()?);
            let bytes = file.data(step)?;
            data.push(bytes[..bytes.len().min(SHOWN_DATA_BYTES)].escape_ascii().to_string());
        }
        bar.finish_and_clear();
        Ok(json!({
            "replay": { "first_step": steps.start().to_string(), "data": data },
            "info": file.description()?,
            "set_aside": set_aside(world)?,
            "conflicts": [],
        }))
    }
}

fn set_aside(world: &World) -> Result<Json> {
    let report = world.list_aside()?;
    let notes = report
        .notes()
        .iter()
        .filter(|note| !matches!(note.code, NoteCode::SectionUnknown | NoteCode::TypeUnknown));
    Ok(notes.map(|Note { message, .. }| message.as_str()).collect())
}

/// The edits that are set aside, as `export` has them.
fn batches(snapshot: &Snapshot) -> Result<Json> {
    let batches = state_of(snapshot).kept.batches.iter().map(|kept| &kept.batch);
    let describe = |batch: &Arc<Batch>| {
        let edits = serde_json::to_value(describe::delta(&batch.edits, &Types::of([&batch.edits])))?;
        Ok(json!({ "release": release_name(batch.release.maps), "edits": shown(edits) }))
    };
    batches.filter(|batch| batch.kind == BatchKind::Unplaced).map(describe).collect()
}

fn add_history(index: &mut Json, history: History, mut art: Option<Art>, blobs: &mut Blobs) -> Result<()> {
    let mut atlas = Atlas::default();
    let floors = history.floors.iter().map(|(id, floor)| {
        let info = history.maps.get(id).map(|info| &**info);
        let sprite =
            |tile: &u32| Some((*tile, atlas.add(art.as_mut()?.sprite(info, &floor.tilesets, *tile)?)));
        let sprites = Vec::from_iter(floor.tiles.iter().filter_map(sprite));
        json!({ "id": **id, "cell": Looks(info).cell(), "sprites": sprites, "changes": floor.changes })
    });
    index["floors"] = floors.collect();
    let (sheets, sprites) = atlas.finish(blobs)?;
    (index["sheets"], index["sprites"]) = (json!(sheets), json!(sprites));
    index["cells"] =
        json!(history.cells.into_iter().map(|cells| cells.pack(blobs)).collect::<Result<Vec<_>>>()?);
    for (name, table) in [("variables", &history.variables), ("sections", &history.sections)] {
        index[name] = table.iter().map(|(name, changes)| json!([**name, changes])).collect();
    }
    let mut entities = Vec::from_iter(&history.entities);
    entities.sort_by_key(|(_, changes)| changes.first()["key"].as_str());
    index["entities"] = entities
        .into_iter()
        .map(|(id, changes)| json!([describe::entities::id_name(*id), changes]))
        .collect();
    Ok(())
}
