//! Jobs of many parts. Each part must cost what it holds, however large the world is.

use super::game::{key_on, names, set_value, tile};
use crate::api::{Snapshot, World, check};
use crate::entities::register;
use crate::measure::time;
use std::ffi::CString;
use tilevault::*;

fn load_all(world: &World, parts: &[Vec<u8>]) -> f64 {
    time(|| parts.iter().for_each(|part| world.load(part)))
}

/// Ships floors with some entities each. Gives the world, its release and the first entity of each floor.
fn inhabited(floors: &[CString], entities_each: usize) -> (World, u64, Vec<tv_entity>) {
    let (world, _) = World::with_floors(floors);
    let populate = |floor: &CString| {
        (1..entities_each).for_each(|number| _ = world.keyed(floor, &key_on(floor, number)));
        world.keyed(floor, &key_on(floor, 0))
    };
    let firsts = floors.iter().map(populate).collect();
    let release = world.ship().release();
    (world, release, firsts)
}

/// Edits one entity of each floor, and unloads each floor's cluster. Gives the release and the parts.
fn unloaded_parts(floors: &[CString], entities_each: usize) -> (u64, Vec<Vec<u8>>) {
    let (world, release, firsts) = inhabited(floors, entities_each);
    let gold = register(&world, c"gold", 8);
    firsts.into_iter().for_each(|entity| set_value(gold, entity, 1));
    (release, floors.iter().map(|floor| world.unload_cluster(floor)).collect())
}

/// Edits each floor, and saves it as a part. Gives the world as shipped and the parts.
fn floor_parts(floors: &[CString]) -> (Snapshot, Vec<Vec<u8>>) {
    let (world, layers) = World::with_floors(floors);
    let shipped = world.ship();
    layers.into_iter().for_each(|layer| check(tv_layer_set(layer, 0, 0, 7)));
    (shipped, floors.iter().map(|floor| world.save_floor(floor)).collect())
}

pub fn clusters(count: usize) -> f64 {
    let floors = names("floor", count);
    let (world, ..) = inhabited(&floors, 1);
    let mut parts = Vec::new();
    time(|| parts.extend(floors.iter().map(|floor| world.unload_cluster(floor)))) + load_all(&world, &parts)
}

/// Loads parts into a release that has none of their floors. Gives the world, its one entity and the seconds.
fn set_aside(parts: &[Vec<u8>]) -> (World, tv_entity, f64) {
    let (world, _, entities) = inhabited(&names("new", 1), 1);
    let seconds = load_all(&world, parts);
    assert_eq!(world.notes_on_aside(), parts.len());
    (world, entities[0], seconds)
}

pub fn floors_set_aside(count: usize) -> f64 {
    set_aside(&floor_parts(&names("old", count)).1).2
}

pub fn entities_set_aside(count: usize) -> f64 {
    set_aside(&unloaded_parts(&names("old", count), 1).1).2
}

pub fn saved_beside_aside(count: usize) -> f64 {
    let (world, ..) = set_aside(&floor_parts(&names("old", count)).1);
    time(|| (0..count).for_each(|_| _ = world.save_floor(c"new0")))
}

pub fn reverted_beside_aside(count: usize) -> f64 {
    let (world, entity, _) = set_aside(&floor_parts(&names("old", count)).1);
    time(|| (0..count).for_each(|_| check(tv_entity_revert(world.0, entity))))
}

pub fn after_renames(count: usize) -> f64 {
    let (old_ids, new_ids) = (names("old", count), names("new", count));
    let (old_release, parts) = unloaded_parts(&old_ids, 10);
    let (world, release, _) = inhabited(&new_ids, 10);
    world.add_record(old_release, release, |record| {
        for (old, new) in old_ids.iter().zip(&new_ids) {
            check(unsafe { tv_update_rename_floor(record, old.as_ptr(), new.as_ptr()) });
        }
    });
    new_ids.iter().for_each(|floor| _ = world.unload_cluster(floor));
    let seconds = load_all(&world, &parts);
    assert_eq!(world.loaded_entities(), 10 * count);
    seconds
}

pub fn through_old_release(count: usize) -> f64 {
    let floors = names("floor", count);
    let (old, parts) = floor_parts(&floors);
    let (world, layers) = World::with_floors(&floors);
    layers.iter().for_each(|layer| check(tv_layer_set(*layer, 0, 0, 1)));
    let new = world.ship();
    world.add_record(old.release(), new.release(), |record| {
        check(tv_update_record_releases(record, old.0, new.0));
    });
    let seconds = load_all(&world, &parts);
    assert_eq!(tile(layers[count - 1], 0, 0), 7);
    seconds
}

/// Ships floors with ten objects each, whose keys are numbered from `first_key`.
fn with_objects(floors: &[CString], first_key: usize) -> World {
    let maps = tilevault::World::new().unwrap();
    for floor in floors.iter().map(|floor| floor.to_str().unwrap()) {
        maps.create_floor(floor).unwrap();
        for number in 0..10 {
            let mut object = Object::default();
            object.x = number as f64;
            maps.create_object(floor, &format!("{floor}#{}", first_key + number), &object).unwrap();
        }
    }
    let (packed, world) = (maps.save(Level::Low).unwrap(), World::new());
    check(unsafe { tv_world_load_baseline(world.0, packed.as_ptr(), packed.len()) });
    world
}

pub fn found_by_likeness(count: usize) -> f64 {
    let floors = names("floor", count);
    let (old, new) = (with_objects(&floors, 0), with_objects(&floors, 100));
    let parts: Vec<_> = floors.iter().map(|floor| old.unload_cluster(floor)).collect();
    new.load(&old.save_all());
    assert_eq!(new.loaded_entities(), 0);
    let seconds = load_all(&new, &parts);
    assert_eq!(new.loaded_entities(), 10 * count);
    seconds
}
