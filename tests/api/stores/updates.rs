//! Loading from a store after the maps or the types have changed.

use super::*;
use crate::migration::widen;
use std::cell::Cell;

/// Loads the store's save and a plain one into two worlds, which must agree. It gives the first, and the pages read.
fn carried_from(
    old: &World,
    store: &Store,
    name: &str,
    on_update: u32,
    next: impl Fn() -> World,
) -> (World, Vec<PageId>) {
    let (world, plain, options) = (next(), next(), tv_load_options { on_update, ..zeroed() });
    let expected = plain.load_with(&old.save(TV_LEVEL_LOW), options).notes();
    let read = store.1.read_by(|| {
        assert_eq!(Report(get!(tv_world_load_store(world.0, store.0, s!(name), &options))).notes(), expected);
    });
    assert_eq!(world.hash(), plain.hash(), "{expected:?}");
    assert!(world.save(TV_LEVEL_LOW) == plain.save(TV_LEVEL_LOW), "{expected:?}");
    world.save_in(store, "updated");
    plain.load_from(store, "updated");
    assert!(world.save(TV_LEVEL_LOW) == plain.save(TV_LEVEL_LOW));
    (world, read)
}

/// For a game that has walked. It counts the regions and the clusters that the load reads.
fn carried(old: &World, store: &Store, on_update: u32, next: impl Fn() -> World) -> (World, [usize; 2]) {
    let (world, read) = carried_from(old, store, "game", on_update, next);
    (world, pieces_among(&store.1, &read))
}

const ALL: usize = REGIONS as usize;

#[test]
fn an_update_that_leaves_a_layer_alone_does_not_read_it_and_still_reports_its_floor() {
    let (old, store, _) = walked();
    let with_roof = || {
        World::shipped(|world| {
            world.add_land("land", TV_KEEP_EDITS);
            world.add_layer("land", 1, "", (2, 2), 1);
        })
    };
    for next in [&with_roof as &dyn Fn() -> World, &|| release(2, "land", TV_KEEP_EDITS)] {
        let (world, read) = carried(&old, &store, TV_ON_UPDATE_MERGE, next);
        assert_eq!((read[0], names(get!(tv_cluster_list(world.0))).len()), (0, 0));
        Game::on(world).revisit(4);
    }
    assert_eq!(carried(&old, &store, TV_ON_UPDATE_RESET_FLOORS, with_roof).0.land("land").count(), 0);
    let refusing = tv_load_options { on_update: TV_ON_UPDATE_REFUSE, ..zeroed() };
    fails!(
        TV_ERROR_BASELINE_CHANGED,
        tv_world_load_store(with_roof().0, store.0, s!("game"), &refusing, null_mut())
    );
}

#[test]
fn renames_shifts_and_renumbering_reach_every_region() {
    type Rule = fn(tv_update) -> tv_status;
    let rules: [(&str, Rule, _); 3] = [
        ("realm", |it| call!(tv_update_rename_floor(it, s!("land"), s!("realm"))), (1, 1, TORCH)),
        ("land", |it| call!(tv_update_shift(it, s!("land"), null(), -3, 70)), (-2, 71, TORCH)),
        ("land", |it| call!(tv_update_renumber(it, null(), null(), 1, 10, 101)), (1, 1, 100 + TORCH)),
    ];
    let (old, store, _) = walked();
    for (floor, rule, first_cell) in rules {
        let (world, read) = carried(&old, &store, TV_ON_UPDATE_MERGE, || {
            let next = release(2, floor, TV_KEEP_EDITS);
            next.add_record(&release(1, "land", TV_KEEP_EDITS), &next, |update| ok!(rule(update)));
            next
        });
        assert_eq!((read[0], cells_of(world.land(floor).0)[0]), (ALL, first_cell));
    }
}

/// The player may have renamed a layer, or made it or its floor, and the release may have one in its place.
#[test]
fn a_layer_of_the_players_own_is_carried_as_from_a_plain_save() {
    let (_, store, _) = walked();
    let with_layers = |number, floor: &str, layers: &[(i32, &str)]| {
        World::shipped(|world| {
            world.add_layer("title", 0, "", (number, 1), 0);
            world.add_land("land", TV_KEEP_EDITS);
            call!(tv_floor_create(world.0, s!(floor), &mut 0));
            for (z, name) in layers {
                let layer = get!(tv_layer_create_generated(world.floor(floor), *z, TV_KEEP_EDITS));
                ok!(tv_layer_set_name(layer, s!(name)));
            }
        })
    };
    let rules: [fn(tv_update) -> tv_status; 5] = [
        |_| TV_OK,
        |it| call!(tv_update_renumber(it, s!("land"), s!("ore"), 1, 10, 101)),
        |it| call!(tv_update_shift(it, s!("land"), s!("ore"), 5, 0)),
        |it| call!(tv_update_shift(it, s!("land"), null(), 5, 0)),
        |it| call!(tv_update_rename_layer(it, s!("land"), s!("ore"), s!("mine"))),
    ];
    let layers: [&[_]; 5] = [&[], &[(1, "ore")], &[(1, "mine")], &[(2, "ore")], &[(1, "mine"), (2, "ore")]];
    for (floor, is_shipped, name) in
        [("land", true, "mine"), ("land", true, "ore"), ("land", false, "ore"), ("pit", false, "ore")]
    {
        let first = || with_layers(1, "land", layers[usize::from(is_shipped)]);
        let old = first();
        call!(tv_floor_create(old.0, s!(floor), &mut 0));
        call!(tv_layer_create_generated(old.floor(floor), 1, TV_KEEP_EDITS, &mut 0));
        ok!(tv_layer_set_name(old.layer(floor, 1), s!(name)));
        Land(old.layer(floor, 1)).supply(region(0), ROCK).set(1, 1, TORCH);
        old.save_in(&store, "own");
        for (rule, layers) in rules.into_iter().flat_map(|rule| layers.map(|layers| (rule, layers))) {
            carried_from(&old, &store, "own", TV_ON_UPDATE_MERGE, || {
                let next = with_layers(2, floor, layers);
                next.add_record(&first(), &next, |update| ok!(rule(update)));
                next
            });
        }
    }
}

