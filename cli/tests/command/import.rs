//! `import`, the inverse of `export`.

use serde_json::{Value, json};
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::{decode, encode_decoded};
use tilevault::{Level, Object, SaveKind, World};

use crate::fields::{entity, golden};
use crate::project::{Project, assert_mentions, checkout};
use crate::sealed::{is_sealed, with_sealed_files};

/// Checks that nothing is lost: the result is what this version writes of the same contents.
#[track_caller]
pub fn assert_comes_back(project: &Project, file: &str) {
    let export = project.ok(&format!("export {file}")).out;
    assert_eq!(project.write("back.json", &export).ok("import back.json -o back.sav").err, "", "{file}");
    assert!(project.ok("export back.sav").out == export, "{file}");
    let [before, after] = [file, "back.sav"].map(|file| {
        let save = decode(&project.read(file), &mut Budget::default()).unwrap().0;
        if save.head.kind == SaveKind::Update { Vec::new() } else { encode_decoded(save, None).unwrap() }
    });
    assert!(before == after, "{file}");
}

fn edited(project: &Project, file: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut export = project.ok(&format!("export {file}")).json();
    edit(&mut export);
    project.write("edited.json", serde_json::to_string_pretty(&export).unwrap());
    "import edited.json -o edited.sav".into()
}

fn loaded(project: &Project, file: &str) -> Value {
    project.ok(&format!("export {file} --baseline fields.tv")).json()
}

#[test]
fn every_golden_file_comes_back() {
    let (project, folder) = (Project::new(), checkout().join("tests/golden"));
    let names = folder.join("contents").read_dir().unwrap().map(|file| file.unwrap().path());
    for name in names.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()) {
        assert_comes_back(project.write(&name, std::fs::read(folder.join(&name)).unwrap()), &name);
    }
}

#[test]
fn a_pack_keeps_its_description_also_when_a_tile_is_edited() {
    let project = Project::with_example_maps();
    assert_comes_back(&project, "maps.tv");
    project.ok(&edited(&project, "maps.tv", |export| {
        export["floors"][0]["layers"][0]["tiles"][1][1] = json!(3)
    }));
    let world = World::new().unwrap();
    world.load_baseline(&project.read("edited.sav")).unwrap();
    assert!(!world.floor("cellar").unwrap().map_info().unwrap().layers.is_empty());
    let renamed = edited(&project, "maps.tv", |export| {
        export["maps"]["tilesets"][0]["properties"]["@name"] = json!("x")
    });
    project.fails(&renamed, &["maps.tilesets", "cannot be edited"]);
}

