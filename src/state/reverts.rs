//! Making one thing what the baseline ships again. It is then no edit, so it follows later releases.

use super::{Baseline, BatchKind, Delta, LiveState, Subject};
use crate::base::error::{Result, ensure, error};
use crate::base::{Mask, Name};
use crate::entity::{Change, Entities, Id, Spot};
use crate::grid::{Grid, Rect};
use std::collections::BTreeMap;
use std::sync::Arc;

impl LiveState {
    pub fn existing_baseline(&self) -> Result<Arc<Baseline>> {
        self.baseline.clone().ok_or_else(|| error!(NoBaseline, "the world has no baseline"))
    }

    pub fn revert_variable(&mut self, name: &Name) -> Result {
        let shipped = self.existing_baseline()?.state.variables.get(name).cloned();
        self.state.variables.put(name, shipped);
        self.state.kept.variables.remove(name);
        Ok(())
    }

    pub fn revert_floor(&mut self, id: &str) -> Result {
        let baseline = self.existing_baseline()?;
        let floors = &baseline.state.floors;
        let rank = floors.rank_of(id).ok_or_else(|| error!(NotFound, "the baseline has no floor {id:?}"))?;
        self.state.floors.put_back(rank, floors.find(id)?.clone())?;
        self.forget_placed_edits([Subject::Floor(id)], |edits| edits.floors.retain(|floor| *floor.id != *id));
        Ok(())
    }

    /// The layer must exist.
    pub fn revert_cells(&mut self, id: &Name, z: i32, rect: Rect) -> Result {
        let shape = self.state.floors.find(id)?.layer(z).expect("callers find the layer").grid.shape();
        let baseline =
            if shape.is_generated() { self.baseline.clone() } else { Some(self.existing_baseline()?) };
        let shipped =
            baseline.as_ref().and_then(|baseline| Some(&baseline.state.floors.get(id)?.layer(z)?.grid));
        let shipped = shipped.filter(|shipped| shipped.shape().resizes_to(shape));
        ensure!(
            shipped.is_some() || shape.is_generated(),
            NotFound,
            "the baseline has no such layer at z {z} of floor {id:?}"
        );
        let floor = self.state.floors.get_mut(id).expect("found above");
        let index = floor.index_of(z).expect("found above");
        let (grid, blank) = (&mut floor.layers[index].grid, Grid::new(shape));
        match shape.is_generated() {
            true => {
                grid.revert_over(self.supplied.terrains.of_layer(id, z), rect, shipped.unwrap_or(&blank))?
            }
            false => grid.revert(rect, shipped.unwrap_or(&blank)),
        }
        Ok(())
    }

    /// Reverts the entities that the baseline ships in a cluster or that are generated in it, wherever they are now.
    pub fn revert_cluster(&mut self, cluster: &str) -> Result {
        let generated =
            Vec::from_iter(self.generated_in(cluster).into_iter().filter(|id| self.follows_generator(*id)));
        if self.baseline.is_some() || generated.is_empty() {
            let baseline = self.existing_baseline()?;
            let chunks = baseline.state.entities.stored_in(Some(cluster));
            let ids = chunks
                .into_iter()
                .flat_map(|(number, slots, chunk)| chunk.ids(number, slots & chunk.occupied));
            self.revert_shipped(&ids.collect::<Vec<_>>())?;
        }
        self.revert_generated(&generated);
        Ok(())
    }

    pub fn revert_one_entity(&mut self, id: Id) -> Result {
        if !self.follows_generator(id) {
            return self.revert_shipped(&[id]);
        }
        self.revert_generated(&[id]);
        Ok(())
    }

    /// What the baseline ships under a key goes before what a generator makes.
    fn follows_generator(&self, id: Id) -> bool {
        self.is_generated(id)
            && !self.baseline.as_ref().is_some_and(|baseline| baseline.state.entities.has_chunk(id.0))
    }

    fn revert_generated(&mut self, ids: &[Id]) {
        let before = self.shown_entities().clone();
        let supplied =
            self.supplied.entities.as_ref().map(|generated| generated.supplied().clone()).unwrap_or_default();
        for id in ids.iter().copied() {
            if let Some(supplied) = supplied.spot(id) {
                self.track_revert(id, before.locate(id).ok(), supplied);
            }
            self.state.entities.put(id.0, None);
        }
    }

