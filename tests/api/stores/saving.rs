//! Saves by name, and what they write.

use super::*;
use crate::mine::with_cluster;

/// Each save's name, status and title.
fn listed(store: &Store) -> Vec<(String, tv_status, String)> {
    let catalog = get!(tv_store_list(store.0));
    let describe = |index| {
        let info: tv_save_info = get!(tv_catalog_get(catalog, index));
        let details: tv_details = get!(tv_catalog_get_details(catalog, index));
        (string(info.name), info.status, string(details.title))
    };
    let saves = (0..get!(tv_catalog_count(catalog))).map(describe).collect();
    ok!(tv_catalog_destroy(catalog));
    saves
}

pub(super) fn listed_names(store: &Store) -> Vec<String> {
    listed(store).into_iter().map(|(name, ..)| name).collect()
}

/// It has a dense layer of noise, and has walked.
fn large_game(regions: i32) -> Game {
    let (game, mut random) = (Game::new(), fastrand::Rng::with_seed(1));
    let noise = Vec::from_iter((0..512 * 512).map(|_| random.u32(..)));
    ok!(tv_layer_write(game.add_layer("town", 0, "", (512, 512), 0), 0, 0, 512, 512, noise.as_ptr(), 0));
    (0..regions).for_each(|column| _ = game.visit(column));
    game
}

#[test]
fn a_store_holds_many_worlds_and_all_that_a_save_does() {
    let (store, other) = (Store::new(), World::new());
    other.add_layer("cave", 3, "rock", (5, 5), 7);
    ok!(tv_variable_set_int(other.0, s!("day"), 4));
    crate::events::send(other.byte_type("ping"), &[1]);
    let game = large_game(REGIONS);
    for level in LEVELS {
        for (world, fresh) in [(&other, World::new()), (&game.world, Game::new().world)] {
            ok!(tv_world_save_store(world.0, level, null(), store.0, s!(world.hash().to_string())));
            fresh.load_from(&store, &world.hash().to_string());
            assert_eq!(fresh.hash(), world.hash());
            assert!(fresh.save(TV_LEVEL_LOW) == world.save(TV_LEVEL_LOW));
        }
    }
    assert_eq!(listed(&store).len(), 2);
}

#[test]
fn an_autosave_writes_little_and_no_more_in_a_larger_world() {
    let [small, large] = [40, 400].map(|regions| {
        let (game, store) = (large_game(regions), Store::new());
        let first = store.1.written_by(|| game.save_in(&store, "game"));
        let (store, written) = (store.1.open(), |store: &Store, game: &Game| {
            game.set("town", 0, (300, 300), game.tile("town", 0, (300, 300)) ^ 1);
            store.1.written_by(|| game.save_in(store, "game"))
        });
        let started = store.1.read_by(|| Game::loaded(&store)).len();
        let game = Game::loaded(&store);
        game.revisit(3);
        game.land.set(64 * 3, 9, AIR);
        game.spawn(&cluster(3), 1);
        let autosaves = [written(&store, &game), written(&store, &game)];
        assert!(autosaves.iter().all(|bytes| bytes * 8 < first), "{autosaves:?} of {first}");
        [started, autosaves[0]]
    });
    assert!(large[0] == small[0] && large[1] < small[1] + 8000, "{large:?} against {small:?}");
}

#[test]
fn saves_share_their_pages_and_a_copy_writes_none() {
    let (game, store) = (large_game(REGIONS), Store::new());
    game.save_in(&store, "0");
    let one = store.1.size();
    for number in 1..20 {
        game.visit(REGIONS + number);
        game.save_in(&store, &number.to_string());
    }
    assert!(store.1.size() < one * 6 / 5, "{} against {one}", store.1.size());
    let copy = || ok!(tv_store_copy(store.0, s!("19"), s!("game")));
    assert_eq!((store.1.written_by(copy), store.1.read_by(copy).len()), (0, 0));
    assert_eq!(Game::loaded(&store).hash(), game.hash());
}

