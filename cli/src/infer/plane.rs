//! Layers read as pictures, so that two releases compare whatever ids their tilesets have.

use std::hash::{DefaultHasher, Hash, Hasher};

use tilevault::{Cell, LayerView, Tileset};

use super::floors::Floor;
use crate::import::model::{FLIP_BITS, INT_GRID_SUFFIX};

pub type Offset = (i32, i32);

pub fn is_int_grid(layer: LayerView) -> bool {
    layer.name().is_some_and(|name| name.ends_with(INT_GRID_SUFFIX))
}

/// Where a tile is in its tileset. A value in none stands for itself.
#[derive(Clone, Copy)]
pub struct Picture {
    pub tileset: Option<usize>,
    pub index: u32,
    pub column_and_row: (u32, u32),
    flips: u32,
}

impl Picture {
    /// Leaves open whether the tilesets are the same, as they may have been renamed.
    pub fn resembles(self, other: Self) -> bool {
        self.flips == other.flips
            && (self.index == other.index || self.column_and_row == other.column_and_row)
    }
}

/// How many ids a tileset has. One whose size is unknown takes all that follow.
pub fn span(tileset: &Tileset) -> u32 {
    let room = (!FLIP_BITS + 1).saturating_sub(tileset.first);
    if tileset.count == 0 { room } else { tileset.count.min(room) }
}

#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub layer: LayerView<'a>,
    tilesets: &'a [Tileset],
}

impl<'a> Plane<'a> {
    pub fn new(floor: &'a Floor<'a>, index: usize) -> Self {
        let layer = floor.layers[index];
        Self { layer, tilesets: if is_int_grid(layer) { &[] } else { floor.tilesets } }
    }

    fn picture(self, tile: u32) -> Picture {
        let id = tile & !FLIP_BITS;
        let tileset = self
            .tilesets
            .iter()
            .rposition(|tileset| id >= tileset.first && id - tileset.first < span(tileset));
        let (first, columns) =
            tileset.map_or((0, 0), |at| (self.tilesets[at].first, self.tilesets[at].columns));
        let index = id - first;
        let column_and_row = if columns == 0 { (index, 0) } else { (index % columns, index / columns) };
        Picture { tileset, index, column_and_row, flips: tile & FLIP_BITS }
    }

    /// `None` outside the layer, and `Some(None)` for an empty cell.
    pub fn at(self, x: i32, y: i32, (right, down): Offset) -> Option<Option<Picture>> {
        let (x, y) = (x.checked_add(right)?, y.checked_add(down)?);
        // A pack has no terrain, so a generated layer is known by its filled cells alone.
        let is_inside = self.layer.shape().is_sparse() || self.layer.get(x, y).is_some();
        is_inside.then(|| self.layer.get_filled(x, y).map(|tile| self.picture(tile)))
    }

    pub fn filled(self) -> impl Iterator<Item = (i32, i32, Picture)> {
        self.layer.cells().map(move |Cell { x, y, tile }| (x, y, self.picture(tile)))
    }

    /// Each filled cell with a hash of it and its right and lower neighbours, which a shift leaves alone.
    pub fn motifs(self) -> impl Iterator<Item = (u64, (i32, i32))> {
        self.filled().map(move |(x, y, picture)| {
            let mut hasher = DefaultHasher::new();
            for cell in [Some(picture), self.at(x, y, (1, 0)).flatten(), self.at(x, y, (0, 1)).flatten()] {
                cell.map(|picture| (picture.column_and_row, picture.flips)).hash(&mut hasher);
            }
            (hasher.finish(), (x, y))
        })
    }
}

/// A tileset's size where the files understate it. Tiled counts the tiles in the image, which the pack never saw.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Up to the end of the last row from which the floor shows a tile.
    pub shown: u32,
    /// Up to the next tileset's first id, if that makes whole rows.
    pub room: Option<u32>,
}

/// One for each of the floor's tilesets. Only a tileset that is one image of a known size can be understated.
pub fn extents(floor: &Floor) -> Vec<Extent> {
    let mut used = vec![0; floor.tilesets.len()];
    for Cell { tile, .. } in
        floor.layers.iter().filter(|layer| !is_int_grid(**layer)).flat_map(|layer| layer.cells())
    {
        let id = tile & !FLIP_BITS;
        if let Some(at) = floor.tilesets.iter().rposition(|tileset| tileset.first <= id) {
            used[at] = used[at].max(id - floor.tilesets[at].first + 1);
        }
    }
    let extent = |(at, tileset): (usize, &Tileset)| {
        if tileset.count == 0 || tileset.columns == 0 {
            return Extent { shown: tileset.count, room: None };
        }
        let room = floor.tilesets.get(at + 1).and_then(|next| next.first.checked_sub(tileset.first));
        let rows = used[at].div_ceil(tileset.columns).saturating_mul(tileset.columns);
        Extent {
            shown: rows.min(room.unwrap_or(rows)).max(tileset.count),
            room: room.filter(|room| room.is_multiple_of(tileset.columns)),
        }
    };
    floor.tilesets.iter().enumerate().map(extent).collect()
}
