//! The entity store.

use crate::support::*;

#[test]
fn a_stale_id_never_names_another_entity_even_after_a_load() {
    let world = World::new();
    let hp = world.register("hp", TV_SHAPE_FIXED, 1, &[]);
    let old = get!(tv_entity_create(world.0, null()));
    put(hp, old, &[5]);
    ok!(tv_entity_destroy(world.0, old));
    world.load(&world.save(TV_LEVEL_HIGH));
    let new = get!(tv_entity_create(world.0, null()));
    assert_eq!(
        [old, new, 0].map(|id| world.state_of(id)),
        [TV_ENTITY_STALE, TV_ENTITY_LOADED, TV_ENTITY_STALE]
    );
    assert_eq!((value(hp, new), text!(tv_entity_get_cluster(world.0, new))), (None, "default".into()));
    fails!(TV_ERROR_STALE_ENTITY, tv_component_set(hp, old, [1u8].as_ptr().cast(), 1));
    fails!(TV_ERROR_STALE_ENTITY, tv_entity_destroy_many(world.0, [new, old].as_ptr(), 2));
    assert_eq!(world.entity_counts(), (1, 1));
}

#[test]
fn new_ids_repeat_after_a_restore_and_after_a_load() {
    let world = World::shipped(|world| drop(world.spawn("a", 10)));
    let ids = world.spawn("a", 600);
    ok!(tv_entity_destroy_many(world.0, [ids[400], ids[3], ids[3], ids[77]].as_ptr(), 4));
    let (snapshot, save) = (world.snapshot(), world.save(TV_LEVEL_LOW));
    let next = || [world.spawn("a", 300), world.spawn("b", 2)];
    let first = next();
    ok!(tv_world_restore(world.0, snapshot.0));
    assert_eq!(next(), first);
    world.load(&save);
    assert_eq!(next(), first);
}

#[test]
fn each_shape_checks_its_sizes_and_is_saved_with_its_disabled_flag() {
    let register = |world: &World| {
        [
            ("tag", TV_SHAPE_TAG, 0),
            ("fixed", TV_SHAPE_FIXED, 3),
            ("list", TV_SHAPE_LIST, 2),
            ("bytes", TV_SHAPE_BYTES, 0),
        ]
        .map(|(key, shape, size)| world.register(key, shape, size, &[]))
    };
    let (world, values): (_, [&[u8]; 4]) = (World::new(), [&[], &[1, 2, 3], &[4, 5, 6, 7], &[8]]);
    let (types, id) = (register(&world), world.spawn("a", 1)[0]);
    types.iter().zip(values).for_each(|(of_type, value)| put(*of_type, id, value));
    for (of_type, key) in types.into_iter().zip(["tag", "fixed", "list"]) {
        fails!(TV_ERROR_INVALID_ARGUMENT, tv_component_set(of_type, id, [0u8].as_ptr().cast(), 1), key);
    }
    ok!(tv_component_set_enabled(types[1], id, false) | tv_entity_set_enabled(world.0, id, false));
    for level in LEVELS {
        let other = World::new();
        let types = register(&other);
        other.load(&world.save(level));
        assert_eq!(types.map(|of_type| value(of_type, id).unwrap()), values);
        assert_eq!(
            types.map(|of_type| -> bool { get!(tv_component_get_enabled(of_type, id)) }),
            [true, false, true, true]
        );
        assert_eq!(
            (false, types[2]),
            (get!(tv_entity_get_enabled(other.0, id)), get!(tv_type_find(other.0, s!("list"))))
        );
    }
    let info = tv_type_info { key: c"tag".as_ptr(), size: 8, links: [1].as_ptr(), ..zeroed() };
    fails!(TV_ERROR_DUPLICATE, tv_type_register(world.0, &info, &mut 0), "tag");
    fails!(
        TV_ERROR_INVALID_ARGUMENT,
        tv_type_register(world.0, &tv_type_info { link_count: 1, ..info }, &mut 0),
        "offset 1"
    );
}

#[test]
fn columns_go_in_and_out_whole_and_all_or_nothing() {
    let world = World::new();
    let (x, name) =
        (world.register("x", TV_SHAPE_FIXED, 4, &[]), world.register("name", TV_SHAPE_BYTES, 0, &[]));
    let (ids, elsewhere) = (world.spawn("a", 1000), world.spawn("b", 1)[0]);
    let interleaved: Vec<u32> = (0..2000).collect();
    ok!(tv_column_write(x, ids.as_ptr(), 1000, interleaved.as_ptr().cast(), 8));
    put(x, elsewhere, &[0; 4]);
    let hash = world.hash();
    fails!(
        TV_ERROR_STALE_ENTITY,
        tv_column_write(x, [ids[0], 12345].as_ptr(), 2, [9u32; 2].as_ptr().cast(), 0)
    );
    assert_eq!(world.hash(), hash);

    ok!(tv_column_remove(x, ids[2..].as_ptr(), 997));
    let (left, mut values) = (list!(u64, tv_column_list(x, s!("a"))), [7u32; 3]);
    fails!(TV_ERROR_NOT_FOUND, tv_column_read(x, ids.as_ptr(), 3, values.as_mut_ptr().cast(), 0), "\"x\"");
    assert_eq!(values, [7; 3]);
    ok!(tv_column_read(x, left.as_ptr(), 3, values.as_mut_ptr().cast(), 0));
    assert_eq!((left, values), (vec![ids[0], ids[1], ids[999]], [0, 2, 1998]));
    assert_eq!(list!(u64, tv_column_list(x, null())).len(), 4);

    ok!(tv_column_write_packed(
        name,
        [ids[5], ids[1], ids[3]].as_ptr(),
        3,
        [2, 0, 3].as_ptr(),
        b"abcde".as_ptr().cast(),
        5
    ));
    let mut sizes = [9; 3];
    let bytes =
        list!(u8, tv_column_read_packed(name, [ids[1], ids[3], ids[5]].as_ptr(), 3, sizes.as_mut_ptr()));
    assert_eq!((&bytes[..], sizes), (&b"cdeab"[..], [0, 3, 2]));
    fails!(TV_ERROR_WRONG_TYPE, tv_column_write(name, ids.as_ptr(), 1, null(), 0), "packed");
}

