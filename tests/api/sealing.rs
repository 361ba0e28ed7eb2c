//! Sealed saves, parts, patches and replays. The slots' and the stores' tests have theirs.

use crate::golden::{assert_same, golden};
use crate::golden_game::{PARTS, part_of, played, registered, release};
use crate::golden_patches::{camped, ticked};
use crate::support::*;

/// The key of `tests/golden/sealed` is this byte, repeated.
pub const KEY: u8 = 0x5a;
const SECRET: &[u8] = b"the butler did it";

fn shows(bytes: &[u8], text: &[u8]) -> bool {
    bytes.windows(text.len()).any(|window| window == text)
}

fn with_secret() -> World {
    let world = World::new().sealed(KEY);
    ok!(tv_variable_set_string(world.0, s!("culprit"), c"the butler did it".as_ptr()));
    world
}

fn titled(world: &World) -> Vec<u8> {
    let details = tv_details { title: c"Day 3".as_ptr(), ..zeroed() };
    world.save_with(TV_LEVEL_NONE, tv_save_options { details: &details, ..zeroed() })
}

/// Does what an editor would after it has changed a save of two segments.
fn mend_checksums(save: &mut [u8], head_length: usize) {
    let (mut checksum, length) = (crc32fast::Hasher::new(), save.len());
    for segment in [0..head_length - 4, head_length..length - 4] {
        checksum.update(&save[segment.clone()]);
        save[segment.end..][..4].copy_from_slice(&checksum.clone().finalize().to_le_bytes());
    }
}

#[test]
fn every_kind_and_level_loads_with_its_key_alone() {
    let game = played().sealed(KEY);
    for level in LEVELS {
        let (save, world) = (game.save(level), release(1).sealed(KEY));
        assert_eq!(save, played().sealed(KEY).save(level));
        assert!(save.len() <= played().save(level).len() + 27);
        world.load(&save);
        assert_same(&world, &game);
        for save in PARTS.map(|(_, kind)| part_of(&game, kind, level)).iter().chain([&save]) {
            ok!(world.try_load(save, load_flags(TV_LOAD_REPLACE)));
            fails!(TV_ERROR_BAD_SEAL, release(1).try_load(save, zeroed()), "no key");
            fails!(TV_ERROR_BAD_SEAL, release(1).sealed(1).try_load(save, zeroed()), "the key is wrong");
        }
    }
}

#[test]
fn the_details_stay_readable_and_nothing_else_does() {
    let save = titled(&with_secret());
    assert!(!shows(&save, SECRET) && !shows(&save, b"culprit"));
    let catalog = get!(tv_save_describe(save.as_ptr(), save.len()));
    let details: tv_details = get!(tv_catalog_get_details(catalog, 0));
    let mut info: tv_save_info_v1_1 = zeroed();
    info.base.struct_size = size_of_val(&info);
    ok!(tv_catalog_get(catalog, 0, (&raw mut info).cast()));
    assert_eq!((info.is_sealed, string(details.title)), (1, "Day 3".into()));
    ok!(tv_catalog_destroy(catalog));
}

#[test]
fn a_changed_byte_is_damage_until_the_checksums_are_mended() {
    let (world, save) = (World::new().sealed(KEY), titled(&with_secret()));
    let (head_length, empty) = (8 + usize::from(save[7]) + 4, world.hash());
    let title = save.windows(5).position(|window| window == b"Day 3").unwrap();
    for at in (0..head_length - 4).chain(head_length..save.len() - 4) {
        let mut edited = save.clone();
        edited[at] ^= 1;
        fails!(TV_ERROR_DAMAGED, world.try_load(&edited, zeroed()));
        mend_checksums(&mut edited, head_length);
        let status = world.try_load(&edited, zeroed());
        let keeps_its_form = (title..title + 5).contains(&at) || at >= head_length + 3;
        assert!(if keeps_its_form { status == TV_ERROR_BAD_SEAL } else { status != TV_OK }, "byte {at}");
    }
    assert_eq!(world.hash(), empty);
}

#[test]
fn what_is_not_sealed_is_refused_unless_the_game_allows_it() {
    let (plain, world) = (played().save(TV_LEVEL_LOW), release(1).sealed(KEY));
    fails!(TV_ERROR_BAD_SEAL, world.try_load(&plain, zeroed()), "not sealed");
    world.seal(KEY, TV_SEAL_ALLOW_UNSEALED);
    world.load(&plain);
    assert_eq!(world.save(TV_LEVEL_LOW), played().sealed(KEY).save(TV_LEVEL_LOW));
    fails!(TV_ERROR_BAD_SEAL, world.try_load(&played().sealed(1).save(TV_LEVEL_LOW), zeroed()));
    ok!(tv_world_set_seal_key(world.0, null(), 0, 0));
    assert_eq!(world.save(TV_LEVEL_LOW), plain);
}

#[test]
fn packed_maps_need_no_seal_and_may_have_one() {
    let sealed = release(1).sealed(KEY).save_with(TV_LEVEL_HIGH, save_flags(TV_SAVE_STANDALONE));
    for maps in [golden("maps-1.tv"), sealed] {
        let world = registered().sealed(KEY);
        ok!(tv_world_load_baseline(world.0, maps.as_ptr(), maps.len()));
        assert_same(&world, &release(1));
    }
}

