//! `update`, and what its records do for a game.

use serde_json::{Value, json};
use tilevault::*;

use crate::game::{Game, c, check, get};
use crate::map::{Rows, extended_left, layer, mapped, meadow, plain, tileset, tmx};
use crate::project::{Project, assert_mentions, each};

const FLIPPED: u32 = 0xA000_0000;

/// Packs the folders `v1` and `v2`, and makes `record`.
pub fn update(project: &Project, options: &str) -> Value {
    project.ok("pack v1 -o v1.tv");
    project.ok("pack v2 -o v2.tv");
    project.ok(&format!("update v1.tv v2.tv -o record --json {options}")).json()
}

/// A game on the new release, with a save made on the old one.
fn carried<'a>(project: &'a Project, play: impl FnOnce(&Game)) -> Game<'a> {
    let old = Game::start(project, "v1.tv", &[]);
    play(&old);
    old.save("player.sav");
    Game::start(project, "v2.tv", &["record"]).load("player.sav")
}

fn one_map(old: String, new: String) -> Project {
    let project = Project::new();
    project.write("v1/a.tmx", old).write("v2/a.tmx", new);
    project
}

fn with_tilesets(tilesets: &[String], rows: &Rows) -> String {
    tmx(&(tilesets.concat() + &layer("ground", rows)))
}

#[track_caller]
fn assert_lines(report: &Value, found: &[&str], unsure: &[&str]) {
    let statements = |part: &str| each(&report[part], "statement");
    assert_eq!((statements("found"), statements("unsure")), (json!(found), json!(unsure)), "{report:#}");
}

#[test]
fn a_tileset_widened_from_8_to_10_columns_keeps_every_picture() {
    let widened = |tile: u32| if tile > 64 { tile + 16 } else { (tile - 1) / 8 * 10 + (tile - 1) % 8 + 1 };
    let rows = meadow(1, 70, 4);
    let old = with_tilesets(&[tileset("land", 1, 64, 8), tileset("props", 65, 4, 2)], &rows);
    let project = one_map(
        old,
        with_tilesets(&[tileset("land", 1, 80, 10), tileset("props", 81, 4, 2)], &mapped(&rows, widened)),
    );
    let report = update(&project, "");
    assert_lines(&report, &["tileset a land land", "tileset a props props"], &[]);
    assert_eq!(report["changed_cells"], 0);
    let game = carried(&project, |game| {
        (1..=68).for_each(|tile| _ = game.set("a", "ground", tile as i32, 0, tile | FLIPPED))
    });
    for tile in 1..=68 {
        assert_eq!(game.tile("a", "ground", tile as i32, 0), widened(tile) | FLIPPED);
    }
}

#[test]
fn a_tileset_whose_tiles_kept_their_order_is_not_renumbered_by_column() {
    let rows = meadow(2, 12, 12);
    let project = one_map(plain(&rows), with_tilesets(&[tileset("land", 1, 64, 16)], &rows));
    update(&project, "");
    assert_eq!(
        carried(&project, |game| _ = game.set("a", "ground", 0, 0, 20 | FLIPPED)).tile("a", "ground", 0, 0),
        20 | FLIPPED
    );
}

