//! Finds what a route makes of an id that is the hash of a key.
//!
//! Rules speak of keys, so the sure way is to follow every known key back. That costs the whole world. Most ids can be
//! looked up alone instead, with the same result.

use super::records::Records;
use super::route::Route;
use crate::base::{Name, Release};
use crate::entity::{Id, IdMap};
use crate::state::{IdInRelease, State};
use std::collections::{BTreeMap, BTreeSet};

pub(super) enum Rekeyed {
    To(Id),
    /// The id meant another entity, or none, at the start of the route.
    Taken,
    Not,
}

/// How one route changes the ids of all known entities that have keys.
#[derive(Default)]
pub(super) struct Rekeying {
    pub new_ids: IdMap,
    taken: BTreeSet<Id>,
}

impl Rekeying {
    pub fn of(&self, id: Id) -> Rekeyed {
        match self.new_ids.get(&id) {
            Some(new) => Rekeyed::To(*new),
            None if self.taken.contains(&id) => Rekeyed::Taken,
            None => Rekeyed::Not,
        }
    }
}

/// The keys of all entities that a load knows.
pub(super) struct KnownKeys<'a, 'r> {
    pub records: &'a Records<'r>,
    /// The world that a part is loaded into.
    pub live: Option<&'a State>,
    /// Those of the entities that the player made.
    pub made: &'a BTreeMap<Id, Name>,
}

impl KnownKeys<'_, '_> {
    fn shipped(&self) -> &State {
        &self.records.baseline.state
    }

    pub fn rekeying(&self, release: Release) -> Rekeying {
        let (route, floors) = (self.records.route(release), &self.shipped().floors);
        let mut rekeying = Rekeying::default();
        for key in self.all() {
            let id = Id::of_key(&key);
            let former = route.former_key(&key, floors);
            if former.is_some() || route.key(&key, floors).as_ref() != Some(&key) {
                rekeying.taken.insert(id);
            }
            rekeying.new_ids.extend(former.map(|former| (Id::of_key(&former), id)));
        }
        rekeying
    }

    /// Some keys come twice.
    fn all(&self) -> impl Iterator<Item = Name> {
        let keys = self.live.into_iter().chain([self.shipped()]).flat_map(|state| state.entities.keys());
        // An unloaded entity may be missing from this release, and its part must still find the receipt.
        let unloaded =
            self.live.into_iter().flat_map(|live| live.kept.receipts.iter()).filter_map(|holding| {
                self.records.route(holding.receipt.release).key(holding.key.as_ref()?, &self.shipped().floors)
            });
        keys.map(Name::from).chain(self.made.values().cloned()).chain(unloaded)
    }

    fn key_of(&self, id: Id) -> Option<Name> {
        let in_state = |state: &State| {
            let spot = state.entities.spot(id)?;
            spot.chunk.key_at(spot.index).map(Name::from)
        };
        self.live
            .into_iter()
            .chain([self.shipped()])
            .find_map(in_state)
            .or_else(|| self.made.get(&id).cloned())
    }

    /// What [`Self::rekeying`] would say of one id, if that can be told without it.
    pub fn look_up(&self, saved: IdInRelease) -> Option<Rekeyed> {
        let (route, floors) = (self.records.route(saved.release), &self.shipped().floors);
        let if_it_leads_to = |new: Id| {
            let former = route.former_key(&self.key_of(new)?, floors)?;
            (Id::of_key(&former) == saved.id).then_some(Rekeyed::To(new))
        };
        let Some(key) = self.key_of(saved.id) else {
            let remembered =
                self.records.likenesses.get(&saved).and_then(|object| route.key(&object.key, floors));
            let new = remembered.map(|key| Id::of_key(&key)).or_else(|| self.likely_new_id(saved, &route));
            return if_it_leads_to(new?);
        };
        match route.key(&key, floors) {
            Some(new) if new != key => if_it_leads_to(Id::of_key(&new)),
            Some(_) if route.former_key(&key, floors).is_none() => Some(Rekeyed::Not),
            _ => Some(Rekeyed::Taken),
        }
    }

    /// The shipped entity that had this id. The baseline remembers them all, since more parts are likely to follow.
    fn likely_new_id(&self, saved: IdInRelease, route: &Route) -> Option<Id> {
        self.live?;
        let shipped = self.shipped();
        let renamed =
            |key: &str| Some((Id::of_key(&route.former_key(&key.into(), &shipped.floors)?), Id::of_key(key)));
        let list = || shipped.entities.keys().filter_map(renamed).collect();
        self.records.baseline.renamed_id(self.records.tried(saved.release), saved.id, list)
    }
}
