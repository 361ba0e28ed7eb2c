//! The calls on patches, replays, stores, views and seal keys.

use super::Player;
use crate::game::{World, keep, zeroed};
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use tilevault::*;

fn as_user(bytes: &mut Vec<u8>) -> *mut c_void {
    std::ptr::from_mut(bytes).cast()
}

impl Player<'_> {
    pub(super) fn on_patches(&mut self, world: &World) -> tv_status {
        let (snapshot, index) = (self.pick(|all| &all.snapshots), self.below(3) as usize);
        let mut bytes = Vec::new();
        unsafe {
            match self.below(8) {
                0 | 1 => self.make_patch(snapshot),
                2..5 => self.patches.iter().rev().nth(index).map_or(TV_OK, |patch| {
                    tv_world_apply_patch(world.0, patch.as_ptr(), patch.len(), null())
                }),
                5 => tv_recorder_add(self.recorder, snapshot, [self.byte()].as_ptr().cast(), index % 2),
                6 => {
                    let mut replay = 0;
                    tv_recorder_save_to(self.recorder, Some(keep), as_user(&mut bytes));
                    tv_replay_load(world.0, bytes.as_ptr(), bytes.len(), null(), &mut replay);
                    tv_world_seek_replay(world.0, replay, index as u64) | tv_replay_destroy(replay)
                }
                _ => {
                    let (mut view, mut floor) = (0, 0);
                    tv_snapshot_get_view(snapshot, &mut view);
                    let status = tv_floor_find(view, self.name(), &mut floor);
                    self.floors.extend(Some(floor).filter(|floor| *floor != 0));
                    status
                }
            }
        }
    }

    fn make_patch(&mut self, to: tv_snapshot) -> tv_status {
        let (from, lists, name) = (self.pick(|all| &all.snapshots), self.byte(), self.name());
        let (x, y, width, height) = (self.coordinate(), self.coordinate(), self.below(40), self.below(40));
        let area = tv_area { struct_size: 0, floor: self.name(), x, y, width, height };
        let base = tv_save_options {
            struct_size: size_of::<tv_save_options_v1_1>(),
            kind: self.below(4) % 3,
            flags: self.below(256) & (TV_SAVE_CATCH_UP | TV_SAVE_STANDALONE | TV_SAVE_WITHOUT_EVENTS),
            floors: &name,
            floor_count: usize::from(lists & 0x03 == 0x03),
            clusters: &name,
            cluster_count: usize::from(lists & 0x0c == 0x0c),
            ..zeroed()
        };
        let grown = tv_save_options_v1_1 {
            base,
            areas: &area,
            area_count: usize::from(lists & 0x30 == 0x30),
            types: &self.name(),
            type_count: usize::from(lists & 0xc0 == 0xc0),
        };
        let (options, mut patch) = ((&raw const grown).cast(), Vec::new());
        let status =
            unsafe { tv_patch_save_to(from, to, self.below(3), options, Some(keep), as_user(&mut patch)) };
        self.patches.extend((status == TV_OK).then_some(patch));
        status
    }

    pub(super) fn on_stores(&mut self, world: &World) -> tv_status {
        let (store, level, snapshot) = (self.store, self.below(3), self.pick(|all| &all.snapshots));
        let [name, other] = [(); 2].map(|()| [c"one", c"two"][self.below(2) as usize].as_ptr());
        let (key, mut bytes) = ([level as u8; TV_SEAL_KEY_BYTES], Vec::new());
        let (key_bytes, key_length) = if level == 0 { (null(), 0) } else { (key.as_ptr(), key.len()) };
        unsafe {
            match self.below(13) {
                0..3 => tv_world_save_store(world.0, level, null(), store, name),
                3 => tv_snapshot_save_store(snapshot, level, null(), store, name),
                4 | 5 => tv_world_load_store(world.0, store, name, null(), null_mut()),
                6 => tv_store_copy(store, name, other),
                7 => tv_store_delete(store, name),
                8 => {
                    (0..2).fold(TV_OK, |status, _| status | tv_store_reclaim(store, 30 << level, &mut false))
                }
                9 => {
                    tv_store_export_to(store, name, Some(keep), as_user(&mut bytes));
                    tv_store_import(store, other, bytes.as_ptr(), bytes.len())
                }
                10 => {
                    let status = tv_store_verify(store, name);
                    assert_ne!(status, TV_ERROR_DAMAGED, "a save lacks a page");
                    status | tv_world_discard_damaged(world.0, null_mut())
                }
                11 => tv_store_set_seal_key(store, key_bytes, key_length, self.below(2)),
                _ => tv_world_set_seal_key(world.0, key_bytes, key_length, self.below(2)),
            }
        }
    }
}
