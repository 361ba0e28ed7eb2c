//! The game's world in plain maps.

use super::entities::id_of;
use crate::generated::{Area, cells_in};
use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};

pub type Cell = (i32, i32);
pub type Terrain = BTreeMap<Cell, u32>;
/// A value for each of the two types.
pub type Components = [Option<u8>; 2];

pub fn square_of((x, y): Cell) -> Cell {
    (x >> 4, y >> 4)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    pub tile: u32,
    /// It stands without the terrain.
    pub is_kept: bool,
}

#[derive(Clone, Default)]
pub struct Layer {
    pub keep: u32,
    pub held: BTreeMap<Cell, Held>,
    /// The terrain on which each cell that is not kept was edited.
    pub made_on: Terrain,
    /// The squares in which the library need not know that.
    pub unsure: BTreeSet<Cell>,
    /// The edits from earlier releases whose tile this release ships.
    pub covered: BTreeSet<Cell>,
}

impl Layer {
    pub fn shown(&self, terrain: &Terrain, cell: Cell) -> Option<u32> {
        match (self.held.get(&cell), terrain.get(&cell)) {
            (Some(held), under) => (held.is_kept || under.is_some()).then_some(held.tile),
            (None, under) => under.copied(),
        }
    }

    pub fn put(&mut self, terrain: &Terrain, cell: Cell, new: Option<Held>) {
        let old = self.held.remove(&cell);
        self.held.extend(new.map(|new| (cell, new)));
        if old.map(|old| old.tile) != new.map(|new| new.tile) {
            self.covered.remove(&cell);
        }
        let under = terrain.get(&cell).copied();
        let is_known = match [old, new].map(|held| held.is_some_and(|held| !held.is_kept)) {
            [true, false] => self.made_on.remove(&cell) == under && under.is_some(),
            [false, true] => under.inspect(|under| _ = self.made_on.insert(cell, *under)).is_some(),
            _ => true,
        };
        if !is_known {
            self.unsure.insert(square_of(cell));
        }
    }

    pub fn set(&mut self, terrain: &Terrain, cell: Cell, tile: u32) {
        if self.shown(terrain, cell) == Some(tile) {
            return;
        }
        if self.keep == TV_KEEP_SQUARES {
            let square = cells_in((cell.0 & !15, cell.1 & !15, 16, 16));
            Vec::from_iter(square.filter(|cell| !self.held.contains_key(cell)))
                .into_iter()
                .for_each(|cell| self.pin(terrain, cell));
        }
        let is_kept = self.held.get(&cell).is_some_and(|held| held.is_kept);
        let is_edit = is_kept || terrain[&cell] != tile;
        self.put(terrain, cell, is_edit.then_some(Held { tile, is_kept }));
    }

    pub fn pin(&mut self, terrain: &Terrain, cell: Cell) {
        self.put(terrain, cell, self.shown(terrain, cell).map(|tile| Held { tile, is_kept: true }));
    }

    pub fn revert(&mut self, terrain: &Terrain, area: Area, shipped: &Self) {
        for cell in cells_in(area) {
            self.put(terrain, cell, shipped.held.get(&cell).copied());
            self.covered.remove(&cell);
        }
        self.unsure.extend(shipped.held.keys().copied().map(square_of));
    }

    /// The cells that are not kept, of each square in which they are all supplied.
    pub fn checkable_squares(&self, terrain: &Terrain) -> BTreeMap<Cell, Vec<Cell>> {
        let mut squares: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        for (cell, _) in self.held.iter().filter(|(_, held)| !held.is_kept) {
            squares.entry(square_of(*cell)).or_default().push(*cell);
        }
        squares.retain(|_, cells| cells.iter().all(|cell| terrain.contains_key(cell)));
        squares
    }

    pub fn accept(&mut self, terrain: &Terrain) {
        for (square, cells) in self.checkable_squares(terrain) {
            self.unsure.remove(&square);
            self.made_on.extend(cells.into_iter().map(|cell| (cell, terrain[&cell])));
        }
    }

    /// What a release that keeps squares does to the player's edits, for good.
    pub fn keep_edits(&mut self, shipped: &Self) {
        for (cell, held) in &mut self.held {
            if shipped.held.get(cell) != Some(held) || self.covered.contains(cell) {
                held.is_kept = true;
                self.covered.remove(cell);
                self.covered.extend(Some(cell).filter(|cell| shipped.held.get(cell) == Some(held)));
            }
        }
    }

    pub fn forget_terrain(&mut self) {
        self.unsure.extend(self.held.keys().copied().map(square_of));
    }

    /// The player's edits on the next release's layer.
    pub fn carried(&self, old: &Self, new: &Self, shift: i32, added_to_tiles: u32) -> Self {
        let is_edited = |cell: &&Cell| self.held.get(cell) != old.held.get(cell);
        let edited = self.held.keys().chain(old.held.keys()).filter(is_edited).chain(&self.covered);
        let mut next = new.clone();
        for cell in BTreeSet::from_iter(edited) {
            let Some(to) = cell.0.checked_add(shift).map(|x| (x, cell.1)) else { continue };
            let held = self.held.get(cell).map(|held| Held {
                tile: held.tile + added_to_tiles,
                is_kept: held.is_kept || new.keep == TV_KEEP_SQUARES,
            });
            next.put(&Terrain::new(), to, held);
            next.unsure.insert(square_of(to));
            if held.as_ref() == new.held.get(&to) {
                next.covered.insert(to);
            }
        }
        next
    }
}

