//! Reading what a world has left in a store. It is never read under the world's lock.

use super::contents::Access;
use crate::base::Name;
use crate::base::error::Result;
use crate::entity::{Arrivals, Id, Want};
use crate::format::Save;
use crate::state::{Baseline, Floors, LiveState, SaveKind, Snapshot};
use crate::storage::store::{salvage_clusters, salvage_regions};
use crate::update::{NoteCode, Report};
use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

/// Runs `work` in a turn in which the entities that it wants are in memory.
pub(super) fn with_wanted<R>(
    world: &impl Access,
    want: Want,
    arrived: &mut Option<Arrivals>,
    mut work: impl FnMut(&mut LiveState) -> Result<R>,
) -> Result<R> {
    loop {
        let turn = world.with(|vault| match vault.live.errand_for(want, arrived) {
            Some(errand) => Ok(Continue(errand)),
            None => work(&mut vault.live).map(Break),
        })?;
        match turn {
            Break(result) => return Ok(result),
            Continue(errand) => *arrived = Some(errand.run()?),
        }
    }
}

/// Brings entities into a world. Another thread may evict them again, so a caller that must be sure checks under the lock.
pub(super) fn bring(world: &impl Access, want: Want, arrived: &mut Option<Arrivals>) -> Result {
    with_wanted(world, want, arrived, |_| Ok(()))
}

/// Lets `bring` read into a snapshot, which belongs to nobody else yet.
fn with_brought(mut snapshot: Snapshot, bring: impl FnOnce(&mut LiveState) -> Result) -> Result<Snapshot> {
    let (state, supplied) = (std::mem::take(&mut snapshot.state), std::mem::take(&mut snapshot.supplied));
    let mut live = LiveState { state, supplied, ..LiveState::default() };
    bring(&mut live)?;
    live.shown_entities();
    (snapshot.state, snapshot.supplied) = (live.state, live.supplied);
    Ok(snapshot)
}

/// A copy of a snapshot with some entities in memory.
pub fn with_entities(snapshot: Snapshot, want: Want) -> Result<Snapshot> {
    with_brought(snapshot, |live| {
        let mut arrived = None;
        while let Some(errand) = live.errand_for(want, &mut arrived) {
            arrived = Some(errand.run()?);
        }
        Ok(())
    })
}

/// After an undo, the state may have left in its store the edits to what is supplied. No view must show that without them.
pub fn checked_against_store(world: &impl Access, mut snapshot: Snapshot) -> Result<Snapshot> {
    if snapshot.supplied.may_hide_edits {
        snapshot = with_brought(snapshot, LiveState::bring_supplied_regions)?;
        // The snapshot is taken, even if another thread has destroyed the world meanwhile.
        drop(world.with(|vault| {
            vault.live.receive_supplied_regions(&snapshot.state.floors);
            Ok(())
        }));
    }
    if snapshot.supplied.needs_checking { with_entities(snapshot, Want::NOTHING) } else { Ok(snapshot) }
}

pub fn with_all_in_memory(snapshot: Snapshot) -> Result<Snapshot> {
    with_brought(snapshot, |live| live.state.bring_all(&Floors::default()))
}

/// The entities that a part may meet in a world.
#[derive(Default)]
pub(super) struct Wanted {
    ids: Vec<Id>,
    clusters: BTreeSet<Name>,
    all: bool,
    arrived: Option<Arrivals>,
}

impl Wanted {
    /// `target` is the cluster that the part is loaded into, if it has one.
    pub fn by(save: &Save, baseline: Option<&Baseline>, target: Option<&Name>) -> Self {
        if save.head.kind == SaveKind::World || save.scope.slots.is_empty() {
            return Self::default();
        }
        let bodies = save.delta.entities.iter().map(|chunk| &chunk.body);
        let clusters = bodies
            .flat_map(|body| body.destinations().into_keys().map(Name::from).chain([body.cluster.clone()]));
        Self {
            ids: save.scope.slots.iter().map(|(number, _)| Id::at(*number, 0, 0)).collect(),
            clusters: clusters.chain(target.cloned()).collect(),
            // In another release its ids and its clusters may be any.
            all: save.head.stamp.is_some_and(|stamp| Some(stamp) != baseline.map(|baseline| baseline.stamp)),
            arrived: None,
        }
    }

    fn with<R>(&mut self, work: impl FnOnce(Want, &mut Option<Arrivals>) -> R) -> R {
        let clusters = Vec::from_iter(self.clusters.iter().map(|name| &**name));
        work(Want { ids: &self.ids, clusters: &clusters, all: self.all }, &mut self.arrived)
    }

    pub fn bring(&mut self, world: &impl Access) -> Result {
        self.with(|want, arrived| bring(world, want, arrived))
    }

    pub fn is_in(&mut self, live: &mut LiveState) -> bool {
        self.with(|want, arrived| live.errand_for(want, arrived).is_none())
    }
}

/// Gives up the regions and the clusters whose pages are damaged.
pub fn discard_damaged(world: &impl Access) -> Result<Report> {
    let mut report = Report::default();
    let floors = world.with(|vault| Ok(vault.live.state.paged_floors(&Floors::default())))?;
    for id in &floors {
        let floor = world.with(|vault| Ok(vault.live.state.floors.get(id).cloned()))?;
        for layer in floor.iter().flat_map(|floor| &floor.layers) {
            for error in discard_regions(world, id, layer.z)? {
                let message = format!("floor {id:?}, z {}: {error}", layer.z);
                report.note(NoteCode::PageDamaged, 1, message).floor(id).layer(layer.z, &layer.name);
            }
        }
    }
    for error in discard_clusters(world)? {
        report.note(NoteCode::PageDamaged, 1, error.to_string());
    }
    Ok(report)
}

type Damage = Vec<crate::base::error::Error>;

/// It starts over if the world has gone over to another save meanwhile.
fn discard_regions(world: &impl Access, floor: &str, z: i32) -> Result<Damage> {
    let source_in = |floors: &Floors| Some(floors.get(floor)?.layer(z)?.grid.paging()?.source.clone());
    while let Some(source) = world.with(|vault| Ok(source_in(&vault.live.state.floors)))? {
        let salvage = salvage_regions(&*source)?;
        let is_done = salvage.damage.is_empty()
            || world.with(|vault| {
                let floors = &mut vault.live.state.floors;
                let is_same = source_in(floors).is_some_and(|now| Arc::ptr_eq(&now, &source));
                Ok(floors
                    .grid_mut(floor, z)
                    .filter(|_| is_same)
                    .map(|grid| grid.detach(salvage.sound))
                    .is_some())
            })?;
        if is_done {
            return Ok(salvage.damage);
        }
    }
    Ok(Damage::new())
}

fn discard_clusters(world: &impl Access) -> Result<Damage> {
    while let Some(source) = world.with(|vault| Ok(vault.live.state.paging.source().cloned()))? {
        let salvage = salvage_clusters(&*source)?;
        let is_done = salvage.damage.is_empty()
            || world.with(|vault| {
                let state = &mut vault.live.state;
                let is_same = state.paging.source().is_some_and(|now| Arc::ptr_eq(now, &source));
                if is_same {
                    state.paging.receive(&mut state.entities, &mut Arrivals::of(&source, salvage.sound));
                    state.paging.detach(&mut state.entities);
                }
                Ok(is_same)
            })?;
        if is_done {
            return Ok(salvage.damage);
        }
    }
    Ok(Damage::new())
}
