//! What a load has to tell the game.

use super::changed_ids::ChangedIds;
use super::record::Update;
use crate::base::Name;
use crate::entity::DroppedFields;
use crate::state::{Details, SaveKind};
use std::sync::Arc;

/// What a note is about. Each code is the `TV_NOTE_*` constant of the same name and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteCode {
    /// The save was made on another baseline.
    BaselineChanged = 1,
    /// The update changed a floor on which the player had changed cells.
    FloorChanged = 2,
    /// The edits of a floor were dropped, as the load's options asked.
    FloorReset = 3,
    /// Edits have no place in this baseline. Later saves carry them until they fit again.
    SetAside = 4,
    /// Edits that were set aside are back.
    Returned = 5,
    /// The rules of update records were applied.
    RulesApplied = 6,
    /// The player and the update both changed cells of a layer.
    Conflict = 7,
    /// A layer that the player added has another z, because the update took its own.
    LayerMoved = 8,
    /// The save lacks a registered section.
    SectionMissing = 9,
    /// Nobody registered a section of the save. Its bytes stay.
    SectionUnknown = 10,
    /// Nobody registered a type of the save. Its values stay.
    TypeUnknown = 11,
    /// Some bytes of the save are from a later tilevault. They stay.
    NewerData = 12,
    /// The save or the part lacks entities that were unloaded.
    Unloaded = 13,
    /// Entities of the part have been destroyed since, and were not loaded.
    StaleEntities = 14,
    /// Spawned entities have new ids, because the update uses their old ones.
    IdsChanged = 15,
    /// The slot was damaged or unreadable, and its backup was loaded.
    BackupUsed = 16,
    /// No chain of update records leads from the save's release to the baseline.
    NoRecord = 17,
    /// The update removed a floor on which the player had left entities. They are still in the world.
    FloorGone = 18,
    /// The part is from an earlier or a later moment than the world. It has been loaded.
    PartDiffers = 19,
    /// Objects have other keys than in the save, and were found by their likeness.
    ObjectsFound = 20,
    /// The save has edits where a record is unsure, or to objects of which it knows only the keys.
    Unsure = 21,
    /// The save has values of a field that its type no longer has. They are not kept.
    FieldDropped = 22,
    /// A page of a store is damaged, so a region or a cluster cannot be read. The message names it where it can.
    PageDamaged = 23,
}

/// One thing that a load could not do plainly, or that the game may want to tell the player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Note {
    /// The part of the note on which a program decides.
    pub code: NoteCode,
    /// A sentence for the programmer.
    pub message: String,
    /// The floor that the note is about.
    pub floor: Option<Name>,
    /// The z of the layer that the note is about.
    pub z: Option<i32>,
    /// The layer, section, type, cluster or key that the note is about.
    pub name: Option<Name>,
    /// How many cells, entities or other things it concerns.
    pub count: u64,
}

impl Note {
    pub(crate) fn floor(&mut self, id: &Name) -> &mut Self {
        self.floor = Some(id.clone());
        self
    }

    pub(crate) fn layer(&mut self, z: i32, name: &Option<Name>) -> &mut Self {
        (self.z, self.name) = (Some(z), name.clone());
        self
    }

    pub(crate) fn name(&mut self, name: &Name) -> &mut Self {
        self.name = Some(name.clone());
        self
    }
}

/// A cell that the player and an update changed to different tiles, in the current release's terms.
/// In a generated layer, [`RESERVED_TILE`](crate::RESERVED_TILE) stands for the terrain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conflict {
    /// The floor's id.
    pub floor: Name,
    /// The layer's z.
    pub z: i32,
    /// The cell's column.
    pub x: i32,
    /// The cell's row.
    pub y: i32,
    /// The tile that the old release shipped.
    pub old: u32,
    /// The tile that the new release ships.
    pub update: u32,
    /// The tile that the player set.
    pub player: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub kind: SaveKind,
    pub level: u32,
    pub details: Option<Details>,
    pub notes: Vec<Note>,
    pub conflicts: Vec<Conflict>,
    pub ids: ChangedIds,
    /// They become notes once the load is done.
    pub dropped_fields: DroppedFields,
    /// The records that led from the save's release to the baseline.
    pub followed: Vec<Arc<Update>>,
}

impl Report {
    pub fn note(&mut self, code: NoteCode, count: u64, message: String) -> &mut Note {
        self.notes.push(Note { code, message, floor: None, z: None, name: None, count });
        self.notes.last_mut().expect("just pushed")
    }

    pub fn note_changed_floor(&mut self, id: &Name, cells: u64) {
        self.note(NoteCode::FloorChanged, cells, of_changed_floor(id, cells)).floor(id);
    }

    /// For cells that a load has left in a store.
    pub fn count_more_changed_cells(&mut self, id: &Name, cells: u64) {
        let is_its =
            |note: &&mut Note| note.code == NoteCode::FloorChanged && note.floor.as_ref() == Some(id);
        if let Some(note) = self.notes.iter_mut().find(is_its) {
            note.count = note.count.saturating_add(cells);
            note.message = of_changed_floor(id, note.count);
        }
    }
}

fn of_changed_floor(id: &str, cells: u64) -> String {
    format!("floor {id:?} was updated since the save; the player changed {cells} of its cells")
}
