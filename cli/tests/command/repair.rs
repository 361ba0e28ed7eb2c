//! `revert` and `set`.

use serde_json::json;
use tilevault::{Details, Level, Rect, SaveOptions, World};

use crate::fields::{entity, golden};
use crate::generated::{GRASS, REGION};
use crate::project::{Project, assert_mentions, checkout};
use crate::sealed::{is_sealed, with_sealed_files};

fn on(project: &Project, maps: &str) -> World {
    let world = World::new().unwrap();
    world.load_baseline(&project.read(maps)).unwrap();
    world
}

/// A game in which the chest is gone, with much that the command knows nothing of.
fn played(project: &Project) -> World {
    let world = on(project, "maps.tv");
    let walls = world.floor("cellar").unwrap().layer_named("walls").unwrap();
    [(1, 1), (6, 4)].into_iter().for_each(|(x, y)| _ = walls.set(x, y, 5).unwrap());
    world.destroy_entity(world.find_entity("cellar#1").unwrap()).unwrap();
    world.set_variable("gold", 10).unwrap();
    world.set_variable("name", "Ada").unwrap();
    world.set_section("mod", 3, b"its own bytes").unwrap();
    world.register::<u32>("unknown").unwrap().set(world.create_entity("cellar").unwrap(), 7).unwrap();
    world
}

/// Checks that the command writes the very save that the game would, had it made the change itself.
#[track_caller]
fn assert_does(line: &str, change: impl Fn(&World)) {
    let project = Project::with_example_maps();
    let mut details = Details::default();
    details.title = "Day 3".into();
    for level in [Level::None, Level::High] {
        let (world, options) = (played(&project), SaveOptions::new(level).details(details.clone()));
        project.write("player.sav", world.save(options.clone()).unwrap());
        project.ok(&format!("{line} --baseline maps.tv -o fixed.sav"));
        change(&world);
        project.write("expected.sav", world.save(options).unwrap());
        assert_eq!(project.ok("export fixed.sav").out, project.ok("export expected.sav").out, "{line}");
        assert_ne!(project.read("fixed.sav"), project.read("player.sav"));
    }
}

#[test]
fn revert_takes_back_what_it_is_told_and_keeps_all_else() {
    assert_does("revert player.sav --entity 'cellar#1'", |world| {
        _ = world.revert_keyed_entity("cellar#1").unwrap()
    });
    assert_does("revert player.sav --floor cellar --variable gold", |world| {
        world.revert_floor("cellar").and(world.revert_variable("gold")).unwrap();
    });
    assert_does("revert player.sav --floor cellar --area -2,-2,5,5", |world| {
        world.floor("cellar").unwrap().layer_named("walls").unwrap().revert(Rect::new(1, 1, 1, 1)).unwrap();
    });
}

#[test]
fn set_keeps_a_variables_type_and_finds_a_layer_by_name_or_z() {
    assert_does(
        "set player.sav --variable gold -3.0 --variable name 12 --variable speed 2.0 --variable note hi",
        |world| {
            world.set_variable("gold", -3).and(world.set_variable("name", "12")).unwrap();
            world.set_variable("speed", 2.0).and(world.set_variable("note", "hi")).unwrap();
        },
    );
    assert_does("set player.sav --cell cellar walls 2 3 9 --cell cellar 0 0 0 4", |world| {
        let cellar = world.floor("cellar").unwrap();
        cellar.layer_named("walls").unwrap().set(2, 3, 9).and(cellar.layer(0).unwrap().set(0, 0, 4)).unwrap();
    });
}

#[test]
fn set_changes_one_field() {
    let project = golden();
    let ran = project.ok("set fields-high.sav -b fields.tv --field rat stats speed 0.25 --field rat bag 1.count 4 -o fixed.sav");
    assert_mentions(&ran.out, &["stats.speed: ", "-> 0.25", "bag.1.count: 1 -> 4"]);
    assert_eq!(project.exits(1, "diff fields-high.sav fixed.sav -b fields.tv").out.lines().count(), 2);
    let fixed = project.ok("export fixed.sav").json();
    assert_eq!(entity(&fixed, "rat")["components"]["stats"]["edited"]["fields"], json!(["hp", "speed"]));
    project.ok("set fields-high.sav -b fields.tv --field 0x100000000 stats hp 1 -o fixed.sav");
}

