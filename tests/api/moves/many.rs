//! More entities than one chunk or one shelf of keys holds.

use crate::mine::{game, with_cluster};
use crate::support::*;

#[test]
fn ids_hashes_and_saves_do_not_depend_on_the_order_in_which_keys_were_made() {
    let outcome = |seed| {
        let mut numbers = Vec::from_iter(0..700);
        fastrand::Rng::with_seed(seed).shuffle(&mut numbers);
        let make = |world: &World, number: usize| {
            world.set_health(world.keyed(["a", "b"][number % 2], &format!("key {number}")), number as u8);
        };
        let world =
            game(|world| numbers.iter().filter(|number| **number < 600).for_each(|n| make(world, *n)));
        for number in numbers {
            if number >= 600 {
                make(&world, number);
            }
            let id = world.find(&format!("key {number}"));
            match number % 7 {
                0 => ok!(tv_entity_destroy(world.0, id)),
                1 => world.move_to(id, "c"),
                2 => world.set_target(id, id),
                _ => {}
            }
        }
        let (listed, saves) = (world.loaded_in("a"), LEVELS.map(|level| world.save(level)));
        (listed, saves, world.unload("c"), world.save_ids(), world.save(TV_LEVEL_LOW), world.hash())
    };
    assert!(outcome(1) == outcome(2));
}

#[test]
fn a_big_load_as_new_is_right_while_another_thread_spawns_in_the_same_cluster() {
    let world = game(|_| {});
    let ring = [world.spawn("squad", 20_000), vec![world.keyed("squad", "boss")]].concat();
    let (target, next) = (world.type_named("target"), [&ring[1..], &ring[..1]].concat());
    ok!(tv_column_write(target, ring.as_ptr(), ring.len(), next.as_ptr().cast(), 0));
    let part = with_cluster("squad", 0, |options| world.save_with(TV_LEVEL_LOW, options));
    let load = || {
        let report = world.load_with(&part, load_flags(TV_LOAD_AS_NEW));
        Vec::<u64>::from_iter(ring.iter().map(|id| get!(tv_report_map_id(report.0, *id))))
    };
    let (copies, spawned) = std::thread::scope(|scope| {
        let (loader, mut spawned) = (scope.spawn(|| [load(), load(), load()]), Vec::new());
        while spawned.is_empty() || !loader.is_finished() && spawned.len() < 200_000 {
            spawned.push(world.spawn_with_health("squad", spawned.len() as u8));
            world.set_health(ring[19_999], spawned.len() as u8);
        }
        (loader.join().unwrap(), spawned)
    });
    for copy in &copies {
        let mut links = vec![0u64; copy.len()];
        ok!(tv_column_read(target, copy.as_ptr(), copy.len(), links.as_mut_ptr().cast(), 0));
        assert!(links == [&copy[1..], &copy[..1]].concat());
    }
    for (number, id) in spawned.iter().enumerate() {
        assert_eq!((world.health(*id), value(target, *id)), (number as u8, None));
    }
    assert_eq!(world.health(ring[19_999]), spawned.len() as u8);
    let (mut all, mut listed) = ([ring, copies.concat(), spawned].concat(), world.loaded_in("squad"));
    all.sort_unstable();
    listed.sort_unstable();
    assert!(all == listed);
}
