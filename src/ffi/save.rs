use super::args::Buffer;
use super::options::{load_options, save_options};
use super::prelude::*;
use crate::api::vault::{LoadOptions, SaveOptions, load, save_snapshot, save_world};
use crate::format::Encoded;
use crate::state::Snapshot;
use crate::storage::{Disk, check_may_replace, read_file, write_atomically};
use crate::update::Report;

/// Is given a whole save, once. The bytes are valid until it returns.
pub type tv_write_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, bytes: *const u8, length: usize) -> tv_status>;

#[derive(Clone, Copy)]
pub(super) enum Source {
    World(tv_world),
    Snapshot(tv_snapshot),
}

impl Source {
    pub(super) fn save(
        self,
        options: &SaveOptions,
        deliver: impl FnOnce(&Encoded, &Snapshot) -> Result,
    ) -> Result {
        match self {
            Self::World(world) => save_world(&WorldHandle(world), options, deliver),
            Self::Snapshot(snapshot) => {
                save_snapshot(&*objects::get::<Snapshot>(snapshot)?, options, deliver)
            }
        }
    }

    fn to_buffer(self, options: &SaveOptions, buffer: Buffer<u8>) -> Result {
        self.save(options, |save, _| {
            let mut room = buffer.claim(save.length(), 0)?;
            save.write(|piece| {
                room.split_off_mut(..piece.len()).expect("a save knows its length").copy_from_slice(piece);
                Ok(())
            })
        })
    }

    unsafe fn to_callback(self, options: &SaveOptions, write: tv_write_fn, user: *mut c_void) -> Result {
        let write = write.ok_or_else(|| error!(NullPointer, "write is NULL"))?;
        self.save(options, |save, _| {
            save.to_vec().and_then(|bytes| accepted(write(user, bytes.as_ptr(), bytes.len())))
        })
    }

    unsafe fn to_file(self, options: &SaveOptions, path: *const c_char) -> Result {
        let path = args::path(path, "path")?;
        self.save(options, |save, snapshot| {
            check_may_replace(&Disk, path, &snapshot.state)?;
            write_atomically(&Disk, path, &save.to_vec()?)
        })
    }
}

/// Saves what differs from the baseline, or everything if the world has none. level is one of TV_LEVEL_*.
/// Sets *length to the save's size, also when it fails because capacity is too small. The same state gives
/// the same bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_save(
    world: tv_world,
    level: u32,
    options: *const tv_save_options,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        Source::World(world)
            .to_buffer(&save_options(level, options)?, Buffer::counted(buffer, capacity, length)?)
    })
}

/// Like tv_world_save, but hands the save to a callback, so that it is encoded once whatever its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_save_to(
    world: tv_world,
    level: u32,
    options: *const tv_save_options,
    write: tv_write_fn,
    user: *mut c_void,
) -> tv_status {
    guard(|| Source::World(world).to_callback(&save_options(level, options)?, write, user))
}

/// Like tv_world_save, to a file, by way of "<path>.tmp". After a crash the file is the old or the new save.
/// A symbolic link is followed, and on Unix the file keeps its mode. Writers of one file take turns, and one that
/// has waited for four seconds fails with TV_ERROR_BUSY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_save_file(
    world: tv_world,
    level: u32,
    options: *const tv_save_options,
    path: *const c_char,
) -> tv_status {
    guard(|| Source::World(world).to_file(&save_options(level, options)?, path))
}

/// Like tv_world_save, against the baseline that the snapshot's world had then. It holds no lock and runs no
/// hook, so a worker thread can save while the game goes on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_save(
    snapshot: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        Source::Snapshot(snapshot)
            .to_buffer(&save_options(level, options)?, Buffer::counted(buffer, capacity, length)?)
    })
}

/// Like tv_world_save_to, for a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_save_to(
    snapshot: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
    write: tv_write_fn,
    user: *mut c_void,
) -> tv_status {
    guard(|| Source::Snapshot(snapshot).to_callback(&save_options(level, options)?, write, user))
}

/// Like tv_world_save_file, for a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_save_file(
    snapshot: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
    path: *const c_char,
) -> tv_status {
    guard(|| Source::Snapshot(snapshot).to_file(&save_options(level, options)?, path))
}

pub(super) unsafe fn reporting(
    options: *const tv_load_options,
    report: *mut tv_report,
    load: impl FnOnce(&LoadOptions) -> Result<Report>,
) -> Result {
    let outcome = load(&load_options(options)?)?;
    Out::optional(report).map_or(Ok(()), |out| out.set(super::report::create(outcome)?))
}

/// Gives `read` a file's bytes, and names the file in its error.
pub(super) unsafe fn from_file<R>(path: *const c_char, read: impl FnOnce(&[u8]) -> Result<R>) -> Result<R> {
    let path = args::path(path, "path")?;
    read(&read_file(&Disk, path)?).map_err(|error| error.within(format_args!("{path:?}")))
}

/// Loads a save of any kind and level, all or nothing. A whole world gives exactly the saved state, whatever
/// the world held before; if the baseline has changed since, the player's changes lie on the new one.
/// It also clears the undo history. report may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_load(
    world: tv_world,
    bytes: *const u8,
    length: usize,
    options: *const tv_load_options,
    report: *mut tv_report,
) -> tv_status {
    guard(|| {
        reporting(options, report, |options| {
            load(&WorldHandle(world), args::slice(bytes, length, "bytes")?, options)
        })
    })
}

/// Like tv_world_load, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_load_file(
    world: tv_world,
    path: *const c_char,
    options: *const tv_load_options,
    report: *mut tv_report,
) -> tv_status {
    guard(|| {
        reporting(options, report, |options| {
            from_file(path, |bytes| load(&WorldHandle(world), bytes, options))
        })
    })
}
