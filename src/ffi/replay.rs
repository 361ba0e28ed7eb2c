//! Replays

use super::options::{load_options, save_options};
use super::prelude::*;
use super::save::callback;
use crate::api::{Recorder, Replay};

/// Records a game as a replay, a step for each turn or tick. It takes snapshots and holds no world's lock, so it can run
/// on a worker. It does one call at a time, and a second one meanwhile is TV_ERROR_BUSY.
pub type tv_recorder = u64;

/// A recorded game. Playing it needs the baseline, but none of the game's logic.
pub type tv_replay = u64;

/// What a replay says of itself.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_replay_info {
    pub struct_size: usize,
    /// Not 0 if only a world with the game's baseline can play it.
    pub needs_baseline: u32,
    /// Not 0 if loading it takes a key.
    pub is_sealed: u32,
    /// 0, unless a recorder in memory has dropped older steps.
    pub first_step: u64,
    pub last_step: u64,
    /// How many steps hold the whole state, from which a seek starts.
    pub key_frames: u64,
    /// In bytes.
    pub size: u64,
    /// The bytes after the last whole step, which are there if the file is cut short or damaged.
    pub unread_bytes: u64,
}

impl Growing for tv_replay_info {
    const FIRST_SIZE: usize = args::size_through!(unread_bytes);
}

impl Lent for Mutex<Recorder> {
    const KIND: HandleKind = HandleKind::Recorder;
}

impl Lent for Replay {
    const KIND: HandleKind = HandleKind::Replay;
}

/// Creates a recorder that writes each step to a file as it is added, and replaces a file that is there. After a crash,
/// the file plays up to its last whole step. options may be NULL, or have TV_SAVE_STANDALONE for a replay that plays
/// without the baseline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_recorder_create_file(
    level: u32,
    options: *const tv_save_options,
    path: *const c_char,
    out: *mut tv_recorder,
) -> tv_status {
    guard(|| {
        let out = Out::new(out, "out")?;
        out.set(lend(Recorder::to_file(args::text(path, "path")?, save_options(level, options)?)?)?)
    })
}

/// Like tv_recorder_create_file, but gives `write` the bytes of each step, in one call. The replay is all of them end to
/// end. If it fails, it must keep none of them, and the step is not recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_recorder_create_to(
    level: u32,
    options: *const tv_save_options,
    write: tv_write_fn,
    user: *mut c_void,
    out: *mut tv_recorder,
) -> tv_status {
    guard(|| {
        let (out, user) = (Out::new(out, "out")?, User::new(user));
        ensure!(write.is_some(), NullPointer, "write is NULL");
        let write = move |bytes: &[u8]| callback(write, user.pointer())?(bytes);
        out.set(lend(Recorder::to_callback(write, save_options(level, options)?)?)?)
    })
}

/// Like tv_recorder_create_file, but keeps only the last `steps`, in memory, to be saved when a bug has shown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_recorder_create(
    level: u32,
    options: *const tv_save_options,
    steps: usize,
    out: *mut tv_recorder,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(lend(Recorder::in_memory(steps, save_options(level, options)?)?)?))
}

/// Frees the recorder, and closes its file. Every step has been written already.
#[unsafe(no_mangle)]
pub extern "C" fn tv_recorder_destroy(recorder: tv_recorder) -> tv_status {
    guard(|| objects::destroy::<Mutex<Recorder>>(recorder))
}

/// Adds a step that leads to the snapshot, with any bytes of the game's own, such as its input. The first is step 0.
/// The snapshot may be destroyed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_recorder_add(
    recorder: tv_recorder,
    snapshot: tv_snapshot,
    bytes: *const c_void,
    length: usize,
) -> tv_status {
    guard(|| {
        with_recorder(recorder, |recorder| {
            recorder.add(&*snapshot::open(snapshot)?, args::value(bytes, length)?)
        })
    })
}

/// Hands the steps that a recorder in memory has now to a callback, as one replay. They keep their numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_recorder_save_to(
    recorder: tv_recorder,
    write: tv_write_fn,
    user: *mut c_void,
) -> tv_status {
    guard(|| callback(write, user)?(&with_recorder(recorder, |recorder| recorder.save())?))
}

