//! Decides between edits to the same thing. The latest one holds.
//!
//! Edits are placed from the latest back, and each claims its thing. An earlier edit to a claimed thing is dropped
//! if both are in the terms of one release. Otherwise they may only seem to be of one thing, so it is set aside.

use crate::base::{Mask, Name, Release};
use crate::state::Aspect;
use std::collections::BTreeMap;

/// Something that can be edited. A square or a chunk holds 256 things, and a mask picks among them.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Thing {
    Active {
        floor: Name,
    },
    Background {
        floor: Name,
    },
    Tilesets {
        floor: Name,
    },
    Square {
        floor: Name,
        z: i32,
        x: i32,
        y: i32,
    },
    Variable(Name),
    /// Whether the entities of a chunk exist. Destroying an entity overrules all other edits to it.
    Life {
        chunk: u64,
    },
    Entity {
        chunk: u64,
        aspect: Aspect,
    },
}

/// What becomes of some edits. Those in neither mask are dropped.
pub(super) struct Verdict {
    pub placed: Mask,
    pub set_aside: Mask,
}

/// What becomes of one edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Placed,
    SetAside,
    Dropped,
}

#[derive(Default)]
pub(super) struct Claims {
    /// For each thing, the cells or entities that are claimed, and the release in whose terms each claim is.
    claimed: BTreeMap<Thing, Vec<(Release, Mask)>>,
    /// No earlier edits will follow, so nothing needs to be remembered.
    pub is_last_round: bool,
}

impl Claims {
    pub fn judge(&self, thing: &Thing, terms: Release, edited: Mask) -> Verdict {
        let mut claimed = Mask::NONE;
        let mut outdated = Mask::NONE;
        for (its_terms, mask) in self.claimed.get(thing).into_iter().flatten() {
            claimed = claimed | *mask;
            if *its_terms == terms {
                outdated = outdated | *mask;
            }
        }
        Verdict { placed: edited & !claimed, set_aside: edited & claimed & !outdated }
    }

    pub fn claim(&mut self, thing: Thing, terms: Release, edited: Mask) -> Verdict {
        let verdict = self.judge(&thing, terms, edited);
        if !self.is_last_round {
            self.claimed.entry(thing).or_default().push((terms, edited));
        }
        verdict
    }

    pub fn claim_one(&mut self, thing: Thing, terms: Release) -> Outcome {
        match self.claim(thing, terms, Mask::one(0)) {
            verdict if verdict.placed.has(0) => Outcome::Placed,
            verdict if verdict.set_aside.has(0) => Outcome::SetAside,
            _ => Outcome::Dropped,
        }
    }
}
