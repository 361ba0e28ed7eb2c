//! The suite on SQLite, and what is promised of the file.

use crate::disk::Disk;
use crate::game::{Game, Store};
use crate::peer::Peer;
use crate::place::{Fault, Place};
use crate::support::*;
use std::fs;
use std::sync::mpsc;
use std::time::Duration;

suite!(Disk);

fn size(disk: &Disk) -> u64 {
    fs::metadata(disk.path()).unwrap().len()
}

fn count(disk: &Disk, select: &str) -> i64 {
    disk.connect().query_row(select, [], |row| row.get(0)).unwrap()
}

/// Saves regions whose pages have from a few hundred bytes to several thousand.
fn explore(store: &Store, name: &str, regions: std::ops::Range<i32>) -> Game {
    let game = Game::new();
    regions.for_each(|region| game.dig(region, region as u64, 100 << (region % 6)));
    ok!(game.save(store, name));
    game
}

#[test]
fn a_closed_store_is_one_marked_file() {
    let (disk, game) = (Disk::new(), Game::new());
    game.play_and_save(&disk.open(), 3);
    assert_eq!(game.checked_day(), 3);
    drop(game);
    assert_eq!(disk.files(), [disk.path()]);
    let bytes = fs::read(disk.path()).unwrap();
    assert_eq!((&bytes[60..64], &bytes[68..72]), (&[0, 0, 0, 1][..], &b"TVst"[..]));
}

#[test]
fn an_autosave_is_one_small_transaction() {
    let disk = Disk::new();
    let store = disk.open();
    let game = explore(&store, "auto", 0..400);
    let (written, syncs) = (disk.0.bytes_written.get(), disk.0.syncs.get());
    game.dig(200, 1, 5);
    ok!(game.save(&store, "auto"));
    let written = disk.0.bytes_written.get() - written;
    assert!(written < 80 << 10, "{written} bytes were written");
    assert_eq!(disk.0.syncs.get() - syncs, 1);
}

#[test]
fn the_file_is_little_larger_than_its_pages_and_shrinks_step_by_step() {
    let disk = Disk::new();
    explore(&disk.open(), "old", 0..300);
    explore(&disk.open(), "new", 300..600);
    let is_tight = |slack: f64| {
        let ratio = size(&disk) as f64 / count(&disk, "SELECT sum(length(bytes)) FROM pieces") as f64;
        assert!(ratio < slack, "the file is {ratio} times its pages");
    };
    is_tight(1.07);

    let (store, mut sizes) = (disk.open(), vec![size(&disk)]);
    ok!(store.delete("old"));
    while !get!(tv_store_reclaim(store.0, 100)) {
        sizes.push(size(&disk));
    }
    sizes.dedup();
    assert!(sizes.len() > 4 && sizes.is_sorted_by(|a, b| a > b), "{sizes:?}");
    drop(store);
    is_tight(1.15);
}

#[test]
fn a_page_is_read_while_a_save_waits_for_the_disk() {
    let (disk, reading) = (Disk::new(), Game::new());
    let store = disk.open();
    Game::new().play_and_save(&store, 3);
    ok!(reading.load(&store, "auto"));
    let ((days, day), (outcomes, outcome)) = (mpsc::channel(), mpsc::channel());
    disk.0.at_next_sync.set(Some(Box::new(move || {
        std::thread::spawn(move || days.send(reading.checked_day()));
        outcomes.send(day.recv_timeout(Duration::from_secs(20))).unwrap();
    })));
    ok!(Game::on_day(1).save(&store, "other"));
    assert_eq!(outcome.try_recv(), Ok(Ok(3)));
}

fn assert_is_refused_and_untouched(disk: &Disk, status: tv_status, words: &str) {
    // The index of a log is not data.
    let contents = || {
        let files = disk.files().into_iter().filter(|path| !path.to_str().unwrap().ends_with("-shm"));
        std::collections::BTreeMap::from_iter(files.map(|path| (path.clone(), fs::read(path).unwrap())))
    };
    let before = contents();
    fails!(status, Store::status_of_opening(&disk.location(), 0), words, "world.tvstore");
    assert!(contents() == before);
}

