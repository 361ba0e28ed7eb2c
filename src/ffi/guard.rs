//! The one guard around every export, and the thread's last error.

use super::{TV_OK, tv_status};
use crate::base::error::{Error, Kind, Result, error};
use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static LAST_ERROR: RefCell<Option<(Kind, CString)>> = const { RefCell::new(None) };
    static INSIDE: Cell<bool> = const { Cell::new(false) };
}

/// Leaves a panic inside the library unprinted. A Rust host's own panics still reach its hook.
pub fn silence_own_panics() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    if !std::thread::panicking() {
        ONCE.call_once(|| {
            let hosts = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |info| {
                if !INSIDE.get() {
                    hosts(info);
                }
            }));
        });
    }
}

#[inline(always)]
pub fn guard(call: impl FnOnce() -> Result) -> tv_status {
    let mut call = Some(call);
    guard_any(&mut || call.take().map_or(Ok(()), |call| call()))
}

/// Not generic, so that the library holds it once, and not once for each export.
#[inline(never)]
fn guard_any(call: &mut dyn FnMut() -> Result) -> tv_status {
    let outer = INSIDE.replace(true);
    let status = guard_hot(call);
    INSIDE.set(outer);
    status
}

/// For the calls on single cells and numbers, to which even a thread-local flag adds much.
#[inline(always)]
pub fn guard_hot(call: impl FnOnce() -> Result) -> tv_status {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => TV_OK,
        Ok(Err(error)) => fail(error),
        Err(panic) => fail(panic_error(&*panic)),
    }
}

#[cold]
fn panic_error(panic: &(dyn std::any::Any + Send)) -> Error {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    error!(Panic, "tilevault has a bug, please report it: {}", cause.unwrap_or("unknown cause"))
}

#[cold]
#[inline(never)]
fn fail(error: Error) -> tv_status {
    let message = super::args::c_string(&error.to_string());
    // A thread that is ending may have lost its storage already; the status still tells.
    LAST_ERROR.try_with(|last| last.replace(Some((error.kind(), message)))).ok();
    error.kind() as tv_status
}

pub fn last_error() -> *const c_char {
    let message = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(|(_, message)| message.as_ptr()));
    message.ok().flatten().unwrap_or(c"".as_ptr())
}

/// Turns a callback's status into a result. One that passes on a failed call's status passes on its message.
pub fn accepted(status: tv_status) -> Result {
    if status == TV_OK {
        return Ok(());
    }
    let cause = LAST_ERROR.try_with(|last| last.borrow().clone()).ok().flatten();
    Err(match cause.filter(|(kind, _)| *kind as tv_status == status && *kind != Kind::Refused) {
        Some((_, message)) => {
            error!(Refused, "the callback returned {status}: {}", message.to_string_lossy())
        }
        None => error!(Refused, "the callback returned {status}"),
    })
}

/// The game's own pointer, which the library only hands back.
#[derive(Clone, Copy)]
pub struct User(usize);

impl User {
    pub fn new(pointer: *mut c_void) -> Self {
        Self(pointer.expose_provenance())
    }

    pub fn pointer(self) -> *mut c_void {
        std::ptr::with_exposed_provenance_mut(self.0)
    }
}

#[cfg(test)]
mod tests {
    use crate::ffi::prelude::*;
    use std::ptr::{null, null_mut};

    #[test]
    fn a_panic_comes_back_as_a_status_and_its_world_refuses_to_save() {
        let (mut world, mut other, mut snapshot, mut length, mut buffer) = (0, 0, 0, 0, [0; 256]);
        // SAFETY: every pointer is to a local of the right type, or NULL where that is allowed.
        unsafe {
            assert_eq!((tv_world_create(&mut world), tv_world_create(&mut other)), (TV_OK, TV_OK));
            assert_eq!(guard(|| handles::world(world)?.live(|_| panic!("forced"))), TV_ERROR_PANIC);
            assert!(std::ffi::CStr::from_ptr(tv_last_error()).to_str().unwrap().ends_with("forced"));

            let mut save =
                |world| tv_world_save(world, TV_LEVEL_LOW, null(), buffer.as_mut_ptr(), 256, &mut length);
            assert_eq!((save(world), save(other)), (TV_ERROR_PANIC, TV_OK));
            assert_eq!(tv_snapshot_take(world, &mut snapshot), TV_ERROR_PANIC);
            assert_eq!(tv_world_destroy(world), TV_OK);
            assert_eq!(tv_world_create(&mut world), TV_OK);
            assert_eq!(
                tv_world_save(world, TV_LEVEL_LOW, null(), null_mut(), 0, &mut length),
                TV_ERROR_BUFFER_TOO_SMALL
            );
        }
    }
}
