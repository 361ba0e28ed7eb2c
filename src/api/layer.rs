//! Layers. Their tiles are in `tiles`.

use super::arguments::optional_name;
use super::floor::Floor;
use super::geometry::Shape;
use super::members::{Members, Position};
use super::seats::{Need, in_seat, stale};
use crate::base::error::{Error, Result, error};
use crate::grid::{self, Grid, Terrain};
use crate::state::{self, LiveState};
use std::ops::ControlFlow::{Break, Continue};

/// A floor's tiles at one z.
///
/// Like a [`Floor`] it is a small key, which stays good across loads, restores and undos while its layer exists.
///
/// ```
/// use tilevault::{Rect, World};
///
/// let world = World::new()?;
/// let ground = world.create_floor("town")?.create_layer(0, 64, 64)?;
/// ground.fill(Rect::new(0, 0, 64, 64), 1)?;
/// ground.set(1, 0, 9)?;
///
/// let mut row = [0u16; 3];
/// ground.read(Rect::new(0, 0, 3, 1), &mut row)?;
/// assert_eq!(row, [1, 9, 1]);
/// # Ok::<(), tilevault::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer(pub(crate) u64);

impl Floor {
    /// Adds a dense layer of zeros, which take no memory. `z` is unique in the floor.
    pub fn create_layer(self, z: i32, width: u32, height: u32) -> Result<Layer> {
        self.add_layer(z, grid::Shape::dense(width, height)?)
    }

    /// Adds a sparse layer, which spans all `i32` coordinates. A cell that holds `empty_tile` is not there.
    pub fn create_sparse_layer(self, z: i32, empty_tile: u32) -> Result<Layer> {
        self.add_layer(z, grid::Shape::Sparse { empty: empty_tile })
    }

    pub(super) fn add_layer(self, z: i32, shape: grid::Shape) -> Result<Layer> {
        self.with(Need::Everything, |live, rank, members| {
            let floor = live.state.floors.at_mut(rank).expect("just found");
            floor.add_layer(state::Layer { z, name: None, grid: Grid::new(shape) })?;
            // An undo may have left the terrain of an earlier layer.
            live.supplied.terrains.remove(&floor.id, Some(z));
            members.revoke(&floor.id, Some(z));
            members.key_of(&floor.id, Some(z)).map(Layer)
        })
    }

    /// The layer at `z`.
    pub fn layer(self, z: i32) -> Result<Layer> {
        self.look(|floor, members| {
            floor
                .index_of(z)
                .ok_or_else(|| error!(NotFound, "floor {:?} has no layer at z {z}", floor.id))?;
            members.key_of(&floor.id, Some(z)).map(Layer)
        })
    }

    /// The layer of this name. An update may change a layer's z, so prefer names where layers have them.
    pub fn layer_named(self, name: &str) -> Result<Layer> {
        self.look(|floor, members| {
            let missing = || error!(NotFound, "floor {:?} has no layer named {name:?}", floor.id);
            let index = floor.index_of_name(name).ok_or_else(missing)?;
            members.key_of(&floor.id, Some(floor.layers[index].z)).map(Layer)
        })
    }

    /// The floor's layers, by rising z.
    pub fn layers(self) -> Result<Vec<Layer>> {
        self.look(|floor, members| {
            floor.layers.iter().map(|layer| members.key_of(&floor.id, Some(layer.z)).map(Layer)).collect()
        })
    }
}

/// Says in an error which layer it was in.
#[cold]
fn within_layer(error: Error, floor: &str, z: i32) -> Error {
    error.within(format_args!("floor {floor:?}, z {z}"))
}

impl Layer {
    pub(super) fn with<R>(
        self,
        need: Need,
        work: impl FnOnce(&mut LiveState, Position, &mut Members) -> Result<R>,
    ) -> Result<R> {
        in_seat(self.0, "layer", need, |resident| {
            let live = &mut resident.vault.live;
            let (floor, at) =
                resident.members.layer(self.0, &live.state.floors).ok_or_else(|| stale("layer"))?;
            let z = floor.layers[at.index].z;
            work(live, at, &mut resident.members).map_err(|error| within_layer(error, &at.floor(live).id, z))
        })
    }

