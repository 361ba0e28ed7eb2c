//! Partial saves, streaming and loading as new.

use crate::sections::{Log, log_hook};
use crate::support::*;

fn linked() -> (World, tv_type) {
    let world = World::shipped(|world| _ = world.add_layer("a", 0, "", (4, 4), 1));
    let next = world.register("next", TV_SHAPE_FIXED, 8, &[0]);
    (world, next)
}

fn ring(next: tv_type, ids: &[tv_entity]) {
    ids.iter().zip(ids.iter().cycle().skip(1)).for_each(|(id, to)| put(next, *id, &to.to_le_bytes()));
}

pub fn cluster_part(world: &World, level: u32, cluster: &CStr, flags: u32) -> Vec<u8> {
    world.save_with(
        level,
        tv_save_options {
            kind: TV_KIND_CLUSTERS,
            flags,
            clusters: &cluster.as_ptr(),
            cluster_count: 1,
            ..zeroed()
        },
    )
}

fn entities_part(world: &World, level: u32, ids: &[tv_entity], flags: u32) -> Vec<u8> {
    world.save_with(
        level,
        tv_save_options {
            kind: TV_KIND_ENTITIES,
            flags,
            entities: ids.as_ptr(),
            entity_count: ids.len(),
            ..zeroed()
        },
    )
}

#[test]
fn three_parts_load_in_all_six_orders() {
    for (index, order) in
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter().enumerate()
    {
        let ((world, next), level) = (linked(), LEVELS[index % 3]);
        let (singles, zone, mut in_chunk) =
            (world.spawn("default", 2), world.spawn("zone", 2000), vec![0; 100]);
        let chunk = get!(tv_chunk_create(world.0, null(), TV_CHUNK_ANY, TV_OWNER_SELF));
        ok!(tv_entity_create_in_chunk(world.0, chunk, in_chunk.as_mut_ptr(), 100));
        ring(next, &[&singles[..], &zone, &in_chunk].concat());
        let whole = world.hash();
        let parts = [
            (entities_part(&world, level, &singles, TV_SAVE_UNLOAD), TV_KIND_ENTITIES, 2),
            (cluster_part(&world, level, c"zone", TV_SAVE_UNLOAD), TV_KIND_CLUSTERS, 2000),
            (
                world.save_with(
                    level,
                    tv_save_options {
                        kind: TV_KIND_CHUNKS,
                        chunks: &chunk,
                        chunk_count: 1,
                        ..save_flags(TV_SAVE_UNLOAD)
                    },
                ),
                TV_KIND_CHUNKS,
                100,
            ),
        ];
        assert_eq!((world.entity_counts(), world.state_of(zone[0])), ((2102, 0), TV_ENTITY_UNLOADED));
        fails!(TV_ERROR_UNLOADED, tv_component_exists(next, zone[0], &mut false), "zone");

        let ((other, _), mut loaded) = (linked(), 0);
        other.load(&world.save_with(level, tv_save_options { kind: TV_KIND_IDS, ..zeroed() }));
        for (bytes, kind, count) in order.map(|part| &parts[part]) {
            let (report, mut told) = (other.load(bytes), 99);
            assert_eq!((level, *kind), (get!(tv_report_get_kind(report.0, &mut told)), told));
            loaded += count;
            assert_eq!((other.entity_counts(), report.notes()), ((2102, loaded), vec![]));
        }
        assert_eq!(other.hash(), whole);
    }
}

#[test]
fn a_world_save_says_which_parts_it_lacks_and_keeps_their_ids() {
    let ((world, next), (other, _)) = (linked(), linked());
    let ids = world.spawn("cave", 3);
    ring(next, &ids);
    let (whole, part) = (world.hash(), cluster_part(&world, TV_LEVEL_LOW, c"cave", TV_SAVE_UNLOAD));
    assert_eq!(other.load(&world.save(TV_LEVEL_HIGH)).about(TV_NOTE_UNLOADED), ["cave 3"]);
    assert_eq!(list!(u64, tv_entity_list(other.0, null(), TV_ENTITY_UNLOADED)), ids);
    let again =
        tv_save_options { kind: TV_KIND_CLUSTERS, clusters: &c"cave".as_ptr(), cluster_count: 1, ..zeroed() };
    fails!(TV_ERROR_UNLOADED, tv_world_save(other.0, TV_LEVEL_LOW, &again, null_mut(), 0, &mut 0));
    other.load(&part);
    assert_eq!(other.hash(), whole);
}

