//! Slots when things happen inside `fsync` and `close`. This program replaces both, so it stands apart.
#![cfg(target_os = "linux")]

#[macro_use]
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "api/support/mod.rs"]
mod support;

use libc::c_int;
use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use support::*;
use tempfile::TempDir;

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Sync,
    Close,
}

/// Is given the call, the descriptor and its path. It may give an error number for the call to fail with.
type Observer = Box<dyn FnMut(Call, c_int, &Path) -> Option<c_int>>;

thread_local! {
    /// A pointer, since threads still close files after their destructors have run.
    static OBSERVER: Cell<*mut Observer> = const { Cell::new(null_mut()) };
}

fn intercept(call: Call, number: libc::c_long, descriptor: c_int) -> c_int {
    // Taken out meanwhile, so that the observer's own calls go straight through.
    let observer = OBSERVER.replace(null_mut());
    let failure = unsafe { observer.as_mut() }.and_then(|observe| {
        observe(call, descriptor, &fs::read_link(format!("/proc/self/fd/{descriptor}")).ok()?)
    });
    OBSERVER.set(observer);
    let result = unsafe { libc::syscall(number, descriptor) } as c_int;
    let Some(error) = failure else { return result };
    unsafe { *libc::__errno_location() = error };
    -1
}

#[unsafe(no_mangle)]
extern "C" fn fsync(descriptor: c_int) -> c_int {
    intercept(Call::Sync, libc::SYS_fsync, descriptor)
}

#[unsafe(no_mangle)]
extern "C" fn close(descriptor: c_int) -> c_int {
    intercept(Call::Close, libc::SYS_close, descriptor)
}

fn save(folder: &Path, day: i64) -> tv_status {
    let world = World::new();
    ok!(tv_variable_set_int(world.0, s!("day"), day));
    call!(tv_world_save_slot(world.0, TV_LEVEL_LOW, null(), s!(folder.to_str().unwrap()), s!("a")))
}

fn save_observed(
    folder: &Path,
    day: i64,
    observer: impl FnMut(Call, c_int, &Path) -> Option<c_int> + 'static,
) -> tv_status {
    let mut observer: Observer = Box::new(observer);
    OBSERVER.set(&raw mut observer);
    let status = save(folder, day);
    OBSERVER.set(null_mut());
    status
}

fn loaded_day(folder: &Path) -> i64 {
    let world = World::new();
    let report = Report(get!(tv_world_load_slot(world.0, s!(folder.to_str().unwrap()), s!("a"), null())));
    assert_eq!(report.notes(), []);
    get!(tv_variable_get_int(world.0, s!("day")))
}

fn saved_on_day_1() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    ok!(save(folder.path(), 1));
    folder
}

fn files(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn is_syncing_the_save(call: Call, path: &Path) -> bool {
    call == Call::Sync && path.ends_with("a.tvs.tmp")
}

#[test]
fn a_write_that_fails_only_at_its_sync_or_its_close_replaces_nothing() {
    for failing in [Call::Sync, Call::Close] {
        let folder = saved_on_day_1();
        let status = save_observed(folder.path(), 2, move |call, descriptor, path| {
            let has_written = call!(libc::lseek(descriptor, 0, libc::SEEK_CUR)) > 0;
            (call == failing && has_written && path.ends_with("a.tvs.tmp")).then(|| {
                call!(libc::ftruncate(descriptor, 10));
                libc::ENOSPC
            })
        });
        fails!(TV_ERROR_DISK_FULL, status);
        assert_eq!((loaded_day(folder.path()), files(folder.path()).len()), (1, 1));
    }
}

#[test]
fn a_save_that_is_in_place_succeeds_though_its_folder_cannot_be_synced() {
    let (folder, failures) = (saved_on_day_1(), Rc::new(Cell::new(0)));
    let counted = failures.clone();
    ok!(save_observed(folder.path(), 2, move |call, _, path| {
        (call == Call::Sync && path.is_dir()).then(|| {
            counted.set(counted.get() + 1);
            libc::EIO
        })
    }));
    assert!(failures.get() > 0);
    assert_eq!(loaded_day(folder.path()), 2);
}

#[test]
fn a_thread_gives_up_on_a_slot_that_another_is_stuck_in() {
    let (folder, second) = (saved_on_day_1(), Rc::new(Cell::new(TV_OK)));
    let outcome = second.clone();
    ok!(save_observed(folder.path(), 2, move |call, _, path| {
        if is_syncing_the_save(call, path) {
            let folder = path.parent().unwrap().to_owned();
            outcome.set(std::thread::spawn(move || save(&folder, 3)).join().unwrap());
        }
        None
    }));
    assert_eq!((second.get(), loaded_day(folder.path())), (TV_ERROR_BUSY, 2));
}

#[test]
fn a_child_that_is_forked_during_a_save_does_not_keep_the_lock() {
    let (folder, forked) = (saved_on_day_1(), Rc::new(Cell::new(None)));
    let outcome = forked.clone();
    ok!(save_observed(folder.path(), 2, move |call, _, path| {
        if is_syncing_the_save(call, path) {
            let mut beside = files(path.parent().unwrap()).into_iter();
            let lock = File::open(beside.find(|file| file.extension().unwrap() == "lock").unwrap()).unwrap();
            assert!(lock.try_lock().is_err());
            match call!(libc::fork()) {
                0 => loop {
                    call!(libc::pause());
                },
                child => outcome.set(Some((child, lock))),
            }
        }
        None
    }));
    let (child, lock) = forked.take().unwrap();
    assert!(child > 0);
    let (is_unlocked, next_save) = (lock.try_lock().is_ok(), save(folder.path(), 3));
    call!(libc::kill(child, libc::SIGKILL));
    call!(libc::waitpid(child, null_mut(), 0));
    assert_eq!((is_unlocked, next_save), (true, TV_OK));
}
