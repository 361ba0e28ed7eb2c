//! The calls on a whole world: snapshots, undo, variables, saves and loads.

use super::Player;
use crate::game::{World, zeroed};
use std::ffi::{CStr, c_char};
use std::ptr::null_mut;
use tilevault::*;

impl Player<'_> {
    pub(super) fn on_the_whole(&mut self, world: &World, out: &mut u64) -> tv_status {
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
