//! How time and memory grow with the world.

use crate::api::World;
use crate::measure::{allocated, race, time};
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration};
use crate::saves::Played;
use crate::worlds::{Game, Layer, Play, blank_game, outdoors};
use tilevault::{TV_LEVEL_HIGH as HIGH, TV_LEVEL_LOW as LOW, TV_LEVEL_NONE};

const TIMES: &str = "LOW save | HIGH save | LOW load | HIGH load";

/// For each kind of time in `TIMES`, that of each case.
fn race_played<const N: usize>(cases: &[Played; N]) -> [[f64; N]; 4] {
    fn race_all<const N: usize>(mut runners: [impl FnMut() -> f64; N]) -> [f64; N] {
        race(runners.each_mut().map(|runner| runner as _))
    }
    let saving = |level| race_all(cases.each_ref().map(|case| case.saver(level)));
    let loading = |level| race_all(cases.each_ref().map(|case| case.touching_loader(level)));
    [saving(LOW), saving(HIGH), loading(LOW), loading(HIGH)]
}

fn worst_growth<const N: usize>(times: &[[f64; N]], case: usize) -> f64 {
    times.iter().map(|times| times[case] / times[0]).fold(0.0, f64::max)
}

/// Nine copies of each floor follow it, so the edited floors lie far apart.
fn with_more_floors(game: &Game, play: &Play) -> (Game, Play) {
    let (mut larger, mut edited) = (blank_game("Ten times the floors", 0, 0, 0, 0), play.edited.clone());
    let (mut moved, mut index) = (Vec::new(), 0..);
    for layers in game.layers.chunk_by(|a, b| a.floor == b.floor) {
        let first = larger.layers.len();
        moved.extend(
            (first..first + layers.len())
                .zip(&mut index)
                .filter_map(|(new, old)| Some((new, edited.remove(&old)?))),
        );
        for copy in 0..10 {
            larger.layers.extend(layers.iter().cloned().map(|mut layer| {
                layer.floor += &"+".repeat(copy);
                layer
            }));
        }
    }
    (larger, Play { name: play.name.clone(), edited: moved.into_iter().collect() })
}

/// Each layer is repeated five times across and twice down, and edited at its top left.
fn with_more_area(game: &Game, play: &Play) -> (Game, Play) {
    let (mut larger, mut edited) = (blank_game("Ten times the area", 0, 0, 0, 0), play.edited.clone());
    for (index, layer) in game.layers.iter().enumerate() {
        let (mut layer, width) = (layer.clone(), layer.width as usize);
        layer.tiles = layer.tiles.chunks(width).flat_map(|row| row.repeat(5)).collect::<Vec<_>>().repeat(2);
        (layer.width, layer.height) = (layer.width * 5, layer.height * 2);
        if let Some(tiles) = edited.get_mut(&index) {
            let corner = std::mem::replace(tiles, layer.tiles.clone());
            tiles
                .chunks_mut(width * 5)
                .zip(corner.chunks(width))
                .for_each(|(row, new)| row[..width].copy_from_slice(new));
        }
        larger.layers.push(layer);
    }
    (larger, Play { name: play.name.clone(), edited })
}

pub fn larger_worlds(report: &mut Report) {
    let game = outdoors("Base", 30, 128);
    let play = &game.plays[1];
    let (floors, area) = (with_more_floors(&game, play), with_more_area(&game, play));
    let worlds = [(&game, play), (&floors.0, &floors.1), (&area.0, &area.1)];
    let times = race_played(&worlds.map(|(game, play)| Played::new(game, play)));
    let mut table = Table::new("The same edits in larger worlds", &format!("World | {TIMES}"));
    for (case, (game, _)) in worlds.iter().enumerate() {
        table.row(&game.name, times.map(|times| duration(times[case])));
    }
    report.target("Time with ten times the floors, worst", AtMost(1.5), worst_growth(&times, 1));
    report.target("Time with ten times the area, worst", AtMost(1.5), worst_growth(&times, 2));
    report.add(table);
}

