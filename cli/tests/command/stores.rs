//! `store`, and the other commands on saves in stores.

use serde_json::{Value, json};
use tilevault::{Details, Keep, Level, LoadOptions, Rect, SaveOptions, Store, World};

use crate::inspect::rendered;
use crate::project::{Project, assert_mentions, each};

/// A tile that can be found among a store's bytes.
const LANDMARK: u32 = 0x7A6B_5C4D;

fn open(project: &Project, file: &str) -> Store {
    Store::open(project.path(file).to_str().unwrap()).unwrap()
}

/// Writes `maps.tv`, and `world.db` with the saves `007` and `day #2`. The latter is `plain.sav` too.
fn played() -> Project {
    let (project, world) = (Project::new(), World::new().unwrap());
    let layer = world.create_floor("land").unwrap().create_generated_layer(0, Keep::Edits).unwrap();
    project.write("maps.tv", world.save(Level::High).unwrap());
    world.set_baseline(&world.snapshot().unwrap()).unwrap();
    let (store, gold) = (open(&project, "world.db"), world.register::<u32>("gold").unwrap());
    let dig = |x, tile| {
        let region = Rect::new(x, 0, 16, 16);
        layer.supply(region, &[1; 256]).and_then(|()| layer.set(x, 2, tile)).unwrap();
        layer.evict(region).unwrap();
    };
    let options = |title: &str| {
        let mut details = Details::default();
        (details.title, details.time) = (title.into(), 86_400);
        SaveOptions::new(Level::Low).details(details)
    };
    dig(0, 5);
    gold.set(world.create_entity("camp").unwrap(), 25).unwrap();
    world.evict_cluster("camp").unwrap();
    world.save_store(&store, "007", options("Day 1 \u{1b}[2J")).unwrap();
    dig(64, LANDMARK);
    world.save_store(&store, "day #2", options("Day 2")).unwrap();
    project.write("plain.sav", world.save(options("Day 2")).unwrap());
    project
}

fn names(project: &Project, store: &str) -> Value {
    each(&project.ok(&format!("store list --json {store}")).json(), "name")
}

fn contents(project: &Project, save: &str) -> Value {
    project.ok(&format!("export '{save}'")).json()
}

#[test]
fn list_gives_names_as_text_with_their_details() {
    let project = played();
    let list = project.ok("store list world.db --json").json();
    assert_eq!(each(&list, "name"), json!(["007", "day #2"]));
    assert_eq!(list[1]["details"], project.ok("info plain.sav --json").json()["details"]);
    assert_eq!(list[1]["baseline"], project.ok("info maps.tv --json").json()["release"]);
    assert!(list[0]["bytes"].as_u64().unwrap() < list[1]["bytes"].as_u64().unwrap());
    let ran = project.ok("store list world.db");
    assert_mentions(&ran.out, &["007", "1970-01-02T00:00:00Z", "Day 1 \\u{1b}[2J", "2 saves"]);
    assert_eq!(ran.err, "");
}

#[test]
fn the_other_commands_take_a_save_in_a_store() {
    let project = played();
    assert_eq!(contents(&project, "world.db#day #2"), contents(&project, "plain.sav"));
    project.ok("diff 'world.db#day #2' plain.sav --baseline maps.tv");
    assert_mentions(&project.exits(1, "diff world.db#007 'world.db#day #2'").out, &["1 cell", "64,2"]);
    let info = project.ok("info world.db#007 --json").json();
    assert_eq!([&info["file"], &info["entities"]], [&json!("world.db#007"), &json!(1)]);
    assert_eq!(project.ok("verify world.db#007 plain.sav").out, "world.db#007: ok\nplain.sav: ok\n");
    let cell = rendered(&project, "world.db#007 -b maps.tv --area 0,0,4,4");
    assert_eq!([cell(0, 2)[0] == [255, 0, 0], cell(1, 2)[0] == [255, 0, 0]], [true, false]);
}

