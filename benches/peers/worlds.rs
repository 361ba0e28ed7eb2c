//! The games that are measured: those in `shared/worlds`, or generated ones of the same kinds.

use fastrand::Rng;
use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::Path;

#[derive(Clone)]
pub struct Layer {
    pub floor: String,
    pub background: u32,
    pub z: i32,
    pub width: u32,
    pub height: u32,
    pub tiles: Vec<u32>,
}

pub struct Game {
    pub name: String,
    /// Floor by floor.
    pub layers: Vec<Layer>,
    pub plays: Vec<Play>,
}

pub struct Play {
    pub name: String,
    /// The tiles of each edited layer afterwards, by the layer's index.
    pub edited: BTreeMap<usize, Vec<u32>>,
}

impl Play {
    /// The other lists come from the games' own data.
    pub fn is_generated(&self) -> bool {
        self.name.ends_with(".sandbox")
    }
}

impl Game {
    pub fn tiles(&self) -> Vec<u32> {
        self.layers.iter().flat_map(|layer| &layer.tiles).copied().collect()
    }

    pub fn cell_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.tiles.len()).sum()
    }

    /// An earlier release is there for its edits, and is left out where whole games are compared.
    pub fn is_current(&self) -> bool {
        !self.name.ends_with(".old")
    }

    fn add_play(&mut self, name: &str, edits: impl IntoIterator<Item = (usize, u32, u32, u32)>) {
        let mut edited = BTreeMap::new();
        for (index, x, y, tile) in edits {
            let layer = &self.layers[index];
            edited.entry(index).or_insert_with(|| layer.tiles.clone())[(y * layer.width + x) as usize] = tile;
        }
        self.plays.push(Play { name: format!("{}.{name}", self.name), edited });
    }
}

