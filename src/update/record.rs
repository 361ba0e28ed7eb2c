//! An update record: the rules that lead from one release of the maps to the next.

use super::key_rules::KeyRules;
use super::rules::{Action, Rules};
use crate::base::digest::Digest;
use crate::base::{Name, Release};
use crate::state::{FLIP_BITS, FloorDelta, Stamp};
use std::collections::HashMap;

/// A guess that the maker of a record could not settle. A load reports it if the save has edits that it concerns.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Doubt {
    /// The floor's id in the old release, or `None` for all floors.
    pub floor: Option<Name>,
    /// The layer's name in the old release, or `None` for the whole floor.
    pub layer: Option<Name>,
    /// An entity's key in the old release. If there is one, the doubt concerns only that entity.
    pub key: Option<Name>,
    /// What the guess is, for people.
    pub text: String,
}

/// How a record knows the objects of one of its two releases.
#[derive(Clone, Copy, Debug)]
pub struct RecordedObjects {
    pub digest: u32,
    /// That of the release's stamp, by which a save without the digest can be recognised.
    pub rest: u32,
}

/// The changed floors of a record's old release, by their ids in the new one.
#[derive(Clone, Debug, Default)]
pub struct OldFloors {
    list: Vec<FloorDelta>,
    indexes: HashMap<Name, Vec<usize>>,
}

impl OldFloors {
    /// Several floors may have been renamed to one id.
    pub(super) fn indexes_of(&self, id: &str) -> impl Iterator<Item = usize> {
        self.indexes.get(id).into_iter().flatten().copied()
    }
}

impl From<Vec<FloorDelta>> for OldFloors {
    fn from(list: Vec<FloorDelta>) -> Self {
        let mut indexes: HashMap<Name, Vec<usize>> = HashMap::new();
        for (index, floor) in list.iter().enumerate() {
            indexes.entry(floor.id.clone()).or_default().push(index);
        }
        Self { list, indexes }
    }
}

impl std::ops::Deref for OldFloors {
    type Target = [FloorDelta];

    fn deref(&self) -> &[FloorDelta] {
        &self.list
    }
}

#[derive(Clone, Debug)]
pub struct Update {
    /// Releases, as [`crate::state::Floors::release`] gives them.
    pub from: u64,
    pub to: u64,
    /// The bits of a tile that renumbering leaves alone.
    pub flip_mask: u32,
    pub rules: Rules,
    /// Of the old release and of the new one. With them, `keys` has a rule for every object that needs one.
    pub objects: Option<[RecordedObjects; 2]>,
    pub keys: KeyRules,
    pub doubts: Vec<Doubt>,
    /// The old release, moved by the rules, as a delta from the new one. Only layers that both have are in it.
    pub before: OldFloors,
}

impl Update {
    pub fn new(from: u64, to: u64) -> Self {
        Self {
            from,
            to,
            flip_mask: FLIP_BITS,
            rules: Rules::default(),
            objects: None,
            keys: KeyRules::default(),
            doubts: Vec::new(),
            before: OldFloors::default(),
        }
    }

    /// The stamps of the old release and of the new one, if the record knows their objects.
    pub fn stamps(&self) -> Option<[Stamp; 2]> {
        let stamp = |maps, RecordedObjects { digest, rest }| Stamp {
            release: Release { maps, objects: digest },
            rest,
        };
        self.objects.map(|[old, new]| [stamp(self.from, old), stamp(self.to, new)])
    }

    pub fn start(&self) -> Release {
        self.stamps().map_or(Release::of_maps(self.from), |[old, _]| old.release)
    }

    pub fn end(&self) -> Release {
        self.stamps().map_or(Release::of_maps(self.to), |[_, new]| new.release)
    }

    pub fn changes_maps(&self) -> bool {
        self.from != self.to
    }

    /// Tells one set of rules from another.
    pub fn digest(&self, digest: Digest) -> Digest {
        let digest = self
            .keys
            .iter()
            .fold(digest, |digest, (old, new)| digest.text(old).text(new.as_deref().unwrap_or("")));
        self.rules.iter().fold(digest.number(self.to).number(self.flip_mask), |digest, rule| {
            let digest = [&rule.floor, &rule.layer]
                .iter()
                .fold(digest, |digest, name| digest.text(name.as_deref().unwrap_or("")));
            match &rule.action {
                Action::RenameFloor(name) => digest.number(0u8).text(name),
                Action::RenameLayer(name) => digest.number(1u8).text(name),
                Action::MoveLayer { from, to } => digest.number(2u8).number(*from as u32).number(*to as u32),
                Action::Shift { x, y, size } => {
                    let (width, height) = size.unwrap_or_default();
                    digest.number(3u8).number(*x as u32).number(*y as u32).number(width).number(height)
                }
                Action::Renumber { first, count, to } => {
                    digest.number(5u8).number(*first).number(*count).number(*to)
                }
            }
        })
    }
}
