//! The editors' own samples, and two releases of Tuxemon.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tilevault::*;

use crate::game::{Game, c, get};
use crate::project::{Project, checkout, each, quoted};

const RELEASES: [&str; 2] = ["tuxemon.old", "tuxemon"];
const FLIPPED: u32 = 0x8000_0000;

fn shared(path: &str) -> PathBuf {
    let root = std::env::var_os("TILEVAULT_SHARED").map_or(checkout().join("../shared"), PathBuf::from);
    fs::canonicalize(root.join(path)).unwrap_or_else(|error| panic!("{path} in {}: {error}", root.display()))
}

fn tuxemon_maps(release: &str) -> PathBuf {
    shared(&format!("games/{release}/mods/tuxemon/maps"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Each floor's layers as `[z, rows]`, from the file of a separate converter.
fn converted(release: &str) -> BTreeMap<String, Value> {
    let mut file =
        flate2::read::GzDecoder::new(fs::File::open(shared(&format!("worlds/{release}.world.gz"))).unwrap());
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).unwrap();
    let input = &mut &bytes[4..];
    let number = |input: &mut &[u8]| u32::from_le_bytes(input.split_off(..4).unwrap().try_into().unwrap());
    let mut floors = BTreeMap::new();
    for _ in 0..number(input) {
        let length = number(input) as usize;
        let id = String::from_utf8(input.split_off(..length).unwrap().to_vec()).unwrap();
        assert_eq!(number(input), 0, "the background");
        let layers = (0..number(input)).map(|_| {
            let [z, width, height] = [(); 3].map(|()| number(input));
            json!([
                z,
                (0..height).map(|_| (0..width).map(|_| number(input)).collect::<Value>()).collect::<Value>()
            ])
        });
        floors.insert(id, layers.collect());
    }
    floors
}

#[test]
#[ignore = "needs shared/"]
fn tuxemon_packs_to_the_tiles_of_a_separate_converter() {
    for release in RELEASES {
        let export = Project::new().packed(&quoted(&tuxemon_maps(release)));
        let expected = converted(release);
        assert_eq!(list(&export["floors"]).len(), expected.len());
        for floor in list(&export["floors"]) {
            let layers: Value =
                list(&floor["layers"]).iter().map(|layer| json!([layer["z"], layer["tiles"]])).collect();
            assert!(layers == expected[floor["id"].as_str().unwrap()], "{release}: {}", floor["id"]);
        }
    }
}

fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| extensions.iter().any(|wanted| path.extension().is_some_and(|found| found == *wanted)))
        .collect()
}

