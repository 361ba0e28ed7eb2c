//! Pages that are damaged or missing.

use super::saving::listed_names;
use super::*;

fn try_load(game: &World, store: &Store) -> tv_status {
    call!(tv_world_load_store(game.0, store.0, s!("game"), null(), null_mut()))
}

fn try_enter(game: &Game, column: i32) -> tv_status {
    let key = format!("chest {column}");
    match call!(tv_layer_supply(game.land.0, 64 * column, 0, 1, 1, &ROCK, 0)) {
        TV_OK => call!(tv_entity_supply(game.0, s!(cluster(column)), s!(key), &mut 0)),
        failure => failure,
    }
}

fn discard(game: &World) -> Vec<Note> {
    Report(get!(tv_world_discard_damaged(game.0))).notes()
}

#[test]
fn damage_fails_the_call_that_needs_the_page_and_saves_keep_the_reference() {
    let (game, store, pets) = walked();
    let pages = [pages_of(&store.1, 1)[0], pages_of(&store.1, 2)[1]];
    pages.iter().for_each(|page| store.1.damage(page));
    fails!(TV_ERROR_DAMAGED, try_enter(&game, 1), "floor \"land\"", "(64, 0) to (127, 63)");
    fails!(TV_ERROR_DAMAGED, tv_layer_get(game.land.0, 70, 7, &mut 0), "floor \"land\"", "(64, 0)");
    fails!(TV_ERROR_DAMAGED, try_enter(&game, 2), "cluster \"cluster 2\"");
    fails!(TV_ERROR_DAMAGED, tv_entity_get_state(game.0, pets[2], &mut 0), "the cluster of");
    fails!(TV_ERROR_DAMAGED, tv_world_save(game.0, TV_LEVEL_LOW, null(), null_mut(), 0, &mut 0), "(64, 0)");

    game.revisit(3);
    game.visit(REGIONS);
    game.save_in(&store, "game");
    store.reclaim();
    let later = Game::loaded(&store);
    pages.iter().for_each(|page| store.1.damage(page));
    (0..=REGIONS).for_each(|column| later.revisit(column));
}

#[test]
fn discarding_gives_up_only_what_is_damaged() {
    let (game, store, pets) = walked();
    assert_eq!((discard(&game), game.clusters_in_memory()), (vec![], vec![]));
    pages_of(&store.1, 1).iter().for_each(|page| store.1.damage(page));
    store.1.contents().fails_to_read = true;
    fails!(TV_ERROR_IO, tv_world_discard_damaged(game.0, null_mut()));
    store.1.contents().fails_to_read = false;

    let notes = discard(&game);
    assert_eq!(Vec::from_iter(notes.iter().map(|note| note.code)), [TV_NOTE_PAGE_DAMAGED; 2]);
    assert!(notes[0].floor == "land" && notes[0].message.contains("(64, 0)"), "{notes:?}");
    game.save_in(&store, "game");
    for game in [Game::loaded(&store), game] {
        assert_eq!((discard(&game), game.clusters_in_memory()), (vec![], vec![]));
        assert_eq!((byte(game.gold, game.enter(1)), game.land.get(65, 1)), (Some(50), Some(ROCK)));
        assert!(!game.spawn(&cluster(1), 300).contains(&pets[1]));
        [0, 2, 5].into_iter().for_each(|column| game.revisit(column));
    }
}

