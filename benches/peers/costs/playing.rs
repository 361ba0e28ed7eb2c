//! Jobs of many moves.

use super::game::names;
use crate::api::{World, check, get};
use crate::entities::register;
use crate::measure::time;
use std::ffi::CStr;
use std::ptr::null;
use tilevault::*;

fn send(of_type: tv_type, event: usize) {
    check(unsafe { tv_event_send(of_type, (event as u64).to_le_bytes().as_ptr().cast(), 8) });
}

fn receive(of_type: tv_type, receiver: &CStr) -> usize {
    let mut event = [0; 8];
    get(|length| unsafe {
        tv_event_receive(of_type, receiver.as_ptr(), event.as_mut_ptr().cast(), 8, length)
    });
    u64::from_le_bytes(event) as usize
}

/// Times moves that each follow a checkpoint.
fn moves(world: &World, count: usize, play: impl Fn(usize)) -> f64 {
    time(|| {
        for number in 0..count {
            check(tv_history_checkpoint(world.0));
            play(number);
        }
    })
}

fn world_with_receiver() -> (World, tv_type) {
    let world = World::new();
    let hit = register(&world, c"hit", 8);
    check(unsafe { tv_event_subscribe(hit, c"slow".as_ptr()) });
    (world, hit)
}

pub fn events_for_slow_receiver(count: usize) -> f64 {
    let (world, hit) = world_with_receiver();
    moves(&world, count, |number| send(hit, number))
}

pub fn events_from_backlog(count: usize) -> f64 {
    let (world, hit) = world_with_receiver();
    (0..count).for_each(|number| send(hit, number));
    moves(&world, count, |number| assert_eq!(receive(hit, c"slow"), number))
}

pub fn tracked_entities(count: usize) -> f64 {
    let world = World::new();
    check(tv_tracking_set_limit(world.0, 1));
    moves(&world, count, |_| _ = get(|out| unsafe { tv_entity_create(world.0, null(), out) }))
}

pub fn long_history(count: usize) -> f64 {
    let (world, layers) = World::with_floors(&names("floor", 1));
    check(tv_history_set_limit(world.0, count));
    let taking = moves(&world, count, |number| check(tv_layer_set(layers[0], 0, 0, number as u32)));
    let undoing = time(|| (0..count).for_each(|_| check(tv_history_undo(world.0))));
    taking + undoing + time(|| (0..count).for_each(|_| check(tv_history_redo(world.0))))
}

pub fn receivers(count: usize) -> f64 {
    let (world, receivers) = (World::new(), names("receiver", count));
    let hit = register(&world, c"hit", 8);
    time(|| {
        receivers.iter().for_each(|name| check(unsafe { tv_event_subscribe(hit, name.as_ptr()) }));
        for event in 0..10 {
            send(hit, event);
            receivers.iter().for_each(|name| assert_eq!(receive(hit, name), event));
        }
        receivers.iter().for_each(|name| check(unsafe { tv_event_unsubscribe(hit, name.as_ptr()) }));
    })
}

pub fn hashes(count: usize) -> f64 {
    let (world, layers) = World::with_floors(&names("floor", count));
    time(|| {
        for layer in layers {
            check(tv_layer_set(layer, 0, 0, 1));
            world.hash();
        }
    })
}

pub fn hashes_beside_section(count: usize) -> f64 {
    let (world, bytes) = (World::new(), vec![1u8; 100 * count]);
    check(unsafe { tv_section_set(world.0, c"journal".as_ptr(), 1, bytes.as_ptr().cast(), bytes.len()) });
    time(|| (0..count).for_each(|_| _ = world.hash()))
}

pub fn variables(count: usize) -> f64 {
    let (world, names) = (World::new(), names("flag", count));
    time(|| {
        names.iter().for_each(|name| check(unsafe { tv_variable_set_int(world.0, name.as_ptr(), 1) }));
        world.load(&world.save_all());
    })
}