#[test]
fn check_finds_the_edits_in_pages_that_an_update_sets_aside() {
    let project = played();
    assert_mentions(
        &project.ok("check world.db#007 plain.sav -b maps.tv").out,
        &["2 saves checked, 0 failing"],
    );
    let world = World::new().unwrap();
    world.create_floor("sea").unwrap();
    project.write("sea.tv", world.save(Level::High).unwrap());
    let verdicts = project.exits(1, "check plain.sav 'world.db#day #2' -b sea.tv --json").json();
    assert_eq!(each(&verdicts[1]["set_aside"], "count"), json!([2]));
    assert_eq!(verdicts[0]["set_aside"], verdicts[1]["set_aside"]);
    assert_mentions(&project.ok("check . -b maps.tv").err, &["world.db: passed over", "world.db#NAME"]);
}

#[test]
fn a_store_with_no_name_is_answered_with_what_to_type() {
    let project = played();
    for line in [
        "info world.db",
        "info world.db#",
        "verify world.db",
        "export world.db",
        "diff plain.sav world.db",
        "check world.db -b maps.tv",
        "render world.db -o floor.png",
        "store copy world.db other.sav",
        "store copy plain.sav world.db",
        "store delete world.db",
    ] {
        project.fails(line, &["world.db#NAME", "tilevault store list world.db"]);
    }
    project.fails("store reclaim world.db#007", &["type world.db for the whole store"]);
    project.fails("info world.db#008", &["world.db#008", "no save"]);
}

#[test]
fn a_file_that_exists_is_never_taken_for_a_save_in_a_store() {
    let project = played();
    project.write("world.db#007", project.read("maps.tv"));
    assert_eq!(contents(&project, "world.db#007"), contents(&project, "maps.tv"));
    project.write("a#b/c#d.db", project.read("world.db"));
    assert_eq!(contents(&project, "a#b/c#d.db#day #2"), contents(&project, "plain.sav"));
}

#[test]
fn copy_goes_within_a_store_to_another_and_to_and_from_plain_saves() {
    let project = played();
    let report = project.ok("store copy 'world.db#day #2' world.db#007 --json").json();
    assert_eq!(report, json!({ "from": "world.db#day #2", "to": "world.db#007" }));
    project.ok("store copy world.db#007 other.db#copied --create");
    project.ok("store copy other.db#copied out.sav");
    project.ok("store copy out.sav other.db#imported");
    assert_eq!(names(&project, "other.db"), json!(["copied", "imported"]));
    for save in ["world.db#007", "other.db#copied", "out.sav", "other.db#imported"] {
        assert_eq!(contents(&project, save), contents(&project, "plain.sav"), "{save}");
    }

    let world = World::new().unwrap();
    world.load_baseline(&project.read("maps.tv")).unwrap();
    world.load(&project.read("plain.sav")).unwrap();
    let expected = world.hash().unwrap();
    for name in ["copied", "imported"] {
        world.reset().unwrap();
        world.load_store(&open(&project, "other.db"), name, &LoadOptions::new()).unwrap();
        assert_eq!(world.hash().unwrap(), expected, "{name}");
    }
}

#[test]
fn no_store_is_created_by_mistake() {
    let project = played();
    project.fails("store copy world.db#007 new.db#a", &["new.db", "--create"]);
    project.fails("store copy plain.sav new.db#a", &["new.db", "--create"]);
    project.fails("store copy world.db#007 new.db --create", &["new.db#NAME"]);
    project.fails("store copy world.db#008 new.db#a --create", &["\"008\"", "no save"]);
    project.fails("store copy missing.sav new.db#a --create", &["missing.sav"]);
    project.fails("store copy plain.sav new.db", &["STORE#NAME"]);
    for line in ["store list", "store verify", "store reclaim"] {
        project.fails(&format!("{line} new.db"), &["new.db"]);
    }
    for line in ["info", "verify", "store delete"] {
        project.fails(&format!("{line} new.db#a"), &["new.db#a"]);
    }
    let files = project.path("").read_dir().unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(files.filter(|name| name.to_string_lossy().starts_with("new")).count(), 0);
}

#[test]
fn no_input_is_written_over() {
    let project = played();
    let before = [project.read("plain.sav"), project.read("world.db")];
    project.fails("export world.db#007 -o ./world.db", &["also an input"]);
    project.fails("render world.db#007 -o world.db", &["also an input"]);
    project.fails("store copy world.db#007 ./world.db#007", &["also the input"]);
    project.fails("store copy plain.sav plain.sav#a --create", &["plain.sav"]);
    project.fails("store reclaim plain.sav", &["plain.sav"]);
    assert!(before == [project.read("plain.sav"), project.read("world.db")]);
}

