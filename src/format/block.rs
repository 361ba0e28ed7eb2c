//! A block: bytes that are stored as they are, or as a zstd frame where that is shorter.

use super::Level;
use super::bytes::{Input, Put};
use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::{Budget, probe, reserve, with_capacity, with_exact_capacity};
use std::borrow::Cow;
use zstd_safe::zstd_sys::ZSTD_EndDirective::{ZSTD_e_continue, ZSTD_e_end};
use zstd_safe::{CCtx, CParameter, DCtx, InBuffer, OutBuffer};

/// A zstd block gives at most 128 KiB and takes at least four bytes.
const MAX_EXPANSION: usize = 1 << 15;

/// Contents that are larger would leave the cache if they were joined before they are compressed.
const STREAMED_BYTES: usize = 4 << 20;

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
            out.put_count(frame.len());
            reserve(out, frame.len())?;
            out.put(&frame);
        }
        None => {
            put_stored_header(out, bytes.len());
            reserve(out, bytes.len())?;
            out.put(bytes);
        }
    }
    Ok(())
}

/// Starts a block whose `length` bytes the caller appends as they are.
fn put_stored_header(out: &mut Vec<u8>, length: usize) {
    out.put_varint((length as u64) << 1);
}

/// A block whose contents are these pieces end to end, itself in pieces. Large contents are never copied together.
pub fn block_of_pieces(mut pieces: Vec<Cow<[u8]>>, level: Level) -> Result<Vec<Cow<[u8]>>> {
    let length = pieces.iter().map(|piece| piece.len()).sum();
    let mut header = Vec::new();
    let frame = match effort(level, length) {
        Some(zstd_level) if length > STREAMED_BYTES => Some(compress_pieces(&pieces, length, zstd_level)?),
        Some(zstd_level) => {
            probe(length as u64)?;
            Some(compress(&pieces.concat(), zstd_level)?)
        }
        None => None,
    };
    match frame.filter(|frame| frame.len() + 2 < length) {
        Some(frame) => {
            header.put_varint((length as u64) << 1 | 1);
            header.put_count(frame.len());
            pieces = vec![frame.into()];
        }
        None => put_stored_header(&mut header, length),
    }
    pieces.insert(0, header.into());
    Ok(pieces)
}

fn compressing_failed(code: usize) -> Error {
    error!(OutOfMemory, "compressing failed: {}", zstd_safe::get_error_name(code))
}

fn compressor(level: i32) -> Result<CCtx<'static>> {
    let mut context =
        CCtx::try_create().ok_or_else(|| error!(OutOfMemory, "out of memory for compressing"))?;
    context.set_parameter(CParameter::CompressionLevel(level)).map_err(compressing_failed)?;
    context.set_parameter(CParameter::ContentSizeFlag(false)).map_err(compressing_failed)?;
    Ok(context)
}

fn compress(bytes: &[u8], level: i32) -> Result<Vec<u8>> {
    let mut frame = with_capacity(zstd_safe::compress_bound(bytes.len()))?;
    compressor(level)?.compress2(&mut frame, bytes).map_err(compressing_failed)?;
    Ok(frame)
}

fn compress_pieces(pieces: &[Cow<[u8]>], length: usize, level: i32) -> Result<Vec<u8>> {
    let mut context = compressor(level)?;
    context.set_pledged_src_size(Some(length as u64)).map_err(compressing_failed)?;
    // With this much room, each call takes all of its input.
    let mut frame: Vec<u8> = with_capacity(zstd_safe::compress_bound(length))?;
    let mut out = OutBuffer::around(&mut frame);
    for (piece, end) in pieces.iter().map(|piece| (&**piece, ZSTD_e_continue)).chain([(&[][..], ZSTD_e_end)])
    {
        context.compress_stream2(&mut out, &mut InBuffer::around(piece), end).map_err(compressing_failed)?;
    }
    Ok(frame)
}

/// A block as it stands in a file.
enum Block<'a> {
    Stored(&'a [u8]),
    Compressed { frame: &'a [u8], length: usize, context: DCtx<'static> },
}

