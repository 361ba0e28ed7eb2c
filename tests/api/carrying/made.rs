//! Things that the player made, which an update then ships and a later one drops again.

use crate::mine::game;
use crate::support::*;

/// A release with a town, and whatever `more` adds.
fn town(more: impl FnOnce(&World)) -> World {
    game(|world| {
        world.add_layer("town", 0, "ground", (2, 1), 1);
        more(world);
    })
}

fn row(world: &World, floor: &str, z: i32) -> [u32; 2] {
    [0, 1].map(|x| world.tile(floor, z, (x, 0)))
}

#[test]
fn the_players_floor_outlasts_a_release_that_ships_it() {
    let first = town(|_| {});
    first.add_layer("den", 0, "", (2, 1), 0);
    first.set("den", 0, (0, 0), 5);
    let second = first.moved_to(town(|world| _ = world.add_layer("den", 0, "", (2, 1), 3)));
    assert_eq!(row(&second, "den", 0), [5, 3]);
    let third = second.moved_to(town(|_| {}));
    assert_eq!((third.floors(), third.aside().notes()), (first.floors(), vec![]));
}

#[test]
fn the_players_layer_outlasts_a_release_that_ships_it() {
    let first = town(|_| {});
    first.add_layer("town", 1, "fog", (2, 1), 0);
    first.set("town", 1, (0, 0), 5);
    let second = first.moved_to(town(|world| _ = world.add_layer("town", 1, "fog", (2, 1), 3)));
    assert_eq!(row(&second, "town", 1), [5, 3]);
    second.set("town", 1, (1, 0), 6);
    let third = second.moved_to(town(|_| {}));
    assert_eq!((row(&third, "town", 1), third.aside().notes()), ([5, 6], vec![]));
}

#[test]
fn the_players_keyed_entity_outlasts_a_release_that_ships_it() {
    let first = town(|_| {});
    let pet = first.keyed("town", "town#pet");
    first.set_health(pet, 5);
    let second = first.moved_to(town(|world| {
        let pet = world.keyed("town", "town#pet");
        world.set_health(pet, 3);
        world.set_target(pet, pet);
    }));
    assert_eq!((second.health(pet), second.target(pet)), (5, pet));
    let third = second.moved_to(town(|_| {}));
    assert_eq!((third.health(pet), value(third.type_named("target"), pet)), (5, None));
    assert_eq!((third.hash(), third.aside().notes()), (first.hash(), vec![]));
}