#[test]
fn a_mistake_names_its_cause_and_writes_nothing() {
    let project = golden();
    let mistakes: [(&str, &[&str]); 8] = [
        ("set --field rat stats hp many", &["stats.hp", "fits the kind"]),
        ("set --field rat stats mana 1", &["only the fields", "speed"]),
        ("set --field rat armour hp 1", &["only the components", "bag"]),
        ("set --field rat bag count 1", &["INDEX.NAME"]),
        ("set --field rat bag 5.count 1", &["2 elements"]),
        ("set --cell attic 0 1 1 1", &["attic"]),
        ("revert --entity dragon", &["dragon", "does not ship"]),
        ("revert --variable glod", &["glod", "neither"]),
    ];
    for (line, naming) in mistakes {
        project.fails(&format!("{line} fields-high.sav -b fields.tv -o fixed.sav"), naming);
    }
    project.fails("set fields-high.sav --variable a 1 -o fixed.sav", &["--baseline"]);
    project.fails("set moved-part-low.sav -b fields.tv --variable a 1 -o fixed.sav", &["export and import"]);
    project.exits(2, "revert fields-high.sav -b fields.tv -o fixed.sav");
    assert!(!project.path("fixed.sav").exists());
    for input in ["fields-high.sav", "fields.tv"] {
        project.fails(
            &format!("set fields-high.sav -b fields.tv --variable a 1 -o {input}"),
            &["also an input"],
        );
    }
}

#[test]
fn a_generated_world_is_repaired_without_its_generator() {
    let project = crate::generated::played();
    project.ok("revert low.sav -b maps.tv --entity troll -o one.sav");
    project.ok("set one.sav -b maps.tv --field chest gold coins 33 --cell land 0 4 4 0 --cell land 0 -70 9 8 -o two.sav");
    project.ok("revert two.sav -b maps.tv --entity chest --floor land --area 4,4,1,1 -o three.sav");
    for (file, edits) in [("two.sav", json!([33, 0])), ("three.sav", json!([null, GRASS]))] {
        let world = on(&project, "maps.tv");
        world.load(&project.read(file)).unwrap();
        let (land, far) = (world.floor("land").unwrap().layer(0).unwrap(), Rect::new(-80, 0, 16, 16));
        [REGION, far].into_iter().for_each(|square| land.supply(square, &[GRASS; 256]).unwrap());
        assert_eq!((land.get(-70, 9).unwrap(), land.check_terrain(far).unwrap().count()), (8, 0));
        assert_eq!(land.check_terrain(REGION).unwrap().count(), 0);
        let export = project.ok(&format!("export {file}")).json();
        let coins = &export["entities"][0]["components"]["gold"]["fields"]["coins"];
        assert_eq!(
            (json!([coins, land.get(4, 4).unwrap()]), &export["destroyed_keys"]),
            (edits, &json!(null))
        );
    }
}

#[test]
fn what_a_save_carries_along_stays() {
    let (project, folder) = (Project::new(), checkout().join("tests/golden"));
    for (save, maps) in [
        ("aside-low.sav", "maps-2.tv"),
        ("later-optional.sav", "maps-1.tv"),
        ("world-high.sav", "maps-1.tv"),
        ("grown-low.sav", "maps-1.tv"),
    ] {
        [save, maps]
            .into_iter()
            .for_each(|file| _ = project.write(file, std::fs::read(folder.join(file)).unwrap()));
        project.ok(&format!("set {save} -b {maps} --variable added 1 -o fixed.sav"));
        let [before, mut after] =
            [save, "fixed.sav"].map(|file| project.ok(&format!("export {file}")).json());
        after["variables"].as_object_mut().unwrap().remove("added").unwrap();
        for part in ["floors", "variables", "sections", "entities", "events", "tracked", "unknown_chunks"] {
            assert_eq!(before[part], after[part], "{save}: {part}");
        }
        assert_eq!(before["records"]["has_rules"], after["records"]["has_rules"]);
        let aside = |file| project.ok(&format!("info {file} --json")).json()["set_aside"].clone();
        assert_eq!(aside(save), aside("fixed.sav"), "{save}");
    }
}

#[test]
fn the_output_is_sealed_if_the_input_was() {
    let project = with_sealed_files();
    project.ok("set world-low.sav -b maps-1.tv --variable gold 1 -o fixed.sav --key-file key");
    project.ok("set maps-1.tv --variable gold 1 -o maps.tv --key-file key");
    assert_eq!(["fixed.sav", "maps.tv"].map(|file| is_sealed(&project, file)), [true, false]);
}
