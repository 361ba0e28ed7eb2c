//! Keys and links across the rename of a floor.

use crate::mine::game;
use crate::support::*;

/// A release with these floors, and with each key in the cluster of the first.
fn release(floors: &[&str], keys: &[&str]) -> World {
    game(|world| {
        floors.iter().for_each(|floor| _ = world.add_layer(floor, 0, "", (1, 1), 1));
        keys.iter().for_each(|key| world.set_health(world.keyed(floors[0], key), 10));
    })
}

fn renaming(old: &World, new: World, (from, to): (&str, &str)) -> World {
    new.add_record(old, &new, |update| ok!(tv_update_rename_floor(update, s!(from), s!(to))));
    new
}

#[test]
fn a_key_with_a_second_hash_sign_follows_its_floor() {
    let old = release(&["cellar"], &["cellar#chest1", "cellar#chest#1", "cellar#chest#2"]);
    ["cellar#chest1", "cellar#chest#1"].iter().for_each(|key| ok!(tv_entity_destroy(old.0, old.find(key))));
    let keys = ["vault#chest1", "vault#chest#1", "vault#chest#2"];
    let new = old.moved_to(renaming(&old, release(&["vault"], &keys), ("cellar", "vault")));
    assert_eq!((keys.map(|key| new.has_key(key)), new.aside().notes()), ([false, false, true], vec![]));
}

#[test]
fn a_key_that_was_made_in_play_follows_its_floor() {
    let old = release(&["cellar"], &[]);
    let (pet, owner) = (old.keyed("cellar", "cellar#pet"), old.spawn("cellar", 1)[0]);
    old.set_target(owner, pet);
    let new = renaming(&old, release(&["vault"], &[]), ("cellar", "vault"));
    let report = new.load(&old.save(TV_LEVEL_LOW));
    let renamed = new.find("vault#pet");
    assert_eq!((new.has_key("cellar#pet"), new.cluster_of(renamed)), (false, "vault".into()));
    assert_eq!([new.target(owner), get!(tv_report_map_id(report.0, pet))], [renamed; 2]);
}

#[test]
fn a_key_belongs_to_the_longest_floor_id_that_it_starts_with() {
    let old = release(&["inn", "inn#2"], &["inn#bed", "inn#2#bed"]);
    old.set_health(old.find("inn#bed"), 1);
    old.set_health(old.find("inn#2#bed"), 2);
    for (rename, floors, keys) in [
        (("inn", "hotel"), ["hotel", "inn#2"], ["hotel#bed", "inn#2#bed"]),
        (("inn#2", "attic"), ["inn", "attic"], ["inn#bed", "attic#bed"]),
    ] {
        let new = old.moved_to(renaming(&old, release(&floors, &keys), rename));
        assert_eq!((keys.map(|key| new.health(new.find(key))), new.aside().notes()), ([1, 2], vec![]));
    }
}

#[test]
fn a_link_finds_a_target_that_was_missing_when_its_floor_was_renamed() {
    let first = release(&["cellar"], &["cellar#chest"]);
    let thief = first.spawn("town", 1)[0];
    first.set_target(thief, first.find("cellar#chest"));
    let vault = |keys: &[&str]| renaming(&first, release(&["vault"], keys), ("cellar", "vault"));

    let without = first.moved_to(vault(&[])).moved_to(vault(&[]));
    assert_eq!(without.state_of(without.target(thief)), TV_ENTITY_STALE);
    let with = without.moved_to(vault(&["vault#chest"]));
    assert_eq!(with.target(thief), with.find("vault#chest"));
    assert_eq!(with.save(TV_LEVEL_LOW), first.moved_to(vault(&["vault#chest"])).save(TV_LEVEL_LOW));
}

#[test]
fn a_link_never_leads_to_the_entity_that_took_its_targets_key() {
    let old = release(&["cave", "draft"], &["cave#chest", "draft#chest"]);
    let thief = old.spawn("town", 1)[0];
    old.set_target(thief, old.find("cave#chest"));
    let new = old.moved_to(renaming(&old, release(&["cave"], &["cave#chest"]), ("draft", "cave")));
    assert_eq!(new.state_of(new.target(thief)), TV_ENTITY_STALE);
    let back = new.moved_to(release(&["cave", "draft"], &["cave#chest", "draft#chest"]));
    assert_eq!(back.target(thief), back.find("cave#chest"));
}

#[test]
fn the_report_of_a_part_maps_the_ids_of_entities_outside_it() {
    let old = release(&["cellar"], &["cellar#1", "cellar#2"]);
    let (inside, outside) = (old.find("cellar#1"), old.find("cellar#2"));
    let options = tv_save_options { kind: TV_KIND_ENTITIES, entities: &inside, entity_count: 1, ..zeroed() };
    let new = renaming(&old, release(&["vault"], &["vault#1", "vault#2"]), ("cellar", "vault"));
    let report = new.load(&old.save_with(TV_LEVEL_LOW, options));
    let now = ["vault#1", "vault#2"].map(|key| new.find(key));
    drop(new);
    assert_eq!([inside, outside].map(|saved| get!(tv_report_map_id(report.0, saved))), now);
    assert_eq!(list!(u64, tv_report_list_ids(report.0)), [inside.min(outside), inside.max(outside)]);
}
