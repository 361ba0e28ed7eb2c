//! Generated worlds: the terrain and the entities that a game supplies as the player explores.

use super::arguments::name;
use super::entities::Entity;
use super::floor::Floor;
use super::geometry::Rect;
use super::layer::Layer;
use super::members::Position;
use super::seats::Need;
use super::tiles::Cells;
use super::types::Type;
use super::world::World;
use crate::base::error::{Error, Result, error};
use crate::entity::{Id, Want};
use crate::grid::{self, Keep, Terrain};
use crate::state::LiveState;

/// The one value that a tile of a generated layer cannot have.
pub const RESERVED_TILE: u32 = grid::NO_TILE;

impl Floor {
    /// Adds a layer over all `i32` coordinates, whose terrain the game supplies as the player explores. Reading or
    /// writing a cell that is neither supplied nor kept whole fails with [`Unloaded`](crate::ErrorKind::Unloaded).
    ///
    /// ```
    /// use tilevault::{Keep, Level, Rect, World};
    ///
    /// let (region, rock) = (Rect::new(0, 0, 32, 32), [1; 32 * 32]);
    /// let world = World::new()?;
    /// let ground = world.create_floor("overworld")?.create_generated_layer(0, Keep::Edits)?;
    /// ground.supply(region, &rock)?;
    /// ground.set(5, 5, 0)?;
    ///
    /// world.load(&world.save(Level::High)?)?;
    /// assert!(ground.needs_supply(region)?);
    /// ground.supply(region, &rock)?;
    /// assert_eq!([ground.get(4, 5)?, ground.get(5, 5)?], [1, 0]);
    /// # Ok::<(), tilevault::Error>(())
    /// ```
    pub fn create_generated_layer(self, z: i32, keep: Keep) -> Result<Layer> {
        self.add_layer(z, grid::Shape::Generated(keep))
    }
}

#[cold]
fn not_generated() -> Error {
    error!(WrongType, "the layer is not a generated one")
}

fn change_terrain(live: &mut LiveState, at: Position, change: impl FnOnce(&mut Terrain) -> Result) -> Result {
    let floor = live.state.floors.by_rank().get(at.rank).expect("just found");
    let layer = Some(&floor.layers[at.index]).filter(|layer| layer.grid.shape().is_generated());
    live.supplied.terrains.change(&floor.id, layer.ok_or_else(not_generated)?.z, change)
}

impl Layer {
    /// Hands over the generator's tiles for any rectangle, row by row. That is no edit, and the edits lie on top.
    pub fn supply(self, rect: Rect, tiles: &[u32]) -> Result {
        self.supply_strided(rect, tiles, 0)
    }

    /// Like [`Self::supply`], from rows that start `stride` tiles apart.
    pub fn supply_strided(self, rect: Rect, tiles: &[u32], stride: usize) -> Result {
        let rows = rect.rows(stride)?;
        rows.check_fit(tiles.len())?;
        // No clone of the terrain may stay at hand.
        self.with_regions(Need::Everything, rect.inner(), |live, at, _| {
            change_terrain(live, at, |terrain| terrain.supply(rect.inner(), &tiles[..rows.span], rows.stride))
        })
    }

    /// Frees a rectangle's supplied tiles, and loses no edit. Once a [`Store`](crate::Store) has the edits, they leave
    /// memory too, in regions of 64×64 cells, and come back when they are supplied or asked for.
    pub fn evict(self, rect: Rect) -> Result {
        self.with(Need::Everything, |live, at, _| {
            change_terrain(live, at, |terrain| terrain.evict(rect.inner()))?;
            let (floor, z) = (at.floor(live).id.clone(), at.floor(live).layers[at.index].z);
            live.adopt_last_save();
            live.let_regions_go(&floor, z, rect.inner());
            Ok(())
        })
    }

