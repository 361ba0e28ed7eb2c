//! Measures tilevault beside its peers, through the C API. `docs/performance.md` gives the method.
//!
//! Arguments pick groups by name. `--write` runs them all, and puts the results and the chart in the docs.

mod access;
mod api;
mod by_hand;
mod chart;
mod costs;
mod edits;
mod entities;
#[cfg(all(feature = "seal", feature = "sqlite"))]
mod features;
mod fields;
mod generated;
mod growth;
mod keyed;
mod measure;
mod native;
mod patches;
mod realm;
#[cfg(feature = "sqlite")]
mod region_rows;
mod replays;
mod report;
mod saves;
mod sparse;
#[cfg(feature = "sqlite")]
mod stores;
mod worlds;
mod zstd;

use report::Report;
use std::path::{Path, PathBuf};
use std::{env, fs};
use worlds::Game;

type Group = (&'static str, fn(&[Game], &mut Report));

const GROUPS: &[Group] = &[
    ("sizes", edits::sizes),
    ("edits", edits::times),
    ("whole", saves::whole_worlds),
    ("packed", saves::packed_maps),
    ("bulk", saves::bulk),
    ("cells", |_, report| access::single_cells(report)),
    ("streams", |_, report| access::streams(report)),
    ("views", |_, report| access::views(report)),
    ("layers", |_, report| access::whole_layers(report)),
    ("sparse", |_, report| sparse::memory(report)),
    ("bounds", |_, report| sparse::bounds(report)),
    ("undo", |_, report| access::undo(report)),
    ("entities", |_, report| entities::million(report)),
    ("columns", |_, report| entities::columns(report)),
    ("keyed", |_, report| keyed::keyed(report)),
    ("fields", |_, report| fields::fields(report)),
    ("generated", |_, report| generated::generated(report)),
    #[cfg(feature = "sqlite")]
    ("stores", |_, report| stores::stores(report)),
    ("patches", |_, report| patches::patches(report)),
    ("replays", |_, report| replays::replays(report)),
    ("growth", |_, report| growth::larger_worlds(report)),
    ("noise", |_, report| growth::noise(report)),
    ("memory", growth::memory),
    ("tenfold", growth::tenfold),
    ("costs", |_, report| costs::costs(report)),
    #[cfg(all(feature = "seal", feature = "sqlite"))]
    ("features", |_, report| features::features(report)),
];

const RESULTS: &str = "## Results\n";

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (flags, chosen): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|word| word.starts_with("--"));
    let (write, names) =
        (flags.iter().any(|flag| flag == "--write"), Vec::from_iter(GROUPS.iter().map(|(name, _)| *name)));
    assert!(chosen.iter().all(|name| names.contains(&&**name)), "the groups are {names:?}");
    assert!(zstd::has_every_level(), "this build of zstd lacks some levels; run `make bench`");

    let shared = env::var_os("TILEVAULT_SHARED").map_or(root.join("../shared"), PathBuf::from).join("worlds");
    assert!(
        shared.is_dir() || !write,
        "the docs give the figures of the real worlds, which are not in {shared:?}"
    );
    let games = if shared.is_dir() { worlds::read_games(&shared) } else { worlds::generate_games() };
    println!("On {} worlds.\n", if shared.is_dir() { "real" } else { "generated" });

    let mut report = Report::new();
    for (name, run) in GROUPS {
        if write || chosen.is_empty() || chosen.iter().any(|word| word == name) {
            run(&games, &mut report);
        }
    }
    println!("{}", report.targets());

    if write {
        let page = root.join("docs/performance.md");
        let text = fs::read_to_string(&page).unwrap();
        let (method, _) = text.split_once(RESULTS).expect("the page has a heading for the results");
        fs::write(page, format!("{method}{RESULTS}\n{}{}", report.targets(), report.details())).unwrap();
        fs::write(root.join("docs/performance.svg"), chart::draw(&report.bars)).unwrap();
    }
}
