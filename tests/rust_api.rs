//! What is particular to the Rust API. The C API is a layer over it, so `tests/api` covers the behaviour of both.
#![forbid(unsafe_code)]

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use tilevault::*;

fn shipped_world() -> (World, Layer) {
    let world = World::new().unwrap();
    let rock = world.create_floor("cave").unwrap().create_layer(0, 40, 40).unwrap();
    world.set_baseline(&world.snapshot().unwrap()).unwrap();
    (world, rock)
}

fn kind<T>(result: Result<T>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

#[test]
fn a_save_goes_through_any_writer_and_reader() {
    let (world, rock) = shipped_world();
    rock.set(1, 2, 3).unwrap();
    let mut written = Vec::new();
    world.save_to(&mut written, Level::High).unwrap();
    assert_eq!(written, world.save(Level::High).unwrap());

    world.reset().unwrap();
    let (start, end) = written.split_at(7);
    world.load_from(start.chain(end), &LoadOptions::new()).unwrap();
    assert_eq!(Vec::from_iter(rock.cells().unwrap()), [Cell { x: 1, y: 2, tile: 3 }]);
}

#[test]
fn a_part_whose_writer_fails_is_not_unloaded() {
    struct FullDisk;
    impl Write for FullDisk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Err(io::ErrorKind::StorageFull.into())
        }
    }
    let (world, _) = shipped_world();
    let bat = world.create_entity("cave").unwrap();
    let part = SaveOptions::new(Level::Low).kind(SaveKind::Clusters).clusters(["cave"]).unload();
    assert_eq!(kind(world.save_to(FullDisk, part)), Some(ErrorKind::DiskFull));
    assert_eq!(world.presence(bat).unwrap(), Presence::Loaded);
}

#[test]
fn floors_and_layers_are_stale_once_their_world_is_dropped() {
    let (world, rock) = shipped_world();
    rock.set(0, 0, 5).unwrap();
    let snapshot = world.snapshot().unwrap();
    drop(world);
    let _next = shipped_world();
    assert_eq!(kind(rock.get(0, 0)), Some(ErrorKind::StaleHandle));
    assert_eq!(snapshot.floor("cave").unwrap().layer(0).unwrap().get(0, 0), Some(5));
}

#[test]
fn a_slice_that_is_too_short_is_refused() {
    let (world, rock) = shipped_world();
    let before = world.hash().unwrap();
    assert!(rock.write(Rect::new(0, 0, 3, 3), &[1u32; 8]).is_err());
    assert!(rock.read_strided(Rect::new(0, 0, 2, 2), &mut [0u8; 5], 4).is_err());
    let health = world.register::<u16>("health").unwrap();
    assert_eq!(world.hash().unwrap(), before);
    let bats = world.create_entities("cave", 3).unwrap();
    assert!(health.write(&bats, &[1, 2]).is_err());
    assert!(!health.exists(bats[0]).unwrap());
}

#[test]
fn typed_components_lists_and_events_survive_a_save() {
    let (world, _) = shipped_world();
    let position = world.register::<[f32; 2]>("position").unwrap();
    let path = world.register_type(TypeInfo::list_of::<u16>("path")).unwrap().typed_list::<u16>().unwrap();
    let noise = world.register::<u32>("noise").unwrap();
    noise.subscribe("guard").unwrap();
    let bat = world.create_entity("cave").unwrap();
    position.set(bat, [1.5, -2.0]).unwrap();
    path.set(bat, &[4, 5, 6]).unwrap();
    noise.send(80).unwrap();

    let save = world.save(Level::Low).unwrap();
    world.reset().unwrap();
    world.load(&save).unwrap();
    assert_eq!(position.get(bat).unwrap(), [1.5, -2.0]);
    assert_eq!(path.get(bat).unwrap(), [4, 5, 6]);
    assert_eq!([noise.receive("guard").unwrap(), noise.receive("guard").unwrap()], [Some(80), None]);
    assert_eq!(kind(position.typed::<u8>()), Some(ErrorKind::WrongType));
}

#[test]
fn a_closure_migrates_old_values() {
    let (old, _) = shipped_world();
    let bat = old.create_entity("cave").unwrap();
    old.register::<u8>("health").unwrap().set(bat, 9).unwrap();

    let (new, _) = shipped_world();
    let widened = TypeInfo::of::<u32>("health")
        .version(1)
        .migrate(|stored, out| out.put(u32::from(stored.bytes[0]) * 100));
    let health = new.register_type(widened).unwrap().typed::<u32>().unwrap();
    new.load(&old.save(Level::Low).unwrap()).unwrap();
    assert_eq!(health.get(bat).unwrap(), 900);
}

#[test]
fn a_section_that_fails_to_load_refuses_the_load() {
    let (world, rock) = shipped_world();
    let reads_too_much = SectionInfo::new("hero")
        .callbacks(|_, out, _| out.put(1u8), |_, input, _| input.get::<u64>().map(|_| ()));
    world.register_section(reads_too_much).unwrap();
    let save = world.save(Level::Low).unwrap();
    rock.set(0, 0, 2).unwrap();
    assert_eq!(kind(world.load(&save)), Some(ErrorKind::Refused));
    assert_eq!(rock.get(0, 0).unwrap(), 2);
}