#[test]
fn a_file_that_is_no_store_is_left_alone() {
    for bytes in [vec![b'\n'], b"notes".to_vec(), vec![0; 8192], Game::on_day(9).contents()] {
        let disk = Disk::new();
        fs::write(disk.path(), bytes).unwrap();
        assert_is_refused_and_untouched(&disk, TV_ERROR_DAMAGED, "not a store");
    }
}

#[test]
fn another_programs_database_is_left_alone() {
    let tables = "CREATE TABLE pages (id); INSERT INTO pages VALUES (1)";
    let with_log = format!("PRAGMA journal_mode = WAL; {tables}");
    for (sql, has_crashed) in
        [(tables, false), ("PRAGMA user_version = 1", false), (&with_log, false), (&with_log, true)]
    {
        let disk = Disk::new();
        let connection = disk.connect();
        connection.execute_batch(sql).unwrap();
        connection
            .set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_crashed)
            .unwrap();
        drop(connection);
        assert_is_refused_and_untouched(&disk, TV_ERROR_WRONG_TYPE, "another program's");
    }
}

#[test]
fn a_newer_store_is_left_alone() {
    let disk = Disk::new();
    Game::new().play_and_save(&disk.open(), 1);
    disk.connect().execute_batch("PRAGMA user_version = 2").unwrap();
    assert_is_refused_and_untouched(&disk, TV_ERROR_NEWER_FORMAT, "newer tilevault");
}

#[test]
fn a_store_that_must_exist_is_not_created() {
    let disk = Disk::new();
    fails!(TV_ERROR_NOT_FOUND, Store::status_of_opening(&disk.location(), TV_STORE_MUST_EXIST));
    fails!(TV_ERROR_NOT_FOUND, Store::status_of_opening(&format!("{}/inside", disk.location()), 0));
    assert!(disk.files().is_empty());
    fs::write(disk.path(), "").unwrap();
    fails!(TV_ERROR_NOT_FOUND, Store::status_of_opening(&disk.location(), TV_STORE_MUST_EXIST));
    drop(disk.open());
    ok!(Store::status_of_opening(&disk.location(), TV_STORE_MUST_EXIST));
}

#[test]
fn a_corrupt_file_gives_damage_or_the_right_state() {
    let disk = Disk::new();
    Game::new().play_and_save(&disk.open(), 6);
    let (whole, mut found) = (fs::read(disk.path()).unwrap(), 0);
    let overwritten = (100..whole.len() - 40)
        .step_by(499)
        .map(|at| [&whole[..at], &[0xA5; 40], &whole[at + 40..]].concat());
    let headless =
        (4096..whole.len()).step_by(4096).map(|at| [&whole[..at], &[0; 8], &whole[at + 8..]].concat());
    for bytes in overwritten.chain(headless).chain([whole[..whole.len() / 2].to_vec()]) {
        fs::write(disk.path(), bytes).unwrap();
        let game = Game::new();
        let loaded = Store::try_open(&disk.location(), 0)
            .map_or_else(|status| status, |store| game.load(&store, "auto"));
        match if loaded == TV_OK { game.read_all() } else { loaded } {
            TV_OK => assert_eq!(game.checked_day(), 6),
            // SQLite has no checksums, so a name that is damaged is just another name.
            TV_ERROR_NOT_FOUND => {}
            status => {
                fails!(TV_ERROR_DAMAGED, status);
                found += 1;
            }
        }
    }
    assert!(found > 10, "{found}");
}

#[test]
fn a_row_that_leads_to_other_pages_pieces_does_not_take_them_along() {
    let disk = Disk::new();
    Game::new().play_and_save(&disk.open(), 2);
    disk.connect().execute_batch("INSERT INTO pages VALUES (zeroblob(20), 1, 1000)").unwrap();
    ok!(disk.open().reclaim(1000));
    assert_eq!((disk.open().day_of("auto"), count(&disk, "SELECT max(count) < 1000 FROM pages")), (2, 1));
}

