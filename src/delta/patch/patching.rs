//! Making a patch, and applying it.

use super::kept::{changed_set_aside, forget_changed, put_set_aside};
use super::paging::{align_entities, align_floors};
use super::{Elsewhere, FewCells, PatchScope, QueueEdit, Splice, TrackingEdit, ValueEdits};
use crate::base::Name;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{MAX_VALUE_BYTES, check_size, probe};
use crate::entity::{Id, Presence, Want};
use crate::grid::{Cells, Rect, Region};
use crate::state::{Baseline, ChunkDelta, Delta, Floor, FloorDelta, Floors, Kept, Section, State};

/// The state to which a patch applies. The numbers are the format's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The one that the world is in.
    World = 0,
    /// The floors and the entities of the world's baseline. This and the next make a catch-up patch.
    Baseline = 1,
    Nothing = 2,
}

#[derive(Clone, Debug)]
pub struct SectionEdit {
    pub version: u32,
    pub group: Option<Name>,
    /// To the section's old bytes, or to none.
    pub splices: Vec<Splice>,
}

#[derive(Clone, Debug)]
pub struct Patch {
    pub scope: PatchScope,
    pub start: Start,
    /// The [`Self::check`] of the view before, and the low bits of that of the view after.
    pub checks: (u64, u32),
    pub few_cells: Vec<FewCells>,
    pub values: Vec<ValueEdits>,
    /// The other changes to floors and entities, and those to variables and dropped chunks.
    pub edits: Delta,
    /// In name order; `None` removes.
    pub sections: Vec<(Name, Option<SectionEdit>)>,
    pub events: Vec<QueueEdit>,
    pub tracking: Option<TrackingEdit>,
    pub elsewhere: Elsewhere,
    pub set_aside: Option<Box<Kept>>,
}

/// Variables and sections are left out, since a game may add those to the baseline that its maps make.
fn maps_of(baseline: &Baseline) -> State {
    State {
        floors: baseline.state.floors.clone(),
        entities: baseline.state.entities.clone(),
        ..State::default()
    }
}

impl Patch {
    /// Stands for a view. The events have checks of their own.
    pub fn check(view: &State) -> u64 {
        view.hash_with_events(0)
    }

    /// One that changes nothing, and has no checks yet.
    pub fn blank(scope: PatchScope, start: Start) -> Self {
        let (checks, few_cells, values, edits, sections, events, tracking, elsewhere, set_aside) =
            Default::default();
        Self {
            scope,
            start,
            checks,
            few_cells,
            values,
            edits,
            sections,
            events,
            tracking,
            elsewhere,
            set_aside,
        }
    }

    /// It may read from a store, so the caller must hold no lock.
    pub fn between(mut from: State, mut to: State, scope: PatchScope) -> Result<Self> {
        align_entities(&mut from, &mut to)?;
        scope.bring_for_view(&mut from)?;
        scope.bring_for_view(&mut to)?;
        Self::blank(scope, Start::World).with_changes(&from, &to)
    }

    /// A patch that makes its scope what it is in `to`, in whatever state a world is. It may read from a store too.
    pub fn catching_up(mut to: State, baseline: Option<&Baseline>, scope: PatchScope) -> Result<Self> {
        let from = baseline.map(maps_of).unwrap_or_default();
        scope.bring_all(&mut to, &from.floors)?;
        let start = if baseline.is_some() { Start::Baseline } else { Start::Nothing };
        Self::blank(scope, start).with_changes(&from, &to)
    }

