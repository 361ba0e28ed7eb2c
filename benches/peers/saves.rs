//! The size of saves and the time to save and load, beside zstd.

use crate::api::World;
use crate::measure::{geometric_mean, race, time};
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration};
use crate::worlds::{Game, Play, terrain};
use crate::zstd::{Packer, Setting, smallest};
use tilevault::TV_LEVEL_HIGH as HIGH;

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

    /// A LOW load decodes a layer's cells when they are first touched. This touches each edited layer.
    pub fn touching_loader(&self, level: u32) -> impl FnMut() -> f64 {
        let (save, world) = (self.save(level), World::shipped(self.game));
        let layers =
            Vec::from_iter(self.play.edited.keys().map(|index| world.layer(&self.game.layers[*index])));
        move || {
            time(|| {
                world.load(&save);
                layers.iter().fold(0, |bits, layer| bits | layer.first_tile())
            })
        }
    }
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
        "Packed maps: HIGH with `TV_SAVE_SMALLEST`",
        "World | zstd's setting | zstd's bytes | Packed bytes | zstd | Packing | zstd decoding | Load",
    );
    let (mut sizes, mut loads) = (Vec::new(), Vec::new());
    for game in games.iter().filter(|game| game.is_current()) {
        let (tiles, world) = (game.tiles(), World::of(game));
        let best = smallest(settings_for(&tiles), |setting| Packer::new(setting, &tiles));
        let (mut buffer, mut pack) = (vec![0; size_of_val(&*tiles)], Vec::new());
        let packing = time(|| pack = world.pack(&mut buffer).to_vec());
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

/// A game that makes its own maps saves them whole, while the player waits.
pub fn bulk(games: &[Game], report: &mut Report) {
    let mut table = Table::new(
        "Tiles that no baseline has, at HIGH",
        "World | zstd -9 bytes | HIGH bytes | zstd -9 | HIGH save",
    );
    let generated = [terrain(1600), crate::worlds::outdoors("outdoors", 12, 460)];
    let mut worst = [0f64; 2];
    for game in generated.iter().chain(games.iter().filter(|game| game.is_current())) {
        let (tiles, world) = (game.tiles(), World::of(game));
        let [mut plain, mut long] = Setting::both_at(9).map(|setting| Packer::new(setting, &tiles));
        let (mut buffer, mut size) = (vec![0; size_of_val(&*tiles)], 0);
        let [plain_time, long_time, ours] = race([&mut || plain.run(), &mut || long.run(), &mut || {
            time(|| size = world.save(HIGH, &mut buffer).len())
        }]);
        let (zstd_size, zstd_time) = (plain.frame.len().min(long.frame.len()), plain_time.min(long_time));
        table.row(&game.name, [bytes(zstd_size), bytes(size), duration(zstd_time), duration(ours)]);
        worst = [worst[0].max(size as f64 / zstd_size as f64), worst[1].max(ours / zstd_time)];
    }
    report.target("HIGH size of bulk tiles to zstd -9, worst", AtMost(1.0), worst[0]);
    report.target("HIGH save time of bulk tiles to zstd -9, worst", AtMost(1.0), worst[1]);
    report.add(table);
}
