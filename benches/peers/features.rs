//! The time and the memory of each feature, at a usual size and at ten times that.

use crate::measure::{peak_of, time};
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration, figure};
use tilevault::*;

/// It sets up a job of some size, and hands the part that counts to the meter.
type Job = fn(usize, &mut Meter) -> Result;

const JOBS: &[(&str, usize, Job)] = &[
    ("Regions supplied, edited and evicted", 1000, exploring),
    ("Regions with pins, saved and loaded", 1000, pinned_regions),
    ("Regions carried through a shift and a renumbering", 1000, updated_regions),
    ("Generated entities supplied, edited and evicted", 10_000, generated_entities),
    ("Entities loaded into another layout of their fields", 20_000, converting),
    ("Entities moved, saved and loaded", 20_000, moving),
    ("Regions in a store's first save", 1000, first_save),
    ("Regions read back from a store", 1000, reading_back),
    ("Regions reclaimed", 1000, reclaiming),
    ("Regions exported from a store", 1000, exporting),
    ("Saves in a store, copied and listed", 100, listing),
    ("Entities in a catch-up patch, made and applied", 20_000, catching_up),
    ("Steps recorded, loaded and played", 1000, replaying),
    ("KB of a sealed save, saved and loaded", 1000, |count, meter| sealing(count, meter, true)),
    ("The same with no seal", 1000, |count, meter| sealing(count, meter, false)),
    ("Described maps, packed and loaded", 200, describing),
];

/// The best time and the most memory so far.
struct Meter {
    seconds: f64,
    bytes: usize,
}

impl Meter {
    fn run<R>(&mut self, work: impl FnOnce() -> Result<R>) -> Result {
        let bytes = peak_of(|| self.seconds = self.seconds.min(time(|| work().unwrap())));
        self.bytes = self.bytes.max(bytes);
        Ok(())
    }
}

fn region(number: usize) -> Rect {
    Rect::new(64 * (number % 100) as i32, 64 * (number / 100) as i32, 32, 32)
}

/// The number tells one release from another.
fn release(number: u32) -> Result<(World, Layer)> {
    let world = World::new()?;
    world.create_floor("title")?.create_layer(0, number, 1)?;
    let land = world.create_floor("land")?.create_generated_layer(0, Keep::Edits)?;
    world.set_baseline(&world.snapshot()?)?;
    Ok((world, land))
}

/// It digs a room in each region, and pins a corner.
fn explore(land: Layer, count: usize) -> Result {
    (0..count).map(region).zip(2..).try_for_each(|(rect @ Rect { x, y, .. }, tile)| {
        land.supply(rect, &[1; 32 * 32])?;
        land.fill(Rect::new(x + 5, y + 5, 20, 10), tile)?;
        land.pin(Rect::new(x, y, 3, 3))?;
        land.evict(rect)
    })
}

fn explored(count: usize) -> Result<World> {
    let (world, land) = release(1)?;
    explore(land, count).map(|()| world)
}

fn exploring(count: usize, meter: &mut Meter) -> Result {
    let (_world, land) = release(1)?;
    meter.run(|| explore(land, count))
}

fn pinned_regions(count: usize, meter: &mut Meter) -> Result {
    let (world, (other, land)) = (explored(count)?, release(1)?);
    meter.run(|| other.load(&world.save(Level::Low)?).and(land.count()))
}

fn updated_regions(count: usize, meter: &mut Meter) -> Result {
    let (old, (new, _)) = (explored(count)?, release(2)?);
    let (save, mut update) = (old.save(Level::Low)?, Update::new(old.release()?, new.release()?));
    update.add_rule(Rule::new(Action::Shift { x: 3, y: 5, size: None }).floor("land"))?;
    update.add_rule(Rule::new(Action::Renumber { first: 1, count: 20_000, to: 2 }))?;
    new.add_update(&update)?;
    meter.run(|| new.load(&save))
}

fn generated_entities(count: usize, meter: &mut Meter) -> Result {
    let world = World::new()?;
    let gold = world.register::<u32>("gold")?;
    let visit = |cluster: String| {
        for number in 0..10 {
            let chest = world.supply_entity(&cluster, &format!("{cluster} chest {number}"))?;
            gold.supply(chest, 50).and(gold.set(chest, number))?;
        }
        world.evict_cluster(&cluster)
    };
    meter.run(|| (0..count / 10).map(|number| format!("region {number}")).try_for_each(visit))
}

fn with_stats(fields: [&str; 2], count: usize) -> Result<(World, Vec<Entity>)> {
    let world = World::new()?;
    let fields =
        fields.into_iter().zip([0, 4]).map(|(name, offset)| Field::new(name, FieldKind::U32, offset));
    let stats = world.register_type(fields.fold(TypeInfo::of::<[u32; 2]>("stats"), TypeInfo::field))?;
    let entities = world.create_entities("town", count)?;
    stats
        .typed()?
        .write(&entities, &Vec::from_iter((0..count as u32).map(|number| [number % 97, number])))?;
    Ok((world, entities))
}

fn converting(count: usize, meter: &mut Meter) -> Result {
    let save = with_stats(["hp", "speed"], count)?.0.save(Level::Low)?;
    let (next, _) = with_stats(["speed", "hp"], 0)?;
    meter.run(|| next.load(&save))
}

