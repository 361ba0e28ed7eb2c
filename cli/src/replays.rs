//! Opens, describes and plays replays, as a game does.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tilevault::{Replay, ReplayInfo, World};

use crate::output::{self, Style, counted};
use crate::saves::ReleaseFiles;
use crate::seal;
use crate::source::Source;

/// The maps on which to play a replay. No update record applies, since a patch fits only the state that it came from.
#[derive(clap::Args)]
pub struct ReplayBaseline {
    /// The packed maps that a replay was recorded on
    #[arg(short, long, value_name = "PACK")]
    baseline: Option<PathBuf>,
}

impl ReplayBaseline {
    pub fn files(&self) -> ReleaseFiles {
        ReleaseFiles { baseline: self.baseline.clone(), updates: Vec::new() }
    }
}

pub struct ReplayFile<'a> {
    pub source: &'a Source,
    pub replay: Replay,
}

#[derive(Serialize)]
pub struct Description {
    file: String,
    bytes: u64,
    kind: &'static str,
    steps: u64,
    first_step: u64,
    last_step: u64,
    key_frames: u64,
    /// The game's own, in all steps together.
    data_bytes: u64,
    needs_baseline: bool,
    sealed: bool,
    /// The offset after the last whole step, if any bytes follow it.
    cut_at: Option<u64>,
}

impl<'a> ReplayFile<'a> {
    pub fn read(source: &'a Source) -> Result<Self> {
        Self::of_bytes(source, &source.read()?)
    }

    pub fn of_bytes(source: &'a Source, bytes: &[u8]) -> Result<Self> {
        Ok(Self {
            source,
            replay: Replay::load(&seal::new_world()?, bytes).with_context(|| source.to_string())?,
        })
    }

    pub fn steps(&self) -> RangeInclusive<u64> {
        let info = self.replay.info();
        info.first_step..=info.last_step
    }

    pub fn data(&self, step: u64) -> Result<&[u8]> {
        self.replay.data(step).with_context(|| self.source.to_string())
    }

    pub fn warn_if_cut(&self) {
        if let Some(cut) = cut(&self.replay.info()) {
            output::warn(format_args!("{}: {cut}", self.source));
        }
    }

    pub fn ensure_plays_on(&self, files: &ReleaseFiles) -> Result<()> {
        ensure!(self.plays_on(files), "{}: {NEEDS_BASELINE}", self.source);
        Ok(())
    }

    pub fn plays_on(&self, files: &ReleaseFiles) -> bool {
        files.baseline.is_some() || !self.replay.info().needs_baseline
    }

    /// The game as it was at a step.
    pub fn world_at(&self, step: u64, files: &ReleaseFiles) -> Result<World> {
        self.ensure_plays_on(files)?;
        let world = files.create_world()?;
        world.seek_replay(&self.replay, step).with_context(|| self.source.to_string())?;
        world.set_seal_key(seal::key_if(self.replay.info().is_sealed)?)?;
        Ok(world)
    }

    pub fn describe(&self, style: &Style) -> Result<()> {
        style.print(&self.description()?, Description::lines)
    }

    pub fn description(&self) -> Result<Description> {
        let info = self.replay.info();
        Ok(Description {
            file: self.source.to_string(),
            bytes: info.size,
            kind: "replay",
            steps: info.last_step - info.first_step + 1,
            first_step: info.first_step,
            last_step: info.last_step,
            key_frames: info.key_frames,
            data_bytes: self.steps().map(|step| Ok(self.data(step)?.len() as u64)).sum::<Result<_>>()?,
            needs_baseline: info.needs_baseline,
            sealed: info.is_sealed,
            cut_at: cut_at(&info),
        })
    }
}

pub const NEEDS_BASELINE: &str = "playing it needs the maps that it was recorded on; give --baseline";

fn cut_at(info: &ReplayInfo) -> Option<u64> {
    (info.unread_bytes > 0).then(|| info.size - info.unread_bytes)
}

/// Says where a replay stops, if that is before the end of its file.
pub fn cut(info: &ReplayInfo) -> Option<String> {
    cut_at(info).map(|at| format!("it is cut short or damaged at byte {at}, after step {}", info.last_step))
}

impl Description {
    fn lines(&self) -> Vec<String> {
        let mut facts = vec![
            ("file", format!("{}, {} bytes", self.file, self.bytes)),
            ("kind", self.kind.into()),
            ("steps", format!("{}, from {} to {}", self.steps, self.first_step, self.last_step)),
            ("key frames", self.key_frames.to_string()),
            ("data", counted(self.data_bytes, "byte")),
            ("baseline", if self.needs_baseline { "needed" } else { "none" }.into()),
        ];
        facts.extend(self.sealed.then(|| ("sealed", "yes".into())));
        facts.extend(self.cut_at.map(|at| {
            ("cut short", format!("at byte {at}, with {} unread", counted(self.bytes - at, "byte")))
        }));
        output::labelled(facts)
    }
}
