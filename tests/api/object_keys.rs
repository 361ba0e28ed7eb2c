//! Objects whose keys change between releases, through the C API.

use crate::support::*;

/// A world whose cave has these objects: each a key, a class and an x.
fn release(objects: &[(&str, &str, f64)]) -> Vec<u8> {
    let world = tilevault::World::new().unwrap();
    world.create_floor("cave").unwrap().create_layer(0, 4, 4).unwrap();
    for (key, class, x) in objects {
        let mut object = Object::default();
        (object.class, object.x) = (class.to_string(), *x);
        world.create_object("cave", key, &object).unwrap();
    }
    world.save(Level::Low).unwrap()
}

fn start(pack: &[u8]) -> u64 {
    let mut world = 0;
    ok!(tv_world_create(&mut world));
    ok!(tv_world_load_baseline(world, pack.as_ptr(), pack.len()));
    world
}

fn find(world: u64, key: &str) -> Option<u64> {
    let (key, mut entity) = (std::ffi::CString::new(key).unwrap(), 0);
    (unsafe { tv_entity_find(world, key.as_ptr(), &mut entity) } == TV_OK).then_some(entity)
}

fn reload(from: u64, into: u64) -> u64 {
    let (mut save, mut length, mut report) = ([0; 1024], 0, 0);
    ok!(tv_world_save(from, TV_LEVEL_LOW, null(), save.as_mut_ptr(), save.len(), &mut length));
    ok!(tv_world_load(into, save.as_ptr(), length, null(), &mut report));
    report
}

fn update_between(old: u64, new: u64) -> u64 {
    let (mut releases, mut snapshots, mut update) = ([0; 2], [0; 2], 0);
    for (index, world) in [old, new].into_iter().enumerate() {
        ok!(tv_world_get_release(world, &mut releases[index]));
        ok!(tv_snapshot_take(world, &mut snapshots[index]));
    }
    ok!(tv_update_create(releases[0], releases[1], &mut update));
    ok!(tv_update_record_objects(update, snapshots[0], snapshots[1]));
    update
}

/// Only the Rust API adds doubts, as the command does.
fn with_doubts(update: u64, keys: [&str; 2]) -> u64 {
    let mut doubting = Update::load(&list!(u8, tv_update_save(update))).unwrap();
    for key in keys {
        let mut doubt = Doubt::default();
        (doubt.key, doubt.text) = (Some(key.into()), format!("is {key} the same?"));
        doubting.add_doubt(doubt).unwrap();
    }
    let bytes = doubting.save().unwrap();
    get!(tv_update_load(bytes.as_ptr(), bytes.len()))
}

#[test]
fn a_key_rule_leads_where_no_likeness_would_and_applies_once() {
    let old = start(&release(&[("cave#1", "chest", 0.0), ("cave#2", "door", 16.0)]));
    let new = start(&release(&[("cave#1", "gate", 32.0), ("cave#2", "crate", 48.0)]));
    let update = update_between(old, new);
    ok!(tv_update_rename_key(update, s!("cave#1"), s!("cave#2")));
    ok!(tv_update_rename_key(update, s!("cave#2"), s!("cave#1")));
    fails!(TV_ERROR_DUPLICATE, tv_update_rename_key(update, s!("cave#1"), null()), "cave#1");
    fails!(TV_ERROR_DUPLICATE, tv_update_rename_key(update, s!("cave#3"), s!("cave#1")), "cave#1");
    let update = with_doubts(update, ["cave#1", "cave#2"]);
    ok!(tv_world_add_update(new, update));
    fails!(TV_ERROR_DUPLICATE, tv_world_add_update(new, update));

    let chest = find(old, "cave#1").unwrap();
    let crate_now = find(new, "cave#2").unwrap();
    ok!(tv_entity_destroy(old, chest));
    let (report, mut mapped) = (reload(old, new), 0);
    ok!(tv_report_map_id(report, chest, &mut mapped));
    assert_eq!(mapped, crate_now);
    let notes = Vec::from_iter((0..).map_while(|index| {
        let mut note: tv_note = unsafe { std::mem::zeroed() };
        (unsafe { tv_report_get(report, index, &mut note) } == TV_OK).then_some(note.code)
    }));
    assert_eq!(notes, [TV_NOTE_BASELINE_CHANGED, TV_NOTE_RULES_APPLIED, TV_NOTE_UNSURE]);
    for _ in 0..2 {
        assert_eq!([find(new, "cave#1").is_some(), find(new, "cave#2").is_some()], [true, false]);
        reload(new, new);
    }
}

#[test]
fn a_report_converts_what_the_games_own_data_names() {
    let old = start(&release(&[]));
    let new = tilevault::World::new().unwrap();
    new.create_floor("mine").unwrap().create_layer(0, 6, 4).unwrap();
    let new = start(&new.save(Level::Low).unwrap());
    let update = update_between(old, new);
    ok!(tv_update_rename_floor(update, s!("cave"), s!("mine")));
    ok!(tv_update_shift(update, s!("cave"), null(), 2, 0));
    ok!(tv_update_shift(update, s!("cave"), s!("far"), 1, 1));
    ok!(tv_update_renumber(update, null(), null(), 5, 2, 15));
    ok!(tv_update_renumber(update, null(), null(), 7, 1, 0));
    ok!(tv_world_add_update(new, update));

    let (report, mut id, mut x, mut y, mut tile) = (reload(old, new), [0u8; 8], 0, 0, 0);
    ok!(tv_report_map_floor(report, s!("cave"), id.as_mut_ptr().cast(), id.len(), null_mut()));
    assert!(id.starts_with(b"mine\0"));
    fails!(TV_ERROR_NOT_FOUND, tv_report_map_floor(report, s!("mine"), null_mut(), 0, &mut 0), "gone");
    ok!(tv_report_map_cell(report, s!("cave"), null(), 1, 3, &mut x, &mut y));
    assert_eq!((x, y), (3, 3));
    ok!(tv_report_map_cell(report, s!("cave"), s!("far"), 1, 3, &mut x, &mut y));
    assert_eq!((x, y), (2, 4));
    fails!(
        TV_ERROR_OUT_OF_BOUNDS,
        tv_report_map_cell(report, s!("cave"), null(), i32::MAX, 0, &mut x, &mut y)
    );
    ok!(tv_report_map_tile(report, s!("cave"), null(), 0x8000_0006, &mut tile));
    assert_eq!(tile, 0x8000_0010);
    fails!(TV_ERROR_NOT_FOUND, tv_report_map_tile(report, s!("cave"), null(), 7, &mut tile), "gone");

    ok!(tv_report_map_cell(reload(new, new), s!("mine"), null(), 1, 3, &mut x, &mut y));
    assert_eq!((x, y), (1, 3));
}
