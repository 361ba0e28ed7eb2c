//! The rules of an update record, and the index that finds those of one floor or layer.

use super::tile_runs::{Renumber, TileRuns};
use crate::base::Name;
use crate::base::error::{Result, ensure};
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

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
#[non_exhaustive]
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

#[derive(Clone, Debug, Default)]
struct Renames<T> {
    /// The first rule for a name decides.
    new_names: HashMap<T, T>,
    /// In the order of the rules.
    old_names: HashMap<T, Vec<T>>,
}

impl<T: Clone + Eq + Hash> Renames<T> {
    fn add(&mut self, old: &T, new: &T) {
        self.new_names.entry(old.clone()).or_insert_with(|| new.clone());
        self.old_names.entry(new.clone()).or_default().push(old.clone());
    }

    /// Applies the first of `all` that renames `old`. Gives `None` if something else took its name.
    fn apply(all: &[Option<&Self>], old: &T) -> Option<T> {
        let is_displaced = || all.iter().flatten().any(|renames| renames.old_names.contains_key(old));
        let renamed = all.iter().flatten().find_map(|renames| renames.new_names.get(old));
        renamed.or_else(|| (!is_displaced()).then_some(old)).cloned()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub x: i32,
    pub y: i32,
    pub size: Option<(u32, u32)>,
}

/// A rule's floor and layer. `None` stands for all.
type Target = (Option<Name>, Option<Name>);

/// The targets that take in a layer, the most particular first.
fn targets(floor: &Name, layer: &Option<Name>) -> impl Iterator<Item = Target> {
    let layers = move || layer.iter().cloned().map(Some).chain([None]);
    [Some(floor), None].into_iter().flat_map(move |floor| layers().map(move |layer| (floor.cloned(), layer)))
}

#[derive(Clone, Debug, Default)]
struct Index {
    floor_ids: Renames<Name>,
    shifts: HashMap<Target, Shift>,
    renumberings: HashMap<Target, Arc<TileRuns>>,
    /// By the rule's floor.
    layer_names: HashMap<Option<Name>, Renames<Name>>,
    /// By the rule's floor, and by whether it names a layer, which only puts it before those that name none.
    layer_moves: HashMap<(Option<Name>, bool), Renames<i32>>,
}

impl Index {
    fn of(rules: &[Rule]) -> Self {
        let mut index = Self::default();
        let mut renumberings: HashMap<Target, Vec<Renumber>> = HashMap::new();
        for Rule { floor, layer, action } in rules {
            let target = || (floor.clone(), layer.clone());
            match *action {
                Action::RenameFloor(ref new) => floor.iter().for_each(|old| index.floor_ids.add(old, new)),
                Action::RenameLayer(ref new) => {
                    let renames = index.layer_names.entry(floor.clone()).or_default();
                    layer.iter().for_each(|old| renames.add(old, new));
                }
                Action::MoveLayer { from, to } => {
                    index.layer_moves.entry((floor.clone(), layer.is_some())).or_default().add(&from, &to);
                }
                Action::Shift { x, y, size } => {
                    index.shifts.entry(target()).or_insert(Shift { x, y, size });
                }
                Action::Renumber { first, count, to } => {
                    renumberings.entry(target()).or_default().push(Renumber { first, count, new_first: to });
                }
            }
        }
        index.renumberings =
            renumberings.into_iter().map(|(target, rules)| (target, Arc::new(TileRuns::of(rules)))).collect();
        index
    }
}

/// A record's rules in their order. Floors and layers are asked for as the old release names them.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    list: Vec<Rule>,
    index: OnceLock<Index>,
}

impl Rules {
    pub fn push(&mut self, rule: Rule) {
        self.list.push(rule);
        self.index.take();
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.list))
    }

    pub fn rename_floors(&self) -> bool {
        !self.index().floor_ids.new_names.is_empty()
    }

    /// `None` if another floor took the id, and so the floor's place.
    pub fn new_floor_id(&self, old: &Name) -> Option<Name> {
        Renames::apply(&[Some(&self.index().floor_ids)], old)
    }

    pub fn old_floor_id(&self, new: &Name) -> Name {
        self.index().floor_ids.old_names.get(new).map_or(new, |old| &old[0]).clone()
    }

    /// Every id that becomes `new`.
    pub(super) fn old_floor_ids<'a>(&'a self, new: &'a Name) -> impl Iterator<Item = &'a Name> {
        let renamed = self.index().floor_ids.old_names.get(new).into_iter().flatten();
        renamed.chain([new]).filter(move |old| self.new_floor_id(old).as_ref() == Some(new))
    }

    pub(super) fn shift(&self, floor: &Name, layer: &Option<Name>) -> Option<Shift> {
        let shifts = Some(&self.index().shifts).filter(|shifts| !shifts.is_empty())?;
        targets(floor, layer).find_map(|target| shifts.get(&target)).copied()
    }

    /// The most particular come first.
    pub(super) fn renumberings(&self, floor: &Name, layer: &Option<Name>) -> Vec<Arc<TileRuns>> {
        let all = &self.index().renumberings;
        if all.is_empty() {
            return Vec::new();
        }
        targets(floor, layer).filter_map(|target| all.get(&target)).cloned().collect()
    }

    /// A layer's new z and name. `None` if another layer took its name or, for one without a name, its z.
    pub(super) fn new_layer(&self, floor: &Name, z: i32, name: Option<Name>) -> Option<(i32, Option<Name>)> {
        let Index { layer_names, layer_moves, .. } = self.index();
        if layer_names.is_empty() && layer_moves.is_empty() {
            return Some((z, name));
        }
        let moves = [(Some(floor), true), (Some(floor), false), (None, true), (None, false)];
        let new_z = Renames::apply(
            &moves.map(|(floor, names_layer)| layer_moves.get(&(floor.cloned(), names_layer))),
            &z,
        );
        let Some(name) = name else { return Some((new_z?, None)) };
        let new_name =
            Renames::apply(&[Some(floor.clone()), None].map(|floor| layer_names.get(&floor)), &name)?;
        Some((new_z.unwrap_or(z), Some(new_name)))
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
        Self { list: list.into_iter().collect(), index: OnceLock::new() }
    }
}
