//! Described types, moved entities and dropped chunks in `diff`, `export`, `info`, `verify` and `check`.

use serde_json::{Value, json};
use tilevault::{Field, FieldKind, Form, Level, TypeInfo, World};

use crate::project::{Project, assert_mentions, checkout, each, quoted};

/// The golden files that `tests/api/golden_fields.rs` describes.
pub fn golden() -> Project {
    let project = Project::new();
    let saves = ["fields", "moved", "dropped"]
        .map(|name| ["none", "high"].map(|level| format!("{name}-{level}.sav")));
    for name in saves.as_flattened().iter().map(String::as_str).chain(["fields.tv", "moved-part-low.sav"]) {
        project.write(name, std::fs::read(checkout().join("tests/golden").join(name)).unwrap());
    }
    let world = World::new().unwrap();
    world.load_baseline(&project.read("fields.tv")).unwrap();
    project.write("new.sav", world.save(Level::Low).unwrap());
    project
}

pub fn entity<'a>(export: &'a Value, key: &str) -> &'a Value {
    export["entities"].as_array().unwrap().iter().find(|entity| entity["key"] == key).unwrap()
}

fn lines_of(project: &Project, command: &str, start: &str) -> Vec<String> {
    let out = project.exits(1, command).out;
    out.lines().filter_map(|line| line.strip_prefix(start)).map(str::to_owned).collect()
}

/// Saves a world that stands alone, in which the entity `a` has one component of the type `t`.
fn save_one(project: &Project, file: &str, fields: &[Field], value: &[u8]) {
    let world = World::new().unwrap();
    let info = TypeInfo::new("t", Form::Fixed, value.len() as u32);
    let of_type = world.register_type(fields.iter().cloned().fold(info, TypeInfo::field)).unwrap();
    of_type.set_bytes(world.create_keyed_entity("c", "a").unwrap(), value).unwrap();
    project.write(file, world.save(Level::Low).unwrap());
}

#[test]
fn diff_shows_the_fields_that_changed() {
    let project = golden();
    for command in ["diff fields.tv fields-none.sav", "diff new.sav fields-high.sav -b fields.tv"] {
        assert_eq!(
            lines_of(&project, command, "entity rat components "),
            [
                "bag fields 0 count: 1 -> 2",
                "bag fields 1 item: none -> 9",
                "bag fields 1 count: none -> 1",
                "stats fields hp: 42 -> 41"
            ]
        );
        let out = project.exits(1, command).out;
        assert_mentions(
            &out,
            &["speed: 0.1 -> 2.5", "stats enabled: true -> false", "hit fields 0 damage: none -> -3"],
        );
        assert!(!out.contains("base64"), "{out}");
    }
    assert_eq!(project.ok("diff fields-none.sav fields-high.sav").out, "");
}

#[test]
fn diff_without_a_baseline_shows_the_fields_that_are_recorded_as_edited() {
    let project = golden();
    let command = "diff new.sav fields-high.sav";
    assert_eq!(lines_of(&project, command, "entity rat components stats "), ["fields hp: shipped -> 41"]);
    assert_eq!(
        lines_of(&project, command, "entity 0x100000002 "),
        ["components stats enabled: shipped -> false"]
    );
    assert_eq!(
        lines_of(&project, "diff fields-high.sav new.sav", "entity 0x100000000 "),
        ["components stats fields speed: 2.5 -> shipped"]
    );
}

