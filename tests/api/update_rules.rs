//! Update records.

use crate::support::*;
use crate::updates::{carried, maps};

const FLIPPED: u32 = 0xa000_0000;

/// The bytes of a record between two releases, which holds the old one.
fn record(old: &World, new: &World, rules: impl FnOnce(tv_update)) -> Vec<u8> {
    let update = get!(tv_update_create(old.release(), new.release()));
    rules(update);
    ok!(tv_update_record_releases(update, old.snapshot().0, new.snapshot().0));
    let bytes = list!(u8, tv_update_save(update));
    ok!(tv_update_destroy(update));
    bytes
}

fn with_records(world: World, records: &[&[u8]]) -> World {
    for bytes in records {
        let update = get!(tv_update_load(bytes.as_ptr(), bytes.len()));
        ok!(tv_world_add_update(world.0, update) | tv_update_destroy(update));
    }
    world
}

fn conflicts(report: &Report) -> Vec<(String, [i32; 3], [u32; 3])> {
    let conflict = |index| {
        let tv_conflict { floor, z, x, y, old_tile, update_tile, player_tile, .. } =
            get!(tv_report_get_conflict(report.0, index));
        (string(floor), [z, x, y], [old_tile, update_tile, player_tile])
    };
    (0..get!(tv_report_count_conflicts(report.0))).map(conflict).collect()
}

#[test]
fn rules_chain_and_nothing_is_renumbered_twice() {
    let v1 = || maps(&[("hall", 0, "ground", (4, 4), 1), ("unvisited", 0, "", (1, 1), 1)]);
    let v2 = || maps(&[("lobby", 3, "floor", (6, 4), 11), ("unvisited", 0, "", (1, 1), 11)]);
    let v3 = || maps(&[("foyer", 3, "floor", (6, 5), 21), ("unvisited", 0, "", (1, 1), 21)]);
    let first = record(&v1(), &v2(), |update| {
        ok!(tv_update_rename_floor(update, s!("hall"), s!("lobby"))
            | tv_update_rename_layer(update, null(), s!("ground"), s!("floor")));
        ok!(tv_update_shift(update, s!("hall"), null(), 2, 0));
        ok!(tv_update_renumber(update, null(), null(), 1, 10, 11)
            | tv_update_renumber(update, null(), null(), 11, 10, 51));
    });
    let second = record(&v2(), &v3(), |update| {
        ok!(tv_update_rename_floor(update, s!("lobby"), s!("foyer"))
            | tv_update_shift(update, s!("lobby"), null(), 0, 1));
        ok!(tv_update_renumber(update, null(), null(), 11, 10, 21));
    });
    let old = v1();
    old.set("hall", 0, (0, 0), FLIPPED | 5);
    old.set("hall", 0, (1, 0), 0);
    ok!(tv_floor_set_background(old.floor("hall"), 2));

    let (middle, _) = carried(&old, || with_records(v2(), &[&second, &first]), zeroed());
    assert_eq!(middle.tile("lobby", 3, (2, 0)), FLIPPED | 15);
    for (from, steps) in [(&old, "2"), (&middle, "1")] {
        let (new, report) = carried(from, || with_records(v3(), &[&second, &first]), zeroed());
        assert_eq!([(2, 1), (3, 1), (0, 0)].map(|cell| new.tile("foyer", 3, cell)), [FLIPPED | 25, 0, 21]);
        assert_eq!(
            (22, 21),
            (get!(tv_floor_get_background(new.floor("foyer"))), new.tile("unvisited", 0, (0, 0)))
        );
        assert_eq!(
            (report.about(TV_NOTE_RULES_APPLIED), report.about(TV_NOTE_SET_ASIDE), conflicts(&report)),
            (vec![steps.to_owned()], vec![], vec![])
        );
    }
}

