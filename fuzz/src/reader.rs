//! The section reader: the first piece is the calls to make, and the second the bytes to read.

use crate::framing::pieces;
use crate::game::{get, ok, succeeds};
use tilevault::*;

pub fn reader(input: &[u8]) {
    let [calls, bytes, ..] = pieces(input)[..] else { return };
    let reader = get(|out| unsafe { tv_reader_create(bytes.as_ptr().cast(), bytes.len(), out) });
    let remaining = || get(|out| unsafe { tv_reader_get_remaining(reader, out) });
    for call in calls {
        // On the heap and no larger than it claims, so that a byte too many is noticed.
        let (mut buffer, before) = (vec![0u8; usize::from(call >> 3)], remaining());
        let (start, room) = (buffer.as_mut_ptr(), buffer.len());
        let status = unsafe {
            match call % 8 {
                0 => tv_reader_get_u8(reader, &mut 0),
                1 => tv_reader_get_i32(reader, &mut 0),
                2 => tv_reader_get_f64(reader, &mut 0.0),
                3 => tv_reader_get_string(reader, start.cast(), room, &mut 0),
                4 => tv_reader_get_bytes(reader, start.cast(), room, &mut 0),
                5 => tv_reader_get_raw(reader, start.cast(), room),
                6 => tv_reader_begin_chunk(reader, &mut 0, &mut 0),
                _ => tv_reader_end_chunk(reader),
            }
        };
        assert!(succeeds(status) || remaining() == before, "a failed read moved on");
        assert!(remaining() <= bytes.len());
    }
    ok(tv_reader_destroy(reader));
}
