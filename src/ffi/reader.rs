use super::args::Buffer;
use super::prelude::*;
use crate::entity::Bytes;
use crate::format::fields::Reader;
use parking_lot::Mutex;
use std::sync::Arc;

/// Reads what a tv_writer wrote. Reading past the end of the data or of a chunk is TV_ERROR_OUT_OF_BOUNDS.
/// A failed read does not move on.
pub type tv_reader = u64;

impl Object for Mutex<Reader> {
    const KIND: HandleKind = HandleKind::Reader;
}

pub(super) fn lend(bytes: &Bytes, callback: impl FnOnce(tv_reader) -> tv_status) -> Result {
    objects::lend(&Arc::new(Mutex::new(Reader::new(bytes.clone()))), |handle| accepted(callback(handle)))
}

fn read<R>(reader: tv_reader, take: impl FnOnce(&mut Reader) -> Result<R>) -> Result<R> {
    take(&mut objects::get::<Mutex<Reader>>(reader)?.lock())
}

unsafe fn number<T, const N: usize>(
    reader: tv_reader,
    out: *mut T,
    from_bytes: fn([u8; N]) -> T,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(from_bytes(read(reader, Reader::take_array)?)))
}

/// Creates a reader of one's own, over a copy of the bytes. Callbacks are lent theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_create(
    bytes: *const c_void,
    length: usize,
    out: *mut tv_reader,
) -> tv_status {
    guard(|| {
        Out::new(out, "out")?.set(objects::create(Mutex::new(Reader::new(args::owned(bytes, length)?)))?)
    })
}

/// Frees a reader from tv_reader_create.
#[unsafe(no_mangle)]
pub extern "C" fn tv_reader_destroy(reader: tv_reader) -> tv_status {
    guard(|| objects::destroy::<Mutex<Reader>>(reader))
}

/// Gives how many bytes are left in the innermost chunk, or else in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_remaining(reader: tv_reader, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(read(reader, |reader| Ok(reader.remaining()))?))
}

/// Reads a number of one byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_u8(reader: tv_reader, out: *mut u8) -> tv_status {
    number(reader, out, u8::from_le_bytes)
}

/// Reads a number of 2 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_u16(reader: tv_reader, out: *mut u16) -> tv_status {
    number(reader, out, u16::from_le_bytes)
}

/// Reads a number of 4 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_u32(reader: tv_reader, out: *mut u32) -> tv_status {
    number(reader, out, u32::from_le_bytes)
}

/// Reads a number of 8 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_u64(reader: tv_reader, out: *mut u64) -> tv_status {
    number(reader, out, u64::from_le_bytes)
}

/// Reads a number of one byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_i8(reader: tv_reader, out: *mut i8) -> tv_status {
    number(reader, out, i8::from_le_bytes)
}

/// Reads a number of 2 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_i16(reader: tv_reader, out: *mut i16) -> tv_status {
    number(reader, out, i16::from_le_bytes)
}

/// Reads a number of 4 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_i32(reader: tv_reader, out: *mut i32) -> tv_status {
    number(reader, out, i32::from_le_bytes)
}

/// Reads a number of 8 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_i64(reader: tv_reader, out: *mut i64) -> tv_status {
    number(reader, out, i64::from_le_bytes)
}

/// Reads a number of 4 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_f32(reader: tv_reader, out: *mut f32) -> tv_status {
    number(reader, out, f32::from_le_bytes)
}

/// Reads a number of 8 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_f64(reader: tv_reader, out: *mut f64) -> tv_status {
    number(reader, out, f64::from_le_bytes)
}

/// Reads what tv_writer_put_string wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_string(
    reader: tv_reader,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::new(buffer.cast(), capacity, length)?;
        read(reader, |reader| {
            reader.take_sized(|bytes| {
                let is_text = str::from_utf8(bytes).is_ok() && !bytes.contains(&0);
                ensure!(is_text, InvalidUtf8, "the {} bytes here are not a string", bytes.len());
                out.fill_text(bytes)
            })
        })
    })
}

/// Reads what tv_writer_put_bytes wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_bytes(
    reader: tv_reader,
    buffer: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        read(reader, |reader| {
            reader.take_sized(|bytes| Buffer::new(buffer.cast::<u8>(), capacity, length)?.fill(bytes))
        })
    })
}

/// Reads exactly length bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_raw(
    reader: tv_reader,
    buffer: *mut c_void,
    length: usize,
) -> tv_status {
    guard(|| {
        let room = args::slice_mut(buffer.cast::<u8>(), length, "buffer")?;
        read(reader, |reader| reader.take(length).map(|bytes| room.copy_from_slice(bytes)))
    })
}

/// Enters the next chunk and gives its type and version, or TV_ERROR_END if nothing is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_begin_chunk(
    reader: tv_reader,
    chunk_type: *mut u32,
    version: *mut u32,
) -> tv_status {
    guard(|| {
        let (chunk_type, version) = (Out::new(chunk_type, "chunk_type")?, Out::new(version, "version")?);
        let header = read(reader, Reader::begin_chunk)?;
        chunk_type.set(header.0).and(version.set(header.1))
    })
}

/// Leaves the innermost chunk, and skips what is unread of it. That is how to skip an unknown one.
#[unsafe(no_mangle)]
pub extern "C" fn tv_reader_end_chunk(reader: tv_reader) -> tv_status {
    guard(|| read(reader, Reader::end_chunk))
}
