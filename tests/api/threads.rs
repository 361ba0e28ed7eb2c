//! Threads, and callbacks that call back in. A deadlock here shows as a test that never ends.

use crate::support::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn game() -> World {
    World::shipped(|world| _ = world.add_layer("a", 0, "", (64, 64), 1))
}

#[test]
fn a_background_save_matches_its_snapshot_while_edits_go_on() {
    let world = game();
    ok!(tv_layer_fill(world.layer("a", 0), 5, 5, 40, 40, 2));
    let (snapshot, expected) = (world.snapshot(), LEVELS.map(|level| world.save(level)));
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| {
            for (level, expected) in LEVELS.iter().zip(&expected).cycle().take(60) {
                let mut bytes = Vec::<u8>::new();
                ok!(tv_snapshot_save_to(snapshot.0, *level, null(), Some(append), (&raw mut bytes).cast()));
                assert!(bytes == *expected);
            }
        });
        (0..)
            .take_while(|_| !worker.is_finished())
            .for_each(|step| world.set("a", 0, (step % 64, step / 64 % 64), step as u32));
    });
}

#[test]
fn threads_edit_save_load_and_destroy_the_same_and_different_worlds() {
    let baseline = game().snapshot();
    let fresh = || std::mem::ManuallyDrop::new(World::starting_from(&baseline)).0;
    let (worlds, saves_checked) = ([fresh(), fresh()].map(AtomicU64::new), AtomicU64::new(0));
    let work = |seed| {
        let (mut random, own) = (fastrand::Rng::with_seed(seed), World::starting_from(&baseline));
        for _ in 0..3000 {
            let (shared, mut floor, mut layer, mut snapshot) = (&worlds[random.usize(..2)], 0, 0, 0);
            let (world, mut bytes) = (shared.load(Relaxed), Vec::<u8>::new());
            let statuses = call!(match random.u8(0..40) {
                0 => vec![tv_world_destroy(shared.swap(fresh(), Relaxed))],
                1..5 => vec![
                    tv_snapshot_take(world, &mut snapshot),
                    tv_world_restore(world, snapshot),
                    tv_snapshot_destroy(snapshot)
                ],
                5..10 => vec![tv_history_checkpoint(world), tv_history_undo(world)],
                10..20
                    if tv_world_save_to(
                        world,
                        random.u32(0..3),
                        null(),
                        Some(append),
                        (&raw mut bytes).cast()
                    ) == TV_OK =>
                {
                    own.load(&bytes);
                    assert_eq!(
                        own.tile("a", 0, (0, 0)),
                        own.tile("a", 0, (63, 63)),
                        "a fill is saved whole or not at all"
                    );
                    saves_checked.fetch_add(1, Relaxed);
                    vec![tv_world_load(world, bytes.as_ptr(), bytes.len(), null(), null_mut())]
                }
                _ => vec![
                    tv_floor_find(world, s!("a"), &mut floor),
                    tv_layer_find(floor, 0, &mut layer),
                    tv_layer_fill(layer, 0, 0, 64, 64, random.u32(..))
                ],
            });
            let first_failure = statuses.into_iter().find(|status| *status != TV_OK);
            assert!(
                matches!(first_failure, None | Some(TV_ERROR_STALE_HANDLE | TV_ERROR_END)),
                "{}",
                last_error()
            );
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || work(seed)))));
    assert!(saves_checked.into_inner() > 1000);
    worlds.into_iter().for_each(|world| ok!(tv_world_destroy(world.into_inner())));
}

#[test]
fn threads_that_write_one_slot_leave_it_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let write = |tile| {
        let world = World::new();
        world.add_layer("a", 0, "", (50 + tile, 50), tile);
        for _ in 0..10 {
            ok!(tv_world_save_slot(world.0, TV_LEVEL_NONE, null(), s!(path), s!("auto")));
            assert_eq!(
                Report(get!(tv_world_load_slot(World::new().0, s!(path), s!("auto"), null()))).notes(),
                []
            );
        }
    };
    std::thread::scope(|scope| (1..4).for_each(|tile| drop(scope.spawn(move || write(tile)))));
}

/// Counts the callbacks of a save and a load. Each calls back in, and the one of number `doom` destroys the world.
struct Meddler {
    world: tv_world,
    calls: std::cell::Cell<u32>,
    doom: u32,
}

fn meddle(user: *mut c_void) -> tv_status {
    let meddler: &Meddler = from_user(user);
    if meddler.calls.replace(meddler.calls.get() + 1) == meddler.doom {
        ok!(tv_world_destroy(meddler.world));
    }
    let status = call!(tv_variable_add_int(meddler.world, s!("calls"), 1, null_mut()));
    assert_eq!(status == TV_OK, meddler.calls.get() <= meddler.doom);
    TV_OK
}

#[test]
fn every_callback_may_call_back_in_or_destroy_its_own_world() {
    extern "C" fn section(user: *mut c_void, _: u64, _: u32) -> tv_status {
        meddle(user)
    }
    extern "C" fn executor(user: *mut c_void, _: tv_world, _: *const c_char) {
        meddle(user);
    }
    extern "C" fn hook(user: *mut c_void, _: *const tv_hook_info) -> tv_status {
        meddle(user)
    }
    extern "C" fn write(user: *mut c_void, _: *const u8, _: usize) -> tv_status {
        meddle(user)
    }
    extern "C" fn migrate(
        user: *mut c_void,
        _: tv_entity,
        _: u32,
        _: *const c_void,
        _: usize,
        _: tv_writer,
    ) -> tv_status {
        meddle(user)
    }
    extern "C" fn removed(
        user: *mut c_void,
        _: tv_entity,
        _: u32,
        _: *const c_void,
        _: usize,
        _: bool,
    ) -> tv_status {
        meddle(user)
    }
    let old = World::new();
    let entity = old.spawn("a", 1)[0];
    ["older", "dropped"].iter().for_each(|key| put(old.register(key, TV_SHAPE_TAG, 0, &[]), entity, &[]));
    ok!(tv_section_set(old.0, s!("hero"), 0, null(), 0));
    let save = old.save(TV_LEVEL_LOW);

    const CALLS: u32 = 13;
    for doom in 0..=CALLS {
        let world = World::new();
        let meddler = Meddler { world: world.0, calls: 0.into(), doom };
        let user = user(&meddler);
        ok!(tv_section_register(
            world.0,
            &tv_section_info {
                id: c"hero".as_ptr(),
                save: Some(section),
                load: Some(section),
                user,
                ..zeroed()
            }
        ));
        ok!(tv_section_set_executor(world.0, s!("hero"), Some(executor), user)
            | tv_hook_add(world.0, 63, Some(hook), user));
        let older = tv_type_info {
            key: c"older".as_ptr(),
            shape: TV_SHAPE_TAG,
            version: 1,
            migrate: Some(migrate),
            user,
            ..zeroed()
        };
        ok!(tv_type_register(world.0, &older, &mut 0)
            | tv_type_register_removed(world.0, s!("dropped"), Some(removed), user));
        let statuses = [
            world.try_load(&save, zeroed()),
            call!(tv_world_save_to(world.0, TV_LEVEL_LOW, null(), Some(write), user)),
        ];
        assert!(statuses.iter().all(|status| matches!(*status, TV_OK | TV_ERROR_STALE_HANDLE)));
        assert_eq!(tv_world_destroy(world.0), if doom < CALLS { TV_ERROR_STALE_HANDLE } else { TV_OK });
        assert!(doom < CALLS || (statuses, meddler.calls.get()) == ([TV_OK; 2], CALLS));
    }
}
