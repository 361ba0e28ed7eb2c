//! Callbacks that register, remove or refuse in the middle of a call.

mod game;

use crate::support::*;
use game::*;
use std::sync::Barrier;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Runs a check on a new game for each call and each of its sites.
fn at_each(sites: fn(Call) -> Vec<Site>, check: impl Fn(&Game, Call, Site)) {
    for call in CALLS {
        for site in sites(call) {
            println!("{call:?} at {site:?}");
            let game = Game::before(call);
            check(&game, call, site);
            assert!(game.has_acted());
        }
    }
}

fn assert_own_save_loads(game: &Game) {
    let hash = game.world.hash();
    game.world.load(&game.world.save(TV_LEVEL_LOW));
    assert_eq!(game.world.hash(), hash);
}

fn try_save(world: &World) -> tv_status {
    let mut bytes = Vec::<u8>::new();
    call!(tv_world_save_to(world.0, TV_LEVEL_LOW, null(), Some(append), (&raw mut bytes).cast()))
}

fn register_plain(world: &World, id: &CStr, version: u32) -> tv_status {
    call!(tv_section_register(world.0, &tv_section_info { id: id.as_ptr(), version, ..zeroed() }))
}

#[test]
fn a_type_that_a_callback_registers_is_migrated() {
    at_each(Call::sites, |game, call, site| {
        game.at(site, |game| game.register_type(c"hp"));
        ok!(game.make(call));
        assert_eq!([game.component("hp"), game.component("older")], [Some(vec![NEW; 2]), Some(vec![NEW; 2])]);
        assert_own_save_loads(game);
    });
}

#[test]
fn the_state_that_a_refusal_goes_back_to_fits_a_type_registered_meanwhile() {
    at_each(Call::early_sites, |game, call, site| {
        game.at(site, |game| game.register_type(c"hp"));
        game.at(Site::Load("last"), |_| REFUSE);
        fails!(TV_ERROR_REFUSED, game.make(call), "last");
        assert_eq!(game.component("hp"), Some(vec![OLD; 2]));
        assert_eq!([game.number("first"), game.number("last")], [OLD; 2]);
    });
}

#[test]
fn a_type_that_cannot_read_the_state_to_go_back_to_is_not_registered() {
    let game = Game::before(Call::Restore);
    game.at(Site::Load("first"), |game| {
        // Only the state before the restore holds the type now.
        ok!(tv_type_discard(game.world.0, s!("hp")));
        let info = tv_type_info { key: c"hp".as_ptr(), size: 2, version: 2, ..zeroed() };
        call!(tv_type_register(game.world.0, &info, &mut 0))
    });
    fails!(TV_ERROR_REFUSED, game.make(Call::Restore), "migration");
    ok!(game.register_type(c"hp"));
    assert_eq!(game.component("hp"), Some(vec![OLD; 2]));
}

#[test]
fn a_type_registered_during_a_parts_load_is_migrated() {
    for site in [Site::Hook(TV_HOOK_BEFORE_LOAD), Site::Migration, Site::RemovedType] {
        let part = crate::parts::cluster_part(&state_holding(NEW), TV_LEVEL_LOW, c"a", 0);
        let game = Game::before(Call::LoadWorld);
        game.at(site, |game| game.register_type(c"hp"));
        let report = game.world.load_with(&part, load_flags(TV_LOAD_REPLACE));
        assert_eq!(game.component("hp"), Some(vec![NEW; 2]));
        assert_eq!((report.about(TV_NOTE_TYPE_UNKNOWN), game.steps()), (vec![], (1, 0)));
    }
}

#[test]
fn a_type_that_a_migration_registers_reaches_the_baseline_and_the_history() {
    let game = Game::before(Call::Undo);
    game.at(Site::Migration, |game| game.register_type(c"hp"));
    ok!(tv_world_set_baseline(game.world.0, state_holding(9).snapshot().0));
    assert_eq!(game.component("hp"), Some(vec![OLD; 2]));
    ok!(tv_history_undo(game.world.0));
    assert_eq!(game.component("hp"), Some(vec![NEW; 2]));
    ok!(tv_history_redo(game.world.0));
    assert_eq!(game.component("hp"), Some(vec![OLD; 2]));
    ok!(tv_world_reset(game.world.0));
    assert_eq!(game.component("hp"), Some(vec![9; 2]));
}

