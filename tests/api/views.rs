//! Reading a snapshot through its view.

use crate::support::*;

/// A world with a dense layer, a sparse one, a variable and three entities, of which two have health.
fn game() -> (World, tv_type, Vec<tv_entity>) {
    let world = World::new();
    world.add_layer("cave", 0, "rock", (40, 30), 1);
    world.set("cave", 0, (20, 17), 7);
    ok!(tv_layer_set(get!(tv_layer_create_sparse(world.floor("cave"), 1, 0)), -500, 9, 4));
    ok!(tv_variable_set_int(world.0, s!("gold"), 12));
    let (health, mut entities) = (world.register("health", TV_SHAPE_FIXED, 1, &[]), world.spawn("cave", 2));
    entities.push(world.keyed("cave", "door"));
    put(health, entities[0], &[3]);
    put(health, entities[2], &[5]);
    (world, health, entities)
}

/// Dropping it does nothing, since a view refuses to be destroyed.
fn view_of(snapshot: &Snapshot) -> World {
    World(get!(tv_snapshot_get_view(snapshot.0)))
}

#[test]
fn a_view_holds_what_the_world_held_and_outlives_it() {
    let (world, health, entities) = game();
    let (snapshot, floors) = (world.snapshot(), world.floors());
    let listed = list!(u64, tv_column_list(health, null()));
    world.set("cave", 0, (20, 17), 8);
    put(health, entities[0], &[9]);
    world.register("later", TV_SHAPE_TAG, 0, &[]);
    let view = view_of(&snapshot);
    ok!(tv_entity_destroy(world.0, entities[2]));
    drop(world);

    assert_eq!(view.tile("cave", 0, (20, 17)), 7);
    assert!(view.floors() == floors);
    assert_eq!(cells_of(view.layer("cave", 1)), [(-500, 9, 4)]);
    assert_eq!(get!(tv_variable_get_int(view.0, s!("gold"))), 12);
    assert_eq!((view.entity_counts(), get!(tv_entity_find(view.0, s!("door")))), ((3, 3), entities[2]));
    let (health, mut column) = (get!(tv_type_find(view.0, s!("health"))), [0u8; 2]);
    assert_eq!((value(health, entities[0]), value(health, entities[1])), (Some(vec![3]), None));
    assert_eq!(list!(u64, tv_column_list(health, null())), listed);
    ok!(tv_column_read(health, [entities[2], entities[0]].as_ptr(), 2, column.as_mut_ptr().cast(), 0));
    assert_eq!(column, [5, 3]);
    fails!(TV_ERROR_NOT_FOUND, tv_type_find(view.0, s!("later"), &mut 0));
}

#[test]
fn a_view_refuses_every_change() {
    let (world, _, entities) = game();
    let (snapshot, save) = (world.snapshot(), world.save(TV_LEVEL_LOW));
    let view = view_of(&snapshot);
    let (floor, layer) = (view.floor("cave"), view.layer("cave", 0));
    let health = get!(tv_type_find(view.0, s!("health")));
    assert_eq!(get!(tv_layer_get(layer, 0, 0)), 1);
    let statuses = call!([
        tv_layer_set(layer, 0, 0, 2),
        tv_layer_remove(layer, 0, 0),
        tv_layer_fill(layer, 0, 0, 5, 5, 2),
        tv_layer_write(layer, 0, 0, 1, 1, &2, 0),
        tv_layer_resize(layer, 1, 1),
        tv_layer_destroy(layer),
        tv_floor_set_background(floor, 2),
        tv_floor_create(view.0, s!("attic"), &mut 0),
        tv_variable_set_int(view.0, s!("gold"), 0),
        tv_entity_create(view.0, null(), &mut 0),
        tv_entity_destroy(view.0, entities[0]),
        tv_component_remove(health, entities[0]),
        tv_event_send(health, [1u8].as_ptr().cast(), 1),
        tv_history_checkpoint(view.0),
        tv_world_get_hash(view.0, &mut 0),
        tv_world_set_baseline(view.0, snapshot.0),
        tv_world_restore(view.0, snapshot.0),
        view.try_load(&save, zeroed()),
        tv_world_destroy(view.0),
    ]);
    assert_eq!(statuses, statuses.map(|_| TV_ERROR_WRONG_HANDLE));
    assert!(last_error().contains("read-only"));
    assert!(view.floors() == world.floors());
    assert_eq!((view.entity_counts(), value(health, entities[0])), ((3, 3), Some(vec![3])));
}

#[test]
fn a_view_and_its_handles_go_stale_with_the_snapshot() {
    let (world, _, entities) = game();
    let snapshot = world.snapshot();
    let (view, handle) = (view_of(&snapshot), snapshot.0);
    assert_eq!(view_of(&snapshot).0, view.0);
    let (layer, health) = (view.layer("cave", 0), get!(tv_type_find(view.0, s!("health"))));
    assert_eq!(get!(tv_layer_get(layer, 0, 0)), 1);
    drop(snapshot);
    // One of these may take the view's place.
    let (_next_game, next_snapshot) = (game(), world.snapshot());
    view_of(&next_snapshot).layer("cave", 0);
    fails!(TV_ERROR_STALE_HANDLE, tv_snapshot_get_view(handle, &mut 0));
    fails!(TV_ERROR_STALE_HANDLE, tv_floor_find(view.0, s!("cave"), &mut 0));
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_get(layer, 0, 0, &mut 0));
    fails!(TV_ERROR_STALE_HANDLE, tv_layer_set(layer, 0, 0, 2));
    fails!(TV_ERROR_STALE_HANDLE, tv_component_exists(health, entities[0], &mut false));
    fails!(TV_ERROR_WRONG_HANDLE, tv_snapshot_get_view(world.0, &mut 0));
}

#[test]
fn a_renderer_sees_whole_frames_while_the_game_goes_on() {
    let (world, health, entities) = game();
    let (frames, received) = std::sync::mpsc::sync_channel::<Snapshot>(2);
    let hero = entities[0];
    let renderer = std::thread::spawn(move || {
        for frame in 0..200 {
            let snapshot = received.recv().unwrap();
            let (view, mut screen) = (view_of(&snapshot), [0; 40 * 30]);
            ok!(tv_layer_read(view.layer("cave", 0), 0, 0, 40, 30, screen.as_mut_ptr(), 0));
            assert_eq!(screen, [u32::from(frame); 40 * 30]);
            assert_eq!(value(get!(tv_type_find(view.0, s!("health"))), hero), Some(vec![frame]));
        }
    });
    for frame in 0..200u8 {
        let layer = world.layer("cave", 0);
        (0..40 * 30).for_each(|cell| ok!(tv_layer_set(layer, cell % 40, cell / 40, frame.into())));
        put(health, hero, &[frame]);
        frames.send(world.snapshot()).unwrap();
    }
    renderer.join().unwrap();
}
