//! Sealed saves, patches and replays, with right checksums. The `pages` target has sealed stores.
//!
//! The last byte of an input says which of the three it is, and whether the rest is the file's own bytes or what its
//! seal holds. The first must be refused unless it is a golden file. The second reaches the parsers behind the seal.

use crate::framing::{SEPARATOR, from_save, pieces, to_save};
use crate::game::{PLAYED, key, limits};
use crate::patches::new_game;
use tilevault::internals::format::bytes::{Input, Put};
use tilevault::internals::format::seal::Sealed;
use tilevault::internals::format::seal_save;
use tilevault::*;

const SAVE: &[u8] = include_bytes!("../../tests/golden/sealed/world-low.sav");
const PATCH: &[u8] = include_bytes!("../../tests/golden/sealed/tick-low.tvp");
const REPLAY: &[u8] = include_bytes!("../../tests/golden/sealed/game.replay");
const PLAIN_PATCH: &[u8] = include_bytes!("../../tests/golden/patches/from-baseline-high.tvp");
/// The magic number, and the version with the bit for a seal.
const PATCH_START: &[u8] = b"TVpa\x81";

fn with_checksum(mut patch: Vec<u8>) -> Vec<u8> {
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

fn to_replay<'a>(frames: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    let (mut replay, mut checksum) = (b"TVre".to_vec(), crc32fast::Hasher::new());
    for contents in frames {
        let start = replay.len();
        replay.put_blob(contents);
        checksum.update(&replay[start..]);
        replay.put(&checksum.clone().finalize().to_le_bytes());
    }
    replay
}

fn frames_of(replay: &[u8]) -> Vec<&[u8]> {
    let mut input = Input(&replay[4..]);
    std::iter::from_fn(|| input.blob().ok().filter(|_| input.u32().is_ok())).collect()
}

fn sealed_replay(steps: Vec<&[u8]>) -> Vec<u8> {
    let (mut frames, mut link) = (vec![vec![0x81, 0]], [0; 16]);
    for mut step in steps.into_iter().map(<[u8]>::to_vec) {
        link = Sealed::Step.seal(&key(), &link, &mut step, 0).unwrap();
        frames.push(step);
    }
    to_replay(frames.iter().map(Vec::as_slice))
}

fn play(world: &World, replay: &[u8], options: &LoadOptions) -> Result {
    let replay = Replay::load_with(world, replay, options)?;
    world.seek_replay(&replay, replay.info().last_step)
}

/// Gives whether the seal held.
pub fn sealed(input: &[u8]) -> bool {
    let Some((&choice, input)) = input.split_last() else { return false };
    let (world, options) = (new_game(), &LoadOptions::new().limits(limits()));
    world.set_seal_key(Some(key())).unwrap();
    let before = world.hash().unwrap();
    let (result, may_pass) = match choice % 6 {
        0 => (world.load_with(&to_save(input), options).map(drop), to_save(input) == SAVE),
        1 => (world.apply_patch_with(&with_checksum(input.into()), options), PATCH.starts_with(input)),
        2 => {
            let steps = &pieces(input)[1..];
            let is_golden = frames_of(REPLAY)[1..].starts_with(steps);
            (play(&world, &to_replay(pieces(input)), options), is_golden)
        }
        3 => {
            let (plain, unsealed) = (to_save(input), new_game());
            let Ok(save) = seal_save(plain.clone(), &key()).and_then(|save| save.to_vec()) else {
                return false;
            };
            let result = world.load_with(&save, options).map(drop);
            if result.is_ok() {
                unsealed.load(&plain).unwrap();
                assert_eq!(world.hash().unwrap(), unsealed.hash().unwrap(), "the seal changed the state");
            }
            (result, true)
        }
        4 => {
            let mut patch = [PATCH_START, input].concat();
            Sealed::Patch.seal(&key(), PATCH_START, &mut patch, PATCH_START.len()).unwrap();
            (world.apply_patch_with(&with_checksum(patch), options), true)
        }
        _ => (play(&world, &sealed_replay(pieces(input)), options), true),
    };
    assert!(result.is_err() || may_pass, "a changed file passed for sealed");
    assert!(result.is_ok() || world.hash().unwrap() == before, "the world changed");
    result.err().is_none_or(|error| error.kind() == ErrorKind::OutOfSync)
}

/// One for each choice.
pub fn sealed_seeds() -> Vec<Vec<u8>> {
    let mut recorder = Recorder::in_memory(2, Level::None).unwrap();
    let world = new_game();
    recorder.add(&world.snapshot().unwrap(), b"start").unwrap();
    world.create_floor("pit").and_then(|floor| floor.create_layer(0, 2, 2)?.set(1, 1, 5)).unwrap();
    world.create_entity("pit").unwrap();
    recorder.add(&world.snapshot().unwrap(), &[]).unwrap();
    let seeds = [
        from_save(SAVE).unwrap(),
        PATCH[..PATCH.len() - 4].to_vec(),
        frames_of(REPLAY).join(SEPARATOR),
        from_save(PLAYED).unwrap(),
        PLAIN_PATCH[PATCH_START.len()..PLAIN_PATCH.len() - 4].to_vec(),
        frames_of(&recorder.save().unwrap())[1..].join(SEPARATOR),
    ];
    seeds.into_iter().zip(0..).map(|(seed, choice)| [seed, vec![choice]].concat()).collect()
}
