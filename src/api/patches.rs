//! Patches: what differs between two snapshots, as bytes for another world.

use super::geometry::Rect;
use super::saving::names;
use super::snapshot::Snapshot;
use super::vault::{self, LoadOptions, SaveOptions};
use super::world::World;
use crate::base::Name;
use crate::base::error::{Result, ensure};
use crate::base::limits::MAX_PATCH_AREAS;
use crate::delta::patch::{FloorScope, Patch, PatchScope};
use crate::format::patch::encode;
use crate::state::SaveKind;
use std::collections::{BTreeMap, BTreeSet};

impl SaveOptions {
    /// Limits a patch to this rectangle of each layer of a floor. Call it for each rectangle.
    pub fn area(mut self, floor: &str, rect: Rect) -> Self {
        self.areas.push((floor.into(), rect.inner()));
        self
    }

    /// Limits a patch to the components and the events of these types.
    pub fn types(self, keys: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { types: names(keys), ..self }
    }

    pub(super) fn patch_scope(&self) -> Result<PatchScope> {
        self.check_texts()?;
        self.check_for_patch()?;
        let mut floors: BTreeMap<Name, FloorScope> =
            self.floors.iter().map(|id| (id.clone(), FloorScope::Whole)).collect();
        for (id, rect) in &self.areas {
            if let FloorScope::Areas(rects) =
                floors.entry(id.clone()).or_insert(FloorScope::Areas(Vec::new()))
            {
                rects.push(*rect);
            }
        }
        // For the whole world a list is a filter, and for a part it is all that there is.
        let is_world = self.kind == SaveKind::World;
        let set_of = |names: &[Name]| BTreeSet::from_iter(names.iter().cloned());
        Ok(PatchScope {
            floors: Some(floors).filter(|floors| !(is_world && floors.is_empty())),
            clusters: Some(set_of(&self.clusters)).filter(|clusters| !(is_world && clusters.is_empty())),
            types: Some(set_of(&self.types)).filter(|types| !types.is_empty()),
            has_variables: is_world,
            has_sections: is_world && !self.without_sections,
            has_events: is_world && !self.without_events,
        })
    }

    fn check_for_patch(&self) -> Result {
        use SaveKind::{Clusters, Floors, World};
        let kind = self.kind;
        ensure!(
            matches!(kind, World | Floors | Clusters),
            InvalidArgument,
            "a patch is of the kind {World}, {Floors} or {Clusters}, not {kind}"
        );
        let has_tiles = !(self.floors.is_empty() && self.areas.is_empty());
        ensure!(
            !(has_tiles && kind == Clusters),
            InvalidArgument,
            "floors and areas do not go with the kind {kind}"
        );
        let only_for_saves = [
            ("chunks", !self.chunks.is_empty()),
            ("entities", !self.entities.is_empty()),
            ("group", self.group.is_some()),
            ("owner", self.foreign.is_some()),
            ("details", self.details.is_some()),
            ("with_map_info", self.with_map_info),
            ("TV_SAVE_ACTIVE_FLOORS_ONLY", self.active_floors_only),
            ("TV_SAVE_UNLOAD", self.unload),
        ];
        for (option, is_given) in only_for_saves {
            ensure!(
                !is_given,
                InvalidArgument,
                "{option} goes with a save, and not with a patch or a replay"
            );
        }
        let areas = self.areas.len();
        ensure!(areas <= MAX_PATCH_AREAS, TooLarge, "{areas} areas are over the limit of {MAX_PATCH_AREAS}");
        Ok(())
    }
}

impl Snapshot {
    /// What differs from this snapshot to another, as bytes for [`World::apply_patch`]. Swap the two for the reverse.
    ///
    /// `options` can be just a [`Level`](crate::Level), or limit the patch to some floors, areas, clusters and types.
    /// It holds no lock, and takes time for what has changed.
    ///
    /// ```
    /// use tilevault::{Level, World};
    ///
    /// let (host, client) = (World::new()?, World::new()?);
    /// let before = host.snapshot()?;
    /// host.set_variable("turn", 1)?;
    /// client.apply_patch(&before.patch_to(&host.snapshot()?, Level::Low)?)?;
    /// assert_eq!(client.hash()?, host.hash()?);
    /// # Ok::<(), tilevault::Error>(())
    /// ```
    pub fn patch_to(&self, to: &Self, options: impl Into<SaveOptions>) -> Result<Vec<u8>> {
        let options = options.into();
        encode(
            &Patch::between(self.0.state.clone(), to.0.state.clone(), options.patch_scope()?)?,
            options.level,
            to.0.seal_key.or(self.0.seal_key).as_ref(),
        )
    }

    /// A patch that makes a world like this snapshot within the options' scope, whatever state the world is in. It is for
    /// a client that joins, has lost a packet, or comes to see a new area.
    ///
    /// The world needs the snapshot's baseline, unless the options are [`standalone`](SaveOptions::standalone).
    pub fn catch_up_patch(&self, options: impl Into<SaveOptions>) -> Result<Vec<u8>> {
        let options = options.into();
        let baseline = self.0.baseline.as_deref().filter(|_| !options.standalone);
        encode(
            &Patch::catching_up(self.0.state.clone(), baseline, options.patch_scope()?)?,
            options.level,
            self.0.seal_key.as_ref(),
        )
    }
}

impl World {
    /// Applies a patch, all or nothing. If the world is not in the state that it starts from, as after a lost or a
    /// repeated packet, that is [`OutOfSync`](crate::ErrorKind::OutOfSync).
    ///
    /// The sections that it changes get their load callback and executor. The undo history stays.
    pub fn apply_patch(&self, bytes: &[u8]) -> Result {
        self.apply_patch_with(bytes, &LoadOptions::new())
    }

    /// Like [`Self::apply_patch`], with limits for a patch from a stranger, or as a preview that only checks it.
    pub fn apply_patch_with(&self, bytes: &[u8], options: &LoadOptions) -> Result {
        vault::apply_patch(&self.key, bytes, options).map_err(|error| error.within("the patch"))
    }
}