#[test]
fn diff_matches_fields_by_name_and_misses_no_change() {
    let (project, command) = (Project::new(), "diff a.sav b.sav");
    let diff = || lines_of(&project, command, "entity a components t ");
    let bytes = |names: [&str; 2]| [0, 1].map(|at| Field::new(names[at], FieldKind::U8, at));
    save_one(&project, "a.sav", &bytes(["x", "y"]), &[1, 2]);
    save_one(&project, "b.sav", &bytes(["y", "x"]), &[3, 1]);
    assert_eq!(diff(), ["fields y: 2 -> 3"]);
    save_one(&project, "a.sav", &[], &[3, 4]);
    assert_eq!(diff(), ["fields x: 4 -> 1"]);
    save_one(&project, "a.sav", &[], &[3]);
    assert_eq!(diff(), ["base64: \"Aw==\" -> none", "fields y: none -> 3", "fields x: none -> 1"]);

    let floats = [Field::new("\u{1b}[2J", FieldKind::F32, 0).count(2)];
    let save =
        |file, bits: [u32; 2]| save_one(&project, file, &floats, bits.map(u32::to_le_bytes).as_flattened());
    save("a.sav", [0x7fc0_0000, 0]);
    save("b.sav", [0x7fc0_0000, 1 << 31]);
    assert_eq!(diff(), ["fields \\u{1b}[2J 1: 0.0 -> -0.0"]);
    save("b.sav", [0x7fc0_0001, 0]);
    assert_eq!(diff(), ["base64: \"AADAfwAAAAA=\" -> \"AQDAfwAAAAA=\""]);
}

#[test]
fn diff_says_which_of_an_editors_objects_changed() {
    let (project, world) = (Project::with_example_maps(), World::new().unwrap());
    world.load_baseline(&project.read("maps.tv")).unwrap();
    let chest = world.find_entity("cellar#1").unwrap();
    world.set_entity_cluster(chest, "town/square").unwrap();
    project.write("moved.sav", world.save(Level::Low).unwrap());
    assert_eq!(
        project.exits(1, "diff maps.tv moved.sav").out,
        "entity cellar#1 cluster: \"cellar\" -> \"town/square\" (chest \"old chest\" at 96,32)\n"
    );
    world.destroy_entity(chest).unwrap();
    project.write("gone.sav", world.save(Level::Low).unwrap());
    assert_eq!(
        project.exits(1, "diff maps.tv gone.sav --json").json()["changes"][0]["object"],
        json!({ "class": "chest", "name": "old chest", "x": 96.0, "y": 32.0 })
    );
}

#[test]
fn diff_shows_moves_and_dropped_chunks() {
    let project = golden();
    let out = project.exits(1, "diff fields.tv moved-high.sav").out;
    assert_mentions(
        &out,
        &["rat cluster: \"cellar\" -> \"attic\"", "guard cluster: \"attic\" -> \"cellar\""],
    );
    assert!(!out.contains("tilevault.cluster"), "{out}");
    assert_eq!(
        lines_of(&project, "diff new.sav moved-high.sav", "entity guard "),
        ["cluster: shipped -> \"cellar\""]
    );
    assert_eq!(lines_of(&project, "diff fields.tv dropped-high.sav", "dropped_chunks").len(), 1);
}

#[test]
fn export_gives_fields_exactly_and_each_type_once() {
    let export = golden().ok("export fields-none.sav").json();
    assert_eq!(each(&export["types"], "key"), json!(["bag", "every", "hit", "stats"]));
    assert_eq!(
        export["types"][3]["fields"][0],
        json!({ "name": "hp", "old_name": "health", "kind": "i32", "offset": 0, "count": 1 })
    );
    let rat = entity(&export, "rat");
    assert_eq!(rat["components"]["stats"]["fields"], json!({ "hp": 41, "speed": 0.1 }));
    assert_eq!(rat["components"]["stats"]["edited"], json!({ "fields": ["hp"], "enabled": false }));
    assert_eq!(each(&rat["components"]["bag"]["fields"], "item"), json!([7, 9]));
    assert_eq!(export["events"]["hit"]["fields"], json!([{ "damage": -3 }]));
    let every = &entity(&export, "guard")["components"]["every"];
    assert_eq!(every["edited"], json!({ "fields": ["entity"], "enabled": true }));
    for (field, expected) in [
        ("i64", json!("-9223372036854775808")),
        ("u64", json!("18446744073709551615")),
        ("exact", json!(9_007_199_254_740_991u64)),
        ("f32", json!(["NaN", "-inf", 3.402_823_5e38, -0.0])),
        ("entity", rat["id"].clone()),
        ("žluť", json!("kůň")),
        ("latin", json!({ "base64": "Y2Fm6Q==" })),
    ] {
        assert_eq!(every["fields"][field], expected, "{field}");
    }
}