    /// Whether a rectangle has a cell that is neither supplied nor kept whole.
    pub fn needs_supply(self, rect: Rect) -> Result<bool> {
        self.look_at_tiles(rect.inner(), |grid, terrain| {
            Ok(grid.first_missing(terrain.ok_or_else(not_generated)?, rect.inner()).is_some())
        })
    }

    /// Keeps a supplied rectangle whole from now on, so that no generator changes it. That is an edit.
    pub fn pin(self, rect: Rect) -> Result {
        self.change(rect.inner(), |grid, terrain| grid.pin(terrain.ok_or_else(not_generated)?, rect.inner()))
    }

    /// The edits in a rectangle that lie on other terrain than they were made on.
    ///
    /// The edits of a square of 16×16 cells are judged together, once all of them are supplied. A change goes unnoticed
    /// in one square of 65,535, and where an update's rules have moved or renumbered the edits.
    pub fn check_terrain(self, rect: Rect) -> Result<Cells> {
        self.look_at_tiles(rect.inner(), |grid, terrain| {
            Ok(Cells::of(&grid.edits_on_changed_terrain(terrain.ok_or_else(not_generated)?, rect.inner())?))
        })
    }

    /// Lets the edits in a rectangle, and the others of their squares, count as made on the terrain that is supplied now.
    pub fn accept_terrain(self, rect: Rect) -> Result {
        self.change(rect.inner(), |grid, terrain| {
            grid.accept_terrain(terrain.ok_or_else(not_generated)?, rect.inner())
        })
    }
}

impl World {
    /// Hands over an entity that the generator makes in a cluster, under a key that it gives that entity each time.
    /// That is no edit. [`Type::supply_bytes`] then gives it its components.
    ///
    /// The player's edits lie on top. If the entity was destroyed, its id is stale. If it has moved to another cluster,
    /// it stays there. The generator need not care about either.
    ///
    /// ```
    /// let world = tilevault::World::new()?;
    /// let gold = world.register::<u32>("gold")?;
    /// let generate = || {
    ///     let chest = world.supply_entity("0,0", "chest at 3,4")?;
    ///     gold.supply(chest, 50).map(|()| chest)
    /// };
    /// gold.set(generate()?, 0)?;
    /// world.evict_cluster("0,0")?;
    /// assert_eq!(gold.get(generate()?)?, 0);
    /// # Ok::<(), tilevault::Error>(())
    /// ```
    pub fn supply_entity(&self, cluster: &str, key: &str) -> Result<Entity> {
        let (cluster, key) = (name("cluster", cluster)?, name("key", key)?);
        let want = Want { ids: &[Id::of_key(&key)], clusters: &[&cluster], all: false };
        self.key.live_with(Need::Supplying, want, |live| {
            Ok(Entity::from_bits(live.supply_entity(&cluster, &key)?.0))
        })
    }

    /// Frees the entities that were supplied in a cluster, and loses no edit. Until they are supplied again, an edited
    /// one is unloaded and an untouched one is stale. Those that were spawned there or have moved stay.
    ///
    /// Once a [`Store`](crate::Store) has the cluster, those and the edits leave memory too, until a call names the cluster
    /// or one of its entities. Meanwhile the lists of all entities and of all clusters leave them out.
    pub fn evict_cluster(&self, cluster: &str) -> Result {
        let cluster = name("cluster", cluster)?;
        // It needs nothing in memory, so it never waits for a store, nor fails for one.
        self.live(|live| {
            live.evict_cluster(&cluster)?;
            live.store_entities();
            live.let_cluster_go(&cluster);
            Ok(())
        })
    }
}

impl Type {
    /// Hands over a component of a [supplied](World::supply_entity) entity. That is no edit.
    pub fn supply_bytes(self, entity: Entity, value: &[u8]) -> Result {
        self.turn(Need::Supplying, Want::NOTHING, |vault, schema| {
            vault.live.supply_component(entity.id(), schema, value)
        })
    }
}
