//! A generated world: 5,000 explored regions, with rooms dug in 50, beside games that store regions through zstd.

use crate::api::{World, check, get};
use crate::measure::{allocated, race, time};
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration};
use crate::worlds::terrain_tile;
use crate::zstd::{Packer, Setting};
use std::hint::black_box;
use tilevault::*;

pub const SIDE: u32 = 32;
const REGIONS: usize = 5000;
const ROOMS: usize = 50;
const FLOOR_TILE: u32 = 0;

/// A region's top left cell. They fill a band around the origin, row by row.
pub fn corner(region: usize) -> (i32, i32) {
    ((region as i32 % 100 - 50) * SIDE as i32, (region as i32 / 100 - 25) * SIDE as i32)
}

pub fn generate(region: usize) -> Vec<u32> {
    let (left, top) = corner(region);
    (0..(SIDE * SIDE) as i32)
        .map(|at| terrain_tile(left + at % SIDE as i32, top + at / SIDE as i32))
        .collect()
}

/// The regions with a room of 20×10, each with the room's place in it.
fn rooms() -> Vec<(usize, i32, i32)> {
    let mut random = fastrand::Rng::with_seed(7);
    let room = |index| {
        (index * (REGIONS / ROOMS) + random.usize(..REGIONS / ROOMS), random.i32(0..=12), random.i32(0..=22))
    };
    (0..ROOMS).map(room).collect()
}

pub struct Explorer {
    pub world: World,
    pub layer: u64,
}

impl Explorer {
    /// With no `keep`, the layer is a sparse one.
    pub fn new(keep: Option<u32>) -> Self {
        let world = World::new();
        let floor = get(|out| unsafe { tv_floor_create(world.0, c"overworld".as_ptr(), out) });
        let layer = get(|out| match keep {
            Some(keep) => unsafe { tv_layer_create_generated(floor, 0, keep, out) },
            None => unsafe { tv_layer_create_sparse(floor, 0, u32::MAX, out) },
        });
        Self { world, layer }
    }

    pub fn supply(&self, region: usize, tiles: &[u32]) {
        let (x, y) = corner(region);
        check(unsafe { tv_layer_supply(self.layer, x, y, SIDE, SIDE, tiles.as_ptr(), 0) });
    }

    pub fn write(&self, region: usize, tiles: &[u32]) {
        let (x, y) = corner(region);
        check(unsafe { tv_layer_write(self.layer, x, y, SIDE, SIDE, tiles.as_ptr(), 0) });
    }

    pub fn evict(&self, region: usize) {
        let (x, y) = corner(region);
        check(tv_layer_evict(self.layer, x, y, SIDE, SIDE));
    }

    /// Supplies two entities in each region as well. Beyond `terrain`, its regions repeat.
    fn explore(&self, terrain: &[Vec<u32>], regions: usize) {
        let mut info: tv_type_info = unsafe { std::mem::zeroed() };
        (info.key, info.size) = (c"position".as_ptr(), 8);
        let mut position = 0;
        if unsafe { tv_type_find(self.world.0, info.key, &mut position) } != TV_OK {
            position = get(|out| unsafe { tv_type_register(self.world.0, &info, out) });
        }
        for region in 0..regions {
            self.supply(region, &terrain[region % terrain.len()]);
            for kind in ["tree", "chest"] {
                let [cluster, key] = [format!("{region}\0"), format!("{kind} {region}\0")];
                let entity = get(|out| unsafe {
                    tv_entity_supply(self.world.0, cluster.as_ptr().cast(), key.as_ptr().cast(), out)
                });
                let at = <[i32; 2]>::from(corner(region));
                check(unsafe { tv_component_supply(position, entity, at.as_ptr().cast(), size_of_val(&at)) });
            }
        }
    }

    fn played(keep: u32, terrain: &[Vec<u32>], regions: usize) -> Self {
        let explorer = Self::new(Some(keep));
        explorer.explore(terrain, regions);
        for (region, x, y) in rooms() {
            let (left, top) = corner(region);
            check(tv_layer_fill(explorer.layer, left + x, top + y, 20, 10, FLOOR_TILE));
        }
        explorer
    }
}

pub fn generated(report: &mut Report) {
    let terrain = Vec::from_iter((0..REGIONS).map(generate));
    saves(&terrain, report);
    calls(&terrain, report);

    let before = allocated();
    let explorer = Explorer::played(TV_KEEP_EDITS, &terrain, REGIONS);
    for region in 0..REGIONS {
        explorer.evict(region);
        check(unsafe { tv_cluster_evict(explorer.world.0, format!("{region}\0").as_ptr().cast()) });
    }
    report.target(
        "KB of a generated world once all is evicted",
        AtMost(1000.0),
        (allocated() - before) as f64 / 1e3,
    );
}

/// The bytes of these regions through zstd -3, each with eight for its place, and the time to make them.
fn by_region<'a>(regions: impl Iterator<Item = &'a Vec<u32>> + Clone) -> [String; 2] {
    let mut packer = Packer::new(Setting { level: 3, long_matching: false }, regions.clone().next().unwrap());
    let mut size = 0;
    let [seconds] = race([&mut || time(|| size = regions.clone().map(|tiles| 8 + packer.pack(tiles)).sum())]);
    [bytes(size), duration(seconds)]
}