#[test]
fn a_failed_save_unloads_nothing() {
    let (world, _) = linked();
    let ids = world.spawn("a", 1);
    let options = tv_save_options {
        kind: TV_KIND_ENTITIES,
        entities: ids.as_ptr(),
        entity_count: 1,
        ..save_flags(TV_SAVE_UNLOAD)
    };
    fails!(TV_ERROR_BUFFER_TOO_SMALL, tv_world_save(world.0, TV_LEVEL_LOW, &options, null_mut(), 0, &mut 0));
    fails!(
        TV_ERROR_INVALID_ARGUMENT,
        tv_snapshot_save(world.snapshot().0, TV_LEVEL_LOW, &options, null_mut(), 0, &mut 0)
    );
    fails!(
        TV_ERROR_INVALID_ARGUMENT,
        tv_world_save(world.0, 1, &tv_save_options { kind: 0, ..options }, null_mut(), 0, &mut 0),
        "kind"
    );
    assert_eq!(world.entity_counts(), (1, 1));
}

#[test]
fn a_part_is_never_loaded_onto_a_slots_later_occupant() {
    let (world, next) = linked();
    let ids = world.spawn("a", 2);
    ring(next, &ids);
    let part = entities_part(&world, TV_LEVEL_LOW, &ids, TV_SAVE_UNLOAD);
    ok!(tv_entity_destroy(world.0, ids[0]));
    let later = world.spawn("a", 1)[0];
    assert_eq!(later as u32, ids[0] as u32, "it has the same slot");
    assert_eq!(world.load(&part).about(TV_NOTE_STALE_ENTITIES), ["1"]);
    assert_eq!(
        (value(next, later), link(next, ids[1]), world.state_of(ids[0])),
        (None, ids[0], TV_ENTITY_STALE)
    );

    let (unrelated, next) = linked();
    let stranger = unrelated.spawn("a", 1)[0];
    let hash = unrelated.hash();
    fails!(TV_ERROR_CONFLICT, unrelated.try_load(&part, zeroed()), "TV_LOAD_REPLACE");
    fails!(
        TV_ERROR_DAMAGED,
        unrelated.try_load(&part[..part.len() - 1], load_flags(TV_LOAD_REPLACE)),
        "cut short"
    );
    assert_eq!(unrelated.hash(), hash);
    unrelated.load_with(&part, load_flags(TV_LOAD_REPLACE));
    assert_eq!(link(next, stranger), ids[1]);
}

#[test]
fn loading_as_new_repairs_cyclic_links_and_leaves_those_that_lead_out() {
    let (world, next) = linked();
    let friends = world.register("friends", TV_SHAPE_LIST, 12, &[4]);
    let (mut ids, outsider) = (world.spawn("squad", 300), world.spawn("town", 1)[0]);
    ids.push(world.keyed("squad", "boss"));
    ring(next, &ids);
    let list_of =
        |ids: [u64; 2]| Vec::from_iter(ids.iter().flat_map(|id| [&[7; 4][..], &id.to_le_bytes()].concat()));
    put(friends, ids[0], &list_of([outsider, ids[300]]));
    ok!(tv_component_set_enabled(friends, ids[0], false));
    for level in LEVELS {
        let options = tv_load_options { cluster: c"copy".as_ptr(), ..load_flags(TV_LOAD_AS_NEW) };
        let report = world.load_with(&cluster_part(&world, level, c"squad", 0), options);
        assert_eq!(list!(u64, tv_report_list_ids(report.0)), ids);
        let new: Vec<u64> = ids.iter().map(|id| get!(tv_report_map_id(report.0, *id))).collect();
        (0..301).for_each(|index| {
            assert_eq!(
                [&new, &ids].map(|ids| link(next, ids[index])),
                [&new, &ids].map(|ids| ids[(index + 1) % 301])
            )
        });
        assert_eq!(
            (value(friends, new[0]).unwrap(), false),
            (list_of([outsider, new[300]]), get!(tv_component_get_enabled(friends, new[0])))
        );
        assert_eq!(text!(tv_entity_get_cluster(world.0, new[300])), "copy");
    }
    assert_eq!(world.entity_counts().0, 302 + 3 * 301);
}

