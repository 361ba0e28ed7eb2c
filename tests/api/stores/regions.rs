//! Regions that leave memory and come back.

use super::*;

#[test]
fn a_load_reads_no_region_and_no_evicted_cluster_until_it_is_asked_for() {
    let (saved, store, _) = walked();
    let game = Game::new();
    let start = || {
        game.load_from(&store, "game");
        assert_eq!((game.hash(), game.land.count()), (saved.hash(), REGIONS as u64));
    };
    assert_eq!(pieces_read_by(&store.1, start), [0, 0]);
    assert_eq!(pieces_read_by(&store.1, || game.revisit(2)), [1, 1]);
    assert_eq!(pieces_read_by(&store.1, || game.revisit(2)), [0, 0]);
    assert_eq!(game.hash(), saved.hash());
}

#[test]
fn what_is_evicted_leaves_once_it_is_saved_and_no_sooner() {
    let (game, store, _) = walked();
    let reads = |column| store.1.read_by(|| game.land.needs(region(column))).len();
    game.revisit(0);
    game.leave(0);
    assert_eq!([reads(0), reads(0)], [1, 0]);

    game.enter(0);
    game.land.set(5, 5, AIR);
    let hash = game.hash();
    game.leave(0);
    assert_eq!((reads(0), game.hash()), (0, hash));
    game.save_in(&store, "game");
    assert!(reads(0) > 0 && game.hash() == hash);

    game.enter(0);
    game.land.evict((0, 1, 64, 63));
    game.save_in(&store, "game");
    assert_eq!((reads(0), game.land.supply(region(0), ROCK).get(5, 5)), (0, Some(AIR)));
}

#[test]
fn each_call_on_tiles_sees_what_is_away() {
    type Call = fn(Land) -> u32;
    let calls: [Call; 12] = [
        |land| land.get(65, 1).unwrap(),
        |land| u32::from(land.needs((65, 1, 1, 1))),
        |land| <u32 as From<bool>>::from(get!(tv_layer_contains(land.0, 65, 1))),
        |land| call!(tv_layer_read(land.0, 65, 1, 1, 1, &mut 0, 0)) as u32,
        |land| cells_of(land.0).len() as u32,
        |land| i32::cast_unsigned(get!(tv_layer_get_bounds(land.0, &mut 0, &mut 0, &mut 0))),
        |land| call!(tv_layer_set(land.0, 65, 1, AIR)) as u32,
        |land| call!(tv_layer_remove(land.0, 65, 1)) as u32,
        |land| call!(tv_layer_fill(land.0, 65, 1, 1, 1, AIR)) as u32,
        |land| call!(tv_layer_revert(land.0, 60, 0, 100, 9)) as u32,
        |land| call!(tv_layer_revert(land.0, 100, i32::MIN, u32::MAX, u32::MAX)) as u32,
        |land| call!(tv_layer_clear(land.0)) as u32,
    ];
    for (keep, (number, call)) in
        KEEPS.into_iter().flat_map(|keep| calls.iter().enumerate().map(move |it| (keep, it)))
    {
        let ([game, twin], store) = ([(); 2].map(|()| Game::on(release(1, "land", keep))), Store::new());
        for game in [&game, &twin] {
            game.walk();
            game.land.supply(region(1), ROCK).pin((65, 1, 1, 1));
            game.leave(1);
        }
        game.save_in(&store, "game");
        assert_eq!((call(game.land), game.hash()), (call(twin.land), twin.hash()), "call {number}");
        game.save_in(&store, "game");
        game.load_from(&store, "game");
        assert!(game.save(TV_LEVEL_LOW) == twin.save(TV_LEVEL_LOW), "call {number}");
    }
}

#[test]
fn what_edits_were_made_on_comes_back_with_them() {
    let game = Game::loaded(&walked().1);
    assert_eq!(game.land.supply(region(0), ROCK).supply(region(1), AIR).doubtful(PLANE), [(65, 1, TORCH)]);
}

#[test]
fn a_floor_that_is_reverted_or_destroyed_drops_its_pages() {
    let removals: [fn(&Game); 3] = [
        |game| ok!(tv_floor_revert(game.0, s!("land"))),
        |game| ok!(tv_floor_destroy(game.floor("land"))),
        |game| ok!(tv_layer_destroy(game.land.0)),
    ];
    for remove in removals {
        let (game, store, _) = walked();
        let [page, _] = pages_of(&store.1, 1);
        remove(&game);
        game.save_in(&store, "game");
        store.reclaim();
        assert!(!store.1.contents().pages.contains_key(&page));
        assert_eq!(Game::loaded(&store).hash(), game.hash());
    }
}

#[test]
fn the_change_list_has_every_edit_and_no_eviction_and_reads_no_region() {
    let (game, store, _) = walked();
    let (before, of_land) = (game.snapshot(), |area| vec![("land".to_owned(), area)]);
    game.revisit(0);
    let inside = game.snapshot();
    assert_eq!(game.changed_since(&before), []);
    game.leave(0);
    assert_eq!(game.changed_since(&inside), []);

    game.enter(0);
    game.land.set(5, 5, AIR);
    assert_eq!(game.changed_since(&inside), of_land((5, 5, 1, 1)));
    game.leave(0);
    game.save_in(&store, "game");
    let list = || [&before, &inside].map(|since| assert_eq!(game.changed_since(since), of_land(region(0))));
    assert_eq!(pieces_read_by(&store.1, list), [0, 0]);
}

#[test]
fn the_change_list_between_two_large_saves_reads_few_nodes() {
    let (game, store) = (Game::new(), Store::new());
    let dig = |column, x| game.land.supply((64 * column + x, 0, 1, 1), ROCK).set(64 * column + x, 0, AIR);
    (0..3000).for_each(|column| dig(column, 0));
    game.land.evict(PLANE);
    game.save_in(&store, "before");
    dig(1234, 1);
    game.save_in(&store, "game");
    let store = store.1.open();
    game.load_from(&store, "before");
    let before = game.snapshot();
    game.load_from(&store, "game");
    let read = store.1.read_by(|| assert_eq!(game.changed_since(&before), [("land".into(), region(1234))]));
    assert!(read.len() <= 8, "{}", read.len());
}
