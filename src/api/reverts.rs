//! Taking the player's edits to one thing back.

use super::arguments;
use super::entities::Entity;
use super::geometry::Rect;
use super::layer::Layer;
use super::seats::{Need, in_seat, stale};
use super::world::World;
use crate::base::error::{Result, error};
use crate::entity::Id;

impl World {
    /// Makes a shipped entity what the baseline has: its components, its flags and its cluster. One that was destroyed
    /// comes back with its id. It is then no edit, so it follows later releases.
    ///
    /// ```
    /// use tilevault::World;
    ///
    /// let world = World::new()?;
    /// let chest = world.create_keyed_entity("cellar", "chest")?;
    /// world.set_baseline(&world.snapshot()?)?;
    ///
    /// world.destroy_entity(chest)?;
    /// world.revert_entity(chest)?;
    /// assert_eq!(world.find_entity("chest")?, chest);
    /// # Ok::<(), tilevault::Error>(())
    /// ```
    pub fn revert_entity(&self, entity: Entity) -> Result {
        self.live(|live| live.revert_entities(&[entity.id()]))
    }

    /// Like [`Self::revert_entity`], for the entity that the baseline ships under a key.
    pub fn revert_keyed_entity(&self, key: &str) -> Result<Entity> {
        let entity = Entity::from_bits(Id::of_key(key).0);
        self.revert_entity(entity).map_err(|error| error.within(format_args!("the key {key:?}")))?;
        Ok(entity)
    }

    /// Like [`Self::revert_entity`], for all that the baseline ships in a cluster, or none. Spawned entities stay.
    pub fn revert_cluster(&self, cluster: &str) -> Result {
        self.live(|live| live.revert_cluster(cluster))
    }

    /// Makes a floor what the baseline has, with its layers and its active flag, even if it was destroyed. Its entities
    /// are left to [`Self::revert_cluster`].
    pub fn revert_floor(&self, id: &str) -> Result {
        self.live(|live| live.revert_floor(id))
    }

    /// Gives a variable the baseline's value, or removes it if the baseline has none.
    pub fn revert_variable(&self, name: &str) -> Result {
        let name = arguments::name("name", name)?;
        self.live(|live| live.revert_variable(&name))
    }
}

impl Layer {
    /// Gives the cells of a rectangle the tiles of the baseline's layer at the same z. The rectangle is clipped.
    pub fn revert(self, rect: Rect) -> Result {
        in_seat(self.0, "layer", Need::Everything, |resident| {
            let live = &mut resident.vault.live;
            let (floor, at) =
                resident.members.layer(self.0, &live.state.floors).ok_or_else(|| stale("layer"))?;
            let (baseline, id, layer) = (live.existing_baseline()?, &floor.id, &floor.layers[at.index]);
            let shipped = baseline.state.floors.get(id).and_then(|floor| floor.layer(layer.z));
            let shipped = shipped.filter(|shipped| shipped.grid.shape().resizes_to(layer.grid.shape()));
            let missing =
                || error!(NotFound, "the baseline has no such layer at z {} of floor {id:?}", layer.z);
            let shipped = shipped.ok_or_else(missing)?;
            let floor = live.state.floors.at_mut(at.rank).expect("just found");
            floor.layers[at.index].grid.revert(rect.inner(), &shipped.grid);
            Ok(())
        })
    }
}
