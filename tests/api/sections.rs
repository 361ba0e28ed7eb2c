//! The game's own sections, hooks, and the writer and the reader.

use crate::support::*;
use std::cell::{Cell, RefCell};

pub type Log = RefCell<Vec<String>>;

/// A section of one number, which logs its callbacks.
pub struct Counter<'a> {
    pub id: &'static CStr,
    pub value: Cell<u32>,
    /// A stored value that it reads and then refuses.
    pub poison: u32,
    pub log: &'a Log,
}

extern "C" fn save(user: *mut c_void, writer: tv_writer, level: u32) -> tv_status {
    let counter: &Counter = from_user(user);
    counter.log.borrow_mut().push(format!("save {} level {level}", counter.id.to_str().unwrap()));
    tv_writer_put_u32(writer, counter.value.get())
}

extern "C" fn load(user: *mut c_void, reader: tv_reader, version: u32) -> tv_status {
    let counter: &Counter = from_user(user);
    counter.log.borrow_mut().push(format!("load {} v{version}", counter.id.to_str().unwrap()));
    counter.value.set(get!(tv_reader_get_u32(reader)));
    if counter.value.get() == counter.poison { -1 } else { TV_OK }
}

extern "C" fn execute(user: *mut c_void, _: tv_world, id: *const c_char) {
    from_user::<Log>(user).borrow_mut().push(format!("execute {}", string(id)));
}

impl<'a> Counter<'a> {
    pub fn new(id: &'static CStr, value: u32, log: &'a Log) -> Self {
        Self { id, value: value.into(), poison: 666, log }
    }

    pub fn info(&self, version: u32) -> tv_section_info {
        tv_section_info {
            id: self.id.as_ptr(),
            version,
            save: Some(save),
            load: Some(load),
            user: user(self),
            ..zeroed()
        }
    }

    pub fn register(&self, world: &World, version: u32) {
        ok!(tv_section_register(world.0, &self.info(version)));
        ok!(tv_section_set_executor(world.0, self.id.as_ptr(), Some(execute), user(self.log)));
    }
}

fn without_saves(log: &Log) -> Vec<String> {
    log.take().into_iter().filter(|line| !line.starts_with("save")).collect()
}

#[test]
fn sections_go_in_registration_order_each_with_its_executor_right_after() {
    let (log, replaced, world) = (Log::default(), Log::default(), World::new());
    let (zoo, ark, twin) =
        (Counter::new(c"zoo", 1, &log), Counter::new(c"ark", 2, &log), Counter::new(c"zoo", 9, &replaced));
    zoo.register(&world, 3);
    ok!(tv_section_register(world.0, &ark.info(1)));
    ok!(tv_section_set_executor(world.0, s!("ark"), Some(execute), user(&replaced)));
    ok!(tv_section_set_executor(world.0, s!("ark"), Some(execute), user(&log)));
    fails!(TV_ERROR_DUPLICATE, tv_section_register(world.0, &twin.info(4)), "zoo");
    fails!(TV_ERROR_NOT_FOUND, tv_section_set_executor(world.0, s!("inn"), None, null_mut()), "inn");

    let bytes = world.save(TV_LEVEL_HIGH);
    assert_eq!(log.take(), ["save zoo level 2", "save ark level 2"]);
    zoo.value.set(50);
    assert_eq!(world.load(&bytes).notes(), []);
    assert_eq!(without_saves(&log), ["load zoo v3", "execute zoo", "load ark v1", "execute ark"]);
    assert_eq!((zoo.value.get(), replaced.take().len()), (1, 0));
    assert_eq!(names(get!(tv_section_list(world.0))), ["zoo", "ark"]);
}

#[test]
fn an_older_version_is_told_and_a_newer_one_refuses_the_load() {
    let (log, [old, new]) = (Log::default(), [World::new(), World::new()]);
    let hero = Counter::new(c"hero", 1, &log);
    hero.register(&old, 1);
    hero.register(&new, 2);
    new.load(&old.save(TV_LEVEL_LOW));
    assert_eq!(without_saves(&log), ["load hero v1", "execute hero"]);
    fails!(TV_ERROR_VERSION, old.try_load(&new.save(TV_LEVEL_LOW), zeroed()), "hero", "version 2");
    assert_eq!(without_saves(&log), [""; 0]);
}

