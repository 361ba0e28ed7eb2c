//! What every engine does while nothing fails.

use crate::game::{Game, Store};
use crate::place::Place;
use crate::support::*;

pub fn saves_are_loaded_listed_copied_and_deleted<P: Place>() {
    let (place, game) = (P::new(), Game::new());
    let store = place.open();
    assert!(store.names().is_empty());
    fails!(TV_ERROR_NOT_FOUND, game.load(&store, "auto"), "auto");
    game.play_and_save(&store, 3);
    ok!(store.copy("auto", "backup"));
    ok!(store.copy("auto", "spare"));
    game.play_and_save(&store, 2);
    ok!(store.copy("auto", "spare"));
    drop((store, game));

    let store = place.open();
    assert_eq!(store.names(), ["auto", "backup", "spare"]);
    assert_eq!(["auto", "backup", "spare"].map(|name| store.day_of(name)), [5, 3, 5]);
    ok!(store.delete("auto"));
    fails!(TV_ERROR_NOT_FOUND, store.delete("auto"));
    fails!(TV_ERROR_NOT_FOUND, store.copy("auto", "backup"));
    drop(store);

    let store = place.open();
    assert_eq!((store.names(), store.day_of("spare")), (vec!["backup".into(), "spare".into()], 5));
}

pub fn any_text_serves_as_a_name<P: Place>() {
    let mut names = ["a", "A", "a ", "1", "01", "%", "hráč 一", "'); DROP TABLE saves; --", "\\\"$1\n"]
        .map(String::from)
        .to_vec();
    names.push("long".repeat(256));
    let (place, game) = (P::new(), Game::new());
    let store = place.open();
    for name in &names {
        game.play();
        ok!(game.save(&store, name));
    }
    assert!(names.iter().map(|name| store.day_of(name)).eq(1..=names.len() as i64));
    names.sort();
    assert_eq!(store.names(), names);
}

pub fn a_save_of_several_batches_is_whole<P: Place>() {
    let (place, game, loaded) = (P::new(), Game::on_day(2), Game::new());
    game.hoard(9 << 20);
    let expected = game.world.hash();
    ok!(game.save(&place.open(), "auto"));
    drop(game);
    ok!(loaded.load(&place.open(), "auto"));
    assert_eq!(loaded.world.hash(), expected);
}

pub fn a_worker_saves_while_the_game_plays_on<P: Place>() {
    let (place, game) = (P::new(), Game::new());
    let store = place.open();
    for round in 0..6 {
        game.play();
        let snapshot = game.world.snapshot();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                ok!(tv_snapshot_save_store(snapshot.0, TV_LEVEL_HIGH, null(), store.0, s!("auto")));
                ok!(store.reclaim(5));
            });
            (0..3).for_each(|_| game.play());
        });
        assert_eq!(store.day_of("auto"), 4 * round + 1);
    }
    assert_eq!(game.checked_day(), 24);
}

pub fn reclaiming_takes_all_that_nothing_needs_and_no_more<P: Place>() {
    let (place, game) = (P::new(), Game::new());
    let store = place.open();
    game.play_and_save(&store, 4);
    let old = game.world.snapshot();
    game.play_and_save(&store, 8);
    ok!(store.reclaim(3));
    ok!(tv_world_restore(game.world.0, old.0));
    assert_eq!((game.checked_day(), store.day_of("auto")), (4, 12));
    drop((store, old, game));

    let with_the_snapshot = place.pages().len();
    ok!(place.open().reclaim(1));
    assert!(place.pages().len() < with_the_snapshot);
    assert_eq!(place.open().day_of("auto"), 12);

    ok!(place.open().delete("auto"));
    ok!(place.open().reclaim(usize::MAX));
    assert_eq!(place.pages().len(), 0);
}

pub fn a_damaged_page_is_found_and_replaced_by_the_next_save_of_it<P: Place>() {
    // With a fixed time in the details, both saves have the same pages.
    let details = tv_details { time: 1, ..zeroed() };
    let options = tv_save_options { details: &details, ..zeroed() };
    let save = |store: Store, name: &str| {
        ok!(tv_world_save_store(Game::on_day(2).world.0, TV_LEVEL_LOW, &options, store.0, s!(name)));
    };
    let place = P::new();
    save(place.open(), "auto");
    let mut found = 0;
    for id in place.pages() {
        place.damage(&id);
        let game = Game::new();
        let status = Some(game.load(&place.open(), "auto")).filter(|status| *status != TV_OK);
        match status.unwrap_or_else(|| game.read_all()) {
            // An index that only a lookup needs is not read.
            TV_OK => assert_eq!(game.checked_day(), 2),
            status => {
                fails!(TV_ERROR_DAMAGED, status);
                found += 1;
            }
        }
        drop(game);
        save(place.open(), "other");
        assert_eq!(place.open().day_of("auto"), 2);
    }
    assert!(found + 1 >= place.pages().len(), "only {found} were found");
}
