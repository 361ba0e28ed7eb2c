//! `tilevault info`.

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value as Json;
use tilevault::internals::delta::{Fate, FloorDelta};
use tilevault::internals::format::container::{PATCH_MAGIC, REPLAY_MAGIC};
use tilevault::internals::format::{Details, Layout, Save};
use tilevault::internals::grid::Shape;

use super::describe::types::Types;
use super::describe::{self, word};
use super::release::Release;
use super::{decoded, patch_info};
use crate::outcome::Outcome;
use crate::output::{Style, counted, labelled, release_name, time};
use crate::replays::ReplayFile;
use crate::seal;
use crate::source::Source;

/// Describe a save, a patch or a replay, and say where a save's bytes go. Needs no baseline
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault info player.sav
  tilevault info --json maps.tv | jq -r .release")]
pub struct Info {
    /// A save, packed maps, an update record, a patch, a replay, or STORE#NAME
    file: Source,
    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct Report {
    file: String,
    bytes: usize,
    #[serde(flatten)]
    head: Json,
    /// The release that packed maps are, or that a record leads to.
    release: Option<String>,
    /// The digest of the editor's objects in that release, or in a save's baseline.
    objects: Option<String>,
    /// The release that a record leads from.
    from_release: Option<String>,
    rules: usize,
    variables: usize,
    entities: usize,
    /// The entities that are in another cluster than their chunk's.
    #[serde(skip_serializing_if = "Option::is_none")]
    moved: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped_chunks: Option<u64>,
    /// The entities of which the save has only the edits.
    #[serde(skip_serializing_if = "Option::is_none")]
    generated_entities: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    destroyed_keys: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    generated_layers: Vec<GeneratedLayer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    types: Vec<Json>,
    events: usize,
    set_aside: Vec<String>,
    chunks: Vec<Chunk>,
    floors: Vec<Floor>,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Chunk {
    name: String,
    version: u32,
    offset: usize,
    /// With its framing, so that all chunks add up to the file.
    bytes: usize,
}

#[derive(Serialize)]
struct Floor {
    id: String,
    change: String,
    layers: usize,
    cells: u64,
    bytes: usize,
}

#[derive(Serialize)]
struct GeneratedLayer {
    floor: String,
    z: i32,
    keep: String,
    cells: u64,
    pins: u64,
}

#[derive(Serialize)]
struct Section {
    id: String,
    /// None if the save removes the section.
    version: Option<u32>,
    bytes: usize,
}

impl Info {
    pub fn run(&self) -> Result<Outcome> {
        let bytes = self.file.read()?;
        let file = self.file.to_string();
        match bytes.first_chunk() {
            Some(PATCH_MAGIC) => patch_info::describe(file, &bytes, &self.style)?,
            Some(REPLAY_MAGIC) => ReplayFile::of_bytes(&self.file, &bytes)?.describe(&self.style)?,
            _ => {
                let (report, save) = Report::read(file, &bytes)?;
                self.style.print(&report, |report| report.lines(&save))?;
            }
        }
        Ok(Outcome::Fine)
    }
}

impl Chunk {
    /// Those of a sealed save are listed as they lie without the seal, whose bytes come last.
    fn list(layout: &Layout, file_bytes: usize) -> Vec<Self> {
        // The first chunk takes the magic number with it.
        let starts = [0].into_iter().chain(layout.segments[1..].iter().map(|chunk| chunk.offset));
        let ends = starts.clone().skip(1).chain([layout.length]);
        let chunks = layout.segments.iter().zip(starts.zip(ends)).map(|(chunk, (offset, end))| Self {
            name: chunk.name(),
            version: chunk.version,
            offset,
            bytes: end - offset,
        });
        let seal = Self {
            name: "seal".into(),
            version: 1,
            offset: layout.length,
            bytes: file_bytes - layout.length,
        };
        chunks.chain(Some(seal).filter(|seal| seal.bytes > 0)).collect()
    }
}

/// What `info --json` prints of a save.
pub fn report_of(file: String, bytes: &[u8]) -> Result<impl Serialize> {
    Ok(Report::read(file, bytes)?.0)
}

impl Report {
    fn read(file: String, bytes: &[u8]) -> Result<(Self, Save)> {
        let describe = |save: Save, layout: Layout| {
            Self::new(file.clone(), bytes.len(), &save, &layout).map(|report| (report, save))
        };
        decoded::with_layout(bytes, seal::key(), describe).context(file.clone())?.context(file)
    }

    fn new(file: String, bytes: usize, save: &Save, layout: &Layout) -> Result<Self> {
        let delta = &save.delta;
        let floors = delta.floors.iter().zip(&layout.floor_sizes).map(|(floor, bytes)| Floor {
            id: floor.id.to_string(),
            change: word(floor.fate),
            layers: floor.layers.len(),
            cells: floor.cell_count(),
            bytes: *bytes,
        });
        let sections = delta.sections.iter().map(|(id, section)| Section {
            id: id.to_string(),
            version: section.as_ref().map(|section| section.version),
            bytes: section.as_ref().map_or(0, |section| section.bytes.len()),
        });
        let release = match &save.update {
            Some(update) => Some(update.end()),
            None if decoded::stands_alone(save) => {
                Some(Release::default().load(save.clone())?.state.stamp().release)
            }
            None => None,
        };
        let objects = release.or(save.head.stamp.map(|stamp| stamp.release)).map(|release| release.objects);
        let moves = delta.entities.iter().filter_map(|chunk| chunk.body.moves());
        let generated = delta.entities.iter().map(|chunk| chunk.body.edits_only().count()).sum();
        let destroyed = delta.entities.iter().filter_map(describe::entities::destroyed_key).count();
        Ok(Self {
            file,
            bytes,
            head: describe::head(&save.head),
            release: release.map(|release| release_name(release.maps)),
            objects: objects.filter(|digest| *digest != 0).map(|digest| format!("{digest:#010x}")),
            from_release: save.update.as_ref().map(|update| release_name(update.from)),
            rules: save.update.as_ref().map_or(0, |update| update.rules.len() + update.keys.iter().len()),
            variables: delta.variables.len(),
            entities: delta
                .entities
                .iter()
                .map(|chunk| (chunk.slots & (chunk.body.occupied | chunk.shipped)).count())
                .sum(),
            moved: moves.map(|moves| moves.present.count()).reduce(|a, b| a + b),
            dropped_chunks: (delta.retired.as_ref())
                .map(|retired| retired.runs().map(|run| run.end - run.start).sum()),
            generated_entities: Some(generated).filter(|count| *count > 0),
            destroyed_keys: Some(destroyed).filter(|count| *count > 0),
            generated_layers: delta.floors.iter().flat_map(generated_layers).collect(),
            types: Types::of([delta]).descriptions(),
            events: delta.events.iter().map(|queue| queue.events.len()).sum(),
            set_aside: set_aside(save),
            chunks: Chunk::list(layout, bytes),
            floors: floors.collect(),
            sections: sections.collect(),
        })
    }

    fn lines(&self, save: &Save) -> Vec<String> {
        let baseline = save.head.stamp.map_or("none".into(), |stamp| release_name(stamp.release.maps));
        let mut facts = vec![
            ("file", format!("{}, {} bytes", self.file, self.bytes)),
            ("kind", word(save.head.kind)),
            ("level", word(save.head.level)),
            ("format", format!("version {}", self.head["format_version"])),
        ];
        facts.extend(save.head.is_sealed.then(|| ("sealed", "yes".into())));
        match &self.from_release {
            Some(from) => facts.extend([("rules", self.rules.to_string()), ("from release", from.clone())]),
            None => facts.push(("baseline", baseline)),
        }
        let release = if self.from_release.is_some() { "to release" } else { "release" };
        facts.extend(self.release.clone().map(|name| (release, name)));
        facts.extend(save.head.details.iter().flat_map(details));
        let counts = [("variables", self.variables), ("entities", self.entities), ("events", self.events)];
        facts.extend(
            counts.into_iter().filter(|(_, count)| *count > 0).map(|(what, count)| (what, count.to_string())),
        );
        facts.extend(self.moved.map(|count| ("moved", format!("{count} of the entities"))));
        facts.extend(self.dropped_chunks.map(|count| ("dropped", counted(count, "entity chunk"))));
        facts.extend(self.destroyed_keys.map(|count| ("destroyed", counted(count, "key"))));
        facts.extend(self.generated_entities.map(|count| {
            ("generated", format!("{count} of the entities, of which only the edits are saved"))
        }));
        facts.extend(self.generated_layers.iter().map(|GeneratedLayer { floor, z, keep, cells, pins }| {
            let pins = if *pins > 0 { format!(", {}", counted(*pins, "pin")) } else { String::new() };
            ("generated", format!("floor {floor:?}, z {z}, keeps {keep}: {}{pins}", counted(*cells, "cell")))
        }));
        facts.extend(Types::of([&save.delta]).described().map(|schema| {
            let names = Vec::from_iter(schema.fields.iter().map(|field| &*field.name)).join(", ");
            ("type", format!("{}, version {}: {names}", schema.key, schema.version))
        }));
        facts.extend(self.set_aside.iter().map(|what| ("set aside", what.clone())));
        let mut lines = labelled(facts);

        let chunks = self
            .chunks
            .iter()
            .map(|chunk| (chunk.bytes, format!("{}, version {}", chunk.name, chunk.version)));
        table(&mut lines, "chunk", chunks.collect());
        let floors = self.floors.iter().map(|Floor { id, change, layers, cells, bytes }| {
            (*bytes, format!("{id} ({change}, {} in {})", counted(*cells, "cell"), counted(*layers, "layer")))
        });
        table(&mut lines, "floor (its cells, roughly)", floors.collect());
        let sections = self.sections.iter().map(|Section { id, version, bytes }| {
            (
                *bytes,
                format!(
                    "{id} ({})",
                    version.map_or("removed".into(), |version| format!("version {version}"))
                ),
            )
        });
        table(&mut lines, "section (before compression)", sections.collect());
        lines
    }
}

fn generated_layers(floor: &FloorDelta) -> impl Iterator<Item = GeneratedLayer> {
    floor.layers.iter().filter(|layer| layer.fate != Fate::Removed).filter_map(|layer| {
        let Shape::Generated(keep) = layer.shape else { return None };
        Some(GeneratedLayer {
            floor: floor.id.to_string(),
            z: layer.z,
            keep: word(keep),
            cells: layer.cells.count(),
            pins: layer.notes.as_ref().map_or(0, |notes| notes.pins.count()),
        })
    })
}

/// Why they were set aside only the baseline can tell, so this names just what.
fn set_aside(save: &Save) -> Vec<String> {
    let notes = decoded::notes_on_aside(save);
    let what = notes.iter().filter_map(|note| match (&note.floor, &note.name) {
        (Some(floor), _) => Some(format!("{} of floor {floor:?}", counted(note.count, "cell"))),
        (None, Some(name)) => Some(format!("{} of {name:?}", counted(note.count, "entity edit"))),
        (None, None) => None,
    });
    what.collect()
}

fn details(details: &Details) -> Vec<(&'static str, String)> {
    let seconds = details.play_time_ms / 1000;
    let mut facts = vec![
        ("title", details.title.clone()),
        ("time", time(details.time)),
        ("play time", format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)),
        ("game version", details.game_version.clone()),
        ("thumbnail", counted(details.thumbnail.len(), "byte")),
    ];
    facts.extend(details.pairs.iter().map(|(key, value)| ("value", format!("{key} = {value}"))));
    facts
}

/// Largest first.
fn table(lines: &mut Vec<String>, heading: &str, mut rows: Vec<(usize, String)>) {
    if !rows.is_empty() {
        rows.sort_by_key(|(bytes, _)| std::cmp::Reverse(*bytes));
        lines.extend([String::new(), format!("{:>12}  {heading}", "bytes")]);
        lines.extend(rows.iter().map(|(bytes, what)| format!("{bytes:>12}  {what}")));
    }
}