impl<'a> Block<'a> {
    fn take(input: &mut Input<'a>, budget: &mut Budget) -> Result<Self> {
        let header: u64 = input.varint()?;
        let length = usize::try_from(header >> 1).unwrap_or(usize::MAX);
        if header & 1 == 0 {
            return input.take(length).map(Self::Stored);
        }
        let frame = input.blob()?;
        ensure!(
            length / MAX_EXPANSION <= frame.len(),
            Damaged,
            "{length} bytes are claimed in {}",
            frame.len()
        );
        budget.spend_bytes(length)?;
        let context =
            DCtx::try_create().ok_or_else(|| error!(OutOfMemory, "out of memory for decompressing"))?;
        Ok(Self::Compressed { frame, length, context })
    }
}

fn wrong_length() -> Error {
    error!(Damaged, "a compressed block does not give the bytes that it claims")
}

pub fn take_block<'a>(input: &mut Input<'a>, budget: &mut Budget) -> Result<Cow<'a, [u8]>> {
    match Block::take(input, budget)? {
        Block::Stored(bytes) => Ok(bytes.into()),
        Block::Compressed { frame, length, mut context } => {
            let mut bytes: Vec<u8> = with_capacity(length)?;
            let is_whole = context.decompress(&mut bytes, frame) == Ok(length);
            is_whole.then_some(bytes.into()).ok_or_else(wrong_length)
        }
    }
}

/// Reads a block's contents piece by piece, so that they need not lie in memory twice.
pub struct BlockReader<'a> {
    rest: Block<'a>,
    is_between_frames: bool,
}

impl<'a> BlockReader<'a> {
    /// It charges the budget for one copy of the contents.
    pub fn open(input: &mut Input<'a>, budget: &mut Budget) -> Result<Self> {
        let rest = Block::take(input, budget)?;
        if let Block::Stored(bytes) = rest {
            budget.spend_bytes(bytes.len())?;
        }
        Ok(Self { rest, is_between_frames: true })
    }

    pub fn take(&mut self, count: usize) -> Result<Cow<'a, [u8]>> {
        let Block::Stored(rest) = &mut self.rest else { return self.take_owned(count).map(Cow::from) };
        let mut input = Input(rest);
        let taken = input.take(count)?;
        *rest = input.0;
        Ok(taken.into())
    }

    pub fn take_owned(&mut self, count: usize) -> Result<Vec<u8>> {
        let Block::Compressed { length, .. } = &mut self.rest else {
            let stored = self.take(count)?;
            let mut bytes = with_exact_capacity(count)?;
            bytes.put(&stored);
            return Ok(bytes);
        };
        *length = length.checked_sub(count).ok_or_else(wrong_length)?;
        let mut bytes = with_exact_capacity(count)?;
        let mut out = OutBuffer::around(&mut bytes);
        while out.pos() < count {
            self.decompress_some(&mut out)?;
        }
        (bytes.len() == count).then_some(bytes).ok_or_else(wrong_length)
    }

    /// Fails if it gets no further.
    fn decompress_some(&mut self, out: &mut OutBuffer<Vec<u8>>) -> Result {
        let Block::Compressed { frame, context, .. } = &mut self.rest else { return Err(wrong_length()) };
        let (mut input, written) = (InBuffer::around(frame), out.pos());
        let is_between_frames = context.decompress_stream(out, &mut input).map_err(|_| wrong_length())? == 0;
        let has_ended =
            !std::mem::replace(&mut self.is_between_frames, is_between_frames) && is_between_frames;
        *frame = &frame[input.pos()..];
        if input.pos() > 0 || out.pos() > written || has_ended { Ok(()) } else { Err(wrong_length()) }
    }

    /// Checks that nothing is left.
    pub fn finish(mut self) -> Result {
        loop {
            match self.rest {
                Block::Stored(rest) => return Input(rest).finish(),
                Block::Compressed { length: 1.., .. } => return Err(wrong_length()),
                Block::Compressed { frame: [], .. } if self.is_between_frames => return Ok(()),
                Block::Compressed { .. } => self.decompress_some(&mut OutBuffer::around(&mut Vec::new()))?,
            }
        }
    }
}
