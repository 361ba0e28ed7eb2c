//! What SQLite's errors mean to a game.

use crate::base::error::{Error, error};
use rusqlite::ErrorCode;
use std::io::ErrorKind::{QuotaExceeded, StorageFull};
use std::path::Path;

pub fn is_busy(cause: &rusqlite::Error) -> bool {
    use ErrorCode::*;
    matches!(cause.sqlite_error_code(), Some(DatabaseBusy | DatabaseLocked | FileLockingProtocolFailed))
}

pub fn failure(path: &Path, cause: rusqlite::Error) -> Error {
    // SQLite reports a full disk as such only for a plain write, and never a quota.
    let system = std::io::Error::last_os_error();
    let has_no_room = matches!(system.kind(), StorageFull | QuotaExceeded);
    match cause.sqlite_error_code() {
        _ if is_busy(&cause) => {
            error!(Busy, "another process has kept {path:?} locked for too long; try again later")
        }
        Some(ErrorCode::DiskFull) => error!(DiskFull, "the disk has no room for {path:?}"),
        Some(ErrorCode::SystemIoFailure) if has_no_room => {
            error!(DiskFull, "cannot write {path:?}: {system}")
        }
        Some(ErrorCode::OutOfMemory) => error!(OutOfMemory, "SQLite has no memory for {path:?}"),
        Some(ErrorCode::TooBig) => error!(TooLarge, "{path:?}: {cause}"),
        Some(ErrorCode::NotADatabase) => error!(Damaged, "{path:?} is not a store, or its start is damaged"),
        // The statements are fixed, so one that does not fit the tables has met damage.
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::ConstraintViolation | ErrorCode::Unknown) | None => {
            error!(Damaged, "{path:?} is damaged: {cause}")
        }
        Some(_) => error!(Io, "cannot use {path:?}: {cause}"),
    }
}
