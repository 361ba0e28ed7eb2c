//! Reading a snapshot's floors. It takes no lock, since a snapshot never changes.

use super::geometry::{Bounds, Rect, Shape};
use super::snapshot::Snapshot;
use super::tiles::{Cells, Tile, read_rect};
use crate::base::error::Result;
use crate::grid::Terrain;
use crate::state::{Floor, Layer, Terrains, Tileset};

/// A floor as a snapshot has it.
#[derive(Clone, Copy)]
pub struct FloorView<'a>(&'a Floor, &'a Terrains);

/// A layer as a snapshot has it.
///
/// A view never reads a [`Store`](crate::Store). It shows all that was supplied, but not the regions that have left
/// memory; [`Snapshot::read_all`] brings those.
#[derive(Clone, Copy)]
pub struct LayerView<'a>(&'a Layer, Option<&'a Terrain>);

impl Snapshot {
    /// The floors, in the order of their creation.
    pub fn floors(&self) -> impl Iterator<Item = FloorView<'_>> {
        self.0.state.floors.iter().map(|floor| FloorView(floor, &self.0.supplied.terrains))
    }

    /// The floor of this id.
    pub fn floor(&self, id: &str) -> Option<FloorView<'_>> {
        self.0.state.floors.get(id).map(|floor| FloorView(floor, &self.0.supplied.terrains))
    }
}

impl<'a> FloorView<'a> {
    /// The id that it was created with.
    pub fn id(self) -> &'a str {
        &self.0.id
    }

    /// Whether the player can reach the floor.
    pub fn is_active(self) -> bool {
        self.0.active
    }

    /// The tile that the game draws under all layers.
    pub fn background(self) -> u32 {
        self.0.background
    }

    /// The floor's tileset table.
    pub fn tilesets(self) -> &'a [Tileset] {
        &self.0.tilesets
    }

    /// The layers, by rising z.
    pub fn layers(self) -> impl ExactSizeIterator<Item = LayerView<'a>> + DoubleEndedIterator + Clone {
        self.0.layers.iter().map(move |layer| self.view_of(layer))
    }

    /// The layer at `z`.
    pub fn layer(self, z: i32) -> Option<LayerView<'a>> {
        self.0.layer(z).map(|layer| self.view_of(layer))
    }

    /// The layer of this name.
    pub fn layer_named(self, name: &str) -> Option<LayerView<'a>> {
        self.0.index_of_name(name).map(|index| self.view_of(&self.0.layers[index]))
    }

    fn view_of(self, layer: &'a Layer) -> LayerView<'a> {
        LayerView(layer, layer.grid.shape().is_generated().then(|| self.1.of_layer(&self.0.id, layer.z)))
    }
}

impl<'a> LayerView<'a> {
    /// The z that it was created with.
    pub fn z(self) -> i32 {
        self.0.z
    }

    /// The name, if the layer has one.
    pub fn name(self) -> Option<&'a str> {
        self.0.name.as_deref()
    }

    /// Whether it is dense or sparse, with its size or its empty tile.
    pub fn shape(self) -> Shape {
        Shape::of(&self.0.grid)
    }

    /// One tile, or `None` outside a dense layer and where a generated one was not supplied.
    #[inline]
    pub fn get(self, x: i32, y: i32) -> Option<u32> {
        // A snapshot has the edits to all its terrain, so a region that is away shows nothing.
        self.1.map_or_else(|| self.0.grid.get(x, y), |terrain| self.0.grid.get_over(terrain, x, y))
    }

    /// The tile of a [filled](crate::Layer::contains) cell. It needs no terrain. A region that has left memory has none.
    #[inline]
    pub fn get_filled(self, x: i32, y: i32) -> Option<u32> {
        self.0.grid.get(x, y).filter(|tile| *tile != self.0.grid.shape().empty_tile())
    }

    /// Like [`Layer::read`](crate::Layer::read).
    pub fn read<T: Tile>(self, rect: Rect, tiles: &mut [T]) -> Result {
        self.read_strided(rect, tiles, 0)
    }

    /// Like [`Self::read`], into rows that start `stride` tiles apart.
    pub fn read_strided<T: Tile>(self, rect: Rect, tiles: &mut [T], stride: usize) -> Result {
        read_rect(&self.0.grid, self.1, rect, tiles, stride)
    }

    /// How many cells are filled.
    pub fn count(self) -> u64 {
        self.0.grid.count()
    }

    /// Whether no region has left memory for a store.
    pub fn is_in_memory(self) -> bool {
        self.0.grid.away().pages == 0
    }

    /// The bounds of the filled cells, if there are any and [all are in memory](Self::is_in_memory).
    pub fn bounds(self) -> Option<Bounds> {
        Bounds::of(&self.0.grid).filter(|_| self.is_in_memory())
    }

    /// The filled cells that are [in memory](Self::is_in_memory).
    pub fn cells(self) -> Cells {
        Cells::of(&self.0.grid)
    }
}