fn json_file(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs shared/"]
fn every_tiled_sample_packs_and_encodings_agree() {
    let (project, root) = (Project::new(), shared("editors/tiled"));
    let mut tiles = BTreeMap::new();
    for path in files_in(&root, &["tmx", "json"]) {
        if path.extension().unwrap() == "tmx" || json_file(&path)["type"] == "map" {
            let layers = &project.packed(&quoted(&path))["floors"][0]["layers"];
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
            tiles.insert(name, [each(layers, "tiles"), each(layers, "cells")]);
        }
    }
    let twins = tiles
        .keys()
        .filter_map(|name| Some((name, tiles.get(&format!("{}.tmx", name.strip_suffix(".json")?))?)));
    assert!(twins.inspect(|(name, twin)| assert!(tiles[*name] == **twin, "{name}")).count() > 10);
    let rs_tiled = ["csv", "base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"]
        .map(|encoding| format!("rs-tiled/assets/tiled_{encoding}.tmx"));
    let pytiled = ["all_layer_types", "b64", "b64_gzip", "b64_zlib", "b64_zstd"]
        .map(|encoding| format!("pytiled_parser/tests/test_data/layer_tests/{encoding}/map.tmx"));
    for names in [&rs_tiled[..], &pytiled] {
        names.iter().for_each(|name| assert!(tiles[name][0][0] == tiles[&names[0]][0][0], "{name}"));
    }
}

/// How many tiles and entities an LDtk file holds, with its levels' own files.
fn placed_in(value: &Value, project: &Path) -> usize {
    let inside = |values: &mut dyn Iterator<Item = &Value>| {
        values.map(|value| placed_in(value, project)).sum::<usize>()
    };
    match value {
        Value::Array(items) => inside(&mut items.iter()),
        Value::Object(_) if value["px"].is_array() => 1,
        Value::Object(fields) => {
            match value["externalRelPath"]
                .as_str()
                .filter(|_| value.get("layerInstances") == Some(&Value::Null))
            {
                Some(level) => placed_in(&json_file(&project.with_file_name(level)), project),
                None => inside(&mut fields.values()),
            }
        }
        _ => 0,
    }
}

#[test]
#[ignore = "needs shared/"]
fn every_ldtk_sample_packs_with_all_its_tiles_and_entities() {
    let (project, paths) = (Project::new(), files_in(&shared("editors/ldtk"), &["ldtk"]));
    assert!(paths.len() > 10);
    for path in paths {
        let export = project.packed(&quoted(&path));
        let layers = list(&export["floors"]).iter().flat_map(|floor| list(&floor["layers"]));
        let tile_layers = layers.filter(|layer| !layer["name"].as_str().unwrap().ends_with(".intgrid"));
        let filled = tile_layers
            .flat_map(|layer| list(&layer["tiles"]))
            .flat_map(list)
            .filter(|tile| **tile != 0)
            .count();
        assert_eq!(
            filled + list(&export["entities"]).len(),
            placed_in(&json_file(&path), &path),
            "{}",
            path.display()
        );
    }
}

/// A tileset as the TMX and TSX files have it, with the name of its image, which `pack` does not keep.
struct Sheet {
    first: u32,
    count: u32,
    columns: u32,
    image: String,
}

fn sheets(map: &Path) -> Vec<Sheet> {
    let text = fs::read_to_string(map).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let number = |node: roxmltree::Node, name| node.attribute(name).unwrap().parse().unwrap();
    let sheet = |entry: roxmltree::Node| {
        let file =
            entry.attribute("source").map(|source| fs::read_to_string(map.with_file_name(source)).unwrap());
        let file = file.as_deref().map(|text| roxmltree::Document::parse(text).unwrap());
        let tileset = file.as_ref().map_or(entry, |file| file.root_element());
        let image =
            tileset.children().find(|node| node.has_tag_name("image")).unwrap().attribute("source").unwrap();
        let image = image.rsplit('/').next().unwrap().to_owned();
        Sheet {
            first: number(entry, "firstgid"),
            count: number(tileset, "tilecount"),
            columns: number(tileset, "columns"),
            image,
        }
    };
    document.root_element().children().filter(|node| node.has_tag_name("tileset")).map(sheet).collect()
}

/// The image, column and row that a tile shows.
fn picture(sheets: &[Sheet], tile: u32) -> Option<(&str, u32, u32)> {
    let sheet = sheets.iter().rfind(|sheet| sheet.first <= tile)?;
    let index = tile - sheet.first;
    (index < sheet.count).then_some((&sheet.image, index % sheet.columns, index / sheet.columns))
}

fn named_layer(game: &Game, floor: &str, name: &str) -> Option<tv_layer> {
    let (mut found, mut layer) = (0, 0);
    let exists = unsafe { tv_floor_find(game.world, c(floor).as_ptr(), &mut found) } == TV_OK;
    (exists && unsafe { tv_layer_find_named(found, c(name).as_ptr(), &mut layer) } == TV_OK).then_some(layer)
}

fn size(layer: tv_layer) -> (u32, u32) {
    let mut width = 0;
    let height = get(|out| unsafe { tv_layer_get_size(layer, &mut width, out) });
    (width, height)
}

#[test]
#[ignore = "needs shared/"]
fn a_tile_placed_in_the_old_tuxemon_shows_the_same_picture_in_the_new() {
    let project = Project::new();
    for release in RELEASES {
        project.ok(&format!("pack {} -o {release}", quoted(&tuxemon_maps(release))));
    }
    let found = each(&project.ok("update tuxemon.old tuxemon -o record --json").json()["found"], "statement");
    let found = Vec::from_iter(list(&found).iter().map(|line| shlex::split(line.as_str().unwrap()).unwrap()));
    let has_moved = |floor: &str, layer: &str| {
        found
            .iter()
            .any(|words| words[..2] == ["layer", floor] && words[2..].iter().any(|name| name == layer))
    };
    assert!(project.read("record").len() * 4 < project.read("tuxemon").len());

    // One flipped tile of every tileset, in every layer that has the same name, size and contents in both.
    let (old, shipped) = (Game::start(&project, "tuxemon.old", &[]), Game::start(&project, "tuxemon", &[]));
    let export = project.ok("export tuxemon.old").json();
    let mut random = fastrand::Rng::with_seed(1);
    let mut edits = Vec::new();
    let sheets_of = |release, floor| sheets(&tuxemon_maps(release).join(format!("{floor}.tmx")));
    for floor in list(&export["floors"]) {
        let id = floor["id"].as_str().unwrap();
        let sheets = sheets_of(RELEASES[0], id);
        let mut placed = Vec::new();
        for name in list(&floor["layers"]).iter().map(|layer| layer["name"].as_str().unwrap()) {
            let (width, height) = size(old.layer(id, name));
            if named_layer(&shipped, id, name).map(size) == Some((width, height)) && !has_moved(id, name) {
                for (cell, sheet) in (0..width * height).zip(&sheets) {
                    let (x, y, tile) = (
                        (cell % width) as i32,
                        (cell / width) as i32,
                        sheet.first + random.u32(..sheet.count),
                    );
                    old.set(id, name, x, y, tile | FLIPPED);
                    placed.push((name, x, y, tile));
                }
            }
        }
        edits.extend((!placed.is_empty()).then_some((id, sheets, placed)));
    }
    // The trees of this layer are in the next one now.
    let mut cells = (0..20).flat_map(|y| (0..20).map(move |x| (x, y)));
    let tree = cells.find(|(x, y)| old.tile("routec", "Tile Layer 2", *x, *y) != 0).unwrap();
    old.set("routec", "Tile Layer 2", tree.0, tree.1, 0);
    old.save("player.sav");

    let new = Game::start(&project, "tuxemon", &["record"]).load("player.sav");
    assert_ne!(shipped.tile("routec", "Tile Layer 3", tree.0, tree.1), 0);
    assert_eq!(new.tile("routec", "Tile Layer 3", tree.0, tree.1), 0);
    let (mut renumbered, mut reordered) = (BTreeSet::new(), BTreeSet::new());
    for (id, old_sheets, placed) in &edits {
        let new_sheets = sheets_of(RELEASES[1], id);
        for &(name, x, y, tile) in placed {
            let (was, now) = (picture(old_sheets, tile).unwrap(), new.tile(id, name, x, y));
            if new_sheets.iter().any(|sheet| sheet.image == was.0) {
                assert_eq!(
                    (picture(&new_sheets, now ^ FLIPPED), now & FLIPPED),
                    (Some(was), FLIPPED),
                    "{id}, {name}"
                );
                renumbered.extend((now != tile | FLIPPED).then_some(*id));
            } else {
                assert_eq!(
                    now,
                    shipped.tile(id, name, x, y),
                    "{id}, {name}: {was:?} is gone, so it is set aside"
                );
            }
            let z = |game: &Game| get::<i32>(|out| unsafe { tv_layer_get_z(game.layer(id, name), out) });
            reordered.extend((z(&old) != z(&new)).then_some(*id));
        }
    }
    assert!(renumbered.contains("candy_town") && renumbered.len() >= 7, "{renumbered:?}");
    assert!(reordered.len() >= 7, "{reordered:?}");
}
