//! A million entities, beside a memcpy of their components, zstd and EnTT; and columns, beside a plain loop.

use crate::api::{World, check, get};
use crate::measure::{race, time};
use crate::native;
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration, figure};
use crate::zstd::{Packer, Setting};
use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tilevault::*;

const COUNT: usize = 1_000_000;

/// Each type's key and size, and that every so-manieth entity has it.
const TYPES: [(&CStr, u32, usize); 4] =
    [(c"position", 12, 1), (c"velocity", 12, 2), (c"health", 8, 3), (c"tag", 0, 10)];

pub fn register(world: &World, key: &CStr, size: u32) -> tv_type {
    let info = tv_type_info {
        struct_size: size_of::<tv_type_info>(),
        key: key.as_ptr(),
        links: null(),
        link_count: 0,
        migrate: None,
        user: null_mut(),
        shape: if size == 0 { TV_SHAPE_TAG } else { TV_SHAPE_FIXED },
        size,
        version: 1,
        reserved: 0,
    };
    get(|out| unsafe { tv_type_register(world.0, &info, out) })
}

fn world_with_types() -> (World, [tv_type; 4]) {
    let world = World::new();
    let types = TYPES.map(|(key, size, _)| register(&world, key, size));
    (world, types)
}

/// Positions lie anywhere on a few floors, half of the movers stand still, and most are in full health.
fn push_value(key: &CStr, random: &mut fastrand::Rng, words: &mut Vec<u32>) {
    match key.to_bytes() {
        b"position" => words
            .extend([random.f32() * 4096.0, random.f32() * 4096.0, random.u8(..4).into()].map(f32::to_bits)),
        b"velocity" if random.bool() => words.extend([0; 3]),
        b"velocity" => words.extend([random.f32() - 0.5, random.f32() - 0.5, 0.0].map(f32::to_bits)),
        b"health" => {
            let most = 50 * random.u32(1..5);
            words.extend([if random.u8(..4) == 0 { random.u32(1..most) } else { most }, most]);
        }
        _ => {}
    }
}

pub fn million(report: &mut Report) {
    let ((world, types), mut ids, mut components) = (world_with_types(), vec![0; COUNT], Vec::new());
    check(unsafe { tv_entity_create_many(world.0, null(), ids.as_mut_ptr(), COUNT) });
    let mut random = fastrand::Rng::with_seed(1);
    for (handle, (key, _, every)) in types.into_iter().zip(TYPES) {
        let (holders, start) = (Vec::from_iter(ids.iter().copied().step_by(every)), components.len());
        holders.iter().for_each(|_| push_value(key, &mut random, &mut components));
        let values = components[start..].as_ptr().cast();
        check(unsafe { tv_column_write(handle, holders.as_ptr(), holders.len(), values, 0) });
    }
    let (raw, mut copied) = (size_of_val(&*components), components.clone());
    let mut memcpy = || time(|| std::hint::black_box(&mut copied).copy_from_slice(&components));
    let packer = || Packer::new(Setting { level: 1, long_matching: false }, &components);
    let (mut zstd, mut packed) = (packer(), packer());
    packed.run();

    let mut table = Table::new("A million entities", "How | Bytes | Save | Load");
    for (name, level) in [("NONE", TV_LEVEL_NONE), ("LOW", TV_LEVEL_LOW), ("HIGH", TV_LEVEL_HIGH)] {
        let mut buffer = vec![0; 2 * raw];
        let (save, (other, _)) = (world.save(level, &mut buffer).to_vec(), world_with_types());
        other.load(&save);
        assert_eq!(other.hash(), world.hash());
        let mut edits = 0.0;
        let mut save_after_an_edit = || {
            edits += 1.0;
            check(unsafe { tv_component_set(types[0], ids[0], [edits as f32; 3].as_ptr().cast(), 12) });
            time(|| world.save(level, &mut buffer).len())
        };
        let mut load_afresh = || {
            let (world, _) = world_with_types();
            time(|| world.load(&save))
        };
        let [copying, saving, loading, packing, unpacking] = race([
            &mut memcpy,
            &mut save_after_an_edit,
            &mut load_afresh,
            &mut || if level == TV_LEVEL_LOW { zstd.run() } else { 0.0 },
            &mut packed.unpacker(),
        ]);
        if level == TV_LEVEL_NONE {
            table.row("memcpy", [bytes(raw), duration(copying), duration(copying)]);
            report.target("Entities' NONE save time to memcpy", AtMost(2.0), saving / copying);
            report.target("Entities' NONE load time to memcpy", AtMost(5.0), loading / copying);
            report.target(
                "Entities' NONE size to their components",
                AtMost(1.1),
                save.len() as f64 / raw as f64,
            );
        } else if level == TV_LEVEL_LOW {
            let size = packed.frame.len();
            table.row("zstd -1", [bytes(size), duration(packing), duration(unpacking)]);
            report.target("Entities' LOW save time to zstd -1", AtMost(1.3), saving / packing);
            report.target("Entities' LOW load time to zstd -1", AtMost(1.3), loading / unpacking);
            report.target("Entities' LOW size to zstd -1", AtMost(1.1), save.len() as f64 / size as f64);
        }
        table.row(name, [bytes(save.len()), duration(saving), duration(loading)]);
    }
    if let Some([size, saving, loading]) = native::entt() {
        table.row("EnTT, with no checksum", [bytes(size as usize), duration(saving), duration(loading)]);
    }
    report.add(table);
    load_as_new(&world, report);
}

