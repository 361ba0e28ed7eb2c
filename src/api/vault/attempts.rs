//! The bound on work that starts again when callbacks or other threads change what it rests on.

use super::setup::{SectionSetup, Serial, Setup};
use crate::base::error::{Error, Result, error};

/// Far more than a game needs, unless a callback makes a new change each time that it runs.
const MAX_ATTEMPTS: usize = 32;

fn never_settled(what: &str) -> Error {
    error!(
        Conflict,
        "callbacks or other threads changed {what} {MAX_ATTEMPTS} times during the call; try again"
    )
}

/// Repeats `attempt` for as long as it gives `None`, which means that `what` has changed under it.
pub(super) fn until_settled<R>(what: &str, mut attempt: impl FnMut() -> Result<Option<R>>) -> Result<R> {
    for _ in 0..MAX_ATTEMPTS {
        if let Some(result) = attempt()? {
            return Ok(result);
        }
    }
    Err(never_settled(what))
}

/// Bounds a walk over sections that goes on to those which are registered while it runs.
#[derive(Default)]
pub(super) struct Rounds {
    count: usize,
    /// The sections from here on were registered during the present round.
    end: Serial,
}

impl Rounds {
    pub fn visit(&mut self, section: &SectionSetup, setup: &Setup) -> Result {
        if section.serial >= self.end {
            self.count += 1;
            self.end = setup.next_serial();
        }
        if self.count > MAX_ATTEMPTS { Err(never_settled("the registered sections")) } else { Ok(()) }
    }
}
