//! What a game pays while it plays: single cells and numbers, views, whole layers, and undo.

use crate::api::{World, check};
use crate::measure::{allocated, race, time};
use crate::native;
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Report, Table, bytes, duration};
use crate::worlds::{Game, blank_game};
use std::hint::black_box;
use tilevault::{tv_history_checkpoint, tv_history_clear, tv_history_set_limit, tv_history_undo};

/// No chunk is empty, and no two are alike.
fn filled_game(floors: u32, width: u32, height: u32) -> Game {
    let (mut game, mut random) =
        (blank_game("filled", floors, 1, width, height), fastrand::Rng::with_seed(4));
    game.layers.iter_mut().for_each(|layer| layer.tiles.fill_with(|| random.u32(2..1000)));
    game
}

fn copy(to: &mut [u32], from: &[u32]) -> f64 {
    time(|| black_box(to).copy_from_slice(from))
}

pub fn single_cells(report: &mut Report) {
    let cases = [
        "One layer",
        "Two layers in turn",
        "After `tv_component_get`",
        "After `tv_entity_set_enabled`",
        "After `tv_layer_find`",
    ];
    let mut table = Table::new("One cell, from C", "Case | Unchecked get | Get | Unchecked set | Set");
    let lines = native::cell_calls();
    cases.iter().zip(&lines).for_each(|(case, times)| table.row(case, times.map(duration)));
    for (call, column, goal) in [("get", 0, 4.0), ("set", 2, 6.0)] {
        let ratio = |times: &[f64; 4]| times[column + 1] / times[column];
        let what = format!("`tv_layer_{call}` to an unchecked call");
        report.target(&what, AtMost(goal), ratio(&lines[0]));
        let worst = lines[1..].iter().map(ratio).fold(0.0, f64::max);
        report.target(&format!("{what}, with other calls in between, worst"), AtMost(goal), worst);
    }
    report.add(table);
}

pub fn streams(report: &mut Report) {
    let mut table = Table::new(
        "One number or cell of a stream, from C",
        "Call | Unchecked | tilevault | Unchecked, two threads | tilevault, two threads",
    );
    let calls = ["`tv_writer_put_u32`", "`tv_reader_get_u32`", "`tv_cursor_next`"];
    for (call, times @ [plain, ours, _, ours_on_two]) in calls.into_iter().zip(native::stream_calls()) {
        table.row(call, times.map(duration));
        report.target(&format!("{call} to an unchecked call"), AtMost(4.0), ours / plain);
        report.target(&format!("Speed of {call} on two threads to one"), AtLeast(2.0), ours / ours_on_two);
    }
    report.add(table);
}

pub fn views(report: &mut Report) {
    let mut table = Table::new("Reading a snapshot, from C", "What | World | Snapshot's view");
    let reads = ["A cell", "A rectangle of 64×36", "A component", "A column of 10,000"];
    let mut worst = 0f64;
    for (read, times @ [world, view]) in reads.into_iter().zip(native::view_calls()) {
        table.row(read, times.map(duration));
        worst = worst.max(view / world);
    }
    report.target("Reading a snapshot's view to reading a world, worst", AtMost(1.0), worst);
    report.add(table);
}

pub fn whole_layers(report: &mut Report) {
    let mut table = Table::new("A whole layer", "Layer | memcpy | Read | Write that changes 10 cells");
    let mut worst = [0f64; 2];
    for (width, height) in [(100, 100), (403, 403), (1024, 1024), (8400, 2400)] {
        let game = filled_game(1, width, height);
        let (world, tiles) = (World::shipped(&game), &game.layers[0].tiles);
        let (layer, [mut copied, mut read, mut edited]) =
            (world.layer(&game.layers[0]), [(); 3].map(|()| tiles.clone()));
        let mut write = || {
            edited.iter_mut().step_by(tiles.len() / 10).take(10).for_each(|tile| *tile ^= 1);
            time(|| layer.write(&edited))
        };
        let times =
            race([&mut || copy(&mut copied, tiles), &mut || time(|| layer.read(&mut read)), &mut write]);
        table.row(&format!("{width}×{height}"), times.map(duration));
        worst = [1, 2].map(|call| worst[call - 1].max(times[call] / times[0]));
    }
    report.target("Whole-layer read to memcpy, worst", AtMost(2.0), worst[0]);
    report.target("Whole-layer write to memcpy, worst", AtMost(2.0), worst[1]);
    report.add(table);
}

pub fn undo(report: &mut Report) {
    const STEPS: u32 = 200;
    let mut table =
        Table::new("Undo in 20 million tiles", "World | memcpy | Checkpoint and edit | Undo | Bytes a step");
    let (mut slowest, mut largest) = ([f64::MAX; 2], 0);
    for (floors, width, height) in [(1, 8400, 2400), (2000, 100, 100)] {
        let game = filled_game(floors, width, height);
        let (world, tiles, mut random) = (World::shipped(&game), game.tiles(), fastrand::Rng::with_seed(5));
        let (layers, mut copied) =
            (Vec::from_iter(game.layers.iter().map(|layer| world.layer(layer))), tiles.clone());
        check(tv_history_set_limit(world.0, STEPS as usize));
        let (mut undoing, mut kept) = (f64::MAX, 0);
        let mut play = || {
            check(tv_history_clear(world.0));
            let before = allocated();
            let playing = time(|| {
                for _ in 0..STEPS {
                    check(tv_history_checkpoint(world.0));
                    layers[random.usize(..layers.len())].toggle(random.u32(..width * height));
                }
            });
            kept = (allocated() - before) / STEPS as usize;
            undoing = undoing.min(time(|| (0..STEPS).for_each(|_| check(tv_history_undo(world.0)))));
            playing
        };
        let [memcpy, playing] = race([&mut || copy(&mut copied, &tiles), &mut play]);
        let steps = [playing, undoing].map(|seconds| seconds / f64::from(STEPS));
        let cells = [memcpy, steps[0], steps[1]].map(duration).into_iter().chain([bytes(kept)]);
        table.row(&format!("{floors} of {width}×{height}"), cells);
        (slowest, largest) = ([0, 1].map(|step| slowest[step].min(memcpy / steps[step])), largest.max(kept));
    }
    report.target("Speed of a snapshot and an edit to copying the tiles, worst", AtLeast(500.0), slowest[0]);
    report.target("Speed of an undo to copying the tiles, worst", AtLeast(500.0), slowest[1]);
    report.target("KB that an undo step keeps, worst", AtMost(16.0), largest as f64 / 1000.0);
    report.add(table);
}
