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
