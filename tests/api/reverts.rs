//! Making one thing what the baseline ships again.

use crate::mine::game;
use crate::support::*;

/// Every value in it is `number`. The cave has two entities, of which the second has a key.
fn release(number: u8) -> World {
    game(|world| {
        for floor in ["cave", "town"] {
            world.add_layer(floor, 0, "ground", (4, 4), number.into());
            ok!(tv_layer_set(get!(tv_layer_create_sparse(world.floor(floor), 1, 0)), -9, 9, number.into()));
            ok!(tv_floor_set_background(world.floor(floor), number.into()));
        }
        world.spawn_with_health("cave", number);
        world.set_health(world.keyed("cave", "cave#orc"), number);
        world.set_health(world.keyed("town", "town#smith"), number);
        ok!(tv_variable_set_int(world.0, s!("day"), number.into()));
    })
}

/// Also no hidden edit is left, which would show in a later release.
fn assert_unedited(world: &World, number: u8) {
    assert_eq!(world.hash(), release(number).hash());
    assert_eq!(world.moved_to(release(99)).hash(), release(99).hash());
}

fn spoil(world: &World, entity: tv_entity) {
    world.set_health(entity, 2);
    world.set_target(entity, entity);
    world.move_to(entity, "town");
    ok!(tv_component_set_enabled(world.type_named("health"), entity, false));
    ok!(tv_entity_set_enabled(world.0, entity, false));
}

#[test]
fn an_edited_or_destroyed_entity_becomes_the_baselines_with_its_id() {
    for is_destroyed in [false, true] {
        let old = release(1);
        let ids = old.loaded_in("cave");
        ids.iter().for_each(|id| spoil(&old, *id));
        ok!(tv_entity_destroy_many(old.0, ids.as_ptr(), if is_destroyed { 2 } else { 0 }));
        for (world, number) in [(old.moved_to(release(2)), 2), (old.moved_to(release(1)), 1), (old, 1)] {
            ok!(tv_entity_revert(world.0, ids[0]));
            assert_eq!(ids[1], get!(tv_entity_revert_keyed(world.0, s!("cave#orc"))));
            assert_eq!(world.loaded_in("cave"), ids);
            assert_unedited(&world, number);
        }
    }
}

#[test]
fn edits_that_the_baseline_agrees_with_are_forgotten_by_each_revert() {
    let old = release(1);
    old.loaded_in("cave").iter().for_each(|id| old.set_health(*id, 2));
    ["cave", "town"].iter().for_each(|floor| old.set(floor, 0, (1, 1), 2));
    old.set("town", 1, (-9, 9), 2);
    ok!(tv_floor_set_background(old.floor("cave"), 2) | tv_variable_set_int(old.0, s!("day"), 2));
    let world = old.moved_to(release(2));
    assert_ne!(world.moved_to(release(99)).hash(), release(99).hash());
    ok!(tv_cluster_revert(world.0, s!("cave")) | tv_floor_revert(world.0, s!("cave")));
    ok!(tv_layer_revert(world.layer("town", 0), 1, 1, 1, 1)
        | tv_layer_revert(world.layer("town", 1), -9, 9, 1, 1));
    ok!(tv_variable_revert(world.0, s!("day")));
    assert_unedited(&world, 2);
    assert_eq!(world.save(TV_LEVEL_LOW), release(2).save(TV_LEVEL_LOW));
}

