//! Stores whose pages are sealed.

use super::saving::listed_names;
use super::*;

impl Store {
    fn sealed(self, byte: u8, flags: u32) -> Self {
        ok!(tv_store_set_seal_key(self.0, [byte; TV_SEAL_KEY_BYTES].as_ptr(), TV_SEAL_KEY_BYTES, flags));
        self
    }
}

fn try_load(game: &Game, store: &Store) -> tv_status {
    call!(tv_world_load_store(game.0, store.0, s!("game"), null(), null_mut()))
}

/// A save's description is one of them.
fn unsealed_pages(disk: &Disk) -> usize {
    disk.contents().pages.values().filter(|page| page[0] & 0x80 == 0).count()
}

fn walked_with_key() -> (Game, Store) {
    let (game, store) = (Game::new(), Store::new().sealed(7, 0));
    game.walk();
    game.save_in(&store, "game");
    (game, store)
}

#[test]
fn the_key_may_be_the_stores_or_the_worlds() {
    let (game, store) = walked_with_key();
    assert_eq!(unsealed_pages(&store.1), 1);
    let (by_world, by_both) = (Game::new(), Game::new());
    by_world.seal(7, 0);
    by_both.seal(8, 0);
    for (loaded, store) in [(by_world, &store.1.open()), (by_both, &store)] {
        loaded.load_from(store, "game");
        assert_eq!(loaded.hash(), game.hash());
        (0..REGIONS).for_each(|column| loaded.revisit(column));
    }
    fails!(TV_ERROR_BAD_SEAL, try_load(&Game::new(), &store.1.open()), "no key");
    fails!(TV_ERROR_BAD_SEAL, try_load(&Game::new(), &store.1.open().sealed(8, 0)), "the key is wrong");
}

#[test]
fn an_autosave_still_writes_only_what_changed() {
    let (game, store) = walked_with_key();
    let pages = store.1.contents().pages.len();
    game.save_in(&store, "game");
    game.visit(REGIONS);
    game.save_in(&store, "game");
    assert!(store.1.contents().pages.len() - pages < pages);
}

#[test]
fn listing_copying_and_reclaiming_take_no_key() {
    let (game, store) = walked_with_key();
    let keyless = store.1.open();
    drop(store);
    ok!(tv_store_copy(keyless.0, s!("game"), s!("backup")) | tv_store_delete(keyless.0, s!("game")));
    keyless.reclaim();
    assert_eq!(listed_names(&keyless), ["backup"]);
    let loaded = Game::new();
    loaded.load_from(&keyless.sealed(7, 0), "backup");
    assert_eq!(loaded.hash(), game.hash());
    (0..REGIONS).for_each(|column| loaded.revisit(column));
}

#[test]
fn a_new_key_reaches_the_pages_that_are_evicted() {
    let (game, store, _) = walked();
    let (hash, disk) = (game.hash(), store.1.clone());
    drop((game, store));
    fails!(TV_ERROR_BAD_SEAL, try_load(&Game::new(), &disk.open().sealed(7, 0)), "not sealed");
    let mut store = disk.open().sealed(7, TV_SEAL_ALLOW_UNSEALED);
    for key in [7, 8] {
        let game = Game::loaded(&store);
        store = store.sealed(key, 0);
        game.save_in(&store, "game");
        store.reclaim();
        assert_eq!(unsealed_pages(&disk), 1);
        for game in [Game::loaded(&store), game] {
            assert_eq!(game.hash(), hash);
            (0..REGIONS).for_each(|column| game.revisit(column));
        }
    }
    assert_eq!(listed_names(&store), ["game"]);
}

#[test]
fn a_game_with_another_key_or_none_keeps_the_save() {
    for (has_key, tries_to_load) in [(false, false), (false, true), (true, false), (true, true)] {
        let (game, store) = walked_with_key();
        let stranger = if has_key { store.1.open().sealed(8, 0) } else { store.1.open() };
        if tries_to_load {
            fails!(TV_ERROR_BAD_SEAL, try_load(&Game::new(), &stranger));
        }
        (0..2).for_each(|_| Game::new().save_in(&stranger, "game"));
        assert_eq!(listed_names(&store), ["game", "game (kept 1)"]);
        let kept = Game::new();
        kept.load_from(&store, "game (kept 1)");
        assert_eq!(kept.hash(), game.hash());
    }
}

#[test]
fn a_changed_page_is_damage_until_it_is_named_anew() {
    let (_, store) = walked_with_key();
    let root = store.1.contents().roots["game"];
    store.1.damage(&root);
    fails!(TV_ERROR_DAMAGED, try_load(&Game::new(), &store));
    store.1.damage(&root);

    // The root takes another save's description, and the name that then fits it.
    let details = tv_details { title: c"Won".as_ptr(), ..zeroed() };
    let options = tv_save_options { details: &details, ..zeroed() };
    ok!(tv_world_save_store(Game::new().0, TV_LEVEL_LOW, &options, store.0, s!("other")));
    let mut contents = store.1.contents();
    let mut forged = contents.pages[&root].clone();
    forged[2..23].copy_from_slice(&contents.pages[&contents.roots["other"]][2..23]);
    let id = <sha2::Sha256 as sha2::Digest>::digest(&forged).as_chunks().0[0];
    contents.pages.insert(id, forged);
    contents.roots.insert("game".into(), id);
    drop(contents);
    fails!(TV_ERROR_BAD_SEAL, try_load(&Game::new(), &store));
}
