//! The store that Luanti and many others have: one SQLite row for each region, through zstd -3.

use rusqlite::{Connection, OptionalExtension, params};
use std::path::Path;
use zstd_safe::{CCtx, DCtx};

pub struct RegionRows {
    connection: Connection,
    packer: CCtx<'static>,
    frame: Vec<u8>,
}

impl RegionRows {
    /// It is as durable as a store: each transaction is synced.
    pub fn open(path: &Path) -> Self {
        let connection = Connection::open(path).unwrap();
        let setup = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                     CREATE TABLE IF NOT EXISTS regions (place INTEGER PRIMARY KEY, tiles BLOB NOT NULL)";
        connection.execute_batch(setup).unwrap();
        Self { connection, packer: CCtx::create(), frame: Vec::with_capacity(8 << 10) }
    }

    pub fn save<'a>(&mut self, dirty: impl IntoIterator<Item = (usize, &'a [u32])>) {
        let transaction = self.connection.transaction().unwrap();
        let mut replace = transaction.prepare_cached("REPLACE INTO regions VALUES (?, ?)").unwrap();
        for (region, tiles) in dirty {
            self.packer.compress(&mut self.frame, bytemuck::cast_slice(tiles), 3).unwrap();
            replace.execute(params![region as i64, self.frame]).unwrap();
        }
        drop(replace);
        transaction.commit().unwrap();
    }

    pub fn load(&self, region: usize, tiles: &mut [u32]) {
        let query = "SELECT tiles FROM regions WHERE place = ?";
        let frame: Option<Vec<u8>> =
            self.connection.query_row(query, [region as i64], |row| row.get(0)).optional().unwrap();
        DCtx::create().decompress(bytemuck::cast_slice_mut::<_, u8>(tiles), &frame.unwrap()).unwrap();
    }
}
