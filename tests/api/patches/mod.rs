//! Patches.

mod events;
mod scopes;

use crate::generated::{AIR, ROCK, TORCH, byte};
use crate::sections::{Counter, Log};
use crate::support::*;

/// Two floors, and a rat on each.
fn dungeon() -> World {
    let world = World::shipped(|world| {
        let health = world.byte_type("health");
        for floor in ["hall", "crypt"] {
            world.add_layer(floor, 0, "ground", (40, 40), 1);
            put(health, world.keyed(floor, &format!("rat of the {floor}")), &[10]);
        }
    });
    world.byte_type("plan");
    world
}

impl World {
    pub fn type_of(&self, key: &str) -> tv_type {
        get!(tv_type_find(self.0, s!(key)))
    }

    /// The patch of what `edit` does.
    fn patch_of(&self, edit: impl FnOnce()) -> Vec<u8> {
        self.patch_within(&Scope::default(), edit)
    }

    fn patch_within(&self, scope: &Scope, edit: impl FnOnce()) -> Vec<u8> {
        let before = self.snapshot();
        edit();
        scope.patch(&before, &self.snapshot())
    }

    fn rat(&self, floor: &str) -> tv_entity {
        get!(tv_entity_find(self.0, s!(format!("rat of the {floor}"))))
    }
}

#[test]
fn a_lost_or_repeated_patch_is_refused_until_the_world_catches_up() {
    let (host, client) = (dungeon(), dungeon());
    let patches = [2, 3, 4].map(|tile| host.patch_of(|| host.set("hall", 0, (tile, 0), tile as u32)));
    client.apply(&patches[0]);
    let (hash, before) = (client.hash(), client.snapshot());
    for wrong in [&patches[0], &patches[2]] {
        fails!(TV_ERROR_OUT_OF_SYNC, client.try_apply(wrong), "lost or repeated", "catch-up");
        assert_eq!(client.hash(), hash);
    }
    assert_eq!(string(tv_status_name(TV_ERROR_OUT_OF_SYNC)), "TV_ERROR_OUT_OF_SYNC");

    client.set("crypt", 0, (9, 9), 9);
    client.apply(&host.snapshot().catch_up(zeroed()));
    assert_eq!(client.save(TV_LEVEL_LOW), host.save(TV_LEVEL_LOW));
    assert_eq!(client.changed_since(&before), [("hall".into(), (3, 0, 2, 1))]);
}

#[test]
fn a_catch_up_patch_needs_its_baseline_unless_it_stands_alone() {
    let host = dungeon();
    host.set("hall", 0, (1, 1), 5);
    let (now, empty, other) =
        (host.snapshot(), World::new(), World::shipped(|world| _ = world.keyed("a", "b")));
    fails!(TV_ERROR_NO_BASELINE, empty.try_apply(&now.catch_up(zeroed())));
    fails!(TV_ERROR_BASELINE_CHANGED, other.try_apply(&now.catch_up(zeroed())));
    for world in [empty, other] {
        world.apply(&now.catch_up(save_flags(TV_SAVE_STANDALONE)));
        assert_eq!(world.hash(), host.hash());
    }
}

#[test]
fn small_changes_take_few_bytes_whatever_their_names() {
    let floor = "a floor whose id is a long path/with/folders/in/it";
    let host = World::shipped(|world| _ = world.add_layer(floor, 7, floor, (5000, 4000), 0));
    assert!(host.patch_of(|| host.set(floor, 7, (4999, 3999), 0x8000_1234)).len() <= 40);

    let mut map = vec![7u8; 100_000];
    let set = |map: &[u8]| ok!(tv_section_set(host.0, s!("fog"), 1, map.as_ptr().cast(), map.len()));
    let (client, lists) = (World::new(), host.register("path", TV_SHAPE_BYTES, 0, &[]));
    let walker = host.spawn("walkers", 1)[0];
    set(&map);
    put(lists, walker, &map);
    client.apply(&host.snapshot().catch_up(save_flags(TV_SAVE_STANDALONE)));
    (map[10], map[50_000]) = (1, 2);
    map.insert(90_000, 3);
    let patch = host.patch_of(|| (set(&map), put(lists, walker, &map)).0);
    assert!(patch.len() < 100, "{} bytes", patch.len());
    client.apply(&patch);
    assert_eq!(client.hash(), host.hash());
}