/// Like tv_recorder_save_to, to a file. After a crash the file is the old or the new one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_recorder_save_file(recorder: tv_recorder, path: *const c_char) -> tv_status {
    guard(|| with_recorder(recorder, |recorder| recorder.save_file(args::text(path, "path")?)))
}

/// Loads a copy of a replay's bytes. One that is cut short or damaged has the whole steps before that place.
/// The world only lends its seal key. options may be NULL, and its limits hold for each seek.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_replay_load(
    world: tv_world,
    bytes: *const u8,
    length: usize,
    options: *const tv_load_options,
    out: *mut tv_replay,
) -> tv_status {
    guard(|| {
        let (out, bytes) = (Out::new(out, "out")?, args::slice(bytes, length, "bytes")?);
        out.set(objects::create(Replay::load_with(
            &*handles::world(world)?,
            bytes,
            &load_options(options)?,
        )?)?)
    })
}

/// Like tv_replay_load, from a file, which is read whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_replay_load_file(
    world: tv_world,
    path: *const c_char,
    options: *const tv_load_options,
    out: *mut tv_replay,
) -> tv_status {
    guard(|| {
        let (out, path) = (Out::new(out, "out")?, args::text(path, "path")?);
        out.set(objects::create(Replay::load_file(&*handles::world(world)?, path, &load_options(options)?)?)?)
    })
}

/// Frees the replay.
#[unsafe(no_mangle)]
pub extern "C" fn tv_replay_destroy(replay: tv_replay) -> tv_status {
    guard(|| objects::destroy::<Replay>(replay))
}

/// Gives its steps and its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_replay_get_info(replay: tv_replay, out: *mut tv_replay_info) -> tv_status {
    guard(|| {
        let crate::ReplayInfo {
            first_step,
            last_step,
            key_frames,
            size,
            unread_bytes,
            needs_baseline,
            is_sealed,
        } = objects::get::<Replay>(replay)?.info();
        let info = tv_replay_info {
            struct_size: 0,
            needs_baseline: needs_baseline.into(),
            is_sealed: is_sealed.into(),
            first_step,
            last_step,
            key_frames,
            size,
            unread_bytes,
        };
        args::write_struct(out, info)
    })
}

/// Gives the game's own bytes of a step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_replay_get_data(
    replay: tv_replay,
    step: u64,
    buffer: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| Buffer::new(buffer.cast(), capacity, length)?.fill(objects::get::<Replay>(replay)?.data(step)?))
}

/// Makes a world what the game was at a step, as tv_world_restore would. The step after the last seek's costs one patch,
/// and the one before it a few. Any other starts from a key frame.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_seek_replay(world: tv_world, replay: tv_replay, step: u64) -> tv_status {
    guard(|| handles::world(world)?.seek_replay(&*objects::get(replay)?, step))
}

/// Gives the first step that both replays have, and at which their states differ. With none it is TV_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_replay_find_difference(
    replay: tv_replay,
    other: tv_replay,
    out: *mut u64,
) -> tv_status {
    guard(|| {
        let (out, other) = (Out::new(out, "out")?, objects::get::<Replay>(other)?);
        let step = objects::get::<Replay>(replay)?.first_difference(&other);
        out.set(step.ok_or_else(|| error!(NotFound, "the replays agree at every step that both have"))?)
    })
}

fn lend(recorder: Recorder) -> Result<tv_recorder> {
    objects::create(Mutex::new(recorder))
}

/// It never waits, since the call that has the recorder may be the one whose callback is calling.
fn with_recorder<R>(recorder: tv_recorder, work: impl FnOnce(&mut Recorder) -> Result<R>) -> Result<R> {
    let lent = objects::get::<Mutex<Recorder>>(recorder)?;
    let mut recorder = lent.try_lock().ok_or_else(|| error!(Busy, "another call is using the recorder"))?;
    work(&mut recorder)
}
