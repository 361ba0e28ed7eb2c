//! Five real games' maps, at two releases each.

use crate::support::*;
use std::io::Read;
use std::path::PathBuf;

fn folder() -> PathBuf {
    let beside = || concat!(env!("CARGO_MANIFEST_DIR"), "/../shared").into();
    std::env::var_os("TILEVAULT_SHARED").map_or_else(beside, PathBuf::from).join("worlds")
}

fn files(ending: &str) -> Vec<String> {
    let all = std::fs::read_dir(folder())
        .expect("shared/worlds is missing")
        .map(|entry| entry.unwrap().file_name());
    let names: Vec<_> =
        all.filter_map(|name| Some(name.to_str()?.strip_suffix(ending)?.to_owned())).collect();
    assert!(names.len() >= 5);
    names
}

fn unzip(name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(std::fs::File::open(folder().join(name)).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

fn read_world(name: &str) -> Vec<PlainFloor> {
    fn word(input: &mut &[u8]) -> u32 {
        u32::from_le_bytes(input.split_off(..4).unwrap().try_into().unwrap())
    }
    let bytes = unzip(&format!("{name}.world.gz"));
    let input = &mut bytes.strip_prefix(b"WRLD").unwrap();
    let layer = |input: &mut &[u8]| {
        let (z, width, height) = (word(input) as i32, word(input), word(input));
        let tiles = (0..width * height).map(|_| word(input)).collect();
        (z, PlainLayer { name: String::new(), tiles: Tiles::Dense { width, height, tiles } })
    };
    let floors = (0..word(input)).map(|index| {
        let length = word(input) as usize;
        let (id, background) =
            (String::from_utf8(input.split_off(..length).unwrap().to_vec()).unwrap(), word(input));
        PlainFloor {
            id,
            background,
            active: index % 4 == 0,
            layers: (0..word(input)).map(|_| layer(input)).collect(),
        }
    });
    floors.collect()
}

fn cell(floors: &mut [PlainFloor], floor: usize, z: i32, (x, y): (i32, i32)) -> &mut u32 {
    let Tiles::Dense { width, tiles, .. } = &mut floors[floor].layers.get_mut(&z).unwrap().tiles else {
        panic!()
    };
    &mut tiles[y as usize * *width as usize + x as usize]
}

fn size(layer: &PlainLayer) -> (u32, u32) {
    let Tiles::Dense { width, height, .. } = layer.tiles else { panic!() };
    (width, height)
}

#[test]
#[ignore = "needs shared/"]
fn every_world_stands_alone_at_every_level() {
    for name in files(".world.gz") {
        let (floors, world) = (read_world(&name), World::new());
        world.add_floors(&floors);
        for level in LEVELS {
            let (save, other) = (world.save(level), World::new());
            other.load(&save);
            assert!(other.floors() == floors && other.save(level) == save, "{name} at level {level}");
        }
    }
}

#[test]
#[ignore = "needs shared/"]
fn every_edit_list_round_trips_into_a_fresh_world_and_over_other_edits() {
    for name in files(".edits.gz") {
        let mut floors = read_world(name.rsplit_once('.').unwrap().0);
        let world = World::shipped(|world| world.add_floors(&floors));
        let baseline = world.snapshot();
        for line in String::from_utf8(unzip(&format!("{name}.edits.gz"))).unwrap().lines() {
            let [id, z, x, y, tile] = Vec::from_iter(line.split('\t'))[..] else { panic!("{line}") };
            let (z, place, tile) =
                (z.parse().unwrap(), (x.parse().unwrap(), y.parse().unwrap()), tile.parse().unwrap());
            world.set(id, z, place, tile);
            let floor = floors.iter().position(|floor| floor.id == id).unwrap();
            *cell(&mut floors, floor, z, place) = tile;
        }
        for level in LEVELS {
            let (save, played) = (world.save(level), World::starting_from(&baseline));
            for floor in &floors {
                floor
                    .layers
                    .keys()
                    .for_each(|z| ok!(tv_layer_fill(played.layer(&floor.id, *z), 2, 2, 20, 20, 12345)));
            }
            for other in [World::starting_from(&baseline), played] {
                assert_eq!(other.load(&save).notes(), []);
                assert!(other.floors() == floors && other.save(level) == save, "{name} at level {level}");
            }
        }
    }
}

#[test]
#[ignore = "needs shared/"]
fn edits_to_every_layer_survive_each_games_update_and_its_rollback() {
    for name in files(".old.world.gz") {
        let (mut played, mut expected) = (read_world(&format!("{name}.old")), read_world(&name));
        let [old, new] = [&played, &expected].map(|floors| World::shipped(|world| world.add_floors(floors)));
        let (mut random, mut homeless) = (fastrand::Rng::with_seed(6), 0);
        for floor in 0..played.len() {
            let id = played[floor].id.clone();
            for (z, (width, height)) in
                Vec::from_iter(played[floor].layers.iter().map(|(z, layer)| (*z, size(layer))))
            {
                let target = expected
                    .iter()
                    .position(|new| new.id == id && new.layers.get(&z).map(size) == Some((width, height)));
                let places = (0..20).map(|_| (random.i32(0..width as i32), random.i32(0..height as i32)));
                for (index, place) in std::collections::BTreeSet::from_iter(places).into_iter().enumerate() {
                    // Every other edit is the very tile that the update brings, where that is a change.
                    let shipped = *cell(&mut played, floor, z, place);
                    let coming = target
                        .map(|target| *cell(&mut expected, target, z, place))
                        .filter(|tile| *tile != shipped && index % 2 == 0);
                    let tile = coming.unwrap_or(shipped ^ random.u32(1..64));
                    old.set(&id, z, place, tile);
                    *cell(&mut played, floor, z, place) = tile;
                    match target {
                        Some(target) => *cell(&mut expected, target, z, place) = tile,
                        None => homeless += 1,
                    }
                }
            }
        }
        let before = old.save(TV_LEVEL_LOW);
        for level in LEVELS {
            let notes = new.load(&old.save(level)).notes();
            let aside: u64 =
                notes.iter().filter(|note| note.code == TV_NOTE_SET_ASIDE).map(|note| note.count).sum();
            assert!(new.floors() == expected && aside == homeless, "{name} at level {level}");
            ok!(tv_world_reset(old.0));
            old.load(&new.save(level));
            assert!(old.floors() == played && old.save(TV_LEVEL_LOW) == before, "{name} at level {level}");
        }
    }
}
