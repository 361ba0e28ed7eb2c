//! No world's lock is held while a store's engine runs.

use super::*;
use crate::migration::widen;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Mutex, mpsc};

/// In each callback, another thread must get a turn in the world. It gives the callbacks that have run.
fn watch(disk: &Disk, world: tv_world) -> Arc<Mutex<BTreeSet<String>>> {
    let seen = Arc::new(Mutex::new(BTreeSet::new()));
    let noted = seen.clone();
    disk.contents().watcher = Some(Arc::new(move |callback| {
        let (done, wait) = mpsc::channel();
        std::thread::spawn(move || done.send(call!(tv_world_get_release(world, &mut 0))));
        let suffix = wait.recv_timeout(std::time::Duration::from_secs(20)).map_or(" under the lock", |_| "");
        noted.lock().unwrap().insert(format!("{callback}{suffix}"));
    }));
    seen
}

#[test]
fn no_callback_of_an_engine_runs_under_a_lock() {
    let (saved, store, pets) = walked();
    let (world, part) = (release(1, "land", TV_KEEP_EDITS), saved.unload(&cluster(5)));
    let (land, seen) = (world.land("land"), watch(&store.1, world.0));
    world.load_from(&store, "game");
    ok!(tv_history_set_limit(world.0, 9) | tv_history_checkpoint(world.0));
    let away = world.snapshot();
    land.supply(region(0), ROCK).get(65, 1);
    world.supply(&cluster(0), "chest 0", &[]);
    ok!(tv_entity_destroy(world.0, pets[1]) | tv_world_restore(world.0, away.0));
    world.snapshot();
    world.load_with(&part, load_flags(TV_LOAD_REPLACE));
    world.unload(&cluster(2));
    world.save(TV_LEVEL_LOW);
    let info = tv_type_info { key: c"gold".as_ptr(), version: 1, size: 2, migrate: Some(widen), ..zeroed() };
    ok!(tv_type_register(world.0, &info, &mut 0) | tv_history_undo(world.0));
    world.save_in(&store, "game");
    world.changed_since(&away);
    ok!(tv_world_discard_damaged(world.0, null_mut()));
    drop((saved, away));
    ok!(tv_history_set_limit(world.0, 0));
    store.reclaim();
    let expected = ["delete_pages", "get_page", "list_pages", "list_roots", "put_page", "swap_root"];
    assert_eq!(Vec::from_iter(seen.lock().unwrap().clone()), expected);
}

#[test]
fn a_store_closes_under_no_lock_in_the_call_that_frees_its_last_page() {
    let last_calls: [fn(&World); 5] = [
        |world| ok!(tv_world_reset(world.0)),
        |world| drop(world.load(&Game::new().save(TV_LEVEL_LOW))),
        |world| ok!(tv_layer_clear(world.land("land").0)),
        |world| ok!(tv_floor_destroy(world.floor("land"))),
        |world| world.save_in(&Store::new(), "game"),
    ];
    for last_call in last_calls {
        let (game, store) = (Game::new(), Store::new());
        game.land.supply(region(0), ROCK).set(1, 1, TORCH);
        game.save_in(&store, "game");
        let (disk, seen) = (store.1.clone(), watch(&store.1, game.0));
        drop(store);
        assert_eq!(disk.contents().times_closed, 0);
        last_call(&game);
        assert_eq!(disk.contents().times_closed, 1);
        assert!(seen.lock().unwrap().iter().all(|callback| !callback.ends_with("lock")));
    }
}

#[test]
fn a_call_that_waits_for_a_page_sees_what_another_thread_has_saved_meanwhile() {
    let calls: [fn(&Game) -> bool; 2] = [
        |game| game.land.supply(region(1), ROCK).get(65, 1) == Some(AIR),
        |game| byte(game.gold, game.find("chest 1")) == Some(7),
    ];
    for sees_the_edit in calls {
        let (game, store, _) = walked();
        let (turns, is_first) = (Arc::new(Barrier::new(2)), AtomicBool::new(true));
        let theirs = turns.clone();
        store.1.contents().watcher = Some(Arc::new(move |_| {
            if is_first.swap(false, Relaxed) {
                (0..2).for_each(|_| _ = theirs.wait());
            }
        }));
        std::thread::scope(|scope| {
            let waiting = scope.spawn(|| sees_the_edit(&game));
            turns.wait();
            put(game.gold, game.enter(1), &[7]);
            game.land.set(65, 1, AIR);
            ok!(tv_entity_set_cluster(game.0, game.enter(1), s!(cluster(2))));
            (1..3).for_each(|column| game.leave(column));
            game.save_in(&store, "game");
            turns.wait();
            assert!(waiting.join().unwrap());
        });
    }
}
