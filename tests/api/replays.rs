//! Recording and playing replays.

use crate::sections::{Counter, Log};
use crate::support::*;
use std::cell::{Cell, RefCell};

fn cave() -> World {
    World::shipped(|world| _ = world.add_layer("cave", 0, "", (64, 64), 1))
}

/// Plays and records turns, and gives the hash after each. The turn `slip` goes wrong.
fn record(recorder: &Recorder, turns: u32, slip: Option<u32>) -> Vec<u64> {
    let world = cave();
    let play = |turn: u32| {
        world.set("cave", 0, (turn as i32 % 64, turn as i32 / 64), turn + u32::from(slip == Some(turn)));
        recorder.add(&world.snapshot(), &[turn as u8]);
        world.hash()
    };
    (0..turns).map(play).collect()
}

fn recorded(turns: u32, slip: Option<u32>) -> (Vec<u8>, Vec<u64>) {
    let mut bytes = Vec::<u8>::new();
    let recorder =
        Recorder(get!(tv_recorder_create_to(TV_LEVEL_LOW, null(), Some(append), (&raw mut bytes).cast())));
    let hashes = record(&recorder, turns, slip);
    (bytes, hashes)
}

#[test]
fn any_step_can_be_reached_from_any_other() {
    let ((bytes, hashes), world) = (recorded(600, None), cave());
    let replay = Replay::open(&bytes);
    let tv_replay_info { first_step, last_step, key_frames, size, unread_bytes, needs_baseline, .. } =
        replay.info();
    assert_eq!(
        (first_step, last_step, size, unread_bytes, needs_baseline),
        (0, 599, bytes.len() as u64, 0, 1)
    );
    assert!((3..30).contains(&key_frames), "{key_frames}");
    let mut random = fastrand::Rng::with_seed(1);
    let wander = std::iter::successors(Some(300usize), |step| Some((step + 598 + random.usize(..5)) % 600));
    for step in (0..600).chain((0..600).rev()).chain([599, 0, 300, 300, 17]).chain(wander.take(500)) {
        assert_eq!(replay.seek(&world, step as u64), hashes[step], "step {step}");
        assert_eq!(list!(u8, tv_replay_get_data(replay.0, step as u64)), [step as u8]);
    }
    fails!(TV_ERROR_OUT_OF_BOUNDS, tv_world_seek_replay(world.0, replay.0, 600), "0 to 599");
    fails!(TV_ERROR_NO_BASELINE, tv_world_seek_replay(World::new().0, Replay::open(&bytes).0, 5));
    fails!(
        TV_ERROR_BASELINE_CHANGED,
        tv_world_seek_replay(World::shipped(|_| {}).0, Replay::open(&bytes).0, 5)
    );
}

#[test]
fn a_file_is_whole_after_each_step_and_plays_up_to_a_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.tvr");
    let recorder = Recorder(get!(tv_recorder_create_file(TV_LEVEL_LOW, null(), s!(path.to_str().unwrap()))));
    let (hashes, world) = (record(&recorder, 8, None), cave());
    let bytes = std::fs::read(&path).unwrap();
    assert_eq!(bytes, recorded(8, None).0);
    assert_eq!(
        Replay(get!(tv_replay_load_file(World::new().0, s!(path.to_str().unwrap()), null())))
            .info()
            .last_step,
        7
    );

    let ends = Vec::from_iter((1..=8).map(|turns| recorded(turns, None).0.len()));
    for cut in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[cut] ^= 4;
        // A file system may fill what it had not yet written with zeros.
        for broken in [bytes[..cut].to_vec(), [&bytes[..cut], &[0; 64][..]].concat(), flipped] {
            let Some(last) = ends.iter().rposition(|end| broken.starts_with(&bytes[..*end])) else {
                fails!(
                    TV_ERROR_DAMAGED,
                    tv_replay_load(World::new().0, broken.as_ptr(), broken.len(), null(), &mut 0)
                );
                continue;
            };
            let replay = Replay::open(&broken);
            assert_eq!(
                (replay.info().last_step, replay.info().unread_bytes),
                (last as u64, (broken.len() - ends[last]) as u64)
            );
            assert_eq!(replay.seek(&world, last as u64), hashes[last]);
        }
    }
}

