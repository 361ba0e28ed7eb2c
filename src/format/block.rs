//! A block: bytes that are stored as they are, or as a zstd frame where that is shorter.

use super::Level;
use super::bytes::{Input, Put};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, with_capacity};
use std::borrow::Cow;
use zstd_safe::{CCtx, CParameter, DCtx};

/// A zstd block gives at most 128 KiB and takes at least four bytes.
const MAX_EXPANSION: usize = 1 << 15;

/// The zstd level for `length` bytes, or none where compressing would not pay.
///
/// The levels keep clear of the lazy strategies, whose match finder depends on the CPU's vector units.
fn effort(level: Level, length: usize) -> Option<i32> {
    match level {
        Level::Low if length >= 16 << 10 => Some(1),
        Level::High if length > 4 << 20 => Some(3),
        Level::High if length > 8 << 10 => Some(19),
        Level::High if length >= 48 => Some(3),
        _ => None,
    }
}

pub fn put_block(out: &mut Vec<u8>, bytes: &[u8], level: Level) -> Result {
    put_block_at(out, bytes, effort(level, bytes.len()))
}

pub fn put_block_at(out: &mut Vec<u8>, bytes: &[u8], zstd_level: Option<i32>) -> Result {
    let frame = zstd_level.map(|level| compress(bytes, level)).transpose()?;
    match frame.filter(|frame| frame.len() + 2 < bytes.len()) {
        Some(frame) => {
            out.put_varint((bytes.len() as u64) << 1 | 1);
            out.put_blob(&frame);
        }
        None => {
            put_stored_header(out, bytes.len());
            crate::base::limits::reserve(out, bytes.len())?;
            out.put(bytes);
        }
    }
    Ok(())
}

/// Starts a block whose `length` bytes the caller appends as they are.
pub fn put_stored_header(out: &mut Vec<u8>, length: usize) {
    out.put_varint((length as u64) << 1);
}

fn compress(bytes: &[u8], level: i32) -> Result<Vec<u8>> {
    let failed = |code| error!(OutOfMemory, "compressing failed: {}", zstd_safe::get_error_name(code));
    let mut context =
        CCtx::try_create().ok_or_else(|| error!(OutOfMemory, "out of memory for compressing"))?;
    context.set_parameter(CParameter::CompressionLevel(level)).map_err(failed)?;
    context.set_parameter(CParameter::ContentSizeFlag(false)).map_err(failed)?;
    let mut frame = with_capacity(zstd_safe::compress_bound(bytes.len()))?;
    context.compress2(&mut frame, bytes).map_err(failed)?;
    Ok(frame)
}

pub fn take_block<'a>(input: &mut Input<'a>, budget: &mut Budget) -> Result<Cow<'a, [u8]>> {
    let header: u64 = input.varint()?;
    let length = usize::try_from(header >> 1).unwrap_or(usize::MAX);
    if header & 1 == 0 {
        return input.take(length).map(Cow::Borrowed);
    }
    let frame = input.blob()?;
    ensure!(length / MAX_EXPANSION <= frame.len(), Damaged, "{length} bytes are claimed in {}", frame.len());
    budget.spend_bytes(length)?;
    let mut context =
        DCtx::try_create().ok_or_else(|| error!(OutOfMemory, "out of memory for decompressing"))?;
    let mut bytes = with_capacity(length)?;
    let got = context.decompress(&mut bytes, frame);
    ensure!(got == Ok(length), Damaged, "a compressed block does not give its {length} bytes");
    Ok(Cow::Owned(bytes))
}
