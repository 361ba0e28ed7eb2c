//! `tilevault export`.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value as Json, json};
use tilevault::internals::delta::{Delta, Scope};
use tilevault::internals::format::{Save, Whole};
use tilevault::internals::state::{BatchKind, Carried, SaveKind, State};
use tilevault::internals::update::Extras;

use super::decoded;
use super::describe::{self, base64};
use super::release::Release;
use crate::outcome::Outcome;
use crate::output::{self, release_name};
use crate::saves::ReleaseFiles;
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
    #[serde(flatten)]
    contents: Contents,
    /// What level NONE holds besides the changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    whole: Option<Contents>,
    set_aside: Vec<SetAside<Contents>>,
    unknown_chunks: Vec<Json>,
}

#[derive(Serialize)]
struct SetAside<Contents> {
    release: String,
    kind: &'static str,
    #[serde(flatten)]
    contents: Contents,
}

impl Export {
    pub fn run(&self) -> Result<Outcome> {
        let mut save = decoded::read(&self.file)?;
        let head = head(&save);
        if self.release.baseline.is_some() {
            let release = Release::read(&self.release)?;
            let state = release.load_file(&self.file, save)?.state;
            let delta = Delta::between(&State::default(), &state);
            let extras = Extras::of_world(&state, release.baseline.as_ref(), &delta);
            save = Save { delta, extras, ..Save::default() };
        }
        let whole = save.whole.map(|Whole { floors, shipped }| Delta {
            floors: Delta::between(&State::default(), &State { floors, ..State::default() }).floors,
            ..shipped
        });
        let set_aside = save.extras.batches.iter().map(|batch| SetAside {
            release: release_name(batch.release.maps),
            kind: match batch.kind {
                BatchKind::Unplaced => "unplaced",
                BatchKind::Covered => "covered",
                BatchKind::Origin => "origin",
            },
            contents: describe::delta(&batch.edits),
        });
        let aside = save.extras.batches.iter().map(|batch| &batch.edits);
        let types = describe::fields::types([&save.delta].into_iter().chain(&whole).chain(aside));
        let document = Document {
            head,
            types: types.into_iter().map(describe::fields::description).collect(),
            contents: describe::delta(&save.delta),
            whole: whole.as_ref().map(describe::delta),
            set_aside: set_aside.collect(),
            unknown_chunks: save.extras.unknown.iter().map(unknown_chunk).collect(),
        };
        match &self.output {
            None => output::print_json(&document)?,
            Some(path) => {
                let mut text = serde_json::to_vec(&document)?;
                text.push(b'\n');
                output::write_file(path, &text, self.release.paths().chain(self.file.file()))?;
            }
        }
        Ok(Outcome::Fine)
    }
}

fn head(save: &Save) -> Json {
    let mut head = describe::head(&save.head);
    if let Some(details) = &save.head.details {
        head["details"]["thumbnail_base64"] = base64(&details.thumbnail).into();
    }
    if let Some(maps) = &save.maps {
        head["maps"] = describe::maps::maps(&maps.infos);
    }
    match &save.update {
        Some(update) => head["update"] = describe::update(update),
        None if save.head.kind != SaveKind::World => head["scope"] = scope(&save.scope),
        None => {}
    }
    head
}

fn scope(Scope { floors, slots, group }: &Scope) -> Json {
    let chunks = slots.iter().map(|(number, slots)| {
        json!({ "chunk": describe::entities::chunk_name(*number), "slots": slots.iter().collect::<Json>() })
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
