//! The one stage through which a save's bytes leave for a buffer, a file or a slot, and come back from there.

use super::vault::SaveOptions;
use crate::base::error::{Result, ensure};
use crate::base::limits::DEFAULT_DECODED_BYTES;
use crate::format::{Encoded, seal_save};
use crate::state::Snapshot;
use crate::storage::slots::{self, Listed, NewSave};
use crate::storage::{Disk, check_may_replace, read_file, write_atomically};
use crate::update::Report;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

const STORAGE: &Disk = &Disk;

pub enum Target<'a> {
    Vec(&'a mut Vec<u8>),
    /// It is told the save's length, and gives the room for it.
    Room(Box<dyn FnOnce(usize) -> Result<&'a mut [u8]> + 'a>),
    /// It is given the whole save, once.
    Callback(&'a dyn Fn(&[u8]) -> Result),
    Writer(&'a mut dyn Write),
    File(&'a Path),
    Slot {
        folder: &'a Path,
        name: &'a str,
    },
}

impl Target<'_> {
    /// Adds what the target puts into a save by itself: a slot gets the time.
    pub(super) fn complete(&self, options: &mut SaveOptions) {
        if let Self::Slot { .. } = self {
            add_time(options);
        }
    }

    /// `saved` is the state that `save` was encoded from.
    pub(super) fn deliver(self, save: &Encoded, saved: &Snapshot, options: &SaveOptions) -> Result {
        let key = saved.seal_key.as_ref();
        let sealed = key.map(|key| seal_save(save.to_vec()?, key)).transpose()?;
        let save = sealed.as_ref().unwrap_or(save);
        match self {
            Self::Vec(bytes) => save.to_vec().map(|encoded| *bytes = encoded),
            Self::Room(claim) => {
                let mut room = claim(save.length())?;
                save.write(|piece| {
                    room.split_off_mut(..piece.len())
                        .expect("a save knows its length")
                        .copy_from_slice(piece);
                    Ok(())
                })
            }
            Self::Callback(write) => write(&save.to_vec()?),
            Self::Writer(writer) => {
                save.write(|piece| Ok(writer.write_all(piece)?))?;
                // Entities are unloaded only once their part has left the writer's buffer.
                Ok(writer.flush()?)
            }
            Self::File(path) => {
                check_may_replace(STORAGE, checked("path", path)?, saved)?;
                write_atomically(STORAGE, path, &save.to_vec()?)
            }
            Self::Slot { folder, name } => {
                check_may_replace(STORAGE, &slots::path_of(checked("folder", folder)?, name)?, saved)?;
                let save = NewSave {
                    bytes: &save.to_vec()?,
                    versions: &saved.versions,
                    seal_key: key,
                    without_backup: options.without_backup,
                };
                slots::write(STORAGE, folder, name, &save)
            }
        }
    }
}

pub(super) fn add_time(options: &mut SaveOptions) {
    let details = options.details.get_or_insert_default();
    // Bare WebAssembly has no clock.
    if details.time == 0 && !cfg!(target_os = "unknown") {
        details.time = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64);
    }
}

pub enum Origin<'a> {
    Bytes(&'a [u8]),
    Reader(&'a mut dyn Read),
    File(&'a Path),
    Slot { folder: &'a Path, name: &'a str },
}

impl Origin<'_> {
    /// Gives `read` the bytes. For a damaged slot it runs again with the backup's, and the report says so.
    pub(super) fn fetch(self, read: impl Fn(&[u8]) -> Result<Report>) -> Result<Report> {
        match self {
            Self::Bytes(bytes) => read(bytes),
            Self::Reader(reader) => read(&read_to_end(reader)?),
            Self::File(path) => {
                let bytes = read_file(STORAGE, checked("path", path)?)?;
                read(&bytes).map_err(|error| error.within(format_args!("{path:?}")))
            }
            Self::Slot { folder, name } => slots::load(STORAGE, checked("folder", folder)?, name, read),
        }
    }

    /// Like [`Self::fetch`], for what is no save of the player's and so has no report.
    pub(super) fn fetch_plain<R>(self, read: impl Fn(&[u8]) -> Result<R>) -> Result<R> {
        let result = std::cell::Cell::new(None);
        self.fetch(|bytes| {
            result.set(Some(read(bytes)?));
            Ok(Report::default())
        })?;
        Ok(result.into_inner().expect("a fetch that succeeds has read something"))
    }
}

/// A reader may have no end, so it is held to the most that a save may decode to.
fn read_to_end(reader: &mut dyn Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(DEFAULT_DECODED_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= DEFAULT_DECODED_BYTES,
        TooLarge,
        "the reader gives more than {DEFAULT_DECODED_BYTES} bytes"
    );
    Ok(bytes)
}

pub(super) fn list_slots(folder: &Path) -> Result<Vec<Listed>> {
    slots::list(STORAGE, checked("folder", folder)?)
}

pub(super) fn delete_slot(folder: &Path, name: &str) -> Result {
    slots::delete(STORAGE, checked("folder", folder)?, name)
}

pub(super) fn checked<'a>(what: &str, path: &'a Path) -> Result<&'a Path> {
    ensure!(!path.as_os_str().is_empty(), InvalidArgument, "{what} is empty");
    Ok(path)
}
