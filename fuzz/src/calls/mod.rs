//! Sequences of C calls, with handles and ids that may be stale, of another kind or of another world.

mod entities;
mod sharing;
mod tiles;
mod whole;

use crate::game::{RECORD, World, get, ok, succeeds};
use crate::memory::Memory;
use std::ffi::{CStr, c_char};
use std::ptr::null;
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
    patches: Vec<Vec<u8>>,
    recorder: tv_recorder,
    store: tv_store,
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

/// Also gives the saves and patches that were made.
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
    player.recorder = get(|out| unsafe { tv_recorder_create(TV_LEVEL_LOW, null(), 3, out) });
    player.store = Memory::default().open_in_c();

    let (level, mut outcomes) = (player.below(3), Vec::new());
    let at_start = worlds.each_ref().map(World::hash);
    let mut hashes = at_start;
    while !player.input.is_empty() {
        let (input, choice) = (player.input, player.below(32));
        let world = &worlds[[0, 0, 1, 2][choice as usize / 8]];
        let status = match choice % 8 {
            0 | 1 => player.on_tiles(world.0, &mut 0),
            2 | 3 => player.on_entities(world.0, &mut 0),
            4 | 5 => player.on_the_whole(world, &mut 0),
            6 => player.on_patches(world),
            _ => player.on_stores(world),
        };
        let before = std::mem::replace(&mut hashes, worlds.each_ref().map(World::hash));
        assert!(succeeds(status) || hashes == before, "a failed call changed a world");
        outcomes.push((input[..input.len() - player.input.len()].to_vec(), status, hashes));
        if evicts && outcomes.len() % 7 == 0 {
            world.remove_key();
            NAMES.iter().for_each(|name| _ = unsafe { tv_cluster_evict(world.0, name.as_ptr()) });
            store.into_iter().for_each(|store| world.save_in(store, outcomes.len() % 28 == 0));
        }
    }
    for (index, world) in worlds.iter().enumerate().filter(|(index, _)| hashes[*index] != at_start[*index]) {
        world.remove_key();
        world.assert_round_trips((level + index as u32) % 3);
    }
    player.snapshots.iter().for_each(|snapshot| _ = tv_snapshot_destroy(*snapshot));
    ok(tv_recorder_destroy(player.recorder) | tv_store_close(player.store));
    (outcomes, [player.saves, player.patches].concat())
}
