//! Applying a delta to the very state that it was taken from. For any other state, see `update`.

use super::shelves::new_shelf;
use crate::base::Mask;
use crate::base::error::{Error, Result, error};
use crate::entity::{Component, Entities, EntityChunk, Events, MOVES};
use crate::grid::Grid;
use crate::state::{ChunkDelta, Delta, Fate, Floor, FloorDelta, Floors, Layer, State};
use triomphe::Arc;

impl Delta {
    pub fn applied_to(mut self, base: &State) -> Result<State> {
        let mut state = base.clone();
        self.apply_to_all_releases(&mut state);
        self.apply_edits(&mut state).map(|()| state)
    }

    /// Applies the floors, the variables and the entities. After a failure, the state must be thrown away.
    pub(super) fn apply_edits(self, state: &mut State) -> Result {
        self.probe_applying(&state.entities)?;
        let mut next_rank = 0;
        for mut floor in self.floors {
            let rank = floor.apply(&mut state.floors, next_rank);
            next_rank = 1 + rank.map_err(|cause| misfit(format_args!("floor {:?}", floor.id), &cause))?;
        }
        for (name, value) in self.variables {
            state.variables.put(&name, value);
        }
        let mut new_shelves = Vec::new();
        let mut chunks = self.entities.into_iter();
        while let Some(chunk) = chunks.next() {
            EntityChunk::prefetch(|steps| chunks.as_slice().get(steps).map(|delta| &*delta.body));
            match (chunk.body.is_shelf(), chunk.fate) {
                (true, Fate::New) => new_shelves.push(new_shelf(chunk)),
                (true, _) => chunk.apply_shelf(&mut state.entities)?,
                (false, _) => chunk.apply(&mut state.entities)?,
            }
        }
        state.entities.add_shelves(new_shelves).map_err(|cause| misfit(format_args!("a key"), &cause))
    }

    /// Moves the sections, the dropped chunks, the events and the tracking log into `state`. They fit every release.
    pub fn apply_to_all_releases(&mut self, state: &mut State) {
        for (id, section) in self.sections.drain(..) {
            state.sections.put(&id, section);
        }
        if let Some(retired) = self.retired.take() {
            state.entities.retired = retired;
        }
        state.events = Events::default();
        for queue in self.events.drain(..) {
            state.events.by_key.insert(&queue.schema.key.clone(), queue);
        }
        state.tracking = std::mem::take(&mut self.tracking);
    }
}

fn misfit(what: std::fmt::Arguments, cause: &Error) -> Error {
    error!(Damaged, "{what} does not fit the state that it was made from: {cause}")
}

impl FloorDelta {
    /// Gives the floor's rank. Trying `likely_rank` first is quicker than a search by id.
    pub(super) fn apply(&mut self, floors: &mut Floors, likely_rank: u64) -> Result<u64> {
        let is_there = floors.by_rank().get(likely_rank).is_some_and(|floor| floor.id == self.id);
        let rank = match self.fate {
            Fate::New => floors.push(Floor::new(&self.id))?,
            Fate::Changed if !self.moved && is_there => likely_rank,
            Fate::Changed if !self.moved => floors.find_rank(&self.id)?,
            Fate::Changed | Fate::Removed => {
                let floor = floors.find(&self.id)?.clone();
                floors.remove(&self.id);
                if self.fate == Fate::Removed {
                    return Ok(likely_rank);
                }
                floors.push(floor)?
            }
        };
        let floor = floors.at_mut(rank).expect("found or pushed above");
        floor.set_background(self.background.unwrap_or(floor.background));
        floor.set_active(self.active.unwrap_or(floor.active));
        if let Some(tilesets) = self.tilesets.take() {
            floor.tilesets = tilesets;
        }

        // Names may have changed hands, so all old ones go before the first new one is given.
        for delta in self.layers.iter().filter(|delta| delta.fate != Fate::New) {
            let index =
                floor.index_of(delta.z).filter(|index| floor.layers[*index].grid.shape() == delta.shape);
            let index = index
                .ok_or_else(|| error!(NotFound, "it has no layer of {} at z {}", delta.shape, delta.z))?;
            if delta.fate == Fate::Removed {
                floor.layers.remove(index);
            } else if delta.renamed.is_some() {
                floor.layers[index].name = None;
            }
        }
        for delta in std::mem::take(&mut self.layers).into_iter().filter(|delta| delta.fate != Fate::Removed)
        {
            if delta.fate == Fate::New {
                floor.add_layer(Layer { z: delta.z, name: delta.name, grid: Grid::new(delta.shape) })?;
            }
            let index = floor.index_of(delta.z).expect("checked or added above");
            if let Some(name) = delta.renamed {
                floor.check_name_is_free(&name, delta.z)?;
                floor.layers[index].name = name;
            }
            let grid = &mut floor.layers[index].grid;
            if let Some(shape) = delta.resized {
                *grid = grid.resized(shape);
            }
            if let Some(notes) = &delta.notes {
                grid.apply_notes(notes);
            }
            match delta.encoded {
                Some(cells) => grid.apply_later(cells),
                None => grid.apply(delta.cells),
            }
        }
        Ok(rank)
    }
}