#[test]
fn saves_are_listed_with_their_details_deleted_and_reclaimed_in_bounded_steps() {
    let (game, store, _) = walked();
    let details = tv_details { title: c"Dawn".as_ptr(), ..zeroed() };
    let options = tv_save_options { details: &details, ..zeroed() };
    ok!(tv_world_save_store(large_game(30).0, TV_LEVEL_HIGH, &options, store.0, s!("a")));
    assert_eq!(listed(&store), [("a".into(), TV_OK, "Dawn".into()), ("game".into(), TV_OK, String::new())]);
    assert_eq!(pieces_read_by(&store.1, || listed(&store)), [0, 0]);

    ok!(tv_store_delete(store.0, s!("a")));
    fails!(TV_ERROR_NOT_FOUND, tv_store_delete(store.0, s!("a")), "\"a\"");
    fails!(TV_ERROR_NOT_FOUND, tv_store_copy(store.0, s!("a"), s!("b")), "\"a\"");
    fails!(TV_ERROR_NOT_FOUND, tv_world_load_store(game.0, store.0, s!("a"), null(), null_mut()), "\"a\"");
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_store_reclaim(store.0, 0, &mut false));
    let (pages, mut is_done) = (|| store.1.contents().pages.len(), false);
    while !is_done {
        let before = pages();
        let read = store.1.read_by(|| ok!(tv_store_reclaim(store.0, 3, &mut is_done)));
        assert!(read.len() + before - pages() <= 3);
    }
    assert_eq!(pages(), walked().1.1.contents().pages.len());
    (0..REGIONS).for_each(|column| Game::loaded(&store).revisit(column));
}

#[test]
fn a_worker_saves_a_snapshot_while_the_game_goes_on() {
    let (game, store, _) = walked();
    game.visit(REGIONS);
    let (snapshot, hash) = (game.snapshot(), game.hash());
    // The game moves on while the worker is in the middle of its save.
    let turns = std::sync::Arc::new(std::sync::Barrier::new(2));
    let theirs = turns.clone();
    store.1.contents().watcher = Some(std::sync::Arc::new(move |callback| {
        if callback == "swap_root" {
            (0..2).for_each(|_| _ = theirs.wait());
        }
    }));
    std::thread::scope(|scope| {
        scope.spawn(|| snapshot.save_in(&store, "game"));
        turns.wait();
        game.revisit(0);
        game.visit(REGIONS + 1);
        turns.wait();
    });
    store.1.contents().watcher = None;
    assert_eq!(Game::loaded(&store).hash(), hash);
    assert_eq!(game.clusters_in_memory(), [0, REGIONS, REGIONS + 1].map(cluster));
    game.snapshot();
    assert_eq!(game.clusters_in_memory(), [0, REGIONS + 1].map(cluster));
    (0..REGIONS + 2).for_each(|column| game.revisit(column));
}

#[test]
fn a_plain_save_is_whole_and_has_the_same_bytes() {
    let (game, store, _) = walked();
    let twin = Game::new();
    twin.walk();
    for game in [game, Game::loaded(&store)] {
        for (level, flags) in LEVELS.into_iter().flat_map(|level| [(level, 0), (level, TV_SAVE_STANDALONE)]) {
            assert!(game.save_with(level, save_flags(flags)) == twin.save_with(level, save_flags(flags)));
        }
        assert_eq!((game.hash(), game.release()), (twin.hash(), twin.release()));
        assert_eq!(game.clusters_in_memory(), [""; 0]);
    }
}

#[test]
fn a_save_to_a_second_store_needs_nothing_of_the_first() {
    let ((game, first, _), second) = (walked(), Store::new());
    game.visit(REGIONS);
    game.save_in(&second, "game");
    first.1.contents().pages.clear();
    for game in [game, Game::loaded(&second)] {
        (0..=REGIONS).for_each(|column| game.revisit(column));
    }
}

