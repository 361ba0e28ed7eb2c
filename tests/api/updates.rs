//! Old saves on new maps, with no update record.

use crate::parts::cluster_part;
use crate::support::*;

/// Loads the world's save on a new release at each level, checks that all give the same, and gives one.
pub fn carried(world: &World, release: impl Fn() -> World, options: tv_load_options) -> (World, Report) {
    let [none, low, high] = LEVELS.map(|level| {
        let new = release();
        let report = new.load_with(&world.save(level), options);
        (new, report)
    });
    for (other, report) in [&none, &low] {
        assert_eq!((other.save(TV_LEVEL_LOW), report.notes()), (high.0.save(TV_LEVEL_LOW), high.1.notes()));
    }
    let (again, save) = (release(), high.0.save(TV_LEVEL_HIGH));
    again.load(&save);
    assert_eq!(
        (again.hash(), again.save(TV_LEVEL_HIGH)),
        (high.0.hash(), save),
        "a save made there loads as it is"
    );
    high
}

/// A floor's id, and a layer's z, name, size and tile.
type Layer<'a> = (&'a str, i32, &'a str, (u32, u32), u32);

pub fn maps(layers: &[Layer]) -> World {
    World::shipped(|world| {
        layers
            .iter()
            .for_each(|(floor, z, name, size, tile)| _ = world.add_layer(floor, *z, name, *size, *tile))
    })
}

#[test]
fn the_player_keeps_what_they_changed_and_all_else_takes_the_update() {
    let release = |version: u32| {
        World::shipped(|world| {
            for floor in ["a", "b"] {
                world.add_layer(floor, 0, "", (3, 1), version);
                ok!(tv_floor_set_background(world.floor(floor), version)
                    | tv_variable_set_int(world.0, s!(floor), version.into()));
                ok!(tv_floor_set_active(world.floor(floor), version == 2 && floor == "b"));
            }
            if version == 2 {
                world.add_layer("a", 1, "", (1, 1), 7);
                world.add_layer("new", 0, "", (1, 1), 8);
            }
        })
    };
    let (old, expected) = (release(1), release(2));
    for world in [&old, &expected] {
        world.set("a", 0, (1, 0), 9);
        ok!(tv_floor_set_background(world.floor("a"), 9)
            | tv_floor_set_active(world.floor("a"), true)
            | tv_variable_set_int(world.0, s!("a"), 9));
    }
    let (new, report) = carried(&old, || release(2), zeroed());
    assert_eq!((new.floors(), new.hash()), (expected.floors(), expected.hash()));
    assert_eq!(
        (report.about(TV_NOTE_BASELINE_CHANGED).len(), report.about(TV_NOTE_FLOOR_CHANGED)),
        (1, vec!["a 1".to_owned()])
    );
}

#[test]
fn layers_match_by_name_where_both_have_one_and_otherwise_by_z() {
    let size = (2, 2);
    let old = maps(&[
        ("a", 0, "ground", size, 1),
        ("a", 1, "", size, 1),
        ("a", 2, "named then", size, 1),
        ("a", 3, "gone", size, 1),
        ("a", 4, "", size, 1),
    ]);
    (0..5).for_each(|z| old.set("a", z, (0, 0), 10 + z as u32));
    let release = || {
        maps(&[
            ("a", 1, "named now", size, 1),
            ("a", 2, "", size, 1),
            ("a", 3, "other", size, 1),
            ("a", 4, "ground", size, 1),
        ])
    };
    let (new, report) = carried(&old, release, zeroed());
    assert_eq!([1, 2, 3, 4].map(|z| new.tile("a", z, (0, 0))), [11, 12, 1, 10]);
    assert_eq!(report.about(TV_NOTE_SET_ASIDE), ["a/gone 1", "a 1"]);
}

