//! Clusters that leave memory and come back.

use super::*;
use crate::mine::with_cluster;

#[test]
fn a_cluster_leaves_once_it_is_evicted_and_saved_and_those_in_use_load_at_once() {
    let (game, store) = (Game::new(), Store::new());
    let pets = game.walk();
    game.enter(2);
    assert_eq!(game.clusters_in_memory().len(), REGIONS as usize);
    game.save_in(&store, "game");
    for game in [&game, &Game::loaded(&store)] {
        assert_eq!(game.clusters_in_memory(), [cluster(2)]);
        assert_eq!(game.entity_counts().0, 2 * REGIONS as u64);
        let read = store.1.read_by(|| assert_eq!(byte(game.gold, pets[4]), Some(4)));
        assert_eq!(read.last(), Some(&pages_of(&store.1, 4)[1]));
        put(game.gold, pets[4], &[99]);
        [2, 4].into_iter().for_each(|column| game.leave(column));
        assert_eq!(game.clusters_in_memory(), [cluster(4)]);
    }
}

#[test]
fn ids_do_not_depend_on_what_is_away() {
    let ((game, store, _), twin) = (walked(), Game::new());
    twin.walk();
    let play = |game: &Game| {
        fails!(TV_ERROR_DUPLICATE, tv_entity_create_keyed(game.0, s!("new"), s!("chest 4"), &mut 0));
        ([game.spawn("new", 300), game.spawn(&cluster(1), 300)], game.hash())
    };
    let expected = play(&twin);
    assert!(play(&game) == expected && play(&Game::loaded(&store)) == expected);
}

#[test]
fn a_generated_entity_stays_destroyed_and_one_that_walked_away_stays_where_it_was_evicted() {
    let (game, store) = (Game::new(), Store::new());
    let [dead, walker] = [0, 1].map(|column| game.enter(column));
    ok!(tv_entity_destroy(game.0, dead) | tv_entity_set_cluster(game.0, walker, s!(cluster(2))));
    (0..3).for_each(|column| game.leave(column));
    game.save_in(&store, "game");
    for game in [Game::loaded(&store), game] {
        assert_eq!(game.clusters_in_memory(), [""; 0]);
        assert_eq!(game.state_of(game.enter(0)), TV_ENTITY_STALE);
        game.enter(1);
        game.leave(2);
        assert_eq!(list!(u64, tv_entity_list(game.0, s!(cluster(1)), TV_ENTITY_LOADED)), [0; 0]);
        assert_eq!((game.cluster_of(walker), byte(game.gold, walker)), (cluster(2), Some(50)));

        // It dies far from its home, whose page then has to tell that.
        (0..2).for_each(|column| game.leave(column));
        ok!(tv_entity_destroy(game.0, walker));
        game.save_in(&store, "later");
        game.load_from(&store, "later");
        assert_eq!(game.state_of(game.enter(1)), TV_ENTITY_STALE);
    }
}

#[test]
fn parts_are_saved_unloaded_and_loaded_beside_evicted_clusters() {
    let ((game, store, pets), twin) = (walked(), Game::new());
    twin.walk();
    let play = |game: &Game, between: &dyn Fn()| {
        let floors = &c"land".as_ptr();
        let floor = tv_save_options { kind: TV_KIND_FLOORS, floors, floor_count: 1, ..zeroed() };
        let mut parts = vec![game.save_with(TV_LEVEL_LOW, floor), game.save_ids(), game.unload(&cluster(1))];
        between();
        let (entities, unloading) = (&pets[3], save_flags(TV_SAVE_UNLOAD));
        let pet = tv_save_options { kind: TV_KIND_ENTITIES, entities, entity_count: 1, ..unloading };
        parts.push(game.save_with(TV_LEVEL_LOW, pet));
        assert_eq!([1, 3].map(|column| game.state_of(pets[column])), [TV_ENTITY_UNLOADED; 2]);
        parts.push(with_cluster(&cluster(2), 0, |options| game.save_with(TV_LEVEL_LOW, options)));
        put(game.gold, pets[2], &[77]);
        for part in [0, 2, 3, 4] {
            between();
            game.load_with(&parts[part], load_flags(TV_LOAD_REPLACE));
        }
        assert_eq!(byte(game.gold, pets[2]), Some(2));
        between();
        game.load_with(&parts[3], load_flags(TV_LOAD_AS_NEW));
        parts.push(game.save(TV_LEVEL_LOW));
        parts
    };
    // The world learns of a worker's save only when it takes the snapshot for a part.
    let on_worker = || {
        (0..REGIONS).for_each(|column| game.leave(column));
        game.snapshot().save_in(&store, "game");
    };
    assert!(play(&game, &on_worker) == play(&twin, &|| ()));
}

#[test]
fn clusters_that_are_dropped_leave_no_trace_in_later_saves() {
    let (game, store, _) = walked();
    let autosave_after = |names: std::ops::Range<i32>| {
        for name in names.map(cluster) {
            ok!(tv_entity_destroy(game.0, game.spawn(&name, 1)[0]) | tv_cluster_drop(game.0, s!(name)));
        }
        game.save_in(&store, "game");
        store.1.written_by(|| game.save_in(&store, "game"))
    };
    let (few, many) = (autosave_after(100..110), autosave_after(200..1200));
    assert!(many < few + 50, "{many} against {few}");
}

#[test]
fn a_type_that_is_discarded_is_gone_from_evicted_clusters_too() {
    let (game, store, pets) = walked();
    ok!(tv_type_discard(game.0, s!("gold")));
    game.save_in(&store, "game");
    assert_eq!(game.clusters_in_memory(), [""; 0]);
    assert_eq!(byte(Game::loaded(&store).gold, pets[3]), None);
}