#[test]
fn a_migration_may_register_a_type_that_only_the_baseline_holds() {
    let (game, shipped) = (Game::before(Call::Restore), state_holding(NEW));
    put(shipped.register("mana", TV_SHAPE_FIXED, 1, &[]), game.entity, &[3]);
    ok!(tv_world_set_baseline(game.world.0, shipped.snapshot().0));
    game.at(Site::Migration, |game| game.register_type(c"mana"));
    ok!(game.register_type(c"hp"));
    ok!(tv_world_reset(game.world.0));
    assert_eq!([game.component("hp"), game.component("mana")], [Some(vec![NEW; 2]), Some(vec![3; 2])]);
}

#[test]
fn a_removed_type_that_a_callback_registers_gets_its_values() {
    at_each(Call::early_sites, |game, call, site| {
        game.at(site, |game| game.register_removed("hp"));
        ok!(game.make(call));
        assert_eq!(game.visited.take().iter().filter(|site| **site == Site::RemovedType).count(), 2);
        assert_eq!(
            World::new()
                .load(&game.world.save_with(TV_LEVEL_LOW, save_flags(TV_SAVE_STANDALONE)))
                .about(TV_NOTE_TYPE_UNKNOWN),
            ["older 1"]
        );
    });
}

#[test]
fn a_section_that_a_callback_registers_gets_its_bytes() {
    at_each(Call::sites, |game, call, site| {
        game.at(site, |game| game.register_section("late", 1));
        ok!(game.make(call));
        assert_eq!(game.number("late"), NEW);
        assert_eq!(game.visited.take().contains(&Site::Executor("late")), site != call.last_site());
        assert_own_save_loads(game);
        assert_eq!(game.stored("late"), [NEW]);
    });
}

#[test]
fn a_section_registered_during_a_load_is_not_reported_as_unknown() {
    let game = Game::before(Call::LoadWorld);
    game.at(Site::Load("first"), |game| game.register_section("late", 1));
    assert_eq!(
        game.world.load(&state_holding(NEW).save(TV_LEVEL_LOW)).about(TV_NOTE_SECTION_UNKNOWN),
        [""; 0]
    );
}

#[test]
fn a_section_registered_in_too_early_a_version_refuses_the_call() {
    for is_plain in [false, true] {
        at_each(Call::early_sites, |game, call, site| {
            game.at(site, move |game| match is_plain {
                true => register_plain(&game.world, c"late", 0),
                false => game.register_section("late", 0),
            });
            fails!(TV_ERROR_VERSION, game.make(call), "late");
            assert_eq!((game.number("first"), game.component("older")), (OLD, Some(vec![OLD; 2])));
        });
    }
}

#[test]
fn a_section_that_comes_too_late_to_refuse_and_cannot_read_its_bytes_is_not_registered() {
    at_each(
        |call| vec![call.last_site()],
        |game, call, site| {
            game.at(site, |game| {
                fails!(TV_ERROR_VERSION, game.register_section("late", 0), "late");
                game.at(Site::Load("late"), |_| REFUSE);
                fails!(TV_ERROR_REFUSED, game.register_section("late", 1), "late");
                TV_OK
            });
            ok!(game.make(call));
            assert_own_save_loads(game);
            assert_eq!(game.stored("late"), [NEW]);
        },
    );
}

#[test]
fn a_late_section_that_refuses_gets_its_earlier_state_back() {
    for world_had_bytes in [true, false] {
        let game = Game::before(Call::Restore);
        if !world_had_bytes {
            ok!(tv_section_remove(game.world.0, s!("late")));
        }
        game.at(Site::Load("first"), |game| game.register_section("late", 1));
        game.at(Site::Load("late"), |_| REFUSE);
        fails!(TV_ERROR_REFUSED, game.make(Call::Restore), "late");
        assert_eq!(game.number("late"), if world_had_bytes { OLD } else { UNSET });
    }
}

#[test]
fn a_save_in_the_middle_of_a_load_holds_the_loaded_sections() {
    let game = Game::before(Call::LoadWorld);
    game.at(Site::Executor("first"), |game| {
        ok!(game.register_section("late", 1));
        let copy = World::new();
        copy.load(&game.world.save(TV_LEVEL_LOW));
        for id in ["first", "last", "late"] {
            assert_eq!(list!(u8, tv_section_get(copy.0, s!(id), null_mut())), [NEW]);
        }
        TV_OK
    });
    ok!(game.make(Call::LoadWorld));
    assert!(game.has_acted() && game.number("last") == NEW);
}