/// How long a thread that reads the world has to wait, at the most, while another loads a copy of all entities.
fn load_as_new(source: &World, report: &mut Report) {
    let copy = tilevault::World::new().unwrap();
    copy.load(source.save(TV_LEVEL_NONE, &mut vec![0; 64 * COUNT])).unwrap();
    let part =
        copy.save(SaveOptions::new(Level::Low).kind(SaveKind::Clusters).clusters(["default"])).unwrap();
    let attempt = |_| {
        let (world, is_loading) = (tilevault::World::new().unwrap(), AtomicBool::new(true));
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| {
                let waits = std::iter::from_fn(|| {
                    is_loading.load(Relaxed).then(|| time(|| world.entity_counts().is_ok()))
                });
                waits.fold(0.0, f64::max)
            });
            let loading = time(|| world.load_with(&part, &LoadOptions::new().fresh_ids(None)).unwrap());
            is_loading.store(false, Relaxed);
            [loading, reader.join().unwrap()]
        })
    };
    let mut attempts: Vec<_> = (0..5).map(attempt).collect();
    attempts.sort_by(|a, b| a[1].total_cmp(&b[1]));
    let mut table = Table::new("Loading a million entities as new", "Level | Load | A reader's longest wait");
    table.row("LOW", attempts[attempts.len() / 2].map(duration));
    report.add(table);
}

/// What a game with its own ECS pays before a save and after a load.
pub fn columns(report: &mut Report) {
    let mut table = Table::new(
        "A column of 100,000 entities",
        "World and ids | Write | To a loop | Read | To a loop | Write with tracking, to without",
    );
    let names = ["New, in order", "New, shuffled", "Played, in order", "Played, shuffled"];
    let mut ratios = Vec::new();
    for (name, [loop_in, loop_out, writing, reading, tracking]) in
        names.into_iter().zip(native::column_calls())
    {
        let [write, read, tracked] = [writing / loop_in, reading / loop_out, tracking / writing];
        table.row(name, [duration(writing), figure(write), duration(reading), figure(read), figure(tracked)]);
        ratios.push([write, read, tracked]);
    }
    report.add(table);
    for (first_row, order, goal) in [(0, "in order", 10.0), (1, "shuffled", 15.0)] {
        for (way, name) in ["write", "read"].into_iter().enumerate() {
            let worst = ratios[first_row][way].max(ratios[first_row + 2][way]);
            report.target(&format!("A column's {name} {order} to a plain loop, worst"), AtMost(goal), worst);
        }
    }
    let tracked = ratios.iter().map(|ratios| ratios[2]).fold(0.0, f64::max);
    report.target("A column's write with tracking to without, worst", AtMost(1.5), tracked);
}
