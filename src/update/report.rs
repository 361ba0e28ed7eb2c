//! What a load has to tell the game.

use crate::base::Name;
use crate::entity::IdMap;
use crate::state::{Details, SaveKind};

/// Each code is the `TV_NOTE_*` constant of the same name and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteCode {
    BaselineChanged = 1,
    FloorChanged = 2,
    FloorReset = 3,
    SetAside = 4,
    Returned = 5,
    RulesApplied = 6,
    Conflict = 7,
    LayerMoved = 8,
    SectionMissing = 9,
    SectionUnknown = 10,
    TypeUnknown = 11,
    NewerData = 12,
    Unloaded = 13,
    StaleEntities = 14,
    IdsChanged = 15,
    BackupUsed = 16,
    NoRecord = 17,
    FloorGone = 18,
    PartDiffers = 19,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub code: NoteCode,
    pub message: String,
    pub floor: Option<Name>,
    pub z: Option<i32>,
    /// The layer, section, type, cluster or key that the note is about.
    pub name: Option<Name>,
    pub count: u64,
}

impl Note {
    pub fn floor(&mut self, id: &Name) -> &mut Self {
        self.floor = Some(id.clone());
        self
    }

    pub fn layer(&mut self, z: i32, name: &Option<Name>) -> &mut Self {
        (self.z, self.name) = (Some(z), name.clone());
        self
    }

    pub fn name(&mut self, name: &Name) -> &mut Self {
        self.name = Some(name.clone());
        self
    }
}

/// A cell that the player and an update changed to different tiles, in the current release's terms.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub floor: Name,
    pub z: i32,
    pub x: i32,
    pub y: i32,
    pub old: u32,
    pub update: u32,
    pub player: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub kind: SaveKind,
    pub level: u32,
    pub details: Option<Details>,
    pub notes: Vec<Note>,
    pub conflicts: Vec<Conflict>,
    /// From each saved id that changed to the id that it has now.
    pub ids: IdMap,
}

impl Report {
    pub fn note(&mut self, code: NoteCode, count: u64, message: String) -> &mut Note {
        self.notes.push(Note { code, message, floor: None, z: None, name: None, count });
        self.notes.last_mut().expect("just pushed")
    }
}