#[test]
fn a_restore_inside_a_load_wins_unless_the_load_is_refused() {
    for (answer, expected) in [(TV_OK, 9), (REFUSE, OLD)] {
        let game = Game::before(Call::LoadWorld);
        game.at(Site::Load("first"), move |game| {
            ok!(tv_world_restore(game.world.0, state_holding(9).snapshot().0));
            answer
        });
        assert_eq!(game.make(Call::LoadWorld) == TV_OK, answer == TV_OK);
        assert_eq!([game.number("first"), game.number("last")], [expected; 2]);
        assert_eq!(game.component("older"), Some(vec![expected; 2]));
    }
}

#[test]
fn a_section_registered_during_a_save_is_in_it() {
    for site in [Site::Hook(TV_HOOK_BEFORE_SAVE), Site::Hook(TV_HOOK_ENTITY_SAVE), Site::Save("last")] {
        let (game, copy) = (Game::before(Call::Restore), World::new());
        game.at(site, |game| game.register_section("late", 0));
        copy.load(&game.world.save(TV_LEVEL_LOW));
        let mut version = 1;
        assert_eq!((list!(u8, tv_section_get(copy.0, s!("late"), &mut version)), version), (vec![UNSET], 0));
    }
}

#[test]
fn a_plain_section_in_a_later_version_than_is_registered_fails_the_save() {
    let world = state_holding(OLD);
    ok!(register_plain(&world, c"late", 0));
    fails!(TV_ERROR_VERSION, try_save(&world), "late", "would not load");
    fails!(
        TV_ERROR_VERSION,
        tv_snapshot_save(world.snapshot().0, TV_LEVEL_LOW, null(), null_mut(), 0, &mut 0)
    );
    ok!(tv_section_set(world.0, s!("late"), 0, null(), 0));
    assert_eq!(world.load(&world.save(TV_LEVEL_LOW)).about(TV_NOTE_SECTION_MISSING), [""; 0]);
}

#[test]
fn a_save_without_sections_loads_though_the_baselines_are_too_new() {
    let world = World::starting_from(&state_holding(OLD).snapshot());
    ok!(register_plain(&world, c"late", 0));
    let save = world.save_with(TV_LEVEL_LOW, save_flags(TV_SAVE_WITHOUT_SECTIONS));
    assert_eq!(world.load(&save).about(TV_NOTE_SECTION_MISSING), ["late 1"]);
    ok!(try_save(&world));
}

#[test]
fn a_baseline_that_a_hook_sets_is_the_one_that_the_load_uses() {
    let shipped = |tile| World::shipped(|world| _ = world.add_layer("a", 0, "", (4, 4), tile));
    let played = shipped(1);
    played.set("a", 0, (0, 0), 7);
    let game = Game::before(Call::LoadWorld);
    game.at(Site::Hook(TV_HOOK_BEFORE_LOAD), move |game| {
        tv_world_set_baseline(game.world.0, shipped(2).snapshot().0)
    });
    game.world.load(&played.save(TV_LEVEL_NONE));
    assert_eq!([(0, 0), (1, 1)].map(|cell| game.world.tile("a", 0, cell)), [7, 2]);
}

#[test]
fn an_update_record_that_a_hook_adds_carries_the_save() {
    let shipped = |floor| World::shipped(|world| _ = world.add_layer(floor, 0, "", (4, 4), 1));
    let (old, new, game) = (shipped("hall"), shipped("lobby"), Game::before(Call::LoadWorld));
    old.set("hall", 0, (0, 0), 7);
    ok!(tv_world_set_baseline(game.world.0, new.snapshot().0));
    let update = get!(tv_update_create(old.release(), new.release()));
    ok!(tv_update_rename_floor(update, s!("hall"), s!("lobby")));
    game.at(Site::Hook(TV_HOOK_BEFORE_LOAD), move |game| {
        tv_world_add_update(game.world.0, update) | tv_update_destroy(update)
    });
    let report = game.world.load(&old.save(TV_LEVEL_LOW));
    assert_eq!((game.world.tile("lobby", 0, (0, 0)), report.about(TV_NOTE_SET_ASIDE)), (7, vec![]));
}

