//! The floors on which nothing changed but a few cells. A patch names those without their ids and shapes.

use crate::base::error::{Result, ensure, error};
use crate::base::tag_of_name;
use crate::grid::Cells;
use crate::state::{Fate, FloorDelta, Floors, LayerDelta};

/// For more cells than this on a floor, a save's codecs take fewer bytes.
const MAX_FEW_CELLS: u64 = 24;

/// The changed cells of one layer.
#[derive(Clone, Debug)]
pub struct FewCells {
    /// The [tag](tag_of_name) of the floor's id, which no other floor has.
    pub floor: u32,
    pub z: i32,
    pub cells: Cells,
}

fn has_few_cells(floor: &FloorDelta) -> bool {
    let has_only_cells = |layer: &LayerDelta| {
        layer.fate == Fate::Changed
            && layer.renamed.is_none()
            && layer.resized.is_none()
            && layer.notes.is_none()
    };
    let has_only_layers = floor.background.is_none() && floor.active.is_none() && floor.tilesets.is_none();
    floor.fate == Fate::Changed
        && !floor.moved
        && has_only_layers
        && floor.layers.iter().all(has_only_cells)
        && floor.cell_count() <= MAX_FEW_CELLS
}

impl FewCells {
    /// Takes such floors out of the deltas from `from`.
    pub(super) fn extract(floors: &mut Vec<FloorDelta>, from: &Floors) -> Vec<Self> {
        let is_light = |floor: &mut FloorDelta| {
            has_few_cells(floor) && from.only_with_tag(tag_of_name(&floor.id)).is_some()
        };
        let of_floor = |floor: FloorDelta| {
            let tag = tag_of_name(&floor.id);
            floor.layers.into_iter().map(move |layer| Self { floor: tag, z: layer.z, cells: layer.cells })
        };
        floors.extract_if(.., is_light).flat_map(of_floor).collect()
    }

    pub(super) fn apply(self, floors: &mut Floors) -> Result {
        let Self { floor, z, cells } = self;
        let id = floors.only_with_tag(floor).map(|floor| floor.id.clone());
        let id = id.ok_or_else(|| error!(Damaged, "it has cells for a floor that is not there"))?;
        let grid =
            floors.grid_mut(&id, z).ok_or_else(|| error!(Damaged, "floor {id:?} has no layer at z {z}"))?;
        let is_inside = cells
            .0
            .iter()
            .all(|square| square.mask.is_within(grid.shape().cells_in_square(square.x, square.y)));
        ensure!(is_inside && !grid.shape().has_notes(), Damaged, "its cells do not fit floor {id:?}, z {z}");
        grid.apply(cells);
        Ok(())
    }
}
