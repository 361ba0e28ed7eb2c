//! An update record: the rules that lead from one release of the maps to the next.

use super::key_rules::KeyRules;
use crate::base::digest::Digest;
use crate::base::error::{Result, ensure};
use crate::base::{Name, Release};
use crate::state::{FLIP_BITS, FloorDelta, Stamp};
use std::collections::HashMap;

/// What an update did to a floor or a layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// The floor has this id now.
    RenameFloor(Name),
    /// The layer has this name now.
    RenameLayer(Name),
    /// A layer without a name, which is matched by its z, has another z.
    MoveLayer {
        /// The old z.
        from: i32,
        /// The new z.
        to: i32,
    },
    /// The cells moved.
    Shift {
        /// By how many cells to the right.
        x: i32,
        /// By how many cells down.
        y: i32,
        /// The layer's new width and height, if they are known.
        size: Option<(u32, u32)>,
    },
    /// A run of tiles has other values.
    Renumber {
        /// The first old value.
        first: u32,
        /// How many values the run has.
        count: u32,
        /// The first new value. With 0 the tiles are gone, and edits that use them are set aside.
        to: u32,
    },
}

/// One step of an update record.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The floor's id in the old release, or `None` for all floors.
    pub floor: Option<Name>,
    /// The layer's name in the old release, or `None` for all layers.
    pub layer: Option<Name>,
    /// What happened to them.
    pub action: Action,
}

impl Rule {
    pub(crate) fn checked(self) -> Result<Self> {
        match self.action {
            Action::RenameFloor(_) => {
                ensure!(self.floor.is_some(), InvalidArgument, "a rename needs the old floor id")
            }
            Action::RenameLayer(_) => {
                ensure!(self.layer.is_some(), InvalidArgument, "a rename needs the old layer name")
            }
            Action::Renumber { first, count, to } => ensure!(
                count > 0 && first.max(to).checked_add(count - 1).is_some(),
                InvalidArgument,
                "renumbering {count} tiles from {first} to {to} is empty or leaves the range of tiles"
            ),
            Action::MoveLayer { .. } | Action::Shift { .. } => {}
        }
        Ok(self)
    }
}

/// A record's rules in their order, with indexes by floor.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    list: Vec<Rule>,
    /// Indexes into `list`. `None` stands for all floors.
    by_floor: HashMap<Option<Name>, Vec<usize>>,
    new_ids: HashMap<Name, Name>,
    old_ids: HashMap<Name, Name>,
}

impl Rules {
    pub fn push(&mut self, rule: Rule) {
        if let (Some(old), Action::RenameFloor(new)) = (&rule.floor, &rule.action) {
            self.new_ids.entry(old.clone()).or_insert_with(|| new.clone());
            self.old_ids.entry(new.clone()).or_insert_with(|| old.clone());
        }
        self.by_floor.entry(rule.floor.clone()).or_default().push(self.list.len());
        self.list.push(rule);
    }

    /// The rules that concern a floor, the most particular first.
    pub fn for_floor(&self, id: &Name) -> Vec<&Rule> {
        let indexes = [Some(id.clone()), None].into_iter().filter_map(|floor| self.by_floor.get(&floor));
        let mut rules: Vec<&Rule> = indexes.flatten().map(|index| &self.list[*index]).collect();
        rules.sort_by_key(|rule| (rule.floor.is_none(), rule.layer.is_none()));
        rules
    }

    pub fn rename_floors(&self) -> bool {
        !self.new_ids.is_empty()
    }

    /// `None` if another floor took the id, and so the floor's place.
    pub fn new_floor_id(&self, old: &Name) -> Option<Name> {
        self.new_ids.get(old).or_else(|| (!self.old_ids.contains_key(old)).then_some(old)).cloned()
    }

    pub fn old_floor_id(&self, new: &Name) -> Name {
        self.old_ids.get(new).unwrap_or(new).clone()
    }
}

impl std::ops::Deref for Rules {
    type Target = [Rule];

    fn deref(&self) -> &[Rule] {
        &self.list
    }
}

impl FromIterator<Rule> for Rules {
    fn from_iter<I: IntoIterator<Item = Rule>>(list: I) -> Self {
        let mut rules = Self::default();
        list.into_iter().for_each(|rule| rules.push(rule));
        rules
    }
}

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
    pub before: Vec<FloorDelta>,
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
            before: Vec::new(),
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