fn moving(count: usize, meter: &mut Meter) -> Result {
    let (world, entities) = with_stats(["hp", "speed"], count)?;
    let mut moves = entities.into_iter().zip(["cellar", "attic", "roof"].into_iter().cycle());
    meter.run(|| {
        moves.try_for_each(|(entity, cluster)| world.set_entity_cluster(entity, cluster))?;
        world.load(&world.save(Level::Low)?)
    })
}

/// Hands over a store in a new file.
fn with_store(work: impl FnOnce(&Store) -> Result) -> Result {
    let folder = tempfile::tempdir().unwrap();
    work(&Store::open(folder.path().join("game.db").to_str().unwrap())?)
}

/// The store has a game with so many regions.
fn with_save(count: usize, work: impl FnOnce(&Store) -> Result) -> Result {
    with_store(|store| {
        explored(count)?.save_store(store, "game", Level::Low)?;
        work(store)
    })
}

fn first_save(count: usize, meter: &mut Meter) -> Result {
    let world = explored(count)?;
    with_store(|store| meter.run(|| world.save_store(store, "game", Level::Low)))
}

fn reading_back(count: usize, meter: &mut Meter) -> Result {
    let (world, land) = release(1)?;
    let visit = |rect| land.supply(rect, &[1; 32 * 32]).and(land.evict(rect));
    with_save(count, |store| {
        world.load_store(store, "game", &LoadOptions::new())?;
        meter.run(|| (0..count).map(region).try_for_each(visit))
    })
}

fn reclaiming(count: usize, meter: &mut Meter) -> Result {
    with_save(count, |store| {
        explored(count / 2)?.save_store(store, "game", Level::Low)?;
        meter.run(|| {
            while !store.reclaim(100)?.is_done {}
            Ok(())
        })
    })
}

fn exporting(count: usize, meter: &mut Meter) -> Result {
    with_save(count, |store| meter.run(|| store.export("game")))
}

fn listing(count: usize, meter: &mut Meter) -> Result {
    let copy = |store: &Store, number| store.copy("game", &format!("backup {number}"));
    with_save(10, |store| {
        meter.run(|| (0..count).try_for_each(|number| copy(store, number)).and(store.list()))
    })
}

fn catching_up(count: usize, meter: &mut Meter) -> Result {
    let (host, client) = (with_stats(["hp", "speed"], count)?.0.snapshot()?, World::new()?);
    meter.run(|| client.apply_patch(&host.catch_up_patch(Level::Low)?))
}

fn replaying(count: usize, meter: &mut Meter) -> Result {
    let (world, entities) = with_stats(["hp", "speed"], 1000)?;
    let (stats, mut recorder) =
        (world.find_type("stats")?.typed::<[u32; 2]>()?, Recorder::in_memory(count, Level::Low)?);
    meter.run(|| {
        for step in 0..count {
            stats.set(entities[step * 7 % entities.len()], [step as u32; 2])?;
            recorder.add(&world.snapshot()?, b"w")?;
        }
        let replay = Replay::load(&world, &recorder.save()?)?;
        (0..count as u64).try_for_each(|step| world.seek_replay(&replay, step))
    })
}

fn sealing(kilobytes: usize, meter: &mut Meter, is_sealed: bool) -> Result {
    let (world, mut noise) = (World::new()?, vec![0; 1000 * kilobytes]);
    fastrand::Rng::with_seed(1).fill(&mut noise);
    world.set_section("noise", 1, &noise)?;
    world.set_seal_key(is_sealed.then(|| SealKey::new([7; SealKey::BYTES])).transpose()?)?;
    meter.run(|| world.load(&world.save(Level::Low)?))
}

fn describing(count: usize, meter: &mut Meter) -> Result {
    let (world, game) = (World::new()?, World::new()?);
    for number in 0..count as i64 {
        let (mut info, mut tileset) = (MapInfo::default(), TilesetInfo::default());
        tileset.tiles.extend((0..50).map(|tile| (tile, [("cost".into(), (number + 1).into())].into())));
        info.tilesets.push((1, tileset.into()));
        world.create_floor(&format!("floor {number}"))?.set_map_info(info)?;
    }
    meter.run(|| game.load_baseline(&world.save(SaveOptions::new(Level::High).with_map_info())?))
}

pub fn features(report: &mut Report) {
    let columns = "Work | Count at 1× | 1× | 10× | Ratio | Most bytes at 1× | At 10× | Ratio";
    let (mut table, mut worst) = (Table::new("Each feature at ten times its usual size", columns), [0f64; 2]);
    for &(name, count, job) in JOBS {
        let mut meters = [(); 2].map(|()| Meter { seconds: f64::MAX, bytes: 0 });
        for _ in 0..5 {
            job(count, &mut meters[0]).and(job(10 * count, &mut meters[1])).unwrap();
        }
        let [usual, tenfold] = meters;
        let ratios = [tenfold.seconds / usual.seconds, tenfold.bytes as f64 / usual.bytes as f64];
        worst = [0, 1].map(|which| worst[which].max(ratios[which]));
        let times = [bytes(count), duration(usual.seconds), duration(tenfold.seconds), figure(ratios[0])];
        table.row(
            name,
            times.into_iter().chain([bytes(usual.bytes), bytes(tenfold.bytes), figure(ratios[1])]),
        );
    }
    report.add(table);
    report.target("Time for a feature at ten times its size, worst", AtMost(15.0), worst[0]);
    report.target("Memory for a feature at ten times its size, worst", AtMost(15.0), worst[1]);
}
