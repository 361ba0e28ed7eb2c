//! `tilevault update`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::import::files;
use crate::infer::{Finding, Findings, Floors, Overrides, infer};
use crate::outcome::Outcome;
use crate::output::{self, Style, counted, release_name};
use crate::progress;
use crate::saves;

/// Work out the record that carries saves from one release of the maps to the next
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault update v1.tv v2.tv -o v1-v2.tvu
  tilevault update v1.tv v2.tv --overrides v1-v2.txt -o v1-v2.tvu

Lines of an override file (old names first; - means gone, and * as FLOOR means every floor):
  floor OLD NEW
  layer FLOOR OLD NEW
  move FLOOR OLD_Z NEW_Z
  offset FLOOR X,Y [LAYER]
  tileset FLOOR OLD NEW
  tiles FLOOR FIRST[-LAST] NEW_FIRST
  object OLD_KEY NEW_KEY")]
pub struct Update {
    /// The packed maps that players have now
    old: PathBuf,
    /// The packed maps of the new release
    new: PathBuf,
    /// The record to write
    #[arg(short, long, value_name = "RECORD")]
    output: PathBuf,
    /// A text file of decisions that overrule what is found
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct Report {
    file: String,
    bytes: usize,
    from: String,
    to: String,
    rules: usize,
    /// How many cells the update changes, besides what the rules explain.
    changed_cells: u64,
    found: Vec<Line>,
    unsure: Vec<Line>,
    gone: Vec<String>,
}

#[derive(Serialize)]
struct Line {
    statement: String,
    reason: String,
}

impl Update {
    pub fn run(&self) -> Result<Outcome> {
        let (old, new) = (saves::read_packed(&self.old)?, saves::read_packed(&self.new)?);
        ensure!(
            (old.release(), old.objects_digest()) != (new.release(), new.objects_digest()),
            "{} and {} have the same floors and tiles, and the same objects, so saves need no record",
            self.old.display(),
            self.new.display()
        );
        let progress = progress::bar(old.floors().count(), "comparing floors");
        let findings = self.findings(&Floors::of(&old)?, &Floors::of(&new)?, &|| progress.inc(1))?;
        let update = findings.to_record(&old, &new)?;
        let Findings { found, unsure, gone, .. } = findings;
        let bytes = update.save()?;
        drop(progress);
        let inputs = [&self.old, &self.new].into_iter().chain(&self.overrides);
        output::write_file(&self.output, &bytes, inputs.map(PathBuf::as_path))?;

        let line = |Finding { statement, reason }| Line { statement: statement.to_string(), reason };
        let report = Report {
            file: self.output.display().to_string(),
            bytes: bytes.len(),
            from: release_name(update.old_release()),
            to: release_name(update.new_release()),
            rules: update.rules().len() + update.renamed_keys().len(),
            changed_cells: update.changed_cells(),
            found: found.into_iter().map(line).collect(),
            unsure: unsure.into_iter().map(line).collect(),
            gone,
        };
        self.style.print(&report, Report::lines)?;
        Ok(Outcome::Fine)
    }

    fn findings(&self, old: &Floors, new: &Floors, on_floor: &dyn Fn()) -> Result<Findings> {
        let Some(path) = &self.overrides else { return infer(old, new, &Overrides::default(), on_floor) };
        let bytes = saves::read_bytes(path)?;
        files::text(&bytes)
            .and_then(|text| infer(old, new, &Overrides::parse(&text, old, new)?, on_floor))
            .with_context(|| path.display().to_string())
    }
}

impl Report {
    fn lines(&self) -> Vec<String> {
        let listed = |lines: &[Line]| {
            lines.iter().map(|line| format!("{}  # {}", line.statement, line.reason)).collect()
        };
        let parts: [(&str, Vec<String>); 3] = [
            ("Found:", listed(&self.found)),
            (
                "Unsure, and so not in the record; copy a line into the override file to accept it:",
                listed(&self.unsure),
            ),
            ("Gone; edits that need them are set aside:", self.gone.clone()),
        ];
        let mut lines = Vec::new();
        for (heading, items) in parts.into_iter().filter(|(_, items)| !items.is_empty()) {
            lines.push(heading.to_owned());
            lines.extend(items.iter().map(|item| format!("  {item}")));
        }
        let (rules, cells) = (counted(self.rules, "rule"), counted(self.changed_cells, "changed cell"));
        lines.push(format!("{}: {rules}, {cells}, {} bytes", self.file, self.bytes));
        lines
    }
}
