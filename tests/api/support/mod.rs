//! Short forms of the C calls, which panic with the library's message.

pub use contents::*;
pub use followers::{Followers, Recorder, Replay, Scope, strings};
pub use layout::*;
pub use std::ffi::{CStr, CString, c_char, c_void};
pub use std::ptr::{null, null_mut};
pub use tilevault::*;

pub const LEVELS: [u32; 3] = [TV_LEVEL_NONE, TV_LEVEL_LOW, TV_LEVEL_HIGH];

/// The byte that a seal key repeats, or none.
pub type Key = Option<u8>;

/// The seeds of a model test's games. `TILEVAULT_GAMES` sets how many there are, and `TILEVAULT_FIRST_GAME` the first.
pub fn game_seeds(usual_count: u64) -> std::ops::Range<u64> {
    let setting = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let first = setting("TILEVAULT_FIRST_GAME", 0);
    first..first + setting("TILEVAULT_GAMES", usual_count)
}

/// Calls a function and gives its status.
macro_rules! call {
    ($call:expr) => {{
        #[allow(unused_unsafe, clippy::macro_metavars_in_unsafe)]
        unsafe {
            $call
        }
    }};
}

macro_rules! ok {
    ($call:expr) => {{
        let status = call!($call);
        assert!(status == TV_OK, "{} gave {status}: {}", stringify!($call), last_error());
    }};
}

/// Checks the status, and that the message has each of the words.
macro_rules! fails {
    ($status:expr, $call:expr $(, $words:expr)*) => {{
        let status = call!($call);
        assert!(status == $status, "{} gave {status}, not {}: {}", stringify!($call), stringify!($status), last_error());
        assert!(!last_error().is_empty());
        $(assert!(last_error().contains($words), "{:?} lacks {:?}", last_error(), $words);)*
    }};
}

/// Appends an out-parameter and gives its value.
macro_rules! get {
    ($function:ident($($argument:expr),*)) => {{
        let mut out = zeroed();
        ok!($function($($argument,)* &mut out));
        out
    }};
}

/// Appends (buffer, capacity, length), asks for the length, and gives the items.
macro_rules! list {
    ($item:ty, $function:ident($($argument:expr),*)) => {{
        let mut length = 0;
        let status = call!($function($($argument,)* null_mut(), 0, &mut length));
        assert!(status == TV_OK || status == TV_ERROR_BUFFER_TOO_SMALL, "{}", last_error());
        let mut items = vec![<$item>::default(); length + 1];
        ok!($function($($argument,)* items.as_mut_ptr().cast(), items.len(), &mut length));
        items.truncate(length);
        items
    }};
}

macro_rules! text {
    ($($call:tt)+) => { String::from_utf8(list!(u8, $($call)+)).unwrap() };
}

/// A C string that lasts to the end of the statement.
macro_rules! s {
    ($text:expr) => {
        CString::new(AsRef::<str>::as_ref(&$text)).unwrap().as_ptr()
    };
}

mod contents;
mod followers;
mod layout;

pub fn zeroed<T: Copy>() -> T {
    unsafe { std::mem::zeroed() }
}

pub fn string(text: *const c_char) -> String {
    if text.is_null() { String::new() } else { unsafe { CStr::from_ptr(text) }.to_str().unwrap().to_owned() }
}

pub fn last_error() -> String {
    string(tv_last_error())
}

pub fn user<T>(value: &T) -> *mut c_void {
    std::ptr::from_ref(value).cast_mut().cast()
}

pub fn from_user<'a, T>(user: *mut c_void) -> &'a T {
    unsafe { &*user.cast() }
}

pub fn names(list: tv_names) -> Vec<String> {
    let names =
        (0..get!(tv_names_count(list))).map(|index| string(get!(tv_names_get(list, index)))).collect();
    ok!(tv_names_destroy(list));
    names
}

