//! The patches and the replay in `tests/golden/patches`. They are never written again, so what the games here do must never
//! change. `tests/decoder/test_patches.py` expects the same values.

use crate::golden::{assert_same, golden};
use crate::golden_game::{of_type, played, registered, release, set_section};
use crate::support::*;
use crate::update_rules::farm;

fn patch(name: &str) -> Vec<u8> {
    golden(&format!("patches/{name}.tvp"))
}

fn find(world: &World, key: &str) -> tv_entity {
    get!(tv_entity_find(world.0, s!(key)))
}

fn loaded(world: &World, cluster: &str) -> Vec<tv_entity> {
    list!(u64, tv_entity_list(world.0, s!(cluster), TV_ENTITY_LOADED))
}

fn send_hit(world: &World, damage: u16) {
    ok!(tv_event_send(of_type(world, "hit"), (&raw const damage).cast(), 2));
}

/// The entities with a changed component, from the oldest tick that [`camped`] covers. No hash takes them in.
fn tracked(world: &World) -> Vec<tv_entity> {
    list!(u64, tv_tracking_list(world.0, 2, TV_TRACK_CHANGED, of_type(world, "hp")))
}

/// No patch carries a receiver's cursor, so the hashes differ. The checks in a patch cover all the rest.
#[track_caller]
fn assert_same_but_for_cursors(world: &World, expected: &World) {
    assert_eq!(world.floors(), expected.floors());
    let (found, expected) = (world.snapshot(), expected.snapshot());
    assert_eq!(found.patch(&found), expected.patch(&expected));
}

/// Where `camped-LEVEL.tvp` leads from the first release, and `from-baseline-high.tvp` and `from-nothing-low.tvp` from anywhere.
pub fn camped() -> World {
    let world = played();
    // A patch names an entity with so long a key by its id.
    put(of_type(&world, "hp"), world.keyed("party", "wandering merchant"), &[20, 0, 0, 0]);
    ok!(tv_event_unsubscribe(of_type(&world, "hit"), s!("sound")) | tv_tracking_set_limit(world.0, 2));
    world
}

/// What `tick-low.tvp` does to [`camped`], and `tick-back-none.tvp` undoes. It needs no segment.
fn tick(world: &World) {
    let [hp, title] = ["hp", "title"].map(|key| of_type(world, key));
    ok!(tv_tracking_advance(world.0));
    world.set("plain", 0, (40, 2), 300);
    world.set("plain", 0, (3, 20), 0);
    world.set("cave/žluť", 3, (-70, -1), 5);
    let rats = loaded(world, "rats");
    put(hp, rats[0], &[2, 0, 0, 0]);
    put(hp, rats[5], &[3, 1, 0, 7]);
    for (key, points) in [("town#2", 8), ("town#3", 7), ("wandering merchant", 19)] {
        put(hp, find(world, key), &[points, 0, 0, 0]);
    }
    put(title, find(world, "town#3"), b"open chest");
    ok!(tv_variable_set_int(world.0, s!("gold"), 990) | tv_variable_remove(world.0, s!("speed")));
    let mut hero = b"sword, shield; ".repeat(6);
    (hero[0], hero[22]) = (b'S', b'S');
    set_section(world, "hero", &hero);
    ok!(tv_section_remove(world.0, s!("weather")));
    send_hit(world, 4);
}

pub fn ticked() -> World {
    let world = camped();
    tick(&world);
    world
}

/// What `scoped-high.tvp` shows in part, after [`camped`]. `scoped-catch-up-low.tvp` leads to the same from the baseline.
fn wander(world: &World) {
    world.set("plain", 0, (11, 21), 77);
    world.set("plain", 0, (0, 0), 78);
    world.set("well", 0, (1, 1), 79);
    put(of_type(world, "hp"), find(world, "town#2"), &[1, 0, 0, 0]);
    put(of_type(world, "title"), find(world, "town#2"), b"secret");
    ok!(tv_entity_set_cluster(world.0, find(world, "town#3"), s!("party")));
}

fn assert_shows_only_the_scope(world: &World) {
    let tiles = [("plain", (11, 21)), ("plain", (0, 0)), ("well", (1, 1))];
    assert_eq!(tiles.map(|(floor, cell)| world.tile(floor, 0, cell)), [77, 1, 79]);
    let chest = find(world, "town#2");
    assert_eq!(loaded(world, "town"), [chest]);
    assert_eq!(world.state_of(find(&camped(), "town#3")), TV_ENTITY_UNLOADED);
    assert_eq!(value(of_type(world, "hp"), chest).unwrap(), [1, 0, 0, 0]);
    assert_ne!(value(of_type(world, "title"), chest).unwrap_or_default(), b"secret");
}

