//! Entities with a key, beside the same entities without.

use crate::api::{World, check, get};
use crate::entities::register;
use crate::measure::{allocated, race, time};
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration, figure};
use std::ffi::CString;
use tilevault::*;

const COUNT: usize = 100_000;
const PER_FLOOR: usize = 500;

/// Keys as an editor's objects have them, each with a position of two floats.
fn populate(count: usize, is_keyed: bool) -> (World, tv_type, Vec<tv_entity>) {
    let world = World::new();
    let position = register(&world, c"position", 8);
    let create = |number: usize| {
        let floor = format!("floor{}", number / PER_FLOOR);
        let key = CString::new(format!("{floor}#{}", number % PER_FLOOR)).unwrap();
        let floor = CString::new(floor).unwrap();
        get(|out| match is_keyed {
            true => unsafe { tv_entity_create_keyed(world.0, floor.as_ptr(), key.as_ptr(), out) },
            false => unsafe { tv_entity_create(world.0, floor.as_ptr(), out) },
        })
    };
    let ids: Vec<_> = (0..count).map(create).collect();
    scatter(position, &ids, 1);
    (world, position, ids)
}

fn scatter(position: tv_type, ids: &[tv_entity], seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let values: Vec<f32> = (0..2 * ids.len()).map(|_| random.u32(..40_000) as f32 / 16.0).collect();
    check(unsafe { tv_column_write(position, ids.as_ptr(), ids.len(), values.as_ptr().cast(), 0) });
}

/// A world that is ready to be saved, and another that can load its saves.
fn worlds(count: usize, is_keyed: bool, is_shipped: bool) -> [World; 2] {
    let (world, position, ids) = populate(count, is_keyed);
    let other = World::new();
    register(&other, c"position", 8);
    if is_shipped {
        let baseline = get(|out| unsafe { tv_snapshot_take(world.0, out) });
        [&world, &other].into_iter().for_each(|world| check(tv_world_set_baseline(world.0, baseline)));
        check(tv_snapshot_destroy(baseline));
        scatter(position, &ids, 2);
    }
    [world, other]
}

/// The bytes of a save with keys, and the seconds to save and to load: with keys and without.
fn compare(count: usize, level: u32, is_shipped: bool) -> (usize, [f64; 4]) {
    let sides = [true, false].map(|is_keyed| worlds(count, is_keyed, is_shipped));
    let mut buffers = [(); 2].map(|()| vec![0; 128 * count]);
    let saves = [0, 1].map(|side| sides[side][0].save(level, &mut buffers[side]).to_vec());
    let [keyed, unkeyed] = &sides;
    let [keyed_buffer, unkeyed_buffer] = &mut buffers;
    let times = race([
        &mut || time(|| keyed[0].save(level, keyed_buffer).len()),
        &mut || time(|| unkeyed[0].save(level, unkeyed_buffer).len()),
        &mut || time(|| keyed[1].load(&saves[0])),
        &mut || time(|| unkeyed[1].load(&saves[1])),
    ]);
    assert_eq!(keyed[0].hash(), keyed[1].hash());
    (saves[0].len(), times)
}

pub fn keyed(report: &mut Report) {
    let before = allocated();
    let (world, _, ids) = populate(COUNT, true);
    drop(ids);
    let each = (allocated() - before) as f64 / COUNT as f64;
    report.target("Bytes of memory for a keyed entity with one component", AtMost(160.0), each);
    drop(world);

    let mut table = Table::new("Entities with a key", "Case | Bytes | Save | To unkeyed | Load | To unkeyed");
    let cases = [
        ("100,000 spawned", COUNT, false),
        ("100,000 shipped and all edited", COUNT, true),
        ("1,000,000 spawned", 10 * COUNT, false),
    ];
    for (level_name, level) in [("LOW", TV_LEVEL_LOW), ("NONE", TV_LEVEL_NONE)] {
        let mut worst = [0f64; 2];
        for (name, count, is_shipped) in cases {
            let (size, [saving, unkeyed_saving, loading, unkeyed_loading]) =
                compare(count, level, is_shipped);
            let ratios = [saving / unkeyed_saving, loading / unkeyed_loading];
            let cells =
                [bytes(size), duration(saving), figure(ratios[0]), duration(loading), figure(ratios[1])];
            table.row(&format!("{name}, {level_name}"), cells);
            worst = [0, 1].map(|way| worst[way].max(ratios[way]));
        }
        for (way, ratio) in ["save", "load"].into_iter().zip(worst) {
            report.target(
                &format!("Keyed entities' {level_name} {way} time to unkeyed, worst"),
                AtMost(10.0),
                ratio,
            );
        }
    }
    report.add(table);
}
