//! Carrying the edits to a generated layer to another release.

use super::*;

/// A release that is told from others by its number, and has what `build` adds.
fn release(number: u32, build: impl FnOnce(&World)) -> World {
    World::shipped(|world| {
        world.add_layer("title", 0, "", (number, 1), 0);
        build(world);
    })
}

fn with_land(number: u32, keep: u32) -> World {
    release(number, |world| _ = world.add_land("land", keep))
}

/// A game with a loose torch at (1, 1) and pinned rock at (2, 1).
fn played() -> World {
    let world = with_land(1, TV_KEEP_EDITS);
    let land = world.land("land").supply(REGION, ROCK);
    land.set(1, 1, TORCH);
    land.pin((2, 1, 1, 1));
    world
}

#[test]
fn an_update_elsewhere_keeps_edits_pins_and_what_they_were_made_on() {
    let world = played().moved_to(with_land(2, TV_KEEP_EDITS));
    let land = world.land("land");
    assert_eq!([land.get(1, 1), land.get(2, 1)], [None, Some(ROCK)]);
    assert_eq!(land.supply(REGION, ROCK).doubtful(REGION), []);
    assert_eq!(land.supply(REGION, AIR).doubtful(REGION), [(1, 1, TORCH)]);
}

#[test]
fn rules_rename_shift_and_renumber_edits_and_pins() {
    let old = played();
    old.add_land("pit", TV_KEEP_SQUARES).supply((0, 0, 2, 1), ROCK).set(0, 0, TORCH);
    let new = release(2, |world| _ = world.add_land("realm", TV_KEEP_EDITS));
    new.add_record(&old, &new, |update| {
        ok!(tv_update_rename_floor(update, s!("land"), s!("realm")));
        ok!(tv_update_shift(update, s!("land"), null(), 14, -3));
        ok!(tv_update_renumber(update, null(), null(), 1, 10, 101));
    });
    let new = old.moved_to(new);
    let land = new.land("realm");
    assert_eq!(cells_of(land.0), [(15, -2, 109), (16, -2, 101)]);
    assert_eq!([land.get(15, -2), land.get(16, -2)], [None, Some(101)]);
    assert_eq!(land.supply((0, -16, 32, 32), 101).doubtful(PLANE), []);
    assert_eq!(cells_of(new.land("pit").0), [(0, 0, 109), (1, 0, 101)]);
}

#[test]
fn a_pin_is_set_aside_with_its_cell_and_comes_back_with_it() {
    let (old, new) = (played(), with_land(2, TV_KEEP_EDITS));
    new.add_record(&old, &new, |update| ok!(tv_update_renumber(update, null(), null(), ROCK, 1, 0)));
    let new = old.moved_to(new);
    assert_eq!(new.aside().about(TV_NOTE_SET_ASIDE), ["land 1"]);
    let unpinned = with_land(2, TV_KEEP_EDITS);
    unpinned.land("land").supply(REGION, AIR).set(1, 1, TORCH);
    assert_eq!(new.hash(), unpinned.hash());
    assert_eq!(new.moved_to(with_land(1, TV_KEEP_EDITS)).hash(), old.hash());
}

#[test]
fn a_removed_floor_is_set_aside_and_brought_back() {
    for level in LEVELS {
        let (old, without, again) = (played(), release(2, |_| {}), with_land(3, TV_KEEP_EDITS));
        assert_eq!(without.load(&old.save(level)).about(TV_NOTE_SET_ASIDE), ["land 2"]);
        without.reload(level);
        again.load(&without.save(level));
        let land = again.land("land");
        assert_eq!([land.get(1, 1), land.get(2, 1)], [None, Some(ROCK)]);
        assert_eq!(land.supply(REGION, AIR).doubtful(REGION), [(1, 1, TORCH)]);
    }
}

#[test]
fn a_later_edit_does_not_get_the_pin_of_an_earlier_one() {
    let without = played().moved_to(release(2, |_| {}));
    without.add_land("land", TV_KEEP_EDITS).supply(REGION, ROCK).set(2, 1, AIR);
    let again = without.moved_to(with_land(3, TV_KEEP_EDITS));
    let land = again.land("land");
    assert_eq!((cells_of(land.0), land.get(2, 1)), (vec![(1, 1, TORCH), (2, 1, AIR)], None));
    assert_eq!(land.supply(REGION, ROCK).doubtful(REGION), []);
}

#[test]
fn pins_from_before_and_after_a_rollback_each_stay_with_their_cell() {
    let first = || with_land(1, TV_KEEP_EDITS);
    let second = || {
        let world = with_land(2, TV_KEEP_EDITS);
        world.add_record(&first(), &world, |update| ok!(tv_update_shift(update, s!("land"), null(), 0, 5)));
        world
    };
    let edit = |world: World, x| {
        let land = world.land("land").supply(REGION, ROCK);
        land.pin((x, 0, 1, 1));
        land.set(x + 1, 0, TORCH);
        world
    };
    let rolled_back = edit(edit(second(), 0).moved_to(first()), 2);
    rolled_back.reload(TV_LEVEL_HIGH);
    let world = rolled_back.moved_to(second());
    let land = world.land("land");
    assert_eq!(cells_of(land.0), [(0, 0, ROCK), (1, 0, TORCH), (2, 5, ROCK), (3, 5, TORCH)]);
    let kept = Vec::from_iter(cells_in(REGION).filter(|(x, y)| land.get(*x, *y).is_some()));
    assert_eq!(kept, [(0, 0), (2, 5)]);
}

