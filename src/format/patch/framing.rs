//! A patch that travels alone: its magic number, its two checks, its body and its checksum.

use super::{put_body, take_body};
use crate::base::SealKey;
use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::delta::patch::Patch;
use crate::format::Level;
use crate::format::bytes::{Input, Put};
use crate::format::container::{CHECKSUM_BYTES, FORMAT_VERSION, MAGIC, PATCH_MAGIC, REPLAY_MAGIC};
use crate::format::seal::{Sealed, key_for, split_version_byte, version_byte};

const START_BYTES: usize = PATCH_MAGIC.len() + 1;

fn start(key: Option<&SealKey>) -> [u8; START_BYTES] {
    let [a, b, c, d] = *PATCH_MAGIC;
    [a, b, c, d, version_byte(FORMAT_VERSION, key)]
}

pub fn is_sealed(patch: &[u8]) -> bool {
    patch.get(PATCH_MAGIC.len()).is_some_and(|byte| split_version_byte(*byte).1)
}

pub fn encode(patch: &Patch, level: Level, key: Option<&SealKey>) -> Result<Vec<u8>> {
    let mut out = Vec::with_capacity(256);
    out.put(&start(key));
    put_with_checks(&mut out, patch, level)?;
    if let Some(key) = key {
        Sealed::Patch.seal(key, &start(Some(key)), &mut out, START_BYTES)?;
    }
    let checksum = crc32fast::hash(&out);
    crate::base::limits::reserve(&mut out, CHECKSUM_BYTES)?;
    out.put(&checksum.to_le_bytes());
    Ok(out)
}

pub fn decode(bytes: &[u8], key: Option<&SealKey>, budget: &mut Budget) -> Result<Patch> {
    ensure!(!bytes.starts_with(MAGIC), WrongType, "it is a save; load that instead");
    ensure!(!bytes.starts_with(REPLAY_MAGIC), WrongType, "it is a replay");
    let whole =
        bytes.split_last_chunk().filter(|(rest, checksum)| crc32fast::hash(rest).to_le_bytes() == **checksum);
    let mut input = Input(whole.and_then(|(rest, _)| rest.strip_prefix(PATCH_MAGIC)).unwrap_or_default());
    ensure!(!input.0.is_empty(), Damaged, "its {} bytes are damaged, cut short or no patch", bytes.len());
    let (version, is_sealed) = split_version_byte(input.u8()?);
    ensure!(version == FORMAT_VERSION, NewerFormat, "it needs a newer tilevault: it is in format {version}");
    match key_for(is_sealed, key)? {
        Some(key) => {
            take_with_checks(Input(&Sealed::Patch.opened(key, &bytes[..START_BYTES], input.0)?), budget)
        }
        None => take_with_checks(input, budget),
    }
}

pub fn put_with_checks(out: &mut Vec<u8>, patch: &Patch, level: Level) -> Result {
    out.put(&patch.checks.0.to_le_bytes());
    out.put(&patch.checks.1.to_le_bytes());
    put_body(out, patch, level)
}

pub fn take_with_checks(mut input: Input, budget: &mut Budget) -> Result<Patch> {
    let checks = (input.u64()?, input.u32()?);
    Ok(Patch { checks, ..take_body(input, budget)? })
}
