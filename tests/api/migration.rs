//! Types that changed, came or went between a save and its load.

use crate::events::send;
use crate::support::*;
use std::cell::RefCell;

/// Widens one byte to two, the second of which is the stored version. It refuses 13.
pub extern "C" fn widen(
    _: *mut c_void,
    _: tv_entity,
    version: u32,
    value: *const c_void,
    size: usize,
    out: tv_writer,
) -> tv_status {
    if *from_user::<u8>(value.cast_mut()) == 13 {
        return -1;
    }
    call!(tv_writer_put_raw(out, value, size)) | tv_writer_put_u8(out, version as u8)
}

fn hp(version: u32, size: u32, migrate: tv_migrate_fn) -> tv_type_info {
    tv_type_info { key: c"hp".as_ptr(), version, size, migrate, ..zeroed() }
}

/// A game with one shipped and one spawned entity, the second disabled, and one event.
fn old_game(spawned_hp: u8) -> (World, Snapshot, [tv_entity; 2]) {
    let world = World::new();
    let (hp, shipped) = (get!(tv_type_register(world.0, &hp(4, 1, None))), world.keyed("a", "orc"));
    put(hp, shipped, &[10]);
    let baseline = world.snapshot();
    ok!(tv_world_set_baseline(world.0, baseline.0));
    let spawned = world.spawn("a", 1)[0];
    put(hp, spawned, &[spawned_hp]);
    ok!(tv_component_set_enabled(hp, spawned, false));
    send(hp, &[30]);
    (world, baseline, [shipped, spawned])
}

#[test]
fn older_values_are_migrated_whether_the_type_is_registered_before_or_after() {
    let (old, baseline, ids) = old_game(20);
    let mut saves = Vec::new();
    for (level, register_first) in LEVELS.into_iter().zip([true, false, true]) {
        let world = World::starting_from(&baseline);
        let register = || get!(tv_type_register(world.0, &hp(5, 2, Some(widen))));
        let early = register_first.then(register);
        world.load(&old.save(level));
        let hp = early.unwrap_or_else(register);
        let mana = world.register("mana", TV_SHAPE_FIXED, 1, &[]);
        assert_eq!(
            (ids.map(|id| value(hp, id).unwrap()), value(mana, ids[0])),
            ([vec![10, 4], vec![20, 4]], None)
        );
        assert_eq!([true, false], ids.map(|id| -> bool { get!(tv_component_get_enabled(hp, id)) }));
        saves.push(world.save(TV_LEVEL_LOW));
        ok!(tv_event_subscribe(hp, s!("log")));
        assert_eq!(list!(u8, tv_event_receive(hp, s!("log"))), [30, 4]);
    }
    assert!(saves[0] == saves[1] && saves[1] == saves[2]);
}

#[test]
fn what_cannot_be_migrated_refuses_the_load_and_names_the_type() {
    let save = old_game(13).0.save_with(TV_LEVEL_LOW, save_flags(TV_SAVE_STANDALONE));
    for (info, status, words) in [
        (hp(4, 2, Some(widen)), TV_ERROR_VERSION, "raise its version"),
        (hp(3, 1, Some(widen)), TV_ERROR_VERSION, "up to 3"),
        (hp(5, 2, None), TV_ERROR_VERSION, "migration"),
        (hp(5, 2, Some(widen)), TV_ERROR_REFUSED, "-1"),
    ] {
        let world = World::new();
        ok!(tv_type_register(world.0, &info, &mut 0));
        fails!(status, world.try_load(&save, zeroed()), "\"hp\"", words);
        assert_eq!(world.entity_counts(), (0, 0));
    }
}

#[test]
fn an_unknown_type_is_reported_and_carried_until_it_is_discarded() {
    let (old, baseline, _) = old_game(20);
    let (world, hash) = (World::starting_from(&baseline), old.hash());
    assert_eq!(world.load(&old.save(TV_LEVEL_HIGH)).about(TV_NOTE_TYPE_UNKNOWN), ["hp 3"]);
    old.load(&world.save(TV_LEVEL_LOW));
    assert_eq!(old.hash(), hash);
    ok!(tv_type_discard(world.0, s!("hp")));
    assert_eq!(world.load(&world.save(TV_LEVEL_LOW)).notes(), []);
}

#[test]
fn a_removed_types_migrator_gets_each_value_once_and_may_set_other_components() {
    type Seen = (tv_type, RefCell<Vec<(tv_entity, u32, u8, bool)>>);
    extern "C" fn to_armour(
        user: *mut c_void,
        entity: tv_entity,
        version: u32,
        value: *const c_void,
        size: usize,
        enabled: bool,
    ) -> tv_status {
        let ((armour, seen), byte) = (from_user::<Seen>(user), *from_user(value.cast_mut()));
        seen.borrow_mut().push((entity, version, byte, enabled));
        if entity == 0 || byte == 13 {
            -i32::from(byte == 13)
        } else {
            call!(tv_component_set(*armour, entity, value, size))
        }
    }
    let (old, baseline, [shipped, spawned]) = old_game(20);
    let world = World::starting_from(&baseline);
    let seen: Seen = (world.register("armour", TV_SHAPE_FIXED, 1, &[]), RefCell::default());
    ok!(tv_type_register_removed(world.0, s!("hp"), Some(to_armour), user(&seen)));
    assert_eq!(world.load(&old.save(TV_LEVEL_LOW)).notes(), []);
    world.load(&world.save(TV_LEVEL_LOW));
    assert_eq!(seen.1.take(), [(spawned, 4, 20, false), (shipped, 4, 10, true), (0, 4, 30, true)]);
    assert_eq!(value(seen.0, spawned).unwrap(), [20]);
    let hash = world.hash();
    fails!(TV_ERROR_REFUSED, world.try_load(&old_game(13).0.save(TV_LEVEL_LOW), zeroed()), "hp");
    assert_eq!(world.hash(), hash);
}
