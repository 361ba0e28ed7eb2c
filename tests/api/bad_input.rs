//! Each mistake has its own status and message, and changes nothing.

use crate::support::*;

fn played() -> World {
    let world = World::shipped(|world| _ = world.add_layer("a", 0, "ground", (18, 3), 1));
    world.set("a", 0, (17, 1), 7);
    ok!(tv_variable_set_int(world.0, s!("gold"), 5));
    ok!(tv_section_set(world.0, s!("hero"), 1, b"abc".as_ptr().cast(), 3));
    put(world.register("hp", TV_SHAPE_FIXED, 2, &[]), world.spawn("a", 1)[0], &[9, 0]);
    world
}

#[test]
fn null_pointers_are_refused_before_anything_changes() {
    let world = played();
    let (hash, floor, layer) = (world.hash(), world.floor("a"), world.layer("a", 0));
    fails!(TV_ERROR_NULL_POINTER, tv_world_create(null_mut()), "out");
    fails!(TV_ERROR_NULL_POINTER, tv_floor_create(world.0, null(), &mut 0), "id");
    fails!(TV_ERROR_NULL_POINTER, tv_floor_create(world.0, s!("b"), null_mut()));
    fails!(TV_ERROR_NULL_POINTER, tv_layer_create(floor, 1, 1, 1, null_mut()));
    fails!(TV_ERROR_NULL_POINTER, tv_layer_exchange(layer, 0, 0, 3, null_mut()));
    fails!(TV_ERROR_NULL_POINTER, tv_layer_write(layer, 0, 0, 1, 1, null(), 0), "tiles");
    fails!(TV_ERROR_NULL_POINTER, tv_entity_create(world.0, null(), null_mut()));
    fails!(TV_ERROR_NULL_POINTER, tv_world_save(world.0, 1, null(), null_mut(), 9, &mut 0));
    fails!(TV_ERROR_NULL_POINTER, tv_world_save(world.0, 1, null(), [0; 9].as_mut_ptr(), 9, null_mut()));
    fails!(TV_ERROR_NULL_POINTER, tv_world_save_to(world.0, 1, null(), None, null_mut()));
    fails!(TV_ERROR_NULL_POINTER, tv_world_load(world.0, null(), 9, null(), null_mut()));
    assert_eq!(world.hash(), hash);
}

#[test]
fn stale_forged_and_wrong_handles_are_errors() {
    let world = played();
    let (floor, layer, snapshot) = (world.floor("a"), world.layer("a", 0), world.snapshot());
    fails!(TV_ERROR_WRONG_HANDLE, tv_layer_set(floor, 0, 0, 1), "tv_floor", "tv_layer");
    fails!(TV_ERROR_WRONG_HANDLE, tv_world_destroy(snapshot.0), "tv_snapshot");
    fails!(TV_ERROR_WRONG_HANDLE, tv_report_destroy(snapshot.0));
    fails!(TV_ERROR_WRONG_HANDLE, tv_layer_set(0, 0, 0, 1));
    let retagged = |handle: u64, like: u64| handle << 4 >> 4 | like >> 60 << 60;
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_set(retagged(floor, layer), 0, 0, 1));
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_set(layer + 1000, 0, 0, 1));
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_set(layer | 0xffff << 44, 0, 0, 1));

    ok!(tv_floor_destroy(floor));
    fails!(TV_ERROR_STALE_HANDLE, tv_floor_destroy(floor), "stale");
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_destroy(layer));
    let layer = world.add_layer("a", 0, "", (1, 1), 0);
    ok!(tv_world_destroy(world.0));
    let _in_the_same_seat = played();
    fails!(TV_ERROR_STALE_HANDLE, tv_world_destroy(world.0));
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_get(layer, 0, 0, &mut 0));
    ok!(tv_snapshot_destroy(snapshot.0));
    fails!(TV_ERROR_STALE_HANDLE, tv_snapshot_destroy(snapshot.0));
    for destroy in
        [tv_world_destroy, tv_floor_destroy, tv_layer_destroy, tv_snapshot_destroy, tv_report_destroy]
    {
        ok!(destroy(0));
    }
}

