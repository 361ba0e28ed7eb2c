//! Taking the player's edits to one thing back.

use super::arguments;
use super::entities::Entity;
use super::geometry::Rect;
use super::layer::Layer;
use super::seats::Need;
use super::world::World;
use crate::base::error::Result;
use crate::entity::{Id, Want};

impl World {
    /// Makes a shipped entity what the baseline has: its components, its flags and its cluster. One that was destroyed
    /// comes back with its id. It is then no edit, so it follows later releases. A generated entity becomes what
    /// was supplied; one that was destroyed or has moved away must be supplied for that.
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
        self.key.live_with(Need::Everything, Want::ids(&[entity.id()]), |live| {
            live.revert_one_entity(entity.id())
        })
    }

    /// Like [`Self::revert_entity`], for the entity that the baseline ships under a key.
    pub fn revert_keyed_entity(&self, key: &str) -> Result<Entity> {
        let entity = Entity::from_bits(Id::of_key(key).0);
        self.revert_entity(entity).map_err(|error| error.within(format_args!("the key {key:?}")))?;
        Ok(entity)
    }

    /// Like [`Self::revert_entity`], for all that are shipped or generated in a cluster. Spawned entities stay.
    pub fn revert_cluster(&self, cluster: &str) -> Result {
        self.key.live_with(Need::Everything, Want::clusters(&[cluster]), |live| live.revert_cluster(cluster))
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
    /// A generated layer needs no baseline: it loses the edits and pins that none ships, and shows its terrain again.
    pub fn revert(self, rect: Rect) -> Result {
        self.with_regions(Need::Everything, rect.inner(), |live, at, _| {
            let (id, z) = (at.floor(live).id.clone(), at.floor(live).layers[at.index].z);
            live.revert_cells(&id, z, rect.inner())
        })
    }
}
