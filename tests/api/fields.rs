//! Types that describe their fields, and saves from other layouts.

mod merging;

use crate::events::send;
use crate::support::*;

fn world_with(layout: &Layout) -> (World, Described) {
    let world = World::new();
    let stats = layout.register(&world, "stats");
    (world, stats)
}

/// The save of a world in which the entity with the key "orc" has this value.
fn saved_orc(layout: &Layout, words: &str) -> Vec<u8> {
    let (world, stats) = world_with(layout);
    stats.set(world.keyed("cave", "orc"), words);
    world.save(TV_LEVEL_LOW)
}

fn converted(old: &str, words: &str, new: &str) -> Result<String, tv_status> {
    let (world, stats) = world_with(&layout(new));
    match world.try_load(&saved_orc(&layout(old), words), zeroed()) {
        TV_OK => Ok(stats.get(world.find("orc"))),
        status => Err(status),
    }
}

#[test]
fn fields_are_matched_by_name_whether_the_type_is_registered_before_or_after_the_load() {
    let (old, stats) = world_with(&layout("hp:i16 speed:f32 name:text*6"));
    let ids = [old.keyed("a", "orc"), old.spawn("a", 1)[0]];
    ids.iter().for_each(|id| stats.set(*id, "-7 1.5 Grub"));
    ok!(tv_component_set_enabled(stats.handle, ids[1], false));
    let new = layout("name:text*9=none 3 mana:u8=50 speed:f64=9 hp>health:i64=100");
    let mut saves = Vec::new();
    for (level, registers_first, version) in [(0, true, 0), (1, false, 0), (2, true, 3), (1, false, 3)] {
        let (world, new) = (World::new(), new.clone().version(version));
        let early = registers_first.then(|| new.register(&world, "stats"));
        let notes = world.load(&old.save(level)).notes();
        assert_eq!(notes.is_empty(), registers_first, "{notes:?}");
        let stats = early.unwrap_or_else(|| new.register(&world, "stats"));
        assert_eq!(ids.map(|id| stats.get(id)), ["Grub 50 1.5 -7"; 2]);
        assert_eq!([true, false], ids.map(|id| -> bool { get!(tv_component_get_enabled(stats.handle, id)) }));
        saves.push(world.save(TV_LEVEL_LOW));
    }
    assert!(saves[0] == saves[1] && saves[2] == saves[3]);
}

#[test]
fn two_fields_that_swap_places_keep_their_values_with_no_new_version() {
    assert_eq!(converted("x:i32 y:i32", "1 2", "y:i32 x:i32").unwrap(), "2 1");
}

#[test]
fn a_rename_holds_after_a_rollback_and_its_old_name_can_be_used_again() {
    assert_eq!(converted("hp>health:u8", "4", "hp:u8=9").unwrap(), "4");
    assert_eq!(converted("hp:u8", "4", "hp:u8=9 hp>health:u8").unwrap(), "9 4");
    assert_eq!(converted("hp:u8 hp>health:u8", "1 2", "hp>health:u16 hp:u16").unwrap(), "2 1");
    assert_eq!(converted("a:u8 b:u8", "1 2", "b>a:u8 a>b:u8").unwrap(), "2 1");
}

#[test]
fn values_convert_if_they_fit() {
    for (old, words, new, expected) in [
        ("i8", "-128", "i64", "-128"),
        ("u32", "4294967295", "i64", "4294967295"),
        ("i64", "255", "u8", "255"),
        ("i32", "-16777216", "f32", "-16777216"),
        ("f32", "-3", "i8", "-3"),
        ("f64", "0.1", "f32", "0.1"),
        ("f32", "inf", "f64", "inf"),
        ("f64", "NaN", "f32", "NaN"),
        ("bool", "7", "u16", "1"),
        ("i32", "1", "bool", "1"),
        ("u8*2", "1,2", "i16*4=9,9,9,9", "1,2,9,9"),
        ("i16*3", "-1,0,0", "i8", "-1"),
        ("text*3", "abc", "text*5=zzzz", "abc"),
        ("text*9", "abc", "text*4", "abc"),
        ("u64", "77", "entity", "77"),
        ("entity", "77", "u64", "77"),
        ("u8*2", "1,200", "bytes*2", "1,200"),
        ("bytes*2", "1,200", "u8*3", "1,200,0"),
    ] {
        let value = converted(&format!("a:{old}"), words, &format!("a:{new}"));
        assert_eq!(value, Ok(expected.into()), "{old} to {new}");
    }
}

