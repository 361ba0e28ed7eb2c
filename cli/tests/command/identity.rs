//! An edit stays on its object, layer and floor when the editor's ids and names pass to others.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::json;
use tilevault::{Level, NoteCode, Object, Optional, Update, World};

use crate::map::{layer, meadow, plain, tileset, tmx};
use crate::project::{Project, assert_mentions, checkout, each, quoted};

fn shared(path: &str) -> String {
    let root = std::env::var_os("TILEVAULT_SHARED").map_or(checkout().join("../shared"), PathBuf::from);
    quoted(&std::fs::canonicalize(root.join(path)).unwrap())
}

fn start(project: &Project, pack: &str, records: &[&str]) -> World {
    let world = World::new().unwrap();
    world.load_baseline(&project.read(pack)).unwrap();
    for record in records {
        world.add_update(&Update::load(&project.read(record)).unwrap()).unwrap();
    }
    world
}

/// Packs a release whose one map has these objects: each an id, a class, an x and a property.
fn pack_objects(project: &Project, release: &str, objects: &[(u32, &str, u32, u32)]) {
    let objects = String::from_iter(objects.iter().map(|(id, class, x, gold)| {
        format!(
            r#"<object id="{id}" type="{class}" x="{x}" y="0"><properties>
               <property name="gold" type="int" value="{gold}"/></properties></object>"#
        )
    }));
    project.write(
        &format!("{release}/cave.tmx"),
        tmx(&format!("<objectgroup name=\"things\">{objects}</objectgroup>")),
    );
    project.ok(&format!("pack {release} -o {release}.tv"));
}

fn save_without(project: &Project, pack: &str, key: &str) -> Vec<u8> {
    let world = start(project, pack, &[]);
    world.destroy_entity(world.find_entity(key).unwrap()).unwrap();
    world.save(Level::Low).unwrap()
}

/// The keys that the save destroys, and whether it has edits set aside.
fn destroyed(world: World, save: &[u8]) -> (Vec<String>, bool) {
    let keys =
        Vec::from_iter(world.snapshot().unwrap().objects().map(|entry| entry.unwrap().key.to_string()));
    let has_aside = world.load(save).unwrap().notes().iter().any(|note| note.code == NoteCode::SetAside);
    (keys.into_iter().filter(|key| world.find_entity(key).is_err()).collect(), has_aside)
}

#[test]
fn a_looted_chest_is_found_with_and_without_a_record() {
    let old = [(1, "chest", 16, 5), (2, "chest", 32, 5), (3, "door", 48, 0)];
    let cases: [(&str, &[_], Option<&str>); 8] = [
        ("ids swapped", &[(3, "chest", 16, 5), (2, "chest", 32, 5), (1, "door", 48, 0)], Some("cave#3")),
        ("moved", &[(1, "chest", 99, 5), (2, "chest", 32, 5), (3, "door", 48, 0)], Some("cave#1")),
        ("property changed", &[(1, "chest", 16, 9), (2, "chest", 32, 5)], Some("cave#1")),
        ("cut and pasted", &[(7, "chest", 16, 5), (2, "chest", 32, 5)], Some("cave#7")),
        ("pasted elsewhere", &[(7, "chest", 80, 5), (2, "chest", 32, 5)], Some("cave#7")),
        ("all shifted", &[(1, "chest", 32, 5), (2, "chest", 48, 5), (3, "door", 64, 0)], Some("cave#1")),
        ("id given to the door", &[(2, "chest", 32, 5), (1, "door", 48, 0)], None),
        ("id given to its twin", &[(1, "chest", 32, 5), (2, "door", 48, 0)], None),
    ];
    for (case, new, expected) in cases {
        let project = Project::new();
        pack_objects(&project, "v1", &old);
        pack_objects(&project, "v2", new);
        project.ok("update v1.tv v2.tv -o record");
        let save = save_without(&project, "v1.tv", "cave#1");
        for records in [&[][..], &["record"]] {
            let expected = (Vec::from_iter(expected.map(String::from)), expected.is_none());
            assert_eq!(destroyed(start(&project, "v2.tv", records), &save), expected, "{case}, {records:?}");
        }
    }
}

