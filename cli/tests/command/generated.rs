//! The command on saves of generated worlds.

use serde_json::json;
use tilevault::{Field, FieldKind, Keep, Layer, Level, RESERVED_TILE, Rect, SaveOptions, TypeInfo, World};

use crate::inspect::rendered;
use crate::project::{Project, assert_mentions, each};

pub const REGION: Rect = Rect::new(0, 0, 16, 16);
pub const GRASS: u32 = 1;

/// The baseline ships these edits, in the top row. `GRASS` is no edit.
fn release(project: &Project, file: &str, shipped: [u32; 2]) -> (World, Layer) {
    let world = World::new().unwrap();
    let layer = world.create_floor("land").unwrap().create_generated_layer(0, Keep::Edits).unwrap();
    layer.supply(REGION, &[GRASS; 256]).unwrap();
    layer.write(Rect::new(0, 0, 2, 1), &shipped).unwrap();
    project.write(file, world.save(SaveOptions::new(Level::High).standalone()).unwrap());
    world.set_baseline(&world.snapshot().unwrap()).unwrap();
    (world, layer)
}

/// Writes `maps.tv`, `start.sav` with no edit, a save at each level, and `later.sav`.
pub fn played() -> Project {
    let project = Project::new();
    let (world, layer) = release(&project, "maps.tv", [5, GRASS]);
    let save = |file, level| _ = project.write(file, world.save(level).unwrap());
    let gold = TypeInfo::of::<u32>("gold").field(Field::new("coins", FieldKind::U32, 0));
    let gold = world.register_type(gold).unwrap().typed::<u32>().unwrap();
    let lock = world.register::<u8>("lock").unwrap();
    let [chest, troll, _] = ["chest", "troll", "tree"].map(|key| {
        let entity = world.supply_entity("0,0", key).unwrap();
        gold.supply(entity, 50).and_then(|()| lock.supply(entity, 1)).map(|()| entity).unwrap()
    });
    save("start.sav", Level::Low);

    layer.write(Rect::new(0, 0, 2, 1), &[GRASS, 0]).unwrap();
    layer.pin(Rect::new(3, 2, 1, 1)).unwrap();
    gold.set(chest, 20).unwrap();
    lock.remove(chest).unwrap();
    world.destroy_entity(troll).unwrap();
    save("none.sav", Level::None);
    save("low.sav", Level::Low);
    save("high.sav", Level::High);

    layer.pin(Rect::new(1, 0, 1, 1)).unwrap();
    gold.set(chest, 0).unwrap();
    save("later.sav", Level::Low);
    project
}

#[test]
fn info_and_verify_know_generated_layers_and_entities() {
    let project = played();
    project.ok("verify maps.tv none.sav low.sav high.sav");
    let facts = [
        "floor \"land\", z 0, keeps edits: 3 cells, 1 pin",
        "1 of the entities, of which only the edits are saved",
        "destroyed     1 key",
    ];
    assert_mentions(&project.ok("info high.sav").out, &facts);
    let info = project.ok("info --json high.sav").json();
    assert_eq!(
        info["generated_layers"],
        json!([{"floor": "land", "z": 0, "keep": "edits", "cells": 3, "pins": 1}])
    );
    assert_eq!([&info["generated_entities"], &info["destroyed_keys"]], [1, 1]);
}

#[test]
fn export_has_null_where_the_terrain_shows_again() {
    let project = played();
    for file in ["none.sav", "low.sav", "high.sav"] {
        let export = project.ok(&format!("export {file}")).json();
        let layer = &export["floors"][0]["layers"][0];
        assert_eq!(layer["generated"], "edits");
        assert_eq!(layer["cells"], json!([[0, 0, null], [1, 0, 0], [3, 2, GRASS]]));
        assert_eq!(layer["pins"], json!([[3, 2, true]]));
        assert_eq!(each(&export["entities"], "key"), json!(["chest"]));
        let chest = &export["entities"][0];
        assert_eq!(chest["generated"], true);
        assert_eq!(chest["components"]["gold"]["fields"], json!({"coins": 20}));
        assert_eq!(chest["components"].get("lock"), Some(&json!(null)));
        assert_eq!(export["destroyed_keys"], json!([{"key": "troll", "cluster": "0,0"}]));

        let loaded = project.ok(&format!("export {file} -b maps.tv")).json();
        assert_eq!(loaded["floors"][0]["layers"][0]["cells"], json!([[1, 0, 0], [3, 2, GRASS]]));
    }
}