#[test]
fn edits_with_no_place_are_set_aside_and_return_when_the_update_is_rolled_back() {
    let v1 = || {
        maps(&[
            ("gone", 0, "", (4, 4), 1),
            ("grown", 0, "g", (4, 4), 1),
            ("thinned", 0, "", (4, 4), 1),
            ("thinned", 1, "", (4, 4), 1),
        ])
    };
    let v2 = || maps(&[("grown", 0, "g", (5, 4), 1), ("thinned", 0, "", (4, 4), 1)]);
    let old = v1();
    [("gone", 0), ("grown", 0), ("thinned", 1)].iter().for_each(|(floor, z)| old.set(floor, *z, (2, 2), 9));
    let (new, report) = carried(&old, v2, zeroed());
    assert_eq!(
        (new.floors(), report.about(TV_NOTE_SET_ASIDE)),
        (v2().floors(), ["gone 1", "grown/g 1", "thinned 1"].map(String::from).into())
    );
    assert!(
        report
            .notes()
            .iter()
            .any(|note| note.z == Some(0) && note.message.contains("was 4x4 and is now 5x4"))
    );
    assert_eq!(new.aside().about(TV_NOTE_SET_ASIDE), report.about(TV_NOTE_SET_ASIDE));

    new.set("grown", 0, (4, 0), 8);
    let (back, report) = carried(&new, v1, zeroed());
    assert_eq!((back.floors(), report.about(TV_NOTE_RETURNED)), (old.floors(), vec!["3".to_owned()]));
    assert_eq!(
        carried(&back, v2, zeroed()).0.floors(),
        new.floors(),
        "and the edit made on the update returns with it"
    );

    ok!(tv_world_discard_aside(new.0, s!("gone")));
    assert_eq!(new.aside().about(TV_NOTE_SET_ASIDE), ["grown/g 1", "thinned 1"]);
    ok!(tv_world_discard_aside(new.0, null()));
    assert_eq!(carried(&new, v1, zeroed()).0.floors(), v1().floors());
}

#[test]
fn an_edit_that_an_update_happens_to_share_outlasts_that_update() {
    let release = |tile: u32, with_cellar: bool| {
        World::shipped(move |world| {
            world.add_layer("a", 0, "", (2, 1), tile);
            ok!(tv_floor_set_background(world.floor("a"), tile)
                | tv_variable_set_int(world.0, s!("v"), tile.into()));
            put(world.register("hp", TV_SHAPE_FIXED, 1, &[]), world.keyed("a", "orc"), &[tile as u8]);
            if with_cellar {
                world.add_layer("cellar", 0, "", (1, 1), 1);
            }
        })
    };
    let old = release(1, true);
    old.set("a", 0, (0, 0), 2);
    ok!(tv_floor_set_background(old.floor("a"), 2)
        | tv_variable_set_int(old.0, s!("v"), 2)
        | tv_floor_destroy(old.floor("cellar")));
    put(get!(tv_type_find(old.0, s!("hp"))), get!(tv_entity_find(old.0, s!("orc"))), &[2]);
    let (new, report) = carried(&old, || release(2, false), zeroed());
    assert_eq!((report.about(TV_NOTE_SET_ASIDE), new.aside().notes()), (vec![], vec![]));
    assert_eq!(carried(&new, || release(1, true), zeroed()).0.save(TV_LEVEL_LOW), old.save(TV_LEVEL_LOW));
}

#[test]
fn the_game_can_preview_reset_or_refuse_and_only_the_resized_floor_of_fifty_is_reported() {
    let release = |width| {
        World::shipped(|world| {
            (0..50).for_each(|n| {
                _ = world.add_layer(&format!("f{n}"), 0, "", (if n == 17 { width } else { 8 }, 8), n)
            })
        })
    };
    let (old, new) = (release(8), release(9));
    (0..50).for_each(|n| old.set(&format!("f{n}"), 0, (1, 1), 99));
    let (save, hash) = (old.save(TV_LEVEL_HIGH), new.hash());
    let preview = new.load_with(&save, load_flags(TV_LOAD_PREVIEW));
    assert_eq!([TV_NOTE_FLOOR_CHANGED, TV_NOTE_SET_ASIDE].map(|code| preview.about(code)), [["f17 1"]; 2]);
    let refuse = tv_load_options { on_update: TV_ON_UPDATE_REFUSE, ..zeroed() };
    fails!(TV_ERROR_BASELINE_CHANGED, new.try_load(&save, refuse));
    assert_eq!((new.hash(), old.try_load(&save, refuse)), (hash, TV_OK));
    assert_eq!(new.load(&save).notes(), preview.notes());

    let repainted = || maps(&[("f0", 0, "", (8, 8), 0), ("f1", 0, "", (8, 8), 5)]);
    let (reset, report) =
        carried(&old, repainted, tv_load_options { on_update: TV_ON_UPDATE_RESET_FLOORS, ..zeroed() });
    assert_eq!(
        (["f0", "f1"].map(|floor| reset.tile(floor, 0, (1, 1))), report.about(TV_NOTE_FLOOR_RESET)),
        ([99, 5], vec!["f1 1".to_owned()])
    );
}

