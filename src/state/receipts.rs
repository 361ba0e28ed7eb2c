//! What a world remembers of the entities that it unloaded into parts.

use crate::base::{Mask, Name, Release, Trie};
use triomphe::Arc;

/// One unloading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Receipt {
    /// When it happened among the kept edits, as in [`crate::base::Source`].
    pub sequence: u64,
    /// The release that the part is in.
    pub release: Release,
    /// Of the part's entities. There is none if the world only knows that they are unloaded.
    pub digest: Option<u64>,
    /// The part was chosen entity by entity, and not by cluster or chunk.
    pub is_of_single_entities: bool,
}

/// The entities of one chunk that went into one part.
#[derive(Clone, Debug)]
pub struct Holding {
    pub receipt: Receipt,
    /// As the part has them.
    pub number: u64,
    pub key: Option<Name>,
    pub slots: Mask,
    /// The chunk's number in the baseline's terms. There is none if another entity has taken its key.
    pub number_here: Option<u64>,
}

/// Holdings by their number here, or else by their number in the part.
#[derive(Clone, Debug, Default)]
pub struct Receipts(Trie<Arc<Vec<Holding>>>);

impl Receipts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Holding> {
        self.0.values().flat_map(|holdings| holdings.iter())
    }

    pub fn filed_under(&self, number: u64) -> impl Iterator<Item = &Holding> {
        self.0.get(number).into_iter().flat_map(|holdings| holdings.iter())
    }

    /// The holdings of a chunk of this world.
    pub fn of_chunk(&self, number: u64) -> impl Iterator<Item = &Holding> {
        self.filed_under(number).filter(|holding| holding.number_here.is_some())
    }

    pub fn add(&mut self, holding: Holding) {
        if !holding.slots.is_empty() {
            let holdings =
                self.0.get_or_insert(holding.number_here.unwrap_or(holding.number), Default::default);
            Arc::make_mut(holdings).push(holding);
        }
    }

    /// Forgets these slots of a chunk of this world.
    pub fn remove(&mut self, number: u64, slots: Mask) {
        self.remove_where(number, slots, |holding| holding.number_here.is_some());
    }

    pub fn remove_where(&mut self, filed_under: u64, slots: Mask, is_meant: impl Fn(&Holding) -> bool) {
        if !self
            .filed_under(filed_under)
            .any(|holding| is_meant(holding) && !(holding.slots & slots).is_empty())
        {
            return;
        }
        let holdings = Arc::make_mut(self.0.get_or_insert(filed_under, Default::default));
        holdings.retain_mut(|holding| {
            if is_meant(holding) {
                holding.slots = holding.slots & !slots;
            }
            !holding.slots.is_empty()
        });
        if holdings.is_empty() {
            self.0.remove(filed_under);
        }
    }
}
