//! Applying deltas to a baseline that may not be the one that they were taken from.

use super::{Delta, FloorDelta, Report, Route};
use crate::entity::{Events, IdMap};
use crate::error::Result;
use crate::world::{Floors, State};
use triomphe::Arc;

/// What a load does when the baseline is not the one that the save was made on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnChange {
    #[default]
    Merge,
    ResetFloors,
    Refuse,
    PreferUpdate,
}

/// The edits that did not become a difference from the baseline, in the terms in which they were saved.
#[derive(Default)]
pub struct Leftovers {
    /// Those with no place in this baseline.
    pub aside: Delta,
    /// Those that this baseline happens to agree with. A save would forget them, and another release needs them.
    pub covered: Delta,
}

pub struct Merge<'a> {
    /// The baseline with the deltas placed so far.
    pub state: State,
    pub on_change: OnChange,
    /// Whether new entities that the baseline has chunks in the way of may get other ids.
    pub may_change_ids: bool,
    pub report: &'a mut Report,
    pub(super) base: &'a State,
}

/// What placing one delta needs besides the merge.
pub(super) struct Pass<'a> {
    pub route: &'a Route<'a>,
    /// The delta was taken from another baseline.
    pub updated: bool,
    /// The delta's own release in the current one's terms, if the update records hold it.
    pub old_release: Option<Floors>,
    pub leftovers: Leftovers,
}

impl<'a> Merge<'a> {
    pub fn new(base: &'a State, on_change: OnChange, report: &'a mut Report) -> Self {
        Self { state: base.clone(), on_change, may_change_ids: true, report, base }
    }

    /// Lays `delta` over the state. `updated` says that it was taken from another baseline.
    pub fn place(&mut self, delta: Delta, route: &Route, updated: bool) -> Result<Leftovers> {
        let Delta { floors, variables, sections, entities, mut events, tracking } = delta;
        let old_release = if floors.is_empty() { None } else { self.old_release(route)? };
        let mut pass = Pass { route, updated, old_release, leftovers: Leftovers::default() };
        self.place_floors(floors, &mut pass)?;

        for (name, value) in variables {
            if updated && self.base.variables.get(&name) == value.as_ref() {
                pass.leftovers.covered.variables.push((name.clone(), value.clone()));
            }
            self.state.variables.put(&name, value);
        }
        sections.into_iter().for_each(|(id, section)| self.state.sections.put(&id, section));

        let ids: IdMap = self.place_entities(entities, &mut pass)?;
        self.state.events = Events::default();
        for queue in &mut events {
            if !ids.is_empty() {
                Arc::make_mut(queue).relink(&|id| ids.get(&id).copied());
            }
            self.state.events.0.insert(&queue.schema.key, queue.clone());
        }
        self.state.tracking = tracking;
        self.report.ids.extend(ids);
        Ok(pass.leftovers)
    }

    /// Like `place` for floors from another baseline, and leaves all else as it is.
    pub fn place_only_floors(&mut self, floors: Vec<FloorDelta>, route: &Route) -> Result<Leftovers> {
        let old_release = self.old_release(route)?;
        let mut pass = Pass { route, updated: true, old_release, leftovers: Leftovers::default() };
        self.place_floors(floors, &mut pass).map(|()| pass.leftovers)
    }

    /// Walks back from the baseline, record by record. Each record's cells are in the terms of the release
    /// that it leads to, so they take the rest of the route.
    fn old_release(&self, route: &Route) -> Result<Option<Floors>> {
        if route.0.iter().all(|update| update.before.is_empty()) {
            return Ok(None);
        }
        let mut unheard = Report::default();
        let mut merge = Merge::new(self.base, OnChange::default(), &mut unheard);
        for (index, update) in route.0.iter().enumerate().rev() {
            let route = &Route(route.0[index + 1..].to_vec());
            let mut pass = Pass { route, updated: false, old_release: None, leftovers: Leftovers::default() };
            merge.place_floors(Vec::<FloorDelta>::clone(&update.before), &mut pass)?;
        }
        Ok(Some(merge.state.floors))
    }
}
