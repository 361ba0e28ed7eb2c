//! Slots on a disk that fails each operation in turn, and loses what was not synced.

use super::*;
use crate::api::vault::{SaveOptions, select};
use crate::format::{check, encode};
use crate::state::{Section, Snapshot, Value, Versions};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

#[derive(Clone, Default)]
struct File {
    written: Vec<u8>,
    synced: Vec<u8>,
}

/// One folder. Its entries and each file's bytes reach the disk separately.
#[derive(Clone, Default)]
struct Flaky {
    files: RefCell<Vec<File>>,
    entries: RefCell<BTreeMap<PathBuf, usize>>,
    /// The folder at its last sync, and after each change since. A power cut leaves any of them.
    possible_entries: RefCell<Vec<BTreeMap<PathBuf, usize>>>,
    operations: Cell<usize>,
    /// The operations of these numbers fail: one for a fault, all from one on for a power cut.
    failing: std::ops::Range<usize>,
    /// How many bytes a failing write gets out.
    cut: usize,
    a_folder_sync_failed: Cell<bool>,
}

impl Flaky {
    fn step(&self) -> io::Result<()> {
        let number = self.operations.replace(self.operations.get() + 1);
        if self.failing.contains(&number) { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn file(&self, path: &Path) -> io::Result<usize> {
        self.entries.borrow().get(path).copied().ok_or(ErrorKind::NotFound.into())
    }

    fn change_entries(&self, change: impl FnOnce(&mut BTreeMap<PathBuf, usize>) -> Option<usize>) {
        change(&mut self.entries.borrow_mut());
        self.possible_entries.borrow_mut().push(self.entries.borrow().clone());
    }

    fn bytes(&self, file: &str) -> Option<Vec<u8>> {
        self.file(&Path::new("saves").join(file)).ok().map(|file| self.files.borrow()[file].written.clone())
    }

    fn failing(&self, failing: std::ops::Range<usize>, cut: usize) -> Self {
        Self { failing, cut, operations: 0.into(), ..self.clone() }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let is_dead = self.failing.contains(&self.operations.get().wrapping_sub(1)) && self.failing.len() > 1;
        let result = self.step();
        if !is_dead {
            let file = self.file(path).unwrap_or_else(|_| {
                self.files.borrow_mut().push(File::default());
                self.change_entries(|entries| entries.insert(path.into(), self.files.borrow().len() - 1));
                self.files.borrow().len() - 1
            });
            let length = if result.is_ok() { bytes.len() } else { self.cut.min(bytes.len()) };
            self.files.borrow_mut()[file] = File { written: bytes[..length].to_vec(), synced: Vec::new() };
        }
        result
    }

    fn sync_file(&self, path: &Path) -> io::Result<()> {
        let file = self.step().and_then(|()| self.file(path))?;
        let file = &mut self.files.borrow_mut()[file];
        file.synced = file.written.clone();
        Ok(())
    }

    /// Each disk that a power cut could leave.
    fn after_power_cut(&self) -> Vec<Self> {
        let files = Vec::from_iter(
            self.files.borrow().iter().map(|file| File { written: file.synced.clone(), ..file.clone() }),
        );
        let disk = |entries: &BTreeMap<_, _>| Self {
            files: files.clone().into(),
            entries: entries.clone().into(),
            possible_entries: vec![entries.clone()].into(),
            ..Self::default()
        };
        self.possible_entries.borrow().iter().map(disk).collect()
    }
}

impl Storage for Flaky {
    fn read(&self, path: &Path, _: usize) -> io::Result<(Vec<u8>, u64)> {
        let bytes = self
            .step()
            .and_then(|()| self.file(path))
            .map(|file| self.files.borrow()[file].written.clone())?;
        Ok((bytes.clone(), bytes.len() as u64))
    }

    fn create(&self, path: &Path, bytes: &[u8], _: &Path) -> io::Result<()> {
        assert!(self.file(path).is_err(), "{path:?} is there already");
        self.write(path, bytes).and_then(|()| self.sync_file(path))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let file = self.step().and_then(|()| self.file(from))?;
        self.change_entries(|entries| entries.remove(from).and(entries.insert(to.into(), file)));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.step()
            .and_then(|()| self.file(path))
            .map(|_| self.change_entries(|entries| entries.remove(path)))
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        self.step().and(Err(ErrorKind::AlreadyExists.into()))
    }

    fn sync_folder(&self, _: &Path) -> io::Result<()> {
        self.step().inspect_err(|_| self.a_folder_sync_failed.set(true))?;
        *self.possible_entries.borrow_mut() = vec![self.entries.borrow().clone()];
        Ok(())
    }

    fn list(&self, _: &Path) -> io::Result<Vec<OsString>> {
        self.step()
            .map(|()| self.entries.borrow().keys().map(|path| path.file_name().unwrap().into()).collect())
    }

    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        self.step().map(|()| path.into())
    }

    fn exclusively<R>(&self, _: &Path, work: impl FnOnce() -> Result<R>) -> Result<R> {
        work()
    }
}

fn save_of(day: i64) -> Vec<u8> {
    let mut snapshot = Snapshot::default();
    snapshot.state.variables.insert(&"day".into(), Value::Int(day));
    encode(&select(&snapshot, &SaveOptions::default()).unwrap()).unwrap().to_vec().unwrap()
}

fn write_day(disk: &Flaky, day: i64) -> Result {
    write_bytes(disk, &save_of(day), 1)
}

/// As a game that reads its section up to `version`.
fn write_bytes(disk: &Flaky, bytes: &[u8], version: u32) -> Result {
    let mut versions = Versions::default();
    versions.sections.insert(&"quests".into(), version);
    write(
        disk,
        Path::new("saves"),
        "a",
        &NewSave { bytes, versions: &versions, seal_key: None, without_backup: false },
    )
}

fn later_save_of(day: u8) -> Vec<u8> {
    let mut snapshot = Snapshot::default();
    snapshot
        .state
        .sections
        .insert(&"quests".into(), Section { version: 2, group: None, bytes: [day][..].into() });
    encode(&select(&snapshot, &SaveOptions::default()).unwrap()).unwrap().to_vec().unwrap()
}

fn loaded_day(disk: &Flaky) -> Option<i64> {
    let day = Cell::new(None);
    let accept = |bytes: &[u8]| {
        check(bytes)?;
        day.set((1..=4).find(|day| save_of(*day) == bytes));
        Ok(Report::default())
    };
    load(&disk.failing(0..0, 0), Path::new("saves"), "a", accept).ok().and(day.get())
}

/// Disks with the day that loads from them: after one save, after two, and with the second damaged.
fn starting_points() -> Vec<(Flaky, i64)> {
    let one = Flaky::default();
    write_day(&one, 1).unwrap();
    let two = one.clone();
    write_day(&two, 2).unwrap();
    let damaged = two.clone();
    damaged.write(Path::new("saves/a.tvs"), &save_of(2)[..20]).unwrap();
    vec![(one, 1), (two, 2), (damaged, 1)]
}

fn operations_of(start: &Flaky, work: impl Fn(&Flaky) -> Result) -> usize {
    let disk = start.failing(0..0, 0);
    work(&disk).unwrap();
    disk.operations.get()
}

#[test]
fn whichever_operation_fails_the_status_says_which_save_loads_and_a_failed_write_rotates_no_backup() {
    for (start, old) in starting_points() {
        let mut failures = 0;
        for failing in 0..operations_of(&start, |disk| write_day(disk, 3)) {
            for cut in 0..=save_of(3).len() {
                let disk = start.failing(failing..failing + 1, cut);
                match write_day(&disk, 3) {
                    Ok(()) if disk.a_folder_sync_failed.get() => assert_eq!(loaded_day(&disk), Some(3)),
                    Ok(()) => assert!(disk.after_power_cut().iter().all(|disk| loaded_day(disk) == Some(3))),
                    Err(error) => {
                        failures += 1;
                        assert_eq!(
                            (error.kind(), disk.bytes("a.tvs.bak")),
                            (Kind::DiskFull, start.bytes("a.tvs.bak"))
                        );
                        assert_eq!(loaded_day(&disk), Some(old), "a failed write changes nothing");
                    }
                }
                assert!(disk.bytes("a.tvs.bak").is_none_or(|backup| check(&backup).is_ok()));
                assert_eq!(
                    disk.entries.borrow().keys().find(|path| path.extension().unwrap() == "tmp"),
                    None
                );
            }
        }
        assert!(failures > 0);
    }
}

#[test]
fn a_power_cut_at_any_step_leaves_the_old_or_the_new_save_and_the_next_write_works() {
    for (start, old) in starting_points() {
        let mut outcomes = BTreeSet::new();
        for step in 0..=operations_of(&start, |disk| write_day(disk, 3)) {
            let dying = start.failing(step..usize::MAX, 9);
            let is_durable = write_day(&dying, 3).is_ok() && !dying.a_folder_sync_failed.get();
            for disk in dying.after_power_cut() {
                let day = loaded_day(&disk).unwrap();
                assert!(day == 3 || !is_durable);
                outcomes.insert(day);
                write_day(&disk, 4).unwrap();
                assert_eq!(loaded_day(&disk), Some(4));
            }
        }
        assert_eq!(outcomes, BTreeSet::from([old, 3]));
    }
}

#[test]
fn a_power_cut_while_deleting_brings_back_no_older_save() {
    let (start, day) = starting_points().swap_remove(1);
    let remove = |disk: &Flaky| delete(disk, Path::new("saves"), "a");
    for step in 0..=operations_of(&start, remove) {
        let dying = start.failing(step..usize::MAX, 0);
        let is_durable = remove(&dying).is_ok() && !dying.a_folder_sync_failed.get();
        let allowed = if is_durable { None } else { Some(day) };
        assert!(dying.after_power_cut().iter().all(|disk| [None, allowed].contains(&loaded_day(disk))));
    }
}

#[test]
fn no_fault_or_power_cut_loses_a_later_versions_saves_or_keeps_them_twice() {
    let (start, later_saves) = (Flaky::default(), [1, 2].map(later_save_of));
    later_saves.iter().for_each(|save| write_bytes(&start, save, 2).unwrap());
    for step in 0..=operations_of(&start, |disk| write_day(disk, 3)) {
        for failing in [step..step + 1, step..usize::MAX] {
            let faulty = start.failing(failing, 9);
            drop(write_day(&faulty, 3));
            for disk in faulty.after_power_cut() {
                (3..=4).for_each(|day| write_day(&disk, day).unwrap());
                let mut kept = ["a (kept 1).tvs", "a (kept 2).tvs"].map(|file| disk.bytes(file).unwrap());
                kept.sort_by_key(|save| *save != later_saves[0]);
                assert_eq!((&kept, disk.entries.borrow().len()), (&later_saves, 4));
            }
        }
    }
}
