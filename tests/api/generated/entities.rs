//! Supplying, editing and evicting entities.

use super::*;

pub struct Village {
    pub world: World,
    pub gold: tv_type,
    pub lock: tv_type,
}

impl Village {
    pub fn new() -> Self {
        let world = World::new();
        Self { gold: world.byte_type("gold"), lock: world.byte_type("lock"), world }
    }

    /// Supplies a chest, both of whose components have this value.
    pub fn chest(&self, value: u8) -> tv_entity {
        self.world.supply("village", "chest", &[(self.gold, value), (self.lock, value)])
    }

    pub fn seen(&self, entity: tv_entity) -> [Option<u8>; 2] {
        [self.gold, self.lock].map(|of_type| byte(of_type, entity))
    }

    pub fn saved(&self) -> (u64, Vec<u8>) {
        (self.world.hash(), self.world.save(TV_LEVEL_LOW))
    }
}

#[test]
fn an_untouched_entity_costs_nothing_and_is_stale_once_evicted() {
    let village @ Village { world, gold, .. } = &Village::new();
    let (empty, chest) = (village.saved(), village.chest(5));
    assert_eq!((village.seen(chest), world.find("chest"), village.chest(5)), ([Some(5); 2], chest, chest));
    assert_eq!(list!(u64, tv_column_list(*gold, s!("village"))), [chest]);
    assert_eq!(village.saved(), empty);
    put(*gold, chest, &[6]);
    assert_ne!(village.saved(), empty);
    put(*gold, chest, &[5]);
    let taken_back = village.saved();
    world.evict("village");
    assert_eq!((world.state_of(chest), world.entity_counts()), (TV_ENTITY_STALE, (0, 0)));
    assert!(taken_back == empty && names(get!(tv_cluster_list(world.0))).is_empty());
}

#[test]
fn a_failed_supply_changes_nothing() {
    let village @ Village { world, gold, .. } = &Village::new();
    let (chest, spawned) = (village.chest(5), world.spawn("village", 1)[0]);
    fails!(TV_ERROR_DUPLICATE, tv_entity_supply(world.0, s!("town"), s!("chest"), &mut 0), "village");
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_entity_supply(world.0, s!("town"), s!(""), &mut 0));
    fails!(TV_ERROR_NOT_FOUND, tv_component_supply(*gold, spawned, user(&1u8), 1));
    assert_ne!(call!(tv_component_supply(*gold, chest, user(&1u16), 2)), TV_OK);
    assert_eq!((village.seen(chest), world.entity_counts()), ([Some(5); 2], (2, 2)));
    world.evict("village");
    assert_eq!(world.state_of(spawned), TV_ENTITY_LOADED);
}

#[test]
fn edits_wait_for_their_entity_and_the_rest_follows_the_generator() {
    for level in LEVELS {
        let village @ Village { world, gold, lock } = &Village::new();
        let keys = ["looted", "picked", "hidden", "jammed"];
        let generate =
            |value| keys.map(|key| world.supply("village", key, &[(*gold, value), (*lock, value)]));
        let all @ [looted, picked, hidden, jammed] = generate(5);
        ok!(tv_column_write(*gold, &looted, 1, user(&0u8), 0));
        ok!(tv_component_remove(*lock, picked) | tv_entity_set_enabled(world.0, hidden, false));
        ok!(tv_component_set_enabled(*lock, jammed, false));
        world.evict("village");
        for _ in 0..2 {
            assert_eq!(all.map(|id| world.state_of(id)), [TV_ENTITY_UNLOADED; 4]);
            fails!(TV_ERROR_UNLOADED, tv_component_set(*gold, looted, user(&1u8), 1));
            world.reload(level);
        }
        let seen = generate(8).map(|id| village.seen(id));
        assert_eq!(seen, [[Some(0), Some(8)], [Some(8), None], [Some(8); 2], [Some(8), Some(5)]]);
        let flags: [bool; 2] =
            [get!(tv_entity_get_enabled(world.0, hidden)), get!(tv_component_get_enabled(*lock, jammed))];
        assert_eq!(flags, [false; 2]);
    }
}

