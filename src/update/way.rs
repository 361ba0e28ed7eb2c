//! Follows one saved layer through update records, to find which layer it is now and where its cells and tiles went.

use super::record::{Action, Update};
use crate::base::Name;
use crate::grid::{Cells, Shape};
use crate::state::{Floor, LayerDelta};

/// Applies renames, each a pair of old and new name. Returns `None` if something else took the name of `old`.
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

struct Renumbering {
    flip_mask: u32,
    /// The first range that holds a tile decides its new number.
    ranges: Vec<TileRange>,
}

struct TileRange {
    first: u32,
    count: u32,
    /// 0 if the tiles are gone.
    new_first: u32,
}

/// One saved layer's way to the current release.
pub struct Way {
    /// Its z and name now, unless another layer has taken its place.
    pub layer: Option<(i32, Option<Name>)>,
    /// The shape that it must have now; `None` admits any dense one.
    shape: Option<Shape>,
    sparse: bool,
    empty: u32,
    /// How far its cells have moved.
    pub x: i64,
    pub y: i64,
    renumberings: Vec<Renumbering>,
}

impl Way {
    pub(super) fn start(layer: &LayerDelta) -> Self {
        Self {
            layer: Some((layer.z, layer.name.clone())),
            shape: Some(layer.shape),
            sparse: layer.shape.is_sparse(),
            empty: layer.shape.empty_tile(),
            x: 0,
            y: 0,
            renumberings: Vec::new(),
        }
    }

    /// Applies one record. `floor` is the id of the layer's floor before that record.
    pub(super) fn follow(&mut self, update: &Update, floor: &Name) {
        let rules = update.rules.for_floor(floor);
        let Some((z, name)) = self.layer.take() else { return };
        let own =
            rules.iter().filter(|rule| rule.layer.is_none() || rule.layer == name).map(|rule| &rule.action);
        let mut shifted = false;
        let mut ranges = Vec::new();
        for action in own {
            match *action {
                Action::Shift { x, y, size } if !shifted => {
                    shifted = true;
                    self.x += i64::from(x);
                    self.y += i64::from(y);
                    if !self.sparse {
                        self.shape = size.map(|(width, height)| Shape::Dense { width, height });
                    }
                }
                Action::Renumber { first, count, to } => {
                    ranges.push(TileRange { first, count, new_first: to })
                }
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
        self.layer = match name {
            Some(name) => renamed(&name, renames).map(|name| (renamed(&z, moves).unwrap_or(z), Some(name))),
            None => renamed(&z, moves).map(|z| (z, None)),
        };
    }

    /// Layers match by name where both have one, and otherwise by z.
    #[inline]
    pub fn find_in(&self, floor: &Floor) -> Option<usize> {
        let (z, name) = self.layer.as_ref()?;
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

    pub fn shifts(&self) -> bool {
        (self.x, self.y) != (0, 0)
    }

    pub fn renumbers(&self) -> bool {
        !self.renumberings.is_empty()
    }

    /// The shape of a layer that the game made, whose right and bottom edges move with its cells.
    pub fn shifted_shape(&self, shape: Shape) -> Shape {
        let Shape::Dense { width, height } = shape else { return shape };
        let moved = |side: u32, by: i64| (i64::from(side) + by).clamp(0, u32::MAX.into()) as u32;
        Shape::dense(moved(width, self.x), moved(height, self.y)).unwrap_or(shape)
    }

    /// Converts the cells for a layer of this shape, and leaves out those whose place or tile is gone.
    pub fn landed(&self, cells: &Cells, shape: Shape) -> Cells {
        let land = |(x, y, tile)| self.position(x, y, shape).zip(self.tile(tile));
        cells.iter().filter_map(land).map(|((x, y), tile)| (x, y, tile)).collect()
    }

    /// A cell's new position, or `None` if it is outside a layer of this shape.
    pub fn position(&self, x: i32, y: i32, shape: Shape) -> Option<(i32, i32)> {
        let (x, y) = (i64::from(x) + self.x, i64::from(y) + self.y);
        shape.area().contains(x, y).then_some((x as i32, y as i32))
    }

    /// A tile's new number, or `None` if the tile is gone.
    pub fn tile(&self, tile: u32) -> Option<u32> {
        if tile == self.empty {
            return Some(tile);
        }
        self.renumberings.iter().try_fold(tile, |tile, Renumbering { flip_mask, ranges }| {
            let number = tile & !flip_mask;
            match ranges.iter().find(|range| number.wrapping_sub(range.first) < range.count) {
                Some(TileRange { new_first: 0, .. }) => None,
                Some(range) => {
                    Some(tile & flip_mask | (range.new_first + (number - range.first)) & !flip_mask)
                }
                None => Some(tile),
            }
        })
    }
}
