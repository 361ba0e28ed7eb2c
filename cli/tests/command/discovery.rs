//! Which files `pack` takes, and what it calls them.

use serde_json::json;

use crate::map::{plain, tileset};
use crate::project::{Project, assert_mentions, each};

fn map() -> String {
    plain(&vec![vec![1]])
}

fn json_map(tile: u32) -> String {
    let layer = json!({ "type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [tile] });
    let tileset =
        json!({ "firstgid": 1, "name": "land", "image": "land.png", "tilecount": 64, "columns": 8 });
    json!({ "infinite": false, "layers": [layer], "tilesets": [tileset], "tilewidth": 16 }).to_string()
}

#[test]
fn a_folder_gives_its_maps_once_and_nothing_else() {
    let project = Project::new();
    project.write("maps/b.v2.tmx", map()).write("maps/east/a.json", json_map(1)).write("outside.tmx", map());
    project.write("maps/land.tsx", tileset("land", 0, 4, 2)).write("maps/land.png", [137, 80]);
    project.write("maps/items.json", "[1, 2]").write("maps/set.json", r#"{"tilewidth": 8}"#);
    project.write("maps/ui.xml", "<ui/>").write("maps/.git/old.tmx", "").write("maps/notes.json", "// later");
    let names =
        ["b.v2.tmx", "east\\a.json", "../outside.tmx", "lost.tmx"].map(|name| json!({ "fileName": name }));
    project.write("maps/all.world", json!({ "maps": names }).to_string());

    let warnings = project.ok("pack maps -o maps/maps.tv").err;
    assert_mentions(&warnings, &["all.world: the map \"lost.tmx\" is missing", "notes.json: passed over"]);
    assert_eq!(warnings.lines().count(), 2);
    let export = project.packed("maps/all.world maps maps/b.v2.tmx");
    assert_eq!(each(&export["floors"], "id"), json!(["../outside", "b.v2", "east/a"]));
}

#[test]
fn a_world_takes_the_maps_that_match_its_patterns() {
    let project = Project::new();
    project.write("x1-y2.tmx", map()).write("x3-y4.tmx", map()).write("menu.tmx", map());
    project.write("all.world", json!({ "patterns": [{ "regexp": "x(\\d+)-y(\\d+)\\.tmx" }] }).to_string());
    assert_eq!(each(&project.packed("all.world")["floors"], "id"), json!(["x1-y2", "x3-y4"]));
}

#[test]
fn a_map_and_its_export_are_one_floor_unless_they_differ() {
    let project = Project::new();
    project.write("maps/a.tmx", map()).write("maps/a.json", json_map(1));
    assert_eq!(each(&project.packed("maps")["floors"], "id"), json!(["a"]));
    project.write("maps/a.json", json_map(2)).fails("pack maps -o out.tv", &["a.json", "a.tmx", "differ"]);
}

#[test]
fn every_broken_map_in_a_folder_is_named() {
    let project = Project::new();
    project
        .write("maps/cut.json", &json_map(1)[..60])
        .write("maps/empty.tmx", "")
        .write("maps/good.tmx", map());
    project.fails("pack maps -o out.tv", &["cut.json: not valid JSON", "empty.tmx"]);
    assert!(!project.path("out.tv").exists());
}

#[test]
fn sources_without_maps_are_refused() {
    let project = Project::new();
    project.write("maps/items.json", "{}");
    project.fails("pack maps -o out.tv", &["no Tiled or LDtk maps in maps"]);
    project.fails("pack maps/items.json -o out.tv", &["items.json", "neither"]);
    project.fails("pack lost -o out.tv", &["lost"]);
}

#[test]
fn the_output_replaces_no_input_and_no_folder() {
    let project = Project::new();
    project.write("maps/a.tmx", map());
    project.fails("pack maps -o ./maps/a.tmx", &["also an input"]);
    project.fails("pack maps -o maps", &["not a regular file"]);
    project.fails("pack maps -o lost/out.tv", &["lost/out.tv"]);
    assert_eq!(project.read("maps/a.tmx"), map().as_bytes());
}
