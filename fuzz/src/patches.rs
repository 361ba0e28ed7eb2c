//! Patches and replays, with right checksums and checks. The last byte of a patch's input chooses the world's state.

use crate::framing::{from_patch_body, to_patch_body};
use crate::game::{MAPS, PLAYED, limits};
use std::sync::LazyLock;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::delta::patch::{Patch, Start, hash_without_cursors};
use tilevault::internals::format::bytes::Input;
use tilevault::internals::format::patch::take_body;
use tilevault::internals::format::replay::{Chain, Record, Steps};
use tilevault::internals::state::State;
use tilevault::internals::state_of;
use tilevault::*;

/// The magic number, the version and the two checks.
const HEADER_BYTES: usize = 17;
/// Parts the steps of a replay's input.
const STEP_SEPARATOR: &[u8] = b"\n--\n";

pub fn new_game() -> World {
    static SHIPPED: LazyLock<Snapshot> = LazyLock::new(|| {
        let world = World::new().unwrap();
        world.load(MAPS[0]).unwrap();
        world.snapshot().unwrap()
    });
    let world = World::new().unwrap();
    world.set_baseline(&SHIPPED).and(world.reset()).unwrap();
    world
}

/// A game at some moments, between which each piece of a patch changes.
static STATES: LazyLock<Vec<Snapshot>> = LazyLock::new(|| play().unwrap());

fn play() -> Result<Vec<Snapshot>> {
    let (world, other) = (new_game(), World::new()?);
    let mut states = vec![world.snapshot()?];
    world.load(PLAYED)?;
    states.push(world.snapshot()?);
    let (speed, path) =
        (world.register::<u64>("speed")?, world.register_type(TypeInfo::list_of::<u8>("path"))?);
    let mut walkers = world.create_entities("town", 3)?;
    walkers.extend([world.create_keyed_entity("town", "mayor")?, world.create_keyed_entity("wood", "wolf")?]);
    let floor = world.create_floor("wood")?;
    let (ground, land) = (floor.create_layer(0, 20, 20)?, floor.create_generated_layer(1, Keep::Edits)?);
    land.supply(Rect::new(0, 0, 4, 4), &[1; 16])?;
    world.set_tracking_limit(2)?;
    path.subscribe("reader")?;
    for turn in 0..4u8 {
        for walker in &walkers {
            speed.set(*walker, turn.into())?;
            path.set_bytes(*walker, &[1, 2, turn])?;
        }
        path.send_bytes(&[turn])?;
        world.set_section("fog", 1, &[0, 0, turn, 0])?;
        ground.set(turn.into(), 1, 5)?;
        if turn % 2 == 1 {
            land.set(turn.into(), 1, 5)?;
            walkers[2..]
                .iter()
                .try_for_each(|it| world.set_entity_cluster(*it, if turn == 1 { "wood" } else { "town" }))?;
        }
        world.advance_tick()?;
        states.push(world.snapshot()?);
    }
    // On other maps, most of the save is set aside.
    other.set_baseline(&other.snapshot()?).and(other.load(PLAYED))?;
    states.push(other.snapshot()?);
    Ok(states)
}

/// The checks that make a patch fit a state, as far as any can.
fn fitting_checks(body: &[u8], state: &State) -> Result<(u64, u32)> {
    let patch = take_body(Input(body), &mut Budget::new(limits()))?;
    let (shipped, nothing) = (state_of(&STATES[0]), State::default());
    let maps =
        State { floors: shipped.floors.clone(), entities: shipped.entities.clone(), ..State::default() };
    let mut view = patch.scope.view(match patch.start {
        Start::World => state,
        Start::Baseline => &maps,
        Start::Nothing => &nothing,
    })?;
    let before = Patch::check(&view);
    patch.apply(&mut view)?;
    Ok((before, Patch::check(&view) as u32))
}

/// However the world came to be as it is, a save and a patch of it give the same state again.
fn assert_is_sound(world: &World, before: &Snapshot) {
    let (now, other) = (world.snapshot().unwrap(), new_game());
    other.restore(before).and(other.apply_patch(&before.patch_to(&now, Level::Low).unwrap())).unwrap();
    let [patched, expected] = [other.snapshot().unwrap(), now].map(|it| hash_without_cursors(state_of(&it)));
    assert_eq!(patched, expected, "the patch is of another state");
    world.save(Level::Low).and(world.discard_aside(None)).unwrap();
    // Older edits that were last tried on other maps may fit these, so one load settles them first.
    if state_of(&world.snapshot().unwrap()).kept.batches.iter().next().is_some() {
        world.load(&world.save(Level::Low).unwrap()).unwrap();
    }
    other.load(&world.save(Level::Low).unwrap()).unwrap();
    assert_eq!(other.hash().unwrap(), world.hash().unwrap(), "the save is of another state");
}

