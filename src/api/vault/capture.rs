//! Taking the state out of a world, with the sections fresh from their save callbacks.

use super::attempts::Rounds;
use super::contents::{Access, Vault, keeping_history};
use super::hooks::ask;
use super::setup::{HookCall, Moment, SectionSetup};
use crate::base::closing::Closer;
use crate::base::error::Result;
use crate::format::Level;
use crate::state::{SaveKind, Section, Snapshot, State};
use std::ops::ControlFlow::{Break, Continue};

pub fn capture(world: &impl Access) -> Result<Snapshot> {
    keeping_history(world, || {
        announce_snapshot(world)?;
        capture_sections(world, Level::Low, |_| true)
    })
}

/// Lets the game hand over its own state, or refuse.
pub(super) fn announce_snapshot(world: &impl Access) -> Result {
    world.with_sound(|_| Ok(()))?;
    ask(world, &HookCall::new(Moment::BeforeSnapshot, SaveKind::World))
}

/// A snapshot, with the chosen sections fresh.
pub(super) fn capture_sections(
    world: &impl Access,
    level: Level,
    wanted: impl Fn(&SectionSetup) -> bool,
) -> Result<Snapshot> {
    with_fresh_sections(&Sound(world), level, wanted, |vault| {
        vault.live.adopt_last_save();
        // A snapshot cannot catch up later, since it never changes.
        vault.live.probe_other_set()?;
        vault.live.shown_entities();
        Ok(Snapshot {
            state: State { map_infos: vault.live.map_infos().clone(), ..vault.live.state.clone() },
            supplied: vault.live.supplied.clone(),
            baseline: vault.live.baseline.clone(),
            versions: vault.setup.versions.clone(),
            closer: Closer,
            has_rules: vault.setup.updates.have_rules(),
            seal_key: vault.seal_key,
        })
    })
}

/// A world that refuses every step once it has seen a panic.
struct Sound<'a, W>(&'a W);

impl<W: Access> Access for Sound<'_, W> {
    fn with<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        self.0.with_sound(step)
    }

    fn with_sound<R>(&self, step: impl FnOnce(&mut Vault) -> Result<R>) -> Result<R> {
        self.0.with_sound(step)
    }
}

/// Runs the save callbacks of the chosen sections, also of those that are registered meanwhile. Then it runs
/// `step` once, under the hold of the lock that found no section left.
pub(super) fn with_fresh_sections<R>(
    world: &impl Access,
    level: Level,
    wanted: impl Fn(&SectionSetup) -> bool,
    mut step: impl FnMut(&mut Vault) -> Result<R>,
) -> Result<R> {
    let mut next = 0;
    let mut rounds = Rounds::default();
    let mut written = Vec::new();
    loop {
        let turn = world.with(|vault| {
            let must_save = |section: &&SectionSetup| {
                section.callbacks.is_some() && wanted(section) && !awaits_bytes(vault, section)
            };
            if let Some(section) = vault.setup.sections_from(next).find(must_save) {
                rounds.visit(section, &vault.setup)?;
                return Ok(Continue(section.clone()));
            }
            for (section, bytes) in written.drain(..) {
                store(vault, &section, bytes);
            }
            step(vault).map(Break)
        })?;
        match turn {
            Break(result) => return Ok(result),
            Continue(section) => {
                next = section.serial + 1;
                written.extend(section.save(level)?.map(|bytes| (section, bytes)));
            }
        }
    }
}

/// In the middle of a load, a section that has not had its turn would write over what was loaded for it.
fn awaits_bytes(vault: &Vault, section: &SectionSetup) -> bool {
    vault.underway.is_due(section) && vault.live.state.sections.get(&section.id).is_some()
}

fn store(vault: &mut Vault, section: &SectionSetup, fresh: Section) {
    let id = &section.id;
    // Equal bytes stay the old ones, which earlier checkpoints share.
    if vault.live.state.sections.get(id) == Some(&fresh) {
        return;
    }
    let has_new_owner = vault.setup.section(id).is_some_and(|owner| owner.serial != section.serial);
    if !has_new_owner && !awaits_bytes(vault, section) {
        vault.live.state.sections.insert(id, fresh);
    }
}
