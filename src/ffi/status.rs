//! Errors and versions

use super::prelude::*;

/// TV_OK or one of the TV_ERROR_* numbers, which never change. Later versions may add more.
pub type tv_status = i32;

/// The version of this header, as major * 10000 + minor * 100 + patch.
pub const TV_VERSION: u32 = 10100;

/// The call succeeded.
pub const TV_OK: tv_status = 0;

/// A pointer that is needed is NULL.
pub const TV_ERROR_NULL_POINTER: tv_status = 1;
/// An argument or a struct's field makes no sense.
pub const TV_ERROR_INVALID_ARGUMENT: tv_status = 2;
/// What the handle named has been destroyed, or is not in the world now.
pub const TV_ERROR_STALE_HANDLE: tv_status = 3;
/// The handle is 0, of another kind, or no handle at all.
pub const TV_ERROR_WRONG_HANDLE: tv_status = 4;
/// A string is not UTF-8.
pub const TV_ERROR_INVALID_UTF8: tv_status = 5;
/// A size overflows or is over a limit.
pub const TV_ERROR_TOO_LARGE: tv_status = 6;
/// The buffer is too small. The length has been set to what the result has.
pub const TV_ERROR_BUFFER_TOO_SMALL: tv_status = 7;
/// The bytes are not a whole, intact save.
pub const TV_ERROR_DAMAGED: tv_status = 8;
/// There is no such floor, layer, variable, section, component, slot or file.
pub const TV_ERROR_NOT_FOUND: tv_status = 9;
/// The id, z, name or key is taken.
pub const TV_ERROR_DUPLICATE: tv_status = 10;
/// A cell, an index, a tick or a read is outside what there is.
pub const TV_ERROR_OUT_OF_BOUNDS: tv_status = 11;
/// A tile or a sum is too large for its type.
pub const TV_ERROR_DOES_NOT_FIT: tv_status = 12;
/// The variable, layer, type or save is not of the sort that the call needs.
pub const TV_ERROR_WRONG_TYPE: tv_status = 13;
/// There is nothing more: no next cell, chunk or event, or no step to undo or redo.
pub const TV_ERROR_END: tv_status = 14;
/// The world has no baseline, and the call or the save needs one.
pub const TV_ERROR_NO_BASELINE: tv_status = 15;
/// The world has a baseline already.
pub const TV_ERROR_BASELINE_SET: tv_status = 16;
/// The save was made on another baseline, and the load was told to refuse that.
pub const TV_ERROR_BASELINE_CHANGED: tv_status = 17;
/// The save needs a newer tilevault.
pub const TV_ERROR_NEWER_FORMAT: tv_status = 18;
/// A section or type is stored in a version or size that the game cannot read.
pub const TV_ERROR_VERSION: tv_status = 19;
/// One of the game's callbacks did not return TV_OK.
pub const TV_ERROR_REFUSED: tv_status = 20;
/// The entity has been destroyed, or never was in this world.
pub const TV_ERROR_STALE_ENTITY: tv_status = 21;
/// The entity is unloaded, the cell's terrain is not supplied, or the save would replace the only copy of unloaded entities.
pub const TV_ERROR_UNLOADED: tv_status = 22;
/// The call would overwrite entities, or does not go with their chunk's owner.
pub const TV_ERROR_CONFLICT: tv_status = 23;
/// A file could not be read or written.
pub const TV_ERROR_IO: tv_status = 24;
/// The disk is full. The old file is intact.
pub const TV_ERROR_DISK_FULL: tv_status = 25;
/// There is not enough memory. The rules at the top of the header say which calls can tell.
pub const TV_ERROR_OUT_OF_MEMORY: tv_status = 26;
/// tilevault has a bug. A world that met it refuses to save, so that it harms no good file.
pub const TV_ERROR_PANIC: tv_status = 27;
/// Another process or thread was still writing the same slot or file after four seconds. Try again later.
pub const TV_ERROR_BUSY: tv_status = 29;
/// The world is not in the state that the patch starts from, as after a lost or a repeated packet.
pub const TV_ERROR_OUT_OF_SYNC: tv_status = 30;
/// The checksums hold, but the seal does not. The key is wrong or missing, the bytes were changed on purpose, or they are
/// not sealed although the key asks for that.
pub const TV_ERROR_BAD_SEAL: tv_status = 31;

/// The version of the library that is linked in, such as "1.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn tv_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The TV_VERSION of the library that is linked in. A program needs at least that of its header.
#[unsafe(no_mangle)]
pub extern "C" fn tv_version_number() -> u32 {
    TV_VERSION
}

/// Why this thread's last failed call failed. Never NULL; valid until its next failure.
#[unsafe(no_mangle)]
pub extern "C" fn tv_last_error() -> *const c_char {
    super::guard::last_error()
}

/// The name of a status, such as "TV_ERROR_DAMAGED", or "unknown". Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tv_status_name(status: tv_status) -> *const c_char {
    const NAMES: &[&std::ffi::CStr] = &[
        c"TV_OK",
        c"TV_ERROR_NULL_POINTER",
        c"TV_ERROR_INVALID_ARGUMENT",
        c"TV_ERROR_STALE_HANDLE",
        c"TV_ERROR_WRONG_HANDLE",
        c"TV_ERROR_INVALID_UTF8",
        c"TV_ERROR_TOO_LARGE",
        c"TV_ERROR_BUFFER_TOO_SMALL",
        c"TV_ERROR_DAMAGED",
        c"TV_ERROR_NOT_FOUND",
        c"TV_ERROR_DUPLICATE",
        c"TV_ERROR_OUT_OF_BOUNDS",
        c"TV_ERROR_DOES_NOT_FIT",
        c"TV_ERROR_WRONG_TYPE",
        c"TV_ERROR_END",
        c"TV_ERROR_NO_BASELINE",
        c"TV_ERROR_BASELINE_SET",
        c"TV_ERROR_BASELINE_CHANGED",
        c"TV_ERROR_NEWER_FORMAT",
        c"TV_ERROR_VERSION",
        c"TV_ERROR_REFUSED",
        c"TV_ERROR_STALE_ENTITY",
        c"TV_ERROR_UNLOADED",
        c"TV_ERROR_CONFLICT",
        c"TV_ERROR_IO",
        c"TV_ERROR_DISK_FULL",
        c"TV_ERROR_OUT_OF_MEMORY",
        c"TV_ERROR_PANIC",
        c"unknown", // No status has the number 28.
        c"TV_ERROR_BUSY",
        c"TV_ERROR_OUT_OF_SYNC",
        c"TV_ERROR_BAD_SEAL",
    ];
    NAMES.get(status as usize).unwrap_or(&c"unknown").as_ptr()
}
