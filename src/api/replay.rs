//! Playing a replay.

use super::transport::checked;
use super::vault::{self, LoadOptions, Playback};
use super::world::World;
use crate::base::error::{Result, error};
use crate::base::limits::{Budget, Limits, with_exact_capacity};
use crate::delta::patch::Start;
use crate::format::container::REPLAY_MAGIC;
use crate::format::replay::Steps;
use crate::storage::{Disk, read_file};
use parking_lot::Mutex;
use std::path::Path;

/// A game that a [`Recorder`](crate::Recorder) recorded. Playing it needs the baseline, but none of the game's logic.
pub struct Replay {
    steps: Steps,
    limits: Limits,
    needs_baseline: bool,
    playback: Mutex<Playback>,
}

/// What a replay says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReplayInfo {
    /// The number of its first step. It is 0, unless a recorder in memory has dropped older ones.
    pub first_step: u64,
    /// The number of its last whole step.
    pub last_step: u64,
    /// How many steps hold the whole state, from which a seek starts.
    pub key_frames: u64,
    /// In bytes.
    pub size: u64,
    /// The bytes after the last whole step, which are there if the file is cut short or damaged.
    pub unread_bytes: u64,
    /// Whether only a world with the game's baseline can play it.
    pub needs_baseline: bool,
    /// Whether loading it takes a key.
    pub is_sealed: bool,
}

impl Replay {
    /// The bytes that every replay starts with.
    pub const MAGIC: &[u8; 4] = REPLAY_MAGIC;

    /// Loads a copy of a replay's bytes. One that is cut short or damaged has the whole steps before that place.
    ///
    /// Of the world it takes only the [seal key](World::set_seal_key).
    pub fn load(world: &World, bytes: &[u8]) -> Result<Self> {
        Self::load_with(world, bytes, &LoadOptions::new())
    }

    /// Like [`Self::load`], with the limits that hold for each seek.
    pub fn load_with(world: &World, bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        let mut copy = with_exact_capacity(bytes.len())?;
        copy.extend_from_slice(bytes);
        Self::of_bytes(world, copy, options.limits)
    }

    /// Like [`Self::load_with`], from a file, which is read whole.
    pub fn load_file(world: &World, path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        let path = checked("path", path.as_ref())?;
        Self::of_bytes(world, read_file(&Disk, path)?, options.limits)
            .map_err(|error| error.within(format_args!("{path:?}")))
    }

    fn of_bytes(world: &World, bytes: Vec<u8>, limits: Limits) -> Result<Self> {
        let steps = Steps::read(bytes, world.seal_key()?.as_ref(), &mut Budget::new(limits))?;
        let start = Playback::key_frame(&steps, 0, limits)
            .map_err(|error| error.within("the replay's first step"))?
            .start;
        Ok(Self { steps, limits, needs_baseline: start == Start::Baseline, playback: Mutex::default() })
    }

    /// Its steps and its size.
    pub fn info(&self) -> ReplayInfo {
        let steps = &self.steps;
        ReplayInfo {
            first_step: steps.first,
            last_step: steps.first + steps.count() as u64 - 1,
            key_frames: steps.key_frames.len() as u64,
            size: steps.size() as u64,
            unread_bytes: steps.unread as u64,
            needs_baseline: self.needs_baseline,
            is_sealed: steps.is_sealed,
        }
    }

    fn index_of(&self, step: u64) -> Result<usize> {
        let ReplayInfo { first_step, last_step, .. } = self.info();
        let index = (first_step..=last_step).contains(&step).then(|| (step - first_step) as usize);
        index.ok_or_else(|| {
            error!(OutOfBounds, "the replay has the steps {first_step} to {last_step}, and no step {step}")
        })
    }

    /// The game's own bytes of a step.
    pub fn data(&self, step: u64) -> Result<&[u8]> {
        Ok(self.steps.get(self.index_of(step)?).data)
    }

    /// The first step that both replays have, and at which their states differ. It needs no baseline.
    pub fn first_difference(&self, other: &Self) -> Option<u64> {
        let [ours, theirs] = [self, other].map(Self::info);
        let digest = |replay: &Self, step: u64| replay.steps.get((step - replay.steps.first) as usize).digest;
        let mut shared = ours.first_step.max(theirs.first_step)..=ours.last_step.min(theirs.last_step);
        shared.find(|step| digest(self, *step) != digest(other, *step))
    }
}

impl World {
    /// Makes the world what a recorded game was at a step, as [`Self::restore`] would.
    ///
    /// The step after the last seek's costs one patch, and the one before it a few. Any other starts from a key frame.
    pub fn seek_replay(&self, replay: &Replay, step: u64) -> Result {
        let (index, baseline) = (replay.index_of(step)?, self.live(|live| Ok(live.baseline.clone()))?);
        // Another thread that seeks meanwhile starts from a key frame, and need not wait.
        let mut playback = std::mem::take(&mut *replay.playback.lock());
        let state = playback.state_at(&replay.steps, index, baseline.as_deref(), replay.limits);
        *replay.playback.lock() = playback;
        vault::restore(
            &self.key,
            state.map_err(|error| error.within(format_args!("step {step} of the replay")))?,
        )
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("Replay").field(&self.info()).finish()
    }
}
