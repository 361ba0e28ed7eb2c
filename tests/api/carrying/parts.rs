//! Parts that are loaded in another release than the one that saved them.

use crate::mine::Records::{BothWays, Forward};
use crate::mine::{DECOR, GROUND, game, mine};
use crate::support::*;
use crate::update_rules::farm;

#[test]
fn a_floor_part_saved_after_a_rollback_is_not_converted_twice() {
    let updated = farm(2);
    updated.set("farm", 0, (5, 0), 16);
    updated.set("farm", 1, (2, 0), 15);
    for comes_as_a_part in [false, true] {
        let back = farm(1);
        let save = if comes_as_a_part { updated.floor_part("farm") } else { updated.save(TV_LEVEL_LOW) };
        assert_eq!(back.load(&save).about(TV_NOTE_NO_RECORD), ["1"]);
        back.set("farm", 1, (0, 1), 8);
        for again in [farm(2), back.moved_to(farm(2))] {
            assert_eq!(again.load(&back.floor_part("farm")).about(TV_NOTE_NO_RECORD), [""; 0]);
            assert_eq!(cells_of(again.layer("farm", 1)), [(2, 0, 15), (2, 1, 18)]);
            assert_eq!((again.tile("farm", 0, (5, 0)), again.aside().notes()), (16, vec![]));
        }
    }
}

#[test]
fn reverse_records_convert_floor_and_cluster_parts() {
    let updated = mine(2, BothWays);
    updated.set("vault", GROUND, (2, 0), 15);
    updated.set("vault", DECOR, (3, 1), 16);
    updated.set_health(updated.find("vault#chest"), 3);
    let parts = [updated.floor_part("vault"), updated.unload("vault")];
    for back in [mine(1, BothWays), updated.moved_to(mine(1, BothWays))] {
        parts.iter().for_each(|part| assert_eq!(back.load(part).about(TV_NOTE_NO_RECORD), [""; 0]));
        assert_eq!([back.tile("cellar", GROUND, (0, 0)), back.tile("cellar", DECOR, (1, 1))], [5, 6]);
        assert_eq!(["cellar#chest", "cellar#lever"].map(|key| back.health(back.find(key))), [3, 1]);
    }
}

#[test]
fn a_cluster_part_that_was_loaded_after_a_rollback_is_whole_when_the_update_returns() {
    let updated = mine(2, Forward);
    updated.set_health(updated.find("vault#chest"), 3);
    let bat = updated.spawn("vault", 1)[0];
    updated.set_target(bat, updated.find("vault#lever"));
    let (whole, part) = (updated.hash(), updated.unload("vault"));
    for back in [mine(1, Forward), updated.moved_to(mine(1, Forward))] {
        let report = back.load(&part);
        assert_eq!(report.about(TV_NOTE_NO_RECORD), ["1"]);
        assert_eq!(report.about(TV_NOTE_SET_ASIDE), ["vault#chest 1"]);
        assert_eq!(back.health(back.find("cellar#chest")), 10);
        assert_eq!(back.moved_to(mine(2, Forward)).hash(), whole);
    }
}

#[test]
fn a_cluster_part_saved_after_a_rollback_takes_along_what_is_set_aside() {
    let updated = mine(2, Forward);
    updated.set_health(updated.find("vault#chest"), 3);
    let bat = updated.spawn("vault", 1)[0];
    updated.set_target(bat, updated.find("vault#lever"));
    let back = updated.moved_to(mine(1, Forward));
    let part = back.unload("vault");
    for again in [mine(2, Forward), back.moved_to(mine(2, Forward))] {
        again.load(&part);
        assert_eq!((again.hash(), again.aside().notes()), (updated.hash(), vec![]));
    }
}

#[test]
fn an_edit_made_after_a_rollback_wins_over_the_part_that_was_unloaded_before_it() {
    let updated = mine(2, Forward);
    updated.set_health(updated.find("vault#chest"), 3);
    updated.set_health(updated.find("vault#lever"), 4);
    let part = updated.unload("vault");
    let back = updated.moved_to(mine(1, Forward));
    back.set_health(back.find("cellar#chest"), 5);
    let again = back.moved_to(mine(2, Forward));
    again.load(&part);
    assert_eq!(["vault#chest", "vault#lever"].map(|key| again.health(again.find(key))), [5, 4]);
}

#[test]
fn an_unloaded_entity_keeps_its_shipped_components_through_a_release_that_lacks_it() {
    let release = |has_chest: bool| {
        game(|world| {
            let door = world.keyed("cave", "cave#door");
            if has_chest {
                let chest = world.keyed("cave", "cave#chest");
                world.set_health(chest, 10);
                world.set_target(chest, door);
            }
        })
    };
    let first = release(true);
    let chest = first.find("cave#chest");
    first.set_health(chest, 3);
    let part = first.unload("cave");
    let second = first.moved_to(release(false));
    assert_eq!(second.load(&part).about(TV_NOTE_SET_ASIDE), ["cave#chest 1"]);
    let back = second.moved_to(release(true));
    assert_eq!((back.health(chest), back.target(chest)), (3, back.find("cave#door")));
}

#[test]
fn a_part_is_set_aside_if_an_update_took_its_ids_while_it_was_unloaded() {
    let old = game(|_| {});
    let bat = old.spawn_with_health("cave", 4);
    let part = old.unload("cave");
    let new = game(|world| {
        let chunk = get!(tv_chunk_create(world.0, s!("town"), bat as u32 >> 8, TV_OWNER_SELF));
        let mut smith = 0;
        ok!(tv_entity_create_in_chunk(world.0, chunk, &mut smith, 1));
        assert_eq!(smith, bat);
        world.set_health(smith, 9);
    });
    assert_eq!(new.load(&old.save(TV_LEVEL_LOW)).about(TV_NOTE_IDS_CHANGED), ["cave 1"]);
    assert_eq!(new.load(&part).about(TV_NOTE_SET_ASIDE), ["cave 1"]);
    assert_eq!((new.cluster_of(bat), new.health(bat)), ("town".into(), 9));
}
