//! What making a patch needs of the regions and the clusters that a state has left in a store.
//!
//! All of this reads from the store, so the caller must hold no lock.

use super::{FloorScope, PatchScope};
use crate::base::Name;
use crate::base::error::Result;
use crate::entity::Want;
use crate::grid::{Grid, Rect};
use crate::state::{Floors, State};

fn bring_rect(floors: &mut Floors, id: &str, z: i32, rect: Rect) -> Result {
    let grid = floors.grid_mut(id, z).expect("callers find the layer first");
    grid.bring(rect).map_err(|error| error.within(format_args!("floor {id:?}, z {z}")))
}

impl PatchScope {
    /// Tells `work` which entities a view needs in memory. One of all entities needs none, as it has their totals.
    pub(super) fn with_want<R>(&self, work: impl FnOnce(Want) -> R) -> R {
        let clusters = Vec::from_iter(self.clusters.iter().flatten().map(|name| &**name));
        work(Want { ids: &[], clusters: &clusters, all: self.clusters.is_none() && self.types.is_some() })
    }

    /// Brings what a view is cut from.
    pub(super) fn bring_for_view(&self, state: &mut State) -> Result {
        for (id, rect) in self.areas() {
            let floor = state.floors.get(id).filter(|floor| floor.is_paged()).cloned();
            for layer in floor.iter().flat_map(|floor| &floor.layers) {
                bring_rect(&mut state.floors, id, layer.z, rect)?;
            }
        }
        self.with_want(|want| state.bring_entities(want))
    }

    /// Brings all that the scope covers.
    pub(super) fn bring_all(&self, state: &mut State, shipped: &Floors) -> Result {
        for id in state.paged_floors(shipped) {
            if self.floors.as_ref().is_none_or(|scopes| matches!(scopes.get(&id), Some(FloorScope::Whole))) {
                state.bring_floor(&id)?;
            }
        }
        if self.has_all_entities() {
            state.bring_entities(Want::ALL)?;
        }
        self.bring_for_view(state)
    }
}

/// Brings into both states the clusters in which they may differ.
pub(super) fn align_entities(from: &mut State, to: &mut State) -> Result {
    let keys = from.paging.keys_to_compare(&to.paging)?;
    [from, to].into_iter().try_for_each(|state| state.paging.bring_keys(&mut state.entities, &keys))
}

/// Brings into both the regions in which they may differ, and makes `to` like `from` in those that stay away. That
/// spoils its digest, so it is then only fit for taking a delta.
pub(super) fn align_floors(from: &mut Floors, to: &mut Floors) -> Result {
    let has_away = |grid: &Grid| grid.away().pages != 0;
    let grid_in = |floors: &Floors, id: &str, z| Some(floors.get(id)?.layer(z)?.grid.clone());
    let mut layers: Vec<(Name, i32)> = Vec::new();
    for floor in to.unshared_with(from) {
        let old = from.get(&floor.id).filter(|old| old.is_paged());
        let was_away = |z| old.and_then(|old| old.layer(z)).is_some_and(|old| has_away(&old.grid));
        let paged = floor.layers.iter().filter(|layer| has_away(&layer.grid) || was_away(layer.z));
        layers.extend(paged.map(|layer| (floor.id.clone(), layer.z)));
    }
    for (id, z) in layers {
        let mut new = grid_in(to, &id, z).expect("it was just found");
        let Some(old) = grid_in(from, &id, z).filter(|old| old.shape() == new.shape()) else {
            bring_rect(to, &id, z, Rect::PLANE)?;
            continue;
        };
        for rect in new.hide_unseen(&old) {
            bring_rect(from, &id, z, rect).and(bring_rect(to, &id, z, rect))?;
        }
        let old = grid_in(from, &id, z).expect("it was just found");
        to.grid_mut(&id, z).expect("it was just found").hide_away(&old);
    }
    Ok(())
}
