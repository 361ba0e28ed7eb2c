//! What the game's generator has supplied. It lies beside the state, so no hash, save or undo step sees it.

use crate::base::{Name, NameMap};
use crate::entity::Generated;
use crate::grid::Terrain;
use std::sync::LazyLock;

/// The terrain of each generated layer, by its floor's id and its z.
#[derive(Clone, Debug, Default)]
pub struct Terrains(NameMap<Vec<(i32, Terrain)>>);

impl Terrains {
    pub fn of_layer(&self, floor: &str, z: i32) -> &Terrain {
        static NONE: LazyLock<Terrain> = LazyLock::new(Terrain::default);
        let found = self.0.get(floor).and_then(|layers| layers.iter().find(|(its, _)| *its == z));
        found.map_or(&NONE, |(_, terrain)| terrain)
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
}
