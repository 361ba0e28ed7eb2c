//! Files as the editors write them, with their stale numbers, copies and special cases.

use serde_json::{Value, json};

use crate::game::Game;
use crate::map::{layer, tileset, tmx};
use crate::project::{Project, assert_mentions, each, object};

/// What the tile that a player placed in the first map is in the second. The cell is shipped as 0.
fn carried(tile: u32, [old, new]: [String; 2]) -> u32 {
    let project = Project::new();
    project.write("v1/m.tmx", tmx(&old)).write("v2/m.tmx", tmx(&new));
    for line in ["pack v1 -o v1.tv", "pack v2 -o v2.tv", "update v1.tv v2.tv -o record"] {
        project.ok(line);
    }
    Game::start(&project, "v1.tv", &[]).set("m", "ground", 0, 0, tile).save("save");
    Game::start(&project, "v2.tv", &["record"]).load("save").tile("m", "ground", 0, 0)
}

fn ground(tile: u32) -> String {
    layer("ground", &vec![vec![0, tile]])
}

#[test]
fn the_next_first_id_corrects_a_stale_tile_count() {
    let map = |size: u32| {
        tileset("a", 1, size, 4) + &tileset("b", size + 1, 8, 4) + &tileset("c", size + 17, 8, 4) + &ground(1)
    };
    assert_eq!(carried(20, [map(8), map(12)]), 24);
}

#[test]
fn a_tile_that_the_map_shows_corrects_a_stale_image_size() {
    let map = |count, shown| tileset("a", 1, count, 4) + &ground(shown);
    assert_eq!(carried(11, [map(12, 11), map(4, 11)]), 11);
    assert_eq!(carried(11, [map(12, 1), map(4, 1)]), 0);
}

#[test]
fn a_tile_that_is_deleted_from_its_collection_is_set_aside() {
    let map = |first: u32, ids: &[u32]| {
        let tile = |id| format!(r#"<tile id="{id}"><image source="{id}.png"/></tile>"#);
        let tiles = String::from_iter(ids.iter().map(tile));
        format!(r#"<tileset firstgid="{first}" name="props">{tiles}</tileset>{}"#, ground(first))
    };
    let maps = || [map(1, &[0, 3, 5, 8]), map(21, &[0, 5, 8])];
    assert_eq!([4, 6].map(|tile| carried(tile, maps())), [0, 26]);
}

fn ldtk(layer: Value) -> Value {
    let mut full = json!({ "__identifier": "L", "__cWid": 2, "__cHei": 1, "__gridSize": 8 });
    full.as_object_mut().unwrap().extend(layer.as_object().unwrap().clone());
    let tileset = json!({ "uid": 1, "identifier": "T", "__cWid": 2, "__cHei": 2, "tileGridSize": 8 });
    json!({ "defs": { "tilesets": [tileset] }, "levels": [{ "identifier": "A", "layerInstances": [full] }] })
}

#[test]
fn the_backups_and_the_export_of_an_ldtk_project_are_passed_over() {
    let mut game = ldtk(json!({ "__type": "Entities" }));
    game["backupRelPath"] = "../old".into();
    let project = Project::new();
    for path in ["maps/game.json", "maps/game/backups/b/game.json", "old/id_2025-03-04_05-06-07/game.json"] {
        project.write(path, game.to_string());
    }
    project.write("maps/game/tiled/A.tmx", tmx("")).write("old/ruin.tmx", tmx(""));
    assert_eq!(each(&project.packed(".")["floors"], "id"), json!(["maps/game/A", "old/ruin"]));
}

#[test]
fn an_ldtk_entity_moves_with_its_layer_and_keeps_its_key() {
    let entities = json!([{ "__identifier": "Box", "px": [16, 0] }]);
    let layer = json!({ "__type": "Entities", "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2, "entityInstances": entities });
    let export = Project::new().write("g.ldtk", ldtk(layer).to_string()).packed(".");
    let found = object(&export, "g/A#Box@16,0");
    assert_eq!([&found["x"], &found["y"]], [19.0, -2.0]);
}

#[test]
fn a_null_ldtk_tile_is_left_out() {
    let tiles = json!([{ "px": [0, 0], "src": [0, 0], "t": null }, { "px": [8, 0], "src": [8, 0] }]);
    let project = Project::new();
    let layer = json!({ "__type": "AutoLayer", "__tilesetDefUid": 1, "autoLayerTiles": tiles });
    project.write("g.ldtk", ldtk(layer).to_string());
    assert_mentions(&project.ok("pack . -o g.tv").err, &["null"]);
    assert_eq!(project.packed(".")["floors"][0]["layers"][0]["tiles"], json!([[0, 2]]));
}

#[test]
fn a_map_of_automapping_rules_is_passed_over() {
    let project = Project::new();
    project.write("town.tmx", tmx(""));
    project.write("rules.tmx", tmx(r#"<tileset firstgid="1" source=":/automap-tiles.tsx"/>"#));
    assert_eq!(each(&project.packed(".")["floors"], "id"), json!(["town"]));
}

#[test]
fn an_export_may_round_differently() {
    let export = |x: f64| {
        let object = json!({ "id": 1, "x": x, "polygon": [{ "x": 2.0 / 3.0, "y": 0 }] });
        json!({ "tilewidth": 16, "layers": [{ "type": "objectgroup", "objects": [object] }] }).to_string()
    };
    let project = Project::new();
    let objects =
        r#"<objectgroup><object id="1" x="33.3333"><polygon points="0.666667,0"/></object></objectgroup>"#;
    project.write("a.tmx", tmx(objects)).write("a.json", export(100.0 / 3.0)).ok("pack . -o a.tv");
    project.write("a.json", export(33.34)).fails("pack . -o a.tv", &["differ"]);
}

#[test]
fn an_object_replaces_a_class_whole_and_inherits_paths_as_seen_from_its_map() {
    let class = |member: &str| {
        format!(
            r#"<property name="stats" type="class"><properties>
               <property name="{member}" type="int" value="1"/></properties></property>"#
        )
    };
    let sound = r#"<property name="sound" type="file" value="bell.ogg"/>"#;
    let template =
        format!("<template><object><properties>{sound}{}</properties></object></template>", class("old"));
    let objects = format!(
        r#"<objectgroup><object id="1" template="../kit/t.tx"><properties>{}</properties></object></objectgroup>"#,
        class("new")
    );
    let export = Project::new().write("kit/t.tx", template).write("maps/a.tmx", tmx(&objects)).packed(".");
    assert_eq!(
        object(&export, "maps/a#1")["properties"],
        json!({ "sound": "../kit/bell.ogg", "stats.new": 1 })
    );
}

#[test]
fn a_worlds_pattern_may_look_ahead() {
    let world = json!({ "patterns": [{ "regexp": r"^(?!x)\w(\d)(\d)\.tmx" }] });
    let project = Project::new();
    project.write("w.world", world.to_string()).write("a12.tmx", tmx("")).write("x12.tmx", tmx(""));
    assert_eq!(each(&project.packed("w.world")["floors"], "id"), json!(["a12"]));
}
