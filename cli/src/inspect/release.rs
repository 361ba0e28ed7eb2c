//! Loads a save with no world around it, so that all of the resulting state can be shown.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tilevault::SaveKind;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::{Save, decode_update};
use tilevault::internals::state::Baseline;
use tilevault::internals::update::{Destination, OnChange};
use tilevault::internals::vault::{Resolved, Setup, resolve};

use super::decoded;
use crate::saves::{self, ReleaseFiles};

/// A baseline, and the update records that lead to it.
#[derive(Default)]
pub struct Release {
    pub baseline: Option<Baseline>,
    setup: Setup,
}

impl Release {
    pub fn read(files: &ReleaseFiles) -> Result<Self> {
        let mut release = Self::default();
        if let Some(path) = &files.baseline {
            let packed = decoded::read(path)?;
            saves::ensure_packed(path, decoded::stands_alone(&packed))?;
            release.baseline = Some(Baseline::new(release.load_file(path, packed)?.state));
        }
        for path in &files.updates {
            decode_update(&saves::read_bytes(path)?, &mut Budget::default())
                .and_then(|update| release.setup.updates.add(update))
                .with_context(|| path.display().to_string())?;
        }
        Ok(release)
    }

    /// What a game with this release would hold after loading the save.
    pub fn load(&self, save: Save) -> Result<Resolved> {
        ensure!(save.head.kind != SaveKind::Update, saves::NOT_A_SAVE);
        let (baseline, updates) = (self.baseline.as_ref(), &self.setup.updates);
        Ok(resolve(
            save,
            Destination {
                baseline,
                updates,
                on_change: OnChange::default(),
                versions: &Default::default(),
                live: None,
            },
        )?)
    }

    /// Also passes on the load's notes as warnings.
    pub fn load_file(&self, path: &Path, save: Save) -> Result<Resolved> {
        let resolved = self.load(save).with_context(|| path.display().to_string())?;
        saves::warn_of(path, &resolved.report.notes);
        Ok(resolved)
    }
}
