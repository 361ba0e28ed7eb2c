//! As much of a save's floors as can be drawn without its baseline.

use anyhow::Result;
use tilevault::internals::delta::Fate;
use tilevault::internals::format::Save;
use tilevault::internals::grid::{FilledCells, Shape};
use tilevault::{Floor, World};

use super::decoded;
use crate::draw::scene::Scene;
use crate::source::Source;

pub struct StoredFloors(Save);

impl StoredFloors {
    pub fn read(source: &Source) -> Result<Self> {
        decoded::read(source).map(Self)
    }

    /// A save at level NONE holds its floors whole. The others hold only the changed cells.
    pub fn are_whole(&self) -> bool {
        self.0.whole.is_some()
    }

    pub fn ids(&self) -> Vec<&str> {
        match &self.0.whole {
            Some(whole) => whole.floors.iter().map(|floor| &*floor.id).collect(),
            None => self.0.delta.floors.iter().map(|floor| &*floor.id).collect(),
        }
    }

    /// Copies a floor into a world of its own, so that it is drawn as a loaded one is.
    pub fn scene(&self, id: &str) -> Result<Scene> {
        let world = World::new()?;
        let floor = world.create_floor(id)?;
        let changes = self.0.delta.floors.iter().find(|floor| *floor.id == *id);
        let changed_layers =
            changes.iter().flat_map(|floor| &floor.layers).filter(|layer| layer.fate != Fate::Removed);
        if let Some(whole) = &self.0.whole {
            let stored = whole.floors.find(id)?;
            floor.set_background(stored.background)?;
            for layer in &stored.layers {
                add_layer(
                    floor,
                    layer.z,
                    layer.name.as_deref(),
                    layer.grid.shape(),
                    FilledCells::new(&layer.grid),
                )?;
            }
        } else {
            for layer in changed_layers.clone() {
                add_layer(
                    floor,
                    layer.z,
                    layer.final_name().as_deref(),
                    layer.final_shape(),
                    layer.cells.iter(),
                )?;
            }
        }
        let changed =
            changed_layers.map(|layer| (layer.z, layer.cells.iter().map(|(x, y, _)| (x, y)).collect()));
        Ok(Scene { snapshot: world.snapshot()?, floor_id: id.to_owned(), changed: changed.collect() })
    }
}

/// Each of `cells` is an x, a y and a tile.
fn add_layer(
    floor: Floor,
    z: i32,
    name: Option<&str>,
    shape: Shape,
    cells: impl Iterator<Item = (i32, i32, u32)>,
) -> Result<()> {
    let layer = match shape {
        Shape::Dense { width, height } => floor.create_layer(z, width, height)?,
        // A generated layer is drawn without its terrain, which no save holds.
        Shape::Sparse { .. } | Shape::Generated(_) => floor.create_sparse_layer(z, shape.empty_tile())?,
    };
    layer.set_name(name)?;
    for (x, y, tile) in cells {
        layer.set(x, y, tile)?;
    }
    Ok(())
}
