//! What a patch covers.

use crate::base::Name;
use crate::entity::reserved_type;
use crate::grid::Rect;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub enum FloorScope {
    Whole,
    /// These rectangles of each layer.
    Areas(Vec<Rect>),
}

/// `None` stands for all.
#[derive(Clone, Debug)]
pub struct PatchScope {
    pub floors: Option<BTreeMap<Name, FloorScope>>,
    pub clusters: Option<BTreeSet<Name>>,
    /// Of components and events.
    pub types: Option<BTreeSet<Name>>,
    /// The tick and the tracking log go with the variables.
    pub has_variables: bool,
    pub has_sections: bool,
    pub has_events: bool,
}

impl PatchScope {
    pub const ALL: Self = Self {
        floors: None,
        clusters: None,
        types: None,
        has_variables: true,
        has_sections: true,
        has_events: true,
    };

    pub fn is_all(&self) -> bool {
        self.has_set_aside() && self.has_sections && self.has_events
    }

    pub fn has_all_entities(&self) -> bool {
        self.clusters.is_none() && self.types.is_none()
    }

    /// What is set aside may be about anything, so only a patch that hides nothing of the world has it.
    pub(super) fn has_set_aside(&self) -> bool {
        self.floors.is_none() && self.has_all_entities() && self.has_variables
    }

    pub(super) fn has_cluster(&self, name: &str) -> bool {
        self.clusters.as_ref().is_none_or(|clusters| clusters.contains(name))
    }

    pub(super) fn has_type(&self, key: &str) -> bool {
        self.types.as_ref().is_none_or(|types| types.contains(key) || reserved_type(key).is_some())
    }

    pub(super) fn has_events_of(&self, key: &str) -> bool {
        self.has_events && self.has_type(key)
    }

    /// Each rectangle with its floor's id.
    pub fn areas(&self) -> impl Iterator<Item = (&Name, Rect)> {
        self.floors.iter().flatten().flat_map(|(id, scope)| {
            let rects = if let FloorScope::Areas(rects) = scope { &rects[..] } else { &[] };
            rects.iter().map(move |rect| (id, *rect))
        })
    }
}