#[test]
fn export_gives_the_cluster_that_an_entity_is_in() {
    let project = golden();
    for arguments in ["moved-high.sav", "moved-none.sav -b fields.tv"] {
        let ran = project.ok(&format!("export {arguments}"));
        let export = ran.json();
        let [rat, guard] = ["rat", "guard"].map(|key| entity(&export, key));
        assert_eq!([&rat["cluster"], &rat["home"], &guard["cluster"]], ["attic", "cellar", "cellar"]);
        assert!(guard.get("home").is_none() && !ran.out.contains("tilevault.cluster"));
    }
    assert_eq!(
        project.ok("export dropped-high.sav").json()["dropped_chunks"],
        json!([{ "first": 1, "count": 1 }, { "first": (1 << 23) + 1, "count": 2 }])
    );
}

#[test]
fn info_and_verify_know_of_fields_moves_and_dropped_chunks() {
    let project = golden();
    project.ok("verify fields.tv fields-none.sav moved-none.sav moved-part-low.sav dropped-none.sav");
    assert_mentions(
        &project.ok("info fields-high.sav").out,
        &["stats, version 0: hp, speed", "entities, version 2"],
    );
    assert_eq!(project.ok("info moved-high.sav --json").json()["moved"], 2);
    assert_mentions(&project.ok("info dropped-high.sav").out, &["3 entity chunks"]);
    let old =
        project.ok(&format!("info --json {}", quoted(&checkout().join("tests/golden/world-low.sav")))).json();
    assert!(["types", "moved", "dropped_chunks"].iter().all(|key| old.get(key).is_none()));
}

#[test]
fn check_finds_entities_that_moved_to_a_floor_which_is_gone() {
    let (project, world) = (golden(), World::new().unwrap());
    let ran = project.ok("check fields-high.sav moved-high.sav dropped-high.sav -b fields.tv");
    assert_eq!(ran.err, "");
    world.load(&project.read("fields.tv")).unwrap();
    world.floor("attic").unwrap().destroy().unwrap();
    project.write("next.tv", world.save(Level::Low).unwrap());
    let verdicts = project.exits(1, "check moved-high.sav -b next.tv --json").json();
    assert_eq!(each(&verdicts[0]["stranded"], "floor"), json!(["attic"]));
}

#[test]
fn a_save_in_a_later_layout_than_its_pack_shows_by_field() {
    let (project, world) = (Project::new(), World::new().unwrap());
    let bytes = |names: [&str; 2]| [0, 1].map(|at| Field::new(names[at], FieldKind::U8, at));
    save_one(&project, "old.tv", &bytes(["hp", "speed"]), &[42, 1]);
    let info = bytes(["speed", "hp"]).into_iter().fold(TypeInfo::new("t", Form::Fixed, 2), TypeInfo::field);
    let of_type = world.register_type(info).unwrap();
    world.load_baseline(&project.read("old.tv")).unwrap();
    of_type.set_bytes(world.find_entity("a").unwrap(), &[1, 41]).unwrap();
    project.write("player.sav", world.save(Level::Low).unwrap());
    assert_eq!(
        lines_of(&project, "diff old.tv player.sav", "entity a components t "),
        ["fields hp: 42 -> 41"]
    );

    save_one(&project, "new.tv", &bytes(["speed", "hp"]), &[9, 50]);
    assert_eq!(
        lines_of(&project, "diff new.tv player.sav", "entity a components t "),
        ["fields hp: 50 -> 41"]
    );
    project.ok("check player.sav -b new.tv");
}
