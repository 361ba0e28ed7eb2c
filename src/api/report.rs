//! What a load has to tell.

use super::entities::Entity;
use crate::base::error::{Result, error};
use crate::format::Level;
use crate::grid::Shape;
use crate::state::{Details, SaveKind};
use crate::update::{self, Conflict, Note, Route};

/// What a load has to tell: notes, conflicts and changed ids.
#[derive(Clone, Debug)]
pub struct Report(pub(super) update::Report);

impl Report {
    /// The kind of the save that was loaded.
    pub fn kind(&self) -> SaveKind {
        self.0.kind
    }

    /// The level of the save that was loaded.
    pub fn level(&self) -> Level {
        Level::from_number(self.0.level).unwrap_or_default()
    }

    /// The save's details, if it has any.
    pub fn details(&self) -> Option<&Details> {
        self.0.details.as_ref()
    }

    /// The notes. A load with nothing to tell has none.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    /// The cells that the player and an update both changed. Only a record that holds the old release finds any.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.0.conflicts
    }

    /// The saved ids of the entities that have another id now, in rising order.
    pub fn changed_ids(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.0.ids.all().keys().map(|id| Entity::from_bits(id.0))
    }

    /// The id that a saved entity has now, which is the saved one unless the load changed it.
    pub fn map_id(&self, saved: Entity) -> Entity {
        self.0.ids.all().get(&saved.id()).map_or(saved, |id| Entity::from_bits(id.0))
    }

    fn route(&self) -> Route<'_> {
        Route::through(self.0.followed.iter().map(|update| &**update).collect())
    }

    /// The id that a floor of the save's release has now, for the floors that the game's own data names. If another
    /// floor has taken its id, it is not found.
    pub fn map_floor(&self, saved: &str) -> Result<String> {
        let id = self.route().floor(&saved.into());
        id.map(|id| id.to_string())
            .ok_or_else(|| error!(NotFound, "floor {saved:?} is gone, and another has its id"))
    }

    /// Where a cell of the save's release is now. The floor and the layer are named as in that release. Without a
    /// layer, the rules for the whole floor decide. The result may lie outside a map that shrank.
    pub fn map_cell(&self, floor: &str, layer: Option<&str>, x: i32, y: i32) -> Result<(i32, i32)> {
        self.map_floor(floor)?;
        let way = self.route().layer_named(&floor.into(), layer.map(Into::into));
        let moved = way.position(x, y, Shape::Sparse { empty: 0 });
        moved.ok_or_else(|| error!(OutOfBounds, "({x}, {y}) has moved out of the range of coordinates"))
    }

    /// Like [`Self::map_cell`], for the value of a tile. One that the update removed is not found.
    pub fn map_tile(&self, floor: &str, layer: Option<&str>, tile: u32) -> Result<u32> {
        self.map_floor(floor)?;
        let way = self.route().layer_named(&floor.into(), layer.map(Into::into));
        way.tile(tile).ok_or_else(|| error!(NotFound, "tile {tile} of floor {floor:?} is gone"))
    }
}
