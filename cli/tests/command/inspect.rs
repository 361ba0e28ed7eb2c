//! `info`, `verify`, `diff`, `export` and `render`, and what all commands share.

use std::io::Cursor;

use serde_json::json;
use tilevault::*;

use crate::game::{Game, c, check, get};
use crate::project::{Project, assert_mentions, each};

const LEVELS: [(&str, u32); 3] = [("none", TV_LEVEL_NONE), ("low", TV_LEVEL_LOW), ("high", TV_LEVEL_HIGH)];

/// The example maps, and one game on them saved as `none.sav`, `low.sav` and `high.sav`.
fn played() -> Project {
    let project = Project::with_example_maps();
    let game = Game::start(&project, "maps.tv", &[]);
    game.set("cellar", "walls", 4, 3, 0).set("cellar", "walls", 2, 2, 8);
    check(tv_entity_destroy(game.world, game.entity("cellar#1").unwrap()));
    check(unsafe { tv_variable_set_int(game.world, c("gold").as_ptr(), 25) });
    check(unsafe { tv_section_set(game.world, c("quests").as_ptr(), 3, b"abc".as_ptr().cast(), 3) });
    let title = c("Day 2 \u{1b}[2J");
    let zeros: (tv_details, tv_save_options) = unsafe { std::mem::zeroed() };
    let details =
        tv_details { struct_size: size_of::<tv_details>(), title: title.as_ptr(), time: 86_400, ..zeros.0 };
    let options = tv_save_options { struct_size: size_of::<tv_save_options>(), details: &details, ..zeros.1 };
    LEVELS.into_iter().for_each(|(name, level)| game.save_with(&format!("{name}.sav"), level, &options));
    drop(game);
    project
}

#[test]
fn info_accounts_for_every_byte_with_no_baseline() {
    let project = played();
    let release = project.ok("info maps.tv --json").json()["release"].clone();
    assert!(release.is_string());
    for (level, _) in LEVELS {
        let info = project.ok(&format!("info {level}.sav --json")).json();
        assert_eq!(
            [&info["kind"], &info["level"], &info["baseline"]],
            [&json!("world"), &json!(level), &release]
        );
        let sizes = each(&info["chunks"], "bytes");
        let total: u64 = sizes.as_array().unwrap().iter().map(|size| size.as_u64().unwrap()).sum();
        assert_eq!(total, project.read(&format!("{level}.sav")).len() as u64);
        assert_eq!(
            (each(&info["floors"], "id"), each(&info["floors"], "cells")),
            (json!(["cellar"]), json!([2]))
        );
        assert_eq!(info["sections"], json!([{ "id": "quests", "version": 3, "bytes": 3 }]));
    }
    assert_mentions(
        &project.ok("info low.sav").out,
        &["Day 2 \\u{1b}[2J", "1970-01-02T00:00:00Z", "cellar (changed, 2 cells"],
    );
}

#[test]
fn verify_says_where_the_damage_is() {
    let project = played();
    project.ok("verify maps.tv none.sav low.sav high.sav");
    let info = project.ok("info low.sav --json").json();
    let floors = info["chunks"].as_array().unwrap().iter().find(|chunk| chunk["name"] == "floors").unwrap();
    let mut bytes = project.read("low.sav");
    project.write("cut.sav", &bytes[..bytes.len() - 1]);
    bytes[floors["offset"].as_u64().unwrap() as usize + 8] ^= 1;
    let ran = project.write("flipped.sav", bytes).exits(1, "verify flipped.sav cut.sav low.sav --json");
    assert_eq!(each(&ran.json(), "status"), json!(["damaged", "damaged", "ok"]));
    assert_mentions(
        &ran.err,
        &["flipped.sav", &format!("floors chunk, bytes {}", floors["offset"]), "cut short"],
    );
    project.fails("verify lost.sav", &["lost.sav"]);
    for command in ["info", "export", "diff maps.tv", "render -o a.png"] {
        project.fails(&format!("{command} flipped.sav"), &["flipped.sav", "damaged"]);
    }
}

#[test]
fn diff_shows_a_save_against_its_baseline_at_every_level() {
    let project = played();
    let expected = "floor cellar, z 1 (walls): 2 cells\n  2,2: 0 -> 8\n  4,3: 6 -> 0\nvariable gold: none -> 25\n\
                    section quests: added\nentity cellar#1: removed (chest \"old chest\" at 96,32)\n";
    for (level, _) in LEVELS {
        assert_eq!(project.exits(1, &format!("diff maps.tv {level}.sav")).out, expected);
        assert_eq!(project.ok(&format!("diff low.sav {level}.sav")).out, "");
    }
    assert_mentions(
        &project.exits(1, "diff low.sav maps.tv").out,
        &["4,3: 0 -> 6", "entity cellar#1: added"],
    );
}

