//! Sequences of C calls, with handles and ids that may be stale, of another kind or of another world.

use crate::game::{RECORD, World, get, ok, succeeds, zeroed};
use crate::memory::Memory;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use tilevault::*;

const NAMES: [&CStr; 8] = [c"town", c"well", c"rats", c"hp", c"town#1", c"ground", c"a", c""];
const EDGES: [i32; 8] = [i32::MIN, i32::MIN + 9, -17, -1, 255, 1 << 20, i32::MAX - 9, i32::MAX];

#[derive(Default)]
struct Player<'a> {
    input: &'a [u8],
    /// No handle stands in for an entity's id, since each play has other handles.
    is_repeatable: bool,
    floors: Vec<u64>,
    layers: Vec<u64>,
    types: Vec<u64>,
    entities: Vec<u64>,
    snapshots: Vec<u64>,
    saves: Vec<Vec<u8>>,
}

impl Player<'_> {
    fn byte(&mut self) -> u8 {
        self.input.split_off_first().copied().unwrap_or(0)
    }

    fn below(&mut self, bound: u32) -> u32 {
        u32::from(self.byte()) % bound
    }

    fn coordinate(&mut self) -> i32 {
        match self.byte() {
            edge @ 248.. => EDGES[usize::from(edge - 248)],
            near => i32::from(near % 48) - 4,
        }
    }

    fn name(&mut self) -> *const c_char {
        NAMES.get(self.below(9) as usize).map_or(null(), |name| name.as_ptr())
    }

    /// Mostly one of the pool that is asked for, the latest first.
    fn pick(&mut self, pool: fn(&Self) -> &Vec<u64>) -> u64 {
        let choice = usize::from(self.byte());
        let pools = [&self.floors, &self.layers, &self.types, &self.entities, &self.snapshots];
        let pool = if choice < 240 { pool(self) } else { pools[choice % pools.len()] };
        pool.iter().rev().nth(choice % pool.len().max(1)).copied().unwrap_or(0)
    }

    fn entity(&mut self) -> u64 {
        let picked = self.pick(|all| &all.entities);
        if self.is_repeatable && !self.entities.contains(&picked) { 0 } else { picked }
    }

    fn on_tiles(&mut self, world: tv_world, out: &mut u64) -> tv_status {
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

    fn on_entities(&mut self, world: tv_world, out: &mut u64) -> tv_status {
        let (of_type, ids) = (self.pick(|all| &all.types), [(); 2].map(|()| self.entity()));
        let (call, name, size, small) = (self.below(31), self.name(), 4 * self.below(5), self.below(4));
        let (mut value, chunk) =
            ([ids[1], self.byte().into(), 0, 0], [0, 1, 1 << 23, TV_CHUNK_ANY][small as usize]);
        let (bytes, links) = (value.as_mut_ptr().cast(), [0].as_slice());
        let (link_count, length) = (usize::from(size == 8), size as usize);
        let info =
            tv_type_info { key: name, shape: small, size, links: links.as_ptr(), link_count, ..zeroed() };
        let status = unsafe {
            match call {
                0 => tv_type_register(world, &info, out),
                1 => tv_entity_create(world, name, out),
                2 => tv_entity_create_keyed(world, name, self.name(), out),
                3 => tv_entity_find(world, name, out),
                4 => tv_entity_create_in_chunk(world, chunk, out, 1),
                5 => tv_entity_create_at(world, ids[0].wrapping_add(u64::from(small) << 32)),
                6 => tv_entity_destroy_many(world, ids.as_ptr(), 1 + small as usize % 2),
                7 => tv_entity_set_enabled(world, ids[0], small > 1),
                8 => tv_chunk_create(world, name, chunk, self.below(3), null_mut()),
                9 => tv_chunk_set_owner(world, chunk, self.below(3)),
                10 => tv_chunk_set_cluster(world, chunk, name),
                11 => tv_component_set(of_type, ids[0], bytes, length),
                12 => tv_component_get(of_type, ids[0], bytes, length, null_mut()),
                13 => tv_component_set_enabled(of_type, ids[0], small > 1),
                14 => tv_column_write(of_type, ids.as_ptr(), 2, bytes, 0),
                15 => tv_column_remove(of_type, ids.as_ptr(), 2),
                16 => tv_type_discard(world, name),
                17 => tv_event_send(of_type, bytes, length),
                18 => tv_event_subscribe(of_type, name),
                19 => tv_event_unsubscribe(of_type, name),
                20 => tv_event_receive(of_type, name, bytes, length, null_mut()),
                21 => self.register_described(world, tv_type_info { link_count: 0, ..info }, bytes, out),
                22 => tv_entity_set_cluster(world, ids[0], name),
                23 => tv_cluster_drop(world, name),
                24 => tv_entity_revert(world, ids[0]),
                25 => tv_entity_revert_keyed(world, name, out),
                26 => tv_cluster_revert(world, name),
                27 => tv_entity_supply(world, name, self.name(), out),
                28 => tv_component_supply(of_type, ids[0], bytes, length),
                29 => tv_cluster_evict(world, name),
                _ => tv_tracking_set_limit(world, small) | tv_tracking_advance(world),
            }
        };
        if matches!(call, 0 | 21) { &mut self.types } else { &mut self.entities }
            .extend(Some(*out).filter(|handle| *handle != 0));
        status
    }

    /// The fields mostly follow each other, so that many descriptions are sound.
    fn register_described(
        &mut self,
        world: tv_world,
        info: tv_type_info,
        defaults: *const c_void,
        out: &mut u64,
    ) -> tv_status {
        let mut end = 0;
        let fields = Vec::from_iter((0..self.below(4)).map(|_| {
            let (kind, offset, count) = (self.below(16), end, self.below(3));
            end += 1 << self.below(4);
            let (name, old_name) = (self.name(), Some(self.name()).filter(|_| self.below(4) == 1));
            let (struct_size, old_name) = (size_of::<tv_field>(), old_name.unwrap_or(null()));
            tv_field { struct_size, name, old_name, kind, offset, count, ..zeroed() }
        }));
        let defaults = if self.below(2) == 0 { null() } else { defaults };
        unsafe { tv_type_register_described(world, &info, fields.as_ptr(), fields.len(), defaults, out) }
    }

    fn on_the_whole(&mut self, world: &World, out: &mut u64) -> tv_status {
        let (snapshot, name, handle) = (self.pick(|all| &all.snapshots), self.name(), world.0);
        let status = unsafe {
            match self.below(14) {
                0 => tv_snapshot_take(handle, out),
                1 => tv_snapshot_destroy(snapshot),
                2 => tv_world_restore(handle, snapshot),
                3 => tv_world_reset(handle),
                4 => tv_history_checkpoint(handle),
                5 => tv_history_undo(handle),
                6 => tv_history_redo(handle),
                7 => tv_variable_add_int(handle, name, i64::from(self.coordinate()) << 32, null_mut()),
                8 => tv_variable_remove(handle, name),
                9 => tv_section_set(handle, name, self.below(3), [self.byte()].as_ptr().cast(), 1),
                10 => {
                    let mut changes = 0;
                    tv_changes_create_since(snapshot, handle, &mut changes) | tv_changes_destroy(changes)
                }
                11 => self.save(world, name),
                12 => tv_variable_revert(handle, name),
                _ => {
                    let (index, flags, on_update) = (self.below(4) as usize, self.below(8), self.below(4));
                    self.saves.iter().rev().nth(index).map(|save| world.load(save, flags, on_update));
                    TV_OK
                }
            }
        };
        self.snapshots.extend(Some(*out).filter(|handle| *handle != 0));
        status
    }

    fn save(&mut self, world: &World, name: *const c_char) -> tv_status {
        let (kind, entity, chunk) = (self.below(8), self.entity(), self.below(2) << 23);
        let options = tv_save_options {
            kind,
            flags: self.below(32),
            owner: self.below(3),
            floors: &name,
            floor_count: usize::from(kind == TV_KIND_FLOORS),
            clusters: &name,
            cluster_count: self.below(2) as usize,
            chunks: &chunk,
            chunk_count: usize::from(kind == TV_KIND_CHUNKS),
            entities: &entity,
            entity_count: usize::from(kind == TV_KIND_ENTITIES),
            ..zeroed()
        };
        let Some(save) = world.save(self.below(3), &options) else { return TV_ERROR_INVALID_ARGUMENT };
        let (preview, other) = (tv_load_options { flags: TV_LOAD_PREVIEW, ..zeroed() }, World::new(Some(0)));
        let status = unsafe { tv_world_load(other.0, save.as_ptr(), save.len(), &preview, null_mut()) };
        assert!(status != TV_ERROR_DAMAGED, "{:?}", unsafe { CStr::from_ptr(tv_last_error()) });
        self.saves.push(save);
        TV_OK
    }
}