#[test]
fn diff_tells_the_terrain_from_a_tile_and_from_what_is_shipped() {
    let project = played();
    let entities = [
        "entity chest components gold: generated -> {\"version\":0,\"enabled\":true,\"fields\":{\"coins\":20}}\n",
        "entity chest components lock: generated -> {\"change\":\"removed\"}\n",
        "entity troll destroyed: false -> true\n",
    ];
    let loaded = project.exits(1, "diff maps.tv high.sav").out;
    assert_mentions(&loaded, &["0,0: 5 -> terrain\n", "1,0: terrain -> 0\n", "3,2: unpinned -> pinned\n"]);
    assert_mentions(&loaded, &entities);
    let alone = project.exits(1, "diff start.sav high.sav").out;
    assert_mentions(
        &alone,
        &["0,0: shipped -> terrain\n", "1,0: shipped -> 0\n", "3,2: shipped -> pinned\n"],
    );
    assert_mentions(&alone, &entities);

    let report = project.exits(1, "diff maps.tv high.sav --json").json();
    assert_eq!(report["layers"][0]["cells"][0], json!({"x": 0, "y": 0, "before": 5, "after": "terrain"}));
    project.ok("diff none.sav high.sav");
    project.ok("diff none.sav low.sav -b maps.tv");
}

#[test]
fn diff_shows_a_new_pin_on_an_old_edit_and_a_component_by_field() {
    let lines = "floor land, z 0: 1 pin\n  1,0: unpinned -> pinned\nentity chest components gold fields coins: 20 -> 0\n";
    assert_eq!(played().exits(1, "diff low.sav later.sav -b maps.tv").out, lines);
}

#[test]
fn render_draws_the_edits_and_leaves_the_terrain_empty() {
    let project = played();
    for arguments in ["low.sav -b maps.tv", "none.sav", "high.sav"] {
        let cell = rendered(&project, arguments);
        let cells = (0..3).flat_map(|y| (0..4).map(move |x| (x, y)));
        let framed = Vec::from_iter(cells.filter(|&(x, y)| cell(x, y)[0] == [255, 0, 0]));
        assert_eq!(framed, [(0, 0), (1, 0), (3, 2)], "{arguments}");
        let untouched = [cell(2, 0)[1], cell(0, 1)[1]];
        assert_eq!(cell(0, 0)[1], untouched[0], "{arguments}");
        assert!(!untouched.contains(&cell(1, 0)[1]) && !untouched.contains(&cell(3, 2)[1]), "{arguments}");
    }
}

#[test]
fn check_names_the_terrain_in_a_conflict() {
    let project = played();
    release(&project, "v2.tv", [6, 7]);
    project.ok("update maps.tv v2.tv -o v2.tvu");
    let text = project.exits(1, "check high.sav -b v2.tv -u v2.tvu").out;
    let conflicts = [
        "0,0: was 5, the update has 6, the player terrain",
        "1,0: was terrain, the update has 7, the player 0",
    ];
    assert_mentions(&text, &conflicts);
    let report = project.exits(1, "check high.sav -b v2.tv -u v2.tvu --json");
    assert_eq!(each(&report.json()[0]["conflicts"], "old"), json!([5, null]));
    assert!(!report.out.contains(&RESERVED_TILE.to_string()));
}

#[test]
fn update_follows_a_generated_layer_by_the_edits_that_it_ships() {
    let project = Project::new();
    let releases =
        [("v1.tv", "land", Keep::Edits), ("v2.tv", "isle", Keep::Edits), ("v3.tv", "isle", Keep::Squares)];
    for (file, floor, keep) in releases {
        let world = World::new().unwrap();
        let layer = world.create_floor(floor).unwrap().create_generated_layer(0, keep).unwrap();
        layer.supply(REGION, &[GRASS; 256]).unwrap();
        layer.write(REGION, &Vec::from_iter(2..258u32)).unwrap();
        // A floor that differs is not matched by equality.
        layer.set(0, 0, floor.as_bytes()[0].into()).unwrap();
        project.write(file, world.save(Level::High).unwrap());
    }
    assert_mentions(&project.ok("update v1.tv v2.tv -o a.tvu").out, &["floor land isle"]);
    // What a layer keeps does not move its cells.
    let ran = project.ok("update v2.tv v3.tv -o b.tvu");
    assert!(!(ran.out + &ran.err).contains("offset"));
    assert_eq!(project.ok("export b.tvu").json()["update"]["rules"], json!([]));
}
