//! Worlds on the golden maps, and what must hold of any world.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use tilevault::*;

pub const MAPS: [&[u8]; 2] =
    [include_bytes!("../../tests/golden/maps-1.tv"), include_bytes!("../../tests/golden/maps-2.tv")];
/// A third release, with described types, a moved entity and a dropped chunk.
pub const FIELDS: &[u8] = include_bytes!("../../tests/golden/fields.tv");
pub const PLAYED: &[u8] = include_bytes!("../../tests/golden/world-low.sav");
pub const RECORD: &[u8] = include_bytes!("../../tests/golden/update.tvu");

static RELEASES: LazyLock<[tv_snapshot; 3]> = LazyLock::new(|| {
    [MAPS[0], MAPS[1], FIELDS].map(|maps| {
        let world = World::new(None);
        ok(unsafe { tv_world_load_baseline(world.0, maps.as_ptr(), maps.len()) });
        get(|out| unsafe { tv_snapshot_take(world.0, out) })
    })
});

/// Those of a stranger's file.
pub fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.decoded_bytes, limits.layer_cells) = (4 << 20, 1 << 14);
    limits
}

/// The one that sealed the golden files.
pub fn key() -> SealKey {
    SealKey::new([0x5a; SealKey::BYTES]).unwrap()
}

pub fn zeroed<T: Copy>() -> T {
    // The API's structs, for which zeros are the defaults.
    unsafe { std::mem::zeroed() }
}

#[track_caller]
pub fn ok(status: tv_status) {
    assert!(status == TV_OK, "{:?}", unsafe { CStr::from_ptr(tv_last_error()) });
}

#[track_caller]
pub fn get<T: Copy>(call: impl FnOnce(&mut T) -> tv_status) -> T {
    let mut out = zeroed();
    ok(call(&mut out));
    out
}

/// Any refusal is fine, but not a panic that the guard caught.
#[track_caller]
pub fn succeeds(status: tv_status) -> bool {
    assert!(status != TV_ERROR_PANIC, "{:?}", unsafe { CStr::from_ptr(tv_last_error()) });
    status == TV_OK
}

pub unsafe extern "C" fn keep(user: *mut c_void, bytes: *const u8, length: usize) -> tv_status {
    unsafe { *user.cast::<Vec<u8>>() = std::slice::from_raw_parts(bytes, length).to_vec() };
    TV_OK
}

/// With its release and its update records.
pub struct World(pub tv_world, Option<usize>, RefCell<Vec<Vec<u8>>>);

impl Drop for World {
    fn drop(&mut self) {
        ok(tv_world_destroy(self.0));
    }
}

impl World {
    /// A new game on one of the releases, or an empty world.
    pub fn new(release: Option<usize>) -> Self {
        let world = Self(get(|out| unsafe { tv_world_create(out) }), release, RefCell::default());
        if let Some(release) = release {
            ok(tv_world_set_baseline(world.0, RELEASES[release]) | tv_world_reset(world.0));
        }
        world
    }

    pub fn add_update(&self, record: &[u8]) -> bool {
        let mut update = 0;
        let added = succeeds(unsafe { tv_update_load(record.as_ptr(), record.len(), &mut update) })
            && succeeds(tv_world_add_update(self.0, update));
        ok(tv_update_destroy(update));
        self.2.borrow_mut().extend(added.then(|| record.to_vec()));
        added
    }

    pub fn remove_key(&self) {
        ok(unsafe { tv_world_set_seal_key(self.0, null(), 0, 0) });
    }

    pub fn hash(&self) -> u64 {
        get(|out| unsafe { tv_world_get_hash(self.0, out) })
    }

    pub fn save(&self, level: u32, options: *const tv_save_options) -> Option<Vec<u8>> {
        let mut save = Vec::new();
        succeeds(unsafe { tv_world_save_to(self.0, level, options, Some(keep), (&raw mut save).cast()) })
            .then_some(save)
    }

    /// Within limits for a stranger's save. A load that fails or only previews must change nothing.
    pub fn load(&self, save: &[u8], flags: u32, on_update: u32) -> bool {
        let options = tv_load_options {
            flags,
            on_update,
            max_decoded_bytes: 4 << 20,
            max_layer_cells: 1 << 14,
            ..zeroed()
        };
        let (before, mut report) = (self.hash(), 0);
        let loaded =
            succeeds(unsafe { tv_world_load(self.0, save.as_ptr(), save.len(), &options, &mut report) });
        ok(tv_report_destroy(report));
        assert!(loaded && flags & TV_LOAD_PREVIEW == 0 || self.hash() == before, "the world changed");
        loaded
    }

    /// A new game of the same build. With other records, a load would try earlier releases' edits again, by other rules.
    pub fn sibling(&self) -> Self {
        let other = Self::new(self.1);
        assert!(self.2.borrow().iter().all(|record| other.add_update(record)));
        other
    }

    /// However the world came to be as it is, it saves, and a new one loads that as the same state.
    pub fn assert_round_trips(&self, level: u32) {
        ok(tv_report_destroy(get(|out| unsafe { tv_world_list_aside(self.0, out) })));
        // Then nothing that is set aside can come back in the load.
        ok(unsafe {
            tv_world_discard_aside(self.0, c"town".as_ptr()) | tv_world_discard_aside(self.0, null())
        });
        let (save, other) = (self.save(level, null()).expect("a world saves"), self.sibling());
        ok(unsafe { tv_world_load(other.0, save.as_ptr(), save.len(), null(), null_mut()) });
        assert_eq!(other.hash(), self.hash(), "the save is of another state");
    }

    /// Saves in a store. With `checks`, a new game must load from there what it does from a plain save.
    pub fn save_in(&self, store: tv_store, checks: bool) {
        let name = c"game".as_ptr();
        let is_saved = succeeds(unsafe { tv_world_save_store(self.0, TV_LEVEL_LOW, null(), store, name) });
        let Some(save) = checks.then(|| self.save(TV_LEVEL_LOW, null())).flatten() else { return };
        assert!(is_saved, "only a plain save works");
        let [plain, stored] = [(); 2].map(|()| self.sibling());
        let status = unsafe { tv_world_load(plain.0, save.as_ptr(), save.len(), null(), null_mut()) };
        assert_eq!(unsafe { tv_world_load_store(stored.0, store, name, null(), null_mut()) }, status);
        assert_eq!(stored.hash(), plain.hash(), "the store has another state");
        assert!(
            stored.save(TV_LEVEL_LOW, null()) == plain.save(TV_LEVEL_LOW, null()),
            "the store has other bytes"
        );
    }
}
