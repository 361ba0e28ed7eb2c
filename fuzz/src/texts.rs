//! The files that people and editors write: maps, overrides for an update, and edited exports.

use crate::framing::pieces;
use crate::game::{MAPS, World};
use anyhow::Context;
use std::path::Path;
use std::sync::LazyLock;
use tilevault::{Level, SaveOptions, Snapshot};
use tilevault_cli::import::world::add_floor;
use tilevault_cli::import::{Importer, sources};
use tilevault_cli::infer::{Floors, Overrides, infer};
use tilevault_cli::inspect::{export, from_json};

/// The first piece is a map, a project or a world. It finds each other piece under a name that starts with its index.
pub fn maps(input: &[u8]) {
    let files = pieces(input);
    drop(sources::World::parse(files[0]));
    let read_file = |path: &Path| {
        let index = path.file_name().and_then(|name| name.to_str()?.get(..1)?.parse::<usize>().ok());
        index.and_then(|index| Some(files.get(index)?.to_vec())).context("no such file")
    };
    let Ok(Some(floors)) = Importer::new(&read_file).import(Path::new("0.json"), "map", files[0]) else {
        return;
    };
    let world = tilevault::World::new().unwrap();
    if floors.into_iter().try_for_each(|floor| add_floor(&world, floor)).is_ok() {
        let save = world.save(SaveOptions::new(Level::Low).with_map_info()).unwrap();
        assert_eq!(loaded(&save).hash().unwrap(), world.hash().unwrap());
    }
}

fn loaded(save: &[u8]) -> tilevault::World {
    let world = tilevault::World::new().unwrap();
    world.load(save).unwrap();
    world
}

pub fn overrides(input: &[u8]) {
    static RELEASES: LazyLock<[Snapshot; 2]> = LazyLock::new(|| {
        MAPS.map(|maps| {
            let world = loaded(maps);
            // The one large floor would only slow each run down.
            if let Ok(floor) = world.floor("plain") {
                floor.destroy().unwrap();
            }
            world.snapshot().unwrap()
        })
    });
    let [old, new] = &*RELEASES;
    let [old_floors, new_floors] = RELEASES.each_ref().map(|release| Floors::of(release).unwrap());
    let findings = Overrides::parse(&String::from_utf8_lossy(input), &old_floors, &new_floors)
        .and_then(|given| infer(&old_floors, &new_floors, &given, &|| ()));
    if let Ok(findings) = findings {
        let update = findings.to_record(old, new).unwrap();
        assert!(World::new(None).add_update(&update.save().unwrap()), "the record does not load");
    }
}

/// Gives whether it was imported. What `import` writes is a save that `export` and `import` give back unchanged.
pub fn import(input: &[u8]) -> bool {
    let Ok(save) = from_json::to_save(input) else { return false };
    let json = export::to_json(&save).unwrap();
    let again = export::to_json(&from_json::to_save(&json).unwrap()).unwrap();
    assert_eq!(String::from_utf8_lossy(&again), String::from_utf8_lossy(&json));
    let world = World::new(Some(0));
    if world.load(&save, 0, 0) {
        world.assert_round_trips(tilevault::TV_LEVEL_LOW);
    }
    true
}
