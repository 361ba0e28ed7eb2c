//! Packing LDtk's projects.

use serde_json::{Value, json};

use crate::game::Game;
use crate::project::{Project, assert_mentions, each, object};

fn layer(name: &str, kind: &str, contents: Value) -> Value {
    let mut layer =
        json!({ "__identifier": name, "__type": kind, "__cWid": 2, "__cHei": 2, "__gridSize": 8 });
    layer.as_object_mut().unwrap().extend(contents.as_object().unwrap().clone());
    layer
}

fn tile(x: i32, y: i32, index: u32, flips: u8) -> Value {
    json!({ "px": [x, y], "t": index, "f": flips })
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({ "identifier": name, "layerInstances": layers })
}

/// "Items" has the ids from 1 on, and "Cave" the 12 after those.
fn project_with(item_rows: u32, levels: &[Value]) -> Value {
    let tileset = |uid: u32, name: &str, rows: u32| json!({ "uid": uid, "identifier": name, "pxWid": 32, "pxHei": rows * 8, "tileGridSize": 8 });
    let entities = [json!({ "uid": 3, "width": 6, "height": 7 })];
    json!({ "defs": { "tilesets": [tileset(9, "Cave", 3), tileset(2, "Items", item_rows)], "entities": entities }, "levels": levels })
}

fn one_level(layers: &[Value]) -> String {
    project_with(2, &[level("Start", layers)]).to_string()
}

fn walls() -> Value {
    layer(
        "Walls",
        "IntGrid",
        json!({ "intGridCsv": [0, 1, 10, 0], "__tilesetDefUid": 9, "autoLayerTiles": [tile(8, 0, 0, 0)] }),
    )
}

#[test]
fn layers_keep_their_values_flips_and_stacks() {
    let tiles = [tile(0, 0, 0, 1), tile(8, 8, 1, 2), tile(0, 0, 2, 3), tile(0, 0, 3, 0)];
    let top = layer("Props", "Tiles", json!({ "__tilesetDefUid": 2, "gridTiles": tiles }));
    let export = Project::new().write("game.ldtk", one_level(&[top, walls()])).packed("game.ldtk");
    let floor = &export["floors"][0];
    assert_eq!(floor["id"], "game/Start");
    assert_eq!(each(&floor["tilesets"], "first_id"), json!([1, 9]));
    assert_eq!(
        each(&floor["layers"], "name"),
        json!(["Walls.intgrid", "Walls", "Props", "Props#2", "Props#3"])
    );
    let expected: [[[u32; 2]; 2]; 5] = [
        [[0, 1], [10, 0]],
        [[0, 9], [0, 0]],
        [[0x8000_0001, 0], [0, 0x4000_0002]],
        [[0xC000_0003, 0], [0, 0]],
        [[4, 0], [0, 0]],
    ];
    assert_eq!(each(&floor["layers"], "tiles"), json!(expected));
}

#[test]
fn tiles_that_fit_no_cell_become_objects_with_a_warning() {
    let project = Project::new();
    let tiles = [tile(3, 0, 0, 0), tile(-8, 0, 1, 0), tile(0, 16, 2, 1), tile(0, 0, 500, 0)];
    project.write(
        "game.ldtk",
        one_level(&[layer("Vines", "AutoLayer", json!({ "__tilesetDefUid": 2, "autoLayerTiles": tiles }))]),
    );
    assert_mentions(
        &project.ok("pack game.ldtk -o a.tv").err,
        &["3 tiles lie off the grid", "1 tiles lie beyond"],
    );
    let export = project.packed("game.ldtk");
    let placed =
        ["3,0", "-8,0", "0,16"].map(|place| &object(&export, &format!("game/Start#Vines@{place}"))["tile"]);
    assert_eq!(placed, [1, 2, 0x8000_0003_u32]);
    assert_eq!(export["floors"][0]["layers"][0]["tiles"], json!([[0, 0], [0, 0]]));
}

fn with_a_lever() -> String {
    let field = |name, kind, value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let fields = [
        field("delay", "Float", json!(1)),
        field("uses", "Int", json!(2)),
        field("unset", "String", Value::Null),
        field("target", "EntityRef", json!({ "entityIid": "lever-1", "levelIid": "x" })),
        field("path", "Array<Point>", json!([{ "cx": 1, "cy": 0 }])),
    ];
    let lever = json!({ "__identifier": "Lever", "iid": "lever-1", "px": [4, 8], "width": 8, "height": 16, "__pivot": [0.5, 1],
                        "__tile": { "tilesetUid": 9, "x": 8, "y": 8 }, "fieldInstances": fields });
    one_level(&[layer("Things", "Entities", json!({ "entityInstances": [lever] }))])
}