#[test]
fn records_that_change_only_objects_chain() {
    let project = Project::new();
    pack_objects(&project, "v1", &[(1, "key", 0, 0), (2, "door", 16, 0), (3, "sign", 32, 0)]);
    pack_objects(&project, "v2", &[(2, "key", 0, 0), (3, "door", 16, 0), (1, "sign", 32, 0)]);
    pack_objects(&project, "v3", &[(3, "key", 0, 0), (1, "door", 16, 0), (2, "sign", 32, 0)]);
    assert_mentions(&project.ok("update v1.tv v2.tv -o a").out, &["object 'cave#1' 'cave#2'", "3 rules"]);
    project.ok("update v2.tv v3.tv -o b");
    for (pack, key) in [("v1.tv", "cave#1"), ("v2.tv", "cave#2"), ("v3.tv", "cave#3")] {
        let save = save_without(&project, pack, key);
        assert_eq!(destroyed(start(&project, "v3.tv", &["b", "a"]), &save), (vec!["cave#3".into()], false));
    }
}

#[test]
fn check_names_the_saves_that_a_guess_touches_until_an_override_settles_it() {
    let project = Project::new();
    pack_objects(&project, "v1", &[(1, "chest", 0, 5), (2, "door", 16, 0)]);
    pack_objects(&project, "v2", &[(8, "chest", 64, 9), (2, "door", 16, 0)]);
    let found = project.ok("update v1.tv v2.tv -o record --json").json();
    assert_eq!(each(&found["unsure"], "statement"), json!(["object 'cave#1' 'cave#8'"]));
    project.write("saves/chest", save_without(&project, "v1.tv", "cave#1"));
    project.write("saves/door", save_without(&project, "v1.tv", "cave#2"));
    let verdicts = project.exits(1, "check saves -b v2.tv -u record --json").json();
    assert_eq!(each(&verdicts[0]["unsure"], "name"), json!(["cave#1"]));
    assert_eq!(verdicts[1]["unsure"], json!([]));

    project.write("overrides", "object cave#1 cave#9");
    project.fails("update v1.tv v2.tv -o record --overrides overrides", &["line 1", "no object \"cave#9\""]);
    project.write("overrides", "object cave#1 cave#8");
    project.ok("update v1.tv v2.tv -o record --overrides overrides");
    project.ok("check saves -b v2.tv -u record");
}

fn tile_after_update(project: &Project, from: (&str, &str), to: (&str, &str)) -> u32 {
    project.ok("pack v1 -o v1.tv");
    project.ok("pack v2 -o v2.tv");
    project.ok("update v1.tv v2.tv -o record");
    let (old, new) = (start(project, "v1.tv", &[]), start(project, "v2.tv", &["record"]));
    old.floor(from.0).unwrap().layer_named(from.1).unwrap().set(1, 1, 0).unwrap();
    new.load(&old.save(Level::Low).unwrap()).unwrap();
    new.floor(to.0).unwrap().layer_named(to.1).unwrap().get(1, 1).unwrap()
}

#[test]
fn contents_that_moved_to_another_existing_name_are_followed() {
    let (trees, empty) = (meadow(1, 12, 12), vec![vec![0; 12]; 12]);
    let map = |low, high| tmx(&(tileset("land", 1, 64, 8) + &layer("low", low) + &layer("high", high)));
    let project = Project::new();
    project.write("v1/wood.tmx", map(&trees, &empty)).write("v2/wood.tmx", map(&empty, &trees));
    assert_eq!(tile_after_update(&project, ("wood", "low"), ("wood", "high")), 0);

    let (first, second) = (plain(&meadow(1, 12, 12)), plain(&meadow(2, 12, 12)));
    let project = Project::new();
    project.write("v1/a.tmx", &first).write("v1/b.tmx", &second);
    project.write("v2/a.tmx", &second).write("v2/b.tmx", &first);
    assert_eq!(tile_after_update(&project, ("a", "ground"), ("b", "ground")), 0);
}

fn objects_of(world: &World) -> BTreeMap<String, (String, Object)> {
    let snapshot = world.snapshot().unwrap();
    let entries = snapshot.objects().map(Result::unwrap);
    entries.map(|entry| (entry.key.to_string(), (entry.cluster.to_string(), entry.object))).collect()
}

/// Marks objects in the old release, and counts what became of those that the new one has unchanged.
fn kept_and_astray(project: &Project, records: &[&str], is_marked: fn(usize) -> bool) -> [usize; 3] {
    let (old, new) = (start(project, "v1.tv", &[]), start(project, "v2.tv", records));
    let [old_mark, new_mark] = [&old, &new].map(|world| world.register::<u32>("mark").unwrap());
    let olds = Vec::from_iter(objects_of(&old));
    for (index, (key, _)) in olds.iter().enumerate().filter(|(index, _)| is_marked(*index)) {
        old_mark.set(old.find_entity(key).unwrap(), index as u32).unwrap();
    }
    new.load(&old.save(Level::High).unwrap()).unwrap();
    let mut by_description = BTreeMap::<_, Vec<usize>>::new();
    for (index, (_, object)) in olds.iter().enumerate() {
        by_description.entry(format!("{object:?}")).or_default().push(index);
    }
    let [mut marked, mut kept, mut astray] = [0; 3];
    for (key, object) in objects_of(&new) {
        let Some(same) = by_description.get(&format!("{object:?}")) else { continue };
        let mark = new_mark.get(new.find_entity(&key).unwrap()).optional().unwrap().map(|mark| mark as usize);
        let is_its_own = mark.is_some_and(|mark| same.contains(&mark));
        marked += usize::from(is_its_own || same.iter().all(|index| is_marked(*index)));
        kept += usize::from(is_its_own);
        astray += usize::from(mark.is_some() && !is_its_own);
    }
    [marked, kept, astray]
}

