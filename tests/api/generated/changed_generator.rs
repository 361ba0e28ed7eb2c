//! Kept squares, pins, and finding the edits whose terrain has changed.

use super::*;

#[test]
fn an_edited_square_is_kept_as_far_as_it_was_supplied() {
    for level in LEVELS {
        let world = World::new();
        let land = world.add_land("land", TV_KEEP_SQUARES).supply((0, 0, 32, 10), AIR);
        land.set(3, 4, TORCH);
        world.reload(level);
        assert!(land.count() == 160 && !land.needs((0, 0, 16, 10)) && land.needs((0, 0, 16, 11)));
        land.set(4, 4, TORCH);
        land.supply(REGION, ROCK);
        let seen = [(3, 4), (4, 4), (15, 9), (15, 10), (16, 9)].map(|(x, y)| land.get(x, y).unwrap());
        assert_eq!(seen, [TORCH, TORCH, AIR, ROCK, ROCK]);
        land.accept(REGION);
        assert_eq!(land.supply(REGION, AIR).doubtful(PLANE), []);
    }
}

#[test]
fn a_pinned_rectangle_needs_no_generator_and_outlasts_another() {
    for (keep, level) in KEEPS.into_iter().flat_map(|keep| LEVELS.map(|level| (keep, level))) {
        let (world, land) = rocky(keep);
        let (base, before) = ((10, 12, 9, 7), world.hash());
        ok!(tv_history_checkpoint(world.0));
        land.pin(base);
        let pinned = world.hash();
        ok!(tv_history_undo(world.0));
        assert!(pinned != before && world.hash() == before);
        ok!(tv_history_redo(world.0));
        world.reload(level);
        assert!(world.hash() == pinned && !land.needs(base) && land.needs((9, 12, 2, 1)));
        land.set(11, 13, AIR);
        land.supply(REGION, AIR);
        assert_eq!([land.get(9, 12), land.get(10, 12)], [Some(AIR), Some(ROCK)]);
        land.set(10, 12, AIR);
        land.evict(REGION);
        assert_eq!([land.get(10, 12), land.get(11, 13)], [Some(AIR); 2]);
    }
}

#[test]
fn edits_on_changed_terrain_are_found_until_they_are_accepted() {
    for level in LEVELS {
        let (world, land) = rocky(TV_KEEP_EDITS);
        [(1, 1), (9, 9), (20, 1)].into_iter().for_each(|(x, y)| land.set(x, y, TORCH));
        land.pin((2, 2, 1, 1));
        world.reload(level);
        assert_eq!(land.supply(REGION, ROCK).doubtful(PLANE), []);
        land.evict(REGION);
        assert_eq!(land.supply((0, 0, 5, 5), AIR).doubtful(PLANE), [], "one edit is not supplied yet");
        land.supply_with(REGION, |x, y| if (x, y) == (9, 9) || (x, y) == (21, 1) { AIR } else { ROCK });
        assert_eq!(land.doubtful(PLANE), [(1, 1, TORCH), (9, 9, TORCH)]);
        assert_eq!(land.doubtful((0, 0, 2, 2)), [(1, 1, TORCH)]);
        land.accept((1, 1, 1, 1));
        assert_eq!(land.doubtful(PLANE), []);
        world.reload(level);
        assert_eq!(land.supply(REGION, ROCK).doubtful(PLANE).len(), 2);
    }
}

#[test]
fn accepting_the_terrain_under_the_baselines_edits_is_saved() {
    for level in LEVELS {
        let world = World::shipped(|world| {
            world.add_land("land", TV_KEEP_EDITS).supply(REGION, ROCK).set(1, 1, TORCH)
        });
        let (land, untouched) = (world.land("land"), world.save(level));
        assert_eq!(land.supply(REGION, AIR).doubtful(REGION), [(1, 1, TORCH)]);
        land.accept(REGION);
        world.reload(level);
        assert_eq!(land.supply(REGION, AIR).doubtful(REGION), []);
        land.revert(REGION);
        assert_eq!(world.save(level), untouched);
    }
}
