//! The files of the npm package, which are Node's or those in IndexedDB. `bindings/js/src/files.ts` is the other side.
#![allow(unsafe_code)]

use super::files::{Storage, failure};
use crate::base::error::{Result, error};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// What the host is asked to do. It is given a path, and perhaps more bytes and a number.
#[repr(u32)]
enum Operation {
    Read,
    Create,
    Rename,
    Remove,
    CreateFolder,
    SyncFolder,
    List,
    Locate,
    Lock,
    Unlock,
}

/// What the host answers with, by number from 1. It answers 0 for success.
const FAILURES: [ErrorKind; 5] = [
    ErrorKind::Other,
    ErrorKind::NotFound,
    ErrorKind::AlreadyExists,
    ErrorKind::StorageFull,
    ErrorKind::ResourceBusy,
];

#[link(wasm_import_module = "files")]
unsafe extern "C" {
    fn perform(
        operation: Operation,
        path: *const u8,
        path_length: usize,
        more: *const u8,
        more_length: usize,
        limit: usize,
    ) -> usize;
    /// Of the last operation's reply, which after a failure is its message.
    safe fn reply_length() -> usize;
    fn take_reply(room: *mut u8);
    /// Of the file that was last read.
    safe fn file_length() -> u64;
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

fn ask(operation: Operation, path: &Path, more: &[u8], limit: usize) -> io::Result<Vec<u8>> {
    let (path, mut reply) = (bytes_of(path), Vec::new());
    // SAFETY: The host reads only these two slices.
    let outcome = unsafe { perform(operation, path.as_ptr(), path.len(), more.as_ptr(), more.len(), limit) };
    reply.try_reserve_exact(reply_length())?;
    reply.resize(reply_length(), 0);
    // SAFETY: The host writes as many bytes as it has just said.
    unsafe { take_reply(reply.as_mut_ptr()) };
    match outcome.checked_sub(1) {
        None => Ok(reply),
        Some(number) => Err(io::Error::new(FAILURES[number], String::from_utf8_lossy(&reply))),
    }
}

fn ask_for_text(operation: Operation, path: &Path) -> io::Result<String> {
    String::from_utf8(ask(operation, path, &[], 0)?).map_err(io::Error::other)
}

pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<(Vec<u8>, u64)> {
        Ok((ask(Operation::Read, path, &[], limit)?, file_length()))
    }

    fn create(&self, path: &Path, bytes: &[u8], _: &Path) -> io::Result<()> {
        ask(Operation::Create, path, bytes, 0).map(drop)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        ask(Operation::Rename, from, bytes_of(to), 0).map(drop)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        ask(Operation::Remove, path, &[], 0).map(drop)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        ask(Operation::CreateFolder, path, &[], 0).map(drop)
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        ask(Operation::SyncFolder, path, &[], 0).map(drop)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(ask_for_text(Operation::List, folder)?.split_terminator('/').map(Into::into).collect())
    }

    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        ask_for_text(Operation::Locate, path).map(Into::into)
    }

    fn exclusively<R>(&self, file: &Path, work: impl FnOnce() -> Result<R>) -> Result<R> {
        ask(Operation::Lock, file, &[], 0).map_err(|cause| match cause.kind() {
            ErrorKind::ResourceBusy => error!(Busy, "another process is still writing {file:?}"),
            _ => failure("write", file, &cause),
        })?;
        let result = work();
        // A lock that stays behind is taken over once it is old.
        drop(ask(Operation::Unlock, file, &[], 0));
        result
    }
}

/// Room for JavaScript to pass arguments in, aligned for any of them. It is null if there is no memory.
#[unsafe(no_mangle)]
extern "C" fn allocate(words: usize) -> *mut u64 {
    let mut room = Vec::<u64>::new();
    match room.try_reserve_exact(words) {
        Ok(()) => room.resize(words, 0),
        Err(_) => return std::ptr::null_mut(),
    }
    Box::into_raw(room.into_boxed_slice()).cast()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn release(room: *mut u64, words: usize) {
    // SAFETY: The host passes what `allocate` gave it, once.
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(room, words)) });
}
