//! Small files that claim huge contents are refused at once, under caps on memory and time.
#![cfg(target_os = "linux")]

use std::process::Command;
use std::{env, fs};
use tilevault::Level;
use tilevault::internals::format::bytes::Put;
use tilevault_cli::inspect::export;
use tilevault_fuzz::framing::{SEPARATOR, from_save};

const CLAIMS: [u64; 2] = [(1 << 31) - 1, 1 << 40];

/// Gives whether this is the process with the caps. Otherwise it has run the test in one.
fn is_capped() -> bool {
    if env::var_os("TILEVAULT_CHILD").is_some() {
        return true;
    }
    let mut child = Command::new("sh");
    child
        .args(["-c", "ulimit -d 100000 && ulimit -t 60 && exec \"$@\"", "sh"])
        .arg(env::current_exe().unwrap());
    let output = child.args(["--exact", std::thread::current().name().unwrap()]).env("TILEVAULT_CHILD", "1");
    let output = output.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{output:?}");
    false
}

fn golden(name: &str) -> Vec<u8> {
    fs::read(format!("{}/../tests/golden/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Puts a huge number in place of each byte in turn, so that it reaches every count and size.
fn claim_everywhere(seed: &[u8], target: fn(&[u8]) -> bool) {
    assert!(target(seed));
    for (at, claim) in (0..seed.len() - 1).flat_map(|at| CLAIMS.map(|claim| (at, claim))) {
        let mut input = seed[..at].to_vec();
        input.put_varint(claim);
        target(&[&input, &seed[at + 1..]].concat());
    }
}

#[test]
fn in_descriptions_and_generated_layers() {
    let saves =
        [("described.tv", 15), ("fields-low.sav", 48 | 9), ("generated.tv", 15), ("dropped-low.sav", 31)];
    if !is_capped() {
        return;
    }
    for (name, choice) in saves {
        claim_everywhere(
            &[from_save(&golden(name)).unwrap(), vec![choice]].concat(),
            tilevault_fuzz::described,
        );
    }
}

#[test]
fn in_patches() {
    if is_capped() {
        // Those from the fourth state have each piece, with each scope.
        tilevault_fuzz::patch_seeds()[27..34]
            .iter()
            .for_each(|seed| claim_everywhere(seed, tilevault_fuzz::patch));
    }
}

#[test]
fn in_a_sealed_replay() {
    if is_capped() {
        claim_everywhere(&tilevault_fuzz::sealed_seeds()[5], tilevault_fuzz::sealed);
    }
}

#[test]
fn in_pages() {
    if is_capped() {
        claim_everywhere(
            &[tilevault_fuzz::stored_game(1, 3, Level::Low), vec![1]].concat(),
            tilevault_fuzz::pages,
        );
    }
}

#[test]
fn in_an_export() {
    if !is_capped() {
        return;
    }
    for name in ["generated-low.sav", "dropped-low.sav", "receipts-part-low.sav", "fields-low.sav"] {
        let json = String::from_utf8(export::to_json(&golden(name)).unwrap()).unwrap();
        let mut places = std::collections::BTreeSet::new();
        // One of each kind is enough: the number after each name, and the first two of each list.
        for (at, _) in json.match_indices([':', '[', ',']).filter(|(at, _)| {
            json[at + 1..].starts_with(|letter: char| letter.is_ascii_digit())
                && places.insert(json[..=*at].rsplit('"').nth(1).map(|name| (name, json.as_bytes()[*at])))
        }) {
            let rest = json[at + 1..].trim_start_matches(|letter: char| letter.is_ascii_digit());
            CLAIMS.iter().for_each(|claim| {
                _ = tilevault_fuzz::import(format!("{}{claim}{rest}", &json[..=at]).as_bytes())
            });
        }
    }
}

/// Its last pages each list the one before 255 times, so it stands for 255 to the power of 7 pieces.
#[test]
fn a_small_store_that_claims_huge_contents_is_refused_at_once() {
    for leaf in [&b"\0"[..], b"\0some bytes"] {
        let mut pieces = vec![leaf.to_vec()];
        pieces.extend(vec![[&[255][..], &[0; 255]].concat(); 7]);
        pieces.push(vec![3, 0, 0, 0]);
        let (store, world) =
            (tilevault_fuzz::to_store(&pieces.join(SEPARATOR), None).0, tilevault::World::new().unwrap());
        let refusals =
            [world.load_store(&store, "game", &Default::default()).err(), store.export("game").err()];
        assert_eq!(refusals.map(|error| error.unwrap().kind()), [tilevault::ErrorKind::TooLarge; 2]);
        assert!(store.list().unwrap()[0].fault.is_some() && store.traffic().read < 200_000);
    }
}