#[test]
fn a_save_that_is_filtered_or_stands_alone_or_is_a_part_goes_to_a_store_too() {
    let (game, store, pets) = walked();
    ok!(tv_world_save_store(game.0, TV_LEVEL_LOW, &save_flags(TV_SAVE_STANDALONE), store.0, s!("alone")));
    for world in [World::new(), Game::new().world] {
        world.load_from(&store, "alone");
        assert_eq!(world.hash(), game.hash());
    }
    let save = |flags| {
        with_cluster(&cluster(2), flags, |it| {
            call!(tv_world_save_store(game.0, TV_LEVEL_LOW, &it, store.0, s!("part")))
        })
    };
    fails!(TV_ERROR_INVALID_ARGUMENT, save(TV_SAVE_UNLOAD), "evict");
    ok!(save(0));
    let other = Game::new();
    other.load_from(&store, "part");
    assert_eq!((byte(other.gold, pets[2]), other.state_of(pets[1])), (Some(2), TV_ENTITY_STALE));
}

#[test]
fn a_closed_handle_is_stale_and_its_store_stays_open_while_it_is_needed() {
    let (game, store, _) = walked();
    let (snapshot, disk, handle) = (game.snapshot(), store.1.clone(), store.0);
    let cursor = get!(tv_cursor_create(game.land.0));
    drop(store);
    fails!(TV_ERROR_STALE_HANDLE, tv_world_save_store(game.0, TV_LEVEL_LOW, null(), handle, s!("game")));
    fails!(TV_ERROR_STALE_HANDLE, tv_store_close(handle));
    game.revisit(1);
    drop(game);
    assert_eq!(disk.contents().times_closed, 0);
    drop(snapshot);
    assert_eq!(disk.contents().times_closed, 1);
    ok!(tv_cursor_destroy(cursor) | tv_store_close(0));
}

#[cfg(feature = "sqlite")]
#[test]
fn a_save_is_exported_as_a_plain_one_and_imported_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store").into_os_string().into_string().unwrap();
    let must_exist = tv_store_options { flags: TV_STORE_MUST_EXIST, ..zeroed() };
    fails!(TV_ERROR_NOT_FOUND, tv_store_open(s!(path), &must_exist, &mut 0));
    let (store, game) = (Store(get!(tv_store_open(s!(path), null())), Disk::default()), Game::new());
    game.walk();
    game.save_in(&store, "first");
    let same = tilevault::Store::open(&path).unwrap();
    same.import("game", &same.export("first").unwrap()).unwrap();
    assert!(same.verify("first").unwrap().is_empty());

    let (from_bytes, imported) = (Game::new(), Game::loaded(&store));
    from_bytes.load(&same.export("game").unwrap());
    assert!([&from_bytes, &imported].iter().all(|it| it.save(TV_LEVEL_LOW) == game.save(TV_LEVEL_LOW)));
    imported.leave(0);
    imported.save_in(&store, "game");
    assert_eq!(imported.clusters_in_memory(), Vec::from_iter((1..REGIONS).map(cluster)));
}

#[test]
fn a_save_goes_out_as_an_ordinary_one_and_into_another_store() {
    let ((game, store, _), other, mut bytes) = (walked(), Store::new(), Vec::<u8>::new());
    ok!(tv_store_export_to(store.0, s!("game"), Some(append), (&raw mut bytes).cast()));
    ok!(tv_store_import(other.0, s!("game"), bytes.as_ptr(), bytes.len()));
    assert_eq!(Game::loaded(&other).hash(), game.hash());
    fails!(TV_ERROR_DAMAGED, tv_store_import(other.0, s!("cut"), bytes.as_ptr(), bytes.len() - 1));

    ok!(tv_store_verify(store.0, s!("game")));
    store.1.damage(&pages_of(&store.1, 2)[0]);
    fails!(TV_ERROR_DAMAGED, tv_store_verify(store.0, s!("game")), "land");
}