/// With a high first byte, the worlds evict all their clusters now and then. They must do the same with a store as without.
pub fn calls(input: &[u8]) {
    let evicts = input.first().is_some_and(|first| *first >= 128);
    let plain = play(input, evicts, None);
    if evicts {
        let store = Memory::default().open_in_c();
        let stored = play(input, evicts, Some(store));
        let difference =
            plain.0.iter().zip(&stored.0).enumerate().find(|(_, (plain, stored))| plain != stored);
        assert_eq!(difference, None, "a call has another outcome with a store");
        assert!(plain.1 == stored.1, "a save has other bytes with a store");
        ok(tv_store_close(store));
    }
}

/// A call's input and status, and the hashes of the worlds after it.
type Outcome = (Vec<u8>, tv_status, [u64; 3]);

/// Also gives the saves that were made.
fn play(input: &[u8], evicts: bool, store: Option<tv_store>) -> (Vec<Outcome>, Vec<Vec<u8>>) {
    let (mut player, worlds) = (
        Player { input, is_repeatable: evicts, ..Player::default() },
        [Some(0), Some(1), None].map(World::new),
    );
    worlds[1].add_update(RECORD);
    player.floors.push(get(|out| unsafe { tv_floor_find(worlds[0].0, c"town".as_ptr(), out) }));
    player.layers.push(get(|out| unsafe { tv_layer_find(player.floors[0], 0, out) }));
    let generated = get(|out| unsafe { tv_layer_create_generated(player.floors[0], 99, TV_KEEP_EDITS, out) });
    ok(unsafe { tv_layer_supply(generated, 0, 0, 40, 40, [1; 40 * 40].as_ptr(), 0) });
    player.layers.push(generated);
    player.entities.extend([1 << 32, 1 << 32 | 1]);
    let (level, mut outcomes) = (player.below(3), Vec::new());
    while !player.input.is_empty() {
        let (input, choice, before) = (player.input, player.below(12), worlds.each_ref().map(World::hash));
        let world = &worlds[[0, 0, 1, 2][choice as usize / 3]];
        let status = match choice % 3 {
            0 => player.on_tiles(world.0, &mut 0),
            1 => player.on_entities(world.0, &mut 0),
            _ => player.on_the_whole(world, &mut 0),
        };
        let after = worlds.each_ref().map(World::hash);
        assert!(succeeds(status) || after == before, "a failed call changed a world");
        outcomes.push((input[..input.len() - player.input.len()].to_vec(), status, after));
        if evicts && outcomes.len() % 7 == 0 {
            NAMES.iter().for_each(|name| _ = unsafe { tv_cluster_evict(world.0, name.as_ptr()) });
            store.into_iter().for_each(|store| world.save_in(store));
        }
    }
    for world in &worlds {
        world.assert_round_trips(level);
    }
    player.snapshots.iter().for_each(|snapshot| _ = tv_snapshot_destroy(*snapshot));
    (outcomes, player.saves)
}