    fn with_changes(mut self, from: &State, to: &State) -> Result<Self> {
        let scope = &self.scope;
        let (mut old, mut new) = (scope.view(from)?, scope.view(to)?);
        self.checks = (Self::check(&old), Self::check(&new) as u32);
        align_floors(&mut old.floors, &mut new.floors)?;
        Delta::probe_between(&old, &new)?;

        self.edits.floors = FloorDelta::list(&old.floors, &new.floors);
        self.few_cells = FewCells::extract(&mut self.edits.floors, &old.floors);
        self.edits.variables = old.variables.changes_to(&new.variables);
        self.sections = section_edits(&old, &new)?;
        self.events = QueueEdit::list(&from.events, &to.events, scope)?;
        let is_shown = |id| [&old, &new].iter().any(|view| view.entities.presence(id) == Presence::Loaded);
        self.tracking = TrackingEdit::between(&old.tracking, &new.tracking, |id, key| {
            scope.has_all_entities() || is_shown(id) && key.is_none_or(|key| scope.has_type(key))
        });
        if !scope.has_all_entities() {
            let from = (self.start == Start::World).then_some(&from.entities);
            self.elsewhere = scope.elsewhere(from, &to.entities, [&old.entities, &new.entities]);
        }
        if scope.has_set_aside() {
            self.set_aside = changed_set_aside(&from.kept, &to.kept);
        }

        let retired = &new.entities.retired;
        self.edits.retired = (*retired != old.entities.retired).then(|| retired.clone());
        let (values, have_other_changes) = ValueEdits::list(&old.entities, &new.entities)?;
        if have_other_changes {
            values.iter().try_for_each(|values| values.apply(&mut old.entities))?;
            self.edits.entities = ChunkDelta::list_shelved(&old.entities, &new.entities);
        }
        Ok(Self { values, ..self })
    }

    /// Gives a world's next state. What [`Self::with_want`] and [`Self::regions`] name must be in memory.
    pub fn applied_to(mut self, state: &State, baseline: Option<&Baseline>) -> Result<State> {
        let old = self.scope.view(state)?;
        let mut next = state.clone();
        let mut view = self.starting_view(&old, &mut next, baseline)?;
        let (scope, check) = (self.scope.clone(), self.checks.1);
        let elsewhere =
            Elsewhere { is_open: self.start != Start::World, ..std::mem::take(&mut self.elsewhere) };
        if let Some(set_aside) = self.set_aside.take() {
            put_set_aside(&mut next.kept, *set_aside);
        }
        std::mem::take(&mut self.events).into_iter().try_for_each(|edit| edit.apply(&mut next.events))?;
        self.apply(&mut view)?;
        ensure!(Self::check(&view) as u32 == check, Damaged, "it does not lead to the state that it names");
        scope.merge(&mut next, &old, view, &elsewhere)?;
        forget_changed(&mut next, state);
        Ok(next)
    }

    /// Checks that the patch fits, and gives the view to apply it to. `own` is the view of `state`.
    fn starting_view(&self, own: &State, state: &mut State, baseline: Option<&Baseline>) -> Result<State> {
        const ADVICE: &str = "one may have been lost or repeated, so ask for a catch-up patch";
        let start = match self.start {
            Start::World => {
                let fits = Self::check(own) == self.checks.0;
                ensure!(fits, OutOfSync, "the world is not in the state that it starts from; {ADVICE}");
                if let Some(key) = QueueEdit::first_misfit(&self.events, &state.events, &self.scope) {
                    return Err(error!(OutOfSync, "it starts from other events of type {key:?}; {ADVICE}"));
                }
                return Ok(own.clone());
            }
            Start::Baseline => maps_of(
                baseline.ok_or_else(|| error!(NoBaseline, "it needs a baseline, and the world has none"))?,
            ),
            Start::Nothing => State::default(),
        };
        let view = self.scope.view(&start)?;
        ensure!(Self::check(&view) == self.checks.0, BaselineChanged, "it was made on another baseline");
        QueueEdit::clear(&mut state.events, &self.scope);
        if self.scope.has_set_aside() {
            put_set_aside(&mut state.kept, Kept::default());
        }
        Ok(view)
    }

    /// Changes a state with no check and no regard to the scope. After a failure, it must be thrown away.
    pub fn apply(mut self, state: &mut State) -> Result {
        self.few_cells.into_iter().try_for_each(|cells| cells.apply(&mut state.floors))?;
        self.values.iter().try_for_each(|values| values.apply(&mut state.entities))?;
        if let Some(retired) = self.edits.retired.take() {
            state.entities.retired = retired;
        }
        self.edits.apply_edits(state)?;
        for (id, edit) in self.sections {
            let section = edit.map(|edit| edit.applied_to(state.sections.get(&id))).transpose();
            state.sections.put(&id, section.map_err(|error| error.within(format_args!("section {id:?}")))?);
        }
        self.events.into_iter().try_for_each(|edit| edit.apply(&mut state.events))?;
        if let Some(tracking) = self.tracking {
            tracking.apply(&mut state.tracking);
        }
        if let Some(set_aside) = self.set_aside {
            put_set_aside(&mut state.kept, *set_aside);
        }
        Ok(())
    }

