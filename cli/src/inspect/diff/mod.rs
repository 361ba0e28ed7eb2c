//! `tilevault diff`.

mod cells;
mod entities;
mod generated;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Value as Json, json};
use tilevault::internals::base::Name;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::delta::{Delta, Fate, FloorDelta, LayerDelta};
use tilevault::internals::format::{Save, decode};
use tilevault::internals::state::{Baseline, State};

use self::cells::LayerCells;
use super::release::Release;
use super::{decoded, describe};
use crate::outcome::Outcome;
use crate::output::Style;
use crate::saves::ReleaseFiles;
use crate::source::Source;

/// How many characters of a value are shown to people.
const SHOWN_CHARACTERS: usize = 120;

/// Show what differs between two saves, or between packed maps and a save
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault diff maps.tv player.sav
  tilevault diff monday.sav tuesday.sav --baseline maps.tv

Two saves compare without their baseline too; what one of them left alone then shows as \"shipped\".
Exits with 1 if they differ.")]
pub struct Diff {
    /// A save, packed maps, or STORE#NAME
    before: Source,
    /// A save, packed maps, or STORE#NAME
    after: Source,
    #[command(flatten)]
    release: ReleaseFiles,
    /// List every cell, not only the first ten of a layer, and show long values whole
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    style: Style,
}

#[derive(Default, Serialize)]
pub struct Report {
    /// Whether the saves were compared without a baseline, so that null means "as shipped".
    edits_only: bool,
    changes: Vec<Change>,
    layers: Vec<LayerCells>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pins: Vec<LayerCells>,
}

#[derive(Serialize)]
struct Change {
    /// From the outside in, as in `["floor", "cellar", "background"]`.
    path: Vec<String>,
    before: Json,
    after: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<entities::Label>,
    #[serde(skip)]
    absence: Absence,
}

/// What it means that a side is null.
#[derive(Clone, Copy, PartialEq)]
enum Absence {
    /// That it is as shipped, if the saves were compared without a baseline. Otherwise that there is none.
    Unsaid,
    /// That there is none, since both sides hold all of the thing around this value.
    Lacking,
    /// That it is as the game's generator makes it.
    Generated,
}

impl Diff {
    pub fn run(&self) -> Result<Outcome> {
        let (edits_only, [before, after]) = self.sides()?;
        let mut report = Report { edits_only, ..Report::default() };
        report.compare(&before, &after);
        self.style.print(&report, |report| report.lines(self.all))?;
        Ok(Outcome::found_if(!report.is_empty()))
    }

    /// Both as deltas from one thing: from nothing, or with no baseline at hand from the one that they share.
    fn sides(&self) -> Result<(bool, [Delta; 2])> {
        let sides =
            [(&self.before, decoded::read(&self.before)?), (&self.after, decoded::read(&self.after)?)];
        let mut release = Release::read(&self.release)?;
        let [first, second] = sides.each_ref().map(|(_, save)| save.head.stamp);
        if release.baseline.is_none() && (first.is_some() || second.is_some()) {
            let Some((source, save)) = sides.iter().find(|(_, save)| decoded::stands_alone(save)) else {
                ensure!(
                    first.map(|stamp| stamp.release.maps) == second.map(|stamp| stamp.release.maps),
                    "{} and {} were not saved on the same maps; give --baseline",
                    self.before,
                    self.after
                );
                return Ok((true, sides.map(|(_, save)| save.delta)));
            };
            release.baseline = Some(Baseline::new(release.load_file(source, save.clone())?.state));
        }
        let whole = |(source, save): (&Source, Save)| -> Result<Delta> {
            Ok(Delta::between(&State::default(), &release.load_file(source, save)?.state))
        };
        let [before, after] = sides.map(whole);
        Ok((false, [before?, after?]))
    }
}

/// Pairs the items of both sides by key.
fn paired<K: Ord, T>(sides: [impl Iterator<Item = (K, T)>; 2]) -> BTreeMap<K, [Option<T>; 2]> {
    let mut pairs = BTreeMap::<K, [Option<T>; 2]>::new();
    for (side, items) in sides.into_iter().enumerate() {
        items.for_each(|(key, item)| pairs.entry(key).or_default()[side] = Some(item));
    }
    pairs
}

/// Cuts a long text short, unless `all` is asked for.
pub fn shortened(text: String, all: bool) -> String {
    if all || text.chars().count() <= SHOWN_CHARACTERS {
        text
    } else {
        format!("{text:.SHOWN_CHARACTERS$}...")
    }
}

impl Report {
    /// What differs between two saves that stand alone.
    pub fn of_standalone(saves: [&[u8]; 2]) -> Result<Self> {
        let [before, after] = saves.map(|bytes| -> Result<Delta> {
            let (save, _) = decode(bytes, &mut Budget::default())?;
            Ok(Delta::between(&State::default(), &Release::default().load(save)?.state))
        });
        let mut report = Self::default();
        report.compare(&before?, &after?);
        Ok(report)
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.layers.is_empty() && self.pins.is_empty()
    }

