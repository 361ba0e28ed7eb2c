//! Runs each target on its seeds, and on the inputs that once showed a fault.

use std::path::Path;
use std::{env, fs};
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
    replay("calls", tilevault_fuzz::calls, (0..100).map(seed).collect());
}