impl ChunkDelta {
    fn apply(self, entities: &mut Entities) -> Result {
        let number = self.number;
        let misfit = |cause: &str| misfit(format_args!("chunk {number:#x}"), &error!(NotFound, "{cause}"));
        let chunk = match self.fate {
            Fate::Removed => None,
            Fate::New if entities.has_chunk(number) => return Err(misfit("it is there already")),
            Fate::New => Some(self.body),
            Fate::Changed => {
                let mut chunk = entities.chunk(number).ok_or_else(|| misfit("it is not there"))?;
                if self.fitting_slots(&chunk) != self.slots {
                    return Err(misfit("it has other entities"));
                }
                self.lay_over(Arc::make_mut(&mut chunk));
                Some(chunk)
            }
        };
        entities.put(number, chunk);
        Ok(())
    }

    /// Most edits only set components, and those go straight onto their shelves.
    fn apply_shelf(&self, entities: &mut Entities) -> Result {
        let body = &self.body;
        let lose_some = self.removed.iter().fold(Mask::NONE, |all, (_, slots)| all | *slots);
        let only_set =
            self.surviving() & !(self.toggled | lose_some | body.slots_with(&MOVES.key) | body.reused());
        let places = entities.places_of(&body.list_ids(self.number, self.slots));
        for (index, place) in self.slots.iter().zip(places) {
            let Some(place) = place.filter(|_| only_set.has(index)) else {
                self.single(index).apply(entities)?;
                continue;
            };
            for column in &body.columns {
                if let Some(Component { value, is_enabled }) = column.component(index) {
                    entities.set_at(place, &column.schema, value, Some(is_enabled));
                }
            }
        }
        Ok(())
    }

    /// The slots in which `chunk` has the entity that was edited, or none where there was none.
    pub fn fitting_slots(&self, chunk: &EntityChunk) -> Mask {
        let is_same = |index| self.reborn.has(index) || chunk.reuses(index) == self.body.reuses(index);
        (self.slots & !(self.shipped ^ chunk.occupied)).filter(is_same)
    }

    /// All slots must be fitting.
    pub fn lay_over(&self, chunk: &mut EntityChunk) {
        let body = &self.body;
        let surviving = self.surviving();
        if self.moved {
            chunk.cluster = body.cluster.clone();
            chunk.foreign = body.foreign;
        }
        chunk.copy_entities(body, self.slots & self.reborn);
        chunk.disabled = chunk.disabled.overlay(body.disabled, self.toggled);
        chunk.unloaded = chunk.unloaded & !surviving;
        chunk.unload(surviving & body.unloaded);
        for (key, slots) in &self.removed {
            chunk.remove(*slots, Some(key));
        }
        for column in &body.columns {
            chunk.lay(column, surviving);
        }
    }
}