#[test]
fn changed_sections_run_their_callbacks_and_can_refuse() {
    let (host_log, log, host, client) = (Log::default(), Log::default(), dungeon(), dungeon());
    let theirs = [c"gold", c"luck"].map(|id| Counter::new(id, 1, &host_log));
    let ours = [c"gold", c"luck"].map(|id| Counter::new(id, 1, &log));
    theirs.iter().for_each(|counter| counter.register(&host, 1));
    ours.iter().for_each(|counter| counter.register(&client, 1));
    client.apply(&host.patch_of(|| theirs[0].value.set(2)));
    assert_eq!(log.take(), ["save gold level 1", "save luck level 1", "load gold v1", "execute gold"]);
    assert_eq!((ours[0].value.get(), client.hash()), (2, host.hash()));

    let poisoned = host
        .patch_of(|| (theirs[0].value.set(3), theirs[1].value.set(666), host.set("hall", 0, (0, 0), 2)).0);
    fails!(TV_ERROR_REFUSED, client.try_apply(&poisoned), "luck");
    assert_eq!((ours[0].value.get(), ours[1].value.get(), client.tile("hall", 0, (0, 0))), (2, 1, 1));
    ours[0].value.set(50);
    fails!(TV_ERROR_OUT_OF_SYNC, client.try_apply(&poisoned));
}

#[test]
fn a_preview_only_checks_and_the_undo_history_stays() {
    let (host, client) = (dungeon(), dungeon());
    let (patch, hash) = (host.patch_of(|| host.set("hall", 0, (0, 0), 2)), client.hash());
    let preview =
        || call!(tv_world_apply_patch(client.0, patch.as_ptr(), patch.len(), &load_flags(TV_LOAD_PREVIEW)));
    ok!(preview() | tv_history_checkpoint(client.0));
    assert_eq!(client.hash(), hash);
    client.apply(&patch);
    fails!(TV_ERROR_OUT_OF_SYNC, preview());
    ok!(tv_history_undo(client.0));
    assert_eq!(client.hash(), hash);
}

#[test]
fn peers_that_supplied_different_terrain_agree() {
    for keep in crate::generated::KEEPS {
        let [host, client] = [(); 2].map(|()| World::shipped(|world| _ = world.add_land("land", keep)));
        let (land, other) = (host.land("land"), client.land("land").supply((500, 500, 32, 32), AIR));
        assert!(host.patch_of(|| _ = land.supply((0, 0, 256, 256), ROCK)).len() < 30);
        client.apply(&host.patch_of(|| (land.set(1, 1, TORCH), land.pin((100, 100, 2, 2))).0));
        assert_eq!(client.hash(), host.hash());
        assert_eq!(
            [other.get(100, 100), other.get(200, 200), other.get(500, 500)],
            [Some(ROCK), None, Some(AIR)]
        );
        assert_eq!(other.get(2, 2), (keep == TV_KEEP_SQUARES).then_some(ROCK));
        assert_eq!(other.supply((0, 0, 16, 16), AIR).get(1, 1), Some(TORCH));
        assert_eq!(other.doubtful((0, 0, 16, 16)).len(), usize::from(keep == TV_KEEP_EDITS));
    }
}

#[test]
fn what_is_set_aside_travels_only_with_the_whole_world() {
    let old = World::shipped(|world| _ = world.add_layer("attic", 0, "", (4, 4), 0));
    old.set("attic", 0, (1, 1), 7);
    let (host, client, guest) = (dungeon(), dungeon(), dungeon());
    let before = host.snapshot();
    host.load(&old.save(TV_LEVEL_LOW));
    client.apply(&before.patch(&host.snapshot()));
    guest.apply(&Scope { clusters: strings(&["hall"]), ..Scope::default() }.patch(&before, &host.snapshot()));
    assert_eq!([&host, &client, &guest].map(|world| world.aside().notes().len()), [1, 1, 0]);
    assert_eq!(client.save(TV_LEVEL_LOW), host.save(TV_LEVEL_LOW));
    assert!(host.patch_of(|| host.set("hall", 0, (0, 0), 2)).len() < 40, "it travels once");

    client.apply(&host.snapshot().catch_up(zeroed()));
    client.apply(&host.patch_of(|| ok!(tv_world_discard_aside(host.0, null()))));
    assert_eq!(client.aside().notes(), []);
}

