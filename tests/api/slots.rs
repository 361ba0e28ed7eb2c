//! Slots on a real disk. src/save/slots/tests.rs fails each file operation in turn.

mod kept;
#[cfg(unix)]
mod links;
mod sealed;

use crate::support::*;
use std::fs;
use std::path::Path;

struct Folder(tempfile::TempDir, CString);

impl Folder {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let path = CString::new(root.path().join("存档/žluť").to_str().unwrap()).unwrap();
        Self(root, path)
    }

    fn path(&self) -> &Path {
        Path::new(self.1.to_str().unwrap())
    }

    fn write(&self, name: &str, day: i64) {
        let world = World::new();
        ok!(tv_variable_set_int(world.0, s!("day"), day));
        ok!(tv_world_save_slot(world.0, TV_LEVEL_HIGH, null(), self.1.as_ptr(), s!(name)));
    }

    /// The day, and whether it came from the backup.
    fn read(&self, name: &str) -> (i64, bool) {
        let world = World::new();
        let report = Report(get!(tv_world_load_slot(world.0, self.1.as_ptr(), s!(name), null())));
        (get!(tv_variable_get_int(world.0, s!("day"))), !report.about(TV_NOTE_BACKUP_USED).is_empty())
    }

    fn list(&self) -> Vec<(String, tv_status, bool)> {
        let catalog = get!(tv_slot_list(self.1.as_ptr()));
        let slot = |index| {
            let info: tv_save_info = get!(tv_catalog_get(catalog, index));
            assert_eq!(info.status == TV_OK, string(info.message).is_empty());
            (string(info.name), info.status, info.from_backup != 0)
        };
        let slots = (0..get!(tv_catalog_count(catalog))).map(slot).collect();
        ok!(tv_catalog_destroy(catalog));
        slots
    }

    fn try_save(&self, world: &World, name: &str, flags: u32) -> tv_status {
        call!(tv_world_save_slot(world.0, TV_LEVEL_LOW, &save_flags(flags), self.1.as_ptr(), s!(name)))
    }

    fn try_load(&self, world: &World, name: &str) -> tv_status {
        call!(tv_world_load_slot(world.0, self.1.as_ptr(), s!(name), null(), null_mut()))
    }

    fn slots(&self) -> Vec<String> {
        self.list().into_iter().map(|(name, ..)| name).collect()
    }

    /// By name, hidden ones too.
    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut files =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        files.sort();
        files
    }

    fn damage(&self, file: &str) {
        let mut bytes = fs::read(self.path().join(file)).unwrap();
        *bytes.iter_mut().nth_back(6).unwrap() ^= 1;
        fs::write(self.path().join(file), bytes).unwrap();
    }
}

#[test]
fn a_slot_is_one_file_and_one_backup_until_it_is_deleted() {
    let folder = Folder::new();
    assert_eq!(folder.list(), []);
    (1..=3).for_each(|day| folder.write("auto", day));
    assert_eq!((folder.read("auto"), fs::read_dir(folder.path()).unwrap().count()), ((3, false), 2));
    fs::write(folder.path().join("notes.txt"), "not a slot").unwrap();
    assert_eq!(folder.list(), [("auto".to_owned(), TV_OK, false)]);
    ok!(tv_slot_delete(folder.1.as_ptr(), s!("auto")));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    fails!(TV_ERROR_NOT_FOUND, tv_slot_delete(folder.1.as_ptr(), s!("auto")), "auto");
    fails!(
        TV_ERROR_NOT_FOUND,
        tv_world_load_slot(World::new().0, folder.1.as_ptr(), s!("auto"), null(), null_mut()),
        "auto"
    );
}

