//! Packing Tiled's maps.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use serde_json::json;

use crate::map::{layer, plain, tileset, tmx};
use crate::project::{Project, assert_mentions, each, object};

const TILES: [u32; 6] = [1, 0, 0x8000_0002, 64, 0xE000_0005, 7];

fn base64_tiles(tiles: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => {
            flate2::write::ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap()
        }
        "gzip" => flate2::write::GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => packed = zstd::encode_all(&bytes[..], 1).unwrap(),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

fn three_by_two(data: &str) -> String {
    tmx(&format!(r#"<layer name="ground" width="3" height="2">{data}</layer>"#))
}

#[test]
fn every_encoding_gives_the_tiles_of_the_file() {
    let project = Project::new();
    let json_map = |data, compression| {
        let layer = json!({ "type": "tilelayer", "name": "ground", "width": 3, "height": 2, "data": data,
                            "encoding": "base64", "compression": compression });
        json!({ "tilewidth": 16, "layers": [layer] }).to_string()
    };
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = base64_tiles(&TILES, compression);
        let element = format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n </data>");
        project.write(&format!("maps/xml{compression}.tmx"), three_by_two(&element));
        project.write(&format!("maps/json{compression}.tmj"), json_map(json!(data), compression));
    }
    let elements = TILES.map(|tile| format!("<tile gid=\"{tile}\"/>")).concat().replace(" gid=\"0\"", "");
    project.write("maps/elements.tmx", three_by_two(&format!("<data>{elements}</data>")));
    project.write("maps/csv.tmx", plain(&TILES.chunks(3).map(<[u32]>::to_vec).collect()));
    project.write("maps/list.json", json_map(json!(TILES), ""));

    let export = project.packed("maps");
    assert_eq!(export["floors"].as_array().unwrap().len(), 11);
    for floor in export["floors"].as_array().unwrap() {
        assert_eq!(floor["layers"][0]["tiles"], json!([TILES[..3], TILES[3..]]), "{}", floor["id"]);
        assert_eq!(floor["active"], true);
    }
}

#[test]
fn layers_are_numbered_in_drawing_order_and_the_oldest_keeps_a_shared_name() {
    let with_id =
        |id: u32, name| layer(name, &vec![vec![id]]).replace("<layer", &format!("<layer id=\"{id}\""));
    let group = format!("<group name=\"g\">{}<group>{}</group></group>", with_id(2, "wall"), with_id(9, ""));
    let map =
        tmx(&[with_id(5, "wall"), "<imagelayer/><objectgroup/>".into(), group, with_id(1, "top")].concat());
    let export = Project::new().write("a.tmx", map).packed("a.tmx");
    let layers = &export["floors"][0]["layers"];
    assert_eq!(each(layers, "name"), json!(["wall#5", "wall", "#9", "top"]));
    assert_eq!(each(layers, "z"), json!([0, 1, 2, 3]));
    assert_eq!(each(layers, "tiles"), json!([[[5]], [[2]], [[9]], [[1]]]));
}

#[test]
fn an_infinite_map_has_sparse_layers() {
    let chunks = r#"<chunk x="-16" y="-2" width="2" height="1">3,0</chunk><chunk x="2000000" y="0" width="1" height="1">4</chunk>"#;
    let layers = format!(
        r#"<layer name="a" width="9" height="9"><data encoding="csv">{chunks}</data></layer>
           <layer name="unused" width="9" height="9"><data encoding="csv"/></layer>"#
    );
    let export =
        Project::new().write("a.tmx", tmx(&layers).replace("<map ", "<map infinite=\"1\" ")).packed("a.tmx");
    assert_eq!(each(&export["floors"][0]["layers"], "cells"), json!([[[-16, -2, 3], [2000000, 0, 4]], []]));
    assert_eq!(each(&export["floors"][0]["layers"], "empty_tile"), json!([0, 0]));
}

#[test]
fn the_tileset_table_covers_files_old_maps_and_collections() {
    let project = Project::new();
    project.write("sets/a.tsx", tileset("from xml", 0, 12, 4));
    project.write(
        "sets/b.json",
        json!({ "name": "from json", "image": "b.png", "tilecount": 6, "columns": 3 }).to_string(),
    );
    let tilesets = r#"<tileset firstgid="1" source="../sets/a.tsx"/><tileset firstgid="13" source="../sets/b.json"/>
        <tileset firstgid="19" name="old" tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="o.png" width="40" height="20"/></tileset>
        <tileset firstgid="27" name="loose" tilecount="2" columns="5"><tile id="0"/><tile id="6"/></tileset>"#;
    let export = project.write("maps/a.tmx", tmx(tilesets)).packed("maps");
    let table = &export["floors"][0]["tilesets"];
    assert_eq!(each(table, "name"), json!(["from xml", "from json", "old", "loose"]));
    assert_eq!(each(table, "first_id"), json!([1, 13, 19, 27]));
    assert_eq!(each(table, "count"), json!([12, 6, 8, 7]));
    assert_eq!(each(table, "columns"), json!([4, 3, 4, 0]));
}

#[test]
fn objects_are_the_same_from_xml_and_json() {
    let project = Project::new();
    let xml = r#"<objectgroup name="things"><object id="4" name="gate" type="door" x="1.5" y="-2" width="3" height="4" rotation="90">
        <properties><property name="hp" type="int" value="-7"/><property name="speed" type="float" value="2"/>
        <property name="open" type="bool" value="true"/><property name="sign">two&#10;lines</property>
        <property name="key" type="object" value="9"/><property name="nobody" type="object" value="0"/>
        <property name="loot" type="class"><properties><property name="gold" type="int" value="5"/></properties></property>
        <property name="stops" type="list"><item type="int" value="3"/><item value="end"/></property>
        </properties><polygon points="0,0 4.5,1"/></object></objectgroup>"#;
    let property = |name, kind, value| json!({ "name": name, "type": kind, "value": value });
    let properties = [
        property("hp", "int", json!(-7)),
        property("speed", "float", json!(2)),
        property("open", "bool", json!(true)),
        property("sign", "string", json!("two\nlines")),
        property("key", "object", json!(9)),
        property("nobody", "object", json!(0)),
        property("loot", "class", json!({ "gold": 5 })),
        property(
            "stops",
            "list",
            json!([{ "type": "int", "value": 3 }, { "type": "string", "value": "end" }]),
        ),
    ];
    let gate = json!({ "id": 4, "name": "gate", "class": "door", "x": 1.5, "y": -2, "width": 3, "height": 4, "rotation": 90,
                       "polygon": [{ "x": 0, "y": 0 }, { "x": 4.5, "y": 1 }], "properties": properties });
    let map = json!({ "tilewidth": 16, "layers": [{ "type": "objectgroup", "name": "things", "objects": [gate] }] });
    project.write("xml/a.tmx", tmx(xml)).write("json/a.json", map.to_string());

    let expected = json!({
        "class": "door", "name": "gate", "layer": "things", "x": 1.5, "y": -2.0, "width": 3.0, "height": 4.0,
        "rotation": 90.0, "tile": 0,
        "properties": {
            "hp": -7, "speed": 2.0, "open": true, "sign": "two\nlines", "key": "a#9", "nobody": "", "loot.gold": 5,
            "stops.0": 3, "stops.1": "end", "stops.count": 2, "@shape": "polygon", "@points": "0,0 4.5,1",
        },
    });
    for folder in ["xml", "json"] {
        let export = project.packed(folder);
        assert_eq!(*object(&export, "a#4"), expected, "{folder}");
        assert_eq!(export["entities"][0]["cluster"], "a");
    }
}

#[test]
fn an_object_inherits_from_its_template_and_its_tile() {
    let project = Project::new();
    let tile = r#"<tile id="2" type="chest"><properties><property name="gold" type="int" value="1"/>
                  <property name="wood" value="oak"/></properties></tile></tileset>"#;
    project.write("items.tsx", tileset("items", 0, 4, 2).replace("</tileset>", tile));
    let template = json!({ "type": "template", "tileset": { "firstgid": 1, "source": "../items.tsx" },
        "object": { "gid": 0x8000_0003_u32, "name": "big", "width": 32,
                    "properties": [{ "name": "gold", "type": "int", "value": 2 }, { "name": "trap", "type": "bool", "value": false }] } });
    project.write("templates/big.tj", template.to_string());
    let objects = r#"<tileset firstgid="65" source="items.tsx"/><objectgroup><object id="1" template="templates/big.tj" x="8">
        <properties><property name="trap" type="bool" value="true"/></properties></object></objectgroup>"#;
    let export = project.write("a.tmx", tmx(&(tileset("land", 1, 64, 8) + objects))).packed("a.tmx");
    let expected = json!({ "class": "chest", "name": "big", "layer": "", "x": 8.0, "y": 0.0, "width": 32.0, "height": 16.0,
        "rotation": 0.0, "tile": 0x8000_0043_u32, "properties": { "gold": 2, "trap": true, "wood": "oak" } });
    assert_eq!(*object(&export, "a#1"), expected);
}

#[test]
fn objects_with_no_id_or_a_repeated_one_are_all_kept() {
    let project = Project::new();
    let objects =
        r#"<objectgroup><object id="3" name="a"/><object name="b"/><object id="3" name="c"/></objectgroup>"#;
    project.write("a.tmx", tmx(objects));
    assert_mentions(&project.ok("pack a.tmx -o a.tv").err, &["warning: a.tmx", "share the ids {3}"]);
    let export = project.packed("a.tmx");
    assert_eq!(["a#3", "a#4", "a#3~2"].map(|key| &object(&export, key)["name"]), ["a", "b", "c"]);
}

#[test]
fn maps_as_windows_and_macos_save_them_pack_like_clean_ones() {
    let project = Project::new();
    let map = |source: &str| {
        let sign = "<objectgroup><object id=\"1\"><properties><property name=\"sign\">a\nb</property></properties></object></objectgroup>";
        tmx(&format!(
            "<tileset firstgid=\"1\" source=\"{source}\"/>\n{}{sign}",
            layer("ground", &vec![vec![1, 2], vec![3, 4]])
        ))
    };
    let set = tileset("land", 0, 4, 2);
    project.write("clean/my maps/café.tmx", map("../sets é/land.tsx")).write("clean/sets é/land.tsx", &set);
    project.ok("pack clean -o clean.tv");

    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    project.write("windows/my maps/café.TMX", windows(&map("..\\Sets É\\land.tsx")));
    project.write("windows/sets é/LAND.TSX", windows(&set));
    project
        .write("macos/my maps/cafe\u{301}.tmx", map("../sets é/land.tsx"))
        .write("macos/sets e\u{301}/land.tsx", &set);
    project.write("macos/my maps/._cafe\u{301}.tmx", [0, 5, 22, 7]);
    let utf16: Vec<u8> =
        windows(&map("../sets é/land.tsx")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("notepad/my maps/café.tmx", utf16).write("notepad/sets é/land.tsx", &set);
    for folder in ["windows", "macos/", "./notepad"] {
        project.ok(&format!("pack {folder} -o other.tv"));
        assert_eq!(project.read("other.tv"), project.read("clean.tv"), "{folder}");
    }
}

#[test]
fn a_broken_map_is_refused_with_its_name_and_the_cause() {
    let base64 = |tiles: &[u32], compression: &str| {
        let data = base64_tiles(tiles, compression);
        three_by_two(&format!("<data encoding=\"base64\" compression=\"{compression}\">{data}</data>"))
    };
    let nested = |open: &str, close: &str| open.repeat(20_000) + &close.repeat(20_000);
    let deep_property =
        nested("<properties><property name=\"p\" type=\"class\">", "</property></properties>");
    let cases = [
        (tmx(r#"<tileset firstgid="1" source="sets/lost.tsx"/>"#), "tileset sets/lost.tsx"),
        (tmx(r#"<tileset firstgid="1" source="bad.tmx"/>"#), "not a <tileset>"),
        (tmx(r#"<tileset firstgid="1" source="loop.tsx"/>"#), "cannot refer to another"),
        (
            tmx(r#"<objectgroup><object id="2" template="lost.tx"/></objectgroup>"#),
            "object 2: template lost.tx",
        ),
        (tmx(r#"<objectgroup><object template="loop.tx"/></objectgroup>"#), "cannot refer to another"),
        (tmx(r#"<objectgroup><object x="1,5"/></objectgroup>"#), "line 3: \"1,5\" is not a valid x"),
        (
            three_by_two(r#"<data encoding="csv">1,2,3,4,5</data>"#),
            "\"ground\": it has 5 tiles, but 3x2 needs 6",
        ),
        (three_by_two(r#"<data encoding="csv">1,2,-3,4,5,6</data>"#), "tile 3 is \"-3\""),
        (three_by_two(r#"<data encoding="base64" compression="zlib">AAAA</data>"#), "zlib data is damaged"),
        (base64(&[0; 100_000], "zstd"), "more than the 6 tiles"),
        (base64(&TILES, "lzma"), "\"lzma\" is unknown"),
        (
            base64(&TILES, "").replace("\"3\"", "\"1000000\"").replace("\"2\"", "\"1000000\""),
            "limit of 1073741824 bytes",
        ),
        (tmx(&nested("<group>", "</group>")), "groups are nested deeper"),
        (
            tmx(&format!("<objectgroup><object>{deep_property}</object></objectgroup>")),
            "properties are nested deeper",
        ),
        (tmx(&layer(&"é".repeat(600), &vec![vec![1]])), "the limit is 1024"),
        (tmx("").replace("<map", "<!DOCTYPE map [<!ENTITY a \"b\">]><map"), "entity declarations"),
        (tmx("").replace("</map>", ""), "not valid XML"),
        (String::new(), "not valid XML or JSON"),
    ];
    let project = Project::new();
    project.write("loop.tsx", r#"<tileset source="loop.tsx"/>"#);
    project
        .write("loop.tx", r#"<template><object template="loop.tx"/></template>"#)
        .write("out.tv", "as it was");
    for (map, cause) in cases {
        project.write("bad.tmx", map).fails("pack bad.tmx -o out.tv", &["bad.tmx", cause]);
    }
    project
        .write("bad.tmx", b"<map name=\"caf\xe9\"/>")
        .fails("pack bad.tmx -o out.tv", &["bad.tmx", "UTF-8"]);
    assert_eq!(project.read("out.tv"), b"as it was");
}
