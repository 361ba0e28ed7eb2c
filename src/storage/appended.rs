//! A file that grows by one whole piece at a time.

use super::files::failure;
use crate::base::error::Result;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct AppendedFile {
    file: File,
    path: PathBuf,
    /// Of the whole pieces.
    length: u64,
    /// Whether a failed write may have left a part of its piece.
    has_scrap: bool,
}

impl AppendedFile {
    /// It empties a file that is there.
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(|cause| failure("write", path, &cause))?;
        Ok(Self { file, path: path.into(), length: 0, has_scrap: false })
    }

    /// The piece goes to the system at once, so it outlasts a crash of the game. After a failure it can be tried again.
    pub fn append(&mut self, piece: &[u8]) -> Result {
        let mut write = || {
            if std::mem::replace(&mut self.has_scrap, true) {
                self.file.set_len(self.length)?;
                self.file.seek(SeekFrom::Start(self.length))?;
            }
            self.file.write_all(piece)
        };
        write().map_err(|cause| failure("write", &self.path, &cause))?;
        self.length += piece.len() as u64;
        self.has_scrap = false;
        Ok(())
    }
}
