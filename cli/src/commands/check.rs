//! `tilevault check`.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tilevault::{
    LoadOptions, MAGIC, Note, NoteCode, RESERVED_TILE, Report, SaveInfo, SaveKind, Shape, Update, World,
};
use walkdir::WalkDir;

use crate::outcome::Outcome;
use crate::output::{self, Style, counted};
use crate::progress;
use crate::saves::{self, ReleaseFiles, SaveFile};
use crate::source::{Location, Source};

/// How many of a save's conflicts are listed for people.
const LISTED_CONFLICTS: usize = 10;

/// Load players' saves on new maps, and fail if an edit is set aside or in conflict
#[derive(clap::Args)]
#[command(mut_arg("baseline", |baseline| baseline.required(true)), after_help = "\
Examples:
  tilevault check saves --baseline v2.tv --update v1-v2.tvu
  tilevault check saves -b v3.tv -u v1-v2.tvu -u v2-v3.tvu --json

Exits with 1 if any edit is set aside or in conflict, or an entity is left on a removed floor.
Exits with 3 if a save does not load.")]
pub struct Check {
    /// Saves, folders of them, or STORE#NAME
    #[arg(value_name = "SAVES", required = true)]
    saves: Vec<Source>,
    #[command(flatten)]
    release: ReleaseFiles,
    #[command(flatten)]
    style: Style,
}

#[derive(Default, Serialize)]
struct Verdict {
    file: String,
    ok: bool,
    error: Option<String>,
    /// The save is from another release, and the records do not lead from there to the baseline.
    lacks_record: bool,
    set_aside: Vec<Finding>,
    /// The entities that the player left on floors which the update removed.
    stranded: Vec<Finding>,
    conflicts: Vec<Conflict>,
    /// The guesses that touch the save. They are for the author to look at, and fail no check.
    unsure: Vec<Finding>,
}

#[derive(Serialize)]
struct Finding {
    floor: Option<String>,
    z: Option<i32>,
    name: Option<String>,
    count: u64,
    message: String,
}

impl Finding {
    fn of(note: &Note) -> Self {
        Self {
            floor: note.floor.as_deref().map(str::to_owned),
            z: note.z,
            name: note.name.as_deref().map(str::to_owned),
            count: note.count,
            message: note.message.clone(),
        }
    }
}

/// A tile is `None` where a generated layer shows its terrain.
#[derive(Serialize)]
struct Conflict {
    floor: String,
    z: i32,
    x: i32,
    y: i32,
    old: Option<u32>,
    update: Option<u32>,
    player: Option<u32>,
}

impl Conflict {
    fn of(conflict: &tilevault::Conflict, release: &World) -> Self {
        let tilevault::Conflict { z, x, y, old, update, player, .. } = *conflict;
        let shape = || release.floor(&conflict.floor)?.layer(z)?.shape();
        let is_terrain = |tile| tile == RESERVED_TILE && matches!(shape(), Ok(Shape::Generated { .. }));
        let [old, update, player] = [old, update, player].map(|tile| (!is_terrain(tile)).then_some(tile));
        Self { floor: conflict.floor.to_string(), z, x, y, old, update, player }
    }
}

impl Check {
    pub fn run(&self) -> Result<Outcome> {
        let world = self.release.create_world()?;
        let sources = self.find_saves()?;
        let progress = progress::bar(sources.len(), "loading saves");
        let mut verdicts = Vec::new();
        for source in progress.wrap_iter(sources.iter()) {
            let verdict = match source {
                Source::InStore(location, name) => {
                    progress.suspend(|| judge_in_store(location, name, &world))
                }
                _ => judge_file(source, &world),
            };
            let verdict = verdict.unwrap_or_else(|error| {
                Some(Verdict { error: Some(error.root_cause().to_string()), ..Verdict::default() })
            });
            verdicts.extend(verdict.map(|verdict| Verdict { file: source.to_string(), ..verdict }));
        }
        drop(progress);
        // A check of nothing must not pass.
        ensure!(
            !verdicts.is_empty(),
            "there are no saves in {:?}",
            Vec::from_iter(self.saves.iter().map(Source::to_string))
        );

        let mut outcome = Outcome::found_if(verdicts.iter().any(|verdict| !verdict.ok));
        for Verdict { file, error, lacks_record, .. } in &verdicts {
            if let Some(error) = error {
                output::error(&anyhow::anyhow!("{file}: {error}"));
                outcome = Outcome::Failed;
            } else if *lacks_record {
                output::warn(format_args!(
                    "{file}: no records lead from its release to the baseline, so conflicts and renumbered tiles go unseen"
                ));
            }
        }
        self.style.print(&verdicts, |verdicts| lines(verdicts))?;
        Ok(outcome)
    }