#[test]
fn each_page_that_is_damaged_or_missing_is_noticed_and_the_game_can_go_on() {
    let disk = walked().1.1.clone();
    let disk::Contents { pages, roots, .. } = std::mem::take(&mut *disk.contents());
    for (page, is_missing) in pages.keys().flat_map(|page| [(page, false), (page, true)]) {
        let (store, game) = (Store::new(), Game::new());
        store.1.contents().pages = pages.clone();
        store.1.contents().roots = roots.clone();
        if is_missing {
            drop(store.1.contents().pages.remove(page))
        } else {
            store.1.damage(page)
        }
        if try_load(&game, &store) == TV_OK {
            let statuses = Vec::from_iter((0..REGIONS).map(|column| try_enter(&game, column)));
            assert!(statuses.contains(&TV_ERROR_DAMAGED), "{statuses:?}");
            assert!(statuses.iter().all(|status| [TV_OK, TV_ERROR_DAMAGED].contains(status)));
            call!(tv_entity_create(game.0, s!("new"), &mut 0));
            game.save_in(&store, "game");
            assert_eq!(discard(&game).len(), 1);
        } else {
            fails!(TV_ERROR_DAMAGED, try_load(&game, &store), "\"game\"");
            game.walk();
            game.save_in(&store, "game");
            assert_eq!(listed_names(&store), ["game", "game (kept 1)"]);
        }
        game.save_in(&store, "game");
        assert!(Game::loaded(&store.1.open()).save(TV_LEVEL_LOW) == game.save(TV_LEVEL_LOW));
    }
}

#[test]
fn a_save_after_a_failed_load_writes_the_damaged_page_again() {
    let pages = Vec::from_iter(walked().1.1.contents().pages.keys().copied());
    let mut failed_loads = 0;
    for page in pages {
        let (game, store, _) = walked();
        // A root has the time of its save.
        if store.1.contents().pages.remove(&page).is_some() && try_load(&Game::new(), &store) != TV_OK {
            game.save_in(&store, "game");
            assert_eq!(Game::loaded(&store.1.open()).hash(), game.hash());
            failed_loads += 1;
        }
    }
    assert!(failed_loads >= 2);
}

#[test]
fn a_cluster_in_use_that_is_damaged_is_reported_and_does_not_fail_the_load() {
    let (game, store, _) = walked();
    let [_, page] = pages_of(&store.1, 2);
    game.enter(2);
    game.save_in(&store, "game");
    store.1.damage(&page);
    assert_eq!(game.load_from(&store, "game").about(TV_NOTE_PAGE_DAMAGED), ["1"]);
    fails!(TV_ERROR_DAMAGED, try_enter(&game, 2), "cluster 2");
    game.revisit(3);
}

#[test]
fn an_entity_may_die_far_from_a_damaged_home() {
    let (game, store, _) = walked();
    let walker = game.enter(1);
    ok!(tv_entity_set_cluster(game.0, walker, s!("here")));
    game.leave(1);
    game.save_in(&store, "game");
    store.1.damage(&pages_of(&store.1, 1)[1]);
    ok!(tv_entity_destroy(game.0, walker));
    game.save_in(&store, "game");
    let later = Game::loaded(&store);
    assert_eq!((later.state_of(walker), later.hash()), (TV_ENTITY_STALE, game.hash()));
}

#[test]
fn going_back_to_damage_under_what_is_supplied_fails_only_the_calls_that_need_it() {
    let (game, store, pets) = walked();
    let (before, pages) = (game.snapshot(), pages_of(&store.1, 1));
    let chests = [game.enter(1), game.enter(2)];
    pages.iter().for_each(|page| store.1.damage(page));
    ok!(tv_world_restore(game.0, before.0));
    game.snapshot();
    assert_eq!([chests[1], pets[4]].map(|it| byte(game.gold, it)), [Some(0), Some(4)]);
    fails!(TV_ERROR_DAMAGED, tv_entity_get_state(game.0, chests[0], &mut 0));
    fails!(TV_ERROR_DAMAGED, tv_layer_get(game.land.0, 65, 1, &mut 0));
}

#[test]
fn a_read_that_fails_changes_nothing_and_can_be_tried_again() {
    let (game, store, _) = walked();
    store.1.contents().fails_to_read = true;
    fails!(TV_ERROR_IO, try_enter(&game, 1), "floor \"land\"");
    game.leave(1);
    store.1.contents().fails_to_read = false;
    assert!(game.land.needs((64, 0, 1, 1)));
    game.revisit(1);
}
