//! The memory and the bounds of layers whose cells are scattered, or all alike.

use crate::api::{World, check, get};
use crate::measure::{allocated, race, time};
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration, figure};
use tilevault::*;

fn new_floor(world: &World) -> u64 {
    get(|out| unsafe { tv_floor_create(world.0, c"floor".as_ptr(), out) })
}

/// Gives the layer too.
fn scattered(count: usize, side: i32) -> (World, u64) {
    let (world, mut random) = (World::new(), fastrand::Rng::with_seed(6));
    let layer = get(|out| unsafe { tv_layer_create_sparse(new_floor(&world), 0, 0, out) });
    for _ in 0..count {
        check(tv_layer_set(
            layer,
            random.i32(..) % (side / 2),
            random.i32(..) % (side / 2),
            random.u32(1..1000),
        ));
    }
    (world, layer)
}

/// What `make` and then a load of its LOW save leave allocated.
fn memory_before_and_after(make: impl FnOnce() -> (World, u64)) -> [usize; 2] {
    let start = allocated();
    let (world, _) = make();
    let made = allocated() - start;
    let save = world.save(TV_LEVEL_LOW, &mut vec![0; 8 << 20]).to_vec();
    let (start, loaded) = (allocated(), World::new());
    loaded.load(&save);
    assert_eq!(loaded.hash(), world.hash());
    [made, allocated() - start]
}

pub fn memory(report: &mut Report) {
    const CELLS: usize = 100_000;
    let mut table = Table::new("Bytes for each of 100,000 scattered cells", "Area | As set | After a load");
    let mut worst = 0f64;
    for side in [1000, 2000, 4000, 100_000, i32::MAX] {
        let each = memory_before_and_after(|| scattered(CELLS, side)).map(|held| held as f64 / CELLS as f64);
        table.row(&format!("{0}×{0}", bytes(side as usize)), each.map(figure));
        worst = each.into_iter().fold(worst, f64::max);
    }
    report.target("Bytes for a scattered cell, worst", AtMost(64.0), worst);
    report.add(table);

    let [filled, loaded] = memory_before_and_after(|| {
        let world = World::new();
        let layer = get(|out| unsafe { tv_layer_create(new_floor(&world), 0, 4096, 4096, out) });
        check(tv_layer_fill(layer, 0, 0, 4096, 4096, 1));
        (world, layer)
    });
    report.target(
        "Memory of a filled layer after a LOW load, to before",
        AtMost(1.5),
        loaded as f64 / filled as f64,
    );
}

pub fn bounds(report: &mut Report) {
    let mut table =
        Table::new("`tv_layer_get_bounds` of scattered cells", "Cells | First call | After an edit");
    let times = [100_000, 1_000_000].map(|count| {
        let (_world, layer) = scattered(count, 1_000_000);
        let bounds = || {
            let [left, top, right, bottom] = &mut [0; 4];
            time(|| check(unsafe { tv_layer_get_bounds(layer, left, top, right, bottom) }))
        };
        let (first, mut x) = (bounds(), 0);
        let [later] = race([&mut || {
            x += 97;
            check(tv_layer_set(layer, x % 500_000, x % 400_000, 1000));
            bounds()
        }]);
        table.row(&bytes(count), [first, later].map(duration));
        later
    });
    report.target("Bounds after an edit, with ten times the cells", AtMost(2.0), times[1] / times[0]);
    report.add(table);
}