    /// Like [`Self::with`], in a turn in which a rectangle is in memory. Between turns it reads that from the layer's store.
    pub(super) fn with_regions<R>(
        self,
        need: Need,
        rect: grid::Rect,
        work: impl FnOnce(&mut LiveState, Position, &mut Members) -> Result<R>,
    ) -> Result<R> {
        let (mut work, mut arrived) = (Some(work), None);
        loop {
            let turn = self.with(need, |live, at, members| {
                if let Some(arrived) = &mut arrived {
                    members.put_grids_back(&mut live.state.floors);
                    live.state.floors.at_mut(at.rank).expect("just found").layers[at.index]
                        .grid
                        .receive(arrived);
                }
                let (floor, layer) = (at.floor(live), &at.floor(live).layers[at.index]);
                match members
                    .grid_at_hand(self.0)
                    .map_or(&layer.grid, |(grid, _)| grid)
                    .errand(rect, arrived.as_ref())
                {
                    Some(errand) => Ok(Continue((errand, floor.id.clone(), layer.z))),
                    None => work.take().expect("it runs only once")(live, at, members).map(Break),
                }
            })?;
            match turn {
                Break(result) => return Ok(result),
                Continue((errand, floor, z)) => {
                    arrived = Some(errand.run().map_err(|error| within_layer(error, &floor, z))?)
                }
            }
        }
    }

    /// Gives `look` the layer, and its grid, which may be at hand instead of in the layer.
    pub(super) fn look<R>(self, look: impl FnOnce(&state::Layer, &Grid) -> Result<R>) -> Result<R> {
        self.with(Need::Reading, |live, at, members| {
            let layer = &at.floor(live).layers[at.index];
            look(layer, members.grid_at_hand(self.0).map_or(&layer.grid, |(grid, _)| grid))
        })
    }

    /// Gives `look` the grid, and the terrain of a generated layer.
    pub(super) fn look_at_tiles<R>(
        self,
        rect: grid::Rect,
        look: impl FnOnce(&Grid, Option<&Terrain>) -> Result<R>,
    ) -> Result<R> {
        self.with_regions(Need::Reading, rect, |live, _, members| {
            let (grid, terrain) = members.grid_to_read(self.0, live).expect("just found");
            look(grid, terrain)
        })
    }

    /// Gives `change` the floor and the layer's index in it.
    fn change_floor<R>(self, change: impl FnOnce(&mut state::Floor, usize) -> Result<R>) -> Result<R> {
        self.with(Need::Everything, |live, at, _| {
            change(live.state.floors.at_mut(at.rank).expect("just found"), at.index)
        })
    }

    /// `change` must keep the grid's shape.
    pub(super) fn change<R>(
        self,
        rect: grid::Rect,
        change: impl FnOnce(&mut Grid, Option<&Terrain>) -> Result<R>,
    ) -> Result<R> {
        self.with_regions(Need::Editing, rect, |live, _, members| {
            let (grid, terrain) = members.grid_to_change(self.0, live).expect("just found");
            change(grid, terrain)
        })
    }

    /// Removes the layer from its floor, and frees its terrain.
    pub fn destroy(self) -> Result {
        self.with(Need::Everything, |live, at, members| {
            let floor = live.state.floors.at_mut(at.rank).expect("just found");
            let z = floor.layers.remove(at.index).z;
            live.supplied.terrains.remove(&floor.id, Some(z));
            members.revoke(&floor.id, Some(z));
            Ok(())
        })
    }

    /// The name, if the layer has one.
    pub fn name(self) -> Result<Option<String>> {
        self.look(|layer, _| Ok(layer.name.as_deref().map(str::to_owned)))
    }

    /// Names the layer, or takes its name away. A name is unique in its floor. After an update, saves find a layer
    /// by its name.
    pub fn set_name(self, name: Option<&str>) -> Result {
        let name = optional_name("name", name)?;
        self.change_floor(|floor, index| {
            floor.check_name_is_free(&name, floor.layers[index].z)?;
            floor.layers[index].name = name;
            Ok(())
        })
    }

    /// The z that it was created with.
    pub fn z(self) -> Result<i32> {
        self.look(|layer, _| Ok(layer.z))
    }

    /// Whether it is dense or sparse, with its size or its empty tile.
    pub fn shape(self) -> Result<Shape> {
        self.look(|_, grid| Ok(Shape::of(grid)))
    }

    /// A dense layer's width and height. A sparse layer has none.
    pub fn size(self) -> Result<(u32, u32)> {
        self.look(|_, grid| size_of(grid))
    }

    /// Resizes a dense layer. It keeps the top left part, and new cells are 0.
    pub fn resize(self, width: u32, height: u32) -> Result {
        self.change_floor(|floor, index| {
            let grid = &mut floor.layers[index].grid;
            size_of(grid)?;
            *grid = grid.resized(grid::Shape::dense(width, height)?);
            Ok(())
        })
    }
}

fn size_of(grid: &Grid) -> Result<(u32, u32)> {
    match grid.shape() {
        grid::Shape::Dense { width, height } => Ok((width, height)),
        _ => Err(error!(WrongType, "a sparse layer has no size; ask for its bounds")),
    }
}