/// Gives whether it was applied.
pub fn patch(input: &[u8]) -> bool {
    let Some((&choice, input)) = input.split_last() else { return false };
    let (body, before, world) =
        (to_patch_body(input), &STATES[usize::from(choice) % STATES.len()], new_game());
    let (from, to) = fitting_checks(&body, state_of(before)).unwrap_or_default();
    let mut bytes = [&b"TVpa\x01"[..], &from.to_le_bytes(), &to.to_le_bytes(), &body].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    world.restore(before).unwrap();
    let is_applied = world.apply_patch_with(&bytes, &LoadOptions::new().limits(limits())).is_ok();
    match is_applied {
        true => assert_is_sound(&world, before),
        false => assert_eq!(world.hash().unwrap(), before.hash(), "the world changed"),
    }
    is_applied
}

pub fn patch_seeds() -> Vec<Vec<u8>> {
    let whole = SaveOptions::new(Level::Low);
    let scopes = [
        whole.clone(),
        whole.clone().clusters(["town"]).area("wood", Rect::new(1, 1, 2, 2)).floors(["town"]),
        whole.types(["speed"]).without_sections().standalone(),
    ];
    let mut seeds = Vec::new();
    for (index, from) in STATES.iter().enumerate() {
        for options in &scopes {
            let near = [1, STATES.len() - 1].map(|step| &STATES[(index + step) % STATES.len()]);
            let patches = near.map(|to| from.patch_to(to, options.clone())).into_iter();
            for patch in patches.chain([STATES[3].catch_up_patch(options.clone())]).map(Result::unwrap) {
                seeds.push(
                    [from_patch_body(&patch[HEADER_BYTES..patch.len() - 4]), vec![index as u8]].concat(),
                );
            }
        }
    }
    seeds
}

/// Gives how many steps could be played. Each piece of the input is a digest, a byte that is 0 for a patch, and then
/// the patch or a key frame.
pub fn replay(input: &[u8]) -> usize {
    let (mut bytes, mut rest) = (Vec::new(), input);
    let mut chain = Chain::put_header(&mut bytes, 5, None).unwrap();
    while let Some((digest, [is_key_frame, after @ ..])) = rest.split_first_chunk() {
        let end = after.windows(STEP_SEPARATOR.len()).position(|bytes| bytes == STEP_SEPARATOR);
        let (step, digest) = (&after[..end.unwrap_or(after.len())], u32::from_le_bytes(*digest));
        let (patch, key_frame) = if *is_key_frame == 0 { (step, &[][..]) } else { (&[][..], step) };
        chain = chain.put_record(&mut bytes, Record { digest, data: &[], patch, key_frame }).unwrap();
        rest = end.map_or(&[], |end| &after[end + STEP_SEPARATOR.len()..]);
    }
    let (options, world) = (LoadOptions::new().limits(limits()), new_game());
    drop(Replay::load_with(&world, input, &options));
    let Ok(replay) = Replay::load_with(&world, &bytes, &options) else { return 0 };
    let steps = 5..=replay.info().last_step.min(20);
    let played =
        steps.clone().chain(steps.rev()).filter(|step| world.seek_replay(&replay, *step).is_ok()).count();
    assert_is_sound(&world, &STATES[0]);
    played / 2
}

/// It also gives the number of its steps.
pub fn replay_seed() -> (Vec<u8>, usize) {
    let mut recorder = Recorder::in_memory(STATES.len(), Level::None).unwrap();
    STATES[1..6].iter().for_each(|state| recorder.add(state, &[]).unwrap());
    let steps = Steps::read(recorder.save().unwrap(), None, &mut Budget::default()).unwrap();
    let piece = |index| {
        let Record { digest, patch, key_frame, .. } = steps.get(index);
        let is_key_frame = patch.is_empty();
        [&digest.to_le_bytes()[..], &[is_key_frame.into()], if is_key_frame { key_frame } else { patch }]
            .concat()
    };
    (Vec::from_iter((0..steps.count()).map(piece)).join(STEP_SEPARATOR), steps.count())
}