#[derive(Debug, PartialEq, Clone)]
pub struct Note {
    pub code: u32,
    pub floor: String,
    pub z: Option<i32>,
    pub name: String,
    pub count: u64,
    pub message: String,
}

pub struct Report(pub tv_report);

impl Report {
    pub fn notes(&self) -> Vec<Note> {
        let note = |index| {
            let tv_note { code, floor, z, has_z, name, count, message, .. } =
                get!(tv_report_get(self.0, index));
            Note {
                code,
                floor: string(floor),
                z: (has_z != 0).then_some(z),
                name: string(name),
                count,
                message: string(message),
            }
        };
        (0..get!(tv_report_count(self.0))).map(note).collect()
    }

    /// The notes of one code, each as "floor/name count" without the empty parts.
    pub fn about(&self, code: u32) -> Vec<String> {
        let notes = self.notes().into_iter().filter(|note| note.code == code);
        notes
            .map(|note| {
                format!("{} {}", format!("{}/{}", note.floor, note.name).trim_matches('/'), note.count)
                    .trim()
                    .to_owned()
            })
            .collect()
    }
}

impl Drop for Report {
    fn drop(&mut self) {
        tv_report_destroy(self.0);
    }
}

pub struct Snapshot(pub tv_snapshot);

impl Drop for Snapshot {
    fn drop(&mut self) {
        tv_snapshot_destroy(self.0);
    }
}

pub unsafe extern "C" fn append(user: *mut c_void, bytes: *const u8, length: usize) -> tv_status {
    unsafe { (*user.cast::<Vec<u8>>()).extend_from_slice(std::slice::from_raw_parts(bytes, length)) };
    TV_OK
}

pub struct World(pub tv_world);

impl Drop for World {
    fn drop(&mut self) {
        tv_world_destroy(self.0);
    }
}

impl World {
    pub fn new() -> Self {
        Self(get!(tv_world_create()))
    }

    /// A world that `build` fills, with that as its baseline.
    pub fn shipped(build: impl FnOnce(&Self)) -> Self {
        let world = Self::new();
        build(&world);
        ok!(tv_world_set_baseline(world.0, world.snapshot().0));
        world
    }

    /// A new game on another world's baseline.
    pub fn starting_from(baseline: &Snapshot) -> Self {
        let world = Self::new();
        ok!(tv_world_set_baseline(world.0, baseline.0));
        ok!(tv_world_reset(world.0));
        world
    }

    /// The key is this byte, repeated.
    pub fn seal(&self, byte: u8, flags: u32) {
        ok!(tv_world_set_seal_key(self.0, [byte; TV_SEAL_KEY_BYTES].as_ptr(), TV_SEAL_KEY_BYTES, flags));
    }

    pub fn use_key(&self, key: Key) {
        match key {
            Some(byte) => self.seal(byte, 0),
            None => ok!(tv_world_set_seal_key(self.0, null(), 0, 0)),
        }
    }

    pub fn sealed(self, byte: u8) -> Self {
        self.seal(byte, 0);
        self
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(get!(tv_snapshot_take(self.0)))
    }

    pub fn hash(&self) -> u64 {
        get!(tv_world_get_hash(self.0))
    }

    pub fn release(&self) -> u64 {
        get!(tv_world_get_release(self.0))
    }

    pub fn floor(&self, id: &str) -> tv_floor {
        get!(tv_floor_find(self.0, s!(id)))
    }

    pub fn layer(&self, floor: &str, z: i32) -> tv_layer {
        get!(tv_layer_find(self.floor(floor), z))
    }

    /// Adds a layer full of one tile, and its floor if that is not there. An empty name is none.
    pub fn add_layer(
        &self,
        floor: &str,
        z: i32,
        name: &str,
        (width, height): (u32, u32),
        tile: u32,
    ) -> tv_layer {
        call!(tv_floor_create(self.0, s!(floor), &mut 0));
        let layer = get!(tv_layer_create(self.floor(floor), z, width, height));
        if !name.is_empty() {
            ok!(tv_layer_set_name(layer, s!(name)));
        }
        ok!(tv_layer_fill(layer, 0, 0, width, height, tile));
        layer
    }