#[test]
fn edits_set_aside_return_when_a_rule_comes_later() {
    let (v1, v2) = (|| maps(&[("a", 0, "", (4, 1), 1)]), || maps(&[("a", 5, "", (3, 1), 1)]));
    let old = v1();
    (0..3).for_each(|x| old.set("a", 0, (x, 0), 7 + x as u32));
    let (stuck, _) = carried(&old, v2, zeroed());
    let rules = record(&v1(), &v2(), |update| {
        ok!(tv_update_move_layer(update, s!("a"), 0, 5) | tv_update_shift(update, s!("a"), null(), -1, 0));
        ok!(tv_update_renumber(update, s!("a"), null(), 9, 1, 0)
            | tv_update_renumber(update, null(), null(), 9, 1, 40));
    });
    let (new, report) = carried(&stuck, || with_records(v2(), &[&rules]), zeroed());
    assert_eq!([0, 1, 2].map(|x| new.tile("a", 5, (x, 0))), [8, 1, 1]);
    assert_eq!(
        (report.about(TV_NOTE_RETURNED), report.about(TV_NOTE_SET_ASIDE)),
        (vec!["1".to_owned()], vec!["a 2".to_owned()])
    );
    let (back, _) = carried(&new, v1, zeroed());
    assert_eq!(
        [0, 2].map(|x| back.tile("a", 0, (x, 0))),
        [7, 9],
        "the cell cut off and the tile that was gone"
    );
}

#[test]
fn a_record_names_the_cells_that_both_changed_and_the_game_picks_who_wins() {
    let release = |tiles: [u32; 4]| {
        World::shipped(|world| {
            ok!(tv_layer_write(world.add_layer("a", 2, "", (4, 1), 0), 0, 0, 4, 1, tiles.as_ptr(), 0))
        })
    };
    let (v1, v2, v3) = ([1, 1, 1, 1], [2, 9, 1, 1], [12, 19, 13, 11]);
    let first = record(&release(v1), &release(v2), |_| {});
    let second = record(&release(v2), &release(v3), |update| {
        ok!(tv_update_set_flip_mask(update, 0) | tv_update_renumber(update, null(), null(), 1, 9, 11))
    });
    let old = release(v1);
    ok!(tv_layer_fill(old.layer("a", 2), 0, 0, 4, 1, 9));
    for (on_update, row) in [(TV_ON_UPDATE_MERGE, [19; 4]), (TV_ON_UPDATE_PREFER_UPDATE, [12, 19, 13, 19])] {
        let (new, report) = carried(
            &old,
            || with_records(release(v3), &[&first, &second]),
            tv_load_options { on_update, ..zeroed() },
        );
        assert_eq!([0, 1, 2, 3].map(|x| new.tile("a", 2, (x, 0))), row);
        assert_eq!(
            conflicts(&report),
            [("a".to_owned(), [2, 0, 0], [11, 12, 19]), ("a".to_owned(), [2, 2, 0], [11, 13, 19])]
        );
        assert_eq!(report.about(TV_NOTE_CONFLICT), ["a 2"]);
    }
}

#[test]
fn a_renamed_floor_takes_its_objects_along_and_displaces_its_namesake() {
    let release = |floors: &'static [&str]| {
        World::shipped(move |world| {
            world.register("target", TV_SHAPE_FIXED, 8, &[0]);
            for floor in floors {
                world.add_layer(floor, 0, "", (1, 1), 1);
                ["#1", "#2"].iter().for_each(|object| _ = world.keyed(floor, &format!("{floor}{object}")));
            }
        })
    };
    let find = |world: &World, key: &str| -> tv_entity { get!(tv_entity_find(world.0, s!(key))) };
    let old = release(&["draft", "cave"]);
    let rules = record(&old, &release(&["cave"]), |update| {
        ok!(tv_update_rename_floor(update, s!("draft"), s!("cave")))
    });
    old.set("cave", 0, (0, 0), 5);
    ok!(tv_entity_destroy(old.0, find(&old, "cave#2")));
    put(get!(tv_type_find(old.0, s!("target"))), find(&old, "draft#1"), &find(&old, "draft#2").to_le_bytes());
    let pet = old.spawn("draft", 1)[0];
    let (new, report) = carried(&old, || with_records(release(&["cave"]), &[&rules]), zeroed());
    assert_eq!(link(get!(tv_type_find(new.0, s!("target"))), find(&new, "cave#1")), find(&new, "cave#2"));
    assert_eq!((text!(tv_entity_get_cluster(new.0, pet)), new.tile("cave", 0, (0, 0))), ("cave".into(), 1));
    assert_eq!(report.about(TV_NOTE_SET_ASIDE), ["cave 1", "cave#2 1"]);
}

