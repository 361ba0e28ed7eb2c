//! `check`.

use serde_json::json;

use crate::game::Game;
use crate::map::{extended_left, meadow, plain};
use crate::project::{Project, assert_mentions, each};
use crate::update::update;

const CHECK: &str = "check saves -b v2.tv -u record";

/// The update changes the cell 0,0 of "a" from 5 to 6, and removes "b". One save is untroubled by that.
fn updated() -> Project {
    let project = Project::new();
    project.write("v1/a.tmx", plain(&vec![vec![5, 1]])).write("v2/a.tmx", plain(&vec![vec![6, 1]]));
    update(project.write("v1/b.tmx", plain(&vec![vec![1]])), "");
    Game::start(&project, "v1.tv", &[]).set("a", "ground", 1, 0, 9).save("saves/fine.sav");
    project
}

#[test]
fn saves_that_fit_pass_and_other_files_are_passed_over() {
    let project = updated();
    project.write("saves/README.md", "from the beta").write("saves/fine.sav.tmp", "TVLT");
    let ran = project.ok(CHECK);
    assert_mentions(&ran.out, &["fine.sav: ok", "1 save checked, 0 failing"]);
    assert_mentions(&ran.err, &["README.md: passed over"]);
}

#[test]
fn a_conflict_fails_with_all_three_tiles() {
    let project = updated();
    Game::start(&project, "v1.tv", &[]).set("a", "ground", 0, 0, 7).save("saves/deep/clash.sav");
    let report = project.exits(1, &format!("{CHECK} --json")).json();
    assert_eq!(each(&report, "ok"), json!([false, true]));
    assert_eq!(
        report[0]["conflicts"],
        json!([{ "floor": "a", "z": 0, "x": 0, "y": 0, "old": 5, "update": 6, "player": 7 }])
    );
    assert_mentions(&project.ok("check saves -b v2.tv").err, &["clash.sav: no records lead"]);
}

#[test]
fn an_edit_that_is_set_aside_fails_and_shows_in_later_saves() {
    let project = updated();
    Game::start(&project, "v1.tv", &[]).set("b", "ground", 0, 0, 7).save("saves/lost.sav");
    assert_mentions(
        &project.exits(1, CHECK).out,
        &["lost.sav: 1 edit set aside", "floor \"b\"", "2 saves checked, 1 failing"],
    );
    Game::start(&project, "v2.tv", &["record"]).load("saves/lost.sav").save("later.sav");
    assert_mentions(&project.ok("info later.sav").out, &["1 cell of floor \"b\""]);
    assert_eq!(
        project.ok("export later.sav").json()["set_aside"][0]["floors"][0]["layers"][0]["cells"],
        json!([[0, 0, 7]])
    );
}

#[test]
fn a_damaged_save_or_no_save_at_all_does_not_pass() {
    let project = updated();
    project.write("saves/zeroed.sav", [0; 40]).fails(CHECK, &["zeroed.sav"]);
    project.write("none/notes.txt", "").fails("check none -b v2.tv", &["no saves"]);
    project.exits(2, "check saves");
}

#[test]
fn records_chain_in_any_order() {
    let project = Project::new();
    for (release, columns) in [(1, 0), (2, 2), (3, 5)] {
        project
            .write("a.tmx", plain(&extended_left(&meadow(1, 9, 9), columns, 0)))
            .ok(&format!("pack a.tmx -o v{release}.tv"));
    }
    project.ok("update v1.tv v2.tv -o first");
    project.ok("update v2.tv v3.tv -o second");
    Game::start(&project, "v1.tv", &[]).set("a", "ground", 1, 1, 99).save("a.sav");
    project.exits(1, "check a.sav -b v3.tv -u second");
    assert_eq!(project.ok("check a.sav -b v3.tv -u second -u first").err, "");
    assert_eq!(
        project.ok("export a.sav -b v3.tv -u second -u first").json()["floors"][0]["layers"][0]["tiles"][1]
            [6],
        99
    );
}

#[test]
fn an_entity_left_on_a_removed_floor_fails() {
    let project = updated();
    for (floor, file) in [("a", "saves/housed.sav"), ("b", "saves/stranded.sav")] {
        let game = Game::start(&project, "v1.tv", &[]);
        game.spawn(floor).spawn(floor).spawn("inventory").save(file);
    }
    assert_mentions(
        &project.exits(1, CHECK).out,
        &[
            "housed.sav: ok",
            "stranded.sav: 0 edits set aside, 0 conflicts, entities on 1 removed floor",
            "floor \"b\" is not in the baseline",
            "3 saves checked, 1 failing",
        ],
    );
    let report = project.exits(1, &format!("{CHECK} --json")).json();
    assert_eq!(each(&report, "ok"), json!([true, true, false]));
    assert_eq!(report[1]["stranded"], json!([]));
    let fields = ["floor", "name", "count"].map(|field| each(&report[2]["stranded"], field));
    assert_eq!(fields, [json!(["b"]), json!(["b"]), json!([2])]);
}
