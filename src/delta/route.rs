//! Following a chain of update records: where a saved floor, layer, cell, tile or entity is now.

use super::{Action, LayerDelta, Rule, Update};
use crate::entity::{Entities, Id, IdMap};
use crate::grid::sorting::{gathered, sort_by_key};
use crate::grid::{Name, Shape};
use crate::world::Floor;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The records that apply to a save, oldest first.
#[derive(Default)]
pub struct Route<'a>(pub Vec<&'a Update>);

/// What became of `old` under renames from `.0` to `.1`: `None` if another took its name, and so its place.
fn renamed<T: PartialEq + Clone>(old: &T, renames: impl Iterator<Item = (T, T)>) -> Option<T> {
    let mut displaced = false;
    for (from, to) in renames {
        if from == *old {
            return Some(to);
        }
        displaced |= to == *old;
    }
    (!displaced).then(|| old.clone())
}

fn floor_renames(update: &Update) -> impl Iterator<Item = (Name, Name)> {
    update.rules.iter().filter_map(|rule| match &rule.action {
        Action::RenameFloor(to) => Some((rule.floor.clone()?, to.clone())),
        _ => None,
    })
}

/// A floor's rules, the most particular first.
fn rules_for<'a>(update: &'a Update, floor: &Name) -> Vec<&'a Rule> {
    let mut rules: Vec<_> =
        update.rules.iter().filter(|rule| rule.floor.as_ref().is_none_or(|id| id == floor)).collect();
    sort_by_key(&mut rules, |rule| (rule.floor.is_none(), rule.layer.is_none()));
    rules
}

impl<'a> Route<'a> {
    /// Follows the records from release `from` until `to` is reached or none leads on.
    pub fn new(updates: &'a [Arc<Update>], mut from: u64, to: u64) -> Self {
        let (mut chain, mut seen) = (Vec::new(), vec![from]);
        while let Some(update) = updates.iter().find(|update| from != to && update.from == from) {
            if seen.contains(&update.to) {
                break;
            }
            chain.push(&**update);
            from = update.to;
            seen.push(from);
        }
        Self(chain)
    }

    /// Whether the records lead all the way from release `from` to `to`.
    pub fn exists(updates: &[Arc<Update>], from: u64, to: u64) -> bool {
        Route::new(updates, from, to).end(from) == to
    }

    /// The release that a save from `from` is in after the last record.
    pub fn end(&self, from: u64) -> u64 {
        self.0.last().map_or(from, |update| update.to)
    }

    pub fn floor(&self, id: &Name) -> Option<Name> {
        self.0.iter().try_fold(id.clone(), |id, update| renamed(&id, floor_renames(update)))
    }

    pub fn layer(&self, floor: &Name, layer: &LayerDelta) -> Way {
        let mut way = Way {
            place: Some((layer.z, layer.name.clone())),
            shape: Some(layer.shape),
            sparse: layer.shape.is_sparse(),
            empty: layer.shape.empty_tile(),
            x: 0,
            y: 0,
            renumberings: Vec::new(),
        };
        let mut floor = floor.clone();
        for update in &self.0 {
            way.follow(update, &rules_for(update, &floor));
            floor = renamed(&floor, floor_renames(update)).unwrap_or(floor);
        }
        way
    }

    /// A floor's background, renumbered.
    pub fn background(&self, floor: &Name, tile: u32) -> Option<u32> {
        self.layer(floor, &LayerDelta::blank(0, super::Fate::Changed, None, Shape::Sparse { empty: 0 }))
            .tile(tile)
    }

    /// The id that a floor had at the start of the route.
    fn first_id(&self, id: &Name) -> Name {
        let before = |id, update: &&Update| {
            floor_renames(update).find(|(_, to)| *to == id).map_or(id, |(from, _)| from)
        };
        self.0.iter().rev().fold(id.clone(), before)
    }

    /// The new ids of the baseline's entities whose key is a renamed floor's id, `#`, and more.
    pub fn rekeyed(&self, baseline: &Entities) -> IdMap {
        let new_ids = self
            .0
            .iter()
            .flat_map(|update| floor_renames(update))
            .map(|(_, to)| (to.clone(), self.first_id(&to)));
        let first_ids: BTreeMap<Name, Name> =
            gathered(new_ids.filter(|(id, first)| id != first && self.floor(first).as_ref() == Some(id)));
        if first_ids.is_empty() {
            return IdMap::new();
        }
        let keys = baseline.chunks().values().filter_map(|chunk| chunk.key.as_ref());
        gathered(keys.filter_map(|key| {
            let (floor, rest) = key.rsplit_once('#')?;
            Some((Id::of_key(&format!("{}#{rest}", first_ids.get(floor)?)), Id::of_key(key)))
        }))
    }