#[test]
fn conflicts_are_found_through_a_long_row_of_records() {
    // Each release moves the cells right and adds 100 to the tiles. Every third renames the floor.
    let id = |version: u32| format!("hall{}", version / 3);
    let release = |version: u32| {
        World::shipped(|world| {
            world.add_layer(&id(version), 0, "ground", (12 + version, 1), 100 * version + 1);
            // A release changes the cell of its own number, and also cell 0.
            for (cell, tile) in (1..=version).map(|cell| (cell, 2)).chain([(0, 1 + version)]) {
                world.set(&id(version), 0, ((cell + version) as i32, 0), 100 * version + tile);
            }
        })
    };
    let records = (0..9).map(|from| {
        record(&release(from), &release(from + 1), |update| {
            ok!(tv_update_shift(update, null(), null(), 1, 0)
                | tv_update_renumber(update, null(), null(), 100 * from + 1, 99, 100 * from + 101));
            if id(from) != id(from + 1) {
                ok!(tv_update_rename_floor(update, s!(id(from).as_str()), s!(id(from + 1).as_str())));
            }
        })
    });
    let records: Vec<Vec<u8>> = records.collect();
    let new = with_records(release(9), &records.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let old = release(0);
    [0, 2, 7, 11].into_iter().for_each(|x| old.set("hall0", 0, (x, 0), 50));
    let conflict = |x, update| ("hall3".to_owned(), [0, x + 9, 0], [901, update, 950]);
    assert_eq!(
        conflicts(&new.load(&old.save(TV_LEVEL_LOW))),
        [conflict(0, 910), conflict(2, 902), conflict(7, 902)]
    );
}

#[test]
fn records_and_saves_are_not_taken_for_each_other() {
    let (old, new) = (maps(&[]), maps(&[("a", 0, "", (1, 1), 1)]));
    let (rules, save, folder) =
        (record(&old, &new, |_| {}), old.save(TV_LEVEL_LOW), tempfile::tempdir().unwrap());
    fails!(TV_ERROR_WRONG_TYPE, new.try_load(&rules, zeroed()), "tv_update_load");
    fails!(TV_ERROR_WRONG_TYPE, tv_update_load(save.as_ptr(), save.len(), &mut 0));
    let path = folder.path().join("1-2.tvu");
    std::fs::write(&path, rules).unwrap();
    let update = get!(tv_update_load_file(s!(path.to_str().unwrap())));
    ok!(tv_world_add_update(new.0, update));
    fails!(TV_ERROR_DUPLICATE, tv_world_add_update(new.0, update));
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_update_renumber(update, null(), null(), u32::MAX, 2, 1));
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_update_record_releases(update, new.snapshot().0, old.snapshot().0));
    ok!(tv_update_destroy(update));
}

/// A floor that grew by two columns on the left, with its tiles renumbered, and the record for that.
pub fn farm(version: u32) -> World {
    let build = |version: u32| {
        World::shipped(|world| {
            world.add_layer("farm", 0, "soil", (2 + 2 * version, 2), 10 * version);
            get!(tv_layer_create_sparse(world.floor("farm"), 1, 0));
        })
    };
    let rules = |from: u32| {
        record(&build(from), &build(from + 1), |update| {
            ok!(tv_update_shift(update, s!("farm"), null(), 2, 0)
                | tv_update_renumber(update, null(), null(), 1, 99, 11))
        })
    };
    (1..version).fold(build(version), |world, from| with_records(world, &[&rules(from)]))
}