#[test]
fn a_recorder_in_memory_keeps_the_last_steps_with_their_numbers() {
    let (folder, world) = (tempfile::tempdir().unwrap(), cave());
    let path = folder.path().join("bug.tvr");
    for kept in [1, 2, 250] {
        let recorder = Recorder::in_memory(kept, 0);
        fails!(TV_ERROR_END, tv_recorder_save_file(recorder.0, s!(path.to_str().unwrap())));
        let hashes = record(&recorder, 300, None);
        ok!(tv_recorder_save_file(recorder.0, s!(path.to_str().unwrap())));
        assert_eq!(std::fs::read(&path).unwrap(), recorder.save());
        let replay = Replay::open(&recorder.save());
        assert_eq!((replay.info().first_step, replay.info().last_step), (300 - kept as u64, 299));
        (300 - kept..300).for_each(|step| assert_eq!(replay.seek(&world, step as u64), hashes[step]));
    }
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_recorder_create(TV_LEVEL_LOW, null(), 0, &mut 0));
    let partial = save_flags(TV_SAVE_WITHOUT_EVENTS);
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_recorder_create(TV_LEVEL_LOW, &partial, 1, &mut 0), "whole");
}

#[test]
fn the_first_difference_of_two_replays_is_found() {
    let recorder = Recorder::in_memory(50, 0);
    record(&recorder, 90, Some(70));
    let [good, short, bad] =
        [recorded(100, None).0, recorded(60, None).0, recorder.save()].map(|it| Replay::open(&it));
    assert_eq!(
        [get!(tv_replay_find_difference(good.0, bad.0)), get!(tv_replay_find_difference(bad.0, good.0))],
        [70; 2]
    );
    fails!(TV_ERROR_NOT_FOUND, tv_replay_find_difference(short.0, bad.0, &mut 0));
}

#[derive(Default)]
struct Flaky {
    recorder: Cell<tv_recorder>,
    is_down: Cell<bool>,
    bytes: RefCell<Vec<u8>>,
}

unsafe extern "C" fn write_flakily(user: *mut c_void, bytes: *const u8, length: usize) -> tv_status {
    let flaky: &Flaky = from_user(user);
    fails!(TV_ERROR_BUSY, tv_recorder_save_file(flaky.recorder.get(), c"unused".as_ptr()));
    if flaky.is_down.get() { -1 } else { unsafe { append(flaky.bytes.as_ptr().cast(), bytes, length) } }
}

#[test]
fn a_step_that_could_not_be_written_is_left_out() {
    let (flaky, world, mut hashes) = (Flaky::default(), cave(), Vec::new());
    let recorder =
        Recorder(get!(tv_recorder_create_to(TV_LEVEL_HIGH, null(), Some(write_flakily), user(&flaky))));
    flaky.recorder.set(recorder.0);
    for turn in 0..9 {
        world.set("cave", 0, (turn, 0), 2);
        flaky.is_down.set(turn % 3 == 0);
        let status = call!(tv_recorder_add(recorder.0, world.snapshot().0, null(), 0));
        assert_eq!(status, if turn % 3 == 0 { TV_ERROR_REFUSED } else { TV_OK });
        hashes.extend((status == TV_OK).then(|| world.hash()));
    }
    let replay = Replay::open(&flaky.bytes.borrow());
    assert_eq!(Vec::from_iter((0..=replay.info().last_step).map(|step| replay.seek(&world, step))), hashes);
    fails!(TV_ERROR_WRONG_TYPE, tv_recorder_save_file(recorder.0, s!("unused")));
}

#[test]
fn sections_play_with_or_without_the_games_code() {
    let (log, world, recorder) = (Log::default(), World::new(), Recorder::in_memory(9, 0));
    let gold = Counter::new(c"gold", 0, &log);
    gold.register(&world, 1);
    world.add_layer("cave", 0, "", (64, 64), 1);
    // The baseline has the section, which the maps alone do not.
    ok!(tv_world_set_baseline(world.0, world.snapshot().0));
    let hashes =
        [0, 5, 6].map(|value| (gold.value.set(value), recorder.add(&world.snapshot(), &[]), world.hash()).2);
    let bytes = recorder.save();
    assert_eq!((Replay::open(&bytes).seek(&world, 1), gold.value.get()), (hashes[1], 5));
    assert_eq!(Replay::open(&bytes).seek(&cave(), 0), hashes[0]);
}

#[test]
fn other_files_are_refused_by_name() {
    let (world, replay) = (cave(), recorded(2, None).0);
    for (bytes, name) in [(world.save(TV_LEVEL_LOW), "save"), (world.snapshot().catch_up(zeroed()), "patch")]
    {
        fails!(
            TV_ERROR_WRONG_TYPE,
            tv_replay_load(World::new().0, bytes.as_ptr(), bytes.len(), null(), &mut 0),
            name
        );
    }
    fails!(TV_ERROR_WRONG_TYPE, world.try_load(&replay, zeroed()), "replay");
    fails!(TV_ERROR_WRONG_TYPE, world.try_apply(&replay), "replay");
    fails!(
        TV_ERROR_NOT_FOUND,
        tv_replay_load_file(World::new().0, s!("no such file"), null(), &mut 0),
        "no such file"
    );
    fails!(TV_ERROR_NOT_FOUND, tv_recorder_create_file(TV_LEVEL_LOW, null(), s!("no/such/folder"), &mut 0));
}