#[test]
fn values_that_do_not_fit_and_kinds_that_do_not_convert_are_refused() {
    let misfits = [
        ("i16", "128", "i8"),
        ("i8", "-1", "u64"),
        ("u64", "9223372036854775808", "i64"),
        ("i32", "16777217", "f32"),
        ("u64", "18446744073709551615", "f64"),
        ("f32", "1.5", "i32"),
        ("f32", "NaN", "i32"),
        ("f64", "inf", "u64"),
        ("f64", "1e300", "f32"),
        ("u8", "2", "bool"),
        ("u8*3", "1,0,1", "u8*2"),
        ("text*9", "abc", "text*3"),
    ];
    let other_kinds =
        [("u8", "1", "text"), ("text*4", "a", "bytes*4"), ("u32", "1", "entity"), ("bytes", "1", "i8")];
    for (cases, status) in [(&misfits[..], TV_ERROR_DOES_NOT_FIT), (&other_kinds, TV_ERROR_VERSION)] {
        for (old, words, new) in cases {
            assert_eq!(
                converted(&format!("a:{old}"), words, &format!("a:{new}")),
                Err(status),
                "{old} to {new}"
            );
        }
    }
}

#[test]
fn a_misfit_names_its_entity_and_field_also_in_a_preview_and_changes_nothing() {
    let (wide, narrow) = (layout("gold:i32"), layout("gold:i8"));
    let (old, stats) = world_with(&wide);
    let spawned = old.spawn("a", 3)[2];
    stats.set(spawned, "300");
    let saves = [(saved_orc(&wide, "300"), "orc".into()), (old.save(TV_LEVEL_HIGH), format!("{spawned:#x}"))];
    for (save, entity) in &saves {
        let (world, stats) = world_with(&narrow);
        stats.set(world.keyed("b", "elf"), "1");
        let hash = world.hash();
        for flags in [0, TV_LOAD_PREVIEW] {
            fails!(TV_ERROR_DOES_NOT_FIT, world.try_load(save, load_flags(flags)), entity, "gold", "300");
        }
        assert_eq!(world.hash(), hash);

        let late = World::new();
        late.load(save);
        fails!(TV_ERROR_DOES_NOT_FIT, narrow.try_register(&late, "stats", &mut 0), entity, "gold");
        wide.register(&late, "stats");
        assert_eq!(late.save(TV_LEVEL_LOW), {
            old.load(save);
            old.save(TV_LEVEL_LOW)
        });
    }
}

#[test]
fn a_dropped_field_is_reported_with_the_values_that_lost_it_also_in_a_preview() {
    let (old, stats) = world_with(&layout("hp:u8 mood:u8 luck:u8"));
    [old.spawn("a", 300), vec![old.keyed("a", "orc")]].concat().iter().for_each(|id| stats.set(*id, "1 2 3"));
    let (world, _) = world_with(&layout("hp:u8"));
    for (flags, count) in [(TV_LOAD_PREVIEW, 0), (0, 301)] {
        let report = world.load_with(&old.save(TV_LEVEL_LOW), load_flags(flags));
        assert_eq!(report.about(TV_NOTE_FIELD_DROPPED), ["stats.luck 301", "stats.mood 301"]);
        assert_eq!(world.entity_counts().0, count);
    }
    assert_eq!(world.load(&world.save(TV_LEVEL_LOW)).notes(), []);
}

#[test]
fn a_newer_version_and_another_shape_are_refused() {
    let save = saved_orc(&layout("hp:u8").version(2), "1");
    for other in [layout("hp:u8").version(1), layout("hp:u8").version(2).list()] {
        fails!(TV_ERROR_VERSION, world_with(&other).0.try_load(&save, zeroed()), "stats");
    }
}

pub extern "C" fn double_first_byte(
    _: *mut c_void,
    _: tv_entity,
    _: u32,
    value: *const c_void,
    _: usize,
    out: tv_writer,
) -> tv_status {
    tv_writer_put_u8(out, 2 * *from_user::<u8>(value.cast_mut())) | tv_writer_put_u8(out, 77)
}

#[test]
fn a_migration_overrides_the_names_only_for_an_older_version() {
    let save = saved_orc(&layout("hp:u8").version(1), "4");
    for (version, expected) in [(2, "8 77"), (1, "5 4")] {
        let mut new = layout("mana:u8=5 hp:u8").version(version);
        new.info.migrate = Some(double_first_byte);
        let (world, stats) = world_with(&new);
        world.load(&save);
        assert_eq!(stats.get(world.find("orc")), expected);
    }
}

