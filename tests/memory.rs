//! Bulk calls, saves and loads with less and less memory than they need. An abort here is a failure.
//!
//! The allocator refuses what would take a thread past its allowance, so each run meets the same limits.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use tilevault::*;

/// The header promises a status as long as this much is left.
const LEAST: isize = 2 << 20;

thread_local! {
    static ALLOWANCE: Cell<Option<isize>> = const { Cell::new(None) };
}

struct Rationed;

#[global_allocator]
static ALLOCATOR: Rationed = Rationed;

fn grant(bytes: isize) -> bool {
    let left = ALLOWANCE.get().map(|left| left - bytes);
    let is_granted = left.is_none_or(|left| left >= 0);
    if is_granted {
        ALLOWANCE.set(left);
    }
    is_granted
}

// SAFETY: every call that is not refused goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if grant(layout.size() as isize) { unsafe { System.alloc(layout) } } else { std::ptr::null_mut() }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        grant(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let is_granted = grant(size as isize - layout.size() as isize);
        if is_granted { unsafe { System.realloc(block, layout, size) } } else { std::ptr::null_mut() }
    }
}

/// Repeats a call with more and more memory until it succeeds, and gives its result. It must fail at least once, and
/// no failure may change the world. A snapshot is held, so whatever the call changes has to be copied.
#[track_caller]
fn starve<R>(world: &World, mut call: impl FnMut() -> Result<R>) -> R {
    let before = world.snapshot().unwrap();
    with_less_memory_first(|| {
        let result = call();
        ALLOWANCE.set(None);
        assert!(result.is_ok() || world.hash().unwrap() == before.hash());
        result
    })
}

/// Like [`starve`], with no other call on the world.
#[track_caller]
fn with_less_memory_first<R>(mut call: impl FnMut() -> Result<R>) -> R {
    let mut allowance = LEAST;
    loop {
        ALLOWANCE.set(Some(allowance));
        let result = call();
        ALLOWANCE.set(None);
        match result {
            Ok(result) => {
                assert!(allowance > LEAST, "the call is too small to lack memory");
                return result;
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfMemory, "{error}"),
        }
        allowance += allowance / 4;
    }
}

fn noise(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(length as u64).fill(&mut bytes);
    bytes
}

fn ship(world: &World) -> Result {
    world.set_baseline(&world.snapshot()?)
}

/// Saves at these levels, and loads each save in place of the baseline or of nothing. Then it does so with a patch.
#[track_caller]
fn starve_saves_and_loads(world: &World, start: &Snapshot, levels: &[Level]) -> Result {
    let hash = world.hash()?;
    for level in levels {
        let save = starve(world, || world.save(*level));
        world.restore(start)?;
        starve(world, || world.load(&save));
        assert_eq!(world.hash()?, hash);
    }
    let end = world.snapshot()?;
    let patch = starve(world, || start.patch_to(&end, Level::Low));
    world.restore(start)?;
    starve(world, || world.apply_patch(&patch));
    assert_eq!(world.hash()?, hash);
    Ok(())
}

fn cave_alone() -> SaveOptions {
    SaveOptions::new(Level::Low).kind(SaveKind::Clusters).clusters(["cave"])
}

const QUICK: &[Level] = &[Level::None, Level::Low];

#[test]
fn large_sections_variables_and_events() -> Result {
    let (world, bytes) = (World::new()?, noise(5 << 20));
    let (start, news) = (world.snapshot()?, world.register_type(TypeInfo::list_of::<u8>("news"))?);
    news.subscribe("reader")?;
    starve(&world, || world.set_section("map", 0, &bytes));
    starve_saves_and_loads(&world, &start, &[Level::None, Level::Low, Level::High])?;
    world.restore(&start)?;
    world.set_variable("blob", &bytes[..])?;
    starve_saves_and_loads(&world, &start, QUICK)?;
    world.restore(&start)?;
    starve(&world, || news.send_bytes(&bytes));
    starve_saves_and_loads(&world, &start, QUICK)
}

