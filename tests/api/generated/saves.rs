//! What saves, loads, undo and snapshots do with terrain.

use super::*;
use std::cell::Cell;

#[test]
fn two_players_who_explored_differently_have_the_same_hash_and_bytes() {
    for keep in KEEPS {
        let [(homely, home), (roaming, far)] = [rocky(keep), rocky(keep)];
        (0..20).for_each(|step| _ = far.supply((step * 32 - 300, 32, 32, 50), step as u32));
        let cells = [(1, 1), (17, 3), (2, 1), (31, 31)];
        cells.into_iter().for_each(|(x, y)| home.set(x, y, AIR));
        cells.into_iter().rev().for_each(|(x, y)| far.set(x, y, AIR));
        roaming.supply("far", "tree", &[(roaming.byte_type("wood"), 3)]);
        far.evict((5, 0, 99, 40));
        assert_eq!(homely.hash(), roaming.hash());
        assert_eq!(LEVELS.map(|level| homely.save(level)), LEVELS.map(|level| roaming.save(level)));
    }
}

#[test]
fn undo_redo_and_restore_leave_what_is_supplied_alone() {
    for keep in KEEPS {
        let (world, land) = rocky(keep);
        let start = world.snapshot();
        ok!(tv_history_checkpoint(world.0));
        land.set(1, 1, TORCH);
        land.supply((32, 0, 1, 1), AIR).evict((20, 20, 1, 1));
        let seen = || [(1, 1), (32, 0), (20, 20)].map(|(x, y)| land.get(x, y));
        ok!(tv_history_undo(world.0));
        assert_eq!(seen(), [Some(ROCK), Some(AIR), None]);
        land.supply((40, 0, 1, 1), AIR).evict((40, 0, 1, 1));
        ok!(tv_history_redo(world.0));
        assert_eq!(seen(), [Some(TORCH), Some(AIR), None]);
        ok!(tv_world_restore(world.0, start.0));
        assert_eq!(seen(), [Some(ROCK), Some(AIR), None]);
    }
}

#[test]
fn edits_wait_through_any_saves_on_shipped_floors_and_on_made_ones() {
    for (keep, has_baseline) in KEEPS.into_iter().flat_map(|keep| [(keep, false), (keep, true)]) {
        let world = World::new();
        let land = world.add_land("land", keep);
        if has_baseline {
            ok!(tv_world_set_baseline(world.0, world.snapshot().0));
        }
        let lands = [land, world.add_land("pit", keep)];
        lands.into_iter().for_each(|land| land.supply(REGION, ROCK).set(1, 1, TORCH));
        let hash = world.hash();
        LEVELS.into_iter().for_each(|level| world.reload(level));
        world.load(&world.save_with(TV_LEVEL_HIGH, save_flags(TV_SAVE_STANDALONE)));
        assert_eq!(world.hash(), hash);
        for land in lands {
            assert_eq!((land.get(20, 20), land.supply(REGION, ROCK).get(1, 1)), (None, Some(TORCH)));
        }
    }
}

#[test]
fn a_reset_drops_what_is_supplied_and_has_the_baselines_edits_and_pins() {
    for level in LEVELS {
        let world = World::shipped(|world| {
            let land = world.add_land("land", TV_KEEP_EDITS).supply(REGION, ROCK);
            land.pin((0, 0, 4, 1));
            land.set(5, 0, TORCH);
        });
        let (land, shipped) = (world.land("land"), world.hash());
        ok!(tv_layer_remove(land.0, 0, 0) | tv_layer_set(land.0, 1, 0, AIR));
        land.pin((5, 0, 1, 1));
        world.reload(level);
        let seen = || [0, 1, 2, 5, 6].map(|x| land.get(x, 0));
        assert_eq!(seen(), [None, Some(AIR), Some(ROCK), Some(TORCH), None]);
        land.revert(REGION);
        assert_eq!(world.hash(), shipped);
        let tree = world.supply("land", "tree", &[]);
        land.supply(REGION, AIR);
        ok!(tv_world_reset(world.0));
        assert_eq!(seen(), [Some(ROCK), Some(ROCK), Some(ROCK), None, None]);
        assert_eq!(world.state_of(tree), TV_ENTITY_STALE);
    }
}

#[test]
fn a_part_brings_a_floors_edits_and_leaves_the_terrain() {
    for keep in KEEPS {
        let (world, land) = rocky(keep);
        land.set(1, 1, TORCH);
        land.pin((20, 20, 1, 1));
        let (part, hash) = (world.floor_part("land"), world.hash());
        ok!(tv_layer_clear(land.0));
        world.load(&part);
        assert_eq!((world.hash(), land.get(1, 1), land.get(31, 0)), (hash, Some(TORCH), Some(ROCK)));
    }
}

