//! Saving a world or a snapshot, and choosing what a save holds.

use super::arguments::{check_name, check_text};
use super::chunks::Owner;
use super::entities::{Entity, ids};
use super::snapshot::Snapshot;
use super::transport::Target;
use super::vault::{self, SaveOptions};
use super::world::World;
use crate::base::Name;
use crate::base::error::{Result, ensure};
use crate::base::limits::{MAX_VALUE_BYTES, check_size};
use crate::format::Level;
use crate::state::{Details, SaveKind};
use std::io::Write;
use std::path::Path;

impl From<Level> for SaveOptions {
    fn from(level: Level) -> Self {
        Self::new(level)
    }
}

pub(super) fn names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Name> {
    names.into_iter().map(|name| name.as_ref().into()).collect()
}

impl SaveOptions {
    /// The whole world, at this level.
    pub fn new(level: Level) -> Self {
        Self { level, ..Self::default() }
    }

    /// Saves a part of this kind instead of the whole world. Loading a part replaces only what it holds.
    pub fn kind(self, kind: SaveKind) -> Self {
        Self { kind, ..self }
    }

    /// The floors of a part of the kind [`SaveKind::Floors`].
    pub fn floors(self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { floors: names(ids), ..self }
    }

    /// The clusters of a part of floors or of clusters. For a whole world or its ids they are a filter, and a
    /// whole world holds the entities that are filtered out as unloaded.
    pub fn clusters(self, clusters: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { clusters: names(clusters), ..self }
    }

    /// The chunks of a part of the kind [`SaveKind::Chunks`].
    pub fn chunks(self, numbers: &[u32]) -> Self {
        Self { chunks: numbers.to_vec(), ..self }
    }

    /// The entities of a part of the kind [`SaveKind::Entities`].
    pub fn entities(self, entities: &[Entity]) -> Self {
        Self { entities: ids(entities).to_vec(), ..self }
    }

    /// The one group of a part of the kind [`SaveKind::Sections`], which otherwise holds all sections.
    pub fn group(self, group: &str) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// Saves only the entities of this owner's chunks.
    pub fn owner(self, owner: Owner) -> Self {
        Self { foreign: Some(owner == Owner::OtherWorld), ..self }
    }

    /// What a load menu shows of the save.
    pub fn details(self, details: Details) -> Self {
        Self { details: Some(details), ..self }
    }

    /// Leaves out the edits to inactive floors, which then load as shipped, and inactive.
    pub fn active_floors_only(self) -> Self {
        Self { active_floors_only: true, ..self }
    }

    /// Leaves the events out of a whole world. It loads with none.
    pub fn without_events(self) -> Self {
        Self { without_events: true, ..self }
    }

    /// Leaves the sections out of a whole world. It loads with those of the baseline.
    pub fn without_sections(self) -> Self {
        Self { without_sections: true, ..self }
    }

    /// Ignores the baseline, so that the save stands alone.
    pub fn standalone(self) -> Self {
        Self { standalone: true, ..self }
    }

    /// Adds the floors' [`MapInfo`](crate::MapInfo), which makes the save a pack. It must be a whole world that
    /// stands alone.
    pub fn with_map_info(self) -> Self {
        Self { with_map_info: true, ..self }
    }

    /// Lets [`Level::High`] take seconds over layers that no baseline has, for fewer bytes. It is for the maps that
    /// ship with a game.
    pub fn smallest(self) -> Self {
        Self { smallest: true, ..self }
    }

    /// Frees the components of a part's entities once it is saved. Their ids stay reserved.
    pub fn unload(self) -> Self {
        Self { unload: true, ..self }
    }

    /// For a slot: keeps no backup, and deletes the one that it has. This is for permadeath.
    pub fn without_backup(self) -> Self {
        Self { without_backup: true, ..self }
    }

    pub(super) fn check_texts(&self) -> Result {
        self.floors.iter().try_for_each(|id| check_name("floors", id))?;
        self.clusters.iter().try_for_each(|name| check_name("clusters", name))?;
        self.areas.iter().try_for_each(|(id, _)| check_name("an area's floor", id))?;
        self.types.iter().try_for_each(|key| check_name("types", key))?;
        self.group.iter().try_for_each(|name| check_name("group", name))?;
        let Some(details) = &self.details else { return Ok(()) };
        Details::check_sizes(details.pairs.len(), details.thumbnail.len())?;
        let pairs = details.pairs.iter().flat_map(|(key, value)| [key, value]);
        pairs
            .chain([&details.title, &details.game_version])
            .try_for_each(|text| check_text("a text of the details", text))
    }

    fn prepared_for(mut self, target: &Target) -> Result<Self> {
        self.check_texts()?;
        target.complete(&mut self);
        Ok(self)
    }
}

impl Details {
    pub(crate) fn check_sizes(pairs: usize, thumbnail_bytes: usize) -> Result {
        ensure!(pairs <= Self::MAX_PAIRS, TooLarge, "details hold at most {} key-values", Self::MAX_PAIRS);
        check_size("the thumbnail", thumbnail_bytes, MAX_VALUE_BYTES)
    }
}

impl World {
    pub(crate) fn save_to_target(&self, target: Target, options: SaveOptions) -> Result {
        let options = options.prepared_for(&target)?;
        vault::save_world(&self.key, &options, |save, saved| target.deliver(save, saved, &options))
    }
}

impl Snapshot {
    pub(crate) fn save_to_target(&self, target: Target, options: SaveOptions) -> Result {
        let options = options.prepared_for(&target)?;
        vault::save_snapshot(&self.0, &options, |save, saved| target.deliver(save, saved, &options))
    }
}

/// A world and a snapshot save to the same places.
macro_rules! save_methods {
    ($source:ty) => {
        impl $source {
            /// Saves what differs from the baseline, or everything if there is none. `options` can be just a
            /// [`Level`]. The same state gives the same bytes.
            pub fn save(&self, options: impl Into<SaveOptions>) -> Result<Vec<u8>> {
                let mut bytes = Vec::new();
                self.save_to_target(Target::Vec(&mut bytes), options.into())?;
                Ok(bytes)
            }

            /// Like [`Self::save`], into a writer, which it flushes.
            pub fn save_to(&self, mut writer: impl Write, options: impl Into<SaveOptions>) -> Result {
                self.save_to_target(Target::Writer(&mut writer), options.into())
            }

            /// Like [`Self::save`], to a file. After a crash the file is the old or the new save.
            pub fn save_file(&self, path: impl AsRef<Path>, options: impl Into<SaveOptions>) -> Result {
                self.save_to_target(Target::File(path.as_ref()), options.into())
            }

            /// Like [`Self::save`], to a named slot in a folder, which is created if need be. Any text serves as a
            /// name. The slot's last intact save becomes its backup, and one that this game cannot read becomes a
            /// slot of its own. After a crash, a power cut or a full disk, the old or the new save loads.
            pub fn save_slot(
                &self,
                folder: impl AsRef<Path>,
                name: &str,
                options: impl Into<SaveOptions>,
            ) -> Result {
                self.save_to_target(Target::Slot { folder: folder.as_ref(), name }, options.into())
            }
        }
    };
}

save_methods!(World);
save_methods!(Snapshot);
