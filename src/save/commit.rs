//! Taking a state out of a world and putting one in, with the game's callbacks, all or nothing.

use super::migrate::{migrate, take_removed_types};
use super::{Access, HookCall, Moment, SectionSetup, Setup};
use crate::delta::{SaveKind, rebased};
use crate::error::{Result, ensure, error};
use crate::format::Level;
use crate::grid::Name;
use crate::limits::{MAX_VALUE_BYTES, check_size};
use crate::world::{Baseline, Direction, Section, Snapshot, State};
use std::sync::Arc;

/// A snapshot, with the chosen sections fresh from their save callbacks.
pub(super) fn capture_sections(
    world: &impl Access,
    setup: &Setup,
    level: Level,
    wanted: impl Fn(&SectionSetup) -> bool,
) -> Result<Snapshot> {
    let mut fresh = Vec::new();
    for section in setup.sections.iter().filter(|section| wanted(section)) {
        let Some((save, _)) = &section.callbacks else { continue };
        let bytes =
            save(level).and_then(|bytes| check_size("it", bytes.len(), MAX_VALUE_BYTES).map(|()| bytes));
        let bytes = bytes.map_err(|error| error.within(format_args!("saving section {:?}", section.id)))?;
        fresh.push((
            &section.id,
            Section { version: section.version, group: section.group.clone(), bytes: bytes.into() },
        ));
    }
    world.with_sound(|vault| {
        let sections = &mut vault.world.state.sections;
        // Equal bytes stay the old ones, which earlier checkpoints share.
        for (id, section) in fresh {
            if sections.get(id) != Some(&section) {
                sections.insert(id, section);
            }
        }
        let (state, baseline) = (vault.world.state.clone(), vault.world.baseline.clone());
        let has_rules = setup.updates.iter().any(|update| !update.rules.is_empty());
        Ok(Snapshot { state, baseline, versions: setup.versions.clone(), has_rules })
    })
}

pub fn capture(world: &impl Access) -> Result<Snapshot> {
    let setup = world.with_sound(|vault| Ok(vault.setup.clone()))?;
    setup.ask(&HookCall::new(Moment::BeforeSnapshot, SaveKind::World))?;
    capture_sections(world, &setup, Level::Low, |_| true)
}

/// What a new state means for one registered section.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Untouched,
    Loaded,
    /// It gets the baseline's state, if there is one, and its executor does not run.
    Missing,
}

pub(super) fn check_section_versions(setup: &Setup, state: &State, arrivals: &[Arrival]) -> Result {
    for (section, _) in
        setup.sections.iter().zip(arrivals).filter(|(_, arrival)| **arrival != Arrival::Untouched)
    {
        let (id, registered) = (&section.id, section.version);
        let stored = state.sections.get(id).map_or(0, |stored| stored.version);
        ensure!(
            stored <= registered,
            Version,
            "section {id:?} is stored in version {stored}, and this game reads up to {registered}"
        );
    }
    Ok(())
}

fn deliver(section: &SectionSetup, state: &State, execute: bool) -> Result {
    let Some(stored) = state.sections.get(&section.id) else { return Ok(()) };
    if let Some((_, load)) = &section.callbacks {
        load(stored.version, &stored.bytes)
            .map_err(|error| error.within(format_args!("loading section {:?}", section.id)))?;
    }
    section.executor.iter().filter(|_| execute).for_each(|executor| executor());
    Ok(())
}

