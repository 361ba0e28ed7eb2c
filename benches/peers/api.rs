//! The C API as a game calls it, with every status checked.
//!
//! Each call is sound because its pointers come from references and slices that outlive it.

use crate::worlds::{Game, Layer, Play};
use std::ffi::{CStr, CString, c_void};
use std::ptr::{null, null_mut};
use tilevault::*;

#[track_caller]
pub fn check(status: i32) {
    assert!(status == 0, "{:?}", unsafe { CStr::from_ptr(tv_last_error()) });
}

/// What a call leaves in its out-parameter.
#[track_caller]
pub fn get<T: Default>(call: impl FnOnce(&mut T) -> i32) -> T {
    let mut out = T::default();
    check(call(&mut out));
    out
}

pub struct Snapshot(pub tv_snapshot);

impl Snapshot {
    pub fn release(&self) -> u64 {
        get(|out| unsafe { tv_snapshot_get_release(self.0, out) })
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        check(tv_snapshot_destroy(self.0));
    }
}

/// A write callback whose `user` is a `Vec<u8>`.
pub unsafe extern "C" fn append(save: *mut c_void, bytes: *const u8, length: usize) -> tv_status {
    unsafe { (*save.cast::<Vec<u8>>()).extend_from_slice(std::slice::from_raw_parts(bytes, length)) };
    TV_OK
}

pub fn options(kind: u32) -> tv_save_options {
    tv_save_options { struct_size: size_of::<tv_save_options>(), kind, ..unsafe { std::mem::zeroed() } }
}

pub struct World(pub u64);

impl Drop for World {
    fn drop(&mut self) {
        check(tv_world_destroy(self.0));
    }
}

impl World {
    pub fn new() -> Self {
        Self(get(|out| unsafe { tv_world_create(out) }))
    }

    /// With no baseline.
    pub fn of(game: &Game) -> Self {
        let world = Self::new();
        for layers in game.layers.chunk_by(|a, b| a.floor == b.floor) {
            let id = CString::new(&*layers[0].floor).unwrap();
            let floor = get(|out| unsafe { tv_floor_create(world.0, id.as_ptr(), out) });
            check(tv_floor_set_background(floor, layers[0].background));
            for layer @ &Layer { z, width, height, .. } in layers {
                Tiles {
                    handle: get(|out| unsafe { tv_layer_create(floor, z, width, height, out) }),
                    width,
                    height,
                }
                .write(&layer.tiles);
            }
        }
        world
    }

    pub fn shipped(game: &Game) -> Self {
        let world = Self::of(game);
        let baseline = get(|out| unsafe { tv_snapshot_take(world.0, out) });
        check(tv_world_set_baseline(world.0, baseline));
        check(tv_snapshot_destroy(baseline));
        world
    }

    pub fn played(game: &Game, play: &Play) -> Self {
        let world = Self::shipped(game);
        play.edited.iter().for_each(|(index, tiles)| world.layer(&game.layers[*index]).write(tiles));
        world
    }

    pub fn layer(&self, layer: &Layer) -> Tiles {
        let id = CString::new(&*layer.floor).unwrap();
        let floor = get(|out| unsafe { tv_floor_find(self.0, id.as_ptr(), out) });
        Tiles {
            handle: get(|out| unsafe { tv_layer_find(floor, layer.z, out) }),
            width: layer.width,
            height: layer.height,
        }
    }

    pub fn save<'a>(&self, level: u32, buffer: &'a mut [u8]) -> &'a [u8] {
        self.save_with(level, null(), buffer)
    }

    /// As `tilevault pack` saves.
    pub fn pack<'a>(&self, buffer: &'a mut [u8]) -> &'a [u8] {
        let mut options: tv_save_options = unsafe { std::mem::zeroed() };
        (options.struct_size, options.flags) = (size_of_val(&options) as _, TV_SAVE_SMALLEST);
        self.save_with(TV_LEVEL_HIGH, &options, buffer)
    }

    fn save_with<'a>(&self, level: u32, options: *const tv_save_options, buffer: &'a mut [u8]) -> &'a [u8] {
        let length = get(|out| unsafe {
            tv_world_save(self.0, level, options, buffer.as_mut_ptr(), buffer.len(), out)
        });
        &buffer[..length]
    }

    pub fn load(&self, save: &[u8]) {
        check(unsafe { tv_world_load(self.0, save.as_ptr(), save.len(), null(), null_mut()) });
    }

    pub fn keyed(&self, cluster: &CStr, key: &CStr) -> tv_entity {
        get(|out| unsafe { tv_entity_create_keyed(self.0, cluster.as_ptr(), key.as_ptr(), out) })
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(get(|out| unsafe { tv_snapshot_take(self.0, out) }))
    }

    /// Makes the present state the baseline.
    pub fn ship(&self) -> Snapshot {
        let baseline = self.snapshot();
        check(tv_world_set_baseline(self.0, baseline.0));
        baseline
    }

    pub fn hash(&self) -> u64 {
        get(|out| unsafe { tv_world_get_hash(self.0, out) })
    }

    /// Panics unless the world holds the game as the play leaves it.
    pub fn verify(&self, game: &Game, play: Option<&Play>) {
        for (index, layer) in game.layers.iter().enumerate() {
            let mut tiles = vec![0; layer.tiles.len()];
            self.layer(layer).read(&mut tiles);
            assert!(
                tiles == *play.and_then(|play| play.edited.get(&index)).unwrap_or(&layer.tiles),
                "{} differs",
                layer.floor
            );
        }
    }
}

pub struct Tiles {
    handle: u64,
    width: u32,
    height: u32,
}

impl Tiles {
    pub fn read(&self, tiles: &mut [u32]) {
        assert_eq!(tiles.len(), (self.width * self.height) as usize);
        check(unsafe { tv_layer_read(self.handle, 0, 0, self.width, self.height, tiles.as_mut_ptr(), 0) });
    }

    pub fn write(&self, tiles: &[u32]) {
        assert_eq!(tiles.len(), (self.width * self.height) as usize);
        check(unsafe { tv_layer_write(self.handle, 0, 0, self.width, self.height, tiles.as_ptr(), 0) });
    }

    pub fn first_tile(&self) -> u32 {
        get(|out| unsafe { tv_layer_get(self.handle, 0, 0, out) })
    }

    /// Changes the tile at `index`, counting row by row. A second call changes it back.
    pub fn toggle(&self, index: u32) {
        let (x, y) = ((index % self.width) as i32, (index / self.width) as i32);
        check(tv_layer_set(
            self.handle,
            x,
            y,
            get(|out| unsafe { tv_layer_get(self.handle, x, y, out) }) ^ 1,
        ));
    }
}
