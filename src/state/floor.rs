//! A floor and its layers.

use crate::base::digest::{Digest, Memo};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::MAX_LAYERS_PER_FLOOR;
use crate::base::{Name, Source};
use crate::grid::Grid;

#[derive(Clone, Debug)]
pub struct Layer {
    pub z: i32,
    pub name: Option<Name>,
    pub grid: Grid,
}

/// The four bits of a tile in which Tiled keeps its flips and turns.
pub const FLIP_BITS: u32 = 0xf000_0000;

/// The tile values from `first` to `first + count - 1`, as one picture of `columns` tiles across.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tileset {
    /// The name by which an update finds the tileset again.
    pub name: Name,
    /// The value of its first tile.
    pub first: u32,
    /// How many values it takes.
    pub count: u32,
    /// The tiles in one row of its picture, or 0 if each tile has its own.
    pub columns: u32,
}

pub type Tilesets = std::sync::Arc<[Tileset]>;

#[derive(Clone, Debug)]
pub struct Floor {
    pub id: Name,
    pub background: u32,
    pub active: bool,
    pub tilesets: Tilesets,
    /// By rising z.
    pub layers: Vec<Layer>,
    pub background_mark: Option<Source>,
    pub active_mark: Option<Source>,
    /// [`super::Floors`] blanks it whenever it hands the floor out to be changed.
    pub(super) digest: Memo,
}

impl Floor {
    pub fn new(id: &Name) -> Self {
        Self {
            id: id.clone(),
            background: 0,
            active: false,
            tilesets: Tilesets::default(),
            layers: Vec::new(),
            background_mark: None,
            active_mark: None,
            digest: Memo::default(),
        }
    }

    pub fn set_background(&mut self, tile: u32) {
        if self.background != tile {
            self.background = tile;
            self.background_mark = None;
        }
    }

    pub fn set_active(&mut self, active: bool) {
        if self.active != active {
            self.active = active;
            self.active_mark = None;
        }
    }

    pub fn has_marks(&self) -> bool {
        self.background_mark.is_some()
            || self.active_mark.is_some()
            || self.layers.iter().any(|layer| layer.grid.has_marks())
    }

    /// Whether a store holds regions of one of its layers.
    pub fn is_paged(&self) -> bool {
        self.layers.iter().any(|layer| layer.grid.paging().is_some())
    }

    pub fn remove_marks(&mut self) {
        self.background_mark = None;
        self.active_mark = None;
        for layer in self.layers.iter_mut() {
            layer.grid.remove_marks();
        }
    }

    #[inline]
    pub fn index_of(&self, z: i32) -> Option<usize> {
        self.layers.binary_search_by_key(&z, |layer| layer.z).ok()
    }

    pub fn layer(&self, z: i32) -> Option<&Layer> {
        self.index_of(z).map(|index| &self.layers[index])
    }

    pub fn index_of_name(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name.as_deref() == Some(name))
    }

    pub fn check_name_is_free(&self, name: &Option<Name>, z: i32) -> Result {
        match name.as_ref().and_then(|name| Some((name, self.layers[self.index_of_name(name)?].z))) {
            Some((name, holder)) if holder != z => Err(error!(
                Duplicate,
                "floor {:?} already has a layer named {name:?}, at z {holder}", self.id
            )),
            _ => Ok(()),
        }
    }

    pub fn add_layer(&mut self, layer: Layer) -> Result {
        let id = &self.id;
        let z = layer.z;
        ensure!(
            self.index_of(z).is_none(),
            Duplicate,
            "floor {id:?} already has a layer at z {z}; destroy it first"
        );
        ensure!(
            self.layers.len() < MAX_LAYERS_PER_FLOOR,
            TooLarge,
            "floor {id:?} has {MAX_LAYERS_PER_FLOOR} layers"
        );
        self.check_name_is_free(&layer.name, z)?;
        self.layers.insert(self.layers.partition_point(|below| below.z < z), layer);
        Ok(())
    }

    /// Leaves out the active flag, which is the game's progress and no part of its maps.
    pub fn digest(&self) -> u64 {
        self.digest.get(|| {
            let mut digest = Digest::default().text(&self.id).number(self.background);
            for tileset in self.tilesets.iter() {
                digest = digest
                    .text(&tileset.name)
                    .number(tileset.first)
                    .number(tileset.count)
                    .number(tileset.columns);
            }
            for layer in &self.layers {
                digest = layer
                    .grid
                    .digest(digest.number(layer.z as u32).text(layer.name.as_deref().unwrap_or("")));
            }
            digest.0
        })
    }

    /// The 24 bits by which a save notices that this floor is not the one that it was made on.
    pub fn fingerprint(&self) -> u32 {
        self.digest() as u32 & 0xff_ffff
    }
}
