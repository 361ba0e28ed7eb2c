//! Saving and loading

use super::options::{load_options, save_options};
use super::prelude::*;
use crate::api::Target;

/// Is given a whole save, once. The bytes are valid until it returns.
pub type tv_write_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, bytes: *const u8, length: usize) -> tv_status>;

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
        handles::world(world)?.save_to_target(room(buffer, capacity, length)?, save_options(level, options)?)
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
    guard(|| {
        handles::world(world)?
            .save_to_target(Target::Callback(&callback(write, user)?), save_options(level, options)?)
    })
}

/// Like tv_world_save, to a file, by way of "<path>.tmp". After a crash the file is the old or the new save.
/// A symbolic link is followed, and on Unix the file keeps its mode. Writers of one file take turns, and one that
/// has waited for four seconds fails with TV_ERROR_BUSY.
/// It gives TV_ERROR_UNLOADED instead of replacing a part that holds entities which are unloaded now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_save_file(
    world: tv_world,
    level: u32,
    options: *const tv_save_options,
    path: *const c_char,
) -> tv_status {
    guard(|| handles::world(world)?.save_file(args::text(path, "path")?, save_options(level, options)?))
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
        snapshot::open(snapshot)?
            .save_to_target(room(buffer, capacity, length)?, save_options(level, options)?)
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
    guard(|| {
        snapshot::open(snapshot)?
            .save_to_target(Target::Callback(&callback(write, user)?), save_options(level, options)?)
    })
}

/// Like tv_world_save_file, for a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_snapshot_save_file(
    snapshot: tv_snapshot,
    level: u32,
    options: *const tv_save_options,
    path: *const c_char,
) -> tv_status {
    guard(|| snapshot::open(snapshot)?.save_file(args::text(path, "path")?, save_options(level, options)?))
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
        let outcome = handles::world(world)?
            .load_with(args::slice(bytes, length, "bytes")?, &load_options(options)?)?;
        Out::set_if_wanted(report, || super::report::lend(outcome))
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
        let outcome = handles::world(world)?.load_file(args::text(path, "path")?, &load_options(options)?)?;
        Out::set_if_wanted(report, || super::report::lend(outcome))
    })
}

unsafe fn room<'a>(buffer: *mut u8, capacity: usize, length: *mut usize) -> Result<Target<'a>> {
    let buffer = Buffer::counted(buffer, capacity, length)?;
    Ok(Target::Room(Box::new(|length| buffer.claim(length, 0))))
}

pub(super) unsafe fn callback(write: tv_write_fn, user: *mut c_void) -> Result<impl Fn(&[u8]) -> Result> {
    let write = write.ok_or_else(|| error!(NullPointer, "write is NULL"))?;
    Ok(move |bytes: &[u8]| accepted(write(user, bytes.as_ptr(), bytes.len())))
}
