//! `tilevault export`.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value as Json, json};
use tilevault::internals::delta::{Delta, Scope};
use tilevault::internals::format::{Head, Level, Save, Whole, encode, encode_update};
use tilevault::internals::state::{Carried, SaveKind, State};
use tilevault::internals::update::{Extras, Update};

use super::decoded;
use super::describe::types::Types;
use super::describe::{self, base64, word};
use super::release::Release;
use crate::outcome::Outcome;
use crate::output::{self, release_name};
use crate::saves::ReleaseFiles;
use crate::seal;
use crate::source::Source;

/// Print a whole save as JSON: its changes, or with --baseline the world that it loads as
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault export player.sav | jq '.floors[].id'
  tilevault export player.sav --baseline maps.tv -o world.json")]
pub struct Export {
    /// A save, packed maps, an update record, or STORE#NAME
    file: Source,
    #[command(flatten)]
    release: ReleaseFiles,
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Document<Contents> {
    #[serde(flatten)]
    head: Json,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    types: Vec<Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_types: Vec<Json>,
    #[serde(flatten)]
    contents: Contents,
    /// What level NONE holds besides the changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    whole: Option<Contents>,
    set_aside: Vec<SetAside<Contents>>,
    unknown_chunks: Vec<Json>,
    records: Json,
}

#[derive(Serialize)]
struct SetAside<Contents> {
    release: String,
    objects: u32,
    kind: String,
    tried: String,
    #[serde(flatten)]
    contents: Contents,
    unknown_chunks: Vec<Json>,
}

impl Export {
    pub fn run(&self) -> Result<Outcome> {
        let mut save = decoded::read(&self.file)?;
        let mut head = head(&save)?;
        if self.release.baseline.is_some() {
            let release = Release::read(&self.release)?;
            let state = release.load_file(&self.file, save)?.state;
            let delta = Delta::between(&State::default(), &state);
            let extras = Extras::of_world(&state, release.baseline.as_ref(), &delta);
            save = Save { delta, extras, ..Save::default() };
            head["loaded_on_baseline"] = true.into();
        }
        match &self.output {
            None => write(head, save, None)?,
            Some(path) => {
                let mut text = Vec::new();
                write(head, save, Some(&mut text))?;
                output::write_file(path, &text, self.release.paths().chain(self.file.file()))?;
            }
        }
        Ok(Outcome::Fine)
    }
}

/// What `export` prints for the bytes of a save.
pub fn to_json(bytes: &[u8]) -> Result<Vec<u8>> {
    let save = decoded::with_layout(bytes, seal::key(), |save, _| save)?;
    let mut text = Vec::new();
    write(head(&save)?, save, Some(&mut text))?;
    Ok(text)
}

/// Prints the document, unless it is given a buffer for it.
fn write(head: Json, mut save: Save, buffer: Option<&mut Vec<u8>>) -> Result<()> {
    let whole = save.whole.take().map(|Whole { floors, shipped }| Delta {
        floors: Delta::between(&State::default(), &State { floors, ..State::default() }).floors,
        ..shipped
    });
    let aside = save.extras.batches.iter().map(|batch| &batch.edits);
    let types = Types::of([&save.delta].into_iter().chain(&whole).chain(aside));
    let set_aside = save.extras.batches.iter().map(|batch| SetAside {
        release: release_name(batch.release.maps),
        objects: batch.release.objects,
        kind: word(batch.kind),
        tried: release_name(batch.tried),
        contents: describe::delta(&batch.edits, &types),
        unknown_chunks: batch.unknown.iter().map(unknown_chunk).collect(),
    });
    let document = Document {
        head,
        types: types.descriptions(),
        other_types: types.other_descriptions(),
        contents: describe::delta(&save.delta, &types),
        whole: whole.as_ref().map(|whole| describe::delta(whole, &types)),
        set_aside: set_aside.collect(),
        unknown_chunks: save.extras.unknown.iter().map(unknown_chunk).collect(),
        records: describe::records::records(&save),
    };
    let Some(text) = buffer else { return output::print_json(&document) };
    serde_json::to_writer(&mut *text, &document)?;
    text.push(b'\n');
    Ok(())
}

fn head(save: &Save) -> Result<Json> {
    let mut head = describe::head(&save.head);
    if let Some(details) = &save.head.details {
        head["details"]["thumbnail_base64"] = base64(&details.thumbnail).into();
    }
    if let Some(maps) = &save.maps {
        head["maps"] = describe::maps::maps(&maps.infos);
        head["maps"]["stale"] = (Release::of_floors_in(save)? != maps.release).into();
        let alone = Save {
            head: Head { level: Level::High, ..Head::default() },
            maps: save.maps.clone(),
            ..Save::default()
        };
        head["maps"]["base64"] = base64(&encode(&alone)?.to_vec()?).into();
    }
    match &save.update {
        Some(update) => {
            head["update"] = describe::update(update);
            let rules = Update { before: Default::default(), ..update.clone() };
            head["update"]["base64"] = base64(&encode_update(&rules)?).into();
        }
        None if save.head.kind != SaveKind::World => head["scope"] = scope(&save.scope),
        None => {}
    }
    Ok(head)
}

fn scope(Scope { floors, slots, group }: &Scope) -> Json {
    let chunks = slots.iter().map(|(number, slots)| {
        json!({ "chunk": describe::entities::chunk_name(*number), "slots": describe::chunks::slots(*slots) })
    });
    json!({
        "floors": floors.iter().map(|id| &**id).collect::<Json>(),
        "entities": chunks.collect::<Json>(),
        "group": group.as_deref(),
    })
}

fn unknown_chunk(chunk: &Carried) -> Json {
    json!({ "type": chunk.tag >> 1, "version": chunk.version, "base64": base64(&chunk.bytes) })
}
