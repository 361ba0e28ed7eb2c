//! A delta as a renderer wants it: a flat list of what came, went and differs.

use super::{Fate, FloorDelta, LayerDelta};
use crate::base::Name;
use crate::grid::Rect;
use crate::state::Floors;

/// What changed on a floor. Each kind is the `TV_CHANGE_*` constant of the same name and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RedrawKind {
    /// The floor is new.
    FloorAdded = 1,
    /// The floor is gone.
    FloorRemoved = 2,
    /// The floor has another background.
    Background = 3,
    /// The floor became active or inactive.
    Active = 4,
    /// The floor has other tilesets.
    Tilesets = 5,
    /// The layer is new.
    LayerAdded = 6,
    /// The layer is gone.
    LayerRemoved = 7,
    /// The layer has another shape.
    LayerResized = 8,
    /// The layer has another name.
    LayerRenamed = 9,
    /// Cells in a rectangle of the layer changed. A region that has left memory for a store is listed whole if it may have.
    Cells = 10,
}

pub struct Redraw {
    pub kind: RedrawKind,
    pub floor: Name,
    pub z: i32,
    pub rect: Rect,
}

pub fn redraws(from: &Floors, to: &Floors) -> Vec<Redraw> {
    let (mut seen, mut unseen) = (to.clone(), Vec::new());
    for floor in to.unshared_with(from) {
        for layer in &floor.layers {
            let old = from.get(&floor.id).and_then(|old| old.layer(layer.z)).map(|old| &old.grid);
            let Some(old) = old.filter(|old| old.shape() == layer.grid.shape()) else { continue };
            if old.away().pages != 0 || layer.grid.away().pages != 0 {
                let grid = seen.grid_mut(&floor.id, layer.z).expect("it is a copy of these floors");
                unseen.push((&floor.id, layer.z, grid.hide_unseen(old)));
            }
        }
    }
    let mut list = redraws_in_memory(from, &seen);
    for (floor, z, rects) in unseen {
        let is_of_floor = |redraw: &Redraw| redraw.floor == *floor;
        let start = list.iter().position(is_of_floor).unwrap_or(list.len());
        let is_before =
            |redraw: &&Redraw| is_of_floor(redraw) && (redraw.z <= z || redraw.kind.is_of_floor());
        let at = start + list[start..].iter().take_while(is_before).count();
        let redraw = |rect| Redraw { kind: RedrawKind::Cells, floor: floor.clone(), z, rect };
        list.splice(at..at, rects.into_iter().map(redraw));
    }
    list
}

impl RedrawKind {
    fn is_of_floor(self) -> bool {
        (self as u32) < Self::LayerAdded as u32
    }
}

fn redraws_in_memory(from: &Floors, to: &Floors) -> Vec<Redraw> {
    use RedrawKind::*;
    let mut list = Vec::new();
    let nowhere = Rect::new(0, 0, 0, 0);
    for floor in FloorDelta::list(from, to) {
        let mut add = |kind, z, rect| list.push(Redraw { kind, floor: floor.id.clone(), z, rect });
        let changed = floor.fate == Fate::Changed;
        let of_floor = [
            (FloorAdded, floor.fate == Fate::New),
            (FloorRemoved, floor.fate == Fate::Removed),
            (Background, changed && floor.background.is_some()),
            (Active, changed && floor.active.is_some()),
            (Tilesets, changed && floor.tilesets.is_some()),
        ];
        for (kind, _) in of_floor.into_iter().filter(|(_, happened)| *happened) {
            add(kind, 0, nowhere);
        }
        for layer in &floor.layers {
            let area = if layer.shape.is_sparse() { nowhere } else { layer.final_shape().area() };
            for kind in layer_kinds(layer) {
                add(kind, layer.z, area);
            }
            for changed in layer.cells.0.iter() {
                add(Cells, layer.z, Rect::around(changed.x, changed.y, changed.mask));
            }
        }
    }
    list
}

fn layer_kinds(layer: &LayerDelta) -> impl Iterator<Item = RedrawKind> {
    let kinds = [
        (RedrawKind::LayerAdded, layer.fate == Fate::New),
        (RedrawKind::LayerRemoved, layer.fate == Fate::Removed),
        (RedrawKind::LayerResized, layer.resized.is_some()),
        (RedrawKind::LayerRenamed, layer.renamed.is_some()),
    ];
    kinds.into_iter().filter_map(|(kind, happened)| happened.then_some(kind))
}