fn saves(terrain: &[Vec<u32>], report: &mut Report) {
    let mut table = Table::new("5,000 explored regions, with rooms dug in 50", "How | Bytes | Save | Load");
    let mut played = terrain.to_vec();
    for (region, x, y) in rooms() {
        let rows = played[region].chunks_mut(SIDE as usize).skip(y as usize).take(10);
        rows.for_each(|row| row[x as usize..][..20].fill(FLOOR_TILE));
    }
    let edited = rooms().into_iter().map(|(region, ..)| &played[region]);
    table
        .row("Each explored region through zstd -3", by_region(played.iter()).into_iter().chain(["".into()]));
    table.row("Each edited region through zstd -3", by_region(edited).into_iter().chain(["".into()]));

    let mut growth = 0f64;
    for (keep, name, goal) in
        [(TV_KEEP_EDITS, "`TV_KEEP_EDITS`", 2.0), (TV_KEEP_SQUARES, "`TV_KEEP_SQUARES`", 12.0)]
    {
        let worlds = [REGIONS, 10 * REGIONS].map(|regions| Explorer::played(keep, terrain, regions));
        for (level, level_name) in [(TV_LEVEL_LOW, "LOW"), (TV_LEVEL_HIGH, "HIGH")] {
            let saves =
                worlds.each_ref().map(|played| played.world.save(level, &mut vec![0; 1 << 20]).to_vec());
            let mut savers = worlds.each_ref().map(|played| {
                let mut buffer = vec![0; 1 << 20];
                move || time(|| played.world.save(level, &mut buffer).len())
            });
            // A game loads at its start, before it has supplied anything.
            let mut loaders = saves.each_ref().map(|save| {
                move || {
                    let world = World::new();
                    time(|| world.load(save))
                }
            });
            let saving = race(savers.each_mut().map(|runner| runner as _));
            let loading = race(loaders.each_mut().map(|runner| runner as _));
            growth = growth.max(saving[1] / saving[0]).max(loading[1] / loading[0]);
            table.row(
                &format!("{name} at {level_name}"),
                [bytes(saves[0].len()), duration(saving[0]), duration(loading[0])],
            );
            if level == TV_LEVEL_HIGH {
                report.target(
                    &format!("KB of the generated world with {name}"),
                    AtMost(goal),
                    saves[0].len() as f64 / 1e3,
                );
            }
        }
    }
    report.target("Time to save and load with ten times as much explored, worst", AtMost(1.5), growth);
    report.add(table);
}

fn calls(terrain: &[Vec<u32>], report: &mut Report) {
    const NEARBY: usize = 400;
    let mut table =
        Table::new("Calls on a generated layer", "Call | Sparse layer | `TV_KEEP_EDITS` | `TV_KEEP_SQUARES`");
    let kinds = [None, Some(TV_KEEP_EDITS), Some(TV_KEEP_SQUARES)];
    let hand_over = |explorer: &Explorer, keep: Option<u32>| {
        let give = if keep.is_some() { Explorer::supply } else { Explorer::write };
        (0..NEARBY).for_each(|region| give(explorer, region, &terrain[region]));
    };
    let mut suppliers = kinds.map(|keep| {
        move || {
            let explorer = Explorer::new(keep);
            time(|| hand_over(&explorer, keep)) / NEARBY as f64
        }
    });
    let supplying = race(suppliers.each_mut().map(|runner| runner as _));

    // The player has dug a room in every fourth region, and goes on working in those.
    let mut random = fastrand::Rng::with_seed(8);
    let mut cell_in = |region: usize, width, height| {
        (corner(region).0 + random.i32(0..width), corner(region).1 + random.i32(0..height))
    };
    let anywhere = Vec::from_iter((0..4096).map(|index| cell_in(index * 7 % 64, 32, 32)));
    let in_rooms = Vec::from_iter((0..4096).map(|index| cell_in(index * 28 % 64, 20, 10)));
    let explorers = kinds.map(|keep| {
        let explorer = Explorer::new(keep);
        hand_over(&explorer, keep);
        for (x, y) in (0..64).step_by(4).map(corner) {
            check(tv_layer_fill(explorer.layer, x, y, 20, 10, 99));
        }
        explorer
    });
    let mut getters = explorers.each_ref().map(|Explorer { layer, .. }| {
        let get_one =
            |(x, y): &(i32, i32)| _ = black_box(get(|out| unsafe { tv_layer_get(*layer, *x, *y, out) }));
        let cells = &anywhere;
        move || time(|| cells.iter().for_each(get_one)) / cells.len() as f64
    });
    let mut setters = explorers.each_ref().map(|Explorer { layer, .. }| {
        let (cells, mut tile) = (&in_rooms, 100);
        move || {
            tile += 1;
            time(|| cells.iter().for_each(|(x, y)| check(tv_layer_set(*layer, *x, *y, tile))))
                / cells.len() as f64
        }
    });
    let getting = race(getters.each_mut().map(|runner| runner as _));
    let setting = race(setters.each_mut().map(|runner| runner as _));

    let mut diggers = kinds.map(|keep| {
        move || {
            let explorer = Explorer::new(keep);
            hand_over(&explorer, keep);
            let cells =
                (0..64).map(corner).flat_map(|(x, y)| (0..200).map(move |at| (x + at % 20, y + at / 20)));
            time(|| cells.for_each(|(x, y)| check(tv_layer_set(explorer.layer, x, y, 99)))) / (64.0 * 200.0)
        }
    });
    let digging = race(diggers.each_mut().map(|runner| runner as _));
    let calls = [
        ("Supplying or writing a region", supplying),
        ("Getting a cell", getting),
        ("Setting an edited cell", setting),
        ("A cell's first edit", digging),
    ];
    for (call, times) in calls {
        table.row(call, times.map(duration));
        report.target(
            &format!("{call}, generated to sparse, worst"),
            AtMost(1.5),
            times[1].max(times[2]) / times[0],
        );
    }
    report.add(table);
}
