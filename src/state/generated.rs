//! Supplying entities to a running game, and putting the right one of its [two sets](Generated) into its state.

use super::{LiveState, Snapshot};
use crate::base::Name;
use crate::base::error::Result;
use crate::entity::{EDITS, Entities, EntityChunk, Generated, Id, SchemaRef, Spot};

impl LiveState {
    /// Checks for the memory to bring the set that is not in the state up to date.
    #[inline(never)]
    pub fn probe_other_set(&self) -> Result {
        match &self.supplied.entities {
            Some(generated) => generated.probe_update(&self.state.entities),
            None if !self.shows_entities && self.has_stored_edits() => {
                Generated::probe_new(&self.state.entities)
            }
            None => Ok(()),
        }
    }

    fn has_stored_edits(&self) -> bool {
        self.state.entities.has_keys() && self.state.entities.has_schema(&EDITS)
    }

    /// For a call of the game's on entities.
    #[inline]
    pub fn show_entities(&mut self, may_change: bool) {
        if !self.shows_entities {
            self.change_to_shown();
        }
        if let Some(generated) = self.supplied.entities.as_mut().filter(|_| may_change) {
            generated.watch(&self.state.entities);
        }
    }

    #[inline(never)]
    fn change_to_shown(&mut self) {
        self.update_shown();
        if let Some(generated) = &mut self.supplied.entities {
            generated.change_places(&mut self.state.entities);
        }
        self.shows_entities = true;
    }

    /// For any call that hashes, saves, keeps or replaces the state. The methods below need this first.
    #[inline]
    pub fn store_entities(&mut self) {
        if std::mem::take(&mut self.shows_entities)
            && let Some(generated) = &mut self.supplied.entities
        {
            generated.update_stored(&self.state.entities);
            generated.change_places(&mut self.state.entities);
            generated.watch(&self.state.entities);
        }
    }

    fn update_shown(&mut self) {
        let stored = &self.state.entities;
        if self.supplied.entities.is_none() && self.has_stored_edits() {
            self.supplied.entities = Some(Box::new(Generated::new(stored)));
        }
        self.supplied.entities.iter_mut().for_each(|generated| generated.update_shown(stored));
    }

    /// The entities as the game sees them. The state keeps the stored ones.
    pub fn shown_entities(&mut self) -> &Entities {
        self.update_shown();
        let Some(generated) = &mut self.supplied.entities else { return &self.state.entities };
        generated.watch(&self.state.entities);
        generated.other()
    }

    pub fn discard_type(&mut self, key: &str) {
        self.state.entities.take_type(key);
        self.state.events.by_key.remove(key);
        self.supplied.entities.iter_mut().for_each(|generated| generated.discard_type(key));
    }

    /// Call this after a move. The entity is then an ordinary one, even if it moves back at once.
    pub(super) fn settle_move(&mut self, id: Id) {
        self.settle_if(|generated| id.is_keyed() && generated.supplied().has_chunk(id.0));
    }

    /// Call this after a change to components. An edit that the generator agreed with is then gone, even if the game
    /// changes the value back at once.
    #[inline]
    pub(super) fn settle_changes(&mut self, ids: &[Id], schema: &SchemaRef) {
        self.settle_if(|generated| {
            ids.iter().any(|id| id.is_keyed() && generated.agrees_with_edit(*id, schema))
        });
    }

    /// Most edits leave the same stored set whenever that is updated. The others must not wait for a later call.
    #[inline]
    fn settle_if(&mut self, is_due: impl FnOnce(&Generated) -> bool) {
        if let Some(generated) = &mut self.supplied.entities
            && self.shows_entities
            && is_due(generated)
        {
            generated.update_stored(&self.state.entities);
            generated.watch(&self.state.entities);
        }
    }

    /// Whether an id is of a generated entity that is supplied, or whose edits wait for it.
    pub(super) fn is_generated(&self, id: Id) -> bool {
        let is_supplied = self.supplied.entities.as_ref().is_some_and(|all| all.supplied().has_chunk(id.0));
        match self.state.entities.spot(id).filter(|_| id.is_keyed()) {
            Some(spot) if spot.chunk.unloaded.has(spot.index) => false,
            spot => {
                id.is_keyed() && is_supplied
                    || spot.is_some_and(|spot| spot.chunk.edits_only().has(spot.index))
            }
        }
    }

    /// The ids that may be of the generated entities of a cluster.
    pub(super) fn generated_in(&self, cluster: &str) -> Vec<Id> {
        let supplied = self
            .supplied
            .entities
            .iter()
            .flat_map(|all| all.supplied().picked(Some(cluster), EntityChunk::loaded));
        supplied.chain(self.state.entities.picked(Some(cluster), EntityChunk::edits_only)).collect()
    }

    /// Gives `work` the two sets in agreement, with the shown one in the state. It may be called at any time.
    fn supplying<R>(&mut self, work: impl FnOnce(&mut Generated, &mut Entities) -> Result<R>) -> Result<R> {
        self.probe_other_set()?;
        if self.supplied.entities.is_none() {
            self.store_entities();
            self.supplied.entities = Some(Box::new(Generated::new(&self.state.entities)));
        }
        self.show_entities(false);
        let generated = self.supplied.entities.as_mut().expect("made above");
        generated.update_stored(&self.state.entities);
        work(generated, &mut self.state.entities)
    }

    pub fn supply_entity(&mut self, cluster: &Name, key: &Name) -> Result<Id> {
        self.supplying(|generated, shown| generated.supply_entity(shown, cluster, key))
    }

    pub fn supply_component(&mut self, id: Id, schema: &SchemaRef, value: &[u8]) -> Result {
        schema.check_length(value.len())?;
        let value = schema.without_padding(value);
        self.supplying(|generated, shown| generated.supply_component(shown, id, schema, &value))
    }

    pub fn evict_cluster(&mut self, cluster: &str) -> Result {
        if self.supplied.entities.is_none() {
            return Ok(());
        }
        self.supplying(|generated, shown| generated.evict(shown, cluster))
    }

    /// Supplies those of these entities whose edits wait, with no components, so that the game can change the edits.
    /// It gives their ids for [`Self::evict_bare`].
    pub fn supply_bare(&mut self, ids: impl Iterator<Item = Id>) -> Result<Vec<Id>> {
        let supplied = self.supplied.entities.as_ref().map(|generated| generated.supplied());
        let waiting = ids.filter(|id| supplied.is_none_or(|all| !all.has_chunk(id.0))).filter_map(|id| {
            let Spot { chunk, index, .. } = self.state.entities.spot(id)?;
            let key = chunk.key_at(index).filter(|_| chunk.edits_only().has(index))?;
            Some((chunk.cluster.clone(), Name::from(key)))
        });
        Vec::from_iter(waiting).iter().map(|(cluster, key)| self.supply_entity(cluster, key)).collect()
    }

    /// Evicts those of these entities that have been supplied no component since.
    pub fn evict_bare(&mut self, ids: &[Id]) -> Result {
        ids.iter().try_for_each(|id| {
            self.supplying(|generated, shown| {
                if generated.supplied().spot(*id).is_some_and(|spot| spot.columns().next().is_none()) {
                    generated.evict_one(shown, *id);
                }
                Ok(())
            })
        })
    }
}

impl Snapshot {
    /// The entities as the game saw them.
    pub fn shown_entities(&self) -> &Entities {
        self.supplied.entities.as_ref().map_or(&self.state.entities, |generated| generated.other())
    }
}
