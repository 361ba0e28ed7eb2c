//! The reader with which a game takes its own sections apart.

use super::arguments::owned;
use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::MAX_SEGMENT_NESTING;
use crate::entity::Bytes;

const LENGTH_BYTES: usize = size_of::<u32>();
const CHUNK_HEADER_BYTES: usize = size_of::<[u32; 3]>();

/// Reads what a [`Writer`](crate::Writer) wrote. It is also a [`std::io::Read`].
///
/// Reading past the end of the data or of a chunk is an error. A read that fails does not move on.
#[derive(Debug, Default)]
pub struct Reader {
    bytes: Bytes,
    position: usize,
    /// Where the innermost chunk ends, or else the data.
    end: usize,
    /// What `end` was before each chunk that is being read.
    outer_ends: Vec<usize>,
}

/// What [`Writer::begin_chunk`](crate::Writer::begin_chunk) was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkHeader {
    /// The game's number for what the chunk holds.
    pub chunk_type: u32,
    /// The version of its layout.
    pub version: u32,
}

impl Reader {
    /// A reader of one's own, over a copy of the bytes. Callbacks are lent theirs.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        owned(bytes).map(Self::shared)
    }

    pub(super) fn shared(bytes: Bytes) -> Self {
        Self { end: bytes.len(), bytes, position: 0, outer_ends: Vec::new() }
    }

    /// How many bytes are left in the innermost chunk, or else in all.
    #[inline]
    pub fn remaining(&self) -> usize {
        self.end - self.position
    }

    #[inline(always)]
    fn peek(&self, skip: usize, count: usize) -> Result<&[u8]> {
        if count > self.remaining() - skip {
            return Err(self.past_the_end(skip, count));
        }
        Ok(&self.bytes[self.position + skip..][..count])
    }

    #[cold]
    #[inline(never)]
    fn past_the_end(&self, skip: usize, count: usize) -> Error {
        let (offset, left) = (self.position + skip, self.remaining() - skip);
        let whole = if self.outer_ends.is_empty() { "data" } else { "chunk" };
        error!(OutOfBounds, "{count} bytes are wanted at offset {offset}, where the {whole} has {left} left")
    }

    /// Reads a number, or any plain struct.
    #[inline(always)]
    pub fn get<T: bytemuck::Pod>(&mut self) -> Result<T> {
        let value = bytemuck::pod_read_unaligned(self.peek(0, size_of::<T>())?);
        self.position += size_of::<T>();
        Ok(value)
    }

    /// Reads exactly `count` bytes.
    pub fn get_raw(&mut self, count: usize) -> Result<&[u8]> {
        self.peek(0, count)?;
        self.position += count;
        Ok(&self.bytes[self.position - count..self.position])
    }

    /// Reads what [`Writer::put_bytes`](crate::Writer::put_bytes) wrote.
    pub fn get_bytes(&mut self) -> Result<Vec<u8>> {
        self.get_bytes_with(|bytes| Ok(bytes.to_vec()))
    }

    /// Reads what [`Writer::put_str`](crate::Writer::put_str) wrote.
    pub fn get_str(&mut self) -> Result<String> {
        self.get_str_with(|text| Ok(text.to_owned()))
    }

    /// It moves on only if `accept` succeeds.
    pub(crate) fn get_bytes_with<R>(&mut self, accept: impl FnOnce(&[u8]) -> Result<R>) -> Result<R> {
        let length = bytemuck::pod_read_unaligned::<u32>(self.peek(0, LENGTH_BYTES)?) as usize;
        let accepted = accept(self.peek(LENGTH_BYTES, length)?)?;
        self.position += LENGTH_BYTES + length;
        Ok(accepted)
    }

    pub(crate) fn get_str_with<R>(&mut self, accept: impl FnOnce(&str) -> Result<R>) -> Result<R> {
        self.get_bytes_with(|bytes| {
            let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
            accept(
                text.ok_or_else(|| error!(InvalidUtf8, "the {} bytes here are not a string", bytes.len()))?,
            )
        })
    }

    /// Enters the next chunk, unless nothing is left.
    pub fn begin_chunk(&mut self) -> Result<Option<ChunkHeader>> {
        if self.remaining() == 0 {
            return Ok(None);
        }
        ensure!(
            self.outer_ends.len() < MAX_SEGMENT_NESTING,
            TooLarge,
            "chunks nest at most {MAX_SEGMENT_NESTING} deep"
        );
        let [chunk_type, version, size]: [u32; 3] =
            bytemuck::pod_read_unaligned(self.peek(0, CHUNK_HEADER_BYTES)?);
        self.peek(CHUNK_HEADER_BYTES, size as usize)?;
        self.position += CHUNK_HEADER_BYTES;
        self.outer_ends.push(self.end);
        self.end = self.position + size as usize;
        Ok(Some(ChunkHeader { chunk_type, version }))
    }

    /// Leaves the innermost chunk, and skips what is unread of it. That is how to skip an unknown one.
    pub fn end_chunk(&mut self) -> Result {
        let outer_end =
            self.outer_ends.pop().ok_or_else(|| error!(InvalidArgument, "no chunk is open to end"))?;
        self.position = std::mem::replace(&mut self.end, outer_end);
        Ok(())
    }
}

impl std::io::Read for Reader {
    fn read(&mut self, room: &mut [u8]) -> std::io::Result<usize> {
        let count = room.len().min(self.remaining());
        room[..count].copy_from_slice(self.get_raw(count).map_err(std::io::Error::other)?);
        Ok(count)
    }
}