#[test]
fn a_save_with_no_description_is_adopted_if_its_version_and_size_agree() {
    let old = World::new();
    put(old.register("stats", TV_SHAPE_FIXED, 3, &[]), old.keyed("a", "orc"), &[1, 99, 2]);
    let (world, stats) = world_with(&layout("hp:u8 1 mana:u8"));
    world.load(&old.save(TV_LEVEL_LOW));
    assert_eq!(value(stats.handle, world.find("orc")).unwrap(), [1, 0, 2]);
    old.load(&world.save(TV_LEVEL_LOW));
    assert_eq!(value(old.type_named("stats"), old.find("orc")).unwrap(), [1, 0, 2]);
    for other in [layout("hp:u8"), layout("hp:u8 1 mana:u8").version(1)] {
        fails!(TV_ERROR_VERSION, world_with(&other).0.try_load(&old.save(TV_LEVEL_LOW), zeroed()), "stats");
    }
}

#[test]
fn a_build_that_lacks_the_type_carries_its_description() {
    let between = World::new();
    between.load(&saved_orc(&layout("x:u8 y:u8"), "1 2"));
    let (world, stats) = world_with(&layout("y:u16 x:u16"));
    world.load(&between.save(TV_LEVEL_HIGH));
    assert_eq!(stats.get(world.find("orc")), "2 1");
}

#[test]
fn padding_and_what_follows_a_text_are_stored_as_zero_and_are_no_change() {
    let (world, stats) = world_with(&layout("hp:u8 1 name:text*4 1"));
    let (of_type, ids) = (stats.handle, [world.keyed("a", "orc"), world.spawn("a", 1)[0]]);
    ids.iter().for_each(|id| stats.set(*id, "5 a"));
    ok!(tv_tracking_set_limit(world.0, 2) | tv_tracking_advance(world.0));
    let (save, dirty) = (world.save(TV_LEVEL_LOW), [[5, 9, b'a', 0, 9, 9, 9]; 2]);
    put(of_type, ids[0], &dirty[0]);
    ok!(tv_column_write(of_type, ids.as_ptr(), 2, dirty.as_ptr().cast(), 0));
    ok!(tv_column_write_packed(of_type, ids.as_ptr(), 2, [7, 7].as_ptr(), dirty.as_ptr().cast(), 14));
    assert_eq!(list!(u64, tv_tracking_list(world.0, 1, TV_TRACK_CHANGED, 0)), [0; 0]);
    assert_eq!(world.save(TV_LEVEL_LOW), save);
    ok!(tv_event_subscribe(of_type, s!("log")));
    send(of_type, &dirty[0]);
    assert_eq!(list!(u8, tv_event_receive(of_type, s!("log"))), [5, 0, b'a', 0, 0, 0, 0]);
}

#[test]
fn each_element_of_a_list_and_each_unread_event_is_converted() {
    let (old, bag) = world_with(&layout("item:u8 count:u8 worn:bool").list());
    let [full, empty] = old.spawn("a", 2)[..] else { panic!() };
    bag.set(full, "1 10 0 2 20 1");
    put(bag.handle, empty, &[]);
    let hit = layout("damage:i16 kind:u8").register(&old, "hit");
    ok!(tv_event_subscribe(hit.handle, s!("log")));
    send(hit.handle, &hit.layout.encode("-300 2"));
    for kind in [TV_KIND_WORLD, TV_KIND_EVENTS] {
        let save = old.save_with(TV_LEVEL_LOW, tv_save_options { kind, ..zeroed() });
        let (world, bag) = world_with(&layout("count:u32 item:u16 quality:f32=0.5").list());
        let hit = layout("damage>amount:f32 critical:bool=1").register(&world, "hit");
        ok!(tv_event_subscribe(hit.handle, s!("log")));
        let mut dropped = world.load(&save).about(TV_NOTE_FIELD_DROPPED);
        assert_eq!(dropped.remove(0), "hit.kind 1");
        assert_eq!(hit.layout.decode(&list!(u8, tv_event_receive(hit.handle, s!("log")))), "-300 1");
        if kind == TV_KIND_WORLD {
            assert_eq!([full, empty].map(|id| bag.get(id)), ["10 1 0.5 20 2 0.5", ""]);
            assert!(dropped[0].starts_with("stats.worn"));
        }
        let narrow = World::new();
        layout("damage:i8").register(&narrow, "hit");
        for flags in [0, TV_LOAD_PREVIEW] {
            fails!(TV_ERROR_DOES_NOT_FIT, narrow.try_load(&save, load_flags(flags)), "hit", "damage");
        }
    }
}

