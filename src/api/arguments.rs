//! Checks of the game's arguments that more than one noun needs.

use crate::base::Name;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{MAX_NAME_BYTES, MAX_VALUE_BYTES, check_size, probe};
use crate::entity::Bytes;

/// Saves hold no zero byte in a text, so that C can read each one.
pub fn check_text(what: &str, text: &str) -> Result {
    ensure!(!text.contains('\0'), InvalidArgument, "{what} has a zero byte");
    check_size(what, text.len(), MAX_VALUE_BYTES)
}

pub fn check_name(what: &str, name: &str) -> Result {
    ensure!(!name.is_empty(), InvalidArgument, "{what} is empty");
    check_size(what, name.len(), MAX_NAME_BYTES)?;
    check_text(what, name)
}

pub fn name(what: &str, name: &str) -> Result<Name> {
    check_name(what, name).map(|()| name.into())
}

pub fn optional_name(what: &str, text: Option<&str>) -> Result<Option<Name>> {
    text.map(|text| name(what, text)).transpose()
}

pub fn owned(bytes: &[u8]) -> Result<Bytes> {
    check_size("the value", bytes.len(), MAX_VALUE_BYTES)?;
    probe(bytes.len() as u64)?;
    Ok(bytes.into())
}

/// How rows of one width lie in the game's array.
#[derive(Clone, Copy)]
pub struct Rows {
    pub width: usize,
    /// From the start of one row to that of the next.
    pub stride: usize,
    /// From the start of the first row to the end of the last.
    pub span: usize,
}

impl Rows {
    /// A stride of 0 stands for the width.
    pub fn new(width: usize, count: usize, stride: usize) -> Result<Self> {
        let stride = if stride == 0 { width } else { stride };
        ensure!(stride >= width, InvalidArgument, "the stride {stride} is less than the width {width}");
        if width == 0 || count == 0 {
            return Ok(Self { width, stride: width, span: 0 });
        }
        let span = stride.checked_mul(count - 1).and_then(|before| before.checked_add(width));
        let span = span.ok_or_else(|| error!(TooLarge, "{count} rows with the stride {stride} overflow"))?;
        Ok(Self { width, stride, span })
    }

    pub fn check_fit(self, length: usize) -> Result {
        ensure!(
            length >= self.span,
            BufferTooSmall,
            "the array has {length} items, and {} are needed",
            self.span
        );
        Ok(())
    }
}
