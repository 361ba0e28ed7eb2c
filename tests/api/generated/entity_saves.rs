//! Generated entities with parts, hooks and migrations.

use super::entities::Village;
use super::*;
use crate::mine::with_cluster;
use std::cell::RefCell;

#[test]
fn a_part_holds_and_unloads_only_the_edits() {
    let village @ Village { world, gold, .. } = &Village::new();
    let (chest, tree) = (village.chest(5), world.supply("village", "tree", &[]));
    put(*gold, chest, &[0]);
    let (hash, part) = (world.hash(), world.unload("village"));
    assert_eq!([chest, tree].map(|id| world.state_of(id)), [TV_ENTITY_UNLOADED, TV_ENTITY_LOADED]);
    world.reload(TV_LEVEL_LOW);
    assert_eq!(world.state_of(village.chest(6)), TV_ENTITY_UNLOADED);
    assert_eq!(world.try_load(&part, load_flags(TV_LOAD_AS_NEW)), TV_ERROR_INVALID_ARGUMENT);
    assert_eq!(world.load(&part).notes(), []);
    assert_eq!((world.hash(), village.seen(chest)), (hash, [Some(0), Some(6)]));
}

#[test]
fn a_part_holds_edits_that_wait_for_their_entity() {
    let (village, other) = (Village::new(), Village::new());
    put(village.gold, village.chest(5), &[0]);
    village.world.evict("village");
    other.world.load(&with_cluster("village", 0, |options| village.world.save_with(TV_LEVEL_HIGH, options)));
    assert_eq!(other.seen(other.chest(6)), [Some(0), Some(6)]);
}

#[test]
fn an_untouched_entity_cannot_be_a_part() {
    let village = Village::new();
    let options =
        tv_save_options { kind: TV_KIND_ENTITIES, entities: &village.chest(5), entity_count: 1, ..zeroed() };
    let world = village.world.0;
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_world_save(world, 0, &options, null_mut(), 0, &mut 0), "no edit");
}

type Heard = RefCell<Vec<(u32, tv_entity)>>;

extern "C" fn hear(heard: *mut c_void, info: *const tv_hook_info) -> tv_status {
    let info = from_user::<tv_hook_info>(info.cast_mut().cast());
    from_user::<Heard>(heard).borrow_mut().push((info.moment, info.entity));
    if info.moment == TV_HOOK_ENTITY_SAVE {
        put(get!(tv_type_find(info.world, s!("gold"))), info.entity, &[0]);
    }
    TV_OK
}

#[test]
fn hooks_hear_of_the_entities_that_the_game_can_read() {
    let (village @ Village { world, .. }, heard) = (&Village::new(), Heard::default());
    ok!(tv_hook_add(world.0, TV_HOOK_ENTITY_SAVE | TV_HOOK_ENTITY_LOADED, Some(hear), user(&heard)));
    let chest = village.chest(5);
    world.reload(TV_LEVEL_LOW);
    world.reload(TV_LEVEL_LOW);
    assert_eq!(heard.take(), [(TV_HOOK_ENTITY_SAVE, chest)]);
    assert_eq!(village.seen(village.chest(5)), [Some(0), Some(5)]);
}

fn looted() -> Vec<u8> {
    let village = Village::new();
    put(village.gold, village.chest(5), &[3]);
    village.world.save(TV_LEVEL_LOW)
}

extern "C" fn double(
    _: *mut c_void,
    _: tv_entity,
    _: u32,
    old: *const c_void,
    _: usize,
    out: tv_writer,
) -> tv_status {
    tv_writer_put_u8(out, 2 * from_user::<u8>(old.cast_mut()))
}

#[test]
fn waiting_edits_are_migrated_whether_the_type_is_registered_before_or_after() {
    for registers_first in [true, false] {
        let world = World::new();
        let info =
            tv_type_info { key: c"gold".as_ptr(), size: 1, version: 1, migrate: Some(double), ..zeroed() };
        let register = || get!(tv_type_register(world.0, &info));
        let early = registers_first.then(register);
        world.load(&looted());
        let chest = world.supply("village", "chest", &[]);
        assert_eq!(byte(early.unwrap_or_else(register), chest), Some(6));
    }
}

extern "C" fn gold_to_coins(
    world: *mut c_void,
    entity: tv_entity,
    _: u32,
    value: *const c_void,
    size: usize,
    _: bool,
) -> tv_status {
    call!(tv_component_set(get!(tv_type_find(from_user::<World>(world).0, s!("coins"))), entity, value, size))
}

#[test]
fn the_migrator_of_a_removed_type_can_change_an_entity_whose_edits_wait() {
    let world = World::new();
    let (coins, lock) = (world.byte_type("coins"), world.byte_type("lock"));
    ok!(tv_type_register_removed(world.0, s!("gold"), Some(gold_to_coins), user(&world)));
    world.load(&looted());
    assert_eq!(world.entity_counts(), (1, 0));
    let chest = world.supply("village", "chest", &[(coins, 5), (lock, 5)]);
    assert_eq!([byte(coins, chest), byte(lock, chest)], [Some(3), Some(5)]);
}
