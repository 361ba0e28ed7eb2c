//! A game whose workers supply terrain, save, record and reclaim while it plays. `tests/sanitize-threads` runs it too.

use super::*;
use std::sync::mpsc::sync_channel;

const ROUNDS: i32 = 40;

/// Each worker has regions of its own, as a game's job system would see to.
fn explore(game: &Game, columns: impl Iterator<Item = i32> + Clone) {
    for (round, column) in (0..ROUNDS).flat_map(|round| columns.clone().map(move |column| (round, column))) {
        let chest = game.enter(column);
        assert_eq!(byte(game.gold, chest), Some(50 - round as u8), "an edit was lost in cluster {column}");
        assert_eq!(game.land.get(64 * column + round, 1), Some(if round == 0 { ROCK } else { TORCH }));
        put(game.gold, chest, &[49 - round as u8]);
        game.land.set(64 * column + round + 1, 1, TORCH);
        game.leave(column);
    }
}

fn play_with_workers(store: tv_store) {
    let game = &Game::on(release(1, "land", TV_KEEP_EDITS).sealed(1));
    std::thread::scope(|scope| {
        let (to_saver, snapshots) = sync_channel::<Snapshot>(1);
        let explorers = [0, 1].map(|first| scope.spawn(move || explore(game, (first..REGIONS).step_by(2))));
        let saver = scope.spawn(move || {
            let (recorder, loaded) = (Recorder::in_memory(3, 0), Game::new().world.sealed(1));
            for snapshot in snapshots {
                ok!(tv_snapshot_save_store(snapshot.0, TV_LEVEL_LOW, null(), store, s!("game")));
                recorder.add(&snapshot, &[]);
                ok!(tv_world_load_store(loaded.0, store, s!("game"), null(), null_mut()));
                assert_eq!(loaded.hash(), snapshot.hash());
            }
        });
        scope.spawn(move || {
            while !saver.is_finished() {
                ok!(tv_store_reclaim(store, 5, &mut false));
                std::thread::yield_now();
            }
        });
        while explorers.iter().any(|explorer| !explorer.is_finished()) {
            ok!(tv_variable_add_int(game.0, s!("tick"), 1, null_mut()) | tv_history_checkpoint(game.0));
            to_saver.send(game.snapshot()).unwrap();
        }
        to_saver.send(game.snapshot()).unwrap();
    });
    let loaded = Game::new().world.sealed(1);
    ok!(tv_world_load_store(loaded.0, store, s!("game"), null(), null_mut()));
    assert!(loaded.save(TV_LEVEL_LOW) == game.save(TV_LEVEL_LOW));
    assert_eq!(loaded.land("land").count(), (REGIONS * ROUNDS) as u64);
}

#[test]
fn threads_supply_evict_save_and_reclaim_in_the_games_own_storage() {
    let store = Store::new();
    play_with_workers(store.0);
}

#[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
#[test]
fn threads_supply_evict_save_and_reclaim_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let store = get!(tv_store_open(s!(folder.path().join("game.db").to_str().unwrap()), null()));
    play_with_workers(store);
    ok!(tv_store_close(store));
}
