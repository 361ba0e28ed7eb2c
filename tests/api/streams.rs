//! The handles of writers, readers and cursors.

use crate::support::*;

fn reader_of(bytes: &[u8]) -> tv_reader {
    get!(tv_reader_create(bytes.as_ptr().cast(), bytes.len()))
}

#[test]
fn stale_forged_and_wrong_streams_are_errors() {
    let world = World::new();
    let layer = world.add_layer("a", 0, "", (4, 4), 1);
    let create = || [get!(tv_writer_create()), reader_of(&[0; 64]), get!(tv_cursor_create(layer))];
    let uses: [fn(u64) -> tv_status; 3] = [
        |writer| tv_writer_put_u32(writer, 1),
        |reader| call!(tv_reader_get_u32(reader, &mut 0)),
        |cursor| call!(tv_cursor_next(cursor, &mut 0, &mut 0, &mut 0)),
    ];
    let old = create();
    ok!(tv_writer_destroy(old[0]) | tv_reader_destroy(old[1]) | tv_cursor_destroy(old[2]));
    let new = create();
    for (kind, use_it) in uses.iter().enumerate() {
        ok!(use_it(new[kind]));
        fails!(TV_ERROR_STALE_HANDLE, use_it(old[kind]));
        fails!(TV_ERROR_WRONG_HANDLE, use_it(new[(kind + 1) % 3]));
        fails!(TV_ERROR_WRONG_HANDLE, use_it(0));
        for forged in [new[kind] ^ 1 << 31, new[kind] ^ 1 << 55, new[kind] >> 56 << 56] {
            fails!(TV_ERROR_STALE_HANDLE, use_it(forged));
        }
    }
    ok!(tv_writer_destroy(new[0]) | tv_reader_destroy(new[1]) | tv_cursor_destroy(new[2]));
}

#[test]
fn a_thousand_readers_each_keep_their_own_bytes() {
    let readers = Vec::from_iter((0..1000u32).map(|number| reader_of(&number.to_le_bytes())));
    for (number, reader) in (0..).zip(readers) {
        assert_eq!(get!(tv_reader_get_u32(reader)), number);
        ok!(tv_reader_destroy(reader));
    }
}

#[test]
fn threads_that_share_a_writer_lose_no_number() {
    let writer = get!(tv_writer_create());
    std::thread::scope(|scope| {
        for number in [1, 2] {
            scope.spawn(move || (0..50_000).for_each(|_| ok!(tv_writer_put_u32(writer, number))));
        }
    });
    let bytes = list!(u8, tv_writer_get_bytes(writer));
    let count = |number: u32| bytes.chunks(4).filter(|bytes| **bytes == number.to_le_bytes()).count();
    assert_eq!((bytes.len(), count(1), count(2)), (400_000, 50_000, 50_000));
    ok!(tv_writer_destroy(writer));
}
