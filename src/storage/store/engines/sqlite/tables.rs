//! The statements that read and write a store's tables.
//!
//! With a row for each page, SQLite would leave up to half of each block empty. So a page is cut into pieces where a block
//! ends, and the pieces are appended to a table of their own.

use crate::format::pages::{PageId, page_id};
use crate::storage::store::Page;
use rusqlite::{Connection, OptionalExtension, Result};

pub const SCHEMA: &str = "
    CREATE TABLE saves (name TEXT PRIMARY KEY, root BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE pages (id BLOB PRIMARY KEY, first INTEGER NOT NULL, count INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE pieces (number INTEGER PRIMARY KEY, bytes BLOB NOT NULL);";

/// How full the last block of `pieces` is thought to be. A wrong guess wastes part of one block, and nothing else.
#[derive(Default)]
pub struct Leaf {
    used: usize,
}

impl Leaf {
    /// A block less its header.
    const ROOM: usize = 4088;
    /// What a row takes besides its bytes, at most, while its number is below 2^21.
    const ROW: usize = 11;
    /// A longer row would spill into a block of its own.
    const LONGEST: usize = 4057;

    /// How many of `length` bytes the next piece takes.
    fn take(&mut self, number: i64, length: usize) -> usize {
        let row = Self::ROW + usize::from(number >= 1 << 21);
        if self.used + 3 * row > Self::ROOM {
            self.used = 0;
        }
        let taken = length.min(Self::ROOM - self.used - row).min(Self::LONGEST);
        self.used += row + taken;
        taken
    }
}

pub fn get_page(connection: &Connection, id: &PageId) -> Result<Option<Vec<u8>>> {
    let mut select = connection.prepare_cached(
        "SELECT bytes FROM pages CROSS JOIN pieces
         WHERE id = ?1 AND number >= first AND number < first + count ORDER BY number",
    )?;
    let (mut rows, mut page) = (select.query([id])?, None::<Vec<u8>>);
    while let Some(row) = rows.next()? {
        // A piece that is not a blob makes the page fail its check, like any other damage.
        let (page, piece) = (page.get_or_insert_default(), row.get_ref(0)?.as_blob().unwrap_or_default());
        page.try_reserve(piece.len()).map_err(|_| no_memory())?;
        page.extend_from_slice(piece);
    }
    Ok(page)
}

fn no_memory() -> rusqlite::Error {
    rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_NOMEM), None)
}

pub fn put_pages(connection: &Connection, leaf: &mut Leaf, pages: &[Page]) -> Result<()> {
    let mut last = connection.prepare_cached("SELECT coalesce(max(number), 0) FROM pieces")?;
    let mut add_piece = connection.prepare_cached("INSERT INTO pieces VALUES (?1, ?2)")?;
    let mut add_page = connection.prepare_cached("INSERT OR REPLACE INTO pages VALUES (?1, ?2, ?3)")?;
    let mut number: i64 = last.query_row([], |row| row.get(0))?;
    for page in pages {
        if get_page(connection, &page.id)?.as_ref() == Some(&page.bytes) {
            continue;
        }
        let (before, mut rest) = (number, &page.bytes[..]);
        while !rest.is_empty() {
            number = number.saturating_add(1);
            let (piece, after) = rest.split_at(leaf.take(number, rest.len()));
            add_piece.execute((number, piece))?;
            rest = after;
        }
        add_page.execute((page.id, before.saturating_add(1), number - before))?;
    }
    Ok(())
}

pub fn list_pages(connection: &Connection, after: Option<&PageId>, most: usize) -> Result<Vec<PageId>> {
    let mut select = connection.prepare_cached("SELECT id FROM pages WHERE id > ?1 ORDER BY id LIMIT ?2")?;
    let bounds = (after.map_or(&[][..], |id| id), i64::try_from(most).unwrap_or(i64::MAX));
    select.query_map(bounds, |row| row.get(0))?.collect()
}

pub fn delete_page(connection: &Connection, id: &PageId) -> Result<()> {
    // A damaged page's row may lead to the pieces of others, so its pieces stay.
    if get_page(connection, id)?.is_some_and(|bytes| page_id(&bytes) == *id) {
        let mut delete = connection.prepare_cached(
            "DELETE FROM pieces WHERE number >= (SELECT first FROM pages WHERE id = ?1)
             AND number < (SELECT first + count FROM pages WHERE id = ?1)",
        )?;
        delete.execute([id])?;
    }
    connection.prepare_cached("DELETE FROM pages WHERE id = ?1")?.execute([id]).map(drop)
}

/// SQLite joins only those blocks that deleting has left less than a third full. Writing the file anew closes all gaps,
/// but is a bounded step only for a small one.
pub fn repack_if_small(connection: &Connection) -> Result<()> {
    const MOST_BLOCKS: i64 = 512;
    let blocks: i64 = connection.pragma_query_value(None, "page_count", |row| row.get(0))?;
    if blocks <= MOST_BLOCKS { connection.execute_batch("VACUUM") } else { Ok(()) }
}

pub fn get_root(connection: &Connection, name: &str) -> Result<Option<PageId>> {
    let mut select = connection.prepare_cached("SELECT root FROM saves WHERE name = ?1")?;
    select.query_row([name], |row| row.get(0)).optional()
}

pub fn list_roots(connection: &Connection) -> Result<Vec<(String, PageId)>> {
    let mut select = connection.prepare_cached("SELECT name, root FROM saves")?;
    select.query_map([], |row| row.try_into())?.collect()
}

pub fn set_root(connection: &Connection, name: &str, root: Option<&PageId>) -> Result<()> {
    match root {
        Some(root) => {
            connection.prepare_cached("INSERT OR REPLACE INTO saves VALUES (?1, ?2)")?.execute((name, root))
        }
        None => connection.prepare_cached("DELETE FROM saves WHERE name = ?1")?.execute([name]),
    }
    .map(drop)
}
