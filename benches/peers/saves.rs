//! The size of saves and the time to save and load, beside zstd.

use crate::api::World;
use crate::measure::{geometric_mean, race, time};
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Bars, Report, Table, bytes, duration, figure};
use crate::worlds::{Game, Play};
use crate::zstd::{Packer, Setting, smallest};
use tilevault::{TV_LEVEL_HIGH as HIGH, TV_LEVEL_LOW as LOW};

/// A played world, its saves, and runners that time saving and loading it.
pub struct Played<'a> {
    game: &'a Game,
    play: &'a Play,
    world: World,
}

impl<'a> Played<'a> {
    pub fn new(game: &'a Game, play: &'a Play) -> Self {
        Self { game, play, world: World::played(game, play) }
    }

    fn buffer(&self) -> Vec<u8> {
        vec![0; 4096 + self.play.edited.values().map(|tiles| 256 + 5 * tiles.len()).sum::<usize>()]
    }

    pub fn save(&self, level: u32) -> Vec<u8> {
        self.world.save(level, &mut self.buffer()).to_vec()
    }

    /// Each timed save follows an edit, which is then taken back.
    pub fn saver(&self, level: u32) -> impl FnMut() -> f64 {
        let first = self.play.edited.keys().next().unwrap();
        let (layer, mut buffer) = (self.world.layer(&self.game.layers[*first]), self.buffer());
        move || {
            layer.toggle(0);
            let seconds = time(|| self.world.save(level, &mut buffer).len());
            layer.toggle(0);
            seconds
        }
    }

    /// Each load replaces the edits of the one before, so freeing those is timed too.
    pub fn loader(&self, level: u32) -> impl FnMut() -> f64 {
        let (save, world) = (self.save(level), World::shipped(self.game));
        world.load(&save);
        world.verify(self.game, Some(self.play));
        move || time(|| world.load(&save))
    }
}

fn changed_row_bytes(game: &Game, play: &Play) -> usize {
    let rows = play.edited.iter().flat_map(|(index, tiles)| {
        let layer = &game.layers[*index];
        layer.tiles.chunks(layer.width as usize).zip(tiles.chunks(layer.width as usize))
    });
    rows.filter(|(old, new)| old != new).map(|(row, _)| size_of_val(row)).sum()
}

pub fn edits(games: &[Game], report: &mut Report) {
    let mut sizes = Table::new(
        "Bytes of a save",
        "Edits | Changed rows | zstd -3 patch | With --long | Smallest patch | Its setting | LOW | HIGH | HIGH to smallest",
    );
    let mut times = Table::new(
        "Time to save and load",
        "Edits | zstd -3 patching | LOW save | HIGH save | zstd decoding | LOW load | HIGH load",
    );
    let mut high_times = Vec::new();
    for (game, play) in games.iter().flat_map(|game| game.plays.iter().map(move |play| (game, play))) {
        let old: Vec<u32> =
            play.edited.keys().flat_map(|index| &game.layers[*index].tiles).copied().collect();
        let new: Vec<u32> = play.edited.values().flatten().copied().collect();
        let played = Played::new(game, play);
        let [mut plain, mut long] = Setting::both_at(3).map(|setting| Packer::patching(setting, &old, &new));
        let [plain_patching, long_patching, low_save, high_save] =
            race([&mut || plain.run(), &mut || long.run(), &mut played.saver(LOW), &mut played.saver(HIGH)]);
        let [plain_decoding, long_decoding, low_load, high_load] = race([
            &mut plain.unpacker(),
            &mut long.unpacker(),
            &mut played.loader(LOW),
            &mut played.loader(HIGH),
        ]);
        let (patching, decoding) = (plain_patching.min(long_patching), plain_decoding.min(long_decoding));
        times.row(&play.name, [patching, low_save, high_save, decoding, low_load, high_load].map(duration));

        let best = smallest(Setting::all(), |setting| Packer::patching(setting, &old, &new));
        let [low, high] = [LOW, HIGH].map(|level| played.save(level).len());
        let high_size = high as f64 / best.packer.frame.len() as f64;
        sizes.row(
            &play.name,
            [
                bytes(changed_row_bytes(game, play)),
                bytes(plain.frame.len()),
                bytes(long.frame.len()),
                bytes(best.packer.frame.len()),
                best.setting.to_string(),
                bytes(low),
                bytes(high),
                figure(high_size),
            ],
        );
        high_times.push(high_save / patching);
        report.bars.push(Bars {
            name: play.name.clone(),
            high_size,
            low_save_speed: patching / low_save,
            low_load_speed: decoding / low_load,
        });
    }
    let [high_sizes, low_saves, low_loads]: [Vec<_>; 3] =
        [|case: &Bars| case.high_size, |case: &Bars| case.low_save_speed, |case: &Bars| case.low_load_speed]
            .map(|ratio| report.bars.iter().map(ratio).collect());
    report.target("HIGH size to zstd's smallest patch, mean", AtMost(0.65), geometric_mean(&high_sizes));
    report.target(
        "HIGH size to zstd's smallest patch, worst",
        AtMost(1.0),
        high_sizes.into_iter().fold(0.0, f64::max),
    );
    report.target("HIGH save time to zstd -3 patching, mean", AtMost(1.0), geometric_mean(&high_times));
    report.target("LOW save speed to zstd -3 patching, mean", AtLeast(25.0), geometric_mean(&low_saves));
    report.target("LOW load speed to decoding that patch, mean", AtLeast(1.5), geometric_mean(&low_loads));
    report.add(sizes);
    report.add(times);
}