#[test]
fn any_name_works_and_none_leaves_its_folder() {
    let folder = Folder::new();
    let mut all = [
        "存档/žluť",
        "../up",
        "..",
        "/etc/x",
        "a\\b",
        "C:x",
        "NUL",
        "com1.x",
        "50%",
        "%2F",
        "a\nb",
        "x.tvs.bak",
    ];
    all.iter().enumerate().for_each(|(day, name)| folder.write(name, day as i64));
    all.iter().enumerate().for_each(|(day, name)| assert_eq!(folder.read(name).0, day as i64));
    all.sort_unstable();
    assert_eq!(Vec::from_iter(folder.list().into_iter().map(|slot| slot.0)), all);
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_file()).count(),
        all.len()
    );
    assert_eq!(
        [folder.0.path(), folder.path().parent().unwrap()].map(|above| fs::read_dir(above).unwrap().count()),
        [1, 1]
    );
    fails!(
        TV_ERROR_INVALID_ARGUMENT,
        tv_world_save_slot(World::new().0, 1, null(), folder.1.as_ptr(), s!(""))
    );
    fails!(
        TV_ERROR_TOO_LARGE,
        tv_world_save_slot(World::new().0, 1, null(), folder.1.as_ptr(), s!("/".repeat(99)))
    );
}

#[test]
fn a_damaged_slot_falls_back_to_a_backup_that_it_never_replaces() {
    let folder = Folder::new();
    (1..=2).for_each(|day| folder.write("a", day));
    folder.damage("a.tvs");
    assert_eq!(
        (folder.read("a"), folder.list()),
        ((1, true), vec![("a".to_owned(), TV_ERROR_DAMAGED, true)])
    );
    folder.write("a", 3);
    assert_eq!(folder.read("a"), (3, false));
    fs::remove_file(folder.path().join("a.tvs")).unwrap();
    assert_eq!(folder.read("a"), (1, true));
    fs::write(folder.path().join("a.tvs"), "").unwrap();
    folder.damage("a.tvs.bak");
    assert_eq!(folder.list(), [("a".to_owned(), TV_ERROR_DAMAGED, false)]);
    fails!(
        TV_ERROR_DAMAGED,
        tv_world_load_slot(World::new().0, folder.1.as_ptr(), s!("a"), null(), null_mut()),
        "a.tvs"
    );
}

#[test]
fn a_save_without_a_backup_leaves_no_earlier_save_to_go_back_to() {
    let folder = Folder::new();
    (1..=2).for_each(|day| folder.write("a", day));
    fs::copy(folder.path().join("a.tvs.bak"), folder.path().join("a.tvs.bak.tmp")).unwrap();
    for _ in 0..2 {
        ok!(folder.try_save(&World::new(), "a", TV_SAVE_WITHOUT_BACKUP));
        assert_eq!(folder.files(), ["a.tvs"]);
    }
    folder.damage("a.tvs");
    fails!(TV_ERROR_DAMAGED, folder.try_load(&World::new(), "a"));
}

#[test]
fn saving_a_plain_file_leaves_nothing_else_in_the_folder() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path()).unwrap();
    let longest = "x".repeat(255 - ".tmp".len());
    let path = folder.path().join(&longest);
    for _ in 0..2 {
        ok!(tv_world_save_file(World::new().0, TV_LEVEL_LOW, null(), s!(path.to_str().unwrap())));
        assert_eq!(folder.files(), [&*longest]);
    }
}

#[test]
fn processes_that_write_one_slot_take_turns() {
    if is_child() {
        let world = World::new();
        world.add_layer("a", 0, "", (100, 100), std::process::id());
        for _ in 0..20 {
            let mut status = TV_ERROR_BUSY;
            while status == TV_ERROR_BUSY {
                status = call!(tv_world_save_slot(world.0, TV_LEVEL_NONE, null(), s!("."), s!("auto")));
            }
            ok!(status);
            assert_eq!(
                Report(get!(tv_world_load_slot(World::new().0, s!("."), s!("auto"), null()))).notes(),
                []
            );
        }
        return;
    }
    let folder = Folder::new();
    fs::create_dir_all(folder.path()).unwrap();
    let start =
        || child("slots::processes_that_write_one_slot_take_turns").current_dir(folder.path()).spawn();
    for mut saver in [start(), start(), start()].map(Result::unwrap) {
        assert!(saver.wait().unwrap().success());
    }
    assert_eq!(folder.files(), ["auto.tvs", "auto.tvs.bak"]);
}