#[test]
fn a_part_of_shipped_entities_holds_only_changes_unless_it_stands_alone() {
    let game = || {
        World::shipped(|world| {
            let ids = [world.spawn("a", 2000), vec![world.keyed("a", "door")]].concat();
            ring(world.register("next", TV_SHAPE_FIXED, 8, &[0]), &ids);
        })
    };
    let world = game();
    let ids = list!(u64, tv_entity_list(world.0, null(), TV_ENTITY_LOADED));
    put(get!(tv_type_find(world.0, s!("next"))), ids[2000], &[0; 8]);
    ok!(tv_entity_destroy(world.0, ids[9]));
    let (small, other) = (cluster_part(&world, TV_LEVEL_HIGH, c"a", 0), game());
    assert!(small.len() < 250);
    other.load(&small);
    assert_eq!(other.hash(), world.hash());
    for bytes in [
        cluster_part(&world, TV_LEVEL_NONE, c"a", 0),
        cluster_part(&world, TV_LEVEL_LOW, c"a", TV_SAVE_STANDALONE),
    ] {
        let bare = World::new();
        bare.load(&bytes);
        assert_eq!(bare.hash(), world.hash());
    }
    let (whole, part) = (world.hash(), cluster_part(&world, TV_LEVEL_LOW, c"a", TV_SAVE_UNLOAD));
    for (level, other) in [(TV_LEVEL_HIGH, game()), (TV_LEVEL_NONE, World::new())] {
        other.load(&world.save_with(level, tv_save_options { kind: TV_KIND_IDS, ..zeroed() }));
        assert_eq!(other.hash(), world.hash());
    }
    world.load(&part);
    assert_eq!(world.hash(), whole);
}

#[test]
fn chosen_floors_load_without_touching_the_others() {
    let (world, _) = linked();
    world.add_layer("b", 0, "", (2, 2), 2);
    for level in LEVELS {
        let part = world.save_with(
            level,
            tv_save_options { kind: TV_KIND_FLOORS, floors: &c"a".as_ptr(), floor_count: 1, ..zeroed() },
        );
        ["a", "b"].iter().for_each(|floor| world.set(floor, 0, (0, 0), 9));
        world.load(&part);
        assert_eq!(["a", "b"].map(|floor| world.tile(floor, 0, (0, 0))), [1, 9]);
    }
}

#[test]
fn the_owner_filters_any_kind() {
    let (world, next) = linked();
    let ours = world.spawn("a", 1)[0];
    let theirs = (1 << 32) + 5 * 256;
    ok!(tv_chunk_create(world.0, s!("a"), 5, TV_OWNER_OTHER, null_mut())
        | tv_entity_create_at(world.0, theirs));
    ring(next, &[ours, theirs]);
    let states = |kind, owner| {
        let (other, _) = linked();
        other.load(&world.save_with(
            TV_LEVEL_LOW,
            tv_save_options { kind, owner, clusters: &c"a".as_ptr(), cluster_count: 1, ..zeroed() },
        ));
        [ours, theirs].map(|id| other.state_of(id))
    };
    assert_eq!(states(TV_KIND_WORLD, TV_OWNER_SELF), [TV_ENTITY_LOADED, TV_ENTITY_UNLOADED]);
    assert_eq!(states(TV_KIND_CLUSTERS, TV_OWNER_OTHER), [TV_ENTITY_STALE, TV_ENTITY_LOADED]);
    assert_eq!(states(TV_KIND_IDS, TV_OWNER_SELF), [TV_ENTITY_UNLOADED, TV_ENTITY_STALE]);
}

#[test]
fn hooks_see_each_entity_and_can_attach_custom_data() {
    extern "C" fn attach(user: *mut c_void, info: *const tv_hook_info) -> tv_status {
        let info: &tv_hook_info = from_user(info.cast_mut().cast());
        put(*from_user(user), info.entity, format!("kind {}", info.kind).as_bytes());
        TV_OK
    }
    let ((world, _), log) = (linked(), Log::default());
    let (custom, ids) = (world.register("custom", TV_SHAPE_BYTES, 0, &[]), world.spawn("a", 2));
    world.spawn("b", 5);
    ok!(tv_hook_add(world.0, TV_HOOK_ENTITY_SAVE, Some(attach), user(&custom))
        | tv_hook_add(world.0, 63, Some(log_hook), user(&log)));
    world.load(&cluster_part(&world, TV_LEVEL_LOW, c"a", TV_SAVE_UNLOAD));
    assert_eq!(
        log.take(),
        [1, 16, 16, 2, 4, 32, 32, 8].map(|moment| format!("hook {moment} kind 2 status 0"))
    );
    assert_eq!(value(custom, ids[1]).unwrap(), b"kind 2");
}
