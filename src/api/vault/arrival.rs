//! What a state that comes into a world means for each registered section.

use super::setup::SectionSetup;
use crate::base::error::Result;
use crate::base::{Name, NameMap};
use crate::state::{Baseline, SaveKind, Section};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Untouched,
    Loaded,
    /// It gets the baseline's state, if there is one, and its executor does not run.
    Missing,
}

/// Which sections the new state speaks for.
#[derive(Clone)]
pub(super) enum Coverage {
    /// All of them, as a snapshot does.
    Snapshot,
    Save {
        kind: SaveKind,
        group: Option<Name>,
        /// The sections that the save sets or removes, sorted.
        listed: Arc<[Name]>,
    },
    Patch {
        /// Whether the patch is checked against the sections, so that all must be fresh.
        checks_all: bool,
        /// The sections that it changes, sorted.
        listed: Arc<[Name]>,
    },
}

impl Coverage {
    pub fn covers(&self, section: &SectionSetup) -> bool {
        match self {
            Self::Snapshot | Self::Save { kind: SaveKind::World, .. } => true,
            Self::Save { kind: SaveKind::Sections, group, .. }
                if group.is_none() || *group == section.group =>
            {
                true
            }
            Self::Save { .. } | Self::Patch { .. } => self.lists(&section.id),
        }
    }

    /// Whether a section's save callback must run before the new state is made.
    pub fn needs_fresh(&self, section: &SectionSetup) -> bool {
        matches!(self, Self::Patch { checks_all: true, .. }) || self.covers(section)
    }

    /// Whether the new state says what this section holds, even if that is nothing.
    fn lists(&self, id: &Name) -> bool {
        match self {
            Self::Snapshot => true,
            Self::Save { listed, .. } | Self::Patch { listed, .. } => listed.binary_search(id).is_ok(),
        }
    }
}

/// The sections of a new state, as it brought them.
#[derive(Clone)]
pub(super) struct Incoming {
    pub coverage: Coverage,
    pub sections: NameMap<Section>,
}

impl Incoming {
    fn brought(&self, id: &Name) -> Option<&Section> {
        self.sections.get(id).filter(|_| self.coverage.lists(id))
    }

    pub fn arrival(&self, section: &SectionSetup) -> Arrival {
        if !self.coverage.covers(section) {
            Arrival::Untouched
        } else if self.brought(&section.id).is_some() {
            Arrival::Loaded
        } else {
            Arrival::Missing
        }
    }

    pub fn check_version(&self, section: &SectionSetup) -> Result {
        self.brought(&section.id).map_or(Ok(()), |stored| section.check_can_read(stored))
    }

    /// Whether a missing section goes back to the baseline. A plain one that the game had removed stays removed.
    pub fn falls_back(&self, section: &SectionSetup) -> bool {
        section.callbacks.is_some() || !self.coverage.lists(&section.id)
    }

    /// Checks that the game can read what came for a section, or else puts the baseline's bytes in `stored`.
    pub fn admit(
        &self,
        section: &SectionSetup,
        stored: &mut NameMap<Section>,
        baseline: Option<&Baseline>,
    ) -> Result {
        if let Some(brought) = self.brought(&section.id) {
            return section.check_can_read(brought);
        }
        if self.coverage.covers(section) && self.falls_back(section) {
            stored.put(&section.id, shipped(section, baseline).cloned());
        }
        Ok(())
    }
}

/// The baseline's bytes of a section. Ones that the game cannot read count as none, or no save could do without.
pub(super) fn shipped<'a>(section: &SectionSetup, baseline: Option<&'a Baseline>) -> Option<&'a Section> {
    baseline?.state.sections.get(&section.id).filter(|stored| stored.version <= section.version)
}
