//! The game that the files in `tests/golden` were saved from. What it does must never change.

use crate::support::*;

pub const PARTS: [(&str, u32); 7] = [
    ("floors", TV_KIND_FLOORS),
    ("clusters", TV_KIND_CLUSTERS),
    ("chunks", TV_KIND_CHUNKS),
    ("entities", TV_KIND_ENTITIES),
    ("ids", TV_KIND_IDS),
    ("events", TV_KIND_EVENTS),
    ("sections", TV_KIND_SECTIONS),
];

pub fn paint(
    layer: tv_layer,
    (left, top): (i32, i32),
    (width, height): (i32, i32),
    tile: impl Fn(u32, u32) -> u32,
) {
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        ok!(tv_layer_set(layer, left + x, top + y, tile(x as u32, y as u32)));
    }
}

pub fn of_type(world: &World, key: &str) -> tv_type {
    get!(tv_type_find(world.0, s!(key)))
}

pub fn set_section(world: &World, id: &str, bytes: &[u8]) {
    ok!(tv_section_set(world.0, s!(id), 2, bytes.as_ptr().cast(), bytes.len()));
}

/// With its types and sections, and nothing in it.
pub fn registered() -> World {
    let world = World::new();
    world.register("hp", TV_SHAPE_FIXED, 4, &[]);
    world.register("boss", TV_SHAPE_TAG, 0, &[]);
    world.register("friends", TV_SHAPE_LIST, 8, &[0]);
    world.register("title", TV_SHAPE_BYTES, 0, &[]);
    let hit = world.register("hit", TV_SHAPE_FIXED, 2, &[]);
    ok!(tv_event_subscribe(hit, s!("sound")) | tv_event_subscribe(hit, s!("score")));
    for (id, group) in [(c"hero", c"player".as_ptr()), (c"weather", null())] {
        ok!(tv_section_register(
            world.0,
            &tv_section_info { id: id.as_ptr(), group, version: 2, ..zeroed() }
        ));
    }
    world
}

/// The second release renames the town, widens it on the left, renumbers its tiles, and drops the cave.
pub fn release(number: u32) -> World {
    let (world, second) = (registered(), u32::from(number == 2));
    let town = ["town", "village"][second as usize];
    let ground = world.add_layer(town, 0, "ground", (37 + 2 * second, 21), 1 + 10 * second);
    paint(ground, (3 + 2 * second as i32, 2), (9, 4), |x, y| {
        20 + 10 * second + x + 8 * y + second * u32::from(x + y == 0)
    });
    world.add_layer(town, 1, "roofs", (5, 5), 0);
    world.add_layer(town, 2, "", (3, 2), 4);
    world.add_layer(town, 5, "fog", (4, 4), 2);
    let tileset = tv_tileset { first: 1 + 10 * second, count: 64, columns: 8, ..zeroed() };
    ok!(tv_floor_add_tileset(world.floor(town), s!("outside"), &tileset)
        | tv_floor_set_active(world.floor(town), true));
    if second == 0 {
        world.add_layer("cave/žluť", -1, "", (17, 17), 7);
        let stars = get!(tv_layer_create_sparse(world.floor("cave/žluť"), 3, 9));
        paint(stars, (-2, -1), (4, 2), |x, y| x + y);
    }
    paint(world.add_layer("plain", 0, "", (70, 60), 0), (0, 0), (70, 60), |x, y| {
        if x < 50 { 1 + y / 8 } else { 3 * (x + 20 * y) }
    });
    for id in ["attic", "tower", "well"] {
        world.add_layer(id, 0, "", (2, 2), 1);
    }
    ok!(tv_variable_set_int(world.0, s!("gold"), 5 + 995 * i64::from(second))
        | tv_variable_set_bool(world.0, s!("tutorial"), true));
    set_section(&world, "weather", b"sun");
    let (hp, title) = (of_type(&world, "hp"), of_type(&world, "title"));
    for key in [format!("{town}#1"), format!("{town}#2"), format!("{town}#3")] {
        let chest = world.keyed(town, &key);
        put(hp, chest, &[9, 0, 0, 0]);
        put(title, chest, b"chest");
    }
    world.spawn("rats", 40).into_iter().for_each(|rat| put(hp, rat, &[3, 0, 0, 0]));
    ok!(tv_world_set_baseline(world.0, world.snapshot().0));
    world
}

fn play_with_tiles(world: &World) {
    let (town, ground) = (world.floor("town"), world.layer("town", 0));
    paint(ground, (3, 2), (1, 1), |_, _| 60);
    paint(ground, (13, 13), (6, 5), |x, y| 30 + x + 8 * y);
    paint(ground, (30, 0), (7, 21), |x, y| if (x * y) % 5 < 2 { 0 } else { 1 });
    paint(ground, (1, 18), (3, 2), |x, y| 0x8000_0000 | (x + 2 * y + 2));
    ok!(tv_floor_set_background(town, 12) | tv_layer_set_name(world.layer("town", 1), s!("awnings")));
    ok!(tv_layer_resize(world.layer("town", 2), 5, 1) | tv_layer_destroy(world.layer("town", 5)));
    world.set("town", 2, (4, 0), 300);
    let far = get!(tv_layer_create_sparse(town, 5, u32::MAX));
    for (x, y, tile) in
        [(i32::MIN, i32::MIN, 0), (i32::MAX, i32::MIN, 1), (-1, 0, 70_000), (i32::MAX, i32::MAX, 3)]
    {
        ok!(tv_layer_set(far, x, y, tile));
    }
    ok!(tv_layer_fill(world.layer("cave/žluť", -1), 0, 0, 16, 16, 8)
        | tv_layer_remove(world.layer("cave/žluť", 3), -2, -1));
    ok!(tv_floor_destroy(world.floor("attic")) | tv_floor_destroy(world.floor("tower")));
    ok!(tv_floor_set_active(world.floor("well"), true));
    world.add_layer("tower", 0, "", (2, 2), 1);
    paint(world.add_layer("camp", 0, "tents", (18, 3), 0), (0, 0), (18, 3), |x, y| 1000 * y + x % 4);
    let tileset = tv_tileset { first: 1, count: 3000, ..zeroed() };
    ok!(tv_floor_add_tileset(world.floor("camp"), s!("cloth"), &tileset));
}