#[test]
fn only_our_own_chunks_hand_out_ids() {
    let [server, client] = [World::new(), World::new()];
    let chunk: u32 = get!(tv_chunk_create(server.0, s!("zone"), 40, TV_OWNER_SELF));
    let mut ids = [0; 2];
    ok!(tv_entity_create_in_chunk(server.0, chunk, ids.as_mut_ptr(), 2));
    fails!(TV_ERROR_CONFLICT, tv_entity_create_at(server.0, ids[1] + 1));
    fails!(TV_ERROR_TOO_LARGE, tv_entity_create_in_chunk(server.0, chunk, [0; 255].as_mut_ptr(), 255), "254");

    fails!(TV_ERROR_NOT_FOUND, tv_entity_create_at(client.0, ids[1]), "chunk 40");
    ok!(tv_chunk_create(client.0, s!("zone"), get!(tv_entity_get_chunk(ids[1])), TV_OWNER_OTHER, null_mut()));
    ok!(tv_entity_create_at(client.0, ids[1]));
    fails!(TV_ERROR_DUPLICATE, tv_entity_create_at(client.0, ids[1]));
    fails!(TV_ERROR_CONFLICT, tv_entity_create_in_chunk(client.0, chunk, &mut 0, 1));
    assert_ne!(chunk, get!(tv_entity_get_chunk(client.spawn("zone", 1)[0])));
    ok!(tv_entity_destroy(client.0, ids[1]));
    fails!(TV_ERROR_STALE_ENTITY, tv_entity_create_at(client.0, ids[1]));

    client.load(&client.save(TV_LEVEL_HIGH));
    assert_eq!(TV_OWNER_OTHER, get!(tv_chunk_get_owner(client.0, chunk)));
    ok!(tv_chunk_set_owner(client.0, chunk, TV_OWNER_SELF)
        | tv_chunk_set_cluster(client.0, chunk, s!("mine")));
    assert_eq!(
        (client.spawn("mine", 1), list!(u32, tv_chunk_list(client.0, s!("mine")))),
        (vec![ids[0]], vec![40])
    );
    assert_eq!(names(get!(tv_cluster_list(client.0))), ["mine", "zone"]);
    assert_eq!(42, get!(tv_chunk_create(client.0, null(), TV_CHUNK_ANY, TV_OWNER_SELF)));
}

#[test]
fn a_key_names_one_entity_for_good() {
    let world = World::new();
    let chest = world.keyed("cave", "cave#7");
    assert_eq!(
        (chest, "cave#7".into()),
        (get!(tv_entity_find(world.0, s!("cave#7"))), text!(tv_entity_get_key(world.0, chest)))
    );
    assert_eq!(list!(u64, tv_entity_list(world.0, s!("cave"), TV_ENTITY_LOADED)), [chest]);
    fails!(TV_ERROR_NOT_FOUND, tv_object_get(world.0, chest, &mut zeroed()), "editor");
    ok!(tv_entity_destroy(world.0, chest));
    fails!(TV_ERROR_NOT_FOUND, tv_entity_find(world.0, s!("cave#7"), &mut 0));
    fails!(TV_ERROR_DUPLICATE, tv_entity_create_keyed(world.0, null(), s!("cave#7"), &mut 0), "cave#7");
}

#[test]
fn one_changed_among_ten_thousand_shipped_costs_about_one_entity() {
    for keyed in [false, true] {
        let world = World::new();
        let position = world.register("position", TV_SHAPE_FIXED, 12, &[]);
        let ids = if keyed {
            (0..10_000).map(|key| world.keyed("a", &format!("a#{key}"))).collect()
        } else {
            world.spawn("a", 10_000)
        };
        let values: Vec<u32> = (0..30_000).collect();
        ok!(tv_column_write(position, ids.as_ptr(), ids.len(), values.as_ptr().cast(), 0));
        ok!(tv_world_set_baseline(world.0, world.snapshot().0));
        ok!(tv_column_write(position, ids.as_ptr(), ids.len(), values.as_ptr().cast(), 0));
        put(position, ids[5000], &[1; 12]);
        assert!(world.save(TV_LEVEL_LOW).len() < 110 && world.save(TV_LEVEL_HIGH).len() < 110);
        let bare = World::new();
        bare.load(&world.save(TV_LEVEL_NONE));
        assert_eq!(bare.hash(), world.hash());
    }
}
