//! The game behind `tests/golden/rare-*`, which reaches the format's less usual branches. It must never change.

use crate::golden_game::{of_type, paint, registered, set_section};
use crate::support::*;

fn noise(x: u32, y: u32) -> u32 {
    let mixed = (x + 97 * y + 1).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
}

/// With a snapshot from before its last entity chunk was made.
pub fn shipped() -> (World, Snapshot) {
    let world = registered();
    world.add_layer("field", 0, "soil", (48, 40), 1);
    world.add_layer("field", 1, "", (16, 16), 0);
    let field = world.floor("field");
    ok!(tv_layer_set(get!(tv_layer_create_sparse(field, 2, 5)), -40, 40, 6));
    ok!(tv_floor_set_background(field, u32::MAX) | tv_floor_set_active(field, true));
    ok!(tv_variable_set_float(world.0, s!("wind"), 0.25)
        | tv_variable_set_string(world.0, s!("motto"), s!("ó")));
    ok!(tv_variable_set_bytes(world.0, s!("seed"), [7u8, 0].as_ptr().cast(), 2));
    set_section(&world, "mod", b"data");

    let (herd, friends) = (world.spawn("herd", 5), of_type(&world, "friends"));
    put(friends, herd[0], [herd[1], herd[2]].map(u64::to_le_bytes).as_flattened());
    put(friends, herd[2], &herd[0].to_le_bytes());
    put(of_type(&world, "boss"), herd[1], &[]);
    ok!(tv_entity_destroy(world.0, herd[3]) | tv_entity_set_enabled(world.0, herd[4], false));
    ok!(tv_component_set_enabled(friends, herd[2], false));
    ok!(tv_chunk_create(world.0, s!("guests"), 9, TV_OWNER_OTHER, null_mut()));
    ok!(tv_entity_create_at(world.0, 4 << 32 | 9 << 8 | 3));

    let earlier = world.snapshot();
    world.spawn("ghosts", 2);
    ok!(tv_world_set_baseline(world.0, world.snapshot().0));
    (world, earlier)
}

pub fn played() -> World {
    let (world, earlier) = shipped();
    ok!(tv_world_restore(world.0, earlier.0));
    let (field, soil) = (world.floor("field"), world.layer("field", 0));
    // Stripes, pasted objects and specks, so that each of HIGH's guesses is sometimes right and sometimes wrong.
    paint(soil, (0, 0), (48, 40), |x, y| match noise(x, y) >> 28 {
        0 | 1 => 1,
        2 => 2 + noise(y, x) % 3,
        _ if y < 20 => 2 + x / 3 % 2 + y / 5 % 2,
        _ => 40 + x % 3 + 8 * (y % 4),
    });
    paint(soil, (2, 38), (40, 1), |x, _| (x % 4).wrapping_sub(2).wrapping_mul(1 + x / 20));
    paint(world.layer("field", 1), (0, 0), (16, 16), noise);
    let tileset = tv_tileset { first: 1, count: 99, columns: 8, ..zeroed() };
    ok!(tv_floor_add_tileset(field, s!("crops"), &tileset) | tv_floor_set_active(field, false));
    ok!(tv_layer_set_name(soil, null()) | tv_layer_destroy(world.layer("field", 2)));
    ok!(tv_section_remove(world.0, s!("mod")));

    let (herd, mut born) = (list!(u64, tv_entity_list(world.0, s!("herd"), TV_ENTITY_LOADED)), [0; 3]);
    ok!(tv_entity_destroy(world.0, herd[1]) | tv_entity_create_in_chunk(world.0, 0, born.as_mut_ptr(), 3));
    put(of_type(&world, "hp"), born[0], &[1, 2, 3, 4]);
    ok!(tv_chunk_set_cluster(world.0, 0, s!("flock")) | tv_chunk_set_owner(world.0, 9, TV_OWNER_SELF));
    world
}
