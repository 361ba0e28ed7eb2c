//! Follows one saved layer through update records, to find which layer it is now and where its cells and tiles went.

use super::record::Update;
use super::rules::Shift;
use super::tile_runs::{Renumber, TileRuns};
use crate::base::Name;
use crate::grid::Shape;
use crate::state::{Floor, LayerDelta};
use std::sync::Arc;

struct Renumbering {
    flip_mask: u32,
    /// The first that holds a tile decides its new number.
    runs: Vec<Arc<TileRuns>>,
}

/// One saved layer's way to the current release.
pub struct Way {
    /// Its z and name now, unless another layer has taken its place.
    pub layer: Option<(i32, Option<Name>)>,
    saved_shape: Shape,
    /// It says which size a dense layer must have now.
    last_shift: Option<Shift>,
    /// How far its cells have moved.
    pub x: i64,
    pub y: i64,
    renumberings: Vec<Renumbering>,
}

impl Way {
    pub(super) fn start(layer: &LayerDelta) -> Self {
        Self {
            layer: Some((layer.z, layer.name.clone())),
            saved_shape: layer.shape,
            last_shift: None,
            x: 0,
            y: 0,
            renumberings: Vec::new(),
        }
    }

    /// Applies one record. `floor` is the id of the layer's floor before that record.
    pub(super) fn follow(&mut self, update: &Update, floor: &Name) {
        let Some((_, name)) = &self.layer else { return };
        let runs = update.rules.renumberings(floor, name);
        if !runs.is_empty() {
            self.renumberings.push(Renumbering { flip_mask: update.flip_mask, runs });
        }
        self.follow_places(update, floor);
    }

    /// Applies one record, without what it does to tiles.
    pub(super) fn follow_places(&mut self, update: &Update, floor: &Name) {
        let Some((z, name)) = self.layer.take() else { return };
        if let Some(shift) = update.rules.shift(floor, &name) {
            self.x += i64::from(shift.x);
            self.y += i64::from(shift.y);
            self.last_shift = Some(shift);
        }
        self.layer = update.rules.new_layer(floor, z, name);
    }

    /// Goes on to the places of a way that starts where this one ends.
    pub(super) fn join_places(&mut self, rest: &Self) {
        self.layer = rest.layer.clone();
        self.last_shift = rest.last_shift.or(self.last_shift);
        self.x += rest.x;
        self.y += rest.y;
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
        match self.last_shift.filter(|_| !self.saved_shape.is_sparse()) {
            None => shape.is_like(self.saved_shape),
            Some(Shift { size: None, .. }) => !shape.is_sparse(),
            Some(Shift { size: Some((width, height)), .. }) => shape == Shape::Dense { width, height },
        }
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

    /// A cell's new position, or `None` if it is outside a layer of this shape.
    pub fn position(&self, x: i32, y: i32, shape: Shape) -> Option<(i32, i32)> {
        let (x, y) = (i64::from(x) + self.x, i64::from(y) + self.y);
        shape.area().contains(x, y).then_some((x as i32, y as i32))
    }

    /// A tile's new number, or `None` if the tile is gone.
    pub fn tile(&self, tile: u32) -> Option<u32> {
        if tile == self.saved_shape.empty_tile() {
            return Some(tile);
        }
        self.renumberings.iter().try_fold(tile, |tile, Renumbering { flip_mask, runs }| {
            let number = tile & !flip_mask;
            match runs.iter().find_map(|runs| runs.rule_for(number)) {
                Some(Renumber { new_first: 0, .. }) => None,
                Some(rule) => Some(tile & flip_mask | (rule.new_first + (number - rule.first)) & !flip_mask),
                None => Some(tile),
            }
        })
    }
}
