//! `replay`, and what the other commands make of replays and patches.

use serde_json::json;
use tilevault::{Level, Recorder, Rect, Replay, SaveOptions, World};

use crate::project::{Project, assert_mentions, checkout};

fn new_game(project: &Project) -> World {
    let world = World::new().unwrap();
    world.load_baseline(&project.read("maps.tv")).unwrap();
    world.reset().unwrap();
    world
}

fn dig(world: &World) {
    world.floor("cellar").unwrap().layer_named("walls").unwrap().set(4, 3, 0).unwrap();
}

/// Plays the turns 0 to 5. `play` may do more in each, and gives its input.
fn record(project: &Project, name: &str, mut recorder: Recorder, play: impl Fn(&World, i64) -> &'static str) {
    let world = new_game(project);
    for turn in 0..6 {
        world.set_variable("turn", turn).unwrap();
        let input = play(&world, turn);
        recorder.add(&world.snapshot().unwrap(), input.as_bytes()).unwrap();
    }
    project.write(name, recorder.save().unwrap());
}

fn keeping(steps: usize) -> Recorder {
    Recorder::in_memory(steps, Level::Low).unwrap()
}

fn digging_at(at: i64, input: &'static str) -> impl Fn(&World, i64) -> &'static str {
    move |world, turn| if turn == at { (dig(world), input).1 } else { "wait" }
}

/// The client has the host's input, and yet digs at step 3.
fn recorded() -> Project {
    let project = Project::with_example_maps();
    record(&project, "host.tvr", keeping(6), |_, _| "wait");
    record(&project, "client.tvr", keeping(6), digging_at(3, "wait"));
    project
}

#[test]
fn info_gives_a_replays_steps_and_size() {
    let project = recorded();
    record(&project, "late.tvr", keeping(4), |_, _| "wait");
    let bytes = project.read("late.tvr").len();
    let expected = json!({
        "file": "late.tvr", "bytes": bytes, "kind": "replay", "sealed": false, "steps": 4, "first_step": 2, "last_step": 5,
        "key_frames": 1, "data_bytes": 16, "needs_baseline": true, "cut_at": null,
    });
    for command in ["replay info", "info"] {
        assert_eq!(project.ok(&format!("{command} --json late.tvr")).json(), expected);
        assert_mentions(&project.ok(&format!("{command} late.tvr")).out, &["4, from 2 to 5", "needed"]);
    }
}

#[test]
fn a_replay_that_is_cut_short_serves_up_to_its_last_whole_step() {
    let project = recorded();
    let whole = project.read("host.tvr");
    project.write("cut.tvr", &whole[..whole.len() - 3]);
    let info = project.ok("replay info --json cut.tvr").json();
    let at = info["cut_at"].as_u64().unwrap() as usize;
    let before_cut = Replay::load(&World::new().unwrap(), &whole[..at]).unwrap().info();
    assert_eq!((&info["last_step"], before_cut.last_step, before_cut.unread_bytes), (&json!(4), 4, 0));

    let place = format!("at byte {at}");
    assert_mentions(&project.ok("replay info cut.tvr").out, &["cut short", &place]);
    assert_mentions(&project.exits(1, "verify cut.tvr").err, &[&place, "after step 4"]);
    let extracted = project.ok("replay extract cut.tvr -b maps.tv -o last.sav --json");
    assert_eq!(extracted.json()["step"], 4);
    assert_mentions(&extracted.err, &["warning: cut.tvr", &place]);
    assert_mentions(&project.ok("replay diff host.tvr cut.tvr").err, &["warning: cut.tvr"]);
}

#[test]
fn an_extracted_step_loads_as_the_game_was() {
    let project = recorded();
    for (option, turn) in [("--step 0", 0), ("--step 3", 3), ("", 5)] {
        project.ok(&format!("replay extract client.tvr --baseline maps.tv {option} -o step.sav"));
        let (loaded, expected) = (new_game(&project), new_game(&project));
        assert_eq!(loaded.load(&project.read("step.sav")).unwrap().notes().len(), 0);
        expected.set_variable("turn", turn).unwrap();
        if turn >= 3 {
            dig(&expected);
        }
        assert_eq!(loaded.hash().unwrap(), expected.hash().unwrap(), "{option}");
    }
}

#[test]
fn a_steps_data_is_extracted_without_the_baseline() {
    let project = recorded();
    record(&project, "dig.tvr", keeping(6), digging_at(2, "dig\0"));
    project.ok("replay extract dig.tvr --step 2 --data -o input.bin");
    assert_eq!(project.read("input.bin"), b"dig\0");
}

#[test]
fn a_failed_extract_says_why_and_writes_nothing() {
    let project = recorded();
    project.write("other.tv", World::new().unwrap().save(Level::Low).unwrap());
    project.fails("replay extract host.tvr -o out", &["host.tvr", "give --baseline"]);
    project.fails("replay extract host.tvr -b other.tv -o out", &["host.tvr", "another baseline"]);
    project.fails("replay extract host.tvr -b maps.tv --step 6 -o out", &["host.tvr", "0 to 5"]);
    project.fails("replay extract host.tvr --data --step 6 -o out", &["host.tvr", "0 to 5"]);
    assert!(!project.path("out").exists());
    for input in ["host.tvr", "maps.tv"] {
        let before = project.read(input);
        project.fails(&format!("replay extract host.tvr -b maps.tv -o ./{input}"), &["also an input"]);
        assert_eq!(project.read(input), before);
    }
}

#[test]
fn a_replay_that_stands_alone_needs_no_baseline() {
    let project = recorded();
    let alone = || Recorder::in_memory(6, SaveOptions::new(Level::High).standalone()).unwrap();
    record(&project, "a.tvr", alone(), |_, _| "wait");
    record(&project, "b.tvr", alone(), digging_at(1, "wait"));
    assert_eq!(project.ok("info --json a.tvr").json()["needs_baseline"], false);
    assert_eq!(project.ok("verify a.tvr").err, "");
    project.ok("replay extract a.tvr -o last.sav");
    assert_eq!(project.exits(1, "diff maps.tv last.sav").out, "variable turn: none -> 5\n");
    assert_mentions(&project.exits(1, "replay diff a.tvr b.tvr").out, &["step 1", "4,3: 6 -> 0"]);
}

#[test]
fn a_desync_shows_as_diff_shows_its_two_saves() {
    let project = recorded();
    for name in ["host", "client"] {
        project.ok(&format!("replay extract {name}.tvr -b maps.tv --step 3 -o {name}.sav"));
    }
    let difference = project.exits(1, "diff host.sav client.sav -b maps.tv --json").json();
    assert_eq!(
        project.exits(1, "replay diff host.tvr client.tvr -b maps.tv --json").json(),
        json!({ "first_step": 0, "last_step": 5, "data": null, "state": { "step": 3, "difference": difference } })
    );

    let without_maps = project.exits(1, "replay diff host.tvr client.tvr --json");
    assert_eq!(without_maps.json()["state"], json!({ "step": 3, "difference": null }));
    assert_mentions(&without_maps.err, &["warning", "give --baseline"]);
}

#[test]
fn other_input_is_told_from_a_desync() {
    let project = recorded();
    record(&project, "dig.tvr", keeping(6), digging_at(3, "dig"));
    let ran = project.exits(1, "replay diff host.tvr dig.tvr -b maps.tv");
    assert_mentions(&ran.out, &[r#"step 3: "d2FpdA==" -> "ZGln""#, "step 3, after other data"]);

    let report = project.exits(1, "replay diff client.tvr dig.tvr --json").json();
    assert_eq!(report["data"], json!({ "step": 3, "before": "d2FpdA==", "after": "ZGln" }));
    assert_eq!(report["state"], json!(null));

    record(&project, "later.tvr", keeping(6), digging_at(4, "dig"));
    let ran = project.exits(1, "replay diff client.tvr later.tvr -b maps.tv");
    assert_mentions(&ran.out, &["data first differs at step 4", "step 3, after the same data"]);
}

#[test]
fn only_the_steps_that_both_have_are_compared() {
    let project = recorded();
    record(&project, "late.tvr", keeping(2), |_, _| "wait");
    let expected = "both have the steps 4 to 5\nthe data is the same\nthe states are the same\n";
    assert_eq!(project.ok("replay diff host.tvr late.tvr").out, expected);
    assert_eq!(project.exits(1, "replay diff late.tvr client.tvr --json").json()["state"]["step"], 4);

    let mut first = keeping(1);
    first.add(&new_game(&project).snapshot().unwrap(), b"").unwrap();
    project.write("first.tvr", first.save().unwrap());
    project.fails("replay diff late.tvr first.tvr", &["late.tvr has the steps 4 to 5", "none of them"]);
}

#[test]
fn a_difference_that_diff_cannot_show_is_still_reported() {
    let project = recorded();
    for (name, ids) in [("ab.tvr", ["a", "b"]), ("ba.tvr", ["b", "a"])] {
        record(&project, name, keeping(6), |world, turn| {
            ids.iter().filter(|_| turn == 2).for_each(|id| _ = world.create_floor(id).unwrap());
            ""
        });
    }
    assert_mentions(&project.exits(1, "replay diff ab.tvr ba.tvr -b maps.tv").out, &["step 2", "order"]);
}

/// Changes the digest of a replay's last step, and gives that step the checksum that fits.
fn with_wrong_last_digest(replay: &[u8]) -> Vec<u8> {
    let cut = Replay::load(&World::new().unwrap(), &replay[..replay.len() - 1]).unwrap().info();
    let start = (cut.size - cut.unread_bytes) as usize;
    let (mut wrong, end) = (replay.to_vec(), replay.len() - 4);
    wrong[start + 1] ^= 1;
    // A CRC is linear, so the checksum changes by as much as that of the step alone does.
    let [was, is] = [replay, &wrong].map(|bytes| {
        let mut crc = flate2::Crc::new();
        crc.update(&bytes[start..end]);
        crc.sum()
    });
    wrong[end..].iter_mut().zip((was ^ is).to_le_bytes()).for_each(|(byte, change)| *byte ^= change);
    wrong
}

#[test]
fn verify_plays_every_step_when_it_can() {
    let project = recorded();
    let sound = project.ok("verify host.tvr maps.tv --baseline maps.tv");
    assert_eq!((&*sound.out, &*sound.err), ("host.tvr: ok\nmaps.tv: ok\n", ""));

    project.write("wrong.tvr", with_wrong_last_digest(&project.read("host.tvr")));
    assert_mentions(&project.ok("verify wrong.tvr").err, &["warning", "only decoded", "give --baseline"]);
    assert_mentions(&project.exits(1, "verify wrong.tvr -b maps.tv").err, &["step 5", "do not lead"]);
}

fn with_patches() -> Project {
    let project = recorded();
    let world = new_game(&project);
    let before = world.snapshot().unwrap();
    dig(&world);
    world.set_variable("turn", 1).unwrap();
    let after = world.snapshot().unwrap();
    let scope =
        SaveOptions::new(Level::Low).area("cellar", Rect::new(-1, 2, 8, 3)).types(["hp"]).without_events();
    project.write("tick.tvp", before.patch_to(&after, Level::Low).unwrap());
    project.write("join.tvp", after.catch_up_patch(scope).unwrap());
    project
}

#[test]
fn info_gives_a_patchs_start_and_scope_and_counts_its_changes() {
    let project = with_patches();
    let expected = json!({
        "file": "tick.tvp", "bytes": project.read("tick.tvp").len(), "kind": "patch", "sealed": false, "start": "world", "scope": null,
        "cells": 1, "values": 0, "entities": 0, "variables": 1, "sections": 0, "events": 0, "tick": null, "set_aside": false,
    });
    assert_eq!(project.ok("info --json tick.tvp").json(), expected);
    let scope = json!({
        "floors": [{ "id": "cellar", "areas": [[-1, 2, 8, 3]] }], "clusters": null, "types": ["hp"],
        "variables": true, "sections": true, "events": false,
    });
    assert_eq!(project.ok("info --json join.tvp").json()["scope"], scope);
    assert_mentions(
        &project.ok("info join.tvp").out,
        &["catch-up patch, from the baseline", "floors: cellar (-1,2,8,3)", "all clusters", "no events"],
    );
}

#[test]
fn verify_finds_damage_in_a_patch() {
    let project = with_patches();
    let mut damaged = project.read("tick.tvp");
    damaged[9] ^= 1;
    project.write("damaged.tvp", damaged);
    assert_eq!(project.exits(1, "verify tick.tvp damaged.tvp").out, "tick.tvp: ok\ndamaged.tvp: damaged\n");
}

#[test]
fn a_file_of_the_wrong_kind_is_called_what_it_is() {
    let project = with_patches();
    for (file, kind) in [("host.tvr", "this is a replay"), ("tick.tvp", "this is a patch")] {
        for line in [
            "export FILE",
            "diff maps.tv FILE",
            "render FILE cellar -o out",
            "check FILE -b maps.tv",
            "update maps.tv FILE -o out",
            "verify host.tvr -b FILE",
        ] {
            project.fails(&line.replace("FILE", file), &[file, kind]);
        }
    }
    project.fails("replay info maps.tv", &["maps.tv", "this is a save"]);
    project.fails("replay diff host.tvr tick.tvp", &["tick.tvp", "this is a patch"]);
}

#[test]
fn the_manuals_commands_run_and_print_what_it_shows() {
    let (project, page) = (recorded(), std::fs::read_to_string(checkout().join("docs/command.md")).unwrap());
    let plain = Vec::from_iter(page.lines().filter_map(|line| line.strip_prefix("    tilevault replay ")));
    assert!(!plain.is_empty());
    plain.iter().for_each(|line| _ = project.ok(&format!("replay {line}")));

    let mut sample = page.split_once("    $ tilevault replay ").unwrap().1.lines();
    let ran = project.exits(1, &format!("replay {}", sample.next().unwrap()));
    assert_eq!(
        Vec::from_iter(ran.out.lines()),
        Vec::from_iter(sample.map_while(|line| line.strip_prefix("    ")))
    );
}

#[test]
fn every_subcommand_has_help_with_examples() {
    for command in ["replay", "replay info", "replay extract", "replay diff"] {
        let help = Project::new().ok(&format!("{command} --help")).out;
        assert_mentions(&help, &[&format!("Examples:\n  tilevault {command} ")]);
    }
}