/// The steps that `game.replay` has kept, of a game that began at step 0.
const STEPS: std::ops::RangeInclusive<u64> = 3..=62;

/// Plays one step of that game.
fn advance(world: &World, step: u64) {
    if step == 0 {
        world.add_layer("yard", 0, "", (8, 8), 0);
        world.keyed("yard", "dog");
    }
    if step == 30 {
        world.add_layer("shed", 0, "", (2, 2), 6);
    }
    if step % 20 == 10 {
        send_hit(world, step as u16);
    }
    world.set("yard", 0, (step as i32 % 8, step as i32 / 8), 100 + step as u32);
    put(of_type(world, "hp"), find(world, "dog"), &(5 * step as u32).to_le_bytes());
    ok!(tv_variable_set_int(world.0, s!("turn"), step as i64));
}

fn input_at(step: u64) -> &'static [u8] {
    &b"wasd"[..step as usize % 5]
}

#[test]
fn a_patch_of_each_level_leads_to_the_same_state() {
    for name in ["camped-none", "camped-low", "camped-high"] {
        let world = release(1);
        world.apply(&patch(name));
        assert_same_but_for_cursors(&world, &camped());
        assert_eq!(tracked(&world), tracked(&camped()), "{name}");
        list!(u8, tv_event_receive(of_type(&world, "hit"), s!("sound")));
        assert_same(&world, &camped());
        fails!(TV_ERROR_OUT_OF_SYNC, world.try_apply(&patch(name)));
    }
}

#[test]
fn a_tick_applies_and_its_reverse_undoes_it() {
    let world = camped();
    assert_ne!(tracked(&world), tracked(&ticked()));
    for (name, expected) in [("tick-low", ticked()), ("tick-back-none", camped())] {
        world.apply(&patch(name));
        assert_same(&world, &expected);
        assert_eq!(tracked(&world), tracked(&expected), "{name}");
    }
}

#[test]
fn catch_up_patches_fit_a_world_in_any_state() {
    for (name, world) in [
        ("from-baseline-high", release(1)),
        ("from-baseline-high", ticked()),
        ("from-nothing-low", registered()),
        ("from-nothing-low", release(2)),
    ] {
        world.apply(&patch(name));
        assert_same_but_for_cursors(&world, &camped());
    }
    fails!(TV_ERROR_NO_BASELINE, registered().try_apply(&patch("from-baseline-high")));
    fails!(TV_ERROR_BASELINE_CHANGED, release(2).try_apply(&patch("from-baseline-high")));
}

#[test]
fn scoped_patches_change_only_their_scope() {
    let host = camped();
    wander(&host);
    for (name, world) in [("scoped-high", camped()), ("scoped-catch-up-low", release(1))] {
        world.apply(&patch(name));
        assert_shows_only_the_scope(&world);
        assert_ne!(world.hash(), host.hash(), "{name}");
    }
}

#[test]
fn what_is_set_aside_arrives() {
    let games: [(_, fn() -> World, _); 2] =
        [("aside-high", || release(2), "aside-low.sav"), ("guessed-low", || farm(1), "rules-low.sav")];
    for (name, start, save) in games {
        let (world, expected) = (start(), start());
        expected.load(&golden(save));
        world.apply(&patch(name));
        assert_same_but_for_cursors(&world, &expected);
        assert_eq!(world.aside().notes(), expected.aside().notes(), "{name}");
    }
}

#[test]
fn the_replay_plays_forwards_backwards_and_in_jumps() {
    let (replay, game, world) = (Replay::open(&golden("patches/game.replay")), registered(), registered());
    let tv_replay_info { first_step, last_step, key_frames, unread_bytes, needs_baseline, .. } =
        replay.info();
    assert_eq!((first_step..=last_step, key_frames, unread_bytes, needs_baseline), (STEPS, 3, 0, 0));
    let hashes = Vec::from_iter((0..=last_step).map(|step| {
        advance(&game, step);
        game.hash()
    }));
    for step in STEPS.chain(STEPS.rev()).chain([50, 9, 30, 62]) {
        assert_eq!(replay.seek(&world, step), hashes[step as usize], "step {step}");
        assert_eq!(list!(u8, tv_replay_get_data(replay.0, step)), input_at(step));
    }
    assert_same(&world, &game);
}