    /// In a folder, a file is a save if it starts like one, or has the extension of one that does:
    /// a save whose start is damaged must not be passed over.
    fn find_saves(&self) -> Result<Vec<Source>> {
        let own: Vec<_> = self.release.paths().filter_map(|path| fs::canonicalize(path).ok()).collect();
        let (mut found, mut in_stores) = (Vec::new(), Vec::new());
        for source in &self.saves {
            let Source::File(root) = source else {
                in_stores.push(source.clone());
                continue;
            };
            let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
            for entry in
                walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden_or_unfinished(entry.path()))
            {
                let entry = entry.map_err(|error| anyhow::anyhow!("{error}"))?;
                let named = entry.depth() == 0;
                if entry.file_type().is_file() && (named || !own.contains(&fs::canonicalize(entry.path())?)) {
                    found.push((named || starts_like_save(entry.path())?, entry.into_path()));
                }
            }
        }
        let certain = found.iter().filter(|(is_save, _)| *is_save);
        let extensions: HashSet<_> =
            certain.map(|(_, path)| path.extension().map(ToOwned::to_owned)).collect();
        let (saves, others): (Vec<_>, Vec<_>) = (found.into_iter().map(|(_, path)| path))
            .partition(|path| extensions.contains(&path.extension().map(ToOwned::to_owned)));
        for other in others.into_iter().map(Source::of) {
            let why = match &other {
                Source::Store(location) => location.needs_name().to_string(),
                _ => "not a save".into(),
            };
            output::warn(format_args!("{other}: passed over: {why}"));
        }
        Ok(saves.into_iter().map(Source::of).chain(in_stores).collect())
    }
}

/// A write that was cut off leaves a `.tmp` file, which no game loads.
fn is_hidden_or_unfinished(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.ends_with(b".tmp")
}

fn starts_like_save(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start));
    read.with_context(|| path.display().to_string())?;
    Ok(start == MAGIC)
}

/// `None` for an update record.
fn judge_file(source: &Source, world: &World) -> Result<Option<Verdict>> {
    let SaveFile { bytes, info, .. } = SaveFile::read(source)?;
    if info.kind == SaveKind::Update {
        // A record that no game could read must still fail the check.
        Update::load(&bytes)?;
        return Ok(None);
    }
    judge(&info, world, |options| world.load_with(&bytes, options)).map(Some)
}

/// It reads every page, as a check of a file does, and keeps in memory only those that the game's load would.
fn judge_in_store(location: &Location, name: &str, world: &World) -> Result<Option<Verdict>> {
    let store = location.open()?;
    progress::with_traffic("loading", &store, || {
        store.verify(name)?.into_iter().try_for_each(Err)?;
        let slot = store.list()?.into_iter().find(|slot| slot.name == name);
        let info = slot.and_then(|slot| slot.save).context("the save has changed meanwhile")?;
        judge(&info, world, |options| world.load_store(&store, name, options)).map(Some)
    })
}

fn judge(
    info: &SaveInfo,
    world: &World,
    load: impl FnOnce(&LoadOptions) -> tilevault::Result<Report>,
) -> Result<Verdict> {
    let lacks_record = match info.release {
        Some(release) => !world.has_records_from(release)?,
        None => false,
    };
    // A preview leaves the world as it is for the next save.
    let report = load(&saves::load_options().preview())?;
    let notes_of = |code| report.notes().iter().filter(|note| note.code == code).map(Finding::of).collect();
    let (set_aside, stranded): (Vec<_>, Vec<_>) =
        (notes_of(NoteCode::SetAside), notes_of(NoteCode::FloorGone));
    let conflicts: Vec<_> = report.conflicts().iter().map(|conflict| Conflict::of(conflict, world)).collect();
    let ok = set_aside.is_empty() && stranded.is_empty() && conflicts.is_empty();
    let unsure = notes_of(NoteCode::Unsure);
    Ok(Verdict { ok, lacks_record, set_aside, stranded, conflicts, unsure, ..Verdict::default() })
}

fn lines(verdicts: &[Verdict]) -> Vec<String> {
    let mut lines = Vec::new();
    for Verdict { file, ok, error, set_aside, stranded, conflicts, unsure, .. } in verdicts {
        let status = match (ok, error) {
            (true, _) if !unsure.is_empty() => "ok, but for guesses".to_owned(),
            (true, _) => "ok".to_owned(),
            (_, Some(_)) => "does not load".to_owned(),
            _ => {
                let edits: u64 = set_aside.iter().map(|aside| aside.count.max(1)).sum();
                let mut status =
                    format!("{} set aside, {}", counted(edits, "edit"), counted(conflicts.len(), "conflict"));
                if !stranded.is_empty() {
                    status += &format!(", entities on {}", counted(stranded.len(), "removed floor"));
                }
                status
            }
        };
        lines.push(format!("{file}: {status}"));
        lines.extend(
            set_aside.iter().chain(stranded).chain(unsure).map(|finding| format!("  {}", finding.message)),
        );
        for Conflict { floor, z, x, y, old, update, player } in conflicts.iter().take(LISTED_CONFLICTS) {
            let [old, update, player] =
                [old, update, player].map(|tile| tile.map_or("terrain".into(), |tile| tile.to_string()));
            lines.push(format!("  floor {floor:?}, z {z}, cell {x},{y}: was {old}, the update has {update}, the player {player}"));
        }
        let unlisted = conflicts.len().saturating_sub(LISTED_CONFLICTS);
        lines.extend((unlisted > 0).then(|| format!("  and {unlisted} more; --json lists all")));
    }
    let failing = verdicts.iter().filter(|verdict| !verdict.ok).count();
    lines.push(format!("{} checked, {failing} failing", counted(verdicts.len(), "save")));
    lines
}
