//! The numbers of the chunks that were dropped. None is used again, so the ids that they had stay stale.

use crate::base::digest::Digest;
use std::ops::Range;
use std::sync::Arc;

/// Rising runs of numbers that do not touch. A game drops its old clusters in about their order, so there are few.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Retired(Option<Arc<[Range<u64>]>>);

impl Retired {
    pub fn runs(&self) -> &[Range<u64>] {
        self.0.as_deref().unwrap_or_default()
    }

    /// The first number from this one on that is not retired.
    pub fn skip(&self, number: u64) -> u64 {
        let run = self.runs().get(self.runs().partition_point(|run| run.end <= number));
        run.filter(|run| run.contains(&number)).map_or(number, |run| run.end)
    }

    pub fn has(&self, number: u64) -> bool {
        self.skip(number) != number
    }

    pub fn add(&mut self, more: impl IntoIterator<Item = Range<u64>>) {
        let mut runs: Vec<_> = self.runs().iter().cloned().chain(more).collect();
        runs.sort_by_key(|run| run.start);
        runs.dedup_by(|next, run| {
            let touches = next.start <= run.end;
            if touches {
                run.end = run.end.max(next.end);
            }
            touches
        });
        self.0 = (!runs.is_empty()).then(|| runs.into());
    }

    /// It is 0 if there are none.
    pub fn digest(&self) -> u64 {
        self.runs().iter().fold(Digest::default(), |digest, run| digest.number(run.start).number(run.end)).0
    }
}
