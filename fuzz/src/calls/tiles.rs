//! The calls on floors and layers.

use super::Player;
use crate::game::zeroed;
use tilevault::*;

impl Player<'_> {
    pub(super) fn on_tiles(&mut self, world: tv_world, out: &mut u64) -> tv_status {
        let (floor, layer) = (self.pick(|all| &all.floors), self.pick(|all| &all.layers));
        let (x, y, tile, z) =
            (self.coordinate(), self.coordinate(), self.coordinate() as u32, self.below(7) as i32 - 1);
        let (call, width, height) = (self.below(28), self.below(40), self.below(40));
        let mut tiles = Vec::from_iter((0..width * height).map(|at| tile.wrapping_add(at % 3) as u16));
        let status = unsafe {
            match call {
                0 => tv_floor_create(world, self.name(), out),
                1 => tv_floor_find(world, self.name(), out),
                2 => tv_layer_create(floor, z, width, height, out),
                3 => tv_layer_create_sparse(floor, z, tile, out),
                4 => tv_layer_find(floor, z, out),
                5 => tv_floor_destroy(floor),
                6 => tv_floor_set_active(floor, z > 1),
                7 => tv_floor_set_background(floor, tile),
                8 => tv_floor_add_tileset(
                    floor,
                    self.name(),
                    &tv_tileset { first: tile, count: width, ..zeroed() },
                ),
                9 => tv_layer_destroy(layer),
                10 => tv_layer_set_name(layer, self.name()),
                11 => tv_layer_resize(layer, width, height),
                12 => tv_layer_set(layer, x, y, tile),
                13 => tv_layer_write_u16(layer, x, y, width, height, tiles.as_ptr(), 0),
                14 => tv_layer_read_u16(layer, x, y, width, height, tiles.as_mut_ptr(), 0),
                15 => tv_layer_fill(layer, x, y, width, height, tile),
                16 => tv_layer_get_bounds(layer, &mut 0, &mut 0, &mut 0, &mut 0),
                17 => tv_layer_revert(layer, x, y, width, height),
                18 => tv_floor_revert(world, self.name()),
                19 => tv_layer_create_generated(floor, z, self.below(3), out),
                20 | 21 => {
                    let terrain = Vec::from_iter(tiles.iter().copied().map(u32::from));
                    tv_layer_supply(layer, x, y, width, height, terrain.as_ptr(), 0)
                }
                22 => tv_layer_evict(layer, x, y, width, height),
                23 => tv_layer_needs_supply(layer, x, y, width, height, &mut false),
                24 => tv_layer_pin(layer, x, y, width, height),
                25 => {
                    let mut cursor = 0;
                    tv_layer_check_terrain(layer, x, y, width, height, &mut cursor)
                        | tv_cursor_destroy(cursor)
                }
                26 => tv_layer_accept_terrain(layer, x, y, width, height),
                _ => tv_layer_clear(layer),
            }
        };
        if call < 2 { &mut self.floors } else { &mut self.layers }
            .extend(Some(*out).filter(|handle| *handle != 0));
        status
    }
}
