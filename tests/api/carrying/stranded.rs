//! Entities that the player left on a floor which an update removed, or whose id it gave to another.

use crate::mine::game;
use crate::support::*;

fn floors(ids: &[&str]) -> World {
    game(|world| ids.iter().for_each(|id| _ = world.add_layer(id, 0, "", (1, 1), 1)))
}

#[test]
fn entities_on_a_removed_floor_are_reported_and_stay() {
    for (level, edits_the_floor) in LEVELS.into_iter().flat_map(|level| [(level, false), (level, true)]) {
        let (old, new) = (floors(&["town", "cave"]), floors(&["town"]));
        let bat = old.spawn_with_health("cave", 4);
        old.keyed("cave", "cave#pet");
        old.spawn("town", 1);
        old.spawn("inventory", 1);
        if edits_the_floor {
            old.set("cave", 0, (0, 0), 5);
        }
        assert_eq!(new.load(&old.save(level)).about(TV_NOTE_FLOOR_GONE), ["cave/cave 2"]);
        assert_eq!((new.cluster_of(bat), new.health(bat), new.entity_counts()), ("cave".into(), 4, (4, 4)));
    }
}

#[test]
fn a_part_reports_its_entities_on_a_removed_floor() {
    let old = floors(&["town", "cave"]);
    let bat = old.spawn_with_health("cave", 4);
    let part = old.unload("cave");
    let new = old.moved_to(floors(&["town"]));
    assert_eq!(new.load(&part).about(TV_NOTE_FLOOR_GONE), ["cave/cave 1"]);
    assert_eq!(new.health(bat), 4);
}

#[test]
fn a_renamed_floor_strands_nothing() {
    let (old, new) = (floors(&["cellar"]), floors(&["vault"]));
    new.add_record(&old, &new, |update| ok!(tv_update_rename_floor(update, s!("cellar"), s!("vault"))));
    let bat = old.spawn("cellar", 1)[0];
    assert_eq!(new.load(&old.save(TV_LEVEL_LOW)).about(TV_NOTE_FLOOR_GONE), [""; 0]);
    assert_eq!(new.cluster_of(bat), "vault");
}

#[test]
fn entities_of_a_displaced_floor_stay_apart_and_go_back_with_it() {
    let (old, new) = (floors(&["cave", "draft"]), floors(&["cave"]));
    new.add_record(&old, &new, |update| ok!(tv_update_rename_floor(update, s!("draft"), s!("cave"))));
    let bat = old.spawn("cave", 1)[0];
    old.set_health(old.keyed("cave", "cave#pet"), 1);
    old.set_health(old.keyed("draft", "draft#pet"), 2);
    old.set_target(bat, old.find("cave#pet"));

    assert_eq!(new.load(&old.save(TV_LEVEL_LOW)).about(TV_NOTE_FLOOR_GONE), ["cave/cave~displaced 2"]);
    assert_eq!(new.cluster_of(bat), "cave~displaced");
    assert_eq!(["cave~displaced#pet", "cave#pet"].map(|key| new.health(new.find(key))), [1, 2]);
    assert_eq!(new.target(bat), new.find("cave~displaced#pet"));

    let back = floors(&["cave", "draft"]);
    back.add_record(&new, &back, |update| ok!(tv_update_rename_floor(update, s!("cave"), s!("draft"))));
    assert_eq!(new.moved_to(back).hash(), old.hash());
}
