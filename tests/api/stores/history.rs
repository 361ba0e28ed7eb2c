//! Undo steps and snapshots that have pages in a store.

use super::*;

fn wreck(game: &Game, store: &Store) {
    for column in 0..REGIONS {
        put(game.gold, game.enter(column), &[7]);
        game.land.set(64 * column + 1, 1, AIR);
        game.leave(column);
    }
    game.save_in(store, "game");
    ok!(tv_store_delete(store.0, s!("game")));
    store.reclaim();
}

#[test]
fn undo_and_snapshots_outlast_evictions_saves_deleting_and_reclaiming() {
    for uses_undo in [true, false] {
        let (game, store, _) = walked();
        let (hash, [page, _]) = (game.hash(), pages_of(&store.1, 0));
        ok!(tv_history_set_limit(game.0, usize::from(uses_undo)));
        call!(tv_history_checkpoint(game.0));
        let snapshot = (!uses_undo).then(|| game.snapshot());
        wreck(&game, &store);
        // What is supplied shows the edits of the state that comes back.
        let chest = game.enter(0);
        ok!(snapshot.as_ref().map_or_else(|| tv_history_undo(game.0), |it| tv_world_restore(game.0, it.0)));
        assert_eq!((game.hash(), game.land.get(1, 1), byte(game.gold, chest)), (hash, Some(TORCH), Some(0)));
        (0..REGIONS).for_each(|column| game.revisit(column));

        drop((game, snapshot));
        assert!(store.1.contents().pages.contains_key(&page));
        store.reclaim();
        assert_eq!(store.1.size(), 0);
    }
}

#[test]
fn a_snapshot_whose_save_is_deleted_can_be_saved_again() {
    let (game, store, _) = walked();
    let snapshot = game.snapshot();
    wreck(&game, &store);
    snapshot.save_in(&store, "game");
    drop((game, snapshot));
    store.reclaim();
    (0..REGIONS).for_each(|column| Game::loaded(&store).revisit(column));
}

#[test]
fn what_an_undo_has_left_under_the_terrain_is_read_once() {
    let (game, store, _) = walked();
    let before = game.snapshot();
    (0..2).for_each(|column| game.revisit(column));
    ok!(tv_world_restore(game.0, before.0));
    assert_eq!(pieces_read_by(&store.1, || [game.snapshot(), game.snapshot()])[0], 2);
}

#[test]
fn an_unsaved_edit_beside_shipped_cells_outlasts_a_restore_while_another_region_is_away() {
    let shipped = World::shipped(|world| {
        world.add_land("land", TV_KEEP_EDITS).supply(region(1), ROCK).set(65, 1, TORCH);
    });
    let (game, store) = (Game::on(shipped), Store::new());
    game.land.supply(region(0), ROCK).supply(region(1), ROCK).set(1, 1, TORCH);
    game.save_in(&store, "game");
    game.land.set(66, 1, TORCH);
    game.land.evict(region(0));
    let (hash, before) = (game.hash(), game.snapshot());
    game.land.set(67, 1, TORCH);
    ok!(tv_world_restore(game.0, before.0));
    // A snapshot reads what lies under the terrain, and hands it to the world.
    game.snapshot();
    assert_eq!((game.land.get(66, 1), game.hash()), (Some(TORCH), hash));
}

#[test]
fn a_world_with_evicted_pieces_becomes_a_whole_baseline() {
    let (game, store) = (World::new(), Store::new());
    game.add_land("land", TV_KEEP_EDITS);
    let game = Game::on(game);
    game.walk();
    game.save_in(&store, "game");
    let (hash, baseline) = (game.hash(), game.snapshot());
    ok!(tv_world_set_baseline(game.0, baseline.0));
    game.save_in(&store, "game");
    let other = Game::on(World::starting_from(&baseline));
    other.load_from(&store, "game");
    store.1.contents().pages.clear();
    assert_eq!([game.hash(), other.hash()], [hash; 2]);
    (0..REGIONS).for_each(|column| other.revisit(column));
}