#[test]
fn many_variables() -> Result {
    let world = World::new()?;
    let start = world.snapshot()?;
    (0..70_000).try_for_each(|number| world.set_variable(&format!("chest {number} is open"), number))?;
    starve_saves_and_loads(&world, &start, &[Level::Low])
}

#[test]
fn many_entities() -> Result {
    let world = World::new()?;
    let (start, health) = (world.snapshot()?, world.register::<u64>("health")?);
    let all = starve(&world, || world.create_entities("cave", 600_000));
    let mut values = Vec::from_iter(0..all.len() as u64);
    starve(&world, || health.write(&all, &values));
    starve(&world, || health.read(&all, &mut values));
    assert_eq!(starve(&world, || health.entities(None)), all);
    starve(&world, || world.loaded_entities(None));
    starve_saves_and_loads(&world, &start, QUICK)
}

#[test]
fn edits_to_many_shipped_entities() -> Result {
    let world = World::new()?;
    let body = world.register::<[u64; 8]>("body")?;
    let all = world.create_entities("cave", 100_000)?;
    body.write(&all, &vec![[1; 8]; all.len()])?;
    ship(&world)?;
    let (start, every) = (world.snapshot()?, |step| Vec::from_iter(all.iter().copied().step_by(step)));
    world.set_tracking_limit(2)?;
    for some in [every(256), every(2)] {
        let values = vec![[some.len() as u64; 8]; some.len()];
        starve(&world, || body.write(&some, &values));
    }
    starve_saves_and_loads(&world, &start, QUICK)?;
    let part = starve(&world, || world.save(cave_alone()));
    starve(&world, || world.load_with(&part, &LoadOptions::new().replace()));
    starve(&world, || world.load_with(&part, &LoadOptions::new().fresh_ids(None)));
    let (first, second) = (every(256), &all[1..]);
    starve(&world, || body.remove_column(&first));
    starve(&world, || world.destroy_entities(second));
    Ok(())
}

#[test]
fn many_entities_with_keys() -> Result {
    let world = World::new()?;
    let (start, body) = (world.snapshot()?, world.register::<[u64; 8]>("body")?);
    let all = (0..50_000).map(|number| world.create_keyed_entity("cave", &format!("cave#{number}")));
    let all = all.collect::<Result<Vec<_>>>()?;
    let values = vec![[1; 8]; all.len()];
    starve(&world, || body.write(&all, &values));
    starve_saves_and_loads(&world, &start, QUICK)?;
    ship(&world)?;
    let (start, values) = (world.snapshot()?, vec![[2; 8]; all.len()]);
    body.write(&all[1..], &values[1..])?;
    starve_saves_and_loads(&world, &start, &[Level::Low])?;
    let part = starve(&world, || world.save(cave_alone()));
    starve(&world, || world.load_with(&part, &LoadOptions::new().replace()));
    Ok(())
}

#[test]
fn large_layers() -> Result {
    const SIDE: u32 = 1280;
    let (world, all) = (World::new()?, Rect::new(0, 0, SIDE, SIDE));
    let layer = world.create_floor("cave")?.create_layer(0, SIDE, SIDE)?;
    let (start, mut tiles) = (world.snapshot()?, noise((SIDE * SIDE) as usize));
    starve(&world, || layer.write(all, &tiles));
    starve_saves_and_loads(&world, &start, QUICK)?;
    ship(&world)?;
    let start = world.snapshot()?;
    tiles.iter_mut().step_by(3).for_each(|tile| *tile ^= 1);
    starve(&world, || layer.write(all, &tiles));
    starve_saves_and_loads(&world, &start, QUICK)?;

    let (updated, save) = (World::new()?, world.save(Level::Low)?);
    let new_layer = updated.create_floor("cave")?.create_layer(0, SIDE, SIDE)?;
    new_layer.fill(all, 300)?;
    ship(&updated)?;
    starve(&updated, || updated.load(&save));
    assert_eq!([new_layer.get(0, 0)?, new_layer.get(1, 0)?], [tiles[0].into(), 300]);
    Ok(())
}

