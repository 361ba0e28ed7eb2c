//! The files that people and editors write: maps, and overrides for an update.

use crate::framing::pieces;
use crate::game::{MAPS, World};
use anyhow::Context;
use std::path::Path;
use std::sync::LazyLock;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::{decode, encode, encode_update};
use tilevault::internals::state::{Floors, Snapshot, State};
use tilevault::internals::update::Update;
use tilevault::internals::vault::{SaveOptions, select};
use tilevault_cli::commands::pack::add_floor;
use tilevault_cli::import::{Importer, sources};
use tilevault_cli::infer::{Overrides, infer};

/// The first piece is a map, a project or a world. It finds each other piece under a name that starts with its index.
pub fn maps(input: &[u8]) {
    let files = pieces(input);
    drop(sources::World::parse(files[0]));
    let read_file = |path: &Path| {
        let index = path.file_name().and_then(|name| name.to_str()?.get(..1)?.parse::<usize>().ok());
        index.and_then(|index| Some(files.get(index)?.to_vec())).context("no such file")
    };
    let Ok(Some(floors)) = Importer::new(&read_file).import(Path::new("0.json"), "map", files[0]) else {
        return;
    };
    let mut snapshot = Snapshot::default();
    if floors.into_iter().try_for_each(|floor| add_floor(&mut snapshot.state, floor)).is_ok() {
        let save = select(&snapshot, &SaveOptions::default()).unwrap();
        assert_eq!(state_of(&encode(&save).unwrap().to_vec().unwrap()).hash(), snapshot.state.hash());
    }
}

fn state_of(save: &[u8]) -> State {
    decode(save, &mut Budget::default()).unwrap().0.delta.applied_to(&State::default()).unwrap()
}

pub fn overrides(input: &[u8]) {
    static RELEASES: LazyLock<[Floors; 2]> = LazyLock::new(|| {
        MAPS.map(|maps| {
            // The one large floor would only slow each run down.
            let mut floors = state_of(maps).floors;
            floors.remove("plain");
            floors
        })
    });
    let ([old, new], text) = (&*RELEASES, String::from_utf8_lossy(input));
    if let Ok(findings) = Overrides::parse(&text, old, new).and_then(|given| infer(old, new, &given, &|| ()))
    {
        let mut update = Update {
            rules: findings.rules.into_iter().collect(),
            ..Update::new(old.release(), new.release())
        };
        update.record_old_release(old, new);
        assert!(World::new(None).add_update(&encode_update(&update).unwrap()), "the record does not load");
    }
}