#[test]
fn a_section_that_the_save_lacks_goes_back_to_the_baseline_without_its_executor() {
    let log = Log::default();
    let (quests, late) = (Counter::new(c"quests", 7, &log), Counter::new(c"late", 5, &log));
    let world = World::shipped(|world| quests.register(world, 1));
    late.register(&world, 1);
    quests.value.set(99);
    let report = world.load(&World::shipped(|_| {}).save(TV_LEVEL_LOW));
    assert_eq!(report.about(TV_NOTE_SECTION_MISSING), ["quests 1", "late 1"]);
    assert_eq!((quests.value.get(), without_saves(&log)), (7, vec!["load quests v1".to_owned()]));
    assert_eq!(
        world.load(&world.save(TV_LEVEL_LOW)).notes(),
        [],
        "one that equals the baseline's is not missing"
    );
}

#[test]
fn an_absent_mods_section_is_reported_and_carried_until_it_is_removed() {
    let (log, [modded, plain]) = (Log::default(), [World::shipped(|_| {}), World::shipped(|_| {})]);
    let magic = Counter::new(c"mod/magic", 42, &log);
    magic.register(&modded, 6);
    for level in LEVELS {
        assert_eq!(plain.load(&modded.save(level)).about(TV_NOTE_SECTION_UNKNOWN), ["mod/magic 4"]);
        magic.value.set(0);
        modded.load(&plain.save(level));
        assert_eq!(magic.value.get(), 42);
    }
    let mut version = 0;
    assert_eq!((false, 6), (get!(tv_section_find(plain.0, s!("mod/magic"), &mut version)), version));
    ok!(tv_section_remove(plain.0, s!("mod/magic")));
    assert_eq!(modded.load(&plain.save(TV_LEVEL_LOW)).about(TV_NOTE_SECTION_MISSING), ["mod/magic 1"]);
    ok!(tv_section_unregister(modded.0, s!("mod/magic")));
    fails!(TV_ERROR_NOT_FOUND, tv_section_find(modded.0, s!("mod/magic"), &mut version, &mut false));
}

#[test]
fn if_the_last_section_refuses_all_is_as_it_was() {
    let (log, world) = (Log::default(), World::new());
    let (first, last) = (Counter::new(c"first", 1, &log), Counter::new(c"last", 666, &log));
    [&first, &last].iter().for_each(|counter| counter.register(&world, 1));
    let bytes = world.save(TV_LEVEL_LOW);
    let layer = world.add_layer("later", 0, "", (2, 2), 8);
    ok!(tv_history_checkpoint(world.0));
    first.value.set(10);
    last.value.set(20);
    fails!(TV_ERROR_REFUSED, world.try_load(&bytes, zeroed()), "last", "-1");
    assert_eq!((first.value.get(), last.value.get(), 8), (10, 20, get!(tv_layer_get(layer, 1, 1))));
    let mut undo = 0;
    ok!(tv_history_count(world.0, &mut undo, &mut 0));
    assert_eq!(undo, 1);
}

#[test]
fn plain_bytes_need_no_callbacks() {
    let [world, other] = [World::new(), World::new()];
    ok!(tv_section_register(other.0, &tv_section_info { id: c"options".as_ptr(), version: 2, ..zeroed() }));
    ok!(tv_section_set(world.0, s!("options"), 2, b"loud".as_ptr().cast(), 4));
    assert_eq!(other.load(&world.save(TV_LEVEL_HIGH)).notes(), []);
    let mut version = 0;
    assert_eq!(
        (list!(u8, tv_section_get(other.0, s!("options"), &mut version)), version),
        (b"loud".to_vec(), 2)
    );
    fails!(TV_ERROR_VERSION, tv_section_set(other.0, s!("options"), 3, null(), 0));
}

