//! Readers

use super::prelude::*;
use crate::api::Reader;

/// Reads what a tv_writer wrote. Reading past the end of the data or of a chunk is TV_ERROR_OUT_OF_BOUNDS.
/// A failed read does not move on.
pub type tv_reader = u64;

/// Creates a reader of one's own, over a copy of the bytes. Callbacks are lent theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_create(
    bytes: *const c_void,
    length: usize,
    out: *mut tv_reader,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Reader::new(args::value(bytes, length)?)?.into_handle()?))
}

/// Frees a reader from tv_reader_create.
#[unsafe(no_mangle)]
pub extern "C" fn tv_reader_destroy(reader: tv_reader) -> tv_status {
    guard(|| Reader::destroy(reader))
}

/// Gives how many bytes are left in the innermost chunk, or else in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_remaining(reader: tv_reader, out: *mut usize) -> tv_status {
    guard_hot(|| Out::new(out, "out")?.set(Reader::briefly(reader, |reader| Ok(reader.remaining()))?))
}

/// Reads a number of one byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_u8(reader: tv_reader, out: *mut u8) -> tv_status {
    number(reader, out)
}

/// Reads a number of 2 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_u16(reader: tv_reader, out: *mut u16) -> tv_status {
    number(reader, out)
}

/// Reads a number of 4 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_u32(reader: tv_reader, out: *mut u32) -> tv_status {
    number(reader, out)
}

/// Reads a number of 8 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_u64(reader: tv_reader, out: *mut u64) -> tv_status {
    number(reader, out)
}

/// Reads a number of one byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_i8(reader: tv_reader, out: *mut i8) -> tv_status {
    number(reader, out)
}

/// Reads a number of 2 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_i16(reader: tv_reader, out: *mut i16) -> tv_status {
    number(reader, out)
}

/// Reads a number of 4 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_i32(reader: tv_reader, out: *mut i32) -> tv_status {
    number(reader, out)
}

/// Reads a number of 8 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_i64(reader: tv_reader, out: *mut i64) -> tv_status {
    number(reader, out)
}

/// Reads a number of 4 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_f32(reader: tv_reader, out: *mut f32) -> tv_status {
    number(reader, out)
}

/// Reads a number of 8 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_reader_get_f64(reader: tv_reader, out: *mut f64) -> tv_status {
    number(reader, out)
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
        Reader::with(reader, |reader| reader.get_str_with(|text| out.fill_text(text)))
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
        let out = Buffer::new(buffer.cast::<u8>(), capacity, length)?;
        Reader::with(reader, |reader| reader.get_bytes_with(|bytes| out.fill(bytes)))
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
        Reader::with(reader, |reader| reader.get_raw(length).map(|bytes| room.copy_from_slice(bytes)))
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
        let header = Reader::with(reader, Reader::begin_chunk)?
            .ok_or_else(|| error!(End, "there are no more chunks"))?;
        chunk_type.set(header.chunk_type).and(version.set(header.version))
    })
}

/// Leaves the innermost chunk, and skips what is unread of it. That is how to skip an unknown one.
#[unsafe(no_mangle)]
pub extern "C" fn tv_reader_end_chunk(reader: tv_reader) -> tv_status {
    guard(|| Reader::with(reader, Reader::end_chunk))
}

objects::stream!(Reader, Reader);

#[inline(always)]
unsafe fn number<T: bytemuck::Pod>(reader: tv_reader, out: *mut T) -> tv_status {
    guard_hot(
        #[inline(always)]
        || Out::new(out, "out")?.set(Reader::briefly(reader, Reader::get)?),
    )
}