#[test]
fn values_keep_their_types_through_a_tool_that_rewrites_numbers() {
    let (project, world, mut object) = (Project::new(), World::new().unwrap(), Object::default());
    let values: [tilevault::Value; 6] =
        [7.into(), 2.0.into(), "NaN".into(), f64::INFINITY.into(), i64::MIN.into(), (-0.5).into()];
    for (name, value) in ["a", "b", "c", "d", "e", "f"].into_iter().zip(values) {
        world.set_variable(name, value.clone()).unwrap();
        object.properties.insert(name.into(), value);
    }
    world.create_object("room", "chest", &object).unwrap();
    let export = project.write("one.sav", world.save(Level::Low).unwrap()).ok("export one.sav").out;
    let rewritten =
        export.replace(r#""a":7"#, r#""a":7.0"#).replace(r#""b":2.0"#, r#""b":2"#).replace(',', ",\r\n");
    assert_eq!(rewritten.matches(r#""a":7.0"#).count(), 2);
    project.write("one.json", format!("\u{feff}{rewritten}")).ok("import one.json -o back.sav");
    assert_eq!(project.read("back.sav"), project.read("one.sav"));
}

#[test]
fn one_type_in_two_layouts_comes_back() {
    let (project, world) = (Project::new(), World::new().unwrap());
    for size in [1, 2] {
        let other = World::new().unwrap();
        let of_type =
            other.register_type(tilevault::TypeInfo::new("t", tilevault::Form::Fixed, size)).unwrap();
        of_type
            .set_bytes(other.create_keyed_entity("c", &size.to_string()).unwrap(), &[9; 2][..size as usize])
            .unwrap();
        world
            .load(
                &other
                    .save(tilevault::SaveOptions::new(Level::Low).kind(SaveKind::Clusters).clusters(["c"]))
                    .unwrap(),
            )
            .unwrap();
        world.set_entity_cluster(world.find_entity(&size.to_string()).unwrap(), "kept").unwrap();
    }
    assert_comes_back(project.write("two.sav", world.save(Level::Low).unwrap()), "two.sav");
    assert_eq!(project.ok("export two.sav").json()["other_types"][1]["layout"], 1);
}

#[test]
fn edits_by_hand_load_at_every_level() {
    let project = golden();
    for file in ["fields-none.sav", "fields-high.sav"] {
        project.ok(&edited(&project, file, |export| {
            export["variables"]["new"] = json!(5.0);
            let entities = export["entities"].as_array_mut().unwrap();
            let rat = entities.iter_mut().find(|entity| entity["key"] == "rat").unwrap();
            rat["components"]["stats"]["fields"]["speed"] = json!(9);
            rat["enabled"] = json!(false);
            entities.push(json!({ "key": "cat", "cluster": "home", "change": "new" }));
        }));
        let (stored, world) = (project.ok("export edited.sav").json(), loaded(&project, "edited.sav"));
        assert_eq!(entity(&stored, "rat")["components"]["stats"]["edited"]["fields"], json!(["hp", "speed"]));
        assert_eq!(entity(&world, "rat")["components"]["stats"]["fields"]["speed"], 9.0);
        assert_eq!(
            (&entity(&world, "rat")["enabled"], &world["variables"]["new"]),
            (&json!(false), &json!(5))
        );
        assert_eq!(entity(&world, "cat")["cluster"], "home");
    }
}

#[test]
fn a_cell_that_is_added_by_hand_loads_at_every_level() {
    let project = Project::with_example_maps();
    let game = crate::game::Game::start(&project, "maps.tv", &[]);
    game.set("cellar", "walls", 1, 1, 5);
    for level in [tilevault::TV_LEVEL_NONE, tilevault::TV_LEVEL_HIGH] {
        game.save_with("one.sav", level, std::ptr::null());
        let cells = json!([[7, 5, 9], [1, 1, 6.0]]);
        project.ok(&edited(&project, "one.sav", |export| export["floors"][0]["layers"][0]["cells"] = cells));
        let loaded = crate::game::Game::start(&project, "maps.tv", &[]).load("edited.sav");
        assert_eq!([loaded.tile("cellar", "walls", 1, 1), loaded.tile("cellar", "walls", 7, 5)], [6, 9]);
        let outside =
            edited(&project, "one.sav", |export| export["floors"][0]["layers"][0]["cells"][0][0] = json!(8));
        project.fails(&outside, &["floors[0].layers[0].cells[0]", "outside the layer's 8x6"]);
    }
}

#[test]
fn a_mistake_is_named_with_its_place_and_nothing_is_written() {
    let project = golden();
    let mistakes: [(&str, Value, &[&str]); 7] = [
        ("/level", json!("medium"), &["line 4, column 12, level", r#"["none", "low", "high"]"#]),
        ("/tick", json!(1.5), &["tick", "whole number", "1.5"]),
        (
            "/entities/0/components/stats/fields/hp",
            json!(1e12),
            &["entities[0].components.stats.fields.hp", "fits"],
        ),
        ("/entities/0/components/stats/version", json!(77), &["entities[0].components.stats", "version 77"]),
        ("/entities/0/components/stats/base64", json!("!"), &["stats.base64", "should be base64"]),
        ("/entities/1/cluster", json!("elsewhere"), &["entities[1]", "home"]),
        ("/variables", json!({ "": 1 }), &["variables.", "name"]),
    ];
    for (pointer, value, naming) in mistakes {
        let line =
            edited(&project, "fields-high.sav", |export| *export.pointer_mut(pointer).unwrap() = value);
        project.fails(&line, &[&["edited.json", "line "], naming].concat());
    }
    project.fails(
        &edited(&project, "fields-high.sav", |export| export["varables"] = json!({})),
        &["varables", "no such member"],
    );
    project.fails(
        &edited(&project, "fields-high.sav", |export| _ = export.as_object_mut().unwrap().remove("records")),
        &["export the save again"],
    );
    for (text, naming) in
        [("{\"variables\": {\"a\": 1,\n\"a\": 2}}", "twice"), ("{\n\"tick\": 1,}", "line 2")]
    {
        project.write("edited.json", text).fails("import edited.json -o edited.sav", &[naming]);
    }
    assert!(!project.path("edited.sav").exists());
    project.write("edited.json", "{}").fails("import edited.json -o edited.json", &["also an input"]);
}

#[test]
fn an_export_on_its_baseline_becomes_a_save_that_stands_alone() {
    let project = golden();
    let whole = loaded(&project, "fields-none.sav");
    assert_mentions(
        &project.write("whole.json", whole.to_string()).ok("import whole.json -o whole.sav").err,
        &["stands alone"],
    );
    assert_eq!(project.ok("export whole.sav").json()["entities"], whole["entities"]);
}

#[test]
fn a_sealed_save_comes_back_sealed() {
    let project = with_sealed_files();
    project.ok("export world-low.sav -o world.json --key-file key");
    project.fails("import world.json -o back.sav", &["--key-file"]);
    project.ok("import world.json -o back.sav --key-file key");
    assert!(is_sealed(&project, "back.sav"));
    assert_eq!(project.ok("export back.sav --key-file key").out.as_bytes(), project.read("world.json"));
}
