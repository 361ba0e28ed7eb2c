//! What there is to draw: a floor, and which of its cells the player changed.

use std::collections::BTreeMap;

use anyhow::Result;
use tilevault::{Cell, FloorView, LayerView, Snapshot};

/// The id of the one floor of [`Marks`].
const MARKS: &str = "marks";

pub struct Scene {
    /// It has a floor with the id `floor_id`.
    pub snapshot: Snapshot,
    pub floor_id: String,
    /// The x and y of the changed cells, by their layer's z.
    pub changed: BTreeMap<i32, Vec<(i32, i32)>>,
}

impl Scene {
    /// With no baseline, no cell counts as changed.
    pub fn of_loaded(snapshot: &Snapshot, floor_id: &str, baseline: Option<&Snapshot>) -> Self {
        let mut changed = BTreeMap::new();
        if let Some((floor, baseline)) = snapshot.floor(floor_id).zip(baseline) {
            for layer in floor.layers() {
                let shipped = baseline.floor(floor_id).and_then(|floor| floor.layer(layer.z()));
                changed.insert(layer.z(), changed_cells(shipped, layer));
            }
        }
        Self { snapshot: snapshot.clone(), floor_id: floor_id.to_owned(), changed }
    }

    pub fn floor(&self) -> FloorView<'_> {
        self.snapshot.floor(&self.floor_id).expect("a scene has its floor")
    }

    /// The cells that changed in any of these layers.
    pub fn marks(&self, layers: &[LayerView]) -> Result<Marks> {
        let world = crate::seal::new_world()?;
        let marks = world.create_floor(MARKS)?.create_sparse_layer(0, 0)?;
        for (x, y) in layers.iter().filter_map(|layer| self.changed.get(&layer.z())).flatten() {
            marks.set(*x, *y, 1)?;
        }
        Ok(Marks(world.snapshot()?))
    }
}

/// A set of cells. It is kept as a sparse layer, which stays small and quick with millions of them.
pub struct Marks(Snapshot);

impl Marks {
    /// Its filled cells are the marked ones.
    pub fn layer(&self) -> LayerView<'_> {
        self.0.floor(MARKS).and_then(|floor| floor.layer(0)).expect("made with this layer")
    }
}

fn changed_cells(shipped: Option<LayerView>, layer: LayerView) -> Vec<(i32, i32)> {
    // Only a dense layer can be resized, so any other change of shape means that the player replaced the layer.
    let is_same_layer = |shipped: &LayerView| {
        shipped.shape() == layer.shape() || !(shipped.shape().is_sparse() || layer.shape().is_sparse())
    };
    let shipped = shipped.filter(is_same_layer);
    let was_set =
        |cell: &Cell| shipped.and_then(|shipped| shipped.get_filled(cell.x, cell.y)) != Some(cell.tile);
    let was_emptied = |cell: &Cell| {
        let is_inside = layer.shape().is_sparse() || layer.get(cell.x, cell.y).is_some();
        is_inside && layer.get_filled(cell.x, cell.y).is_none()
    };
    let emptied = shipped.into_iter().flat_map(LayerView::cells).filter(was_emptied);
    layer.cells().filter(was_set).chain(emptied).map(|cell| (cell.x, cell.y)).collect()
}