/// Swaps in what `build` makes of the live state, under one hold of the lock, then runs the game's
/// callbacks. If one refuses, the world goes back, and the sections so far are given their old bytes.
pub(super) fn commit(
    world: &impl Access,
    setup: &Setup,
    arrivals: &[Arrival],
    build: impl FnOnce(&State) -> Result<State>,
) -> Result {
    let arriving =
        || setup.sections.iter().zip(arrivals).filter(|(_, arrival)| **arrival != Arrival::Untouched);
    if arriving().any(|(section, _)| section.callbacks.is_some()) {
        let is_arriving = |section: &SectionSetup| arriving().any(|(other, _)| std::ptr::eq(section, other));
        capture_sections(world, setup, Level::Low, is_arriving)?;
    }
    let (old, new, orphans) = world.with(|vault| {
        let mut new = build(&vault.world.state)?;
        let orphans = take_removed_types(&mut new, setup);
        let for_sections = if arrivals.is_empty() { State::default() } else { new.clone() };
        Ok((std::mem::replace(&mut vault.world.state, new), for_sections, orphans))
    })?;

    let mut reached = 0;
    let result = orphans.iter().try_for_each(|orphan| orphan.hand_over()).and_then(|()| {
        arriving().try_for_each(|(section, arrival)| {
            reached += 1;
            deliver(section, &new, *arrival == Arrival::Loaded)
        })
    });
    if result.is_err() {
        world.with(|vault| Ok(std::mem::replace(&mut vault.world.state, old.clone())))?;
        // The one that refused may have read half, so it gets its old bytes too, but it never ran its executor.
        for (index, (section, arrival)) in arriving().take(reached).enumerate() {
            drop(deliver(section, &old, *arrival == Arrival::Loaded && index + 1 < reached));
        }
    }
    result
}

pub fn restore(world: &impl Access, mut state: State) -> Result {
    let (setup, baseline) = world.with(|vault| Ok((vault.setup.clone(), vault.world.baseline.clone())))?;
    let mut arrivals = Vec::new();
    for SectionSetup { id, .. } in &setup.sections {
        let present = state.sections.get(id).is_some();
        arrivals.push(if present { Arrival::Loaded } else { Arrival::Missing });
        if !present && setup.section(id).is_some_and(|section| section.callbacks.is_some()) {
            state.sections.put(id, shipped_section(baseline.as_deref(), id));
        }
    }
    check_section_versions(&setup, &state, &arrivals)?;
    migrate(&mut state, &setup.types)?;
    commit(world, &setup, &arrivals, |_| Ok(state))?;
    setup.tell(&HookCall::new(Moment::AfterRestore, SaveKind::World));
    Ok(())
}

pub(super) fn shipped_section(baseline: Option<&Baseline>, id: &Name) -> Option<Section> {
    baseline.and_then(|baseline| baseline.state.sections.get(id)).cloned()
}

/// Undoes or redoes one step.
pub fn step(world: &impl Access, direction: Direction) -> Result {
    let nothing_left = || {
        error!(End, "there is nothing to {}", if let Direction::Undo = direction { "undo" } else { "redo" })
    };
    if world.with(|vault| Ok(vault.world.history.steps(direction)))? == 0 {
        return Err(nothing_left());
    }
    let present = capture(world)?.state;
    let target = world.with(|vault| vault.world.history.pop(direction).ok_or_else(nothing_left))?;
    let result = restore(world, target.clone());
    let (stack, state) = if result.is_ok() { (direction.opposite(), present) } else { (direction, target) };
    world.with(|vault| {
        vault.world.history.push(stack, state);
        result
    })
}

pub(super) fn check_no_baseline(baseline: &Option<Arc<Baseline>>) -> Result {
    ensure!(
        baseline.is_none(),
        BaselineSet,
        "the world has a baseline, and the first stands; create another world for another"
    );
    Ok(())
}

pub fn set_baseline(world: &impl Access, mut state: State) -> Result {
    let setup = world.with(|vault| check_no_baseline(&vault.world.baseline).map(|()| vault.setup.clone()))?;
    migrate(&mut state, &setup.types)?;
    let baseline = Arc::new(Baseline::new(state));
    world.with(|vault| {
        check_no_baseline(&vault.world.baseline)?;
        vault.world.state = rebased(&vault.world.state, &baseline.state)?;
        vault.world.baseline = Some(baseline);
        Ok(())
    })
}
