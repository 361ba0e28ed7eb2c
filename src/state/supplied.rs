//! What the game's generator has supplied. It lies beside the state, so no hash, save or undo step sees it.

use super::Adoption;
use crate::base::{Name, NameMap};
use crate::entity::Generated;
use crate::grid::Terrain;
use parking_lot::Mutex;
use std::sync::{Arc, LazyLock};

/// The terrain of each generated layer, by its floor's id and its z.
#[derive(Clone, Debug, Default)]
pub struct Terrains(NameMap<Vec<(i32, Terrain)>>);

impl Terrains {
    pub fn of_layer(&self, floor: &str, z: i32) -> &Terrain {
        static NONE: LazyLock<Terrain> = LazyLock::new(Terrain::default);
        let found = self.0.get(floor).and_then(|layers| layers.iter().find(|(its, _)| *its == z));
        found.map_or(&NONE, |(_, terrain)| terrain)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, i32, &Terrain)> {
        let floors = self.0.sorted().into_iter();
        floors.flat_map(|(floor, layers)| layers.iter().map(move |(z, terrain)| (floor, *z, terrain)))
    }

    /// A layer whose terrain ends up empty takes no memory here.
    pub fn change<R>(&mut self, floor: &Name, z: i32, change: impl FnOnce(&mut Terrain) -> R) -> R {
        let layers = self.0.get_or_insert(floor, Vec::new);
        let index = layers.iter().position(|(its, _)| *its == z).unwrap_or_else(|| {
            layers.push((z, Terrain::default()));
            layers.len() - 1
        });
        let result = change(&mut layers[index].1);
        if layers[index].1.is_empty() {
            layers.swap_remove(index);
        }
        if layers.is_empty() {
            self.0.remove(floor);
        }
        result
    }

    /// Drops the terrain of one layer, or of all on a floor.
    pub fn remove(&mut self, floor: &Name, z: Option<i32>) {
        match z {
            None => drop(self.0.remove(floor)),
            Some(z) if !self.of_layer(floor, z).is_empty() => {
                self.change(floor, z, |terrain| *terrain = Terrain::default())
            }
            Some(_) => {}
        }
    }
}

/// A clone shares the storage.
#[derive(Clone, Debug, Default)]
pub struct Supplied {
    pub terrains: Terrains,
    /// `None` in a world that has no generated entities, and until they are first needed.
    pub entities: Option<Box<Generated>>,
    /// The state was replaced, and may have left in a store what it knows of these entities.
    pub needs_checking: bool,
    /// The same for the edits on this terrain. The world reads those when it meets them, but a snapshot's views cannot.
    pub may_hide_edits: bool,
    /// Where a save of a snapshot to a store leaves word for the snapshot's world.
    pub last_save: Arc<Mutex<Option<Adoption>>>,
}