fn play_with_entities(world: &World) {
    let [hp, boss, friends, title, hit] =
        ["hp", "boss", "friends", "title", "hit"].map(|key| of_type(world, key));
    let [first, second] = ["town#1", "town#2"].map(|key| get!(tv_entity_find(world.0, s!(key))));
    let rats = list!(u64, tv_entity_list(world.0, s!("rats"), TV_ENTITY_LOADED));
    ok!(tv_tracking_set_limit(world.0, 1) | tv_tracking_advance(world.0) | tv_tracking_advance(world.0));
    ok!(tv_entity_destroy(world.0, first)
        | tv_component_remove(title, second)
        | tv_entity_destroy(world.0, rats[7]));
    ok!(tv_entity_set_enabled(world.0, rats[1], false) | tv_component_set_enabled(hp, rats[2], false));
    put(hp, rats[39], &[1, 0, 0, 0]);
    ok!(tv_tracking_advance(world.0));
    ok!(tv_entity_destroy(world.0, world.spawn("party", 3)[1]));
    let (pet, leader) = (world.spawn("party", 1)[0], world.keyed("party", "leader"));
    put(boss, leader, &[]);
    put(title, pet, "Žofie".as_bytes());
    put(friends, pet, [leader, second].map(u64::to_le_bytes).as_flattened());
    put(friends, leader, &[]);
    ok!(tv_chunk_create(world.0, s!("guests"), 500, TV_OWNER_OTHER, null_mut()));
    ok!(tv_entity_create_at(world.0, 3 << 32 | 500 << 8 | 255));
    put(hp, world.spawn("asleep", 2)[0], &[8, 0, 0, 0]);
    let clusters = [c"asleep".as_ptr()];
    let unload = tv_save_options {
        kind: TV_KIND_CLUSTERS,
        clusters: clusters.as_ptr(),
        cluster_count: 1,
        ..save_flags(TV_SAVE_UNLOAD)
    };
    world.save_with(TV_LEVEL_LOW, unload);
    (1..4u16).for_each(|damage| ok!(tv_event_send(hit, (&raw const damage).cast(), 2)));
    list!(u8, tv_event_receive(hit, s!("sound")));
}

pub fn played() -> World {
    let world = release(1);
    play_with_tiles(&world);
    play_with_entities(&world);
    ok!(tv_variable_set_int(world.0, s!("gold"), 1000)
        | tv_variable_set_int(world.0, s!("golden rule"), i64::MIN));
    ok!(tv_variable_set_float(world.0, s!("speed"), -1.5)
        | tv_variable_set_bool(world.0, s!("met king"), false));
    ok!(tv_variable_set_string(world.0, s!("name"), s!("存档 \"1\""))
        | tv_variable_remove(world.0, s!("tutorial")));
    ok!(tv_variable_set_bytes(world.0, s!("seed"), [0u8, 255].as_ptr().cast(), 2));
    set_section(&world, "hero", &b"sword, shield; ".repeat(6));
    world
}

/// Large enough for LOW to compress a block, and for HIGH to pack a new layer beside edited ones.
pub fn grown() -> World {
    let world = release(1);
    world.set("town", 0, (1, 1), 5);
    paint(world.add_layer("sea", 0, "", (256, 257), 1), (100, 100), (20, 20), |x, y| (x + y) % 9 + 1);
    set_section(&world, "hero", &[0; 17_000]);
    world
}

pub fn part_of(world: &World, kind: u32, level: u32) -> Vec<u8> {
    let (floors, clusters, chunks) =
        ([c"town".as_ptr(), c"camp".as_ptr()], [c"town".as_ptr(), c"party".as_ptr()], [0, 500]);
    let entities = list!(u64, tv_entity_list(world.0, s!("party"), TV_ENTITY_LOADED));
    let count = |kinds: &[u32]| if kinds.contains(&kind) { 2 } else { 0 };
    let options = tv_save_options {
        kind,
        floors: floors.as_ptr(),
        floor_count: count(&[TV_KIND_FLOORS]),
        clusters: clusters.as_ptr(),
        cluster_count: count(&[TV_KIND_FLOORS, TV_KIND_CLUSTERS]),
        chunks: chunks.as_ptr(),
        chunk_count: count(&[TV_KIND_CHUNKS]),
        entities: entities[1..].as_ptr(),
        entity_count: count(&[TV_KIND_ENTITIES]),
        group: if kind == TV_KIND_SECTIONS { c"player".as_ptr() } else { null() },
        ..zeroed()
    };
    world.save_with(level, options)
}
