//! Recording a replay.

use super::snapshot::Snapshot;
use super::transport::checked;
use super::vault::{LastSteps, SaveOptions, Step, Track};
use crate::base::SealKey;
use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::{MAX_VALUE_BYTES, check_size};
use crate::state;
use crate::storage::{AppendedFile, Disk, write_atomically};
use std::path::Path;

type Sink = Box<dyn FnMut(&[u8]) -> Result + Send>;

/// Records a game as a [`Replay`](crate::Replay), a step for each turn or tick.
///
/// It takes snapshots and holds no world's lock, so it can run on a worker. Its options are a [`Level`](crate::Level), and
/// perhaps [`standalone`](SaveOptions::standalone) for a replay that plays without the baseline.
///
/// ```
/// use tilevault::{Level, Recorder, Replay, World};
///
/// let world = World::new()?;
/// let mut recorder = Recorder::in_memory(100, Level::Low)?;
/// for turn in 0..3 {
///     world.set_variable("turn", turn)?;
///     recorder.add(&world.snapshot()?, b"north")?;
/// }
///
/// let replay = Replay::load(&world, &recorder.save()?)?;
/// world.seek_replay(&replay, 1)?;
/// assert_eq!(world.variable::<i64>("turn")?, 1);
/// assert_eq!(replay.data(1)?, b"north");
/// # Ok::<(), tilevault::Error>(())
/// ```
pub struct Recorder {
    options: SaveOptions,
    last: Option<state::Snapshot>,
    destination: Destination,
}

enum Destination {
    Stream { write: Sink, track: Track },
    Memory(Box<LastSteps>),
}

impl Recorder {
    /// Writes each step to a file as it is added, and replaces a file that is there. After a crash, the file plays up to
    /// its last whole step.
    pub fn to_file(path: impl AsRef<Path>, options: impl Into<SaveOptions>) -> Result<Self> {
        Self::new(options.into(), || {
            let mut file = AppendedFile::create(checked("path", path.as_ref())?)?;
            Ok(Destination::stream(Box::new(move |bytes| file.append(bytes))))
        })
    }

    /// Gives `write` the bytes of each step, in one call. The replay is all of them end to end. If it fails, it must keep
    /// none of them, and the step is not recorded.
    pub fn to_callback(
        mut write: impl FnMut(&[u8]) -> Result + Send + 'static,
        options: impl Into<SaveOptions>,
    ) -> Result<Self> {
        let write = Box::new(move |bytes: &[u8]| write(bytes).map_err(Error::into_refusal));
        Self::new(options.into(), || Ok(Destination::stream(write)))
    }

    /// Keeps only the last `steps`, for [`Self::save`] to write when a bug has shown.
    pub fn in_memory(steps: usize, options: impl Into<SaveOptions>) -> Result<Self> {
        ensure!(steps > 0, InvalidArgument, "steps is 0");
        Self::new(options.into(), || Ok(Destination::Memory(Box::new(LastSteps::new(steps)))))
    }

    fn new(options: SaveOptions, open: impl FnOnce() -> Result<Destination>) -> Result<Self> {
        ensure!(
            options.patch_scope()?.is_all(),
            InvalidArgument,
            "a replay holds the whole world, and takes no scope"
        );
        Ok(Self { options, last: None, destination: open()? })
    }

    /// Adds a step that leads to this snapshot, with any bytes of the game's own, such as its input. The first is step 0.
    pub fn add(&mut self, snapshot: &Snapshot, data: &[u8]) -> Result {
        check_size("a step's data", data.len(), MAX_VALUE_BYTES)?;
        let after = &snapshot.0;
        let keeps_key =
            |last: &state::Snapshot| SealKey::are_same(last.seal_key.as_ref(), after.seal_key.as_ref());
        ensure!(
            self.last.as_ref().is_none_or(keeps_key),
            InvalidArgument,
            "the snapshot has another seal key than the steps before it; record a new replay"
        );
        let step = Step::between(self.last.as_ref(), after, data, &self.options)?;
        match &mut self.destination {
            Destination::Memory(steps) => steps.add(step, after)?,
            Destination::Stream { write, track } => {
                let mut bytes = Vec::new();
                let next = track.put(&mut bytes, &step, after, &self.options)?;
                write(&bytes)?;
                *track = next;
            }
        }
        // The terrain is left out, so that the game can free it.
        self.last = Some(state::Snapshot {
            state: after.state.clone(),
            seal_key: after.seal_key,
            ..Default::default()
        });
        Ok(())
    }

    /// The steps that a recorder [in memory](Self::in_memory) has now, as a replay. They keep their numbers.
    pub fn save(&self) -> Result<Vec<u8>> {
        let Destination::Memory(steps) = &self.destination else {
            return Err(error!(WrongType, "this recorder writes each step at once, and keeps none to save"));
        };
        ensure!(!steps.is_empty(), End, "the recorder has no step yet");
        steps.to_replay(&self.options)
    }

    /// Like [`Self::save`], to a file. After a crash the file is the old or the new one.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result {
        write_atomically(&Disk, checked("path", path.as_ref())?, &self.save()?)
    }
}

impl Destination {
    fn stream(write: Sink) -> Self {
        Self::Stream { write, track: Track::starting_at(0) }
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Recorder").finish_non_exhaustive()
    }
}
