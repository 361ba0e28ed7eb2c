//! Runs each target on its seeds, and on the inputs that once showed a fault.

use std::path::Path;
use std::{env, fs};
use tilevault::Level;
use tilevault_cli::inspect::export;
use tilevault_fuzz::framing::{from_save, to_save};

fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().into_iter().flatten();
    let named =
        entries.map(Result::unwrap).map(|file| (file.file_name().into_string().unwrap(), file.path()));
    named.filter(|(_, path)| path.is_file()).map(|(name, path)| (name, fs::read(path).unwrap())).collect()
}

/// The golden files whose names end so.
fn golden(endings: &[&str]) -> Vec<(String, Vec<u8>)> {
    let saves = files("../tests/golden").into_iter();
    seeds(saves.filter(|(name, _)| endings.iter().any(|ending| name.ends_with(ending))))
}

/// Saves as loose pieces, each in some circumstances.
fn seeds(saves: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<(String, Vec<u8>)> {
    let loose = saves.into_iter().filter_map(|(name, save)| Some((name, from_save(&save)?)));
    loose
        .flat_map(|(name, pieces)| {
            [0, 66, 131, 44, 53].map(|choice| (format!("{name}-{choice}"), [&pieces[..], &[choice]].concat()))
        })
        .collect()
}

/// The seeds of random inputs. `TILEVAULT_GAMES` sets how many there are, and `TILEVAULT_FIRST_GAME` the first.
fn random_seeds(usual: u64) -> std::ops::Range<u64> {
    let setting = |name, usual| env::var(name).map_or(usual, |number| number.parse().unwrap());
    let first = setting("TILEVAULT_FIRST_GAME", 0);
    first..first + setting("TILEVAULT_GAMES", usual)
}

fn change_a_byte(input: &mut [u8], random: &mut fastrand::Rng) {
    let at = random.usize(..input.len());
    input[at] = [random.u8(..), random.u8(..4), input[at] ^ 1 << random.u8(..8)][random.usize(..3)];
}

/// With TILEVAULT_CORPUS set, it also leaves the inputs there for the fuzzer to start from.
fn replay(name: &str, target: fn(&[u8]), seeds: Vec<(String, Vec<u8>)>) {
    let inputs = [seeds, files(&format!("inputs/{name}"))].concat();
    assert!(!inputs.is_empty());
    for (file, input) in inputs {
        if let Some(folder) = env::var_os("TILEVAULT_CORPUS").map(|corpus| Path::new(&corpus).join(name)) {
            fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(&file), &input)).unwrap();
        }
        println!("{file}");
        target(&input);
    }
}

#[test]
fn loose_pieces_get_past_the_checksums() {
    for (name, save) in files("../tests/golden")
        .into_iter()
        .filter(|(name, _)| name.ends_with("-none.sav") || name == "world-low.sav")
    {
        assert!(to_save(&from_save(&save).unwrap()) == save, "{name}");
    }
}

#[test]
fn load() {
    let rolled_back = seeds([("rolled-back".into(), tilevault_fuzz::rolled_back())]);
    replay("load", tilevault_fuzz::load, [golden(&[".sav", ".tv"]), rolled_back].concat());
}

#[test]
fn details() {
    replay("details", tilevault_fuzz::details, golden(&[".tvs"]));
}

#[test]
fn update() {
    replay("update", tilevault_fuzz::update, golden(&[".tvu"]));
}

#[test]
fn reader() {
    let chunk = b"\x06\x01\x43\x07\x06\n==\n\x01\0\0\0\x02\0\0\0\x0a\0\0\0\x07\0\0\0\x02\0\0\0hi";
    replay("reader", tilevault_fuzz::reader, vec![("chunk".into(), chunk.into())]);
}

#[test]
fn maps() {
    replay("maps", tilevault_fuzz::maps, Vec::new());
}

#[test]
fn overrides() {
    replay("overrides", tilevault_fuzz::overrides, Vec::new());
}