#[test]
fn bad_names_sizes_and_numbers_are_errors() {
    let world = played();
    let (hash, floor, layer, mut tiles) = (world.hash(), world.floor("a"), world.layer("a", 0), [0; 4]);
    fails!(TV_ERROR_INVALID_UTF8, tv_floor_create(world.0, c"ab\xff".as_ptr(), &mut 0), "byte 2");
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_floor_create(world.0, s!(""), &mut 0), "empty");
    fails!(TV_ERROR_TOO_LARGE, tv_floor_create(world.0, s!("x".repeat(1025)), &mut 0), "1024");
    fails!(TV_ERROR_TOO_LARGE, tv_layer_create(floor, 1, u32::MAX, u32::MAX, &mut 0), "limit");
    fails!(TV_ERROR_TOO_LARGE, tv_layer_resize(layer, 65536, 65536));
    fails!(TV_ERROR_TOO_LARGE, tv_layer_write(layer, 0, 0, 2, 3, tiles.as_ptr(), usize::MAX), "overflow");
    fails!(TV_ERROR_TOO_LARGE, tv_layer_read(layer, 0, 0, u32::MAX, u32::MAX, tiles.as_mut_ptr(), 0));
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_layer_write(layer, 0, 0, 2, 2, tiles.as_ptr(), 1), "stride");
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_world_save(world.0, 3, null(), null_mut(), 0, &mut 0), "TV_LEVEL");
    fails!(
        TV_ERROR_INVALID_ARGUMENT,
        tv_world_save(world.0, 1, &save_flags(1 << 20), null_mut(), 0, &mut 0),
        "TV_SAVE"
    );
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_floor_list(world.0, 3, null_mut(), 0, &mut 0));
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_name_stays_text_in_a_message() {
    fails!(TV_ERROR_NOT_FOUND, tv_floor_find(World::new().0, s!("a\x1b[2J\nb"), &mut 0), r"a\u{1b}[2J\nb");
}

#[test]
fn a_short_buffer_gets_the_needed_size_and_nothing_else() {
    let world = played();
    let (size, mut buffer, mut length) = (world.save(TV_LEVEL_LOW).len(), [7; 4096], 0);
    fails!(
        TV_ERROR_BUFFER_TOO_SMALL,
        tv_world_save(world.0, 1, null(), buffer.as_mut_ptr(), size - 1, &mut length),
        &size.to_string()
    );
    assert_eq!((length, buffer), (size, [7; 4096]));
    ok!(tv_world_save(world.0, 1, null(), buffer.as_mut_ptr(), size, &mut length));
    fails!(
        TV_ERROR_BUFFER_TOO_SMALL,
        tv_layer_get_name(world.layer("a", 0), buffer.as_mut_ptr().cast(), 6, &mut length)
    );
    assert_eq!(length, 6, "the NUL needs room too");
}

#[test]
fn a_struct_may_be_of_a_newer_header_but_not_smaller_than_the_first() {
    let world = played();
    let standalone = world.save_with(TV_LEVEL_LOW, save_flags(TV_SAVE_STANDALONE));
    let of_a_pointer = tv_load_options { struct_size: size_of::<usize>(), ..load_flags(TV_LOAD_PREVIEW) };
    fails!(TV_ERROR_INVALID_ARGUMENT, world.try_load(&standalone, of_a_pointer), "struct_size");

    #[repr(C)]
    struct Newer(tv_save_options_v1_1, u64);
    let base = tv_save_options { struct_size: size_of::<Newer>(), ..save_flags(TV_SAVE_STANDALONE) };
    let mut newer = Newer(tv_save_options_v1_1 { base, ..zeroed() }, 0);
    assert_eq!(list!(u8, tv_world_save(world.0, TV_LEVEL_LOW, (&raw const newer).cast())), standalone);
    newer.1 = 1;
    fails!(
        TV_ERROR_INVALID_ARGUMENT,
        tv_world_save(world.0, 1, (&raw const newer).cast(), null_mut(), 0, &mut 0),
        "newer"
    );
}

#[test]
fn every_cut_flipped_bit_and_zeroed_tail_is_refused() {
    let (world, victim) = (played(), played());
    victim.set("a", 0, (0, 0), 99);
    let hash = victim.hash();
    let details = tv_details { title: c"Hall".as_ptr(), ..zeroed() };
    for (level, kind) in
        LEVELS.into_iter().flat_map(|level| [TV_KIND_WORLD, TV_KIND_IDS].map(|kind| (level, kind)))
    {
        let save = world.save_with(level, tv_save_options { kind, details: &details, ..zeroed() });
        let mut damaged = vec![[&save[..], &[0]].concat()];
        for at in 0..save.len() {
            damaged.push(save[..at].to_vec());
            damaged.push([&save[..at], &vec![0; save.len() - at]].concat());
            damaged.extend((0..8).map(|bit| [&save[..at], &[save[at] ^ 1 << bit], &save[at + 1..]].concat()));
        }
        for bytes in damaged.iter().filter(|bytes| **bytes != save) {
            fails!(TV_ERROR_DAMAGED, victim.try_load(bytes, zeroed()));
        }
    }
    assert_eq!(victim.hash(), hash);
}

#[test]
fn each_status_has_its_own_name() {
    let header = include_str!("../../include/tilevault.h");
    for status in 0..=TV_ERROR_PANIC {
        assert!(header.contains(&format!("#define {} {status}\n", string(tv_status_name(status)))));
    }
    assert_eq!([-1, TV_ERROR_PANIC + 1].map(|status| string(tv_status_name(status))), ["unknown"; 2]);
}