#[test]
fn delete_takes_all_or_none_and_reclaim_takes_only_what_is_left_over() {
    let project = played();
    let first = contents(&project, "world.db#007");
    project.fails("store delete world.db#007 world.db#008", &["\"008\"", "no save"]);
    assert_eq!(project.ok("store reclaim world.db --json").json()["pages"], 0);
    let report = project.ok("store delete 'world.db#day #2' './world.db#day #2' --json").json();
    assert_eq!(report["deleted"], json!(["world.db#day #2"]));
    assert_eq!(names(&project, "world.db"), json!(["007"]));

    let game = open(&project, "world.db");
    project.fails("store reclaim world.db", &["another process"]);
    drop(game);
    assert!(project.ok("store reclaim world.db --json").json()["pages"].as_u64().unwrap() > 0);
    assert_eq!(project.ok("store reclaim world.db").out, "world.db: 0 pages reclaimed\n");
    assert_eq!(contents(&project, "world.db#007"), first);
}

#[test]
fn verify_names_the_damaged_region_and_the_saves_that_have_it() {
    let project = played();
    assert_eq!(project.ok("store verify world.db").out, "world.db#007: ok\nworld.db#day #2: ok\n");
    // At LOW a lone tile is a varint.
    let tile = [0, 7, 14, 21].map(|shift| (LANDMARK >> shift) as u8 | 0x80);
    let mut bytes = project.read("world.db");
    let at = bytes.windows(tile.len()).position(|found| found == tile).unwrap();
    bytes[at] ^= 1;
    project.write("world.db", bytes);

    let ran = project.exits(1, "store verify world.db --json");
    assert_eq!(each(&ran.json(), "status"), json!(["ok", "damaged"]));
    assert_eq!(ran.json()[1]["damage"].as_array().unwrap().len(), 1);
    assert_mentions(&ran.err, &["world.db#day #2", "floor \"land\"", "(64, 0)"]);
    project.exits(1, "verify 'world.db#day #2'");
    project.fails("check 'world.db#day #2' -b maps.tv", &["(64, 0)"]);
    project.fails("store copy 'world.db#day #2' out.sav", &["(64, 0)"]);
    assert!(!project.path("out.sav").exists());
}

#[test]
fn verify_takes_a_store_that_is_cut_short_for_damaged() {
    let project = played();
    project.write("world.db", &project.read("world.db")[..5000]);
    let verdicts = project.exits(1, "store verify world.db --json").json();
    assert_eq!(
        [each(&verdicts, "file"), each(&verdicts, "status")],
        [json!(["world.db"]), json!(["damaged"])]
    );
}

#[test]
fn a_password_is_never_shown() {
    let project = played();
    // The host is a folder with no socket in it, so nothing is connected to.
    let host = project.path("").to_str().unwrap().replace('/', "%2F");
    for url in [
        format!("postgres://game:hunter2@{host}/worlds"),
        format!("postgresql://game@{host}/worlds?password=hunter2&store=eu"),
        format!("postgress://game:hunter2@{host}/worlds"),
        format!("postgres://game:a#hunter2@{host}/worlds"),
        format!("postgres://game:a?\"hunter2@{host}/worlds"),
    ] {
        for line in [
            "store list 'URL'",
            "store verify --json 'URL#a'",
            "store copy plain.sav 'URL#a'",
            "store delete 'URL#a'",
            "store reclaim 'URL#a'",
            "store list world.db 'URL'",
            "info 'URL'",
            "check --json 'URL#a' -b maps.tv",
            "export plain.sav '--baseline=URL'",
            "export plain.sav -o 'URL'",
            "'URL'",
        ] {
            let ran = project.run(&line.replace("URL", &url));
            assert!(ran.status >= 2 && ran.err.contains("postgres"), "{line}: {}", ran.err);
            assert!(!format!("{}{}", ran.out, ran.err).contains("hunter2"), "{line}: {}{}", ran.out, ran.err);
        }
    }
}