    /// Whether a saved key belongs to a floor that the route renames or displaces.
    pub fn moves_key(&self, key: &str) -> bool {
        key.rsplit_once('#').is_some_and(|(floor, _)| self.floor(&floor.into()).as_deref() != Some(floor))
    }
}

struct Renumbering {
    flip_mask: u32,
    /// `(first, count, to)`; the first that holds a tile decides.
    ranges: Vec<(u32, u32, u32)>,
}

/// One saved layer's way to the current release.
pub struct Way {
    /// Its z and name now, unless another layer has taken its place.
    pub place: Option<(i32, Option<Name>)>,
    /// The shape that it must have now; `None` admits any dense one.
    shape: Option<Shape>,
    sparse: bool,
    empty: u32,
    pub x: i64,
    pub y: i64,
    renumberings: Vec<Renumbering>,
}

impl Way {
    fn follow(&mut self, update: &Update, rules: &[&Rule]) {
        let Some((z, name)) = self.place.take() else { return };
        let own =
            rules.iter().filter(|rule| rule.layer.is_none() || rule.layer == name).map(|rule| &rule.action);
        let (mut shifted, mut ranges) = (false, Vec::new());
        for action in own {
            match *action {
                Action::Shift { x, y, size } if !shifted => {
                    (shifted, self.x, self.y) = (true, self.x + i64::from(x), self.y + i64::from(y));
                    if !self.sparse {
                        self.shape = size.map(|(width, height)| Shape::Dense { width, height });
                    }
                }
                Action::Renumber { first, count, to } => ranges.push((first, count, to)),
                _ => {}
            }
        }
        if !ranges.is_empty() {
            self.renumberings.push(Renumbering { flip_mask: update.flip_mask, ranges });
        }

        let moves = rules.iter().filter_map(|rule| match rule.action {
            Action::MoveLayer { from, to } => Some((from, to)),
            _ => None,
        });
        let renames = rules.iter().filter_map(|rule| match &rule.action {
            Action::RenameLayer(to) => Some((rule.layer.clone()?, to.clone())),
            _ => None,
        });
        self.place = match name {
            Some(name) => renamed(&name, renames).map(|name| (renamed(&z, moves).unwrap_or(z), Some(name))),
            None => renamed(&z, moves).map(|z| (z, None)),
        };
    }

    /// Layers match by name where both have one, and otherwise by z.
    #[inline]
    pub fn find_in(&self, floor: &Floor) -> Option<usize> {
        let (z, name) = self.place.as_ref()?;
        let at_z = floor.index_of(*z);
        match name {
            Some(_) if at_z.is_some_and(|index| floor.layers[index].name == *name) => at_z,
            Some(name) => {
                floor.index_of_name(name).or(at_z.filter(|index| floor.layers[*index].name.is_none()))
            }
            None => at_z,
        }
    }

    pub fn admits(&self, shape: Shape) -> bool {
        self.shape.map_or(!shape.is_sparse(), |expected| expected == shape)
    }

    /// Whether cells keep their places and their tiles.
    pub fn is_straight(&self) -> bool {
        (self.x, self.y) == (0, 0) && self.renumberings.is_empty()
    }

    /// `None` outside a layer of this shape.
    pub fn position(&self, x: i32, y: i32, shape: Shape) -> Option<(i32, i32)> {
        let (x, y) = (i64::from(x) + self.x, i64::from(y) + self.y);
        shape.area().contains(x, y).then_some((x as i32, y as i32))
    }

    /// `None` if the tile is gone.
    pub fn tile(&self, tile: u32) -> Option<u32> {
        if tile == self.empty {
            return Some(tile);
        }
        self.renumberings.iter().try_fold(tile, |tile, Renumbering { flip_mask, ranges }| {
            let number = tile & !flip_mask;
            match ranges.iter().find(|(first, count, _)| number.wrapping_sub(*first) < *count) {
                Some((_, _, 0)) => None,
                Some((first, _, to)) => Some(tile & flip_mask | (to + (number - first)) & !flip_mask),
                None => Some(tile),
            }
        })
    }
}