struct Seed<'a> {
    world: &'a World,
    /// For the next load callback. Those that give a refused load back do nothing.
    answer: Cell<Option<tv_status>>,
}

extern "C" fn save_seed(_: *mut c_void, writer: tv_writer, _: u32) -> tv_status {
    tv_writer_put_u8(writer, 1)
}

extern "C" fn generate_from_seed(seed: *mut c_void, _: tv_reader, _: u32) -> tv_status {
    let Seed { world, answer } = from_user(seed);
    let Some(answer) = answer.take() else { return TV_OK };
    world.land("land").supply((0, 0, 2, 2), AIR);
    world.supply("land", "sapling", &[]);
    answer
}

#[test]
fn a_section_may_supply_during_a_load_and_a_refused_load_keeps_what_was_supplied() {
    let (world, land) = rocky(TV_KEEP_EDITS);
    let seed = Seed { world: &world, answer: Cell::new(Some(-1)) };
    let (save, load) = (Some(save_seed as _), Some(generate_from_seed as _));
    let section = tv_section_info { id: c"seed".as_ptr(), save, load, user: user(&seed), ..zeroed() };
    ok!(tv_section_register(world.0, &section));
    land.set(1, 1, TORCH);
    let (saved, gold) = (world.save(TV_LEVEL_LOW), world.byte_type("gold"));
    let chest = world.supply("land", "chest", &[(gold, 5)]);
    put(gold, chest, &[0]);
    let hash = world.hash();

    assert_eq!(world.try_load(&saved[..saved.len() - 1], zeroed()), TV_ERROR_DAMAGED);
    assert_eq!(world.try_load(&saved, zeroed()), TV_ERROR_REFUSED);
    world.load_with(&saved, load_flags(TV_LOAD_PREVIEW));
    let seen = || [0, 1, 2].map(|at| land.get(at, at));
    assert_eq!(seen(), [Some(ROCK), Some(TORCH), Some(ROCK)]);
    assert_eq!((world.hash(), world.entity_counts(), byte(gold, chest)), (hash, (1, 1), Some(0)));

    seed.answer.set(Some(TV_OK));
    world.load(&saved);
    assert_eq!(seen(), [Some(AIR), Some(TORCH), None]);
    assert_eq!(
        [chest, world.find("sapling")].map(|id| world.state_of(id)),
        [TV_ENTITY_STALE, TV_ENTITY_LOADED]
    );
}

#[test]
fn a_snapshot_is_read_and_saved_on_a_worker_with_what_it_was_taken_on() {
    for keep in KEEPS {
        let (world, land) = rocky(keep);
        let gold = world.byte_type("gold");
        let chests = ["full", "looted"].map(|key| world.supply("land", key, &[(gold, 5)]));
        put(gold, chests[1], &[0]);
        land.set(1, 1, TORCH);
        let (snapshot, saved) = (world.snapshot(), world.save(TV_LEVEL_HIGH));
        land.evict(REGION);
        world.evict("land");
        std::thread::scope(|threads| {
            threads.spawn(|| (0..50).for_each(|tile| _ = land.supply(REGION, tile)));
            threads.spawn(|| {
                let view: tv_world = get!(tv_snapshot_get_view(snapshot.0));
                let seen = Land(get!(tv_layer_find(get!(tv_floor_find(view, s!("land"))), 0)));
                assert_eq!([1, 31, 32].map(|x| seen.get(x, 1)), [Some(TORCH), Some(ROCK), None]);
                assert!(!seen.needs(REGION) && seen.doubtful(REGION).is_empty());
                let gold = get!(tv_type_find(view, s!("gold")));
                assert_eq!(chests.map(|chest| byte(gold, chest)), [Some(5), Some(0)]);
                fails!(TV_ERROR_WRONG_HANDLE, tv_layer_supply(seen.0, 0, 0, 1, 1, &AIR, 0));
                fails!(TV_ERROR_WRONG_HANDLE, tv_layer_evict(seen.0, 0, 0, 1, 1));
                fails!(TV_ERROR_WRONG_HANDLE, tv_layer_pin(seen.0, 0, 0, 1, 1));
                fails!(TV_ERROR_WRONG_HANDLE, tv_cluster_evict(view, s!("land")));
                assert_eq!(list!(u8, tv_snapshot_save(snapshot.0, TV_LEVEL_HIGH, null())), saved);
            });
        });
        assert_eq!(land.get(31, 1), Some(49));
    }
}
