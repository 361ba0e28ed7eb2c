//! Slots among symbolic links, modes and the game's own locks.

use super::Folder;
use crate::support::*;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::Path;

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn empty_folder() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path()).unwrap();
    folder
}

#[test]
fn a_linked_slot_keeps_its_link_and_its_mode_and_so_does_its_backup() {
    for wanted in [0o600, 0o666, 0o400] {
        let (saves, cloud) = (empty_folder(), Folder::new());
        (1..=2).for_each(|day| cloud.write("a", day));
        fs::set_permissions(cloud.path().join("a.tvs"), Permissions::from_mode(wanted)).unwrap();
        let files = ["a.tvs", "a.tvs.bak"];
        files.iter().for_each(|file| symlink(cloud.path().join(file), saves.path().join(file)).unwrap());
        saves.write("a", 3);
        for link in files.map(|file| saves.path().join(file)) {
            assert_eq!((link.is_symlink(), mode(&link)), (true, wanted));
        }
        assert_eq!(cloud.read("a"), (3, false));
        ok!(tv_slot_delete(saves.1.as_ptr(), s!("a")));
        assert!(saves.files().is_empty());
        assert_eq!(cloud.files(), files);
    }
}

#[test]
fn a_new_backup_is_as_private_as_its_slot() {
    let folder = Folder::new();
    folder.write("a", 1);
    fs::set_permissions(folder.path().join("a.tvs"), Permissions::from_mode(0o600)).unwrap();
    folder.write("a", 2);
    assert_eq!(["a.tvs", "a.tvs.bak"].map(|file| mode(&folder.path().join(file))), [0o600; 2]);
}

#[test]
fn a_chain_of_relative_links_leads_to_a_file_that_is_not_there_yet() {
    let folder = empty_folder();
    let (link, target) = (folder.path().join("game.sav"), folder.path().join("../real.sav"));
    symlink("../middle", &link).unwrap();
    symlink("real.sav", folder.path().join("../middle")).unwrap();
    ok!(tv_world_save_file(World::new().0, TV_LEVEL_LOW, null(), s!(link.to_str().unwrap())));
    assert!(link.is_symlink());
    assert_eq!(fs::read(target).unwrap(), World::new().save(TV_LEVEL_LOW));
}

#[test]
fn a_link_that_leads_to_no_regular_file_is_refused_and_can_be_deleted() {
    let folder = empty_folder();
    let pipe = folder.path().join("pipe");
    assert_eq!(call!(libc::mkfifo(s!(pipe.to_str().unwrap()), 0o600)), 0);
    for (target, status) in
        [("pipe", TV_ERROR_IO), ("a.tvs", TV_ERROR_IO), ("unmounted/a", TV_ERROR_NOT_FOUND)]
    {
        symlink(target, folder.path().join("a.tvs")).unwrap();
        fails!(status, folder.try_save(&World::new(), "a", 0));
        ok!(tv_slot_delete(folder.1.as_ptr(), s!("a")));
        assert_eq!(folder.files(), ["pipe"]);
    }
    assert!(fs::metadata(pipe).unwrap().file_type().is_fifo());
}

#[test]
fn a_backup_that_links_to_its_slot_does_not_undo_the_save() {
    let folder = Folder::new();
    folder.write("a", 1);
    symlink("a.tvs", folder.path().join("a.tvs.bak")).unwrap();
    folder.write("a", 2);
    assert_eq!(folder.read("a"), (2, false));
}

#[test]
fn nothing_is_written_through_a_leftover_temporary_file() {
    let links: [fn(&Path, &Path) -> _; 2] =
        [|to, link| symlink(to, link), |to, link| fs::hard_link(to, link)];
    for link in links {
        let folder = empty_folder();
        let other = folder.path().join("other");
        fs::write(&other, "mine").unwrap();
        ["a.tvs.tmp", "a.tvs.bak.tmp"]
            .iter()
            .for_each(|file| link(&other, &folder.path().join(file)).unwrap());
        (1..=2).for_each(|day| folder.write("a", day));
        assert_eq!(fs::read(other).unwrap(), b"mine");
        assert_eq!(folder.files(), ["a.tvs", "a.tvs.bak", "other"]);
    }
}

#[test]
fn the_games_own_locks_on_its_folder_and_files_are_in_nobodys_way() {
    let folder = Folder::new();
    folder.write("a", 1);
    let held = [folder.path(), &folder.path().join("a.tvs")].map(|path| File::open(path).unwrap());
    held.iter().for_each(|file| file.lock().unwrap());
    folder.write("a", 2);
    assert_eq!(folder.read("a"), (2, false));
    ok!(tv_slot_delete(folder.1.as_ptr(), s!("a")));
}

#[test]
fn a_held_lock_file_makes_a_save_busy_and_an_abandoned_one_is_cleared_away() {
    let folder = Folder::new();
    folder.write("a", 1);
    let lock = format!(".tilevault-{:08x}.lock", crc32fast::hash(b"a.tvs"));
    let held = File::create(folder.path().join(lock)).unwrap();
    held.lock().unwrap();
    fails!(TV_ERROR_BUSY, folder.try_save(&World::new(), "a", 0), "a.tvs", "process");
    assert_eq!(string(tv_status_name(TV_ERROR_BUSY)), "TV_ERROR_BUSY");
    folder.write("b", 1);
    assert_eq!((folder.read("a"), folder.slots()), ((1, false), vec!["a".into(), "b".into()]));
    held.unlock().unwrap();
    folder.write("a", 2);
    assert_eq!(folder.files(), ["a.tvs", "a.tvs.bak", "b.tvs"]);
}
