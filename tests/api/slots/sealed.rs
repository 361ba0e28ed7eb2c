//! A wrong key costs no slot and no backup.

use super::*;

fn on_day(day: i64, key: u8) -> World {
    let world = World::new().sealed(key);
    ok!(tv_variable_set_int(world.0, s!("day"), day));
    world
}

fn day_in(folder: &Folder, name: &str, key: u8) -> i64 {
    let world = World::new().sealed(key);
    ok!(folder.try_load(&world, name));
    get!(tv_variable_get_int(world.0, s!("day")))
}

fn saved_twice() -> Folder {
    let folder = Folder::new();
    (1..=2).for_each(|day| ok!(folder.try_save(&on_day(day, 7), "auto", 0)));
    folder
}

#[test]
fn a_damaged_slot_falls_back_to_its_sealed_backup() {
    let folder = saved_twice();
    assert_eq!((folder.slots(), day_in(&folder, "auto", 7)), (vec!["auto".into()], 2));
    folder.damage("auto.tvs");
    assert_eq!(day_in(&folder, "auto", 7), 1);
}

#[test]
fn a_game_with_another_key_or_none_keeps_both_saves() {
    for stranger in [on_day(9, 8), World::new()] {
        let folder = saved_twice();
        fails!(TV_ERROR_BAD_SEAL, folder.try_load(&stranger, "auto"));
        (0..3).for_each(|_| ok!(folder.try_save(&stranger, "auto", 0)));
        assert_eq!(folder.slots(), ["auto", "auto (kept 1)", "auto (kept 2)"]);
        assert_eq!([1, 2].map(|number| day_in(&folder, &format!("auto (kept {number})"), 7)), [1, 2]);
    }
}

#[test]
fn an_unsealed_slot_is_replaced_only_by_a_game_that_could_load_it() {
    for (flags, slots) in [(TV_SEAL_ALLOW_UNSEALED, 1), (0, 2)] {
        let (folder, world) = (Folder::new(), World::new());
        folder.write("auto", 1);
        world.seal(7, flags);
        ok!(folder.try_save(&world, "auto", 0));
        assert_eq!(folder.slots().len(), slots);
    }
}

#[test]
fn a_sealed_part_is_known_for_the_only_copy_of_its_entities() {
    let (folder, world) = (Folder::new(), on_day(1, 7));
    world.spawn("cave", 3);
    let unload =
        |options| call!(tv_world_save_slot(world.0, TV_LEVEL_LOW, &options, folder.1.as_ptr(), s!("cave")));
    ok!(crate::mine::with_cluster("cave", TV_SAVE_UNLOAD, unload));
    fails!(TV_ERROR_UNLOADED, folder.try_save(&world, "cave", 0));
}

#[test]
fn a_list_tells_a_sealed_slot_behind_a_large_thumbnail() {
    let (folder, thumbnail) = (Folder::new(), vec![1u8; 300 << 10]);
    let details =
        tv_details { thumbnail: thumbnail.as_ptr().cast(), thumbnail_size: thumbnail.len(), ..zeroed() };
    let options = tv_save_options { details: &details, ..zeroed() };
    ok!(tv_world_save_slot(on_day(1, 7).0, TV_LEVEL_LOW, &options, folder.1.as_ptr(), s!("auto")));
    assert!(list_slots(folder.path()).unwrap()[0].save.as_ref().unwrap().is_sealed);
}
