//! Event queues and change tracking.

use crate::support::*;

pub fn listening() -> (World, tv_type) {
    let world = World::shipped(|_| {});
    let damage = world.register("damage", TV_SHAPE_FIXED, 1, &[]);
    ok!(tv_event_subscribe(damage, s!("sound")) | tv_event_subscribe(damage, s!("score")));
    (world, damage)
}

pub fn send(of_type: tv_type, event: &[u8]) {
    ok!(tv_event_send(of_type, event.as_ptr().cast(), event.len()));
}

pub fn drain(of_type: tv_type, receiver: &str) -> Vec<u8> {
    let events = (0..get!(tv_event_count(of_type, s!(receiver))))
        .flat_map(|_| list!(u8, tv_event_receive(of_type, s!(receiver))))
        .collect();
    fails!(TV_ERROR_END, tv_event_receive(of_type, s!(receiver), null_mut(), 0, null_mut()));
    events
}

#[test]
fn each_receiver_reads_each_event_once_across_saves() {
    let (world, damage) = listening();
    let untouched = world.save(TV_LEVEL_LOW);
    (1..=2).for_each(|amount| send(damage, &[amount]));
    assert_eq!(drain(damage, "sound"), [1, 2]);
    send(damage, &[3]);
    for (level, kind) in
        LEVELS.into_iter().flat_map(|level| [(level, TV_KIND_WORLD), (level, TV_KIND_EVENTS)])
    {
        let (other, damage) = listening();
        send(damage, &[99]);
        other.load(&world.save_with(level, tv_save_options { kind, ..zeroed() }));
        assert_eq!((drain(damage, "score"), drain(damage, "sound")), (vec![1, 2, 3], vec![3]));
        assert_eq!(other.save(TV_LEVEL_LOW), untouched, "read events are gone");
    }
    assert_eq!(world.save_with(TV_LEVEL_LOW, save_flags(TV_SAVE_WITHOUT_EVENTS)), untouched);
    fails!(TV_ERROR_NOT_FOUND, tv_event_count(damage, s!("nobody"), &mut 0), "nobody");
    drain(damage, "sound");
    ok!(tv_event_unsubscribe(damage, s!("score")));
    assert_eq!(world.save(TV_LEVEL_LOW), untouched);
}

#[test]
fn undo_brings_back_a_long_backlog() {
    let (world, damage) = listening();
    (0..70).for_each(|amount| send(damage, &[amount]));
    drain(damage, "sound");
    (0..37).for_each(|amount| assert_eq!(list!(u8, tv_event_receive(damage, s!("score"))), [amount]));
    ok!(tv_history_checkpoint(world.0));
    for _ in 0..2 {
        (70..200).for_each(|amount| send(damage, &[amount]));
        assert_eq!(drain(damage, "score"), Vec::from_iter(37..200));
        assert_eq!(drain(damage, "sound"), Vec::from_iter(70..200));
        ok!(tv_history_undo(world.0) | tv_history_checkpoint(world.0));
    }
}

fn answers(world: &World, since: u64) -> Vec<Vec<tv_entity>> {
    let of_entities = [TV_TRACK_CREATED, TV_TRACK_DESTROYED]
        .map(|what| list!(u64, tv_tracking_list(world.0, since, what, 0)));
    let of_hp = [TV_TRACK_ADDED, TV_TRACK_CHANGED, TV_TRACK_REMOVED].map(|what| {
        list!(u64, tv_tracking_list(world.0, since, what, get!(tv_type_find(world.0, s!("hp")))))
    });
    of_entities.into_iter().chain(of_hp).collect()
}

#[test]
fn tracking_gives_the_same_answers_after_a_load_into_any_history_length() {
    let world = World::new();
    let (hp, other_type) =
        (world.register("hp", TV_SHAPE_FIXED, 1, &[]), world.register("other", TV_SHAPE_TAG, 0, &[]));
    let untracked = world.spawn("a", 1)[0];
    ok!(tv_tracking_set_limit(world.0, 2) | tv_tracking_advance(world.0));
    let [a, b, c] = world.spawn("a", 3)[..] else { panic!() };
    [a, b, c].into_iter().for_each(|id| put(hp, id, &[1]));
    put(other_type, untracked, &[]);
    ok!(tv_tracking_advance(world.0));
    put(hp, a, &[2]);
    put(hp, b, &[1]);
    ok!(tv_component_remove(hp, b) | tv_entity_destroy(world.0, c) | tv_tracking_advance(world.0));
    assert_eq!(answers(&world, 1), [vec![a, b, c], vec![c], vec![a, b, c], vec![a], vec![b, c]]);
    assert_eq!(answers(&world, 2), [vec![], vec![c], vec![], vec![a], vec![b, c]]);
    fails!(
        TV_ERROR_OUT_OF_BOUNDS,
        tv_tracking_list(world.0, 0, TV_TRACK_CREATED, 0, null_mut(), 0, &mut 0),
        "tick 1"
    );

    let part = world.save_with(
        TV_LEVEL_LOW,
        tv_save_options { kind: TV_KIND_ENTITIES, entities: &a, entity_count: 1, ..zeroed() },
    );
    for (level, history) in LEVELS.into_iter().zip([0, 1, 50]) {
        let other = World::new();
        other.register("hp", TV_SHAPE_FIXED, 1, &[]);
        ok!(tv_tracking_set_limit(other.0, history));
        other.load(&world.save(level));
        other.load_with(&part, load_flags(TV_LOAD_AS_NEW));
        assert_eq!(3, get!(tv_tracking_get_tick(other.0)));
        (1..=4).for_each(|since| assert_eq!(answers(&other, since), answers(&world, since)));
    }
}