#[test]
fn a_revert_is_tracked_and_undone() {
    let world = release(1);
    let ([bat, orc], smith) = (world.loaded_in("cave").try_into().unwrap(), world.find("town#smith"));
    spoil(&world, bat);
    ok!(tv_entity_destroy(world.0, orc) | tv_tracking_set_limit(world.0, 3) | tv_history_checkpoint(world.0));
    let hash = world.hash();
    [bat, orc, smith].iter().for_each(|id| ok!(tv_entity_revert(world.0, *id)));
    let tracked = [TV_TRACK_CREATED, TV_TRACK_DESTROYED, TV_TRACK_ADDED, TV_TRACK_CHANGED, TV_TRACK_REMOVED]
        .map(|what| list!(u64, tv_tracking_list(world.0, 0, what, 0)));
    assert_eq!(tracked, [vec![orc], vec![], vec![orc], vec![bat], vec![bat]]);
    ok!(tv_history_undo(world.0));
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_cluster_reverts_what_it_ships_wherever_that_is_and_leaves_the_rest() {
    let world = release(1);
    let (ids, smith) = (world.loaded_in("cave"), world.find("town#smith"));
    spoil(&world, ids[0]);
    ok!(tv_entity_destroy(world.0, ids[1]));
    let pet = world.spawn_with_health("cave", 5);
    world.set_health(smith, 6);
    world.move_to(smith, "cave");
    ok!(tv_cluster_revert(world.0, s!("cave")));
    let healths = [ids[0], ids[1], pet, smith].map(|id| (world.health(id), world.cluster_of(id)));
    assert_eq!(healths, [1, 1, 5, 6].map(|health| (health, "cave".into())));
}

#[test]
fn a_cluster_with_an_unloaded_entity_reverts_nothing() {
    for unloaded in 0..2 {
        let world = release(1);
        let ids = world.loaded_in("cave");
        spoil(&world, ids[unloaded]);
        world.set_health(ids[1 - unloaded], 7);
        world.unload("town");
        let hash = world.hash();
        fails!(TV_ERROR_UNLOADED, tv_cluster_revert(world.0, s!("cave")));
        fails!(TV_ERROR_UNLOADED, tv_entity_revert(world.0, ids[unloaded]), "town");
        assert_eq!(world.hash(), hash);
    }
}

#[test]
fn an_entity_whose_slot_has_gone_to_another_does_not_respawn() {
    let world = release(1);
    let (bat, mut later) = (world.loaded_in("cave")[0], 0);
    ok!(tv_entity_destroy(world.0, bat));
    ok!(tv_entity_create_in_chunk(world.0, get!(tv_entity_get_chunk(bat)), &mut later, 1));
    assert_eq!(later as u32, bat as u32);
    fails!(TV_ERROR_CONFLICT, tv_entity_revert(world.0, bat), "slot");
    ok!(tv_entity_destroy(world.0, later));
    fails!(TV_ERROR_CONFLICT, tv_cluster_revert(world.0, s!("cave")), "slot");
    assert_eq!([bat, later].map(|id| world.state_of(id)), [TV_ENTITY_STALE; 2]);
}

#[test]
fn an_entity_returns_to_its_shipped_cluster_though_its_chunk_has_moved() {
    let world = release(1);
    let bat = world.loaded_in("cave")[0];
    ok!(tv_chunk_set_cluster(world.0, get!(tv_entity_get_chunk(bat)), s!("town")));
    ok!(tv_entity_revert(world.0, bat));
    assert_eq!([world.cluster_of(bat), world.moved_to(release(2)).cluster_of(bat)], ["cave"; 2]);
}

#[test]
fn a_floor_gets_back_its_layers_settings_and_position_but_not_its_entities() {
    for is_destroyed in [false, true] {
        let world = release(1);
        let (cave, ground, orc) = (world.floor("cave"), world.layer("cave", 0), world.find("cave#orc"));
        world.add_layer("cave", 5, "fog", (2, 2), 3);
        ok!(tv_layer_resize(ground, 9, 1) | tv_layer_destroy(world.layer("cave", 1)));
        ok!(tv_floor_set_background(cave, 8) | tv_floor_set_active(cave, true));
        ok!(tv_floor_add_tileset(cave, s!("extra"), &tv_tileset { first: 1, count: 4, ..zeroed() }));
        ok!(tv_floor_destroy(if is_destroyed { cave } else { 0 }));
        world.set_health(orc, 7);
        ok!(tv_floor_revert(world.0, s!("cave")));
        assert_eq!((world.floors(), world.health(orc)), (release(1).floors(), 7));
        assert_eq!(tv_layer_set(ground, 3, 3, 1) == TV_OK, !is_destroyed, "a handle lasts as its layer does");
        ok!(tv_entity_revert_keyed(world.0, s!("cave#orc"), null_mut()));
        assert_unedited(&world, 1);
    }
}

#[test]
fn a_floor_gets_back_its_position_after_a_load_too() {
    let old = release(1);
    ok!(tv_floor_destroy(old.floor("cave")));
    for level in LEVELS {
        for number in [1, 2] {
            let world = release(number);
            world.load(&old.save(level));
            ok!(tv_floor_revert(world.0, s!("cave")));
            assert_eq!(world.floors(), release(number).floors(), "level {level}, release {number}");
        }
    }
}

#[test]
fn a_rectangle_is_clipped_and_what_lies_beyond_the_shipped_size_is_emptied() {
    let world = release(1);
    let (ground, sparse) = (world.layer("cave", 0), world.layer("cave", 1));
    ok!(tv_layer_resize(ground, 6, 2) | tv_layer_fill(ground, 0, 0, 6, 2, 7));
    ok!(tv_layer_revert(ground, 2, -5, 3, 6) | tv_layer_revert(ground, 50, 50, 9, 9));
    ok!(tv_layer_revert(ground, 0, 0, 0, 9));
    let tiles = vec![7, 7, 1, 1, 0, 7, 7, 7, 7, 7, 7, 7];
    assert_eq!(tiles_of(ground), Tiles::Dense { width: 6, height: 2, tiles });
    ok!(tv_layer_remove(sparse, -9, 9) | tv_layer_set(sparse, -1, 0, 5) | tv_layer_set(sparse, 0, 0, 6));
    ok!(tv_layer_revert(sparse, -100, 0, 100, 100));
    assert_eq!(std::collections::BTreeSet::from_iter(cells_of(sparse)), [(-9, 9, 1), (0, 0, 6)].into());
    ok!(tv_layer_resize(ground, 4, 4));
    for layer in [ground, sparse] {
        ok!(tv_layer_revert(layer, i32::MIN, i32::MIN, u32::MAX, u32::MAX));
    }
    assert_unedited(&world, 1);
}

#[test]
fn a_variable_gets_its_shipped_value_or_is_removed() {
    let world = release(1);
    ok!(tv_variable_remove(world.0, s!("day")) | tv_variable_set_bool(world.0, s!("won"), true));
    ["day", "won", "unknown"].iter().for_each(|name| ok!(tv_variable_revert(world.0, s!(name))));
    assert_unedited(&world, 1);
}

#[test]
fn edits_that_are_set_aside_stay_so() {
    let old = release(1);
    old.set("cave", 0, (3, 3), 7);
    ok!(tv_floor_set_background(old.floor("cave"), 8));
    old.set_health(old.find("cave#orc"), 9);
    let small = old.moved_to(game(|world| {
        world.add_layer("cave", 0, "ground", (2, 2), 1);
        world.keyed("cave", "cave#rat");
    }));
    ok!(tv_floor_revert(small.0, s!("cave")) | tv_cluster_revert(small.0, s!("cave")));
    let back = small.moved_to(release(1));
    assert_eq!((back.tile("cave", 0, (3, 3)), back.floors()[0].background), (7, 1));
    assert_eq!(back.health(back.find("cave#orc")), 9);
}

#[test]
fn nothing_reverts_without_a_baseline() {
    let world = World::new();
    let (layer, orc) = (world.add_layer("cave", 0, "", (1, 1), 1), world.keyed("cave", "orc"));
    fails!(TV_ERROR_NO_BASELINE, tv_entity_revert(world.0, orc));
    fails!(TV_ERROR_NO_BASELINE, tv_entity_revert_keyed(world.0, s!("orc"), null_mut()));
    fails!(TV_ERROR_NO_BASELINE, tv_cluster_revert(world.0, s!("cave")));
    fails!(TV_ERROR_NO_BASELINE, tv_floor_revert(world.0, s!("cave")));
    fails!(TV_ERROR_NO_BASELINE, tv_layer_revert(layer, 0, 0, 1, 1));
    fails!(TV_ERROR_NO_BASELINE, tv_variable_revert(world.0, s!("day")));
}

#[test]
fn what_the_baseline_lacks_and_bad_arguments_are_refused() {
    let world = release(1);
    let (destroyed, town) = (world.layer("town", 0), world.floor("town"));
    ok!(tv_layer_destroy(world.layer("town", 1)) | tv_layer_destroy(destroyed));
    let unshipped = [
        world.add_layer("home", 0, "", (1, 1), 1),
        world.add_layer("cave", 7, "", (1, 1), 1),
        get!(tv_layer_create_sparse(town, 0, 0)),
        get!(tv_layer_create_sparse(town, 1, 5)),
    ];
    let ids = [world.spawn("cave", 1)[0], world.keyed("cave", "pet"), 0];
    let hash = world.hash();
    unshipped.iter().for_each(|layer| fails!(TV_ERROR_NOT_FOUND, tv_layer_revert(*layer, 0, 0, 1, 1)));
    ids.iter().for_each(|id| fails!(TV_ERROR_NOT_FOUND, tv_entity_revert(world.0, *id)));
    fails!(TV_ERROR_NOT_FOUND, tv_entity_revert_keyed(world.0, s!("pet"), &mut 0), "pet");
    fails!(TV_ERROR_NOT_FOUND, tv_floor_revert(world.0, s!("home")), "home");
    fails!(TV_ERROR_NULL_POINTER, tv_entity_revert_keyed(world.0, null(), &mut 0));
    fails!(TV_ERROR_NULL_POINTER, tv_floor_revert(world.0, null()));
    fails!(TV_ERROR_NULL_POINTER, tv_variable_revert(world.0, null()));
    fails!(TV_ERROR_WRONG_HANDLE, tv_layer_revert(town, 0, 0, 1, 1));
    fails!(TV_ERROR_WRONG_HANDLE, tv_cluster_revert(town, s!("cave")));
    assert_eq!(world.hash(), hash);
}

#[test]
fn an_entity_that_respawns_while_its_cluster_is_unloaded_is_not_replaced_by_the_part() {
    for (index, dies_first) in [(0, true), (0, false), (1, true), (1, false)] {
        let world = release(1);
        let ids = world.loaded_in("cave");
        ids.iter().for_each(|id| world.set_health(*id, 5));
        let (dead, other) = (ids[index], ids[1 - index]);
        ok!(tv_entity_destroy(world.0, if dies_first { dead } else { 0 }));
        let part = world.unload("cave");
        ok!(tv_entity_destroy(world.0, if dies_first { 0 } else { dead }));
        ok!(tv_entity_revert(world.0, dead));
        for (world, number) in [(world.moved_to(release(2)), 2), (world, 1)] {
            world.load(&part);
            assert_eq!([dead, other].map(|id| world.health(id)), [number, 5]);
        }
    }
}

#[test]
fn a_part_does_not_undo_a_respawn_by_way_of_a_release_that_lacks_the_entity() {
    let with =
        |keys: &[&str]| World::shipped(|world| keys.iter().for_each(|key| _ = world.keyed("pit", key)));
    for (respawns, expected) in [(false, TV_ENTITY_STALE), (true, TV_ENTITY_LOADED)] {
        let first = with(&["rat", "bat"]);
        let rat = first.find("rat");
        ok!(tv_entity_destroy(first.0, rat));
        let part = first.unload("pit");
        if respawns {
            ok!(tv_entity_revert(first.0, rat));
        }
        let second = first.moved_to(with(&["bat"]));
        second.load(&part);
        assert_eq!(second.moved_to(with(&["rat", "bat"])).state_of(rat), expected);
    }
}