#[test]
fn a_tileset_that_was_renamed_and_moved_to_a_file_is_known_by_its_cells() {
    let rows = meadow(3, 12, 12);
    let tilesets = [tileset("sky", 1, 64, 8), r#"<tileset firstgid="65" source="terrain.tsx"/>"#.into()];
    let project = one_map(plain(&rows), with_tilesets(&tilesets, &mapped(&rows, |tile| tile + 64)));
    project.write("v2/terrain.tsx", tileset("terrain", 0, 64, 8));
    let unused = vec![vec![0; 2]];
    project.write("v1/b.tmx", plain(&unused)).write("v2/b.tmx", with_tilesets(&tilesets, &unused));
    assert_lines(&update(&project, ""), &["tileset a land terrain", "tileset b land terrain"], &[]);
    assert_eq!(carried(&project, |game| _ = game.set("b", "ground", 0, 0, 9)).tile("b", "ground", 0, 0), 73);
}

#[test]
fn one_cell_does_not_make_a_tileset_of_another_name_and_size_the_same() {
    let rows = vec![vec![1, 0]];
    let project = one_map(plain(&rows), with_tilesets(&[tileset("sea", 1, 20, 5)], &rows));
    assert_lines(&update(&project, ""), &[], &["tileset a land sea"]);
}

#[test]
fn layers_whose_tiles_swap_are_followed_unless_the_author_says_otherwise() {
    let [first, second] = [18, 19].map(|seed| mapped(&meadow(seed, 8, 8), |tile| tile - 1));
    let map = |low, high| tmx(&(layer("low", low) + &layer("high", high)));
    let project = one_map(map(&first, &second), map(&second, &first));
    assert_lines(&update(&project, ""), &["layer a high low", "layer a low high"], &[]);
    assert_eq!(carried(&project, |game| _ = game.set("a", "low", 0, 0, 99)).tile("a", "high", 0, 0), 99);
    update(project.write("rules.txt", "layer a high high\nlayer a low low"), "--overrides rules.txt");
    assert_eq!(carried(&project, |game| _ = game.set("a", "low", 0, 0, 99)).tile("a", "low", 0, 0), 99);
}

#[test]
fn tiles_that_left_the_game_are_set_aside() {
    let rows = vec![vec![1; 4]];
    let old = with_tilesets(&[tileset("land", 1, 8, 4), tileset("props", 9, 4, 2)], &rows);
    let project = one_map(old, with_tilesets(&[tileset("land", 1, 6, 3), tileset("signs", 7, 4, 2)], &rows));
    let report = update(&project, "");
    assert_lines(&report, &["tileset a land land"], &["tileset a props signs"]);
    assert_eq!(report["gone"], json!(["tileset \"props\" of floor \"a\""]));
    let game = carried(&project, |game| {
        (0..).zip([4, 5, 9]).for_each(|(x, tile)| _ = game.set("a", "ground", x, 0, tile))
    });
    assert_eq!([0, 1, 2].map(|x| game.tile("a", "ground", x, 0)), [1, 4, 1]);
    assert_mentions(&project.exits(1, "check player.sav -b v2.tv -u record").out, &["2 edits set aside"]);
}

#[test]
fn a_map_extended_on_the_left_carries_its_edits_along() {
    let room = |width: usize| -> Rows {
        let wall = |x: usize, y: usize| x == 0 || y == 0 || x == width - 1 || y == 7;
        let furniture =
            |x: usize, y: usize| [(3, 2), (4, 2), (5, 5), (3, 4), (6, 3), (7, 5)].contains(&(width - x, y));
        (0..8)
            .map(|y| {
                (0..width)
                    .map(|x| {
                        if wall(x, y) {
                            2
                        } else if furniture(x, y) {
                            3 + y as u32
                        } else {
                            1
                        }
                    })
                    .collect()
            })
            .collect()
    };
    let mut repainted = extended_left(&meadow(4, 20, 12), 3, 1);
    repainted[6][5..15].fill(40);
    let bare = vec![vec![1; 6]; 6];
    for (old, new) in
        [(meadow(4, 20, 12), repainted), (bare.clone(), extended_left(&bare, 3, 0)), (room(10), room(13))]
    {
        let project = one_map(plain(&old), plain(&new));
        assert_lines(&update(&project, ""), &["offset a 3,0"], &[]);
        let game = carried(&project, |game| _ = game.set("a", "ground", 2, 1, 99));
        assert_eq!([2, 5].map(|x| game.tile("a", "ground", x, 1)), [new[1][2], 99]);
    }
}

#[test]
fn a_map_that_was_cropped_and_renumbered_at_once_is_aligned() {
    let rows = meadow(5, 30, 30);
    let cropped: Rows = rows[7..25].iter().map(|row| row[2..].to_vec()).collect();
    let new = with_tilesets(
        &[tileset("sky", 1, 10, 5), tileset("land", 11, 64, 8)],
        &mapped(&cropped, |tile| tile + 10),
    );
    let project = one_map(plain(&rows), new);
    assert_lines(&update(&project, ""), &["offset a -2,-7", "tileset a land land"], &[]);
    assert_eq!(
        carried(&project, |game| _ = game.set("a", "ground", 9, 9, 5 | FLIPPED)).tile("a", "ground", 7, 2),
        15 | FLIPPED
    );
}

#[test]
fn an_offset_that_the_maps_do_not_show_is_not_guessed() {
    let grass = |width| vec![vec![1; width]; 6];
    for (old, new) in [(grass(6), grass(9)), (meadow(6, 20, 20), meadow(7, 24, 20))] {
        let project = one_map(plain(&old), plain(&new));
        let report = update(&project, "");
        assert_eq!(
            (&report["rules"], report["unsure"].as_array().unwrap().len()),
            (&json!(0), 1),
            "{report:#}"
        );
    }
}

#[test]
fn of_50_floors_only_the_resized_one_is_reported() {
    let project = Project::new();
    for number in 0..50 {
        let rows = meadow(number, 10, 10);
        project.write(&format!("v1/f{number}.tmx"), plain(&rows));
        project.write(
            &format!("v2/f{number}.tmx"),
            plain(&extended_left(&rows, if number == 17 { 2 } else { 0 }, 1)),
        );
    }
    let report = update(&project, "");
    assert_lines(&report, &["offset f17 2,0"], &[]);
    assert_eq!(report["gone"], json!([]));
    carried(&project, |game| {
        (0..50).for_each(|number| _ = game.set(&format!("f{number}"), "ground", 1, 1, 99))
    });
    let without_record = project.exits(1, "check player.sav -b v2.tv --json").json();
    assert_eq!(each(&without_record[0]["set_aside"], "floor"), json!(["f17"]));
    project.ok("check player.sav -b v2.tv -u record");
}

#[test]
fn renamed_floors_and_layers_take_edits_and_objects_along() {
    let project = Project::new();
    let (ground, props) = (meadow(8, 12, 12), mapped(&meadow(9, 12, 12), |tile| tile - 1));
    let mut touched_up = ground.clone();
    touched_up[3][3] = 60;
    let chests = r#"<objectgroup><object id="1"/><object id="2"/></objectgroup>"#;
    project
        .write("v1/cave.tmx", tmx(&[&layer("ground", &ground), &layer("Layer 2", &props), chests].concat()));
    project.write(
        "v2/grotto.tmx",
        tmx(&[&layer("ground", &touched_up), &layer("props", &props), chests].concat()),
    );
    project
        .write("v1/cut.tmx", plain(&meadow(10, 12, 12)))
        .write("v2/unrelated.tmx", plain(&meadow(11, 12, 12)));
    let report = update(&project, "");
    assert_eq!(
        each(&report["found"], "statement"),
        json!(["floor cave grotto", "layer cave 'Layer 2' props"])
    );
    assert_eq!(report["gone"], json!(["floor \"cut\""]));
    let game = carried(&project, |game| {
        game.set("cave", "Layer 2", 1, 1, 99);
        check(tv_entity_destroy(game.world, game.entity("cave#1").unwrap()));
    });
    assert_eq!(game.tile("grotto", "props", 1, 1), 99);
    assert_eq!(["grotto#1", "grotto#2"].map(|key| game.entity(key).is_some()), [false, true]);
}

#[test]
fn equal_floors_are_told_apart_by_file_name_or_left_to_the_author() {
    let project = Project::new();
    for name in ["v1/hut1", "v1/hut2", "v2/town/hut1", "v2/town/hut2"] {
        project.write(&format!("{name}.tmx"), plain(&meadow(12, 8, 8)));
    }
    for name in ["v1/cell", "v2/left", "v2/right"] {
        project.write(&format!("{name}.tmx"), plain(&mapped(&meadow(13, 8, 8), |tile| 65 - tile)));
    }
    assert_lines(
        &update(&project, ""),
        &["floor hut1 town/hut1", "floor hut2 town/hut2"],
        &["floor cell left"],
    );
}

#[test]
fn unnamed_layers_that_swapped_places_are_followed() {
    let project = Project::new();
    for (file, seeds) in [("v1.tv", [14, 15]), ("v2.tv", [15, 14])] {
        let game = Game::empty(&project);
        let floor = get(|out| unsafe { tv_floor_create(game.world, c("a").as_ptr(), out) });
        for (z, seed) in (0..).zip(seeds) {
            let layer = get(|out| unsafe { tv_layer_create(floor, z, 8, 8, out) });
            let tiles = mapped(&meadow(seed, 8, 8), |tile| tile - 1).concat();
            check(unsafe { tv_layer_write(layer, 0, 0, 8, 8, tiles.as_ptr(), 0) });
        }
        game.save(file);
    }
    assert_lines(
        &project.ok("update v1.tv v2.tv -o record --json").json(),
        &["move a 0 1", "move a 1 0"],
        &[],
    );
    let at_z = |game: &Game, z| get(|out| unsafe { tv_layer_find(game.floor("a"), z, out) });
    let game = carried(&project, |game| check(tv_layer_set(at_z(game, 0), 1, 1, 99)));
    assert_eq!(get::<u32>(|out| unsafe { tv_layer_get(at_z(&game, 1), 1, 1, out) }), 99);
}

fn redrawn() -> Project {
    let project = Project::new();
    let (old, new) = ([tileset("land", 1, 64, 8)], [tileset("sky", 1, 4, 2), tileset("earth", 5, 64, 8)]);
    project.write("v1/old town.tmx", with_tilesets(&old, &vec![vec![2; 4]; 4]));
    project.write("v2/city.tmx", tmx(&(new.concat() + &layer("street", &vec![vec![30; 6]; 6]))));
    project.write("v1/hut.tmx", plain(&meadow(16, 8, 8))).write("v2/shed.tmx", plain(&meadow(16, 8, 8)));
    project
}

#[test]
fn the_override_file_overrules_what_is_found() {
    let project = redrawn();
    let overrides = "\u{feff}# Redrawn by hand\r\nFloor \"old town\" city\r\nfloor hut -  # another building\r\n\r\n\
                     layer 'old town' ground street\r\noffset 'old town' 2,1\r\ntileset * land earth\r\ntiles * 7-8 1\r\n";
    let report = update(project.write("rules.txt", overrides), "--overrides rules.txt");
    assert_eq!(report["gone"], json!(["floor \"hut\""]));
    let game = carried(&project, |game| {
        _ = game.set("old town", "ground", 0, 0, 3).set("old town", "ground", 1, 0, 8)
    });
    assert_eq!([2, 3].map(|x| game.tile("city", "street", x, 1)), [7, 2]);
}

#[test]
fn what_is_printed_can_be_copied_into_the_override_file() {
    let rows = meadow(17, 12, 12);
    let new =
        tileset("my land", 9, 64, 8) + &layer("#1", &mapped(&extended_left(&rows, 2, 1), |tile| tile + 8));
    let project = Project::new();
    update(project.write("v1/it's.tmx", plain(&rows)).write("v2/a b.tmx", tmx(&new)), "");
    let printed = project.ok("update v1.tv v2.tv -o record").out;
    let lines: Vec<_> = printed.lines().filter(|line| line.starts_with("  ")).collect();
    assert_eq!(lines.len(), 4, "{printed}");
    project.write("rules.txt", lines.join("\n")).ok("update v1.tv v2.tv -o again --overrides rules.txt");
    assert_eq!(project.read("again"), project.read("record"));
}

#[test]
fn a_wrong_override_names_its_line_and_the_cause() {
    let project = redrawn();
    update(&project, "");
    for (text, cause) in [
        ("rename a b", "\"rename\" is not one of"),
        ("floor old town city", "quotes around a name"),
        ("floor 'old town city", "quote is not closed"),
        ("floor hutt shed", "old release has no floor \"hutt\""),
        ("floor hut shad", "new release has no floor \"shad\""),
        ("layer hut grund ground", "no layer \"grund\""),
        ("offset 'old town' 1,1", "add a `floor` line"),
        ("offset hut 1.5,0", "not a whole number"),
        ("tileset * land sea", "no tileset \"sea\""),
        ("tiles * 9-3 1", "runs backwards"),
    ] {
        project.write("rules.txt", format!("# first\n{text}"));
        project.fails("update v1.tv v2.tv -o record --overrides rules.txt", &["rules.txt: line 2", cause]);
    }
    project.write("rules.txt", "floor hut city\nfloor 'old town' city");
    project.fails("update v1.tv v2.tv -o record --overrides rules.txt", &["line 2: an earlier line"]);
}

#[test]
fn only_two_different_packed_releases_make_a_record() {
    let project = Project::with_example_maps();
    Game::start(&project, "maps.tv", &[]).save("player.sav");
    project.fails("update maps.tv maps.tv -o record", &["need no record"]);
    project.fails("update maps.tv player.sav -o record", &["player.sav", "not packed maps"]);
}