#[test]
fn a_hook_calls_back_in_and_is_dropped_when_it_is_removed() {
    let (world, _) = shipped_world();
    let runs = Arc::new(AtomicU32::new(0));
    let counted = runs.clone();
    let stamp = move |world: &World, _: &HookInfo| {
        world.set_variable("saves", i64::from(counted.fetch_add(1, SeqCst) + 1))
    };
    let hook = world.add_hook(&[Moment::BeforeSave], stamp).unwrap();
    let save = world.save(Level::Low).unwrap();
    world.remove_hook(hook).unwrap();
    assert_eq!(Arc::strong_count(&runs), 1);

    world.reset().unwrap();
    world.load(&save).unwrap();
    assert_eq!(world.variable::<i64>("saves").unwrap(), 1);
    assert_eq!(kind(world.variable::<bool>("saves")), Some(ErrorKind::WrongType));
    assert_eq!(world.variable::<i64>("gold").optional().unwrap(), None);
}

#[test]
fn names_that_c_could_not_read_are_refused() {
    let (world, _) = shipped_world();
    assert_eq!(kind(world.create_floor("a\0b")), Some(ErrorKind::InvalidArgument));
    assert_eq!(kind(world.set_variable("name", "a\0b")), Some(ErrorKind::InvalidArgument));
    assert_eq!(kind(world.create_floor(&"a".repeat(limits::MAX_NAME_BYTES + 1))), Some(ErrorKind::TooLarge));
}

#[test]
fn threads_share_a_world_by_reference() {
    let (world, rock) = shipped_world();
    std::thread::scope(|scope| {
        for y in 0..4 {
            let world = &world;
            scope.spawn(move || {
                for x in 0..40 {
                    rock.set(x, y, 1).unwrap();
                    world.add_to_int("dug", 1).unwrap();
                    world.snapshot().unwrap().save(Level::Low).unwrap();
                }
            });
        }
    });
    assert_eq!((rock.count().unwrap(), world.variable::<i64>("dug").unwrap()), (160, 160));
}

#[test]
fn a_program_that_imports_everything_keeps_its_own_results() {
    let parsed: Result<u8, std::num::ParseIntError> = "7".parse();
    assert_eq!(parsed.into_iter().map(Ok::<u8, ()>).map(Result::unwrap).sum::<u8>(), 7);
}

#[test]
fn defaults_need_fields_and_the_size_of_a_value() {
    let world = World::new().unwrap();
    let hp = || TypeInfo::of::<i32>("stats").field(Field::new("hp", FieldKind::I32, 0));
    let empty_array = TypeInfo::of::<i32>("stats").field(Field::new("hp", FieldKind::I32, 0).count(0));
    for info in [
        hp().defaults(&1u8),
        hp().default_bytes(&[0; 5]),
        TypeInfo::of::<i32>("stats").defaults(&1i32),
        empty_array,
    ] {
        assert_eq!(kind(world.register_type(info)), Some(ErrorKind::InvalidArgument));
    }
    assert_eq!(kind(world.register_type(hp().defaults(&1i32))), None);
}

#[test]
fn another_thread_reads_a_snapshots_rectangles_and_components() -> Result {
    let (world, rock) = shipped_world();
    let health = world.register::<u16>("health")?;
    let (bat, door) = (world.create_entity("cave")?, world.create_keyed_entity("cave", "door")?);
    health.set(bat, 3)?;
    rock.set(17, 2, 7)?;
    world.set_variable("gold", 12)?;
    world.set_entity_enabled(door, false)?;
    let snapshot = world.snapshot()?;
    rock.clear()?;
    world.destroy_entities(&[bat, door])?;

    let draw = move || {
        let (mut tiles, mut values) = ([9u8; 4], [0u16; 2]);
        snapshot.floor("cave").unwrap().layer(0).unwrap().read(Rect::new(16, 1, 2, 2), &mut tiles)?;
        assert_eq!((tiles, snapshot.variable::<i64>("gold")?), ([0, 0, 0, 7], 12));
        assert_eq!((snapshot.find_entity("door")?, snapshot.is_entity_enabled(door)?), (door, false));
        assert_eq!((snapshot.loaded_entities(None)?.len(), snapshot.presence(bat)), (2, Presence::Loaded));

        let health = snapshot.find_type("health")?;
        assert_eq!((health.get::<u16>(bat)?, health.get_bytes(bat)?), (3, &[3, 0][..]));
        assert_eq!((health.exists(door)?, health.is_enabled(bat)?), (false, true));
        health.read(&[bat, bat], &mut values)?;
        assert_eq!((values, health.entities(None)?), ([3, 3], vec![bat]));
        assert_eq!(kind(health.get::<u32>(bat)), Some(ErrorKind::WrongType));
        assert_eq!(kind(health.read(&[bat], &mut values)), Some(ErrorKind::InvalidArgument));
        assert_eq!(kind(snapshot.find_type("mana")), Some(ErrorKind::NotFound));
        Ok(())
    };
    std::thread::spawn(draw).join().unwrap()
}

#[test]
fn a_hash_does_not_depend_on_when_the_world_was_last_hashed() -> Result {
    let world = World::new()?;
    let rock = world.create_floor("cave")?.create_layer(0, 200, 200)?;
    let health = world.register::<u16>("health")?;
    let create = |number| world.create_keyed_entity("cave", &format!("bat {number}"));
    let bats = (0..300).map(create).collect::<Result<Vec<_>>>()?;
    let (mut random, mut held) = (fastrand::Rng::with_seed(1), Vec::new());
    for edits in [1, 2, 1, 90, 3, 20, 1].repeat(10) {
        for _ in 0..edits {
            let bat = bats[random.usize(..bats.len())];
            match random.u8(..5) {
                0 => _ = rock.set(random.i32(0..200), random.i32(0..200), random.u32(..3))?,
                1 => world.set_entity_enabled(bat, random.bool())?,
                2 => held.push(world.snapshot()?),
                _ => health.set(bat, random.u16(..))?,
            }
        }
        let fresh = World::new()?;
        fresh.load(&world.save(Level::Low)?)?;
        assert_eq!(world.hash()?, fresh.hash()?);
    }
    Ok(())
}
