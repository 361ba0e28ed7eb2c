//! Taking turns at writing a file: threads in a queue, and processes through a hidden file beside it.
//!
//! The lock file exists only during a write, so the game's folder holds nothing but its saves.

use super::files::{failure, folder_of};
use super::patience::Patience;
use super::system::{self, LockFile};
use crate::base::error::{Result, error};
use parking_lot::Mutex;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The header and the guide state this time.
const LOCK_WAIT: Duration = Duration::from_secs(4);

pub fn exclusively<R>(file: &Path, work: impl FnOnce() -> Result<R>) -> Result<R> {
    let lock_path = lock_path(file);
    let mut patience = Patience::new(LOCK_WAIT);
    let busy = |writer| {
        error!(Busy, "another {writer} is still writing {file:?} after {LOCK_WAIT:?}; try again later")
    };

    let queue = queue_for(&lock_path);
    let turn = queue.try_lock().or_else(|| queue.try_lock_for(patience.remaining()));
    let _turn = turn.ok_or_else(|| busy("thread"))?;

    let is_held = |cause: &io::Error| cause.kind() == ErrorKind::WouldBlock;
    let may_pass = |cause: &io::Error| is_held(cause) || system::is_sharing_error(cause);
    let _lock_file = match patience.retry(|| LockFile::try_take(&lock_path), may_pass) {
        Ok(lock_file) => Some(lock_file),
        Err(cause) if is_held(&cause) => return Err(busy("process")),
        Err(cause) if cannot_be_had(&cause) => None,
        Err(cause) => return Err(failure("lock", &lock_path, &cause)),
    };
    work()
}

/// The name is short whatever the file's is, and ignores case as some file systems do.
fn lock_path(file: &Path) -> PathBuf {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    folder_of(file).join(format!(".tilevault-{:08x}.lock", crc32fast::hash(name.as_bytes())))
}

/// The work goes ahead without a lock file where the system has no locks, or the folder takes no new file.
/// A write then fails with its own error, and a slot can still be deleted from a full disk.
fn cannot_be_had(cause: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(cause.kind(), Unsupported | NotFound | StorageFull | QuotaExceeded | ReadOnlyFilesystem)
}

struct Queue {
    /// A forked child has a copy of each queue, but not the threads that would leave it.
    process: u32,
    lock_path: PathBuf,
    turn: Arc<Mutex<()>>,
}

/// The lock file alone would keep threads apart, but it serves them in no order, so one could starve.
fn queue_for(lock_path: &Path) -> Arc<Mutex<()>> {
    static QUEUES: Mutex<Vec<Queue>> = Mutex::new(Vec::new());
    let process = if cfg!(unix) { std::process::id() } else { 0 };
    let mut queues = QUEUES.lock();
    queues.retain(|queue| queue.process == process && Arc::strong_count(&queue.turn) > 1);
    if let Some(queue) = queues.iter().find(|queue| queue.lock_path == lock_path) {
        return queue.turn.clone();
    }
    let turn = Arc::new(Mutex::new(()));
    queues.push(Queue { process, lock_path: lock_path.into(), turn: turn.clone() });
    turn
}