    fn compare(&mut self, before: &Delta, after: &Delta) {
        let sides = [before, after];
        for (id, floors) in paired(sides.map(|delta| delta.floors.iter().map(|floor| (&floor.id, floor)))) {
            self.compare_floors(id, floors);
        }
        self.compare_named("variable", sides.map(|delta| &delta.variables[..]), describe::value);
        self.compare_named("section", sides.map(|delta| &delta.sections[..]), describe::section);
        for chunks in
            paired(sides.map(|delta| delta.entities.iter().map(|chunk| (chunk.number, chunk)))).into_values()
        {
            self.compare_chunks(chunks);
        }
        let dropped = sides.map(|delta| json!(delta.retired.as_ref().map(describe::entities::dropped)));
        self.compare_values(&["dropped_chunks"], dropped);
        for (key, queues) in
            paired(sides.map(|delta| delta.events.iter().map(|queue| (&queue.schema.key, queue))))
        {
            self.compare_queues(key, queues.map(|queue| queue.map(|queue| &**queue)));
        }
        self.compare_values(&["tick"], sides.map(|delta| delta.tracking.tick.into()));
    }

    /// A description without the fields that only name the thing.
    fn settings(&self, mut description: Option<Json>, naming: &[&str]) -> Json {
        if let Some(Json::Object(fields)) = &mut description {
            let tells =
                |field: &str, value: &Json| field != "change" || self.edits_only && value != "changed";
            fields.retain(|field, value| !naming.contains(&field.as_str()) && tells(field, value));
        }
        // Without a baseline, a thing that one save leaves alone is one in which it changes nothing.
        description.unwrap_or(if self.edits_only { json!({}) } else { Json::Null })
    }

    fn compare_named<T>(&mut self, kind: &str, sides: [&[(Name, Option<T>)]; 2], describe: fn(&T) -> Json) {
        for (name, entries) in paired(sides.map(|entries| entries.iter().map(|(name, entry)| (name, entry))))
        {
            let described =
                |entry: &Option<T>| entry.as_ref().map_or(json!({ "change": "removed" }), describe);
            self.compare_values(&[kind, name], entries.map(|entry| entry.map_or(Json::Null, described)));
        }
    }

    fn compare_values(&mut self, path: &[&str], [before, after]: [Json; 2]) {
        if let (Json::Object(was), Json::Object(is)) = (&before, &after) {
            for field in was.keys().chain(is.keys()).collect::<BTreeSet<_>>() {
                self.compare_values(
                    &[path, &[field]].concat(),
                    [before[field].clone(), after[field].clone()],
                );
            }
        } else if before != after {
            self.note(path, [before, after], Absence::Unsaid);
        }
    }

    fn compare_floors(&mut self, id: &str, floors: [Option<&FloorDelta>; 2]) {
        self.compare_values(
            &["floor", id],
            floors.map(|floor| self.settings(floor.map(describe::floors::floor), &["id"])),
        );
        if !self.edits_only && floors.iter().any(Option::is_none) {
            return;
        }
        let layers = floors.map(|floor| {
            floor.into_iter().flat_map(|floor| &floor.layers).map(|layer| {
                let label = layer.name.as_ref().map_or(format!("z {}", layer.z), Name::to_string);
                ((label, layer.name.is_some(), layer.fate == Fate::Removed), layer)
            })
        });
        for ((label, ..), layers) in paired(layers) {
            let plain_edit = |layer: &LayerDelta| {
                layer.fate == Fate::Changed && layer.resized.is_none() && layer.renamed.is_none()
            };
            let described =
                layers.map(|layer| layer.filter(|layer| !plain_edit(layer)).map(describe::floors::layer));
            self.compare_values(
                &["floor", id, "layer", &label],
                described.map(|layer| self.settings(layer, &["name"])),
            );
            if self.edits_only || layers.iter().all(Option::is_some) {
                self.compare_cells(id, layers);
            }
        }
    }

    pub fn lines(&self, all: bool) -> Vec<String> {
        let word_for = |absence| match absence {
            Absence::Unsaid if self.edits_only => "shipped",
            Absence::Generated => "generated",
            _ => "none",
        };
        let show = |value: &Json, absence| match value {
            Json::Null => word_for(absence).to_owned(),
            value => shortened(value.to_string(), all),
        };
        let mut lines = Vec::new();
        for (noun, layers) in [("cell", &self.layers), ("pin", &self.pins)] {
            lines.extend(layers.iter().flat_map(|layer| layer.lines(noun, word_for(Absence::Unsaid), all)));
        }
        for Change { path, before, after, object, absence } in &self.changes {
            let is_brief = !self.edits_only && !all && *absence != Absence::Generated;
            let change = match (before, after) {
                (Json::Null, Json::Object(_)) if is_brief => "added".to_owned(),
                (Json::Object(_), Json::Null) if is_brief => "removed".to_owned(),
                _ => format!("{} -> {}", show(before, *absence), show(after, *absence)),
            };
            let label = object.as_ref().map_or(String::new(), |label| format!(" ({label})"));
            lines.push(format!("{}: {change}{label}", path.join(" ")));
        }
        lines
    }
}