#[test]
fn entity_fields_are_links_that_a_load_as_new_repairs_in_the_new_layout() {
    let (old, stats) = world_with(&layout("number:u64 friends:entity*2"));
    let (orc, bat) = (old.keyed("a", "orc"), old.spawn("a", 1)[0]);
    stats.set(orc, &format!("{bat} {bat},{orc}"));
    let (world, stats) = world_with(&layout("1 friends:entity*3 number:u64"));
    world.spawn("a", 5);
    let report = world.load_with(&old.unload("a"), load_flags(TV_LOAD_AS_NEW));
    let [new_orc, new_bat]: [u64; 2] = [orc, bat].map(|id| get!(tv_report_map_id(report.0, id)));
    assert_eq!(stats.get(new_orc), format!("{new_bat},{new_orc},0 {bat}"));
}

#[test]
fn a_part_and_an_undo_step_from_an_older_layout_are_converted() {
    let (old, stats) = world_with(&layout("x:u8 y:u8"));
    let [near, far] = ["near", "far"].map(|cluster| old.spawn(cluster, 1)[0]);
    [near, far].iter().for_each(|id| stats.set(*id, "1 2"));
    let (part, world) = (old.unload("far"), old.moved_to(World::new()));
    ok!(tv_history_checkpoint(world.0) | tv_entity_destroy(world.0, near));
    let stats = layout("y:i32 z:i32=3 x:i32").register(&world, "stats");
    ok!(tv_history_undo(world.0));
    world.load(&part);
    assert_eq!([near, far].map(|id| stats.get(id)), ["2 3 1"; 2]);
}

#[test]
fn bad_descriptions_are_refused_and_register_nothing() {
    let world = World::new();
    let info = tv_type_info { key: c"stats".as_ptr(), size: 16, ..zeroed() };
    let hp = tv_field { name: c"hp".as_ptr(), kind: TV_FIELD_I32, ..zeroed() };
    let mana = tv_field { name: c"mana".as_ptr(), offset: 4, ..hp };
    let register = |info: tv_type_info, fields: &[tv_field]| {
        call!(tv_type_register_described(world.0, &info, fields.as_ptr(), fields.len(), null(), &mut 0))
    };
    let renamed = |field| tv_field { old_name: c"life".as_ptr(), ..field };
    for fields in [
        [hp, tv_field { offset: 4, ..hp }],
        [renamed(hp), renamed(mana)],
        [hp, tv_field { offset: 3, ..mana }],
        [hp, tv_field { offset: 13, ..mana }],
        [hp, tv_field { offset: u32::MAX, ..mana }],
        [hp, tv_field { count: u32::MAX, ..mana }],
        [hp, tv_field { kind: 0, ..mana }],
        [hp, tv_field { kind: TV_FIELD_BYTES + 1, ..mana }],
        [hp, tv_field { reserved: 1, ..mana }],
        [hp, tv_field { name: c"".as_ptr(), ..mana }],
    ] {
        fails!(TV_ERROR_INVALID_ARGUMENT, register(info, &fields));
    }
    for shape in [TV_SHAPE_TAG, TV_SHAPE_BYTES] {
        fails!(TV_ERROR_INVALID_ARGUMENT, register(tv_type_info { shape, size: 0, ..info }, &[hp]));
    }
    fails!(TV_ERROR_INVALID_ARGUMENT, register(tv_type_info { links: &0, link_count: 1, ..info }, &[hp]));
    fails!(
        TV_ERROR_INVALID_ARGUMENT,
        register(tv_type_info { key: c"tilevault.cluster".as_ptr(), ..info }, &[hp])
    );
    fails!(TV_ERROR_NULL_POINTER, register(info, &[tv_field { name: null(), ..hp }]));
    fails!(TV_ERROR_NULL_POINTER, tv_type_register_described(world.0, &info, null(), 1, null(), &mut 0));
    fails!(TV_ERROR_NULL_POINTER, tv_type_register_described(world.0, null(), &hp, 1, null(), &mut 0));
    fails!(TV_ERROR_NULL_POINTER, tv_type_register_described(world.0, &info, &hp, 1, null(), null_mut()));
    fails!(TV_ERROR_NOT_FOUND, tv_type_find(world.0, s!("stats"), &mut 0));
    ok!(register(info, &[mana, hp]));
    fails!(TV_ERROR_DUPLICATE, register(info, &[mana, hp]));
}

#[test]
fn a_type_has_at_most_1024_fields() {
    let bytes = |count| layout(&String::from_iter((0..count).map(|index| format!("f{index}:u8=7 "))));
    fails!(TV_ERROR_TOO_LARGE, bytes(1025).try_register(&World::new(), "stats", &mut 0), "1024");
    let (world, stats) = world_with(&bytes(1024));
    world.load(&saved_orc(&bytes(1023), "1"));
    assert_eq!(value(stats.handle, world.find("orc")).unwrap(), [&[1][..], &[0; 1022], &[7]].concat());
}
