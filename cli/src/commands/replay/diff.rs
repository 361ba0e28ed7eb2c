//! `tilevault replay diff`.

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use tilevault::{Level, SaveOptions};

use crate::inspect::diff::{self, shortened};
use crate::outcome::Outcome;
use crate::output::{self, Style};
use crate::replays::{NEEDS_BASELINE, ReplayBaseline, ReplayFile};
use crate::source::Source;

/// Find the first step at which two replays differ, and show the difference
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilevault replay diff host.tvr client.tvr --baseline maps.tv
  tilevault replay diff --json host.tvr client.tvr | jq .state.step

Finding the step needs no baseline. Exits with 1 if the states or the game's own bytes differ.")]
pub struct Diff {
    /// A replay
    before: Source,
    /// Another replay of the same game
    after: Source,
    #[command(flatten)]
    baseline: ReplayBaseline,
    /// List every cell, not only the first ten of a layer, and show long values whole
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct Report {
    /// These two bound the steps that both replays have.
    first_step: u64,
    last_step: u64,
    data: Option<OtherData>,
    state: Option<OtherState>,
}

/// The first step at which the game's own bytes differ, and those in base64.
#[derive(Serialize)]
struct OtherData {
    step: u64,
    before: String,
    after: String,
}

#[derive(Serialize)]
struct OtherState {
    step: u64,
    /// None if the replays cannot be played.
    difference: Option<diff::Report>,
}

impl Diff {
    pub fn run(&self) -> Result<Outcome> {
        let sides = [ReplayFile::read(&self.before)?, ReplayFile::read(&self.after)?];
        sides.iter().for_each(ReplayFile::warn_if_cut);
        let [ours, theirs] = sides.each_ref().map(ReplayFile::steps);
        let (first_step, last_step) = (*ours.start().max(theirs.start()), *ours.end().min(theirs.end()));
        ensure!(
            first_step <= last_step,
            "{} has the steps {} to {}, and {} has none of them",
            self.before,
            ours.start(),
            ours.end(),
            self.after
        );
        let state = sides[0].replay.first_difference(&sides[1].replay);
        let report = Report {
            first_step,
            last_step,
            data: first_other_data(&sides, first_step..=last_step)?,
            state: state.map(|step| self.other_state(&sides, step)).transpose()?,
        };
        self.style.print(&report, |report| report.lines(self.all))?;
        Ok(Outcome::found_if(report.data.is_some() || report.state.is_some()))
    }

    fn other_state(&self, sides: &[ReplayFile; 2], step: u64) -> Result<OtherState> {
        let maps = self.baseline.files();
        if let Some(side) = sides.iter().find(|side| !side.plays_on(&maps)) {
            output::warn(format_args!(
                "{}: the difference is not shown, since {NEEDS_BASELINE}",
                side.source
            ));
            return Ok(OtherState { step, difference: None });
        }
        let whole = |side: &ReplayFile| -> Result<_> {
            Ok(side.world_at(step, &maps)?.save(SaveOptions::new(Level::Low).standalone())?)
        };
        let difference = diff::Report::of_standalone([&whole(&sides[0])?, &whole(&sides[1])?])?;
        Ok(OtherState { step, difference: Some(difference) })
    }
}

fn first_other_data(sides: &[ReplayFile; 2], steps: impl Iterator<Item = u64>) -> Result<Option<OtherData>> {
    for step in steps {
        let data = [sides[0].data(step)?, sides[1].data(step)?];
        if data[0] != data[1] {
            let [before, after] = data.map(|bytes| BASE64_STANDARD.encode(bytes));
            return Ok(Some(OtherData { step, before, after }));
        }
    }
    Ok(None)
}

impl Report {
    fn lines(&self, all: bool) -> Vec<String> {
        let mut lines = vec![format!("both have the steps {} to {}", self.first_step, self.last_step)];
        lines.push(match &self.data {
            None => "the data is the same".into(),
            Some(OtherData { step, before, after }) => {
                let [before, after] = [before, after].map(|text| shortened(format!("{text:?}"), all));
                format!("the data first differs at step {step}: {before} -> {after} in base64")
            }
        });
        let Some(OtherState { step, difference }) = &self.state else {
            lines.push("the states are the same".into());
            return lines;
        };
        let follows_data = self.data.as_ref().is_some_and(|data| data.step <= *step);
        let cause = if follows_data { "other data" } else { "the same data" };
        lines.push(format!("the states first differ at step {step}, after {cause}"));
        match difference {
            Some(difference) if difference.is_empty() => {
                lines.push("they differ only in what diff does not show, such as the floors' order".into());
            }
            _ => lines.extend(difference.iter().flat_map(|difference| difference.lines(all))),
        }
        lines
    }
}