#[test]
fn a_release_that_drops_its_own_edits_raises_no_false_alarm() {
    let old = release(1, |world| world.add_land("land", TV_KEEP_EDITS).supply(REGION, ROCK).set(1, 1, TORCH));
    old.land("land").set(2, 1, TORCH);
    let new = old.moved_to(with_land(2, TV_KEEP_EDITS));
    assert_eq!(new.land("land").supply(REGION, ROCK).doubtful(REGION), []);
}

#[test]
fn a_pin_outlasts_a_release_that_ships_the_same() {
    let same =
        release(2, |world| world.add_land("land", TV_KEEP_EDITS).supply(REGION, ROCK).pin((2, 1, 1, 1)));
    let same = played().moved_to(same);
    same.reload(TV_LEVEL_LOW);
    assert_eq!(same.moved_to(with_land(3, TV_KEEP_EDITS)).land("land").get(2, 1), Some(ROCK));
}

#[test]
fn a_pin_on_a_shipped_edit_keeps_its_tile_when_that_is_no_longer_shipped() {
    let old = release(1, |world| world.add_land("land", TV_KEEP_EDITS).supply(REGION, ROCK).set(1, 1, TORCH));
    old.land("land").pin((1, 1, 1, 1));
    assert_eq!(old.moved_to(with_land(2, TV_KEEP_EDITS)).land("land").get(1, 1), Some(TORCH));
}

#[test]
fn a_release_may_change_what_a_layer_keeps() {
    let squares = played().moved_to(with_land(2, TV_KEEP_SQUARES));
    assert_eq!(cells_of(squares.land("land").0), [(1, 1, TORCH), (2, 1, ROCK)]);
    squares.land("land").supply(REGION, AIR).set(3, 1, TORCH);
    let edits = squares.moved_to(with_land(3, TV_KEEP_EDITS));
    assert_eq!([0, 1, 2, 3].map(|x| edits.land("land").get(x, 1)), [AIR, TORCH, ROCK, TORCH].map(Some));
}

#[test]
fn a_release_may_ship_a_layer_that_was_made_in_play_and_keep_more_of_it() {
    let old = release(1, |_| {});
    old.add_land("land", TV_KEEP_EDITS).supply(REGION, ROCK).set(1, 1, TORCH);
    assert_eq!(cells_of(old.moved_to(with_land(2, TV_KEEP_SQUARES)).land("land").0), [(1, 1, TORCH)]);
}

#[test]
fn edits_to_a_generated_entity_hold_in_a_release_that_ships_it_and_after_it() {
    let types = |world: &World| ["gold", "lock", "wood"].map(|key| world.byte_type(key));
    let generate = |world: &World| world.supply("land", "chest", &types(world).map(|of_type| (of_type, 5)));
    let (old, later) = (release(1, |_| {}), release(3, |_| {}));
    let chest = generate(&old);
    let [gold, lock, _] = ["gold", "lock", "wood"].map(|key| get!(tv_type_find(old.0, s!(key))));
    put(gold, chest, &[0]);
    ok!(tv_component_remove(lock, chest));
    let seen =
        |world: &World| ["gold", "lock", "wood"].map(|key| byte(get!(tv_type_find(world.0, s!(key))), chest));
    let shipping = old.moved_to(release(2, |world| {
        let chest = world.keyed("land", "chest");
        types(world).into_iter().for_each(|of_type| put(of_type, chest, &[7]));
    }));
    assert_eq!(seen(&shipping), [Some(0), None, Some(7)]);
    let later = shipping.moved_to(later);
    generate(&later);
    assert_eq!(seen(&later), [Some(0), None, Some(5)]);
}

#[test]
fn an_edit_that_differs_from_an_older_release_only_by_its_pin_is_converted_once() {
    let with_pinned_torch =
        || release(1, |world| world.add_land("land", TV_KEEP_EDITS).supply(REGION, TORCH).pin((1, 1, 1, 1)));
    let shifted = || {
        let new = with_land(2, TV_KEEP_EDITS);
        new.add_record(&with_pinned_torch(), &new, |update| {
            ok!(tv_update_shift(update, null(), null(), 3, 0))
        });
        new
    };
    let played = shifted();
    played.land("land").supply(REGION, ROCK).set(1, 1, TORCH);
    let returned = played.moved_to(with_pinned_torch()).moved_to(shifted());
    assert_eq!(cells_of(returned.land("land").0), [(1, 1, TORCH)]);
    assert_eq!(returned.hash(), played.hash());
}

#[test]
fn reverting_clears_a_removal_that_the_release_agrees_with() {
    let with_torch = |number| {
        release(number, |world| world.add_land("land", TV_KEEP_EDITS).supply(REGION, TORCH).pin((1, 1, 1, 1)))
    };
    for (reverts, expected) in [(false, None), (true, Some(TORCH))] {
        let first = with_torch(1);
        ok!(tv_layer_remove(first.land("land").0, 1, 1));
        let second = first.moved_to(with_land(2, TV_KEEP_EDITS));
        if reverts {
            second.land("land").revert(REGION);
        }
        assert_eq!(second.moved_to(with_torch(3)).land("land").get(1, 1), expected);
    }
}