/// What the state holds of a generated entity that is not untouched.
#[derive(Clone, Debug, PartialEq)]
pub enum Touched {
    Edited { edits: BTreeMap<usize, Option<u8>>, is_disabled: bool },
    Whole(Looks),
    Destroyed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Looks {
    pub cluster: String,
    pub components: Components,
    pub is_disabled: bool,
}

#[derive(Clone, Default)]
pub struct GuardEdits {
    pub stats: [Option<u8>; 2],
    pub cluster: Option<&'static str>,
    pub is_destroyed: bool,
}

/// What a cluster was unloaded into.
#[derive(Clone)]
pub struct ClusterPart {
    pub bytes: Vec<u8>,
    pub key: Key,
    pub members: BTreeSet<tv_entity>,
}

#[derive(Clone, Default)]
pub struct State {
    /// The layer of the first floor, which the baseline ships if there is one, and of the floor that is made in play.
    pub layers: [Option<Layer>; 2],
    pub entities: BTreeMap<usize, Touched>,
    /// One that was destroyed has no looks.
    pub spawned: BTreeMap<tv_entity, Option<Looks>>,
    /// The player's edits, whether or not this release has the town or the guard.
    pub town: BTreeMap<Cell, u32>,
    pub guards: BTreeMap<usize, GuardEdits>,
    /// The other fields tell how the entities in these will be once they are loaded.
    pub parts: BTreeMap<&'static str, ClusterPart>,
}

#[derive(Default)]
pub struct Supplied {
    pub terrains: [Terrain; 2],
    pub entities: BTreeMap<usize, Components>,
}

/// Nothing is generated in the last two.
pub const CLUSTERS: [&str; 4] = ["west", "east", "camp", "title"];

pub fn home_of(entity: usize) -> &'static str {
    CLUSTERS[entity % 2]
}

impl State {
    pub fn is_in_a_part(&self, id: tv_entity) -> bool {
        self.parts.values().any(|part| part.members.contains(&id))
    }

    /// For a spawned or a generated entity.
    pub fn is_destroyed(&self, id: tv_entity) -> bool {
        let is_it =
            |(entity, touched): (&usize, &Touched)| id_of(*entity) == id && *touched == Touched::Destroyed;
        self.spawned.get(&id) == Some(&None) || self.entities.iter().any(is_it)
    }

    /// The `TV_ENTITY_*` state of an entity that is not generated.
    pub fn presence(&self, id: tv_entity, is_alive: bool) -> u32 {
        match (is_alive, self.is_in_a_part(id)) {
            (false, _) => TV_ENTITY_STALE,
            (true, false) => TV_ENTITY_LOADED,
            (true, true) => TV_ENTITY_UNLOADED,
        }
    }

    /// The entity's `TV_ENTITY_*` state, and its looks if it is loaded.
    pub fn entity(&self, supplied: &Supplied, entity: usize) -> (u32, Option<Looks>) {
        let at_home = |components, is_disabled| {
            (TV_ENTITY_LOADED, Some(Looks { cluster: home_of(entity).into(), components, is_disabled }))
        };
        match (self.entities.get(&entity), supplied.entities.get(&entity)) {
            (Some(Touched::Destroyed), _) | (None, None) => (TV_ENTITY_STALE, None),
            _ if self.is_in_a_part(id_of(entity)) => (TV_ENTITY_UNLOADED, None),
            (Some(Touched::Whole(looks)), _) => (TV_ENTITY_LOADED, Some(looks.clone())),
            (Some(Touched::Edited { .. }), None) => (TV_ENTITY_UNLOADED, None),
            (Some(Touched::Edited { edits, is_disabled }), Some(made)) => {
                at_home([0, 1].map(|of_type| *edits.get(&of_type).unwrap_or(&made[of_type])), *is_disabled)
            }
            (None, Some(made)) => at_home(*made, false),
        }
    }

    /// Gives a loaded entity other looks.
    pub fn change_entity(&mut self, supplied: &Supplied, entity: usize, old: &Looks, new: Looks) {
        let earlier = self.entities.remove(&entity);
        if matches!(earlier, Some(Touched::Whole(_))) || new.cluster != old.cluster {
            self.entities.insert(entity, Touched::Whole(new));
            return;
        }
        let mut edits =
            if let Some(Touched::Edited { edits, .. }) = earlier { edits } else { BTreeMap::new() };
        for of_type in (0..2).filter(|of_type| old.components[*of_type] != new.components[*of_type]) {
            edits.insert(of_type, new.components[of_type]);
            if new.components[of_type] == supplied.entities[&entity][of_type] {
                edits.remove(&of_type);
            }
        }
        if !edits.is_empty() || new.is_disabled {
            self.entities.insert(entity, Touched::Edited { edits, is_disabled: new.is_disabled });
        }
    }
}