    /// Tells `work` which entities a world needs in memory for this patch.
    pub fn with_want<R>(&self, work: impl FnOnce(Want) -> R) -> R {
        if self.start != Start::World && self.scope.has_all_entities() {
            return work(Want::NOTHING);
        }
        let mut ids = Vec::from_iter(self.values.iter().flat_map(ValueEdits::slots));
        let mut clusters = Vec::new();
        for ChunkDelta { number, slots, body, .. } in &self.edits.entities {
            match body.is_shelf() {
                true => ids.extend(body.ids(*number, *slots)),
                false => ids.push(Id::at(*number, 0, 0)),
            }
            clusters.extend(body.destinations().into_keys().chain([&*body.cluster]));
        }
        ids.extend(self.elsewhere.keyed.iter().map(|(_, key)| Id::of_key(key)));
        self.scope.with_want(|of_view| {
            work(Want { ids: &ids, clusters: &[of_view.clusters, &clusters].concat(), all: of_view.all })
        })
    }

    /// The rectangles of these floors that a world needs in memory for this patch, each with its floor and its z.
    pub fn regions(&self, floors: &Floors) -> Vec<(Name, i32, Rect)> {
        let mut regions = Vec::new();
        let paged = |id: &str| floors.get(id).filter(|floor| floor.is_paged());
        for (floor, rect) in self.scope.areas().filter_map(|(id, rect)| Some((paged(id)?, rect))) {
            regions.extend(
                floor.layers.iter().map(|layer| (floor.id.clone(), layer.z, Region::checkable(rect))),
            );
        }
        if self.start != Start::World {
            return regions;
        }
        let mut add = |floor: &Floor, z, cells: &Cells| {
            regions.extend(
                cells.0.iter().map(|square| (floor.id.clone(), z, Rect::of_square(square.x, square.y))),
            );
        };
        for few in &self.few_cells {
            if let Some(floor) = floors.only_with_tag(few.floor).filter(|floor| floor.is_paged()) {
                add(floor, few.z, &few.cells);
            }
        }
        for (floor, delta) in self.edits.floors.iter().filter_map(|delta| Some((paged(&delta.id)?, delta))) {
            for layer in &delta.layers {
                add(floor, layer.z, &layer.cells);
                layer.notes.iter().for_each(|notes| add(floor, layer.z, &notes.pins));
            }
        }
        regions
    }

    /// Reads what the patch needs into a state that no lock guards.
    pub fn bring(&self, state: &mut State) -> Result {
        for (id, z, rect) in self.regions(&state.floors) {
            state.floors.grid_mut(&id, z).map_or(Ok(()), |grid| grid.bring(rect))?;
        }
        self.with_want(|want| state.bring_entities(want))
    }
}

fn section_edits(old: &State, new: &State) -> Result<Vec<(Name, Option<SectionEdit>)>> {
    let edit = |id: &str, Section { version, group, bytes }| -> Result<_> {
        let before = old.sections.get(id).map_or(&[][..], |section| &section.bytes);
        Ok(SectionEdit { version, group, splices: Splice::list(before, &bytes)? })
    };
    let changes = old.sections.changes_to(&new.sections).into_iter();
    changes
        .map(|(id, section)| Ok((id.clone(), section.map(|section| edit(&id, section)).transpose()?)))
        .collect()
}

impl SectionEdit {
    fn applied_to(self, old: Option<&Section>) -> Result<Section> {
        let bytes = Splice::apply(&self.splices, old.map_or(&[], |old| &old.bytes))?;
        check_size("it", bytes.len(), MAX_VALUE_BYTES).and(probe(bytes.len() as u64))?;
        Ok(Section { version: self.version, group: self.group, bytes: bytes.into() })
    }
}
