//! Writers

use super::prelude::*;
use crate::api::Writer;

/// Lays out a section's fields, little-endian. It remembers its first failure, so writes need no checking.
pub type tv_writer = u64;

/// Creates a writer of one's own, for tv_section_set or tv_component_set. Callbacks are lent theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_writer_create(out: *mut tv_writer) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Writer::new().into_handle()?))
}

/// Frees a writer from tv_writer_create.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_destroy(writer: tv_writer) -> tv_status {
    guard(|| Writer::destroy(writer))
}

/// Copies what has been written. It fails if a write did, or if a chunk is open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_writer_get_bytes(
    writer: tv_writer,
    buffer: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let out = Buffer::new(buffer.cast::<u8>(), capacity, length)?;
        Writer::with(writer, |writer| out.fill(writer.bytes()?))
    })
}

/// Writes a number in one byte.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_u8(writer: tv_writer, value: u8) -> tv_status {
    number(writer, value)
}

/// Writes a number in 2 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_u16(writer: tv_writer, value: u16) -> tv_status {
    number(writer, value)
}

/// Writes a number in 4 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_u32(writer: tv_writer, value: u32) -> tv_status {
    number(writer, value)
}

/// Writes a number in 8 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_u64(writer: tv_writer, value: u64) -> tv_status {
    number(writer, value)
}

/// Writes a number in one byte.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_i8(writer: tv_writer, value: i8) -> tv_status {
    number(writer, value)
}

/// Writes a number in 2 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_i16(writer: tv_writer, value: i16) -> tv_status {
    number(writer, value)
}

/// Writes a number in 4 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_i32(writer: tv_writer, value: i32) -> tv_status {
    number(writer, value)
}

/// Writes a number in 8 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_i64(writer: tv_writer, value: i64) -> tv_status {
    number(writer, value)
}

/// Writes a number in 4 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_f32(writer: tv_writer, value: f32) -> tv_status {
    number(writer, value)
}

/// Writes a number in 8 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_put_f64(writer: tv_writer, value: f64) -> tv_status {
    number(writer, value)
}

/// Writes a uint32_t length, and the text without its NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_writer_put_string(writer: tv_writer, text: *const c_char) -> tv_status {
    write(writer, |writer| writer.put_str(args::text(text, "text")?))
}

/// Writes a uint32_t length, and the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_writer_put_bytes(
    writer: tv_writer,
    bytes: *const c_void,
    length: usize,
) -> tv_status {
    write(writer, |writer| writer.put_bytes(args::slice(bytes.cast(), length, "bytes")?))
}

/// Writes bytes as they are, with no length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_writer_put_raw(
    writer: tv_writer,
    bytes: *const c_void,
    length: usize,
) -> tv_status {
    write(writer, |writer| writer.put_raw(args::slice(bytes.cast(), length, "bytes")?))
}

/// Opens a chunk: a uint32_t type, version and size, and then what is written until tv_writer_end_chunk.
/// Chunks nest up to 64 deep.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_begin_chunk(writer: tv_writer, chunk_type: u32, version: u32) -> tv_status {
    write(writer, |writer| writer.begin_chunk(chunk_type, version))
}

/// Closes the innermost chunk, and fills in its size.
#[unsafe(no_mangle)]
pub extern "C" fn tv_writer_end_chunk(writer: tv_writer) -> tv_status {
    write(writer, Writer::end_chunk)
}

objects::stream!(Writer, Writer);

#[inline(always)]
fn number<T: bytemuck::Pod>(writer: tv_writer, value: T) -> tv_status {
    guard_hot(
        #[inline(always)]
        || {
            Writer::briefly(
                writer,
                #[inline(always)]
                |writer| writer.put(value),
            )
        },
    )
}

/// An argument that makes no sense counts as a failed write too.
fn write(writer: tv_writer, put: impl FnOnce(&mut Writer) -> Result) -> tv_status {
    guard(|| Writer::with(writer, |writer| writer.record(put)))
}
