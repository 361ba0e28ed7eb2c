//! An update record: the rules that lead from one release of the maps to the next.

use super::{Fate, FloorDelta, LayerDelta, Route};
use crate::error::{Result, ensure};
use crate::grid::digest::Digest;
use crate::grid::sorting::sort_by_key;
use crate::grid::{Cells, Grid, Name, Shape};
use crate::world::{Floors, Layer};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    RenameFloor(Name),
    RenameLayer(Name),
    /// For layers that are matched by z.
    MoveLayer {
        from: i32,
        to: i32,
    },
    /// Moves the cells, and lets them into a layer of the new `size`, or of any if that is not known.
    Shift {
        x: i32,
        y: i32,
        size: Option<(u32, u32)>,
    },
    /// Tiles from `first` on become those from `to` on. With `to` 0 they are gone, and are set aside.
    Renumber {
        first: u32,
        count: u32,
        to: u32,
    },
}

/// `floor` and `layer` are names in the old release; `None` means all.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub floor: Option<Name>,
    pub layer: Option<Name>,
    pub action: Action,
}

impl Rule {
    pub fn checked(self) -> Result<Self> {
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

#[derive(Clone, Debug)]
pub struct Update {
    /// Releases, as [`Floors::release`] gives them.
    pub from: u64,
    pub to: u64,
    /// The bits of a tile that renumbering leaves alone.
    pub flip_mask: u32,
    pub rules: Vec<Rule>,
    /// The old release, moved by the rules, as a delta from the new one. Only layers that both have are in it.
    pub before: Vec<FloorDelta>,
}

impl Update {
    /// Tiled's four flag bits.
    pub const FLIP_MASK: u32 = 0xf000_0000;

    pub fn new(from: u64, to: u64) -> Self {
        Self { from, to, flip_mask: Self::FLIP_MASK, rules: Vec::new(), before: Vec::new() }
    }

    /// Tells one set of rules from another.
    pub fn digest(&self, digest: Digest) -> Digest {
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

    /// Fills in `before`, once the rules are complete.
    pub fn record_old_release(&mut self, old: &Floors, new: &Floors) {
        let route = Route(vec![self]);
        let mut before = Vec::new();
        for old_floor in old.iter() {
            let Some(floor) = route.floor(&old_floor.id).and_then(|id| new.get(&id)) else { continue };
            let mut layers = Vec::new();
            for old_layer in &old_floor.layers {
                let way = route.layer(&old_floor.id, &LayerDelta::naming(old_layer, Fate::Changed));
                let Some(layer) = way.find_in(floor).map(|index| &floor.layers[index]) else { continue };
                if way.admits(layer.grid.shape()) {
                    let cells = layer.grid.changes_to(&moved_over(old_layer, &way, layer));
                    layers.extend(
                        (!cells.is_empty())
                            .then(|| LayerDelta { cells, ..LayerDelta::naming(layer, Fate::Changed) }),
                    );
                }
            }
            sort_by_key(&mut layers, |layer| layer.z);
            layers.dedup_by_key(|layer| layer.z);
            if !layers.is_empty() {
                before.push(FloorDelta {
                    layers,
                    ..FloorDelta::blank(&floor.id, Fate::Changed, floor.fingerprint())
                });
            }
        }
        self.before = before;
    }
}

/// `new`, with all that `old` covers as it was in `old`.
fn moved_over(old: &Layer, way: &super::route::Way, new: &Layer) -> Grid {
    let shape = new.grid.shape();
    let covered =
        |x: i32, y: i32| old.grid.shape().area().contains(i64::from(x) - way.x, i64::from(y) - way.y);
    let mut uncovered = Grid::new(shape).changes_to(&new.grid);
    if let Shape::Sparse { .. } = shape {
        uncovered = Cells::default();
    }
    uncovered.extract(|x, y, _| covered(x, y));
    let mut grid = Grid::new(shape);
    grid.apply(uncovered);
    for (x, y, tile) in Grid::new(old.grid.shape()).changes_to(&old.grid).iter() {
        if let Some((x, y)) = way.position(x, y, shape) {
            grid.set(x, y, way.tile(tile).unwrap_or(tile));
        }
    }
    grid
}
