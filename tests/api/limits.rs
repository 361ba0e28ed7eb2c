//! Worlds at the limits work, and tiny files that claim more are refused before they cost anything.

use crate::support::*;

fn varint(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

fn stored(contents: &[u8]) -> Vec<u8> {
    [&varint(2 * contents.len() as u64), contents].concat()
}

/// A block of `mebibytes` of one byte, as a zstd frame that repeats it in steps of 128 KiB.
fn repeated(byte: u8, mebibytes: u64) -> Vec<u8> {
    let step = |is_last: u8| [2 | is_last, 0, 0x10, byte];
    let frame =
        [&[0x28, 0xb5, 0x2f, 0xfd, 0, 0x38][..], &step(0).repeat(8 * mebibytes as usize - 1), &step(1)]
            .concat();
    [varint(mebibytes << 21 | 1), varint(frame.len() as u64), frame].concat()
}

/// A world that stands alone, with one chunk after its head, and the right checksums.
fn forged(chunk_type: u8, contents: &[u8]) -> Vec<u8> {
    let framed =
        |of: u8, contents: &[u8]| [&[2 * of + 1, 1], &varint(contents.len() as u64)[..], contents].concat();
    let chunk = framed(chunk_type, contents);
    let head =
        [&b"TVLT\x01"[..], &framed(1, &[&[0, 2, 0], &varint(chunk.len() as u64 + 4)[..]].concat())].concat();
    let checksums =
        [crc32fast::hash(&head), crc32fast::hash(&[&head[..], &chunk].concat())].map(u32::to_le_bytes);
    [&head[..], &checksums[0], &chunk, &checksums[1]].concat()
}

fn huge_claims() -> Vec<(&'static str, Vec<u8>)> {
    let many = varint(1 << 40);
    let layer = |width, height| [&[1, 0, 1, b'a', 1, 1, 1, 0][..], &varint(width), &varint(height)].concat();
    let cells = |stream: &[u8]| forged(5, &[&stored(&layer(16384, 16384))[..], stream].concat());
    let whole = [&[1, 1, b'a', 0, 0, 0, 1, 0, 0, 0][..], &varint(16384), &varint(16384)].concat();
    vec![
        ("floors", forged(5, &stored(&many))),
        ("a layer's side", forged(5, &stored(&layer(u32::MAX.into(), 1)))),
        ("a layer's cells", forged(5, &stored(&layer(1 << 20, 1 << 20)))),
        ("quick patches", cells(&[&[0], &varint(1 << 20)[..]].concat())),
        ("modelled patches", cells(&[1, 0, 0, 0, 0, 0, 0, 0, 0])),
        (
            "packed patches",
            cells(&[&[2], &stored(&[&[0], &varint(1 << 20)[..]].concat())[..], &[0]].concat()),
        ),
        ("whole tiles", forged(3, &whole)),
        ("variables", forged(6, &stored(&many))),
        ("a value", forged(6, &stored(&[&[1, 0, 1, b'a', 5], &many[..]].concat()))),
        ("sections", forged(7, &stored(&many))),
        ("entity chunks", forged(8, &[&stored(&[&[0], &many[..]].concat())[..], &[0]].concat())),
        ("events", forged(9, &stored(&many))),
        ("ticks", forged(10, &stored(&[&[0, 0], &many[..]].concat()))),
        ("a block's size", forged(6, &[&varint(1 << 41 | 1)[..], &[1, 0]].concat())),
        ("a block of 5 GiB", forged(7, &repeated(0, 5 << 10))),
    ]
}

#[cfg(target_os = "linux")]
#[test]
fn tiny_files_with_huge_claims_are_refused_under_caps_on_memory_and_time() {
    if !is_child() {
        let name = "limits::tiny_files_with_huge_claims_are_refused_under_caps_on_memory_and_time";
        return assert!(child(name).status().unwrap().success());
    }
    for (resource, most) in [(libc::RLIMIT_DATA, 48 << 20), (libc::RLIMIT_CPU, 2)] {
        assert_eq!(call!(libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most })), 0);
    }
    let world = World::new();
    world.load(&forged(6, &stored(&[1, 0, 1, b'a', 1, 14])));
    for (what, save) in huge_claims() {
        let status = world.try_load(&save, zeroed());
        assert!(
            matches!(status, TV_ERROR_DAMAGED | TV_ERROR_TOO_LARGE),
            "{what}: {status}, {}",
            last_error()
        );
        assert!(!last_error().contains("checksum"), "{what}: {}", last_error());
    }
    let patch = [&b"TVpa\x01"[..], &[0; 12], &repeated(0, 5 << 10)].concat();
    fails!(
        TV_ERROR_TOO_LARGE,
        world.try_apply(&[&patch[..], &crc32fast::hash(&patch).to_le_bytes()].concat())
    );
    // Within the default limit, but not within the memory that there is, or within a stranger's limit.
    let bomb = forged(7, &repeated(0, 1 << 10));
    fails!(TV_ERROR_OUT_OF_MEMORY, world.try_load(&bomb, zeroed()));
    fails!(
        TV_ERROR_TOO_LARGE,
        world.try_load(&bomb, tv_load_options { max_decoded_bytes: 1 << 20, ..zeroed() })
    );
    assert_eq!(get!(tv_variable_get_int(world.0, s!("a"))), 7);
}

/// Loads each level's save with the default limits, and with one that is just too low.
fn round_trip(world: &World, too_low: tv_load_options) {
    for level in LEVELS {
        let (save, other) = (world.save(level), World::new());
        fails!(TV_ERROR_TOO_LARGE, other.try_load(&save, too_low));
        other.load(&save);
        assert_eq!(other.hash(), world.hash());
    }
}

#[test]
fn a_layer_of_8400_by_2400_works() {
    let world = World::new();
    let layer = world.add_layer("earth", 0, "", (8400, 2400), 1);
    (0..8400).for_each(|x| ok!(tv_layer_set(layer, x, x * 7 % 2400, x as u32)));
    round_trip(&world, tv_load_options { max_layer_cells: 8400 * 2400 - 1, ..zeroed() });
}

#[test]
fn ten_thousand_floors_work() {
    let world = World::new();
    (0..10_000).for_each(|number| _ = world.add_layer(&format!("floor {number}"), 0, "", (13, 13), number));
    round_trip(&world, tv_load_options { max_floors: 9_999, ..zeroed() });
}

#[test]
fn ten_million_entities_work() {
    let world = World::new();
    let (hp, ids) = (world.register("hp", TV_SHAPE_FIXED, 4, &[]), world.spawn("all", 10_000_000));
    let values = Vec::from_iter((0..ids.len() as u32).map(|index| index % 1000));
    ok!(tv_column_write(hp, ids.as_ptr(), ids.len(), values.as_ptr().cast(), 0));
    round_trip(&world, tv_load_options { max_entities: 9_999_999, ..zeroed() });
}
