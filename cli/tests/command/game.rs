//! The game's side, through the C API.

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use tilevault::*;

use crate::project::Project;

pub struct Game<'a> {
    project: &'a Project,
    pub world: tv_world,
}

pub fn c(text: &str) -> CString {
    CString::new(text).unwrap()
}

#[track_caller]
pub fn check(status: tv_status) {
    assert_eq!(status, TV_OK, "{:?}", unsafe { CStr::from_ptr(tv_last_error()) });
}

/// Runs a call that has one out-parameter.
#[track_caller]
pub fn get<T: Default>(call: impl FnOnce(*mut T) -> tv_status) -> T {
    let mut out = T::default();
    check(call(&mut out));
    out
}

impl<'a> Game<'a> {
    pub fn empty(project: &'a Project) -> Self {
        Self { project, world: get(|out| unsafe { tv_world_create(out) }) }
    }

    /// Starts a new game on packed maps, with update records.
    pub fn start(project: &'a Project, maps: &str, records: &[&str]) -> Self {
        let (game, bytes) = (Self::empty(project), project.read(maps));
        check(unsafe { tv_world_load_baseline(game.world, bytes.as_ptr(), bytes.len()) });
        for bytes in records.iter().map(|record| project.read(record)) {
            let update = get(|out| unsafe { tv_update_load(bytes.as_ptr(), bytes.len(), out) });
            check(tv_world_add_update(game.world, update));
            check(tv_update_destroy(update));
        }
        game
    }

    pub fn floor(&self, id: &str) -> tv_floor {
        get(|out| unsafe { tv_floor_find(self.world, c(id).as_ptr(), out) })
    }

    pub fn layer(&self, floor: &str, name: &str) -> tv_layer {
        get(|out| unsafe { tv_layer_find_named(self.floor(floor), c(name).as_ptr(), out) })
    }

    pub fn tile(&self, floor: &str, layer: &str, x: i32, y: i32) -> u32 {
        get(|out| unsafe { tv_layer_get(self.layer(floor, layer), x, y, out) })
    }

    pub fn set(&self, floor: &str, layer: &str, x: i32, y: i32, tile: u32) -> &Self {
        check(tv_layer_set(self.layer(floor, layer), x, y, tile));
        self
    }

    pub fn entity(&self, key: &str) -> Option<tv_entity> {
        let mut entity = 0;
        (unsafe { tv_entity_find(self.world, c(key).as_ptr(), &mut entity) } == TV_OK).then_some(entity)
    }

    pub fn spawn(&self, cluster: &str) -> &Self {
        get(|out| unsafe { tv_entity_create(self.world, c(cluster).as_ptr(), out) });
        self
    }

    pub fn save(&self, file: &str) {
        self.save_with(file, TV_LEVEL_HIGH, null());
    }

    pub fn save_with(&self, file: &str, level: u32, options: *const tv_save_options) {
        std::fs::create_dir_all(self.project.path(file).parent().unwrap()).unwrap();
        let path = c(self.project.path(file).to_str().unwrap());
        check(unsafe { tv_world_save_file(self.world, level, options, path.as_ptr()) });
    }

    pub fn load(self, file: &str) -> Self {
        let bytes = self.project.read(file);
        check(unsafe { tv_world_load(self.world, bytes.as_ptr(), bytes.len(), null(), null_mut()) });
        self
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        tv_world_destroy(self.world);
    }
}