#[test]
fn a_callback_that_registers_anew_each_time_ends_in_a_conflict() {
    fn renew_forever(game: &Game, site: Site) {
        game.at(site, move |game| {
            renew_forever(game, site);
            call!(tv_section_unregister(game.world.0, s!("first"))) | game.register_section("first", 1)
        });
    }
    for site in [Site::Save("first"), Site::Load("first")] {
        let game = Game::before(Call::Undo);
        renew_forever(&game, site);
        fails!(TV_ERROR_CONFLICT, game.make(Call::Undo), "sections");
        assert_eq!((game.steps(), game.component("older")), ((1, 0), Some(vec![OLD; 2])));
    }
}

#[test]
fn what_a_callback_removes_is_not_started_again() {
    for is_refused in [false, true] {
        at_each(Call::early_sites, |game, call, site| {
            game.at(site, |game| {
                game.visited.take();
                game.remove_hook() | call!(tv_section_unregister(game.world.0, s!("first")))
            });
            game.at(Site::Load("last"), move |_| if is_refused { REFUSE } else { TV_OK });
            assert_eq!(game.make(call), if is_refused { TV_ERROR_REFUSED } else { TV_OK });
            let was_removed = |site: &Site| {
                matches!(
                    site,
                    Site::Hook(_) | Site::Save("first") | Site::Load("first") | Site::Executor("first")
                )
            };
            assert_eq!(game.visited.take().into_iter().find(was_removed), None);
        });
    }
}

#[test]
fn what_a_callback_removes_during_a_save_is_not_started_again() {
    for site in [Site::Hook(TV_HOOK_BEFORE_SAVE), Site::Hook(TV_HOOK_ENTITY_SAVE), Site::Save("first")] {
        let game = Game::before(Call::Restore);
        game.world.spawn("a", 2);
        game.at(site, |game| {
            game.visited.take();
            game.remove_hook() | call!(tv_section_unregister(game.world.0, s!("last")))
        });
        ok!(try_save(&game.world));
        assert_eq!(game.visited.take().into_iter().find(|site| *site != Site::Save("first")), None);
    }
}

#[test]
fn no_callback_is_started_once_its_world_is_destroyed() {
    at_each(Call::sites, |game, call, site| {
        game.at(site, |game| {
            game.visited.take();
            tv_world_destroy(game.world.0)
        });
        assert!(matches!(game.make(call), TV_OK | TV_ERROR_STALE_HANDLE));
        assert_eq!(game.visited.take(), []);
    });
}

#[test]
fn the_executor_that_runs_is_the_one_bound_by_then() {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    extern "C" fn count(_: *mut c_void, _: tv_world, _: *const c_char) {
        RUNS.fetch_add(1, Relaxed);
    }
    for executor in [None, Some(count as _)] {
        at_each(
            |call| [call.early_sites(), vec![Site::Load("last")]].concat(),
            |game, call, site| {
                game.at(site, move |game| {
                    call!(tv_section_set_executor(game.world.0, s!("last"), executor, null_mut()))
                });
                ok!(game.make(call));
                assert!(!game.visited.take().contains(&Site::Executor("last")));
                assert_eq!(RUNS.swap(0, Relaxed), u32::from(executor.is_some()));
            },
        );
    }
}

#[test]
fn a_hook_that_a_callback_adds_runs_from_the_next_moment_on() {
    let game = Game::before(Call::LoadWorld);
    game.at(Site::Hook(TV_HOOK_BEFORE_LOAD), |game| game.add_hook());
    ok!(game.make(Call::LoadWorld));
    let runs = |moment| game.visited.borrow().iter().filter(|site| **site == Site::Hook(moment)).count();
    assert_eq!([TV_HOOK_BEFORE_LOAD, TV_HOOK_ENTITY_LOADED, TV_HOOK_AFTER_LOAD].map(runs), [1, 2, 2]);
}

#[test]
fn a_failed_call_takes_back_the_checkpoints_of_its_callbacks() {
    at_each(Call::early_sites, |game, call, site| {
        // At this limit a checkpoint drops the one step that there is.
        ok!(tv_history_set_limit(game.world.0, 1));
        let steps = game.steps();
        game.at(site, move |game| {
            ok!(tv_history_checkpoint(game.world.0));
            if call != Call::Redo || !matches!(site, Site::Hook(_) | Site::Migration | Site::Save(_)) {
                // Otherwise the checkpoint has left nothing to redo, which fails the call by itself.
                game.at(Site::Load("last"), |_| REFUSE);
            }
            TV_OK
        });
        assert!(matches!(game.make(call), TV_ERROR_REFUSED | TV_ERROR_END));
        assert_eq!(game.steps(), steps);
        ok!(game.make(if call == Call::Redo { Call::Redo } else { Call::Undo }));
        assert_eq!(game.number("first"), if matches!(call, Call::Undo | Call::Redo) { NEW } else { OLD });
    });
}