/// What a game pays that saves all its tiles every time.
pub fn whole_worlds(games: &[Game], report: &mut Report) {
    let mut table = Table::new(
        "Saving the whole world instead",
        "World | Raw bytes | memcpy | LZ4 bytes | LZ4 | zstd -3 bytes | zstd -3",
    );
    for game in games.iter().filter(|game| game.is_current()) {
        let tiles = game.tiles();
        let (raw, mut zstd) =
            (bytemuck::cast_slice(&tiles), Packer::new(Setting { level: 3, long_matching: false }, &tiles));
        let (mut copy, mut lz4_size) = (vec![0; lz4_flex::block::get_maximum_output_size(raw.len())], 0);
        let [memcpy] =
            race([&mut || time(|| std::hint::black_box(&mut copy)[..raw.len()].copy_from_slice(raw))]);
        let [lz4_time, zstd_time] = race([
            &mut || time(|| lz4_size = lz4_flex::block::compress_into(raw, &mut copy).unwrap()),
            &mut || zstd.run(),
        ]);
        let results = [(raw.len(), memcpy), (lz4_size, lz4_time), (zstd.frame.len(), zstd_time)];
        table.row(
            &game.name,
            results.into_iter().flat_map(|(size, seconds)| [bytes(size), duration(seconds)]),
        );
    }
    report.add(table);
}

/// Trying every setting on a large world would take most of an hour, so it gets two of the highest levels.
fn settings_for(tiles: &[u32]) -> Vec<Setting> {
    const LARGE_WORLD_BYTES: usize = 10_000_000;
    if size_of_val(tiles) < LARGE_WORLD_BYTES {
        Setting::all()
    } else {
        [19, zstd_safe::max_c_level()].into_iter().flat_map(Setting::both_at).collect()
    }
}

pub fn packed_maps(games: &[Game], report: &mut Report) {
    let mut table = Table::new(
        "Packed maps: HIGH with no baseline",
        "World | zstd's setting | zstd's bytes | Packed bytes | zstd | Packing | zstd decoding | Load",
    );
    let (mut sizes, mut loads) = (Vec::new(), Vec::new());
    for game in games.iter().filter(|game| game.is_current()) {
        let (tiles, world) = (game.tiles(), World::of(game));
        let best = smallest(settings_for(&tiles), |setting| Packer::new(setting, &tiles));
        let (mut buffer, mut pack) = (vec![0; size_of_val(&*tiles)], Vec::new());
        let packing = time(|| pack = world.save(HIGH, &mut buffer).to_vec());
        world.load(&pack);
        world.verify(game, None);
        let mut load_afresh = || {
            let world = World::new();
            time(|| world.load(&pack))
        };
        let [decoding, load] = race([&mut best.packer.unpacker(), &mut load_afresh]);
        let zstd_size = best.packer.frame.len();
        let size_cells = [best.setting.to_string(), bytes(zstd_size), bytes(pack.len())];
        let time_cells = [best.seconds, packing, decoding, load].map(duration);
        table.row(&game.name, size_cells.into_iter().chain(time_cells));
        sizes.push(pack.len() as f64 / zstd_size as f64);
        loads.push(load / decoding);
    }
    report.target("Packed maps' size to zstd's smallest, mean", AtMost(1.0), geometric_mean(&sizes));
    report.target(
        "Packed maps' size to zstd's smallest, worst",
        AtMost(1.1),
        sizes.into_iter().fold(0.0, f64::max),
    );
    report.target("Packed maps' load time to zstd decoding, mean", AtMost(4.0), geometric_mean(&loads));
    report.target(
        "Packed maps' load time to zstd decoding, worst",
        AtMost(4.0),
        loads.into_iter().fold(0.0, f64::max),
    );
    report.add(table);
}
