//! The numbers of the chunks that were dropped. None is used again, so the ids that they had stay stale.

use crate::base::Trie;
use crate::base::digest::Digest;
use std::ops::Range;

/// Runs of numbers that do not touch, each as its end under its start. A game drops its old clusters in about their
/// order, so there are few.
#[derive(Clone, Debug, Default)]
pub struct Retired(Trie<u64>);

impl Retired {
    /// In rising order.
    pub fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().map(|(start, end)| start..*end)
    }

    /// The last run that starts at this number or before it.
    fn run_from(&self, number: u64) -> Option<Range<u64>> {
        let start = self.0.key_before(number.saturating_add(1))?;
        Some(start..*self.0.get(start)?)
    }

    /// The first number from this one on that is not retired.
    pub fn skip(&self, number: u64) -> u64 {
        self.run_from(number).map_or(number, |run| run.end.max(number))
    }

    pub fn has(&self, number: u64) -> bool {
        self.skip(number) != number
    }

    pub fn add(&mut self, more: impl IntoIterator<Item = Range<u64>>) {
        for mut new in more {
            while let Some(run) = self.run_from(new.end).filter(|run| run.end >= new.start) {
                self.0.remove(run.start);
                new = new.start.min(run.start)..new.end.max(run.end);
            }
            self.0.insert(new.start, new.end);
        }
    }

    pub fn remove(&mut self, number: u64) {
        if let Some(run) = self.run_from(number).filter(|run| run.contains(&number)) {
            self.0.remove(run.start);
            let rest = [run.start..number, number + 1..run.end];
            rest.into_iter().filter(|run| !run.is_empty()).for_each(|run| self.0.insert(run.start, run.end));
        }
    }

    /// One more than the highest number below `bound`, or 0.
    pub fn end_below(&self, bound: u64) -> u64 {
        bound.checked_sub(1).and_then(|last| self.run_from(last)).map_or(0, |run| run.end.min(bound))
    }

    /// It is 0 if there are none.
    pub fn digest(&self) -> u64 {
        self.runs().fold(Digest::default(), |digest, run| digest.number(run.start).number(run.end)).0
    }
}

impl PartialEq for Retired {
    fn eq(&self, other: &Self) -> bool {
        self.runs().eq(other.runs())
    }
}