#[test]
fn calls() {
    let seed = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        (format!("random-{seed}"), Vec::from_iter((0..1000).map(|_| random.u8(..))))
    };
    replay("calls", tilevault_fuzz::calls, random_seeds(100).map(seed).collect());
}

#[test]
fn pages() {
    let games = [(0, 3, Level::Low), (1, 3, Level::Low), (1, 2, Level::High), (1, 130, Level::Low)];
    let games = games.map(|(release, regions, level)| {
        (release as u8, tilevault_fuzz::stored_game(release, regions, level))
    });
    for (release, game) in &games {
        assert!(
            [*release, 62, 63, 128 | *release]
                .into_iter()
                .all(|choice| tilevault_fuzz::pages(&[game, &[choice][..]].concat()))
        );
    }
    let changed = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let (release, mut input) = games[if seed % 20 == 0 { 3 } else { random.usize(..3) }].clone();
        for _ in 0..random.u8(1..3) {
            change_a_byte(&mut input, &mut random);
        }
        input.push(random.u8(..) & !3 | if random.u8(..4) == 0 { 2 } else { release });
        (format!("changed-{seed}"), input)
    };
    replay("pages", |input| _ = tilevault_fuzz::pages(input), random_seeds(400).map(changed).collect());
}

/// The seeds, and then copies of them with a byte or two changed.
fn with_changed(seeds: Vec<Vec<u8>>, usual: u64) -> Vec<(String, Vec<u8>)> {
    let changed = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut input = seeds[random.usize(..seeds.len())].clone();
        for _ in 0..random.u8(1..3) {
            change_a_byte(&mut input, &mut random);
        }
        (format!("changed-{seed}"), input)
    };
    let whole = seeds.iter().enumerate().map(|(index, seed)| (format!("seed-{index}"), seed.clone()));
    whole.chain(random_seeds(usual).map(changed)).collect()
}

#[test]
fn patch() {
    let seeds = tilevault_fuzz::patch_seeds();
    assert!(seeds.iter().all(|seed| tilevault_fuzz::patch(seed)));
    replay("patch", |input| _ = tilevault_fuzz::patch(input), with_changed(seeds, 1000));
}

#[test]
fn replay_of_a_game() {
    let (seed, steps) = tilevault_fuzz::replay_seed();
    assert_eq!(tilevault_fuzz::replay(&seed), steps);
    replay("replay", |input| _ = tilevault_fuzz::replay(input), with_changed(vec![seed], 200));
}

#[test]
fn sealed() {
    let seeds = tilevault_fuzz::sealed_seeds();
    assert_eq!(Vec::from_iter(seeds.iter().map(|seed| tilevault_fuzz::sealed(seed))), [true; 6]);
    replay("sealed", |input| _ = tilevault_fuzz::sealed(input), with_changed(seeds, 500));
}

#[test]
fn described() {
    let choices: [(&str, &[u8]); 5] = [
        ("described.tv", &[15]),
        ("fields.tv", &[9, 32 | 9, 15]),
        ("fields-low.sav", &[16 | 9, 48 | 9, 16 | 15]),
        ("fields-none.sav", &[9, 48 | 9]),
        ("moved-low.sav", &[16 | 3]),
    ];
    let mut seeds = Vec::new();
    for (name, choices) in choices {
        let save =
            fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/golden").join(name)).unwrap();
        seeds.extend(choices.iter().map(|choice| [from_save(&save).unwrap(), vec![*choice]].concat()));
    }
    assert!(seeds.iter().all(|seed| tilevault_fuzz::described(seed)));
    replay("described", |input| _ = tilevault_fuzz::described(input), with_changed(seeds, 500));
}

#[test]
fn import() {
    let exports = files("../tests/golden").into_iter().filter_map(|(_, save)| export::to_json(&save).ok());
    let mut seeds = Vec::from_iter(exports.filter(|json| json.len() < 6000));
    seeds.sort();
    assert!(seeds.iter().all(|seed| tilevault_fuzz::import(seed)));
    replay("import", |input| _ = tilevault_fuzz::import(input), with_changed(seeds, 500));
}
