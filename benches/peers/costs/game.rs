//! The calls from which the jobs are built.

use crate::api::{World, append, check, get, options};
use std::ffi::{CStr, CString};
use std::ptr::null;
use tilevault::*;

/// The width and the height of every layer.
pub const SIDE: u32 = 16;

pub fn names(prefix: &str, count: usize) -> Vec<CString> {
    (0..count).map(|number| CString::new(format!("{prefix}{number}")).unwrap()).collect()
}

/// The key of an entity that belongs to a floor.
pub fn key_on(floor: &CStr, number: usize) -> CString {
    CString::new(format!("{}#{number}", floor.to_str().unwrap())).unwrap()
}

pub fn set_value(of_type: tv_type, entity: tv_entity, value: u64) {
    check(unsafe { tv_component_set(of_type, entity, (&raw const value).cast(), size_of::<u64>()) });
}

pub fn tile(layer: tv_layer, x: i32, y: i32) -> u32 {
    get(|out| unsafe { tv_layer_get(layer, x, y, out) })
}

impl World {
    /// Each floor has one layer.
    pub fn with_floors(ids: &[CString]) -> (Self, Vec<tv_layer>) {
        let world = Self::new();
        let create = |id: &CString| {
            let floor = get(|out| unsafe { tv_floor_create(world.0, id.as_ptr(), out) });
            get(|out| unsafe { tv_layer_create(floor, 0, SIDE, SIDE, out) })
        };
        let layers = ids.iter().map(create).collect();
        (world, layers)
    }

    /// Adds a record that `fill` writes.
    pub fn add_record(&self, from: u64, to: u64, fill: impl FnOnce(tv_update)) {
        let record = get(|out| unsafe { tv_update_create(from, to, out) });
        fill(record);
        check(tv_world_add_update(self.0, record));
        check(tv_update_destroy(record));
    }

    fn save_chosen(&self, options: *const tv_save_options) -> Vec<u8> {
        let mut save = Vec::new();
        check(unsafe {
            tv_world_save_to(self.0, TV_LEVEL_LOW, options, Some(append), (&raw mut save).cast())
        });
        save
    }

    pub fn save_all(&self) -> Vec<u8> {
        self.save_chosen(null())
    }

    pub fn save_floor(&self, id: &CStr) -> Vec<u8> {
        self.save_chosen(&tv_save_options { floors: &id.as_ptr(), floor_count: 1, ..options(TV_KIND_FLOORS) })
    }

    pub fn unload_cluster(&self, name: &CStr) -> Vec<u8> {
        let options = tv_save_options { flags: TV_SAVE_UNLOAD, ..options(TV_KIND_CLUSTERS) };
        self.save_chosen(&tv_save_options { clusters: &name.as_ptr(), cluster_count: 1, ..options })
    }

    pub fn loaded_entities(&self) -> usize {
        get(|loaded| unsafe { tv_entity_count(self.0, &mut 0, loaded) }) as usize
    }

    pub fn notes_on_aside(&self) -> usize {
        let report = get(|out| unsafe { tv_world_list_aside(self.0, out) });
        let count = get(|out| unsafe { tv_report_count(report, out) });
        check(tv_report_destroy(report));
        count
    }
}