#[test]
fn a_layer_or_floor_that_the_player_added_meets_the_updates() {
    let old = maps(&[("a", 0, "ground", (2, 2), 1)]);
    old.add_layer("a", 1, "fog", (2, 2), 6);
    ok!(tv_layer_set(old.add_layer("den", 0, "", (2, 1), 0), 0, 0, 7));
    let (new, report) = carried(
        &old,
        || maps(&[("a", 0, "ground", (2, 2), 1), ("a", 1, "roof", (2, 2), 2), ("den", 0, "", (2, 1), 3)]),
        zeroed(),
    );
    assert_eq!(
        [
            new.tile("a", 1, (0, 0)),
            new.tile("a", 2, (0, 0)),
            new.tile("den", 0, (0, 0)),
            new.tile("den", 0, (1, 0))
        ],
        [2, 6, 7, 3]
    );
    assert_eq!(report.about(TV_NOTE_LAYER_MOVED), ["a/fog 1"]);
}

/// Chests with gold and a price, and some rats without keys.
fn dungeon(chests: &[&str], price: u8, rats: usize) -> World {
    World::shipped(|world| {
        let [gold, cost] = ["gold", "price"].map(|key| world.register(key, TV_SHAPE_FIXED, 1, &[]));
        world.register("target", TV_SHAPE_FIXED, 8, &[0]);
        for key in chests {
            let chest = world.keyed("cave", key);
            put(gold, chest, &[50]);
            put(cost, chest, &[price]);
        }
        world.spawn("cave", rats);
    })
}

fn types(world: &World) -> [tv_type; 3] {
    ["gold", "price", "target"].map(|key| get!(tv_type_find(world.0, s!(key))))
}

#[test]
fn looted_chest_b_stays_looted_when_a_goes_and_the_rest_are_reordered() {
    let (v1, v2) = (|| dungeon(&["A", "B", "C", "D"], 1, 3), || dungeon(&["E", "D", "C", "B"], 2, 700));
    let old = v1();
    let ([gold, _, target], [a, b, c, d]) =
        (types(&old), ["A", "B", "C", "D"].map(|key| get!(tv_entity_find(old.0, s!(key)))));
    put(gold, a, &[1]);
    put(gold, b, &[0]);
    ok!(tv_entity_destroy(old.0, d));
    let pet = old.spawn("cave", 1)[0];
    put(target, pet, &b.to_le_bytes());

    let (new, report) = carried(&old, v2, zeroed());
    let [gold, price, target] = types(&new);
    assert_eq!(link(target, pet), get!(tv_entity_find(new.0, s!("B"))));
    assert_eq!([value(gold, b), value(price, b), value(gold, c)].map(Option::unwrap), [[0], [2], [50]]);
    assert_eq!(
        (new.entity_counts().0, new.state_of(d), report.about(TV_NOTE_SET_ASIDE)),
        (3 + 700 + 1, TV_ENTITY_STALE, vec!["A 1".to_owned()])
    );
    assert_eq!(carried(&new, v1, zeroed()).0.hash(), old.hash());

    let whole = new.hash();
    let part = cluster_part(&old, TV_LEVEL_HIGH, c"cave", TV_SAVE_UNLOAD);
    let (streamed, _) = carried(&old, v2, zeroed());
    assert_eq!(streamed.load(&part).about(TV_NOTE_SET_ASIDE), ["A 1"]);
    assert_eq!(streamed.hash(), whole, "a part takes the update as a whole world does");
}

#[test]
fn spawned_entities_make_way_if_an_update_uses_their_ids() {
    let old = dungeon(&["A"], 1, 0);
    let (chest, mut pets) = (get!(tv_entity_find(old.0, s!("A"))), [0; 2]);
    ok!(tv_chunk_create(old.0, s!("pets"), 0, TV_OWNER_SELF, null_mut())
        | tv_entity_create_in_chunk(old.0, 0, pets.as_mut_ptr(), 2));
    put(types(&old)[2], chest, &pets[1].to_le_bytes());
    let (new, report) = carried(&old, || dungeon(&["A"], 1, 5), zeroed());
    let pet = get!(tv_report_map_id(report.0, pets[1]));
    assert_eq!((link(types(&new)[2], chest), text!(tv_entity_get_cluster(new.0, pet))), (pet, "pets".into()));
    assert_eq!((new.entity_counts().0, report.about(TV_NOTE_IDS_CHANGED)), (8, vec!["pets 2".to_owned()]));
}
