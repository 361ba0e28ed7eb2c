//! Copying a part into the live state.

use super::LoadOptions;
use crate::delta::{Report, SaveKind, Scope, graft_as_new, graft_entities};
use crate::entity::{Entities, Id};
use crate::error::Result;
use crate::grid::Name;
use crate::world::{Baseline, State};

pub(super) struct Part<'a> {
    pub scope: Scope,
    pub sections: Vec<Name>,
    pub options: &'a LoadOptions,
    pub baseline: Option<&'a Baseline>,
}

impl Part<'_> {
    /// Copies the part from `saved` into `live`, and gives the entities that it loaded.
    pub fn graft(&self, mut live: State, saved: &State, report: &mut Report) -> Result<(State, Vec<Id>)> {
        let (scope, options) = (&self.scope, self.options);
        for floor in scope.floors.iter().filter_map(|id| saved.floors.get(id)) {
            live.floors.put(floor.clone())?;
        }
        self.sections.iter().for_each(|id| live.sections.put(id, saved.sections.get(id).cloned()));
        if report.kind == SaveKind::Events {
            live.events = saved.events.clone();
        }
        for chunk in &saved.carried {
            if !live.carried.contains(chunk) {
                live.carried.push(chunk.clone());
            }
        }

        let shipped = self.baseline.map(|baseline| &baseline.state.entities);
        let mut loaded = Vec::new();
        if report.kind == SaveKind::Ids {
            scope
                .chunks_in(&saved.entities)
                .for_each(|(number, _, chunk)| live.entities.put(number, Some(chunk.clone())));
        } else if options.as_new {
            report.ids =
                graft_as_new(&mut live.entities, &saved.entities, scope, shipped, options.cluster.as_ref())?;
            loaded.extend(report.ids.values());
        } else {
            let none = Entities::default();
            loaded = graft_entities(
                &mut live.entities,
                &saved.entities,
                scope,
                shipped.unwrap_or(&none),
                options.replace,
                report,
            )?;
        }
        Ok((live, loaded))
    }
}
