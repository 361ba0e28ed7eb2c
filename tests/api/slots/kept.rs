//! Saving over a slot that another build of the game wrote.

use super::Folder;
use crate::support::*;
use std::fs;

fn with_quests(version: u32, text: &str) -> World {
    let world = World::new();
    ok!(tv_section_register(world.0, &tv_section_info { id: c"quests".as_ptr(), version, ..zeroed() }));
    ok!(tv_section_set(world.0, s!("quests"), version, text.as_ptr().cast(), text.len()));
    world
}

/// As the later build finds them.
fn quests_in(folder: &Folder, slot: &str) -> String {
    let world = with_quests(2, "");
    ok!(folder.try_load(&world, slot));
    text!(tv_section_get(world.0, s!("quests"), &mut 0))
}

fn autosave(folder: &Folder, world: &World, slot: &str) {
    (0..3).for_each(|_| ok!(folder.try_save(world, slot, 0)));
}

#[test]
fn a_later_section_outlives_any_number_of_autosaves_and_rollbacks() {
    let (folder, old) = (Folder::new(), with_quests(1, "a new game"));
    for text in ["ninety hours", "a hundred hours"] {
        ok!(folder.try_save(&with_quests(2, text), "auto", 0));
        fails!(TV_ERROR_VERSION, folder.try_load(&old, "auto"));
        autosave(&folder, &old, "auto");
    }
    assert_eq!(folder.slots(), ["auto", "auto (kept 1)", "auto (kept 2)"]);
    assert_eq!(quests_in(&folder, "auto"), "a new game");
    ok!(tv_slot_delete(folder.1.as_ptr(), s!("auto")));
    assert_eq!(quests_in(&folder, "auto (kept 1)"), "ninety hours");
    assert_eq!(quests_in(&folder, "auto (kept 2)"), "a hundred hours");
}

#[test]
fn a_later_save_in_the_backup_is_kept_too_also_by_a_snapshot_that_wants_no_backup() {
    for flags in [0, TV_SAVE_WITHOUT_BACKUP] {
        let folder = Folder::new();
        ["first", "second"].into_iter().for_each(|text| ok!(folder.try_save(&with_quests(2, text), "a", 0)));
        let snapshot = with_quests(1, "new").snapshot();
        ok!(tv_snapshot_save_slot(snapshot.0, TV_LEVEL_LOW, &save_flags(flags), folder.1.as_ptr(), s!("a")));
        assert_eq!(folder.files(), ["a (kept 1).tvs", "a (kept 2).tvs", "a.tvs"]);
        assert_eq!(["a (kept 1)", "a (kept 2)"].map(|slot| quests_in(&folder, slot)), ["first", "second"]);
    }
}

#[test]
fn a_later_backup_behind_a_damaged_slot_is_kept() {
    let folder = Folder::new();
    ["first", "second"].into_iter().for_each(|text| ok!(folder.try_save(&with_quests(2, text), "a", 0)));
    folder.damage("a.tvs");
    autosave(&folder, &with_quests(1, "new"), "a");
    assert_eq!(folder.slots(), ["a", "a (kept 1)"]);
    assert_eq!(quests_in(&folder, "a (kept 1)"), "first");
}