pub fn on_farm(world: &World, version: u32) -> (World, Report) {
    carried(world, || farm(version), zeroed())
}

pub fn played_farm() -> World {
    let world = farm(1);
    world.add_layer("farm", 2, "fog", (4, 2), 0);
    world.add_layer("den", 0, "", (1, 1), 4);
    (0..3).for_each(|z| world.set("farm", z, (0, 0), 5));
    world.set("farm", 0, (3, 0), 6);
    ok!(tv_floor_set_background(world.floor("farm"), 7));
    world
}

#[test]
fn no_rule_is_applied_twice_when_an_update_is_rolled_back_and_comes_again() {
    let (updated, _) = on_farm(&played_farm(), 2);
    let (back, report) = on_farm(&updated, 1);
    assert_eq!(report.about(TV_NOTE_NO_RECORD), ["1"]);
    assert_eq!(back.aside().about(TV_NOTE_SET_ASIDE), ["farm/soil 2"]);
    back.set("farm", 1, (0, 1), 8);
    back.set("farm", 2, (2, 0), 9);

    for (version, x, more) in [(2, 0, 0), (3, 2, 10)] {
        let (again, report) = on_farm(&back, version);
        let cells = [(0, 2, 0), (0, 5, 0), (1, 2, 0), (1, 2, 1), (2, 4, 0)];
        let tiles = cells.map(|(z, column, row)| again.tile("farm", z, (x + column, row)) - more);
        assert_eq!(tiles, [15, 16, 15, 18, 19]);
        assert_eq!([(1, 4), (2, 2)].map(|(z, column)| again.tile("farm", z, (x + column, 0))), [0, 0]);
        let background = get!(tv_floor_get_background(again.floor("farm")));
        assert_eq!([again.tile("den", 0, (0, 0)), background], [14 + more, 17 + more]);
        assert_eq!((report.about(TV_NOTE_NO_RECORD), again.aside().notes()), (vec![], vec![]));
    }
}

#[test]
fn two_rollbacks_in_a_row_leave_no_trace_once_the_update_is_back() {
    let latest = farm(3);
    latest.set("farm", 1, (0, 0), 25);
    let (second, _) = on_farm(&latest, 2);
    second.set("farm", 1, (0, 1), 16);
    let (again, _) = on_farm(&on_farm(&second, 1).0, 3);
    latest.set("farm", 1, (2, 1), 26);
    assert_eq!(again.save(TV_LEVEL_LOW), latest.save(TV_LEVEL_LOW));
}

#[test]
fn a_record_that_leads_back_converts_the_tiles_for_a_rollback() {
    let (updated, _) = on_farm(&played_farm(), 2);
    let reverse = record(&farm(2), &farm(1), |update| {
        ok!(tv_update_shift(update, s!("farm"), null(), -2, 0)
            | tv_update_renumber(update, null(), null(), 11, 99, 1))
    });
    let (back, report) = carried(&updated, || with_records(farm(1), &[&reverse]), zeroed());
    assert_eq!([0, 1, 2].map(|z| back.tile("farm", z, (0, 0))), [5; 3]);
    assert_eq!(report.about(TV_NOTE_NO_RECORD), [""; 0]);
}

#[test]
fn only_a_game_that_uses_records_hears_that_one_is_missing() {
    let (old, other) = (maps(&[("a", 0, "", (1, 1), 1)]), || maps(&[("a", 0, "", (1, 1), 2)]));
    old.set("a", 0, (0, 0), 5);
    let (new, report) = carried(&old, other, zeroed());
    let fresh = other();
    fresh.set("a", 0, (0, 0), 5);
    assert_eq!((report.about(TV_NOTE_NO_RECORD), new.save(TV_LEVEL_LOW)), (vec![], fresh.save(TV_LEVEL_LOW)));

    let unrelated = record(&farm(1), &other(), |_| {});
    let (_, report) = carried(&old, || with_records(other(), &[&unrelated]), zeroed());
    assert_eq!(report.about(TV_NOTE_NO_RECORD), ["1"]);
}
