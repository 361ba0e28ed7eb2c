//! Undo, redo and the state hash.

use crate::sections::{Counter, Log};
use crate::support::*;

fn steps(world: &World) -> (usize, usize) {
    let mut undo = 0;
    let redo = get!(tv_history_count(world.0, &mut undo));
    (undo, redo)
}

#[test]
fn a_thousand_moves_undo_and_redo_to_their_recorded_hashes() {
    let (log, mut random) = (Log::default(), fastrand::Rng::with_seed(3));
    let hero = Counter::new(c"hero", 1000, &log);
    let world = World::shipped(|world| {
        world.add_layer("a", 0, "", (100, 100), 1);
        hero.register(world, 1);
    });
    ok!(tv_history_set_limit(world.0, 1000));
    let mut hashes = vec![world.hash()];
    for step in 0..1000 {
        ok!(tv_history_checkpoint(world.0));
        match step % 3 {
            0 => world.set("a", 0, (random.i32(0..100), random.i32(0..100)), 2 + step),
            1 => ok!(tv_variable_add_int(world.0, s!("moves"), 1, null_mut())),
            _ => hero.value.set(hero.value.get() + 1),
        }
        hashes.push(world.hash());
    }
    assert_eq!(std::collections::BTreeSet::from_iter(&hashes).len(), 1001);
    for hash in hashes[..1000].iter().rev() {
        ok!(tv_history_undo(world.0));
        assert_eq!(world.hash(), *hash);
    }
    fails!(TV_ERROR_END, tv_history_undo(world.0), "undo");
    assert_eq!(hero.value.get(), 1000);
    for hash in &hashes[1..] {
        ok!(tv_history_redo(world.0));
        assert_eq!(*hash, get!(tv_snapshot_get_hash(world.snapshot().0)));
    }
    fails!(TV_ERROR_END, tv_history_redo(world.0), "redo");
}

#[test]
fn the_history_is_bounded_and_a_checkpoint_or_a_load_ends_redo() {
    let world = World::new();
    (0..30).for_each(|_| ok!(tv_history_checkpoint(world.0)));
    ok!(tv_history_undo(world.0));
    assert_eq!(steps(&world), (19, 1));
    ok!(tv_history_checkpoint(world.0));
    assert_eq!(steps(&world), (20, 0));
    ok!(tv_history_clear(world.0) | tv_history_checkpoint(world.0));
    assert_eq!(steps(&world), (1, 0));
    world.load(&world.save(TV_LEVEL_LOW));
    assert_eq!(steps(&world), (0, 0));
}

#[test]
fn an_undo_that_a_section_refuses_keeps_its_step() {
    let (log, world) = (Log::default(), World::new());
    let hero = Counter::new(c"hero", 666, &log);
    hero.register(&world, 1);
    ok!(tv_history_checkpoint(world.0));
    hero.value.set(1);
    fails!(TV_ERROR_REFUSED, tv_history_undo(world.0));
    assert_eq!((steps(&world), hero.value.get()), ((1, 0), 1));
}