    /// Reverts all of these entities, or none.
    fn revert_shipped(&mut self, ids: &[Id]) -> Result {
        let baseline = self.existing_baseline()?;
        let shipped = &baseline.state.entities;
        ids.iter().try_for_each(|id| check_can_revert(*id, &self.state.entities, shipped))?;
        let mut reverted: BTreeMap<u64, Mask> = BTreeMap::new();
        for id in ids.iter().copied() {
            self.revert_entity(id, shipped.locate(id)?);
            reverted.entry(id.chunk()).or_default().set(id.index(), true);
        }
        for (number, slots) in &reverted {
            self.state.kept.entities.remove(*number, *slots);
        }
        self.forget_placed_edits(reverted.keys().copied().map(Subject::Chunk), |edits| {
            let is_reverted =
                |number, slots: Mask| reverted.get(&number).is_some_and(|all| slots.is_within(*all));
            edits.entities.retain(|chunk| !is_reverted(chunk.number, chunk.slots));
        });
        Ok(())
    }

    fn revert_entity(&mut self, id: Id, shipped: Spot) {
        if self.tracked_ticks > 0 {
            self.track_revert(id, self.state.entities.clone().locate(id).ok(), shipped);
        }
        let entities = &mut self.state.entities;
        let mut chunk = match entities.chunk(id.chunk()) {
            Some(chunk) if !id.is_keyed() => triomphe::Arc::unwrap_or_clone(chunk),
            _ if id.is_keyed() => shipped.chunk.single(shipped.index),
            _ => shipped.chunk.emptied(),
        };
        chunk.copy_entity(id.index(), shipped.chunk, shipped.index);
        // The game may have moved the whole chunk.
        if chunk.cluster != shipped.chunk.cluster {
            chunk.move_to(Mask::one(id.index()), shipped.chunk.cluster_at(shipped.index));
        }
        entities.put(id.chunk(), Some(chunk.into()));
    }

    fn track_revert(&mut self, id: Id, now: Option<Spot>, shipped: Spot) {
        let mut changes: Vec<(Change, Option<Name>)> = Vec::new();
        if now.is_none() {
            changes.push((Change::Created, None));
        }
        for schema in
            shipped.columns().chain(now.iter().flat_map(|now| now.columns())).map(|column| &column.schema)
        {
            let change = match (now.and_then(|now| now.component(schema)), shipped.component(schema)) {
                (ours, theirs) if ours == theirs => continue,
                (None, _) => Change::Added,
                (_, None) => Change::Removed,
                _ => Change::Changed,
            };
            changes.push((change, Some(schema.key.clone())));
        }
        changes.into_iter().for_each(|(change, key)| self.track(change, key.as_ref(), id));
    }

    /// Some placed edits have no mark, and are kept in batches. Those that are set aside stay.
    fn forget_placed_edits<'a>(
        &mut self,
        subjects: impl IntoIterator<Item = Subject<'a>>,
        forget: impl Fn(&mut Delta),
    ) {
        self.state.kept.batches.reduce(subjects, |batch| {
            if batch.kind == BatchKind::Unplaced {
                return Some(batch.clone());
            }
            let mut edits = batch.edits.clone();
            forget(&mut edits);
            batch.with_edits(edits)
        });
    }
}

fn check_can_revert(id: Id, live: &Entities, shipped: &Entities) -> Result {
    ensure!(
        shipped.locate(id).is_ok(),
        NotFound,
        "the baseline does not ship {id}, and no generator has supplied it"
    );
    shipped.locate_loaded(id).map_err(|error| error.within("in the baseline"))?;
    if live.locate(id).is_ok() {
        return live.locate_loaded(id).map(drop);
    }
    // Turning the slot back any further would give out the ids of its later entities again.
    let is_free =
        |spot: Spot| !spot.chunk.occupied.has(spot.index) && spot.chunk.reuses(spot.index) <= id.reuses() + 1;
    ensure!(live.spot(id).is_none_or(is_free), Conflict, "the slot of {id} has gone to another entity since");
    Ok(())
}