#[test]
fn an_edit_outlasts_a_generator_that_agrees_with_it() {
    let village @ Village { world, gold, lock } = &Village::new();
    put(*gold, village.chest(5), &[0]);
    put(*lock, village.chest(0), &[1]);
    world.reload(TV_LEVEL_LOW);
    assert_eq!(village.seen(village.chest(5)), [Some(0), Some(1)]);
}

#[test]
fn a_destroyed_entity_stays_destroyed_until_that_is_undone_or_reverted() {
    for level in LEVELS {
        let village @ Village { world, .. } = &Village::new();
        let (empty, chest) = (village.saved(), village.chest(5));
        ok!(tv_history_checkpoint(world.0) | tv_entity_destroy(world.0, chest) | tv_history_undo(world.0));
        assert_eq!(village.seen(chest), [Some(5); 2]);
        ok!(tv_history_redo(world.0));
        world.reload(level);
        assert_eq!((world.state_of(village.chest(6)), world.entity_counts()), (TV_ENTITY_STALE, (0, 0)));
        ok!(tv_cluster_revert(world.0, s!("village")));
        assert_eq!((village.seen(chest), village.saved()), ([Some(6); 2], empty));
    }
}

#[test]
fn one_that_walked_away_needs_no_supplying_and_is_not_made_twice() {
    for level in LEVELS {
        let village @ Village { world, .. } = &Village::new();
        let chest = village.chest(5);
        ok!(tv_entity_set_cluster(world.0, chest, s!("town")));
        world.evict("village");
        world.evict("town");
        world.reload(level);
        assert_eq!(village.seen(chest), [Some(5); 2]);
        assert_eq!((village.seen(village.chest(6)), world.entity_counts()), ([Some(5); 2], (1, 1)));
        assert_eq!(text!(tv_entity_get_cluster(world.0, chest)), "town");
        ok!(tv_entity_revert(world.0, chest));
        assert_eq!(text!(tv_entity_get_cluster(world.0, chest)), "village");
    }
}

#[test]
fn what_edits_leave_does_not_depend_on_other_calls_between_them() {
    let walk_and_return = |village: &Village, between: &dyn Fn()| {
        ok!(tv_entity_set_cluster(village.world.0, village.chest(5), s!("town")));
        between();
        ok!(tv_entity_set_cluster(village.world.0, village.world.find("chest"), s!("village")));
    };
    let change_an_edit_that_the_generator_agrees_with = |village: &Village, between: &dyn Fn()| {
        put(village.gold, village.chest(5), &[0]);
        let chest = village.chest(0);
        ok!(tv_column_write(village.gold, &chest, 1, user(&1u8), 0));
        between();
        put(village.gold, chest, &[0]);
    };
    for play in [walk_and_return, change_an_edit_that_the_generator_agrees_with] {
        let [still, busy] = [Village::new(), Village::new()];
        play(&still, &|| {});
        play(&busy, &|| busy.world.evict("far away"));
        assert_eq!(still.saved(), busy.saved());
    }
}

#[test]
fn tracking_lists_edits_and_reverts_but_no_supplying() {
    let village @ Village { world, gold, .. } = &Village::new();
    ok!(tv_tracking_set_limit(world.0, 4));
    let (empty, chest) = (village.saved(), village.chest(5));
    let tracked = |since, what| list!(u64, tv_tracking_list(world.0, since, what, 0));
    world.evict("village");
    village.chest(5);
    assert_eq!(village.saved(), empty);
    assert!(
        [TV_TRACK_CREATED, TV_TRACK_DESTROYED, TV_TRACK_ADDED].iter().all(|it| tracked(0, *it).is_empty())
    );
    put(*gold, chest, &[0]);
    assert_eq!(tracked(0, TV_TRACK_CHANGED), [chest]);
    ok!(tv_tracking_advance(world.0) | tv_entity_revert(world.0, chest));
    assert_eq!((tracked(1, TV_TRACK_CHANGED), village.seen(chest)), (vec![chest], [Some(5); 2]));
}

#[test]
fn a_discarded_type_leaves_the_supplied_entities_too() {
    let village @ Village { world, gold, .. } = &Village::new();
    let chest = village.chest(5);
    put(*gold, chest, &[0]);
    ok!(tv_type_discard(world.0, s!("lock")));
    assert_eq!(village.seen(chest), [Some(0), None]);
}