#[test]
fn entities_keep_their_iid_and_fields() {
    let export = Project::new().write("game.json", with_a_lever()).packed(".");
    let expected = json!({ "class": "Lever", "name": "", "layer": "Things", "x": 4.0, "y": 8.0, "width": 8.0, "height": 16.0,
        "rotation": 0.0, "tile": 14, "properties": { "@pivot.x": 0.5, "@pivot.y": 1.0, "delay": 1.0, "uses": 2,
        "target": "lever-1", "path.0.cx": 1, "path.0.cy": 0, "path.count": 1 } });
    assert_eq!(*object(&export, "lever-1"), expected);
}

#[test]
fn a_copied_project_gets_keys_of_its_own_and_a_backup_is_passed_over() {
    let project = Project::new();
    for name in ["a.ldtk", "b.ldtk", "a/backups/monday/a.ldtk"] {
        project.write(name, with_a_lever());
    }
    let export = project.packed(".");
    assert_eq!(each(&export["floors"], "id"), json!(["a/Start", "b/Start"]));
    assert_eq!(object(&export, "lever-1")["properties"]["target"], "lever-1");
    assert_eq!(object(&export, "b/Start#lever-1")["properties"]["target"], "b/Start#lever-1");
}

#[test]
fn old_projects_get_modern_values_and_stand_in_keys() {
    let bat = json!({ "__identifier": "Bat", "defUid": 3, "px": [8, 0] });
    let layers = [
        layer("Things", "Entities", json!({ "entityInstances": [bat] })),
        layer(
            "Props",
            "Tiles",
            json!({ "__tilesetDefUid": 2, "gridTiles": [{ "px": [0, 0], "src": [16, 8] }] }),
        ),
        layer("Walls", "IntGrid", json!({ "intGrid": [{ "coordId": 2, "v": 0 }] })),
    ];
    let export = Project::new().write("old.ldtk", one_level(&layers)).packed("old.ldtk");
    assert_eq!(each(&export["floors"][0]["layers"], "tiles"), json!([[[0, 0], [1, 0]], [[7, 0], [0, 0]]]));
    assert_eq!(object(&export, "old/Start#Bat@8,0")["height"], 7.0);
}

#[test]
fn worlds_and_level_files_are_followed() {
    let project = Project::new();
    let outside =
        json!({ "identifier": "Start", "layerInstances": null, "externalRelPath": "game\\Start.ldtkl" });
    let mut game = project_with(2, &[]);
    game["worlds"] = json!([{ "identifier": "Day", "levels": [outside] }, { "identifier": "Night", "levels": [level("Start", &[])] }]);
    project
        .write("game.ldtk", game.to_string())
        .fails("pack . -o a.tv", &["game.ldtk", "level \"Start\"", "Start.ldtkl"]);
    let export = project.write("game/Start.ldtkl", level("Start", &[walls()]).to_string()).packed(".");
    assert_eq!(each(&export["floors"], "id"), json!(["game/Day/Start", "game/Night/Start"]));
    assert_eq!(export["floors"][0]["layers"][0]["tiles"], json!([[0, 1], [10, 0]]));
}

#[test]
fn a_wrong_value_count_is_refused() {
    let short = layer("Walls", "IntGrid", json!({ "intGridCsv": [1] }));
    let naming = ["game.ldtk", "layer \"Walls\"", "1 values, but 2x2 needs 4"];
    Project::new().write("game.ldtk", one_level(&[short])).fails("pack game.ldtk -o a.tv", &naming);
}

#[test]
fn an_update_renumbers_tiles_but_not_int_grid_values() {
    let project = Project::new();
    for (release, item_rows) in [("v1", 2), ("v2", 3)] {
        project.write("game.ldtk", project_with(item_rows, &[level("Start", &[walls()])]).to_string());
        project.ok(&format!("pack game.ldtk -o {release}.tv"));
    }
    assert_eq!(project.ok("update v1.tv v2.tv -o record --json").json()["changed_cells"], 0);
    let floor = "game/Start";
    Game::start(&project, "v1.tv", &[])
        .set(floor, "Walls", 0, 0, 10)
        .set(floor, "Walls.intgrid", 0, 0, 10)
        .save("a.sav");
    let game = Game::start(&project, "v2.tv", &["record"]).load("a.sav");
    assert_eq!([game.tile(floor, "Walls", 0, 0), game.tile(floor, "Walls.intgrid", 0, 0)], [14, 10]);
}