#[test]
fn a_key_has_one_length() {
    let (world, key) = (World::new(), [0; 64]);
    for length in [0, 16, 64] {
        fails!(
            TV_ERROR_INVALID_ARGUMENT,
            tv_world_set_seal_key(world.0, key.as_ptr(), length, 0),
            "32 bytes"
        );
    }
    fails!(TV_ERROR_NULL_POINTER, tv_world_set_seal_key(world.0, null(), 32, 0));
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_world_set_seal_key(world.0, key.as_ptr(), 32, 2), "TV_SEAL_");
}

#[test]
fn a_patch_is_sealed_by_its_snapshots() {
    let (before, after) = (World::new().snapshot(), with_secret().snapshot());
    for patch in [before.patch(&after), after.catch_up(zeroed())] {
        assert!(!shows(&patch, SECRET));
        fails!(TV_ERROR_BAD_SEAL, World::new().try_apply(&patch), "no key");
        fails!(TV_ERROR_BAD_SEAL, World::new().sealed(1).try_apply(&patch), "the key is wrong");
        let (client, end) = (World::new().sealed(KEY), patch.len() - 4);
        for at in 5..end {
            let mut edited = patch.clone();
            edited[at] ^= 1;
            fails!(TV_ERROR_DAMAGED, client.try_apply(&edited));
            let checksum = crc32fast::hash(&edited[..end]);
            edited[end..].copy_from_slice(&checksum.to_le_bytes());
            fails!(TV_ERROR_BAD_SEAL, client.try_apply(&edited));
        }
        client.apply(&patch);
        assert_eq!(client.hash(), after.hash());
    }
    fails!(TV_ERROR_BAD_SEAL, World::new().sealed(KEY).try_apply(&before.patch(&before)), "not sealed");
}

fn recorded(world: &World) -> Recorder {
    let recorder = Recorder::in_memory(10, 0);
    for turn in 0..4 {
        ok!(tv_variable_set_int(world.0, s!("turn"), turn));
        recorder.add(&world.snapshot(), SECRET);
    }
    recorder
}

/// The contents of the header and of each step. All are shorter than 128 bytes.
fn frames_of(replay: &[u8]) -> Vec<&[u8]> {
    let mut rest = &replay[4..];
    let take = || {
        let (length, after) = rest.split_first()?;
        let (contents, after) = after.split_at(usize::from(*length));
        rest = &after[4..];
        Some(contents)
    };
    std::iter::from_fn(take).collect()
}

fn framed(frames: &[&[u8]]) -> Vec<u8> {
    let (mut replay, mut checksum) = (b"TVre".to_vec(), crc32fast::Hasher::new());
    for contents in frames {
        let frame = [&[contents.len() as u8], *contents].concat();
        checksum.update(&frame);
        replay.extend(frame.into_iter().chain(checksum.clone().finalize().to_le_bytes()));
    }
    replay
}

#[test]
fn the_steps_of_a_replay_are_sealed_in_their_order() {
    let world = World::new().sealed(KEY);
    let (bytes, plain) = (recorded(&world).save(), recorded(&World::new()).save());
    let open = |world: &World, bytes: &[u8]| {
        call!(tv_replay_load(world.0, bytes.as_ptr(), bytes.len(), null(), &mut 0))
    };
    assert!(!shows(&bytes, SECRET) && shows(&plain, SECRET));
    fails!(TV_ERROR_BAD_SEAL, open(&World::new(), &bytes), "no key");
    fails!(TV_ERROR_BAD_SEAL, open(&World::new().sealed(1), &bytes), "the key is wrong");
    fails!(TV_ERROR_BAD_SEAL, open(&world, &plain), "not sealed");

    let [header, first, second, third, _] = frames_of(&bytes)[..] else { panic!() };
    assert_eq!(Replay::open_for(&world, &framed(&[header, first, second])).info().last_step, 1);
    fails!(TV_ERROR_BAD_SEAL, open(&world, &framed(&[header, first, third])));
    fails!(TV_ERROR_BAD_SEAL, open(&world, &framed(&[&[header[0], 9], first])));

    let cut = Replay::open_for(&world, &bytes[..bytes.len() - 1]);
    assert_eq!((cut.info().last_step, cut.info().is_sealed), (2, 1));
    assert_eq!(list!(u8, tv_replay_get_data(cut.0, 2)), SECRET);
}

#[test]
fn a_recording_keeps_to_one_key() {
    let recorder = recorded(&World::new().sealed(KEY));
    for other in [World::new(), World::new().sealed(1)] {
        fails!(
            TV_ERROR_INVALID_ARGUMENT,
            tv_recorder_add(recorder.0, other.snapshot().0, null(), 0),
            "seal key"
        );
    }
}

#[test]
fn the_golden_files_open() {
    let world = release(1).sealed(KEY);
    world.load(&golden("sealed/world-low.sav"));
    assert_same(&world, &played());
    let world = camped().sealed(KEY);
    world.apply(&golden("sealed/tick-low.tvp"));
    assert_same(&world, &ticked());
    let (replay, game) = (Replay::open_for(&world, &golden("sealed/game.replay")), World::new());
    recorded(&game);
    assert_eq!(replay.seek(&World::new(), 3), game.hash());
}