pub fn noise(report: &mut Report) {
    let mut random = fastrand::Rng::with_seed(3);
    let worlds = [256, 1024].map(|side| {
        let tiles = (0..side * side).map(|_| random.u32(..)).collect();
        (
            blank_game("noise", 1, 1, side, side),
            Play { name: format!("{side}×{side}"), edited: [(0, tiles)].into() },
        )
    });
    let cases = worlds.each_ref().map(|(game, play)| Played::new(game, play));
    let (times, mut worst_size) = (race_played(&cases), 0f64);
    let mut table = Table::new(
        "Every cell changed to noise",
        &format!("Layer | Raw bytes | LOW bytes | HIGH bytes | {TIMES}"),
    );
    for (case, (_, play)) in worlds.iter().enumerate() {
        let (raw, [low, high]) =
            (size_of_val(&*play.edited[&0]), [LOW, HIGH].map(|level| cases[case].save(level).len()));
        table.row(
            &play.name,
            [raw, low, high].map(bytes).into_iter().chain(times.map(|times| duration(times[case]))),
        );
        worst_size = worst_size.max(low.max(high) as f64 / raw as f64);
    }
    report.target("Size of noise to its raw tiles, worst", AtMost(1.05), worst_size);
    report.target(
        "Time for a cell of noise with 16 times as many, worst",
        AtMost(2.0),
        worst_growth(&times, 1) / 16.0,
    );
    report.add(table);
}

pub fn memory(games: &[Game], report: &mut Report) {
    let mut table =
        Table::new("Memory with baseline and edits", "Edits | Raw tiles' bytes | Allocated bytes");
    let mut largest = (0, 0.0, "");
    for (game, play) in
        games.iter().filter(|game| game.is_current()).filter_map(|game| Some((game, game.plays.last()?)))
    {
        let (raw, before) = (4 * game.cell_count(), allocated());
        let _world = World::played(game, play);
        let held = allocated() - before;
        table.row(&play.name, [raw, held].map(bytes));
        if raw > largest.0 {
            largest = (raw, held as f64 / raw as f64, &game.name);
        }
    }
    report.target(&format!("Memory of {} to its raw tiles", largest.2), AtMost(1.0), largest.1);
    report.add(table);
}

/// The largest game and its edits, once and ten times over.
pub fn tenfold(games: &[Game], report: &mut Report) {
    let with_edits = games.iter().filter(|game| game.is_current() && !game.plays.is_empty());
    let game = with_edits.max_by_key(|game| game.cell_count()).unwrap();
    let columns =
        "World | Tiles | Allocated bytes | Building | NONE save | NONE load | HIGH save | HIGH load";
    let mut table = Table::new("The largest world, and ten of it", columns);
    for copies in [1, 10] {
        let (mut larger, mut play) =
            (blank_game("", 0, 0, 0, 0), Play { name: String::new(), edited: [].into() });
        for copy in 0..copies {
            let first = larger.layers.len();
            play.edited
                .extend(game.plays[0].edited.iter().map(|(index, tiles)| (first + index, tiles.clone())));
            larger.layers.extend(
                game.layers
                    .iter()
                    .map(|layer| Layer { floor: format!("{copy}/{}", layer.floor), ..layer.clone() }),
            );
        }
        let tiles = larger.cell_count();
        let (before, mut world) = (allocated(), World::new());
        let building = time(|| world = World::played(&larger, &play));
        let mut cells = vec![bytes(tiles), bytes(allocated() - before), duration(building)];
        let mut buffer = vec![1; tiles * 4];
        for level in [TV_LEVEL_NONE, HIGH] {
            let save = world.save(level, &mut buffer).to_vec();
            let times = race([&mut || time(|| world.save(level, &mut buffer).len()), &mut || {
                time(|| world.load(&save))
            }]);
            cells.extend(times.map(duration));
        }
        world.verify(&larger, Some(&play));
        table.row(&format!("{} × {copies}", game.name), cells);
    }
    report.add(table);
}