#[test]
fn diff_compares_two_saves_with_or_without_their_baseline() {
    let project = played();
    let game = Game::start(&project, "maps.tv", &[]).load("low.sav");
    check(tv_floor_set_background(game.floor("town/square"), 4));
    check(tv_layer_resize(game.layer("town/square", "walls"), 11, 7));
    game.set("cellar", "walls", 4, 3, 6).save("later.sav");
    let with = project.exits(1, "diff low.sav later.sav -b maps.tv").out;
    assert_mentions(&with, &["4,3: 0 -> 6", "town/square background: 0 -> 4", "layer walls width: 10 -> 11"]);
    let without = project.exits(1, "diff low.sav later.sav --json").json();
    assert_eq!(without["layers"][0]["cells"], json!([{ "x": 4, "y": 3, "before": 0, "after": null }]));
    assert_eq!(
        without["changes"][0],
        json!({ "path": ["floor", "town/square", "background"], "before": null, "after": 4 })
    );
}

#[test]
fn export_gives_the_changes_or_the_whole_world() {
    let project = played();
    for (level, _) in LEVELS {
        let changes = project.ok(&format!("export {level}.sav")).json();
        assert_eq!(changes["floors"][0]["layers"][0]["cells"], json!([[2, 2, 8], [4, 3, 0]]));
        assert_eq!(changes["variables"], json!({ "gold": 25 }));
        assert_eq!(changes["sections"]["quests"]["base64"], "YWJj");
        assert_eq!(changes["details"]["title"], "Day 2 \u{1b}[2J");
        assert_eq!(
            (&changes["entities"][0]["key"], &changes["entities"][0]["change"]),
            (&json!("cellar#1"), &json!("removed"))
        );
        project.ok(&format!("export {level}.sav -b maps.tv -o world.json"));
        let world: serde_json::Value = serde_json::from_slice(&project.read("world.json")).unwrap();
        assert_eq!(world["floors"][0]["layers"][1]["tiles"][2], json!([3, 0, 8, 0, 3, 0, 0, 3]));
        assert_eq!(each(&world["entities"], "key"), json!(["town/square#1"]));
    }
    assert_eq!(
        each(&project.ok("export none.sav").json()["whole"]["floors"], "id"),
        json!(["cellar", "town/square"])
    );
}

/// Renders at 8 pixels a cell, and gives a way to read the corner and the middle of a cell.
pub fn rendered(project: &Project, arguments: &str) -> impl Fn(usize, usize) -> [[u8; 3]; 2] + use<> {
    project.ok(&format!("render {arguments} --scale 8 -o floor.png"));
    let mut reader = png::Decoder::new(Cursor::new(project.read("floor.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    move |x, y| [0, 4].map(|inset| pixels.as_chunks().0[(y * 8 + inset) * width + x * 8 + inset])
}

#[test]
fn render_colours_by_tile_and_frames_exactly_the_changes() {
    let project = played();
    for arguments in ["low.sav cellar -b maps.tv", "none.sav cellar", "high.sav"] {
        let cell = rendered(&project, arguments);
        let cells = (0..6).flat_map(|y| (0..8).map(move |x| (x, y)));
        let framed: Vec<_> = cells.filter(|&(x, y)| cell(x, y)[0] == [255, 0, 0]).collect();
        assert_eq!(framed, [(2, 2), (4, 3)], "{arguments}");
    }
    let (played, shipped) =
        (rendered(&project, "low.sav cellar -b maps.tv"), rendered(&project, "maps.tv cellar"));
    assert_eq!(
        [played(2, 2)[1], played(4, 3)[1], played(0, 0)[1]],
        [shipped(1, 1)[1], shipped(2, 2)[1], shipped(7, 5)[1]]
    );
    assert!(shipped(1, 1) != shipped(2, 2) && shipped(2, 2) != shipped(0, 0));
    assert_eq!(rendered(&project, "low.sav cellar -b maps.tv --layer ground")(2, 2), shipped(2, 2));
    project.fails("render maps.tv attic -o a.png", &["no floor \"attic\"", "town/square"]);
}

#[test]
fn render_asks_for_an_area_of_a_vast_floor() {
    let project = Project::new();
    let game = Game::empty(&project);
    let floor = get(|out| unsafe { tv_floor_create(game.world, c("space").as_ptr(), out) });
    let layer = get(|out| unsafe { tv_layer_create_sparse(floor, 0, 0, out) });
    [i32::MIN, -1, i32::MAX].into_iter().for_each(|at| check(tv_layer_set(layer, at, at, 5)));
    game.save("space.sav");
    project.fails("render space.sav -o a.png", &["--area"]);
    let cell = rendered(&project, "space.sav --area -2,-2,3,3");
    assert!(cell(1, 1) != cell(0, 0) && cell(0, 0) == cell(2, 2));
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_standard_error() {
    let project = played();
    for (line, status) in
        [("export maps.tv", 0), ("info low.sav", 0), ("diff maps.tv low.sav", 1), ("--help", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()), "{line}");
    }
}

#[test]
fn every_command_has_help_with_examples() {
    let project = Project::new();
    for command in ["pack", "info", "verify", "diff", "export", "render", "update", "check"] {
        assert_mentions(
            &project.ok(&format!("{command} --help")).out,
            &[&format!("Examples:\n  tilevault {command} ")],
        );
        project.exits(2, command);
    }
}