#[test]
#[ignore = "needs shared/"]
fn unchanged_objects_of_real_games_keep_their_edits() {
    for (game, maps) in [("hawkthorne", ""), ("tuxemon", "/mods/tuxemon/maps")] {
        let project = Project::new();
        project.ok(&format!("pack {} -o v1.tv", shared(&format!("games/{game}.old{maps}"))));
        project.ok(&format!("pack {} -o v2.tv", shared(&format!("games/{game}{maps}"))));
        project.ok("update v1.tv v2.tv -o record");
        for (records, percent) in [(&["record"][..], 99), (&[], 95)] {
            for is_marked in [|_| true, |index| index % 7 == 0] as [fn(usize) -> bool; 2] {
                let [marked, kept, astray] = kept_and_astray(&project, records, is_marked);
                println!("{game}, {records:?}: of {marked}, {kept} kept and {astray} astray");
                assert!(marked > 20 && kept * 100 >= marked * percent && astray * 500 <= marked);
            }
        }
    }
}

#[test]
#[ignore = "needs shared/"]
fn the_reported_faults_of_identity_are_gone() {
    let cases = [("objects-without-ids", "key"), ("object-id-reused", "chest"), ("object-new-id", "chest")];
    for (folder, looted) in cases {
        let project = Project::new();
        for release in ["v1", "v2"] {
            project
                .ok(&format!("pack {} -o {release}.tv", shared(&format!("faults/maps/{folder}/{release}"))));
        }
        project.ok("update v1.tv v2.tv -o record");
        let keys = |pack| {
            let objects = objects_of(&start(&project, pack, &[])).into_iter();
            Vec::from_iter(
                objects.filter(|(_, (_, it))| it.class == looted || it.name == looted).map(|(key, _)| key),
            )
        };
        let save = save_without(&project, "v1.tv", &keys("v1.tv")[0]);
        for records in [&[][..], &["record"]] {
            assert_eq!(destroyed(start(&project, "v2.tv", records), &save).0, keys("v2.tv"), "{folder}");
        }
    }
}

#[test]
#[ignore = "needs shared/"]
fn an_ldtk_level_is_followed_by_its_iid() {
    let project = Project::new();
    for release in ["v1", "v2"] {
        let maps = shared(&format!("faults/maps/ldtk-level-deleted/{release}"));
        project.ok(&format!("pack {maps} -o {release}.tv"));
    }
    let found = project.ok("update v1.tv v2.tv -o record").out;
    assert_mentions(&found, &["floor game/Level_1 game/Level_0  # the same iid", "floor \"game/Level_0\""]);
}

#[test]
fn golden_likenesses_and_key_rules_still_find_the_chest() {
    let project = Project::new();
    for name in ["objects-v2.tv", "objects.tvu", "objects-low.sav"] {
        project.write(name, std::fs::read(checkout().join("tests/golden").join(name)).unwrap());
    }
    for records in [&[][..], &["objects.tvu"]] {
        let world = start(&project, "objects-v2.tv", records);
        assert_eq!(destroyed(world, &project.read("objects-low.sav")), (vec!["cave#3".into()], false));
    }
}

#[test]
fn a_save_without_a_digest_of_its_objects_is_known_by_its_stamp_or_gets_a_note() {
    let project = Project::new();
    for name in ["objects-v2.tv", "objects.tvu", "objects-unnamed-low.sav"] {
        project.write(name, std::fs::read(checkout().join("tests/golden").join(name)).unwrap());
    }
    let save = project.read("objects-unnamed-low.sav");
    let is_unsure = |records| {
        let report = start(&project, "objects-v2.tv", records).load(&save).unwrap();
        report.notes().iter().any(|note| note.code == NoteCode::Unsure)
    };
    assert_eq!([is_unsure(&["objects.tvu"]), is_unsure(&[])], [false, true]);
    assert_eq!(destroyed(start(&project, "objects-v2.tv", &["objects.tvu"]), &save).0, ["cave#3"]);
}