#[test]
fn a_failed_save_or_snapshot_takes_back_the_checkpoints_of_its_callbacks() {
    let calls: [fn(&World) -> tv_status; 2] = [try_save, |world| call!(tv_snapshot_take(world.0, &mut 0))];
    for call in calls {
        let game = Game::before(Call::Redo);
        game.at(Site::Save("last"), |game| tv_history_checkpoint(game.world.0) | REFUSE);
        fails!(TV_ERROR_REFUSED, call(&game.world));
        assert_eq!(game.steps(), (0, 1));
    }
}

#[test]
fn a_baseline_that_is_refused_after_its_load_leaves_everything_as_it_was() {
    let game = Game::before(Call::LoadBaseline);
    game.at(Site::Hook(TV_HOOK_AFTER_LOAD), |game| game.register_type(c"hp"));
    game.at(Site::Hook(TV_HOOK_BEFORE_SNAPSHOT), |_| REFUSE);
    fails!(TV_ERROR_REFUSED, game.make(Call::LoadBaseline));
    assert_eq!((game.steps(), game.number("last"), game.component("hp")), ((1, 0), OLD, Some(vec![OLD; 2])));
    assert_eq!(game.visited.take().last(), Some(&Site::Hook(TV_HOOK_AFTER_RESTORE)));
    fails!(TV_ERROR_NO_BASELINE, tv_world_reset(game.world.0));
}

#[test]
fn a_game_that_a_hook_loads_after_a_failure_does_not_inherit_the_history() {
    let game = Game::before(Call::LoadWorld);
    game.at(Site::Load("last"), |_| REFUSE);
    game.at(Site::Hook(TV_HOOK_AFTER_LOAD), |game| game.make(Call::LoadWorld));
    fails!(TV_ERROR_REFUSED, game.make(Call::LoadWorld));
    assert_eq!((game.steps(), game.number("last")), ((0, 0), NEW));
}

/// Runs `work` on another thread while the calling one stands still inside its callback.
fn on_another_thread(work: impl FnOnce() -> tv_status + Send) -> tv_status {
    std::thread::scope(|scope| scope.spawn(work).join().unwrap())
}

#[test]
fn a_failed_save_leaves_another_threads_checkpoint() {
    let game = Game::before(Call::Restore);
    game.at(Site::Hook(TV_HOOK_BEFORE_SAVE), |game| {
        let world = game.world.0;
        ok!(on_another_thread(|| tv_history_checkpoint(world)));
        REFUSE
    });
    fails!(TV_ERROR_REFUSED, try_save(&game.world));
    assert_eq!(game.steps(), (2, 0));
}

#[test]
fn removing_a_hook_that_runs_on_another_thread_neither_waits_nor_lets_it_start_again() {
    struct Meeting {
        barrier: Barrier,
        runs: AtomicU32,
    }
    extern "C" fn wait_for_removal(user: *mut c_void, _: *const tv_hook_info) -> tv_status {
        let meeting: &Meeting = from_user(user);
        if meeting.runs.fetch_add(1, Relaxed) == 0 {
            meeting.barrier.wait();
            meeting.barrier.wait();
        }
        TV_OK
    }
    let (world, hook): (_, tv_hook_fn) = (World::new(), Some(wait_for_removal));
    let meeting = Meeting { barrier: Barrier::new(2), runs: 0.into() };
    ok!(tv_hook_add(world.0, TV_HOOK_BEFORE_SAVE | TV_HOOK_AFTER_SAVE, hook, user(&meeting)));
    std::thread::scope(|scope| {
        scope.spawn(|| ok!(try_save(&world)));
        meeting.barrier.wait();
        let status = call!(tv_hook_remove(world.0, hook, user(&meeting)));
        meeting.barrier.wait();
        ok!(status);
    });
    assert_eq!(meeting.runs.into_inner(), 1);
}
