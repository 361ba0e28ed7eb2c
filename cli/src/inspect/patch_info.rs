//! `tilevault info` of a patch.

use anyhow::{Context, Result};
use serde::Serialize;
use tilevault::internals::base::Name;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::delta::FloorDelta;
use tilevault::internals::delta::patch::{FloorScope, Patch, PatchScope, Start};
use tilevault::internals::format::patch::{decode, is_sealed};

use crate::output::{self, Style};
use crate::seal;

#[derive(Serialize)]
struct Report {
    file: String,
    bytes: usize,
    sealed: bool,
    kind: &'static str,
    /// `world`, or for a catch-up patch `baseline` or `nothing`.
    start: &'static str,
    /// None if it covers everything.
    scope: Option<Scope>,
    cells: u64,
    /// The components that only get another value.
    values: usize,
    /// The entities that change in any other way.
    entities: usize,
    variables: usize,
    sections: usize,
    /// Those that it adds.
    events: usize,
    /// The tick that it leads to, if it changes the tracking.
    tick: Option<u64>,
    set_aside: bool,
}

/// A list that is None stands for all.
#[derive(Serialize)]
struct Scope {
    floors: Option<Vec<Floor>>,
    clusters: Option<Vec<String>>,
    types: Option<Vec<String>>,
    variables: bool,
    sections: bool,
    events: bool,
}

#[derive(Serialize)]
struct Floor {
    id: String,
    /// Each is x, y, width and height. None is the whole floor.
    areas: Option<Vec<[i64; 4]>>,
}

pub fn describe(file: String, bytes: &[u8], style: &Style) -> Result<()> {
    let patch = decode(bytes, seal::key().as_ref(), &mut Budget::default()).with_context(|| file.clone())?;
    style.print(&Report::new(file, bytes, &patch), Report::lines)
}

impl Report {
    fn new(file: String, bytes: &[u8], patch: &Patch) -> Self {
        let few_cells = patch.few_cells.iter().map(|layer| layer.cells.count());
        let added = patch.events.iter().flat_map(|queue| &queue.added);
        Self {
            file,
            bytes: bytes.len(),
            sealed: is_sealed(bytes),
            kind: "patch",
            start: match patch.start {
                Start::World => "world",
                Start::Baseline => "baseline",
                Start::Nothing => "nothing",
            },
            scope: (!patch.scope.is_all()).then(|| Scope::new(&patch.scope)),
            cells: few_cells.chain(patch.edits.floors.iter().map(FloorDelta::cell_count)).sum(),
            values: patch.values.iter().map(|values| values.numbered.len() + values.keyed.len()).sum(),
            entities: (patch.edits.entities.iter())
                .map(|chunk| (chunk.slots & (chunk.body.occupied | chunk.shipped)).count())
                .sum(),
            variables: patch.edits.variables.len(),
            sections: patch.sections.len(),
            events: added.map(|(_, events)| events.len()).sum(),
            tick: patch.tracking.as_ref().map(|tracking| tracking.tick),
            set_aside: patch.set_aside.is_some(),
        }
    }

    fn lines(&self) -> Vec<String> {
        let kind = match self.start {
            "world" => "patch",
            "baseline" => "catch-up patch, from the baseline",
            _ => "catch-up patch, from nothing",
        };
        let mut facts = vec![("file", format!("{}, {} bytes", self.file, self.bytes)), ("kind", kind.into())];
        let scope = self.scope.as_ref().map_or(vec!["everything".into()], Scope::lines);
        facts.extend(scope.into_iter().map(|line| ("scope", line)));
        let counts = [
            ("cells", self.cells),
            ("values", self.values as u64),
            ("entities", self.entities as u64),
            ("variables", self.variables as u64),
            ("sections", self.sections as u64),
            ("events", self.events as u64),
        ];
        facts.extend(
            counts.into_iter().filter(|(_, count)| *count > 0).map(|(what, count)| (what, count.to_string())),
        );
        facts.extend(self.tick.map(|tick| ("tick", tick.to_string())));
        facts.extend(self.set_aside.then(|| ("set aside", "replaced".into())));
        output::labelled(facts)
    }
}

impl Scope {
    fn new(scope: &PatchScope) -> Self {
        let floor = |(id, scope): (&Name, &FloorScope)| Floor {
            id: id.to_string(),
            areas: match scope {
                FloorScope::Whole => None,
                FloorScope::Areas(rects) => Some(Vec::from_iter(
                    rects
                        .iter()
                        .map(|rect| [rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top]),
                )),
            },
        };
        let [clusters, types] = [&scope.clusters, &scope.types]
            .map(|names| names.as_ref().map(|names| names.iter().map(Name::to_string).collect()));
        Self {
            floors: scope.floors.as_ref().map(|floors| floors.iter().map(floor).collect()),
            clusters,
            types,
            variables: scope.has_variables,
            sections: scope.has_sections,
            events: scope.has_events,
        }
    }

    fn lines(&self) -> Vec<String> {
        let floors = self.floors.as_ref().map(|floors| floors.iter().map(Floor::text).collect());
        let lists = [("floors", &floors), ("clusters", &self.clusters), ("types", &self.types)];
        let mut lines = Vec::from_iter(lists.map(|(what, names)| match names {
            None => format!("all {what}"),
            Some(names) if names.is_empty() => format!("no {what}"),
            Some(names) => format!("{what}: {}", names.join(", ")),
        }));
        let others = [("variables", self.variables), ("sections", self.sections), ("events", self.events)];
        lines.push(others.map(|(what, has)| format!("{}{what}", if has { "" } else { "no " })).join(", "));
        lines
    }
}

impl Floor {
    fn text(&self) -> String {
        let areas =
            self.areas.iter().flatten().map(|[x, y, width, height]| format!(" ({x},{y},{width},{height})"));
        self.id.clone() + &String::from_iter(areas)
    }
}
