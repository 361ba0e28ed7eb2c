//! A save never replaces the only copy of an unloaded entity, and a part says what it lacks.

use crate::mine::{game, with_cluster};
use crate::support::*;
use std::path::PathBuf;
use tempfile::TempDir;

/// A folder, whose saves are written either as files or as slots.
struct Disk {
    folder: TempDir,
    uses_slots: bool,
}

impl Disk {
    fn of_each_kind() -> [Self; 2] {
        [false, true].map(|uses_slots| Self { folder: tempfile::tempdir().unwrap(), uses_slots })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(format!("{name}.tvs"))
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn save(&self, world: &World, options: tv_save_options, name: &str) -> tv_status {
        if self.uses_slots {
            let folder = self.folder.path().to_str().unwrap();
            call!(tv_world_save_slot(world.0, TV_LEVEL_LOW, &options, s!(folder), s!(name)))
        } else {
            call!(tv_world_save_file(world.0, TV_LEVEL_LOW, &options, s!(self.path(name).to_str().unwrap())))
        }
    }

    fn unload_cave(&self, world: &World, name: &str) -> tv_status {
        with_cluster("cave", TV_SAVE_UNLOAD, |options| self.save(world, options, name))
    }
}

#[test]
fn a_spawn_into_an_unloaded_cluster_does_not_let_its_part_be_replaced() {
    for disk in Disk::of_each_kind() {
        let world = game(|_| {});
        let chest = world.spawn_with_health("cave", 100);
        ok!(disk.unload_cave(&world, "cave"));
        let arrow = world.spawn_with_health("cave", 1);
        let (part, hash) = (disk.read("cave"), world.hash());
        fails!(TV_ERROR_UNLOADED, disk.unload_cave(&world, "cave"), "only copy");
        assert_eq!((disk.read("cave"), world.hash()), (part.clone(), hash));

        world.load(&part);
        ok!(disk.unload_cave(&world, "cave"));
        assert_eq!(world.load(&disk.read("cave")).notes(), []);
        assert_eq!([chest, arrow].map(|entity| world.health(entity)), [100, 1]);
    }
}

#[test]
fn the_rest_of_a_cluster_can_be_saved_elsewhere_and_each_part_says_what_it_lacks() {
    for disk in Disk::of_each_kind() {
        let world = game(|_| {});
        let chests = [100, 101].map(|health| world.spawn_with_health("cave", health));
        ok!(disk.unload_cave(&world, "chests"));
        let arrow = world.spawn_with_health("cave", 1);
        ok!(disk.unload_cave(&world, "arrows"));

        for (first, lacking, second) in [("arrows", "cave 2", "chests"), ("chests", "cave 1", "arrows")] {
            let later = world.moved_to(game(|_| {}));
            assert_eq!(later.load(&disk.read(first)).about(TV_NOTE_UNLOADED), [lacking]);
            later.load(&disk.read(second));
            assert_eq!([chests[0], chests[1], arrow].map(|entity| later.health(entity)), [100, 101, 1]);
        }
        let fresh = game(|_| {});
        assert_eq!(fresh.load(&disk.read("arrows")).about(TV_NOTE_UNLOADED), ["cave 2"]);
        assert_eq!((fresh.health(arrow), fresh.entity_counts()), (1, (1, 1)));
    }
}

#[test]
fn an_update_that_adds_to_an_unloaded_cluster_does_not_let_its_part_be_replaced() {
    let release = |keys: &[&str]| game(|world| keys.iter().for_each(|key| _ = world.keyed("cave", key)));
    for disk in Disk::of_each_kind() {
        let old = release(&["cave#chest"]);
        old.set_health(old.find("cave#chest"), 3);
        ok!(disk.unload_cave(&old, "cave"));
        let new = old.moved_to(release(&["cave#chest", "cave#torch"]));
        fails!(TV_ERROR_UNLOADED, disk.unload_cave(&new, "cave"));
        new.set_health(new.find("cave#torch"), 1);
        fails!(TV_ERROR_UNLOADED, disk.unload_cave(&new, "cave"), "only copy");
        new.load(&disk.read("cave"));
        assert_eq!(["cave#chest", "cave#torch"].map(|key| new.health(new.find(key))), [3, 1]);
    }
}

#[test]
fn no_other_kind_of_save_replaces_the_only_copy() {
    for disk in Disk::of_each_kind() {
        let world = game(|_| {});
        world.spawn("cave", 1);
        world.spawn("town", 1);
        ok!(disk.unload_cave(&world, "cave"));
        let (part, later) = (disk.read("cave"), world.moved_to(game(|_| {})));
        for world in [&world, &later] {
            fails!(TV_ERROR_UNLOADED, disk.save(world, zeroed(), "cave"), "only copy");
            fails!(TV_ERROR_UNLOADED, with_cluster("town", 0, |town| disk.save(world, town, "cave")));
            ok!(disk.save(world, zeroed(), "world"));
        }
        assert_eq!(disk.read("cave"), part);
    }
}

#[test]
fn a_part_that_is_newer_than_the_world_is_still_the_only_copy() {
    for disk in Disk::of_each_kind() {
        let world = game(|_| {});
        let chest = world.spawn_with_health("cave", 1);
        ok!(disk.unload_cave(&world, "cave"));
        let after_crash = world.moved_to(game(|_| {}));
        world.load(&disk.read("cave"));
        world.set_health(chest, 2);
        ok!(disk.unload_cave(&world, "cave"));

        after_crash.spawn("cave", 1);
        fails!(TV_ERROR_UNLOADED, disk.unload_cave(&after_crash, "cave"), "only copy");
    }
}