#[test]
fn edits_that_are_set_aside_come_back_through_a_store() {
    let (old, store, _) = walked();
    let (without, _) = carried(&old, &store, TV_ON_UPDATE_MERGE, || release(2, "moon", TV_KEEP_EDITS));
    assert_eq!(without.aside().about(TV_NOTE_SET_ASIDE), [format!("land {REGIONS}")]);
    let back = Game::new();
    back.load_from(&store, "updated");
    (0..REGIONS).for_each(|column| back.revisit(column));
}

#[test]
fn cells_that_a_release_now_ships_in_a_saved_region_meet_its_edits() {
    let (old, store, _) = walked();
    let (world, _) = carried(&old, &store, TV_ON_UPDATE_MERGE, || {
        World::shipped(|world| {
            world.add_land("land", TV_KEEP_EDITS).supply(region(1), AIR).pin((65, 1, 2, 1))
        })
    });
    assert_eq!(
        [65, 66].map(|x| world.land("land").supply(region(1), ROCK).get(x, 1)),
        [Some(TORCH), Some(AIR)]
    );
}

#[test]
fn links_in_evicted_clusters_follow_a_renamed_key() {
    let with_key = |number, key| {
        World::shipped(|world| {
            world.add_layer("title", 0, "", (number, 1), 0);
            world.keyed("town", key);
        })
    };
    let ([old, new], store) = ([with_key(1, "king"), with_key(2, "queen")], Store::new());
    let [old_lord, new_lord] = [&old, &new].map(|world| world.register("lord", TV_SHAPE_FIXED, 8, &[0]));
    let knight = old.spawn("far", 1)[0];
    put(old_lord, knight, &old.find("king").to_le_bytes());
    new.add_record(&old, &new, |update| ok!(tv_update_rename_key(update, s!("king"), s!("queen"))));
    new.take_over(&old, Some(&store), TV_LEVEL_LOW, zeroed());
    assert_eq!(link(new_lord, knight), new.find("queen"));
}

#[test]
fn evicted_values_are_migrated_whether_the_type_is_registered_before_or_after_the_load() {
    let (_old, store, pets) = walked();
    let info = tv_type_info { key: c"gold".as_ptr(), version: 1, size: 2, migrate: Some(widen), ..zeroed() };
    for registers_first in [true, false] {
        let (world, mut gold) = (release(1, "land", TV_KEEP_EDITS), 0);
        let mut register_if = |is_due: bool| is_due.then(|| gold = get!(tv_type_register(world.0, &info)));
        let read = pieces_read_by(&store.1, || {
            register_if(registers_first);
            world.load_from(&store, "game");
            ok!(tv_history_set_limit(world.0, 1) | tv_history_checkpoint(world.0));
            register_if(!registers_first);
        });
        assert_eq!(read, [0, ALL]);
        ok!(tv_history_undo(world.0));
        world.save_in(&store, "migrated");
        assert_eq!(names(get!(tv_cluster_list(world.0))), [""; 0]);
        assert_eq!(pieces_read_by(&store.1, || world.load_from(&store, "migrated")), [0, 0]);
        assert_eq!(value(gold, pets[5]), Some(vec![5, 0]));
    }
}

#[test]
fn a_load_that_cannot_read_all_that_it_affects_changes_nothing() {
    let (_old, store, _) = walked();
    let world = release(2, "moon", TV_KEEP_EDITS);
    for page in pages_of(&store.1, 4) {
        let hash = world.hash();
        store.1.damage(&page);
        fails!(TV_ERROR_DAMAGED, tv_world_load_store(world.0, store.0, s!("game"), null(), null_mut()));
        assert_eq!(world.hash(), hash);
        store.1.damage(&page);
    }
}

#[test]
fn a_removed_type_hands_over_its_evicted_values_and_an_unknown_one_is_reported() {
    extern "C" fn count(
        user: *mut c_void,
        _: tv_entity,
        _: u32,
        _: *const c_void,
        _: usize,
        _: bool,
    ) -> tv_status {
        from_user::<Cell<usize>>(user).update(|count| count + 1);
        TV_OK
    }
    let ((old, store, _), handed_over) = (walked(), Cell::new(0usize));
    let world = release(1, "land", TV_KEEP_EDITS);
    assert_eq!(world.load_from(&store, "game").about(TV_NOTE_TYPE_UNKNOWN), ["gold 0"]);
    assert_eq!(
        world.load(&old.save(TV_LEVEL_LOW)).about(TV_NOTE_TYPE_UNKNOWN),
        [format!("gold {}", 2 * ALL)]
    );
    ok!(tv_type_register_removed(world.0, s!("gold"), Some(count), user(&handed_over)));
    for _ in 0..2 {
        world.load_from(&store, "game");
        world.save_in(&store, "game");
        assert_eq!(handed_over.get(), 2 * ALL);
    }
}

#[test]
fn floors_with_and_without_pages_are_set_aside_in_the_order_of_a_plain_save() {
    let (game, store) = (Game::new(), Store::new());
    game.set("title", 0, (0, 0), TORCH);
    game.walk();
    game.save_in(&store, "game");
    let (world, _) = carried(&game, &store, TV_ON_UPDATE_MERGE, || World::shipped(|_| {}));
    assert_eq!(world.aside().about(TV_NOTE_SET_ASIDE), ["land 6", "title 1"]);
}
