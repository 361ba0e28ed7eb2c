//! Finds a saved object among the baseline's by its likeness, where no record says what became of its key.
//!
//! Editors repeat and reuse their ids, so a key alone proves little. An object that is not clearly found is not
//! found at all: its edits are then set aside, which is better than landing on another.

use crate::base::Name;
use crate::entity::Id;
use crate::state::{Kin, KnownObject, Likeness, ShippedObjects};

/// Among more lookalikes than this, the positions that a likeness remembers cannot tell which one moved.
const MOST_LOOKALIKES: usize = 8;

/// How an object was found, the surest way first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    Unchanged,
    SamePosition,
    SameKey,
    SameLooks,
}

pub(super) struct Search<'a> {
    pub shipped: &'a ShippedObjects,
    pub saved: &'a KnownObject,
    /// What the object's floor is called now.
    pub cluster: Option<Name>,
    /// The object that has its key now.
    pub namesake: Option<&'a KnownObject>,
}

impl<'a> Search<'a> {
    pub fn run(&self) -> Option<(Evidence, &'a KnownObject)> {
        let found = |evidence, object: Option<&'a KnownObject>| Some((evidence, object?));
        let kin = self.cluster.as_ref().and_then(|cluster| self.shipped.kin(cluster, &self.saved.likeness));
        let among_kin = || {
            let kin = kin?;
            found(Evidence::Unchanged, self.unchanged(kin))
                .or_else(|| found(Evidence::SamePosition, self.changed_in_place(kin)))
                .or_else(|| found(Evidence::SameKey, self.moved_with_its_key(kin)))
                .or_else(|| found(Evidence::SameLooks, self.moved_under_another_key(kin)))
        };
        found(Evidence::Unchanged, self.with_unique_key())
            .or_else(among_kin)
            .or_else(|| found(Evidence::SameKey, self.renamed()))
    }

    fn objects(&self, ids: Option<&'a Vec<Id>>) -> impl Iterator<Item = &'a KnownObject> + use<'a> {
        let shipped = self.shipped;
        ids.into_iter().flatten().filter_map(|id| shipped.get(*id))
    }

    fn is_namesake(&self, object: &KnownObject) -> bool {
        self.namesake.is_some_and(|namesake| namesake.key == object.key)
    }

    /// A key without a floor in it is an iid, or the game's own. Those are not reused.
    fn with_unique_key(&self) -> Option<&'a KnownObject> {
        let is_unique = !self.saved.key.contains('#');
        self.namesake.filter(|namesake| is_unique && namesake.likeness.class == self.saved.likeness.class)
    }

    fn unchanged(&self, kin: &'a Kin) -> Option<&'a KnownObject> {
        let Likeness { position, looks, earlier_twins, .. } = self.saved.likeness;
        let here = self.objects(kin.by_position.get(&position));
        here.filter(|object| object.likeness.looks == looks).nth(earlier_twins as usize)
    }

    fn changed_in_place(&self, kin: &'a Kin) -> Option<&'a KnownObject> {
        let here = kin.by_position.get(&self.saved.likeness.position);
        // If some of its kin are gone, the one that is here may have lain under it all along.
        let none_is_gone = kin.count >= self.saved.likeness.kin_count;
        let is_only_one = here?.len() == 1;
        self.objects(here).find(|object| none_is_gone && is_only_one || self.is_namesake(object))
    }

    /// Whether none of the saved object's kin stood where this one stands.
    fn stands_somewhere_new(&self, object: &KnownObject) -> bool {
        let saved = &self.saved.likeness;
        saved.kin_count == 1 || saved.kin_positions & object.likeness.position_bit() == 0
    }

    fn moved_with_its_key(&self, kin: &'a Kin) -> Option<&'a KnownObject> {
        let saved = &self.saved.likeness;
        let is_kin = |now: &Likeness| (now.class, now.name) == (saved.class, saved.name);
        let namesake = self.namesake.filter(|object| is_kin(&object.likeness))?;
        // If some of its kin came or went, the key may have passed to one of them.
        let has_same_count = kin.count == saved.kin_count;
        let is_clear = match namesake.likeness.looks == saved.looks {
            true => has_same_count || self.stands_somewhere_new(namesake),
            false => {
                has_same_count
                    && self.stands_somewhere_new(namesake)
                    && !kin.by_looks.contains_key(&saved.looks)
            }
        };
        is_clear.then_some(namesake)
    }

    fn moved_under_another_key(&self, kin: &'a Kin) -> Option<&'a KnownObject> {
        let lookalikes =
            kin.by_looks.get(&self.saved.likeness.looks).filter(|ids| ids.len() <= MOST_LOOKALIKES);
        let mut moved = self.objects(lookalikes).filter(|object| self.stands_somewhere_new(object));
        moved.next().filter(|_| moved.next().is_none())
    }

    /// The object with its key differs from it only in its name.
    fn renamed(&self) -> Option<&'a KnownObject> {
        let but_name = |likeness: &Likeness| (likeness.class, likeness.looks, likeness.position);
        self.namesake.filter(|namesake| but_name(&namesake.likeness) == but_name(&self.saved.likeness))
    }
}
