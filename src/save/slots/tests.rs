//! Slots on a disk that fails each operation in turn, and loses what was not synced.

use super::*;
use crate::format::encode;
use crate::save::{SaveOptions, select};
use crate::world::{Snapshot, Value};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;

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
        self.step().map(|()| *self.possible_entries.borrow_mut() = vec![self.entries.borrow().clone()])
    }

    fn list(&self, _: &Path) -> io::Result<Vec<OsString>> {
        self.step()
            .map(|()| self.entries.borrow().keys().map(|path| path.file_name().unwrap().into()).collect())
    }

    fn lock_folder(&self, _: &Path) -> Option<std::fs::File> {
        None
    }
}

fn save_of(day: i64) -> Vec<u8> {
    let mut snapshot = Snapshot::default();
    snapshot.state.variables.insert(&"day".into(), Value::Int(day));
    encode(&select(&snapshot, &SaveOptions::default()).unwrap()).unwrap().to_vec().unwrap()
}

fn write_day(disk: &Flaky, day: i64) -> Result {
    write(disk, Path::new("saves"), "a", &save_of(day))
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
fn whichever_operation_fails_the_old_or_the_new_save_loads_and_a_failed_write_rotates_no_backup() {
    for (start, old) in starting_points() {
        let mut failures = 0;
        for failing in 0..operations_of(&start, |disk| write_day(disk, 3)) {
            for cut in 0..=save_of(3).len() {
                let disk = start.failing(failing..failing + 1, cut);
                match write_day(&disk, 3) {
                    Ok(()) => assert!(disk.after_power_cut().iter().all(|disk| loaded_day(disk) == Some(3))),
                    Err(error) => {
                        failures += 1;
                        assert_eq!(
                            (error.kind(), disk.bytes("a.tvs.bak")),
                            (Kind::DiskFull, start.bytes("a.tvs.bak"))
                        );
                        assert!([Some(old), Some(3)].contains(&loaded_day(&disk)));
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
            let was_told_ok = write_day(&dying, 3).is_ok();
            for disk in dying.after_power_cut() {
                let day = loaded_day(&disk).unwrap();
                assert!(day == 3 || !was_told_ok);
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
        let allowed = if remove(&dying).is_ok() { None } else { Some(day) };
        assert!(dying.after_power_cut().iter().all(|disk| [None, allowed].contains(&loaded_day(disk))));
    }
}