#[test]
fn a_menu_reads_the_details_without_a_world() {
    let (folder, world) =
        (Folder::new(), World::shipped(|world| _ = world.add_layer("a", 0, "", (600, 600), 1)));
    ok!(tv_floor_set_active(world.floor("a"), true));
    let (keys, values, thumbnail) =
        ([c"hero".as_ptr(), c"hp".as_ptr()], [c"Žofie".as_ptr(), c"".as_ptr()], vec![7; 300_000]);
    let details = tv_details {
        title: c"Hall".as_ptr(),
        game_version: c"1.2".as_ptr(),
        play_time_ms: 61_000,
        keys: keys.as_ptr(),
        values: values.as_ptr(),
        pair_count: 2,
        thumbnail: thumbnail.as_ptr().cast(),
        thumbnail_size: thumbnail.len(),
        ..zeroed()
    };
    let options = tv_save_options { details: &details, ..zeroed() };
    ok!(tv_snapshot_save_slot(world.snapshot().0, TV_LEVEL_NONE, &options, folder.1.as_ptr(), s!("1")));
    let in_memory = world.save_with(TV_LEVEL_NONE, options);
    for (catalog, has_clock) in [
        (get!(tv_slot_list(folder.1.as_ptr())), true),
        (get!(tv_save_describe(in_memory.as_ptr(), in_memory.len())), false),
    ] {
        let (info, got): (tv_save_info, tv_details) =
            (get!(tv_catalog_get(catalog, 0)), get!(tv_catalog_get_details(catalog, 0)));
        assert_eq!((info.kind, info.level, info.release), (TV_KIND_WORLD, TV_LEVEL_NONE, world.release()));
        assert_eq!(
            (string(got.title), string(got.game_version), got.play_time_ms),
            ("Hall".into(), "1.2".into(), 61_000)
        );
        assert_eq!((got.time > 1_700_000_000, got.time == 0), (has_clock, !has_clock));
        assert_eq!(
            (got.pair_count, call!([*got.keys.add(1), *got.values]).map(string)),
            (2, ["hp".into(), "Žofie".into()])
        );
        assert!(
            call!(std::slice::from_raw_parts(got.thumbnail.cast::<u8>(), got.thumbnail_size)) == thumbnail
        );
        ok!(tv_catalog_destroy(catalog));
    }
    let report = world.load(&in_memory);
    let loaded: tv_details = get!(tv_report_get_details(report.0));
    assert_eq!((string(loaded.title), loaded.play_time_ms, loaded.pair_count), ("Hall".into(), 61_000, 2));
    fs::File::options().write(true).open(folder.path().join("1.tvs")).unwrap().set_len(1 << 20).unwrap();
    assert_eq!(
        folder.list(),
        [("1".to_owned(), TV_ERROR_DAMAGED, false)],
        "a cut shows from the start of the file"
    );
}

#[test]
fn a_process_killed_while_it_saves_leaves_a_whole_save() {
    let world = World::new();
    if is_child() {
        let layer = world.add_layer("a", 0, "", (300, 300), 0);
        for round in 1..100_000 {
            ok!(tv_layer_fill(layer, 0, 0, 300, 300, round));
            ok!(tv_world_save_slot(world.0, TV_LEVEL_NONE, null(), s!("."), s!("auto")));
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let written = || fs::read(folder.path().join("auto.tvs")).ok();
    for delay in 0..15 {
        let before = written();
        let mut saver = child("slots::a_process_killed_while_it_saves_leaves_a_whole_save")
            .current_dir(&folder)
            .spawn()
            .unwrap();
        while written() == before {
            assert!(saver.try_wait().unwrap().is_none(), "the saving process ended by itself");
        }
        std::thread::sleep(std::time::Duration::from_micros(delay * 900));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let report = Report(get!(tv_world_load_slot(
            world.0,
            s!(folder.path().to_str().unwrap()),
            s!("auto"),
            null()
        )));
        assert_eq!((report.notes(), world.tile("a", 0, (0, 0))), (vec![], world.tile("a", 0, (299, 299))));
    }
}
