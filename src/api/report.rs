//! What a load has to tell.

use super::entities::Entity;
use crate::format::Level;
use crate::state::{Details, SaveKind};
use crate::update::{self, Conflict, Note};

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
        self.0.ids.keys().map(|id| Entity::from_bits(id.0))
    }

    /// The id that a saved entity has now, which is the saved one unless the load changed it.
    pub fn map_id(&self, saved: Entity) -> Entity {
        self.0.ids.get(&saved.id()).map_or(saved, |id| Entity::from_bits(id.0))
    }
}
