//! The view of a state through a scope, and taking a patched view back into the state.

use super::{Elsewhere, FloorScope, PatchScope};
use crate::base::Name;
use crate::base::error::Result;
use crate::grid::{Grid, Rect, Terrain};
use crate::state::{Floor, FloorDelta, Floors, Layer, State};
use std::collections::BTreeMap;

impl PatchScope {
    /// A state with only what the scope covers, which must be in memory. It has no events.
    pub fn view(&self, state: &State) -> Result<State> {
        let floors = match &self.floors {
            None => state.floors.clone(),
            Some(scopes) => floors_in(&state.floors, scopes)?,
        };
        let mut view = State { floors, ..State::default() };
        if self.has_all_entities() {
            (view.entities, view.paging) = (state.entities.clone(), state.paging.clone());
        } else {
            view.entities = self.entities_in(&state.entities)?;
        }
        if self.has_variables {
            (view.variables, view.tracking) = (state.variables.clone(), state.tracking.clone());
        }
        if self.has_sections {
            view.sections = state.sections.clone();
        }
        Ok(view)
    }

    /// Changes a state whose view is `old` so that it is `new`.
    pub(super) fn merge(&self, state: &mut State, old: &State, new: State, elsewhere: &Elsewhere) -> Result {
        match &self.floors {
            None => state.floors = new.floors,
            Some(scopes) => merge_floors(&mut state.floors, &old.floors, &new.floors, scopes)?,
        }
        if self.has_all_entities() {
            (state.entities, state.paging) = (new.entities, new.paging);
        } else {
            self.merge_entities(&mut state.entities, &old.entities, &new.entities, elsewhere);
        }
        if self.has_variables {
            (state.variables, state.tracking) = (new.variables, new.tracking);
        }
        if self.has_sections {
            state.sections = new.sections;
        }
        Ok(())
    }
}

/// They are in the order of their ids, since a scope says nothing of the floors' order.
fn floors_in(all: &Floors, scopes: &BTreeMap<Name, FloorScope>) -> Result<Floors> {
    let mut floors = Floors::default();
    for (floor, scope) in scopes.iter().filter_map(|(id, scope)| Some((all.get(id)?, scope))) {
        match scope {
            FloorScope::Whole => floors.push(floor.clone())?,
            FloorScope::Areas(rects) => floors.push(floor_within(floor, rects)?)?,
        };
    }
    Ok(floors)
}

fn floor_within(floor: &Floor, rects: &[Rect]) -> Result<Floor> {
    let mut cut = floor.clone();
    for Layer { grid, .. } in &mut cut.layers {
        let whole = std::mem::replace(grid, Grid::new(grid.shape()));
        for rect in rects.iter().copied() {
            match whole.shape().is_generated() {
                true => grid.revert_over(&Terrain::default(), rect, &whole)?,
                false => grid.revert(rect, &whole),
            }
        }
    }
    Ok(cut)
}

fn merge_floors(all: &mut Floors, old: &Floors, new: &Floors, scopes: &BTreeMap<Name, FloorScope>) -> Result {
    for (id, scope) in scopes {
        match (new.get(id), scope) {
            (None, _) => drop(all.remove(id)),
            (Some(floor), FloorScope::Whole) => all.put(floor.clone())?,
            (Some(floor), FloorScope::Areas(_)) => {
                let mut delta = FloorDelta::between(old.get(id).map(|old| &**old), floor);
                if !delta.is_blank() {
                    delta.apply(all, 0)?;
                }
            }
        }
    }
    Ok(())
}
