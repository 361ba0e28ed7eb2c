//! Applying a patch to a world.

use super::arrival::Coverage;
use super::capture::announce_snapshot;
use super::commit::{Change, HistoryChange, Registered};
use super::contents::{Access, Vault, keeping_history};
use super::load::LoadOptions;
use super::migrate::first_outdated;
use super::paging::bring;
use super::restore::go_to;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::delta::patch::{Patch, Start};
use crate::entity::Arrivals;
use crate::format::patch::decode;
use crate::state::{LiveState, State};

pub fn apply_patch(world: &impl Access, bytes: &[u8], options: &LoadOptions) -> Result {
    ensure!(
        !(options.as_new || options.replace),
        InvalidArgument,
        "it takes neither TV_LOAD_AS_NEW nor TV_LOAD_REPLACE"
    );
    let mut budget = Budget::new(options.limits);
    let patch = decode(bytes, world.with(|vault| Ok(vault.seal_key))?.as_ref(), &mut budget)?;
    budget.probe_again()?;
    if options.preview {
        let (mut state, registered) =
            world.with(|vault| Ok((vault.live.state.clone(), Registered::on(vault))))?;
        patch.bring(&mut state)?;
        return next_state(patch, &state, &registered).map(drop);
    }
    keeping_history(world, || {
        announce_snapshot(world)?;
        go_to(world, Patching { patch: Some(patch), arrived: None })
    })
}

fn next_state(patch: Patch, state: &State, registered: &Registered) -> Result<State> {
    let adds_events = patch.events.iter().any(|edit| edit.added.is_some());
    let may_bring_types = adds_events || !patch.edits.entities.is_empty() || patch.start != Start::World;
    let next = patch.applied_to(state, registered.baseline.as_deref())?;
    // A migration would leave the world in another state than the sender's.
    match may_bring_types.then(|| first_outdated(&next, &registered.setup.types)).flatten() {
        Some(key) => Err(error!(Version, "it has type {key:?} in another version or layout than this world")),
        None => Ok(next),
    }
}

struct Patching {
    /// The turn that applies it takes it.
    patch: Option<Patch>,
    arrived: Option<Arrivals>,
}

/// Brings into a world the regions that a patch needs, and reads them under no lock.
fn bring_regions(world: &impl Access, patch: &Patch) -> Result {
    for (id, z, rect) in world.with(|vault| Ok(patch.regions(&vault.live.state.floors)))? {
        let errand = world.with(|vault| {
            let layer = vault.live.state.floors.get(&id).and_then(|floor| floor.layer(z));
            Ok(layer.and_then(|layer| layer.grid.errand(rect, None)))
        })?;
        let Some(errand) = errand else { continue };
        let mut arrived = errand.run().map_err(|error| error.within(format_args!("floor {id:?}, z {z}")))?;
        world.with(|vault| {
            vault.live.state.floors.grid_mut(&id, z).into_iter().for_each(|grid| grid.receive(&mut arrived));
            Ok(())
        })?;
    }
    Ok(())
}

/// Whether another thread has evicted none of it meanwhile.
fn has_all_for(patch: &Patch, live: &mut LiveState, arrived: &mut Option<Arrivals>) -> bool {
    let floors = &live.state.floors;
    let has_regions = patch.regions(floors).into_iter().all(|(id, z, rect)| {
        floors
            .get(&id)
            .and_then(|floor| floor.layer(z))
            .is_none_or(|layer| layer.grid.errand(rect, None).is_none())
    });
    has_regions
        && (live.state.paging.is_idle() || patch.with_want(|want| live.errand_for(want, arrived).is_none()))
}

impl Change for Patching {
    fn prepare(&mut self, world: &impl Access, _: &Registered) -> Result<Coverage> {
        let patch = self.patch.as_ref().expect("it is not applied yet");
        bring_regions(world, patch)?;
        if !world.with(|vault| Ok(vault.live.state.paging.is_idle()))? {
            patch.with_want(|want| bring(world, want, &mut self.arrived))?;
        }
        if patch.start != Start::World && patch.scope.has_sections {
            return Ok(Coverage::Snapshot);
        }
        let listed = patch.sections.iter().map(|(id, _)| id.clone()).collect();
        Ok(Coverage::Patch { checks_all: patch.scope.has_sections, listed })
    }

    fn check(&mut self, vault: &mut Vault, _: &Registered) -> Result<Option<State>> {
        let patch = self.patch.take_if(|patch| has_all_for(patch, &mut vault.live, &mut self.arrived));
        patch.map(|patch| next_state(patch, &vault.live.state, &Registered::on(vault))).transpose()
    }

    fn history_change(&self) -> HistoryChange {
        HistoryChange::None
    }
}