#[test]
fn a_later_format_is_kept_to_the_byte_and_an_optional_chunk_is_no_reason_to() {
    let cases = [
        ("later-format.sav", true),
        ("later-required.sav", true),
        ("later-chunk-version.sav", true),
        ("later-optional.sav", false),
    ];
    for (name, is_kept) in cases {
        let folder = Folder::new();
        let later = fs::read(format!("{}/tests/golden/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        folder.write("a", 1);
        fs::write(folder.path().join("a.tvs"), &later).unwrap();
        autosave(&folder, &World::new(), "a");
        assert_eq!(fs::read(folder.path().join("a (kept 1).tvs")).ok(), is_kept.then_some(later), "{name}");
    }
}

#[derive(Clone, Copy, Debug)]
struct Health {
    version: u32,
    size: u32,
    migrates: bool,
}

impl Health {
    fn register(self, world: &World) -> tv_type {
        unsafe extern "C" fn unchanged(
            _: *mut c_void,
            _: tv_entity,
            _: u32,
            old: *const c_void,
            size: usize,
            new: tv_writer,
        ) -> tv_status {
            unsafe { tv_writer_put_raw(new, old.cast(), size) }
        }
        let info = tv_type_info {
            key: c"health".as_ptr(),
            shape: TV_SHAPE_FIXED,
            size: self.size,
            version: self.version,
            migrate: self.migrates.then_some(unchanged as _),
            ..zeroed()
        };
        get!(tv_type_register(world.0, &info))
    }
}

const STORED: Health = Health { version: 2, size: 4, migrates: false };

#[test]
fn a_type_is_kept_exactly_when_a_load_refuses_it() {
    let as_component = |world: &World| put(STORED.register(world), world.spawn("a", 1)[0], &[1; 4]);
    let as_event = |world: &World| ok!(tv_event_send(STORED.register(world), [1u8; 4].as_ptr().cast(), 4));
    let as_shipped = |world: &World| {
        put(STORED.register(world), world.keyed("a", "chest"), &[1; 4]);
        ok!(tv_world_set_baseline(world.0, world.snapshot().0));
    };
    let stores =
        [(as_component as fn(&World), &LEVELS[..]), (as_event, &LEVELS), (as_shipped, &[TV_LEVEL_NONE])];
    let readers = [
        (None, TV_OK),
        (Some(STORED), TV_OK),
        (Some(Health { version: 3, migrates: true, ..STORED }), TV_OK),
        (Some(Health { version: 3, ..STORED }), TV_ERROR_VERSION),
        (Some(Health { version: 1, migrates: true, ..STORED }), TV_ERROR_VERSION),
        (Some(Health { size: 8, ..STORED }), TV_ERROR_VERSION),
    ];
    for (store, levels) in stores {
        let writer = World::new();
        store(&writer);
        for (level, (health, loading)) in
            levels.iter().flat_map(|level| readers.map(|reader| (*level, reader)))
        {
            let (folder, reader) = (Folder::new(), World::new());
            ok!(tv_world_save_slot(writer.0, level, null(), folder.1.as_ptr(), s!("a")));
            health.map(|health| health.register(&reader));
            assert_eq!(folder.try_load(&reader, "a"), loading, "{health:?}");
            ok!(folder.try_save(&reader, "a", 0));
            let old_save =
                if loading == TV_OK { ["a.tvs", "a.tvs.bak"] } else { ["a (kept 1).tvs", "a.tvs"] };
            assert_eq!(folder.files(), old_save, "{health:?}");
        }
    }
}

#[test]
fn a_later_type_that_is_only_carried_keeps_none_of_the_games_own_saves() {
    let (folder, old) = (Folder::new(), World::shipped(|_| {}));
    Health { version: 1, ..STORED }.register(&old);
    let later = World::shipped(|world| _ = world.keyed("cave", "chest"));
    let health = STORED.register(&later);
    put(health, get!(tv_entity_find(later.0, s!("chest"))), &[1; 4]);
    old.load(&later.save(TV_LEVEL_LOW));
    assert!(!old.aside().notes().is_empty());
    autosave(&folder, &old, "a");
    assert_eq!(folder.slots(), ["a"]);

    put(health, later.spawn("town", 1)[0], &[2; 4]);
    ok!(folder.try_save(&later, "a", 0));
    fails!(TV_ERROR_VERSION, folder.try_load(&old, "a"));
    autosave(&folder, &old, "a");
    assert_eq!(folder.slots(), ["a", "a (kept 1)"]);
}

#[test]
fn a_kept_save_takes_no_name_that_is_in_use() {
    let folder = Folder::new();
    folder.write("a (kept 1)", 1);
    (2..=3).for_each(|day| folder.write("a (kept 2)", day));
    fs::remove_file(folder.path().join("a (kept 2).tvs")).unwrap();
    ok!(folder.try_save(&with_quests(2, "later"), "a", 0));
    autosave(&folder, &with_quests(1, "new"), "a");
    assert_eq!([folder.read("a (kept 1)"), folder.read("a (kept 2)")], [(1, false), (2, true)]);
    assert_eq!(quests_in(&folder, "a (kept 3)"), "later");
}

#[test]
fn the_longest_names_are_cut_to_make_room_for_the_number() {
    let start = "ž".repeat(113) + "x";
    for (ending, kept) in [("123456789", " (kept 1)"), (" (kept 1)", " (kept 2)")] {
        let (folder, name) = (Folder::new(), start.clone() + ending);
        ok!(folder.try_save(&with_quests(2, "later"), &name, 0));
        autosave(&folder, &with_quests(1, "new"), &name);
        assert_eq!(quests_in(&folder, &(start.clone() + kept)), "later");
    }
}

#[test]
fn a_save_with_a_value_that_does_not_fit_is_kept_and_one_that_fits_is_not() {
    let build = |fields| {
        let world = World::new();
        let purse = layout(fields).register(&world, "purse");
        (world, purse)
    };
    for (gold, slots) in [("300", &["a", "a (kept 1)"][..]), ("100", &["a"])] {
        let (folder, (wide, purse), (narrow, _)) = (Folder::new(), build("gold:i32"), build("gold:i8"));
        purse.set(wide.keyed("town", "hero"), gold);
        ok!(folder.try_save(&wide, "a", 0));
        autosave(&folder, &narrow, "a");
        assert_eq!(folder.slots(), slots);
        if let Some(kept) = slots.get(1) {
            fails!(TV_ERROR_DOES_NOT_FIT, folder.try_load(&narrow, kept), "hero", "gold");
            ok!(folder.try_load(&wide, kept));
            assert_eq!(purse.get(wide.find("hero")), gold);
        }
    }
}
