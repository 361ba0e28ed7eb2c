//! From a decoded save and a baseline to the state that the save means there. Touches no world.

use crate::base::Name;
use crate::base::error::{Result, ensure, error};
use crate::format::{Save, Whole};
use crate::state::{Delta, Fate, SaveKind, State};
use crate::update::{Destination, Part, Placed, Report, Saved, place};

pub struct Resolved {
    pub state: State,
    pub part: Part,
    /// The sections that the save sets or removes, in order.
    pub sections: Vec<Name>,
    pub report: Report,
    pub was_merged: bool,
}

pub fn resolve(save: Save, to: Destination) -> Result<Resolved> {
    let Save { head, scope, whole, mut delta, extras, maps, .. } = save;
    ensure!(
        head.kind != SaveKind::Update,
        WrongType,
        "this is an update record, not a save; give it to tv_update_load"
    );
    let mut report =
        Report { kind: head.kind, level: head.level as u32, details: head.details, ..Report::default() };
    let sections = delta.sections.iter().map(|(id, _)| id.clone()).collect();
    let own_base = match (head.stamp, to.baseline, whole) {
        (Some(_), Some(_), _) => None,
        (Some(_), None, Some(Whole { floors, shipped })) => {
            check_stands_alone(&shipped)?;
            delta.floors.clear();
            Some(State { floors, ..shipped.applied_to(&State::default())? })
        }
        (Some(_), None, None) => {
            return Err(error!(
                NoBaseline,
                "the save holds only changes, and the world has no baseline; set that first"
            ));
        }
        (None, ..) => check_stands_alone(&delta).map(|()| Some(State::default()))?,
    };
    let saved = Saved { kind: head.kind, stamp: head.stamp, has_rules: head.has_rules, scope, delta, extras };
    let Placed { mut state, part, was_merged } = place(saved, own_base.as_ref(), to, &mut report)?;
    if let Some(maps) = maps.filter(|maps| maps.release == state.floors.release()) {
        state.map_infos = maps.infos;
    }
    Ok(Resolved { state, part, sections, report, was_merged })
}

fn check_stands_alone(delta: &Delta) -> Result {
    let all_new = delta
        .floors
        .iter()
        .all(|floor| floor.fate == Fate::New && floor.layers.iter().all(|layer| layer.fate == Fate::New))
        && delta.entities.iter().all(|chunk| chunk.fate == Fate::New);
    ensure!(all_new, Damaged, "the save stands alone, yet it changes what a baseline holds");
    Ok(())
}
