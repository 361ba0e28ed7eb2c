//! Loads a save with no world around it, so that all of the resulting state can be shown.

use anyhow::{Context, Result, ensure};
use tilevault::SaveKind;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::format::{Save, decode_update};
use tilevault::internals::state::{Baseline, Delta, State};
use tilevault::internals::update::{Destination, OnChange};
use tilevault::internals::vault::{Resolved, Setup, resolve};

use super::decoded;
use crate::saves::{self, ReleaseFiles};
use crate::source::Source;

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
            let source = Source::File(path.clone());
            let packed = decoded::read(&source)?;
            saves::ensure_packed(path, decoded::stands_alone(&packed))?;
            release.baseline = Some(Baseline::new(release.load_file(&source, packed)?.state));
        }
        for path in &files.updates {
            decode_update(&saves::read_bytes(path)?, &mut Budget::default())
                .and_then(|update| release.setup.updates.add(update))
                .with_context(|| path.display().to_string())?;
        }
        Ok(release)
    }

    /// The release that the floors of a save that stands alone are.
    pub fn of_floors_in(save: &Save) -> Result<u64> {
        let floors = Delta { floors: save.delta.floors.clone(), ..Delta::default() };
        Ok(floors.applied_to(&State::default())?.floors.release())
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
    pub fn load_file(&self, source: &Source, save: Save) -> Result<Resolved> {
        let resolved = self.load(save).with_context(|| source.to_string())?;
        saves::warn_of(source, &resolved.report.notes);
        Ok(resolved)
    }
}