#[test]
fn a_patch_ends_the_marks_of_what_it_changes() {
    let release = |health: u8| {
        World::shipped(|world| {
            put(world.byte_type("health"), world.keyed("hall", "rat of the hall"), &[health]);
            ok!(tv_variable_set_int(world.0, s!("day"), health.into()));
        })
    };
    let edit = |world: &World, health: u8| {
        put(world.type_of("health"), world.rat("hall"), &[health]);
        ok!(tv_variable_set_int(world.0, s!("day"), health.into()));
    };
    let (old, host, client) = (release(1), release(2), release(2));
    edit(&old, 2);
    [&host, &client].iter().for_each(|world| drop(world.load(&old.save(TV_LEVEL_LOW))));
    [3, 2].into_iter().for_each(|health| client.apply(&host.patch_of(|| edit(&host, health))));
    assert_eq!(client.save(TV_LEVEL_LOW), release(2).save(TV_LEVEL_LOW));
}

#[test]
fn a_type_in_another_layout_is_refused() {
    let (host, client) = (World::new(), World::new());
    client.register("health", TV_SHAPE_FIXED, 2, &[]);
    let patch = host.patch_of(|| put(host.byte_type("health"), host.spawn("hall", 1)[0], &[1]));
    fails!(TV_ERROR_VERSION, client.try_apply(&patch), "health");
    assert_eq!(client.entity_counts(), (0, 0));
}

#[test]
fn damage_and_other_files_are_refused_by_name() {
    let (host, client) = (dungeon(), dungeon());
    let patch = host.patch_of(|| put(host.type_of("health"), host.rat("hall"), &[3]));
    for at in 0..patch.len() {
        let mut damaged = patch.clone();
        damaged[at] ^= 0x10;
        fails!(TV_ERROR_DAMAGED, client.try_apply(&damaged), "patch");
        fails!(TV_ERROR_DAMAGED, client.try_apply(&patch[..at]), "patch");
    }
    fails!(TV_ERROR_WRONG_TYPE, client.try_apply(&host.save(TV_LEVEL_LOW)), "save");
    fails!(TV_ERROR_WRONG_TYPE, client.try_load(&patch, zeroed()), "patch");
    client.apply(&patch);
    assert_eq!(byte(client.type_of("health"), client.rat("hall")), Some(3));
}

#[test]
fn the_load_limits_hold() {
    let host = World::new();
    let patch = host.patch_of(|| {
        host.add_layer("hall", 0, "", (300, 300), 1);
        host.add_layer("crypt", 0, "", (1, 1), 1);
        host.spawn("hall", 10);
    });
    let limits = [
        tv_load_options { max_decoded_bytes: 10_000, ..zeroed() },
        tv_load_options { max_layer_cells: 10_000, ..zeroed() },
        tv_load_options { max_floors: 1, ..zeroed() },
        tv_load_options { max_entities: 9, ..zeroed() },
    ];
    for options in limits {
        fails!(
            TV_ERROR_TOO_LARGE,
            tv_world_apply_patch(World::new().0, patch.as_ptr(), patch.len(), &options)
        );
    }
}

#[test]
fn options_that_do_not_fit_are_refused() {
    let (world, mut length) = (dungeon(), 0);
    let now = world.snapshot();
    let mut make = |options: *const tv_save_options| {
        call!(tv_patch_save(now.0, now.0, TV_LEVEL_LOW, options, null_mut(), 0, &mut length))
    };
    fails!(TV_ERROR_BUFFER_TOO_SMALL, make(null()));
    fails!(TV_ERROR_INVALID_ARGUMENT, make(&save_flags(TV_SAVE_UNLOAD)), "TV_SAVE_UNLOAD");
    fails!(
        TV_ERROR_INVALID_ARGUMENT,
        make(&tv_save_options { kind: TV_KIND_IDS, ..zeroed() }),
        "TV_KIND_IDS"
    );
    let many = Scope { areas: vec![("hall".into(), (0, 0, 1, 1)); 257], ..Scope::default() };
    fails!(TV_ERROR_TOO_LARGE, many.with(&mut make), "256");
    assert_eq!(length, now.patch(&now).len());

    let save = |options: *const tv_save_options| {
        call!(tv_world_save(world.0, TV_LEVEL_LOW, options, null_mut(), 0, &mut 0))
    };
    fails!(TV_ERROR_INVALID_ARGUMENT, save(&save_flags(TV_SAVE_CATCH_UP)), "patch");
    fails!(TV_ERROR_INVALID_ARGUMENT, many.with(save), "patch");
    fails!(TV_ERROR_WRONG_HANDLE, tv_patch_save(0, now.0, TV_LEVEL_LOW, null(), null_mut(), 0, &mut 0));
}