fn unzip(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

fn parse_world(bytes: &[u8]) -> Vec<Layer> {
    let word = |rest: &mut &[u8]| u32::from_le_bytes(rest.split_off(..4).unwrap().try_into().unwrap());
    let (rest, mut layers) = (&mut bytes.strip_prefix(b"WRLD").unwrap(), Vec::new());
    for _ in 0..word(rest) {
        let length = word(rest) as usize;
        let (floor, background) = (str::from_utf8(rest.split_off(..length).unwrap()).unwrap(), word(rest));
        for _ in 0..word(rest) {
            let (z, width, height) = (word(rest) as i32, word(rest), word(rest));
            let tiles = (0..width * height).map(|_| word(rest)).collect();
            layers.push(Layer { floor: floor.into(), background, z, width, height, tiles });
        }
    }
    layers
}

/// Each `GAME.world.gz` with its `GAME.PLAY.edits.gz`.
pub fn read_games(folder: &Path) -> Vec<Game> {
    let mut files: Vec<_> =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    files.sort();
    let read_game = |name: &str| {
        let layers = parse_world(&unzip(&folder.join(format!("{name}.world.gz"))));
        let indexes: HashMap<_, _> =
            layers.iter().map(|layer| (layer.floor.clone(), layer.z)).zip(0..).collect();
        let mut game = Game { name: name.into(), layers, plays: Vec::new() };
        let lists =
            files.iter().filter_map(|file| Some((file, file.strip_suffix(".edits.gz")?.rsplit_once('.')?)));
        for (file, (_, play)) in lists.filter(|(_, (world, _))| *world == name) {
            let text = String::from_utf8(unzip(&folder.join(file))).unwrap();
            let edits = text.lines().map(|line| {
                let fields: Vec<_> = line.split('\t').collect();
                let [x, y, tile] = [2, 3, 4].map(|at| fields[at].parse().unwrap());
                (indexes[&(fields[0].into(), fields[1].parse().unwrap())], x, y, tile)
            });
            game.add_play(play, edits);
        }
        game
    };
    files.iter().filter_map(|file| file.strip_suffix(".world.gz")).map(read_game).collect()
}

pub fn generate_games() -> Vec<Game> {
    vec![tower(), outdoors("town", 60, 48), outdoors("continent", 30, 400)]
}

pub fn blank_game(name: &str, floors: u32, layers: i32, width: u32, height: u32) -> Game {
    let layer = |floor, z| {
        let tiles = vec![0; (width * height) as usize];
        Layer { floor: format!("{name}-{floor}"), background: 0, z, width, height, tiles }
    };
    let layers = (0..floors).flat_map(|floor| (0..layers).map(move |z| layer(floor, z))).collect();
    Game { name: name.into(), layers, plays: Vec::new() }
}

/// Small walled floors whose monsters and items the player clears.
fn tower() -> Game {
    let (mut game, mut random, mut cleared) =
        (blank_game("tower", 120, 1, 15, 15), Rng::with_seed(1), Vec::new());
    for (index, layer) in game.layers.iter_mut().enumerate() {
        for (at, tile) in (0..).zip(&mut layer.tiles) {
            let (x, y) = (at % 15, at / 15);
            if x % 14 == 0 || y % 14 == 0 || (x % 2 == 0 || y % 2 == 0) && random.bool() {
                *tile = 1;
            } else if random.bool() {
                *tile = 20 + index as u32 + random.u32(..20);
                cleared.push((index, x, y, 0));
            }
        }
    }
    game.add_play("clear", cleared);
    game
}

/// The cells of one of 60 objects from a tileset 32 tiles wide, somewhere in a square layer.
fn object(random: &mut Rng, side: u32) -> impl Iterator<Item = (u32, u32, u32)> + use<> {
    let (kind, left, top) = (random.u32(..60), random.u32(..side - 4), random.u32(..side - 4));
    let (width, height, first) = (1 + kind % 4, 1 + kind / 4 % 4, 100 + kind % 8 * 4 + kind / 8 * 128);
    (0..width * height)
        .map(move |at| (left + at % width, top + at / width, first + at % width + at / width * 32))
}

/// Ground with objects on three layers above it; a designer adds objects, and a player digs.
pub fn outdoors(name: &str, floors: u32, side: u32) -> Game {
    let (mut game, mut random) = (blank_game(name, floors, 4, side, side), Rng::with_seed(2));
    for layer in &mut game.layers {
        if layer.z == 0 {
            layer.tiles.fill_with(|| if random.u8(..8) == 0 { random.u32(2..6) } else { 1 });
        }
        for _ in 0..(side * side / 40) >> (3 * layer.z) {
            object(&mut random, side).for_each(|(x, y, tile)| layer.tiles[(y * side + x) as usize] = tile);
        }
    }
    let (mut pasted, mut dug) = (Vec::new(), Vec::new());
    for ground in (0..12).map(|floor| floor * 4) {
        for _ in 0..40 {
            pasted.extend(object(&mut random, side).map(|(x, y, tile)| (ground + 1, x, y, tile)));
            dug.push((ground, random.u32(..side), random.u32(..side), random.u32(50..80)));
        }
        let mut digger = [side / 2; 2];
        for _ in 0..1500 {
            let axis = &mut digger[random.usize(..2)];
            *axis = axis.saturating_add_signed(random.i32(-1..=1)).min(side - 1);
            dug.push((ground, digger[0], digger[1], 0));
        }
    }
    game.add_play("designer", pasted);
    game.add_play("sandbox", dug);
    game
}

/// What a generator makes of a cell: caves in rock of several kinds, with some ore.
pub fn terrain_tile(x: i32, y: i32) -> u32 {
    let random = |x: i32, y: i32| Rng::with_seed((x as u64) << 32 | u64::from(y as u32)).f32();
    let smooth = |size: i32| {
        let [(left, across), (top, down)] =
            [x, y].map(|at| (at.div_euclid(size), at.rem_euclid(size) as f32 / size as f32));
        let along = |y| random(left, y) * (1.0 - across) + random(left + 1, y) * across;
        along(top) * (1.0 - down) + along(top + 1) * down
    };
    match random(!x, y) {
        _ if smooth(9) + smooth(23) < 0.8 => 0,
        chance @ ..0.04 => 20 + (chance * 150.0) as u32,
        _ => 1 + (smooth(37) * 5.0) as u32,
    }
}

pub fn terrain(side: u32) -> Game {
    let mut game = blank_game("terrain", 1, 1, side, side);
    game.layers[0].tiles =
        (0..side * side).map(|at| terrain_tile((at % side) as i32, (at / side) as i32)).collect();
    game
}