#[test]
fn one_group_of_sections_saves_and_loads_alone() {
    let (log, world) = (Log::default(), World::new());
    let (spawner, volume) = (Counter::new(c"spawner", 1, &log), Counter::new(c"volume", 2, &log));
    ok!(tv_section_register(world.0, &tv_section_info { group: c"systems".as_ptr(), ..spawner.info(1) }));
    volume.register(&world, 1);
    let group = world.save_with(
        TV_LEVEL_LOW,
        tv_save_options { kind: TV_KIND_SECTIONS, group: c"systems".as_ptr(), ..zeroed() },
    );
    assert_eq!(log.take(), ["save spawner level 1"]);
    let all = world.save_with(TV_LEVEL_NONE, tv_save_options { kind: TV_KIND_SECTIONS, ..zeroed() });
    let none = world.save_with(TV_LEVEL_LOW, save_flags(TV_SAVE_WITHOUT_SECTIONS));
    world.add_layer("stays", 0, "", (1, 1), 1);
    [&spawner, &volume].iter().for_each(|counter| counter.value.set(9));
    assert_eq!(world.load(&group).notes(), []);
    assert_eq!((spawner.value.get(), volume.value.get()), (1, 9));
    world.load(&all);
    assert_eq!((volume.value.get(), world.floors().len()), (2, 1));
    assert_eq!(world.load(&none).about(TV_NOTE_SECTION_MISSING).len(), 2);
}

pub extern "C" fn log_hook(user: *mut c_void, info: *const tv_hook_info) -> tv_status {
    let info: &tv_hook_info = from_user(info.cast_mut().cast());
    from_user::<Log>(user)
        .borrow_mut()
        .push(format!("hook {} kind {} status {}", info.moment, info.kind, info.status));
    TV_OK
}

#[test]
fn hooks_run_around_a_whole_save_or_load_and_can_cancel_it() {
    let (log, world) = (Log::default(), World::new());
    let hero = Counter::new(c"hero", 1, &log);
    hero.register(&world, 1);
    ok!(tv_hook_add(world.0, 0xff, Some(log_hook), user(&log)));
    let bytes = world.save(TV_LEVEL_LOW);
    assert_eq!(log.take(), ["hook 1 kind 0 status 0", "save hero level 1", "hook 2 kind 0 status 0"]);
    world.load(&bytes);
    assert_eq!(
        without_saves(&log),
        ["hook 4 kind 0 status 0", "load hero v1", "execute hero", "hook 8 kind 0 status 0"]
    );
    ok!(tv_world_restore(world.0, world.snapshot().0));
    assert_eq!(
        without_saves(&log),
        ["hook 64 kind 0 status 0", "load hero v1", "execute hero", "hook 128 kind 0 status 0"]
    );
    world.load_with(&bytes, load_flags(TV_LOAD_PREVIEW));
    assert_eq!(log.take(), [""; 0]);

    extern "C" fn veto(_: *mut c_void, _: *const tv_hook_info) -> tv_status {
        -5
    }
    let veto: tv_hook_fn = Some(veto);
    ok!(tv_hook_add(world.0, TV_HOOK_BEFORE_LOAD, veto, null_mut()));
    fails!(TV_ERROR_REFUSED, world.try_load(&bytes, zeroed()), "-5");
    assert_eq!(log.take(), ["hook 4 kind 0 status 0", "hook 8 kind 0 status 20"]);
    ok!(tv_hook_remove(world.0, veto, null_mut()));
    world.load(&bytes);
}

fn reader_of(writer: tv_writer) -> (Vec<u8>, tv_reader) {
    let bytes = list!(u8, tv_writer_get_bytes(writer));
    ok!(tv_writer_destroy(writer));
    let reader = get!(tv_reader_create(bytes.as_ptr().cast(), bytes.len()));
    (bytes, reader)
}

