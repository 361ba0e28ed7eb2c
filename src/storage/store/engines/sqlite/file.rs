//! Opening a store's file: telling it from any other, and making a new one.

use super::failure::{failure, is_busy};
use super::tables::SCHEMA;
use crate::base::error::{Result, ensure, error};
use crate::storage::patience::{PAUSE, Patience};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"TVst");
const VERSION: i32 = 1;

/// The manual states this time.
const LOCK_WAIT: Duration = Duration::from_secs(4);

/// It opens nothing, since closing any descriptor of a file drops all of the process's locks on it. No other file gets the
/// number of one that is still open.
#[cfg(unix)]
pub fn identity(path: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|file| format!("file {} {}", file.dev(), file.ino()))
}

/// Here a file that is open can be neither deleted nor renamed.
#[cfg(not(unix))]
pub fn identity(path: &Path) -> Option<String> {
    fs::canonicalize(path).ok().map(|path| format!("file {path:?}"))
}

/// SQLite's own waiting looks ever more seldom, and would miss the gaps between another process's transactions.
pub fn set_waiting(connection: &mut Connection, waits: bool) -> rusqlite::Result<()> {
    let mut patience = Patience::new(LOCK_WAIT);
    connection.busy_handler(waits.then_some(move |tries| {
        if tries == 0 {
            patience = Patience::new(LOCK_WAIT);
        }
        std::thread::sleep(PAUSE);
        !patience.remaining().is_zero()
    }))
}

fn connect(path: &Path, more: OpenFlags) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX | more;
    let mut connection = Connection::open_with_flags(path, flags)?;
    set_waiting(&mut connection, true)?;
    // Players pass saves around, so no SQL that a file holds may run.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    Ok(connection)
}

fn configure(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY;
         PRAGMA foreign_keys = OFF",
    )?;
    // A large save would leave a log of its size until the store is closed.
    connection.query_row("PRAGMA journal_size_limit = 4194304", [], |_| Ok(()))
}

pub fn open_reader(path: &Path) -> rusqlite::Result<Connection> {
    let connection = connect(path, OpenFlags::empty())?;
    configure(&connection).map(|()| connection)
}

/// Gives a connection that holds the file's shared lock. If it `is_private`, it holds the exclusive lock instead, and keeps
/// the index of the log in memory.
pub fn open(path: &Path, must_exist: bool, is_private: bool) -> Result<Connection> {
    match fs::metadata(path) {
        // SQLite takes a file of one byte for an empty one.
        Ok(file) => ensure!(file.is_file() && file.len() != 1, Damaged, "{path:?} is not a store"),
        Err(cause) if must_exist => return Err(crate::storage::files::failure("open", path, &cause)),
        Err(_) => {
            let folder = path.parent().unwrap_or(path);
            fs::metadata(folder).map_err(|cause| crate::storage::files::failure("create", path, &cause))?;
        }
    }
    let failed = |cause| failure(path, cause);
    let create = if must_exist { OpenFlags::empty() } else { OpenFlags::SQLITE_OPEN_CREATE };
    let mut connection = connect(path, create).map_err(failed)?;
    if is_private {
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE").map_err(failed)?;
    }
    // Closing would fold another program's log into its database.
    let keep_log = |connection: &Connection, keeps| {
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keeps).map_err(failed)
    };
    keep_log(&connection, fs::metadata(beside(&connection, path, "-wal")).is_ok_and(|log| log.len() > 0))?;

    let mut mark = connection.transaction().and_then(|all| read_mark(&all)).map_err(failed)?;
    if mark.is_none() && !must_exist {
        mark = create_tables(&mut connection, path).map_err(failed)?;
    }
    let (application, version) = mark.ok_or_else(|| error!(NotFound, "{path:?} holds no store yet"))?;
    ensure!(application == APPLICATION_ID, WrongType, "{path:?} is another program's database, not a store");
    ensure!(
        version <= VERSION,
        NewerFormat,
        "{path:?} is a store of version {version}, which needs a newer tilevault"
    );
    ensure!(version == VERSION, Damaged, "{path:?} is damaged: its version is {version}");

    keep_log(&connection, false)?;
    configure(&connection).map_err(failed)?;
    ensure!(
        start_log(&connection).map_err(failed)?,
        Io,
        "the file system of {path:?} cannot keep SQLite's log"
    );
    Ok(connection)
}

/// One of the files that SQLite keeps beside an open database.
fn beside(connection: &Connection, path: &Path, suffix: &str) -> PathBuf {
    let mut name = connection.path().map_or(path, Path::new).as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The application id and the version, or nothing for a file that is empty or whose making was cut short.
fn read_mark(connection: &Connection) -> rusqlite::Result<Option<(i32, i32)>> {
    let get = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    let mark = (get("application_id")? as i32, get("user_version")? as i32);
    let is_blank = match get("page_count")? {
        0 => true,
        1 => mark == (0, 0) && get("auto_vacuum")? == 1,
        _ => false,
    };
    Ok((!is_blank).then_some(mark))
}

fn create_tables(connection: &mut Connection, path: &Path) -> rusqlite::Result<Option<(i32, i32)>> {
    configure(connection)?;
    connection.execute_batch("PRAGMA page_size = 4096; PRAGMA auto_vacuum = FULL")?;
    let all = connection.transaction_with_behavior(TransactionBehavior::Exclusive)?;
    // Another process may have been quicker.
    if read_mark(&all)?.is_none() {
        // A deleted store of this name may still be open, and must not share its log's index with the new one.
        drop(fs::remove_file(beside(&all, path, "-shm")));
        all.execute_batch(SCHEMA)?;
        all.pragma_update(None, "application_id", APPLICATION_ID)?;
        all.pragma_update(None, "user_version", VERSION)?;
    }
    let mark = read_mark(&all)?;
    all.commit().map(|()| mark)
}

fn start_log(connection: &Connection) -> rusqlite::Result<bool> {
    let mut patience = Patience::new(LOCK_WAIT);
    let mode = loop {
        // SQLite does not wait here if two processes ask at once.
        match connection.query_row("PRAGMA journal_mode = WAL", [], |row| row.get::<_, String>(0)) {
            Err(cause) if is_busy(&cause) && !patience.remaining().is_zero() => std::thread::sleep(PAUSE),
            mode => break mode?,
        }
    };
    // The first read takes the lock.
    connection.query_row("PRAGMA user_version", [], |_| Ok(mode == "wal"))
}
