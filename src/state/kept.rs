//! What a state keeps for other releases, beside what the game can see. None of it is in the state's hash.

use super::{Batches, Carried, EntityMarks, KnownObject, Receipts};
use crate::base::{NameMap, Release, Source};
use crate::entity::Id;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// An entity's id, or a chunk's number, as one release has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IdInRelease {
    pub release: Release,
    pub id: Id,
}

/// The ids that no rule could convert, each with the id that it stands for in the release that it came from.
pub type Aliases = BTreeMap<IdInRelease, IdInRelease>;

/// What the shipped objects that a save names were like, each in its release.
pub type Likenesses = BTreeMap<IdInRelease, KnownObject>;

/// The marks on floors and cells are not here, but in the floors themselves.
#[derive(Clone, Debug, Default)]
pub struct Kept {
    pub batches: Batches,
    pub variables: NameMap<Source>,
    pub entities: EntityMarks,
    pub receipts: Receipts,
    /// The digests of the parts that were unloaded with a copy of edits that this world has set aside.
    pub parts_with_copies: Arc<BTreeSet<u64>>,
    pub aliases: Arc<Aliases>,
    /// Only those of other releases, as the baseline gives its own.
    pub likenesses: Arc<Likenesses>,
    pub unknown: Vec<Carried>,
    /// Higher than the sequence number of anything that is kept.
    pub next_sequence: u64,
    /// The releases with update rules from which no record leads to the baseline.
    pub guessed_releases: Vec<Release>,
}

impl Kept {
    /// The distance between two sequence numbers, which leaves room for the batches of a part.
    pub const SEQUENCE_STEP: u64 = 1 << 20;

    /// The game has named the chunk's cluster anew, so that name is in the baseline's terms.
    pub fn forget_origin_of_chunk(&mut self, number: u64) {
        if !self.aliases.is_empty() {
            Arc::make_mut(&mut self.aliases).retain(|saved, _| saved.id != Id(number));
        }
    }

    pub fn take_sequence(&mut self) -> u64 {
        self.next_sequence += Self::SEQUENCE_STEP;
        self.next_sequence - Self::SEQUENCE_STEP
    }
}