    pub fn set(&self, floor: &str, z: i32, (x, y): (i32, i32), tile: u32) {
        ok!(tv_layer_set(self.layer(floor, z), x, y, tile));
    }

    pub fn tile(&self, floor: &str, z: i32, (x, y): (i32, i32)) -> u32 {
        get!(tv_layer_get(self.layer(floor, z), x, y))
    }

    pub fn save_with(&self, level: u32, options: tv_save_options) -> Vec<u8> {
        let mut bytes = Vec::<u8>::new();
        ok!(tv_world_save_to(self.0, level, &options, Some(append), (&raw mut bytes).cast()));
        bytes
    }

    pub fn save(&self, level: u32) -> Vec<u8> {
        self.save_with(level, zeroed())
    }

    pub fn try_load(&self, bytes: &[u8], options: tv_load_options) -> tv_status {
        call!(tv_world_load(self.0, bytes.as_ptr(), bytes.len(), &options, null_mut()))
    }

    pub fn load_with(&self, bytes: &[u8], options: tv_load_options) -> Report {
        Report(get!(tv_world_load(self.0, bytes.as_ptr(), bytes.len(), &options)))
    }

    pub fn load(&self, bytes: &[u8]) -> Report {
        self.load_with(bytes, zeroed())
    }

    pub fn aside(&self) -> Report {
        Report(get!(tv_world_list_aside(self.0)))
    }

    pub fn register(&self, key: &str, shape: u32, size: u32, links: &[u32]) -> tv_type {
        let key = CString::new(key).unwrap();
        let info = tv_type_info {
            key: key.as_ptr(),
            shape,
            size,
            links: links.as_ptr(),
            link_count: links.len(),
            ..zeroed()
        };
        get!(tv_type_register(self.0, &info))
    }

    pub fn spawn(&self, cluster: &str, count: usize) -> Vec<tv_entity> {
        let mut ids = vec![0; count];
        ok!(tv_entity_create_many(self.0, s!(cluster), ids.as_mut_ptr(), count));
        ids
    }

    pub fn keyed(&self, cluster: &str, key: &str) -> tv_entity {
        get!(tv_entity_create_keyed(self.0, s!(cluster), s!(key)))
    }

    pub fn entity_counts(&self) -> (u64, u64) {
        let mut all = 0;
        let loaded = get!(tv_entity_count(self.0, &mut all));
        (all, loaded)
    }

    pub fn state_of(&self, entity: tv_entity) -> u32 {
        get!(tv_entity_get_state(self.0, entity))
    }
}

pub fn put(of_type: tv_type, entity: tv_entity, value: &[u8]) {
    ok!(tv_component_set(of_type, entity, value.as_ptr().cast(), value.len()));
}

pub fn value(of_type: tv_type, entity: tv_entity) -> Option<Vec<u8>> {
    let exists: bool = get!(tv_component_exists(of_type, entity));
    exists.then(|| list!(u8, tv_component_get(of_type, entity)))
}

pub fn link(of_type: tv_type, entity: tv_entity) -> tv_entity {
    u64::from_le_bytes(value(of_type, entity).unwrap().try_into().unwrap())
}

pub fn save_flags(flags: u32) -> tv_save_options {
    tv_save_options { flags, ..zeroed() }
}

pub fn load_flags(flags: u32) -> tv_load_options {
    tv_load_options { flags, ..zeroed() }
}

/// Runs one of this program's tests again in a process of its own, where `is_child` holds.
pub fn child(test: &str) -> std::process::Command {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", test, "--nocapture"])
        .env("TILEVAULT_CHILD", "1")
        .stdout(std::process::Stdio::null());
    command
}

pub fn is_child() -> bool {
    std::env::var_os("TILEVAULT_CHILD").is_some()
}