#[test]
fn a_large_layer_at_the_high_level() -> Result {
    const SIDE: u32 = 1024;
    let world = World::new()?;
    let layer = world.create_floor("cave")?.create_layer(0, SIDE, SIDE)?;
    let start = world.snapshot()?;
    layer.write(Rect::new(0, 0, SIDE, SIDE), &Vec::from_iter((0..SIDE * SIDE).map(|cell| cell % 7)))?;
    starve_saves_and_loads(&world, &start, &[Level::High])
}

#[test]
fn many_scattered_cells() -> Result {
    let world = World::new()?;
    let layer = world.create_floor("cave")?.create_sparse_layer(0, 0)?;
    let start = world.snapshot()?;
    (0..60_000).try_for_each(|cell| layer.set(cell % 300 * 16, cell / 300 * 16, 1).map(drop))?;
    starve_saves_and_loads(&world, &start, &[Level::None, Level::Low])
}

#[test]
fn a_migration_to_larger_components() -> Result {
    let (old, new) = (World::new()?, World::new()?);
    let all = old.create_entities("cave", 20_000)?;
    old.register::<u8>("body")?.write(&all, &vec![1; all.len()])?;
    let save = old.save(Level::Low)?;
    new.register_type(
        TypeInfo::of::<[u8; 256]>("body").version(1).migrate(|old, new| new.put([old.bytes[0]; 256])),
    )?;
    starve(&new, || new.load(&save));
    assert_eq!(new.find_type("body")?.get_bytes(all[0])?, [1; 256]);
    Ok(())
}

#[test]
fn much_terrain() -> Result {
    let (world, area) = (World::new()?, Rect::new(0, 0, 1024, 1024));
    let land = world.create_floor("land")?.create_generated_layer(0, Keep::Edits)?;
    let mut tiles = Vec::from_iter(noise(1 << 20).into_iter().map(u32::from));
    starve(&world, || land.supply(area, &tiles));
    starve(&world, || land.fill(area, 7));
    starve(&world, || land.read(area, &mut tiles));
    let edited = world.snapshot()?;
    starve(&world, || land.check_terrain(area));
    starve(&world, || land.pin(area));
    world.restore(&edited)?;
    starve(&world, || land.revert(area));
    let thin = Rect::new(0, 0, 1 << 20, 2);
    land.supply(thin, &vec![1; 2 << 20])?;
    starve(&world, || land.evict(thin));
    Ok(())
}

#[test]
fn many_generated_entities() -> Result {
    let world = World::new()?;
    let gold = world.register::<[u8; 64]>("gold")?;
    let chests = (0..40_000).map(|index| world.supply_entity("land", &format!("chest {index}")));
    let chests = chests.collect::<Result<Vec<_>>>()?;
    gold.write(&chests, &vec![[1; 64]; chests.len()])?;
    // These calls are the first to need the edits, and then the entities, in their other form.
    let save = with_less_memory_first(|| world.save(Level::Low));
    starve(&world, || world.evict_cluster("land"));
    world.load(&save)?;
    assert_eq!(with_less_memory_first(|| world.presence(chests[0])), Presence::Unloaded);
    Ok(())
}

#[test]
fn evicting_frees_what_was_supplied() -> Result {
    let world = World::new()?;
    let land = world.create_floor("land")?.create_generated_layer(0, Keep::Squares)?;
    let (gold, tiles) = (world.register::<u32>("gold")?, Vec::from_iter(0..32 * 32));
    ALLOWANCE.set(Some(isize::MAX / 2));
    for region in 0..1000 {
        let (area, cluster) = (Rect::new(region * 32, region % 7 * 32, 32, 32), format!("region {region}"));
        land.supply(area, &tiles)?;
        gold.supply(world.supply_entity(&cluster, &format!("chest {region}"))?, 5)?;
        world.checkpoint()?;
        land.evict(area)?;
        world.evict_cluster(&cluster)?;
    }
    let held = isize::MAX / 2 - ALLOWANCE.take().unwrap();
    assert!(held < 50_000, "{held} bytes are still held");
    Ok(())
}
