//! Loading saves and baselines.

use super::arguments::check_name;
use super::report::Report;
use super::transport::Origin;
use super::vault::{self, LoadOptions, Saved};
use super::world::World;
use crate::base::SealKey;
use crate::base::error::{Result, ensure};
use crate::base::limits::Limits;
use crate::format::unseal_save;
use crate::update::OnChange;
use std::io::Read;
use std::path::Path;

impl LoadOptions {
    /// Merges with a changed baseline, within the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// What to do if the baseline has changed since the save.
    pub fn on_update(self, on_change: OnChange) -> Self {
        Self { on_change, ..self }
    }

    /// What the load may build. Lower the limits for saves from strangers.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Only fills in the report. Nothing changes, and no callback runs.
    pub fn preview(self) -> Self {
        Self { preview: true, ..self }
    }

    /// Gives a part's entities fresh ids and no keys, and repairs the links among them. The report maps the ids.
    /// They go into `cluster`, or else into those that they were saved from.
    pub fn fresh_ids(self, cluster: Option<&str>) -> Self {
        Self { as_new: true, cluster: cluster.map(Into::into), ..self }
    }

    /// Lets a part overwrite spawned entities that may be other ones, which is otherwise a conflict.
    pub fn replace(self) -> Self {
        Self { replace: true, ..self }
    }

    pub(super) fn check(&self) -> Result {
        let Some(cluster) = &self.cluster else { return Ok(()) };
        ensure!(self.as_new, InvalidArgument, "a cluster to load into needs TV_LOAD_AS_NEW");
        check_name("cluster", cluster)
    }
}

impl World {
    fn load_origin(&self, origin: Origin, options: &LoadOptions) -> Result<Report> {
        options.check()?;
        let key = self.seal_key()?;
        let load =
            |bytes: &[u8]| vault::load(&self.key, Saved::Bytes(&unseal_save(bytes, key.as_ref())?), options);
        origin.fetch(load).map(Report)
    }

    fn load_baseline_origin(&self, origin: Origin) -> Result {
        let key = self.seal_key()?.map(SealKey::allow_unsealed);
        origin.fetch_plain(|bytes| vault::load_baseline(&self.key, &unseal_save(bytes, key.as_ref())?))
    }

    /// Loads a save of any kind and level, all or nothing.
    ///
    /// A whole world gives exactly the saved state, whatever the world held before, and clears the undo history.
    /// If the baseline has changed since the save, the player's changes lie on the new one.
    pub fn load(&self, bytes: &[u8]) -> Result<Report> {
        self.load_with(bytes, &LoadOptions::new())
    }

    /// Like [`Self::load`], with options.
    pub fn load_with(&self, bytes: &[u8], options: &LoadOptions) -> Result<Report> {
        self.load_origin(Origin::Bytes(bytes), options)
    }

    /// Like [`Self::load_with`], from all that a reader gives.
    pub fn load_from(&self, mut reader: impl Read, options: &LoadOptions) -> Result<Report> {
        self.load_origin(Origin::Reader(&mut reader), options)
    }

    /// Like [`Self::load_with`], from a file.
    pub fn load_file(&self, path: impl AsRef<Path>, options: &LoadOptions) -> Result<Report> {
        self.load_origin(Origin::File(path.as_ref()), options)
    }

    /// Like [`Self::load_with`], from a slot. A damaged slot falls back to its backup, and the report says so.
    pub fn load_slot(&self, folder: impl AsRef<Path>, name: &str, options: &LoadOptions) -> Result<Report> {
        self.load_origin(Origin::Slot { folder: folder.as_ref(), name }, options)
    }

    /// Loads a save that stands alone, such as the maps from `tilevault pack`, and makes it the baseline.
    ///
    /// It replaces what the world holds, but for the sections with callbacks. Register those first, so that the
    /// baseline has their starting state.
    pub fn load_baseline(&self, bytes: &[u8]) -> Result {
        self.load_baseline_origin(Origin::Bytes(bytes))
    }

    /// Like [`Self::load_baseline`], from a file.
    pub fn load_baseline_file(&self, path: impl AsRef<Path>) -> Result {
        self.load_baseline_origin(Origin::File(path.as_ref()))
    }
}