#[test]
fn a_trigger_in_the_file_does_not_run() {
    let disk = Disk::new();
    drop(disk.open());
    disk.connect()
        .execute_batch("CREATE TRIGGER t AFTER INSERT ON saves BEGIN DELETE FROM pieces; END")
        .unwrap();
    Game::new().play_and_save(&disk.open(), 1);
    assert_eq!(disk.open().day_of("auto"), 1);
}

#[test]
fn a_long_wait_is_busy() {
    let (disk, game) = (Disk::new(), Game::on_day(1));
    let (store, other) = (disk.open(), disk.connect());
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    fails!(TV_ERROR_BUSY, game.save(&store, "auto"), "try again");
    drop(other);
    ok!(game.save(&store, "auto"));
}

#[test]
fn a_store_on_a_full_disk_opens_and_loads() {
    let disk = Disk::new();
    Game::new().play_and_save(&disk.open(), 2);
    let ((store, day), has_struck) = disk.with_fault(Fault::FullDisk, 0, || {
        let store = disk.open();
        fails!(TV_ERROR_DISK_FULL, Game::on_day(3).save(&store, "auto"));
        let day = store.day_of("auto");
        (store, day)
    });
    assert_eq!((day, has_struck), (2, true));
    Game::on_day(2).play_and_save(&store, 1);
    ok!(store.reclaim(1000));
    drop(store);
    assert_eq!(disk.open().day_of("auto"), 3);
    assert_eq!(disk.files(), [disk.path()]);
}

#[test]
fn a_path_is_never_a_uri() {
    let disk = Disk::new();
    let folder = disk.path().with_file_name("");
    let mut peer = Peer::start_in(&folder);
    for name in [":memory:", "file:a?mode=memory", "file:b%41"] {
        assert_eq!([peer.ask(&format!("open {name}")), peer.ask("advance auto"), peer.ask("close")], [0; 3]);
        assert_eq!(Store::open(folder.join(name).to_str().unwrap()).day_of("auto"), 1);
    }
}

#[test]
fn all_paths_of_a_file_lead_to_one_open_store() {
    let (disk, game) = (Disk::new(), Game::new());
    game.play_and_save(&disk.open(), 3);
    let link = disk.path().with_file_name("link");
    std::os::unix::fs::symlink(disk.path(), &link).unwrap();
    let store = Store::open(link.to_str().unwrap());
    ok!(store.delete("auto"));
    ok!(store.reclaim(1000));
    assert_eq!(game.checked_day(), 3);
}

#[test]
fn a_file_that_is_deleted_and_made_again_is_another_store() {
    let (disk, game) = (Disk::new(), Game::new());
    let old = disk.open();
    game.play_and_save(&old, 3);
    fs::remove_file(disk.path()).unwrap();
    fails!(TV_ERROR_IO, game.save(&old, "auto"), "deleted");

    let new = disk.open();
    assert!(new.names().is_empty());
    fails!(TV_ERROR_IO, game.save(&old, "auto"), "deleted");
    game.play_and_save(&new, 1);
    drop((old, game));
    assert_eq!(Peer::at(&disk.location()).ask("load auto"), 0);
    drop(new);
    assert_eq!(disk.open().day_of("auto"), 4);
    assert_eq!(disk.files(), [disk.path()]);
}

#[test]
fn the_file_alone_has_every_save_once_the_handle_is_closed_although_a_world_still_uses_it() {
    let (disk, copy) = (Disk::new(), Disk::new());
    let game = explore(&disk.open(), "auto", 0..4);
    // Another process copies it, since closing a file here would drop SQLite's locks.
    assert!(std::process::Command::new("cp").arg(disk.path()).arg(copy.path()).status().unwrap().success());
    let loaded = Game::new();
    ok!(loaded.load(&copy.open(), "auto"));
    assert!(loaded.contents() == game.contents());
}
