//! The writer with which a game lays out its own sections.

use super::arguments::check_text;
use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::{MAX_SEGMENT_NESTING, MAX_VALUE_BYTES, check_size, reserve};

/// Lays out a section's fields, little-endian, for a [`Reader`](crate::Reader).
///
/// It remembers its first failure, and a save fails with that, so writes need no checking. It is also a
/// [`std::io::Write`], for any serializer.
///
/// ```
/// use tilevault::{Reader, Writer};
///
/// let mut writer = Writer::new();
/// writer.put(20u16)?;
/// writer.put_str("Ada")?;
///
/// let mut reader = Reader::new(writer.bytes()?)?;
/// assert_eq!(reader.get::<u16>()?, 20);
/// assert_eq!(reader.get_str()?, "Ada");
/// # Ok::<(), tilevault::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Writer {
    bytes: Vec<u8>,
    /// Where the contents of each open chunk start.
    open: Vec<usize>,
    failure: Option<Error>,
}

impl Writer {
    /// An empty writer of one's own. Callbacks are lent theirs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lends a callback a writer, and gives what it wrote.
    pub(super) fn collect(callback: impl FnOnce(&mut Self) -> Result) -> Result<Vec<u8>> {
        let mut writer = Self::new();
        callback(&mut writer).map_err(Error::into_refusal)?;
        writer.into_bytes()
    }

    pub(crate) fn into_bytes(self) -> Result<Vec<u8>> {
        self.bytes()?;
        Ok(self.bytes)
    }

    /// Remembers the first failure of any call on the writer.
    pub(crate) fn record(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        write(self).inspect_err(|error| _ = self.failure.get_or_insert_with(|| error.clone()))
    }

    /// Writes a number, or any plain struct, as it lies in memory.
    #[inline(always)]
    pub fn put<T: bytemuck::Pod>(&mut self, value: T) -> Result {
        self.put_raw(bytemuck::bytes_of(&value))
    }

    /// Writes bytes as they are, with no length.
    #[inline(always)]
    pub fn put_raw(&mut self, bytes: &[u8]) -> Result {
        let room = self.bytes.capacity() - self.bytes.len();
        if bytes.len() > room || self.bytes.len() + bytes.len() > MAX_VALUE_BYTES {
            return self.grow_and_put(bytes);
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow_and_put(&mut self, bytes: &[u8]) -> Result {
        self.record(|writer| {
            check_size("what is written", writer.bytes.len().saturating_add(bytes.len()), MAX_VALUE_BYTES)?;
            reserve(&mut writer.bytes, bytes.len())?;
            writer.bytes.extend_from_slice(bytes);
            Ok(())
        })
    }

    /// Writes a `u32` length, and the bytes.
    pub fn put_bytes(&mut self, bytes: &[u8]) -> Result {
        self.put(bytes.len() as u32)?;
        self.put_raw(bytes)
    }

    /// Writes a `u32` length, and the text, which may have no zero byte.
    pub fn put_str(&mut self, text: &str) -> Result {
        self.record(|_| check_text("text", text))?;
        self.put_bytes(text.as_bytes())
    }

    /// Opens a chunk: a `u32` type, version and size, and then what is written until [`Self::end_chunk`].
    /// Chunks nest up to 64 deep.
    pub fn begin_chunk(&mut self, chunk_type: u32, version: u32) -> Result {
        self.record(|writer| {
            ensure!(
                writer.open.len() < MAX_SEGMENT_NESTING,
                TooLarge,
                "chunks nest at most {MAX_SEGMENT_NESTING} deep"
            );
            writer.put([chunk_type, version, 0])?;
            writer.open.push(writer.bytes.len());
            Ok(())
        })
    }

    /// Closes the innermost chunk, and fills in its size.
    pub fn end_chunk(&mut self) -> Result {
        self.record(|writer| {
            let start =
                writer.open.pop().ok_or_else(|| error!(InvalidArgument, "no chunk is open to end"))?;
            let size = (writer.bytes.len() - start) as u32;
            writer.bytes[start - size_of_val(&size)..start].copy_from_slice(&size.to_le_bytes());
            Ok(())
        })
    }

    /// What has been written. It fails if a write did, or if a chunk is open.
    pub fn bytes(&self) -> Result<&[u8]> {
        self.failure.clone().map_or(Ok(()), Err)?;
        ensure!(self.open.is_empty(), InvalidArgument, "{} chunks were begun and not ended", self.open.len());
        Ok(&self.bytes)
    }
}

impl std::io::Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.put_raw(bytes).map(|()| bytes.len()).map_err(std::io::Error::other)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
