//! The description of the maps that a pack holds.

use std::ffi::{CStr, c_char};
use std::ptr::null_mut;

use serde_json::{Value as Json, json};
use tilevault::*;

use crate::game::{Game, c, check, get};
use crate::map::{layer, tmx};
use crate::project::{Project, assert_mentions, each, object};

const TILESET: &str = r#"<tileset name="land" tilewidth="16" tileheight="8" margin="1" spacing="2" columns="4" tilecount="8">
    <image source="land.png"/>
    <tile id="1" type="Water"><properties><property name="deep" type="bool" value="true"/></properties>
      <objectgroup><object id="1" x="1" y="2"><polygon points="0,0 4,4"/></object></objectgroup>
      <animation><frame tileid="1" duration="10"/><frame tileid="6" duration="30"/></animation></tile></tileset>"#;

fn town(music: &str) -> Project {
    let map = tmx(&format!(
        r#"<properties><property name="music" type="file" value="{music}"/></properties>
           <tileset firstgid="1" source="../art/land.tsx"/><objectgroup name="o"><object id="1" type="Water"/></objectgroup>
           <group opacity="0.5" parallaxx="2"><properties><property name="floor" type="int" value="3"/></properties>{}</group>"#,
        layer("ground", &vec![vec![1, 2]])
    ));
    let members = json!([
        { "name": "deep", "type": "bool", "value": false },
        { "name": "flow", "type": "class", "propertyType": "Flow", "value": { "x": 2 } },
    ]);
    let flow = ["x", "y"].map(|name| json!({ "name": name, "type": "float", "value": 1 }));
    let classes = json!([{ "name": "Water", "members": members }, { "name": "Flow", "members": flow }]);
    let world = json!({
        "maps": [{ "fileName": "a.tmx", "x": -32, "y": 5 }],
        "patterns": [{ "regexp": r"b(\d)_(\d)", "multiplierX": 10, "multiplierY": 20, "offsetY": 1 }],
    });
    let project = Project::new();
    project.write("game.tiled-project", json!({ "folders": ["game"], "propertyTypes": classes }).to_string());
    project.write("game/art/land.tsx", TILESET).write("game/maps/w.world", world.to_string());
    project.write("game/maps/a.tmx", &map).write("game/maps/b2_3.tmx", &map).ok("pack game -o game.tv");
    project
}

#[track_caller]
fn assert_has(properties: &Json, wanted: Json) {
    for (name, value) in wanted.as_object().unwrap() {
        assert_eq!(&properties[name], value, "{name} in {properties}");
    }
}

#[test]
fn a_tiled_map_is_described_with_its_world_and_its_projects_defaults() {
    let project = town("rain.ogg");
    let export = project.ok("export game.tv").json();
    let (floors, tilesets) = (&export["maps"]["floors"], &export["maps"]["tilesets"]);
    assert_has(
        &floors["maps/a"]["properties"],
        json!({ "music": "maps/rain.ogg", "@world": "maps/w", "@world.x": -32 }),
    );
    assert_has(
        &floors["maps/b2_3"]["properties"],
        json!({ "@world.x": 20, "@world.y": 61, "@tile_width": 16 }),
    );
    assert_has(&floors["maps/a"]["layers"][0], json!({ "@kind": "objects", "@objects.0": "maps/a#1" }));
    assert_has(&floors["maps/a"]["layers"][1], json!({ "@z": 0, "@parallax.x": 2.0, "floor": 3 }));
    assert_eq!(tilesets.as_array().unwrap().len(), 1);
    let tile = &tilesets[0]["tiles"]["1"];
    assert_has(tile, json!({ "@class": "Water", "deep": true, "flow.x": 2.0, "flow.y": 1.0 }));
    assert_has(
        tile,
        json!({ "@shapes.0.y": 2.0, "@shapes.0.shape": "polygon", "@shapes.0.points": "0,0 4,4" }),
    );
    assert_has(&object(&export, "maps/a#1")["properties"], json!({ "deep": false }));
    assert_mentions(&project.ok("info game.tv").out, &["maps"]);
}