#[test]
fn fields_are_little_endian_and_read_back() {
    let writer = get!(tv_writer_create());
    ok!(tv_writer_put_u8(writer, 1)
        | tv_writer_put_u16(writer, 0x302)
        | tv_writer_put_u32(writer, 4)
        | tv_writer_put_u64(writer, 5));
    ok!(tv_writer_put_i8(writer, -1)
        | tv_writer_put_i16(writer, -2)
        | tv_writer_put_i32(writer, -3)
        | tv_writer_put_i64(writer, -4));
    ok!(tv_writer_put_f32(writer, 0.5)
        | tv_writer_put_f64(writer, 0.25)
        | tv_writer_put_string(writer, s!("é")));
    ok!(tv_writer_put_bytes(writer, [0u8, 9].as_ptr().cast(), 2)
        | tv_writer_put_raw(writer, b"xy".as_ptr().cast(), 2));
    let (bytes, reader) = reader_of(writer);
    assert_eq!(bytes[..8], [1, 2, 3, 4, 0, 0, 0, 5]);
    let unsigned = (
        get!(tv_reader_get_u8(reader)),
        get!(tv_reader_get_u16(reader)),
        get!(tv_reader_get_u32(reader)),
        get!(tv_reader_get_u64(reader)),
    );
    let signed = (
        get!(tv_reader_get_i8(reader)),
        get!(tv_reader_get_i16(reader)),
        get!(tv_reader_get_i32(reader)),
        get!(tv_reader_get_i64(reader)),
    );
    assert_eq!((unsigned, signed), ((1, 0x302, 4, 5), (-1, -2, -3, -4)));
    assert_eq!((0.5, 0.25), (get!(tv_reader_get_f32(reader)), get!(tv_reader_get_f64(reader))));
    assert_eq!(
        (text!(tv_reader_get_string(reader)), list!(u8, tv_reader_get_bytes(reader))),
        ("é".into(), vec![0, 9])
    );
    fails!(TV_ERROR_OUT_OF_BOUNDS, tv_reader_get_u32(reader, &mut 0), "2 left");
    let mut raw = [0u8; 2];
    ok!(tv_reader_get_raw(reader, raw.as_mut_ptr().cast(), 2));
    assert_eq!((&raw, 0), (b"xy", get!(tv_reader_get_remaining(reader))));
    ok!(tv_reader_destroy(reader));
}

#[test]
fn unknown_chunks_are_skipped_and_no_read_leaves_its_chunk() {
    let writer = get!(tv_writer_create());
    ok!(tv_writer_begin_chunk(writer, 7, 1)
        | tv_writer_begin_chunk(writer, 8, 2)
        | tv_writer_put_u64(writer, 0));
    ok!(tv_writer_end_chunk(writer)
        | tv_writer_begin_chunk(writer, 9, 3)
        | tv_writer_put_u8(writer, 5)
        | tv_writer_end_chunk(writer));
    fails!(TV_ERROR_INVALID_ARGUMENT, tv_writer_get_bytes(writer, null_mut(), 0, null_mut()), "not ended");
    ok!(tv_writer_end_chunk(writer) | tv_writer_put_u64(writer, 77));
    let ((bytes, reader), mut of) = (reader_of(writer), 0);
    assert_eq!(bytes[..12], [7, 0, 0, 0, 1, 0, 0, 0, 33, 0, 0, 0]);
    assert_eq!((1, 7), (get!(tv_reader_begin_chunk(reader, &mut of)), of));
    assert_eq!((2, 8), (get!(tv_reader_begin_chunk(reader, &mut of)), of));
    ok!(tv_reader_end_chunk(reader));
    assert_eq!((3, 9), (get!(tv_reader_begin_chunk(reader, &mut of)), of));
    fails!(TV_ERROR_OUT_OF_BOUNDS, tv_reader_get_u16(reader, &mut 0), "chunk");
    ok!(tv_reader_end_chunk(reader));
    fails!(TV_ERROR_END, tv_reader_begin_chunk(reader, &mut of, &mut 0));
    ok!(tv_reader_end_chunk(reader));
    assert_eq!(77, get!(tv_reader_get_u64(reader)));
    ok!(tv_reader_destroy(reader));
}

#[test]
fn a_failed_write_fails_the_save_even_if_the_callback_overlooks_it() {
    extern "C" fn careless(_: *mut c_void, writer: tv_writer, _: u32) -> tv_status {
        call!(tv_writer_put_string(writer, null()));
        TV_OK
    }
    let world = World::new();
    ok!(tv_section_register(
        world.0,
        &tv_section_info { id: c"hero".as_ptr(), save: Some(careless), load: Some(load), ..zeroed() }
    ));
    fails!(
        TV_ERROR_NULL_POINTER,
        tv_world_save(world.0, TV_LEVEL_LOW, null(), null_mut(), 0, &mut 0),
        "hero"
    );
}
