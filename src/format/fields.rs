//! The writer and the reader with which a game lays out its own sections.

use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::{MAX_SEGMENT_NESTING, MAX_VALUE_BYTES, check_size, reserve};
use crate::entity::Bytes;

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    /// Where the contents of each open chunk start.
    open: Vec<usize>,
    /// Kept, so that a callback need not check each write.
    failure: Option<Error>,
}

impl Writer {
    /// Remembers the first failure of any call on the writer.
    pub fn record(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        write(self).inspect_err(|error| self.failure = self.failure.take().or_else(|| Some(error.clone())))
    }

    pub fn put(&mut self, bytes: &[u8]) -> Result {
        check_size("what is written", self.bytes.len().saturating_add(bytes.len()), MAX_VALUE_BYTES)?;
        reserve(&mut self.bytes, bytes.len())?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    pub fn put_sized(&mut self, bytes: &[u8]) -> Result {
        self.put(&(bytes.len() as u32).to_le_bytes())?;
        self.put(bytes)
    }

    pub fn begin_chunk(&mut self, of: u32, version: u32) -> Result {
        ensure!(
            self.open.len() < MAX_SEGMENT_NESTING,
            TooLarge,
            "chunks nest at most {MAX_SEGMENT_NESTING} deep"
        );
        self.put([of, version, 0].map(u32::to_le_bytes).as_flattened())?;
        self.open.push(self.bytes.len());
        Ok(())
    }

    pub fn end_chunk(&mut self) -> Result {
        let start = self.open.pop().ok_or_else(|| error!(InvalidArgument, "no chunk is open to end"))?;
        let size = (self.bytes.len() - start) as u32;
        self.bytes[start - 4..start].copy_from_slice(&size.to_le_bytes());
        Ok(())
    }

    pub fn finished(&self) -> Result<&[u8]> {
        self.failure.clone().map_or(Ok(()), Err)?;
        ensure!(self.open.is_empty(), InvalidArgument, "{} chunks were begun and not ended", self.open.len());
        Ok(&self.bytes)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.finished()?;
        Ok(self.bytes)
    }
}

/// A failed read leaves the position where it was.
pub struct Reader {
    bytes: Bytes,
    position: usize,
    /// Where each chunk that is being read ends.
    ends: Vec<usize>,
}

impl Reader {
    pub fn new(bytes: Bytes) -> Self {
        Self { bytes, position: 0, ends: Vec::new() }
    }

    /// In the innermost chunk.
    pub fn remaining(&self) -> usize {
        self.ends.last().copied().unwrap_or(self.bytes.len()) - self.position
    }

    fn peek(&self, skip: usize, count: usize) -> Result<&[u8]> {
        let (left, place) = (self.remaining() - skip, if self.ends.is_empty() { "data" } else { "chunk" });
        ensure!(
            count <= left,
            OutOfBounds,
            "{count} bytes are wanted at offset {}, where the {place} has {left} left",
            self.position + skip
        );
        Ok(&self.bytes[self.position + skip..][..count])
    }

    pub fn take(&mut self, count: usize) -> Result<&[u8]> {
        self.peek(0, count)?;
        self.position += count;
        Ok(&self.bytes[self.position - count..self.position])
    }

    pub fn take_array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    /// Moves on only if `accept` does.
    pub fn take_sized(&mut self, accept: impl FnOnce(&[u8]) -> Result) -> Result {
        let length = u32::from_le_bytes(self.peek(0, 4)?.as_chunks().0[0]) as usize;
        accept(self.peek(4, length)?)?;
        self.position += 4 + length;
        Ok(())
    }

    /// Gives the chunk's type and version.
    pub fn begin_chunk(&mut self) -> Result<(u32, u32)> {
        ensure!(self.remaining() > 0, End, "there are no more chunks");
        ensure!(
            self.ends.len() < MAX_SEGMENT_NESTING,
            TooLarge,
            "chunks nest at most {MAX_SEGMENT_NESTING} deep"
        );
        let [of, version, size]: [u32; 3] = bytemuck::pod_read_unaligned(self.peek(0, 12)?);
        self.peek(12, size as usize)?;
        self.position += 12;
        self.ends.push(self.position + size as usize);
        Ok((of, version))
    }

    /// Skips what is left of the chunk.
    pub fn end_chunk(&mut self) -> Result {
        self.position = self.ends.pop().ok_or_else(|| error!(InvalidArgument, "no chunk is open to end"))?;
        Ok(())
    }
}