#[test]
fn a_json_map_is_described_and_a_bad_property_is_only_a_warning() {
    let map = json!({
        "type": "map", "tilewidth": 8, "backgroundcolor": "#102030",
        "properties": [{ "name": "bad", "type": "int", "value": "x" }, { "name": "good", "type": "int", "value": 1 }],
        "layers": [{ "type": "imagelayer", "image": "sky.png", "visible": false, "repeatx": true, "offsety": 4 }],
    });
    let project = Project::new();
    assert_mentions(&project.write("in/m.tmj", map.to_string()).ok("pack . -o m.tv").err, &["bad"]);
    let map = &project.packed(".")["maps"]["floors"]["in/m"];
    assert_has(&map["properties"], json!({ "good": 1, "@class": null, "@background": 0xFF10_2030_u32 }));
    assert_has(
        &map["layers"][0],
        json!({ "@image": "in/sky.png", "@visible": false, "@repeat.x": true, "@offset.y": 4.0 }),
    );
}

#[test]
fn a_tile_of_a_collection_may_show_part_of_its_image_whatever_the_letter_case() -> Result {
    let tile = r#"<tile id="4" x="1" y="2" width="9" height="5"><image source="Tree.PNG" width="12" height="20"/></tile>"#;
    let project = Project::new();
    project.write("m.tmx", tmx(&format!(r#"<tileset firstgid="1" name="t">{tile}</tileset>"#)));
    project.write("tree.png", "").ok("pack . -o game.tv");
    let info = started(&project)?.floor("m")?.map_info()?;
    let Picture { image, x, y, width, height, .. } = info.picture(5, 0)?;
    assert_eq!((&*image.to_lowercase(), x, y, width, height), ("tree.png", 1, 2, 9, 5));
    assert!(project.path(image).exists() && info.picture(4, 0).is_err());
    Ok(())
}

#[test]
fn an_ldtk_level_is_described() {
    let tileset = json!({
        "uid": 1, "identifier": "T", "relPath": "t.png", "__cWid": 2, "__cHei": 2, "tileGridSize": 8,
        "enumTags": [{ "enumValueId": "Solid", "tileIds": [3] }],
    });
    let tile = json!({ "px": [0, 0], "t": 3 });
    let walls = json!({
        "__identifier": "Walls", "__type": "IntGrid", "__cWid": 1, "__cHei": 1, "__gridSize": 8, "layerDefUid": 2,
        "__tilesetDefUid": 1, "intGridCsv": [4], "autoLayerTiles": [tile, tile],
    });
    let song = json!({ "__identifier": "song", "__type": "FilePath", "__value": "../a.ogg" });
    let level = |name| json!({ "identifier": name, "iid": name, "pxWid": 24, "fieldInstances": [song], "layerInstances": [walls] });
    let game = json!({
        "worldLayout": "LinearHorizontal", "levels": [level("A"), level("B")],
        "defs": { "tilesets": [tileset], "layers": [{ "uid": 2, "intGridValues": [{ "value": 4, "identifier": "lava" }] }] },
    });
    let maps = &Project::new().write("in/g.ldtk", game.to_string()).packed(".")["maps"];
    let level = &maps["floors"]["in/g/B"];
    assert_has(&level["properties"], json!({ "@iid": "B", "@world.x": 24, "song": "a.ogg" }));
    assert_eq!(each(&level["layers"], "@kind"), json!(["values", "tiles", "tiles"]));
    assert_eq!(each(&level["layers"], "@z"), json!([0, 1, 2]));
    assert_has(&level["layers"][0], json!({ "@value_names.4": "lava" }));
    assert_has(&maps["tilesets"][0]["properties"], json!({ "@image": "in/t.png" }));
    assert_has(&maps["tilesets"][0]["tiles"]["3"], json!({ "@tags.0": "Solid" }));
}

#[test]
fn a_game_reads_properties_and_pictures_in_c() {
    let project = town("rain.ogg");
    let game = Game::start(&project, "game.tv", &[]);
    let (floor, flipped) = (game.floor("maps/a"), 0x8000_0002);
    let mut text = [0 as c_char; 32];
    unsafe {
        assert_eq!(get(|out| tv_map_count_layers(floor, out)), 2);
        assert_eq!(get(|out| tv_map_get_int(floor, TV_SUBJECT_TILESET, 0, c("@margin").as_ptr(), out)), 1);
        assert_eq!(get(|out| tv_map_get_float(floor, TV_SUBJECT_LAYER, 1, c("floor").as_ptr(), out)), 3.0);
        assert!(get(|out| tv_map_get_bool(floor, TV_SUBJECT_TILE, flipped, c("deep").as_ptr(), out)));
        let music = c("music");
        assert_eq!(
            get(|out| tv_map_get_type(floor, TV_SUBJECT_MAP, 0, music.as_ptr(), out)),
            TV_VALUE_STRING
        );
        check(tv_map_get_string(floor, TV_SUBJECT_MAP, 0, music.as_ptr(), text.as_mut_ptr(), 32, null_mut()));
        assert_eq!(CStr::from_ptr(text.as_ptr()), c"maps/rain.ogg");
        let names = get(|out| tv_map_list_properties(floor, TV_SUBJECT_TILE, 1, out));
        assert_eq!(get(|out| tv_names_count(names, out)), 0);
        check(tv_names_destroy(names));
        for (subject, index, status) in [
            (TV_SUBJECT_MAP, 0, TV_ERROR_WRONG_TYPE),
            (TV_SUBJECT_TILE, 0, TV_ERROR_NOT_FOUND),
            (TV_SUBJECT_LAYER, 2, TV_ERROR_OUT_OF_BOUNDS),
            (9, 0, TV_ERROR_INVALID_ARGUMENT),
        ] {
            assert_eq!(tv_map_get_int(floor, subject, index, music.as_ptr(), &mut 0), status);
        }

        let mut picture: tv_picture = std::mem::zeroed();
        for (time, corner) in [(9, (19, 1)), (10, (37, 11)), (40, (19, 1))] {
            check(tv_map_get_picture(floor, flipped, time, &mut picture, text.as_mut_ptr(), 32, null_mut()));
            assert_eq!(((picture.x, picture.y), picture.height, picture.flips), (corner, 8, TV_FLIP_X));
        }
        assert_eq!(CStr::from_ptr(text.as_ptr()), c"art/land.png");
        assert_eq!(
            tv_map_get_picture(floor, 0, 0, &mut picture, text.as_mut_ptr(), 32, null_mut()),
            TV_ERROR_NOT_FOUND
        );
    }
}

fn started(project: &Project) -> Result<World> {
    let world = World::new()?;
    world.load_baseline(&project.read("game.tv")).map(|()| world)
}

#[test]
fn the_description_stays_with_the_baseline_and_out_of_saves() -> Result {
    let (rain, wind) = (town("rain.ogg"), town("wind.ogg"));
    let (world, other) = (started(&rain)?, started(&wind)?);
    let music = || world.floor("maps/a")?.map_info()?.property::<String>(Subject::Map, "music");
    assert_eq!(world.hash()?, other.hash()?);
    for level in [Level::None, Level::Low, Level::High] {
        for options in [SaveOptions::new(level), SaveOptions::new(level).standalone()] {
            assert_eq!(world.save(options.clone())?, other.save(options.clone())?);
            world.load(&world.save(options)?)?;
            assert_eq!(music()?, "maps/rain.ogg");
        }
    }
    world.load(&wind.read("game.tv"))?;
    world.checkpoint()?;
    world.restore(&other.snapshot()?)?;
    assert_eq!(world.snapshot()?.map_info("maps/a"), Some(&*started(&rain)?.floor("maps/a")?.map_info()?));
    world.undo()?;
    assert_eq!(music()?, "maps/rain.ogg");
    world.reset()?;
    assert_eq!(music()?, "maps/rain.ogg");
    assert!(world.floor("maps/a")?.set_map_info(MapInfo::default()).is_err());
    assert!(world.save(SaveOptions::new(Level::Low).with_map_info()).is_err());
    Ok(())
}

#[test]
fn a_description_counts_against_the_limits_of_a_load() -> Result {
    let world = World::new()?;
    let mut info = MapInfo::default();
    info.layers = vec![Properties::new(); 10_000];
    world.create_floor("a")?.set_map_info(info)?;
    let pack = world.save(SaveOptions::new(Level::High).with_map_info())?;
    let mut limits = Limits::default();
    limits.decoded_bytes = 1 << 20;
    assert_eq!(
        world.load_with(&pack, &LoadOptions::new().limits(limits)).err().unwrap().kind(),
        ErrorKind::TooLarge
    );
    Ok(())
}
