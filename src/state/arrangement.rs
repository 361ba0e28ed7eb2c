//! Remembers the digest of the floors' order and active flags, which takes a walk over all floors to compute.

use super::Floor;
use crate::base::Trie;
use crate::base::digest::Digest;
use std::sync::{Mutex, PoisonError};
use triomphe::Arc;

type ByRank = Trie<Arc<Floor>>;

#[derive(Clone, Copy, Debug)]
struct Known {
    /// The rank of the one floor whose flag had changed since the last [`Arrangement::forget`].
    flipped: Option<u64>,
    digest: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arrangement {
    /// Copies share it, because a world's hash is computed on a copy.
    known: Option<Arc<Mutex<Option<Known>>>>,
    /// The rank of the floor that was last handed out to be changed, and the flag that it had then.
    lent: Option<(u64, bool)>,
}

impl Arrangement {
    pub fn forget(&mut self) {
        match self.known.as_mut().and_then(Arc::get_mut) {
            Some(own) => *own = Mutex::default(),
            None => self.known = Some(Arc::default()),
        }
        self.lent = None;
    }

    /// Notes that the floor at this rank is about to be changed, and so perhaps its flag.
    #[inline]
    pub fn lend(&mut self, rank: u64, floors: &ByRank) {
        if self.lent.is_some_and(|(lent, _)| lent == rank) {
            return;
        }
        if self.flipped(floors).is_some() {
            self.forget();
        }
        self.lent = floors.get(rank).map(|floor| (rank, floor.active));
    }

    fn flipped(&self, floors: &ByRank) -> Option<u64> {
        let (rank, was_active) = self.lent?;
        (floors.get(rank)?.active != was_active).then_some(rank)
    }

    pub fn digest(&self, floors: &ByRank) -> u64 {
        let compute = || {
            floors
                .values()
                .fold(Digest::default(), |digest, floor| digest.text(&floor.id).number(floor.active))
                .0
        };
        let Some(known) = &self.known else { return compute() };
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        let flipped = self.flipped(floors);
        known.take_if(|known| known.flipped != flipped);
        known.get_or_insert_with(|| Known { flipped, digest: compute() }).digest
    }
}
